//! The reader over a Python file, and over one text.

use std::io::{self, Cursor, Read};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use super::case::PyCase;
use super::detach::{LONG_WORK, detach_if_long};
use super::values::{BadArgument, wrong_type};
use super::{CaseError, call_python};
use crate::read::{Content, Entry, ReadError, Reader, clean_case, only_entry};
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

    fn __next__(&mut self, py: Python) -> PyResult<Option<PyCase>> {
        let Some(item) = self.reader.next() else { return Ok(None) };
        if let Ok(Entry { line, .. }) | Err(ReadError::Invalid { line, .. }) = item {
            self.line = line;
        }
        Ok(Some(PyCase(case_of(py, item, Some(&self.name))?)))
    }
}

fn case_of(
    py: Python,
    item: Result<Entry, ReadError>,
    name: Option<&str>,
) -> Result<Case, BadArgument> {
    let (line, why) = match item {
        Ok(Entry { content: Content::Case(case), .. }) => return Ok(case),
        Ok(Entry { content: Content::Json(text), line }) => {
            match call_python(py, "case_from_json", (text, line)) {
                Err(error) if is_about_the_case(py, &error) => {
                    (line, error.value(py).str()?.to_string_lossy().into_owned())
                }
                case => {
                    return Ok(case?.cast_into::<PyCase>().map_err(PyErr::from)?.get().0.clone());
                }
            }
        }
        Err(ReadError::Invalid { line, why, .. }) => (line, why),
        Err(ReadError::Io(error)) => return Err(PyErr::from(error).into()),
    };
    Err(BadArgument::Value(match name {
        Some(name) => format!("{name}, line {line}: {why}"),
        None => format!("line {line}: {why}"),
    }))
}

fn is_about_the_case(py: Python, error: &PyErr) -> bool {
    error.is_instance_of::<CaseError>(py) || error.is_instance_of::<PyTypeError>(py)
}

/// The one case in a `str` or `bytes`.
pub fn read_text<'d>(text: &Bound<PyAny>, draft: &'d mut Draft) -> Result<&'d Case, BadArgument> {
    let py = text.py();
    let (characters, raw);
    let bytes = if let Ok(text) = text.cast::<PyString>() {
        characters = text.to_string_lossy();
        characters.as_bytes()
    } else {
        raw = text
            .extract::<PyBackedBytes>()
            .map_err(|_| wrong_type(text, "str or bytes").at("text"))?;
        &raw
    };
    let size = bytes.len() / 8;
    if size < LONG_WORK && clean_case(bytes, draft).is_some() {
        return Ok(draft.finish().expect("a clean case has been finished once"));
    }
    let entry = detach_if_long(py, size, |poll| only_entry(bytes, poll))?;
    Ok(draft.hold(case_of(py, entry, None)?))
}
