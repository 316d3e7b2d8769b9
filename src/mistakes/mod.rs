//! What solutions with known mistakes would answer, and which of them explain a wrong answer.

mod cell_map;
mod player;

pub use cell_map::Spot;
pub use player::{Bound, Moment, Player, Quirks, Rules};

use crate::batch::Batch;
use crate::work::threads::share_out;
use crate::{Case, CaseList, Draft, Poll, Stopped};

pub const BEYOND_THE_LIMIT: &str = "wrong games are played second by second, so a case may have n up to 10,000, \
    up to 10,000 apples and 10,000 turns, and no turn after second 1,000,000";

/// The limit is 100 times the contest's.
pub fn is_within_the_limit(case: &Case) -> bool {
    let last_turn = case.turns().last().map_or(0, |turn| turn.second());
    case.apples().len().max(case.turns().len()).max(case.n() as usize) <= 10_000
        && last_turn <= 1_000_000
}

/// A thread takes this many cases at a time.
const SHARE: usize = 8;

/// For each case in turn, what each of the `ways` answers, with -1 for nothing.
pub fn answers(
    cases: &CaseList,
    ways: &[Rules],
    workers: usize,
    poll: Poll,
) -> Result<Vec<i64>, Stopped> {
    let mut answers = vec![-1; cases.count() * ways.len()];
    let shares = answers.chunks_mut((SHARE * ways.len()).max(1)).enumerate();
    let helpers = workers.min(shares.len()).saturating_sub(1);
    share_out(
        shares,
        helpers,
        poll,
        |(share, answers), (player, draft): &mut (Player, Draft), poll| {
            for (index, answers) in (share * SHARE..).zip(answers.chunks_mut(ways.len())) {
                let case = cases.copy_to(index, draft).expect("each of these rows has a case");
                player.load(case);
                for (answer, rules) in answers.iter_mut().zip(ways) {
                    *answer = player.answer(case, rules, poll)?.unwrap_or(-1);
                }
            }
            Ok(())
        },
    )?;
    Ok(answers)
}

/// The mistakes that might explain a wrong answer.
pub struct Suspects {
    pub ways: Vec<Rules>,
    /// For each way, the number of the mistake that it is a way of making.
    pub mistakes: Vec<u32>,
}

impl Suspects {
    /// The bit for a case beyond the limit.
    pub const UNKNOWN: u32 = 1 << 31;
    /// The rows are copied and played about this many apples and turns at a time.
    const AT_ONCE: usize = 1 << 16;

    /// For each row with its given number, a bit for each mistake that alone gives that number.
    /// It is `None` where the row is not plainly valid.
    pub fn fitting(
        &self,
        batch: &impl Batch,
        given: &[(usize, i64)],
        workers: usize,
        poll: Poll,
    ) -> Result<Vec<Option<u32>>, Stopped> {
        let (mut found, mut draft) = (Vec::with_capacity(given.len()), Draft::default());
        while found.len() < given.len() {
            let (mut cases, mut waiting, mut size) = (CaseList::default(), Vec::new(), 0);
            while size < Self::AT_ONCE
                && let Some(&(row, _)) = given.get(found.len())
            {
                let case = batch.case(row, &mut draft);
                if let Some(case) = case.filter(|case| is_within_the_limit(case)) {
                    cases.push(Some(case));
                    waiting.push(found.len());
                    size += case.size();
                }
                found.push(case.map(|_| Self::UNKNOWN));
            }
            let answers = answers(&cases, &self.ways, workers, poll)?;
            for (&at, answers) in waiting.iter().zip(answers.chunks(self.ways.len())) {
                let fits = |&(&answer, _): &(&i64, _)| answer >= 0 && answer == given[at].1;
                let fitting = answers.iter().zip(&self.mistakes).filter(fits);
                found[at] = Some(fitting.fold(0, |bits, (_, mistake)| bits | 1 << mistake));
            }
        }
        Ok(found)
    }
}
