//! A case whose numbers lie in slices. It is checked a whole slice at a time, and played there.
//!
//! Numbers are checked many at a time, with no branch for each, so that vector instructions do it.
//! Each condition is a difference that is negative if the condition fails. The differences are
//! joined by `|`, which keeps any sign bit, and only the sign of the result is looked at.

use super::turns::Turns;
use crate::batch::Scratch;
use crate::case::pairs::List;
use crate::work::groups::joined;
use crate::work::prefetch::read_ahead;
use crate::{Case, CaseView, Draft, Error, ErrorKind, Outcome, Place, Poll, Stopped};

#[derive(Clone, Copy)]
pub struct Row<'a, T> {
    pub n: i64,
    pub apples: &'a [[i64; 2]],
    pub turns: T,
}

impl<T: Turns> Row<'_, T> {
    /// The case, checked an item at a time like any other input.
    #[inline(never)]
    pub fn whole(self, draft: &mut Draft) -> Option<&Case> {
        self.check(draft).ok()
    }

    pub fn first_error(self) -> Option<Error> {
        self.check(&mut Draft::default()).err()
    }

    fn check(self, draft: &mut Draft) -> Result<&Case, Error> {
        let at = |list, index| move |error: Error| error.at(Place::Pair(list, index));
        for (list, count) in List::BOTH.into_iter().zip([self.apples.len(), self.turns.count()]) {
            if count > Case::MAX_ITEMS {
                return Err(at(list, Case::MAX_ITEMS)(ErrorKind::OverLimit(list).into()));
            }
        }
        draft.start(self.n.into())?;
        for (index, &[row, col]) in self.apples.iter().enumerate() {
            draft.add_apple(row.into(), col.into()).map_err(at(List::Apples, index))?;
        }
        for (index, (second, way)) in self.turns.each().enumerate() {
            way.ok_or_else(|| Error::invalid("this turn is neither left nor right"))
                .and_then(|way| draft.add_turn(second.into(), way))
                .map_err(at(List::Turns, index))?;
        }
        draft.finish()
    }

    /// `None` if the row is not valid.
    #[inline(always)]
    pub fn play(self, scratch: &mut Scratch, poll: Poll) -> Result<Option<Outcome>, Stopped> {
        if let Some(outcome) = self.play_if_plain(scratch, poll)? {
            return Ok(Some(outcome));
        }
        self.play_whole(scratch, poll)
    }

    #[inline(never)]
    fn play_whole(self, scratch: &mut Scratch, poll: Poll) -> Result<Option<Outcome>, Stopped> {
        self.whole(&mut scratch.draft)
            .map(|case| scratch.engine.play(case.view(), poll))
            .transpose()
    }

    /// `None` unless a [`Draft`] would take the row, and its turns are in order already.
    #[inline(always)]
    pub fn play_if_plain(
        self,
        scratch: &mut Scratch,
        poll: Poll,
    ) -> Result<Option<Outcome>, Stopped> {
        let Row { n, apples, turns } = self;
        let second_of = |turn: Option<(i64, _)>| turn.map_or(1, |(second, _)| second);
        let is_plain = (1..=Case::MAX_SIDE.into()).contains(&n)
            && apples.len().max(turns.count()) <= Case::MAX_ITEMS
            && second_of(turns.each().next()) >= 1
            && second_of(turns.each().next_back()) <= Case::MAX_SECOND as i64
            && turns.are_sound()
            && are_on_board(n, apples);
        if !is_plain {
            return Ok(None);
        }
        scratch.engine.play(CaseView { n: n as u32, apples, turns }, poll).map(Some)
    }
}

/// Whether every apple is on the board and off the start.
#[inline(always)]
fn are_on_board(n: i64, apples: &[[i64; 2]]) -> bool {
    let [signs] = joined::<4, _, _>(apples.len(), |group| {
        read_ahead(&apples[group.clone()]);
        apples[group].iter().map(|&[row, col]| {
            // Negative above or left of the board, and 0 only on the start.
            let from_start = row.wrapping_sub(1) | col.wrapping_sub(1);
            [from_start.wrapping_sub(1) | n.wrapping_sub(row) | n.wrapping_sub(col)]
        })
    });
    signs >= 0
}
