//! The snake puzzle "Dummy": at which second does the snake crash?
//!
//! Data flows one way. A [`Draft`] checks input and gives a [`Case`]; an [`Engine`] plays it
//! to an [`Outcome`]. A [`Game`] is an engine that can be stepped and steered, and [`Games`]
//! steps many together. The rules are the loop in `engine/snake.rs`, and for short runs that
//! in `engine/grid_walk.rs`.
//!
#![doc = include_str!("../docs/rust.md")]

pub mod batch;
pub mod case;
mod engine;
pub mod game;
pub mod generate;
pub mod io;
pub mod mistakes;
#[cfg(feature = "python")]
mod python;
pub mod sandbox;
mod work;

pub use batch::case_list::CaseList;
pub use case::draft::Draft;
pub use case::error::{Error, ErrorKind, Place, Reach};
pub use case::geometry::{Cell, Way};
pub use case::lists::{Apple, TurnList};
pub use case::outcome::{Cause, Outcome};
pub use case::{Case, CaseView, Turn};
pub use engine::{Engine, Storage};
pub use game::Game;
pub use game::games::{Games, GamesError, Status};
pub use work::poll::{Poll, Stopped, uninterrupted};
