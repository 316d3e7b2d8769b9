//! A game that can be stepped, steered and looked at.

use std::sync::Arc;

use crate::draft::over_limit;
use crate::{Case, Cell, Engine, Fault, Form, Outcome, Poll, Side, Stopped, Turn};

#[derive(Clone, Debug)]
pub struct Game {
    case: Arc<Case>,
    engine: Engine,
    /// The turns made by hand, in order.
    steered: Vec<Turn>,
}

impl Game {
    pub fn new(case: Arc<Case>, poll: Poll) -> Result<Game, Stopped> {
        let form = Form::suiting(&case);
        Game::in_form(case, form, poll)
    }

    pub fn in_form(case: Arc<Case>, form: Form, poll: Poll) -> Result<Game, Stopped> {
        let mut engine = Engine::default();
        engine.load(&case, form, poll)?;
        Ok(Game { case, engine, steered: Vec::new() })
    }

    #[inline]
    pub fn step(&mut self) -> bool {
        crate::uninterrupted(|poll| self.advance(1, poll))
    }

    /// Plays up to `seconds` more, and says whether the snake is still alive.
    #[inline]
    pub fn advance(&mut self, seconds: u64, poll: Poll) -> Result<bool, Stopped> {
        let until = self.engine.snake.time.saturating_add(seconds);
        self.engine.advance_to(until, &self.case, poll)?;
        Ok(self.engine.snake.crash.is_none())
    }

    pub fn run(&mut self, poll: Poll) -> Result<Outcome, Stopped> {
        self.engine.finish(&self.case, poll)
    }

    /// Turns now, as a turn listed for this second would have. Does nothing after the crash.
    pub fn steer(&mut self, side: Side) -> Result<(), Fault> {
        if self.outcome().is_none() {
            self.can_steer()?;
            self.steered.push(Turn::new(self.time(), side));
            self.engine.turn(side);
        }
        Ok(())
    }

    fn can_steer(&self) -> Result<(), Fault> {
        let time = self.time();
        let mut latest =
            [self.listed_turns_made().last(), self.steered.last()].into_iter().flatten();
        Err(Fault(if time == 0 {
            "cannot turn at second 0: the first move is always to the right".to_owned()
        } else if latest.any(|turn| turn.second() == time) {
            format!("cannot turn at second {time}: a listed turn has just been made; step first")
        } else if self.case.turns.len() + self.steered.len() >= Case::MAX_ITEMS {
            over_limit("turns")
        } else {
            return Ok(());
        }))
    }

    /// Of going straight, left and right, those that are allowed now and survive the next second.
    pub fn safe_turns(&mut self) -> Vec<Option<Side>> {
        let mut choices = match (self.outcome(), self.can_steer()) {
            (Some(_), _) => vec![],
            (None, Err(_)) => vec![None],
            (None, Ok(())) => vec![None, Some(Side::Left), Some(Side::Right)],
        };
        let head = self.engine.snake.head;
        choices.retain(|choice| {
            self.engine.survives(choice.map_or(head, |side| head.turned(side)), self.case.n)
        });
        choices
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
                pose = pose.turned(turn.side().opposite());
            }
            pose = pose.moved(1);
            cell
        })
    }

    /// The apples not yet eaten.
    pub fn apples(&self) -> impl Iterator<Item = Cell> {
        self.case.apples.iter().copied().filter(|&apple| self.engine.has_apple(apple))
    }

    fn listed_turns_made(&self) -> &[Turn] {
        &self.case.turns[..self.engine.snake.turns_made]
    }
}
