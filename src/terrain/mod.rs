//! What lies ahead of the head: the ways to store the apples and the body.

mod bit_orchard;
mod crossings;
mod grid;
mod sorted_orchard;
mod trail;

pub use bit_orchard::BitOrchard;
pub use grid::Grid;
pub use sorted_orchard::SortedOrchard;
pub use trail::Trail;

use crate::Cell;
use crate::geometry::Pose;

/// The board's contents. The body is every cell that the head entered at second `tail` or later.
pub trait Terrain {
    /// Takes the head, which is here at second `now`, up to `reach` cells on, but not into a cell
    /// that is body now. Gives the cells moved and the apples eaten.
    fn slide(&mut self, head: Pose, now: u64, reach: u32, tail: u64) -> (u32, u32);

    /// Whether the next cell, which is on the board, is body.
    fn body_ahead(&mut self, head: Pose, tail: u64) -> bool;

    fn note_turn(&mut self, head: Pose, now: u64);
}

/// Apples stored by line, so that a run takes all of its own at once.
pub trait Orchard {
    /// Removes the apples on the next `cells` cells, and counts them.
    fn pick(&mut self, head: Pose, cells: u32) -> u32;

    fn has_apple(&self, cell: Cell) -> bool;
}

/// A terrain whose cost does not depend on how long a run is.
pub struct ByLine<'a, O>(pub &'a mut Trail, pub &'a mut O);

impl<O: Orchard> Terrain for ByLine<'_, O> {
    #[inline]
    fn slide(&mut self, head: Pose, _now: u64, reach: u32, tail: u64) -> (u32, u32) {
        match self.0.clear_ahead(head, reach, tail) {
            0 => (0, 0),
            clear => (clear, self.1.pick(head, clear)),
        }
    }

    fn body_ahead(&mut self, head: Pose, tail: u64) -> bool {
        self.0.clear_ahead(head, 1, tail) == 0
    }

    #[inline]
    fn note_turn(&mut self, head: Pose, now: u64) {
        self.0.add_corner(head, now);
    }
}
