//! Cells that hold more than a number: genus symbols, infinite values and instant wins.

use super::grid::{Grid, STEPS_PER_POSITION};
use crate::answer::{Run, Symbol, Table, Worth};
use crate::base::message::SolverText;
use crate::base::{Basis, Budget, Error, Integer, Result};
use crate::engine::loopy::{Convention, Exploration};
use crate::rules::{Interpreter, Parts, Rules};
use crate::solver::evaluator::Evaluator;
use crate::solver::sums;

/// An entry of a hash map, with a short text or list.
const BYTES_PER_SYMBOL: usize = 96;
/// A cell with cycles is held as a position, as a root of the exploration, and perhaps as a symbol.
const BYTES_PER_EXPLORED_CELL: usize = 3 * BYTES_PER_SYMBOL;

pub(super) fn mark_genera(evaluator: &mut Evaluator, grid: &Grid, table: &mut Table, budget: &Budget) -> Result<()> {
    let mut index = 0;
    let mut lease = budget.lease();
    grid.each_position(&evaluator.rules.clone(), 0, budget, |parts| {
        lease.grow(BYTES_PER_SYMBOL)?;
        if let Some(parts) = parts {
            table.set_symbol(index, Symbol::Genus(sums::genus(evaluator, &parts, budget)?));
        }
        index += 1;
        Ok(())
    })
}

/// The generalised values, in normal play.
pub(super) fn table_with_cycles(
    evaluator: &mut Evaluator,
    grid: &Grid,
    cycle: &Error,
    budget: &Budget,
) -> Result<Table> {
    let rules = evaluator.rules.clone();
    let mut cells = Vec::new();
    let mut lease = budget.lease();
    grid.each_position(&rules, 0, budget, |parts| {
        lease.grow(BYTES_PER_EXPLORED_CELL)?;
        cells.push(parts);
        Ok(())
    })?;
    let all_parts = cells.iter().flatten().flat_map(|parts| &parts.0);
    let roots: Vec<Parts> = all_parts.map(|part| Parts::of([part.state.clone()])).collect();
    let patient = budget.patient();
    let mut all = Exploration::new(&rules, &roots, Convention::NORMAL_SUMS, &patient)
        .map_err(|error| sums::while_listing(error, cycle))?;
    // They come in the order of `all_parts`.
    let mut nodes = std::mem::take(&mut all.roots).into_iter();
    let mut infinite = Vec::new();
    let mut table = Table::gather(&grid.axes, budget, |visit| {
        for (index, parts) in cells.iter().enumerate() {
            let Some(parts) = parts else {
                visit(Run::NO_VALUE)?;
                continue;
            };
            let tokens: Vec<_> =
                parts.0.iter().zip(&mut nodes).map(|(part, node)| (node, part.copies.clone())).collect();
            match all.analysis.standing(&tokens, Integer::ZERO, budget)?.worth() {
                Worth::Finite(value) => Run::visit(&value, visit)?,
                Worth::Infinite(exits) => {
                    infinite.push((index, exits));
                    visit(Run::NO_VALUE)?;
                }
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

/// A position with an instant win has no value, so a table first has it as one outside the game.
pub(super) fn mark_instant_wins(rules: &Rules, grid: &Grid, table: &mut Table, budget: &Budget) -> Result<()> {
    if !grid.query.has_instant_wins(rules) {
        return Ok(());
    }
    let whole = grid.query.whole();
    let mut interpreter = Interpreter::new(rules, budget);
    interpreter.admits_instant = true;
    let mut point = Vec::new();
    let mut lease = budget.lease();
    for index in 0..grid.cells() {
        if table.at(index).is_some() || table.symbol_at(index).is_some() {
            continue;
        }
        grid.point(index, &mut point);
        interpreter.enter(&point, grid.query.slots);
        interpreter.meter.tick(STEPS_PER_POSITION)?;
        if interpreter.parts(&whole)?.is_ok() {
            lease.grow(BYTES_PER_SYMBOL)?;
            table.set_symbol(index, Symbol::InstantWin);
        }
    }
    Ok(())
}
