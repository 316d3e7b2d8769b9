//! What kind of line comes next in a text file. Blank lines and comments stop here.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use super::clean::digits;
use super::comments::Comments;
use super::notes;
use crate::case::tokens;
use crate::io::ReadError;
use crate::io::input::Input;
use crate::{Error, Way};

#[derive(Clone, Debug)]
pub enum Kind {
    Number(i128),
    Pair(i128, i128),
    Turn(i128, Way),
    /// A number and a word that is not `L` or `D`.
    BadTurn(String, Error),
    /// Three words or more, of which the first two are numbers: a whole case, if anything.
    Numbers(String),
    /// Anything else that begins with a number.
    Garbled(String),
    Note(String),
    End,
}

/// A line in the contest's own format. Unlike a [`Kind`], it owns nothing, and stays in registers.
#[derive(Clone, Copy)]
pub enum CleanLine {
    Number(i128),
    Pair(i128, i128),
    Turn(i128, Way),
}

impl CleanLine {
    #[inline(always)]
    pub fn as_pair(self) -> Option<(i128, i128)> {
        if let CleanLine::Pair(row, col) = self { Some((row, col)) } else { None }
    }

    #[inline(always)]
    pub fn as_turn(self) -> Option<(i128, Way)> {
        if let CleanLine::Turn(second, way) = self { Some((second, way)) } else { None }
    }

    #[inline(always)]
    fn kind(self) -> Kind {
        match self {
            CleanLine::Number(number) => Kind::Number(number),
            CleanLine::Pair(row, col) => Kind::Pair(row, col),
            CleanLine::Turn(second, way) => Kind::Turn(second, way),
        }
    }
}

impl Kind {
    /// Whether this is a turn, or was probably meant as one.
    pub fn may_be_turn(&self) -> bool {
        let (Kind::BadTurn(text, _) | Kind::Garbled(text)) = self else {
            return matches!(self, Kind::Turn(..));
        };
        tokens::split(text).nth(1).map_or(is_glued_turn(text), |word| {
            word.len() == 1 || ["left", "right"].iter().any(|name| word.eq_ignore_ascii_case(name))
        })
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = match self {
            Kind::End => return f.write_str("the end of the file"),
            &Kind::Number(number) => &tokens::show(number),
            &Kind::Pair(row, col) => &format!("{} {}", tokens::show(row), tokens::show(col)),
            &Kind::Turn(second, way) => &format!("{} {}", tokens::show(second), way.letter()),
            Kind::BadTurn(text, _)
            | Kind::Numbers(text)
            | Kind::Garbled(text)
            | Kind::Note(text) => text,
        };
        f.write_str(&tokens::quote(text))
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub number: u64,
    pub kind: Kind,
    /// Whether the line before it announces an expected answer.
    pub after_answer_note: bool,
}

#[derive(Default)]
pub struct Lines {
    ahead: VecDeque<Line>,
    after_answer_note: bool,
    pub comments: Comments,
}

/// What [`Lines`] must remember to read the same lines again.
#[derive(Default)]
pub struct Bookmark {
    ahead: VecDeque<Line>,
    after_answer_note: bool,
}

impl Lines {
    #[inline]
    pub fn save(&self, bookmark: &mut Bookmark) {
        bookmark.ahead.clear();
        bookmark.ahead.extend(self.ahead.iter().cloned());
        bookmark.after_answer_note = self.after_answer_note;
    }

    pub fn restore(&mut self, bookmark: Bookmark) {
        self.ahead = bookmark.ahead;
        self.after_answer_note = bookmark.after_answer_note;
    }

    #[inline(always)]
    pub fn next(&mut self, input: &mut Input<impl Read>) -> Result<Line, ReadError> {
        match self.ahead.pop_front() {
            Some(line) => Ok(line),
            None => self.read(input),
        }
    }

    /// Takes the next line if it is in the contest's own format and `wanted` accepts its kind.
    ///
    /// It gives the line's number too. To make no [`Line`] saves two fifths of a file's time.
    #[inline(always)]
    pub fn next_if_clean<T>(
        &mut self,
        input: &mut Input<impl Read>,
        wanted: impl FnOnce(CleanLine) -> Option<T>,
    ) -> Option<(u64, T)> {
        let (line, length) = clean_line(input.buffered()).filter(|_| self.ahead.is_empty())?;
        let found = wanted(line)?;
        input.consume(length, 1);
        self.after_answer_note = false;
        Some((input.line - 1, found))
    }

    /// A line to come: 0 is the one that `next` will give.
    pub fn peek(&mut self, input: &mut Input<impl Read>, index: usize) -> Result<&Line, ReadError> {
        while self.ahead.len() <= index {
            let line = self.read(input)?;
            self.ahead.push_back(line);
        }
        Ok(&self.ahead[index])
    }

    #[inline(always)]
    fn read(&mut self, input: &mut Input<impl Read>) -> Result<Line, ReadError> {
        match clean_line(input.buffered()) {
            Some((line, length)) => {
                input.consume(length, 1);
                let after_answer_note = std::mem::take(&mut self.after_answer_note);
                Ok(Line { number: input.line - 1, kind: line.kind(), after_answer_note })
            }
            None => self.read_any(input),
        }
    }

    #[inline(never)]
    fn read_any(&mut self, input: &mut Input<impl Read>) -> Result<Line, ReadError> {
        loop {
            let (number, after_answer_note) = (input.line, self.after_answer_note);
            let Some(line) = input.take_line()? else {
                return Ok(Line {
                    number: (number - 1).max(1),
                    kind: Kind::End,
                    after_answer_note,
                });
            };
            let line = tokens::as_it_looks(&line);
            let comment = [line.find('#'), line.find("//")].into_iter().flatten().min();
            let kind = classify(line[..comment.unwrap_or(line.len())].trim());
            if !line.trim().is_empty() && !notes::is_code_fence(&line) {
                let is_prose = matches!(kind, None | Some(Kind::Note(_)));
                self.after_answer_note = is_prose && notes::announces_answer(&line);
            }
            match kind {
                Some(kind) => return Ok(Line { number, kind, after_answer_note }),
                None => self.comments.keep(number, &line),
            }
        }
    }
}

/// The line that begins `bytes` and its length, unless the buffer cuts it.
#[inline(always)]
fn clean_line(bytes: &[u8]) -> Option<(CleanLine, usize)> {
    let (first, mut at) = digits(bytes, 0)?;
    let mut line = CleanLine::Number(first);
    if *bytes.get(at)? == b' ' {
        (line, at) = match Way::from_letter(*bytes.get(at + 1)?) {
            Some(way) => (CleanLine::Turn(first, way), at + 2),
            None => {
                digits(bytes, at + 1).map(|(second, at)| (CleanLine::Pair(first, second), at))?
            }
        };
    }
    match bytes.get(at..)? {
        [b'\n', ..] => Some((line, at + 1)),
        [b'\r', b'\n', ..] => Some((line, at + 2)),
        _ => None,
    }
}

fn classify(line: &str) -> Option<Kind> {
    let mut words = tokens::split(line);
    let (first, second, third) = (words.next()?, words.next(), words.next());
    Some(match (tokens::number(first), second.map(|word| (word, tokens::number(word))), third) {
        (Some(number), None, _) => Kind::Number(number),
        (Some(row), Some((_, Some(col))), None) => Kind::Pair(row, col),
        (Some(_), Some((_, Some(_))), Some(_)) => Kind::Numbers(line.to_owned()),
        (Some(second), Some((letter, None)), None) if letter.chars().all(char::is_alphabetic) => {
            tokens::way(letter).map_or_else(
                |error| Kind::BadTurn(line.to_owned(), error),
                |way| Kind::Turn(second, way),
            )
        }
        (None, ..) if second.is_some() || !(is_decimal(first) || is_glued_turn(first)) => {
            Kind::Note(line.to_owned())
        }
        _ => Kind::Garbled(line.to_owned()),
    })
}

// A lone `7.0` or `10L` is not a number, but to skip it as a note could change an answer.

fn is_decimal(word: &str) -> bool {
    word.split_once('.')
        .is_some_and(|(whole, part)| tokens::number(whole).and(tokens::number(part)).is_some())
}

fn is_glued_turn(word: &str) -> bool {
    word.strip_suffix(['L', 'D', 'l', 'd']).and_then(tokens::number).is_some()
}
