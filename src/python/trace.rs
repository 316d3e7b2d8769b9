//! What `trace` is built on.

use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use super::case::PyCase;
use super::detach::detach_if_long;
use crate::Engine;
use crate::game::trace::TraceRows;

/// Fill the columns with the games of `cases`, the first of them from second `first` on.
#[pyfunction]
pub fn write_trace(
    py: Python,
    cases: Vec<Py<PyCase>>,
    first: u64,
    mut numbers: PyReadwriteArray2<i64>,
    mut codes: PyReadwriteArray1<u8>,
) -> PyResult<()> {
    let (mut numbers, codes) = (numbers.as_slice_mut()?, codes.as_slice_mut()?);
    let count = codes.len();
    let column = |_| numbers.split_off_mut(..count).expect("five columns as long as the codes");
    let mut rows = TraceRows { numbers: std::array::from_fn(column), codes };
    let size = cases.iter().map(|case| case.get().0.size()).sum::<usize>() + count;
    detach_if_long(py, size, |poll| {
        let mut engine = Engine::default();
        cases.iter().enumerate().try_for_each(|(position, case)| {
            let first = if position == 0 { first } else { 0 };
            poll()?;
            rows.write(position, &case.get().0, first, &mut engine, poll)
        })
    })
}
