//! How long work is stopped from outside.

use std::fmt;

/// The work was given up because its [`Poll`] said so.
#[derive(Debug, PartialEq, Eq)]
pub struct Stopped;

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the work was stopped")
    }
}

impl std::error::Error for Stopped {}

/// Called now and then during long work, which an `Err` ends.
pub type Poll<'a> = &'a mut dyn FnMut() -> Result<(), Stopped>;

/// Does `work` with a poll that never stops it.
#[inline]
pub fn uninterrupted<T>(work: impl FnOnce(Poll) -> Result<T, Stopped>) -> T {
    work(&mut || Ok(())).expect("this poll never stops")
}

/// Polls on one pass in many of a loop whose passes are quick.
#[inline]
pub fn now_and_then(pass: usize, poll: Poll) -> Result<(), Stopped> {
    if pass % 8192 == 8191 { poll() } else { Ok(()) }
}

/// Sorts in pieces, since ten million keys at once would not answer a poll for too long.
pub fn sort<T: Ord>(items: &mut [T], poll: Poll) -> Result<(), Stopped> {
    if items.len() <= 1 << 21 {
        items.sort_unstable();
        return Ok(());
    }
    let (low, _, high) = items.select_nth_unstable(items.len() / 2);
    for half in [low, high] {
        poll()?;
        sort(half, poll)?;
    }
    Ok(())
}
