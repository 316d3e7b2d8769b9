//! Apples as bits, a word for each row and each column: for boards of the contest's size.

use super::Orchard;
use crate::Cell;
use crate::geometry::Pose;

/// `BIT[i]` is `1 << i`. Looking it up is faster than a 128-bit shift.
static BIT: [u128; 128] = {
    let mut bits = [0; 128];
    let mut i = 0;
    while i < 128 {
        bits[i] = 1 << i;
        i += 1;
    }
    bits
};

fn bit(index: u32) -> u128 {
    BIT[index as usize % 128]
}

#[derive(Clone, Debug, Default)]
pub struct BitOrchard {
    /// The apples of row `i`, then those of column `i`.
    lines: Vec<[u128; 2]>,
}

impl BitOrchard {
    /// The far wall needs a bit too.
    pub const MAX_SIDE: u32 = 126;

    #[inline]
    pub fn load(&mut self, n: u32, apples: &[Cell]) {
        self.lines.clear();
        self.lines.resize(n as usize + 1, [0; 2]);
        for apple in apples {
            self.lines[apple.row as usize][0] |= bit(apple.col);
            self.lines[apple.col as usize][1] |= bit(apple.row);
        }
    }
}

impl Orchard for BitOrchard {
    #[inline]
    fn pick(&mut self, head: Pose, cells: u32) -> u32 {
        let (low, high) = head.span(cells);
        let axis = usize::from(head.vertical);
        let line = &mut self.lines[head.line as usize][axis];
        let mut found = *line & (bit(high + 1) - bit(low));
        *line ^= found;
        let mut count = 0;
        while found != 0 {
            self.lines[found.trailing_zeros() as usize][1 - axis] ^= bit(head.line);
            found &= found - 1;
            count += 1;
        }
        count
    }

    fn has_apple(&self, cell: Cell) -> bool {
        self.lines[cell.row as usize][0] & bit(cell.col) != 0
    }
}
