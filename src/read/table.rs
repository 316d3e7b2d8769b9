//! CSV and TSV: finding the header, and cutting the rows below it into cells.

use std::io::Read;

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::input::{Input, encoding_of};
use super::pairs::{List, add_pairs};
use super::{Content, Entry, ReadError};
use crate::{Case, Draft, Fault, words};

const SEPARATORS: [u8; 3] = *b",;\t";
/// A table of one column has no separator. This control character stands in for one.
const NO_SEPARATOR: u8 = 0x1f;
/// A header is looked for this many bytes into a file.
const HEADER_WITHIN: usize = 1 << 16;
/// Four times what Excel allows.
const MOST_CELLS: usize = 1 << 16;

const TOTALS: [&str; 6] = ["total", "grand total", "sum", "average", "합계", "평균"];

/// The columns that hold the case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CaseColumns {
    /// `n`, `apples` and `turns`.
    Parts([usize; 3]),
    /// `input`.
    Whole(usize),
}

impl CaseColumns {
    const PARTS: [&str; 3] = ["n", "apples", "turns"];

    fn among(names: &[String]) -> Option<CaseColumns> {
        let place = |wanted| names.iter().position(|name| same_name(name, wanted));
        match Self::PARTS.map(place) {
            [Some(n), Some(apples), Some(turns)] => Some(CaseColumns::Parts([n, apples, turns])),
            _ => place("input").map(CaseColumns::Whole),
        }
    }

    pub fn places(&self) -> &[usize] {
        match self {
            CaseColumns::Parts(places) => places,
            CaseColumns::Whole(place) => std::slice::from_ref(place),
        }
    }
}

fn same_name(one: &str, other: &str) -> bool {
    one.trim().eq_ignore_ascii_case(other.trim())
}

/// The case in a row's three cells, or the name of the column that is wrong, and why.
pub fn case_in_cells<'d>(
    [n, apples, turns]: [&str; 3],
    draft: &'d mut Draft,
) -> Result<&'d Case, (&'static str, Fault)> {
    words::whole(n.trim()).and_then(|n| draft.start(n)).map_err(|fault| ("n", fault))?;
    for (list, text) in [(List::Apples, apples), (List::Turns, turns)] {
        add_pairs(list, text, draft).map_err(|fault| (list.name(), fault))?;
    }
    draft.finish().map_err(|(_, fault)| ("turns", fault))
}

pub struct TableReader {
    pub names: Vec<String>,
    pub columns: CaseColumns,
    rows: Rows,
}

impl TableReader {
    /// If the input is a table, consumes it up to the end of its header.
    ///
    /// `named_as_table` says that the file's name ends in .csv or .tsv.
    pub fn find(
        input: &mut Input<impl Read>,
        named_as_table: bool,
    ) -> Result<Option<TableReader>, ReadError> {
        let start = beginning(input, named_as_table)?;
        let headers = SEPARATORS.iter().flat_map(|&separator| {
            headers_in(start, separator, named_as_table).into_iter().map(move |h| (h, separator))
        });
        // A title may well be the word "input", so the three columns come first.
        let best = headers.min_by_key(|((line, columns, width), _)| {
            (matches!(columns, CaseColumns::Whole(_)), *width == 1, *line)
        });
        let Some(((line, columns, width), separator)) = best else { return Ok(None) };
        let rows = Rows::new(if width == 1 { NO_SEPARATOR } else { separator });
        let mut above = Rows::new(separator);
        let names = loop {
            match above.next(input)? {
                Some((at, _)) if at < line => {}
                header => break header.unwrap_or_default().1,
            }
        };
        for name in columns.places().iter().filter_map(|&place| names.get(place)) {
            if names.iter().filter(|other| same_name(name, other)).count() > 1 {
                let why = format!("more than one column is named {}", words::quote(name));
                return Err(ReadError::fatal(line, why));
            }
        }
        Ok(Some(TableReader { names, columns, rows }))
    }

    /// With a sum under `n` and nothing under the lists, it would pass for a case.
    fn is_a_total(&self, cells: &[String]) -> bool {
        let says_total = |cell: &String| TOTALS.iter().any(|word| same_name(cell, word));
        let lists = &self.columns.places()[1..];
        lists.iter().all(|&place| cells[place].is_empty()) && cells.iter().any(says_total)
    }

    /// The next row, with as many cells as the header.
    pub fn read(&mut self, input: &mut Input<impl Read>) -> Result<Option<Entry>, ReadError> {
        while let Some((line, mut cells)) = self.rows.next(input)? {
            // The header comes again where files have been joined.
            if cells == self.names {
                continue;
            }
            let (count, width) = (cells.len(), self.names.len());
            let cause = if cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
                "put quotes around a cell that holds the separator"
            } else if self.columns.places().iter().any(|&place| place >= count) {
                "it is cut short, or lacks the separator before an empty cell"
            } else if self.is_a_total(&cells) {
                let why = "this row looks like a total, and not a case: remove it".to_owned();
                return Err(ReadError::Invalid { line, why, fatal: false });
            } else {
                cells.resize(width, String::new());
                return Ok(Some(Entry { line, content: Content::Row(cells) }));
            };
            let why = format!("the header has {width} cells, and this row {count}: {cause}");
            return Err(ReadError::Invalid { line, why, fatal: false });
        }
        Ok(None)
    }
}

/// The bytes in which to look for a header.
///
/// Input with any other name is read only as far as the first line that begins with a digit, since
/// it may be a pipe whose writer waits for each answer.
fn beginning(input: &mut Input<impl Read>, named_as_table: bool) -> Result<&[u8], ReadError> {
    let (mut length, mut line_start) = (0, 0);
    while let Some(byte) = input.peek(length)?.filter(|_| length < HEADER_WITHIN) {
        length += 1;
        if matches!(byte, b'\n' | b'\r') {
            let line = input.buffered()[line_start..length].trim_ascii_start();
            if !named_as_table && matches!(line, [b'0'..=b'9', ..]) {
                break;
            }
            line_start = length;
        }
    }
    Ok(&input.buffered()[..length])
}

/// Each row that could be the header: its line, its columns and its width.
fn headers_in(start: &[u8], separator: u8, named_as_table: bool) -> Vec<(u64, CaseColumns, usize)> {
    let (mut input, mut rows) = (Input::new(start), Rows::new(separator));
    let rows: Vec<_> = std::iter::from_fn(|| rows.next(&mut input).ok()?).collect();
    let as_header = |(at, (line, names)): (usize, &(u64, Vec<String>))| {
        let (columns, below) = (CaseColumns::among(names)?, rows.get(at + 1).map(|row| &row.1));
        // In the text format such a line is a note, and what is below it does not fit a table.
        let fits = match (named_as_table, names.len()) {
            (true, 1) => !below.is_some_and(|cells| is_lone_number(cells)),
            (true, _) => true,
            (false, 1) => false,
            (false, width) => below.is_none_or(|cells| cells.len() == width),
        };
        fits.then_some((*line, columns, names.len()))
    };
    rows.iter().enumerate().filter_map(as_header).collect()
}

fn is_lone_number(cells: &[String]) -> bool {
    matches!(cells, [cell] if words::number(cell.trim()).is_some())
}

/// Cuts the input into rows of cells.
struct Rows {
    parser: csv_core::Reader,
    /// The cells of one row, end to end and without their quotes.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Rows {
    fn new(separator: u8) -> Rows {
        let parser = ReaderBuilder::new().delimiter(separator).build();
        Rows { parser, bytes: vec![0; 512], ends: vec![0; 16] }
    }

    /// The next row that is not blank, and the line on which it begins.
    fn next(
        &mut self,
        input: &mut Input<impl Read>,
    ) -> Result<Option<(u64, Vec<String>)>, ReadError> {
        loop {
            while matches!(input.peek(0)?, Some(b'\n' | b'\r')) {
                input.take_line()?;
            }
            if input.peek(0)?.is_none() {
                return Ok(None);
            }
            let (line, (length, count)) = (input.line, self.parse_row(input)?);
            let raw = &input.buffered()[..length];
            if raw.contains(&0) {
                return Err(input.not_text());
            }
            let (encoding, mut start) = (encoding_of(raw), 0);
            let cell = |&end: &usize| {
                let bytes = &self.bytes[std::mem::replace(&mut start, end)..end];
                encoding.decode_without_bom_handling(bytes).0.into_owned()
            };
            let cells: Vec<_> = self.ends[..count].iter().map(cell).collect();
            input.consume(length, line_ends(raw));
            if cells.iter().any(|cell| !cell.trim().is_empty()) {
                return Ok(Some((line, cells)));
            }
        }
    }

    /// Gives the row's length in the input, less its line end, and the number of its cells.
    fn parse_row(&mut self, input: &mut Input<impl Read>) -> Result<(usize, usize), ReadError> {
        let (mut length, mut written, mut count) = (0, 0, 0);
        loop {
            // A last row needs no line end. If one does not end it, it is still within quotes.
            let at_the_end = input.peek(length)?.is_none();
            let source = if at_the_end { b"\n" } else { &input.buffered()[length..] };
            let (result, read, wrote, ended) = self.parser.read_record(
                source,
                &mut self.bytes[written..],
                &mut self.ends[count..],
            );
            (length, written, count) = (length + read, written + wrote, count + ended);
            let why = match result {
                ReadRecordResult::Record | ReadRecordResult::End => return Ok((length - 1, count)),
                ReadRecordResult::InputEmpty if !at_the_end => continue,
                ReadRecordResult::OutputFull => {
                    self.bytes.resize(2 * self.bytes.len(), 0);
                    continue;
                }
                ReadRecordResult::OutputEndsFull if count < MOST_CELLS => {
                    self.ends.resize(2 * self.ends.len(), 0);
                    continue;
                }
                ReadRecordResult::OutputEndsFull => "this row has over 65,536 cells",
                ReadRecordResult::InputEmpty => "the file is cut short: a quote is never closed",
            };
            return Err(ReadError::fatal(input.line, why));
        }
    }
}

/// Of those within the cells of a row.
fn line_ends(raw: &[u8]) -> u64 {
    let count = |end| raw.iter().filter(|&&byte| byte == end).count() as u64;
    count(b'\n').max(count(b'\r'))
}
