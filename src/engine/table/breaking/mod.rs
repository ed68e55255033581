//! The kernel for take-and-break games, by the split of values into rare and common.
//!
//! A [`Census`] of the values so far finds that split. With few rare heaps, a [`Tuning`] then adds heaps in blocks;
//! with many, [`Dense`] does. Either serves until the table has grown enough, and then the census is taken anew.

mod census;
mod classes;
mod dense;
mod finisher;
mod marks;
mod nearest;
mod pairs;
mod scout;
mod tuning;
mod witnesses;

use self::census::Census;
use self::dense::Dense;
use self::tuning::Tuning;
use self::witnesses::LANES;
use super::cells::{Cell, Cells};
use super::sequence::{Filler, Heaps, off_shape};
use super::{Context, plain};
use crate::base::message::EngineText;
use crate::base::threads::Pool;
use crate::base::{Budget, Joint, Lease, Message, Result};
use crate::shape::HeapCode;

/// Values must be below this, so that their ranks fit the halves that the vectors hold.
const LARGEST_CAPACITY: usize = 1 << 12;
/// The cycles that a heap costs before any split is searched, mostly to mark the first splits one by one.
const DENSE_OVERHEAD: usize = 2500;
/// Takes and small parts are marked one heap at a time, so with more of them than this the vectors gain little.
const MOST_SINGLES: usize = 1 << 12;
/// Blocks start at a multiple of this, because a word holds one bit for each of so many heaps.
const HEAPS_PER_WORD: usize = 64;
/// The scout works two blocks behind the newest heap, and needs a block of heaps before those.
const BLOCKS_OF_HISTORY: usize = 3;

pub(super) struct Breaker {
    code: HeapCode,
    tuned: Option<Tuning>,
    /// In place of the tuning, while there are too many rare heaps.
    dense: Option<Dense>,
    /// No value so far is larger, and one that stopped a block was this large.
    largest: usize,
    pool: Pool,
}

impl Breaker {
    pub fn suits(code: &HeapCode) -> bool {
        !code.splits.is_empty() && code.take_count() + first_part(code) * code.splits.len() <= MOST_SINGLES
    }

    pub fn new(code: HeapCode) -> Breaker {
        Breaker { code, tuned: None, dense: None, largest: 0, pool: Pool::default() }
    }

    /// Blocks need a history in which all the moves are regular.
    fn first_block(&self) -> usize {
        (BLOCKS_OF_HISTORY * LANES + self.code.regular_from + first_part(&self.code)).next_multiple_of(HEAPS_PER_WORD)
    }

    /// Appends blocks until there are `length` heaps, in cells that widen as the values grow.
    fn extend_by_blocks(&mut self, heaps: &mut Heaps, length: usize, budget: &Budget) -> Result<()> {
        while heaps.cells.len() < length {
            heaps.cells.widen_for(self.largest as u32, &mut heaps.lease)?;
            if self.largest >= LARGEST_CAPACITY {
                return plain::extend(&self.code, heaps, length, budget);
            }
            match &mut heaps.cells {
                Cells::Bytes(values) => self.blocks(values, length, &mut heaps.lease, budget)?,
                Cells::Shorts(values) => self.blocks(values, length, &mut heaps.lease, budget)?,
                Cells::Words(_) => return Err(off_shape()),
            }
        }
        Ok(())
    }

    /// Appends blocks until there are `length` heaps, or a value is too large for the cells or the tuning.
    fn blocks<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        length: usize,
        lease: &mut Lease,
        budget: &Budget,
    ) -> Result<()> {
        while values.len() < length {
            let too_large = if let Some(dense) = self.dense.as_mut().filter(|dense| dense.serves(values.len())) {
                budget.spend(steps_for(dense::BLOCK, dense_cycles(values.len(), &self.code)))?;
                lease.reserve(values, dense::BLOCK)?;
                dense.advance(values, &self.code)
            } else {
                self.dense = None;
                self.tuned_block(values, lease, budget)?
            };
            if let Some(value) = too_large {
                self.largest = value;
                self.dense = None;
                break;
            }
        }
        Ok(())
    }

    /// Appends one block, unless a new census calls for [`Dense`]. Returns the value that stopped it, if one did.
    fn tuned_block<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        lease: &mut Lease,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        // Charged first, so that a budget which runs out leaves the tuning in place.
        budget.spend(self.tuned.as_ref().map_or(0, |tuning| steps_for(tuning.block, tuning.cycles)))?;
        let mut tuning = match self.tuned.take() {
            Some(tuning) if tuning.serves(values.len()) => tuning,
            old => {
                let census = self.take_census(values, old.as_ref(), budget)?;
                if census.cycles(&self.code) > dense_cycles(values.len(), &self.code) {
                    self.dense = Some(Dense::new(values, &self.code, budget)?);
                    return Ok(None);
                }
                Tuning::new(values, census, old, &self.code, budget)?
            }
        };
        lease.reserve(values, tuning.block)?;
        let too_large = tuning.advance(values, &self.code);
        if too_large.is_none() {
            self.tuned = Some(tuning);
        }
        Ok(too_large)
    }

    /// Also cuts the table back to where a block may start.
    fn take_census<C: Cell>(&mut self, values: &mut Vec<C>, old: Option<&Tuning>, budget: &Budget) -> Result<Census> {
        budget.spend(values.len() as u64)?;
        values.truncate(values.len() / HEAPS_PER_WORD * HEAPS_PER_WORD);
        let largest = values[self.code.least_heap..].iter().copied().max().map_or(0, C::index);
        self.largest = self.largest.max(largest);
        Census::new(values, self.largest, old.and_then(|old| old.classes_of(values.len())), &self.code)
    }
}

impl Filler for Breaker {
    fn extend(&mut self, heaps: &mut Heaps, length: usize, context: &mut Context) -> Result<()> {
        let budget = context.budget;
        plain::extend(&self.code, heaps, length.min(self.first_block()), budget)?;
        if heaps.cells.len() >= length {
            return Ok(());
        }
        let mut pool = std::mem::take(&mut self.pool);
        let outcome = pool.run(budget.threads(), || self.extend_by_blocks(heaps, length, budget));
        self.pool = pool;
        outcome
    }

    fn describe(&self) -> Message {
        let mut parts = vec![EngineText::BreakingKernel { moves: self.code.describe() }];
        if let Some(tuning) = &self.tuned {
            parts.push(tuning.describe());
        } else if self.dense.is_some() {
            parts.push(EngineText::AllSplitsSearched);
        }
        Message::joined(parts, Joint::Semicolon)
    }
}

/// The least heap that every split allows as a part.
fn first_part(code: &HeapCode) -> usize {
    code.splits.iter().map(|split| split.least).max().unwrap_or(0)
}

/// What a heap costs if the splits with a rare part are marked, in processor cycles as they were measured.
fn marking_cycles(rare_heaps: usize, words: usize, code: &HeapCode) -> usize {
    rare_heaps * code.splits.len() * (words + 1) / 2
}

/// The same if all splits are searched.
fn dense_cycles(length: usize, code: &HeapCode) -> usize {
    DENSE_OVERHEAD + length * code.splits.len() / 8
}

/// The estimate is what is charged, since the true work depends on the threads and the instructions.
fn steps_for(heaps: usize, cycles_each: usize) -> u64 {
    const CYCLES_PER_STEP: usize = 25;
    const CYCLES_PER_HEAP: usize = 80;
    (heaps * (CYCLES_PER_HEAP + cycles_each) / CYCLES_PER_STEP) as u64
}
