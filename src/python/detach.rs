//! Long work runs without the GIL, and still answers Ctrl-C.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::{Poll, Stopped, uninterrupted};

/// Work on fewer apples and turns than this is over before releasing the GIL would pay.
pub const LONG_WORK: usize = 20_000;

/// Taking the GIL back can mean a wait, so signals are not looked at on every poll.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(40);

/// Does `work` on about `size` apples and turns, detached if that is many.
#[inline]
pub fn detach_if_long<T: Send>(
    py: Python,
    size: usize,
    work: impl FnOnce(Poll) -> Result<T, Stopped> + Send,
) -> PyResult<T> {
    if size < LONG_WORK { Ok(uninterrupted(work)) } else { detach(py, work) }
}

#[inline(never)]
pub fn detach<T: Send>(
    py: Python,
    work: impl FnOnce(Poll) -> Result<T, Stopped> + Send,
) -> PyResult<T> {
    let mut signal = None;
    let result = py.detach(|| {
        let mut last_look = Instant::now();
        work(&mut || {
            if signal.is_none() && last_look.elapsed() >= SIGNAL_INTERVAL {
                signal = Python::attach(|py| py.check_signals()).err();
                last_look = Instant::now();
            }
            if signal.is_some() { Err(Stopped) } else { Ok(()) }
        })
    });
    match signal {
        Some(error) => Err(error),
        None => Ok(result.expect("only a signal stops the work")),
    }
}
