//! The rules one second at a time, sharing nothing with the engine.

use std::collections::{HashSet, VecDeque};

use snake_dummy::{Case, Cause, Cell, Draft, Outcome, Way};

#[derive(Clone)]
pub struct Oracle {
    n: u32,
    heading: usize,
    occupied: HashSet<Cell>,
    pub time: u64,
    pub body: VecDeque<Cell>,
    pub apples: HashSet<Cell>,
    pub outcome: Option<Outcome>,
}

impl Oracle {
    pub fn new(n: u32, apples: &[Cell]) -> Oracle {
        let start = Cell { row: 1, col: 1 };
        let (body, occupied) = (VecDeque::from([start]), HashSet::from([start]));
        let apples = apples.iter().copied().collect();
        Oracle { n, heading: 0, occupied, time: 0, body, apples, outcome: None }
    }

    fn heading_after(&self, turn: Option<Way>) -> usize {
        (self.heading + turn.map_or(0, |way| if way == Way::Right { 1 } else { 3 })) % 4
    }

    pub fn turn(&mut self, turn: Option<Way>) {
        self.heading = self.heading_after(turn);
    }

    /// The next cell after `turn`, and what would be struck there.
    pub fn ahead(&self, turn: Option<Way>) -> (Cell, Option<Cause>) {
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][self.heading_after(turn)];
        let Cell { row, col } = self.body[0];
        let cell = Cell { row: row.wrapping_add_signed(down), col: col.wrapping_add_signed(right) };
        if [cell.row, cell.col].iter().any(|&at| at == 0 || at > self.n) {
            return (cell, Some(Cause::Wall));
        }
        (cell, self.occupied.contains(&cell).then_some(Cause::Body))
    }

    pub fn step(&mut self) -> bool {
        self.time += 1;
        let (cell, struck) = self.ahead(None);
        if let Some(cause) = struck {
            self.outcome =
                Some(Outcome { time: self.time, cause, cell, length: self.body.len() as u32 });
            return false;
        }
        self.body.push_front(cell);
        self.occupied.insert(cell);
        if !self.apples.remove(&cell) {
            self.occupied.remove(&self.body.pop_back().unwrap());
        }
        true
    }

    /// Steps through `case` up to second `until`.
    pub fn advance_to(&mut self, case: &Case, until: u64) {
        while self.outcome.is_none() && self.time < until && self.step() {
            let listed = case.turns().binary_search_by_key(&self.time, |turn| turn.second());
            self.turn(listed.ok().map(|index| case.turns()[index].way()));
        }
    }

    pub fn play(case: &Case) -> Outcome {
        let mut oracle = Oracle::new(case.n(), case.apples());
        oracle.advance_to(case, u64::MAX);
        oracle.outcome.unwrap()
    }
}

pub fn make_case(n: u32, apples: &[Cell], turns: &[(u64, Way)]) -> Case {
    let mut draft = Draft::default();
    draft.start(n.into()).unwrap();
    for apple in apples {
        draft.add_apple(apple.row.into(), apple.col.into()).unwrap();
    }
    for &(second, way) in turns {
        draft.add_turn(second.into(), way).unwrap();
    }
    draft.finish().unwrap().clone()
}
