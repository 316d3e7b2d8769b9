//! A case whose numbers lie in slices. It is checked a whole slice at a time, and played there.
//!
//! Numbers are checked many at a time, with no branch for each, so that vector instructions do it.
//! Each condition is a difference that is negative if the condition fails. The differences are
//! joined by `|`, which keeps any sign bit, and only the sign of the result is looked at.

use multiversion::multiversion;

use super::prefetch::read_ahead;
use crate::batch::Scratch;
use crate::draft::over_limit;
use crate::engine::TURNS_PER_POLL;
use crate::grid_walk::TurnList;
use crate::read::List;
use crate::{Case, Cell, Draft, Fault, Outcome, Poll, Stopped, Storage, Turn, Way};

/// A row's turns, in whichever way they are stored.
pub trait Turns: Copy {
    /// Each second with its way, which is `None` if the value stands for neither.
    fn each(self) -> impl ExactSizeIterator<Item = (i64, Option<Way>)> + DoubleEndedIterator;

    /// Each second with its way but the first `made`, of turns that have been found sound.
    fn sound_after(self, made: usize) -> impl Iterator<Item = (u64, Way)>;

    /// Whether each has a way, and each second is after the one before. The first is not negative.
    fn are_sound(self) -> bool;
}

/// As Arrow has them: the seconds in one slice, and the letters in another.
#[derive(Clone, Copy)]
pub struct Lettered<'a> {
    pub seconds: &'a [i64],
    pub letters: &'a [u8],
}

impl Turns for Lettered<'_> {
    #[inline(always)]
    fn each(self) -> impl ExactSizeIterator<Item = (i64, Option<Way>)> + DoubleEndedIterator {
        let pairs = self.seconds.iter().zip(self.letters);
        pairs.map(|(&second, &letter)| (second, Way::from_letter(letter)))
    }

    #[inline(always)]
    fn sound_after(self, made: usize) -> impl Iterator<Item = (u64, Way)> {
        let pairs = self.seconds[made..].iter().zip(&self.letters[made..]);
        pairs.map(|(&second, &letter)| (second as u64, Way::of_sound_letter(letter)))
    }

    #[inline(always)]
    fn are_sound(self) -> bool {
        let (seconds, letters) = (self.seconds, &self.letters[..self.seconds.len()]);
        let has_a_way = |letter: &u8| Way::from_letter(*letter).is_some();
        if seconds.len() <= GROUP {
            let rise = seconds.windows(2).all(|pair| rising(pair[0], pair[1]) >= 0);
            return rise && letters.iter().all(has_a_way);
        }
        for start in group_starts(seconds.len() - 1) {
            let (before, after) = (group(seconds, start), group(seconds, start + 1));
            read_ahead(before);
            let signs = std::array::from_fn(|at| rising(before[at], after[at]));
            let strays = u64::from_ne_bytes(group(letters, start + 1).map(Way::stray_bits));
            if joined(signs) < 0 || strays != 0 {
                return false;
            }
        }
        has_a_way(&letters[0])
    }
}

/// As padded arrays have them: a second, and 1 for right or -1 for left.
#[derive(Clone, Copy)]
pub struct Signed<'a>(pub &'a [[i64; 2]]);

impl Turns for Signed<'_> {
    #[inline(always)]
    fn each(self) -> impl ExactSizeIterator<Item = (i64, Option<Way>)> + DoubleEndedIterator {
        self.0.iter().map(|&[second, sign]| (second, Way::from_sign(sign)))
    }

    #[inline(always)]
    fn sound_after(self, made: usize) -> impl Iterator<Item = (u64, Way)> {
        self.0[made..].iter().map(|&[second, sign]| (second as u64, Way::of_sound_sign(sign)))
    }

    #[inline(always)]
    fn are_sound(self) -> bool {
        let has_way = |sign: i64| -i64::from(Way::from_sign(sign).is_none());
        let first = self.0.first().map_or(0, |&[_, sign]| has_way(sign));
        let pairs = self.0.iter().zip(self.0.get(1..).unwrap_or_default());
        let later = |signs, (&[before, _], &[second, sign]): (&[i64; 2], &[i64; 2])| {
            signs | rising(before, second) | has_way(sign)
        };
        pairs.fold(first, later) >= 0
    }
}

/// Turns that have been found sound.
#[derive(Clone, Copy)]
struct Sound<T>(T);

impl<T: Turns> TurnList for Sound<T> {
    #[inline(always)]
    fn after(self, made: usize) -> impl Iterator<Item = (u64, Way)> {
        self.0.sound_after(made)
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
        draft.finish().map_err(|shared| at(List::Turns, shared.position, Some(shared.fault)))
    }

    /// `None` if the row is not valid.
    #[inline(always)]
    pub fn play(self, scratch: &mut Scratch, poll: Poll) -> Result<Option<Outcome>, Stopped> {
        if let Some(outcome) = self.play_if_plain(scratch, poll)? {
            return Ok(Some(outcome));
        }
        self.play_whole(scratch, poll)
    }

    #[inline(never)]
    fn play_whole(self, scratch: &mut Scratch, poll: Poll) -> Result<Option<Outcome>, Stopped> {
        self.whole(&mut scratch.draft)
            .map(|case| scratch.engine.play(case.view(), poll))
            .transpose()
    }

    /// `None` unless a [`Draft`] would take the row, and its turns are in order already.
    #[inline(always)]
    pub fn play_if_plain(
        self,
        scratch: &mut Scratch,
        poll: Poll,
    ) -> Result<Option<Outcome>, Stopped> {
        let second_of = |turn: Option<(i64, _)>| turn.map_or(1, |(second, _)| second);
        let (first_turn, last_turn) =
            (second_of(self.turns.each().next()), second_of(self.turns.each().next_back()));
        let (apple_count, turn_count) = (self.apples.len(), self.turns.each().len());
        let is_plain = (1..=Case::MAX_SIDE.into()).contains(&self.n)
            && apple_count.max(turn_count) <= Case::MAX_ITEMS
            && first_turn >= 1
            && last_turn <= Case::MAX_SECOND as i64
            && self.turns.are_sound();
        if !is_plain {
            return Ok(None);
        }
        let (n, turns) = (self.n as u32, Sound(self.turns));
        let never_turns = turn_count == 0 || first_turn >= self.n;
        let storage = Storage::suiting_sizes(n, apple_count, turn_count, last_turn as u64);
        if !never_turns && storage == Storage::Grid && turn_count <= TURNS_PER_POLL {
            let mut are_on_board = true;
            let apples = self.apples.iter().map_while(|apple| {
                read_ahead(apple);
                are_on_board = is_on_board(self.n, apple);
                are_on_board.then(|| cell(apple))
            });
            let outcome = scratch.engine.play_on_grid(n, apples, turns);
            return Ok(are_on_board.then_some(outcome));
        }
        // The other storages sort or index a case, so they get a copy.
        let case = scratch.draft.start_unchecked(n);
        let are_on_board = match never_turns {
            true => self.copy_first_row(&mut case.apples),
            false => self.copy_all(case),
        };
        if are_on_board { scratch.engine.play(case.view(), poll).map(Some) } else { Ok(None) }
    }

    /// Fills `case`, and says whether every apple is on the board and off the start.
    #[inline(always)]
    fn copy_all(self, case: &mut Case) -> bool {
        case.turns.extend(Sound(self.turns).after(0).map(|(second, way)| Turn::new(second, way)));
        self.apples.iter().step_by(GROUP / 2).for_each(read_ahead);
        let mut signs = 0;
        case.apples.extend(self.apples.iter().map(|apple @ &[row, col]| {
            signs |=
                within(self.n, row) | within(self.n, col) | row.wrapping_add(col).wrapping_sub(3);
            cell(apple)
        }));
        signs >= 0
    }

    /// Checks every apple, and copies those in the first row: enough for a snake that never turns.
    #[inline(always)]
    fn copy_first_row(self, apples: &mut Vec<Cell>) -> bool {
        let mut are_on_board = true;
        let mut look_at = |apple: &[i64; 2]| {
            are_on_board &= is_on_board(self.n, apple);
            if are_on_board && apple[0] == 1 {
                apples.push(cell(apple));
            }
        };
        let numbers = self.apples.as_flattened();
        if numbers.len() < GROUP {
            self.apples.iter().for_each(look_at);
            return are_on_board;
        }
        // Most groups lie wholly in rows 2 to n and columns 1 to n, and need no closer look.
        let lowest: [i64; GROUP] = std::array::from_fn(|at| if at % 2 == 0 { 2 } else { 1 });
        for start in group_starts(numbers.len()) {
            let numbers = group(numbers, start);
            read_ahead(numbers);
            let signs: [i64; GROUP] = std::array::from_fn(|at| {
                numbers[at].wrapping_sub(lowest[at]) | self.n.wrapping_sub(numbers[at])
            });
            if joined(signs) < 0 {
                numbers.as_chunks().0.iter().for_each(&mut look_at);
            }
        }
        are_on_board
    }
}

/// Numbers that are checked together. Rows are short and of any length, and a loop of the
/// compiler's making would end in two more for the remainder, each with a mispredicted branch.
const GROUP: usize = 8;

/// Where groups begin that cover `count` items, at least a group of them. The last may overlap.
#[inline(always)]
fn group_starts(count: usize) -> impl Iterator<Item = usize> {
    (0..count.div_ceil(GROUP)).map(move |number| (number * GROUP).min(count - GROUP))
}

#[inline(always)]
fn group<T>(items: &[T], start: usize) -> &[T; GROUP] {
    items[start..].first_chunk().expect("a group lies within the items")
}

#[inline(always)]
fn joined(signs: [i64; GROUP]) -> i64 {
    signs.into_iter().fold(0, |all, sign| all | sign)
}

#[inline(always)]
fn cell(&[row, col]: &[i64; 2]) -> Cell {
    Cell { row: row as u32, col: col as u32 }
}

/// Whether the apple is on the board and off the start.
#[inline(always)]
fn is_on_board(n: i64, &[row, col]: &[i64; 2]) -> bool {
    let furthest = (row.wrapping_sub(1) as u64).max(col.wrapping_sub(1) as u64);
    furthest.wrapping_sub(1) < n as u64 - 1
}

/// Negative unless a row or a column runs from 1 to `n`.
#[inline(always)]
fn within(n: i64, at: i64) -> i64 {
    at.wrapping_sub(1) | n.wrapping_sub(at)
}

/// Negative unless `second` comes after `before`, which is not negative.
#[inline(always)]
fn rising(before: i64, second: i64) -> i64 {
    second | second.wrapping_sub(before).wrapping_sub(1)
}

/// Whether each of Arrow's lists or strings with these offsets has `step` items.
#[multiversion(targets("x86_64+avx2"))]
pub fn evenly_spaced(offsets: &[i32], step: i32) -> bool {
    let pairs = offsets.iter().zip(offsets.get(1..).unwrap_or_default());
    pairs.fold(0, |any, (start, end)| any | end.wrapping_sub(*start) ^ step) == 0
}
