//! Starting a confined process, for the checker.

use std::ffi::{CString, OsString};
use std::path::PathBuf;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::sandbox::{self, Command, StartError};

/// From a `Confinement` of `_check/process/sandbox.py`.
#[derive(FromPyObject)]
pub struct Confinement {
    readable: Vec<PathBuf>,
    listable: Vec<PathBuf>,
    file_size: u64,
    newest_landlock: i32,
}

/// Return the id of the new process. An OSError has a file name only if the program is to blame.
#[pyfunction]
pub fn start_confined(
    py: Python,
    arguments: Vec<OsString>,
    environment: Vec<OsString>,
    folder: PathBuf,
    streams: [i32; 3],
    stack: Option<u64>,
    confinement: Confinement,
) -> PyResult<i32> {
    let texts = |words: &[OsString]| -> Result<_, _> {
        words.iter().map(|word| CString::new(word.as_encoded_bytes())).collect()
    };
    let command =
        Command { arguments: texts(&arguments)?, environment: texts(&environment)?, streams };
    let Confinement { readable, listable, file_size, newest_landlock } = confinement;
    let confinement =
        sandbox::Confinement { folder, readable, listable, file_size, stack, newest_landlock };
    py.detach(|| sandbox::start(&command, &confinement)).map_err(|failure| match failure {
        StartError::NotConfined(error) => PyOSError::new_err(error.to_string()),
        StartError::NotRun(error) => PyOSError::new_err((
            error.raw_os_error(),
            error.kind().to_string(),
            arguments[0].clone(),
        )),
    })
}
