//! A search that asks "is the value n?" and stops at the first refutation (Lemoine and Viennot, "Nimbers are
//! inevitable"), for any game whose positions have keys of a few words.
//!
//! The work of several threads varies from run to run, and no choice may depend on it. So a question that has a limit
//! of steps is searched by one thread, in a table that the others never write to.

mod facts;
mod journal;
mod options;
mod round;
mod table;
mod worker;

use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;

use self::facts::Facts;
use self::journal::Journal;
pub(crate) use self::options::{Lister, Options, Probe, Space};
use self::round::{Round, claims_for};
use self::table::Table;
use super::table::Checkpoint;
use crate::base::{Bits, Budget, Result};

pub(crate) const LARGEST_VALUE: u32 = Facts::LARGEST_VALUE;

const FIRST_TABLE_BYTES: usize = 32 << 10;
const GROWTH: usize = 4;
/// About a millisecond, after which more threads are worth starting.
const POSITIONS_ALONE: u64 = 1000;
/// Past this many times its capacity, a table that cannot grow forgets faster than an exhaustive search can learn.
const MOST_TURNOVER: u64 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    Value,
    Is(u32),
}

impl Question {
    #[inline(always)]
    fn is_answered_by(self, facts: Facts) -> bool {
        match self {
            Question::Value => facts.value().is_some(),
            Question::Is(value) => facts.answer(value).is_some(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Refuting,
    /// Where values are large, testing them one by one would list the same options again and again. Only the question
    /// whether a position is lost stops early.
    Exhaustive,
}

/// The limits of a question, and the checkpoint if it belongs to this search.
pub(crate) struct Terms<'t> {
    pub budget: &'t Budget,
    pub checkpoint: Option<&'t mut Checkpoint>,
}

pub(crate) struct Refutation<const WORDS: usize> {
    style: Style,
    counted: Option<Table<WORDS>>,
    shared: Option<Table<WORDS>>,
    /// The answers to the questions that were asked from outside, which are the same for any threads.
    answers: HashMap<Bits<WORDS>, Facts>,
}

impl<const WORDS: usize> Refutation<WORDS> {
    pub fn new(style: Style) -> Self {
        Refutation { style, counted: None, shared: None, answers: HashMap::default() }
    }

    /// The value of a sum, if earlier questions or a search with counted steps have given that of each part.
    pub fn known(&self, parts: &[Bits<WORDS>]) -> Option<u32> {
        parts.iter().try_fold(0, |total, &part| Some(total ^ self.recalled(part).value()?))
    }

    fn recalled(&self, key: Bits<WORDS>) -> Facts {
        let counted = self.counted.as_ref().map(|table| table.get(key));
        self.answers.get(&key).copied().unwrap_or_default().and(counted.unwrap_or_default())
    }

    pub fn value(&mut self, space: &dyn Space<WORDS>, parts: &[Bits<WORDS>], terms: &mut Terms) -> Result<u32> {
        parts.iter().try_fold(0, |total, &part| {
            Ok(total ^ self.ask(space, part, Question::Value, terms)?.value().unwrap_or_default())
        })
    }

    /// The costliest part should come last, since it is only tested.
    pub fn has_value(
        &mut self,
        space: &dyn Space<WORDS>,
        parts: &[Bits<WORDS>],
        value: u32,
        terms: &mut Terms,
    ) -> Result<bool> {
        let Some((&last, others)) = parts.split_last() else { return Ok(value == 0) };
        let wanted = value ^ self.value(space, others, terms)?;
        Ok(self.ask(space, last, Question::Is(wanted), terms)?.answer(wanted) == Some(true))
    }

    fn ask(
        &mut self,
        space: &dyn Space<WORDS>,
        key: Bits<WORDS>,
        question: Question,
        terms: &mut Terms,
    ) -> Result<Facts> {
        let recalled = self.recalled(key);
        if question.is_answered_by(recalled) {
            return Ok(recalled);
        }
        let facts = self.search(space, key, question, terms)?;
        let asked = match question {
            Question::Is(value) if facts.answer(value) == Some(false) => Facts::other_than(value),
            _ => facts,
        };
        self.answers.insert(key, recalled.and(asked));
        Ok(facts)
    }

    fn search(
        &mut self,
        space: &dyn Space<WORDS>,
        key: Bits<WORDS>,
        question: Question,
        terms: &mut Terms,
    ) -> Result<Facts> {
        let (style, is_counted) = (self.style, terms.budget.is_counted());
        let budget = &if is_counted { terms.budget.clone() } else { terms.budget.uncounted() };
        let checkpoint = terms.checkpoint.as_deref_mut().filter(|_| !is_counted);
        let table =
            if is_counted { self.counted_table(budget)? } else { self.shared_table(checkpoint.as_deref(), budget)? };
        let journal = Journal::new(checkpoint);
        // Other methods may follow a search with counted steps, and need memory too.
        let room = || if is_counted { budget.memory_left() / 3 } else { budget.memory_left() / 8 * 7 };
        let mut has_paused = false;
        loop {
            let searched = table.searched.load(Relaxed);
            let larger = room().min(GROWTH * table.bytes());
            let may_grow = larger > table.bytes() + table.bytes() / 2;
            if may_grow && searched >= table.capacity() / 2 {
                *table = table.copied(larger, budget)?;
                continue;
            }
            let ends_at = match style {
                _ if may_grow => table.capacity() / 2,
                Style::Exhaustive if searched >= MOST_TURNOVER * table.capacity() => return Err(budget.out_of_memory()),
                Style::Exhaustive => MOST_TURNOVER * table.capacity(),
                Style::Refuting => u64::MAX,
            };
            let is_young = searched < POSITIONS_ALONE;
            let threads = if is_counted || is_young { 1 } else { budget.threads() };
            let round = Round {
                space,
                style,
                table,
                budget,
                ends_at: if is_young { ends_at.min(POSITIONS_ALONE) } else { ends_at },
                keep: &|key, facts| journal.add(key, facts),
                claims: claims_for(threads),
                is_over: false.into(),
            };
            let answer = round.run(key, question, threads);
            // The last round may have had little left to do, and then has not kept the answer itself.
            if let Ok(Some(facts)) = answer
                && has_paused
                && space.is_lasting(key)
            {
                journal.add(key, Facts::default().after(searched).and(facts))?;
            }
            if let Some(facts) = journal.save().and(answer)? {
                return Ok(facts);
            }
            has_paused = true;
        }
    }

    fn counted_table(&mut self, budget: &Budget) -> Result<&mut Table<WORDS>> {
        let table = self.counted.take().map_or_else(|| Table::new(FIRST_TABLE_BYTES, budget), Ok)?;
        Ok(self.counted.insert(table))
    }

    /// It starts with what the other table and the checkpoint hold.
    fn shared_table(&mut self, checkpoint: Option<&Checkpoint>, budget: &Budget) -> Result<&mut Table<WORDS>> {
        if let Some(table) = self.shared.take() {
            return Ok(self.shared.insert(table));
        }
        let bytes = checkpoint.map_or(0, journal::room_for).max(FIRST_TABLE_BYTES);
        let within_limit = |bytes: usize| bytes.min(budget.memory_left() / 2);
        let table = match &self.counted {
            Some(counted) => counted.copied(within_limit(bytes.max(counted.bytes())), budget)?,
            None => Table::new(within_limit(bytes), budget)?,
        };
        checkpoint.into_iter().try_for_each(|checkpoint| journal::restore(checkpoint, &table))?;
        Ok(self.shared.insert(table))
    }
}
