//! Reading `(n, apples, turns)` into a draft.

use std::convert::Infallible;

use numpy::{PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::detach::detach_if_long;
use super::plain::{Shared, plain_int, read_plain_pairs};
use super::values::{
    Failure, Record, is_mapping, is_missing, is_numpy, iterate, number, number_in_a_cell, way,
};
use crate::case::pairs::{List, add_pairs};
use crate::case::tokens;
use crate::{Case, Draft, Place};

pub const APPLE: Record<2> = Record { wanted: "a (row, col) pair", keys: ["row", "col"] };
const TURN: Record<2> = Record { wanted: "a (second, letter) pair", keys: ["time", "turn"] };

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
    if let Optional(Some(apples)) = apples {
        let add = |row: &Bound<PyAny>, col: &Bound<PyAny>| {
            draft.add_apple(shared.small_int(row)?.into(), shared.small_int(col)?.into()).ok()
        };
        if let Err(done) = read_plain_pairs(&apples, add)
            && !(is_row && read_if_cell(draft, List::Apples, &apples)?)
        {
            read_other_apples(draft, &apples, done)?;
        }
    }
    if let Optional(Some(turns)) = turns {
        let add = |second: &Bound<PyAny>, letter: &Bound<PyAny>| {
            draft.add_turn(plain_int(second)?.into(), shared.way(letter)?).ok()
        };
        if let Err(done) = read_plain_pairs(&turns, add)
            && !(is_row && read_if_cell(draft, List::Turns, &turns)?)
        {
            read_other_turns(draft, &turns, done)?;
        }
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

/// Says whether `value` was a text or was missing.
fn read_if_cell(draft: &mut Draft, list: List, value: &Bound<PyAny>) -> Result<bool, Failure> {
    let Ok(text) = value.cast::<PyString>() else { return Ok(is_missing(value)) };
    let added = add_pairs(list, &text.to_string_lossy(), draft);
    added.map(|()| true).map_err(|error| Failure::from(error).at(list.name()))
}

fn read_other_apples(draft: &mut Draft, apples: &Bound<PyAny>, done: usize) -> Result<(), Failure> {
    // Walking an array from Python would make three objects for each row.
    if is_numpy(apples, pyo3::intern!(apples.py(), "ndarray"))?
        && let Ok(array) = apples.cast_exact::<PyArray2<i64>>()
        && array.shape()[1] == 2
        && array.is_aligned()
    {
        for (index, pair) in
            array.try_readonly().map_err(PyErr::from)?.as_array().rows().into_iter().enumerate()
        {
            let added = draft.add_apple(pair[0].into(), pair[1].into());
            added.map_err(|error| error.at(Place::Pair(List::Apples, index)))?;
        }
        return Ok(());
    }
    refuse_struct(List::Apples, apples)?;
    add_pairs_after(done, draft, List::Apples, apples)
}

fn read_other_turns(draft: &mut Draft, turns: &Bound<PyAny>, done: usize) -> Result<(), Failure> {
    refuse_struct(List::Turns, turns)?;
    let turns = if is_mapping(turns)? { &turns.call_method0("items")? } else { turns };
    add_pairs_after(done, draft, List::Turns, turns)
}

/// One apple or one turn, in any of its forms.
pub fn add_pair(draft: &mut Draft, list: List, item: &Bound<PyAny>) -> Result<(), Failure> {
    match list {
        List::Apples => {
            let [row, col] = APPLE.fields_or_words(item)?;
            Ok(draft.add_apple(number(&row)?, number(&col)?)?)
        }
        List::Turns => {
            let [second, letter] = TURN.fields_or_words(item)?;
            Ok(draft.add_turn(number(&second)?, way(&letter)?)?)
        }
    }
}

/// Some libraries store a list of structs as a struct of lists.
fn refuse_struct(list: List, value: &Bound<PyAny>) -> Result<(), Failure> {
    match value.cast::<PyDict>() {
        Ok(dict) if dict.contains(list.keys()[0])? => {
            Err(Failure::from(list.is_not_a_struct()).at(list.name()))
        }
        _ => Ok(()),
    }
}

/// Reads each item after the first `done`, and names the place of one that is refused.
fn add_pairs_after(
    done: usize,
    draft: &mut Draft,
    list: List,
    items: &Bound<PyAny>,
) -> Result<(), Failure> {
    let (py, name) = (items.py(), list.name());
    let items = iterate(items, "a list or other iterable of pairs").map_err(|bad| bad.at(name))?;
    for (index, item) in items.enumerate().skip(done) {
        add_pair(draft, list, &item?).map_err(|bad| bad.at(Place::Pair(list, index)))?;
        if index % (1 << 15) == (1 << 15) - 1 {
            // Let other threads and Ctrl-C in.
            py.detach(|| ());
            py.check_signals()?;
        }
    }
    Ok(())
}
