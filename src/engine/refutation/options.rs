//! What a game tells the search: the options of a position, each as a sum of parts with keys.

use super::Question;
use super::facts::Facts;
use super::table::Table;
use crate::base::{Bits, Budget, Result};

/// A game whose positions have keys, none of which is empty. Positions with the same key have the same value.
pub(crate) trait Space<const WORDS: usize>: Sync {
    /// One for each thread.
    fn lister<'a>(&'a self, budget: &'a Budget) -> Result<Box<dyn Lister<WORDS> + 'a>>;

    /// The search gives up on a longer play, which may be a cycle.
    fn longest_play(&self) -> usize;

    /// Whether the key means the same in another run.
    fn is_lasting(&self, _key: Bits<WORDS>) -> bool {
        true
    }
}

pub(crate) trait Lister<const WORDS: usize> {
    /// Adds the options and charges for them, or returns the value if that is known some other way.
    /// It may stop once `probe` has found a refutation.
    fn list(&mut self, key: Bits<WORDS>, options: &mut Options<WORDS>, probe: &Probe<WORDS>) -> Result<Option<u32>>;
}

/// Most positions are refuted by an option that the table holds, so a lister can ask before it has listed them all.
pub(crate) struct Probe<'p, const WORDS: usize> {
    pub(super) table: &'p Table<WORDS>,
    pub(super) question: Question,
}

impl<const WORDS: usize> Probe<'_, WORDS> {
    /// Looks up the options below `end`, which must have all their parts, but for those that were looked up before.
    #[inline(always)]
    pub fn is_refuted(&self, options: &mut Options<WORDS>, end: usize) -> bool {
        let Options { sums, cheaper, looked_up, ruled_out } = options;
        let first = std::mem::replace(looked_up, end);
        let mut touched = 0;
        for sum in &sums[first..end] {
            touched ^= self.table.touch(sum.part);
        }
        // The processor waits for all those words at once.
        std::hint::black_box(touched);
        let older = cheaper.iter().rposition(|&(option, _)| option < first).map_or(0, |last| last + 1);
        let mut kept = older;
        for at in older..cheaper.len() {
            let (option, part) = cheaper[at];
            match self.table.get(part).value() {
                Some(value) => sums[option].rest ^= value,
                None => (sums[option].lacks_a_part, cheaper[kept], kept) = (true, (option, part), kept + 1),
            }
        }
        cheaper.truncate(kept);
        for sum in &mut sums[first..end] {
            sum.facts = if sum.part.is_empty() { Facts::exactly(0) } else { self.table.get(sum.part) };
            ruled_out.0 |= sum.ruled_out().0 * u32::from(!sum.lacks_a_part);
        }
        self.question.is_answered_by(*ruled_out)
    }
}

/// One option. Only its costliest part is searched for a given value; the others are evaluated first.
#[derive(Clone, Copy)]
pub(super) struct Sum<const WORDS: usize> {
    /// Empty if the value of every part is known.
    pub part: Bits<WORDS>,
    pub cost: u32,
    pub penalty: u32,
    /// The xor of the values of the other parts.
    pub rest: u32,
    /// Whether the table did not hold one of those.
    pub lacks_a_part: bool,
    pub facts: Facts,
}

impl<const WORDS: usize> Sum<WORDS> {
    /// What this option tells of the position that has it.
    #[inline(always)]
    pub fn ruled_out(&self) -> Facts {
        Facts::other_than(self.facts.value().map_or(u32::MAX, |value| value ^ self.rest))
    }
}

#[derive(Default)]
pub(crate) struct Options<const WORDS: usize> {
    pub(super) sums: Vec<Sum<WORDS>>,
    /// The parts whose values are still to be added to a sum, with its index.
    pub(super) cheaper: Vec<(usize, Bits<WORDS>)>,
    looked_up: usize,
    /// What the options that were looked up tell.
    pub(super) ruled_out: Facts,
}

impl<const WORDS: usize> Options<WORDS> {
    /// Adds options that leave nothing so far. They are tried by their penalty plus the cost of their costliest part.
    #[inline(always)]
    pub fn add(&mut self, penalties: impl Iterator<Item = u32>) {
        let empty =
            Sum { part: Bits::EMPTY, cost: 0, penalty: 0, rest: 0, lacks_a_part: false, facts: Facts::default() };
        self.sums.extend(penalties.map(|penalty| Sum { penalty, ..empty }));
    }

    #[inline(always)]
    pub fn add_part(&mut self, option: usize, mut part: Bits<WORDS>, cost: u32) {
        let sum = &mut self.sums[option];
        if cost >= sum.cost {
            sum.cost = cost;
            std::mem::swap(&mut sum.part, &mut part);
        }
        if !part.is_empty() {
            self.cheaper.push((option, part));
        }
    }

    /// For a game in which every play ends, so that two equal parts cancel unseen.
    #[inline(always)]
    pub fn add_or_cancel_part(&mut self, option: usize, part: Bits<WORDS>, cost: u32) {
        let sum = &mut self.sums[option];
        if sum.part == part {
            (sum.part, sum.cost) = (Bits::EMPTY, 0);
        } else {
            self.add_part(option, part, cost);
        }
    }

    pub fn len(&self) -> usize {
        self.sums.len() + self.cheaper.len()
    }

    pub fn clear(&mut self) {
        self.sums.clear();
        self.cheaper.clear();
        (self.looked_up, self.ruled_out) = Default::default();
    }
}
