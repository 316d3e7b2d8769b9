//! What `snake-dummy solve` prints, and a cell of the other sheets that we write.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::cells::{PyCells, PyPlaces};
use super::outcomes::PyOutcomes;
use crate::write::{self, Answered};

/// The rows that have been played, as UTF-8.
///
/// `form` is "plain", "csv" or "json". `before` and `after` are named columns to go round the results.
#[pyfunction]
pub fn answer_lines<'py>(
    form: &str,
    outcomes: PyRef<'py, PyOutcomes>,
    places: &PyPlaces,
    errors: &PyCells,
    before: Vec<(String, PyRef<PyCells>)>,
    after: Vec<(String, PyRef<PyCells>)>,
) -> Bound<'py, PyBytes> {
    let answered = Answered { places: &places.0, outcomes: &outcomes.0, errors: &errors.0 };
    let [before, after] = [&before, &after]
        .map(|columns| columns.iter().map(|(name, cells)| (name.as_str(), &cells.0)));
    let text = match form {
        "csv" => {
            let [before, after] =
                [before, after].map(|columns| columns.map(|(_, cells)| cells).collect::<Vec<_>>());
            answered.csv(&before, &after)
        }
        "json" => answered.json_lines(&after.collect::<Vec<_>>()),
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
