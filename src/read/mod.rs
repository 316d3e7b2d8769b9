//! Cases from a stream of bytes, as people save them.
//!
//! `input` gives UTF-8 bytes, `lines` tells what kind each line is, `text` finds where a case
//! begins, and `assembly` puts it together. `json` only finds where each object ends: its values
//! come in all the forms that arguments do, so the Python layer reads them as it reads those.
//! `table` cuts a CSV file into cells, and `pairs` reads a list in a cell of any table.

mod assembly;
mod clean;
mod comments;
mod input;
mod json;
mod lines;
mod notes;
mod pairs;
mod table;
mod text;

use std::io::{self, Read};

use crate::{Case, Poll, Stopped};
pub use clean::clean_case;
use input::Input;
use json::JsonReader;
pub use pairs::{List, add_pairs};
pub use table::{CaseColumns, TableReader, case_in_cells};
use text::TextReader;

#[derive(Debug, PartialEq)]
pub enum Content {
    /// With no repeated apples.
    Case(Case),
    /// The text of one JSON object, not yet checked.
    Json(String),
    /// The cells of one row of a table, not yet checked.
    Row(Vec<String>),
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    /// Where it begins, counted from 1.
    pub line: u64,
    pub content: Content,
}

#[derive(Debug)]
pub enum ReadError {
    Io(io::Error),
    /// `fatal` if the input cannot be followed past this point.
    Invalid {
        line: u64,
        why: String,
        fatal: bool,
    },
}

impl ReadError {
    fn fatal(line: u64, why: impl Into<String>) -> ReadError {
        ReadError::Invalid { line, why: why.into(), fatal: true }
    }
}

/// Whether the input may be a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tables {
    Never,
    Possible,
    /// The file's name says that it is one.
    Expected,
}

enum Syntax {
    Unknown,
    Text(Box<TextReader>),
    Json(JsonReader),
    Table(Box<TableReader>),
    Finished,
}

/// Gives each case or its error, and goes on after an error where the next case can be found.
pub struct Reader<R> {
    input: Input<R>,
    syntax: Syntax,
    found_any: bool,
    tables: Tables,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, tables: Tables) -> Reader<R> {
        Reader { input: Input::new(source), syntax: Syntax::Unknown, found_any: false, tables }
    }

    /// The table that is being read, once its header has been found.
    pub fn table(&self) -> Option<&TableReader> {
        if let Syntax::Table(table) = &self.syntax { Some(table) } else { None }
    }

    fn find_syntax(&mut self) -> Result<Syntax, ReadError> {
        // Before JSON, whose search consumes white space, and so a first cell that is empty.
        if self.tables != Tables::Never
            && !matches!(self.input.peek(0)?, Some(b'{'))
            && let Some(table) =
                TableReader::find(&mut self.input, self.tables == Tables::Expected)?
        {
            return Ok(Syntax::Table(Box::new(table)));
        }
        Ok(match json::begins(&mut self.input)? {
            true => Syntax::Json(JsonReader::default()),
            false => Syntax::Text(Box::default()),
        })
    }

    fn read(&mut self) -> Result<Option<Entry>, ReadError> {
        let entry = match &mut self.syntax {
            Syntax::Finished => return Ok(None),
            Syntax::Text(text) => text.read(&mut self.input)?,
            Syntax::Json(json) => json.read(&mut self.input)?,
            Syntax::Table(table) => table.read(&mut self.input)?,
            Syntax::Unknown => {
                self.syntax = self.find_syntax()?;
                return self.read();
            }
        };
        if entry.is_none() && !self.found_any {
            return Err(ReadError::fatal(
                1,
                "there is no case: expected n, the apples and the turns",
            ));
        }
        Ok(entry)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut item = self.read().transpose();
        if let Some(Err(ReadError::Invalid { why, fatal: true, .. })) = &mut item
            && (self.tables, self.found_any) == (Tables::Expected, false)
            && matches!(self.syntax, Syntax::Text(_))
        {
            *why = format!(
                "no header names the columns n, apples and turns, or input, \
                 so this was read as plain text: {why}"
            );
        }
        match item {
            Some(Ok(_) | Err(ReadError::Invalid { fatal: false, .. })) => self.found_any = true,
            _ => self.syntax = Syntax::Finished,
        }
        item
    }
}

/// The entry of a text that should hold exactly one.
pub fn only_entry(text: &[u8], poll: Poll) -> Result<Result<Entry, ReadError>, Stopped> {
    let mut reader = Reader::new(Polled(text, poll), Tables::Never);
    let first = reader.next().expect("input without a case gives an error");
    let only = first.and_then(|first| match reader.next().transpose()? {
        Some(second) => Err(ReadError::fatal(
            second.line,
            "a second case begins here: use read_cases for several",
        )),
        None => Ok(first),
    });
    if matches!(only, Err(ReadError::Io(_))) { Err(Stopped) } else { Ok(only) }
}

/// Bytes in memory, whose one way to fail is to be stopped.
struct Polled<'a>(&'a [u8], Poll<'a>);

impl Read for Polled<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1().map_err(|Stopped| io::ErrorKind::Other)?;
        self.0.read(buffer)
    }
}
