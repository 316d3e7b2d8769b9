//! Games on small boards, with an array for each field, so that one instruction serves many.
//!
//! A board is the engine's grid with 16 bits to a cell, and a snake moves by the engine's [`enter`].
//! A snake that is dead, or that faces a wall, aims at its own head's cell, which it cannot enter.
//! So every game takes the same path through a step, and only the cells are read and written singly.

use std::hint::select_unpredictable;

use crate::engine::grid_walk::enter;
use crate::game::picture;
use crate::work::prefetch::read_ahead;
use crate::{Case, Cell, Game, Turn, Way};

/// The games in one pack. Each has a lane: its place in every array.
pub const LANES: usize = 64;
/// A cell holds 0, this, or the stamp of the second at which the head was last on it.
const APPLE: u16 = 1;
const STAMP_OF_SECOND_0: u16 = 2;
/// The first of all the cells holds this. A vacant lane's head is there, and so never moves.
pub const BLOCKED: u16 = u16::MAX;
/// The seconds whose turns fit in one word, at two bits each.
const BLOCK: u16 = 32;

/// The turns made by hand in one block of seconds: the block's first second, and `Pack::recent`.
pub type Block = (u16, u64);

#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Pack {
    /// The quarter turns made by hand in each second of this block. Bits, since pushing each turn
    /// to a list would cost a cache miss and a mispredicted branch.
    recent: [u64; LANES],
    /// Where the board begins among the cells.
    first_cell: [u32; LANES],
    /// The seconds survived.
    seconds: [u16; LANES],
    /// The stamp of the tail's cell.
    tail: [u16; LANES],
    /// The next second at which a listed turn is due or a block ends.
    pause: [u16; LANES],
    listed_made: [u16; LANES],
    apples_at_start: [u16; LANES],
    /// 0 in a vacant lane.
    n: [u8; LANES],
    /// Counted from 0.
    row: [u8; LANES],
    col: [u8; LANES],
    heading: [u8; LANES],
    can_steer: [bool; LANES],
    pub alive: [bool; LANES],
}

/// What can be read off one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// After the crash, the crash's second.
    pub time: u64,
    pub head: Cell,
    pub heading: u8,
    pub length: u32,
    pub apples_left: u32,
    pub over: bool,
}

impl Pack {
    /// A board takes 8 KB at this size, against some 2 KB in the engine.
    const MAX_SIDE: u32 = 64;
    /// The last that ends a block and has a stamp.
    pub const LAST_SECOND: u16 = u16::MAX - BLOCK + 1;

    pub const VACANT: Pack = Pack {
        recent: [0; LANES],
        first_cell: [0; LANES],
        seconds: [0; LANES],
        tail: [STAMP_OF_SECOND_0; LANES],
        pause: [0; LANES],
        listed_made: [0; LANES],
        apples_at_start: [0; LANES],
        n: [0; LANES],
        row: [0; LANES],
        col: [0; LANES],
        heading: [0; LANES],
        can_steer: [false; LANES],
        alive: [false; LANES],
    };

    /// It leaves room for a turn in every second, so that the limit of turns need not be minded.
    pub fn suits(case: &Case) -> bool {
        case.n <= Self::MAX_SIDE && case.turns.len() < Case::MAX_ITEMS - usize::from(u16::MAX)
    }

    /// Sets the case up in a lane, on the n * n cells from `first_cell` on.
    #[inline(always)]
    pub fn start(&mut self, lane: usize, case: &Case, first_cell: u32, cells: &mut [u16]) {
        let n = case.n as usize;
        let board = &mut cells[first_cell as usize..][..n * n];
        board.fill(0);
        case.apples.iter().for_each(|apple| board[apple.index(n)] = APPLE);
        board[0] = STAMP_OF_SECOND_0;
        self.vacate(lane);
        self.first_cell[lane] = first_cell;
        self.n[lane] = n as u8;
        self.apples_at_start[lane] = case.apples.len() as u16;
        self.alive[lane] = true;
        self.plan_pause(lane, &case.turns);
    }

    #[inline(always)]
    pub fn vacate(&mut self, lane: usize) {
        self.recent[lane] = 0;
        self.first_cell[lane] = 0;
        self.seconds[lane] = 0;
        self.tail[lane] = STAMP_OF_SECOND_0;
        self.listed_made[lane] = 0;
        self.apples_at_start[lane] = 0;
        self.n[lane] = 0;
        self.row[lane] = 0;
        self.col[lane] = 0;
        self.heading[lane] = 0;
        self.can_steer[lane] = false;
        self.alive[lane] = false;
    }

    /// Follows a board that has been moved among the cells.
    pub fn relocate(&mut self, lane: usize, first_cell: u32) {
        if self.n[lane] > 0 {
            self.first_cell[lane] = first_cell;
        }
    }

    /// Plays a second of every live game. If it gives `true`, some game [`Pack::is_paused`].
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "a lane indexes many arrays")]
    pub fn step(&mut self, turns: &[i8; LANES], cells: &mut [u16]) -> bool {
        let mut quarters = [0; LANES];
        let (mut rows, mut cols) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            quarters[lane] = turns[lane] as u8 % 4 * u8::from(self.can_steer[lane]);
            self.heading[lane] = (self.heading[lane] + quarters[lane]) % 4;
            (rows[lane], cols[lane]) = self.aim(lane, self.heading[lane]);
        }
        for lane in 0..LANES {
            self.recent[lane] |= u64::from(quarters[lane]) << (2 * (self.seconds[lane] % BLOCK));
        }
        let mut places = [0; LANES];
        for lane in 0..LANES {
            places[lane] = self.place(lane, rows[lane], cols[lane]);
        }
        let mut found = [0; LANES];
        for lane in 0..LANES {
            found[lane] = cells[places[lane] as usize];
        }
        let mut pauses = false;
        for lane in 0..LANES {
            let (mut cell, mut tail) = (found[lane], self.tail[lane]);
            let now = (STAMP_OF_SECOND_0 + 1).wrapping_add(self.seconds[lane]);
            let survives = enter(&mut cell, now, &mut tail, APPLE);
            (found[lane], self.tail[lane]) = (cell, tail);
            self.row[lane] = select_unpredictable(survives, rows[lane], self.row[lane]);
            self.col[lane] = select_unpredictable(survives, cols[lane], self.col[lane]);
            self.seconds[lane] += u16::from(survives);
            self.alive[lane] = survives;
            self.can_steer[lane] = survives;
            pauses |= self.is_paused(lane);
        }
        for lane in 0..LANES {
            cells[places[lane] as usize] = found[lane];
        }
        pauses
    }

    /// Whether [`Pack::resume`] must be called before the next step.
    #[inline(always)]
    pub fn is_paused(&self, lane: usize) -> bool {
        self.alive[lane] & (self.seconds[lane] == self.pause[lane])
    }

    /// Does what few seconds need: makes a listed turn, or puts a full block of turns away.
    #[inline]
    pub fn resume(&mut self, lane: usize, listed: &[Turn], earlier: &mut Vec<Block>) {
        let second = self.seconds[lane];
        if let Some(turn) = listed.get(usize::from(self.listed_made[lane]))
            && turn.second() == u64::from(second)
        {
            self.heading[lane] = (self.heading[lane] + turn.way().quarters()) % 4;
            self.listed_made[lane] += 1;
            self.can_steer[lane] = false;
        }
        if second.is_multiple_of(BLOCK) && self.recent[lane] != 0 {
            earlier.push((second - BLOCK, std::mem::take(&mut self.recent[lane])));
        }
        self.plan_pause(lane, listed);
    }

    #[inline(always)]
    fn plan_pause(&mut self, lane: usize, listed: &[Turn]) {
        let next = listed.get(usize::from(self.listed_made[lane]));
        let due = next.map_or(u64::MAX, |turn| turn.second());
        let end_of_block = self.start_of_block(lane).saturating_add(BLOCK);
        self.pause[lane] = due.min(end_of_block.into()) as u16;
    }

    fn start_of_block(&self, lane: usize) -> u16 {
        self.seconds[lane] - self.seconds[lane] % BLOCK
    }

    /// The row and the column of the cell that the head would try to enter.
    #[inline(always)]
    fn aim(&self, lane: usize, heading: u8) -> (u8, u8) {
        let (row, col) = (self.row[lane], self.col[lane]);
        let along =
            |onward: u8| u8::from(heading == onward).wrapping_sub(u8::from(heading == onward + 2));
        let (next_row, next_col) = (row.wrapping_add(along(1)), col.wrapping_add(along(0)));
        let moves = self.alive[lane] & (next_row.max(next_col) < self.n[lane]);
        (select_unpredictable(moves, next_row, row), select_unpredictable(moves, next_col, col))
    }

    /// Among all the cells.
    #[inline(always)]
    fn place(&self, lane: usize, row: u8, col: u8) -> u32 {
        self.first_cell[lane] + u32::from(u16::from(row) * u16::from(self.n[lane]) + u16::from(col))
    }

    /// Whether going straight, right and left is allowed now and survives.
    #[inline(always)]
    pub fn safe_turns(&self, lane: usize, cells: &[u16]) -> [bool; 3] {
        [0, 1, 3].map(|quarters| {
            let (row, col) = self.aim(lane, (self.heading[lane] + quarters) % 4);
            let is_free = cells[self.place(lane, row, col) as usize] < self.tail[lane];
            is_free & ((quarters == 0) | self.can_steer[lane])
        })
    }

    /// The turns made by hand, in order.
    pub fn steered(&self, lane: usize, earlier: &[Block]) -> impl Iterator<Item = Turn> {
        let current = (self.start_of_block(lane), self.recent[lane]);
        earlier.iter().copied().chain([current]).flat_map(|(first, bits)| {
            (0..BLOCK).filter_map(move |at| {
                let way = Way::from_quarters((bits >> (2 * at)) as u8 % 4);
                Some(Turn::new((first + at).into(), way?))
            })
        })
    }

    /// Draws a board on a picture that is `width` cells wide and high.
    #[inline(always)]
    pub fn draw(&self, lane: usize, cells: &[u16], picture: &mut [u8], width: usize) {
        let (n, tail) = (usize::from(self.n[lane]), self.tail[lane]);
        let board = &cells[self.first_cell[lane] as usize..][..n * n];
        if n == width {
            paint(picture, board, tail);
        } else {
            picture.fill(picture::OUTSIDE);
            let rows = picture.chunks_mut(width).zip(board.chunks(n.max(1)));
            rows.for_each(|(to, from)| paint(to, from, tail));
        }
        picture[usize::from(self.row[lane]) * width + usize::from(self.col[lane])] = picture::HEAD;
    }

    pub fn largest_side(&self) -> u32 {
        self.n.iter().copied().max().unwrap_or(0).into()
    }

    #[inline(always)]
    pub fn status(&self, lane: usize) -> Status {
        let eaten = STAMP_OF_SECOND_0 + self.seconds[lane] - self.tail[lane];
        let over = !self.alive[lane];
        Status {
            time: u64::from(self.seconds[lane]) + u64::from(over),
            head: Cell { row: u32::from(self.row[lane]) + 1, col: u32::from(self.col[lane]) + 1 },
            heading: self.heading[lane],
            length: u32::from(eaten) + 1,
            apples_left: (self.apples_at_start[lane] - eaten).into(),
            over,
        }
    }

    /// Brings a lane that has just been started on `game`'s case to the state that `game` is in.
    pub fn adopt(&mut self, lane: usize, game: &Game, cells: &mut [u16], earlier: &mut Vec<Block>) {
        let (case, snake) = (game.case(), game.snake());
        let (n, seconds) = (case.n as usize, snake.time as u16);
        let board = &mut cells[self.first_cell[lane] as usize..][..n * n];
        board.fill(0);
        game.apples().for_each(|apple| board[apple.index(n)] = APPLE);
        for (age, cell) in game.body().enumerate() {
            board[cell.index(n)] = STAMP_OF_SECOND_0 + seconds - age as u16;
        }
        self.seconds[lane] = seconds;
        self.tail[lane] = STAMP_OF_SECOND_0 + snake.tail_second() as u16;
        self.listed_made[lane] = snake.turns_made as u16;
        self.row[lane] = game.head().row as u8 - 1;
        self.col[lane] = game.head().col as u8 - 1;
        self.heading[lane] = game.heading();
        self.can_steer[lane] = game.can_steer();
        self.alive[lane] = game.outcome().is_none();
        self.plan_pause(lane, &case.turns);

        let block_of = |turn: &Turn| turn.second() as u16 / BLOCK * BLOCK;
        for turns in game.steered().chunk_by(|one, next| block_of(one) == block_of(next)) {
            let bits = turns.iter().fold(0, |bits, turn| {
                bits | u64::from(turn.way().quarters()) << (2 * (turn.second() as u16 % BLOCK))
            });
            match block_of(&turns[0]) {
                first if first == self.start_of_block(lane) => self.recent[lane] = bits,
                first => earlier.push((first, bits)),
            }
        }
    }
}

/// Marks the apples and the body. The last group of cells overlaps the one before, as in `work/groups.rs`.
#[inline(always)]
fn paint(picture: &mut [u8], cells: &[u16], tail: u16) {
    const GROUP: usize = 32;
    let mark = |found: u16| {
        u8::from(found == APPLE) * picture::APPLE + u8::from(found >= tail) * picture::BODY
    };
    let picture = &mut picture[..cells.len()];
    let (Some(to), Some(from)) = (picture.last_chunk_mut::<GROUP>(), cells.last_chunk::<GROUP>())
    else {
        return picture.iter_mut().zip(cells).for_each(|(to, &found)| *to = mark(found));
    };
    paint_group(to, *from, mark);
    let (groups, _) = picture.as_chunks_mut::<GROUP>();
    for (to, from) in groups.iter_mut().zip(cells.as_chunks::<GROUP>().0) {
        read_ahead(from);
        read_ahead(to);
        paint_group(to, *from, mark);
    }
}

/// The cells come as a copy, which tells the compiler that the picture is not among them.
#[inline(always)]
fn paint_group<const N: usize>(picture: &mut [u8; N], cells: [u16; N], mark: impl Fn(u16) -> u8) {
    (0..N).for_each(|at| picture[at] = mark(cells[at]));
}
