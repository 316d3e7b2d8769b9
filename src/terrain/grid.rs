//! A word for every cell: the fastest terrain where the board is small and the runs are short.

use super::Terrain;
use crate::Cell;
use crate::geometry::Pose;

const EMPTY: u64 = 0;
const APPLE: u64 = 1;
/// A cell that the head has been on holds this plus the second at which it last was.
const ENTERED: u64 = 2;

#[derive(Clone, Debug, Default)]
pub struct Grid {
    n: usize,
    cells: Vec<u64>,
}

impl Grid {
    #[inline]
    pub fn load(&mut self, n: u32, apples: &[Cell]) {
        self.n = n as usize;
        self.cells.clear();
        self.cells.resize(self.n * self.n, EMPTY);
        for &apple in apples {
            self.cells[apple.index(self.n)] = APPLE;
        }
        self.cells[0] = ENTERED;
    }

    pub fn has_apple(&self, cell: Cell) -> bool {
        self.cells[cell.index(self.n)] == APPLE
    }
}

impl Terrain for Grid {
    #[inline]
    fn slide(&mut self, head: Pose, now: u64, reach: u32, tail: u64) -> (u32, u32) {
        let stride = head.step as isize * if head.vertical { self.n as isize } else { 1 };
        let mut index = head.cell().index(self.n);
        let (mut moved, mut eaten) = (0, 0);
        while moved < reach {
            index = index.wrapping_add_signed(stride);
            let cell = &mut self.cells[index];
            if *cell >= ENTERED + tail {
                break;
            }
            moved += 1;
            eaten += u32::from(*cell == APPLE);
            *cell = ENTERED + now + u64::from(moved);
        }
        (moved, eaten)
    }

    fn body_ahead(&mut self, head: Pose, tail: u64) -> bool {
        self.cells[head.moved(1).cell().index(self.n)] >= ENTERED + tail
    }

    fn note_turn(&mut self, _head: Pose, _now: u64) {}
}
