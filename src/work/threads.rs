//! Sharing work out among threads.
//!
//! The threads live for one call. A pool that outlived it would hang in a forked child.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::{Poll, Stopped};

/// Does `work` on each share, on this thread and so many `helpers`. Only this one calls `poll`.
///
/// Each thread has a `Scratch` of its own, which it keeps from share to share.
pub fn share_out<Share, Scratch: Default>(
    shares: impl Iterator<Item = Share> + Send,
    helpers: usize,
    poll: Poll,
    work: impl Fn(Share, &mut Scratch, Poll) -> Result<(), Stopped> + Sync,
) -> Result<(), Stopped> {
    let unclaimed = Mutex::new(shares);
    let claim = || unclaimed.lock().expect("no thread panics with the lock").next();
    let work = |poll: Poll| {
        let mut scratch = Scratch::default();
        while let Some(share) = claim() {
            poll()?;
            work(share, &mut scratch, poll)?;
        }
        Ok(())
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
    })
}
