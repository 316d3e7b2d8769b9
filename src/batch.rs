//! Many games, shared out among threads.
//!
//! The threads live for one call. A pool that outlived it would hang in a forked child.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::{Draft, Engine, Outcome, Poll, Stopped};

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
    fn play(
        &self,
        index: usize,
        scratch: &mut Scratch,
        poll: Poll,
    ) -> Result<Option<Outcome>, Stopped>;
}

/// A thread takes cases until their sizes add up to this, so a huge case is taken alone.
const SHARE: usize = 8192;
/// Less work than this is done before another thread has started.
const WORTH_A_THREAD: usize = 4 * SHARE;

/// Plays every case on up to `workers` threads, this one included. Only this one calls `poll`.
pub fn play_all(
    batch: &impl Batch,
    workers: usize,
    poll: Poll,
) -> Result<Vec<Option<Outcome>>, Stopped> {
    let mut outcomes = vec![None; batch.count()];
    let unclaimed = Mutex::new((0, outcomes.as_mut_slice()));
    let claim = || {
        let (next, rest) = &mut *unclaimed.lock().expect("no thread panics with the lock");
        let (first, mut size) = (*next, 0);
        while size < SHARE && *next < batch.count() {
            size += batch.size(*next);
            *next += 1;
        }
        rest.split_off_mut(..*next - first)
            .filter(|share| !share.is_empty())
            .map(|share| (first, share))
    };
    let work = |poll: Poll| {
        let mut scratch = Scratch::default();
        while let Some((first, share)) = claim() {
            poll()?;
            for (index, outcome) in (first..).zip(share) {
                *outcome = batch.play(index, &mut scratch, poll)?;
            }
        }
        Ok(())
    };

    let helpers = match workers.min(batch.count()) {
        0 | 1 => 0,
        most => ((0..batch.count()).map(|index| batch.size(index)).sum::<usize>() / WORTH_A_THREAD)
            .min(most - 1),
    };
    let stop = AtomicBool::new(false);
    thread::scope(|scope| {
        let (alive, all_done) = mpsc::channel::<()>();
        for _ in 0..helpers {
            let (alive, work, stop) = (alive.clone(), &work, &stop);
            // If the system has no thread to give, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let _alive = alive;
                work(&mut || if stop.load(Relaxed) { Err(Stopped) } else { Ok(()) })
            });
        }
        drop(alive);
        let mut result = work(poll);
        while result.is_ok()
            && all_done.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout)
        {
            result = poll();
        }
        stop.store(true, Relaxed);
        result
    })?;
    Ok(outcomes)
}
