//! The snake, and the rules a straight run at a time.

use super::terrain::{AppleIndex, Trail};
use crate::case::geometry::Pose;
use crate::case::lists::{Apple, TurnList};
use crate::{CaseView, Cause, Outcome, Way};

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
    #[inline(always)]
    pub fn advance_to(
        &mut self,
        until: u64,
        case: CaseView<impl Apple, impl TurnList>,
        trail: &mut Trail,
        apples: &mut impl AppleIndex,
    ) {
        // A local copy stays in registers.
        let mut snake = *self;
        while snake.time < until && snake.crash.is_none() {
            // Turns make the axes alternate, so a run is compiled for each.
            while (snake.head.vertical || snake.run::<false>(until, case, trail, apples))
                && snake.run::<true>(until, case, trail, apples)
            {}
        }
        *self = snake;
    }

    /// One second, without the cost of a call and a loop.
    #[inline(always)]
    pub fn step(&mut self, case: CaseView, trail: &mut Trail, apples: &mut impl AppleIndex) {
        match self.head.vertical {
            false => self.run::<false>(self.time + 1, case, trail, apples),
            true => self.run::<true>(self.time + 1, case, trail, apples),
        };
    }

    /// Says whether it ended in a turn, with time left for another run.
    #[inline(always)]
    fn run<const VERTICAL: bool>(
        &mut self,
        until: u64,
        case: CaseView<impl Apple, impl TurnList>,
        trail: &mut Trail,
        apples: &mut impl AppleIndex,
    ) -> bool {
        let head = Pose { vertical: VERTICAL, ..self.head };
        let room = head.room(case.n);
        let turn = case.turns.get(self.turns_made);
        let due = case.turns.second(self.turns_made);
        let reach = (due.min(until) - self.time).min(room.into()) as u32;

        // The run stops short of any cell that is body now. If the tail leaves that cell
        // meanwhile, the next run goes on; if the run cannot begin, that is the crash.
        let moved = trail.clear_ahead(head, false, reach, self.tail_second());
        if moved == 0 {
            self.crash = Some(if room == 0 { Cause::Wall } else { Cause::Body });
            return false;
        }
        self.length += apples.pick(head, moved);
        self.head = head.moved(moved);
        self.time += u64::from(moved);

        let Some((_, quarters)) = turn.filter(|_| self.time == due) else { return false };
        self.head = self.head.turned(Way::of_odd_quarters(quarters));
        trail.add_corner(self.head, self.time);
        self.turns_made += 1;
        self.time < until
    }

    /// When the head was on the cell that is now the tail. Every cell entered since is body.
    pub fn tail_second(&self) -> u64 {
        self.time + 1 - u64::from(self.length)
    }

    /// The outcome of a game that was played to its end.
    #[inline(always)]
    pub fn crashed(&self) -> Outcome {
        self.outcome().expect("after its last turn a snake runs into a wall")
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let cell = self.head.moved(1).cell();
        self.crash.map(|cause| Outcome { time: self.time + 1, cause, cell, length: self.length })
    }
}
