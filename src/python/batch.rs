//! What `evaluate` and `to_arrow` are built on: objects and buffers in, columns out.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};

use super::buffers::{Buffers, with_batch};
use super::case::PyCase;
use super::detach::{LONG_WORK, detach};
use super::item::read_item;
use super::reader::PyRows;
use super::values::BadArgument;
use crate::batch::{Batch, Chunk, Outcomes, Scratch};
use crate::columns::Exported;
use crate::{Case, Draft, uninterrupted};

/// Up to this size, playing a case costs less than putting it by for another thread.
const NOT_WORTH_SHARING: usize = 32;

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

/// Plays batch after batch, and keeps the outcomes.
#[pyclass(module = "snake_dummy._native")]
pub struct BatchRunner {
    workers: usize,
    pub outcomes: Outcomes,
}

impl BatchRunner {
    fn play(&mut self, py: Python, batch: &impl Batch) -> PyResult<()> {
        detach(py, |poll| self.outcomes.play(batch, self.workers, poll))
    }
}

#[pymethods]
impl BatchRunner {
    #[new]
    fn new(workers: usize) -> BatchRunner {
        BatchRunner { workers, outcomes: Outcomes::default() }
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

    /// Play the Case objects of a list from `first` on, up to a chunk of them or the first item
    /// that is none. Return how many. `play_chunk` takes 12% longer on tiny games.
    fn play_listed(&mut self, list: &Bound<PyList>, first: usize) -> PyResult<usize> {
        let held = match first == 0 && list.len() <= Chunk::CASES {
            true => list.to_tuple(),
            false => list.get_slice(first, first + Chunk::CASES).to_tuple(),
        };
        let mut cases = Vec::with_capacity(held.len());
        let items = held.as_slice().iter().map_while(|item| item.cast_exact::<PyCase>().ok());
        cases.extend(items.map(|case| &case.get().0));
        self.play(list.py(), &cases).map(|()| cases.len())
    }

    /// Play the rows of a file.
    fn play_rows(&mut self, py: Python, rows: &PyRows) -> PyResult<()> {
        self.play(py, &rows.cases)
    }

    /// Play every row, and return those that are not plain valid cases, which have no outcome.
    fn play_buffers(&mut self, py: Python, buffers: Buffers) -> PyResult<Vec<usize>> {
        let first = self.__len__();
        with_batch!(buffers, batch => self.play(py, batch))?;
        Ok(memchr::memchr_iter(0, &self.outcomes.causes[first..]).collect())
    }

    /// Add a row with no outcome.
    fn skip(&mut self, py: Python) -> PyResult<()> {
        self.play(py, &vec![Item::Refused])
    }

    /// Give a row that has no outcome that of `case`.
    fn fill(&mut self, py: Python, position: usize, case: &PyCase) -> PyResult<()> {
        self.outcomes.set(position, case.outcome(py)?.0);
        Ok(())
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
