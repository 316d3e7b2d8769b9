//! A plain player, second by second, that can be told to get the rules wrong.
//!
//! It keeps what a usual solution keeps: a queue of the body's cells, marks on a grid, and the
//! apples. So its mistakes go wrong in the same ways as theirs. The right game never comes from
//! here, but from the engine. `_puzzle/mistakes.py` names the mistakes, and says what each field means.

use std::collections::VecDeque;

use super::cell_map::{CellMap, Spot};
use crate::work::poll::now_and_then;
use crate::{Case, Poll, Stopped, Way};

const START: Spot = (1, 1);

/// How a solution plays.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "python", derive(pyo3::FromPyObject))]
pub struct Quirks {
    pub transposes_apples: bool,
    pub apple_shift: (i32, i32),
    pub turns: bool,
    pub adds_up_seconds: bool,
    pub turn_delay: i64,
    pub loses_early_turn: bool,
    pub waits_for_early_turn: bool,
    pub swaps_left_and_right: bool,
    pub walls: (i32, i32),
    pub grows: bool,
    pub collides: bool,
    pub removes_apples: bool,
    pub apple_hides_body: bool,
    pub tail_wipes_apple: bool,
    pub tail_leaves: bool,
    pub tail_moves_first: bool,
    pub tail_moves_first_when_eating: bool,
    pub marks_start: bool,
    pub marks_eaten_cell: bool,
    pub counts_marks: bool,
    pub stops_after_last_turn: Option<i64>,
    pub answer_error: i64,
    pub gives_up: Option<Bound>,
}

/// The second at which a solution gives up.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "python", derive(pyo3::FromPyObject))]
pub struct Bound {
    pub power: u32,
    pub side: i64,
    pub plus: i64,
    pub silent: bool,
    pub past_last_turn: Option<i64>,
    pub from_last_turn: bool,
}

impl Bound {
    /// The last second that it plays.
    fn last_second(&self, n: i64, last_turn: i64) -> i64 {
        let start = if self.from_last_turn { last_turn } else { 0 };
        let by_the_board = if self.power == 0 { 0 } else { (n + self.side).pow(self.power) };
        let at_least = self.past_last_turn.map_or(0, |past| last_turn + past);
        (start + by_the_board + self.plus).max(at_least)
    }
}

/// Many solutions have a second copy of their loop, for when the turns have run out.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub at_first: Quirks,
    pub after_last_turn: Quirks,
}

/// One second of a game. The one in which the game ends leaves the body as it was.
pub struct Moment<'a> {
    pub head: Spot,
    /// From the tail to the head.
    pub body: &'a VecDeque<Spot>,
    pub is_over: bool,
    eaten: &'a CellMap,
    quirks: &'a Quirks,
}

impl Moment<'_> {
    /// Where the solution believes that the apples are.
    pub fn apples(&self, case: &Case) -> impl Iterator<Item = Spot> {
        let listed = case.apples().iter().map(|apple| (apple.row as i32, apple.col as i32));
        let left = listed.filter(|&apple| self.quirks.grows && self.eaten.get(apple) == 0);
        left.map(|apple| self.quirks.placed(apple))
    }
}

impl Quirks {
    /// The cell on which it puts an apple that is listed so.
    fn placed(&self, (row, col): Spot) -> Spot {
        let (row, col) = (row + self.apple_shift.0, col + self.apple_shift.1);
        if self.transposes_apples { (col, row) } else { (row, col) }
    }

    /// How an apple would have to be listed for it to put the apple on this cell.
    #[inline(always)]
    fn listed(&self, (row, col): Spot) -> Spot {
        let (row, col) = if self.transposes_apples { (col, row) } else { (row, col) };
        (row - self.apple_shift.0, col - self.apple_shift.1)
    }

    /// The turns that it makes, each with the second after which it does.
    fn turns_of(&self, case: &Case) -> impl Iterator<Item = (i64, Way)> {
        let is_early = |second: u64| second as i64 + self.turn_delay == 0;
        let is_stuck = self.waits_for_early_turn
            && case.turns().first().is_some_and(|turn| is_early(turn.second()));
        let listed = if self.turns && !is_stuck { case.turns() } else { &[] };
        let due = listed.iter().scan(0, |sum, turn| {
            *sum = turn.second() as i64 + if self.adds_up_seconds { *sum } else { 0 };
            let way = if self.swaps_left_and_right { turn.way().opposite() } else { turn.way() };
            Some((*sum + self.turn_delay, way))
        });
        due.filter(|&(second, _)| !(self.loses_early_turn && second == 0))
    }

    /// The second of the last turn that it makes, or else of the last that is listed.
    fn last_turn(&self, case: &Case) -> i64 {
        let listed = case.turns().last().map_or(0, |turn| turn.second() as i64);
        let keeps_the_seconds = !self.adds_up_seconds && self.turn_delay == 0;
        if keeps_the_seconds {
            listed
        } else {
            self.turns_of(case).last().map_or(listed, |(second, _)| second)
        }
    }
}

/// It keeps its memory from one game to the next.
#[derive(Default)]
pub struct Player {
    apples: CellMap,
    eaten: CellMap,
    marks: CellMap,
    body: VecDeque<Spot>,
}

impl Player {
    /// The other methods must then be given the same case, which is within the limit.
    pub fn load(&mut self, case: &Case) {
        self.apples.clear();
        case.apples()
            .iter()
            .for_each(|apple| self.apples.set((apple.row as i32, apple.col as i32), 1));
    }

    /// What the solution answers, if it answers anything.
    pub fn answer(
        &mut self,
        case: &Case,
        rules: &Rules,
        poll: Poll,
    ) -> Result<Option<i64>, Stopped> {
        let seconds = self.play(case, rules, poll, |_| ())?;
        let last_turn = rules.at_first.last_turn(case);
        let quirks = if seconds > last_turn { &rules.after_last_turn } else { &rules.at_first };
        let answer = seconds + quirks.answer_error;
        let Some(bound) = quirks.gives_up else { return Ok(Some(answer)) };
        let last = bound.last_second(case.n().into(), last_turn);
        Ok((answer <= last || !bound.silent).then_some(answer.min(last)))
    }

    /// Shows each second to `watch`, and gives the one in which the game ends.
    #[inline]
    pub fn play(
        &mut self,
        case: &Case,
        rules: &Rules,
        poll: Poll,
        mut watch: impl FnMut(Moment),
    ) -> Result<i64, Stopped> {
        let Player { apples, eaten, marks, body } = self;
        eaten.clear();
        marks.clear();
        marks.set(START, 1);
        body.clear();
        body.push_back(START);
        let mut start_is_unmarked = !rules.at_first.marks_start;
        let mut turns = rules.at_first.turns_of(case);
        let mut next_turn = turns.next();
        let last_turn = rules.at_first.last_turn(case);
        let stop = rules.at_first.stops_after_last_turn.map(|past| last_turn + past);
        if stop == Some(0) && case.turns().is_empty() {
            return Ok(0);
        }
        let (mut time, mut head, (mut down, mut right)) = (0, START, (0, 1));
        loop {
            now_and_then(time as usize, poll)?;
            if let Some((_, way)) = next_turn.filter(|&(second, _)| second == time) {
                (down, right) = if way == Way::Right { (right, -down) } else { (-right, down) };
                next_turn = turns.next();
            }
            let quirks = if time < last_turn { &rules.at_first } else { &rules.after_last_turn };
            time += 1;
            head = (head.0 + down, head.1 + right);

            let apple = quirks.listed(head);
            let eats = apples.get(apple) != 0 && eaten.get(apple) == 0 && quirks.grows;
            let marks_here = marks.get(head);
            let mut is_bite = false;
            if marks_here > 0 {
                let tail_has_left =
                    quirks.tail_moves_first && (!eats || quirks.tail_moves_first_when_eating);
                let in_the_way =
                    marks_here - i32::from(tail_has_left && body.front() == Some(&head));
                is_bite = in_the_way > 0 && quirks.collides && !(quirks.apple_hides_body && eats);
            }
            if start_is_unmarked && head == START {
                start_is_unmarked = false;
                is_bite = false;
            }
            let board = 1 - quirks.walls.0..=case.n() as i32 + quirks.walls.1;
            if is_bite || !board.contains(&head.0) || !board.contains(&head.1) || stop == Some(time)
            {
                watch(Moment { head, body, is_over: true, eaten, quirks });
                return Ok(time);
            }

            if eats {
                eaten.set(apple, quirks.removes_apples.into());
            } else if quirks.tail_leaves {
                let tail = body.pop_front().expect("a snake has a cell");
                marks.set(tail, if quirks.counts_marks { marks.get(tail) - 1 } else { 0 });
                if quirks.tail_wipes_apple && apples.get(quirks.listed(tail)) != 0 {
                    eaten.set(quirks.listed(tail), 1);
                }
            }
            body.push_back(head);
            marks.set(head, marks.get(head) + i32::from(quirks.marks_eaten_cell || !eats));
            watch(Moment { head, body, is_over: false, eaten, quirks });
        }
    }
}
