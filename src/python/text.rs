//! The one case in a text.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use super::detach::detach_if_long;
use super::values::{BadArgument, wrong_type};
use crate::read::only_case;
use crate::{Case, Draft};

/// The one case in a `str` or `bytes`.
pub fn read_text<'d>(text: &Bound<PyAny>, draft: &'d mut Draft) -> Result<&'d Case, BadArgument> {
    if let Ok(characters) = text.cast::<PyString>() {
        return read_bytes(text.py(), characters.to_string_lossy().as_bytes(), draft);
    }
    let bytes = text.extract::<PyBackedBytes>();
    read_bytes(text.py(), &bytes.map_err(|_| wrong_type(text, "str or bytes").at("text"))?, draft)
}

fn read_bytes<'d>(py: Python, bytes: &[u8], draft: &'d mut Draft) -> Result<&'d Case, BadArgument> {
    Ok(detach_if_long(py, bytes.len() / 8, |poll| only_case(bytes, draft, poll))??)
}
