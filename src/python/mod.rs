//! The module `snake_dummy._native`: conversion and error mapping, and no rules.

mod answers;
mod arguments;
mod arrow_c;
mod arrow_table;
mod buffers;
mod case;
mod cells;
mod detach;
mod export;
mod game;
mod games;
mod generate;
mod item;
mod mistakes;
mod outcome;
mod outcomes;
mod pairs;
mod plain;
mod reader;
mod rows;
mod sandbox;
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
        CaseError, answers::PyAnswers, answers::PySuspects, arrow_table::usual_buffers,
        case::PyCase, cells::PyCells, cells::PyPlaces, export::flatten_chunk, game::PyGame,
        games::Stepper, generate::generate, mistakes::answers_of_ways,
        mistakes::size_within_the_limit, mistakes::wrong_answer, mistakes::wrong_boards,
        mistakes::wrong_game, outcome::PyOutcome, outcomes::PyOutcomes, reader::PyReader,
        reader::case_columns, reader::may_hold_a_case, reader::table_rows, rows::PyRows,
        sandbox::start_confined, simulate::simulate, text::decode, trace::write_trace,
        write::answer_lines, write::csv_text,
    };

    #[pymodule_export]
    const REST_NOT_READ: &str = crate::case::error::REST_NOT_READ;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
