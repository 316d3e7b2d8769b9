//! Reading `(n, apples, turns)` into a draft.

use std::convert::Infallible;

use numpy::{PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::detach::detach_if_long;
use super::plain::{Shared, plain_int, read_plain_pairs};
use super::values::{BadArgument, Record, is_mapping, is_numpy, iterate, number, way};
use crate::{Case, Draft};

pub const APPLE: Record<2> = Record { wanted: "a (row, col) pair", keys: ["row", "col"] };
const TURN: Record<2> = Record { wanted: "a (second, letter) pair", keys: ["time", "turn"] };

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
) -> Result<&'d Case, BadArgument> {
    number(n).and_then(|n| Ok(draft.start(n)?)).map_err(|bad| bad.at("n"))?;
    let shared = Shared::get(n.py());
    if let Optional(Some(apples)) = apples {
        let add = |row: &Bound<PyAny>, col: &Bound<PyAny>| {
            draft.add_apple(shared.small_int(row)?.into(), shared.small_int(col)?.into()).ok()
        };
        if let Err(done) = read_plain_pairs(&apples, add) {
            read_other_apples(draft, &apples, done)?;
        }
    }
    if let Optional(Some(turns)) = turns {
        let add = |second: &Bound<PyAny>, letter: &Bound<PyAny>| {
            draft.add_turn(plain_int(second)?.into(), shared.way(letter)?).ok()
        };
        if let Err(done) = read_plain_pairs(&turns, add) {
            read_other_turns(draft, &turns, done)?;
        }
    }
    detach_if_long(n.py(), draft.unsorted_turns(), move |_| Ok(draft.finish()))?
        .map_err(|(index, fault)| BadArgument::from(fault).at(format_args!("turns[{index}]")))
}

fn read_other_apples(
    draft: &mut Draft,
    apples: &Bound<PyAny>,
    done: usize,
) -> Result<(), BadArgument> {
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
            added.map_err(|fault| BadArgument::from(fault).at(format_args!("apples[{index}]")))?;
        }
        return Ok(());
    }
    for_each_item("apples", apples, done, |item| {
        let [row, col] = APPLE.fields_or_words(item)?;
        Ok(draft.add_apple(number(&row)?, number(&col)?)?)
    })
}

fn read_other_turns(
    draft: &mut Draft,
    turns: &Bound<PyAny>,
    done: usize,
) -> Result<(), BadArgument> {
    let turns = if is_mapping(turns)? { &turns.call_method0("items")? } else { turns };
    for_each_item("turns", turns, done, |item| {
        let [second, letter] = TURN.fields_or_words(item)?;
        Ok(draft.add_turn(number(&second)?, way(&letter)?)?)
    })
}

/// Reads each item after the first `done`, and names the place of one that is refused.
fn for_each_item(
    name: &str,
    items: &Bound<PyAny>,
    done: usize,
    mut read: impl FnMut(&Bound<PyAny>) -> Result<(), BadArgument>,
) -> Result<(), BadArgument> {
    let py = items.py();
    let items = iterate(items, "a list or other iterable of pairs").map_err(|bad| bad.at(name))?;
    for (index, item) in items.enumerate().skip(done) {
        read(&item?).map_err(|bad| bad.at(format_args!("{name}[{index}]")))?;
        if index % (1 << 15) == (1 << 15) - 1 {
            // Let other threads and Ctrl-C in.
            py.detach(|| ());
            py.check_signals()?;
        }
    }
    Ok(())
}
