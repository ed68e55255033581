//! A scout and a finisher that are fitted to one census, and how they share the work.
//!
//! The [`Scout`] does all for a block that needs only older blocks, while the [`Finisher`] goes through the block
//! before it in order. The constants here decide only how fast that is, never a value.

use fearless_simd::Level;

use super::census::Census;
use super::classes::{Classes, RARE};
use super::finisher::{Finisher, Single};
use super::first_part;
use super::marks::{Ranks, RarePart};
use super::scout::{Report, Scout};
use super::witnesses::{self, LANES, Plan};
use crate::base::message::EngineText;
use crate::base::{Budget, Lease, Result, threads};
use crate::engine::table::cells::Cell;
use crate::shape::HeapCode;

/// The scout lacks the block that it surveys and the one that is being finished, so nearer parts are the finisher's.
const BLOCKS_OF_LAG: usize = 2;
/// The scout keeps the ranks of at most so many heaps. Rare heaps above this are marked one heap at a time.
const VECTOR_REACH: usize = 1 << 20;

/// Room for the planes, ranks and reports, and for the lists that have an entry for each split with a rare part.
const FIXED_BYTES: usize = 4 << 20;
const BYTES_PER_RARE_SPLIT: usize = 64;

// Long blocks spare the threads some meetings; short ones leave more of the rare heaps to the scout. A block's length
// is counted in reports, which cover `LANES` heaps each.
/// With more rare heaps than this that the scout could take, the block is as short as can be.
const MANY_FAR_HEAPS: usize = 256;
/// Otherwise a block gets about this much work, so that cheaper heaps make longer blocks. The unit is a split with a
/// rare part in one report.
const WORK_PER_BLOCK: usize = 4096;
/// What a report costs in that unit beside those splits.
const WORK_PER_REPORT: usize = 64;
/// Enough reports to share out among threads, and few enough to stay in the cache.
const FEWEST_REPORTS: usize = 4;
const MOST_REPORTS: usize = 32;
/// A block is at most one part in so many of the table, so that most splits lie within the scout's reach.
const BLOCKS_PER_TABLE: usize = 12;

/// A vector marks 64 heaps at once, so the other part of each must lie before them all.
const LEAST_VECTOR_OFFSET: usize = 64;
/// About the least rare heap that has such an offset, once a take is added.
const LEAST_VECTOR_HEAP: usize = 60;
/// Vectors have a cost of their own, which so few rare heaps do not repay.
const FEW_VECTOR_HEAPS: usize = 4;

pub(super) struct Tuning {
    classes: Classes,
    finisher: Finisher,
    scout: Scout,
    /// The heaps in a block.
    pub block: usize,
    /// What a heap costs.
    pub cycles: usize,
    /// The reports on the block that is finished next, and room for those on the one after it.
    reports: Vec<Report>,
    later_reports: Vec<Report>,
    /// The length of the table when this was last used, and the length at which to tune again.
    length: usize,
    good_until: usize,
    _lease: Lease,
}

impl Tuning {
    pub fn new<C: Cell>(
        values: &[C],
        census: Census,
        old: Option<Tuning>,
        code: &HeapCode,
        budget: &Budget,
    ) -> Result<Tuning> {
        let mut lease = budget.lease();
        lease.grow(FIXED_BYTES + BYTES_PER_RARE_SPLIT * census.rare_splits(code))?;
        let length = values.len();
        let block = block_length(length, &census, code);
        // What the old scout learnt holds as long as the same values are rare.
        let efforts = old.filter(|old| old.classes.mask == census.classes.mask).map(|old| old.scout.plan.efforts);
        let setup = Setup { values, census: &census, code, block, level: budget.instructions().level() };
        let scout = setup.scout(efforts.unwrap_or_default(), budget.may_share_work());
        let finisher = setup.finisher();
        let reports = vec![scout.blank_report(); block / LANES];
        // A census reads the whole table, so it is repeated only after growth in proportion: sooner if it may change.
        let growth = if census.is_unsettled(length) { length / 2 } else { 2 * length };
        let mut tuning = Tuning {
            cycles: census.cycles(code),
            classes: census.classes,
            finisher,
            scout,
            block,
            later_reports: reports.clone(),
            reports,
            length,
            good_until: length + growth,
            _lease: lease,
        };
        tuning.hand_over();
        tuning.scout.survey(&tuning.classes, length, &mut tuning.reports);
        Ok(tuning)
    }

    /// Whether it can append the next block to a table of this length.
    pub fn serves(&self, length: usize) -> bool {
        self.length == length && length < self.good_until
    }

    /// Its classes and their rare heaps, if it has seen all of a table of this length.
    pub fn classes_of(&self, length: usize) -> Option<(&Classes, Vec<usize>)> {
        (self.length == length)
            .then(|| (&self.classes, self.finisher.rare_heaps.iter().map(|rare| rare.offset).collect()))
    }

    pub fn describe(&self) -> EngineText {
        let mask = format!("{:#b}", self.classes.mask);
        match (self.finisher.rare_heaps.len(), self.classes.take_parity) {
            (1, None) => EngineText::OneRareHeap { mask },
            (count, None) => EngineText::RareHeaps { count, mask },
            (1, Some(_)) => EngineText::OneRareHeapWithParity { mask },
            (count, Some(_)) => EngineText::RareHeapsWithParity { count, mask },
        }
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
    pub fn advance<C: Cell>(&mut self, values: &mut Vec<C>, code: &HeapCode) -> Option<usize> {
        // The next block was surveyed without the newest rare heaps, so the finisher marks them once more.
        let handed = self.hand_over();
        let kept = self.finisher.late.len();
        self.finisher.late.extend(&handed);

        let newest = values[values.len() - self.block..].to_vec();
        let later_block = values.len() + self.block;
        let is_parallel = self.scout.is_parallel;
        let Tuning { classes, finisher, scout, reports, later_reports, .. } = self;
        let mut finish = || finisher.finish(values, reports, classes, code);
        let mut survey = || {
            scout.learn(&newest, classes);
            scout.survey(classes, later_block, later_reports);
        };
        let (too_large, ()) = if is_parallel { threads::join(finish, survey) } else { (finish(), survey()) };

        self.finisher.late.drain(kept..kept + handed.len());
        self.scout.plan.adapt(&mut self.finisher.searched, self.reports.len(), is_parallel);
        std::mem::swap(&mut self.reports, &mut self.later_reports);
        self.length = values.len();
        too_large
    }
}

/// The heaps in a block, for a table of this length.
fn block_length(length: usize, census: &Census, code: &HeapCode) -> usize {
    let most_reports = if census.rare_heaps_from(BLOCKS_OF_LAG * LANES) > MANY_FAR_HEAPS {
        1
    } else {
        (WORK_PER_BLOCK / (WORK_PER_REPORT + census.rare_splits(code))).clamp(FEWEST_REPORTS, MOST_REPORTS)
    };
    LANES * (length / (BLOCKS_PER_TABLE * LANES)).clamp(1, most_reports)
}

/// What the scout and the finisher are both made from.
struct Setup<'a, C> {
    values: &'a [C],
    census: &'a Census,
    code: &'a HeapCode,
    block: usize,
    level: Level,
}

impl<C: Cell> Setup<'_, C> {
    /// The least offset that the scout can take.
    fn lag(&self) -> usize {
        BLOCKS_OF_LAG * self.block
    }

    /// The first heap that is at most `reach` before `end`, and may be a part of any split.
    fn first_within(&self, reach: usize, end: usize) -> usize {
        first_part(self.code).max(end.saturating_sub(reach))
    }

    /// A scout that knows all but the last block.
    fn scout(&self, efforts: Vec<f32>, is_parallel: bool) -> Scout {
        let (values, classes) = (self.values, &self.census.classes);
        let known = values.len() - self.block;
        let first_in_planes = self.first_within(witnesses::REACH, known);
        let (plan, mut planes) =
            Plan::new(values, efforts, first_part(self.code), first_in_planes, self.lag(), classes, self.code);
        planes.append(&values[first_in_planes..known]);

        let samples = self.samples(plan.sample_size(), known);
        let reach = self.reach_of_rare_heaps().max(samples.last().map_or(0, |last| last.offset as usize));
        let first_ranked = self.first_within(reach, known);
        let mut ranks = Ranks::new(first_ranked, reach);
        ranks.append(&values[first_ranked..known], classes);
        Scout {
            level: self.level,
            ranks,
            planes,
            plan,
            parts: Vec::new(),
            samples,
            words: self.census.words,
            is_parallel,
        }
    }

    /// How far back the scout must keep ranks for the rare heaps, with room for those that are still to come.
    fn reach_of_rare_heaps(&self) -> usize {
        let length = self.values.len();
        let farthest = if self.census.is_unsettled(length) {
            2 * length
        } else {
            self.census.rare_heaps.last().map_or(0, |last| last + self.code.largest_take())
        };
        if farthest < self.lag() { 0 } else { farthest.min(VECTOR_REACH) }
    }

    /// Up to `count` common heaps below `end` that the scout can take, as parts of the first kind of split.
    fn samples(&self, count: usize, end: usize) -> Vec<RarePart> {
        let (values, classes, split) = (self.values, &self.census.classes, &self.code.splits[0]);
        let is_common = |heap: usize| classes.index(heap, values[heap].index()) != RARE;
        // Equal parts give the value 0, which is no move where they must differ.
        let is_always_a_move = |heap: usize| !split.is_unequal || 2 * heap + split.take < values.len();
        (first_part(self.code).max(self.lag())..end)
            .filter(|&heap| is_common(heap) && is_always_a_move(heap))
            .take(count)
            .map(|heap| RarePart::new(heap + split.take, classes.rank(values[heap].index())))
            .collect()
    }

    /// A finisher that knows all the heaps.
    fn finisher(&self) -> Finisher {
        let (values, classes) = (self.values, &self.census.classes);
        let first_ranked = self.first_within(self.lag(), values.len());
        let mut ranks = Ranks::new(first_ranked, self.lag());
        ranks.append(&values[first_ranked..], classes);
        let mut finisher = Finisher::new(classes, self.census.words, self.level, first_part(self.code), ranks);
        finisher.ceiling = classes.capacity.min(C::NONE.index());
        self.share_out_options(&mut finisher);
        finisher.rare_heaps =
            self.census.rare_heaps.iter().map(|&heap| Single { offset: heap, value: values[heap].index() }).collect();
        finisher
    }

    /// Sorts the takes and the splits with a small or rare part by how far back they look: the nearest are marked one
    /// heap at a time, the next by the finisher's vectors, and the rest wait for the scout.
    fn share_out_options(&self, finisher: &mut Finisher) {
        let are_vectors_worthwhile = self.census.rare_heaps_from(LEAST_VECTOR_HEAP) > FEW_VECTOR_HEAPS;
        let least_vector_offset = if are_vectors_worthwhile { LEAST_VECTOR_OFFSET } else { self.lag() };
        let takes = self.code.takes.iter().flat_map(Clone::clone);
        let mut singles: Vec<Single> = takes.map(|offset| Single { offset, value: 0 }).collect();
        for split in &self.code.splits {
            let with_part = |heap: usize| Single { offset: heap + split.take, value: self.values[heap].index() };
            singles.extend((split.least..first_part(self.code)).map(with_part));
            for option in self.census.rare_heaps.iter().copied().map(with_part) {
                if option.offset < least_vector_offset {
                    singles.push(option);
                } else if option.offset < self.lag() {
                    finisher.parts.push(RarePart::new(option.offset, self.census.classes.rank(option.value)));
                } else {
                    finisher.late.push(option);
                }
            }
        }
        finisher.set_singles(singles, self.values);
    }
}
