//! Batches that lie in flat buffers, as Arrow keeps them.
//!
//! A row that is not a plain valid case gives no outcome and no message. The caller reads such a
//! row again as Python objects, so that the rarer forms and all the errors have one home.

use std::ops::Range;

use crate::batch::{Batch, Scratch};
use crate::read::{Content, Entry};
use crate::{Case, Draft, Outcome, Poll, Side, Stopped};

/// The items that row `index` has.
fn row(offsets: &[i64], index: usize) -> Range<usize> {
    offsets[index] as usize..offsets[index + 1] as usize
}

/// A list of pairs for each row.
pub struct Pairs<'a, T> {
    pub offsets: &'a [i64],
    /// 1 where each half has a buffer of its own, and 2 where they alternate in one.
    pub stride: usize,
    pub firsts: &'a [i64],
    pub seconds: &'a [T],
}

impl<T: Copy> Pairs<'_, T> {
    fn row(&self, index: usize) -> impl ExactSizeIterator<Item = (i128, T)> {
        let places = row(self.offsets, index).map(|item| item * self.stride);
        places.map(|place| (self.firsts[place].into(), self.seconds[place]))
    }
}

pub struct Table<'a> {
    pub sides: &'a [i64],
    pub apples: Pairs<'a, i64>,
    pub turns: Pairs<'a, u8>,
}

impl Table<'_> {
    fn read<'d>(&self, index: usize, draft: &'d mut Draft) -> Option<&'d Case> {
        draft.start(self.sides[index].into()).ok()?;
        for (row, col) in self.apples.row(index) {
            draft.add_apple(row, col.into()).ok()?;
        }
        for (second, letter) in self.turns.row(index) {
            draft.add_turn(second, Side::from_letter(letter)?).ok()?;
        }
        draft.finish().ok()
    }
}

impl Batch for Table<'_> {
    fn count(&self) -> usize {
        self.sides.len()
    }

    fn size(&self, index: usize) -> usize {
        1 + self.apples.row(index).len() + self.turns.row(index).len()
    }

    fn play(
        &self,
        index: usize,
        scratch: &mut Scratch,
        poll: Poll,
    ) -> Result<Option<Outcome>, Stopped> {
        self.read(index, &mut scratch.draft).map(|case| scratch.engine.play(case, poll)).transpose()
    }
}

/// One case's text for each row.
pub struct Texts<'a> {
    pub offsets: &'a [i64],
    pub bytes: &'a [u8],
}

impl Texts<'_> {
    fn text(&self, index: usize) -> &[u8] {
        &self.bytes[row(self.offsets, index)]
    }
}

impl Batch for Texts<'_> {
    fn count(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }

    fn size(&self, index: usize) -> usize {
        1 + self.text(index).len() / 2
    }

    fn play(
        &self,
        index: usize,
        scratch: &mut Scratch,
        poll: Poll,
    ) -> Result<Option<Outcome>, Stopped> {
        match crate::read::only_entry(self.text(index), poll)? {
            Ok(Entry { content: Content::Case(case), .. }) => {
                scratch.engine.play(&case, poll).map(Some)
            }
            _ => Ok(None),
        }
    }
}
