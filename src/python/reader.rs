//! The reader over a Python file, and the batches that it gives.

use std::io::{self, Cursor, Read};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyIterator, PyString};

use super::CaseError;
use super::cells::{PyCells, PyPlaces};
use super::rows::{PyRows, StoredRows};
use crate::batch::places::Places;
use crate::io::{CaseColumns, Named, Options, Reader, Unchosen, rows_of, write_sheet_row};
use crate::{Place, Reach};

/// The bytes that a Python iterator gives. It raises `CaseError` where the file breaks off.
struct Chunks {
    chunks: Py<PyIterator>,
    chunk: Option<Cursor<PyBackedBytes>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(chunk) = &mut self.chunk
            && let count @ 1.. = chunk.read(buffer)?
        {
            return Ok(count);
        }
        let chunk = Python::attach(|py| {
            let chunk = self.chunks.bind(py).clone().next().map(|chunk| Ok(chunk?.extract()?));
            chunk.transpose().map_err(|error: PyErr| match error.is_instance_of::<CaseError>(py) {
                true => io::Error::new(io::ErrorKind::InvalidData, error.value(py).to_string()),
                false => io::Error::other(error),
            })
        });
        chunk?.map_or(Ok(0), |chunk| self.chunk.insert(Cursor::new(chunk)).read(buffer))
    }
}

/// Iterates over the batches of one file of text, JSON or CSV, or of one sheet.
#[pyclass(name = "Reader", module = "snake_dummy._native")]
pub struct PyReader {
    reader: Reader<Box<dyn Read + Send + Sync>>,
    name: String,
    /// What the reader's lines are to the user.
    place: fn(u64) -> Place,
}

#[pymethods]
impl PyReader {
    #[new]
    fn new(
        chunks: Py<PyIterator>,
        name: String,
        may_wait: bool,
        workers: usize,
        answers: Option<String>,
    ) -> PyReader {
        let options = Options { named: named(&name), may_wait, workers, answers };
        let reader = Reader::new(Box::new(Chunks { chunks, chunk: None }) as _, options);
        PyReader { reader, name, place: Place::Line }
    }

    /// The batches of a workbook's sheet. There are none if it holds no table of cases.
    #[staticmethod]
    fn of_sheet(
        rows: Vec<Vec<Bound<PyString>>>,
        name: String,
        answers: Option<String>,
    ) -> PyReader {
        let mut text = String::new();
        for row in rows {
            write_sheet_row(&row.iter().map(Bound::to_string_lossy).collect::<Vec<_>>(), &mut text);
        }
        let options = Options { named: Named::Sheet, answers, ..Options::default() };
        let reader = Reader::new(Box::new(Cursor::new(text)) as _, options);
        PyReader { reader, name, place: Place::Row }
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<FileBatch>> {
        let Some(rows) = py.detach(|| self.reader.next()).transpose()? else { return Ok(None) };
        let errors = rows.refusals.iter().map(|(row, error)| {
            let error = error.clone().at((self.place)(rows.lines[*row]));
            (*row, CaseError::new_err(format!("{}, {error}", self.name)))
        });
        let leaves_the_rest =
            rows.refusals.last().is_some_and(|(_, error)| error.reach() == Reach::TheRest);
        Ok(Some((
            PyRows(StoredRows::Read { errors: errors.collect(), cases: rows.cases }),
            PyPlaces(Places::new(self.name.clone(), rows.lines)),
            rows.others.into_iter().map(|((name, _), cells)| (name, PyCells(cells))).collect(),
            leaves_the_rest,
        )))
    }

    /// It is known once a batch has been read.
    #[getter]
    fn is_json(&self) -> bool {
        self.reader.is_json()
    }
}

/// The rows; their places; the name and the cells of each column that is no part of the case; and
/// whether the file cannot be followed past the last row.
type FileBatch = (PyRows, PyPlaces, Vec<(String, PyCells)>, bool);

/// The places of n, apples and turns among a table's names, or that of its column of whole cases.
#[pyfunction]
pub fn case_columns(names: Vec<String>) -> PyResult<Vec<usize>> {
    CaseColumns::among(&names).map(|columns| columns.places().to_vec()).map_err(|unchosen| {
        let (how_many, name) = match unchosen {
            Unchosen::Missing(name) => ("no", name),
            Unchosen::Repeated(name) => ("more than one", name),
        };
        CaseError::new_err(format!("the table has {how_many} column '{name}'"))
    })
}

/// The cells of a CSV or TSV table, whatever its columns.
#[pyfunction]
pub fn table_rows(text: &str) -> PyResult<Vec<Vec<String>>> {
    Ok(rows_of(text.as_bytes())?)
}

/// Whether a file that starts so has a case, or any part of one.
#[pyfunction]
pub fn may_hold_a_case(start: &[u8], name: &str) -> bool {
    crate::io::may_hold_a_case(start, named(name))
}

fn named(name: &str) -> Named {
    let name = name.to_lowercase();
    match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.') {
        Some((_, "csv" | "tsv")) => Named::Table,
        Some((_, "jsonl" | "ndjson")) => Named::JsonLines,
        _ => Named::AnyFile,
    }
}
