//! Many games that step together.
//!
//! A game on a small board has a lane of a [`Pack`]. Any other is a full [`Game`], which a packed
//! one also becomes when it outlives its 16-bit clock.

mod pack;
mod restart;

use std::collections::BTreeMap;
use std::sync::Arc;

use multiversion::multiversion;

use super::picture;
use crate::{Case, Game, Way, uninterrupted};
pub use pack::Status;
use pack::{BLOCKED, Block, LANES, Pack};
pub use restart::GamesError;

/// The parts of a game that most steps do not touch.
#[derive(Clone, Debug)]
struct Slot {
    case: Arc<Case>,
    /// Its share of `Games::cells`, which may be more than its board now needs.
    first_cell: u32,
    room: u32,
    earlier_turns: Vec<Block>,
}

#[derive(Debug)]
pub struct Games {
    slots: Vec<Slot>,
    /// Game `index` has lane `index % LANES` of pack `index / LANES`. A full game's is vacant.
    packs: Vec<Pack>,
    /// The boards of the packed games, after one cell for the vacant lanes.
    cells: Vec<u16>,
    full: BTreeMap<usize, Game>,
}

impl Default for Games {
    fn default() -> Games {
        Games { slots: vec![], packs: vec![], cells: vec![BLOCKED], full: BTreeMap::new() }
    }
}

impl Games {
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// The side of the largest board.
    pub fn side(&self) -> u32 {
        let of_full_games = self.full.values().map(|game| game.case().n);
        self.packs.iter().map(Pack::largest_side).chain(of_full_games).max().unwrap_or(0)
    }

    /// Plays a second of each game, and says which are alive. A turn is 1 for right, -1 for left,
    /// or 0.
    ///
    /// # Panics
    /// Unless there is one turn for each game.
    pub fn step(&mut self, turns: &[i8]) -> Vec<bool> {
        assert_eq!(turns.len(), self.count());
        let mut alive = Vec::with_capacity(self.packs.len() * LANES);
        let outliving = step_packs(self, turns, &mut alive);
        alive.truncate(self.count());
        for (&index, game) in &mut self.full {
            if let Some(way) = Way::from_sign(turns[index].into()).filter(|_| game.can_steer()) {
                game.steer(way).expect("it can be steered");
            }
            alive[index] = game.step();
        }
        for index in outliving {
            self.full.insert(index, self.game(index));
            self.packs[index / LANES].vacate(index % LANES);
        }
        alive
    }

    /// For each game, whether going straight, right and left is allowed now and survives.
    pub fn safe_turns(&mut self) -> Vec<[bool; 3]> {
        let mut safe = self.of_each_lane(|pack, lane| pack.safe_turns(lane, &self.cells));
        for (&index, game) in &mut self.full {
            for choice in game.safe_turns() {
                safe[index][choice.map_or(0, |way| if way == Way::Right { 1 } else { 2 })] = true;
            }
        }
        safe
    }

    /// A value for each game.
    #[inline]
    pub fn column<T>(&self, value: impl Fn(Status) -> T) -> Vec<T> {
        let mut values = self.of_each_lane(|pack, lane| value(pack.status(lane)));
        for (&index, game) in &self.full {
            values[index] = value(Status {
                time: game.time(),
                head: game.head(),
                heading: game.heading(),
                length: game.length(),
                apples_left: game.apples_left() as u32,
                over: game.outcome().is_some(),
            });
        }
        values
    }

    #[inline(always)]
    fn of_each_lane<T>(&self, value: impl Fn(&Pack, usize) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.packs.len() * LANES);
        for pack in &self.packs {
            values.extend((0..LANES).map(|lane| value(pack, lane)));
        }
        values.truncate(self.count());
        values
    }

    /// An independent game in the same state. A packed one is played again on the engine.
    pub fn game(&self, index: usize) -> Game {
        if let Some(game) = self.full.get(&index) {
            return game.clone();
        }
        let (slot, pack, lane) = (&self.slots[index], &self.packs[index / LANES], index % LANES);
        uninterrupted(|poll| {
            let mut game = Game::new(slot.case.clone(), poll)?;
            for turn in pack.steered(lane, &slot.earlier_turns) {
                game.advance(turn.second() - game.time(), poll)?;
                game.steer(turn.way()).expect("this turn has been made once");
            }
            game.advance(pack.status(lane).time - game.time(), poll)?;
            Ok(game)
        })
    }

    /// Fills a `side` by `side` picture for each game. No board is larger than that.
    pub fn draw(&self, pictures: &mut [u8], side: usize) {
        draw_packs(self, pictures, side);
        for (&index, game) in &self.full {
            let picture = &mut pictures[index * side * side..][..side * side];
            let n = game.case().n as usize;
            picture.chunks_mut(side).take(n).for_each(|row| row[..n].fill(picture::EMPTY));
            game.draw(picture, side);
        }
    }
}

/// Adds to `alive` for every lane, and gives the games that have reached a pack's last second.
#[multiversion(targets("x86_64+avx2"))]
fn step_packs(games: &mut Games, turns: &[i8], alive: &mut Vec<bool>) -> Vec<usize> {
    let Games { slots, packs, cells, .. } = games;
    let (whole, rest) = turns.as_chunks::<LANES>();
    let mut last = [0; LANES];
    last[..rest.len()].copy_from_slice(rest);
    let mut outliving = Vec::new();
    for (number, (pack, turns)) in packs.iter_mut().zip(whole.iter().chain([&last])).enumerate() {
        let has_paused = pack.step(turns, cells);
        alive.extend_from_slice(&pack.alive);
        if !has_paused {
            continue;
        }
        for (lane, slot) in slots[number * LANES..].iter_mut().take(LANES).enumerate() {
            if pack.is_paused(lane) {
                pack.resume(lane, &slot.case.turns, &mut slot.earlier_turns);
                if pack.status(lane).time == u64::from(Pack::LAST_SECOND) {
                    outliving.push(number * LANES + lane);
                }
            }
        }
    }
    outliving
}

#[multiversion(targets("x86_64+avx2"))]
fn draw_packs(games: &Games, pictures: &mut [u8], side: usize) {
    let size = (side * side).max(1);
    for (pack, pictures) in games.packs.iter().zip(pictures.chunks_mut(LANES * size)) {
        for (lane, picture) in (0..LANES).zip(pictures.chunks_exact_mut(size)) {
            pack.draw(lane, &games.cells, picture, side);
        }
    }
}
