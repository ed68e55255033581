//! Structure in a rule, recognised from what the rule says and never from its name.

mod board;
mod constraints;
mod diagram;
mod family;
mod heap_code;
mod mirror;
mod pieces;
mod rays;
mod specialise;
mod subtraction;
mod symbolic;
mod windows;

pub(crate) use board::{Board, BoardMove, CellSet, Lattice, MOST_CELLS, RuleBoard, Symmetry};
pub(crate) use diagram::Diagram;
pub(crate) use family::{Family, MAX_AXES, Member, Slice, unchanging_arguments};
pub(crate) use heap_code::{HeapCode, Split};
pub(crate) use mirror::fold_mirror;
pub(crate) use rays::Ray;
pub(crate) use specialise::with_lists_spread;
pub(crate) use subtraction::SubtractionSet;
pub(crate) use windows::{TARGET, Windows};
