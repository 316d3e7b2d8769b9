//! `generate`.

use std::ops::RangeInclusive;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::arguments::Optional;
use super::case::PyCase;
use super::detach::detach;
use super::outcome::read_cause;
use super::values::{Record, Refusal, number, number_in};
use crate::Case;
use crate::generate::{Generator, Options};

const RANGE: Record<2> =
    Record { wanted: "a number or a (lowest, highest) pair", keys: ["min", "max"] };

const NOT_FOUND: &str =
    "no game meets these options: lower min_time, or widen n, apple_count or turn_count";

fn read_range(
    name: &str,
    given: Optional,
    default: RangeInclusive<u64>,
    limits: RangeInclusive<u64>,
) -> PyResult<RangeInclusive<u64>> {
    let Optional(Some(value)) = given else { return Ok(default) };
    let [low, high] = match value.is_instance_of::<PyString>() || value.try_iter().is_err() {
        true => [value.to_owned(), value.to_owned()],
        false => RANGE.fields(&value).map_err(|refusal| refusal.at(name))?,
    };
    let (low, high) = (number_in(name, &low, limits.clone())?, number_in(name, &high, limits)?);
    if low > high {
        return Err(
            Refusal::Value(format!("({low}, {high}) is empty: put the lowest first")).at(name)
        );
    }
    Ok(low..=high)
}

/// Return `count` cases in which things happen: snakes grow, cross their paths and bite themselves.
///
/// `n`, `apple_count` and `turn_count` are each a number or an inclusive (lowest, highest) range.
/// Every game lasts until second `min_time` or later, and ends on `cause` ("wall" or "body") if
/// that is given. Options that cannot be met raise ValueError. Case i depends only on the seed, the
/// options and start + i, and is the same on every platform within one version of the package.
#[pyfunction]
#[pyo3(
    signature = (count, *, seed = Optional(None), start = Optional(None), n = Optional(None), apple_count = Optional(None), turn_count = Optional(None), min_time = Optional(None), cause = None),
    text_signature = "(count, *, seed=0, start=0, n=(2, 100), apple_count=(0, 100), turn_count=(1, 100), min_time=1, cause=None)"
)]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn generate(
    count: &Bound<PyAny>,
    seed: Optional,
    start: Optional,
    n: Optional,
    apple_count: Optional,
    turn_count: Optional,
    min_time: Optional,
    cause: Option<&str>,
) -> PyResult<Vec<PyCase>> {
    const MOST: u64 = i64::MAX as u64;
    let py = count.py();
    let count = number_in("count", count, 0..=MOST)?;
    let start = start.0.map_or(Ok(0), |start| number_in("start", &start, 0..=MOST))?;
    let seed = seed.0.map_or(Ok(0), |seed| number(&seed)).map_err(|refusal| refusal.at("seed"))?;
    let options = Options {
        n: read_range("n", n, 2..=100, 1..=Case::MAX_SIDE.into())?,
        apples: read_range("apple_count", apple_count, 0..=100, 0..=Case::MAX_ITEMS as u64)?,
        turns: read_range("turn_count", turn_count, 1..=100, 0..=Case::MAX_ITEMS as u64)?,
        min_time: min_time.0.map_or(Ok(1), |time| number_in("min_time", &time, 0..=MOST))?.max(1),
        cause: cause.map(read_cause).transpose()?,
    };
    let mut generator = Generator::new(options).map_err(|fault| PyValueError::new_err(fault.0))?;
    let cases: Option<_> = detach(py, |poll| {
        (start..start + count)
            .map(|index| Ok(generator.case(seed, index, poll)?.map(PyCase)))
            .collect()
    })?;
    cases.ok_or_else(|| PyValueError::new_err(NOT_FOUND))
}
