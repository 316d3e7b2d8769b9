//! The answers that somebody gave, and how each compares with the right one.

use std::ops::Range;

use super::Outcomes;
use super::cells::{CellKind, Cells};
use crate::case::tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Mark {
    Correct,
    Wrong,
    /// The answer is blank, or no whole number.
    Unreadable,
    /// The row has no case, whatever its answer.
    Refused,
}

#[derive(Default)]
pub struct Answers {
    pub numbers: Vec<i64>,
    /// The start of each answer that is not blank, and that its number does not show.
    pub texts: Cells,
}

impl Answers {
    pub const NO_NUMBER: i64 = i64::MIN;

    /// `number` is what `text` stands for, if it is a whole number.
    pub fn push(&mut self, number: Option<i128>, text: impl FnOnce() -> String) {
        // A number that is too large is still a number, and is the answer of no game.
        let fitted = number.map(|number| number.clamp((-i64::MAX).into(), i64::MAX.into()));
        if number.is_none() || fitted != number {
            let text = text();
            if !text.is_empty() {
                self.texts.push(self.numbers.len(), CellKind::Text, &text);
            }
        }
        self.numbers.push(fitted.map_or(Self::NO_NUMBER, |number| number as i64));
    }

    pub fn push_text(&mut self, text: &str) {
        let text = text.trim();
        self.push(tokens::whole(text).ok(), || tokens::abridge(text));
    }

    /// Rows past the last have no answer.
    pub fn slice(&self, rows: Range<usize>) -> Answers {
        let mut part = Answers::default();
        let numbers = self.numbers.get(rows.start..).unwrap_or_default();
        part.numbers.extend(&numbers[..rows.len().min(numbers.len())]);
        part.numbers.resize(rows.len(), Self::NO_NUMBER);
        part.texts = self.texts.slice(rows);
        part
    }

    pub fn marks(&self, outcomes: &Outcomes) -> impl Iterator<Item = Mark> {
        let rows = outcomes.causes.iter().zip(&outcomes.numbers[0]).zip(&self.numbers);
        rows.map(|((&cause, &right), &given)| match given {
            _ if cause == 0 => Mark::Refused,
            Self::NO_NUMBER => Mark::Unreadable,
            _ if given == right => Mark::Correct,
            _ => Mark::Wrong,
        })
    }
}
