//! The one case in a text, or in an entry that the reader has found.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyList, PyString};

use super::arguments::read_row;
use super::detach::{LONG_WORK, detach_if_long};
use super::values::{BadArgument, wrong_type};
use super::{CaseError, call_python};
use crate::read::{Content, Entry, ReadError, clean_case, only_entry};
use crate::{Case, Draft};

/// The one case in a `str` or `bytes`.
pub fn read_text<'d>(text: &Bound<PyAny>, draft: &'d mut Draft) -> Result<&'d Case, BadArgument> {
    if let Ok(characters) = text.cast::<PyString>() {
        return read_bytes(text.py(), characters.to_string_lossy().as_bytes(), draft);
    }
    let bytes = text.extract::<PyBackedBytes>();
    read_bytes(text.py(), &bytes.map_err(|_| wrong_type(text, "str or bytes").at("text"))?, draft)
}

pub fn read_bytes<'d>(
    py: Python,
    bytes: &[u8],
    draft: &'d mut Draft,
) -> Result<&'d Case, BadArgument> {
    let size = bytes.len() / 8;
    if size < LONG_WORK && clean_case(bytes, draft).is_some() {
        return Ok(draft.finish().expect("a clean case has been finished once"));
    }
    let entry = detach_if_long(py, size, |poll| only_entry(bytes, poll))?;
    Ok(draft.hold(case_of(entry, &PyList::empty(py))?))
}

/// Of text or JSON. A JSON object's id is added to `labels`, and an error begins with its line.
pub fn case_of(
    item: Result<Entry, ReadError>,
    labels: &Bound<PyList>,
) -> Result<Case, BadArgument> {
    let py = labels.py();
    let (line, why) = match item {
        Ok(Entry { content: Content::Case(case), .. }) => return Ok(case),
        Ok(Entry { content: Content::Json(text), line }) => match json_case(text, line, labels) {
            Err(error) if is_about_the_case(py, &error) => {
                (line, error.value(py).str()?.to_string_lossy().into_owned())
            }
            case => return Ok(case?),
        },
        Ok(Entry { content: Content::Row(_), .. }) => unreachable!("a row needs its header"),
        Err(ReadError::Invalid { line, why, .. }) => (line, why),
        Err(ReadError::Io(error)) => return Err(PyErr::from(error).into()),
    };
    Err(BadArgument::Value(format!("line {line}: {why}")))
}

fn json_case(text: String, line: u64, labels: &Bound<PyList>) -> PyResult<Case> {
    let (py, mut draft) = (labels.py(), Draft::default());
    let [n, apples, turns] = call_python(py, "json_fields", (text, line, labels))?.extract()?;
    let case = read_row(&mut draft, &n, &apples, &turns)?;
    detach_if_long(py, case.size(), |poll| case.without_repeats(poll))
}

fn is_about_the_case(py: Python, error: &PyErr) -> bool {
    error.is_instance_of::<CaseError>(py) || error.is_instance_of::<PyTypeError>(py)
}
