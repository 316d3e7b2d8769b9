//! What `snake-dummy solve` prints, and a cell of the other sheets that we write.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::cells::{PyCells, PyPlaces};
use super::outcomes::PyOutcomes;
use crate::io::write::{self, Answered};

/// The rows that have been played, as UTF-8.
///
/// `form` is "plain", "csv" or "json". `columns` stand before the results, and `scores` after them.
#[pyfunction]
pub fn answer_lines<'py>(
    form: &str,
    outcomes: PyRef<'py, PyOutcomes>,
    places: &PyPlaces,
    errors: &PyCells,
    columns: Vec<(String, PyRef<PyCells>)>,
    scores: Vec<(String, PyRef<PyCells>)>,
) -> Bound<'py, PyBytes> {
    let answered = Answered { places: &places.0, outcomes: &outcomes.0, errors: &errors.0 };
    let [columns, scores] = [&columns, &scores].map(|named| {
        named.iter().map(|(name, cells)| (name.as_str(), &cells.0)).collect::<Vec<_>>()
    });
    let text = match form {
        "csv" => answered.csv(&columns, &scores),
        "json" => answered.json_lines(&columns, &scores),
        _ => answered.plain(),
    };
    PyBytes::new(outcomes.py(), text.as_bytes())
}

/// A quoted cell of CSV, which stays text in a spreadsheet.
#[pyfunction]
pub fn csv_text(cell: &str) -> String {
    let mut text = String::new();
    write::write_csv_text(cell, &mut text);
    text
}
