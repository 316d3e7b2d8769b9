//! Batches that lie in flat buffers, as Arrow and NumPy keep them.
//!
//! A row that is not a plain valid case gives no outcome and no message. The caller reads such a
//! row again as Python objects, so that the rarer forms and all the errors have one home.

use std::ops::Range;

use crate::batch::Batch;
use crate::read::{Content, clean_case, only_entry};
use crate::{Case, Draft, Way, uninterrupted};

/// The items that row `index` has.
fn row(offsets: &[i64], index: usize) -> Range<usize> {
    offsets[index] as usize..offsets[index + 1] as usize
}

#[inline]
fn drafted(
    draft: &mut Draft,
    n: i64,
    apples: impl Iterator<Item = (i64, i64)>,
    turns: impl Iterator<Item = (i64, Option<Way>)>,
) -> Option<&Case> {
    draft.start(n.into()).ok()?;
    for (row, col) in apples {
        draft.add_apple(row.into(), col.into()).ok()?;
    }
    for (second, way) in turns {
        draft.add_turn(second.into(), way?).ok()?;
    }
    draft.finish().ok()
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
    fn row(&self, index: usize) -> impl ExactSizeIterator<Item = (i64, T)> {
        let places = row(self.offsets, index).map(|item| item * self.stride);
        places.map(|place| (self.firsts[place], self.seconds[place]))
    }
}

pub struct Table<'a> {
    pub n: &'a [i64],
    pub apples: Pairs<'a, i64>,
    pub turns: Pairs<'a, u8>,
}

impl Batch for Table<'_> {
    fn count(&self) -> usize {
        self.n.len()
    }

    fn size(&self, index: usize) -> usize {
        1 + self.apples.row(index).len() + self.turns.row(index).len()
    }

    #[inline]
    fn case<'a>(&self, index: usize, draft: &'a mut Draft) -> Option<&'a Case> {
        let turns =
            self.turns.row(index).map(|(second, letter)| (second, Way::from_letter(letter)));
        drafted(draft, self.n[index], self.apples.row(index), turns)
    }
}

/// As many pairs for every row, of which those at the end may be padding.
pub struct PaddedPairs<'a> {
    pub width: usize,
    pub pairs: &'a [[i64; 2]],
}

impl PaddedPairs<'_> {
    fn row(&self, index: usize) -> impl Iterator<Item = (i64, i64)> {
        let mut row = &self.pairs[index * self.width..][..self.width];
        // Zero only for (0, 0) and (-1, -1). Eight are looked at in one go, as there may be many.
        let content = |&[first, second]: &[i64; 2]| (first ^ second) | (first ^ first >> 1);
        while let Some((rest, last)) = row.split_last_chunk::<8>()
            && last.iter().fold(0, |any, pair| any | content(pair)) == 0
        {
            row = rest;
        }
        let used = row.iter().rposition(|pair| content(pair) != 0).map_or(0, |last| last + 1);
        row[..used].iter().map(|&[first, second]| (first, second))
    }
}

/// A turn is a second, and 1 for right or -1 for left.
pub struct Padded<'a> {
    pub n: &'a [i64],
    pub apples: PaddedPairs<'a>,
    pub turns: PaddedPairs<'a>,
}

impl Batch for Padded<'_> {
    fn count(&self) -> usize {
        self.n.len()
    }

    fn size(&self, _index: usize) -> usize {
        1 + self.apples.width + self.turns.width
    }

    #[inline]
    fn case<'a>(&self, index: usize, draft: &'a mut Draft) -> Option<&'a Case> {
        let turns = self.turns.row(index).map(|(second, sign)| {
            let way = if sign > 0 { Way::Right } else { Way::Left };
            (second, (sign.unsigned_abs() == 1).then_some(way))
        });
        drafted(draft, self.n[index], self.apples.row(index), turns)
    }
}

/// One case's text for each row.
pub struct Texts<'a> {
    pub offsets: &'a [i64],
    pub bytes: &'a [u8],
}

impl Texts<'_> {
    /// A longer text is left to the caller, whose reading answers Ctrl-C.
    const LONGEST_UNPOLLED: usize = 1 << 22;
}

impl Batch for Texts<'_> {
    fn count(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }

    fn size(&self, index: usize) -> usize {
        1 + row(self.offsets, index).len() / 4
    }

    #[inline]
    fn case<'a>(&self, index: usize, draft: &'a mut Draft) -> Option<&'a Case> {
        let text = &self.bytes[row(self.offsets, index)];
        if text.len() > Self::LONGEST_UNPOLLED {
            return None;
        }
        if clean_case(text, draft).is_some() {
            return draft.finish().ok();
        }
        match uninterrupted(|poll| only_entry(text, poll)).ok()?.content {
            Content::Case(case) => Some(draft.hold(case)),
            Content::Json(_) => None,
        }
    }
}

/// Cases laid out as Arrow's lists. The offsets count pairs.
pub struct Flat {
    pub n: Vec<i64>,
    pub apple_offsets: Vec<i32>,
    pub cells: Vec<i64>,
    pub turn_offsets: Vec<i32>,
    pub seconds: Vec<i64>,
    pub letters: Vec<u8>,
}

impl Flat {
    pub fn of(cases: &[&Case]) -> Flat {
        let offsets = |count: fn(&Case) -> usize| {
            let ends = cases.iter().scan(0, |end, case| {
                *end += count(case) as i32;
                Some(*end)
            });
            std::iter::once(0).chain(ends).collect::<Vec<_>>()
        };
        let (apple_offsets, turn_offsets) =
            (offsets(|case| case.apples.len()), offsets(|case| case.turns.len()));
        let turns = turn_offsets[cases.len()] as usize;
        let mut cells = Vec::with_capacity(apple_offsets[cases.len()] as usize);
        let (mut seconds, mut letters) = (Vec::with_capacity(turns), Vec::with_capacity(turns));
        for case in cases {
            cells.extend(case.apples.iter().map(|cell| [cell.row.into(), cell.col.into()]));
            seconds.extend(case.turns.iter().map(|turn| turn.second() as i64));
            letters.extend(case.turns.iter().map(|turn| turn.way().letter().as_bytes()[0]));
        }
        let n = cases.iter().map(|case| case.n.into()).collect();
        Flat { n, apple_offsets, cells: cells.into_flattened(), turn_offsets, seconds, letters }
    }
}
