//! The class `Case`.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyList, PyTuple, PyType};

use super::arguments::{Optional, read_case};
use super::call_python;
use super::detach::detach_if_long;
use super::game::PyGame;
use super::outcome::PyOutcome;
use super::simulate::{play, with_scratch};
use super::text::read_text;
use crate::case::packed;
use crate::{Case, Draft, Turn};

/// A checked puzzle: the side of the board, the apples and the turns.
///
/// It takes what `simulate` takes. It is immutable and hashable, and equality ignores the order of
/// the apples. It unpacks as (n, apples, turns), and str() gives the contest's text format.
///
/// >>> case = Case(6, [(3, 4)], {3: "D"})
/// >>> case.outcome().time, case.turns
/// (9, ((3, 'D'),))
#[pyclass(name = "Case", module = "snake_dummy", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyCase(pub Case);

pub fn turn_pair(turn: &Turn) -> (u64, &'static str) {
    (turn.second(), turn.way().letter())
}

impl PyCase {
    pub fn from_checked(py: Python, case: &Case) -> PyResult<PyCase> {
        detach_if_long(py, case.size(), |poll| case.without_repeats(poll)).map(PyCase)
    }
}

/// `(n, apples, turns)` as plain values.
pub fn unpack<'py>(py: Python<'py>, case: &Case) -> PyResult<Bound<'py, PyTuple>> {
    (case.n(), apples(py, case)?, turns(py, case)?).into_pyobject(py)
}

fn apples<'py>(py: Python<'py>, case: &Case) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, case.apples().iter().map(|apple| apple.pair()))
}

fn turns<'py>(py: Python<'py>, case: &Case) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, case.turns().iter().map(turn_pair))
}

/// A list in full up to the contest's limits, and abridged beyond them.
fn list_repr(items: impl ExactSizeIterator<Item = String>) -> String {
    let (shown, rest) = match items.len() {
        count @ ..=100 => (count, String::new()),
        count => (3, format!(", <{} more>", count - 3)),
    };
    format!("[{}{rest}]", items.take(shown).collect::<Vec<_>>().join(", "))
}

#[pymethods]
impl PyCase {
    #[new]
    #[pyo3(signature = (n, apples = Optional(None), turns = Optional(None)), text_signature = "(n, apples=(), turns=())")]
    fn new(n: &Bound<PyAny>, apples: Optional, turns: Optional) -> PyResult<Self> {
        with_scratch(|scratch| {
            let case = match n.cast_exact::<PyBytes>().map(PyBytesMethods::as_bytes) {
                Ok(pickled) if packed::is_packed(pickled) => {
                    packed::unpack(pickled, &mut scratch.draft)?
                }
                _ => read_case(&mut scratch.draft, n, apples, turns)?,
            };
            Ok((PyCase::from_checked(n.py(), case)?, case.size()))
        })
    }

    /// Read exactly one case from text or JSON, given as str or bytes.
    #[staticmethod]
    fn parse(text: &Bound<PyAny>) -> PyResult<PyCase> {
        PyCase::from_checked(text.py(), read_text(text, &mut Draft::default())?)
    }

    /// The side of the board.
    #[getter]
    fn n(&self) -> u32 {
        self.0.n()
    }

    /// The (row, col) pairs, in the order given and without repeats.
    #[getter]
    fn apples<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        apples(py, &self.0)
    }

    /// The (second, letter) pairs, by second.
    #[getter]
    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        turns(py, &self.0)
    }

    /// Whether n is 2 to 100, with at most 100 apples and 1 to 100 turns, none after second 10,000.
    #[getter]
    fn within_contest_limits(&self) -> bool {
        self.0.within_contest_limits()
    }

    /// Play the game to its end, and return the Outcome.
    pub fn outcome(&self, py: Python) -> PyResult<PyOutcome> {
        with_scratch(|scratch| {
            Ok((PyOutcome(play(py, &mut scratch.engine, &self.0)?), self.0.size()))
        })
    }

    /// Return a new Game at second 0.
    fn game(&self, py: Python) -> PyResult<PyGame> {
        PyGame::start(py, Arc::new(self.0.clone()))
    }

    /// Return a Replay of the game, to show in a notebook or save as a page.
    fn replay<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        call_python(slf.py(), "replay", (slf,))
    }

    /// Return the case as plain values, fit for JSON or a table. `Case(**d)` reads it back.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let turns = PyList::empty(py);
        for turn in self.0.turns() {
            let entry = PyDict::new(py);
            entry.set_item(pyo3::intern!(py, "time"), turn.second())?;
            entry.set_item(pyo3::intern!(py, "turn"), turn.way().letter())?;
            turns.append(entry)?;
        }
        let dict = PyDict::new(py);
        dict.set_item(pyo3::intern!(py, "n"), self.0.n())?;
        dict.set_item(
            pyo3::intern!(py, "apples"),
            PyList::new(py, self.0.apples().iter().map(|apple| [apple.row, apple.col]))?,
        )?;
        dict.set_item(pyo3::intern!(py, "turns"), turns)?;
        Ok(dict)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        unpack(py, &self.0)?.try_iter()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn _repr_html_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        call_python(py, "board_image", (self.game(py)?,))
    }

    fn __repr__(&self) -> String {
        let apples = self.0.apples().iter().map(|apple| format!("{:?}", apple.pair()));
        let turns = self
            .0
            .turns()
            .iter()
            .map(turn_pair)
            .map(|(second, letter)| format!("({second}, '{letter}')"));
        format!("Case({}, {}, {})", self.0.n(), list_repr(apples), list_repr(turns))
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyBytes>,))> {
        let packed = PyBytes::new_with(py, self.0.packed_size(), |bytes| {
            self.0.pack(bytes);
            Ok(())
        })?;
        Ok((py.get_type::<Self>(), (packed,)))
    }
}
