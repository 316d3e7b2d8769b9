//! A word for every cell, walked second by second: the fastest way where runs are short.
//!
//! There the work for each run is the whole cost, so this has none. The turns are laid out on a
//! tape of seconds and the walls are cells, which leaves the loop one branch: the crash.

use std::ops::AddAssign;

use super::snake::Snake;
use crate::case::geometry::Pose;
use crate::case::lists::{Apple, TurnList};
use crate::{Cause, Cell};

// A cell holds one of these, or `WALL`, or the stamp of the second at which the head was last on it.
// With the apple as 0, a carry tells whether the tail follows.
const APPLE: u8 = 0;
const EMPTY: u8 = 1;
const STAMP_OF_SECOND_0: u64 = 2;

/// Seconds on the tape. A longer one would lay out turns that an early crash never reaches.
pub const TAPE: usize = 64;
/// Apples or turns that are placed in one pass of a loop, which would otherwise cost as much as they.
const UNROLLED: usize = 4;

/// What a cell is stored in. Its width bounds the length of a game.
pub trait Word: Copy + Default + PartialEq + From<u8> + Into<u64> {
    const WALL: Self;

    fn of(stamp: u64) -> Self;
}

impl Word for u16 {
    const WALL: u16 = u16::MAX;

    fn of(stamp: u64) -> u16 {
        stamp as u16
    }
}

impl Word for u64 {
    const WALL: u64 = u64::MAX;

    fn of(stamp: u64) -> u64 {
        stamp
    }
}

#[derive(Clone, Debug, Default)]
pub struct GridWalk<W> {
    /// The board with its walls, row after row.
    cells: Vec<W>,
    width: u32,
}

impl<W: Word> GridWalk<W> {
    /// Whether a game may last so many seconds.
    pub fn has_stamps_for(seconds: u64) -> bool {
        STAMP_OF_SECOND_0 + seconds < W::WALL.into()
    }

    /// Makes it the board of this side, with the head on the start and no apples.
    #[inline(never)]
    pub fn clear(&mut self, n: u32) {
        let width = n as usize + 2;
        self.width = width as u32;
        self.cells.clear();
        self.cells.resize(width * width, W::WALL);
        for row in self.cells.chunks_exact_mut(width).skip(1).take(n as usize) {
            row[1..width - 1].fill(EMPTY.into());
        }
        self.cells[index(Cell::START, self.width)] = W::of(STAMP_OF_SECOND_0);
    }

    /// Like [`GridWalk::clear`], and quicker while `blank` is kept for boards of the same side.
    #[inline(always)]
    pub fn clear_like(&mut self, blank: &mut GridWalk<W>, n: u32) {
        if blank.width != n + 2 {
            blank.clear(n);
        }
        self.width = blank.width;
        self.cells.clear();
        self.cells.extend_from_slice(&blank.cells);
    }

    #[inline(always)]
    pub fn add_apples<A: Apple>(&mut self, apples: &[A]) {
        let (cells, width) = (self.cells.as_mut_slice(), self.width);
        let mut put = |apple: &A| cells[index(apple.cell(), width)] = APPLE.into();
        let (groups, rest) = apples.as_chunks::<UNROLLED>();
        groups.iter().for_each(|group| group.iter().for_each(&mut put));
        rest.iter().for_each(put);
    }

    pub fn has_apple(&self, cell: Cell) -> bool {
        self.cells[index(cell, self.width)] == APPLE.into()
    }

    /// Whether the next move would be survived, were the head posed so.
    pub fn survives(&self, snake: &Snake, head: Pose) -> bool {
        let ahead = self.cells[index(head.moved(1).cell(), self.width)];
        ahead.into() < STAMP_OF_SECOND_0 + snake.tail_second()
    }

    /// Plays until second `until` or the crash, with a tape of `SECONDS`.
    #[inline(always)]
    pub fn walk<const SECONDS: usize>(
        &mut self,
        snake: &mut Snake,
        until: u64,
        turns: impl TurnList,
        mut meanwhile: impl FnMut(),
    ) {
        let width = self.width;
        let strides = [1, width as isize, -1, -(width as isize)];
        let cells = self.cells.as_mut_slice();
        let mut at = index(snake.head.cell(), width);
        let mut heading = usize::from(snake.head.heading());
        // The stamp of the second that is about to be played.
        let mut now = STAMP_OF_SECOND_0 + snake.time + 1;
        let mut tail = STAMP_OF_SECOND_0 + snake.tail_second();
        let seconds_played = |now| now - 1 - STAMP_OF_SECOND_0;
        let (mut crash, mut unlaid) = (None, turns.after(snake.turns_made));
        'tapes: while seconds_played(now) < until {
            let time = seconds_played(now);
            let first = (time + 1) as usize % SECONDS;
            let seconds = (until - time).min((SECONDS - first) as u64);
            let mut tape = [0; SECONDS];
            unlaid = lay(&mut tape, time + seconds, unlaid);
            meanwhile();
            for &quarters in &tape[first..][..seconds as usize] {
                at = at.wrapping_add_signed(strides[heading]);
                let mut cell = cells[at].into();
                if !enter(&mut cell, now, &mut tail, APPLE.into()) {
                    crash = Some(if cell == W::WALL.into() { Cause::Wall } else { Cause::Body });
                    break 'tapes;
                }
                cells[at] = W::of(cell);
                now += 1;
                heading = (heading + usize::from(quarters)) % 4;
            }
        }
        let (time, mut turns_made) = (seconds_played(now), turns.count() - unlaid.count());
        // A crash leaves some of the tape unplayed.
        while turns_made > 0 && turns.second(turns_made - 1) > time {
            turns_made -= 1;
        }
        // A crash also leaves `at` on the cell that was struck, one beyond the head.
        let reached =
            Pose::at(Cell { row: at as u32 / width, col: at as u32 % width }, heading as u8);
        let head = reached.reversed().moved(crash.is_some().into()).reversed();
        *snake = Snake { head, time, length: (now - tail) as u32, turns_made, crash };
    }
}

/// Lays out the turns up to second `last`, each at its second modulo the tape, and gives the rest.
#[inline(always)]
fn lay<const SECONDS: usize, T: TurnList>(tape: &mut [u8; SECONDS], last: u64, mut turns: T) -> T {
    let mut put = |turn: Option<(u64, u8)>| {
        if let Some((second, quarters)) = turn {
            tape[second as usize % SECONDS] = quarters;
        }
    };
    while SECONDS > UNROLLED && turns.get(UNROLLED - 1).is_some_and(|(second, _)| second <= last) {
        (0..UNROLLED).for_each(|index| put(turns.get(index)));
        turns = turns.after(UNROLLED);
    }
    while turns.get(0).is_some_and(|(second, _)| second <= last) {
        put(turns.get(0));
        turns = turns.after(1);
    }
    turns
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
