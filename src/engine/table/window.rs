//! The kernel for windows: the values between two moving bounds are counted, and the mex is kept up to date.

use std::ops::Range;

use super::sequence::{Filler, Heaps, off_shape};
use super::{Context, OUTSIDE};
use crate::base::message::EngineText;
use crate::base::{Budget, Lease, Message, Result};
use crate::rules::Interpreter;
use crate::shape::{Member, TARGET, Windows};

/// If the bounds jump by more than this a heap on average, scanning the options is faster.
const MOST_MOVEMENT: usize = 64;

pub(super) struct Sliding {
    shape: Windows,
    member: Member,
    spans: Vec<Range<usize>>,
    values: Multiset,
    movement: usize,
}

/// Counts of values, under a tree of bits that says which ranges have no count of 0.
struct Multiset {
    counts: Vec<u32>,
    full: [Vec<u64>; 6],
    lease: Lease,
}

impl Multiset {
    fn insert(&mut self, value: u32) -> Result<()> {
        let mut at = value as usize;
        if at >= self.counts.len() {
            let more = at + 1 - self.counts.len();
            self.lease.reserve(&mut self.counts, more)?;
            self.counts.resize(self.counts.capacity(), 0);
            let mut bits = self.counts.len();
            for words in &mut self.full {
                bits /= 64;
                words.resize(bits + 2, 0);
            }
        }
        self.counts[at] += 1;
        for words in &mut self.full {
            words[at / 64] |= 1 << (at % 64);
            at /= 64;
            if words[at] != u64::MAX {
                break;
            }
        }
        Ok(())
    }

    fn remove(&mut self, value: u32) {
        let mut at = value as usize;
        self.counts[at] -= 1;
        if self.counts[at] == 0 {
            for words in &mut self.full {
                words[at / 64] &= !(1 << (at % 64));
                at /= 64;
            }
        }
    }

    fn mex(&self) -> u32 {
        let levels = (self.counts.len() + 1).ilog2() as usize / 6 + 1;
        self.full[..levels].iter().rfold(0, |at, words| 64 * at + words[at].trailing_ones() as usize) as u32
    }
}

impl Sliding {
    pub fn new(shape: Windows, member: Member, budget: &Budget) -> Sliding {
        let values = Multiset { counts: Vec::new(), full: std::array::from_fn(|_| vec![0]), lease: budget.lease() };
        Sliding { spans: vec![0..0; shape.windows.len()], shape, member, values, movement: 0 }
    }

    /// Moves one window, counting what enters it and what leaves.
    fn slide(&mut self, window: usize, new: Range<usize>, heaps: &Heaps) -> Result<()> {
        let old = std::mem::replace(&mut self.spans[window], new.clone());
        let only_in = |a: &Range<usize>, b: &Range<usize>| [a.start..a.end.min(b.start), a.start.max(b.end)..a.end];
        for (is_entering, ranges) in [(true, only_in(&new, &old)), (false, only_in(&old, &new))] {
            for range in ranges {
                self.movement += range.len();
                for value in range.map(|heap| heaps.cells.get(heap)).filter(|&value| value != OUTSIDE) {
                    if is_entering { self.values.insert(value)? } else { self.values.remove(value) }
                }
            }
        }
        Ok(())
    }
}

impl Filler for Sliding {
    fn extend(&mut self, heaps: &mut Heaps, length: usize, context: &mut Context) -> Result<()> {
        if length > u32::MAX as usize / self.spans.len() {
            return Err(context.budget.out_of_memory());
        }
        let mut interpreter = Interpreter::new(context.rules, context.budget);
        interpreter.enter(&[], self.member.slots);
        let axis = self.member.axes[0];
        let mut variables = vec![0; self.shape.atoms.last().map_or(axis, |atom| atom.0) + 1];
        for heap in heaps.cells.len()..length {
            interpreter.meter.tick(4 + 6 * self.spans.len())?;
            if !self.member.admits(&[heap], &mut interpreter)? {
                heaps.push(OUTSIDE)?;
                continue;
            }
            variables[axis] = heap as i64;
            for (slot, atom) in &self.shape.atoms {
                variables[*slot] = interpreter.integer(atom)?.to_i64().ok_or_else(off_shape)?;
            }
            for window in 0..self.spans.len() {
                let span = match self.shape.windows[window].range(TARGET, |slot| variables[slot]) {
                    (low, high) if low > high => 0..0,
                    (low, high) if high < heap as i64 => low as usize..high as usize + 1,
                    _ => return Err(off_shape()),
                };
                self.slide(window, span, heaps)?;
            }
            if self.movement > MOST_MOVEMENT * self.spans.len() * (heap + 1024) {
                return Err(off_shape());
            }
            heaps.push(self.values.mex())?;
        }
        Ok(())
    }

    fn describe(&self) -> Message {
        EngineText::WindowKernel.into()
    }
}
