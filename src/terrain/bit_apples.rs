//! Apples as bits, a word for each row and each column: for boards of the contest's size.

use super::AppleIndex;
use crate::Cell;
use crate::geometry::Pose;

/// `BELOW[i]` has the bits below bit `i`. Looking it up is faster than a 128-bit shift.
static BELOW: [u128; 128] = {
    let mut masks = [0; 128];
    let mut i = 0;
    while i < 128 {
        masks[i] = (1 << i) - 1;
        i += 1;
    }
    masks
};

/// The bits of a row or a column. One bit is quicker set or read in a half than in a `u128`.
#[derive(Clone, Copy, Debug, Default)]
struct Line([u64; 2]);

impl Line {
    fn has(&self, at: u32) -> bool {
        self.0[at as usize / 64 % 2] >> (at % 64) & 1 == 1
    }

    fn add(&mut self, at: u32) {
        self.0[at as usize / 64 % 2] |= 1 << (at % 64);
    }

    /// Clears the bits of `run`, and gives those of them that were set.
    fn take(&mut self, run: u128) -> u128 {
        let [low, high] = self.0;
        self.0 = [low & !(run as u64), high & !((run >> 64) as u64)];
        (u128::from(high) << 64 | u128::from(low)) & run
    }
}

/// An apple is there if both its row and its column have it. A run clears only its own line, so
/// that the next need not wait to learn which others it has changed.
#[derive(Clone, Debug, Default)]
pub struct BitApples {
    rows: Vec<Line>,
    /// Empty until the snake first turns, which in many games it never does.
    cols: Vec<Line>,
}

impl BitApples {
    /// The far wall needs a bit too.
    pub const MAX_SIDE: u32 = 126;

    #[inline]
    pub fn load(&mut self, n: u32, apples: &[Cell]) {
        self.cols.clear();
        self.rows.clear();
        self.rows.resize(n as usize + 1, Line::default());
        let rows = self.rows.as_mut_slice();
        apples.iter().for_each(|apple| rows[apple.row as usize].add(apple.col));
    }

    #[cold]
    #[inline(never)]
    fn load_cols(&mut self, apples: &[Cell]) {
        self.cols.resize(self.rows.len(), Line::default());
        let cols = self.cols.as_mut_slice();
        apples.iter().for_each(|apple| cols[apple.col as usize].add(apple.row));
    }
}

impl AppleIndex for BitApples {
    #[inline(always)]
    fn pick(&mut self, head: Pose, cells: u32, apples: &[Cell]) -> u32 {
        if head.vertical && self.cols.is_empty() {
            self.load_cols(apples);
        }
        let (ours, others) = match head.vertical {
            false => (self.rows.as_mut_slice(), self.cols.as_slice()),
            true => (self.cols.as_mut_slice(), self.rows.as_slice()),
        };
        let below = |along: u32| BELOW[(along + u32::from(head.step > 0)) as usize % 128];
        let mut found =
            ours[head.line as usize].take(below(head.along) ^ below(head.moved(cells).along));
        if others.is_empty() {
            return found.count_ones();
        }
        // The first pass is made even for no apple, as whether a run has one cannot be predicted.
        // It then looks at line 0, which is a wall.
        let mut count = 0;
        loop {
            count += u32::from(others[found.trailing_zeros() as usize % 128].has(head.line));
            found &= found.wrapping_sub(1);
            if found == 0 {
                return count;
            }
        }
    }

    fn has_apple(&self, cell: Cell) -> bool {
        self.rows[cell.row as usize].has(cell.col)
            && self.cols.get(cell.col as usize).is_none_or(|col| col.has(cell.row))
    }
}
