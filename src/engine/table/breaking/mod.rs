//! The kernel for take-and-break games, by the split of values into rare and common.
//!
//! Heaps go in blocks. The [`Scout`] does all that needs only older blocks, while the [`Finisher`] goes through
//! the block before it in order. Both are tuned anew to the values so far whenever the table has grown enough.

mod classes;
mod dense;
mod finisher;
mod marks;
mod nearest;
mod pairs;
mod scout;
mod witnesses;

use self::classes::{Classes, RARE};
use self::dense::Dense;
use self::finisher::{Finisher, Single};
use self::marks::{Ranks, RarePart};
use self::scout::{Report, Scout};
use self::witnesses::{LANES, Plan};
use super::cells::{Cell, Cells};
use super::sequence::{Filler, Heaps, off_shape};
use super::{Context, plain};
use crate::base::threads::{self, Pool};
use crate::base::{Budget, Lease, Result};
use crate::shape::HeapCode;

/// Rare heaps above this are marked one heap at a time.
const VECTOR_REACH: usize = 1 << 20;
/// Ranks must fit the halves that the vectors hold.
const LARGEST_CAPACITY: usize = 1 << 12;
const MOST_WORDS: usize = 16;
const DENSE_OVERHEAD: usize = 2500;
/// The most takes and small parts, which are marked one heap at a time.
const MOST_SINGLES: usize = 1 << 12;

pub(super) struct Breaker {
    code: HeapCode,
    tuned: Option<Tuning>,
    /// In place of the tuning, while there are too many rare heaps.
    dense: Option<Dense>,
    /// No value so far is larger, and one that stopped a block was this large.
    largest: usize,
    pool: Pool,
}

struct Tuning {
    classes: Classes,
    finisher: Finisher,
    scout: Scout,
    block: usize,
    /// What a heap costs.
    cycles: usize,
    /// The reports for the next block, and room for those of the one after it.
    reports: [Vec<Report>; 2],
    /// The length of the table when this was last used, and the length at which to tune again.
    length: usize,
    good_until: usize,
    _lease: Lease,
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
        (3 * LANES + self.code.regular_from + first_part(&self.code)).next_multiple_of(64)
    }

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

    /// Appends blocks until there are `length` heaps, or a value is past the ceiling.
    fn blocks<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        length: usize,
        lease: &mut Lease,
        budget: &Budget,
    ) -> Result<()> {
        while values.len() < length {
            if let Some(dense) =
                self.dense.as_mut().filter(|dense| dense.length() == values.len() && dense.length() < dense.good_until)
            {
                budget.spend(steps_for(dense::BLOCK, dense_cycles(values.len(), &self.code)))?;
                lease.reserve(values, dense::BLOCK)?;
                if let Some(value) = dense.advance(values, &self.code) {
                    (self.largest, self.dense) = (value, None);
                    return Ok(());
                }
                continue;
            }
            self.dense = None;
            // Charged first, so that a budget which runs out leaves the tuning in place.
            budget.spend(self.tuned.as_ref().map_or(0, |tuning| steps_for(tuning.block, tuning.cycles)))?;
            let mut tuning = match self.tuned.take() {
                Some(tuning) if tuning.length == values.len() && tuning.length < tuning.good_until => tuning,
                old => {
                    budget.spend(values.len() as u64)?;
                    values.truncate(values.len() / 64 * 64);
                    self.largest =
                        values[self.code.least_heap..].iter().copied().max().map_or(0, C::index).max(self.largest);
                    let census = Census::new(values, self.largest, &self.code)?;
                    if census.is_dense(values.len(), &self.code) {
                        self.dense = Some(Dense::new(values, &self.code, budget)?);
                        continue;
                    }
                    Tuning::new(values, census, old, &self.code, budget)?
                }
            };
            lease.reserve(values, tuning.block)?;
            if let Some(value) = tuning.advance(values, &self.code) {
                self.largest = value;
                return Ok(());
            }
            self.tuned = Some(tuning);
        }
        Ok(())
    }
}

impl Filler for Breaker {
    fn extend(&mut self, heaps: &mut Heaps, length: usize, context: &mut Context) -> Result<()> {
        plain::extend(&self.code, heaps, length.min(self.first_block()), context.budget)?;
        if heaps.cells.len() >= length {
            return Ok(());
        }
        let budget = context.budget;
        let mut pool = std::mem::take(&mut self.pool);
        let outcome = pool.run(budget.threads(), || self.extend_by_blocks(heaps, length, budget));
        self.pool = pool;
        outcome
    }

    fn describe(&self, budget: &Budget) -> String {
        let shape = format!("the take-and-break kernel ({})", self.code.describe());
        let (instructions, threads) = (budget.instructions().name(), budget.threads());
        let Some(Tuning { classes, finisher, .. }) = &self.tuned else {
            let dense =
                format!("{shape}; too many rare heaps, so all splits are searched; {instructions}, threads: {threads}");
            return if self.dense.is_some() { dense } else { shape };
        };
        let parity = if classes.take_parity.is_some() { " and the heap's parity" } else { "" };
        let rare = finisher.rare_heaps.len();
        format!(
            "{shape}; {rare} rare heaps under the mask {:#b}{parity}; {instructions}, threads: {threads}",
            classes.mask
        )
    }
}

/// The least heap that every split allows as a part.
fn first_part(code: &HeapCode) -> usize {
    code.splits.iter().map(|split| split.least).max().unwrap_or(0)
}

/// The best split of a table's values into rare and common.
struct Census {
    classes: Classes,
    rare_heaps: Vec<usize>,
    /// The words of ranks that are worth marking.
    words: usize,
}

impl Census {
    fn new<C: Cell>(values: &[C], largest: usize, code: &HeapCode) -> Result<Census> {
        let (length, first_part, capacity) = (values.len(), first_part(code), (largest + 1).next_power_of_two().max(2));
        if capacity > LARGEST_CAPACITY {
            return Err(off_shape());
        }
        let classes = Classes::choose(values, first_part, capacity, code);
        let rare_heaps =
            (first_part..length).filter(|&heap| classes.index(heap, values[heap].index()) == RARE).collect();
        let recent = &values[first_part.max(length - length / 8).max(length.saturating_sub(1 << 16))..];
        Ok(Census { words: words_to_mark(recent, &classes), classes, rare_heaps })
    }

    fn is_dense(&self, length: usize, code: &HeapCode) -> bool {
        marking_cycles(self.rare_heaps.len(), self.words, code) > dense_cycles(length, code)
    }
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

impl Tuning {
    fn new<C: Cell>(
        values: &[C],
        Census { classes, rare_heaps, words }: Census,
        old: Option<Tuning>,
        code: &HeapCode,
        budget: &Budget,
    ) -> Result<Tuning> {
        let (length, first_part, level) = (values.len(), first_part(code), budget.instructions().level());
        let is_rare = |&heap: &usize| classes.index(heap, values[heap].index()) == RARE;
        let mut lease = budget.lease();
        lease.grow((4 << 20) + 64 * rare_heaps.len() * code.splits.len())?;
        let cycles = marking_cycles(rare_heaps.len(), words, code);
        let is_unsettled = rare_heaps.last().is_some_and(|&last| 2 * last > length);

        // Long blocks spare the threads some meetings; short ones leave more of the rare heaps to the scout.
        let far_heaps = rare_heaps.iter().filter(|&&heap| heap >= 2 * LANES).count();
        let most = if far_heaps > 256 { 1 } else { (4096 / (64 + rare_heaps.len() * code.splits.len())).clamp(4, 32) };
        let block = LANES * (length / (12 * LANES)).clamp(1, most);
        let known = length - block;
        let from = |reach: usize, end: usize| first_part.max(end.saturating_sub(reach));
        let farthest =
            if is_unsettled { 2 * length } else { rare_heaps.last().map_or(0, |last| last + code.largest_take()) };
        let reach = if farthest < 2 * block { 0 } else { farthest.min(VECTOR_REACH) };
        let learnt = old.filter(|old| old.classes.mask == classes.mask).map(|old| old.scout.plan.efforts);
        let (plan, planes) = Plan::new(
            values,
            learnt.unwrap_or_default(),
            [first_part, from(witnesses::REACH, known)],
            2 * block,
            &classes,
            code,
        );
        let take = code.splits[0].take;
        // Equal parts give the value 0, which is no move where they must differ.
        let candidates = (first_part.max(2 * block)..known)
            .filter(|&heap| !is_rare(&heap) && (!code.splits[0].is_unequal || 2 * heap + take < length));
        let samples: Vec<RarePart> = candidates
            .take(plan.sample_size())
            .map(|heap| RarePart::new(heap + take, classes.rank(values[heap].index())))
            .collect();
        let reach = samples.last().map_or(reach, |last| reach.max(last.offset as usize));
        let is_parallel = budget.may_share_work();
        let mut scout = Scout {
            level,
            ranks: Ranks::new(from(reach, known), reach),
            planes,
            plan,
            parts: Vec::new(),
            samples,
            words,
            is_parallel,
        };
        scout.ranks.append(&values[from(reach, known)..known], &classes);
        scout.planes.append(&values[from(witnesses::REACH, known)..known]);

        let mut finisher =
            Finisher::new(&classes, words, (level, first_part), Ranks::new(from(2 * block, length), 2 * block));
        finisher.ceiling = classes.capacity.min(C::NONE.index());
        finisher.ranks.append(&values[from(2 * block, length)..], &classes);
        let mut singles: Vec<Single> =
            code.takes.iter().flat_map(Clone::clone).map(|offset| Single { offset, value: 0 }).collect();
        // Vectors have a cost of their own, which a few rare heaps do not repay.
        let least_vector = if rare_heaps.iter().filter(|&&heap| heap >= 60).count() > 4 { 64 } else { 2 * block };
        for split in &code.splits {
            let single = |heap: usize| Single { offset: heap + split.take, value: values[heap].index() };
            singles.extend((split.least..first_part).map(single));
            for single in rare_heaps.iter().copied().map(single) {
                match single.offset {
                    nearest if nearest < least_vector => singles.push(single),
                    near if near < 2 * block => finisher.parts.push(RarePart::new(near, classes.rank(single.value))),
                    _ => finisher.late.push(single),
                }
            }
        }
        finisher.set_singles(singles, values);
        finisher.rare_heaps =
            rare_heaps.into_iter().map(|heap| Single { offset: heap, value: values[heap].index() }).collect();
        let reports = vec![scout.blank_report(); block / LANES];
        let good_until = length + if is_unsettled { length / 2 } else { 2 * length };
        let mut tuning = Tuning {
            classes,
            finisher,
            scout,
            block,
            cycles,
            reports: [reports.clone(), reports],
            length,
            good_until,
            _lease: lease,
        };
        tuning.hand_over();
        tuning.scout.survey(&tuning.classes, length, &mut tuning.reports[0]);
        Ok(tuning)
    }

    /// Tells the scout of the late rare heaps that it can reach. Returns them.
    fn hand_over(&mut self) -> Vec<Single> {
        let reach = self.scout.ranks.reach();
        let (reached, beyond): (Vec<Single>, Vec<Single>) =
            self.finisher.late.iter().partition(|late| late.offset <= reach);
        self.scout.parts.extend(reached.iter().map(|late| RarePart::new(late.offset, self.classes.rank(late.value))));
        self.finisher.late = beyond;
        reached
    }

    /// Appends one block. Returns the value that stopped it, if one did.
    fn advance<C: Cell>(&mut self, values: &mut Vec<C>, code: &HeapCode) -> Option<usize> {
        // The next block was surveyed without the newest rare heaps, so the finisher marks them once more.
        let handed = self.hand_over();
        let kept = self.finisher.late.len();
        self.finisher.late.extend(&handed);
        let Tuning { classes, finisher, scout, block, reports: [present, next], .. } = self;
        let (newest, following, is_parallel) =
            (values[values.len() - *block..].to_vec(), values.len() + *block, scout.is_parallel);
        let mut finish = || finisher.finish(values, present, classes, code);
        let mut survey = || {
            scout.learn(&newest, classes);
            scout.survey(classes, following, next);
        };
        let (stopped, ()) = if is_parallel { threads::join(finish, survey) } else { (finish(), survey()) };
        self.finisher.late.drain(kept..kept + handed.len());
        self.scout.plan.adapt(&mut self.finisher.searched, self.reports[0].len(), is_parallel);
        self.reports.swap(0, 1);
        self.length = values.len();
        stopped
    }
}

/// Enough words of ranks for nearly all of the recent values.
fn words_to_mark<C: Cell>(recent: &[C], classes: &Classes) -> usize {
    let mut counts = [0; LARGEST_CAPACITY / 128 + 1];
    recent.iter().for_each(|value| counts[usize::from(classes.rank(value.index())) / 64] += 1);
    // Marking one heap the slow way costs as much as this many words for it.
    const SLOW: usize = 40;
    (1..=MOST_WORDS)
        .min_by_key(|&words| words * recent.len() + SLOW * counts[words..].iter().sum::<usize>())
        .unwrap_or(1)
}
