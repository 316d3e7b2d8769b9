//! Given answers from any kind of column, and their scores.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::buffers::with_buffers;
use super::case::PyCase;
use super::cells::PyCells;
use super::detach::detach;
use super::outcomes::PyOutcomes;
use super::rows::{PyRows, StoredRows, with_batch};
use super::values::whole_number_in;
use crate::batch::answers::{Answers, Mark};
use crate::case::pairs::Value;
use crate::case::tokens::abridge;
use crate::mistakes::{Rules, Suspects};

#[pyclass(name = "Answers", module = "snake_dummy._native", frozen)]
pub struct PyAnswers(Answers);

#[pymethods]
impl PyAnswers {
    #[staticmethod]
    fn from_cells(cells: &PyCells, count: usize) -> PyAnswers {
        let mut answers = Answers::default();
        cells
            .0
            .each(0..count)
            .for_each(|cell| answers.push_text(cell.map_or("", |(_, text)| text)));
        PyAnswers(answers)
    }

    #[staticmethod]
    fn blank(count: usize) -> PyAnswers {
        PyAnswers(Answers::default().slice(0..count))
    }

    /// The lowest int64 stands for a blank.
    #[staticmethod]
    fn from_numbers(numbers: PyReadonlyArray1<i64>) -> PyResult<PyAnswers> {
        Ok(PyAnswers(Answers { numbers: numbers.as_slice()?.to_vec(), ..Answers::default() }))
    }

    #[staticmethod]
    fn from_values(values: &Bound<PyAny>) -> PyResult<PyAnswers> {
        let mut answers = Answers::default();
        for value in values.try_iter()? {
            let value = value?;
            match value.cast::<PyString>() {
                Ok(text) => answers.push_text(&text.to_string_lossy()),
                Err(_) => answers.push(whole_number_in(&value)?, || shown(&value)),
            }
        }
        Ok(PyAnswers(answers))
    }

    fn number(&self, row: usize) -> i64 {
        self.0.numbers[row]
    }

    fn __len__(&self) -> usize {
        self.0.numbers.len()
    }

    fn slice(&self, start: usize, stop: usize) -> PyAnswers {
        PyAnswers(self.0.slice(start..stop))
    }

    /// Each row's number, or else the start of what stands there, or None for a blank.
    fn values<'py>(
        &self,
        py: Python<'py>,
        start: usize,
        stop: usize,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let value = |(row, text): (usize, Option<(_, &str)>)| match (text, self.0.numbers[row]) {
            (Some((_, text)), _) => text.into_bound_py_any(py),
            (None, Answers::NO_NUMBER) => Ok(py.None().into_bound(py)),
            (None, number) => number.into_bound_py_any(py),
        };
        (start..stop).zip(self.0.texts.each(start..stop)).map(value).collect()
    }

    /// For each row: 0 correct, 1 wrong, 2 unreadable, or 3 refused.
    fn marks<'py>(&self, outcomes: PyRef<'py, PyOutcomes>) -> Bound<'py, PyArray1<u8>> {
        PyArray1::from_iter(outcomes.py(), self.0.marks(&outcomes.0).map(|mark| mark as u8))
    }
}

fn shown(value: &Bound<PyAny>) -> String {
    let text = if value.is_missing() { None } else { value.str().ok() };
    text.map(|text| abridge(&text.to_string_lossy())).unwrap_or_default()
}

/// Ways of making mistakes, each with the number of its mistake.
#[pyclass(name = "Suspects", module = "snake_dummy._native", frozen)]
pub struct PySuspects(Suspects);

#[pymethods]
impl PySuspects {
    #[new]
    fn new(ways: Vec<(Rules, u32)>) -> PySuspects {
        let (ways, mistakes) = ways.into_iter().unzip();
        PySuspects(Suspects { ways, mistakes })
    }

    /// For each row, a bit for each mistake that alone gives its wrong number.
    fn could_be<'py>(
        &self,
        py: Python<'py>,
        rows: &PyRows,
        answers: &PyAnswers,
        outcomes: &PyOutcomes,
        workers: usize,
    ) -> PyResult<Bound<'py, PyArray1<u32>>> {
        let marks = answers.0.marks(&outcomes.0).enumerate();
        let wrong = marks.filter(|&(_, mark)| mark == Mark::Wrong);
        let wrong: Vec<_> = wrong.map(|(row, _)| (row, answers.0.numbers[row])).collect();
        let found = with_batch!(py, rows, batch => {
            detach(py, |poll| self.0.fitting(batch, &wrong, workers, poll))?
        });
        let mut bits = vec![0; outcomes.0.causes.len()];
        for (&(row, given), mut found) in wrong.iter().zip(found) {
            if found.is_none() {
                let read = rows.read(py, row)?;
                let case = vec![&read.cast_bound::<PyCase>(py)?.get().0];
                found = detach(py, |poll| self.0.fitting(&case, &[(0, given)], 1, poll))?[0];
            }
            bits[row] = found.unwrap_or_default();
        }
        Ok(PyArray1::from_vec(py, bits))
    }
}
