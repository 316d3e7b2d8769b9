//! The apples and the body stored by line, so that a run costs the same however long it is.

mod bit_apples;
mod crossings;
mod sorted_apples;
mod trail;

pub use bit_apples::BitApples;
pub use sorted_apples::SortedApples;
pub use trail::Trail;

use crate::Cell;
use crate::geometry::Pose;

/// Apples stored by line, so that a run takes all of its own at once.
pub trait AppleIndex {
    /// Removes the apples on the next `cells` cells, and counts them. `apples` are those that it
    /// was loaded with.
    fn pick(&mut self, head: Pose, cells: u32, apples: &[Cell]) -> u32;

    fn has_apple(&self, cell: Cell) -> bool;
}
