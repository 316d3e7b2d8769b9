//! Starting a process that can change nothing but its own folder. It needs Linux with Landlock.

// The filter names system calls, which differ by processor. Cargo.toml has the same condition.
#[cfg_attr(
    all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64")
    ),
    path = "linux/mod.rs"
)]
#[cfg_attr(
    not(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64")
    )),
    path = "unsupported.rs"
)]
mod system;

use std::ffi::{CString, c_int};
use std::io;
use std::path::PathBuf;

pub use system::start;

pub struct Command {
    /// The first is the program's whole path.
    pub arguments: Vec<CString>,
    /// Each is `NAME=value`.
    pub environment: Vec<CString>,
    /// Its standard input, output and error.
    pub streams: [c_int; 3],
}

#[derive(Debug)]
pub enum StartError {
    NotConfined(io::Error),
    NotRun(io::Error),
}

impl From<io::Error> for StartError {
    fn from(error: io::Error) -> StartError {
        StartError::NotConfined(error)
    }
}

pub struct Confinement {
    /// Its current folder, and the only one in which it may write.
    pub folder: PathBuf,
    /// Files and folders that it may read and run.
    pub readable: Vec<PathBuf>,
    /// Folders in which it may only see the names.
    pub listable: Vec<PathBuf>,
    /// The most bytes in one file.
    pub file_size: u64,
    /// The bytes of its stack, or as many as are allowed. `None` leaves it as ours is.
    pub stack: Option<u64>,
    /// No later version is used, even if the kernel has one.
    pub newest_landlock: i32,
}
