//! A take-and-break game by marking every option: for small heaps, and for a few fixed takes.

use super::cells::{Cell, with_cells};
use super::sequence::{Filler, Heaps};
use super::{Context, OUTSIDE};
use crate::base::message::EngineText;
use crate::base::{Budget, Message, Meter, Result};
use crate::shape::HeapCode;

/// Marks are this many times cheaper than interpreted steps.
const MARKS_PER_STEP: usize = 32;

pub(super) struct Plain(pub HeapCode);

impl Filler for Plain {
    fn extend(&mut self, heaps: &mut Heaps, length: usize, context: &mut Context) -> Result<()> {
        extend(&self.0, heaps, length, context.budget)
    }

    fn describe(&self) -> Message {
        EngineText::FixedTakesKernel { moves: self.0.describe() }.into()
    }
}

pub(super) fn extend(code: &HeapCode, heaps: &mut Heaps, length: usize, budget: &Budget) -> Result<()> {
    let mut meter = Meter::new(budget);
    if heaps.cells.len() >= length {
        return Ok(());
    }
    heaps.cells.reserve(length - heaps.cells.len(), &mut heaps.lease)?;
    let takes: Vec<usize> = code.takes.iter().flat_map(Clone::clone).take_while(|&take| take < length).collect();
    let mut seen = Vec::new();
    while heaps.cells.len() < length {
        // Xors of values stay within the cells' width, and a value that outgrows it ends the run.
        seen.clear();
        let too_large =
            with_cells!(&mut heaps.cells, values => run(code, &takes, values, length, &mut seen, &mut meter))?;
        too_large.map_or(Ok(()), |value| heaps.push(value))?;
    }
    Ok(())
}

/// Appends values while they fit the cells, and returns the first one that does not.
fn run<C: Cell>(
    code: &HeapCode,
    takes: &[usize],
    values: &mut Vec<C>,
    length: usize,
    seen: &mut Vec<usize>,
    meter: &mut Meter,
) -> Result<Option<u32>> {
    let largest = if C::NONE.index() > 1 << 16 {
        values.iter().filter(|&&value| value != C::NONE).max().map_or(0, |most| most.index())
    } else {
        C::NONE.index()
    };
    let marks = (largest + 1).checked_next_power_of_two().unwrap_or(usize::MAX);
    meter.budget.fits(marks.saturating_mul(size_of::<usize>()))?;
    seen.resize(marks + 1, usize::MAX);
    let fits = (seen.len() - 1).min(C::NONE.index());
    for heap in values.len()..length {
        meter.tick(1 + (takes.len() + heap / 2 * code.splits.len()) / MARKS_PER_STEP)?;
        let known = &values[..heap];
        let value = if heap < code.least_heap {
            OUTSIDE
        } else if heap >= code.regular_from && code.splits.is_empty() && takes.len() < 64 {
            takes.iter().fold(0u64, |seen, take| seen | 1 << known[heap - take].index().min(63)).trailing_ones()
        } else {
            mark_options(code, takes, known, seen);
            seen.iter().take_while(|&&mark| mark == heap).count() as u32
        };
        if value != OUTSIDE && value as usize >= fits {
            return Ok(Some(value));
        }
        values.push(C::narrowed(value));
    }
    Ok(None)
}

/// Writes the heap into `seen` at the value of each of its options.
#[inline]
fn mark_options<C: Cell>(code: &HeapCode, takes: &[usize], known: &[C], seen: &mut [usize]) {
    let heap = known.len();
    if heap < code.regular_from {
        return code.options(heap, |part| known[part].index(), |value| seen[value] = heap);
    }
    takes.iter().for_each(|take| seen[known[heap - take].index()] = heap);
    for split in &code.splits {
        let larger = known[..=heap - split.take - split.least].iter().rev();
        known[split.smaller_parts(heap)].iter().zip(larger).for_each(|(&a, &b)| seen[(a ^ b).index()] = heap);
    }
}
