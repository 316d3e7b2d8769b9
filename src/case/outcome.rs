//! How a game ends.

use crate::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Wall,
    Body,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Cause::Wall => "wall",
            Cause::Body => "body",
        }
    }

    pub fn from_name(name: &str) -> Option<Cause> {
        [Cause::Wall, Cause::Body].into_iter().find(|cause| cause.name() == name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub time: u64,
    pub cause: Cause,
    /// What the head struck.
    pub cell: Cell,
    pub length: u32,
}
