//! The exact values that the search for laws asks for.

use std::ops::Range;

use crate::answer::{Axis, Run};
use crate::base::message::LawText;
use crate::base::{Budget, Cause, Error, Integer, Result};
use crate::discover::{Look, PeriodSearch, ProvedPeriod, Subject, Values};
use crate::engine::table::{self, Checkpoint, Sequence};
use crate::law::{About, Period};
use crate::proof::Argument;
use crate::rules::Parts;
use crate::shape::Slice;
use crate::solver::evaluator::Evaluator;
use crate::solver::quotients::misere_period;
use crate::solver::regions::{self, Grid};

struct Exact<'a> {
    evaluator: &'a mut Evaluator,
    /// It is for the one long table of a period, and not for the many small ones.
    checkpoint: Option<Checkpoint>,
}

/// Runs work on values that come from no law, and that an answer does not cite.
pub(in crate::solver) fn with_exact_values<T>(evaluator: &mut Evaluator, work: impl FnOnce(&mut dyn Values) -> T) -> T {
    evaluator.quietly(|evaluator| {
        let mut exact = Exact { checkpoint: evaluator.checkpoint.take(), evaluator };
        let result = work(&mut exact);
        exact.evaluator.checkpoint = exact.checkpoint;
        result
    })
}

fn grid(subject: &Subject, ranges: impl Iterator<Item = Range<usize>>) -> Grid {
    let axis = |(name, range): (&String, Range<usize>)| Axis::of_integers(name, range.start, range.end - 1);
    Grid { query: subject.query.clone(), axes: subject.axes.iter().zip(ranges).map(axis).collect() }
}

/// The slice of a subject that is one game on one heap.
pub(super) fn heap_slice(subject: &Subject, budget: &Budget) -> Result<Option<Slice>> {
    // An axis with a single value would be taken for a parameter.
    let corner = grid(subject, subject.from.iter().map(|&from| from..from + 2));
    let slice = regions::slice_of(&subject.rules, &corner, budget)?.map(|within| within.slice);
    Ok(slice.filter(|slice| {
        subject.axes.len() == 1 && slice.axes().count() == 1 && (subject.from == [0] || subject.scope.is_some())
    }))
}

pub(super) fn as_law(sequence: &Sequence, period: table::Period) -> Period {
    let mut values = vec![0; period.start + period.length];
    sequence.read(0, &mut values);
    Period::of_values(values, period.length, 0)
}

impl Exact<'_> {
    fn cells(&mut self, grid: &Grid, budget: &Budget) -> Result<Vec<u32>> {
        let mut cells = Vec::with_capacity(grid.cells());
        regions::sweep(self.evaluator, grid, budget, &mut |run| match run {
            Run::Words(words) => {
                cells.extend_from_slice(words);
                Ok(())
            }
            Run::Large(_) => Err(Error::new(Cause::Method, LawText::ValuesTooLarge)),
        })?;
        Ok(cells)
    }
}

impl Values for Exact<'_> {
    fn block(&mut self, subject: &Subject, ranges: &[Range<usize>], budget: &Budget) -> Result<Vec<u32>> {
        let mut grid = grid(subject, ranges.iter().cloned());
        match (self.cells(&grid, budget), &subject.scope) {
            // The error may lie at a position that the scope leaves out, so only the others are evaluated.
            (Err(error), Some(scope))
                if error.cause() != Cause::Cancelled && (error.is_in_rule() || !error.is_out_of_reach()) =>
            {
                grid.query.terms = vec![subject.scoped_form()];
                grid.query.slots = grid.query.slots.max(scope.condition.slots);
                self.cells(&grid, budget)
            }
            (cells, _) => cells,
        }
    }

    fn value(&mut self, subject: &Subject, parts: &Parts, budget: &Budget) -> Result<Integer> {
        regions::cell_value(self.evaluator, parts, subject.query.is_misere, budget)
    }

    fn may_have_period(&mut self, subject: &Subject, budget: &Budget) -> Result<bool> {
        heap_slice(subject, budget)?.map_or(Ok(false), |slice| self.evaluator.may_have_period(&slice, budget))
    }

    fn period(&mut self, subject: &Subject, look: Look, budget: &Budget) -> Result<PeriodSearch> {
        if subject.query.is_misere {
            let about = if look == Look::AtOutcomes { About::Outcomes } else { About::Values };
            let proved = misere_period(self.evaluator, &subject.query, about, budget)?;
            return Ok(PeriodSearch { heaps: proved.as_ref().map_or(0, |own| own.period.cells().len()), proved });
        }
        let Some(slice) = heap_slice(subject, budget)? else { return Ok(PeriodSearch::default()) };
        if look == Look::Long {
            self.evaluator.checkpoint = self.checkpoint.take();
        }
        let found = self.evaluator.with_table(&slice, budget, |table, context| {
            table.seek_period(context)?;
            let Some(sequence) = table.sequence() else { return Ok(PeriodSearch::default()) };
            let proved = sequence.proof().map(|proof| ProvedPeriod {
                about: About::Values,
                period: as_law(sequence, proof.period),
                proof: proof.reason,
                argument: Argument::Period { preperiod: proof.period.start, period: proof.period.length },
            });
            Ok(PeriodSearch { proved, heaps: sequence.len() })
        });
        if look == Look::Long {
            self.checkpoint = self.evaluator.checkpoint.take();
        }
        Ok(found?.unwrap_or_default())
    }
}
