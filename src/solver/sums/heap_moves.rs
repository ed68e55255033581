//! The winning moves of a heap of any size in a take-and-break game, from its table or its proved period.

use super::PartMoves;
use crate::base::{Budget, Integer, Meter, Result};
use crate::engine::table::Period;
use crate::rules::program::Slot;
use crate::rules::{Parts, Rules, State};
use crate::shape::{HeapCode, Slice, Split};
use crate::solver::evaluator::Evaluator;
use crate::solver::progression::cut_by_period;

/// The moves of a smaller heap are tried one by one, which keeps the rule's own order and labels.
const LEAST_HEAP: i64 = 1 << 16;
/// Labels are lost here, so a rule that has them is left to that scan for as long as it can try every move.
const LARGEST_LABELLED_SCAN: i64 = 1 << 24;
/// A listed move ends up as several texts, each with all the digits of its heaps.
const BYTES_PER_MOVE: usize = 1024;
const COPIES_OF_DIGITS: usize = 16;
const STEPS_PER_LISTED_MOVE: usize = 16;

/// The moves to a given value. `None` unless the heap is large, and its value is at hand.
pub(super) fn heap_moves(
    evaluator: &mut Evaluator,
    state: &State,
    target: &Integer,
    wanted: usize,
    budget: &Budget,
) -> Result<Option<PartMoves>> {
    let slice = evaluator.slice(state.game, &state.arguments);
    let Some(heap) = HeapOf::new(&evaluator.rules, state, &slice) else { return Ok(None) };
    let moves = evaluator.with_table(&slice, budget, |table, _| {
        let Some(sequence) = table.sequence().filter(|sequence| sequence.known(heap.size).is_some()) else {
            return Ok(None);
        };
        let has_target_value = |heaps: &[Integer]| {
            let value = heaps.iter().try_fold(0, |value, heap| Some(value ^ sequence.known(heap)?));
            value.is_some_and(|value| *target == value.into())
        };
        let moves = |code| heap.moves(code, sequence.period, &has_target_value, wanted, budget);
        sequence.code.as_ref().map_or(Ok(None), moves)
    })?;
    Ok(moves.flatten())
}

/// A position that is one large heap.
pub(super) struct HeapOf<'s> {
    state: &'s State,
    axis: Slot,
    size: &'s Integer,
    is_labelled: bool,
}

impl<'s> HeapOf<'s> {
    pub fn new(rules: &Rules, state: &'s State, slice: &Slice) -> Option<HeapOf<'s>> {
        let [axis] = slice.axes().collect::<Vec<_>>()[..] else { return None };
        let size = state.arguments[axis].integer().ok().filter(|&heap| *heap >= LEAST_HEAP.into())?;
        let is_labelled = rules.game(state.game).lines().iter().any(|line| line.label.is_some());
        Some(HeapOf { state, axis, size, is_labelled })
    }

    /// The moves whose heaps pass a test that has this period. `None` if a scan of the rule would do better.
    pub fn moves(
        &self,
        code: &HeapCode,
        period: Option<Period>,
        passes: &dyn Fn(&[Integer]) -> bool,
        wanted: usize,
        budget: &Budget,
    ) -> Result<Option<PartMoves>> {
        if !suits(code, self.size, self.is_labelled) {
            return Ok(None);
        }
        let meter = Meter::new(budget);
        let mut moves = HeapMoves { period, passes, wanted, count: Integer::ZERO, listed: Vec::new(), meter };
        moves.gather(code, self.size)?;
        // Labels can tell apart moves that leave the same heaps, so with them the number is not known.
        let count = Some(moves.count).filter(|count| !self.is_labelled || count.is_zero());
        let with_heap = |heap: Integer| {
            let mut part = self.state.clone();
            part.arguments[self.axis] = heap.into();
            part
        };
        let listed = moves.listed.into_iter().map(|heaps| Parts::of(heaps.into_iter().map(with_heap)).into());
        Ok(Some(PartMoves { count, listed: listed.collect() }))
    }
}

/// Whether the code gives the very moves of this heap, and a scan of the rule would not do better.
fn suits(code: &HeapCode, heap: &Integer, is_labelled: bool) -> bool {
    let is_exact = *heap >= code.regular_from.into() && code.idle_parts.is_empty();
    let is_quick_to_scan = code.splits.is_empty() || *heap <= LARGEST_LABELLED_SCAN.into();
    is_exact && !(is_labelled && is_quick_to_scan)
}

struct HeapMoves<'a> {
    period: Option<Period>,
    passes: &'a dyn Fn(&[Integer]) -> bool,
    wanted: usize,
    count: Integer,
    /// The heaps that each move leaves.
    listed: Vec<Vec<Integer>>,
    meter: Meter<'a>,
}

impl HeapMoves<'_> {
    fn is_wanted(&mut self, heaps: &[Integer]) -> Result<bool> {
        self.meter.tick(1).map(|()| (self.passes)(heaps))
    }

    fn has_room(&self) -> bool {
        self.listed.len() < self.wanted
    }

    fn list(&mut self, heaps: &[Integer]) -> Result<()> {
        if self.has_room() {
            self.listed.push(heaps.to_vec());
        }
        self.meter.tick(STEPS_PER_LISTED_MOVE)?;
        self.meter
            .budget
            .fits(self.listed.len().saturating_mul(BYTES_PER_MOVE + COPIES_OF_DIGITS * heaps[0].heap_bytes()))
    }

    fn gather(&mut self, code: &HeapCode, heap: &Integer) -> Result<()> {
        for take in code.takes.iter().flat_map(Clone::clone) {
            let left = [heap - take as i64];
            if self.is_wanted(&left)? {
                self.count = &self.count + 1;
                self.list(&left)?;
            }
        }
        for splits in code.splits.chunk_by(|a, b| a.take == b.take) {
            // Of two kinds with one take, the first allows smaller parts and the second equal ones.
            let is_unequal = splits.iter().all(|split| split.is_unequal);
            self.gather_splits(Split { is_unequal, ..splits[0] }, heap)?;
        }
        Ok(())
    }

    /// Goes by the smaller part. Once that is in the period, so is the larger, and the value of the pair repeats.
    fn gather_splits(&mut self, split: Split, heap: &Integer) -> Result<()> {
        let rest = heap - split.take as i64;
        let least = Integer::from(split.least);
        let most = &(&rest - i64::from(split.is_unequal)) >> 1;
        let (start, period) = match self.period {
            Some(period) => (period.start.into(), period.length),
            None => (&most + 1, 1),
        };
        let mut repeating = Vec::new();
        cut_by_period(&least..=&most, &start, period, &mut |smaller| {
            let parts = [smaller.first.clone(), &rest - &smaller.first];
            if self.is_wanted(&parts)? {
                self.count = &self.count + &smaller.count;
                self.list(&parts)?;
                if smaller.count > Integer::ONE && self.has_room() {
                    repeating.push(smaller.first);
                }
            }
            Ok(())
        })?;
        // The list is filled up from the later periods, in ascending order.
        for (round, first) in repeating.iter().cycle().enumerate().map(|(at, first)| (1 + at / repeating.len(), first))
        {
            let smaller = first + Integer::from(round * period);
            if !self.has_room() || smaller > most {
                break;
            }
            self.list(&[smaller.clone(), &rest - smaller])?;
        }
        Ok(())
    }
}
