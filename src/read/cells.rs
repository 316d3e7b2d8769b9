//! A column of cells that are no part of the case, kept as they were written.

use std::ops::Range;

/// How a cell's text is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    Text,
    Number,
    /// Any other JSON value but `null`.
    Json,
}

/// Only the rows that have a cell are listed, since each JSON object may have keys of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cells {
    rows: Vec<usize>,
    kinds: Vec<CellKind>,
    /// Where each cell's text ends.
    ends: Vec<usize>,
    text: String,
}

impl Cells {
    /// `row` comes after all that have a cell so far.
    #[inline]
    pub fn push(&mut self, row: usize, kind: CellKind, text: &str) {
        self.text.push_str(text);
        self.rows.push(row);
        self.kinds.push(kind);
        self.ends.push(self.text.len());
    }

    /// Adds the cells of `other`, whose row 0 is row `first_row` here.
    pub fn append(&mut self, other: &Cells, first_row: usize) {
        self.rows.extend(other.rows.iter().map(|row| first_row + row));
        self.kinds.extend(&other.kinds);
        self.ends.extend(other.ends.iter().map(|end| self.text.len() + end));
        self.text.push_str(&other.text);
    }

    /// The cells of these rows, of which the first is row 0 there.
    pub fn slice(&self, rows: Range<usize>) -> Cells {
        let mut part = Cells::default();
        let [first, end] =
            [rows.start, rows.end].map(|at| self.rows.partition_point(|&row| row < at));
        for index in first..end {
            let (kind, text) = self.cell(index);
            part.push(self.rows[index] - rows.start, kind, text);
        }
        part
    }

    #[inline]
    fn cell(&self, index: usize) -> (CellKind, &str) {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        (self.kinds[index], &self.text[start..self.ends[index]])
    }

    pub fn kinds(&self) -> &[CellKind] {
        &self.kinds
    }

    /// All the cells, end to end.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The cell of each of these rows, if it has one.
    #[inline]
    pub fn each(&self, rows: Range<usize>) -> impl Iterator<Item = Option<(CellKind, &str)>> {
        let mut next = self.rows.partition_point(|&row| row < rows.start);
        rows.map(move |row| {
            let index = next;
            (self.rows.get(index) == Some(&row)).then(|| {
                next += 1;
                self.cell(index)
            })
        })
    }
}
