//! What the reader gives: a batch of rows, as columns.

use foldhash::HashMap;

use crate::batch::cells::Cells;
use crate::{Case, CaseList, Error};

/// A thread reads about this many rows for one batch, which bounds the memory.
pub const MOST_ROWS: usize = 2048;

pub const NOT_TEXT: &str =
    "this is a binary file, or UTF-16 with no byte-order mark: save it as UTF-8 text";
pub const OTHER_ENCODING: &str = "this is not in the encoding that the file was read in, which is \
    UTF-8 unless you name another: say which, as in --encoding cp1252, or give \
    read_cases(path, encoding=\"cp949\") in place of the path, or save it from Excel as \"CSV UTF-8\"";

/// A column's name, and its place in the header, since names may be repeated there.
type ColumnKey = (String, usize);

/// Every row has a line, and either a case or a refusal.
#[derive(Debug, Default)]
pub struct Rows {
    pub cases: CaseList,
    /// Where each row begins, or where its error is. Counted from 1.
    pub lines: Vec<u64>,
    /// Each with its row, whose line is not yet among its places.
    pub refusals: Vec<(usize, Error)>,
    /// The columns that are no part of the case, in the order in which they were first seen.
    pub others: Vec<(ColumnKey, Cells)>,
    places: HashMap<ColumnKey, usize>,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    #[inline]
    pub fn accept(&mut self, line: u64, case: &Case) {
        self.cases.push(Some(case));
        self.lines.push(line);
    }

    pub fn refuse(&mut self, line: u64, error: Error) {
        self.refusals.push((self.len(), error));
        self.cases.push(None);
        self.lines.push(line);
    }

    /// The column's index in `others`. It is added if it is new.
    pub fn column(&mut self, key: ColumnKey) -> usize {
        *self.places.entry(key).or_insert_with_key(|key| {
            self.others.push((key.clone(), Cells::default()));
            self.others.len() - 1
        })
    }

    pub fn append(&mut self, other: Rows) {
        if self.is_empty() {
            *self = other;
            return;
        }
        let first_row = self.len();
        self.cases.append(&other.cases);
        self.lines.extend(other.lines);
        self.refusals.extend(other.refusals.into_iter().map(|(row, why)| (first_row + row, why)));
        for (key, cells) in other.others {
            let index = self.column(key);
            self.others[index].1.append(&cells, first_row);
        }
    }
}
