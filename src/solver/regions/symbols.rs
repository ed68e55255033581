//! Cells that hold more than a number: genus symbols and instant wins.

use super::grid::{Grid, STEPS_PER_POSITION};
use crate::answer::{Symbol, Table};
use crate::base::{Budget, Result};
use crate::rules::{Interpreter, Rules};
use crate::solver::evaluator::Evaluator;
use crate::solver::sums;

/// An entry of a hash map, with a short text or list.
const BYTES_PER_SYMBOL: usize = 96;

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

/// A position with an instant win has no value, so a table first has it as one outside the game.
pub(in crate::solver) fn mark_instant_wins(
    rules: &Rules,
    grid: &Grid,
    table: &mut Table,
    budget: &Budget,
) -> Result<()> {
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
