//! One case, put together from its lines or from the words of its one line.

use std::io::Read;

use super::lines::{CleanLine, Kind, Line, Lines};
use super::notes;
use crate::case::pairs::List;
use crate::case::tokens;
use crate::io::ReadError;
use crate::io::input::Input;
use crate::io::rows::OTHER_ENCODING;
use crate::{Case, Draft, Error, ErrorKind, Reach, Way};

#[derive(Default)]
pub struct Assembly {
    draft: Draft,
    turn_lines: Vec<u64>,
    /// The first bad value. Reading goes on to the case's end, so that the next can be found.
    fault: Option<(u64, Error)>,
    /// The last case read. It is kept apart, as the reading of the next may be begun again.
    last: Draft,
    last_is_sound: bool,
    answer: Option<u64>,
}

impl Assembly {
    /// Reads the case that begins with `first`.
    pub fn read(
        &mut self,
        first: &Line,
        lines: &mut Lines,
        input: &mut Input<impl Read>,
    ) -> Result<&Case, ReadError> {
        self.turn_lines.clear();
        let turns = match &first.kind {
            &Kind::Number(n) => self.read_lines(n, first.number, lines, input),
            Kind::Numbers(text) => self.read_words(text, first.number),
            other => unreachable!("{other} begins no case"),
        };
        let shape = turns.and_then(|turns| match lines.peek(input, 0) {
            // A line that cannot be read is no turn. Its error comes again, after this case.
            Err(ReadError::Invalid { .. }) => Ok(()),
            next => check_no_more_turns(next?, turns),
        });
        let fault = self.fault.take();
        if let Err(error @ (ReadError::Io(_) | ReadError::BufferEnded)) = shape {
            return Err(error);
        }
        std::mem::swap(&mut self.draft, &mut self.last);
        self.last_is_sound = false;
        self.answer = None;
        if let Some((line, error)) = fault {
            let reach = match shape {
                Err(ReadError::Invalid { error, .. }) => error.reach(),
                _ => Reach::OneCase,
            };
            return Err(ReadError::Invalid { line, error: error.with_reach(reach) });
        }
        shape?;
        let case = self.last.finish().map_err(|error| {
            let line = error.pair().map_or(first.number, |(_, turn)| self.turn_lines[turn]);
            ReadError::Invalid { line, error: error.without_places() }
        })?;
        self.last_is_sound = true;
        Ok(case)
    }

    /// The answer of the last case read, if it was sound.
    pub fn answer(&mut self) -> Option<u64> {
        if self.last_is_sound && self.answer.is_none() {
            self.answer = self.last.finish().ok().map(|case| case.outcome().time);
        }
        self.answer
    }

    /// Gives the number of turns.
    fn read_lines(
        &mut self,
        n: i128,
        first: u64,
        lines: &mut Lines,
        input: &mut Input<impl Read>,
    ) -> Result<usize, ReadError> {
        self.check(first, |draft| draft.start(n));
        let apples = count_on(lines.next(input)?, List::Apples, None)?;
        for done in 0..apples {
            if let Some((line, (row, col))) = lines.next_if_clean(input, CleanLine::as_pair) {
                self.check(line, |draft| draft.add_apple(row, col));
                continue;
            }
            let line = lines.next(input)?;
            match line.kind {
                Kind::Pair(row, col) => self.check(line.number, |draft| draft.add_apple(row, col)),
                other => return Err(not_an_apple(line.number, other, done, apples)),
            }
        }
        let turns = count_on(lines.next(input)?, List::Turns, Some(apples))?;
        for done in 0..turns {
            if let Some((line, (second, way))) = lines.next_if_clean(input, CleanLine::as_turn) {
                self.add_turn(line, second, Ok(way));
                continue;
            }
            let line = lines.next(input)?;
            match line.kind {
                Kind::Turn(second, way) => self.add_turn(line.number, second, Ok(way)),
                Kind::BadTurn(_, fault) => self.check(line.number, |_| Err(fault)),
                other => return Err(not_a_turn(line.number, other, done, turns)),
            }
        }
        Ok(turns)
    }

    fn read_words(&mut self, text: &str, line: u64) -> Result<usize, ReadError> {
        let not_a_case = |why: String| {
            ReadError::fatal(
                line,
                format!("{} is not a whole case on one line: {why}", tokens::quote(text)),
            )
        };
        let mut words = tokens::split(text);
        let mut word =
            |what: &str| words.next().ok_or_else(|| not_a_case(format!("it ends before {what}")));
        let number = |word: &str| {
            tokens::number(word).ok_or_else(|| {
                not_a_case(format!("{} is not a number, so check the counts", tokens::quote(word)))
            })
        };
        let n = number(word("n")?)?;
        self.check(line, |draft| draft.start(n));
        for _ in 0..count(number(word("the number of apples")?)?, List::Apples, line)? {
            let (row, col) = (number(word("the last apple")?)?, number(word("the last apple")?)?);
            self.check(line, |draft| draft.add_apple(row, col));
        }
        let turns = count(number(word("the number of turns")?)?, List::Turns, line)?;
        for _ in 0..turns {
            let (second, letter) =
                (number(word("the last turn")?)?, word("the last turn's letter")?);
            if tokens::number(letter).is_some() {
                return Err(not_a_case(format!("{letter} is not a letter, so check the counts")));
            }
            self.add_turn(line, second, tokens::way(letter));
        }
        match words.next() {
            Some(extra) => Err(not_a_case(format!(
                "{} follows its {turns} turns, so check the counts",
                tokens::quote(extra)
            ))),
            None => Ok(turns),
        }
    }

    #[inline(always)]
    fn add_turn(&mut self, line: u64, second: i128, way: Result<Way, Error>) {
        self.turn_lines.push(line);
        self.check(line, |draft| draft.add_turn(second, way?));
    }

    #[inline(always)]
    fn check(&mut self, line: u64, add: impl FnOnce(&mut Draft) -> Result<(), Error>) {
        if self.fault.is_none()
            && let Err(fault) = add(&mut self.draft)
        {
            self.fault = Some((line, fault));
        }
    }
}

fn count(number: i128, list: List, line: u64) -> Result<usize, ReadError> {
    let why = match usize::try_from(number) {
        Ok(count @ ..=Case::MAX_ITEMS) => return Ok(count),
        _ if number < 0 => {
            format!("{} cannot be the number of {}", tokens::show(number), list.name())
        }
        _ => format!("{} is {}", tokens::show(number), ErrorKind::OverLimit(list)),
    };
    Err(ReadError::fatal(line, why))
}

fn count_on(line: Line, list: List, apples_before: Option<usize>) -> Result<usize, ReadError> {
    let why = match (&line.kind, apples_before) {
        (&Kind::Number(number), _) => return count(number, list, line.number),
        (Kind::Pair(..), Some(apples)) => format!("more apple lines than the count of {apples}"),
        (other, _) => {
            unexpected(&format!("the number of {}, alone on its line", list.name()), other)
        }
    };
    Err(match line.kind {
        Kind::End => ReadError::at_the_end(line.number, why),
        _ => ReadError::fatal(line.number, why),
    })
}

#[cold]
fn not_an_apple(line: u64, kind: Kind, done: usize, count: usize) -> ReadError {
    let why = match kind {
        Kind::End => {
            return ReadError::at_the_end(
                line,
                format!("the file ends after {done} of {count} apples"),
            );
        }
        Kind::Number(_) => format!(
            "fewer apple lines than the count of {count}, or a row and its column on two lines"
        ),
        other => {
            unexpected(&format!("apple {} of {count}, as a row and a column", done + 1), &other)
        }
    };
    ReadError::fatal(line, why)
}

#[cold]
fn not_a_turn(line: u64, kind: Kind, done: usize, count: usize) -> ReadError {
    let why = match kind {
        Kind::End => {
            return ReadError::at_the_end(
                line,
                format!("the file ends after {done} of {count} turns"),
            );
        }
        Kind::Number(_) => format!(
            "the turn has no letter, or there are fewer turn lines than the count of {count}"
        ),
        other => {
            unexpected(&format!("turn {} of {count}, as a second and L or D", done + 1), &other)
        }
    };
    ReadError::fatal(line, why)
}

fn unexpected(wanted: &str, found: &Kind) -> String {
    let hint = match found {
        Kind::Note(text) | Kind::Garbled(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
            &format!(": {OTHER_ENCODING}")
        }
        Kind::Note(_) => ": check the count, or put # before a note inside a case",
        _ => "",
    };
    format!("expected {wanted}, but found {found}{hint}")
}

fn check_no_more_turns(next: &Line, count: usize) -> Result<(), ReadError> {
    let why = match &next.kind {
        kind if kind.may_be_turn() => format!("more turn lines than the count of {count}"),
        Kind::Note(text) if notes::looks_like_turns(text) => format!(
            "{} looks like one more turn than the count says: write it as a second and a letter \
             and count it, or put # before it",
            next.kind
        ),
        _ => return Ok(()),
    };
    Err(ReadError::fatal(next.number, why))
}
