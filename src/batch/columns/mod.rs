//! Batches that lie in flat buffers, as Arrow and NumPy keep them.
//!
//! A row that is not a plain valid case gives no outcome and no message. The caller reads such a
//! row again as Python objects, so that the rarer forms and all the errors have one home.

mod export;
mod offsets;
mod row;
mod turns;

use std::ops::Range;

pub use export::Exported;
pub use offsets::evenly_spaced;
pub use row::Row;
pub use turns::{Lettered, Signed, Turns};

use super::{Batch, Scratch};
use crate::work::prefetch::read_ahead;
use crate::{Case, Draft, Error, Outcome, Poll, Stopped};

/// A batch in one of the layouts below.
pub trait Flat: Batch {
    /// Where a row that is not valid first goes wrong, if it is a row of numbers.
    fn first_error(&self, _index: usize) -> Option<Error> {
        None
    }
}

/// The items that row `index` has.
#[inline(always)]
pub(crate) fn span(offsets: &[i64], index: usize) -> Range<usize> {
    offsets[index] as usize..offsets[index + 1] as usize
}

/// Arrow's lists: the items of all the rows end to end, and the offsets at which rows begin.
pub struct Nested<'a> {
    pub n: &'a [i64],
    pub apple_offsets: &'a [i64],
    pub apples: &'a [[i64; 2]],
    pub turn_offsets: &'a [i64],
    pub turns: Lettered<'a>,
}

impl<'a> Nested<'a> {
    #[inline(always)]
    fn row(&self, index: usize) -> Row<'a, Lettered<'a>> {
        let turns = span(self.turn_offsets, index);
        let (seconds, letters) = (&self.turns.seconds[turns.clone()], &self.turns.letters[turns]);
        let apples = &self.apples[span(self.apple_offsets, index)];
        Row { n: self.n[index], apples, turns: Lettered { seconds, letters } }
    }
}

impl Batch for Nested<'_> {
    fn count(&self) -> usize {
        self.n.len()
    }

    #[inline(always)]
    fn size(&self, index: usize) -> usize {
        1 + span(self.apple_offsets, index).len() + span(self.turn_offsets, index).len()
    }

    fn case<'a>(&self, index: usize, draft: &'a mut Draft) -> Option<&'a Case> {
        self.row(index).whole(draft)
    }

    #[inline(always)]
    fn play(
        &self,
        index: usize,
        scratch: &mut Scratch,
        poll: Poll,
    ) -> Result<Option<Outcome>, Stopped> {
        self.row(index).play(scratch, poll)
    }
}

impl Flat for Nested<'_> {
    fn first_error(&self, index: usize) -> Option<Error> {
        self.row(index).first_error()
    }
}

/// As many pairs for every row, of which those at the end may be padding.
pub struct PaddedPairs<'a> {
    pub width: usize,
    pub pairs: &'a [[i64; 2]],
}

impl<'a> PaddedPairs<'a> {
    /// Without the padding at its end.
    #[inline(always)]
    fn row(&self, index: usize) -> &'a [[i64; 2]] {
        let mut row = &self.pairs[index * self.width..][..self.width];
        let Some(&[padding @ (0 | -1), _]) = row.last() else { return row };
        // A cache line at a time, and then a pair at a time.
        while let Some((before, last)) = row.split_last_chunk::<4>()
            && last.as_flattened().iter().fold(0, |bits, number| bits | (number ^ padding)) == 0
        {
            read_ahead(last);
            row = before;
        }
        while let [before @ .., [0, 0] | [-1, -1]] = row {
            row = before;
        }
        row
    }
}

/// NumPy's arrays of the shapes (B,), (B, K, 2) and (B, L, 2).
pub struct Padded<'a> {
    pub n: &'a [i64],
    pub apples: PaddedPairs<'a>,
    pub turns: PaddedPairs<'a>,
}

impl<'a> Padded<'a> {
    #[inline(always)]
    fn row(&self, index: usize) -> Row<'a, Signed<'a>> {
        Row {
            n: self.n[index],
            apples: self.apples.row(index),
            turns: Signed(self.turns.row(index)),
        }
    }
}

impl Batch for Padded<'_> {
    fn count(&self) -> usize {
        self.n.len()
    }

    #[inline(always)]
    fn size(&self, _index: usize) -> usize {
        1 + self.apples.width + self.turns.width
    }

    fn case<'a>(&self, index: usize, draft: &'a mut Draft) -> Option<&'a Case> {
        self.row(index).whole(draft)
    }

    #[inline(always)]
    fn play(
        &self,
        index: usize,
        scratch: &mut Scratch,
        poll: Poll,
    ) -> Result<Option<Outcome>, Stopped> {
        self.row(index).play(scratch, poll)
    }
}

impl Flat for Padded<'_> {
    fn first_error(&self, index: usize) -> Option<Error> {
        self.row(index).first_error()
    }
}
