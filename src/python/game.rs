//! The class `Game`.

use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::frozenset::PyFrozenSetBuilder;
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PyList, PyTuple};

use super::arguments::{Optional, read_case};
use super::call_python;
use super::case::{PyCase, turn_pair, unpack};
use super::detach::detach_if_long;
use super::outcome::PyOutcome;
use super::plain::Shared;
use super::simulate::with_scratch;
use super::values::{number, number_in, way};
use crate::case::tokens;
use crate::{Case, Cell, Error, Game, Way};

/// A game that can be stepped, steered and looked at. It takes what `simulate` takes.
///
/// str() draws the board as text, and a notebook shows it as a picture.
///
/// >>> game = Game(6, [(2, 2)])
/// >>> game.step(), game.step("D"), game.body
/// (True, True, [(2, 2), (1, 2)])
#[pyclass(name = "Game", module = "snake_dummy")]
pub struct PyGame(pub Game);

impl PyGame {
    pub fn start(py: Python, case: Arc<Case>) -> PyResult<PyGame> {
        detach_if_long(py, case.size(), |poll| Game::new(case, poll)).map(PyGame)
    }
}

const MAX_ARRAY_SIDE: usize = 10_000;

impl PyGame {
    fn steer(&mut self, letter: &Bound<PyAny>) -> PyResult<()> {
        self.0.steer(read_turn(letter)?).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    fn advance_by(&mut self, py: Python, seconds: u64) -> PyResult<bool> {
        let size = seconds.min(self.0.case().size() as u64) as usize;
        detach_if_long(py, size, |poll| self.0.advance(seconds, poll))
    }
}

#[inline]
fn read_turn(letter: &Bound<PyAny>) -> PyResult<Way> {
    let known = Shared::get(letter.py()).way(letter);
    Ok(known.map_or_else(|| way(letter), Ok).map_err(|bad| bad.at("turn"))?)
}

/// Millions of tuples take seconds to make, so Ctrl-C is let in.
fn each_pair(
    py: Python,
    cells: impl Iterator<Item = Cell>,
    mut add: impl FnMut((u32, u32)) -> PyResult<()>,
) -> PyResult<()> {
    cells.enumerate().try_for_each(|(index, cell)| {
        if index % 4096 == 4095 {
            py.check_signals()?;
        }
        add(cell.pair())
    })
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (n, apples = Optional(None), turns = Optional(None)), text_signature = "(n, apples=(), turns=())")]
    fn new(n: &Bound<PyAny>, apples: Optional, turns: Optional) -> PyResult<Self> {
        with_scratch(|scratch| {
            let case = read_case(&mut scratch.draft, n, apples, turns)?;
            let PyCase(case) = PyCase::from_checked(n.py(), case)?;
            let size = case.size();
            Ok((PyGame::start(n.py(), Arc::new(case))?, size))
        })
    }

    /// Play one second. Return False from the crashing step on.
    ///
    /// With `turn` "L" or "D" the snake first turns, as if that were listed for the current second.
    /// Where it could not be (at second 0, or just after a listed turn), ValueError is raised and
    /// nothing changes.
    #[pyo3(signature = (turn = None))]
    fn step(&mut self, turn: Option<&Bound<PyAny>>) -> PyResult<bool> {
        if let Some(letter) = turn {
            self.steer(letter)?;
        }
        Ok(self.0.step())
    }

    /// Return the (row, col) that `step(turn)` would move the head to, even if that is a wall.
    ///
    /// A turn that `step` refuses raises ValueError here too. After the crash, it is the cell struck.
    #[pyo3(signature = (turn = None))]
    fn next_cell(&self, turn: Option<&Bound<PyAny>>) -> PyResult<(u32, u32)> {
        let cell = self.0.next_cell(turn.map(read_turn).transpose()?);
        cell.map(Cell::pair).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    /// Play `seconds` seconds, at the speed of `simulate`. Return False if the game is over.
    fn advance(&mut self, seconds: &Bound<PyAny>) -> PyResult<bool> {
        let wanted = number(seconds).map_err(|bad| bad.at("seconds"))?;
        if wanted < 0 {
            let why =
                format!("{} is negative: to go back, reset and advance", tokens::show(wanted));
            return Err(Error::invalid(why).at("seconds").into());
        }
        self.advance_by(seconds.py(), wanted.try_into().unwrap_or(u64::MAX))
    }

    /// Play to the end, and return the Outcome.
    fn run(&mut self, py: Python) -> PyResult<PyOutcome> {
        detach_if_long(py, self.0.case().size(), |poll| self.0.run(poll)).map(PyOutcome)
    }

    /// Go back to second 0 and to the turns that the game was made with.
    fn reset(&mut self, py: Python) -> PyResult<()> {
        *self = PyGame::start(py, self.0.case().clone())?;
        Ok(())
    }

    /// Return an independent game in the same state.
    fn copy(&self) -> PyGame {
        PyGame(self.0.clone())
    }

    /// Return those of None, "L" and "D" that `step` takes now and survives.
    fn safe_turns<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let safe = PyList::empty(py);
        self.0.safe_turns().try_for_each(|choice| safe.append(choice.map(Way::letter)))?;
        Ok(safe)
    }

    /// Return the Case that replays this game, turns made by hand included.
    fn to_case(&self, py: Python) -> PyResult<PyCase> {
        PyCase::from_checked(py, &self.0.to_case())
    }

    /// Return the board as an (n, n) uint8 array: 0 empty, 1 apple, 2 body, 3 head.
    ///
    /// Cell (row, col) is at [row - 1, col - 1]. n may be at most 10,000.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let n = self.n() as usize;
        if n > MAX_ARRAY_SIDE {
            let why = format!("to_numpy needs n <= 10,000, not {n}: use body and apples instead");
            return Err(PyValueError::new_err(why));
        }
        // Without NumPy this is an ImportError, where making the array would panic.
        py.import("numpy")?;
        let mut board = vec![0; n * n];
        self.0.draw(&mut board, n);
        PyArray1::from_vec(py, board).reshape([n, n])
    }

    /// Return the board now as an SVG picture. A board above 100 shows a window around the head.
    fn to_svg<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        call_python(slf.py(), "svg_board", (slf,))
    }

    /// Return a Replay of the game from second 0 to its end. The game stays as it is.
    ///
    /// That of a game that is still alive opens at the game's own second.
    fn replay<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let alive_at = if self.0.outcome().is_none() { self.0.time() } else { 0 };
        call_python(py, "replay", (self.to_case(py)?, alive_at))
    }

    /// The side of the board.
    #[getter]
    fn n(&self) -> u32 {
        self.0.case().n()
    }

    /// The seconds played. After the crash, the crash's second.
    #[getter]
    fn time(&self) -> u64 {
        self.0.time()
    }

    /// The head's (row, col). After the crash, where it was before the fatal move.
    #[getter]
    fn head(&self) -> (u32, u32) {
        self.0.head().pair()
    }

    /// The snake's length in cells.
    #[getter]
    fn length(&self) -> u32 {
        self.0.length()
    }

    /// Whether the snake has crashed.
    #[getter]
    fn over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// The Outcome, or None until the crash.
    #[getter]
    fn outcome(&self) -> Option<PyOutcome> {
        self.0.outcome().map(PyOutcome)
    }

    /// The snake's cells as a list, head first.
    #[getter]
    fn body<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let body = PyList::empty(py);
        each_pair(py, self.0.body(), |pair| body.append(pair))?;
        Ok(body)
    }

    /// The cells of the apples not yet eaten, as a frozenset.
    #[getter]
    fn apples<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        let mut apples = PyFrozenSetBuilder::new(py)?;
        each_pair(py, self.0.apples(), |pair| apples.add(pair))?;
        Ok(apples.finalize())
    }

    /// How many apples are not yet eaten.
    #[getter]
    fn apples_left(&self) -> usize {
        self.0.apples_left()
    }

    /// Return a hashable value for the state, to tell in a search where it has been before.
    ///
    /// Two games have equal keys exactly when they have the same board size, body, direction,
    /// uneaten apples, being over, freedom to turn now, and turns to come, counted from now.
    fn key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.key())
    }

    /// Where the next step goes: "right", "down", "left" or "up".
    #[getter]
    fn direction(&self) -> &'static str {
        self.0.direction()
    }

    fn __str__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        call_python(slf.py(), "text_board", (slf,))
    }

    fn _repr_html_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        call_python(slf.py(), "board_image", (slf,))
    }

    fn _repr_pretty_(slf: &Bound<Self>, printer: &Bound<PyAny>, _cycle: bool) -> PyResult<()> {
        printer.call_method1("text", (slf.str()?,)).map(drop)
    }

    fn __repr__(&self) -> String {
        let state = match self.0.outcome() {
            Some(outcome) => format!("crashed={}", outcome.cause.name()),
            None => format!("direction={}", self.direction()),
        };
        let (n, time, head, length) = (self.n(), self.time(), self.head(), self.length());
        format!("<Game n={n} time={time} head={head:?} length={length} {state}>")
    }

    fn __copy__(&self) -> PyGame {
        self.copy()
    }

    /// A pickle holds the case and what was done to it, and nothing of how the engine stores it.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let state = PyDict::new(py);
        state.set_item("time", self.time())?;
        state.set_item("steered", PyList::new(py, self.0.steered().iter().map(turn_pair))?)?;
        (py.get_type::<Self>(), unpack(py, self.0.case())?, state).into_pyobject(py)
    }

    fn __setstate__(&mut self, state: &Bound<PyAny>) -> PyResult<()> {
        let py = state.py();
        let advance_to = |game: &mut Self, second: &Bound<PyAny>| {
            let now = game.time();
            game.advance_by(py, number_in("time", second, now..=u64::MAX)? - now)
        };
        for turn in state.get_item("steered")?.try_iter()? {
            let (second, letter): (Bound<PyAny>, Bound<PyAny>) = turn?.extract()?;
            advance_to(self, &second)?;
            self.steer(&letter)?;
        }
        advance_to(self, &state.get_item("time")?).map(drop)
    }
}
