//! Batches whose rows are texts in flat buffers, as a dataframe's columns of strings are.

use std::sync::OnceLock;

use super::only_case;
use super::pattern::ListColumn;
use crate::batch::Batch;
use crate::batch::columns::{Flat, span};
use crate::case::pairs::List;
use crate::{Case, Draft, uninterrupted};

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
