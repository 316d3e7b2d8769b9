//! The quick way through a column of lists: expect each to be punctuated like the one before.
//!
//! One program wrote them all, so they differ only in their values. From a list that the general
//! reader has accepted, this learns four texts: what opens it, what joins a pair, what parts two
//! pairs, and what closes it. The next list is then matched against those in the file's own bytes,
//! with its quotes and escapes still in place. Whatever does not match, or is refused, goes to the
//! general reader, which words every error.

use std::ops::Range;

use crate::case::pairs::{List, add_written};
use crate::{Case, Draft, Way};

/// Adds the pairs in a list's raw text to the draft, in the way of one format.
pub trait GeneralReader<E>: Fn(List, &str, &mut Draft) -> Result<(), E> {}

impl<E, F: Fn(List, &str, &mut Draft) -> Result<(), E>> GeneralReader<E> for F {}

/// The apples and the turns of the row that is being read.
#[derive(Clone, Default)]
pub struct Lists {
    patterns: [Option<Pattern>; 2],
    /// Each list's pairs, where a turn's second half is its letter.
    pairs: [Vec<[u64; 2]>; 2],
    matched: [bool; 2],
    /// To learn takes ten times as long as to read, so a text of one case is spared it.
    has_read_a_row: bool,
}

impl Lists {
    pub fn begin_row(&mut self) {
        self.matched = [false; 2];
    }

    /// If `bytes` begin with a list in the expected pattern, keeps its pairs and gives its length.
    /// `ends_here` says whether a list can end just before this byte.
    #[inline]
    pub fn skim(
        &mut self,
        list: List,
        bytes: &[u8],
        ends_here: impl Fn(u8) -> bool,
    ) -> Option<usize> {
        let index = list as usize;
        let length = self.patterns[index].as_ref().and_then(|pattern| {
            let pairs = &mut self.pairs[index];
            pairs.clear();
            let length = pattern.read(list, bytes, |pair| {
                pairs.push(pair);
                Some(())
            })?;
            ends_here(*bytes.get(length)?).then_some(length)
        });
        self.matched[index] = length.is_some();
        length
    }

    /// The case with this `n`, which is valid, and with these raw lists.
    #[inline]
    pub fn case<'d, E>(
        &mut self,
        n: i128,
        raw: [&str; 2],
        draft: &'d mut Draft,
        general: impl GeneralReader<E>,
    ) -> Result<&'d mut Draft, (List, E)> {
        'again: loop {
            draft.start(n).expect("the caller has checked n");
            for list in List::BOTH {
                let index = list as usize;
                if !self.matched[index] {
                    general(list, raw[index], draft).map_err(|error| (list, error))?;
                    if self.has_read_a_row
                        && let Some(pattern) = Pattern::learn(list, raw[index], &general)
                    {
                        self.patterns[index] = Some(pattern);
                    }
                } else if !self.pairs[index].iter().all(|&pair| add(list, pair, draft).is_some()) {
                    self.matched[index] = false;
                    continue 'again;
                }
            }
            self.has_read_a_row = true;
            return Ok(draft);
        }
    }
}

/// How the lists are written in a column of texts that is in memory.
pub struct ListColumn {
    list: List,
    pattern: Option<Pattern>,
}

impl ListColumn {
    /// It learns from the longest of some of the column's texts, which shows the most.
    pub fn like<'a>(list: List, texts: impl Iterator<Item = &'a str>) -> ListColumn {
        let mut texts: Vec<_> = texts.collect();
        texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
        let pattern = texts.iter().find_map(|text| Pattern::learn(list, text, &add_written));
        ListColumn { list, pattern }
    }

    /// Adds the pairs of one text to a draft that has none of that kind. `None` if it is refused.
    #[inline(always)]
    pub fn add(&self, text: &[u8], draft: &mut Draft) -> Option<()> {
        let list = self.list;
        if let Some(pattern) = &self.pattern {
            if pattern.read(list, text, |pair| add(list, pair, draft)) == Some(text.len()) {
                return Some(());
            }
            match list {
                List::Apples => draft.clear_apples(),
                List::Turns => draft.clear_turns(),
            }
        }
        add_written(list, str::from_utf8(text).ok()?, draft).ok()
    }
}

#[inline(always)]
fn add(list: List, [first, second]: [u64; 2], draft: &mut Draft) -> Option<()> {
    match list {
        List::Apples => draft.add_apple(first.into(), second.into()).ok(),
        List::Turns => draft.add_turn(first.into(), Way::from_letter(second as u8)?).ok(),
    }
}

#[derive(Clone)]
struct Pattern {
    opening: Literal,
    joint: Literal,
    /// Unknown, if it was learnt from a list of one pair.
    separator: Option<Literal>,
    closing: Literal,
}

impl Pattern {
    #[inline(never)]
    fn read(
        &self,
        list: List,
        bytes: &[u8],
        mut take: impl FnMut([u64; 2]) -> Option<()>,
    ) -> Option<usize> {
        let mut rest = self.opening.strip_from(bytes)?;
        loop {
            let first = take_number(&mut rest)?;
            rest = self.joint.strip_from(rest)?;
            let second = match list {
                List::Apples => take_number(&mut rest)?,
                List::Turns => {
                    let letter = *rest.split_off_first()?;
                    Way::from_letter(letter).map(|_| letter.into())?
                }
            };
            take([first, second])?;
            match self.separator.as_ref().and_then(|separator| separator.strip_from(rest)) {
                Some(next) => rest = next,
                None => return Some(bytes.len() - self.closing.strip_from(rest)?.len()),
            }
        }
    }

    /// It is kept only if the general reader finds in it the very pairs that it stands for.
    #[inline(never)]
    fn learn<E>(list: List, raw: &str, general: &impl GeneralReader<E>) -> Option<Pattern> {
        // A line end within a pattern would go uncounted.
        if memchr::memchr2(b'\n', b'\r', raw.as_bytes()).is_some() {
            return None;
        }
        let mut values = values_in(raw);
        let (first, second) = (values.next()?, values.next()?);
        let separator = values.next().map(|third| &raw[second.end..third.start]);
        let last = values.next_back().unwrap_or(second.clone());
        let (opening, joint) = (&raw[..first.start], &raw[first.end..second.start]);
        let closing = &raw[last.end..];

        // Three pairs show that the separator leaves the brackets as it found them.
        let pairs = match list {
            List::Apples => [["2", "3"], ["4", "5"], ["6", "7"]],
            List::Turns => [["2", "L"], ["4", "D"], ["6", "L"]],
        };
        for count in 1..=if separator.is_some() { 3 } else { 1 } {
            let written: Vec<_> = pairs[..count].iter().map(|pair| pair.join(joint)).collect();
            let text = [opening, &written.join(separator.unwrap_or_default()), closing].concat();
            let mut draft = Draft::default();
            draft.start(9).ok()?;
            general(list, &text, &mut draft).ok()?;
            if pairs_of(draft.finish().ok()?) != pairs[..count] {
                return None;
            }
        }
        Some(Pattern {
            opening: Literal::new(opening),
            joint: Literal::new(joint),
            separator: separator.map(Literal::new),
            closing: Literal::new(closing),
        })
    }
}

fn pairs_of(case: &Case) -> Vec<[String; 2]> {
    let apples = case.apples().iter().map(|cell| [cell.row, cell.col].map(|at| at.to_string()));
    let turns =
        case.turns().iter().map(|turn| [turn.second().to_string(), turn.way().letter().into()]);
    apples.chain(turns).collect()
}

/// Where the words lie that are a number or a turn's letter.
fn values_in(raw: &str) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let is_value = |word: &&str| match word.as_bytes() {
        [] => false,
        &[letter] if Way::from_letter(letter).is_some() => true,
        digits => digits.iter().all(u8::is_ascii_digit),
    };
    raw.split(|c: char| !c.is_alphanumeric()).filter(is_value).map(move |word| {
        let start = word.as_ptr().addr() - raw.as_ptr().addr();
        start..start + word.len()
    })
}

/// One to 18 digits. The first is not 0, which JSON forbids and no valid value needs.
#[inline(always)]
fn take_number(rest: &mut &[u8]) -> Option<u64> {
    let (mut value, mut length) = (0u64, 0);
    while let Some(digit @ 0..=9) = rest.get(length).map(|byte| byte.wrapping_sub(b'0')) {
        value = value.wrapping_mul(10).wrapping_add(digit.into());
        length += 1;
    }
    let is_plain = (1..=18).contains(&length) && rest[0] != b'0';
    *rest = &rest[length..];
    is_plain.then_some(value)
}

/// A text whose first 16 bytes are compared as one number, which spares a call to `memcmp`.
#[derive(Clone)]
struct Literal {
    bytes: Vec<u8>,
    head: u128,
    mask: u128,
}

impl Literal {
    fn new(text: &str) -> Literal {
        let length = text.len().min(16);
        let (mut head, mut mask) = ([0; 16], [0; 16]);
        head[..length].copy_from_slice(&text.as_bytes()[..length]);
        mask[..length].fill(0xff);
        Literal {
            bytes: text.into(),
            head: u128::from_le_bytes(head),
            mask: u128::from_le_bytes(mask),
        }
    }

    #[inline(always)]
    fn strip_from<'a>(&self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        match bytes.first_chunk() {
            Some(&head) if self.bytes.len() <= 16 => (u128::from_le_bytes(head) & self.mask
                == self.head)
                .then(|| &bytes[self.bytes.len()..]),
            _ => {
                let (start, rest) = bytes.split_at_checked(self.bytes.len())?;
                start.iter().zip(&self.bytes).all(|(one, other)| one == other).then_some(rest)
            }
        }
    }
}
