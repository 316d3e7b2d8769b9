//! Stands in for `linux/` on every other system and processor.

use std::env::consts::{ARCH, OS};
use std::io;

use super::{Command, Confinement, StartError};

pub fn start(_: &Command, _: &Confinement) -> Result<i32, StartError> {
    Err(io::Error::other(format!("not built for {OS} on {ARCH}")).into())
}
