//! The one error about input: what is wrong, where, and how much of the input it costs.

use std::fmt;

use super::pairs::List;
use super::tokens::{quote, show};

/// It ends the message of the last row, where a file cannot be followed past it.
pub const REST_NOT_READ: &str = "the rest of the file was not read";

/// What is wrong with a value. Its message also gives the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    BoardSize(i128),
    OffBoard {
        row: i128,
        col: i128,
        n: u32,
    },
    AppleOnStart,
    SecondOutOfRange(i128),
    SecondTaken(u64),
    OverLimit(List),
    NotWhole(String),
    NotATurn(String),
    /// A Python value of the wrong type, as its finder words it.
    WrongType(String),
    /// Anything else that cannot be read or done, as its finder words it.
    Invalid(String),
}

/// One step on the way to a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// Of a text, counted from 1.
    Line(u64),
    /// Of a sheet, counted from 1.
    Row(u64),
    Column(&'static str),
    /// An argument's, or a key's.
    Name(String),
    /// A pair in its list, counted from 0.
    Pair(List, usize),
}

/// How much of a file an error costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Its own case, and the next is read as usual.
    OneCase,
    /// The input cannot be followed past it.
    TheRest,
    /// It shows at the end of the input, when all has been read.
    TheEnd,
}

/// Whoever finds the fault gives the kind, and each caller adds the place that it knows.
///
/// It is boxed, so that a `Result` fits a register on the way of valid input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    /// The innermost first.
    places: Vec<Place>,
    reach: Reach,
    hint: String,
}

impl Error {
    #[cold]
    pub fn invalid(why: impl Into<String>) -> Error {
        ErrorKind::Invalid(why.into()).into()
    }

    /// Puts `place` before the places that it has.
    #[cold]
    pub fn at(mut self, place: impl Into<Place>) -> Error {
        self.0.places.push(place.into());
        self
    }

    pub fn with_reach(mut self, reach: Reach) -> Error {
        self.0.reach = reach;
        self
    }

    /// Adds to the end of the message what only a caller can know.
    pub fn with_hint(mut self, hint: &str) -> Error {
        self.0.hint += hint;
        self
    }

    pub fn without_places(mut self) -> Error {
        self.0.places.clear();
        self
    }

    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    pub fn reach(&self) -> Reach {
        self.0.reach
    }

    /// The list and the position of the pair that it is about, if it is about one.
    pub fn pair(&self) -> Option<(List, usize)> {
        self.0.places.iter().find_map(|place| match *place {
            Place::Pair(list, position) => Some((list, position)),
            _ => None,
        })
    }
}

impl From<ErrorKind> for Error {
    #[cold]
    fn from(kind: ErrorKind) -> Error {
        let (places, hint) = Default::default();
        Error(Box::new(Details { kind, places, reach: Reach::OneCase, hint }))
    }
}

impl From<&str> for Place {
    fn from(name: &str) -> Place {
        Place::Name(name.to_owned())
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Details { kind, places, reach, hint } = &*self.0;
        let mut places = places.iter().rev().peekable();
        while let Some(place) = places.next() {
            match place {
                Place::Line(line) => write!(f, "line {line}"),
                Place::Row(row) => write!(f, "row {row}"),
                Place::Column(name) => f.write_str(name),
                Place::Name(name) => f.write_str(name),
                Place::Pair(list, position) => write!(f, "{}[{position}]", list.name()),
            }?;
            f.write_str(if matches!(places.peek(), Some(Place::Column(_))) { ", " } else { ": " })?;
        }
        write!(f, "{kind}{hint}")?;
        if *reach == Reach::TheRest { write!(f, "; {REST_NOT_READ}") } else { Ok(()) }
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            &ErrorKind::BoardSize(n) => {
                write!(f, "{} is not a board size: n runs from 1 to 10^9", show(n))
            }
            &ErrorKind::OffBoard { row, col, n } => {
                let from_1 =
                    if row == 0 || col == 0 { " (cells count from 1, not from 0)" } else { "" };
                let (row, col) = (show(row), show(col));
                write!(
                    f,
                    "({row}, {col}) is off the board: rows and columns run from 1 to {n}{from_1}"
                )
            }
            ErrorKind::AppleOnStart => {
                f.write_str("(1, 1) cannot hold an apple: the snake starts there")
            }
            &ErrorKind::SecondOutOfRange(second @ ..=0) => write!(
                f,
                "no turn can be made at second {}: seconds count from 1, \
                 and the first move is always to the right",
                show(second)
            ),
            &ErrorKind::SecondOutOfRange(second) => {
                write!(f, "second {} is too late: seconds run from 1 to 10^18", show(second))
            }
            ErrorKind::SecondTaken(second) => {
                write!(f, "second {second} already has a turn: keep one of the two")
            }
            ErrorKind::OverLimit(list) => {
                write!(f, "over the limit of {}: a case holds at most 10,000,000", list.name())
            }
            ErrorKind::NotWhole(word) => write!(f, "{} is not a whole number", quote(word)),
            ErrorKind::NotATurn(word) if word.eq_ignore_ascii_case("R") => {
                write!(f, "{} is not a turn: right is D, and left is L", quote(word))
            }
            ErrorKind::NotATurn(word) => {
                write!(f, "{} is not a turn: use L for left or D for right", quote(word))
            }
            ErrorKind::WrongType(why) | ErrorKind::Invalid(why) => f.write_str(why),
        }
    }
}
