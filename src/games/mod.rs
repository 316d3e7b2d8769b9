//! Many games that step together.
//!
//! A game on a small board is [`Packed`]. Any other is a [`Game`], which a packed one also becomes
//! when it outlives its 16-bit clock.

mod packed;

use std::sync::Arc;

use multiversion::multiversion;

use crate::game::picture;
use crate::poll::now_and_then;
use crate::{Case, Cell, Game, Poll, Stopped, Way, uninterrupted};
use packed::{Block, Packed};

#[derive(Clone, Debug)]
enum State {
    /// With the place in `Games::cells` at which its board begins.
    Packed(Packed, usize),
    Full(Box<Game>),
}

/// The parts of a game that most steps do not touch.
#[derive(Clone, Debug)]
struct Record {
    case: Arc<Case>,
    first_cell: usize,
    earlier_turns: Vec<Block>,
}

#[derive(Clone, Debug, Default)]
pub struct Games {
    states: Vec<State>,
    records: Vec<Record>,
    /// The boards of the packed games, one after another.
    cells: Vec<u16>,
}

/// What can be read off one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub time: u64,
    pub head: Cell,
    pub heading: u8,
    pub length: u32,
    pub over: bool,
}

impl Games {
    /// Adds a game at second 0. Its case has no repeated apples.
    pub fn push(&mut self, case: Arc<Case>, poll: Poll) -> Result<(), Stopped> {
        let first_cell = self.cells.len();
        if Packed::suits(&case) {
            self.cells.resize(first_cell + case.n.pow(2) as usize, 0);
        }
        let record = Record { case, first_cell, earlier_turns: Vec::new() };
        self.states.push(record.start(&mut self.cells, poll)?);
        self.records.push(record);
        Ok(())
    }

    /// Adds a game in the state that `game` is in.
    pub fn push_game(&mut self, game: &Game, poll: Poll) -> Result<(), Stopped> {
        self.push(game.case().clone(), poll)?;
        let (state, record) = (self.states.last_mut(), self.records.last_mut());
        let (state, record) = state.zip(record).expect("one has just been added");
        if matches!(state, State::Full(_)) || game.time() > Packed::LAST_SECOND.into() {
            *state = State::Full(Box::new(game.clone()));
            return Ok(());
        }
        let mut steered = game.steered().iter().peekable();
        for second in 0..game.time() {
            let turn = steered.next_if(|turn| turn.second() == second);
            state.step(turn.map_or(0, |turn| turn.way().quarters()), record, &mut self.cells);
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.states.len()
    }

    pub fn case(&self, index: usize) -> &Case {
        &self.records[index].case
    }

    /// Plays a second of each game, and fills `alive`. A turn is 1 for right, -1 for left, or 0.
    pub fn step(&mut self, turns: &[i8], alive: &mut [bool]) {
        let games = self.states.iter_mut().zip(&mut self.records);
        for ((state, record), (&turn, alive)) in games.zip(turns.iter().zip(alive)) {
            *alive = state.step(turn as u8 % 4, record, &mut self.cells);
        }
    }

    pub fn reset(
        &mut self,
        indices: impl Iterator<Item = usize>,
        poll: Poll,
    ) -> Result<(), Stopped> {
        for (pass, index) in indices.enumerate() {
            now_and_then(pass, poll)?;
            self.states[index] = self.records[index].start(&mut self.cells, poll)?;
            self.records[index].earlier_turns = Vec::new();
        }
        Ok(())
    }

    /// For each game, whether going straight, right and left is allowed now and survives.
    pub fn safe_turns(&mut self) -> impl Iterator<Item = [bool; 3]> {
        self.states.iter_mut().map(|state| match state {
            State::Packed(game, first) => {
                let survives = |quarters| game.survives(quarters, &self.cells[*first..]);
                [
                    !game.over & survives(0),
                    game.can_steer & survives(1),
                    game.can_steer & survives(3),
                ]
            }
            State::Full(game) => {
                let mut safe = [false; 3];
                for choice in game.safe_turns() {
                    safe[choice.map_or(0, |way| if way == Way::Right { 1 } else { 2 })] = true;
                }
                safe
            }
        })
    }

    pub fn statuses(&self) -> impl Iterator<Item = Status> {
        self.states.iter().map(|state| match state {
            State::Packed(game, _) => {
                let (time, head, length) = (game.time(), game.head(), game.length());
                Status { time, head, heading: game.heading, length, over: game.over }
            }
            State::Full(game) => {
                let (time, head, length) = (game.time(), game.head(), game.length());
                Status {
                    time,
                    head,
                    heading: game.heading(),
                    length,
                    over: game.outcome().is_some(),
                }
            }
        })
    }

    /// An independent game in the same state.
    pub fn game(&self, index: usize) -> Game {
        match &self.states[index] {
            State::Packed(game, _) => self.records[index].unpacked(game),
            State::Full(game) => Game::clone(game),
        }
    }

    /// Fills a `side` by `side` picture for each game. No board is larger than that.
    pub fn draw(&self, pictures: &mut [u8], side: usize) {
        draw_all(self, pictures, side);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn draw_all(games: &Games, pictures: &mut [u8], side: usize) {
    for (state, picture) in games.states.iter().zip(pictures.chunks_exact_mut((side * side).max(1)))
    {
        match state {
            State::Packed(game, first) => {
                if game.side() < side {
                    picture.fill(picture::OUTSIDE);
                }
                game.draw(&games.cells[*first..], picture, side);
            }
            State::Full(game) => {
                let n = game.case().n as usize;
                picture.fill(picture::OUTSIDE);
                picture.chunks_mut(side).take(n).for_each(|row| row[..n].fill(picture::EMPTY));
                game.draw(picture, side);
            }
        }
    }
}

impl State {
    /// Says whether the snake is still alive.
    #[inline(always)]
    fn step(&mut self, quarters: u8, record: &mut Record, cells: &mut [u16]) -> bool {
        match self {
            State::Packed(game, _) if game.over => false,
            State::Packed(game, first) => {
                if !game.step(quarters, &mut cells[*first..]) {
                    return !game.over;
                }
                game.pause(&record.case.turns, &mut record.earlier_turns);
                if game.time() == u64::from(Packed::LAST_SECOND) {
                    *self = State::Full(Box::new(record.unpacked(game)));
                }
                true
            }
            State::Full(game) => step_full(game, quarters),
        }
    }
}

#[inline(never)]
fn step_full(game: &mut Game, quarters: u8) -> bool {
    if let Some(way) = Way::from_quarters(quarters).filter(|_| game.can_steer()) {
        game.steer(way).expect("it can be steered");
    }
    game.step()
}

impl Record {
    fn start(&self, cells: &mut [u16], poll: Poll) -> Result<State, Stopped> {
        if !Packed::suits(&self.case) {
            return Ok(State::Full(Box::new(Game::new(self.case.clone(), poll)?)));
        }
        let board = &mut cells[self.first_cell..][..self.case.n.pow(2) as usize];
        Ok(State::Packed(Packed::start(&self.case, board), self.first_cell))
    }

    /// Plays the packed game again on the engine.
    #[cold]
    fn unpacked(&self, packed: &Packed) -> Game {
        uninterrupted(|poll| {
            let mut game = Game::new(self.case.clone(), poll)?;
            for turn in packed.steered(&self.earlier_turns) {
                game.advance(turn.second() - game.time(), poll)?;
                game.steer(turn.way()).expect("this turn has been made once");
            }
            game.advance(packed.time() - game.time(), poll)?;
            Ok(game)
        })
    }
}
