//! Counting the lost and the won positions of a region.

use serde::Serialize;

use super::Solver;
use super::evaluator::Evaluator;
use super::region::{Grid, Region};
use super::tally::{Formulas, Tally};
use crate::base::{Basis, Budget, Integer, Result};
use crate::engine::table::OUTSIDE;
use crate::rules::{Interpreter, Type, Value};

/// For more cells than this, a law is looked for first.
const MOST_SWEPT_CELLS: usize = 1 << 22;
/// After a sieve, the won positions are counted only if testing each cell takes at most a few seconds.
const MOST_TESTED_CELLS: usize = 50_000_000;

/// How many positions of a [`Region`] are lost and won. Those outside the game are left out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The positions that the player to move loses.
    pub losing: Integer,
    /// The others; `None` where only the lost ones could be listed.
    pub winning: Option<Integer>,
    /// The sum that was asked for, over the lost positions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sum: Option<Integer>,
    /// What the counts rest on.
    pub basis: Basis,
    /// The kernels, theorems and laws that were used, in words.
    pub reasons: Vec<String>,
}

impl Solver {
    /// Counts the positions that meet the condition `filter`, and adds the expression `sum` over the lost ones.
    ///
    /// ```
    /// use sprague::{Region, Solver};
    ///
    /// let region = Region::new("subtraction(n, [1, 3, 4])").upto(7_000_000_000_000_000_000u64);
    /// let count = Solver::default().count(&region, Some("n > 0"), None)?;
    /// assert_eq!(count.losing, 2_000_000_000_000_000_000u64.into());
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn count(&mut self, region: &Region, filter: Option<&str>, sum: Option<&str>) -> Result<Count> {
        self.ask_about(&region.position, |evaluator, budget| {
            let grid = region.resolve(&evaluator.rules, budget)?;
            let formula = |name, text: Option<&str>, kind| {
                text.map(|text| evaluator.rules.formula((name, text), &grid.query.axes, &kind, budget)).transpose()
            };
            let (filter, summand) = (formula("--where", filter, Type::Bool)?, formula("--sum", sum, Type::Int)?);
            let formulas = Formulas { filter: filter.as_ref(), summand: summand.as_ref() };
            let (lost, mut winning) = evaluator.count(&grid, formulas, budget)?;
            if grid.query.has_instant_wins(&evaluator.rules) {
                let instant = evaluator.count_instant(&grid, Formulas { summand: None, ..formulas }, budget)?;
                winning = winning.zip(instant).map(|(quiet, instant)| quiet + instant);
            }
            let (basis, reasons) = (evaluator.grounds.basis, evaluator.grounds.reasons());
            Ok(Count { losing: lost.count, winning, sum: sum.map(|_| lost.sum), basis, reasons })
        })
    }
}

impl Evaluator {
    pub fn count(&mut self, grid: &Grid, formulas: Formulas, budget: &Budget) -> Result<(Tally, Option<Integer>)> {
        let refusal = match self.count_by_period(grid, formulas, budget) {
            Ok(Some(counts)) => return Ok(counts),
            Ok(None) => None,
            Err(error) if error.is_out_of_reach() => Some(error),
            Err(error) => return Err(error),
        };
        if grid.cells() > MOST_SWEPT_CELLS
            && let Some(tally) = self.count_by_law(grid, [formulas.filter, formulas.summand], budget)?
        {
            return Ok((Tally { count: tally.lost, sum: tally.sum }, Some(tally.won)));
        }
        refusal.map_or_else(|| self.count_cells(grid, formulas, budget), Err)
    }

    fn count_by_period(
        &mut self,
        grid: &Grid,
        formulas: Formulas,
        budget: &Budget,
    ) -> Result<Option<(Tally, Option<Integer>)>> {
        let rules = self.rules.clone();
        let mut interpreter = Interpreter::new(&rules, budget);
        let (mut lost, mut won) = (Tally::default(), Tally::default());
        let is_periodic = self.progressions(grid, budget, &mut |heaps, value| match value {
            0 => lost.add_progression(heaps, formulas, &mut interpreter),
            _ => won.add_progression(heaps, Formulas { summand: None, ..formulas }, &mut interpreter),
        })?;
        Ok(is_periodic.then_some((lost, Some(won.count))))
    }

    fn count_cells(&mut self, grid: &Grid, formulas: Formulas, budget: &Budget) -> Result<(Tally, Option<Integer>)> {
        let rules = self.rules.clone();
        let (mut interpreter, mut point) = (Interpreter::new(&rules, budget), Vec::new());
        let only_filter = Formulas { summand: None, ..formulas };
        let mut lost = Tally::default();
        let sieved = self.sieve(grid, budget, &mut |index| {
            grid.point(index, &mut point);
            lost.add_point(&point, formulas, &mut interpreter)
        })?;
        if sieved {
            let won = self.count_inside(grid, only_filter, budget)?.map(|inside| inside - &lost.count);
            return Ok((lost, won));
        }
        let (mut lost, mut won, mut next) = (Tally::default(), Tally::default(), 0);
        self.sweep(grid, budget, &mut |run| {
            let words = run.words();
            let mut unfiltered = 0;
            for (index, &word) in (next..).zip(words).filter(|(_, word)| **word != OUTSIDE) {
                if word != 0 && formulas.filter.is_none() {
                    unfiltered += 1;
                    continue;
                }
                grid.point(index, &mut point);
                let (tally, formulas) = if word == 0 { (&mut lost, formulas) } else { (&mut won, only_filter) };
                tally.add_point(&point, formulas, &mut interpreter)?;
            }
            (won.count, next) = (&won.count + unfiltered, next + words.len());
            Ok(())
        })?;
        Ok((lost, Some(won.count)))
    }

    /// Whether some cells of a block may lie outside the game.
    fn is_bounded(&self, grid: &Grid, budget: &Budget) -> Result<bool> {
        let Some((slice, _)) = self.slice_of(grid, budget)? else { return Ok(true) };
        Ok(self.rules.game(slice.game).condition.is_some() || slice.fixed.iter().flatten().any(Value::has_negative))
    }

    /// How many cells of a block lie inside the game and pass the filter, if that is quick to tell.
    fn count_inside(&self, grid: &Grid, formulas: Formulas, budget: &Budget) -> Result<Option<Integer>> {
        if !self.is_bounded(grid, budget)? && formulas.filter.is_none() {
            return Ok(Some(grid.axes.iter().fold(Integer::ONE, |cells, axis| cells * axis.size())));
        }
        self.count_admitted(grid, formulas, false, budget)
    }

    /// Tests each cell, unless there are too many.
    pub fn count_admitted(
        &self,
        grid: &Grid,
        formulas: Formulas,
        admits_instant: bool,
        budget: &Budget,
    ) -> Result<Option<Integer>> {
        if grid.cells() > MOST_TESTED_CELLS {
            return Ok(None);
        }
        let (mut interpreter, mut point, mut inside) =
            (Interpreter::new(&self.rules, budget), Vec::new(), Tally::default());
        let whole = grid.query.whole();
        let is_bounded = self.is_bounded(grid, budget)?;
        interpreter.admits_instant = admits_instant;
        for index in 0..grid.cells() {
            grid.point(index, &mut point);
            if is_bounded {
                interpreter.enter(&point, grid.query.slots);
            }
            if !is_bounded || interpreter.parts(&whole)?.is_ok() {
                inside.add_point(&point, formulas, &mut interpreter)?;
            }
        }
        Ok(Some(inside.count))
    }
}
