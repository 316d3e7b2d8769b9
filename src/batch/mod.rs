//! Many games, shared out among threads.

pub mod answers;
pub(crate) mod case_list;
pub mod cells;
pub mod columns;
pub mod places;

use std::mem::take;

use multiversion::multiversion;

use crate::work::threads::share_out;
use crate::{Case, Cause, Draft, Engine, Outcome, Poll, Stopped};

/// The memory that a thread reuses from case to case.
#[derive(Default)]
pub struct Scratch {
    pub draft: Draft,
    pub engine: Engine,
}

/// Cases that can be played in any order.
pub trait Batch: Sync {
    fn count(&self) -> usize;

    /// About how many apples and turns the case has.
    fn size(&self, index: usize) -> usize;

    /// `None` if the case is not valid as it stands.
    fn case<'a>(&'a self, index: usize, draft: &'a mut Draft) -> Option<&'a Case>;

    /// `None` if the case is not valid as it stands.
    #[inline(always)]
    fn play(
        &self,
        index: usize,
        scratch: &mut Scratch,
        poll: Poll,
    ) -> Result<Option<Outcome>, Stopped> {
        match self.case(index, &mut scratch.draft) {
            Some(case) => scratch.engine.play(case.view(), poll).map(Some),
            None => Ok(None),
        }
    }
}

/// Outcomes as columns. A case with no outcome has -1 in each, and the cause 0.
#[derive(Default)]
pub struct Outcomes {
    /// Time, row, column and length.
    pub numbers: [Vec<i64>; 4],
    /// 1 for a wall, 2 for the body.
    pub causes: Vec<u8>,
}

#[inline]
fn as_row(outcome: Outcome) -> ([i64; 4], u8) {
    let Outcome { time, cause, cell, length } = outcome;
    let numbers = [time as i64, cell.row.into(), cell.col.into(), length.into()];
    (numbers, 1 + u8::from(cause == Cause::Body))
}

/// Some rows of [`Outcomes`], for the cases from `first` on.
struct Share<'a> {
    first: usize,
    numbers: [&'a mut [i64]; 4],
    causes: &'a mut [u8],
}

impl<'a> Share<'a> {
    fn split_off(&mut self, count: usize) -> Share<'a> {
        fn front<'a, T>(column: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            let front;
            (front, *column) = take(column).split_at_mut(count);
            front
        }
        self.first += count;
        let numbers = self.numbers.each_mut().map(|column| front(column, count));
        Share { first: self.first - count, numbers, causes: front(&mut self.causes, count) }
    }
}

/// It is compiled twice, and the copy with vector instructions is chosen where the processor has them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn play_share<B: Batch>(
    share: Share,
    batch: &B,
    scratch: &mut Scratch,
    poll: Poll,
) -> Result<(), Stopped> {
    let Share { first, numbers: [times, rows, cols, lengths], causes } = share;
    // Said once, this spares each case four bounds checks.
    let count = causes.len();
    assert!(
        times.len() == count
            && rows.len() == count
            && cols.len() == count
            && lengths.len() == count
    );
    let mut unpolled = 0;
    for at in 0..count {
        if let Some(outcome) = batch.play(first + at, scratch, poll)? {
            ([times[at], rows[at], cols[at], lengths[at]], causes[at]) = as_row(outcome);
        }
        unpolled += batch.size(first + at);
        if unpolled >= SHARE {
            unpolled = 0;
            poll()?;
        }
    }
    Ok(())
}

/// A thread takes cases until their sizes add up to this, so a huge case is taken alone.
const SHARE: usize = 8192;
/// Less work than this is done before another thread has started.
const WORTH_A_THREAD: usize = 4 * SHARE;

impl Outcomes {
    pub fn append(&mut self, other: &Outcomes) {
        self.numbers.iter_mut().zip(&other.numbers).for_each(|(ours, theirs)| ours.extend(theirs));
        self.causes.extend(&other.causes);
    }

    pub fn truncate(&mut self, count: usize) {
        self.numbers.iter_mut().for_each(|column| column.truncate(count));
        self.causes.truncate(count);
    }

    pub fn set(&mut self, index: usize, outcome: Outcome) {
        let (numbers, cause) = as_row(outcome);
        self.numbers.iter_mut().zip(numbers).for_each(|(column, number)| column[index] = number);
        self.causes[index] = cause;
    }

    /// A row for each case, played on up to `workers` threads. Only this one calls `poll`.
    pub fn of(batch: &impl Batch, workers: usize, poll: Poll) -> Result<Outcomes, Stopped> {
        let count = batch.count();
        let mut outcomes =
            Outcomes { numbers: std::array::from_fn(|_| vec![-1; count]), causes: vec![0; count] };
        let numbers = outcomes.numbers.each_mut().map(Vec::as_mut_slice);
        let all = Share { first: 0, numbers, causes: &mut outcomes.causes };
        let size = || (0..count).map(|index| batch.size(index)).sum::<usize>();
        let helpers = match workers.min(count) {
            0 | 1 => 0,
            most => (size() / WORTH_A_THREAD).min(most - 1),
        };
        match helpers {
            0 => play_share(all, batch, &mut Scratch::default(), poll)?,
            _ => play_with_helpers(batch, all, helpers, poll)?,
        }
        Ok(outcomes)
    }
}

fn play_with_helpers(
    batch: &impl Batch,
    mut rest: Share,
    helpers: usize,
    poll: Poll,
) -> Result<(), Stopped> {
    let shares = std::iter::from_fn(move || {
        let (mut count, mut size) = (0, 0);
        while size < SHARE && count < rest.causes.len() {
            size += batch.size(rest.first + count);
            count += 1;
        }
        (count > 0).then(|| rest.split_off(count))
    });
    share_out(shares, helpers, poll, |share, scratch, poll| play_share(share, batch, scratch, poll))
}

/// How much of a stream of cases is taken before it is played. This bounds the memory.
pub struct Chunk {
    cases: usize,
    room: usize,
}

impl Chunk {
    pub const CASES: usize = 1 << 15;
    /// In apples and turns.
    pub const LARGEST: usize = 1 << 22;

    pub fn up_to(size: usize) -> Chunk {
        Chunk { cases: 0, room: size }
    }

    /// One thread is quickest on what stays in its cache, and several need enough to share.
    pub fn for_workers(workers: usize) -> Chunk {
        let size = if workers == 1 { WORTH_A_THREAD } else { 4 * workers * WORTH_A_THREAD };
        Chunk::up_to(size.min(Self::LARGEST))
    }

    /// Counts one more case, and says whether that fills the chunk.
    #[inline]
    pub fn fills(&mut self, size: usize) -> bool {
        self.cases += 1;
        self.room = self.room.saturating_sub(size);
        self.cases == Self::CASES || self.room == 0
    }
}
