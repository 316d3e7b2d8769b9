//! What `evaluate` and `to_arrow` are built on: objects and buffers in, columns out.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};

use super::buffers::{Buffers, with_batch};
use super::case::PyCase;
use super::cells::PyCells;
use super::detach::{LONG_WORK, detach};
use super::item::read_item;
use super::reader::PyRows;
use super::values::{BadArgument, whole_number_in};
use crate::batch::{Batch, Chunk, Outcomes, Scratch};
use crate::columns::Exported;
use crate::mistakes::{Rules, Scorer};
use crate::{Case, Draft, tokens, uninterrupted};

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
    /// It has no ways, unless given answers are scored.
    scorer: Scorer,
}

impl BatchRunner {
    fn play(&mut self, py: Python, batch: &impl Batch) -> PyResult<()> {
        let BatchRunner { workers, outcomes, scorer } = self;
        let first = outcomes.causes.len();
        detach(py, |poll| {
            outcomes.play(batch, *workers, poll)?;
            if scorer.ways.is_empty() {
                return Ok(());
            }
            scorer.score(batch, first, &outcomes.numbers[0][first..], *workers, poll)
        })
    }

    fn expect(&mut self, answers: impl Iterator<Item = Option<i128>>) -> usize {
        let before = self.scorer.given.len();
        // A number that is too large is still a number, and is the answer of no game.
        let fitted = |number: i128| number.clamp(-2, i64::MAX.into()) as i64;
        self.scorer.given.extend(answers.map(|answer| answer.map_or(Scorer::NO_NUMBER, fitted)));
        self.scorer.given.len() - before
    }

    fn is_correct(&self, row: usize) -> bool {
        self.outcomes.causes[row] != 0
            && self.scorer.given.get(row) == Some(&self.outcomes.numbers[0][row])
    }
}

#[pymethods]
impl BatchRunner {
    /// To score answers, give each way of making a mistake with the number of that mistake.
    #[new]
    #[pyo3(signature = (workers, ways = Vec::new()))]
    fn new(workers: usize, ways: Vec<(Rules, u32)>) -> BatchRunner {
        let (ways, mistakes) = ways.into_iter().unzip();
        BatchRunner {
            workers,
            outcomes: Outcomes::default(),
            scorer: Scorer { ways, mistakes, ..Scorer::default() },
        }
    }

    /// Add the answers that were given for the next rows, and return how many they are.
    fn expect_cells(&mut self, cells: &PyCells, count: usize) -> usize {
        self.expect(cells.0.each(0..count).map(|cell| tokens::whole(cell?.1.trim()).ok()))
    }

    fn expect_numbers(&mut self, numbers: PyReadonlyArray1<i64>) -> PyResult<usize> {
        self.scorer.given.extend(numbers.as_slice()?);
        numbers.len()
    }

    fn expect_values(&mut self, values: &Bound<PyAny>) -> PyResult<usize> {
        let answer = |value: PyResult<Bound<PyAny>>| whole_number_in(&value?);
        let answers = values.try_iter()?.map(answer).collect::<PyResult<Vec<_>>>()?;
        Ok(self.expect(answers.into_iter()))
    }

    /// Each row that is not correct, with its right answer and the bits of what it could be.
    fn wrong_rows(&self) -> Vec<(usize, i64, u32)> {
        let rows = (0..self.__len__()).filter(|&row| !self.is_correct(row));
        rows.map(|row| (row, self.outcomes.numbers[0][row], self.scorer.could_be[row])).collect()
    }

    /// For every row, whether it is correct, and the bits of what it could be.
    fn scores<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<u32>>) {
        let correct = (0..self.__len__()).map(|row| self.is_correct(row));
        (PyArray1::from_iter(py, correct), PyArray1::from_slice(py, &self.scorer.could_be))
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
        let is_scoring = !self.scorer.ways.is_empty();
        let (mut more, mut unpolled) = (false, 0);
        for value in cases {
            let (size, held) = match value?.cast_into_exact::<PyCase>() {
                Ok(case) => {
                    let size = case.get().0.size();
                    items.push(Item::Held(case.unbind()));
                    (size, in_memory)
                }
                Err(other) => match read_item(&other.into_inner(), &mut draft) {
                    Ok(case) => {
                        let is_quick = items.is_empty() && case.size() < at_once;
                        let outcome =
                            is_quick.then(|| uninterrupted(|poll| engine.play(case, poll)));
                        // The scorer needs the case of a wrong answer.
                        let given = || self.scorer.given.get(self.__len__()).copied();
                        match outcome
                            .filter(|right| !is_scoring || given() == Some(right.time as i64))
                        {
                            Some(outcome) => self.outcomes.push(outcome),
                            None => items.push(Item::Read(Box::new(case.clone()))),
                        }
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
        let outcome = case.outcome(py)?.0;
        self.outcomes.set(position, outcome);
        if self.scorer.ways.is_empty() {
            return Ok(());
        }
        let right = [outcome.time as i64];
        detach(py, |poll| self.scorer.score(&vec![&case.0], position, &right, 1, poll))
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
