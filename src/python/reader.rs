//! The reader over a Python file.

use std::io::{self, Cursor, Read};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyList;

use super::CaseError;
use super::case::PyCase;
use super::detach::detach_if_long;
use super::text::{case_of, read_bytes};
use super::values::BadArgument;
use crate::read::{CaseColumns, Content, Entry, ReadError, Reader, Tables, case_in_cells};
use crate::{Case, Draft};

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

/// Iterates over the cases of one source. After a CaseError it goes on, where it can.
#[pyclass(name = "Reader", module = "snake_dummy._native")]
pub struct PyReader {
    reader: Reader<Chunks>,
    draft: Draft,
    name: String,
    /// The line on which the last case began, or the last error was.
    #[pyo3(get)]
    line: u64,
    /// What came with that case, as (name, value) pairs: a table's other cells, or a JSON id.
    #[pyo3(get)]
    labels: Py<PyList>,
}

#[pymethods]
impl PyReader {
    #[new]
    fn new(py: Python, next_chunk: Py<PyAny>, name: String) -> PyReader {
        let named_as_table = [".csv", ".tsv"].iter().any(|end| name.to_lowercase().ends_with(end));
        let tables = if named_as_table { Tables::Expected } else { Tables::Possible };
        let reader = Reader::new(Chunks { next_chunk, chunk: None }, tables);
        PyReader {
            reader,
            draft: Draft::default(),
            name,
            line: 0,
            labels: PyList::empty(py).unbind(),
        }
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<PyCase>> {
        let Some(item) = self.reader.next() else { return Ok(None) };
        if let Ok(Entry { line, .. }) | Err(ReadError::Invalid { line, .. }) = item {
            self.line = line;
        }
        self.labels = PyList::empty(py).unbind();
        let case = match item {
            Ok(Entry { content: Content::Row(cells), .. }) => self.read_row(py, &cells),
            other => case_of(other, self.labels.bind(py)),
        };
        case.map(|case| Some(PyCase(case))).map_err(|bad| match bad {
            BadArgument::Value(why) => CaseError::new_err(format!("{}, {why}", self.name)),
            other => other.into(),
        })
    }
}

impl PyReader {
    fn read_row(&mut self, py: Python, cells: &[String]) -> Result<Case, BadArgument> {
        let table = self.reader.table().expect("only a table has rows");
        for (place, label) in table.names.iter().zip(cells).enumerate() {
            if !table.columns.places().contains(&place) {
                self.labels.bind(py).append(label)?;
            }
        }
        let at = |column| format!("line {}, {column}", self.line);
        let case = match table.columns {
            CaseColumns::Parts(places) => {
                case_in_cells(places.map(|place| cells[place].as_str()), &mut self.draft)
                    .map_err(|(column, fault)| BadArgument::from(fault).at(at(column)))?
            }
            CaseColumns::Whole(place) => read_bytes(py, cells[place].as_bytes(), &mut self.draft)
                .map_err(|bad| bad.at(at("input")))?,
        };
        Ok(detach_if_long(py, case.size(), |poll| case.without_repeats(poll))?)
    }
}
