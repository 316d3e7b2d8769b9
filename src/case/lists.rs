//! A case's two lists, in whichever form they lie, so that the engine plays them with no copy.

use crate::Cell;

/// An apple that is on the board, and off the start.
pub trait Apple: Copy {
    fn cell(self) -> Cell;
}

impl Apple for Cell {
    #[inline(always)]
    fn cell(self) -> Cell {
        self
    }
}

/// As Arrow and NumPy have it.
impl Apple for [i64; 2] {
    #[inline(always)]
    fn cell(self) -> Cell {
        Cell { row: self[0] as u32, col: self[1] as u32 }
    }
}

/// Turns in order, at most one to a second.
pub trait TurnList: Copy {
    fn count(self) -> usize;

    /// The slice that holds the seconds.
    fn in_memory(&self) -> &[impl Sized];

    /// A turn's second, and its quarter turns clockwise, to which whole turns may be added.
    fn get(self, index: usize) -> Option<(u64, u8)>;

    /// All but the first `made`.
    fn after(self, made: usize) -> Self;

    /// When a turn is due: never, if there are not so many.
    #[inline(always)]
    fn second(self, index: usize) -> u64 {
        self.get(index).map_or(u64::MAX, |(second, _)| second)
    }
}
