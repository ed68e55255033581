//! Visiting the values of a region in row-major order.

use std::ops::RangeInclusive;

use super::evaluator::Evaluator;
use super::region::Grid;
use crate::base::{Budget, Integer, Result};
use crate::classics;
use crate::engine::table::{OUTSIDE, volume};
use crate::rules::program::{ExprKind, Form, Play};
use crate::rules::{Interpreter, Parts, Rules, Value};
use crate::shape::{Slice, unchanging_arguments};

/// The next cells of a region.
pub(super) enum Run<'a> {
    /// With [`OUTSIDE`] for a cell outside the game.
    Words(&'a [u32]),
    Large(&'a Integer),
}

impl Run<'_> {
    pub fn visit(value: &Integer, visit: &mut dyn FnMut(Run) -> Result<()>) -> Result<()> {
        match value.to_usize().filter(|&small| small < OUTSIDE as usize) {
            Some(small) => visit(Run::Words(&[small as u32])),
            None => visit(Run::Large(value)),
        }
    }

    /// The cells, with 1 in place of a large value.
    pub fn words(&self) -> &[u32] {
        if let Run::Words(words) = self { words } else { &[1] }
    }
}

/// A region that is a box in one slice of one game, so that a table holds it as it is.
struct Block {
    pub slice: Slice,
    /// For each axis of the slice. An argument that changes in play but is fixed in the region has one value.
    pub ranges: Vec<RangeInclusive<usize>>,
}

/// The first and the last value of an argument.
type Ends = (Value, Value);

/// Past this many cells below the region for each cell in it, single positions are evaluated instead.
const MOST_WASTE: usize = 1 << 12;

impl Evaluator {
    /// The slice that holds a region, and the first and last value of each of the game's arguments.
    pub fn slice_of(&self, grid: &Grid, budget: &Budget) -> Result<Option<(Slice, Vec<Ends>)>> {
        let [Form::Game(game, arguments, _)] = &grid.query.terms[..] else { return Ok(None) };
        if grid.query.is_misere || matches!(self.rules.game(*game).play, Play::Alias(_)) {
            return Ok(None);
        }
        let mut interpreter = Interpreter::new(&self.rules, budget);
        interpreter.enter(&[], grid.query.slots);
        let mut axes = grid.axes.iter().enumerate();
        let mut ends: Vec<(Value, Value)> = Vec::new();
        for argument in arguments {
            if argument.free_slots().is_empty() {
                let value = interpreter.value(argument)?;
                ends.push((value.clone(), value));
            } else if let Some((_, axis)) =
                axes.next().filter(|(slot, _)| matches!(argument.kind, ExprKind::Local(own) if own == *slot))
            {
                ends.push((axis.from.clone().into(), axis.to.clone().into()));
            } else {
                return Ok(None);
            }
        }
        let open: Vec<bool> = ends.iter().map(|(from, to)| from != to).collect();
        let unchanging = unchanging_arguments(&self.rules, *game, &open);
        let slice = Slice {
            game: *game,
            fixed: ends.iter().zip(unchanging).map(|(end, fixed)| fixed.then(|| end.0.clone())).collect(),
        };
        Ok(Some((slice, ends)))
    }

    fn block(&self, grid: &Grid, budget: &Budget) -> Result<Option<Block>> {
        let has_formula =
            |slice: &Slice| classics::theorem(&self.rules, slice.game).is_some_and(|theorem| theorem.gives_values());
        let Some((slice, ends)) = self.slice_of(grid, budget)?.filter(|(slice, _)| !has_formula(slice)) else {
            return Ok(None);
        };
        let (first, last): (Vec<_>, Vec<_>) = ends.into_iter().unzip();
        let Some((first, last)) = slice.cell(&first).zip(slice.cell(&last)) else { return Ok(None) };
        let below = volume(&last.iter().map(|at| at + 1).collect::<Vec<_>>());
        let is_worthwhile = !last.is_empty() && below / MOST_WASTE <= grid.cells();
        Ok(is_worthwhile
            .then(|| Block { slice, ranges: first.into_iter().zip(last).map(|(from, to)| from..=to).collect() }))
    }

    /// Visits the index of each lost cell, ascending, and returns true, if a kernel can list them without values.
    /// If it returns false, any visits are to be forgotten.
    pub fn sieve(&mut self, grid: &Grid, budget: &Budget, visit: &mut dyn FnMut(usize) -> Result<()>) -> Result<bool> {
        let Some(Block { slice, ranges }) = self.block(grid, budget)?.filter(|_| grid.cells() < usize::MAX) else {
            return Ok(false);
        };
        let step = |index: usize, (at, range): (&usize, &RangeInclusive<usize>)| {
            index * (range.end() - range.start() + 1) + at - range.start()
        };
        let sieved = self.with_table(&slice, budget, |table, context| {
            table.sieve(&ranges, context, &mut |cell| visit(cell.iter().zip(&ranges).fold(0, step)))
        });
        Ok(sieved? == Some(true))
    }

    pub fn sweep(&mut self, grid: &Grid, budget: &Budget, visit: &mut dyn FnMut(Run) -> Result<()>) -> Result<()> {
        let cells = grid.cells();
        budget.afford(cells as f64 / 16.0)?;
        let mut done = 0;
        if let Some(Block { slice, ranges }) = self.block(grid, budget)? {
            self.with_table(&slice, budget, |table, context| {
                table.rows(&ranges, context, &mut |words| {
                    done += words.len();
                    visit(Run::Words(words))
                })
            })?;
        }
        grid.each_position(&self.rules.clone(), done, budget, |parts| match parts {
            Some(parts) => Run::visit(&self.cell_value(&parts, grid.query.is_misere, budget)?, visit),
            None => visit(Run::Words(&[OUTSIDE])),
        })
    }

    pub fn cell_value(&mut self, parts: &Parts, is_misere: bool, budget: &Budget) -> Result<Integer> {
        if is_misere { self.misere_value(parts, budget) } else { self.total(parts.items(), budget) }
    }
}

impl Grid {
    /// Visits the cells from the one with the index `first` on, with `None` for those outside the game.
    pub fn each_position(
        &self,
        rules: &Rules,
        first: usize,
        budget: &Budget,
        mut visit: impl FnMut(Option<Parts>) -> Result<()>,
    ) -> Result<()> {
        let (cells, whole) = (self.cells(), self.query.whole());
        budget.afford((cells - first) as f64 * 16.0)?;
        let (mut interpreter, mut point) = (Interpreter::new(rules, budget), Vec::new());
        for index in first..cells {
            interpreter.meter.tick(8)?;
            if index.is_multiple_of(64) {
                budget.report("cells", index as u64, Some(cells as u64));
            }
            self.point(index, &mut point);
            interpreter.enter(&point, self.query.slots);
            visit(interpreter.parts(&whole)?.ok())?;
        }
        Ok(())
    }
}
