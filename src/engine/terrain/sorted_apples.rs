//! Apples sorted by row and again by column: for boards of any size.

use super::{AppleIndex, key};
use crate::case::geometry::Pose;
use crate::case::lists::Apple;
use crate::work::poll;
use crate::{Cell, Poll, Stopped};

/// The apples in the order of one axis.
#[derive(Clone, Debug, Default)]
struct Order {
    /// Ends with a sentinel that is never eaten.
    keys: Vec<u64>,
    /// An uneaten apple's own position; for an eaten one, a later position to try. Without this,
    /// laps along a line of eaten apples would be quadratic.
    next: Vec<u32>,
    /// Where each bucket of `1 << shift` keys begins. A binary search over all the keys would miss
    /// the cache at every step, and ten times the apples would cost over twenty times the time.
    buckets: Vec<u32>,
    shift: u32,
}

impl Order {
    fn load(&mut self, keys: impl Iterator<Item = u64>, poll: Poll) -> Result<(), Stopped> {
        self.keys.clear();
        self.keys.extend(keys.chain([u64::MAX]));
        poll::sort(&mut self.keys, poll)?;
        self.keys.dedup();
        self.next.clear();
        self.next.extend(0..self.keys.len() as u32);

        let apples = &self.keys[..self.keys.len() - 1];
        let spread = apples.last().map_or(0, |last| last - apples[0]);
        self.shift =
            (spread / (apples.len() as u64 / 4 + 1)).checked_ilog2().map_or(0, |bits| bits + 1);
        self.buckets.clear();
        for (position, key) in apples.iter().enumerate() {
            self.buckets.resize(((key - apples[0]) >> self.shift) as usize + 1, position as u32);
        }
        self.buckets.push(apples.len() as u32);
        Ok(())
    }

    /// The position of the first key that is not below `key`.
    fn position(&self, key: u64) -> usize {
        let bucket =
            (key.saturating_sub(self.keys[0]) >> self.shift).min(self.buckets.len() as u64);
        match self.buckets[bucket as usize..] {
            [start, end, ..] => {
                start as usize
                    + self.keys[start as usize..end as usize].partition_point(|&other| other < key)
            }
            _ => self.keys.len() - 1,
        }
    }

    fn uneaten_from(&mut self, mut position: usize) -> usize {
        while self.next[position] as usize != position {
            self.next[position] = self.next[self.next[position] as usize];
            position = self.next[position] as usize;
        }
        position
    }

    fn remove(&mut self, position: usize) {
        self.next[position] += 1;
    }
}

#[derive(Clone, Debug, Default)]
pub struct SortedApples {
    rows: Order,
    cols: Order,
}

impl SortedApples {
    pub fn load(&mut self, apples: &[impl Apple], poll: Poll) -> Result<(), Stopped> {
        let cells = || apples.iter().map(|apple| apple.cell());
        self.rows.load(cells().map(|apple| key(apple.row, apple.col)), poll)?;
        self.cols.load(cells().map(|apple| key(apple.col, apple.row)), poll)
    }

    pub fn has_apple(&self, cell: Cell) -> bool {
        let key = key(cell.row, cell.col);
        let position = self.rows.position(key);
        self.rows.keys[position] == key && self.rows.next[position] as usize == position
    }
}

impl AppleIndex for SortedApples {
    fn pick(&mut self, head: Pose, cells: u32) -> u32 {
        let (ours, other) = match head.vertical {
            false => (&mut self.rows, &mut self.cols),
            true => (&mut self.cols, &mut self.rows),
        };
        let (low, high) = head.span(cells);
        let mut position = ours.uneaten_from(ours.position(key(head.line, low)));
        let mut count = 0;
        while ours.keys[position] <= key(head.line, high) {
            ours.remove(position);
            other.remove(other.position(ours.keys[position].rotate_left(32)));
            position = ours.uneaten_from(position);
            count += 1;
        }
        count
    }
}
