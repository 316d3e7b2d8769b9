//! The rows of a CSV or TSV table, or of a sheet, below its header.

mod ambiguity;
mod csv;
pub mod header;
pub mod plain;

use std::ops::Range;
use std::sync::Arc;

use super::blocks::{Format, Step};
use super::case_columns::{CaseColumns, places_of, same_name};
use super::pattern::Lists;
use super::rows::{OTHER_ENCODING, Rows};
use super::{ReadError, only_case};
use crate::batch::cells::CellKind;
use crate::case::pairs::{List, add_written};
use crate::case::tokens;
use crate::{Case, Draft, Error, Place, uninterrupted};
use csv::{Cut, Row, SHEET_SEPARATOR, Uncut, cut_row, ends_cell, row_of_texts, unquoted};
use header::{Header, is_blank};

const TOTALS: [&str; 6] = ["total", "grand total", "sum", "average", "합계", "평균"];

#[derive(Clone)]
pub struct Table {
    header: Arc<Header>,
    /// The places of the columns that are no part of the case.
    others: Arc<[usize]>,
    /// The place of the answers that are to be scored, whose numbers must be clear too.
    answers: Option<usize>,
    cells: Vec<Range<usize>>,
    lists: Lists,
    draft: Draft,
}

impl Table {
    pub fn new(header: Header, answers: Option<&str>) -> Table {
        let is_other = |place: &usize| !header.columns.places().contains(place);
        let others = (0..header.names.len()).filter(is_other).collect();
        let (cells, lists, draft) = Default::default();
        let answers = answers.and_then(|name| places_of(name, &header.names).next());
        Table { header: Arc::new(header), others, answers, cells, lists, draft }
    }

    /// Adds the row's case or its refusal, and its other cells.
    #[inline]
    fn add(&mut self, text: &str, cut: &Cut, line: u64, rows: &mut Rows) -> Result<(), ReadError> {
        let (header, row, index) = (&*self.header, Row { text, cells: &self.cells }, rows.len());
        let case = check_shape(header, row, cut)
            .and_then(|()| read_case(header, row, &mut self.lists, &mut self.draft))
            .and_then(|case| check_clear(header, self.answers, row).map(|()| case));
        match case {
            Ok(case) => rows.accept(line, case),
            Err(_) if is_no_row(header, text, line)? => return Ok(()),
            Err(error) => rows.refuse(line, uncomputed_cell(header.columns, row).unwrap_or(error)),
        }
        for ((_, column), &place) in rows.others.iter_mut().zip(self.others.iter()) {
            column.push(index, CellKind::Text, &row.cell(place));
        }
        Ok(())
    }
}

impl Format for Table {
    fn begin(&mut self, rows: &mut Rows) {
        for &place in self.others.iter() {
            rows.column((self.header.names[place].clone(), place));
        }
    }

    #[inline]
    fn read_row(&mut self, bytes: &[u8], ended: bool, line: u64, rows: &mut Rows) -> Step {
        if bytes.is_empty() {
            return Step::Incomplete;
        }
        let Header { columns, separator, .. } = *self.header;
        self.lists.begin_row();
        let skim = |place: usize, rest: &[u8]| {
            let list = match columns {
                CaseColumns::Parts([_, apples, _]) if place == apples => List::Apples,
                CaseColumns::Parts([_, _, turns]) if place == turns => List::Turns,
                _ => return None,
            };
            self.lists.skim(list, rest, |next| ends_cell(next, separator))
        };
        let cut = match cut_row(bytes, separator, ended, &mut self.cells, skim) {
            Ok(cut) => cut,
            Err(Uncut::Incomplete) => return Step::Incomplete,
            Err(Uncut::Broken { lines_down, why }) => {
                return Step::Fatal(ReadError::fatal(line + lines_down, why));
            }
        };
        let raw = &bytes[..cut.length];
        match str::from_utf8(raw).map(|text| self.add(text, &cut, line, rows)) {
            Ok(Ok(())) => {}
            Ok(Err(fatal)) => return Step::Fatal(fatal),
            Err(_) => rows.refuse(line, Error::invalid(OTHER_ENCODING)),
        }
        Step::Read { bytes: cut.with_end, lines: cut.lines }
    }

    fn is_in_step_with(&self, _other: &Table) -> bool {
        true
    }

    fn may_end_row(bytes: &[u8]) -> bool {
        memchr::memchr2(b'\n', b'\r', bytes).is_some()
    }
}

#[inline]
fn check_shape(header: &Header, row: Row, cut: &Cut) -> Result<(), Error> {
    let (count, width) = (row.cells.len(), header.names.len());
    if cut.lines > 1
        && let Some(why) = ambiguity::rows_within_quotes(
            header.columns,
            width,
            header.separator,
            row.text.as_bytes(),
        )
    {
        return Err(Error::invalid(why));
    }
    let cause = if cut.has_backslash_quote {
        return Err(Error::invalid(
            "a quote within a cell has a backslash before it, as Spark writes it: \
             in place of backslashes, CSV needs the quote doubled",
        ));
    } else if (width..count).any(|place| !row.cell(place).trim().is_empty()) {
        match count - width {
            1 => {
                "put quotes around a cell that holds the separator, or if the rows begin with \
                  R's row names, give them a column in the header"
            }
            _ => "put quotes around a cell that holds the separator",
        }
    } else if count < width && header.columns.places().iter().any(|&place| place >= count) {
        "it is cut short, or lacks the separator before an empty cell"
    } else if is_a_total(header.columns, row) {
        return Err(Error::invalid("this row looks like a total, and not a case: remove it"));
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("the header has {width} cells, and this row {count}: {cause}")))
}

/// Refuses a row with a case, if its other cells could be read in two ways.
#[inline]
fn check_clear(header: &Header, answers: Option<usize>, row: Row) -> Result<(), Error> {
    if let Some(answer) = answers.map(|place| row.cell(place))
        && let Some(doubt) = header.doubt_about(&answer)
        && !answer.contains(char::is_alphabetic)
    {
        return Err(doubt.at(Place::Column("the answer")));
    }
    if header.separator == SHEET_SEPARATOR {
        return Ok(());
    }
    ambiguity::list_cut_in_two(header.columns, &header.names, row)
        .map_or(Ok(()), |why| Err(Error::invalid(why)))
}

/// With a sum under `n` and nothing under the lists, it would pass for a case.
#[inline]
fn is_a_total(columns: CaseColumns, row: Row) -> bool {
    let CaseColumns::Parts([_, apples, turns]) = columns else { return false };
    let says_total = |place| TOTALS.iter().any(|word| same_name(&row.cell(place), word));
    [apples, turns].iter().all(|&place| matches!(row.raw(place), "" | "\"\""))
        && (0..row.cells.len()).any(says_total)
}

#[inline]
fn read_case<'d>(
    header: &Header,
    row: Row,
    lists: &mut Lists,
    draft: &'d mut Draft,
) -> Result<&'d Case, Error> {
    let refusal = |column, error: Error| error.at(Place::Column(column));
    let [n, apples, turns] = match header.columns {
        CaseColumns::Parts(places) => places,
        CaseColumns::Whole(place) => {
            let case = uninterrupted(|poll| only_case(row.cell(place).as_bytes(), draft, poll));
            return case.map_err(|error| refusal("input", error));
        }
    };
    let unambiguous = |text: &str| header.doubt_about(text).map_or(Ok(()), Err);
    unambiguous(row.raw(n)).map_err(|error| refusal("n", error))?;
    let n = tokens::whole(row.cell(n).trim()).and_then(|n| draft.start(n).map(|()| n));
    let n = n.map_err(|error| refusal("n", error))?;
    let general = |list, raw: &str, draft: &mut Draft| {
        unambiguous(raw).and_then(|()| add_written(list, &unquoted(raw), draft))
    };
    let draft = lists.case(n, [row.raw(apples), row.raw(turns)], draft, general);
    let draft = draft.map_err(|(list, fault)| refusal(list.name(), fault))?;
    draft.finish().map_err(|error| refusal("turns", error.without_places()))
}

/// The cause of a row's error, if a spreadsheet failed to work out one of its case's cells.
#[cold]
fn uncomputed_cell(columns: CaseColumns, row: Row) -> Option<Error> {
    let names = match columns {
        CaseColumns::Parts(_) => &CaseColumns::PARTS[..],
        CaseColumns::Whole(_) => &["input"],
    };
    columns.places().iter().zip(names).find_map(|(&place, name)| {
        let cell = row.cell(place);
        let is_error = cell.starts_with('#')
            && (cell == "#N/A"
                || cell.ends_with(['!', '?']) && !cell.contains(char::is_whitespace));
        let why = if is_error {
            "is a spreadsheet's error value: mend the cell's formula"
        } else if cell.starts_with('=') {
            "is a formula with no stored value: open the file in a spreadsheet, and save it again"
        } else {
            return None;
        };
        Some(Error::invalid(format!("{} {why}", tokens::quote(&cell))).at(Place::Column(name)))
    })
}

/// Whether it is blank, or is the header again, as where files have been joined.
#[cold]
fn is_no_row(header: &Header, text: &str, line: u64) -> Result<bool, ReadError> {
    let Ok((_, cells)) = row_of_texts(text.as_bytes(), header.separator, true) else {
        return Ok(false);
    };
    let is_same = |(cell, name): (&String, &String)| same_name(cell, name);
    let width = header.names.len();
    if cells.len() >= width && cells.iter().zip(&header.names).all(is_same) {
        return Ok(is_blank(&cells[width..]));
    } else if matches!(CaseColumns::among(&cells), Ok(CaseColumns::Parts(_))) {
        let why = "this is a second header, with other columns: give each table a file of its own";
        return Err(ReadError::fatal(line, why));
    }
    Ok(is_blank(&cells))
}
