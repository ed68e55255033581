//! Tables whose cells hold more than a number: genus symbols, infinite values and instant wins.

use foldhash::HashMap;

use super::Solver;
use super::answer::infinity;
use super::evaluator::Evaluator;
use super::explored::while_listing;
use super::region::{Grid, Region};
use super::sweep::Run;
use super::tables::Table;
use crate::base::{Basis, Budget, Error, Integer, OUTSIDE, Result};
use crate::engine::loopy::{Exploration, Grouping, Worth};
use crate::rules::{Interpreter, Parts};

const BYTES_PER_SYMBOL: usize = 96;

impl Solver {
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
            let mut grid = misere.resolve(&evaluator.rules, budget)?;
            grid.query.is_misere = false;
            let mut table = Table::gather(&grid, budget, |visit| evaluator.sweep(&grid, budget, visit))?;
            let (mut indices, mut lease) = (0.., budget.lease());
            grid.each_position(&evaluator.rules.clone(), 0, budget, |parts| {
                lease.grow(BYTES_PER_SYMBOL)?;
                let genus = parts.map(|parts| evaluator.genus(&parts, budget)).transpose()?;
                table.symbols.extend(indices.next().zip(genus));
                Ok(())
            })?;
            Ok(table.resting_on(&evaluator.grounds))
        })
    }
}

impl Evaluator {
    /// The generalised values.
    pub fn table_with_cycles(&mut self, grid: &Grid, cycle: Error, budget: &Budget) -> Result<Table> {
        if grid.query.is_misere {
            return Err(cycle);
        }
        let (rules, mut cells, mut lease) = (self.rules.clone(), Vec::new(), budget.lease());
        grid.each_position(&rules, 0, budget, |parts| lease.grow(3 * BYTES_PER_SYMBOL).map(|()| cells.push(parts)))?;
        let parts = cells.iter().flatten().flat_map(|parts| &parts.0);
        let (roots, patient) =
            (parts.map(|part| Parts::of([part.state.clone()])).collect::<Vec<_>>(), budget.patient());
        let mut all = Exploration::new(&rules, &roots, (Grouping::Sums, false), &patient)
            .map_err(|error| while_listing(error, &cycle))?;
        let (mut nodes, mut symbols) = (std::mem::take(&mut all.roots).into_iter(), HashMap::default());
        let mut table = Table::gather(grid, budget, |visit| {
            cells.iter().enumerate().try_for_each(|(index, parts)| {
                let Some(parts) = parts else { return visit(Run::Words(&[OUTSIDE])) };
                let tokens: Vec<_> =
                    parts.0.iter().filter_map(|part| Some((nodes.next()?, part.copies.clone()))).collect();
                match all.board.standing(&tokens, Integer::ZERO, budget)?.worth() {
                    Worth::Finite(value) => Run::visit(&value, visit),
                    Worth::Infinite(exits) => {
                        symbols.insert(index, infinity(exits.iter()));
                        visit(Run::Words(&[OUTSIDE]))
                    }
                }
            })
        })?;
        table.symbols = symbols;
        self.begin_question();
        self.grounds.add(Basis::Computed, format!("generalised values, since {}", cycle.message()));
        Ok(table)
    }

    pub fn mark_instant_wins(&self, grid: &Grid, table: &mut Table, budget: &Budget) -> Result<()> {
        if !grid.query.has_instant_wins(&self.rules) {
            return Ok(());
        }
        let (mut interpreter, whole, mut point) =
            (Interpreter::new(&self.rules, budget), grid.query.whole(), Vec::new());
        interpreter.admits_instant = true;
        let (mut found, mut lease) = (Vec::new(), budget.lease());
        for (index, _) in
            table.values().enumerate().filter(|(index, value)| value.is_none() && !table.symbols.contains_key(index))
        {
            grid.point(index, &mut point);
            interpreter.enter(&point, grid.query.slots);
            interpreter.meter.tick(8)?;
            if interpreter.parts(&whole)?.is_ok() {
                lease.grow(BYTES_PER_SYMBOL).map(|()| found.push((index, "win".to_owned())))?;
            }
        }
        table.symbols.extend(found);
        Ok(())
    }
}
