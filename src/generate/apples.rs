//! Apples for a path: on it, to decide how the game ends, and off it, to make up the number.

use foldhash::{HashSet, HashSetExt};

use super::dice::Dice;
use super::path::Path;
use crate::terrain::{Orchard, SortedOrchard};
use crate::{Cell, Poll, Stopped};

/// Up to `count` different cells that the head is on at `seconds`.
pub fn on_path(path: &Path, count: usize, seconds: impl Iterator<Item = u64>) -> Vec<Cell> {
    let mut seen = HashSet::with_capacity(count);
    let cells = seconds.map(|second| path.cell_at(second));
    cells.filter(|&cell| cell != Cell::START && seen.insert(cell)).take(count).collect()
}

/// Adds apples off the path until there are `wanted`. If there is no room there for the `least`
/// that there must be, the rest go on the path, and the game may end sooner than was planned.
pub fn fill_up(
    apples: &mut Vec<Cell>,
    path: &Path,
    (least, wanted): (usize, usize),
    dice: &mut Dice,
    poll: Poll,
) -> Result<(), Stopped> {
    let missing = wanted.saturating_sub(apples.len());
    if missing == 0 {
        return Ok(());
    }
    let spare = if least > apples.len() { least + 16 } else { 0 };
    let candidates = scatter(path.n, missing + spare, dice);
    let mut untouched = SortedOrchard::default();
    untouched.load(&candidates, poll)?;
    for (start, cells) in path.runs().filter(|&(_, cells)| cells > 0) {
        untouched.pick(start, cells);
    }
    apples.extend(candidates.iter().filter(|&&cell| untouched.has_apple(cell)).take(missing));
    if apples.len() < least {
        let taken: HashSet<Cell> = apples.iter().copied().collect();
        apples.extend(
            candidates.iter().filter(|cell| !taken.contains(cell)).take(least - taken.len()),
        );
    }
    Ok(())
}

/// `count` different cells other than the start, or all of them, by Floyd's method.
fn scatter(n: u32, count: usize, dice: &mut Dice) -> Vec<Cell> {
    let n = u64::from(n);
    let first = (n * n).saturating_sub(count as u64).max(1);
    let mut seen = HashSet::with_capacity(count);
    let mut cells: Vec<_> = (first..n * n)
        .map(|highest| {
            let index = Some(dice.within(1..=highest))
                .filter(|index| !seen.contains(index))
                .unwrap_or(highest);
            seen.insert(index);
            Cell { row: (index / n + 1) as u32, col: (index % n + 1) as u32 }
        })
        .collect();
    dice.shuffle(&mut cells);
    cells
}
