//! The player of wrong rules, for `wrong_answers` and for the checker.

use std::cell::RefCell;

use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use super::CaseError;
use super::case::PyCase;
use super::detach::detach;
use crate::batch::Batch;
use crate::mistakes::{self, BEYOND_THE_LIMIT, Player, Rules, Spot, is_within_the_limit};
use crate::{Case, CaseList, Poll, Stopped, uninterrupted};

/// From a `Quirks` of `_puzzle/mistakes.py`.
impl<'py> FromPyObject<'_, 'py> for Rules {
    type Error = PyErr;

    fn extract(quirks: Borrowed<'_, 'py, PyAny>) -> PyResult<Rules> {
        let at_first = quirks.extract()?;
        let later: Option<_> =
            quirks.getattr(intern!(quirks.py(), "after_last_turn"))?.extract()?;
        Ok(Rules { at_first, after_last_turn: later.unwrap_or(at_first) })
    }
}

/// The checker's games are short, so this neither releases the GIL nor polls.
fn with_player<T>(
    case: &Case,
    work: impl FnOnce(&mut Player, Poll) -> Result<T, Stopped>,
) -> PyResult<T> {
    thread_local!(static PLAYER: RefCell<Player> = RefCell::default());
    if !is_within_the_limit(case) {
        return Err(CaseError::new_err(BEYOND_THE_LIMIT));
    }
    Ok(PLAYER.with_borrow_mut(|player| {
        player.load(case);
        uninterrupted(|poll| work(player, poll))
    }))
}

/// What a solution with these quirks answers, or None if it gives up in silence.
#[pyfunction]
pub fn wrong_answer(case: &PyCase, quirks: Rules) -> PyResult<Option<i64>> {
    with_player(&case.0, |player, poll| player.answer(&case.0, &quirks, poll))
}

/// For each second of its game from the first: the head, the length, and whether it is over.
#[pyfunction]
pub fn wrong_game(case: &PyCase, quirks: Rules) -> PyResult<Vec<(Spot, usize, bool)>> {
    let mut moments = Vec::new();
    with_player(&case.0, |player, poll| {
        player.play(&case.0, &quirks, poll, |now| {
            moments.push((now.head, now.body.len(), now.is_over))
        })
    })?;
    Ok(moments)
}

/// For each second of its game from `first` and before `stop`: the body, head first, and the apples.
#[pyfunction]
pub fn wrong_boards(
    case: &PyCase,
    quirks: Rules,
    first: usize,
    stop: usize,
) -> PyResult<Vec<(Vec<Spot>, Vec<Spot>)>> {
    let (mut boards, mut second) = (Vec::new(), 0);
    with_player(&case.0, |player, poll| {
        player.play(&case.0, &quirks, poll, |now| {
            second += 1;
            if (first..stop).contains(&second) {
                let mut apples: Vec<_> = now.apples(&case.0).collect();
                apples.sort_unstable();
                boards.push((now.body.iter().rev().copied().collect(), apples));
            }
        })
    })?;
    Ok(boards)
}

/// For each of the `ways`, what it answers on every Case of the iterator.
#[pyfunction]
pub fn answers_of_ways<'py>(
    cases: &Bound<'py, PyIterator>,
    ways: Vec<Rules>,
    workers: usize,
) -> PyResult<Vec<Bound<'py, PyArray1<i64>>>> {
    const AT_ONCE: usize = 1 << 16;
    let (py, mut cases) = (cases.py(), cases.into_iter().enumerate());
    let mut columns = vec![Vec::new(); ways.len()];
    loop {
        let (mut chunk, mut size) = (CaseList::default(), 0);
        while size < AT_ONCE * workers
            && let Some((position, case)) = cases.next()
        {
            let case = case?.cast_into::<PyCase>()?;
            let case = &case.get().0;
            if !is_within_the_limit(case) {
                return Err(CaseError::new_err(format!("cases[{position}]: {BEYOND_THE_LIMIT}")));
            }
            chunk.push(Some(case));
            size += case.size();
        }
        if chunk.count() == 0 {
            return Ok(columns.into_iter().map(|column| PyArray1::from_vec(py, column)).collect());
        }
        let answers = detach(py, |poll| mistakes::answers(&chunk, &ways, workers, poll))?;
        for (way, column) in columns.iter_mut().enumerate() {
            column.extend(answers[way..].iter().step_by(ways.len()));
        }
        py.check_signals()?;
    }
}

/// How many apples and turns the case has, or None if it is too large for a wrong game.
#[pyfunction]
pub fn size_within_the_limit(case: &PyCase) -> Option<usize> {
    is_within_the_limit(&case.0).then(|| case.0.size())
}
