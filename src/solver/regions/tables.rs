//! The table of a region.

use super::sweep::sweep;
use super::{Region, symbols, table_with_cycles};
use crate::answer::Table;
use crate::base::{Budget, Cause, Result};
use crate::solver::Solver;
use crate::solver::citations::Citations;

impl Solver {
    /// The value of every position in a region. One with an infinite value or an instant win has a symbol instead.
    pub fn table(&mut self, region: &Region) -> Result<Table> {
        self.ask_about(&region.position, |evaluator, budget| {
            let grid = region.grid(&evaluator.rules, budget)?;
            let mut table = match Table::gather(&grid.axes, budget, |visit| sweep(evaluator, &grid, budget, visit)) {
                // Misère play has no generalised values.
                Err(cycle) if cycle.cause() == Cause::Cycle && !grid.query.is_misere => {
                    table_with_cycles(evaluator, &grid, &cycle, budget)?
                }
                table => table?,
            };
            symbols::mark_instant_wins(&evaluator.rules, &grid, &mut table, budget)?;
            Ok(cited(table, &evaluator.citations, budget))
        })
    }

    /// The values of a region, with each position's genus as its symbol. After the `^` stand the misère values of the
    /// position with 0, 1, 2, ... Nim heaps of size 2 beside it, up to where the last two repeat.
    ///
    /// ```
    /// use sprague::{Region, Solver};
    ///
    /// let table = Solver::default().genus_table(&Region::new("kayles(n)").upto(5))?;
    /// assert_eq!(table.symbols().last().flatten().as_deref(), Some("4^146"));
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn genus_table(&mut self, region: &Region) -> Result<Table> {
        let misere = Region { position: region.position.clone().misere(), ..region.clone() };
        self.ask(|evaluator, budget| {
            let mut grid = misere.grid(&evaluator.rules, budget)?;
            grid.query.is_misere = false;
            let mut table = Table::gather(&grid.axes, budget, |visit| sweep(evaluator, &grid, budget, visit))?;
            symbols::mark_genera(evaluator, &grid, &mut table, budget)?;
            Ok(cited(table, &evaluator.citations, budget))
        })
    }
}

fn cited(mut table: Table, citations: &Citations, budget: &Budget) -> Table {
    table.basis = citations.basis;
    table.reasons = citations.reasons(budget);
    table.voice = budget.voice();
    table
}
