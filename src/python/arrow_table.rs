//! The quick way to the buffers of an Arrow table whose types are those of `to_arrow`.
//!
//! It makes none of pyarrow's objects, which cost a small table ten times what its games do.
//! Any other table is left to `arrow_buffers.py`, which gives the same tuple.

use numpy::ndarray::ArrayView1;
use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyTuple};

use super::arrow_c::{Offsets, Plain};
use crate::batch::columns::evenly_spaced;

struct UsualTable<'a> {
    n: &'a [i64],
    apple_offsets: Offsets<'a>,
    cells: &'a [i64],
    turn_offsets: Offsets<'a>,
    seconds: &'a [i64],
    letters: &'a [u8],
}

fn table_in(batch: Plain<'_>) -> Option<UsualTable<'_>> {
    let [n, apples, turns] = batch.fields()?;
    let (apple_offsets, pairs) = apples?.lists()?;
    let (pair_offsets, cells) = pairs.lists()?;
    let (turn_offsets, turns) = turns?.lists()?;
    let [seconds, letters] = turns.fields()?;
    let seconds = seconds.filter(|field| field.is_named(c"time"))?.numbers()?;
    let (letter_offsets, letters) = letters.filter(|field| field.is_named(c"turn"))?.texts()?;
    let (n, cells) = (n?.numbers()?, cells.numbers()?);
    (all_have_length(pair_offsets, 2) && all_have_length(letter_offsets, 1)).then_some(UsualTable {
        n,
        apple_offsets,
        cells,
        turn_offsets,
        seconds,
        letters,
    })
}

fn all_have_length(offsets: Offsets, length: i32) -> bool {
    match offsets {
        Offsets::Narrow(offsets) => evenly_spaced(offsets, length),
        Offsets::Wide(offsets) => evenly_spaced(offsets, length.into()),
    }
}

fn counted_from_0<'py>(py: Python<'py>, offsets: Offsets) -> Bound<'py, PyArray1<i64>> {
    let counted = match offsets {
        Offsets::Narrow(all) => all.iter().map(|&at| i64::from(at) - i64::from(all[0])).collect(),
        Offsets::Wide(all) => all.iter().map(|at| at.wrapping_sub(all[0])).collect(),
    };
    PyArray1::from_vec(py, counted)
}

/// A NumPy array over the items, which cannot be written to.
///
/// # Safety
/// The items must lie in a buffer that `owner` keeps, where it is, for as long as it lives.
unsafe fn lent<'py, T: Element>(
    items: &[T],
    owner: &Bound<'py, PyCapsule>,
) -> Bound<'py, PyArray1<T>> {
    // SAFETY: the caller vouches for the owner.
    let array =
        unsafe { PyArray1::borrow_from_array(&ArrayView1::from(items), owner.clone().into_any()) };
    array.readwrite().make_nonwriteable();
    array
}

/// The buffers of a record batch of n, apples and turns, or None if its layout is another.
#[pyfunction]
pub fn usual_buffers<'py>(batch: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let py = batch.py();
    let (schema, array) = batch.call_method0(intern!(py, "__arrow_c_array__"))?.extract()?;
    // SAFETY: from here on, only arrays and tuples are made.
    let exported = unsafe { Plain::exported(&schema, &array) }?;
    let Some(table) = exported.and_then(table_in) else { return Ok(None) };
    // SAFETY: each of these lies in a buffer of the exported array.
    let (numbers, letters) = unsafe {
        (
            [table.n, table.cells, table.seconds].map(|items| lent(items, &array)),
            lent(table.letters, &array),
        )
    };
    let [n, cells, seconds] = numbers;
    let apples = (counted_from_0(py, table.apple_offsets), cells);
    let turns = (counted_from_0(py, table.turn_offsets), seconds, letters);
    (intern!(py, "table"), n, apples, turns).into_pyobject(py).map(Some)
}
