//! A game that can be stepped, steered and looked at.

pub(crate) mod games;
pub mod trace;

use std::sync::Arc;

use crate::case::pairs::List;
use crate::engine::snake::Snake;
use crate::{Case, Cell, Engine, Error, ErrorKind, Outcome, Poll, Stopped, Storage, Turn, Way};

/// What the cells of a board's picture hold.
pub mod picture {
    pub const EMPTY: u8 = 0;
    pub const APPLE: u8 = 1;
    pub const BODY: u8 = 2;
    pub const HEAD: u8 = 3;
    /// Beyond the board, in a picture made for a larger one.
    pub const OUTSIDE: u8 = 4;
}

#[derive(Debug)]
pub struct Game {
    case: Arc<Case>,
    engine: Engine,
    /// The turns made by hand, in order.
    steered: Vec<Turn>,
}

impl Clone for Game {
    /// With room for one more turn, which a search is about to make.
    fn clone(&self) -> Game {
        let mut steered = Vec::with_capacity(self.steered.len() + 1);
        steered.extend_from_slice(&self.steered);
        Game { case: self.case.clone(), engine: self.engine.clone(), steered }
    }
}

impl Game {
    pub fn new(case: Arc<Case>, poll: Poll) -> Result<Game, Stopped> {
        let storage = Storage::suiting(case.view());
        Game::stored_as(case, storage, poll)
    }

    pub fn stored_as(case: Arc<Case>, storage: Storage, poll: Poll) -> Result<Game, Stopped> {
        let mut engine = Engine::default();
        engine.load(case.view(), storage, poll)?;
        Ok(Game { case, engine, steered: Vec::new() })
    }

    #[inline(always)]
    pub fn step(&mut self) -> bool {
        self.engine.step(self.case.view());
        self.engine.snake.crash.is_none()
    }

    /// Plays up to `seconds` more, and says whether the snake is still alive.
    pub fn advance(&mut self, seconds: u64, poll: Poll) -> Result<bool, Stopped> {
        let until = self.engine.snake.time.saturating_add(seconds);
        self.engine.advance_to(until, self.case.view(), poll)?;
        Ok(self.engine.snake.crash.is_none())
    }

    pub fn run(&mut self, poll: Poll) -> Result<Outcome, Stopped> {
        self.engine.finish(self.case.view(), poll)
    }

    /// Turns now, as a turn listed for this second would have. Does nothing after the crash.
    pub fn steer(&mut self, way: Way) -> Result<(), Error> {
        if self.would_turn()? {
            self.steered.push(Turn::new(self.time(), way));
            self.engine.turn(way);
        }
        Ok(())
    }

    /// Where the head would go next, after turning `way`. After the crash, the cell struck.
    pub fn next_cell(&self, way: Option<Way>) -> Result<Cell, Error> {
        let head = self.engine.snake.head;
        Ok(match way {
            Some(way) if self.would_turn()? => head.turned(way).moved(1).cell(),
            _ => head.moved(1).cell(),
        })
    }

    /// A turn after the crash is ignored, and any other that cannot be made is an error.
    #[inline]
    fn would_turn(&self) -> Result<bool, Error> {
        if self.can_steer() || self.outcome().is_some() {
            return Ok(self.outcome().is_none());
        }
        Err(match self.time() {
            0 => Error::invalid("cannot turn at second 0: the first move is always to the right"),
            time if self.has_just_turned() => Error::invalid(format!(
                "cannot turn at second {time}: a listed turn has just been made; step first"
            )),
            _ => ErrorKind::OverLimit(List::Turns).into(),
        })
    }

    pub fn can_steer(&self) -> bool {
        let has_room = self.case.turns.len() + self.steered.len() < Case::MAX_ITEMS;
        self.engine.snake.crash.is_none() && self.time() > 0 && !self.has_just_turned() && has_room
    }

    fn has_just_turned(&self) -> bool {
        let latest = [self.listed_turns_made().last(), self.steered.last()];
        latest.into_iter().flatten().any(|turn| turn.second() == self.time())
    }

    /// Of going straight, left and right, those that are allowed now and survive the next second.
    pub fn safe_turns(&mut self) -> impl Iterator<Item = Option<Way>> {
        let allowed = if self.can_steer() { 3 } else { usize::from(self.outcome().is_none()) };
        let head = self.engine.snake.head;
        [None, Some(Way::Left), Some(Way::Right)].into_iter().take(allowed).filter(move |choice| {
            self.engine.survives(choice.map_or(head, |way| head.turned(way)), self.case.n)
        })
    }

    /// All that the game's future depends on, and nothing else. The clock is no part of it.
    pub fn key(&self) -> Vec<u8> {
        let mut key = Vec::with_capacity(64);
        // Seven bits to a byte, and the eighth says that more follow.
        let mut put = |mut number: u64| {
            while number >= 0x80 {
                key.push(number as u8 | 0x80);
                number >>= 7;
            }
            key.push(number as u8);
        };
        let (n, now) = (u64::from(self.case.n), self.time());
        let flags = [self.outcome().is_some(), self.can_steer()].map(u64::from);
        put(n << 4 | flags[0] << 3 | flags[1] << 2 | u64::from(self.heading()));
        let mut apples: Vec<_> = self.apples().collect();
        apples.sort_unstable();
        apples.dedup();
        put(self.length().into());
        put(apples.len() as u64);
        self.body()
            .chain(apples)
            .for_each(|cell| put(u64::from(cell.row) * n + u64::from(cell.col)));
        let to_come = &self.case.turns[self.engine.snake.turns_made..];
        for turn in to_come.iter().filter(|turn| turn.second() > now) {
            put((turn.second() - now) << 1 | u64::from(turn.way() == Way::Right));
        }
        key
    }

    /// The case it was made with.
    pub fn case(&self) -> &Arc<Case> {
        &self.case
    }

    pub fn steered(&self) -> &[Turn] {
        &self.steered
    }

    /// The case that replays this game, turns made by hand included.
    pub fn to_case(&self) -> Case {
        let mut case = Case::clone(&self.case);
        case.turns.extend(&self.steered);
        case.turns.sort();
        case
    }

    pub fn time(&self) -> u64 {
        self.outcome().map_or(self.engine.snake.time, |outcome| outcome.time)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.engine.snake.outcome()
    }

    pub fn head(&self) -> Cell {
        self.engine.snake.head.cell()
    }

    /// Quarter turns clockwise from going right.
    pub fn heading(&self) -> u8 {
        self.engine.snake.head.heading()
    }

    pub(crate) fn snake(&self) -> &Snake {
        &self.engine.snake
    }

    pub fn direction(&self) -> &'static str {
        self.engine.snake.head.direction()
    }

    pub fn length(&self) -> u32 {
        self.engine.snake.length
    }

    /// The snake's cells, head first: its path, walked backwards.
    pub fn body(&self) -> impl ExactSizeIterator<Item = Cell> {
        let snake = self.engine.snake;
        let mut pose = snake.head.reversed();
        let mut turns =
            [self.listed_turns_made(), &self.steered].map(|turns| turns.iter().rev().peekable());
        (0..snake.length).map(move |age| {
            let (cell, second) = (pose.cell(), snake.time - u64::from(age));
            if let Some(turn) =
                turns.iter_mut().find_map(|turns| turns.next_if(|turn| turn.second() == second))
            {
                pose = pose.turned(turn.way().opposite());
            }
            pose = pose.moved(1);
            cell
        })
    }

    /// The apples not yet eaten.
    pub fn apples(&self) -> impl Iterator<Item = Cell> {
        self.case.apples.iter().copied().filter(|&apple| self.engine.has_apple(apple))
    }

    /// Marks the apples and the snake on a picture that is `width` cells wide, and empty so far.
    pub fn draw(&self, picture: &mut [u8], width: usize) {
        let mut mark = |cell: Cell, value| picture[cell.index(width)] = value;
        self.apples().for_each(|cell| mark(cell, picture::APPLE));
        self.body().for_each(|cell| mark(cell, picture::BODY));
        mark(self.head(), picture::HEAD);
    }

    /// For a case without repeats.
    pub fn apples_left(&self) -> usize {
        self.case.apples.len() + 1 - self.length() as usize
    }

    fn listed_turns_made(&self) -> &[Turn] {
        &self.case.turns[..self.engine.snake.turns_made]
    }
}
