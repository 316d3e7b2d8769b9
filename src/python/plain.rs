//! The quick way through the usual arguments: lists and tuples of `int` and `str`.
//!
//! `simulate` spends most of its time here, and the two calls of CPython's own interface together cut that time by
//! about a third. Whatever is not plain, or is refused, is left to `values.rs`, which also words
//! the errors.

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyDict, PyInt, PyList, PyString, PyTuple};

use crate::work::prefetch::read_ahead_of;
use crate::{Draft, Way};

#[inline(always)]
pub fn plain_int(value: &Bound<PyAny>) -> Option<i64> {
    let int = value.cast_exact::<PyInt>().ok()?;
    let mut overflow = 0;
    // SAFETY: `int` is a live exact `int`, for which this call sets no exception.
    let number = unsafe { ffi::PyLong_AsLongLongAndOverflow(int.as_ptr(), &mut overflow) };
    (overflow == 0).then_some(number)
}

/// CPython shares one object for each letter and each small number, so an address usually tells
/// the value without a call. Any other object misses here and is asked.
pub struct Shared {
    /// As a literal and as cut from a string, which in Python 3.11 may be two objects.
    left: [Py<PyString>; 2],
    right: [Py<PyString>; 2],
    numbers: [Py<PyInt>; 256],
}

impl Shared {
    pub fn get(py: Python) -> &'static Shared {
        static SHARED: PyOnceLock<Shared> = PyOnceLock::new();
        let letter = |way: Way| {
            [PyString::intern(py, way.letter()), PyString::new(py, way.letter())].map(Bound::unbind)
        };
        SHARED.get_or_init(py, || Shared {
            left: letter(Way::Left),
            right: letter(Way::Right),
            numbers: std::array::from_fn(|number| PyInt::new(py, number).unbind()),
        })
    }

    /// For numbers that are mostly small, where it makes `simulate` 10 to 25% faster. On others,
    /// the miss costs more than a hit saves.
    #[inline(always)]
    pub fn small_int(&self, value: &Bound<PyAny>) -> Option<i64> {
        // They lie in an array, 32 bytes apart. Where they do not, the guess is merely wrong.
        let guess =
            (value.as_ptr().addr().wrapping_sub(self.numbers[0].as_ptr().addr()) / 32) as u8;
        if self.numbers[usize::from(guess)].is(value) {
            Some(guess.into())
        } else {
            plain_int(value)
        }
    }

    #[inline(always)]
    pub fn way(&self, value: &Bound<PyAny>) -> Option<Way> {
        // Counted, since a branch on which letter it is would be mispredicted half the time.
        let matches =
            |[one, other]: &[Py<PyString>; 2]| u8::from(one.is(value)) + u8::from(other.is(value));
        let (left, right) = (matches(&self.left), matches(&self.right));
        if left + right > 0 {
            return Some(if right > 0 { Way::Right } else { Way::Left });
        }
        other_way(value)
    }

    /// At the first that is not plain or not taken, stops and tells how many were.
    #[inline(always)]
    pub fn add_plain_apples(&self, apples: &Bound<PyAny>, draft: &mut Draft) -> Result<(), usize> {
        let add = |row: &Bound<PyAny>, col: &Bound<PyAny>| {
            draft.add_apple(self.small_int(row)?.into(), self.small_int(col)?.into()).ok()
        };
        // SAFETY: `add` only compares addresses and reads exact `int` objects.
        unsafe { each_plain_pair(apples, add) }
    }

    /// Like [`Self::add_plain_apples`].
    #[inline(always)]
    pub fn add_plain_turns(&self, turns: &Bound<PyAny>, draft: &mut Draft) -> Result<(), usize> {
        let add = |second: &Bound<PyAny>, letter: &Bound<PyAny>| {
            draft.add_turn(plain_int(second)?.into(), self.way(letter)?).ok()
        };
        // SAFETY: `add` reads an exact `int`, and last an exact `str` by a reference of its own.
        unsafe { each_plain_pair(turns, add) }
    }
}

#[cold]
fn other_way(value: &Bound<PyAny>) -> Option<Way> {
    match value.cast_exact::<PyString>().ok()?.clone().to_str().ok()?.as_bytes() {
        &[letter] => Way::from_letter(letter),
        _ => None,
    }
}

/// Gives each pair to `add`. At the first that is not plain or not taken, tells how many were.
///
/// # Safety
/// `add` must run no Python code while it uses its arguments: only the list keeps them alive.
#[inline(never)]
unsafe fn each_plain_pair(
    items: &Bound<PyAny>,
    mut add: impl FnMut(&Bound<PyAny>, &Bound<PyAny>) -> Option<()>,
) -> Result<(), usize> {
    with_critical_section(items, || {
        for index in 0.. {
            let item = match items.cast_exact::<PyList>() {
                Ok(list) if index >= list.len() => break,
                // SAFETY: the index is in range, and the list keeps the item alive: it is locked,
                // and anything below that could let go of the lock takes its own reference first.
                Ok(list) => unsafe {
                    Borrowed::from_ptr(list.py(), ffi::PyList_GET_ITEM(list.as_ptr(), index as _))
                },
                Err(_) => {
                    match items.cast_exact::<PyTuple>().map_err(|_| index)?.as_slice().get(index) {
                        Some(item) => item.as_borrowed(),
                        None => break,
                    }
                }
            };
            let held;
            let pair = match (*item).cast_exact::<PyTuple>() {
                Ok(tuple) => tuple.as_slice(),
                Err(_) => {
                    held = list_pair(&item).ok_or(index)?;
                    &held
                }
            };
            let [first, second] = pair else { return Err(index) };
            add(first, second).ok_or(index)?;
        }
        Ok(())
    })
}

/// Fetches the dicts that were made after this one, with their tables and their numbers.
///
/// A batch of them outgrows the caches, and this cuts the time to read it by two fifths.
#[inline(always)]
pub fn read_ahead_of_dict(dict: &Bound<PyDict>, number: &Bound<PyAny>) {
    // SAFETY: the dict is live and locked, and the pointer that is read is never followed.
    let table = with_critical_section(dict, || unsafe {
        (*dict.as_ptr().cast::<ffi::PyDictObject>()).ma_keys.cast::<u8>()
    });
    // The table of a small dict takes two cache lines.
    [table, table.wrapping_add(64), dict.as_ptr().cast(), number.as_ptr().cast()]
        .into_iter()
        .for_each(|object| read_ahead_of(object));
}

#[inline(always)]
fn list_pair<'py>(item: &Bound<'py, PyAny>) -> Option<[Bound<'py, PyAny>; 2]> {
    let pair = item.cast_exact::<PyList>().ok()?.clone();
    read_ahead_of(pair.as_ptr());
    with_critical_section(&pair, || {
        // SAFETY: the list is locked, and has two items.
        (pair.len() == 2).then(|| [0, 1].map(|at| unsafe { pair.get_item_unchecked(at) }))
    })
}
