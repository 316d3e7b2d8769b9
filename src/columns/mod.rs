//! Batches that lie in flat buffers, as Arrow and NumPy keep them.
//!
//! A row that is not a plain valid case gives no outcome and no message. The caller reads such a
//! row again as Python objects, so that the rarer forms and all the errors have one home.

mod export;
mod offsets;
mod row;
mod turns;

use std::ops::Range;
use std::sync::OnceLock;

pub use export::Exported;
pub use offsets::evenly_spaced;
pub use row::{Row, RowFault};
pub use turns::{Lettered, Signed, Turns};

use crate::batch::{Batch, Scratch};
use crate::prefetch::read_ahead;
use crate::read::{List, ListColumn, only_case};
use crate::{Case, Draft, Outcome, Poll, Stopped, uninterrupted};

/// A batch in one of the layouts below.
pub trait Flat: Batch {
    /// Where a row that is not valid first goes wrong, if it is a row of numbers.
    fn first_fault(&self, _index: usize) -> Option<RowFault> {
        None
    }
}

/// The items that row `index` has.
#[inline(always)]
fn span(offsets: &[i64], index: usize) -> Range<usize> {
    offsets[index] as usize..offsets[index + 1] as usize
}

/// Arrow's lists: the items of all the rows end to end, and the offsets at which rows begin.
pub struct Table<'a> {
    pub n: &'a [i64],
    pub apple_offsets: &'a [i64],
    pub apples: &'a [[i64; 2]],
    pub turn_offsets: &'a [i64],
    pub turns: Lettered<'a>,
}

impl<'a> Table<'a> {
    #[inline(always)]
    fn row(&self, index: usize) -> Row<'a, Lettered<'a>> {
        let turns = span(self.turn_offsets, index);
        let (seconds, letters) = (&self.turns.seconds[turns.clone()], &self.turns.letters[turns]);
        let apples = &self.apples[span(self.apple_offsets, index)];
        Row { n: self.n[index], apples, turns: Lettered { seconds, letters } }
    }
}

impl Batch for Table<'_> {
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

impl Flat for Table<'_> {
    fn first_fault(&self, index: usize) -> Option<RowFault> {
        self.row(index).first_fault()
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
    fn first_fault(&self, index: usize) -> Option<RowFault> {
        self.row(index).first_fault()
    }
}

/// A text for each row. As a batch, each is a whole case.
pub struct Texts<'a> {
    pub offsets: &'a [i64],
    pub bytes: &'a [u8],
}

impl Texts<'_> {
    /// A longer text is left to the caller, whose reading answers Ctrl-C.
    const LONGEST_UNPOLLED: usize = 1 << 22;

    fn text(&self, index: usize) -> Option<&[u8]> {
        Some(&self.bytes[span(self.offsets, index)])
            .filter(|text| text.len() <= Self::LONGEST_UNPOLLED)
    }
}

impl Batch for Texts<'_> {
    fn count(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }

    #[inline(always)]
    fn size(&self, index: usize) -> usize {
        1 + span(self.offsets, index).len() / 4
    }

    #[inline]
    fn case<'a>(&self, index: usize, draft: &'a mut Draft) -> Option<&'a Case> {
        let text = self.text(index)?;
        uninterrupted(|poll| only_case(text, draft, poll)).ok()
    }
}

impl Flat for Texts<'_> {}

/// A table as it comes from a spreadsheet: one text lists a row's apples, and one its turns.
pub struct Listed<'a> {
    n: &'a [i64],
    apples: Texts<'a>,
    turns: Texts<'a>,
    /// It is learnt when a row is first read.
    written_as: OnceLock<[ListColumn; 2]>,
}

impl<'a> Listed<'a> {
    /// About this many rows, spread over the batch, show how its lists are written.
    const LOOKED_AT: usize = 32;

    pub fn new(n: &'a [i64], apples: Texts<'a>, turns: Texts<'a>) -> Listed<'a> {
        Listed { n, apples, turns, written_as: OnceLock::new() }
    }

    fn learn(&self) -> [ListColumn; 2] {
        [(List::Apples, &self.apples), (List::Turns, &self.turns)].map(|(list, texts)| {
            let rows = (0..self.n.len()).step_by(1 + self.n.len() / Self::LOOKED_AT);
            ListColumn::like(list, rows.filter_map(|row| str::from_utf8(texts.text(row)?).ok()))
        })
    }
}

impl Batch for Listed<'_> {
    fn count(&self) -> usize {
        self.n.len()
    }

    #[inline(always)]
    fn size(&self, index: usize) -> usize {
        self.apples.size(index) + self.turns.size(index)
    }

    fn case<'a>(&self, index: usize, draft: &'a mut Draft) -> Option<&'a Case> {
        draft.start(self.n[index].into()).ok()?;
        let [apples, turns] = self.written_as.get_or_init(|| self.learn());
        apples.add(self.apples.text(index)?, draft)?;
        turns.add(self.turns.text(index)?, draft)?;
        draft.finish().ok()
    }
}

impl Flat for Listed<'_> {}
