//! The columns that stand beside the results: a file's other cells, and each row's source.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::batch::cells::{CellKind, Cells};
use crate::batch::places::Places;

/// Arrow's texts: where each begins and the last ends, their bytes, and which rows have none.
type FlatTexts<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<u8>>, Option<Mask<'py>>);
type Mask<'py> = Bound<'py, PyArray1<bool>>;

#[pyclass(name = "Cells", module = "snake_dummy._native")]
#[derive(Default)]
pub struct PyCells(pub Cells);

impl PyCells {
    fn gaps<'py>(&self, py: Python<'py>, count: usize) -> Option<Mask<'py>> {
        let has_gaps = self.0.kinds().filter(|&kind| kind != CellKind::Null).count() < count;
        has_gaps.then(|| PyArray1::from_iter(py, self.0.each(0..count).map(|cell| cell.is_none())))
    }
}

#[pymethods]
impl PyCells {
    /// Cells, each with its row. The rows rise. `kind` is "text", "number" or "json".
    #[new]
    #[pyo3(signature = (texts = Vec::new(), kind = "text"))]
    fn new(texts: Vec<(usize, Option<String>)>, kind: &str) -> PyCells {
        let mut cells = Cells::default();
        let kind = match kind {
            "text" => CellKind::Text,
            "number" => CellKind::Number,
            _ => CellKind::Json,
        };
        for (row, text) in &texts {
            cells.push(
                *row,
                if text.is_some() { kind } else { CellKind::Null },
                text.as_deref().unwrap_or_default(),
            );
        }
        PyCells(cells)
    }

    /// The first row that has a cell.
    fn first_row(&self) -> Option<usize> {
        self.0.first_row()
    }

    /// Cells from Arrow's texts, which may be those of numbers.
    #[staticmethod]
    fn from_flat(
        offsets: PyReadonlyArray1<i64>,
        bytes: PyReadonlyArray1<u8>,
        gaps: PyReadonlyArray1<bool>,
        are_numbers: bool,
    ) -> PyResult<PyCells> {
        let (bytes, mut cells) = (bytes.as_slice()?, Cells::default());
        let kind = if are_numbers { CellKind::Number } else { CellKind::Text };
        for (row, (span, gap)) in offsets.as_slice()?.windows(2).zip(gaps.as_slice()?).enumerate() {
            if *gap {
                cells.push(row, CellKind::Null, "");
            } else {
                cells.push(
                    row,
                    kind,
                    &String::from_utf8_lossy(&bytes[span[0] as usize..span[1] as usize]),
                );
            }
        }
        Ok(PyCells(cells))
    }

    /// Add the cells of `other`, whose row 0 is row `first_row` here.
    fn extend(&mut self, other: &PyCells, first_row: usize) {
        self.0.append(&other.0, first_row);
    }

    /// The cells of these rows. `from_json` makes the value of one that is not text.
    fn values<'py>(
        &self,
        start: usize,
        stop: usize,
        from_json: &Bound<'py, PyAny>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let py = from_json.py();
        let value = |cell: Option<(CellKind, &str)>| match cell {
            None => Ok(py.None().into_bound(py)),
            Some((CellKind::Text, text)) => Ok(PyString::new(py, text).into_any()),
            Some((_, json)) => match json.parse::<i64>() {
                Ok(integer) => Ok(integer.into_pyobject(py)?.into_any()),
                Err(_) => from_json.call1((json,)),
            },
        };
        self.0.each(start..stop).map(value).collect()
    }

    /// All `count` rows, unless a cell is not text.
    fn flat_texts<'py>(&self, py: Python<'py>, count: usize) -> Option<FlatTexts<'py>> {
        self.0.kinds().all(|kind| matches!(kind, CellKind::Text | CellKind::Null)).then(|| {
            let mut offsets = Vec::with_capacity(count + 1);
            offsets.push(0);
            offsets.extend(self.0.each(0..count).scan(0, |end, cell| {
                *end += cell.map_or(0, |(_, text)| text.len() as i64);
                Some(*end)
            }));
            let bytes = PyArray1::from_slice(py, self.0.text().as_bytes());
            (PyArray1::from_vec(py, offsets), bytes, self.gaps(py, count))
        })
    }

    /// All `count` rows and which of them have no cell, unless a cell is not an int64.
    fn integers<'py>(
        &self,
        py: Python<'py>,
        count: usize,
    ) -> Option<(Bound<'py, PyArray1<i64>>, Option<Mask<'py>>)> {
        let integer = |cell: Option<(CellKind, &str)>| match cell {
            Some((CellKind::Number, text)) => text.parse().ok(),
            Some(_) => None,
            None => Some(0),
        };
        let integers = self.0.each(0..count).map(integer).collect::<Option<_>>()?;
        Some((PyArray1::from_vec(py, integers), self.gaps(py, count)))
    }
}

#[pyclass(name = "Places", module = "snake_dummy._native")]
#[derive(Default)]
pub struct PyPlaces(pub Places);

#[pymethods]
impl PyPlaces {
    /// The lines of a file from `first` on. Line 0 stands for the whole file.
    #[new]
    fn new(file: String, first: u64, count: u64) -> PyPlaces {
        PyPlaces(Places::new(file, (first..first + count).collect()))
    }

    fn __len__(&self) -> usize {
        self.0.count()
    }

    fn extend(&mut self, other: &PyPlaces) {
        self.0.append(&other.0);
    }

    /// `file:line` for each of these rows.
    fn texts<'py>(
        &self,
        py: Python<'py>,
        start: usize,
        stop: usize,
    ) -> PyResult<Bound<'py, PyList>> {
        let (texts, mut text) = (PyList::empty(py), String::new());
        for (file, line) in self.0.each(start..stop) {
            text.replace_range(.., file);
            Places::write_line(line, &mut text);
            texts.append(&text)?;
        }
        Ok(texts)
    }

    fn flat_texts<'py>(&self, py: Python<'py>) -> FlatTexts<'py> {
        let all = || self.0.each(0..self.0.count());
        let length = |(file, line): (&str, u64)| {
            file.len() + line.checked_ilog10().map_or(0, |digits| digits as usize + 2)
        };
        let mut text = String::with_capacity(all().map(length).sum());
        let mut offsets = Vec::with_capacity(self.0.count() + 1);
        offsets.push(0);
        for (file, line) in all() {
            text += file;
            Places::write_line(line, &mut text);
            offsets.push(text.len() as i64);
        }
        (PyArray1::from_vec(py, offsets), PyArray1::from_vec(py, text.into_bytes()), None)
    }
}
