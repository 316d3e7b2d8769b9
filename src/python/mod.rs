//! The module `snake_dummy._native`: conversion and error mapping, and no rules.

mod arguments;
mod case;
mod detach;
mod game;
mod outcome;
mod plain;
mod simulate;
mod values;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    snake_dummy,
    CaseError,
    PyValueError,
    "A value or a file that is not a valid case. The message gives the place and the remedy."
);

/// Calls a part of the package that is better written in Python, importing it on first use.
fn call_python<'py>(
    module: &str,
    function: &str,
    argument: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    argument.py().import(format!("snake_dummy.{module}"))?.call_method1(function, (argument,))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{CaseError, case::PyCase, game::PyGame, outcome::PyOutcome, simulate::simulate};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
