//! Python's objects, as the reader of pairs asks about them.
//!
//! The exact kinds that `to_dict`, JSON and pandas make are asked directly. Any other goes through
//! Python's protocols, which take ten times as long.

use std::borrow::Cow;

use numpy::{PyArray1, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyIterator, PyList, PyString};

use super::plain::{Shared, read_ahead_of_dict};
use super::values::{self, Failure, Record, as_ndarray, field, iterate, type_name};
use crate::case::pairs::{List, Value};
use crate::{Place, Way};

impl Value for Bound<'_, PyAny> {
    type Failure = Failure;

    fn placed(failure: Failure, place: Place) -> Failure {
        failure.at(place)
    }

    fn shown(&self) -> Result<String, Failure> {
        Ok(values::shown(self)?)
    }

    #[inline(always)]
    fn text(&self) -> Option<Cow<'_, str>> {
        self.cast::<PyString>().ok().map(Bound::to_string_lossy)
    }

    #[inline(always)]
    fn number(&self) -> Result<i128, Failure> {
        values::number(self)
    }

    #[inline(always)]
    fn way(&self) -> Result<Way, Failure> {
        Shared::get(self.py()).way(self).map_or_else(|| values::way(self), Ok)
    }

    /// Whether it is None, NaN, or one of pandas' missing values.
    #[inline(always)]
    fn is_missing(&self) -> bool {
        !values::is_sequence(self)
            && match type_name(self).as_str() {
                "NoneType" | "NAType" | "NaTType" => true,
                name => name.starts_with("float") && self.extract().is_ok_and(f64::is_nan),
            }
    }

    #[inline(always)]
    fn is_mapping(&self) -> Result<bool, Failure> {
        Ok(values::is_mapping(self)?)
    }

    #[inline(always)]
    fn fields(&self, list: List) -> Result<[Option<Self>; 2], Failure> {
        let py = self.py();
        let [first, second] = match list {
            List::Apples => {
                [intern!(py, List::Apples.keys()[0]), intern!(py, List::Apples.keys()[1])]
            }
            List::Turns => [intern!(py, List::Turns.keys()[0]), intern!(py, List::Turns.keys()[1])],
        };
        let fields = [field(self, first)?, field(self, second)?];
        if let (Ok(dict), Some(number)) = (self.cast_exact(), &fields[0]) {
            read_ahead_of_dict(dict, number);
        }
        Ok(fields)
    }

    fn entries(&self) -> Result<impl Iterator<Item = Result<[Self; 2], Failure>>, Failure> {
        let entries = Items::of(Source::Iterator(self.call_method0("items")?.try_iter()?), self);
        Ok(entries.map(|entry| Ok(entry?.extract::<(Self, Self)>()?.into())))
    }

    #[inline(always)]
    fn items(&self) -> Result<impl Iterator<Item = Result<Self, Failure>>, Failure> {
        let source = if let Ok(list) = self.cast_exact::<PyList>() {
            Source::List(list)
        } else if let Some(objects) = vector(self) {
            Source::Objects(objects)
        } else {
            Source::Iterator(iterate(self, "a list or other iterable of pairs")?)
        };
        Ok(Items::of(source, self))
    }

    #[inline(always)]
    fn halves(&self, list: List) -> Result<[Self; 2], Failure> {
        if let Some(numbers) = vector::<i64>(self).filter(|numbers| numbers.len() == 2)
            && let [Some(first), Some(second)] = [0, 1].map(|at| numbers.get_owned(at))
        {
            return Ok([first, second].map(|number| PyInt::new(self.py(), number).into_any()));
        }
        Record::pair_of(list).in_order(self)
    }
}

/// The value, if it is an aligned NumPy array of `T` with one dimension.
#[inline(always)]
fn vector<'a, 'py, T: numpy::Element>(
    value: &'a Bound<'py, PyAny>,
) -> Option<&'a Bound<'py, PyArray1<T>>> {
    as_ndarray(value).filter(|array| array.is_aligned())?.cast().ok()
}

enum Source<'a, 'py> {
    List(&'a Bound<'py, PyList>),
    Objects(&'a Bound<'py, PyArray1<Py<PyAny>>>),
    Iterator(Bound<'py, PyIterator>),
}

/// A collection's items. Now and then it lets other threads and Ctrl-C in.
struct Items<'a, 'py> {
    source: Source<'a, 'py>,
    taken: usize,
    py: Python<'py>,
}

impl<'a, 'py> Items<'a, 'py> {
    #[inline(always)]
    fn of(source: Source<'a, 'py>, collection: &Bound<'py, PyAny>) -> Self {
        Items { source, taken: 0, py: collection.py() }
    }
}

impl<'py> Iterator for Items<'_, 'py> {
    type Item = Result<Bound<'py, PyAny>, Failure>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let index = self.taken;
        self.taken += 1;
        if self.taken.is_multiple_of(1 << 15) {
            self.py.detach(|| ());
            if let Err(interrupt) = self.py.check_signals() {
                return Some(Err(interrupt.into()));
            }
        }
        let item = match &mut self.source {
            Source::List(list) => (index < list.len()).then(|| list.get_item(index))?,
            // The caller's code may have reshaped the array since the last item.
            Source::Objects(objects) if objects.ndim() != 1 => return None,
            Source::Objects(objects) => Ok(objects.get_owned(index)?.into_bound(self.py)),
            Source::Iterator(iterator) => iterator.next()?,
        };
        Some(item.map_err(Failure::Raised))
    }
}
