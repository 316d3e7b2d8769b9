//! The apples and the body stored by line, so that a run costs the same however long it is.

mod bit_apples;
mod crossings;
mod sorted_apples;
mod trail;
mod unindexed;

pub use bit_apples::BitApples;
pub use sorted_apples::SortedApples;
pub use trail::Trail;
pub use unindexed::Unindexed;

use crate::case::geometry::Pose;

/// Apples stored by line, so that a run takes all of its own at once.
pub trait AppleIndex {
    /// Removes the apples on the next `cells` cells, and counts them.
    fn pick(&mut self, head: Pose, cells: u32) -> u32;
}

/// A cell as one number, which sorts by line and then along it.
#[inline(always)]
fn key(line: u32, along: u32) -> u64 {
    u64::from(line) << 32 | u64::from(along)
}
