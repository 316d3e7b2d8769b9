//! What `Games` is built on. The Python class checks shapes and types before it calls this.

use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray3, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::case::PyCase;
use super::detach::detach_if_long;
use super::game::PyGame;
use crate::{Games, Status};

#[pyclass(module = "snake_dummy._native")]
pub struct Stepper(Games);

/// A step of this many games takes some 30 µs, beside which releasing the GIL costs little.
const MANY_GAMES: usize = 4096;

impl Stepper {
    /// Does `work`, which takes a moment for each game, detached if there are many.
    fn each<T: Send>(py: Python, count: usize, work: impl FnOnce() -> T + Send) -> T {
        if count < MANY_GAMES { work() } else { py.detach(work) }
    }

    fn column<'py>(
        &self,
        py: Python<'py>,
        value: impl Fn(Status) -> i64,
    ) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.0.statuses().map(value))
    }
}

#[pymethods]
impl Stepper {
    /// It takes Case objects, which start at second 0, and Game objects, which go on.
    #[new]
    fn new(items: &Bound<PyAny>) -> PyResult<Stepper> {
        let (py, mut games) = (items.py(), Games::default());
        for item in items.try_iter()? {
            let item = item?;
            if let Ok(case) = item.cast::<PyCase>() {
                let case = Arc::new(case.get().0.clone());
                detach_if_long(py, case.size(), |poll| games.push(case, poll))?;
            } else {
                let game = &item.cast::<PyGame>()?.try_borrow()?.0;
                detach_if_long(py, game.case().size(), |poll| games.push_game(game, poll))?;
            }
            py.check_signals()?;
        }
        Ok(Stepper(games))
    }

    /// None if a turn is not 1, -1 or 0, and then no game has moved.
    fn step<'py>(
        &mut self,
        turns: PyReadonlyArray1<'py, i8>,
    ) -> PyResult<Option<Bound<'py, PyArray1<bool>>>> {
        // Copied, since another thread could change the array after it has been checked.
        let (py, turns) = (turns.py(), turns.as_slice()?.to_vec());
        if !turns.iter().fold(true, |fit, turn| fit & (-1..=1).contains(turn)) {
            return Ok(None);
        }
        let mut alive = vec![false; turns.len()];
        Self::each(py, turns.len(), || self.0.step(&turns, &mut alive));
        Ok(Some(PyArray1::from_vec(py, alive)))
    }

    fn reset(&mut self, positions: PyReadonlyArray1<i64>) -> PyResult<()> {
        let (py, positions) = (positions.py(), positions.as_slice()?);
        let indices = || positions.iter().map(|&position| position as usize);
        let size = indices().map(|index| self.0.case(index).size()).sum();
        detach_if_long(py, size, |poll| self.0.reset(indices(), poll))
    }

    /// Three values for each game.
    fn safe_turns<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let safe: Vec<_> = Self::each(py, self.0.count(), || self.0.safe_turns().collect());
        PyArray1::from_vec(py, safe.into_flattened())
    }

    fn draw(&self, mut pictures: PyReadwriteArray3<u8>) -> PyResult<()> {
        let (py, side, pictures) = (pictures.py(), pictures.shape()[1], pictures.as_slice_mut()?);
        Self::each(py, pictures.len() / 64, || self.0.draw(pictures, side));
        Ok(())
    }

    fn game(&self, index: usize) -> PyGame {
        PyGame(self.0.game(index))
    }

    fn copy(&self) -> Stepper {
        Stepper(self.0.clone())
    }

    /// The column called `name`, with a value for each game.
    fn numbers<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let cases = (0..self.0.count()).map(|index| self.0.case(index));
        Ok(match name {
            "time" => self.column(py, |status| status.time as i64),
            "row" => self.column(py, |status| status.head.row.into()),
            "col" => self.column(py, |status| status.head.col.into()),
            "heading" => self.column(py, |status| status.heading.into()),
            "length" => self.column(py, |status| status.length.into()),
            "over" => self.column(py, |status| status.over.into()),
            "n" => PyArray1::from_iter(py, cases.map(|case| case.n().into())),
            "apples" => PyArray1::from_iter(py, cases.map(|case| case.apples().len() as i64)),
            _ => return Err(PyValueError::new_err(format!("there is no column {name}"))),
        })
    }
}
