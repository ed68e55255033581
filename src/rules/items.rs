//! Built-in functions that go through the items of a list. The caller has paid a step for each item.

use foldhash::HashSet;

use super::numbers;
use super::program::Operator;
use super::value::{List, Value};
use crate::base::{Integer, Meter, Result};

/// How many are true.
pub(super) fn truths(items: &[Value]) -> Result<usize> {
    items.iter().map(|item| item.truth().map(usize::from)).sum()
}

/// First appearances, in order.
pub(super) fn distinct(items: &[Value], meter: &mut Meter) -> Result<List> {
    pay_for_contents(items, meter)?;
    let mut seen = HashSet::default();
    Ok(items.iter().filter(|item| seen.insert(*item)).cloned().collect())
}

pub(super) fn product(items: &[Value], meter: &mut Meter) -> Result<Integer> {
    let factors: Vec<&Integer> = items.iter().map(Value::integer).collect::<Result<_>>()?;
    if factors.iter().any(|factor| factor.is_zero()) {
        return Ok(Integer::ZERO);
    }
    numbers::product(0..factors.len(), &|place| factors[place].clone(), meter)
}

/// The least natural number that is no item.
pub(super) fn mex(items: &[Value]) -> Result<usize> {
    let mut is_present = vec![false; items.len()];
    for item in items {
        if let Some(mark) = item.integer()?.to_usize().and_then(|number| is_present.get_mut(number)) {
            *mark = true;
        }
    }
    Ok(is_present.iter().take_while(|&&mark| mark).count())
}

/// The longest stretches of equal neighbours.
pub(super) fn runs(items: &[Value], meter: &mut Meter) -> Result<List> {
    pay_for_contents(items, meter)?;
    let runs: List = items.chunk_by(|a, b| a == b).map(|run| Value::List(run.iter().cloned().collect())).collect();
    meter.budget.check_nesting(runs.depth())?;
    meter.budget.fits(runs.weight())?;
    Ok(runs)
}

/// Each item but the first, less the one before it.
pub(super) fn gaps(items: &[Value], meter: &mut Meter) -> Result<List> {
    pay_for_contents(items, meter)?;
    let gap = |pair: &[Value]| Operator::Subtract.exactly(pair[1].integer()?, pair[0].integer()?, meter);
    items.windows(2).map(gap).collect()
}

/// How many pairs have the greater item first.
pub(super) fn inversions(items: &[Value], meter: &mut Meter) -> Result<u64> {
    pay_for_contents(items, meter)?;
    meter.tick(items.len() * items.len().max(1).ilog2() as usize)?;
    let mut numbers: Vec<&Integer> = items.iter().map(Value::integer).collect::<Result<_>>()?;
    Ok(sort_counting_inversions(&mut numbers))
}

fn sort_counting_inversions(numbers: &mut [&Integer]) -> u64 {
    if numbers.len() < 2 {
        return 0;
    }
    let (left, right) = numbers.split_at_mut(numbers.len() / 2);
    let mut count = sort_counting_inversions(left) + sort_counting_inversions(right);
    let mut passed = 0;
    for number in left {
        passed += right[passed..].iter().take_while(|other| *other < number).count();
        count += passed as u64;
    }
    // The stable sort merges two runs in linear time.
    numbers.sort();
    count
}

/// Items may be lists or long numbers, which are read to their ends.
fn pay_for_contents(items: &[Value], meter: &mut Meter) -> Result<()> {
    let bytes = items.iter().map(Value::weight).fold(0, usize::saturating_add);
    meter.budget.fits(bytes.saturating_mul(3))?;
    meter.tick(bytes / size_of::<Value>())
}
