//! An index of parallel segments: which is the first that a run at right angles to them meets?
//!
//! Lines are grouped into bands, and bands into blocks of 1, 2, 4, ... as in a segment tree. A
//! segment is filed under the few blocks that tile it, and a run looks in the one block of each
//! size that holds its line. So a run costs a few tree searches, whatever the snake's shape.

use std::collections::BTreeSet;

use crate::case::geometry::Pose;

/// Lines to a band. A short segment is then filed once, at the price of a few near misses.
const BAND: u32 = 8;

/// Where a segment lies: on `line`, between `from` and `to`.
#[derive(Clone, Copy)]
pub struct Extent {
    pub line: u32,
    pub from: u32,
    pub to: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Crossings {
    /// For each size of block, its entries: the block, the segment's line and the segment's id.
    levels: Vec<BTreeSet<u128>>,
}

fn entry(block: u32, line: u32, id: u32) -> u128 {
    u128::from(block) << 64 | u128::from(line) << 32 | u128::from(id)
}

impl Crossings {
    pub fn insert(&mut self, id: usize, segment: Extent) {
        for (level, block) in tiles(segment) {
            if self.levels.len() <= level {
                self.levels.resize_with(level + 1, BTreeSet::new);
            }
            self.levels[level].insert(entry(block, segment.line, id as u32));
        }
    }

    pub fn remove(&mut self, id: usize, segment: Extent) {
        for (level, block) in tiles(segment) {
            self.levels[level].remove(&entry(block, segment.line, id as u32));
        }
    }

    /// How many of the next `reach` cells come before the first segment that `blocks` the run.
    pub fn clear_ahead(&self, head: Pose, reach: u32, blocks: impl Fn(usize) -> bool) -> u32 {
        let mut clear = reach;
        for (level, entries) in self.levels.iter().enumerate() {
            if clear == 0 || entries.is_empty() {
                continue;
            }
            let block = (head.line / BAND) >> level;
            let (low, high) = head.span(clear);
            let mut near = entries.range(entry(block, low, 0)..=entry(block, high, u32::MAX));
            let is_hit = |entry: &&u128| blocks(**entry as u32 as usize);
            let hit = if head.step > 0 { near.find(is_hit) } else { near.rfind(is_hit) };
            if let Some(entry) = hit {
                clear = head.gap_to((entry >> 32) as u32);
            }
        }
        clear
    }
}

/// The fewest blocks, as (level, block), that cover the bands which `segment` touches.
fn tiles(segment: Extent) -> impl Iterator<Item = (usize, u32)> {
    let mut band = segment.from.min(segment.to) / BAND;
    let end = segment.from.max(segment.to) / BAND + 1;
    std::iter::from_fn(move || {
        let level = (end - band).checked_ilog2()?.min(band.trailing_zeros());
        let block = band >> level;
        band += 1 << level;
        Some((level as usize, block))
    })
}
