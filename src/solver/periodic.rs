//! Answers from a proved period: ranges of any length, and the winning moves of a heap of any size.

use super::evaluator::Evaluator;
use super::region::Grid;
use super::tally::Progression;
use super::terms::PartMoves;
use crate::base::{Budget, Integer, Meter, Result};
use crate::engine::table::{OUTSIDE, Period, Sequence};
use crate::rules::{Parts, State};
use crate::shape::{HeapCode, Split};

/// Shorter ranges are swept cell by cell.
const LEAST_PERIODIC_RANGE: usize = 1 << 22;
/// The moves of a smaller heap are tried one by one, which keeps the rule's own order and labels.
const LEAST_PERIODIC_HEAP: i64 = 1 << 16;

/// Cuts the numbers from `from` to `to` into progressions on which a function is constant, if it repeats
/// with the given period from `start` to `end`.
fn progressions(
    [from, to]: [&Integer; 2],
    [start, end]: [&Integer; 2],
    period: usize,
    visit: &mut dyn FnMut(Progression) -> Result<()>,
) -> Result<()> {
    let step = Integer::from(period);
    let (start, end) = (start.max(from), end.min(to));
    let mut first = from.clone();
    while first <= *to {
        let repeats = first >= *start && first <= *end;
        let count = if repeats { (end - &first).div_rem_floor(&step).0 + 1 } else { Integer::ONE };
        visit(Progression { first: first.clone(), step: step.clone(), count })?;
        first = if repeats && &first + 1 == start + &step { end + 1 } else { first + 1 };
    }
    Ok(())
}

impl Evaluator {
    /// Visits progressions that cover a long range of one heap, each with its value, if a period is proved for it.
    pub fn progressions(
        &mut self,
        grid: &Grid,
        budget: &Budget,
        visit: &mut dyn FnMut(Progression, u32) -> Result<()>,
    ) -> Result<bool> {
        let ([axis], Some((slice, _))) = (&grid.axes[..], self.slice_of(grid, budget)?) else { return Ok(false) };
        if slice.axes().count() != 1 || axis.length() < LEAST_PERIODIC_RANGE || axis.from.is_negative() {
            return Ok(false);
        }
        let found = self.with_table(&slice, budget, |table, context| {
            if !table.sequence().is_some_and(Sequence::may_be_periodic) {
                return Ok(false);
            }
            table.value(std::slice::from_ref(&axis.to), context)?;
            let Some((sequence, period)) = table.sequence().and_then(|sequence| Some((sequence, sequence.period?)))
            else {
                return Ok(false);
            };
            progressions([&axis.from, &axis.to], [&period.start.into(), &axis.to], period.length, &mut |heaps| {
                sequence
                    .known(&heaps.first)
                    .filter(|&value| value != OUTSIDE)
                    .map_or(Ok(()), |value| visit(heaps, value))
            })?;
            Ok(true)
        })?;
        Ok(found == Some(true))
    }

    /// The moves to a given value, for a large heap of a take-and-break game whose table or period is at hand.
    pub fn heap_moves(
        &mut self,
        state: &State,
        target: &Integer,
        wanted: usize,
        budget: &Budget,
    ) -> Result<Option<PartMoves>> {
        let slice = self.slice(state.game, &state.arguments);
        let [axis] = slice.axes().collect::<Vec<_>>()[..] else { return Ok(None) };
        let Some(heap) = state.arguments[axis].integer().ok().filter(|&heap| *heap >= LEAST_PERIODIC_HEAP.into())
        else {
            return Ok(None);
        };
        let is_labelled = self.rules.game(state.game).lines().iter().any(|line| line.label.is_some());
        let found = self.with_table(&slice, budget, |table, _| {
            let Some(sequence) = table.sequence().filter(|sequence| sequence.known(heap).is_some()) else {
                return Ok(None);
            };
            let is_regular = |code: &&HeapCode| {
                *heap >= code.regular_from.into()
                    && code.idle_parts.is_empty()
                    && (!is_labelled || *heap > Integer::small(1 << 24))
            };
            let Some(code) =
                sequence.code.as_ref().filter(is_regular).filter(|code| !code.splits.is_empty() || !is_labelled)
            else {
                return Ok(None);
            };
            let mut moves = HeapMoves {
                sequence,
                target,
                wanted,
                count: Integer::ZERO,
                listed: Vec::new(),
                meter: Meter::new(budget),
            };
            moves.gather(code, heap)?;
            Ok(Some((moves.count, moves.listed)))
        })?;
        let part = |heap: Integer| {
            let mut part = state.clone();
            part.arguments[axis] = heap.into();
            part
        };
        // Labels can tell apart moves that leave the same heaps, so with them the number is not known.
        Ok(found.flatten().map(|(count, listed)| PartMoves {
            count: Some(count).filter(|count| !is_labelled || count.is_zero()),
            listed: listed.into_iter().map(|heaps| Parts::of(heaps.into_iter().map(part)).into()).collect(),
        }))
    }
}

struct HeapMoves<'a> {
    sequence: &'a Sequence,
    target: &'a Integer,
    wanted: usize,
    count: Integer,
    listed: Vec<Vec<Integer>>,
    meter: Meter<'a>,
}

impl HeapMoves<'_> {
    fn hits(&mut self, heaps: &[Integer]) -> Result<bool> {
        self.meter.tick(1)?;
        let value = heaps.iter().try_fold(0, |value, heap| Some(value ^ self.sequence.known(heap)?));
        Ok(value.is_some_and(|value| *self.target == value.into()))
    }

    fn list(&mut self, heaps: &[Integer]) -> Result<()> {
        if self.listed.len() < self.wanted {
            self.listed.push(heaps.to_vec());
        }
        self.meter.tick(16)?;
        self.meter.budget.fits(self.listed.len() * (1024 + 16 * heaps[0].heap_bytes()))
    }

    fn gather(&mut self, code: &HeapCode, heap: &Integer) -> Result<()> {
        for take in code.takes.iter().flat_map(Clone::clone) {
            let left = [heap - take as i64];
            if self.hits(&left)? {
                self.count = &self.count + 1;
                self.list(&left)?;
            }
        }
        for splits in code.splits.chunk_by(|a, b| a.take == b.take) {
            // Of two kinds with one take, the first allows smaller parts and the second equal ones.
            self.splits(Split { is_unequal: splits.iter().all(|split| split.is_unequal), ..splits[0] }, heap)?;
        }
        Ok(())
    }

    fn splits(&mut self, split: Split, heap: &Integer) -> Result<()> {
        let rest = heap - split.take as i64;
        let (least, most) = (Integer::from(split.least), &(&rest - i64::from(split.is_unequal)) >> 1);
        let (start, length) =
            self.sequence.period.map_or((&most + 1, 1), |Period { start, length, .. }| (start.into(), length));
        let mut repeating = Vec::new();
        progressions([&least, &most], [&start, &most], length, &mut |smaller| {
            let parts = [smaller.first.clone(), &rest - &smaller.first];
            if self.hits(&parts)? {
                self.count = &self.count + &smaller.count;
                self.list(&parts)?;
                repeating
                    .extend((smaller.count > Integer::ONE && self.listed.len() < self.wanted).then_some(smaller.first));
            }
            Ok(())
        })?;
        let later =
            (1..).flat_map(|round: usize| repeating.iter().map(move |first| first + Integer::from(round * length)));
        let room = if repeating.is_empty() { 0 } else { self.wanted - self.listed.len() };
        later
            .take(room)
            .take_while(|smaller| *smaller <= most)
            .try_for_each(|smaller| self.list(&[smaller.clone(), &rest - smaller]))
    }
}
