//! The one place where input is checked, whether it came as arguments, text or columns.

use super::pairs::List;
use crate::{Case, Cell, Error, ErrorKind, Place, Turn, Way};

/// A case being put together. It keeps its memory from one case to the next.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    case: Case,
    last_second: u64,
    out_of_order: bool,
}

impl Draft {
    /// Begins a new case on an `n` by `n` board.
    #[inline]
    pub fn start(&mut self, n: i128) -> Result<(), Error> {
        self.clear_apples();
        self.clear_turns();
        if !(1..=Case::MAX_SIDE.into()).contains(&n) {
            return Err(ErrorKind::BoardSize(n).into());
        }
        self.case.n = n as u32;
        Ok(())
    }

    #[inline]
    pub(crate) fn clear_apples(&mut self) {
        self.case.apples.clear();
    }

    #[inline]
    pub(crate) fn clear_turns(&mut self) {
        self.case.turns.clear();
        (self.last_second, self.out_of_order) = (0, false);
    }

    #[inline]
    pub fn add_apple(&mut self, row: i128, col: i128) -> Result<(), Error> {
        let on_board =
            |at: i128| u32::try_from(at).is_ok_and(|at| at.wrapping_sub(1) < self.case.n);
        let cell = Cell { row: row as u32, col: col as u32 };
        let fits = on_board(row) && on_board(col) && cell != Cell::START;
        if !fits || self.case.apples.len() == Case::MAX_ITEMS {
            return Err(self.apple_error(row, col));
        }
        self.case.apples.push(cell);
        Ok(())
    }

    #[inline]
    pub fn add_turn(&mut self, second: i128, way: Way) -> Result<(), Error> {
        let fits = (1..=Case::MAX_SECOND.into()).contains(&second);
        if !fits || second as u64 == self.last_second || self.case.turns.len() == Case::MAX_ITEMS {
            return Err(self.turn_error(second));
        }
        self.out_of_order |= (second as u64) < self.last_second;
        self.last_second = second as u64;
        self.case.turns.push(Turn::new(second as u64, way));
        Ok(())
    }

    /// An empty case, to be filled by a caller that has made the same checks on whole slices.
    #[inline(always)]
    pub(crate) fn start_unchecked(&mut self, n: u32) -> &mut Case {
        self.case.apples.clear();
        self.case.turns.clear();
        (self.case.n, self.out_of_order) = (n, false);
        &mut self.case
    }

    /// How many turns [`Draft::finish`] has to sort.
    pub fn unsorted_turns(&self) -> usize {
        if self.out_of_order { self.case.turns.len() } else { 0 }
    }

    /// Puts the turns in order, and gives the case. Of two at one second, the error is the later's.
    #[inline]
    pub fn finish(&mut self) -> Result<&Case, Error> {
        if self.out_of_order {
            self.sort_turns()?;
        }
        Ok(&self.case)
    }

    fn sort_turns(&mut self) -> Result<(), Error> {
        let mut sorted = self.case.turns.clone();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0].second() == pair[1].second()) {
            let second = pair[0].second();
            let later = self.case.turns.iter().rposition(|turn| turn.second() == second);
            let place = Place::Pair(List::Turns, later.unwrap_or_default());
            return Err(Error::from(ErrorKind::SecondTaken(second)).at(place));
        }
        self.case.turns = sorted;
        self.out_of_order = false;
        Ok(())
    }

    #[cold]
    fn apple_error(&self, row: i128, col: i128) -> Error {
        Error::from(match (row, col) {
            _ if self.case.apples.len() == Case::MAX_ITEMS => ErrorKind::OverLimit(List::Apples),
            (1, 1) => ErrorKind::AppleOnStart,
            _ => ErrorKind::OffBoard { row, col, n: self.case.n },
        })
    }

    #[cold]
    fn turn_error(&self, second: i128) -> Error {
        Error::from(match second {
            _ if self.case.turns.len() == Case::MAX_ITEMS => ErrorKind::OverLimit(List::Turns),
            1.. if second == i128::from(self.last_second) => {
                ErrorKind::SecondTaken(self.last_second)
            }
            _ => ErrorKind::SecondOutOfRange(second),
        })
    }
}
