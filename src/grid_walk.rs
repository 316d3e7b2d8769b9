//! A word for every cell, walked second by second: the fastest way where runs are short.
//!
//! There the work for each run is the whole cost, so this has none. The turns are laid out on a
//! tape of seconds and the walls are cells, which leaves the loop one branch: the crash.

use std::ops::AddAssign;

use crate::geometry::Pose;
use crate::snake::Snake;
use crate::{Cause, Cell, Turn, Way};

/// Any other cell holds the stamp of the second at which the head was last on it, or `apple()`.
const WALL: u64 = u64::MAX;
/// Seconds on the tape. A longer one would lay out turns that an early crash never reaches.
pub const TAPE: usize = 64;
/// On the tape, the top two bits are quarter turns clockwise and the rest count the turns.
const QUARTER: u16 = 1 << 14;

/// A case's turns, in order, wherever they lie.
pub trait TurnList: Copy {
    /// The second and the way of each but the first `made`.
    fn after(self, made: usize) -> impl Iterator<Item = (u64, Way)>;
}

impl TurnList for &[Turn] {
    #[inline(always)]
    fn after(self, made: usize) -> impl Iterator<Item = (u64, Way)> {
        self[made..].iter().map(|turn| (turn.second(), turn.way()))
    }
}

#[derive(Clone, Debug, Default)]
pub struct GridWalk {
    /// The board with its walls, row after row.
    cells: Vec<u64>,
    width: u32,
    /// The stamp of second 0. It grows from game to game, so that the board need not be wiped.
    epoch: u64,
    latest_stamp: u64,
}

impl GridWalk {
    /// The apples are on the board, and off the start.
    #[inline(always)]
    pub fn load(&mut self, n: u32, apples: impl Iterator<Item = Cell>) {
        if self.width != n + 2 {
            self.lay_walls(n as usize);
        }
        self.epoch = self.latest_stamp + 2;
        self.latest_stamp = self.epoch;
        let (apple, width, start) = (self.apple(), self.width, index(Cell::START, self.width));
        let cells = self.cells.as_mut_slice();
        apples.for_each(|cell| cells[index(cell, width)] = apple);
        cells[start] = self.epoch;
    }

    #[inline(never)]
    fn lay_walls(&mut self, n: usize) {
        let width = n + 2;
        self.width = width as u32;
        self.cells.clear();
        self.cells.resize(width * width, WALL);
        for row in self.cells.chunks_exact_mut(width).skip(1).take(n) {
            row[1..=n].fill(0);
        }
    }

    fn apple(&self) -> u64 {
        self.epoch - 1
    }

    pub fn has_apple(&self, cell: Cell) -> bool {
        self.cells[index(cell, self.width)] == self.apple()
    }

    /// Whether the next move would be survived, were the head posed so.
    pub fn survives(&self, snake: &Snake, head: Pose) -> bool {
        self.cells[index(head.moved(1).cell(), self.width)] < self.epoch + snake.tail_second()
    }

    /// Plays until second `until` or the crash, with a tape of `SECONDS`.
    #[inline(always)]
    pub fn walk<const SECONDS: usize>(
        &mut self,
        snake: &mut Snake,
        until: u64,
        turns: impl TurnList,
    ) {
        let (width, apple, epoch) = (self.width, self.apple(), self.epoch);
        let strides = [1, width as isize, -1, -(width as isize)];
        let cells = self.cells.as_mut_slice();
        let mut at = index(snake.head.cell(), width);
        let mut heading = u16::from(snake.head.heading()) * QUARTER;
        let (mut time, mut tail) = (snake.time, epoch + snake.tail_second());
        let mut struck = 0;
        while time < until && struck < tail {
            let seconds = (until - time).min(SECONDS as u64);
            let mut tape = [0; SECONDS];
            for (second, way) in turns.after(snake.turns_made) {
                let ahead = second.wrapping_sub(time + 1);
                if ahead >= seconds {
                    break;
                }
                tape[ahead as usize % SECONDS] = u16::from(way.quarters()) * QUARTER + 1;
            }
            let mut stamp = epoch + time;
            for &turn in &tape[..seconds as usize] {
                let next = at.wrapping_add_signed(strides[usize::from(heading / QUARTER)]);
                if !enter(&mut cells[next], stamp + 1, &mut tail, apple) {
                    struck = cells[next];
                    break;
                }
                (at, stamp) = (next, stamp + 1);
                heading = heading.wrapping_add(turn);
            }
            time = stamp - epoch;
            snake.turns_made += usize::from(heading % QUARTER);
            heading -= heading % QUARTER;
        }
        self.latest_stamp = epoch + time;
        let head = Cell { row: at as u32 / width, col: at as u32 % width };
        snake.head = Pose::at(head, (heading / QUARTER) as u8);
        (snake.time, snake.length) = (time, (epoch + time + 1 - tail) as u32);
        if struck >= tail {
            snake.crash = Some(if struck == WALL { Cause::Wall } else { Cause::Body });
        }
    }
}

/// The rule for one second on a grid, whose cells are body if they are stamped `tail` or later.
///
/// The head stamps `cell` with `now`, and the tail follows unless there was an apple. If the cell
/// is body, nothing changes and the answer is `false`.
#[inline(always)]
pub fn enter<Stamp>(cell: &mut Stamp, now: Stamp, tail: &mut Stamp, apple: Stamp) -> bool
where
    Stamp: Copy + Ord + AddAssign + From<bool>,
{
    let found = *cell;
    if found >= *tail {
        return false;
    }
    *cell = now;
    *tail += Stamp::from(found != apple);
    true
}

fn index(cell: Cell, width: u32) -> usize {
    (cell.row * width + cell.col) as usize
}
