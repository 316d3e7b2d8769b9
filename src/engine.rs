//! The rules joined to the storage that suits a case.

use crate::geometry::Pose;
use crate::grid_walk::{GridWalk, TAPE, TurnList};
use crate::snake::Snake;
use crate::terrain::{AppleIndex, BitApples, SortedApples, Trail};
use crate::{Case, CaseView, Cell, Outcome, Poll, Stopped, Way, uninterrupted};

/// How the board is stored. Every storage gives the same games; only the cost differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    /// A word per cell, walked second by second.
    #[default]
    Grid,
    /// The body as segments, the apples as bits.
    Bits,
    /// The body as segments, the apples in sorted lists.
    Sorted,
}

impl Storage {
    /// The grid where both its cells and the walk over them are few beside the input.
    ///
    /// Both bounds were measured as the grid's time over that of the bits, on 1,000 games of laps.
    /// - Cells, where `n` changes from game to game and so the walls are laid anew. At size 5 it is
    ///   0.84 for some 56 cells and 1.35 for 130, hence the 64. At size 31 it is 0.65 for 225 cells
    ///   and 1.36 for 2,000; the 4 stays well short of that, as a `Game` is copied with its grid.
    /// - The walk. It is 0.96 at 4 seconds to an item, 1.7 at 8 and 2.8 at 12. The bound is 8, as
    ///   `longest_walk` is only the most that a game could last, and a long snake slows the bits.
    #[inline]
    pub fn suiting(case: CaseView) -> Storage {
        let last_turn = case.turns.last().map_or(0, |turn| turn.second());
        Storage::suiting_sizes(case.n, case.apples.len(), case.turns.len(), last_turn)
    }

    #[inline(always)]
    pub(crate) fn suiting_sizes(n: u32, apples: usize, turns: usize, last_turn: u64) -> Storage {
        let (side, size) = (u64::from(n), (1 + apples + turns) as u64);
        let longest_walk = || last_turn.min(side * turns as u64);
        if side * side <= 4 * size + 64 && longest_walk() <= 8 * size {
            Storage::Grid
        } else if n <= BitApples::MAX_SIDE {
            Storage::Bits
        } else {
            Storage::Sorted
        }
    }
}

impl Case {
    pub fn outcome(&self) -> Outcome {
        uninterrupted(|poll| Engine::default().play(self.view(), poll))
    }
}

/// Plays one case at a time, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Engine {
    pub(crate) snake: Snake,
    storage: Storage,
    grid: GridWalk,
    trail: Trail,
    bits: BitApples,
    /// Boxed, since it is large and most games, which a search copies, never need it.
    sorted: Option<Box<SortedApples>>,
}

pub const TURNS_PER_POLL: usize = 4096;

#[inline(always)]
fn crashed(snake: &Snake) -> Outcome {
    snake.outcome().expect("after its last turn a snake runs into a wall")
}

impl Engine {
    /// The outcome alone: the engine must be loaded before it is asked anything else.
    #[inline(always)]
    pub fn play(&mut self, case: CaseView, poll: Poll) -> Result<Outcome, Stopped> {
        let storage = Storage::suiting(case);
        if storage == Storage::Grid && case.turns.len() <= TURNS_PER_POLL {
            return Ok(self.play_on_grid(case.n, case.apples.iter().copied(), case.turns));
        }
        self.load(case, storage, poll)?;
        self.finish(case, poll)
    }

    /// Like [`Engine::play`], for a valid case that suits the grid and is too short to need a poll.
    #[inline(always)]
    pub(crate) fn play_on_grid(
        &mut self,
        n: u32,
        apples: impl Iterator<Item = Cell>,
        turns: impl TurnList,
    ) -> Outcome {
        // A snake of its own stays in registers, which saves a tiny game a sixth of its time.
        let mut snake = Snake::default();
        self.grid.load(n, apples);
        self.grid.walk::<TAPE>(&mut snake, u64::MAX, turns);
        crashed(&snake)
    }

    /// Sets `case` up at second 0. The other methods must then be given the same case.
    #[inline(always)]
    pub fn load(&mut self, case: CaseView, storage: Storage, poll: Poll) -> Result<(), Stopped> {
        (self.snake, self.storage) = (Snake::default(), storage);
        if storage != Storage::Grid {
            self.trail.reset();
        }
        match storage {
            Storage::Grid => self.grid.load(case.n, case.apples.iter().copied()),
            Storage::Bits => self.bits.load(case.n, case.apples),
            Storage::Sorted => self.sorted.get_or_insert_default().load(case.apples, poll)?,
        }
        Ok(())
    }

    #[inline(always)]
    pub fn finish(&mut self, case: CaseView, poll: Poll) -> Result<Outcome, Stopped> {
        self.advance_to(u64::MAX, case, poll)?;
        Ok(crashed(&self.snake))
    }

    /// Plays until second `until` or the crash. If stopped, it stands at some second before.
    #[inline(always)]
    pub fn advance_to(&mut self, until: u64, case: CaseView, poll: Poll) -> Result<(), Stopped> {
        let Engine { snake, storage, grid, trail, bits, sorted } = self;
        while snake.crash.is_none() && snake.time < until {
            let pause = match case.turns.get(snake.turns_made + TURNS_PER_POLL) {
                Some(turn) if turn.second() < until => poll().map(|()| turn.second())?,
                _ => until,
            };
            match storage {
                Storage::Grid => grid.walk::<TAPE>(snake, pause, case.turns),
                Storage::Bits => snake.advance_to(pause, case, trail, bits),
                Storage::Sorted => {
                    snake.advance_to(pause, case, trail, &mut **sorted.get_or_insert_default())
                }
            }
        }
        Ok(())
    }

    /// Plays one second, if the snake is alive.
    #[inline(always)]
    pub(crate) fn step(&mut self, case: CaseView) {
        let Engine { snake, storage, grid, trail, bits, sorted } = self;
        match storage {
            _ if snake.crash.is_some() => {}
            Storage::Grid => grid.walk::<1>(snake, snake.time + 1, case.turns),
            Storage::Bits => snake.step(case, trail, bits),
            Storage::Sorted => snake.step(case, trail, &mut **sorted.get_or_insert_default()),
        }
    }

    /// Makes a turn that is not listed. The head must have moved since its last turn.
    pub(crate) fn turn(&mut self, way: Way) {
        self.snake.head = self.snake.head.turned(way);
        if self.storage != Storage::Grid {
            self.trail.add_corner(self.snake.head, self.snake.time);
        }
    }

    /// Whether the next move would be survived, were the head posed so.
    pub(crate) fn survives(&mut self, head: Pose, n: u32) -> bool {
        match self.storage {
            Storage::Grid => self.grid.survives(&self.snake, head),
            _ => head.room(n) > 0 && self.trail.clear_ahead(head, 1, self.snake.tail_second()) > 0,
        }
    }

    pub(crate) fn has_apple(&self, cell: Cell) -> bool {
        match self.storage {
            Storage::Grid => self.grid.has_apple(cell),
            Storage::Bits => self.bits.has_apple(cell),
            Storage::Sorted => self.sorted.as_ref().is_some_and(|sorted| sorted.has_apple(cell)),
        }
    }
}
