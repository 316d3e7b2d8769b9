//! What solutions with known mistakes would answer, and which of them explain a wrong answer.

mod cell_map;
mod player;

pub use cell_map::Spot;
pub use player::{Bound, Moment, Player, Quirks, Rules};

use crate::CaseList;
use crate::batch::Batch;
use crate::threads::share_out;
use crate::{Case, Draft, Poll, Stopped};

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

/// Compares given answers with the right ones, and finds the mistakes that give the wrong ones.
#[derive(Default)]
pub struct Scorer {
    pub ways: Vec<Rules>,
    /// For each way, the number of the mistake that it is a way of making.
    pub mistakes: Vec<u32>,
    /// For each row, the whole number that was given, or [`Scorer::NO_NUMBER`].
    pub given: Vec<i64>,
    /// For each row that has been scored, a bit for each mistake that alone gives its wrong number.
    pub could_be: Vec<u32>,
}

impl Scorer {
    /// No game, right or wrong, has this answer.
    pub const NO_NUMBER: i64 = i64::MIN;
    /// In `could_be`, for a case beyond the limit.
    pub const UNKNOWN: u32 = 1 << 31;
    /// The wrong rows are copied and played about this many apples and turns at a time.
    const AT_ONCE: usize = 1 << 16;

    /// Scores the rows of `batch`, which begins at row `first` and has these right answers.
    pub fn score(
        &mut self,
        batch: &impl Batch,
        first: usize,
        right: &[i64],
        workers: usize,
        poll: Poll,
    ) -> Result<(), Stopped> {
        self.could_be.resize(self.could_be.len().max(first + right.len()), 0);
        let (mut draft, mut wrong, mut rows, mut size) =
            (Draft::default(), CaseList::default(), Vec::new(), 0);
        for (index, &right) in right.iter().enumerate() {
            let given = self.given.get(first + index).copied().unwrap_or(Self::NO_NUMBER);
            if given == right || given == Self::NO_NUMBER || right < 0 {
                continue;
            }
            match batch.case(index, &mut draft).filter(|case| is_within_the_limit(case)) {
                Some(case) => {
                    wrong.push(Some(case));
                    rows.push(first + index);
                    size += case.size();
                }
                None => self.could_be[first + index] = Self::UNKNOWN,
            }
            if size >= Self::AT_ONCE {
                self.explain(
                    &std::mem::take(&mut wrong),
                    &std::mem::take(&mut rows),
                    workers,
                    poll,
                )?;
                size = 0;
            }
        }
        self.explain(&wrong, &rows, workers, poll)
    }

    fn explain(
        &mut self,
        cases: &CaseList,
        rows: &[usize],
        workers: usize,
        poll: Poll,
    ) -> Result<(), Stopped> {
        if rows.is_empty() {
            return Ok(());
        }
        let answers = answers(cases, &self.ways, workers, poll)?;
        for (&row, answers) in rows.iter().zip(answers.chunks(self.ways.len().max(1))) {
            let fitting = answers
                .iter()
                .zip(&self.mistakes)
                .filter(|&(&answer, _)| answer >= 0 && answer == self.given[row]);
            self.could_be[row] = fitting.fold(0, |bits, (_, mistake)| bits | 1 << mistake);
        }
        Ok(())
    }
}
