//! Checked cases, laid end to end.

use super::{Batch, Scratch};
use crate::{Case, CaseView, Cell, Draft, Outcome, Poll, Stopped, Turn};

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// 0 for a row that holds no case.
    n: u32,
    apples_end: usize,
    turns_end: usize,
}

#[derive(Debug, Default)]
pub struct CaseList {
    entries: Vec<Entry>,
    apples: Vec<Cell>,
    turns: Vec<Turn>,
}

impl CaseList {
    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.apples.clear();
        self.turns.clear();
    }

    /// The apples and turns that it has memory for.
    pub fn capacity(&self) -> usize {
        self.apples.capacity() + self.turns.capacity()
    }

    #[inline]
    pub fn push(&mut self, case: Option<&Case>) {
        if let Some(case) = case {
            self.apples.extend_from_slice(&case.apples);
            self.turns.extend_from_slice(&case.turns);
        }
        let n = case.map_or(0, Case::n);
        self.entries.push(Entry { n, apples_end: self.apples.len(), turns_end: self.turns.len() });
    }

    pub fn append(&mut self, other: &CaseList) {
        self.entries.extend(other.entries.iter().map(|entry| Entry {
            n: entry.n,
            apples_end: self.apples.len() + entry.apples_end,
            turns_end: self.turns.len() + entry.turns_end,
        }));
        self.apples.extend_from_slice(&other.apples);
        self.turns.extend_from_slice(&other.turns);
    }

    pub fn is_sound(&self, index: usize) -> bool {
        self.entries[index].n > 0
    }

    #[inline(always)]
    pub fn copy_to<'d>(&self, index: usize, draft: &'d mut Draft) -> Option<&'d Case> {
        if !self.is_sound(index) {
            return None;
        }
        let (apples, turns) = self.lists(index);
        let case = draft.start_unchecked(self.entries[index].n);
        case.apples.extend_from_slice(apples);
        case.turns.extend_from_slice(turns);
        Some(case)
    }

    #[inline(always)]
    fn lists(&self, index: usize) -> (&[Cell], &[Turn]) {
        let before = if index == 0 { Entry::default() } else { self.entries[index - 1] };
        let entry = self.entries[index];
        let apples = &self.apples[before.apples_end..entry.apples_end];
        (apples, &self.turns[before.turns_end..entry.turns_end])
    }
}

impl Batch for CaseList {
    fn count(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    fn size(&self, index: usize) -> usize {
        let (apples, turns) = self.lists(index);
        1 + apples.len() + turns.len()
    }

    #[inline(always)]
    fn case<'a>(&self, index: usize, draft: &'a mut Draft) -> Option<&'a Case> {
        self.copy_to(index, draft)
    }

    #[inline(always)]
    fn play(
        &self,
        index: usize,
        scratch: &mut Scratch,
        poll: Poll,
    ) -> Result<Option<Outcome>, Stopped> {
        let (n, (apples, turns)) = (self.entries[index].n, self.lists(index));
        if n == 0 {
            return Ok(None);
        }
        scratch.engine.play(CaseView { n, apples, turns }, poll).map(Some)
    }
}
