//! Texts in memory.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use super::detach::detach_if_long;
use super::values::{Failure, wrong_type};
use crate::io::only_case;
use crate::{Case, Draft};

/// The one case in a `str` or `bytes`.
pub fn read_text<'d>(text: &Bound<PyAny>, draft: &'d mut Draft) -> Result<&'d Case, Failure> {
    if let Ok(characters) = text.cast::<PyString>() {
        return read_bytes(text.py(), characters.to_string_lossy().as_bytes(), draft);
    }
    let bytes = text.extract::<PyBackedBytes>();
    let bytes = bytes.map_err(|_| wrong_type(text, "str or bytes").at("text"))?;
    match Encoding::for_bom(&bytes) {
        Some((marked, _)) => read_bytes(text.py(), marked.decode(&bytes).0.as_bytes(), draft),
        None => read_bytes(text.py(), &bytes, draft),
    }
}

fn read_bytes<'d>(py: Python, bytes: &[u8], draft: &'d mut Draft) -> Result<&'d Case, Failure> {
    Ok(detach_if_long(py, bytes.len() / 8, |poll| only_case(bytes, draft, poll))??)
}

/// For a source's comments and a zip's names, where nobody can be asked for the encoding.
#[pyfunction]
pub fn decode(text: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(text, true);
    // A few Korean syllables also fit many other encodings, and Korea is where this puzzle is set.
    detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(text).0.into_owned()
}
