//! Counting the lost sums of many heaps, by the Walsh-Hadamard transform of how often each value occurs.

use super::count::count_instant_wins;
use super::progressions::each_progression;
use super::sweep::sweep;
use super::tally::{Formulas, Subtotal};
use super::{Grid, Region, misere};
use crate::answer::{Axis, Count, Run};
use crate::base::message::SolverText;
use crate::base::{Budget, Cause, Error, Integer, Lease, Meter, OUTSIDE, Result, Setting};
use crate::rules::{Interpreter, Type};
use crate::solver::Solver;
use crate::solver::evaluator::Evaluator;

/// The transform holds an integer for every value up to a power of 2, and this many take a gigabyte.
const MOST_VALUE_BITS: usize = 26;
/// A look at the last cell only hastens a refusal, so it gets about 20 ms.
const STEPS_FOR_LAST_CELL: u64 = 2_000_000;

impl Solver {
    /// Counts the lost and the won sums of `heaps` positions in order, each of which lies in the region and meets the
    /// condition `filter`. With a modulus, the counts are remainders.
    ///
    /// ```
    /// use sprague::{Region, Solver};
    ///
    /// let count = Solver::default().count_tuples(&Region::new("nim(n)").upto(7), None, 3, None)?;
    /// assert_eq!(count.losing, 64.into());
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn count_tuples(
        &mut self,
        region: &Region,
        filter: Option<&str>,
        heaps: impl Into<Integer>,
        modulus: Option<Integer>,
    ) -> Result<Count> {
        let heaps = heaps.into();
        if heaps.is_negative() || modulus.as_ref().is_some_and(|modulus| *modulus < Integer::ONE) {
            return Err(Error::invalid(SolverText::BadTuples));
        }
        self.ask(|evaluator, budget| {
            let grid = region.grid(&evaluator.rules, budget)?;
            let filter = grid.formula(&evaluator.rules, Setting::Filter, filter, &Type::Bool, budget)?;
            let formulas = Formulas { filter: filter.as_ref(), summand: None };
            let cited = |evaluator: &Evaluator, losing, winning| {
                let (basis, reasons) = (evaluator.citations.basis, evaluator.citations.reasons(budget));
                Count { losing, winning, drawn: None, sum: None, basis, reasons }
            };
            if grid.query.is_misere {
                let [lost, won] = misere::count_tuples(evaluator, (&grid, formulas), &heaps, modulus.as_ref(), budget)?;
                return Ok(cited(evaluator, lost, Some(won)));
            }
            let Histogram { mut counts, lease: _held } = Histogram::of(evaluator, &grid, formulas, budget)?;
            let mut meter = Meter::new(budget);
            transform(&mut counts, &mut meter)?;
            // The first term of the transform is the sum of all the counts.
            let mut positions = Some(counts[0].clone());
            if grid.query.has_instant_wins(&evaluator.rules) {
                let instant = count_instant_wins(&evaluator.rules, &grid, formulas, budget)?;
                positions = instant.map(|instant| instant + &counts[0]);
            }
            let modulus = modulus.as_ref();
            let losing = mean_power(counts, &heaps, modulus, &mut meter)?;
            let winning = match positions {
                Some(positions) => Some(reduced(power(&positions, &heaps, modulus, &mut meter)? - &losing, modulus)),
                None => None,
            };
            Ok(cited(evaluator, losing, winning))
        })
    }
}

/// How many positions have each value.
struct Histogram {
    /// The length is a power of 2.
    counts: Vec<Integer>,
    lease: Lease,
}

impl Histogram {
    fn of(evaluator: &mut Evaluator, grid: &Grid, formulas: Formulas, budget: &Budget) -> Result<Histogram> {
        // A filter may leave out the last cell, and a checkpoint is for the table of the whole region.
        let may_look_ahead = formulas.filter.is_none() && evaluator.checkpoint.is_none();
        if may_look_ahead && is_last_value_too_large(evaluator, grid, budget) {
            return Err(too_large());
        }
        let mut histogram = Histogram { counts: vec![Integer::ZERO], lease: budget.lease() };
        let rules = evaluator.rules.clone();
        let mut interpreter = Interpreter::new(&rules, budget);
        let is_periodic = each_progression(evaluator, grid, budget, &mut |heaps, value| {
            let mut passed = Subtotal::default();
            passed.add_progression(heaps, formulas, &mut interpreter)?;
            histogram.add(value, passed.count)
        })?;
        if is_periodic {
            return Ok(histogram);
        }
        let mut first = 0;
        let mut point = Vec::new();
        sweep(evaluator, grid, budget, &mut |run| {
            let Run::Words(values) = run else { return Err(too_large()) };
            for (index, &value) in (first..).zip(values).filter(|(_, value)| **value != OUTSIDE) {
                if formulas.filter.is_some() {
                    grid.point(index, &mut point);
                }
                let mut passed = Subtotal::default();
                passed.add_point(&point, formulas, &mut interpreter)?;
                histogram.add(value, passed.count)?;
            }
            first += values.len();
            Ok(())
        })?;
        Ok(histogram)
    }

    fn add(&mut self, value: u32, count: Integer) -> Result<()> {
        if is_too_large(value) {
            return Err(too_large());
        }
        let value = value as usize;
        if value >= self.counts.len() {
            let length = (value + 1).next_power_of_two();
            self.lease.resize(length * size_of::<Integer>())?;
            self.counts.resize(length, Integer::ZERO);
        }
        self.counts[value] = &self.counts[value] + count;
        Ok(())
    }
}

fn is_too_large(value: u32) -> bool {
    value >> MOST_VALUE_BITS > 0
}

fn too_large() -> Error {
    Error::new(Cause::Method, SolverText::TupleValuesTooLarge { bits: MOST_VALUE_BITS })
}

/// Values tend to grow, so a brief look at the last cell may spare the whole table.
fn is_last_value_too_large(evaluator: &mut Evaluator, grid: &Grid, budget: &Budget) -> bool {
    let axes = grid.axes.iter().map(|axis| Axis { from: axis.to.clone(), ..axis.clone() }).collect();
    let last_cell = Grid { query: grid.query.clone(), axes };
    let mut is_past_limit = false;
    let mut look = |run: Run| {
        is_past_limit |= match run {
            Run::Words(values) => values.iter().any(|&value| value != OUTSIDE && is_too_large(value)),
            Run::Large(_) => true,
        };
        Ok(())
    };
    // Any failure is met again in the sweep of the whole region.
    let _ = evaluator.quietly(|evaluator| sweep(evaluator, &last_cell, &budget.trial(STEPS_FOR_LAST_CELL), &mut look));
    is_past_limit
}

fn transform(counts: &mut [Integer], meter: &mut Meter) -> Result<()> {
    for half in (0..counts.len().ilog2()).map(|level| 1 << level) {
        meter.tick(counts.len())?;
        for block in counts.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for (a, b) in low.iter_mut().zip(high) {
                (*a, *b) = (&*a + &*b, &*a - &*b);
            }
        }
    }
    Ok(())
}

/// The mean of the terms' powers. For the terms of a transform, that is the number of tuples whose xor is 0.
fn mean_power(
    mut terms: Vec<Integer>,
    exponent: &Integer,
    modulus: Option<&Integer>,
    meter: &mut Meter,
) -> Result<Integer> {
    // The sum is divided by the length, so a remainder is kept of that many times the modulus.
    let length = Integer::from(terms.len());
    let wide_modulus = modulus.map(|modulus| modulus * &length);
    terms.sort_unstable();
    let mut sum = Integer::ZERO;
    for equal in terms.chunk_by(|a, b| a == b) {
        sum = sum + power(&equal[0], exponent, wide_modulus.as_ref(), meter)? * Integer::from(equal.len());
    }
    Ok(reduced(sum.div_rem_floor(&length).0, modulus))
}

pub(super) fn reduced(number: Integer, modulus: Option<&Integer>) -> Integer {
    match modulus {
        Some(modulus) => number.div_rem_floor(modulus).1,
        None => number,
    }
}

/// Refuses a power that is past the size limit, before the work of it.
pub(super) fn require_room_for_power(base: &Integer, exponent: &Integer, budget: &Budget) -> Result<()> {
    let bits = base.bit_length().saturating_sub(1).saturating_mul(exponent.clamped(usize::MAX));
    budget.check_bits(bits).map_err(|error| error.hint(SolverText::GivesRemainder { setting: Setting::Modulus }))
}

fn power(base: &Integer, exponent: &Integer, modulus: Option<&Integer>, meter: &mut Meter) -> Result<Integer> {
    if modulus.is_none() {
        require_room_for_power(base, exponent, meter.budget)?;
    }
    let mut power = reduced(Integer::ONE, modulus);
    for bit in (0..exponent.bit_length()).rev() {
        meter.tick(1 + power.heap_bytes())?;
        let square = &power * &power;
        power = reduced(if exponent.bit(bit) { square * base } else { square }, modulus);
    }
    Ok(power)
}
