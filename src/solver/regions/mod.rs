//! Questions about many positions at once: tables, summaries, lists and counts.

mod closed_form;
mod count;
mod cycles;
mod empty;
mod grid;
mod lists;
mod losing;
mod misere;
mod polynomial;
mod progressions;
mod region;
mod summary;
mod sweep;
mod symbols;
mod tables;
mod tally;
mod tuples;

pub(super) use cycles::{table_with_cycles, worths};
pub(super) use empty::{Admitting, require_position};
pub(super) use grid::{Grid, formula_in_axes, slice_of};
pub use region::Region;
pub(super) use region::unknown_axis;
pub(super) use sweep::{cell_value, sweep};
pub(super) use symbols::mark_instant_wins;
