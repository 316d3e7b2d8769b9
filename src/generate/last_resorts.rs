//! The longest games, for options so near the edge of the possible that chance does not meet them.

use super::Options;
use super::path::Path;
use crate::{Cause, Way};

/// Gives a path on the largest board, and how many of its first cells get an apple.
type Shape = fn(&Options) -> (Path, u64);

/// Laps last longest. The other two are for boards so full of apples that no cell bears a revisit.
pub const SHAPES: [Shape; 3] = [laps, spiral, sweep];

fn laps(options: &Options) -> (Path, u64) {
    let (n, turns) = (*options.n.end(), *options.turns.end());
    if options.cause != Some(Cause::Body) {
        return (Path::laps(n as u32, turns), 0);
    }
    let half = options.apples.end().div_ceil(2);
    let across = (half - 1).min(n - 1);
    let back = (half - across).min(n - 1);
    if n - 1 + 2 * across + back >= options.min_time {
        let mut path = Path::new(n as u32);
        path.hook(n, across, back, Way::Right);
        return (path, 2 * (across + back) - 1);
    }
    // A snake as long as the edge would not live through a lap.
    let back = back.min(2 * n - 3 - across).max(1);
    let mut path = Path::laps(n as u32, turns - 3);
    path.hook(n, across, back, Way::Right);
    (path, 2 * (across + back) - 1)
}

fn spiral(options: &Options) -> (Path, u64) {
    (Path::spiral(*options.n.end() as u32, *options.turns.end()), u64::MAX)
}

fn sweep(options: &Options) -> (Path, u64) {
    (Path::sweep(*options.n.end() as u32, *options.turns.end()), 0)
}
