//! The axes of a region, and the order of its cells.

use crate::base::{Integer, volume};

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

impl Axis {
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
