//! The positions that a table or a count runs over.

use super::{Admitting, Grid, require_position};
use crate::answer::Axis;
use crate::base::message::SolverText;
use crate::base::{Budget, Error, Integer, Result, nearest_name};
use crate::rules::{Position, Rules};

/// A position with free variables, and a range for each of them.
///
/// ```
/// use sprague::{Region, Solver};
///
/// let region = Region::new("wythoff(a, b)").upto(5).range("a", 1, 2);
/// assert_eq!(Solver::default().summary(&region)?.cells, 12.into());
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Region {
    pub(in crate::solver) position: Position,
    pub(in crate::solver) upto: Option<Integer>,
    pub(in crate::solver) ranges: Vec<Axis>,
}

impl Region {
    /// The axes come in the order in which their variables first appear. In misère play a cell holds the misère
    /// value: the size of the Nim heap with which the position is lost.
    pub fn new(position: impl Into<Position>) -> Region {
        Region { position: position.into(), upto: None, ranges: Vec::new() }
    }

    /// Runs each axis that has no range of its own from 0 to `last`.
    pub fn upto(self, last: impl Into<Integer>) -> Region {
        Region { upto: Some(last.into()), ..self }
    }

    /// Gives one axis its own range.
    pub fn range(mut self, axis: &str, from: impl Into<Integer>, to: impl Into<Integer>) -> Region {
        self.ranges.push(Axis { name: axis.to_owned(), from: from.into(), to: to.into() });
        self
    }

    pub(in crate::solver) fn resolve(&self, rules: &Rules, budget: &Budget) -> Result<Grid> {
        let query = rules.open_query(&self.position, budget)?;
        let names: Vec<&str> = query.axes.iter().map(|axis| axis.text.as_str()).collect();
        if names.is_empty() {
            return Err(Error::invalid(SolverText::NoFreeVariable).hint(SolverText::WriteVariable));
        }
        for (index, range) in self.ranges.iter().enumerate() {
            if !names.contains(&range.name.as_str()) {
                return Err(unknown_axis(&range.name, &names));
            }
            if self.ranges[..index].iter().any(|earlier| earlier.name == range.name) {
                return Err(Error::invalid(SolverText::TwoRanges { name: range.name.clone() }));
            }
        }
        let axes = names.iter().map(|name| self.axis(name, names.len())).collect::<Result<_>>()?;
        let grid = Grid { query, axes };
        require_position(rules, &grid, &self.position, Admitting::All, budget)?;
        Ok(grid)
    }

    fn axis(&self, name: &str, axis_count: usize) -> Result<Axis> {
        let axis = match self.ranges.iter().find(|range| range.name == name) {
            Some(range) => range.clone(),
            None => {
                let to = self.upto.clone().unwrap_or_else(|| last_that_fits_a_screen(axis_count).into());
                Axis { name: name.to_owned(), from: Integer::ZERO, to }
            }
        };
        if axis.to < axis.from {
            let Axis { name, from, to } = axis;
            return Err(Error::invalid(SolverText::EmptyRange { name, from, to }));
        }
        Ok(axis)
    }
}

/// Where the axes end if no range is given at all.
fn last_that_fits_a_screen(axis_count: usize) -> i64 {
    match axis_count {
        1 => 39,
        2 => 15,
        3 => 5,
        _ => 2,
    }
}

pub(in crate::solver) fn unknown_axis(name: &str, names: &[&str]) -> Error {
    let error = Error::invalid(SolverText::UnknownAxis { name: name.to_owned() });
    match nearest_name(name, names.iter().copied()) {
        Some(hint) => error.hint(hint),
        None => error.hint(SolverText::AxesAre { names: names.join(", ") }),
    }
}
