//! Putting games on boards, old or new. All that can fail is done before any game changes.

use std::collections::TryReserveError;
use std::fmt;
use std::sync::Arc;

use super::pack::{BLOCKED, LANES, Pack};
use super::{Games, Slot};
use crate::work::poll::now_and_then;
use crate::{Case, Game, Poll, Stopped};

/// About the most that a full game takes, in bytes: in all, and for each apple or turn.
const FULL_GAME_BYTES: usize = 4096;
const ITEM_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GamesError {
    /// The poll asked for that.
    Stopped,
    TooLittleMemory,
}

impl fmt::Display for GamesError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            GamesError::Stopped => Stopped.fmt(f),
            GamesError::TooLittleMemory => {
                f.write_str("there is too little memory for so many boards")
            }
        }
    }
}

impl std::error::Error for GamesError {}

impl From<Stopped> for GamesError {
    fn from(_: Stopped) -> GamesError {
        GamesError::Stopped
    }
}

impl From<TryReserveError> for GamesError {
    fn from(_: TryReserveError) -> GamesError {
        GamesError::TooLittleMemory
    }
}

impl Games {
    /// A game at second 0 for each case. No case may have repeated apples.
    pub fn new(cases: &[&Case], poll: Poll) -> Result<Games, GamesError> {
        require_memory(cases.iter().map(|case| size_of::<Case>() * 2 + 8 * case.size()).sum())?;
        let mut games = Games::default();
        let blank = Slot { case: Arc::default(), first_cell: 0, room: 0, earlier_turns: vec![] };
        games.slots.try_reserve_exact(cases.len())?;
        games.slots.resize(cases.len(), blank);
        games.packs.try_reserve_exact(cases.len().div_ceil(LANES))?;
        games.packs.resize(cases.len().div_ceil(LANES), Pack::VACANT);
        let indices: Vec<usize> = (0..cases.len()).collect();
        games.reset_to(&indices, cases, poll)?;
        Ok(games)
    }

    /// Games in the states that these are in.
    pub fn from_games(given: &[&Game], poll: Poll) -> Result<Games, GamesError> {
        let cases: Vec<&Case> = given.iter().map(|game| &**game.case()).collect();
        let mut games = Games::new(&cases, poll)?;
        for (index, &game) in given.iter().enumerate() {
            now_and_then(index, poll)?;
            let (pack, lane) = (&mut games.packs[index / LANES], index % LANES);
            if Pack::suits(game.case()) && game.time() < Pack::LAST_SECOND.into() {
                pack.adopt(lane, game, &mut games.cells, &mut games.slots[index].earlier_turns);
            } else {
                pack.vacate(lane);
                games.full.insert(index, game.clone());
            }
        }
        Ok(games)
    }

    pub fn try_clone(&self) -> Result<Games, GamesError> {
        fn copied<T: Clone>(items: &[T]) -> Result<Vec<T>, TryReserveError> {
            let mut copy = Vec::new();
            copy.try_reserve_exact(items.len())?;
            copy.extend_from_slice(items);
            Ok(copy)
        }
        let (slots, packs, cells) =
            (copied(&self.slots)?, copied(&self.packs)?, copied(&self.cells)?);
        require_memory(self.full.values().map(|game| full_game_bytes(game.case())).sum())?;
        Ok(Games { slots, packs, cells, full: self.full.clone() })
    }

    /// About how many apples and turns [`Games::reset`] would have to set up.
    pub fn cost_of_reset(&self, indices: &[usize]) -> usize {
        let full_games = indices.iter().filter_map(|index| self.full.get(index));
        16 * indices.len() + full_games.map(|game| game.case().size()).sum::<usize>()
    }

    /// Puts games back to second 0 on the boards that they have.
    pub fn reset(&mut self, indices: &[usize], poll: Poll) -> Result<(), Stopped> {
        let mut full_games = Vec::new();
        for &index in indices.iter().filter(|index| self.full.contains_key(index)) {
            now_and_then(full_games.len(), poll)?;
            if !Pack::suits(&self.slots[index].case) {
                full_games.push((index, Game::new(self.slots[index].case.clone(), poll)?));
            }
        }
        self.full.extend(full_games);
        self.start_packed(indices);
        Ok(())
    }

    /// Puts games at second 0 of new cases, one for each index. On an error no game has changed.
    pub fn reset_to(
        &mut self,
        indices: &[usize],
        cases: &[&Case],
        poll: Poll,
    ) -> Result<(), GamesError> {
        let unsuited = || cases.iter().filter(|case| !Pack::suits(case));
        require_memory(unsuited().map(|case| full_game_bytes(case)).sum())?;
        let mut full_games = Vec::new();
        for &case in unsuited() {
            now_and_then(full_games.len(), poll)?;
            full_games.push(Game::new(Arc::new(case.clone()), poll)?);
        }
        self.make_room(indices, cases)?;

        let mut full_games = full_games.into_iter();
        for (&index, &case) in indices.iter().zip(cases) {
            if Pack::suits(case) {
                self.slots[index].replace_case(case);
            } else {
                let game = full_games.next().expect("one was made for each such case");
                self.slots[index].case = game.case().clone();
                self.packs[index / LANES].vacate(index % LANES);
                self.full.insert(index, game);
            }
        }
        // In the loop above, each case's atomic count would wait for the board before it.
        self.start_packed(indices);
        Ok(())
    }

    /// Starts those of these games whose cases suit a pack.
    fn start_packed(&mut self, indices: &[usize]) {
        for &index in indices {
            let Slot { case, first_cell, earlier_turns, .. } = &mut self.slots[index];
            if !Pack::suits(case) {
                continue;
            }
            earlier_turns.clear();
            self.packs[index / LANES].start(index % LANES, case, *first_cell, &mut self.cells);
            if !self.full.is_empty() {
                self.full.remove(&index);
            }
        }
    }

    /// Gives each of these games enough cells for its case, and keeps every board as it is.
    ///
    /// A game that needs more than it has moves to the end of the cells. When no spare cells are
    /// left there, all the boards are laid out afresh, which closes the gaps.
    fn make_room(&mut self, indices: &[usize], cases: &[&Case]) -> Result<(), GamesError> {
        let lacks = |slots: &[Slot], index: usize, case: &Case| {
            Some(case.n)
                .filter(|_| Pack::suits(case))
                .map(|n| n * n)
                .filter(|&need| need > slots[index].room)
        };
        let pairs = || indices.iter().zip(cases);
        let wanted: usize = pairs()
            .filter_map(|(&index, case)| lacks(&self.slots, index, case))
            .map(|need| need as usize)
            .sum();
        if wanted == 0 {
            return Ok(());
        }
        if self.cells.len() + wanted > self.cells.capacity() {
            self.lay_out_afresh(wanted)?;
        }
        for (&index, case) in pairs() {
            if let Some(need) = lacks(&self.slots, index, case) {
                // The old board is not copied, as nothing can fail before the new one is laid.
                self.slots[index].first_cell = self.cells.len() as u32;
                self.slots[index].room = need;
                self.cells.resize(self.cells.len() + need as usize, 0);
            }
        }
        Ok(())
    }

    /// With at least `wanted` spare cells at the end.
    fn lay_out_afresh(&mut self, wanted: usize) -> Result<(), GamesError> {
        let held: usize = self.slots.iter().map(|slot| slot.room as usize).sum();
        let capacity = 1 + held + wanted + held / 4;
        if u32::try_from(capacity).is_err() {
            return Err(GamesError::TooLittleMemory);
        }
        let mut cells = Vec::new();
        cells.try_reserve_exact(capacity)?;
        cells.push(BLOCKED);
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let board = &self.cells[slot.first_cell as usize..][..slot.room as usize];
            slot.first_cell = cells.len() as u32;
            self.packs[index / LANES].relocate(index % LANES, slot.first_cell);
            cells.extend_from_slice(board);
        }
        self.cells = cells;
        Ok(())
    }
}

impl Slot {
    /// Into the old case's memory, unless a copy of the games shares that or it is far too large.
    #[inline]
    fn replace_case(&mut self, case: &Case) {
        match Arc::get_mut(&mut self.case).filter(|old| old.size() <= 4 * case.size() + 64) {
            Some(old) => {
                old.n = case.n;
                old.apples.clone_from(&case.apples);
                old.turns.clone_from(&case.turns);
            }
            None => self.case = Arc::new(case.clone()),
        }
    }
}

fn full_game_bytes(case: &Case) -> usize {
    FULL_GAME_BYTES + ITEM_BYTES * case.size()
}

/// Tries whether so much can be had, before it is taken in small pieces whose failure would abort.
fn require_memory(bytes: usize) -> Result<(), TryReserveError> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(bytes)?;
    std::hint::black_box(probe);
    Ok(())
}
