//! Cases in which things happen.
//!
//! The path is planned first, and a list of its cells is drawn. The more of those cells get an
//! apple, the sooner the snake bites itself, so a search with the engine finds the most that it
//! survives. That many make it just miss its tail, and one more makes it enter the tail's cell.

mod apples;
mod dice;
mod last_resorts;
mod options;
mod path;

pub use options::Options;

use crate::work::poll;
use crate::{Case, Cause, Cell, Engine, Error, Poll, Stopped, Turn, Way};
use dice::Dice;
use path::Path;

/// About how many apples and turns are drawn in vain before chance is given up on.
const PATIENCE: u64 = 20_000;

pub struct Generator {
    options: Options,
    engine: Engine,
}

/// A path with the apples on it, and the numbers of apples and turns that its case should list.
struct Plan {
    path: Path,
    on_path: Vec<Cell>,
    apples: u64,
    turns: u64,
}

impl Generator {
    pub fn new(options: Options) -> Result<Generator, Error> {
        Ok(Generator { options: options.narrowed()?, engine: Engine::default() })
    }

    /// Case number `index` of `seed`, or `None` if no game was found that meets the options.
    pub fn case(&mut self, seed: i128, index: u64, poll: Poll) -> Result<Option<Case>, Stopped> {
        let dice = &mut Dice::new(seed, index);
        if self.options.uniform {
            return self.uniform_case(dice, poll).map(Some);
        }
        let mut spent = 0;
        while spent < PATIENCE {
            poll()?;
            let plan = self.plan_by_chance(dice, poll)?;
            spent += 10 + plan.apples + plan.turns;
            if let Some(case) = self.carry_out(plan, dice, poll)? {
                return Ok(Some(case));
            }
        }
        for shape in last_resorts::SHAPES {
            let (path, eaten) = shape(&self.options);
            let eaten = eaten.min(*self.options.apples.end());
            let on_path =
                apples::on_path(&path, eaten as usize, 1..path.end().min(eaten + 1), poll)?;
            let plan = Plan {
                path,
                on_path,
                apples: *self.options.apples.start(),
                turns: *self.options.turns.start(),
            };
            if let Some(case) = self.carry_out(plan, dice, poll)? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// The most bytes that making one case can take.
    pub fn working_memory(&self) -> u64 {
        let Options { n, apples, turns, .. } = &self.options;
        100 * (n.end().pow(2).min(*apples.end()) + turns.end())
    }

    fn uniform_case(&self, dice: &mut Dice, poll: Poll) -> Result<Case, Stopped> {
        let Options { n, apples, turns, .. } = self.options.clone();
        let n = dice.within(n);
        let apple_count = dice.within(*apples.start()..=(n * n - 1).min(*apples.end()));
        let apples = apples::scatter(n as u32, apple_count as usize, dice, poll)?;
        let turn_count = dice.within(turns);
        let last = Case::CONTEST_MAX_SECOND.max(turn_count);
        let mut seconds = dice.different(turn_count as usize, last, poll)?;
        poll::sort(&mut seconds, poll)?;
        let turn = |second| Turn::new(second, dice.pick(&[Way::Left, Way::Right]));
        Ok(Case { n: n as u32, apples, turns: seconds.into_iter().map(turn).collect() })
    }

    fn plan_by_chance(&mut self, dice: &mut Dice, poll: Poll) -> Result<Plan, Stopped> {
        let Options { n, apples, turns, min_time, cause, .. } = self.options.clone();
        let n = dice.mostly_low(n, 7);
        let most_apples = (n * n - 1).min(*apples.end());
        let bites = cause.map_or_else(|| dice.percent(55), |cause| cause == Cause::Body)
            && most_apples >= 3
            && *turns.end() >= 3;
        let for_hook = if bites { 3 } else { 0 };
        let apples = dice.mostly_low(for_hook.max(*apples.start())..=most_apples, 12);
        let needed = ((min_time - 1).div_ceil((n - 1).max(1)).saturating_sub(1) + for_hook)
            .min(*turns.end());
        let turns = dice.mostly_low(needed.max(*turns.start())..=*turns.end(), 12);
        let made = if dice.percent(70) { turns } else { dice.within(needed..=turns) };

        let mut path = Path::new(n as u32);
        if bites {
            path.wander(made - 3, min_time, dice, poll)?;
            let half = dice.within(2..=apples.div_ceil(2).min(2 * n));
            let across = dice.within(1..=half - 1);
            let run = if min_time > 1 { n } else { dice.within(1..=n) };
            path.hook(run, across, half - across, dice.pick(&[Way::Left, Way::Right]));
        } else if n > 1 && made > needed && dice.percent(30) {
            path.wander(made - 1, min_time, dice, poll)?;
            path.swerve(dice);
        } else if n > 1 {
            path.wander(made, min_time - 1, dice, poll)?;
        }

        // Apples that come late let a long snake follow early loops that were tight.
        let last = (path.end() - 1).max(1);
        let first = if dice.percent(30) {
            dice.within(1..=last).min(last.saturating_sub(2 * apples).max(1))
        } else {
            1
        };
        let seconds = (0..3 * apples).map(|_| dice.within(first..=last));
        let mut on_path = apples::on_path(&path, apples as usize, seconds, poll)?;
        let safe = self.most_survived(&path, &on_path, poll)?;
        on_path.truncate(match (bites, dice.percent(60)) {
            (true, true) => safe + 1,
            (true, false) => dice.within(safe + 1..=apples + 1),
            (false, true) => safe,
            (false, false) => dice.within(0..=safe),
        } as usize);
        Ok(Plan { path, on_path, apples, turns })
    }

    /// The most of `cells`, from the first, that can hold apples and let the snake reach the wall.
    fn most_survived(&mut self, path: &Path, cells: &[Cell], poll: Poll) -> Result<u64, Stopped> {
        let mut case = Case { n: path.n, apples: Vec::new(), turns: path.turns.clone() };
        // A snake of three cannot reach itself.
        let (mut safe, mut fatal) = (cells.len().min(2), cells.len() + 1);
        while safe + 1 < fatal {
            let count = safe.midpoint(fatal).min(4 * safe);
            cells[..count].clone_into(&mut case.apples);
            match self.engine.play(case.view(), poll)?.cause {
                Cause::Wall => safe = count,
                Cause::Body => fatal = count,
            }
        }
        Ok(safe as u64)
    }

    /// Makes up the numbers of apples and turns, and gives the case if it meets the options.
    fn carry_out(
        &mut self,
        plan: Plan,
        dice: &mut Dice,
        poll: Poll,
    ) -> Result<Option<Case>, Stopped> {
        let Plan { path, on_path: mut apples, .. } = plan;
        let counts = (*self.options.apples.start() as usize, plan.apples as usize);
        apples::fill_up(&mut apples, &path, counts, dice, poll)?;
        dice.shuffle(&mut apples);

        // Turns that are never made: often the first is at the very second of the crash.
        let (mut second, mut turns) = (path.end() - 1, path.turns);
        let unused = plan.turns.saturating_sub(turns.len() as u64);
        let horizon = Case::CONTEST_MAX_SECOND.max(second + unused);
        for left in (1..=unused).rev() {
            second += if dice.percent(50) { 1 } else { dice.within(1..=(horizon - second) / left) };
            turns.push(Turn::new(second, dice.pick(&[Way::Left, Way::Right])));
        }

        let case = Case { n: path.n, apples, turns };
        let outcome = self.engine.play(case.view(), poll)?;
        let fits = outcome.time >= self.options.min_time
            && self.options.cause.is_none_or(|cause| cause == outcome.cause);
        Ok(fits.then_some(case))
    }
}
