//! What `evaluate` and `to_arrow` are built on: objects and buffers in, columns out.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyList, PyString, PyTuple};

use super::arguments::read_row;
use super::buffers::{Buffers, with_batch};
use super::case::PyCase;
use super::detach::{LONG_WORK, detach};
use super::text::read_text;
use super::values::{BadArgument, Record};
use crate::batch::{Batch, Chunk, Outcomes, Scratch};
use crate::columns::Exported;
use crate::{Case, Draft, uninterrupted};

const CASE: Record<3> = Record {
    wanted: "a Case, a text, or n, apples and turns as a tuple or a mapping",
    keys: ["n", "apples", "turns"],
};

/// Up to this size, playing a case costs less than putting it by for another thread.
const NOT_WORTH_SHARING: usize = 32;

/// Reads a case in any form but that of a `Case`.
#[inline]
fn read_item<'d>(value: &Bound<PyAny>, draft: &'d mut Draft) -> Result<&'d Case, BadArgument> {
    if let Ok([n, apples, turns]) = value.cast_exact::<PyTuple>().map(Bound::as_slice) {
        return read_row(draft, n, apples, turns);
    }
    if value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>() {
        return read_text(value, draft);
    }
    let [n, apples, turns] = CASE.fields(value).map_err(|bad| bad.at("case"))?;
    read_row(draft, &n, &apples, &turns)
}

/// An item of a batch, in any of its forms, as a Case. An error begins with `place`.
#[pyfunction]
#[pyo3(signature = (value, place = None))]
pub fn item_as_case(value: Bound<PyAny>, place: Option<&str>) -> PyResult<PyCase> {
    let mut draft = Draft::default();
    let case = read_item(&value, &mut draft)
        .map_err(|bad| place.into_iter().fold(bad, BadArgument::at))?;
    PyCase::from_checked(value.py(), case)
}

enum Item {
    Held(Py<PyCase>),
    Read(Box<Case>),
    Refused,
}

impl Item {
    fn case(&self) -> Option<&Case> {
        match self {
            Item::Held(case) => Some(&case.get().0),
            Item::Read(case) => Some(case),
            Item::Refused => None,
        }
    }
}

impl Batch for Vec<Item> {
    fn count(&self) -> usize {
        self.len()
    }

    fn size(&self, index: usize) -> usize {
        self[index].case().map_or(1, Case::size)
    }

    #[inline]
    fn case<'a>(&'a self, index: usize, _draft: &'a mut Draft) -> Option<&'a Case> {
        self[index].case()
    }
}

impl Batch for Vec<&Case> {
    fn count(&self) -> usize {
        self.len()
    }

    fn size(&self, index: usize) -> usize {
        self[index].size()
    }

    #[inline]
    fn case<'a>(&'a self, index: usize, _draft: &'a mut Draft) -> Option<&'a Case> {
        Some(self[index])
    }
}

/// The outcomes so far.
#[pyclass(module = "snake_dummy._native")]
pub struct Tally {
    workers: usize,
    outcomes: Outcomes,
}

impl Tally {
    fn play(&mut self, py: Python, batch: &impl Batch) -> PyResult<()> {
        detach(py, |poll| self.outcomes.play(batch, self.workers, poll))
    }
}

#[pymethods]
impl Tally {
    #[new]
    fn new(workers: usize) -> Tally {
        Tally { workers, outcomes: Outcomes::default() }
    }

    fn __len__(&self) -> usize {
        self.outcomes.causes.len()
    }

    /// Play the next chunk of `cases`, calling `refuse(position, error)` for each bad one.
    /// Return whether there may be more.
    fn play_chunk(
        &mut self,
        cases: &Bound<PyIterator>,
        in_memory: bool,
        refuse: &Bound<PyAny>,
    ) -> PyResult<bool> {
        let (py, Scratch { mut draft, mut engine }) = (cases.py(), Scratch::default());
        let (mut items, mut chunk) = (Vec::new(), Chunk::new(self.workers));
        let at_once = if self.workers == 1 { LONG_WORK } else { NOT_WORTH_SHARING };
        let (mut more, mut unpolled) = (false, 0);
        for value in cases {
            let (size, held) = match value?.cast_into_exact::<PyCase>() {
                Ok(case) => {
                    let size = case.get().0.size();
                    items.push(Item::Held(case.unbind()));
                    (size, in_memory)
                }
                Err(other) => match read_item(&other.into_inner(), &mut draft) {
                    Ok(case) if items.is_empty() && case.size() < at_once => {
                        self.outcomes.push(uninterrupted(|poll| engine.play(case, poll)));
                        (case.size(), false)
                    }
                    Ok(case) => {
                        items.push(Item::Read(Box::new(case.clone())));
                        (case.size(), false)
                    }
                    Err(BadArgument::Raised(error)) => return Err(error),
                    Err(bad) => {
                        refuse.call1((self.__len__() + items.len(), PyErr::from(bad)))?;
                        items.push(Item::Refused);
                        (1, false)
                    }
                },
            };
            more = chunk.fills(size, held);
            if more {
                break;
            }
            unpolled += size;
            if unpolled > LONG_WORK {
                unpolled = 0;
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

    /// Play the Case objects of a list from where the outcomes end, up to a chunk of them or the
    /// first item that is none. Return how many. `play_chunk` takes 12% longer on tiny games.
    fn play_listed(&mut self, list: &Bound<PyList>) -> PyResult<usize> {
        let first = self.__len__();
        let held = match first == 0 && list.len() <= Chunk::CASES {
            true => list.to_tuple(),
            false => list.get_slice(first, first + Chunk::CASES).to_tuple(),
        };
        let mut cases = Vec::with_capacity(held.len());
        let items = held.as_slice().iter().map_while(|item| item.cast_exact::<PyCase>().ok());
        cases.extend(items.map(|case| &case.get().0));
        self.play(list.py(), &cases).map(|()| cases.len())
    }

    /// Play every row. One that is not a plain valid case is left without an outcome,
    /// and the answer is whether there was such a row.
    fn play_buffers(&mut self, py: Python, buffers: Buffers) -> PyResult<bool> {
        with_batch!(buffers, batch => self.play(py, batch))?;
        Ok(self.outcomes.causes.contains(&0))
    }

    /// Hand over time, row, col, length and cause (0 none, 1 wall, 2 body), and start again.
    fn take<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let Outcomes { numbers, causes } = std::mem::take(&mut self.outcomes);
        let columns = PyList::new(py, numbers.map(|column| PyArray1::from_vec(py, column)))?;
        columns.append(PyArray1::from_vec(py, causes))?;
        Ok(columns)
    }
}

/// The next chunk of `cases` as n, the apples' offsets and cells, and the turns' offsets, seconds
/// and letters.
#[pyfunction]
pub fn flatten_chunk<'py>(cases: &Bound<'py, PyIterator>) -> PyResult<Bound<'py, PyTuple>> {
    let (py, mut held, mut chunk) = (cases.py(), Vec::new(), Chunk::new(1));
    for case in cases {
        let case = case?.cast_into::<PyCase>()?;
        let is_full = chunk.fills(case.get().0.size(), false);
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
