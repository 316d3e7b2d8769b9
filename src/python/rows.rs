//! The rows of a batch, wherever they came from. Each holds a case or an error, and never changes.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};

use super::CaseError;
use super::buffers::{read_as_objects, with_buffers};
use super::case::PyCase;
use super::detach::{LONG_WORK, detach};
use super::item::read_item;
use super::outcomes::PyOutcomes;
use super::values::Failure;
use crate::batch::{Batch, Chunk, Outcomes, Scratch};
use crate::work::poll::now_and_then;
use crate::work::prefetch::fetch_start;
use crate::{Case, CaseList, Draft, Outcome, Poll, Stopped};

#[pyclass(name = "Rows", module = "snake_dummy._native", frozen)]
pub struct PyRows(pub StoredRows);

pub enum StoredRows {
    /// They have been checked. Each row that has no case has an error, in the order of the rows.
    Read { cases: CaseList, errors: Vec<(usize, PyErr)> },
    /// The caller's own `Case` objects.
    Ready(Py<PyTuple>),
    /// They are checked as they are played. `objects` gives a row that is not plain another way.
    InBuffers { buffers: Py<PyTuple>, objects: Py<PyAny>, file: Option<(String, usize)> },
}

thread_local! {
    /// The memory of the last batch, for the next. Fresh pages would cost tuples a tenth more time.
    static SPARE: Cell<CaseList> = Cell::default();
}

impl Drop for PyRows {
    fn drop(&mut self) {
        const LARGEST_SPARE: usize = 1 << 18;
        if let StoredRows::Read { cases, .. } = &mut self.0
            && (1..=LARGEST_SPARE).contains(&cases.capacity())
        {
            cases.clear();
            let _ = SPARE.try_with(|spare| spare.set(std::mem::take(cases)));
        }
    }
}

impl Batch for Vec<&Case> {
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn size(&self, index: usize) -> usize {
        self[index].size()
    }

    #[inline]
    fn case<'a>(&'a self, index: usize, _draft: &'a mut Draft) -> Option<&'a Case> {
        Some(self[index])
    }

    #[inline(always)]
    fn play(
        &self,
        index: usize,
        scratch: &mut Scratch,
        poll: Poll,
    ) -> Result<Option<Outcome>, Stopped> {
        // Each case's lists lie wherever they were allocated, which the processor cannot foresee.
        if let Some(next) = self.get(index + 2) {
            fetch_start(next.apples());
            fetch_start(next.turns());
        }
        scratch.engine.play(self[index].view(), poll).map(Some)
    }
}

/// Evaluates `$work` with `$batch` as the rows, for which it is compiled in each of their forms.
macro_rules! with_batch {
    ($py:expr, $rows:expr, $batch:ident => $work:expr) => {
        match &$rows.0 {
            StoredRows::Read { cases: $batch, .. } => $work,
            StoredRows::Ready(cases) => {
                let $batch = &$crate::python::rows::cases_of(cases.bind($py));
                $work
            }
            StoredRows::InBuffers { buffers, .. } => {
                with_buffers!(buffers.extract::<$crate::python::buffers::Buffers>($py)?, $batch => $work)
            }
        }
    };
}
pub(super) use with_batch;

#[pymethods]
impl PyRows {
    /// Read the next chunk of items. It ends with one that is bad, so that none is taken past it.
    #[staticmethod]
    fn taken_from(items: &Bound<PyIterator>, workers: usize) -> PyResult<PyRows> {
        let (mut draft, mut chunk) = (Draft::default(), Chunk::for_workers(workers));
        let (mut cases, mut errors) = (SPARE.take(), Vec::new());
        let mut unpolled = 0;
        for item in items {
            let item = item?;
            let read = match item.cast_exact::<PyCase>() {
                Ok(case) => Ok(&case.get().0),
                Err(_) => read_item(&item, &mut draft),
            };
            cases.push(read.as_deref().ok());
            match read {
                Ok(case) if chunk.fills(case.size()) => break,
                Ok(case) => unpolled += case.size(),
                Err(Failure::Raised(error)) => return Err(error),
                Err(bad) => {
                    errors.push((cases.count() - 1, bad.into()));
                    break;
                }
            }
            if unpolled > LONG_WORK {
                unpolled = 0;
                items.py().check_signals()?;
            }
        }
        Ok(PyRows(StoredRows::Read { cases, errors }))
    }

    /// A chunk of the list from `first` on, up to an item that is no Case. Nothing is copied.
    #[staticmethod]
    fn ready_in(list: &Bound<PyList>, first: usize) -> PyRows {
        if !list.get_item(first).is_ok_and(|item| item.is_exact_instance_of::<PyCase>()) {
            return PyRows(StoredRows::Ready(PyTuple::empty(list.py()).unbind()));
        }
        let items = match first == 0 && list.len() <= Chunk::CASES {
            true => list.to_tuple(),
            false => list.get_slice(first, first + Chunk::CASES).to_tuple(),
        };
        let is_case = |item: &&Bound<PyAny>| item.is_exact_instance_of::<PyCase>();
        let count = items.as_slice().iter().take_while(is_case).count();
        PyRows(StoredRows::Ready(items.get_slice(0, count).unbind()))
    }

    /// `file` is the name of a file that holds the rows, and the number there of the first.
    #[staticmethod]
    #[pyo3(signature = (buffers, objects, file = None))]
    fn in_buffers(
        buffers: Py<PyTuple>,
        objects: Py<PyAny>,
        file: Option<(String, usize)>,
    ) -> PyRows {
        PyRows(StoredRows::InBuffers { buffers, objects, file })
    }

    /// One row, which has this error.
    #[staticmethod]
    fn refused(error: Bound<PyAny>) -> PyRows {
        let mut cases = CaseList::default();
        cases.push(None);
        PyRows(StoredRows::Read { cases, errors: vec![(0, PyErr::from_value(error))] })
    }

    fn __len__(&self, py: Python) -> PyResult<usize> {
        match &self.0 {
            StoredRows::Read { cases, .. } => Ok(cases.count()),
            StoredRows::Ready(cases) => Ok(cases.bind(py).len()),
            StoredRows::InBuffers { objects, .. } => objects.bind(py).len(),
        }
    }

    /// Play the rows that are plainly valid. The others have no outcome, and are left to `read`.
    fn play(&self, py: Python, workers: usize) -> PyResult<PyOutcomes> {
        let play = |rows: &PyRows| {
            with_batch!(py, rows, batch => detach(py, |poll| Outcomes::of(batch, workers, poll)))
                .map(PyOutcomes)
        };
        let StoredRows::InBuffers { buffers, objects, .. } = &self.0 else { return play(self) };
        // Another thread may change a row between its check and its game, and so trip a bounds
        // check. Only then are the buffers copied, as to copy each would slow every call.
        catch_unwind(AssertUnwindSafe(|| play(self))).unwrap_or_else(|_| {
            let copy = py.import("copy")?.call_method1("deepcopy", (buffers,))?.extract()?;
            play(&PyRows::in_buffers(copy, objects.clone_ref(py), None))
        })
    }

    /// A Case for each row that is plainly valid. The others have None, and are left to `read`.
    fn plain_cases<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if let StoredRows::Ready(cases) = &self.0 {
            return Ok(cases.bind(py).to_list());
        }
        PyList::new(
            py,
            with_batch!(py, self, batch => detach(py, |poll| cases_at(batch, 0..batch.count(), poll)))?,
        )
    }

    /// Like `plain_cases`, for these rows only.
    fn plain_cases_at(&self, py: Python, rows: Vec<usize>) -> PyResult<Vec<Option<PyCase>>> {
        with_batch!(py, self, batch => detach(py, |poll| cases_at(batch, rows.iter().copied(), poll)))
    }

    /// The row's Case, or else its error.
    pub fn read(&self, py: Python, row: usize) -> PyResult<Py<PyAny>> {
        let mut draft = Draft::default();
        let error = match &self.0 {
            StoredRows::Ready(cases) => return Ok(cases.bind(py).get_item(row)?.unbind()),
            StoredRows::Read { cases, errors } => match cases.copy_to(row, &mut draft) {
                Some(case) => return as_object(py, case),
                None => errors[errors.partition_point(|(at, _)| *at < row)].1.clone_ref(py),
            },
            StoredRows::InBuffers { buffers, objects, file } => {
                match (
                    read_as_objects(buffers.extract(py)?, objects.bind(py), row, &mut draft),
                    file,
                ) {
                    (Ok(case), _) => return as_object(py, case),
                    (Err(Failure::Raised(error)), _) => return Err(error),
                    (Err(Failure::Invalid(error)), Some((name, first))) => {
                        CaseError::new_err(format!("{name}, row {}, {error}", first + row))
                    }
                    (Err(bad), None) => bad.into(),
                }
            }
        };
        Ok(error.into_value(py).into_any())
    }
}

pub fn cases_of<'a>(ready: &'a Bound<PyTuple>) -> Vec<&'a Case> {
    let case = |item: &'a Bound<PyAny>| item.cast_exact::<PyCase>().map(|case| &case.get().0);
    ready.as_slice().iter().map(|item| case(item).expect("only cases are kept")).collect()
}

fn as_object(py: Python, case: &Case) -> PyResult<Py<PyAny>> {
    Ok(Py::new(py, PyCase::from_checked(py, case)?)?.into_any())
}

fn cases_at(
    batch: &impl Batch,
    rows: impl Iterator<Item = usize>,
    poll: Poll,
) -> Result<Vec<Option<PyCase>>, Stopped> {
    let mut draft = Draft::default();
    let case = |(done, row)| {
        now_and_then(done, poll)?;
        batch.case(row, &mut draft).map(|case| case.without_repeats(poll).map(PyCase)).transpose()
    };
    rows.enumerate().map(case).collect()
}
