//! Starting a process that can change nothing but its own folder. It needs Linux with Landlock.
//!
//! `files` says what the process may open, `calls` denies what Landlock does not cover, and `spawn`
//! lays both on the child, before it runs anything of the user's.

mod calls;
mod files;
mod spawn;

use std::io;
use std::path::PathBuf;

pub use spawn::{Command, StartError};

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

/// Gives the id of the new process. That is also the id of its group, which nothing can leave.
pub fn start(command: &Command, confinement: &Confinement) -> Result<i32, StartError> {
    let version = files::landlock_version()?.min(confinement.newest_landlock);
    let ruleset = files::ruleset(confinement, version)?;
    let filter = calls::filter(version).map_err(io::Error::other)?;
    spawn::spawn(command, confinement, &ruleset, filter)
}
