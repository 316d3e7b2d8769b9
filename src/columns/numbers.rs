//! A case whose numbers lie in slices, checked a whole slice at a time.
//!
//! The loops here have no branch, so that they compile to vector instructions. Each condition is a
//! difference that is negative if the condition fails. The differences are joined by `|`, which
//! keeps any sign bit, and only the sign of the result is looked at.

use multiversion::multiversion;

use crate::draft::over_limit;
use crate::read::List;
use crate::{Case, Cell, Draft, Fault, Turn, Way};

/// A row's turns, in whichever way they are stored.
pub trait Turns: Copy {
    /// Each second with its way, which is `None` if the value stands for neither.
    fn each(self) -> impl ExactSizeIterator<Item = (i64, Option<Way>)>;

    fn without_first(self) -> Self;
}

/// As Arrow has them: the seconds in one slice, and the letters in another.
#[derive(Clone, Copy)]
pub struct Lettered<'a> {
    pub seconds: &'a [i64],
    pub letters: &'a [u8],
}

impl Turns for Lettered<'_> {
    #[inline(always)]
    fn each(self) -> impl ExactSizeIterator<Item = (i64, Option<Way>)> {
        let pairs = self.seconds.iter().zip(self.letters);
        pairs.map(|(&second, &letter)| (second, Way::from_letter(letter)))
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        Lettered { seconds: &self.seconds[1..], letters: &self.letters[1..] }
    }
}

/// As padded arrays have them: a second, and 1 for right or -1 for left.
#[derive(Clone, Copy)]
pub struct Signed<'a>(pub &'a [[i64; 2]]);

impl Turns for Signed<'_> {
    #[inline(always)]
    fn each(self) -> impl ExactSizeIterator<Item = (i64, Option<Way>)> {
        self.0.iter().map(|&[second, sign]| (second, Way::from_sign(sign)))
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        Signed(&self.0[1..])
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a, T> {
    pub n: i64,
    pub apples: &'a [[i64; 2]],
    pub turns: T,
}

/// Where a row first goes wrong.
#[derive(Debug, Default)]
pub struct RowFault {
    /// `None` if it is `n`.
    pub item: Option<(List, usize)>,
    /// `None` if the number in the buffer may stand for a value in a form that is not read here.
    pub fault: Option<Fault>,
}

impl<T: Turns> Row<'_, T> {
    /// The case, checked an item at a time like any other input.
    #[inline(never)]
    pub fn whole(self, draft: &mut Draft) -> Option<&Case> {
        self.check(draft).ok()
    }

    pub fn first_fault(self) -> Option<RowFault> {
        self.check(&mut Draft::default()).err()
    }

    fn check(self, draft: &mut Draft) -> Result<&Case, RowFault> {
        let at = |list, index, fault| RowFault { item: Some((list, index)), fault };
        for (list, count) in
            List::BOTH.into_iter().zip([self.apples.len(), self.turns.each().len()])
        {
            if count > Case::MAX_ITEMS {
                return Err(at(list, Case::MAX_ITEMS, Some(Fault(over_limit(list.name())))));
            }
        }
        draft.start(self.n.into()).map_err(|_| RowFault::default())?;
        for (index, &[row, col]) in self.apples.iter().enumerate() {
            draft.add_apple(row.into(), col.into()).map_err(|_| at(List::Apples, index, None))?;
        }
        for (index, (second, way)) in self.turns.each().enumerate() {
            let way = way.filter(|_| second != 0).ok_or_else(|| at(List::Turns, index, None))?;
            draft
                .add_turn(second.into(), way)
                .map_err(|fault| at(List::Turns, index, Some(fault)))?;
        }
        draft.finish().map_err(|(index, fault)| at(List::Turns, index, Some(fault)))
    }

    /// A case with the same outcome. It may leave out what the snake cannot reach.
    #[inline(always)]
    pub fn to_play(self, draft: &mut Draft) -> Option<&Case> {
        if self.check_and_copy(draft) { draft.finish().ok() } else { self.whole(draft) }
    }

    /// Says whether a [`Draft`] would take the row, and its turns are in order already.
    #[inline(always)]
    pub fn check_and_copy(self, draft: &mut Draft) -> bool {
        let (n, turn_count) = (self.n, self.turns.each().len());
        if !(1..=Case::MAX_SIDE.into()).contains(&n)
            || self.apples.len().max(turn_count) > Case::MAX_ITEMS
        {
            return false;
        }
        let case = draft.vouched_for(n as u32);
        let cell = |&[row, col]: &[i64; 2]| Cell { row: row as u32, col: col as u32 };
        let Some(first) = self.turns.each().next() else {
            return self.check_and_copy_first_row(&mut case.apples);
        };
        let mut signs = turn_signs(0, first);
        let later =
            self.turns.each().map(|(second, _)| second).zip(self.turns.without_first().each());
        if first.0 >= n {
            signs = later.fold(signs, |all, (before, turn)| all | turn_signs(before, turn));
            return self.check_and_copy_first_row(&mut case.apples) & (signs >= 0);
        }
        let turn =
            |(second, way): (i64, Option<Way>)| Turn::new(second as u64, way.unwrap_or(Way::Left));
        case.turns.push(turn(first));
        case.turns.extend(later.map(|(before, next)| {
            signs |= turn_signs(before, next);
            turn(next)
        }));
        case.apples.extend(self.apples.iter().map(|apple| {
            signs |= apple_signs(n, apple);
            cell(apple)
        }));
        signs >= 0
    }

    /// For a snake that hits the wall before any turn, and so never leaves the first row.
    #[inline(always)]
    fn check_and_copy_first_row(self, apples: &mut Vec<Cell>) -> bool {
        let (signs, row_signs) = self.apples.iter().fold((0, 0), |(signs, row_signs), apple| {
            (signs | apple_signs(self.n, apple), row_signs | apple[0].wrapping_sub(2))
        });
        if row_signs < 0 {
            let in_first_row = self.apples.iter().filter(|&&[row, _]| row == 1);
            apples.extend(in_first_row.map(|&[_, col]| Cell { row: 1, col: col as u32 }));
        }
        signs >= 0
    }
}

/// Negative unless the apple is on the board and off the start.
#[inline(always)]
fn apple_signs(n: i64, &[row, col]: &[i64; 2]) -> i64 {
    let on_board = |at: i64| at.wrapping_sub(1) | n.wrapping_sub(at);
    on_board(row) | on_board(col) | row.wrapping_add(col).wrapping_sub(3)
}

/// Negative unless the turn has a way, and comes after second `before` and within the limit.
#[inline(always)]
fn turn_signs(before: i64, (second, way): (i64, Option<Way>)) -> i64 {
    let (not_too_late, rises) = (
        (Case::MAX_SECOND as i64).wrapping_sub(second),
        second.wrapping_sub(before).wrapping_sub(1),
    );
    second | not_too_late | rises | -i64::from(way.is_none())
}

/// Whether each of Arrow's lists or strings with these offsets has `step` items.
#[multiversion(targets("x86_64+avx2"))]
pub fn evenly_spaced(offsets: &[i32], step: i32) -> bool {
    let pairs = offsets.iter().zip(offsets.get(1..).unwrap_or_default());
    pairs.fold(0, |any, (start, end)| any | end.wrapping_sub(*start) ^ step) == 0
}
