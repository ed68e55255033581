//! Positions that fit no table: memoised search, games with cycles, misère play, and games written in Rust.

mod arena;
mod custom;
mod interner;
mod misere;
mod positions;
mod walk;

pub(crate) use arena::{Arena, Board, Exploration, Grouping, Worth};
pub use custom::{Game, Moves, Search};
pub(crate) use interner::Interner;
pub(crate) use misere::{Forms, Shape, Sum, Tame};
pub(crate) use positions::PositionSearch;
pub(crate) use walk::{Node, check_node, cycle_error};
