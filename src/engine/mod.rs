//! The rules joined to the storage that suits a case.

pub(crate) mod grid_walk;
mod short_games;
pub(crate) mod snake;
pub(crate) mod terrain;

use crate::case::geometry::Pose;
use crate::case::lists::{Apple, TurnList};
use crate::{Case, CaseView, Cell, Outcome, Poll, Stopped, Way, uninterrupted};
use grid_walk::{GridWalk, TAPE};
use short_games::ShortGames;
use snake::Snake;
use terrain::{BitApples, SortedApples, Trail, Unindexed};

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
    ///   `latest_turn` is only the most that a game could last, and a long snake slows the bits.
    #[inline(always)]
    pub fn suiting(case: CaseView<impl Apple, impl TurnList>) -> Storage {
        let CaseView { n, apples, turns } = case;
        let (side, size) = (u64::from(n), (1 + apples.len() + turns.count()) as u64);
        if side * side <= 4 * size + 64 && case.latest_turn() <= 8 * size {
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
    grid: GridWalk<u64>,
    trail: Trail,
    // Boxed, since they are large and a small game, which a search copies, needs neither.
    bits: Option<Box<BitApples>>,
    sorted: Option<Box<SortedApples>>,
    short_games: Option<Box<ShortGames>>,
}

const TURNS_PER_POLL: usize = 4096;
const APPLES_PER_POLL: usize = 1 << 20;

#[inline(always)]
fn made<T: Default>(storage: &mut Option<Box<T>>) -> &mut T {
    storage.get_or_insert_default()
}

impl Engine {
    /// The outcome alone: the engine must be loaded before it is asked anything else.
    #[inline(always)]
    pub fn play(
        &mut self,
        case: CaseView<impl Apple, impl TurnList>,
        poll: Poll,
    ) -> Result<Outcome, Stopped> {
        if case.apples.len() > APPLES_PER_POLL {
            return self.play_with_polls(case, poll);
        }
        // Unlike the engine's, a snake of its own stays in registers.
        let mut snake = Snake::default();
        if let Some(mut apples) = Unindexed::if_soon_over(case) {
            self.trail.reset();
            snake.advance_to(u64::MAX, case, &mut self.trail, &mut apples);
            return Ok(snake.crashed());
        }
        match Storage::suiting(case) {
            Storage::Grid if ShortGames::suit(case) => {
                return Ok(made(&mut self.short_games).play(case));
            }
            Storage::Bits if case.turns.count() <= TURNS_PER_POLL => {
                self.trail.reset();
                let bits = made(&mut self.bits);
                bits.load(case.n, case.apples);
                snake.advance_to(u64::MAX, case, &mut self.trail, bits);
            }
            _ => return self.play_with_polls(case, poll),
        }
        Ok(snake.crashed())
    }

    #[inline(never)]
    fn play_with_polls(
        &mut self,
        case: CaseView<impl Apple, impl TurnList>,
        poll: Poll,
    ) -> Result<Outcome, Stopped> {
        self.load(case, Storage::suiting(case), poll)?;
        self.finish(case, poll)
    }

    /// Sets `case` up at second 0. The other methods must then be given the same case.
    #[inline(always)]
    pub fn load(
        &mut self,
        case: CaseView<impl Apple, impl TurnList>,
        storage: Storage,
        poll: Poll,
    ) -> Result<(), Stopped> {
        (self.snake, self.storage) = (Snake::default(), storage);
        if storage != Storage::Grid {
            self.trail.reset();
        }
        match storage {
            Storage::Grid => {
                self.grid.clear(case.n);
                self.grid.add_apples(case.apples);
            }
            Storage::Bits => made(&mut self.bits).load(case.n, case.apples),
            Storage::Sorted => made(&mut self.sorted).load(case.apples, poll)?,
        }
        Ok(())
    }

    #[inline(always)]
    pub fn finish(
        &mut self,
        case: CaseView<impl Apple, impl TurnList>,
        poll: Poll,
    ) -> Result<Outcome, Stopped> {
        self.advance_to(u64::MAX, case, poll)?;
        Ok(self.snake.crashed())
    }

    /// Plays until second `until` or the crash. If stopped, it stands at some second before.
    #[inline(always)]
    pub fn advance_to(
        &mut self,
        until: u64,
        case: CaseView<impl Apple, impl TurnList>,
        poll: Poll,
    ) -> Result<(), Stopped> {
        let Engine { snake, storage, grid, trail, bits, sorted, .. } = self;
        while snake.crash.is_none() && snake.time < until {
            let pause = match case.turns.second(snake.turns_made + TURNS_PER_POLL) {
                second if second < until => poll().map(|()| second)?,
                _ => until,
            };
            match storage {
                Storage::Grid => grid.walk::<TAPE>(snake, pause, case.turns, || ()),
                Storage::Bits => snake.advance_to(pause, case, trail, made(bits)),
                Storage::Sorted => snake.advance_to(pause, case, trail, made(sorted)),
            }
        }
        Ok(())
    }

    /// Plays one second, if the snake is alive.
    #[inline(always)]
    pub(crate) fn step(&mut self, case: CaseView) {
        let Engine { snake, storage, grid, trail, bits, sorted, .. } = self;
        match storage {
            _ if snake.crash.is_some() => {}
            Storage::Grid => grid.walk::<1>(snake, snake.time + 1, case.turns, || ()),
            Storage::Bits => snake.step(case, trail, made(bits)),
            Storage::Sorted => snake.step(case, trail, made(sorted)),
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
            _ => {
                let (is_turning, tail) = (head != self.snake.head, self.snake.tail_second());
                head.room(n) > 0 && self.trail.clear_ahead(head, is_turning, 1, tail) > 0
            }
        }
    }

    pub(crate) fn has_apple(&self, cell: Cell) -> bool {
        match self.storage {
            Storage::Grid => self.grid.has_apple(cell),
            Storage::Bits => self.bits.as_ref().is_some_and(|bits| bits.has_apple(cell)),
            Storage::Sorted => self.sorted.as_ref().is_some_and(|sorted| sorted.has_apple(cell)),
        }
    }
}
