//! `simulate`, and the memory that each thread reuses from call to call.

use std::cell::Cell;

use pyo3::prelude::*;

use super::arguments::{Optional, read_case};
use super::detach::{LONG_WORK, detach_if_long};
use crate::batch::Scratch;
use crate::{Case, Engine, Outcome};

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// Lends the thread's scratch to `work`, which also tells the size of the case it used it for.
///
/// The scratch is taken rather than borrowed, since reading a generator may call `simulate` again.
#[inline]
pub fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> PyResult<(T, usize)>) -> PyResult<T> {
    let mut scratch = SCRATCH.take().unwrap_or_default();
    let (result, size) = work(&mut scratch)?;
    if size < LONG_WORK {
        SCRATCH.set(Some(scratch));
    }
    Ok(result)
}

#[inline]
pub fn play(py: Python, engine: &mut Engine, case: &Case) -> PyResult<Outcome> {
    detach_if_long(py, case.size(), |poll| engine.play(case.view(), poll))
}

/// Return the second at which the snake crashes.
///
/// `n` is the side of the board, `apples` are (row, col) pairs counted from 1, and `turns` are
/// (second, letter) pairs, with "L" for left and "D" for right. A wrong type raises TypeError and
/// a wrong value CaseError.
///
/// >>> simulate(6, [(3, 4), (2, 5), (5, 3)], [(3, "D"), (15, "L"), (17, "D")])
/// 9
#[pyfunction]
#[pyo3(signature = (n, apples = Optional(None), turns = Optional(None)), text_signature = "(n, apples=(), turns=())")]
pub fn simulate(n: &Bound<PyAny>, apples: Optional, turns: Optional) -> PyResult<u64> {
    with_scratch(|Scratch { draft, engine }| {
        let case = read_case(draft, n, apples, turns)?;
        Ok((play(n.py(), engine, case)?.time, case.size()))
    })
}
