//! Visiting the values of a region in row-major order.

use std::ops::RangeInclusive;

use super::grid::{Grid, InSlice, slice_of};
use crate::answer::{Run, Visit};
use crate::base::{Budget, Integer, Result, volume};
use crate::classics;
use crate::rules::{Parts, Rules};
use crate::shape::Slice;
use crate::solver::evaluator::Evaluator;
use crate::solver::sums;

/// A table starts at 0. Past this many cells below the region for each cell in it, single positions are evaluated
/// instead, which lets a law or a search answer.
const MOST_WASTE: usize = 1 << 12;
/// No kernel hands over more cells in one step.
const MOST_CELLS_PER_STEP: f64 = 16.0;

/// A region that is a box in one slice of one game, so that a table holds it as it is.
struct Block {
    slice: Slice,
    /// For each axis of the slice. An argument that changes in play but is fixed in the region has one value.
    ranges: Vec<RangeInclusive<usize>>,
}

impl Block {
    /// `None` also where a table is not the best way.
    fn of(rules: &Rules, grid: &Grid, budget: &Budget) -> Result<Option<Block>> {
        let Some(InSlice { slice, first, last }) = slice_of(rules, grid, budget)? else { return Ok(None) };
        if classics::theorem(rules, slice.game).is_some_and(|theorem| theorem.gives_values()) {
            return Ok(None);
        }
        let (Some(first), Some(last)) = (slice.cell(&first), slice.cell(&last)) else { return Ok(None) };
        let below = volume(&last.iter().map(|at| at + 1).collect::<Vec<_>>());
        if last.is_empty() || below / MOST_WASTE > grid.cells() {
            return Ok(None);
        }
        let ranges = first.into_iter().zip(last).map(|(from, to)| from..=to).collect();
        Ok(Some(Block { slice, ranges }))
    }

    /// The index in the region of a cell of the table.
    fn index(&self, cell: &[usize]) -> usize {
        let mut index = 0;
        for (at, range) in cell.iter().zip(&self.ranges) {
            index = index * (range.end() - range.start() + 1) + at - range.start();
        }
        index
    }
}

/// Visits the index of each lost cell, ascending, and returns true, if a kernel can list them without values.
/// If it returns false, any visits are to be forgotten.
pub(super) fn sieve(
    evaluator: &mut Evaluator,
    grid: &Grid,
    budget: &Budget,
    visit: &mut dyn FnMut(usize) -> Result<()>,
) -> Result<bool> {
    let Some(block) = Block::of(&evaluator.rules, grid, budget)? else { return Ok(false) };
    let has_too_many_to_index = grid.cells() == usize::MAX;
    if has_too_many_to_index {
        return Ok(false);
    }
    let sieved = evaluator.with_table(&block.slice, budget, |table, context| {
        table.sieve(&block.ranges, context, &mut |cell| visit(block.index(cell)))
    })?;
    Ok(sieved == Some(true))
}

/// Visits every cell: from a table as far as one serves, and then position by position.
pub(in crate::solver) fn sweep(evaluator: &mut Evaluator, grid: &Grid, budget: &Budget, visit: Visit) -> Result<()> {
    budget.afford(grid.cells() as f64 / MOST_CELLS_PER_STEP)?;
    let mut done = 0;
    if let Some(Block { slice, ranges }) = Block::of(&evaluator.rules, grid, budget)? {
        evaluator.with_table(&slice, budget, |table, context| {
            table.rows(&ranges, context, &mut |words| {
                done += words.len();
                visit(Run::Words(words))
            })
        })?;
    }
    grid.each_position(&evaluator.rules.clone(), done, budget, |parts| match parts {
        Some(parts) => Run::visit(&cell_value(evaluator, &parts, grid.query.is_misere, budget)?, visit),
        None => visit(Run::NO_VALUE),
    })
}

pub(in crate::solver) fn cell_value(
    evaluator: &mut Evaluator,
    parts: &Parts,
    is_misere: bool,
    budget: &Budget,
) -> Result<Integer> {
    if is_misere { sums::misere_value(evaluator, parts, budget) } else { sums::total(evaluator, parts.items(), budget) }
}
