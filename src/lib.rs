//! The snake puzzle "Dummy": at which second does the snake crash?
//!
//! Data flows one way. A [`Draft`] checks input and gives a [`Case`]; an [`Engine`] plays it
//! to an [`Outcome`]. A [`Game`] is an engine that can be stepped and steered, and [`Games`]
//! steps many together. The rules are the loop in `snake.rs`, and for short runs that in `grid_walk.rs`.
//!
#![doc = include_str!("../docs/rust.md")]

pub mod answers;
pub mod batch;
mod case;
mod case_list;
pub mod columns;
mod draft;
mod engine;
mod fault;
mod game;
mod games;
pub mod generate;
mod geometry;
mod grid_walk;
mod groups;
mod lists;
pub mod mistakes;
mod outcome;
mod poll;
mod prefetch;
#[cfg(feature = "python")]
mod python;
pub mod read;
#[cfg(target_os = "linux")]
pub mod sandbox;
mod short_games;
mod snake;
mod terrain;
mod threads;
pub mod tokens;
pub mod trace;
pub mod write;

pub use case::{Case, CaseView, Turn};
pub use case_list::CaseList;
pub use draft::{Draft, SharedSecond};
pub use engine::{Engine, Storage};
pub use fault::Fault;
pub use game::Game;
pub use games::{Games, GamesError, Status};
pub use geometry::{Cell, Way};
pub use lists::{Apple, TurnList};
pub use outcome::{Cause, Outcome};
pub use poll::{Poll, Stopped, uninterrupted};
