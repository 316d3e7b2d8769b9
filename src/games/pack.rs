//! A game on a small board, packed so that thousands of them stay in the processor's cache.
//!
//! It is the engine's grid with 16 bits to a cell, and moves by the engine's [`enter`].

use crate::game::picture;
use crate::grid_walk::enter;
use crate::{Case, Cell, Turn, Way};

/// A cell holds 0, this, or the stamp of the second at which the head was last on it.
const APPLE: u16 = 1;
const STAMP_OF_SECOND_0: u16 = 2;
/// The seconds whose turns fit in one word, at two bits each.
const BLOCK: u16 = 32;

/// The turns made by hand in one block of seconds: the block's first second, and `Packed::recent`.
pub type Block = (u16, u64);

#[derive(Clone, Copy, Debug, Default)]
pub struct Packed {
    /// The quarter turns made by hand in each second of this block. Bits, since pushing each turn
    /// to a list would cost a cache miss and a mispredicted branch.
    recent: u64,
    /// The seconds survived.
    seconds: u16,
    /// The stamp of the tail's cell.
    tail: u16,
    /// The next second at which a listed turn is due or a block ends.
    pause: u16,
    listed_made: u16,
    n: u8,
    /// Counted from 0.
    row: u8,
    col: u8,
    pub heading: u8,
    pub can_steer: bool,
    pub over: bool,
}

impl Packed {
    /// A board takes 8 KB at this size, against some 2 KB in the engine.
    const MAX_SIDE: u32 = 64;
    /// The last that ends a block and has a stamp.
    pub const LAST_SECOND: u16 = u16::MAX - BLOCK + 1;

    /// It leaves room for a turn in every second, so that the limit of turns need not be minded.
    pub fn suits(case: &Case) -> bool {
        case.n <= Self::MAX_SIDE && case.turns.len() < Case::MAX_ITEMS - usize::from(u16::MAX)
    }

    /// Sets the case up on `cells`, which are its n * n.
    pub fn start(case: &Case, cells: &mut [u16]) -> Packed {
        cells.fill(0);
        case.apples.iter().for_each(|apple| cells[apple.index(case.n as usize)] = APPLE);
        cells[0] = STAMP_OF_SECOND_0;
        let mut game = Packed { n: case.n as u8, tail: STAMP_OF_SECOND_0, ..Packed::default() };
        game.plan_pause(&case.turns);
        game
    }

    /// Plays a second of a live game. If that gives `true`, [`Packed::pause`] must be called next.
    #[inline(always)]
    pub fn step(&mut self, quarters: u8, cells: &mut [u16]) -> bool {
        let quarters = quarters * u8::from(self.can_steer);
        self.recent |= u64::from(quarters) << (2 * (self.seconds % BLOCK));
        self.heading = (self.heading + quarters) % 4;
        let now = STAMP_OF_SECOND_0 + self.seconds + 1;
        match self.ahead(self.heading) {
            Some((row, col))
                if enter(&mut cells[self.index(row, col)], now, &mut self.tail, APPLE) =>
            {
                (self.row, self.col, self.seconds, self.can_steer) =
                    (row, col, self.seconds + 1, true);
                self.seconds == self.pause
            }
            _ => {
                (self.over, self.can_steer) = (true, false);
                false
            }
        }
    }

    /// Does what few seconds need: makes a listed turn, or puts a full block of turns away.
    pub fn pause(&mut self, listed: &[Turn], earlier: &mut Vec<Block>) {
        if let Some(turn) = listed.get(usize::from(self.listed_made))
            && turn.second() == u64::from(self.seconds)
        {
            self.heading = (self.heading + turn.way().quarters()) % 4;
            (self.listed_made, self.can_steer) = (self.listed_made + 1, false);
        }
        if self.seconds.is_multiple_of(BLOCK) && self.recent != 0 {
            earlier.push((self.seconds - BLOCK, std::mem::take(&mut self.recent)));
        }
        self.plan_pause(listed);
    }

    fn plan_pause(&mut self, listed: &[Turn]) {
        let due = listed.get(usize::from(self.listed_made)).map_or(u64::MAX, |turn| turn.second());
        self.pause =
            due.min((self.seconds - self.seconds % BLOCK).saturating_add(BLOCK).into()) as u16;
    }

    /// `None` if that is a wall.
    #[inline(always)]
    fn ahead(&self, heading: u8) -> Option<(u8, u8)> {
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][usize::from(heading % 4)];
        let (row, col) = (self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right));
        (row.max(col) < self.n).then_some((row, col))
    }

    #[inline(always)]
    fn index(&self, row: u8, col: u8) -> usize {
        usize::from(row) * usize::from(self.n) + usize::from(col)
    }

    /// Whether the next move would be survived after so many quarter turns.
    #[inline]
    pub fn survives(&self, quarters: u8, cells: &[u16]) -> bool {
        let ahead = self.ahead(self.heading + quarters);
        ahead.is_some_and(|(row, col)| cells[self.index(row, col)] < self.tail)
    }

    /// The turns made by hand, in order.
    pub fn steered(&self, earlier: &[Block]) -> impl Iterator<Item = Turn> {
        let current = (self.seconds - self.seconds % BLOCK, self.recent);
        earlier.iter().copied().chain([current]).flat_map(|(first, bits)| {
            (0..BLOCK).filter_map(move |at| {
                let way = Way::from_quarters((bits >> (2 * at)) as u8 % 4);
                Some(Turn::new((first + at).into(), way?))
            })
        })
    }

    /// Draws its n rows on a picture that is `width` cells wide.
    #[inline(always)]
    pub fn draw(&self, cells: &[u16], picture: &mut [u8], width: usize) {
        let n = self.side();
        let paint = |to: &mut [u8], from: &[u16]| {
            for (to, &found) in to.iter_mut().zip(from) {
                *to = u8::from(found == APPLE) * picture::APPLE
                    + u8::from(found >= self.tail) * picture::BODY;
            }
        };
        if n == width {
            paint(picture, cells);
        } else {
            picture
                .chunks_mut(width)
                .zip(cells.chunks(n).take(n))
                .for_each(|(to, from)| paint(to, from));
        }
        picture[self.head().index(width)] = picture::HEAD;
    }

    pub fn side(&self) -> usize {
        self.n.into()
    }

    /// After the crash, the crash's second.
    pub fn time(&self) -> u64 {
        u64::from(self.seconds) + u64::from(self.over)
    }

    pub fn head(&self) -> Cell {
        Cell { row: u32::from(self.row) + 1, col: u32::from(self.col) + 1 }
    }

    pub fn length(&self) -> u32 {
        u32::from(STAMP_OF_SECOND_0 + self.seconds - self.tail) + 1
    }
}
