//! Dense tables of values: native code for any rule on integers, and a kernel for each shape.

mod bits;
mod breaking;
mod checkpoint;
mod kernel;
mod layers;
mod lines;
mod native;
mod period;
mod plain;
mod sequence;
mod sieve;
mod slice_table;
mod streams;
mod window;

use std::ops::RangeInclusive;

pub(crate) use checkpoint::Checkpoint;
pub(crate) use period::{Period, find as proved_period};
pub(crate) use sequence::{PeriodProof, Sequence};
pub(crate) use slice_table::{SliceTable, Use};

use crate::base::cells::{self, Cells};
use crate::base::{Budget, Result, unit};
pub(crate) use crate::base::{OUTSIDE, volume};
use crate::engine::search::PositionSearch;
use crate::rules::Rules;

/// The most cells that are handed over at once.
const RUN: usize = 4096;

/// Takes the next values of a box, in row-major order.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[u32]) -> Result<()>;

pub(crate) struct Context<'a> {
    pub rules: &'a Rules,
    /// Takes the positions that lie too far from a table's box.
    pub search: &'a mut PositionSearch,
    pub checkpoint: Option<&'a mut Checkpoint>,
    pub budget: &'a Budget,
}

impl Context<'_> {
    pub fn under<'b>(&'b mut self, budget: &'b Budget) -> Context<'b> {
        Context { rules: self.rules, search: self.search, checkpoint: self.checkpoint.as_deref_mut(), budget }
    }

    fn unsaved(&mut self) -> Context<'_> {
        Context { rules: self.rules, search: self.search, checkpoint: None, budget: self.budget }
    }

    /// Runs `work` with the checkpoint only if that belongs to the table that `identity` names.
    fn saving<T>(&mut self, identity: Option<String>, work: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
        let claim =
            self.checkpoint.as_deref_mut().zip(identity).map(|(checkpoint, identity)| checkpoint.claim(identity));
        if claim.transpose()? == Some(true) { work(self) } else { work(&mut self.unsaved()) }
    }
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

/// Computes a piece of a row, given its first cell; or takes note of it, if it is known from the checkpoint.
type Fill<'a> = &'a mut dyn FnMut(&[usize], &mut [u32], bool, &mut Context) -> Result<()>;

/// Goes through a box in row-major order, a piece of a row at a time, and keeps the checkpoint.
fn by_runs(ranges: &[RangeInclusive<usize>], context: &mut Context, fill: Fill) -> Result<()> {
    let (mut saved, mut lease) = (Cells::default(), context.budget.lease());
    let Some(checkpoint) = context.checkpoint.take() else {
        return each_run(ranges, 0, context.budget, &mut |first, out, _| fill(first, out, false, context));
    };
    let outcome = checkpoint.restore(&mut saved, &mut lease, |_, _| true).and_then(|()| {
        let known = saved.len();
        each_run(ranges, known, context.budget, &mut |first, out, done| {
            if done < known {
                saved.read(done, out);
                return fill(first, out, true, context);
            }
            fill(first, out, false, context)?;
            saved.extend(out, &mut lease).and_then(|()| checkpoint.save_if_due(&saved))
        })
    });
    let outcome = checkpoint.save(&saved).and(outcome);
    context.checkpoint = Some(checkpoint);
    outcome
}

/// Gets the piece's first cell, room for its values, and how many cells came before it.
type Visit<'a> = &'a mut dyn FnMut(&[usize], &mut [u32], usize) -> Result<()>;

/// No piece straddles the cell at index `boundary`.
fn each_run(ranges: &[RangeInclusive<usize>], boundary: usize, budget: &Budget, visit: Visit) -> Result<()> {
    let Some((row, outer)) = ranges.split_last() else { return Ok(()) };
    let total = volume(&ranges.iter().map(|range| range.end() - range.start() + 1).collect::<Vec<_>>());
    let mut cell: Vec<usize> = ranges.iter().map(|range| *range.start()).collect();
    let (mut buffer, mut done) = (vec![0; RUN], 0);
    loop {
        budget.report(unit::CELLS, done as u64, Some(total as u64));
        budget.check()?;
        let left = row.end() + 1 - cell[outer.len()];
        let length = RUN.min(left).min(if done < boundary { boundary - done } else { RUN });
        visit(&cell, &mut buffer[..length], done)?;
        done += length;
        cell[outer.len()] += length - 1;
        if !advance(&mut cell, ranges) {
            return Ok(());
        }
    }
}
