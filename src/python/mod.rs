//! The module `snake_dummy._native`: conversion and error mapping, and no rules.

mod arguments;
mod batch;
mod buffers;
mod case;
mod cells;
mod detach;
mod game;
mod game_class;
mod games;
mod generate;
mod item;
mod mistakes;
mod outcome;
mod plain;
mod reader;
mod simulate;
mod text;
mod trace;
mod values;
mod write;

use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    snake_dummy,
    CaseError,
    PyValueError,
    "A value or a file that is not a valid case. The message gives the place and the remedy.

>>> simulate(0)
Traceback (most recent call last):
snake_dummy.CaseError: n: 0 is not a board size: n runs from 1 to 10^9"
);

/// Calls a part of the package that is better written in Python.
fn call_python<'py>(
    py: Python<'py>,
    function: &str,
    arguments: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("snake_dummy._callbacks")?.call_method1(function, arguments)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        CaseError, batch::BatchRunner, batch::flatten_chunk, buffers::cases_in_buffers,
        buffers::evenly_spaced, buffers::fault_in_long_row, case::PyCase, cells::PyCells,
        cells::PyPlaces, game_class::PyGame, games::Stepper, generate::generate, item::is_missing,
        item::item_as_case, mistakes::answers_of_ways, mistakes::wrong_answer,
        mistakes::wrong_boards, mistakes::wrong_game, outcome::PyOutcome, reader::PyReader,
        reader::PyRows, reader::case_columns, reader::decode, simulate::simulate,
        trace::write_trace, write::answer_lines, write::csv_text,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
