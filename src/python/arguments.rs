//! Reading `(n, apples, turns)` into a draft.

use std::convert::Infallible;

use numpy::{PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::detach::detach_if_long;
use super::plain::Shared;
use super::values::{Failure, as_ndarray, number, number_in_a_cell};
use crate::case::pairs::{List, add_cell, add_list};
use crate::case::tokens;
use crate::{Case, Draft, Place};

const TO_UNPACK: &str = ": unpack it, as in simulate(*case), or call case.game()";
const TO_PARSE: &str = ": read a whole case with Case.parse, as in simulate(*Case.parse(text))";

/// An argument that may be left out. Not an `Option`, since that would take `None` too.
#[derive(Clone, Copy)]
pub struct Optional<'a, 'py>(pub Option<Borrowed<'a, 'py, PyAny>>);

impl<'a, 'py> FromPyObject<'a, 'py> for Optional<'a, 'py> {
    type Error = Infallible;

    fn extract(value: Borrowed<'a, 'py, PyAny>) -> Result<Self, Infallible> {
        Ok(Optional(Some(value)))
    }
}

#[inline]
pub fn read_case<'d>(
    draft: &'d mut Draft,
    n: &Bound<PyAny>,
    apples: Optional,
    turns: Optional,
) -> Result<&'d Case, Failure> {
    read(draft, n, apples, turns, false)
}

/// Like [`read_case`], for a row of a batch. There a list may be one text, or be missing.
#[inline]
pub fn read_row<'d, 'py>(
    draft: &'d mut Draft,
    n: &Bound<'py, PyAny>,
    apples: &Bound<'py, PyAny>,
    turns: &Bound<'py, PyAny>,
) -> Result<&'d Case, Failure> {
    read(draft, n, Optional(Some(apples.as_borrowed())), Optional(Some(turns.as_borrowed())), true)
}

#[inline(always)]
fn read<'d>(
    draft: &'d mut Draft,
    n: &Bound<PyAny>,
    apples: Optional,
    turns: Optional,
    is_row: bool,
) -> Result<&'d Case, Failure> {
    let side = if is_row { number_in_a_cell(n) } else { number(n) };
    side.and_then(|n| Ok(draft.start(n)?)).map_err(|bad| about_n(bad, n, is_row))?;
    let shared = Shared::get(n.py());
    if let Optional(Some(apples)) = apples
        && let Err(done) = shared.add_plain_apples(&apples, draft)
    {
        add_other(List::Apples, &apples, done, is_row, draft)?;
    }
    if let Optional(Some(turns)) = turns
        && let Err(done) = shared.add_plain_turns(&turns, draft)
    {
        add_other(List::Turns, &turns, done, is_row, draft)?;
    }
    detach_if_long(n.py(), draft.unsorted_turns(), move |_| Ok(draft.finish()))?
        .map_err(Failure::from)
}

#[cold]
fn about_n(failure: Failure, n: &Bound<PyAny>, is_row: bool) -> Failure {
    let Failure::Invalid(error) = failure else { return failure };
    let hint = if n.get_type().fully_qualified_name().is_ok_and(|name| name == "snake_dummy.Case") {
        TO_UNPACK
    } else if !is_row && is_pasted_case(n) {
        TO_PARSE
    } else {
        ""
    };
    error.with_hint(hint).at("n").into()
}

/// Whether it is a text of three words or more, as every case is.
fn is_pasted_case(n: &Bound<PyAny>) -> bool {
    let text = match n.cast::<PyString>() {
        Ok(text) => text.to_string_lossy(),
        Err(_) => String::from_utf8_lossy(n.extract().unwrap_or_default()),
    };
    tokens::split(&text).nth(2).is_some()
}

/// Adds the pairs after the first `done`, which were plain.
#[inline(never)]
fn add_other(
    list: List,
    pairs: &Bound<PyAny>,
    done: usize,
    is_row: bool,
    draft: &mut Draft,
) -> Result<(), Failure> {
    // Walking an array from Python would make three objects for each row.
    if list == List::Apples
        && let Some(array) = as_ndarray(pairs)
        && let Ok(array) = array.cast::<PyArray2<i64>>()
        && array.shape()[1] == 2
        && array.is_aligned()
    {
        let array = array.try_readonly().map_err(PyErr::from)?;
        for (index, pair) in array.as_array().rows().into_iter().enumerate() {
            let added = draft.add_apple(pair[0].into(), pair[1].into());
            added.map_err(|error| error.at(Place::Pair(list, index)))?;
        }
        return Ok(());
    }
    if is_row { add_cell(list, pairs, done, draft) } else { add_list(list, pairs, done, draft) }
}
