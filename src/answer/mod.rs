//! What questions return, as plain data. Most of it serialises as the JSON that the command prints.

mod axis;
mod lists;
mod play;
mod quotient;
mod symbol;
mod table;
mod totals;
mod verdict;

pub use axis::Axis;
pub(crate) use axis::{cell_count, point};
pub(crate) use lists::{Items, Lists};
pub use play::{Heap, Options, Piece, Turn};
pub use quotient::{Classified, Quotient};
pub(crate) use symbol::{Symbol, Worth};
pub use table::Table;
pub(crate) use table::{Run, Visit};
pub use totals::{Count, Losing, Summary};
pub use verdict::{Answer, Move, WinningMoves};
