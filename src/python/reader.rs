//! The reader over a Python file, and over one text.

use std::io::{self, Cursor, Read};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use super::case::PyCase;
use super::detach::detach_if_long;
use super::values::wrong_type;
use super::{CaseError, call_python, is_refusal};
use crate::read::{Content, Entry, ReadError, Reader, only_entry};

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
    name: String,
    /// The line on which the last case began, or the last error was.
    #[pyo3(get)]
    line: u64,
}

#[pymethods]
impl PyReader {
    #[new]
    fn new(next_chunk: Py<PyAny>, name: String) -> PyReader {
        PyReader { reader: Reader::new(Chunks { next_chunk, chunk: None }), name, line: 0 }
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyCase>>> {
        let Some(item) = self.reader.next() else { return Ok(None) };
        if let Ok(Entry { line, .. }) | Err(ReadError::Invalid { line, .. }) = item {
            self.line = line;
        }
        to_case(py, item, Some(&self.name)).map(Some)
    }
}

fn to_case<'py>(
    py: Python<'py>,
    item: Result<Entry, ReadError>,
    name: Option<&str>,
) -> PyResult<Bound<'py, PyCase>> {
    let (line, why) = match item {
        Ok(Entry { content: Content::Case(case), .. }) => return Bound::new(py, PyCase(case)),
        Ok(Entry { content: Content::Json(text), line }) => {
            match call_python(py, "_json", "case_from_json", (text, line)) {
                Err(error) if is_refusal(py, &error) => {
                    (line, error.value(py).str()?.to_string_lossy().into_owned())
                }
                case => return Ok(case?.cast_into()?),
            }
        }
        Err(ReadError::Invalid { line, why, .. }) => (line, why),
        Err(ReadError::Io(error)) => return Err(error.into()),
    };
    Err(CaseError::new_err(match name {
        Some(name) => format!("{name}, line {line}: {why}"),
        None => format!("line {line}: {why}"),
    }))
}

/// The one case in a `str` or `bytes`.
pub fn parse<'py>(text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyCase>> {
    let py = text.py();
    let read = |bytes: &[u8]| detach_if_long(py, bytes.len() / 8, |poll| only_entry(bytes, poll));
    let item = match text.cast::<PyString>() {
        Ok(text) => read(text.to_string_lossy().as_bytes())?,
        _ => read(
            &text
                .extract::<PyBackedBytes>()
                .map_err(|_| wrong_type(text, "str or bytes").at("text"))?,
        )?,
    };
    to_case(py, item, None)
}
