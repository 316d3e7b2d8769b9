//! One item of a batch, in any of its forms: a tuple, a mapping or a text.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString, PyTuple};

use super::arguments::read_row;
use super::text::read_text;
use super::values::{Failure, Record, is_mapping};
use crate::io::CaseColumns;
use crate::{Case, Draft, Error, ErrorKind};

const CASE: Record<3> = Record {
    wanted: "a Case, a text, or n, apples and turns as a tuple or a mapping",
    keys: CaseColumns::PARTS,
};

const FILE_SUFFIXES: [&str; 9] =
    ["in", "txt", "json", "jsonl", "csv", "tsv", "xlsx", "parquet", "gz"];
const ONE_PATH: &str = "this is a path, and a batch takes only one: \
    give the path of the folder, or evaluate each file by itself";

/// Reads a case in any form but that of a `Case`.
#[inline]
pub fn read_item<'d>(value: &Bound<PyAny>, draft: &'d mut Draft) -> Result<&'d Case, Failure> {
    if let Ok([n, apples, turns]) = value.cast_exact::<PyTuple>().map(Bound::as_slice) {
        return read_row(draft, n, apples, turns);
    }
    if value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>() {
        return read_text(value, draft).map_err(|bad| match bad {
            Failure::Invalid(_) if names_a_file(value) => Error::invalid(ONE_PATH).into(),
            other => other,
        });
    }
    if is_mapping(value)? {
        return read_mapping(value, draft);
    }
    match CASE.fields(value) {
        Ok([n, apples, turns]) => read_row(draft, &n, &apples, &turns),
        Err(failure) if failure.is_wrong_type() && value.hasattr("__fspath__")? => {
            Err(Failure::Invalid(ErrorKind::WrongType(ONE_PATH.to_owned()).into()))
        }
        Err(bad) => Err(bad.at("case")),
    }
}

fn names_a_file(text: &Bound<PyAny>) -> bool {
    let suffix = text.extract::<&str>().ok().and_then(|text| text.rsplit_once('.'));
    suffix.is_some_and(|(_, suffix)| FILE_SUFFIXES.contains(&suffix.to_lowercase().as_str()))
}

/// A mapping is a row of a table, and is read as the table would be.
fn read_mapping<'d>(row: &Bound<PyAny>, draft: &'d mut Draft) -> Result<&'d Case, Failure> {
    let py = row.py();
    let exact = [intern!(py, "n"), intern!(py, "apples"), intern!(py, "turns")];
    let found = row.cast_exact::<PyDict>().map(|dict| exact.map(|key| dict.get_item(key)));
    let [n, apples, turns] = if let Ok([Ok(Some(n)), Ok(Some(apples)), Ok(Some(turns))]) = found {
        [n, apples, turns]
    } else {
        let keys = row.try_iter()?.collect::<PyResult<Vec<_>>>()?;
        // Not `to_string`, which swallows a Ctrl-C that arrives meanwhile.
        let names = keys.iter().map(|key| Ok(key.str()?.to_string_lossy().into_owned()));
        let names = names.collect::<PyResult<Vec<_>>>()?;
        let cell = |place: usize| row.get_item(&keys[place]);
        match CaseColumns::among(&names) {
            Ok(CaseColumns::Parts([n, apples, turns])) => [cell(n)?, cell(apples)?, cell(turns)?],
            Ok(CaseColumns::Whole(place)) => {
                return read_text(&cell(place)?, draft).map_err(|bad| bad.at(&*names[place]));
            }
            Err(unchosen) => {
                return Err(Error::invalid(unchosen.among_keys(&names)).at("case").into());
            }
        }
    };
    read_row(draft, &n, &apples, &turns)
}
