//! Many positions of a game whose play goes round in cycles, from one list of all that they reach.

use super::grid::Grid;
use crate::answer::{Run, Symbol, Table, Worth};
use crate::base::message::SolverText;
use crate::base::{Basis, Budget, Error, Integer, Result};
use crate::engine::loopy::{Convention, Exploration};
use crate::rules::{Parts, Rules};
use crate::solver::evaluator::Evaluator;
use crate::solver::sums;

/// A cell is held as a position, as a root of the exploration, and perhaps as a symbol.
const BYTES_PER_CELL: usize = 288;

/// The generalised value of each sum, in normal play.
pub(in crate::solver) fn worths<'p>(
    rules: &Rules,
    sums: impl Iterator<Item = &'p Parts> + Clone,
    cycle: &Error,
    budget: &Budget,
) -> Result<Vec<Worth>> {
    let roots: Vec<Parts> =
        sums.clone().flat_map(|parts| &parts.0).map(|part| Parts::of([part.state.clone()])).collect();
    let patient = budget.patient();
    let mut all = Exploration::new(rules, &roots, Convention::NORMAL_SUMS, &patient)
        .map_err(|error| sums::while_listing(error, cycle))?;
    let mut nodes = std::mem::take(&mut all.roots).into_iter();
    let worth = |parts: &Parts| {
        let tokens: Vec<_> = parts.0.iter().zip(&mut nodes).map(|(part, node)| (node, part.copies.clone())).collect();
        Ok(all.analysis.standing(&tokens, Integer::ZERO, budget)?.worth())
    };
    sums.map(worth).collect()
}

pub(in crate::solver) fn table_with_cycles(
    evaluator: &mut Evaluator,
    grid: &Grid,
    cycle: &Error,
    budget: &Budget,
) -> Result<Table> {
    let (mut cells, mut lease) = (Vec::new(), budget.lease());
    grid.each_position(&evaluator.rules, 0, budget, |parts| {
        cells.push(parts);
        lease.grow(BYTES_PER_CELL)
    })?;
    let mut worths = worths(&evaluator.rules, cells.iter().flatten(), cycle, budget)?.into_iter();
    let mut infinite = Vec::new();
    let mut table = Table::gather(&grid.axes, budget, |visit| {
        for (index, parts) in cells.iter().enumerate() {
            match parts.as_ref().and_then(|_| worths.next()) {
                Some(Worth::Finite(value)) => Run::visit(&value, visit)?,
                Some(Worth::Infinite(exits)) => {
                    infinite.push((index, exits));
                    visit(Run::NO_VALUE)?;
                }
                None => visit(Run::NO_VALUE)?,
            }
        }
        Ok(())
    })?;
    for (index, exits) in infinite {
        table.set_symbol(index, Symbol::Infinite(exits));
    }
    evaluator.begin_question();
    evaluator.citations.add(Basis::Computed, SolverText::GeneralisedSince { cycle: cycle.reason() });
    Ok(table)
}
