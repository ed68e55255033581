//! The table that laws are fitted to and held against.

use crate::base::{Integer, OUTSIDE, Result};
use crate::law::{About, Pattern};
use crate::rules::Interpreter;

/// A cube of cells in row-major order, with each axis from 0.
#[derive(Clone)]
pub(crate) struct Sample {
    pub about: About,
    pub axes: usize,
    pub side: usize,
    pub cells: Vec<u32>,
}

impl Sample {
    /// The outcomes that a table of values gives.
    pub fn outcomes(&self) -> Sample {
        let outcome = |&value: &u32| if value == OUTSIDE { OUTSIDE } else { u32::from(value == 0) };
        Sample { about: About::Outcomes, cells: self.cells.iter().map(outcome).collect(), ..*self }
    }

    /// How far apart the cells are that differ by 1 on an axis.
    pub fn stride(&self, axis: usize) -> usize {
        self.side.pow((self.axes - 1 - axis) as u32)
    }

    pub fn point(&self, index: usize) -> impl Iterator<Item = usize> {
        (0..self.axes).map(move |axis| index / self.stride(axis) % self.side)
    }

    pub fn index(&self, point: impl IntoIterator<Item = usize>) -> usize {
        point.into_iter().fold(0, |index, at| index * self.side + at)
    }

    /// The index here of each cell of a box that starts at 0.
    pub fn indices(&self, extents: &[usize]) -> Vec<usize> {
        extents.iter().fold(vec![0], |outer, &extent| {
            outer.into_iter().flat_map(|index| (0..extent).map(move |at| index * self.side + at)).collect()
        })
    }

    /// The side of the largest corner with no more than so many cells.
    pub fn side_within(&self, most_cells: usize) -> usize {
        let fits = |side: &usize| side.checked_pow(self.axes as u32).is_some_and(|cells| cells <= most_cells);
        (1..=self.side).take_while(fits).last().unwrap_or(0)
    }

    /// The smaller cube at the origin.
    pub fn corner(&self, side: usize) -> Sample {
        let cells = self.indices(&vec![side; self.axes]).into_iter().map(|index| self.cells[index]).collect();
        Sample { side, cells, ..*self }
    }

    /// The index and the value of each cell inside the game.
    pub fn inside(&self) -> impl DoubleEndedIterator<Item = (usize, u32)> + Clone {
        self.cells.iter().copied().enumerate().filter(|&(_, value)| value != OUTSIDE)
    }

    /// The lost cells of a table of values, in row-major order.
    pub fn zeros(&self) -> impl DoubleEndedIterator<Item = Vec<usize>> {
        self.inside().filter(|&(_, value)| value == 0).map(|(index, _)| self.point(index).collect())
    }

    /// On one axis, the start and the value of each run.
    pub fn changes(&self) -> impl Iterator<Item = (usize, u32)> {
        let mut last = None;
        self.inside().filter(move |&(_, value)| last.replace(value) != Some(value))
    }

    /// Whether the pattern gives the cell at an index.
    pub fn agrees(&self, pattern: &dyn Pattern, index: usize, interpreter: &mut Interpreter) -> bool {
        let point: Vec<Integer> = self.point(index).map(Integer::from).collect();
        pattern.at(&point, interpreter) == Some(self.cells[index].into())
    }

    pub fn is_given_by(&self, pattern: &dyn Pattern, interpreter: &mut Interpreter) -> Result<bool> {
        if self.cells.is_empty() {
            return Ok(true);
        }
        // Wrong patterns tend to fail far from the origin.
        for (row, cells) in self.cells.chunks(self.side).enumerate().rev() {
            let mut point: Vec<Integer> = self.point(row * self.side).map(Integer::from).collect();
            for (at, &cell) in cells.iter().enumerate().rev().filter(|(_, cell)| **cell != OUTSIDE) {
                if let Some(last) = point.last_mut() {
                    *last = at.into();
                }
                if pattern.at(&point, interpreter) != Some(cell.into()) {
                    // It may have given nothing only because the budget ran out.
                    return interpreter.meter.budget.spend(0).map(|()| false);
                }
            }
        }
        Ok(true)
    }
}
