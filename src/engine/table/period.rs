//! Finding the period of a take-and-break game's values, together with its proof.

use super::cells::Cell;
use crate::base::Integer;
use crate::base::message::EngineText;
use crate::shape::HeapCode;

/// g(n + length) = g(n) for every n from `start` on. Both are the least that are true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Period {
    pub start: usize,
    pub length: usize,
    /// How many heaps the proof reads.
    pub checked: usize,
}

impl Period {
    /// The heap up to the end of the first period that has the same value as this one.
    pub fn folded(&self, heap: &Integer) -> usize {
        let early = heap.to_usize().filter(|&heap| heap < self.start);
        early.unwrap_or_else(|| self.start + (heap - self.start as i64).modulo(self.length))
    }

    pub fn proof(&self, code: &HeapCode) -> EngineText {
        let Period { start, length, checked } = *self;
        if code.splits.is_empty() {
            EngineText::PeriodByWindow { length, start, checked }
        } else {
            EngineText::PeriodByGuySmith { length, start, checked }
        }
    }
}

/// Only [`proved`] decides; the rest is a search for a length to try.
pub(crate) fn find<C: Cell>(values: &[C], code: &HeapCode) -> Option<Period> {
    code.proof_end(0, 1).filter(|&end| end < values.len())?;
    // Any proof repeats at least this many of the last values.
    let needed = if code.splits.is_empty() { code.largest_take().max(1) } else { values.len() / 2 };
    // Shifts tend to fail where earlier ones did, so those depths are tried first.
    let (last, mut length, mut depths) = (*values.last()?, 0, [0; 4]);
    let at_depth = |depth: usize| values[values.len() - 1 - depth];
    loop {
        let unseen = values.get(needed.max(1) - 1..values.len().checked_sub(length + 1)?)?;
        length += 1 + unseen.iter().rev().position(|&value| value == last)?;
        if depths.iter().any(|&depth| at_depth(depth) != at_depth(depth + length)) {
            continue;
        }
        let repeated = repeats(values, length);
        for depth in [repeated, repeated + length].into_iter().filter(|&depth| depth < needed) {
            depths.rotate_right(1);
            depths[0] = depth;
        }
        if repeated >= needed
            && let Some(period) = proved(values, length, code)
        {
            let divisors = (1..=length).filter(|divisor| length % divisor == 0);
            let cycle = &values[period.start..][..length];
            let least = divisors.into_iter().find(|&divisor| cycle[divisor..] == cycle[..length - divisor])?;
            return proved(values, least, code);
        }
        // A shift inside a stretch that repeats and then breaks meets that break too (Fine and Wilf).
        length = if repeated + length < needed { length.max(repeated) } else { length };
    }
}

/// How many of the last values equal those `length` before them.
fn repeats<C: Cell>(values: &[C], length: usize) -> usize {
    let (later, earlier) = (&values[length..], &values[..values.len() - length]);
    let same = |from: usize| later.iter().rev().zip(earlier.iter().rev()).skip(from).take_while(|(a, b)| a == b);
    if same(0).nth(15).is_none() {
        return same(0).count();
    }
    let whole = 256 * later.rchunks_exact(256).zip(earlier.rchunks_exact(256)).take_while(|(a, b)| a == b).count();
    whole + same(whole).count()
}

fn proved<C: Cell>(values: &[C], length: usize, code: &HeapCode) -> Option<Period> {
    let start = (values.len() - length - repeats(values, length)).max(code.least_heap);
    let checked = code.proof_end(start, length)? + length;
    (checked <= values.len()).then_some(Period { start, length, checked })
}
