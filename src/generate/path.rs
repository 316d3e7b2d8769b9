//! The head's path, which the turns alone decide. Apples are added to it afterwards.

use super::dice::Dice;
use crate::case::geometry::Pose;
use crate::work::poll::now_and_then;
use crate::{Cell, Poll, Stopped, Turn, Way};

/// Straight runs on the board with a turn after each, and then a last run into the wall.
pub struct Path {
    pub n: u32,
    pub turns: Vec<Turn>,
    /// The head as each run begins.
    starts: Vec<Pose>,
}

impl Path {
    pub fn new(n: u32) -> Path {
        Path { n, turns: Vec::new(), starts: vec![Pose::START] }
    }

    fn head(&self) -> Pose {
        self.starts[self.turns.len()]
    }

    fn start_time(&self, run: usize) -> u64 {
        run.checked_sub(1).map_or(0, |turn| self.turns[turn].second())
    }

    /// The second of the last turn.
    fn time(&self) -> u64 {
        self.start_time(self.turns.len())
    }

    fn room(&self) -> u64 {
        self.head().room(self.n).into()
    }

    fn room_after(&self, run: u64, way: Way) -> u64 {
        self.head().moved(run as u32).turned(way).room(self.n).into()
    }

    fn go(&mut self, run: u64, way: Way) {
        self.starts.push(self.head().moved(run as u32).turned(way));
        self.turns.push(Turn::new(self.time() + run, way));
    }

    /// The second at which a snake that never bit itself would hit the wall.
    pub fn end(&self) -> u64 {
        self.time() + self.room() + 1
    }

    pub fn cell_at(&self, second: u64) -> Cell {
        let run = self.turns.partition_point(|turn| turn.second() < second);
        self.starts[run].moved((second - self.start_time(run)) as u32).cell()
    }

    /// Each run's start and length.
    pub fn runs(&self) -> impl Iterator<Item = (Pose, u32)> {
        let ends = self.turns.iter().map(|turn| turn.second()).chain([self.end() - 1]);
        (0..).zip(ends).map(|(run, end)| (self.starts[run], (end - self.start_time(run)) as u32))
    }

    /// Makes `turns` turns in a style of its own, fast enough for the run after them to end at
    /// second `until` or later, if the board allows.
    pub fn wander(
        &mut self,
        turns: u64,
        until: u64,
        dice: &mut Dice,
        poll: Poll,
    ) -> Result<(), Stopped> {
        let n = u64::from(self.n);
        let stride = dice.pick(&[2, 4, n / 3 + 1, n, n]);
        let (hugs_walls, curls) = (dice.pick(&[0, 15, 70]), dice.pick(&[30, 50, 75, 95]));
        // A tight loop would keep the snake short, or end the game early.
        let least_loop = dice.pick(&[0, 12, 40, 100]);
        let pace = |time: u64, runs: u64| until.saturating_sub(time).div_ceil(runs).max(1);
        let (mut way, mut same_way, mut last_run) = (Way::Right, 0, 0);
        for left in (1..=turns).rev() {
            now_and_then(left as usize, poll)?;
            let wish =
                if dice.percent(hugs_walls) { n } else { dice.within(1..=stride.min(self.room())) };
            let run = wish.max(pace(self.time(), left + 1)).min(self.room());
            let closes_tight_loop = same_way >= 2 && 2 * (run + last_run) < least_loop;
            let mut next =
                if dice.percent(curls) && !closes_tight_loop { way } else { way.opposite() };
            let room = self.room_after(run, next);
            if room < pace(self.time() + run, left) && room < self.room_after(run, next.opposite())
            {
                next = next.opposite();
            }
            same_way = if next == way { same_way + 1 } else { 1 };
            (way, last_run) = (next, run);
            self.go(run, way);
        }
        Ok(())
    }

    /// One turn, straight into the wall if there is one beside the run.
    pub fn swerve(&mut self, dice: &mut Dice) {
        self.go(dice.within(1..=self.room()), dice.pick(&[Way::Left, Way::Right]));
    }

    /// Three turns one way, which lead back across the run before them: a loop of `across` cells
    /// out and `back` cells back, as far as there is room.
    pub fn hook(&mut self, run: u64, across: u64, back: u64, wish: Way) {
        let run = run.min(self.room());
        let way = if self.room_after(run, wish)
            >= across.min(self.room_after(run, wish.opposite())).max(1)
        {
            wish
        } else {
            wish.opposite()
        };
        self.go(run, way);
        self.go(across.min(self.room()), way);
        self.go(back.min(run), way);
    }

    /// Round the edge: no path lasts longer for its turns.
    pub fn laps(n: u32, turns: u64) -> Path {
        let mut path = Path::new(n);
        (0..turns).for_each(|_| path.go(path.room(), Way::Right));
        path
    }

    /// Inwards and never twice on a cell, until the last run.
    pub fn spiral(n: u32, turns: u64) -> Path {
        let mut path = Path::new(n);
        let runs =
            (0..turns).map(|turn| u64::from(n - 1).saturating_sub(turn.saturating_sub(1) / 2));
        runs.take_while(|&run| run > 0).for_each(|run| path.go(run, Way::Right));
        path
    }

    /// Row after row, never twice on a cell.
    pub fn sweep(n: u32, turns: u64) -> Path {
        let mut path = Path::new(n);
        for turn in 0..turns.min(2 * u64::from(n - 1)) {
            let way = if turn % 4 < 2 { Way::Right } else { Way::Left };
            path.go(if turn % 2 == 0 { path.room() } else { 1 }, way);
        }
        path
    }
}
