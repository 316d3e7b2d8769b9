//! What `to_arrow` is built on.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

use super::case::PyCase;
use crate::batch::Chunk;
use crate::batch::columns::Exported;

/// The next chunk of `cases` as n, the apples' offsets and cells, and the turns' offsets, seconds
/// and letters.
#[pyfunction]
pub fn flatten_chunk<'py>(cases: &Bound<'py, PyIterator>) -> PyResult<Bound<'py, PyTuple>> {
    let (py, mut held, mut chunk) = (cases.py(), Vec::new(), Chunk::up_to(Chunk::LARGEST));
    for case in cases {
        let case = case?.cast_into::<PyCase>()?;
        let is_full = chunk.fills(case.get().0.size());
        held.push(case);
        if is_full {
            break;
        }
    }
    let flat = Exported::of(&held.iter().map(|case| &case.get().0).collect::<Vec<_>>());
    let apples = (PyArray1::from_vec(py, flat.apple_offsets), PyArray1::from_vec(py, flat.cells));
    let turns = (
        PyArray1::from_vec(py, flat.turn_offsets),
        PyArray1::from_vec(py, flat.seconds),
        PyArray1::from_vec(py, flat.letters),
    );
    (PyArray1::from_vec(py, flat.n), apples, turns).into_pyobject(py)
}
