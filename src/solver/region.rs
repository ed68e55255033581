//! The positions that a table or a count runs over.

use crate::base::{Budget, Error, Integer, Result, nearest_name};
use crate::rules::{Position, Query, Rules, Value};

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
    pub(super) position: Position,
    pub(super) upto: Option<Integer>,
    pub(super) ranges: Vec<Axis>,
}

/// A free variable and its range. Both ends are included.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Axis {
    /// The variable.
    pub name: String,
    /// Its first value.
    pub from: Integer,
    /// Its last value.
    pub to: Integer,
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

    pub(super) fn resolve(&self, rules: &Rules, budget: &Budget) -> Result<Grid> {
        let query = rules.open_query(&self.position, budget)?;
        let names = || query.axes.iter().map(|axis| axis.text.as_str());
        if query.axes.is_empty() {
            let hint =
                "write a variable where a number should vary, as in `kayles(n)`; `solve` takes a single position";
            return Err(Error::input("this position has no free variable to serve as an axis").hint(hint));
        }
        for (index, range) in self.ranges.iter().enumerate() {
            if names().all(|name| name != range.name) {
                let known = format!("the axes are {}", names().collect::<Vec<_>>().join(", "));
                let hint = nearest_name(&range.name, names()).unwrap_or(known);
                return Err(Error::input(format!("there is no axis `{}`", range.name)).hint(hint));
            }
            if self.ranges[..index].iter().any(|earlier| earlier.name == range.name) {
                return Err(Error::input(format!("the axis `{}` is given two ranges", range.name)));
            }
        }
        let axes = names().map(|name| self.axis(name, query.axes.len())).collect::<Result<_>>()?;
        Ok(Grid { query, axes })
    }

    fn axis(&self, name: &str, axes: usize) -> Result<Axis> {
        // With no range at all, the table is one that fits a screen.
        let fitting = [39, 15, 5].get(axes - 1).copied().unwrap_or(2);
        let whole =
            || Axis { name: name.to_owned(), from: Integer::ZERO, to: self.upto.clone().unwrap_or(fitting.into()) };
        let axis = self.ranges.iter().find(|range| range.name == name).cloned().unwrap_or_else(whole);
        if axis.to < axis.from {
            return Err(Error::input(format!(
                "the range of `{name}` is empty: it runs from {} to {}",
                axis.from, axis.to
            )));
        }
        Ok(axis)
    }
}

impl Axis {
    pub(super) fn size(&self) -> Integer {
        &self.to - &self.from + 1
    }

    /// The number of values, or `usize::MAX` if there are more.
    pub fn length(&self) -> usize {
        self.size().clamped(usize::MAX)
    }
}

/// A checked region.
pub(super) struct Grid {
    pub query: Query,
    pub axes: Vec<Axis>,
}

impl Grid {
    pub fn lengths(&self) -> Vec<usize> {
        self.axes.iter().map(Axis::length).collect()
    }

    /// Saturates.
    pub fn cells(&self) -> usize {
        crate::engine::table::volume(&self.lengths())
    }

    /// The values of the axes at a cell, by its index in row-major order.
    pub fn point(&self, index: usize, values: &mut Vec<Value>) {
        values.clear();
        values.extend(point(&self.axes, index).map(Value::Int));
    }
}

pub(crate) fn point(axes: &[Axis], index: usize) -> impl Iterator<Item = Integer> {
    axes.iter().enumerate().map(move |(at, axis)| {
        let stride = axes[at + 1..].iter().map(Axis::length).fold(1, usize::saturating_mul);
        &axis.from + Integer::from(index / stride % axis.length())
    })
}
