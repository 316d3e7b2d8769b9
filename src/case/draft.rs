//! The one place where input is checked, whether it came as arguments, text or columns.

use std::error::Error;
use std::fmt;

use super::tokens::show;
use crate::{Case, Cell, Fault, Turn, Way};

/// Two turns share a second.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedSecond {
    /// Where the later one stands among the turns as they were added.
    pub position: usize,
    pub fault: Fault,
}

impl fmt::Display for SharedSecond {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "turns[{}]: {}", self.position, self.fault)
    }
}

impl Error for SharedSecond {}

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
    pub fn start(&mut self, n: i128) -> Result<(), Fault> {
        self.clear_apples();
        self.clear_turns();
        if !(1..=Case::MAX_SIDE.into()).contains(&n) {
            return Err(Fault(format!("{} is not a board size: n runs from 1 to 10^9", show(n))));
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
    pub fn add_apple(&mut self, row: i128, col: i128) -> Result<(), Fault> {
        let on_board =
            |at: i128| u32::try_from(at).is_ok_and(|at| at.wrapping_sub(1) < self.case.n);
        let cell = Cell { row: row as u32, col: col as u32 };
        let fits = on_board(row) && on_board(col) && cell != Cell::START;
        if !fits || self.case.apples.len() == Case::MAX_ITEMS {
            return Err(self.apple_fault(row, col));
        }
        self.case.apples.push(cell);
        Ok(())
    }

    #[inline]
    pub fn add_turn(&mut self, second: i128, way: Way) -> Result<(), Fault> {
        let fits = (1..=Case::MAX_SECOND.into()).contains(&second);
        if !fits || second as u64 == self.last_second || self.case.turns.len() == Case::MAX_ITEMS {
            return Err(self.turn_fault(second));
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

    /// Puts the turns in order, and gives the case.
    #[inline]
    pub fn finish(&mut self) -> Result<&Case, SharedSecond> {
        if self.out_of_order {
            self.sort_turns()?;
        }
        Ok(&self.case)
    }

    fn sort_turns(&mut self) -> Result<(), SharedSecond> {
        let mut sorted = self.case.turns.clone();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0].second() == pair[1].second()) {
            let second = pair[0].second();
            let later = self.case.turns.iter().rposition(|turn| turn.second() == second);
            return Err(SharedSecond {
                position: later.unwrap_or_default(),
                fault: second_taken(second.into()),
            });
        }
        self.case.turns = sorted;
        self.out_of_order = false;
        Ok(())
    }

    #[cold]
    fn apple_fault(&self, row: i128, col: i128) -> Fault {
        let (cell, n) = (format!("({}, {})", show(row), show(col)), self.case.n);
        let off_board = format!("{cell} is off the board: rows and columns run from 1 to {n}");
        Fault(match (row, col) {
            _ if self.case.apples.len() == Case::MAX_ITEMS => over_limit("apples"),
            (1, 1) => format!("{cell} cannot hold an apple: the snake starts there"),
            (0, _) | (_, 0) => format!("{off_board} (cells count from 1, not from 0)"),
            _ => off_board,
        })
    }

    #[cold]
    fn turn_fault(&self, second: i128) -> Fault {
        let shown = show(second);
        Fault(match second {
            _ if self.case.turns.len() == Case::MAX_ITEMS => over_limit("turns"),
            ..=0 => format!(
                "no turn can be made at second {shown}: seconds count from 1, \
                 and the first move is always to the right"
            ),
            _ if second == i128::from(self.last_second) => return second_taken(second),
            _ => format!("second {shown} is too late: seconds run from 1 to 10^18"),
        })
    }
}

fn second_taken(second: i128) -> Fault {
    Fault(format!("second {second} already has a turn: keep one of the two"))
}

pub fn over_limit(things: &str) -> String {
    format!("over the limit of {things}: a case holds at most 10,000,000")
}
