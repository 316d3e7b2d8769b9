//! The snake puzzle "Dummy": at which second does the snake crash?
//!
//! Data flows one way. A [`Draft`] checks input and gives a [`Case`]; an [`Engine`] plays it, a
//! straight run at a time, to an [`Outcome`]. A [`Game`] is an engine that can be stepped and
//! steered. The rules themselves are the one loop in `snake.rs`.
//!
//! ```
//! use snake_dummy::{Draft, Side};
//!
//! let mut draft = Draft::default();
//! draft.start(6)?;
//! draft.add_apple(3, 4)?;
//! draft.add_turn(3, Side::Right)?;
//! assert_eq!(draft.finish().map_err(|(_, fault)| fault)?.outcome().time, 9);
//! # Ok::<(), snake_dummy::Fault>(())
//! ```
//!
//! This crate is the inside of the Python package. Its Rust interface may change in any release.

pub mod batch;
mod case;
pub mod columns;
mod draft;
mod engine;
mod game;
pub mod generate;
mod geometry;
mod outcome;
mod poll;
#[cfg(feature = "python")]
mod python;
pub mod read;
mod snake;
mod terrain;
pub mod words;

pub use case::{Case, Turn};
pub use draft::{Draft, Fault};
pub use engine::{Engine, Form};
pub use game::Game;
pub use geometry::{Cell, Side};
pub use outcome::{Cause, Outcome};
pub use poll::{Poll, Stopped, uninterrupted};
