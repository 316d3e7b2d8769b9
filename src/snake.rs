//! The rules. Everything that plays a game goes through [`Snake::advance_to`].

use crate::geometry::Pose;
use crate::terrain::Terrain;
use crate::{Cause, Outcome, Side, Turn};

/// The snake as the rules see it. Its body is the last `length` cells that the head was on.
#[derive(Clone, Copy, Debug)]
pub struct Snake {
    pub head: Pose,
    /// The second of the last move that was survived.
    pub time: u64,
    pub length: u32,
    /// How many of the listed turns have been made.
    pub turns_made: usize,
    /// Set once the move after `time` has failed.
    pub crash: Option<Cause>,
}

impl Default for Snake {
    fn default() -> Snake {
        Snake { head: Pose::START, time: 0, length: 1, turns_made: 0, crash: None }
    }
}

impl Snake {
    /// Plays until second `until` or the crash, a straight run at a time.
    #[inline]
    pub fn advance_to(&mut self, until: u64, n: u32, turns: &[Turn], terrain: &mut impl Terrain) {
        // A local copy stays in registers.
        let mut snake = *self;
        while snake.time < until {
            let room = snake.head.room(n);
            if room == 0 {
                snake.crash = Some(Cause::Wall);
                break;
            }
            let turn = turns.get(snake.turns_made);
            let due = turn.map_or(u64::MAX, |turn| turn.second());
            let reach = (due.min(until) - snake.time).min(room.into()) as u32;

            // The slide stops short of any cell that is body now. If the tail leaves that cell
            // meanwhile, the next slide goes on; if the slide cannot begin, that is the crash.
            let (moved, eaten) = terrain.slide(snake.head, snake.time, reach, snake.tail_second());
            if moved == 0 {
                snake.crash = Some(Cause::Body);
                break;
            }
            snake.head = snake.head.moved(moved);
            snake.time += u64::from(moved);
            snake.length += eaten;

            if let Some(turn) = turn.filter(|_| snake.time == due) {
                snake.turn(turn.side(), terrain);
                snake.turns_made += 1;
            }
        }
        *self = snake;
    }

    #[inline]
    pub fn turn(&mut self, side: Side, terrain: &mut impl Terrain) {
        self.head = self.head.turned(side);
        terrain.note_turn(self.head, self.time);
    }

    /// Whether the next move would be survived, were the head posed so.
    pub fn survives(&self, head: Pose, n: u32, terrain: &mut impl Terrain) -> bool {
        head.room(n) > 0 && !terrain.body_ahead(head, self.tail_second())
    }

    /// When the head was on the cell that is now the tail. Every cell entered since is body.
    fn tail_second(&self) -> u64 {
        self.time + 1 - u64::from(self.length)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let cell = self.head.moved(1).cell();
        self.crash.map(|cause| Outcome { time: self.time + 1, cause, cell, length: self.length })
    }
}
