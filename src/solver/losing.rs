//! The lost positions of a region.

use super::Solver;
use super::evaluator::Evaluator;
use super::region::{Axis, Grid, Region};
use super::sweep::Run;
use crate::base::{Basis, Budget, Integer, Result};
use crate::table::OUTSIDE;

/// The positions of a [`Region`] that the player to move loses.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Losing {
    /// The axes.
    pub axes: Vec<Axis>,
    /// What the list rests on.
    pub basis: Basis,
    /// The kernels, theorems and laws that were used, in words.
    pub reasons: Vec<String>,
    /// In row-major order.
    indices: Vec<usize>,
}

impl Losing {
    /// Each position as the values of the axes, in ascending order.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec<Integer>> {
        self.indices.iter().map(|&index| super::region::point(&self.axes, index).collect())
    }
}

impl Evaluator {
    /// Visits the index of each lost cell, ascending. Returns how many cells lie inside the game.
    pub fn lost_cells(
        &mut self,
        grid: &Grid,
        budget: &Budget,
        visit: &mut dyn FnMut(usize) -> Result<()>,
    ) -> Result<usize> {
        let (mut next, mut inside) = (0, 0);
        self.sweep(grid, budget, &mut |run| {
            let words = match run {
                Run::Words(words) => words,
                Run::Large(_) => &[1],
            };
            inside += words.iter().filter(|&&word| word != OUTSIDE).count();
            (next..).zip(words).filter(|(_, word)| **word == 0).try_for_each(|(index, _)| visit(index))?;
            next += words.len();
            Ok(())
        })?;
        Ok(inside)
    }
}

impl Solver {
    /// The lost positions of a region, such as Wythoff's pairs.
    pub fn losing(&mut self, region: &Region) -> Result<Losing> {
        self.ask(|evaluator, budget| {
            let grid = region.resolve(&evaluator.rules, budget)?;
            let (mut indices, mut lease) = (Vec::new(), budget.lease());
            evaluator.lost_cells(&grid, budget, &mut |index| lease.push(&mut indices, index))?;
            Ok(Losing {
                axes: grid.axes,
                basis: evaluator.grounds.basis,
                reasons: evaluator.grounds.reasons(),
                indices,
            })
        })
    }
}
