//! The lost positions of a region.

use super::Solver;
use super::region::{Axis, Region};
use crate::base::{Basis, Integer, Result};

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

impl Solver {
    /// The lost positions of a region, such as Wythoff's pairs.
    pub fn losing(&mut self, region: &Region) -> Result<Losing> {
        self.ask_about(&region.position, |evaluator, budget| {
            let grid = region.resolve(&evaluator.rules, budget)?;
            let (mut indices, mut lease) = (Vec::new(), budget.lease());
            if !evaluator.sieve(&grid, budget, &mut |index| lease.push(&mut indices, index))? {
                indices.clear();
                let mut next = 0;
                evaluator.sweep(&grid, budget, &mut |run| {
                    let first = next;
                    next += run.words().len();
                    (first..)
                        .zip(run.words())
                        .filter(|(_, word)| **word == 0)
                        .try_for_each(|(index, _)| lease.push(&mut indices, index))
                })?;
            }
            Ok(Losing {
                axes: grid.axes,
                basis: evaluator.grounds.basis,
                reasons: evaluator.grounds.reasons(),
                indices,
            })
        })
    }
}
