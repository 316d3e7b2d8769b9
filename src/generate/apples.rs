//! Apples for a path: on it, to decide how the game ends, and off it, to make up the number.

use foldhash::{HashSet, HashSetExt};

use super::dice::Dice;
use super::path::Path;
use crate::engine::terrain::{AppleIndex, SortedApples};
use crate::work::poll::now_and_then;
use crate::{Cell, Poll, Stopped};

/// Up to `count` different cells that the head is on at `seconds`.
pub fn on_path(
    path: &Path,
    count: usize,
    seconds: impl Iterator<Item = u64>,
    poll: Poll,
) -> Result<Vec<Cell>, Stopped> {
    let (mut seen, mut cells) = (HashSet::with_capacity(count), Vec::new());
    for (pass, second) in seconds.take(if count == 0 { 0 } else { usize::MAX }).enumerate() {
        now_and_then(pass, poll)?;
        let cell = path.cell_at(second);
        if cell != Cell::START && seen.insert(cell) {
            cells.push(cell);
            if cells.len() == count {
                break;
            }
        }
    }
    Ok(cells)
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
    let candidates = scatter(path.n, missing + spare, dice, poll)?;
    let mut untouched = SortedApples::default();
    untouched.load(&candidates, poll)?;
    for (pass, (start, cells)) in path.runs().filter(|&(_, cells)| cells > 0).enumerate() {
        now_and_then(pass, poll)?;
        untouched.pick(start, cells);
    }
    add_until(wanted, apples, &candidates, |cell| untouched.has_apple(cell), poll)?;
    if apples.len() < least {
        let mut taken = HashSet::with_capacity(apples.len());
        for piece in apples.chunks(8192) {
            poll()?;
            taken.extend(piece.iter().copied());
        }
        add_until(least, apples, &candidates, |cell| !taken.contains(&cell), poll)?;
    }
    Ok(())
}

fn add_until(
    count: usize,
    apples: &mut Vec<Cell>,
    candidates: &[Cell],
    is_free: impl Fn(Cell) -> bool,
    poll: Poll,
) -> Result<(), Stopped> {
    for piece in candidates.chunks(8192) {
        poll()?;
        apples.extend(piece.iter().filter(|&&cell| is_free(cell)).take(count - apples.len()));
    }
    Ok(())
}

/// `count` different cells other than the start, or all of them.
pub fn scatter(n: u32, count: usize, dice: &mut Dice, poll: Poll) -> Result<Vec<Cell>, Stopped> {
    let n = u64::from(n);
    let cell = |index| Cell { row: (index / n + 1) as u32, col: (index % n + 1) as u32 };
    let mut cells: Vec<_> = dice.different(count, n * n - 1, poll)?.into_iter().map(cell).collect();
    dice.shuffle(&mut cells);
    Ok(cells)
}
