//! The sandbox on Linux.
//!
//! `files` says what the process may open, `calls` denies what Landlock does not cover, and `spawn`
//! lays both on the child, before it runs anything of the user's.

mod calls;
mod files;
mod spawn;

use std::io;

use super::{Command, Confinement, StartError};

/// Gives the id of the new process. That is also the id of its group, which nothing can leave.
pub fn start(command: &Command, confinement: &Confinement) -> Result<i32, StartError> {
    let version = files::landlock_version()?.min(confinement.newest_landlock);
    let ruleset = files::ruleset(confinement, version)?;
    let filter = calls::filter(version).map_err(io::Error::other)?;
    spawn::spawn(command, confinement, &ruleset, filter)
}
