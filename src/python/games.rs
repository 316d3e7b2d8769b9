//! What `Games` is built on. The Python class checks shapes and types before it calls this.

use numpy::{Element, PyArray1, PyReadonlyArray1, PyReadwriteArray3, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::case::PyCase;
use super::detach::detach_if_long;
use super::game::PyGame;
use crate::{Case, Game, Games, GamesError, Poll, Status, Stopped};

#[pyclass(module = "snake_dummy._native")]
pub struct Stepper(Games);

/// A step of this many games takes some 10 µs, beside which releasing the GIL costs little.
const MANY_GAMES: usize = 4096;

/// Does `work`, which takes a moment for each game, detached if there are many.
fn for_each_game<T: Send>(py: Python, count: usize, work: impl FnOnce() -> T + Send) -> T {
    if count < MANY_GAMES { work() } else { py.detach(work) }
}

/// Does `work`, whose time follows `size`, and turns its error into Python's.
fn setting_up<T: Send>(
    py: Python,
    size: usize,
    work: impl FnOnce(Poll) -> Result<T, GamesError> + Send,
) -> PyResult<T> {
    let done = detach_if_long(py, size, |poll| match work(poll) {
        Err(GamesError::Stopped) => Err(Stopped),
        done => Ok(done),
    });
    done?.map_err(|error| PyMemoryError::new_err(format!("{error}: use fewer games at a time")))
}

/// `None` unless every item is a Case.
fn only_cases<'py>(items: &Bound<'py, PyList>) -> Option<Vec<Bound<'py, PyCase>>> {
    items.iter().map(|item| item.cast_into().ok()).collect()
}

/// With their total size.
fn borrowed<'a>(cases: &'a [Bound<PyCase>]) -> (Vec<&'a Case>, usize) {
    let cases: Vec<_> = cases.iter().map(|case| &case.get().0).collect();
    let size = cases.iter().map(|case| case.size()).sum();
    (cases, size)
}

fn indices(positions: &PyReadonlyArray1<i64>) -> PyResult<Vec<usize>> {
    Ok(positions.as_slice()?.iter().map(|&position| position as usize).collect())
}

impl Stepper {
    fn column<'py, T: Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(Status) -> T,
    ) -> Bound<'py, PyArray1<T>> {
        PyArray1::from_vec(py, self.0.column(value))
    }
}

#[pymethods]
impl Stepper {
    #[new]
    fn new(py: Python, cases: Vec<Bound<PyCase>>) -> PyResult<Stepper> {
        let (cases, size) = borrowed(&cases);
        setting_up(py, size, |poll| Games::new(&cases, poll)).map(Stepper)
    }

    /// Games that go on from where these stand.
    #[staticmethod]
    fn from_games(py: Python, games: Vec<PyRef<PyGame>>) -> PyResult<Stepper> {
        let games: Vec<&Game> = games.iter().map(|game| &game.0).collect();
        let size = games.iter().map(|game| game.case().size()).sum();
        setting_up(py, size, |poll| Games::from_games(&games, poll)).map(Stepper)
    }

    fn __len__(&self) -> usize {
        self.0.count()
    }

    fn side(&self) -> u32 {
        self.0.side()
    }

    /// None if a turn is not 1, -1 or 0, and then no game has moved.
    fn step<'py>(
        &mut self,
        turns: PyReadonlyArray1<'py, i8>,
    ) -> PyResult<Option<Bound<'py, PyArray1<bool>>>> {
        // Copied, since another thread could change the array after it has been checked.
        let (py, turns) = (turns.py(), turns.as_slice()?.to_vec());
        if turns.iter().fold(0, |most, turn| turn.unsigned_abs().max(most)) > 1 {
            return Ok(None);
        }
        let alive = for_each_game(py, turns.len(), || self.0.step(&turns));
        Ok(Some(PyArray1::from_vec(py, alive)))
    }

    fn reset(&mut self, positions: PyReadonlyArray1<i64>) -> PyResult<()> {
        let indices = indices(&positions)?;
        let size = self.0.cost_of_reset(&indices);
        detach_if_long(positions.py(), size, |poll| self.0.reset(&indices, poll))
    }

    /// False unless there is just one Case for each position, and then no game has changed.
    fn reset_to(
        &mut self,
        positions: PyReadonlyArray1<i64>,
        cases: &Bound<PyList>,
    ) -> PyResult<bool> {
        let indices = indices(&positions)?;
        let Some(cases) = only_cases(cases).filter(|cases| cases.len() == indices.len()) else {
            return Ok(false);
        };
        let (cases, size) = borrowed(&cases);
        setting_up(positions.py(), size, |poll| self.0.reset_to(&indices, &cases, poll))?;
        Ok(true)
    }

    /// Three values for each game.
    fn safe_turns<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let safe = for_each_game(py, self.0.count(), || self.0.safe_turns());
        PyArray1::from_vec(py, safe.into_flattened())
    }

    fn draw(&self, mut pictures: PyReadwriteArray3<u8>) -> PyResult<()> {
        let (py, side, pictures) = (pictures.py(), pictures.shape()[1], pictures.as_slice_mut()?);
        for_each_game(py, pictures.len() / 64, || self.0.draw(pictures, side));
        Ok(())
    }

    fn game(&self, index: usize) -> PyGame {
        PyGame(self.0.game(index))
    }

    fn copy(&self, py: Python) -> PyResult<Stepper> {
        setting_up(py, self.0.count(), |_| self.0.try_clone()).map(Stepper)
    }

    fn over<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        self.column(py, |status| status.over)
    }

    /// The column called `name`, with a value for each game.
    fn numbers<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyArray1<i64>>> {
        Ok(match name {
            "time" => self.column(py, |status| status.time as i64),
            "row" => self.column(py, |status| status.head.row.into()),
            "col" => self.column(py, |status| status.head.col.into()),
            "heading" => self.column(py, |status| status.heading.into()),
            "length" => self.column(py, |status| status.length.into()),
            "apples_left" => self.column(py, |status| status.apples_left.into()),
            _ => return Err(PyValueError::new_err(format!("there is no column {name}"))),
        })
    }
}
