//! From a stream of bytes, as people save them, to batches of [`Rows`].
//!
//! `input` keeps a buffer of UTF-8, in which what did not decode stays invalid. One of three
//! formats reads it:
//! - `text`, the contest's: `lines` tells what kind each line is, and `assembly` makes a case.
//! - `table`: `header` finds its header, `csv` cuts a row into cells, and `ambiguity` finds what
//!   could be read in two ways.
//! - `json`: `syntax` cuts an object into values.
//!
//! The last two share their threads (`blocks`), their choice of columns (`case_columns`), and
//! their quick way through lists (`pattern`). `write` makes the lines that `solve` prints.

mod blocks;
mod case_columns;
mod input;
mod json;
mod pattern;
mod rows;
mod sniff;
mod table;
mod text;
pub mod text_columns;
pub mod write;

use std::io::{self, Read};

use crate::{Case, Draft, Error, Place, Poll, Reach, Stopped};
use blocks::Blocks;
pub use case_columns::{CaseColumns, Unchosen};
use input::Input;
use json::Json;
pub use rows::Rows;
pub use sniff::may_hold_a_case;
use table::Table;
use table::header::Header;
pub use table::plain::{rows_of, write_sheet_row};
use text::TextReader;
pub use text::clean::clean_case;

const NO_HEADER: &str = "no header names the columns n, apples and turns, or input, with a comma, \
    a semicolon or a tab between them, so this was read as plain text";

/// Why the reading stops.
#[derive(Debug)]
enum ReadError {
    Io(io::Error),
    /// More is needed than has been read, and reading was not allowed.
    BufferEnded,
    Invalid {
        line: u64,
        error: Error,
    },
}

impl ReadError {
    fn fatal(line: u64, why: impl Into<String>) -> ReadError {
        ReadError::Invalid { line, error: Error::invalid(why).with_reach(Reach::TheRest) }
    }

    fn at_the_end(line: u64, why: impl Into<String>) -> ReadError {
        ReadError::Invalid { line, error: Error::invalid(why).with_reach(Reach::TheEnd) }
    }
}

/// What the input is, as far as its name says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Named {
    /// A text in memory, which is never a table.
    #[default]
    OneText,
    AnyFile,
    Table,
    JsonLines,
    /// A workbook's sheet, from [`write_sheet_row`]. With no table in it, it gives no rows.
    Sheet,
}

impl Named {
    fn is_table(self) -> bool {
        matches!(self, Named::Table | Named::Sheet)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub named: Named,
    /// Whether the source is a pipe or a terminal, whose writer may be waiting for an answer.
    pub may_wait: bool,
    /// The most threads to read on. The rows do not depend on it.
    pub workers: usize,
    /// The name of a table's column whose numbers will be scored.
    pub answers: Option<String>,
}

enum Syntax {
    Unknown,
    NoTable,
    Text(Box<TextReader>),
    Json(Box<Blocks<Json>>),
    Table(Box<Blocks<Table>>),
}

/// Gives every row once, with its case or its refusal, in batches that are never empty.
///
/// Where the input cannot be followed past an error, that is the last row. So it is where the
/// source breaks off, which it says by an error of the kind [`io::ErrorKind::InvalidData`].
pub struct Reader<R> {
    input: Input<R>,
    options: Options,
    syntax: Syntax,
    found_any: bool,
    finished: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, options: Options) -> Reader<R> {
        let input = Input::new(source, options.may_wait);
        Reader { input, options, syntax: Syntax::Unknown, found_any: false, finished: false }
    }

    /// It is known once a batch has been read.
    pub fn is_json(&self) -> bool {
        matches!(self.syntax, Syntax::Json(_))
    }

    fn find_syntax(&mut self) -> Result<Syntax, ReadError> {
        let Options { named, workers, .. } = self.options;
        if named != Named::Sheet && json::begins(&mut self.input)? {
            return Ok(Syntax::Json(Box::new(Blocks::new(Json::default(), workers))));
        } else if named == Named::JsonLines {
            return Ok(Syntax::Json(Box::new(Blocks::new(Json::of_lines(), workers))));
        }
        if named != Named::OneText
            && let Some(header) = Header::find(&mut self.input, named)?
        {
            let table = Table::new(header, self.options.answers.as_deref());
            return Ok(Syntax::Table(Box::new(Blocks::new(table, workers))));
        }
        Ok(if named == Named::Sheet { Syntax::NoTable } else { Syntax::Text(Box::default()) })
    }

    fn read(&mut self, rows: &mut Rows) -> Result<(), ReadError> {
        match &mut self.syntax {
            Syntax::Text(text) => text.read_rows(&mut self.input, rows)?,
            Syntax::Json(json) => json.read_rows(&mut self.input, rows)?,
            Syntax::Table(table) => table.read_rows(&mut self.input, rows)?,
            Syntax::NoTable => {}
            Syntax::Unknown => {
                self.syntax = self.find_syntax()?;
                return self.read(rows);
            }
        }
        if rows.is_empty() && !self.found_any && self.options.named != Named::Sheet {
            return Err(ReadError::at_the_end(
                1,
                "there is no case: expected n, the apples and the turns",
            ));
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Rows>;

    fn next(&mut self) -> Option<io::Result<Rows>> {
        if self.finished {
            return None;
        }
        let mut rows = Rows::default();
        let read = self.read(&mut rows);
        self.finished = read.is_err() || rows.is_empty();
        match read {
            Ok(()) => {}
            Err(ReadError::Io(error)) => return Some(Err(error)),
            Err(ReadError::BufferEnded) => unreachable!("the text's reader has dealt with it"),
            Err(ReadError::Invalid { line, mut error }) => {
                let is_text = matches!(self.syntax, Syntax::Text(_));
                if self.options.named == Named::Table
                    && is_text
                    && !self.found_any
                    && rows.is_empty()
                {
                    error = error.at(NO_HEADER);
                }
                rows.refuse(line, error);
            }
        }
        self.found_any = true;
        (!rows.is_empty()).then_some(Ok(rows))
    }
}

/// The case in a text that should hold exactly one. An error has its line.
#[inline]
pub fn only_case<'d>(
    text: &[u8],
    draft: &'d mut Draft,
    poll: Poll,
) -> Result<Result<&'d Case, Error>, Stopped> {
    // A longer text is left to the reader, which polls.
    if text.len() < 1 << 22 && clean_case(text, draft).is_some() {
        return Ok(Ok(draft.finish().expect("a clean case has been finished once")));
    }
    let mut rows = Rows::default();
    for batch in Reader::new(Polled(text, poll), Options::default()) {
        rows.append(batch.map_err(|_| Stopped)?);
        if rows.len() > 1 {
            break;
        }
    }
    Ok(match (rows.refusals.first(), rows.lines.get(1)) {
        (Some((row @ 0..2, error)), _) => {
            Err(error.clone().at(Place::Line(rows.lines[*row])).with_reach(Reach::OneCase))
        }
        (_, Some(&line)) => {
            Err(Error::invalid("a second case begins here: use read_cases for several")
                .at(Place::Line(line)))
        }
        _ => Ok(rows.cases.copy_to(0, draft).expect("the one row was not refused")),
    })
}

/// Bytes in memory, whose one way to fail is to be stopped.
struct Polled<'a>(&'a [u8], Poll<'a>);

impl Read for Polled<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1().map_err(|Stopped| io::ErrorKind::Other)?;
        self.0.read(buffer)
    }
}
