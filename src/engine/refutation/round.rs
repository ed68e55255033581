//! What the threads of a search share, until the question is answered or the table has to grow.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::facts::Facts;
use super::journal::Journal;
use super::table::{Table, hash};
use super::worker::Worker;
use super::{Question, Space, Style};
use crate::base::{Bits, Budget, Result, threads, unit};

/// Far more than the positions that are open at once, so that two of them seldom share a claim.
const CLAIMS: usize = 1 << 12;
/// The frames of one open question, with room to spare for a build that is not optimised.
const STACK_PER_QUESTION: usize = 2 << 10;
/// What the interpreter asks for before a call, and more.
const STACK_TO_LIST: usize = 8 << 20;

pub(super) struct Round<'r, const WORDS: usize> {
    pub space: &'r dyn Space<WORDS>,
    pub style: Style,
    pub table: &'r Table<WORDS>,
    pub budget: &'r Budget,
    /// It ends once so many positions were searched for the table.
    pub ends_at: u64,
    /// Takes the facts that belong in a checkpoint.
    pub keep: &'r (dyn Fn(Bits<WORDS>, Facts) -> Result<()> + Sync),
    /// The hashes of positions that some thread is working on. They only steer the others. Empty for one thread.
    pub claims: Vec<AtomicU32>,
    pub is_over: AtomicBool,
}

pub(super) fn claims_for(threads: usize) -> Vec<AtomicU32> {
    (0..if threads > 1 { CLAIMS } else { 0 }).map(|_| AtomicU32::new(0)).collect()
}

impl<const WORDS: usize> Round<'_, WORDS> {
    /// Every thread takes up the whole question, and they keep out of each other's way.
    pub fn run(self, key: Bits<WORDS>, question: Question, threads: usize) -> Result<Option<Facts>> {
        let answer = OnceLock::new();
        let stack = STACK_TO_LIST + self.space.longest_play() * STACK_PER_QUESTION;
        let outcome = threads::together(threads, || {
            let found = stacker::maybe_grow(stack, stack, || Worker::new(&self)?.answer(key, question));
            self.is_over.store(true, Relaxed);
            found.map(|found| found.into_iter().for_each(|facts| _ = answer.set(facts)))
        });
        answer.into_inner().map_or(outcome.map(|()| None), |facts| Ok(Some(facts)))
    }

    pub fn is_shared(&self) -> bool {
        !self.claims.is_empty()
    }

    #[inline(always)]
    fn claim_of(&self, key: Bits<WORDS>) -> Option<(&AtomicU32, u32)> {
        self.is_shared().then(|| (&self.claims[hash(key) as usize % CLAIMS], (hash(key) >> 32) as u32 | 1))
    }

    #[inline(always)]
    pub fn claim(&self, key: Bits<WORDS>) {
        self.claim_of(key).into_iter().for_each(|(claim, mark)| claim.store(mark, Relaxed));
    }

    #[inline(always)]
    pub fn release(&self, key: Bits<WORDS>) {
        self.claim_of(key).into_iter().for_each(|(claim, _)| claim.store(0, Relaxed));
    }

    #[inline(always)]
    pub fn is_claimed(&self, key: Bits<WORDS>) -> bool {
        self.claim_of(key).is_some_and(|(claim, mark)| claim.load(Relaxed) == mark)
    }

    #[inline(always)]
    pub fn learn(&self, key: Bits<WORDS>, facts: Facts) -> Result<()> {
        self.table.add(key, facts);
        if Journal::is_worth_keeping(facts) && self.space.is_lasting(key) { (self.keep)(key, facts) } else { Ok(()) }
    }

    /// Counts positions, and looks at the limits.
    pub fn goes_on(&self, positions: u64) -> Result<bool> {
        self.budget.spend(0)?;
        let searched = self.table.searched.fetch_add(positions, Relaxed) + positions;
        if searched % (1 << 14) < positions {
            self.budget.report(unit::POSITIONS, searched, None);
        }
        Ok(searched < self.ends_at && !self.is_over.load(Relaxed))
    }
}
