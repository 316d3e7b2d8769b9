//! The class `Game`, apart from its methods in `game.rs`, since `Case` and it each make the other.

use std::sync::Arc;

use pyo3::prelude::*;

use super::detach::detach_if_long;
use crate::{Case, Game};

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
