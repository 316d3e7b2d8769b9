//! The module `snake_dummy._native`: conversion and error mapping, and no rules.

mod arguments;
mod batch;
mod case;
mod detach;
mod game;
mod generate;
mod outcome;
mod plain;
mod reader;
mod simulate;
mod values;

use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    snake_dummy,
    CaseError,
    PyValueError,
    "A value or a file that is not a valid case. The message gives the place and the remedy."
);

/// Whether `error` says that a case is bad, rather than that something else went wrong.
fn is_refusal(py: Python, error: &PyErr) -> bool {
    error.is_instance_of::<CaseError>(py) || error.is_instance_of::<PyTypeError>(py)
}

/// Calls a part of the package that is better written in Python, importing it on first use.
fn call_python<'py>(
    py: Python<'py>,
    module: &str,
    function: &str,
    arguments: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import(format!("snake_dummy.{module}"))?.call_method1(function, arguments)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        CaseError, batch::Tally, batch::to_case, case::PyCase, game::PyGame, generate::generate,
        outcome::PyOutcome, reader::PyReader, simulate::simulate,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
