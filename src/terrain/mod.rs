//! The apples and the body stored by line, so that a run costs the same however long it is.

mod bit_orchard;
mod crossings;
mod sorted_orchard;
mod trail;

pub use bit_orchard::BitOrchard;
pub use sorted_orchard::SortedOrchard;
pub use trail::Trail;

use crate::Cell;
use crate::geometry::Pose;

/// Apples stored by line, so that a run takes all of its own at once.
pub trait Orchard {
    /// Removes the apples on the next `cells` cells, and counts them. `apples` are those that it
    /// was loaded with.
    fn pick(&mut self, head: Pose, cells: u32, apples: &[Cell]) -> u32;

    fn has_apple(&self, cell: Cell) -> bool;
}
