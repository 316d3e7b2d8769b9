//! Why a value was refused.

use std::error::Error;
use std::fmt;

/// What is wrong with a value, and the remedy. Whoever read the value adds the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(pub String);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for Fault {}
