//! The rules joined to the terrain that suits a case.

use crate::geometry::Pose;
use crate::snake::Snake;
use crate::terrain::{BitOrchard, ByLine, Grid, Orchard, SortedOrchard, Trail};
use crate::{Case, Cell, Outcome, Poll, Side, Stopped};

/// How the board is stored. Every form gives the same games; only the cost differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// A word per cell, walked cell by cell.
    #[default]
    Grid,
    /// The body as segments, the apples as bits.
    Bits,
    /// The body as segments, the apples in sorted lists.
    Sorted,
}

impl Form {
    /// The grid where both its cells and the walk over them are few beside the input.
    #[inline]
    pub fn suiting(case: &Case) -> Form {
        let (n, size) = (u64::from(case.n), case.size() as u64);
        let last_turn = case.turns.last().map_or(0, |turn| turn.second());
        let longest_walk = last_turn.min(n * case.turns.len() as u64);
        if n * n <= 4 * size && longest_walk <= 8 * size {
            Form::Grid
        } else if case.n <= BitOrchard::MAX_SIDE {
            Form::Bits
        } else {
            Form::Sorted
        }
    }
}

/// Plays one case at a time, and keeps its memory from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Engine {
    pub(crate) snake: Snake,
    form: Form,
    grid: Grid,
    trail: Trail,
    bits: BitOrchard,
    sorted: SortedOrchard,
}

/// Evaluates `$body` with the terrain in use, so that the rules are compiled once for each.
macro_rules! with_terrain {
    ($engine:ident, |$terrain:ident| $body:expr) => {
        match $engine.form {
            Form::Grid => {
                let $terrain = &mut $engine.grid;
                $body
            }
            Form::Bits => {
                let $terrain = &mut ByLine(&mut $engine.trail, &mut $engine.bits);
                $body
            }
            Form::Sorted => {
                let $terrain = &mut ByLine(&mut $engine.trail, &mut $engine.sorted);
                $body
            }
        }
    };
}

const TURNS_PER_POLL: usize = 4096;

impl Engine {
    #[inline]
    pub fn play(&mut self, case: &Case, poll: Poll) -> Result<Outcome, Stopped> {
        self.load(case, Form::suiting(case), poll)?;
        self.finish(case, poll)
    }

    /// Sets `case` up at second 0. The other methods must then be given the same case.
    #[inline]
    pub fn load(&mut self, case: &Case, form: Form, poll: Poll) -> Result<(), Stopped> {
        (self.snake, self.form) = (Snake::default(), form);
        if form != Form::Grid {
            self.trail.reset();
        }
        match form {
            Form::Grid => self.grid.load(case.n, &case.apples),
            Form::Bits => self.bits.load(case.n, &case.apples),
            Form::Sorted => self.sorted.load(&case.apples, poll)?,
        }
        Ok(())
    }

    #[inline]
    pub fn finish(&mut self, case: &Case, poll: Poll) -> Result<Outcome, Stopped> {
        self.advance_to(u64::MAX, case, poll)?;
        Ok(self.snake.outcome().expect("after its last turn a snake runs into a wall"))
    }

    /// Plays until second `until` or the crash. If stopped, it stands at some second before.
    #[inline]
    pub fn advance_to(&mut self, until: u64, case: &Case, poll: Poll) -> Result<(), Stopped> {
        while self.snake.crash.is_none() && self.snake.time < until {
            let pause = match case.turns.get(self.snake.turns_made + TURNS_PER_POLL) {
                Some(turn) if turn.second() < until => poll().map(|()| turn.second())?,
                _ => until,
            };
            with_terrain!(self, |terrain| self.snake.advance_to(
                pause,
                case.n,
                &case.turns,
                terrain
            ));
        }
        Ok(())
    }

    /// Makes a turn that is not listed. The head must have moved since its last turn.
    pub(crate) fn turn(&mut self, side: Side) {
        with_terrain!(self, |terrain| self.snake.turn(side, terrain));
    }

    pub(crate) fn survives(&mut self, head: Pose, n: u32) -> bool {
        with_terrain!(self, |terrain| self.snake.survives(head, n, terrain))
    }

    pub(crate) fn has_apple(&self, cell: Cell) -> bool {
        match self.form {
            Form::Grid => self.grid.has_apple(cell),
            Form::Bits => self.bits.has_apple(cell),
            Form::Sorted => self.sorted.has_apple(cell),
        }
    }
}
