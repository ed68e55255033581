//! Positions that fit no table: memoised search, misère play, and games written in Rust.

mod custom;
mod interner;
mod misere;
mod positions;
mod walk;

pub use custom::{Game, Moves, Search};
pub(crate) use misere::MisereSearch;
pub(crate) use positions::PositionSearch;
pub(crate) use walk::{Node, Options, Space, Walk, cycle_error};
