//! Whether a file is a table, and if so its header and its separator.

use std::io::Read;

use super::ambiguity;
use super::csv::{MOST_CELLS, SEPARATORS, SHEET_SEPARATOR, row_of_texts};
use crate::Error;
use crate::case::tokens;
use crate::io::blocks::line_ends;
use crate::io::case_columns::{CaseColumns, Unchosen, same_name};
use crate::io::input::Input;
use crate::io::rows::OTHER_ENCODING;
use crate::io::{Named, ReadError};

/// A table of one column has no separator. This control character stands in for one.
const NO_SEPARATOR: u8 = 0x1f;
/// A header begins within this many bytes of the top.
const HEADER_WITHIN: usize = 1 << 16;
const LONGEST_HEADER: usize = 1 << 22;

#[derive(Debug)]
pub struct Header {
    pub names: Vec<String>,
    pub columns: CaseColumns,
    pub separator: u8,
}

/// A row that could be the header.
struct Candidate {
    names: Vec<String>,
    columns: Result<CaseColumns, &'static str>,
    separator: u8,
    line: u64,
    /// The bytes before it.
    start: usize,
    /// The bytes and the lines up to its end.
    end: (usize, u64),
    has_row_below: bool,
}

impl Header {
    /// If the input is a table, consumes it up to the end of its header.
    pub fn find(input: &mut Input<impl Read>, named: Named) -> Result<Option<Header>, ReadError> {
        let length = length_to_search(input, named)?;
        let ended = input.has_ended() && length == input.buffered().len();
        let top = &input.buffered()[..length];
        let Some(found) = best_candidate(top, ended, named) else {
            let misspelt = || (named == Named::Sheet).then(|| misspelt_header(top))?;
            return oversized_header(top).or_else(misspelt).map_or(Ok(None), Err);
        };
        if str::from_utf8(&top[found.start..found.end.0]).is_err() {
            return Err(ReadError::fatal(found.line, OTHER_ENCODING));
        }
        let columns = found.columns.map_err(|name| {
            ReadError::fatal(found.line, format!("more than one column is named {name:?}"))
        })?;
        let separator = if found.names.len() == 1 && named != Named::Sheet {
            NO_SEPARATOR
        } else {
            found.separator
        };
        let (mut above, mut line) = (&top[..found.start], 1);
        while !above.is_empty()
            && let Ok((cut, cells)) = row_of_texts(above, found.separator, true)
        {
            if let Some(why) = ambiguity::row_above_the_header(columns, &cells, found.line) {
                return Err(ReadError::fatal(line, why));
            }
            (above, line) = (&above[cut.with_end..], line + cut.lines);
        }
        input.consume(found.end.0, found.end.1);
        Ok(Some(Header { names: found.names, columns, separator }))
    }

    /// Why a number in this cell could be either of two, if it could.
    #[inline]
    pub fn doubt_about(&self, cell: &str) -> Option<Error> {
        match self.separator {
            b',' | NO_SEPARATOR => None,
            _ => ambiguity::point_for_thousands(cell),
        }
    }
}

/// The error, if the search for a header has ended at one that is past a limit.
fn oversized_header(top: &[u8]) -> Option<ReadError> {
    let top_lines = top.trim_ascii_end();
    let start = memchr::memrchr2(b'\n', b'\r', top_lines).map_or(0, |end| end + 1);
    let last_line = String::from_utf8_lossy(&top_lines[start..]);
    let why = SEPARATORS.into_iter().find_map(|separator| {
        let names: Vec<_> =
            last_line.split(char::from(separator)).map(|name| name.trim_matches('"')).collect();
        if names.len() == 1 || matches!(CaseColumns::among(&names), Err(Unchosen::Missing(_))) {
            None
        } else if names.len() > MOST_CELLS {
            Some("this header is past the limit of 65,536 cells: leave some columns out")
        } else {
            (top.len() == LONGEST_HEADER).then_some("this header is past the limit of 4 MiB")
        }
    })?;
    Some(ReadError::fatal(1 + line_ends(&top[..start]), why))
}

/// The error, if a sheet that has no header has a row that names two of the case's three columns.
fn misspelt_header(mut top: &[u8]) -> Option<ReadError> {
    let mut row = 0;
    while !top.is_empty() {
        let (cut, names) = row_of_texts(top, SHEET_SEPARATOR, true).ok()?;
        (top, row) = (&top[cut.with_end..], row + 1);
        let is_missing = |part: &&str| !names.iter().any(|name| same_name(name, part));
        if let [part] = CaseColumns::PARTS.into_iter().filter(is_missing).collect::<Vec<_>>()[..] {
            return Some(ReadError::fatal(row, format!("this header has no column {part:?}")));
        }
    }
    None
}

/// How many bytes to look for a header in. They end with a line.
///
/// A file that is not named as a table is searched only down to its first line that begins with a
/// digit, as a case in the text format does. A pipe is not waited for once it has shown a table.
fn length_to_search(input: &mut Input<impl Read>, named: Named) -> Result<usize, ReadError> {
    let (mut length, mut line_start) = (0, 0);
    while let Some(byte) = input.look_ahead(length)? {
        length += 1;
        if byte == 0 || length == LONGEST_HEADER {
            break;
        } else if byte == b'\n' || (byte == b'\r' && input.look_ahead(length)? != Some(b'\n')) {
            let so_far = &input.buffered()[..length];
            let begins_with_digit =
                matches!(so_far[line_start..].trim_ascii_start(), [b'0'..=b'9', ..]);
            let shows_table =
                || best_candidate(so_far, false, named).is_some_and(|found| found.has_row_below);
            let would_wait = input.may_wait() && length == input.buffered().len();
            if length >= HEADER_WITHIN
                || (begins_with_digit && !named.is_table())
                || (would_wait && shows_table())
            {
                break;
            }
            line_start = length;
        }
    }
    Ok(length)
}

fn best_candidate(start: &[u8], ended: bool, named: Named) -> Option<Candidate> {
    // A title may well be the word "input", so the three columns come first.
    let rank = |found: &Candidate| {
        let is_whole = matches!(found.columns, Ok(CaseColumns::Whole(_)) | Err("input"));
        (is_whole, found.names.len() == 1, found.line)
    };
    let mut best: Option<Candidate> = None;
    let separators = if named == Named::Sheet { &[SHEET_SEPARATOR][..] } else { &SEPARATORS };
    for &separator in separators {
        let (mut offset, mut line, mut is_top) = (0, 1, true);
        while offset < start.len()
            && best.as_ref().is_none_or(|best| rank(best) > (false, false, line))
            && let Ok((cut, names)) = row_of_texts(&start[offset..], separator, ended)
        {
            let row_start = offset;
            offset += cut.with_end;
            if !is_blank(&names) {
                let below = || row_below(&start[offset..], separator, ended);
                if let Some((columns, has_row_below)) = as_header(&names, below, is_top, named) {
                    let end = (offset, line - 1 + cut.lines);
                    let found = Candidate {
                        names,
                        columns,
                        separator,
                        line,
                        start: row_start,
                        end,
                        has_row_below,
                    };
                    best = best.into_iter().chain([found]).min_by_key(rank);
                }
                is_top = false;
            }
            line += cut.lines;
        }
    }
    best
}

/// The next row that is not blank, and whether it begins with a quote.
fn row_below(mut bytes: &[u8], separator: u8, ended: bool) -> Option<(Vec<String>, bool)> {
    while !bytes.is_empty() {
        let (cut, cells) = row_of_texts(bytes, separator, ended).ok()?;
        if !is_blank(&cells) {
            return Some((cells, bytes[0] == b'"'));
        }
        bytes = &bytes[cut.with_end..];
    }
    None
}

/// The row's columns or the name that it repeats, and whether a row was seen below it.
///
/// In the text format such a line would be a note, and what is below it would not fit a table.
fn as_header(
    names: &[String],
    below: impl FnOnce() -> Option<(Vec<String>, bool)>,
    is_top: bool,
    named: Named,
) -> Option<(Result<CaseColumns, &'static str>, bool)> {
    let columns = match CaseColumns::among(names) {
        Ok(columns) => Ok(columns),
        Err(Unchosen::Repeated(name)) => Err(name),
        Err(Unchosen::Missing(_)) => return None,
    };
    if names.len() == 1 && !(named.is_table() && (is_top || same_name(&names[0], "input"))) {
        return None;
    }
    let below = below();
    let fits = match (names, &below) {
        ([name], below) if same_name(name, "input") => {
            !matches!(below, Some((cells, _)) if cells.len() == 1 && tokens::number(cells[0].trim()).is_some())
        }
        ([name], below) if named == Named::Sheet => {
            let is_case = |text: &str| ambiguity::is_a_case(text);
            !is_case(name) && below.as_ref().is_some_and(|(cells, _)| is_case(&cells[0]))
        }
        // Unless its texts are quoted, the text format reads such a column just as well.
        ([name], below) => {
            let may_be_case = name.contains(['{', '\n'])
                || tokens::split(name).nth(2).is_some_and(|word| tokens::number(word).is_some());
            !may_be_case && matches!(below, Some((cells, true)) if cells.len() == 1)
        }
        (_, below) => {
            named.is_table() || below.as_ref().is_none_or(|(cells, _)| cells.len() == names.len())
        }
    };
    fits.then_some((columns, below.is_some()))
}

pub fn is_blank(cells: &[impl AsRef<str>]) -> bool {
    cells.iter().all(|cell| cell.as_ref().trim().is_empty())
}
