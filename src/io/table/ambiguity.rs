//! Where a table can be read in two ways. Each function gives the refusal, with both readings.

use super::csv::{Row, row_of_texts};
use crate::case::pairs::{List, add_written, is_closed_list};
use crate::case::tokens::{self, quote};
use crate::io::case_columns::CaseColumns;
use crate::io::only_case;
use crate::{Case, Draft, Error, uninterrupted};

/// `cells` are those of a line above the header, which would be passed over as a title.
pub fn row_above_the_header(
    columns: CaseColumns,
    cells: &[String],
    header_line: u64,
) -> Option<String> {
    let is_row = match parts_that_read(columns, cells) {
        Some(Reading::Wholly | Reading::Mostly) => true,
        _ => cells.iter().any(|cell| is_a_case(cell)),
    };
    is_row.then(|| {
        format!(
            "this line stands above the header of line {header_line}, like a title, but it reads \
             as one of the rows: move the header to the top, or remove the lines above it"
        )
    })
}

/// `text` is a row that runs over several lines, as it has a line end within quotes.
#[inline]
pub fn rows_within_quotes(
    columns: CaseColumns,
    width: usize,
    separator: u8,
    text: &[u8],
) -> Option<&'static str> {
    let separators = |text: &[u8]| memchr::memchr_iter(separator, text).count();
    if width == 1 || separators(text) < 2 * (width - 1) {
        return None;
    }
    let reading = |line: &[u8]| {
        let cells = (separators(line) >= width - 1).then(|| cells_alone(line, separator))?;
        parts_that_read(columns, &cells)
    };
    let lines = text.split(|byte| b"\r\n".contains(byte));
    // Were the quotes only text, the one that closes the cell would stand in a row.
    reading(lines.clone().next_back()?)?;
    // One of its lines holds the row's own case.
    lines.filter(|line| reading(line) == Some(Reading::Wholly)).nth(1).map(|_| {
        "a quoted cell begins here that holds whole rows, so either it is one cell of several \
         lines, or its quotes are only text and each line is a row: write a quote within a cell \
         as \"\" and quote that cell, or save the table as JSON Lines or Parquet"
    })
}

/// A line's cells, were a quote that it leaves open only text.
fn cells_alone(line: &[u8], separator: u8) -> Vec<String> {
    let cells = |line: &[u8]| row_of_texts(line, separator, true).ok().map(|(_, cells)| cells);
    let without_the_last_quote = || {
        let quote = memchr::memrchr(b'"', line)?;
        cells(&[&line[..quote], &line[quote + 1..]].concat())
    };
    cells(line).or_else(without_the_last_quote).unwrap_or_default()
}

#[derive(PartialEq)]
enum Reading {
    Wholly,
    /// Two of the three cells hold what they should, and are not blank.
    Mostly,
}

/// How far the cells have the shape of a case, whether or not its values are allowed.
fn parts_that_read(columns: CaseColumns, cells: &[String]) -> Option<Reading> {
    let cell = |place: usize| cells.get(place).map(|cell| cell.trim());
    let [n, apples, turns] = match columns {
        CaseColumns::Whole(place) => return is_a_case(cell(place)?).then_some(Reading::Wholly),
        CaseColumns::Parts([n, apples, turns]) => [cell(n)?, cell(apples)?, cell(turns)?],
    };
    let reads = [tokens::whole(n).is_ok(), lists(List::Apples, apples), lists(List::Turns, turns)];
    let filled =
        reads.iter().zip([n, apples, turns]).filter(|&(&reads, cell)| reads && !cell.is_empty());
    match reads {
        [true, true, true] => Some(Reading::Wholly),
        _ => (filled.count() == 2).then_some(Reading::Mostly),
    }
}

pub fn is_a_case(text: &str) -> bool {
    uninterrupted(|poll| Ok(only_case(text.as_bytes(), &mut Draft::default(), poll)?.is_ok()))
}

fn lists(list: List, text: &str) -> bool {
    let mut draft = Draft::default();
    draft.start(Case::MAX_SIDE.into()).and_then(|()| add_written(list, text, &mut draft)).is_ok()
}

/// If the cell after a list looks like the rest of it, cut off by a separator that is not quoted.
#[inline]
pub fn list_cut_in_two(columns: CaseColumns, names: &[String], row: Row) -> Option<String> {
    let CaseColumns::Parts(places @ [_, apples, turns]) = columns else { return None };
    List::BOTH.into_iter().zip([apples, turns]).find_map(|(list, place)| {
        let (before, next) = (row.raw(place), row.raw(place + 1).trim_ascii());
        if matches!(before.as_bytes(), [] | [b'"', ..])
            || !next.starts_with(|c: char| c.is_ascii_digit() || "([{".contains(c))
            || places.contains(&(place + 1))
            || is_closed_list(list, before)
        {
            return None;
        }
        // So a time of day is taken for a pair only beside pairs that are written like it.
        let is_joined_alike =
            [',', ':'].iter().any(|&joint| next.contains(joint) && before.contains(joint));
        ((next.contains(' ') || is_joined_alike) && lists(list, next)).then(|| {
            format!(
                "{} is either the cell under {} or more {list}: put quotes around all the {list}",
                quote(next),
                quote(names.get(place + 1).map_or("", String::as_str)),
                list = list.name(),
            )
        })
    })
}

/// Unless commas part the cells, a comma may be the decimal mark, and a point group thousands.
#[inline]
pub fn point_for_thousands(text: &str) -> Option<Error> {
    memchr::memchr(b'.', text.as_bytes())?;
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').find_map(|word| {
        let (whole, part) = word.split_once('.')?;
        let are_digits = whole.bytes().chain(part.bytes()).all(|byte| byte.is_ascii_digit());
        let fits = are_digits && (1..=3).contains(&whole.len()) && part.len() == 3;
        (fits && !whole.starts_with('0')).then(|| {
            let small = word.trim_end_matches('0').trim_end_matches('.');
            Error::invalid(format!(
                "where commas do not part the cells, {word} could be {small} or {whole}{part}: \
                 write it with no point"
            ))
        })
    })
}
