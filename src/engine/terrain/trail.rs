//! The body as the straight segments of the head's path.
//!
//! Only segments at right angles to a run are looked at. One on the run's own line is met at a
//! corner, which is part of a crosswise segment too. If that corner is no longer body, the rest
//! will not be when the head arrives: the path has no apples left, so the tail keeps its lead.

use std::ops::Range;

use super::crossings::{Crossings, Extent};
use crate::case::geometry::{Cell, Pose};

/// Up to this many segments of body are scanned; more are looked up in the index.
const SCAN_LIMIT: usize = 64;

/// Where and when a segment begins.
#[derive(Clone, Copy, Debug)]
struct Corner {
    second: u64,
    line: u32,
    along: u32,
}

/// A finished stretch of the path, both of its corners included.
#[derive(Clone, Copy)]
struct Segment {
    extent: Extent,
    second: u64,
}

impl Segment {
    fn at(corners: &[Corner], id: usize) -> Segment {
        let Corner { second, line, along } = corners[id];
        Segment { extent: Extent { line, from: along, to: corners[id + 1].line }, second }
    }

    /// Whether it crosses `line` on a cell that is body.
    fn blocks(self, line: u32, tail: u64) -> bool {
        let Extent { from, to, .. } = self.extent;
        (from.min(to) <= line)
            & (line <= from.max(to))
            & (self.second + u64::from(line.abs_diff(from)) >= tail)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Trail {
    /// Segment `i` runs from corner `i` to the next, and is vertical if `i` is odd.
    corners: Vec<Corner>,
    /// The horizontal segments, then the vertical ones. Filled only once a scan will not do.
    index: [Crossings; 2],
    indexed: Range<usize>,
}

impl Trail {
    #[inline]
    pub fn reset(&mut self) {
        self.corners.clear();
        self.add_corner(Pose::START, 0);
        if self.indexed.end > 0 {
            (self.index, self.indexed) = Default::default();
        }
    }

    #[inline]
    pub fn add_corner(&mut self, head: Pose, second: u64) {
        self.corners.push(Corner { second, line: head.line, along: head.along });
    }

    /// How many of the next `reach` cells come before the first that is body.
    /// `is_turning` says that the head points across the newest segment, and not along it.
    #[inline(always)]
    pub fn clear_ahead(&mut self, head: Pose, is_turning: bool, reach: u32, tail: u64) -> u32 {
        // The newest crosswise segment touches the head itself, and cannot be ahead of it.
        let back = if is_turning { 3 } else { 4 };
        match self.corners.len().checked_sub(back) {
            Some(id) if self.corners[id + 1].second >= tail => {
                self.scan(id, head.cell(), head.heading(), reach, tail)
            }
            _ => reach,
        }
    }

    /// From segment `newest` back. It takes the head in parts, as a `Pose` would go through memory.
    #[cold]
    #[inline(never)]
    fn scan(&mut self, newest: usize, cell: Cell, heading: u8, reach: u32, tail: u64) -> u32 {
        let (head, current) = (Pose::at(cell, heading), self.corners.len() - 1);
        if current > SCAN_LIMIT && self.corners[current - SCAN_LIMIT].second >= tail {
            return self.look_up(head, reach, tail);
        }
        let (mut next, mut clear) = (Some(newest), reach);
        while let Some(id) = next.filter(|id| self.corners[id + 1].second >= tail) {
            let segment = Segment::at(&self.corners, id);
            if segment.blocks(head.line, tail) {
                clear = clear.min(head.gap_to(segment.extent.line));
            }
            next = id.checked_sub(2);
        }
        clear
    }

    #[inline(never)]
    fn look_up(&mut self, head: Pose, reach: u32, tail: u64) -> u32 {
        let Trail { corners, index, indexed } = self;
        while corners[indexed.start + 1].second < tail {
            let id = indexed.start;
            if id < indexed.end {
                index[id % 2].remove(id, Segment::at(corners, id).extent);
            }
            indexed.start += 1;
        }
        for id in indexed.end.max(indexed.start)..corners.len() - 1 {
            index[id % 2].insert(id, Segment::at(corners, id).extent);
        }
        indexed.end = corners.len() - 1;
        let blocks = |id| Segment::at(corners, id).blocks(head.line, tail);
        index[usize::from(!head.vertical)].clear_ahead(head, reach, blocks)
    }
}
