//! NumPy arrays as the batches of `columns`.

use numpy::{PyReadonlyArray1, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::case::PyCase;
use super::detach::detach;
use crate::batch::Batch;
use crate::columns::{self, Flat, PaddedPairs, RowFault, Texts};
use crate::poll::now_and_then;
use crate::{Draft, Poll, Stopped};

type Numbers<'py> = PyReadonlyArray1<'py, i64>;
type Bytes<'py> = PyReadonlyArray1<'py, u8>;
/// The offsets and the bytes.
type TextArrays<'py> = (Numbers<'py>, Bytes<'py>);

/// A layout's name, and then its arrays in the order of the fields in `columns`.
pub enum Buffers<'py> {
    Table(Numbers<'py>, (Numbers<'py>, Numbers<'py>), (Numbers<'py>, Numbers<'py>, Bytes<'py>)),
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
                Buffers::Table(item(1)?.extract()?, item(2)?.extract()?, item(3)?.extract()?)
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
macro_rules! with_batch {
    ($buffers:expr, $batch:ident => $work:expr) => {{
        use $crate::columns::{Lettered, Listed, Padded, Table};
        use $crate::python::buffers::{Buffers, padded_pairs, texts};
        match &$buffers {
            Buffers::Table(n, (apple_offsets, cells), (turn_offsets, seconds, letters)) => {
                let $batch = &Table {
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
                let $batch = &Listed { n: n.as_slice()?, apples, turns };
                $work
            }
            Buffers::Texts(offsets, bytes) => {
                let $batch = &texts(offsets, bytes)?;
                $work
            }
        }
    }};
}
pub(super) use with_batch;

pub fn padded_pairs<'a>(array: &'a PyReadonlyArray3<i64>) -> PyResult<PaddedPairs<'a>> {
    Ok(PaddedPairs { width: array.shape()[1], pairs: array.as_slice()?.as_chunks().0 })
}

pub fn texts<'a>(offsets: &'a Numbers, bytes: &'a Bytes) -> PyResult<Texts<'a>> {
    Ok(Texts { offsets: offsets.as_slice()?, bytes: bytes.as_slice()? })
}

/// A Case for each row, or None for one that is not a plain valid case.
#[pyfunction]
pub fn cases_in_buffers(py: Python, buffers: Buffers) -> PyResult<Vec<Option<PyCase>>> {
    with_batch!(buffers, batch => detach(py, |poll| each_case(batch, poll)))
}

pub fn each_case(batch: &impl Batch, poll: Poll) -> Result<Vec<Option<PyCase>>, Stopped> {
    let mut draft = Draft::default();
    let case = |index| {
        now_and_then(index, poll)?;
        batch.case(index, &mut draft).map(|case| case.without_repeats(poll).map(PyCase)).transpose()
    };
    (0..batch.count()).map(case).collect()
}

/// The list and the position of an item, and what is wrong with it if the numbers show that.
type FaultyItem = (Option<(&'static str, usize)>, Option<String>);

/// Where a row first goes wrong, if it is too long to be made into Python objects to find out.
#[pyfunction]
pub fn fault_in_long_row(
    py: Python,
    buffers: Buffers,
    index: usize,
) -> PyResult<Option<FaultyItem>> {
    let found = with_batch!(buffers, batch => {
        (batch.size(index) > 1000).then(|| py.detach(|| batch.first_fault(index))).flatten()
    });
    Ok(found.map(|RowFault { item, fault }| {
        (item.map(|(list, position)| (list.name(), position)), fault.map(|fault| fault.0))
    }))
}

/// Whether each of Arrow's lists or strings with these offsets has `step` items.
#[pyfunction]
pub fn evenly_spaced(offsets: PyReadonlyArray1<i32>, step: i32) -> PyResult<bool> {
    Ok(columns::evenly_spaced(offsets.as_slice()?, step))
}
