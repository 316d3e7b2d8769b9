//! The outcomes of a batch's rows.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::case::PyCase;
use crate::batch::Outcomes;

#[pyclass(name = "Outcomes", module = "snake_dummy._native")]
#[derive(Default)]
pub struct PyOutcomes(pub Outcomes);

#[pymethods]
impl PyOutcomes {
    #[new]
    fn new() -> PyOutcomes {
        PyOutcomes::default()
    }

    fn __len__(&self) -> usize {
        self.0.causes.len()
    }

    /// The rows that have no outcome.
    fn gaps(&self) -> Vec<usize> {
        memchr::memchr_iter(0, &self.0.causes).collect()
    }

    /// The second of the row's crash.
    fn time(&self, row: usize) -> i64 {
        self.0.numbers[0][row]
    }

    /// Give a row the outcome of `case`.
    fn fill(&mut self, py: Python, row: usize, case: &PyCase) -> PyResult<()> {
        case.outcome(py).map(|outcome| self.0.set(row, outcome.0))
    }

    fn truncate(&mut self, count: usize) {
        self.0.truncate(count);
    }

    /// Move the rows of `other` to the end of these.
    fn absorb(&mut self, other: &mut PyOutcomes) {
        let moved = std::mem::take(&mut other.0);
        if self.0.causes.is_empty() { self.0 = moved } else { self.0.append(&moved) }
    }

    /// Hand over time, row, col, length and cause (0 none, 1 wall, 2 body), which leaves none.
    fn take<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let Outcomes { numbers, causes } = std::mem::take(&mut self.0);
        let columns = PyList::new(py, numbers.map(|column| PyArray1::from_vec(py, column)))?;
        columns.append(PyArray1::from_vec(py, causes))?;
        Ok(columns)
    }
}
