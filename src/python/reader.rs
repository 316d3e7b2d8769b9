//! The reader over a Python file, and the batches that it gives.

use std::io::{self, Cursor, Read};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::CaseError;
use super::cells::{PyCells, PyPlaces};
use super::rows::{PyRows, Rows};
use crate::read::{self, CaseColumns, Options, Places, Reader, Refusal, Tables, Unchosen};

/// The bytes that a Python function gives, a chunk to a call and an empty one at the end.
struct Chunks {
    next_chunk: Py<PyAny>,
    chunk: Option<Cursor<PyBackedBytes>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(chunk) = &mut self.chunk
            && let count @ 1.. = chunk.read(buffer)?
        {
            return Ok(count);
        }
        let chunk =
            Python::attach(|py| self.next_chunk.call0(py)?.extract(py).map_err(PyErr::from));
        self.chunk.insert(Cursor::new(chunk.map_err(io::Error::other)?)).read(buffer)
    }
}

/// Iterates over the batches of one file of text, JSON or CSV.
#[pyclass(name = "Reader", module = "snake_dummy._native")]
pub struct PyReader {
    reader: Reader<Chunks>,
    name: String,
}

#[pymethods]
impl PyReader {
    #[new]
    #[pyo3(signature = (next_chunk, name, *, named_as_table = false, may_wait = false, workers = 1))]
    fn new(
        next_chunk: Py<PyAny>,
        name: String,
        named_as_table: bool,
        may_wait: bool,
        workers: usize,
    ) -> PyReader {
        let tables = if named_as_table { Tables::Expected } else { Tables::Possible };
        let options = Options { tables, may_wait, workers };
        PyReader { reader: Reader::new(Chunks { next_chunk, chunk: None }, options), name }
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<FileBatch>> {
        let Some(rows) = py.detach(|| self.reader.next()).transpose()? else { return Ok(None) };
        let message = |line, refusal: &Refusal| format!("{}, {}", self.name, refusal.on_line(line));
        let errors = rows
            .refusals
            .iter()
            .map(|(row, why)| (*row, CaseError::new_err(message(rows.lines[*row], why))));
        let warning = rows.warning.map(|(line, why)| message(line, &why.into()));
        Ok(Some((
            PyRows(Rows::Read { errors: errors.collect(), cases: rows.cases }),
            PyPlaces(Places::new(self.name.clone(), rows.lines)),
            rows.others.into_iter().map(|((name, _), cells)| (name, PyCells(cells))).collect(),
            warning,
        )))
    }

    /// It is known once a batch has been read.
    #[getter]
    fn is_json(&self) -> bool {
        self.reader.is_json()
    }
}

/// The rows, their places, and the name and the cells of each column that is no part of the case.
type FileBatch = (PyRows, PyPlaces, Vec<(String, PyCells)>, Option<String>);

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

/// Text in the encoding that its byte-order mark names, or else that `sample` seems to be in.
#[pyfunction]
pub fn decode(text: &[u8], sample: &[u8]) -> String {
    read::encoding_of(sample).decode(text).0.into_owned()
}
