//! The positions that a table or a count runs over.

use super::{Admitting, Grid, require_position};
use crate::answer::Axis;
use crate::base::message::SolverText;
use crate::base::{Budget, Error, Integer, Joint, Message, Result, Setting, nearest_name};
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

    /// Runs each axis that has no range of its own from 0 to `last`. For a list axis it is also the greatest length,
    /// and for a tree the most nodes below the root.
    pub fn upto(self, last: impl Into<Integer>) -> Region {
        Region { upto: Some(last.into()), ..self }
    }

    /// Gives one axis its own range. For a list axis it is that of the items.
    pub fn range(mut self, axis: &str, from: impl Into<Integer>, to: impl Into<Integer>) -> Region {
        self.ranges.push(Axis::of_integers(axis, from, to));
        self
    }

    /// With axes of any kind.
    pub(in crate::solver) fn grid(&self, rules: &Rules, budget: &Budget) -> Result<Grid> {
        self.resolve(rules, budget).or_else(|error| match rules.list_query(&self.position, budget) {
            Ok(Some(position)) => self.with_lists(position, rules, budget),
            _ => Err(error),
        })
    }

    /// With integer axes.
    pub(in crate::solver) fn resolve(&self, rules: &Rules, budget: &Budget) -> Result<Grid> {
        let query = rules.open_query(&self.position, budget)?;
        let names = query.axis_names();
        if names.is_empty() {
            let hints = [SolverText::WriteVariable, SolverText::TakesSinglePosition { solve: Setting::Solve }];
            return Err(Error::invalid(SolverText::NoFreeVariable).hint(Message::joined(hints, Joint::Semicolon)));
        }
        self.require_ranges_of(&names)?;
        let end = self.upto.clone().unwrap_or_else(|| last_that_fits_a_screen(names.len()).into());
        let axes = names.iter().map(|name| self.axis(name, &end)).collect::<Result<_>>()?;
        let grid = Grid { query, axes };
        require_position(rules, &grid, &self.position, Admitting::All, budget)?;
        Ok(grid)
    }

    /// Fails unless each range is the only one of some axis.
    pub(super) fn require_ranges_of(&self, names: &[String]) -> Result<()> {
        for (index, range) in self.ranges.iter().enumerate() {
            if !names.contains(&range.name) {
                return Err(unknown_axis(&range.name, &names.iter().map(String::as_str).collect::<Vec<_>>()));
            }
            if self.ranges[..index].iter().any(|earlier| earlier.name == range.name) {
                return Err(Error::invalid(SolverText::TwoRanges { name: range.name.clone() }));
            }
        }
        Ok(())
    }

    /// Its own range, or else that from 0 to `end`.
    pub(super) fn axis(&self, name: &str, end: &Integer) -> Result<Axis> {
        let own = self.ranges.iter().find(|range| range.name == name).cloned();
        let axis = own.unwrap_or_else(|| Axis::of_integers(name, 0, end.clone()));
        if axis.to < axis.from {
            let Axis { name, from, to, .. } = axis;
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
