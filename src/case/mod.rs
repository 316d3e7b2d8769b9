//! A checked puzzle.

pub(crate) mod draft;
pub(crate) mod error;
pub(crate) mod geometry;
pub(crate) mod lists;
pub(crate) mod outcome;
pub mod packed;
pub mod pairs;
pub mod tokens;

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::{HashSet, HashSetExt, quality::FixedState};

use crate::{Cell, Poll, Stopped, TurnList, Way};

/// A listed turn: its second and its way in one word, which sorts by second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn(u64);

impl Turn {
    pub(crate) fn new(second: u64, way: Way) -> Turn {
        Turn(second << 2 | u64::from(way.quarters()))
    }

    pub fn second(self) -> u64 {
        self.0 >> 2
    }

    pub fn way(self) -> Way {
        Way::of_odd_quarters(self.quarters())
    }

    /// Quarter turns clockwise, and any number of whole turns.
    fn quarters(self) -> u8 {
        self.0 as u8
    }
}

impl TurnList for &[Turn] {
    #[inline(always)]
    fn in_memory(&self) -> &[impl Sized] {
        self
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn after(self, made: usize) -> Self {
        &self[made..]
    }

    #[inline(always)]
    fn get(self, index: usize) -> Option<(u64, u8)> {
        <[Turn]>::get(self, index).map(|turn| (turn.second(), turn.quarters()))
    }
}

/// Apples are on the board and off the start; turns are in order, at most one to a second.
///
/// An apple may be listed twice. The engine does not mind, so only a case that will be shown or
/// compared pays for [`Case::without_repeats`].
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) n: u32,
    pub(crate) apples: Vec<Cell>,
    pub(crate) turns: Vec<Turn>,
}

/// A checked case, wherever its lists lie. It is what the engine plays.
#[derive(Clone, Copy, Debug)]
pub struct CaseView<'a, A = Cell, T = &'a [Turn]> {
    pub(crate) n: u32,
    pub(crate) apples: &'a [A],
    pub(crate) turns: T,
}

impl<A, T: TurnList> CaseView<'_, A, T> {
    /// The latest second at which the snake could still make a turn. It then has one run left.
    #[inline(always)]
    pub(crate) fn latest_turn(self) -> u64 {
        let count = self.turns.count();
        let last = count.checked_sub(1).map_or(0, |last| self.turns.second(last));
        last.min(u64::from(self.n) * count as u64)
    }
}

/// The smallest case: a board of one cell.
impl Default for Case {
    fn default() -> Case {
        Case { n: 1, apples: Vec::new(), turns: Vec::new() }
    }
}

impl Case {
    pub const MAX_SIDE: u32 = 1_000_000_000;
    /// The most apples, and the most turns.
    pub const MAX_ITEMS: usize = 10_000_000;
    pub const MAX_SECOND: u64 = 1_000_000_000_000_000_000;
    pub const CONTEST_MAX_SECOND: u64 = 10_000;

    pub fn n(&self) -> u32 {
        self.n
    }

    pub fn apples(&self) -> &[Cell] {
        &self.apples
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    #[inline(always)]
    pub fn view(&self) -> CaseView<'_> {
        CaseView { n: self.n, apples: &self.apples, turns: &self.turns }
    }

    /// The size of the input, which is what a game's cost follows.
    pub fn size(&self) -> usize {
        1 + self.apples.len() + self.turns.len()
    }

    pub fn within_contest_limits(&self) -> bool {
        (2..=100).contains(&self.n)
            && self.apples.len() <= 100
            && self.turns.len() <= 100
            && self.turns.last().is_some_and(|last| last.second() <= Self::CONTEST_MAX_SECOND)
    }

    /// A copy that keeps the first mention of each apple.
    pub fn without_repeats(&self, poll: Poll) -> Result<Case, Stopped> {
        let mut apples = self.apples.clone();
        if self.n < 128 {
            let mut seen = [0u64; 256];
            apples.retain(|apple| {
                let word = &mut seen[(apple.row * 2 + apple.col / 64) as usize];
                let before = *word;
                *word |= 1 << (apple.col % 64);
                *word != before
            });
        } else {
            let mut seen = HashSet::with_capacity(apples.len());
            apples.clear();
            for piece in self.apples.chunks(1 << 16) {
                poll()?;
                apples.extend(piece.iter().filter(|&&apple| seen.insert(apple)));
            }
        }
        Ok(Case { n: self.n, apples, turns: self.turns.clone() })
    }

    fn sorted_apples(&self) -> Vec<Cell> {
        let mut apples = self.apples.clone();
        apples.sort_unstable();
        apples
    }
}

/// The order of the apples does not count.
impl PartialEq for Case {
    fn eq(&self, other: &Case) -> bool {
        (self.n, self.apples.len(), &self.turns) == (other.n, other.apples.len(), &other.turns)
            && (self.apples == other.apples || self.sorted_apples() == other.sorted_apples())
    }
}

impl Eq for Case {}

impl Hash for Case {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let hashes = self.apples.iter().map(|apple| FixedState::default().hash_one(apple));
        (self.n, hashes.fold(0, u64::wrapping_add), &self.turns).hash(state);
    }
}

/// The contest's text format, with no final line end.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}", self.n, self.apples.len())?;
        for apple in &self.apples {
            write!(f, "\n{} {}", apple.row, apple.col)?;
        }
        write!(f, "\n{}", self.turns.len())?;
        for turn in &self.turns {
            write!(f, "\n{} {}", turn.second(), turn.way().letter())?;
        }
        Ok(())
    }
}
