//! The lost positions of a region.

use super::Region;
use super::sweep::{sieve, sweep};
use crate::answer::Losing;
use crate::base::Result;
use crate::solver::Solver;

impl Solver {
    /// The lost positions of a region, such as Wythoff's pairs.
    pub fn losing(&mut self, region: &Region) -> Result<Losing> {
        self.ask_about(&region.position, |evaluator, budget| {
            let grid = region.grid(&evaluator.rules, budget)?;
            let mut indices = Vec::new();
            let mut lease = budget.lease();
            let is_sieved = sieve(evaluator, &grid, budget, &mut |index| lease.push(&mut indices, index))?;
            if !is_sieved {
                indices.clear();
                let mut first = 0;
                sweep(evaluator, &grid, budget, &mut |run| {
                    for (index, &value) in (first..).zip(run.words()) {
                        if value == 0 {
                            lease.push(&mut indices, index)?;
                        }
                    }
                    first += run.words().len();
                    Ok(())
                })?;
            }
            let citations = &evaluator.citations;
            Ok(Losing { axes: grid.axes, basis: citations.basis, reasons: citations.reasons(), indices })
        })
    }
}
