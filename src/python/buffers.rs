//! NumPy arrays as the batches of `columns`.

use numpy::{PyReadonlyArray1, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::CaseError;
use super::arguments::read_row;
use super::item::read_item;
use super::values::Failure;
use crate::batch::Batch;
use crate::batch::columns::{Flat, PaddedPairs};
use crate::case::pairs::add_pair;
use crate::io::text_columns::Texts;
use crate::{Case, Draft, Error, ErrorKind, Place};

type Numbers<'py> = PyReadonlyArray1<'py, i64>;
type Bytes<'py> = PyReadonlyArray1<'py, u8>;
/// The offsets and the bytes.
type TextArrays<'py> = (Numbers<'py>, Bytes<'py>);

/// A layout's name, and then its arrays in the order of the fields in `columns`.
pub enum Buffers<'py> {
    Nested(Numbers<'py>, (Numbers<'py>, Numbers<'py>), (Numbers<'py>, Numbers<'py>, Bytes<'py>)),
    Padded(Numbers<'py>, PyReadonlyArray3<'py, i64>, PyReadonlyArray3<'py, i64>),
    Listed(Numbers<'py>, TextArrays<'py>, TextArrays<'py>),
    Texts(Numbers<'py>, Bytes<'py>),
}

impl<'py> FromPyObject<'_, 'py> for Buffers<'py> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let item = |index: usize| value.get_item(index);
        Ok(match item(0)?.extract::<&str>()? {
            "table" => {
                Buffers::Nested(item(1)?.extract()?, item(2)?.extract()?, item(3)?.extract()?)
            }
            "padded" => {
                Buffers::Padded(item(1)?.extract()?, item(2)?.extract()?, item(3)?.extract()?)
            }
            "listed" => {
                Buffers::Listed(item(1)?.extract()?, item(2)?.extract()?, item(3)?.extract()?)
            }
            _ => Buffers::Texts(item(1)?.extract()?, item(2)?.extract()?),
        })
    }
}

/// Evaluates `$work` with `$batch` as the batch in the buffers.
///
/// A macro, so that `$work` is compiled for each layout, with the reading of a row inlined.
macro_rules! with_buffers {
    ($buffers:expr, $batch:ident => $work:expr) => {{
        use $crate::batch::columns::{Lettered, Nested, Padded};
        use $crate::io::text_columns::Listed;
        use $crate::python::buffers::{Buffers, padded_pairs, texts};
        match &$buffers {
            Buffers::Nested(n, (apple_offsets, cells), (turn_offsets, seconds, letters)) => {
                let $batch = &Nested {
                    n: n.as_slice()?,
                    apple_offsets: apple_offsets.as_slice()?,
                    apples: cells.as_slice()?.as_chunks().0,
                    turn_offsets: turn_offsets.as_slice()?,
                    turns: Lettered { seconds: seconds.as_slice()?, letters: letters.as_slice()? },
                };
                $work
            }
            Buffers::Padded(n, apples, turns) => {
                let (apples, turns) = (padded_pairs(apples)?, padded_pairs(turns)?);
                let $batch = &Padded { n: n.as_slice()?, apples, turns };
                $work
            }
            Buffers::Listed(n, apples, turns) => {
                let (apples, turns) = (texts(&apples.0, &apples.1)?, texts(&turns.0, &turns.1)?);
                let $batch = &Listed::new(n.as_slice()?, apples, turns);
                $work
            }
            Buffers::Texts(offsets, bytes) => {
                let $batch = &texts(offsets, bytes)?;
                $work
            }
        }
    }};
}
pub(super) use with_buffers;

pub fn padded_pairs<'a>(array: &'a PyReadonlyArray3<i64>) -> PyResult<PaddedPairs<'a>> {
    Ok(PaddedPairs { width: array.shape()[1], pairs: array.as_slice()?.as_chunks().0 })
}

pub fn texts<'a>(offsets: &'a Numbers, bytes: &'a Bytes) -> PyResult<Texts<'a>> {
    Ok(Texts { offsets: offsets.as_slice()?, bytes: bytes.as_slice()? })
}

/// A longer row is not made into Python objects just to find its error.
const LONG_ROW: usize = 1000;

/// Reads a row from the Python values that `objects` makes of it.
///
/// That gives its case if it is only in a rarer form, and otherwise the same message as anywhere.
pub fn read_as_objects<'d>(
    buffers: Buffers,
    objects: &Bound<PyAny>,
    row: usize,
    draft: &'d mut Draft,
) -> Result<&'d Case, Failure> {
    let py = objects.py();
    // Our own code makes the values, so its CaseError is about the row.
    let made = |value: PyResult<_>| {
        value.map_err(|error| match error.is_instance_of::<CaseError>(py) {
            true => Error::invalid(error.value(py).to_string()).into(),
            false => Failure::Raised(error),
        })
    };
    if let Some(error) = error_if_long(py, &buffers, row)? {
        let none = PyTuple::empty(py).into_any();
        read_row(draft, &made(objects.call_method1("n", (row,)))?, &none, &none)?;
        if let Some((list, position)) = error.pair() {
            let pair = made(objects.call_method1("pair", (row, list.name(), position)))?;
            add_pair(list, &pair, draft).map_err(|bad| bad.at(Place::Pair(list, position)))?;
            // The pair is sound, so either its form is a rarer one, or it does not fit its list.
            if matches!(error.kind(), ErrorKind::SecondTaken(_) | ErrorKind::OverLimit(_)) {
                return Err(error.into());
            }
        }
    }
    read_item(&made(objects.call_method1("row", (row,)))?, draft)
}

fn error_if_long(py: Python, buffers: &Buffers, row: usize) -> PyResult<Option<Error>> {
    Ok(with_buffers!(*buffers, batch => {
        (batch.size(row) > LONG_ROW).then(|| py.detach(|| batch.first_error(row))).flatten()
    }))
}
