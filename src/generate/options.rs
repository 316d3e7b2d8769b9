//! What is asked of the generated cases, and whether it can be had.

use std::ops::RangeInclusive;

use crate::{Cause, Error};

/// The ranges are not empty, and are within the limits of a case.
#[derive(Clone, Debug)]
pub struct Options {
    pub n: RangeInclusive<u64>,
    pub apples: RangeInclusive<u64>,
    pub turns: RangeInclusive<u64>,
    pub min_time: u64,
    pub cause: Option<Cause>,
    /// Every number is drawn evenly, and no path is planned.
    pub uniform: bool,
}

impl Options {
    /// Leaves out the boards that are too small, and refuses what plainly cannot be met.
    pub(super) fn narrowed(self) -> Result<Options, Error> {
        let (n, apples, turns) = (*self.n.end(), *self.apples.start(), *self.turns.end());
        let for_apples = apples.isqrt() + 1;
        let for_time = (self.min_time - 1).div_ceil(turns + 1) + 1;
        let body = self.cause == Some(Cause::Body);
        Err(Error::invalid(if self.uniform && (self.min_time > 1 || self.cause.is_some()) {
            "uniform cases have no planned path, so they take neither min_time nor cause".to_owned()
        } else if n < for_apples {
            format!(
                "a board of side {n} has room for {} apples, not {apples}: raise n or lower apple_count",
                n * n - 1
            )
        } else if n < for_time {
            format!(
                "with n = {n} and {turns} turns a game ends by second {}, before min_time = {}: raise n or turn_count",
                (turns + 1) * (n - 1) + 1,
                self.min_time
            )
        } else if body && (n < 2 || turns < 3 || *self.apples.end() < 3) {
            "to hit its body a snake needs n of 2, 3 apples and 3 turns at the least".to_owned()
        } else if body && self.min_time > (turns - 2) * (n - 1) + self.apples.end() + 1 {
            // The loop that the snake closes takes three turns, and is no longer than the snake.
            format!(
                "no snake hits its body as late as min_time = {}: raise n, turn_count or apple_count",
                self.min_time
            )
        } else {
            let smallest = for_apples.max(for_time).max(*self.n.start()).max(1 + u64::from(body));
            return Ok(Options { n: smallest..=n, ..self });
        }))
    }
}
