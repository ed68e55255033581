//! The lost positions of a region.

use super::misere::Heaps;
use super::sweep::{sieve, sweep};
use super::{Grid, Region, table_with_cycles};
use crate::answer::Losing;
use crate::base::{Budget, Cause, Result, Winner};
use crate::law::About;
use crate::solver::Solver;
use crate::solver::evaluator::Evaluator;

impl Solver {
    /// The lost positions of a region, such as Wythoff's pairs.
    pub fn losing(&mut self, region: &Region) -> Result<Losing> {
        self.ask_about(&region.position, |evaluator, budget| {
            let grid = region.grid(&evaluator.rules, budget)?;
            let mut has_draws = false;
            let indices = match lost_cells(evaluator, &grid, budget) {
                Err(cycle) if cycle.cause() == Cause::Cycle && !grid.query.is_misere => {
                    let table = table_with_cycles(evaluator, &grid, &cycle, budget)?;
                    has_draws = table.winners().any(|(_, winner)| winner == Winner::Draw);
                    table.winners().filter(|(_, winner)| *winner == Winner::Second).map(|(index, _)| index).collect()
                }
                indices => indices?,
            };
            let citations = &evaluator.citations;
            Ok(Losing {
                axes: grid.axes,
                basis: citations.basis,
                reasons: citations.reasons(budget),
                indices,
                has_draws,
            })
        })
    }
}

fn lost_cells(evaluator: &mut Evaluator, grid: &Grid, budget: &Budget) -> Result<Vec<usize>> {
    let (mut indices, mut lease) = (Vec::new(), budget.lease());
    if sieve(evaluator, grid, budget, &mut |index| lease.push(&mut indices, index))? {
        return Ok(indices);
    }
    indices.clear();
    if let Some(heaps) = Heaps::if_worthwhile(evaluator, grid, About::Outcomes, budget)? {
        heaps.each(&mut |own, element| {
            let count = if heaps.quotient.monoid.is_lost(element) { own.count.clamped(usize::MAX) } else { 0 };
            lease.reserve(&mut indices, count)?;
            let index = |term: usize| (own.term(&term.into()) - &grid.axes[0].from).clamped(usize::MAX);
            indices.extend((0..count).map(index));
            Ok(())
        })?;
        indices.sort_unstable();
        return Ok(indices);
    }
    let mut first = 0;
    sweep(evaluator, grid, budget, &mut |run| {
        for (index, &value) in (first..).zip(run.words()) {
            if value == 0 {
                lease.push(&mut indices, index)?;
            }
        }
        first += run.words().len();
        Ok(())
    })?;
    Ok(indices)
}
