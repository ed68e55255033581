//! Totals of the values of a region.

use super::Region;
use super::progressions::each_progression;
use super::sweep::sweep;
use crate::answer::{Run, Summary};
use crate::base::{Integer, Result};
use crate::solver::Solver;

impl Solver {
    /// Totals over a region. No table is kept where the method needs none.
    pub fn summary(&mut self, region: &Region) -> Result<Summary> {
        self.ask_about(&region.position, |evaluator, budget| {
            let grid = region.grid(&evaluator.rules, budget)?;
            let mut totals = Totals::default();
            let is_periodic = each_progression(evaluator, &grid, budget, &mut |heaps, value| {
                totals.add_equal(&value.into(), &heaps.count);
                Ok(())
            })?;
            if !is_periodic {
                sweep(evaluator, &grid, budget, &mut |run| {
                    match run {
                        Run::Words(words) => totals.add_words(words),
                        Run::Large(value) => totals.add_equal(value, &Integer::ONE),
                    }
                    Ok(())
                })?;
            }
            let Totals { cells, zeros, max, sum } = totals;
            let citations = &evaluator.citations;
            Ok(Summary { cells, zeros, max, sum, basis: citations.basis, reasons: citations.reasons(budget) })
        })
    }
}

#[derive(Default)]
struct Totals {
    cells: Integer,
    zeros: Integer,
    max: Option<Integer>,
    sum: Integer,
}

impl Totals {
    /// Adds one or more cells of one value.
    fn add_equal(&mut self, value: &Integer, cells: &Integer) {
        self.cells = &self.cells + cells;
        if value.is_zero() {
            self.zeros = &self.zeros + cells;
        }
        self.max = self.max.take().max(Some(value.clone()));
        self.sum = &self.sum + value * cells;
    }

    fn add_words(&mut self, words: &[u32]) {
        // Adding 1 turns OUTSIDE into 0, which leaves loops that the compiler vectorises.
        let shifted = || words.iter().map(|word| word.wrapping_add(1));
        let count = |wanted| shifted().map(|word| u32::from(word == wanted)).sum::<u32>() as usize;
        let cells = words.len() - count(0);
        if cells == 0 {
            return;
        }
        self.cells = &self.cells + Integer::from(cells);
        self.zeros = &self.zeros + Integer::from(count(1));
        self.sum = &self.sum + Integer::from(shifted().map(u64::from).sum::<u64>() - cells as u64);
        // An `or` is cheaper than a maximum, and mostly shows that there is no new one.
        let bound = shifted().fold(0, |bits, word| bits | word) - 1;
        if Some(Integer::from(bound)) > self.max {
            let max = shifted().max().map(|max| Integer::from(max - 1));
            self.max = self.max.take().max(max);
        }
    }
}
