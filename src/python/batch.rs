//! What `evaluate` is built on: playing a chunk of objects, a table or a column of texts.

use numpy::{Element, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyList, PyString};

use super::arguments::{Optional, read_case};
use super::case::PyCase;
use super::detach::detach;
use super::values::Record;
use super::{is_refusal, reader};
use crate::batch::{Batch, Scratch, play_all};
use crate::columns::{Pairs, Table, Texts};
use crate::{Case, Cause, Draft, Outcome, Poll, Stopped};

const CASE: Record<3> = Record {
    wanted: "a Case, a text, or n, apples and turns as a tuple or a mapping",
    keys: ["n", "apples", "turns"],
};

/// A chunk ends at this many cases, or at this size once it has a few cases for every thread.
const CHUNK_CASES: usize = 1 << 15;
const CHUNK_SIZE: usize = 1 << 22;

enum Item {
    Held(Py<PyCase>),
    Read(Box<Case>),
    Refused,
}

impl Item {
    /// Reads a case in any form. A `Case` is quicker held as it is.
    #[inline(never)]
    fn read(value: Bound<PyAny>, draft: &mut Draft) -> PyResult<Item> {
        if value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>() {
            return Ok(Item::Held(reader::parse(&value)?.unbind()));
        }
        let [n, apples, turns] = CASE.fields(&value).map_err(|refusal| refusal.at("case"))?;
        let (apples, turns) =
            (Optional(Some(apples.as_borrowed())), Optional(Some(turns.as_borrowed())));
        Ok(Item::Read(Box::new(read_case(draft, &n, apples, turns)?.clone())))
    }

    fn case(&self) -> Option<&Case> {
        match self {
            Item::Held(case) => Some(&case.get().0),
            Item::Read(case) => Some(case),
            Item::Refused => None,
        }
    }
}

/// One item of a batch, in any of its forms, as a Case.
#[pyfunction]
pub fn to_case(value: Bound<PyAny>) -> PyResult<PyCase> {
    let py = value.py();
    let item = Item::read(value, &mut Draft::default())?;
    PyCase::from_checked(py, item.case().expect("an item that was read has a case"))
}

impl Batch for Vec<Item> {
    fn count(&self) -> usize {
        self.len()
    }

    fn size(&self, index: usize) -> usize {
        self[index].case().map_or(1, Case::size)
    }

    #[inline]
    fn play(
        &self,
        index: usize,
        scratch: &mut Scratch,
        poll: Poll,
    ) -> Result<Option<Outcome>, Stopped> {
        self[index].case().map(|case| scratch.engine.play(case, poll)).transpose()
    }
}

type Numbers<'py> = PyReadonlyArray1<'py, i64>;
type Bytes<'py> = PyReadonlyArray1<'py, u8>;
type PairArrays<'py, T> = (Numbers<'py>, usize, Numbers<'py>, PyReadonlyArray1<'py, T>);

fn pairs<'a, T: Element>(
    (offsets, stride, firsts, seconds): &'a PairArrays<T>,
) -> PyResult<Pairs<'a, T>> {
    let (offsets, firsts, seconds) = (offsets.as_slice()?, firsts.as_slice()?, seconds.as_slice()?);
    Ok(Pairs { offsets, stride: *stride, firsts, seconds })
}

/// The outcomes so far, as columns. A case with no outcome has -1 in each, and the cause 0.
#[pyclass(module = "snake_dummy._native")]
#[derive(Default)]
pub struct Tally {
    workers: usize,
    /// Time, row, column and length.
    numbers: [Vec<i64>; 4],
    causes: Vec<u8>,
}

impl Tally {
    fn play(&mut self, py: Python, batch: &impl Batch) -> PyResult<()> {
        let outcomes = detach(py, |poll| play_all(batch, self.workers, poll))?;
        let column = |field: fn(Outcome) -> i64| {
            outcomes.iter().map(move |outcome| outcome.map_or(-1, field))
        };
        let [time, row, col, length] = &mut self.numbers;
        time.extend(column(|outcome| outcome.time as i64));
        row.extend(column(|outcome| outcome.cell.row.into()));
        col.extend(column(|outcome| outcome.cell.col.into()));
        length.extend(column(|outcome| outcome.length.into()));
        self.causes.extend(outcomes.iter().map(|outcome| {
            outcome.map_or(0, |outcome| 1 + u8::from(outcome.cause == Cause::Body))
        }));
        Ok(())
    }
}

#[pymethods]
impl Tally {
    #[new]
    fn new(workers: usize) -> Tally {
        Tally { workers, ..Tally::default() }
    }

    fn __len__(&self) -> usize {
        self.causes.len()
    }

    /// Play the next chunk of `cases`, calling `refuse(position, error)` for each bad one.
    /// Return whether there may be more.
    fn play_chunk(&mut self, cases: &Bound<PyIterator>, refuse: &Bound<PyAny>) -> PyResult<bool> {
        let (py, mut draft) = (cases.py(), Draft::default());
        let (mut items, mut size) = (Vec::new(), 0);
        let mut more = false;
        for value in cases {
            let item = match value?.cast_into_exact::<PyCase>() {
                Ok(case) => Item::Held(case.unbind()),
                Err(other) => match Item::read(other.into_inner(), &mut draft) {
                    Err(error) if is_refusal(py, &error) => {
                        refuse.call1((self.causes.len() + items.len(), error))?;
                        Item::Refused
                    }
                    item => item?,
                },
            };
            size += item.case().map_or(1, Case::size);
            items.push(item);
            more = items.len() == CHUNK_CASES
                || (size >= CHUNK_SIZE && items.len() / 4 >= self.workers);
            if more {
                break;
            }
            if size >= CHUNK_SIZE || items.len() % 256 == 0 {
                py.check_signals()?;
            }
        }
        self.play(py, &items)?;
        for item in items {
            // A plain drop would ask each time whether this thread is attached.
            if let Item::Held(case) = item {
                case.drop_ref(py);
            }
        }
        Ok(more)
    }

    fn play_table<'py>(
        &mut self,
        sides: Numbers<'py>,
        apples: PairArrays<'py, i64>,
        turns: PairArrays<'py, u8>,
    ) -> PyResult<()> {
        let table =
            Table { sides: sides.as_slice()?, apples: pairs(&apples)?, turns: pairs(&turns)? };
        self.play(sides.py(), &table)
    }

    fn play_texts(&mut self, offsets: Numbers, data: Bytes) -> PyResult<()> {
        self.play(offsets.py(), &Texts { offsets: offsets.as_slice()?, bytes: data.as_slice()? })
    }

    /// Hand over time, row, col, length and cause (0 none, 1 wall, 2 body), and start again.
    fn take<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let numbers =
            std::mem::take(&mut self.numbers).map(|column| PyArray1::from_vec(py, column));
        let columns = PyList::new(py, numbers)?;
        columns.append(PyArray1::from_vec(py, std::mem::take(&mut self.causes)))?;
        Ok(columns)
    }
}
