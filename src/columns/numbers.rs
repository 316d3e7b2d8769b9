//! A case whose numbers lie in slices, checked a whole slice at a time.
//!
//! The loops here have no branch, so that they compile to vector instructions. Each condition is a
//! difference that is negative if the condition fails. The differences are joined by `|`, which
//! keeps any sign bit, and only the sign of the result is looked at.

use multiversion::multiversion;

use crate::{Case, Cell, Draft, Turn, Way};

/// A row's turns, in whichever way they are stored.
pub trait Turns: Copy {
    fn count(self) -> usize;

    fn second(self, index: usize) -> i64;

    /// `None` if the value stands for neither way.
    fn way(self, index: usize) -> Option<Way>;

    /// Whether every way is one of the two.
    fn ways_fit(self) -> bool;
}

/// As Arrow has them: the seconds in one slice, and the letters in another.
#[derive(Clone, Copy)]
pub struct Lettered<'a> {
    pub seconds: &'a [i64],
    pub letters: &'a [u8],
}

impl Turns for Lettered<'_> {
    #[inline(always)]
    fn count(self) -> usize {
        self.seconds.len().min(self.letters.len())
    }

    #[inline(always)]
    fn second(self, index: usize) -> i64 {
        self.seconds[index]
    }

    #[inline(always)]
    fn way(self, index: usize) -> Option<Way> {
        Way::from_letter(self.letters[index])
    }

    #[inline(always)]
    fn ways_fit(self) -> bool {
        self.letters.iter().fold(true, |fit, &letter| fit & Way::from_letter(letter).is_some())
    }
}

/// As padded arrays have them: a second, and 1 for right or -1 for left.
#[derive(Clone, Copy)]
pub struct Signed<'a>(pub &'a [[i64; 2]]);

impl Turns for Signed<'_> {
    #[inline(always)]
    fn count(self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn second(self, index: usize) -> i64 {
        self.0[index][0]
    }

    #[inline(always)]
    fn way(self, index: usize) -> Option<Way> {
        Way::from_sign(self.0[index][1])
    }

    #[inline(always)]
    fn ways_fit(self) -> bool {
        self.0.iter().fold(true, |fit, &[_, sign]| fit & Way::from_sign(sign).is_some())
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a, T> {
    pub n: i64,
    pub apples: &'a [[i64; 2]],
    pub turns: T,
}

impl<T: Turns> Row<'_, T> {
    /// The case, checked an item at a time like any other input.
    #[inline(never)]
    pub fn whole(self, draft: &mut Draft) -> Option<&Case> {
        draft.start(self.n.into()).ok()?;
        for &[row, col] in self.apples {
            draft.add_apple(row.into(), col.into()).ok()?;
        }
        for index in 0..self.turns.count() {
            draft.add_turn(self.turns.second(index).into(), self.turns.way(index)?).ok()?;
        }
        draft.finish().ok()
    }

    /// A case with the same outcome. It leaves out what the snake plainly cannot reach.
    #[inline(always)]
    pub fn to_play(self, draft: &mut Draft) -> Option<&Case> {
        if !self.passes_quick_check() {
            return self.whole(draft);
        }
        let case = draft.vouched_for(self.n as u32);
        let cell = |&[row, col]: &[i64; 2]| Cell { row: row as u32, col: col as u32 };
        if self.turns.count() == 0 || self.turns.second(0) >= self.n {
            // It hits the wall before its first turn, and so never leaves the first row.
            case.apples.extend(self.apples.iter().filter(|&&[row, _]| row == 1).map(cell));
        } else {
            case.apples.extend(self.apples.iter().map(cell));
            case.turns.extend((0..self.turns.count()).map(|index| {
                Turn::new(
                    self.turns.second(index) as u64,
                    self.turns.way(index).unwrap_or(Way::Left),
                )
            }));
        }
        Some(case)
    }

    /// Whether a [`Draft`] would take it, with its turns in order already.
    #[inline(always)]
    pub fn passes_quick_check(self) -> bool {
        (1..=Case::MAX_SIDE.into()).contains(&self.n)
            && self.apples.len().max(self.turns.count()) <= Case::MAX_ITEMS
            && self.apples_fit() & self.seconds_rise() & self.turns.ways_fit()
    }

    #[inline(always)]
    fn apples_fit(self) -> bool {
        let on_board = |at: i64| at.wrapping_sub(1) | self.n.wrapping_sub(at);
        let off_start = |row: i64, col: i64| row.wrapping_add(col).wrapping_sub(3);
        let signs = |&[row, col]: &[i64; 2]| on_board(row) | on_board(col) | off_start(row, col);
        self.apples.iter().fold(0, |all, apple| all | signs(apple)) >= 0
    }

    #[inline(always)]
    fn seconds_rise(self) -> bool {
        let (turns, count) = (self.turns, self.turns.count());
        // Each second counts by its own sign too, since a difference could wrap round.
        let signs = |index| {
            let second = turns.second(index);
            second | second.wrapping_sub(turns.second(index - 1)).wrapping_sub(1)
        };
        count == 0
            || (turns.second(0) >= 1)
                & (turns.second(count - 1) <= Case::MAX_SECOND as i64)
                & ((1..count).fold(0, |all, index| all | signs(index)) >= 0)
    }
}

/// Whether each of Arrow's lists or strings with these offsets has `step` items.
#[multiversion(targets("x86_64+avx2"))]
pub fn evenly_spaced(offsets: &[i32], step: i32) -> bool {
    let pairs = offsets.iter().zip(offsets.get(1..).unwrap_or_default());
    pairs.fold(0, |any, (start, end)| any | end.wrapping_sub(*start) ^ step) == 0
}
