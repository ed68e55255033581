//! A range of one heap, of any length, from a proved period.

use super::grid::{Grid, InSlice, slice_of};
use super::misere::Heaps;
use crate::base::{Budget, OUTSIDE, Result};
use crate::engine::table::Sequence;
use crate::law::About;
use crate::solver::evaluator::Evaluator;
use crate::solver::progression::{Progression, cut_by_period};

/// Shorter ranges are swept cell by cell, which takes a moment and rests on no theorem.
const LEAST_PERIODIC_RANGE: usize = 1 << 22;

/// Visits progressions that cover the region, each with its value, and returns true, if a period is proved for it.
pub(super) fn each_progression(
    evaluator: &mut Evaluator,
    grid: &Grid,
    budget: &Budget,
    visit: &mut dyn FnMut(Progression, u32) -> Result<()>,
) -> Result<bool> {
    if let Some(heaps) = Heaps::if_worthwhile(evaluator, grid, About::Values, budget)? {
        let values = &heaps.quotient.draft.values;
        return heaps.each(&mut |own, element| visit(own, values[usize::from(element)].into())).map(|()| true);
    }
    let Some(InSlice { slice, .. }) = slice_of(&evaluator.rules, grid, budget)? else { return Ok(false) };
    let [axis] = &grid.axes[..] else { return Ok(false) };
    if slice.axes().count() != 1 || axis.length() < LEAST_PERIODIC_RANGE || axis.from.is_negative() {
        return Ok(false);
    }
    let is_periodic = evaluator.with_table(&slice, budget, |table, context| {
        if !table.sequence().is_some_and(Sequence::may_be_periodic) {
            return Ok(false);
        }
        // This grows the table until it has a period, or reaches the end of the range.
        table.value(std::slice::from_ref(&axis.to), context)?;
        let Some(sequence) = table.sequence() else { return Ok(false) };
        let Some(period) = sequence.period else { return Ok(false) };
        cut_by_period(&axis.from..=&axis.to, &period.start.into(), period.length, &mut |heaps| match sequence
            .known(&heaps.first)
        {
            None | Some(OUTSIDE) => Ok(()),
            Some(value) => visit(heaps, value),
        })?;
        Ok(true)
    })?;
    Ok(is_periodic == Some(true))
}
