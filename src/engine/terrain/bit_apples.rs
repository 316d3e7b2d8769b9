//! Apples as bits, a word for each row and each column: for boards of the contest's size.

use super::AppleIndex;
use crate::Cell;
use crate::case::geometry::Pose;
use crate::case::lists::Apple;

const LINES: usize = 128;

/// The bits of a row or a column. Halves, unlike a `u128`, are handled in one vector register.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
struct Line([u64; 2]);

/// For each place, the bit at it and the bits below it. Looking up is faster than a 128-bit shift.
static AT_AND_BELOW: [[Line; 2]; LINES] = {
    let mut masks = [[Line([0; 2]); 2]; LINES];
    let mut place = 0;
    while place < LINES {
        masks[place] = [Line::of(1 << place), Line::of((1 << place) - 1)];
        place += 1;
    }
    masks
};

impl Line {
    const fn of(bits: u128) -> Line {
        Line([bits as u64, (bits >> 64) as u64])
    }

    #[inline(always)]
    fn has(&self, at: u32) -> bool {
        self.0[at as usize / 64 % 2] >> (at % 64) & 1 == 1
    }

    #[inline(always)]
    fn add(&mut self, at: u32) {
        let [Line(bit), _] = AT_AND_BELOW[at as usize % LINES];
        self.0 = [self.0[0] | bit[0], self.0[1] | bit[1]];
    }

    /// Clears the bits between two places, the higher left out, and gives those that were set.
    #[inline(always)]
    fn take(&mut self, ends: [u32; 2]) -> u128 {
        let [_, Line(one)] = AT_AND_BELOW[ends[0] as usize % LINES];
        let [_, Line(other)] = AT_AND_BELOW[ends[1] as usize % LINES];
        let found = [(one[0] ^ other[0]) & self.0[0], (one[1] ^ other[1]) & self.0[1]];
        self.0 = [self.0[0] ^ found[0], self.0[1] ^ found[1]];
        u128::from(found[1]) << 64 | u128::from(found[0])
    }
}

/// An apple is there if both its row and its column have it. A run clears only its own line, so
/// that the next need not wait to learn which others it has changed.
#[derive(Clone, Debug)]
pub struct BitApples {
    /// Each row, and the column of the same number.
    lines: [[Line; 2]; LINES],
}

impl Default for BitApples {
    fn default() -> BitApples {
        BitApples { lines: [[Line::default(); 2]; LINES] }
    }
}

impl BitApples {
    /// The far wall needs a bit too.
    pub const MAX_SIDE: u32 = 126;

    #[inline(always)]
    pub fn load(&mut self, n: u32, apples: &[impl Apple]) {
        self.lines[..=n as usize].fill(Default::default());
        for apple in apples {
            let Cell { row, col } = apple.cell();
            self.lines[row as usize % LINES][0].add(col);
            self.lines[col as usize % LINES][1].add(row);
        }
    }

    pub fn has_apple(&self, Cell { row, col }: Cell) -> bool {
        self.lines[row as usize][0].has(col) && self.lines[col as usize][1].has(row)
    }
}

impl AppleIndex for BitApples {
    #[inline(always)]
    fn pick(&mut self, head: Pose, cells: u32) -> u32 {
        let (ours, crossing) = (usize::from(head.vertical), usize::from(!head.vertical));
        let onward = u32::from(head.step > 0);
        let ends = [head.along + onward, head.moved(cells).along + onward];
        let mut found = self.lines[head.line as usize % LINES][ours].take(ends);
        // The first pass is made even for no apple, as whether a run has one cannot be predicted.
        // It then looks at line 0, which is a wall.
        let mut count = 0;
        loop {
            let along = found.trailing_zeros() as usize % LINES;
            count += u32::from(self.lines[along][crossing].has(head.line));
            found &= found.wrapping_sub(1);
            if found == 0 {
                return count;
            }
        }
    }
}
