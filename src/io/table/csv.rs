//! Cutting a row of CSV into cells.
//!
//! The CSV crates cannot say that text followed a closing quote, which is how swallowed rows show,
//! nor hand a cell to a quicker reader before they have passed over it.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr;

use crate::io::blocks::line_ends;

/// Four times what Excel allows.
pub const MOST_CELLS: usize = 1 << 16;

pub const SEPARATORS: [u8; 3] = *b",;\t";
/// It parts the cells of a workbook's sheet. There rows are counted, and not the lines within them.
pub const SHEET_SEPARATOR: u8 = 0x1e;

pub struct Cut {
    /// The row's length without its line end, and with it.
    pub length: usize,
    pub with_end: usize,
    /// The line ends that it holds, its own included.
    pub lines: u64,
    /// Whether a quoted cell seems to end at `\"`, and goes on.
    pub has_backslash_quote: bool,
}

/// A row's text, and where its cells lie in it.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub text: &'a str,
    pub cells: &'a [Range<usize>],
}

impl<'a> Row<'a> {
    /// A row may end before the header does, and its last cells are then blank.
    #[inline]
    pub fn raw(self, place: usize) -> &'a str {
        self.cells.get(place).map_or("", |cell| &self.text[cell.clone()])
    }

    #[inline]
    pub fn cell(self, place: usize) -> Cow<'a, str> {
        unquoted(self.raw(place))
    }
}

pub enum Uncut {
    Incomplete,
    /// The rows cannot be followed past this one. The fault is so many lines below its first.
    Broken {
        lines_down: u64,
        why: &'static str,
    },
}

/// Fills `cells` with where each lies, quotes and all. If `ended`, nothing follows `bytes`.
///
/// `skim` is offered each cell by its place, and may give its length to have it passed over.
#[inline(always)]
pub fn cut_row(
    bytes: &[u8],
    separator: u8,
    ended: bool,
    cells: &mut Vec<Range<usize>>,
    mut skim: impl FnMut(usize, &[u8]) -> Option<usize>,
) -> Result<Cut, Uncut> {
    cells.clear();
    let (mut start, mut lines, mut has_backslash_quote) = (0, 0, false);
    let plain_end = |from: usize| {
        let length = bytes[from..].iter().position(|&byte| ends_cell(byte, separator));
        length.map_or(bytes.len(), |length| from + length)
    };
    loop {
        let broken = |why| Err(Uncut::Broken { lines_down: lines, why });
        let end = if let Some(length) = skim(cells.len(), &bytes[start..]) {
            start + length
        } else if bytes.get(start) == Some(&b'"') {
            let closing = match closing_quote(&bytes[start..]) {
                Some(closing) => start + closing,
                None if ended => return broken("the file is cut short: a quote is never closed"),
                None => return Err(Uncut::Incomplete),
            };
            let (end, within) = (plain_end(closing + 1), line_ends(&bytes[start..closing]));
            if end > closing + 1 {
                if within > 0 {
                    return broken(
                        "a quote opens here and is not closed in its row, so it swallows the rows \
                         below: close it, or write a quote within a cell as \"\"",
                    );
                }
                has_backslash_quote |= bytes[closing - 1] == b'\\';
            }
            lines += within;
            end
        } else {
            plain_end(start)
        };
        cells.push(start..end);
        let line_end = match bytes[end..] {
            [first, ..] if first == separator && cells.len() < MOST_CELLS => {
                start = end + 1;
                continue;
            }
            [first, ..] if first == separator => {
                return Err(Uncut::Broken { lines_down: 0, why: "this row has over 65,536 cells" });
            }
            [] | [b'\r'] if !ended => return Err(Uncut::Incomplete),
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        return Ok(Cut {
            length: end,
            with_end: end + line_end,
            lines: if separator == SHEET_SEPARATOR { 1 } else { lines + 1 },
            has_backslash_quote,
        });
    }
}

#[inline(always)]
pub fn ends_cell(byte: u8, separator: u8) -> bool {
    byte == separator || byte == b'\n' || byte == b'\r'
}

/// Of a cell that begins with a quote.
fn closing_quote(cell: &[u8]) -> Option<usize> {
    let mut from = 1;
    loop {
        let quote = from + memchr(b'"', &cell[from..])?;
        if cell.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}

/// What a cell says. Text after its closing quote is part of it, as Excel and pandas have it.
#[inline]
pub fn unquoted(raw: &str) -> Cow<'_, str> {
    let Some(closing) = raw.starts_with('"').then(|| closing_quote(raw.as_bytes())).flatten()
    else {
        return Cow::Borrowed(raw);
    };
    match (&raw[1..closing], &raw[closing + 1..]) {
        (within, "") if !within.contains('"') => Cow::Borrowed(within),
        (within, after) => Cow::Owned(within.replace("\"\"", "\"") + after),
    }
}

/// The row that begins `bytes`, as texts. A byte-order mark, where files were joined, is left out.
pub fn row_of_texts(bytes: &[u8], separator: u8, ended: bool) -> Result<(Cut, Vec<String>), Uncut> {
    let row = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut cells = Vec::new();
    let mut cut = cut_row(row, separator, ended, &mut cells, |_, _| None)?;
    cut.with_end += bytes.len() - row.len();
    let text = |cell: Range<usize>| unquoted(&String::from_utf8_lossy(&row[cell])).into_owned();
    Ok((cut, cells.into_iter().map(text).collect()))
}
