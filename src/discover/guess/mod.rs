//! The ways to find patterns that fit a table. Nothing here is more than a guess.

pub(super) mod algebra;
mod automaton;
mod beatty;
mod cells;
mod decision;
mod formula;
mod linear;
mod observations;
pub(super) mod period;
mod recurrence;
mod runs;
pub(super) mod steps;
mod vocabulary;

pub(super) use cells::union_of_cells;
pub(super) use decision::{Fit, fit};
pub(super) use formula::Enumeration;
pub(super) use observations::Observations;
pub(super) use vocabulary::{Outline, Vocabulary};

use super::Sample;
use crate::base::{Budget, Result};
use crate::law::Shared;

/// One way to find patterns that fit all of a table.
type Guesser = fn(&Sample, &Budget) -> Result<Vec<Shared>>;

/// The cheapest first. Formulas cost the most, and [`Enumeration`] looks for those.
pub(super) const GUESSERS: [Guesser; 5] =
    [period::guess, runs::guess, recurrence::guess, beatty::guess, automaton::guess];
