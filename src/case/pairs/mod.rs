//! A case's two lists, in every form that people give them.
//!
//! `written` reads a list that is one text. `structured` reads one of Python's objects or of JSON's
//! values, and hands the texts among them to `written`. So every source takes the same forms.

mod structured;
mod written;

pub use structured::{Value, add_cell, add_list, add_pair};
pub use written::{add_written, is_closed_list, is_missing};

/// Which of the two lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Apples,
    Turns,
}

impl List {
    pub const BOTH: [List; 2] = [List::Apples, List::Turns];

    pub fn name(self) -> &'static str {
        match self {
            List::Apples => "apples",
            List::Turns => "turns",
        }
    }

    /// The keys that a pair has when it is written as a mapping.
    pub const fn keys(self) -> [&'static str; 2] {
        match self {
            List::Apples => ["row", "col"],
            List::Turns => ["time", "turn"],
        }
    }

    /// What a message calls one of its pairs.
    pub const fn pair_name(self) -> &'static str {
        match self {
            List::Apples => "a (row, col) pair",
            List::Turns => "a (second, letter) pair",
        }
    }
}
