//! The class `Outcome`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::values::Record;
use super::values::number_in;
use crate::case::pairs::List;
use crate::case::tokens;
use crate::{Cause, Cell, Outcome};

/// How a game ended. Immutable, hashable, and equal by value.
///
/// >>> Case(3).outcome()
/// Outcome(time=3, cause='wall', cell=(1, 4), length=1)
#[pyclass(name = "Outcome", module = "snake_dummy", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyOutcome(pub Outcome);

pub fn read_cause(name: &str) -> PyResult<Cause> {
    Cause::from_name(name).ok_or_else(|| {
        PyValueError::new_err(format!("cause: {} is not \"wall\" or \"body\"", tokens::quote(name)))
    })
}

#[pymethods]
impl PyOutcome {
    #[new]
    fn new(
        time: &Bound<PyAny>,
        cause: &str,
        cell: &Bound<PyAny>,
        length: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let [row, col] =
            Record::pair_of(List::Apples).fields(cell).map_err(|bad| bad.at("cell"))?;
        let coordinate = |value| number_in("cell", value, 0..=u32::MAX);
        Ok(PyOutcome(Outcome {
            time: number_in("time", time, 1..=u64::MAX)?,
            cause: read_cause(cause)?,
            cell: Cell { row: coordinate(&row)?, col: coordinate(&col)? },
            length: number_in("length", length, 1..=u32::MAX)?,
        }))
    }

    /// The second of the crash: the puzzle's answer.
    #[getter]
    fn time(&self) -> u64 {
        self.0.time
    }

    /// What the head struck: "wall" or "body".
    #[getter]
    fn cause(&self) -> &'static str {
        self.0.cause.name()
    }

    /// The (row, col) that the head struck. A wall has a 0 or an n + 1 in it.
    #[getter]
    fn cell(&self) -> (u32, u32) {
        self.0.cell.pair()
    }

    /// The snake's length at the crash.
    #[getter]
    fn length(&self) -> u32 {
        self.0.length
    }

    fn __repr__(&self) -> String {
        let (Outcome { time, length, .. }, cause, cell) = (self.0, self.cause(), self.cell());
        format!("Outcome(time={time}, cause='{cause}', cell={cell:?}, length={length})")
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let fields = (self.time(), self.cause(), self.cell(), self.length());
        Ok((py.get_type::<Self>(), fields.into_pyobject(py)?))
    }
}
