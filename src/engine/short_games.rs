//! Games that are played to their end on a grid of 16-bit cells, which stays in the nearest cache.

use super::grid_walk::{GridWalk, TAPE};
use super::snake::Snake;
use crate::work::prefetch::Following;
use crate::{Apple, CaseView, Outcome, TurnList};

#[derive(Clone, Debug, Default)]
pub struct ShortGames {
    grid: GridWalk<u16>,
    blank: GridWalk<u16>,
}

impl ShortGames {
    #[inline(always)]
    pub fn suit(case: CaseView<impl Apple, impl TurnList>) -> bool {
        GridWalk::<u16>::has_stamps_for(case.latest_turn() + u64::from(case.n))
    }

    /// Inlined beside the other storages, its loop would lose its registers to them.
    #[inline(never)]
    pub fn play(&mut self, case: CaseView<impl Apple, impl TurnList>) -> Outcome {
        let mut next_apples = Following::after(case.apples);
        let mut next_turns = Following::after(case.turns.in_memory());
        let mut snake = Snake::default();
        self.grid.clear_like(&mut self.blank, case.n);
        self.grid.add_apples(case.apples);
        self.grid.walk::<TAPE>(&mut snake, u64::MAX, case.turns, || {
            // Enough for an apple and a turn in each second of the tape.
            next_apples.fetch::<16>();
            next_turns.fetch::<8>();
        });
        snake.crashed()
    }
}
