//! `generate`.

use std::ops::{Range, RangeInclusive};

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::arguments::Optional;
use super::call_python;
use super::case::PyCase;
use super::detach::detach;
use super::outcome::read_cause;
use super::values::{Record, number, number_in};
use crate::Case;
use crate::Error;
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
        false => RANGE.fields(&value).map_err(|bad| bad.at(name))?,
    };
    let (low, high) = (number_in(name, &low, limits.clone())?, number_in(name, &high, limits)?);
    if low > high {
        return Err(Error::invalid(format!("({low}, {high}) is empty: put the lowest first"))
            .at(name)
            .into());
    }
    Ok(low..=high)
}

/// Return `count` cases in which things happen: snakes grow, cross their paths and bite themselves.
///
/// `n`, `apple_count` and `turn_count` are each a number or an inclusive (lowest, highest) range.
/// Every game lasts until second `min_time` or later, and ends on `cause` ("wall" or "body") if
/// that is given. Options that cannot be met raise ValueError. Case i depends only on the seed, the
/// options and start + i, and is the same on every platform within one version of the package.
/// `progress=True` shows a bar. More cases than memory can hold raise MemoryError.
///
/// `uniform=True` plans no path, and draws the board, the apples and the turns evenly. That gives
/// fair boards to steer on. It takes neither `min_time` nor `cause`.
///
/// >>> [case.outcome().cause for case in generate(2, n=(5, 9), cause="body")]
/// ['body', 'body']
#[pyfunction]
#[pyo3(
    signature = (count, *, seed = Optional(None), start = Optional(None), n = Optional(None), apple_count = Optional(None), turn_count = Optional(None), min_time = Optional(None), cause = None, progress = false, uniform = false),
    text_signature = "(count, *, seed=0, start=0, n=(2, 100), apple_count=(0, 100), turn_count=(1, 100), min_time=1, cause=None, progress=False, uniform=False)"
)]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn generate<'py>(
    count: &Bound<'py, PyAny>,
    seed: Optional,
    start: Optional,
    n: Optional,
    apple_count: Optional,
    turn_count: Optional,
    min_time: Optional,
    cause: Option<&str>,
    progress: bool,
    uniform: bool,
) -> PyResult<Bound<'py, PyList>> {
    const MOST: u64 = i64::MAX as u64;
    let py = count.py();
    let count = number_in("count", count, 0..=MOST)?;
    let start = start.0.map_or(Ok(0), |start| number_in("start", &start, 0..=MOST))?;
    let seed = seed.0.map_or(Ok(0), |seed| number(&seed)).map_err(|bad| bad.at("seed"))?;
    let options = Options {
        n: read_range("n", n, 2..=100, 1..=Case::MAX_SIDE.into())?,
        apples: read_range("apple_count", apple_count, 0..=100, 0..=Case::MAX_ITEMS as u64)?,
        turns: read_range("turn_count", turn_count, 1..=100, 0..=Case::MAX_ITEMS as u64)?,
        min_time: min_time.0.map_or(Ok(1), |time| number_in("min_time", &time, 0..=MOST))?.max(1),
        cause: cause.map(read_cause).transpose()?,
        uniform,
    };
    let mut generator =
        Generator::new(options).map_err(|error| PyValueError::new_err(error.to_string()))?;
    let bar = call_python(py, "progress_bar", (progress, count))?;
    let advance = bar.call_method0("__enter__")?;
    let cases = make(&mut generator, seed, start..start + count, &advance);
    bar.call_method1("__exit__", (py.None(), py.None(), py.None()))?;
    cases
}

fn make<'py>(
    generator: &mut Generator,
    seed: i128,
    mut indices: Range<u64>,
    advance: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyList>> {
    const BYTES_A_CASE: usize = 150;
    const BYTES_A_CHUNK: usize = 1 << 21;
    let py = advance.py();
    let (cases, mut bytes_so_far) = (PyList::empty(py), 0);
    while !indices.is_empty() {
        let average = (bytes_so_far / cases.len().max(1)).max(BYTES_A_CASE) as u64;
        let to_come = (indices.end - indices.start).saturating_mul(average + average / 4);
        require_memory(to_come.saturating_add(generator.working_memory()))?;
        let chunk = detach(py, |poll| {
            let (mut chunk, limit) = (Vec::new(), bytes_so_far + BYTES_A_CHUNK);
            for index in indices.by_ref() {
                let Some(case) = generator.case(seed, index, poll)? else { return Ok(None) };
                bytes_so_far += BYTES_A_CASE + 8 * case.size();
                chunk.push(case.clone()); // without the room that its lists have to spare
                if bytes_so_far > limit {
                    break;
                }
            }
            Ok(Some(chunk))
        })?
        .ok_or_else(|| PyValueError::new_err(NOT_FOUND))?;
        let made = chunk.len();
        chunk.into_iter().try_for_each(|case| cases.append(PyCase(case)))?;
        advance.call1((made,))?;
    }
    Ok(cases)
}

/// Asks for it all at once and gives it back, since an allocation that fails later would abort.
fn require_memory(bytes: u64) -> PyResult<()> {
    let mut probe = Vec::<u8>::new();
    if bytes > 1 << 24 && probe.try_reserve(bytes.try_into().unwrap_or(usize::MAX)).is_err() {
        return Err(PyMemoryError::new_err(format!(
            "these cases would need about {} MB more memory: make fewer at a time, with `start`",
            bytes >> 20
        )));
    }
    std::hint::black_box(probe);
    Ok(())
}
