//! A column of cells that are no part of the case, kept as they were written.

use std::ops::Range;

/// How a cell's text is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    Text,
    Number,
    /// Any other JSON value but `null`.
    Json,
    /// JSON's `null`, which has no text. To all but a writer of JSON it is no cell.
    Null,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    row: usize,
    /// Where the cell's text ends.
    end: usize,
    kind: CellKind,
}

/// Only the rows that have a cell are listed, since each JSON object may have keys of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cells {
    entries: Vec<Entry>,
    text: String,
}

impl Cells {
    /// `row` comes after all that have a cell so far.
    #[inline]
    pub fn push(&mut self, row: usize, kind: CellKind, text: &str) {
        if self.entries.is_empty() {
            // One object may have a million keys, each of which is a column of one cell.
            self.entries.reserve_exact(1);
        }
        self.text.push_str(text);
        self.entries.push(Entry { row, end: self.text.len(), kind });
    }

    /// Adds the cells of `other`, whose row 0 is row `first_row` here.
    pub fn append(&mut self, other: &Cells, first_row: usize) {
        let moved = |&Entry { row, end, kind }| Entry {
            row: first_row + row,
            end: self.text.len() + end,
            kind,
        };
        self.entries.extend(other.entries.iter().map(moved));
        self.text.push_str(&other.text);
    }

    /// The cells of these rows, of which the first is row 0 there.
    pub fn slice(&self, rows: Range<usize>) -> Cells {
        let mut part = Cells::default();
        for index in self.count_before(rows.start)..self.count_before(rows.end) {
            let (kind, text) = self.cell(index);
            part.push(self.entries[index].row - rows.start, kind, text);
        }
        part
    }

    pub fn kinds(&self) -> impl ExactSizeIterator<Item = CellKind> {
        self.entries.iter().map(|entry| entry.kind)
    }

    /// All the cells, end to end.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The first row that has a cell.
    pub fn first_row(&self) -> Option<usize> {
        self.entries.first().map(|entry| entry.row)
    }

    /// The cell of each of these rows, if it has one that is not null.
    #[inline]
    pub fn each(&self, rows: Range<usize>) -> impl Iterator<Item = Option<(CellKind, &str)>> {
        self.each_written(rows).map(|cell| cell.filter(|&(kind, _)| kind != CellKind::Null))
    }

    /// The cell of each of these rows, if it has one.
    #[inline]
    pub fn each_written(
        &self,
        rows: Range<usize>,
    ) -> impl Iterator<Item = Option<(CellKind, &str)>> {
        let mut next = self.count_before(rows.start);
        rows.map(move |row| {
            self.entries.get(next).filter(|entry| entry.row == row)?;
            next += 1;
            Some(self.cell(next - 1))
        })
    }

    fn count_before(&self, row: usize) -> usize {
        self.entries.partition_point(|entry| entry.row < row)
    }

    #[inline]
    fn cell(&self, index: usize) -> (CellKind, &str) {
        let start = if index == 0 { 0 } else { self.entries[index - 1].end };
        let Entry { end, kind, .. } = self.entries[index];
        (kind, &self.text[start..end])
    }
}
