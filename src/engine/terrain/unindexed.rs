//! Apples left in their list, for a game that is over before an index would pay.

use super::{AppleIndex, key};
use crate::case::geometry::Pose;
use crate::work::groups::joined;
use crate::{Apple, CaseView, TurnList};

/// Each run looks through all the apples. None is removed, so no cell may be entered twice.
pub struct Unindexed<'a, A>(&'a [A]);

impl<'a, A> Unindexed<'a, A> {
    /// A snake needs a fourth run to come back to a cell.
    const MOST_RUNS: usize = 3;

    /// If one of the first runs is as long as the board, and so must end the game.
    #[inline(always)]
    pub fn if_soon_over(case: CaseView<'a, A, impl TurnList>) -> Option<Self> {
        let mut begun = 0;
        for run in 0..Self::MOST_RUNS {
            let due = case.turns.second(run);
            if due - begun >= case.n.into() {
                return Some(Unindexed(case.apples));
            }
            begun = due;
        }
        None
    }
}

impl<A: Apple> AppleIndex for Unindexed<'_, A> {
    #[inline(always)]
    fn pick(&mut self, head: Pose, cells: u32) -> u32 {
        let Unindexed(apples) = *self;
        let first = key(head.line, head.span(cells).0);
        // Under `cells` just for the apples on the run.
        let place_of = |apple: &A| {
            let cell = apple.cell();
            let key = key(cell.row, cell.col);
            (if head.vertical { key.rotate_left(32) } else { key }).wrapping_sub(first)
        };
        // An apple may be listed twice, so it is the distinct places that count.
        if cells >= u128::BITS {
            let places = apples.iter().map(place_of);
            return count_distinct(places.filter(|&place| place < cells.into()).collect());
        }
        let bit = |place: u64| if place < 64 { 1 << place } else { 0 };
        let [low, high] = joined::<4, _, _>(apples.len(), |group| {
            let places = apples[group].iter().map(place_of);
            places.map(|place| [bit(place), bit(place.wrapping_sub(64))])
        });
        ((u128::from(high as u64) << 64 | u128::from(low as u64)) & ((1 << cells) - 1)).count_ones()
    }
}

fn count_distinct(mut places: Vec<u64>) -> u32 {
    places.sort_unstable();
    places.dedup();
    places.len() as u32
}
