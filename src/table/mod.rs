//! Dense tables of values.

mod cells;
mod native;
mod slice_table;

pub(crate) use cells::Cells;
pub(crate) use native::volume;
pub(crate) use slice_table::SliceTable;

use std::ops::RangeInclusive;

use crate::base::{Budget, Result};
use crate::rules::Rules;
use crate::search::PositionSearch;

/// The value of a cell that lies outside its game.
pub(crate) const OUTSIDE: u32 = u32::MAX;

/// The most cells that are handed over at once.
const RUN: usize = 4096;

/// Takes the next values of a box, in row-major order.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[u32]) -> Result<()>;

pub(crate) struct Context<'a> {
    pub rules: &'a Rules,
    /// Takes the positions that lie too far from a table's box.
    pub search: &'a mut PositionSearch,
    pub budget: &'a Budget,
}

/// Steps `cell` to the next one of a box in row-major order. Returns false after the last.
fn advance(cell: &mut [usize], ranges: &[RangeInclusive<usize>]) -> bool {
    for (at, range) in cell.iter_mut().zip(ranges).rev() {
        if *at < *range.end() {
            *at += 1;
            return true;
        }
        *at = *range.start();
    }
    false
}

/// Has `fill` compute each piece of each row of a box, from the piece's first cell, and hands it on.
fn by_runs(
    ranges: &[RangeInclusive<usize>],
    budget: &Budget,
    sink: Sink,
    mut fill: impl FnMut(&[usize], &mut [u32]) -> Result<()>,
) -> Result<()> {
    let Some((row, outer)) = ranges.split_last() else { return Ok(()) };
    let total = volume(&ranges.iter().map(|range| range.end() - range.start() + 1).collect::<Vec<_>>());
    let mut cell: Vec<usize> = ranges.iter().map(|range| *range.start()).collect();
    let (mut buffer, mut done) = (vec![0; RUN], 0);
    loop {
        for start in row.clone().step_by(RUN) {
            budget.report("cells", done as u64, Some(total as u64));
            budget.check()?;
            let run = &mut buffer[..RUN.min(row.end() - start + 1)];
            cell[outer.len()] = start;
            fill(&cell, run)?;
            done += run.len();
            sink(run)?;
        }
        if !advance(&mut cell[..outer.len()], outer) {
            return Ok(());
        }
    }
}
