//! The axes of a region, and the order of its cells.

use super::Lists;
use crate::base::{Integer, volume};
use crate::rules::Value;

/// A free variable and its range. Both ends are included.
///
/// A list axis runs over the numbers of its lists, from 0. Shorter lists come first, and [`Axis::list`] gives each.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Axis {
    /// The variable.
    pub name: String,
    /// Its first value.
    pub from: Integer,
    /// Its last value.
    pub to: Integer,
    pub(crate) lists: Option<Lists>,
}

impl Axis {
    pub(crate) fn of_integers(name: &str, from: impl Into<Integer>, to: impl Into<Integer>) -> Axis {
        Axis { name: name.to_owned(), from: from.into(), to: to.into(), lists: None }
    }

    /// Whether it runs over lists, strings or trees.
    pub fn is_list(&self) -> bool {
        self.lists.is_some()
    }

    /// The list with this number, as text that both the rule language and JSON read. `None` if there is no such list.
    pub fn list(&self, number: &Integer) -> Option<String> {
        let number = number.to_usize().filter(|&number| number < self.length())?;
        Some(self.lists.as_ref()?.text_of(number))
    }

    /// What the variable holds at a number of its range.
    pub(crate) fn value(&self, number: Integer) -> Value {
        match &self.lists {
            Some(lists) => lists.nth(number.clamped(usize::MAX)),
            None => Value::Int(number),
        }
    }

    pub(crate) fn size(&self) -> Integer {
        &self.to - &self.from + 1
    }

    /// The number of values, or `usize::MAX` if there are more.
    pub fn length(&self) -> usize {
        self.size().clamped(usize::MAX)
    }
}

/// The number of cells, or `usize::MAX` if there are more.
pub(crate) fn cell_count(axes: &[Axis]) -> usize {
    volume(&axes.iter().map(Axis::length).collect::<Vec<_>>())
}

/// The values of the axes at a cell, by its index in row-major order.
pub(crate) fn point(axes: &[Axis], index: usize) -> impl Iterator<Item = Integer> {
    axes.iter().enumerate().map(move |(at, axis)| {
        let stride = axes[at + 1..].iter().map(Axis::length).fold(1, usize::saturating_mul);
        &axis.from + Integer::from(index / stride % axis.length())
    })
}
