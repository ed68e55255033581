//! Positions that fit no table: memoised search, and games written in Rust.

mod custom;
mod interner;
mod positions;
mod walk;

pub use custom::{Game, Moves, Search};
pub(crate) use interner::{Interner, read_number, write_number};
pub(crate) use positions::{Oracle, PositionSearch};
pub(crate) use walk::{Node, check_node, cycle_error};
