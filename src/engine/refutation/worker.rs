//! One thread of the search.
//!
//! A position has the value n exactly when no option has that value, and some option has each smaller one. So one
//! option of value n refutes it, and the others need no look.

use std::sync::atomic::Ordering::Relaxed;

use super::facts::{Facts, WINDOW};
use super::options::{Lister, Options, Probe, Sum};
use super::round::Round;
use super::{Question, Style};
use crate::base::message::SearchText;
use crate::base::{Bits, Cause, Error, Lease, Mex, Result};

/// How often a thread looks at the limits and at what the others have found.
const POSITIONS_PER_POLL: u64 = 64;
/// How many of the oldest open questions it then looks up.
const QUESTIONS_PER_POLL: usize = 32;

/// Why a question was left unanswered.
enum Halt {
    /// Another thread has answered the open question at this depth.
    Answered(usize),
    /// The round is over.
    Paused,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

type Searched<T> = std::result::Result<T, Halt>;

pub(super) struct Worker<'r, const WORDS: usize> {
    round: &'r Round<'r, WORDS>,
    lister: Box<dyn Lister<WORDS> + 'r>,
    /// The questions under way, oldest first.
    open: Vec<(Bits<WORDS>, Question)>,
    spare: Vec<Options<WORDS>>,
    /// Covers the options of the open questions.
    lease: Lease,
    leased_options: usize,
    open_options: usize,
    searched: u64,
    mex: Mex,
}

impl<'r, const WORDS: usize> Worker<'r, WORDS> {
    pub fn new(round: &'r Round<'r, WORDS>) -> Result<Self> {
        Ok(Worker {
            round,
            lister: round.space.lister(round.budget)?,
            open: Vec::new(),
            spare: Vec::new(),
            lease: round.budget.lease(),
            leased_options: 0,
            open_options: 0,
            searched: 0,
            mex: Mex::default(),
        })
    }

    /// Facts that answer the question, or `None` if the round ends first.
    pub fn answer(mut self, key: Bits<WORDS>, question: Question) -> Result<Option<Facts>> {
        let answer = self.ask(key, question);
        self.round.table.searched.fetch_add(self.searched % POSITIONS_PER_POLL, Relaxed);
        match answer {
            Ok(facts) => Ok(Some(facts)),
            Err(Halt::Failed(error)) => Err(error),
            Err(Halt::Paused | Halt::Answered(_)) => Ok(None),
        }
    }

    #[inline(always)]
    fn value(&mut self, key: Bits<WORDS>) -> Searched<u32> {
        Ok(self.ask(key, Question::Value)?.value().unwrap_or_default())
    }

    #[inline(always)]
    fn ask(&mut self, key: Bits<WORDS>, question: Question) -> Searched<Facts> {
        let known = self.round.table.get(key);
        if question.is_answered_by(known) { Ok(known) } else { self.search(key, question, known) }
    }

    fn search(&mut self, key: Bits<WORDS>, question: Question, known: Facts) -> Searched<Facts> {
        let (depth, searched_before, options_before) = (self.open.len(), self.searched, self.open_options);
        if depth > self.round.space.longest_play() {
            return Err(Error::new(Cause::Shape, SearchText::TooDeep).into());
        }
        self.open.push((key, question));
        self.round.claim(key);
        let mut options = self.spare.pop().unwrap_or_default();
        let found = self.by_options(key, question, known, &mut options);
        options.clear();
        self.spare.push(options);
        self.open.truncate(depth);
        self.open_options = options_before;
        let answer = match found {
            Ok(facts) => self.round.learn(key, facts.after(self.searched - searched_before)).map(|()| facts),
            Err(Halt::Answered(at)) if at == depth => {
                self.round.release(key);
                return self.ask(key, question);
            }
            Err(halt) => {
                self.round.release(key);
                return Err(halt);
            }
        };
        self.round.release(key);
        Ok(answer?)
    }

    fn by_options(
        &mut self,
        key: Bits<WORDS>,
        question: Question,
        known: Facts,
        options: &mut Options<WORDS>,
    ) -> Searched<Facts> {
        self.searched += 1;
        if self.searched.is_multiple_of(POSITIONS_PER_POLL) {
            self.poll()?;
        }
        let probe = Probe { table: self.round.table, question };
        if let Some(value) = self.lister.list(key, options, &probe)? {
            return Ok(Facts::exactly(value));
        }
        if question.is_answered_by(options.ruled_out) || probe.is_refuted(options, options.sums.len()) {
            return Ok(options.ruled_out);
        }
        self.make_room(options.len())?;
        let mut known = known.and(self.add_cheaper_parts(options)?);
        if question.is_answered_by(known) {
            return Ok(known);
        }
        let sums = &mut options.sums;
        let tested_below = self.round.style.tested_below(question);
        if tested_below > 0 {
            sums.retain(|sum| sum.facts.value().is_none_or(|value| value ^ sum.rest >= tested_below));
            sums.sort_unstable_by_key(|sum| sum.cost + sum.penalty);
        }
        // One option refutes the value that was asked about, so it comes before those below it.
        if let Question::Is(value) = question
            && value < tested_below
            && self.has_option(sums, value)?
        {
            return Ok(known.and(Facts::other_than(value)));
        }
        for value in 0..tested_below {
            if known.answer(value).is_none() && (question == Question::Is(value) || !self.has_option(sums, value)?) {
                return Ok(Facts::exactly(value));
            }
            known = known.and(Facts::other_than(value));
        }
        self.mex_from(sums, tested_below).map(Facts::exactly)
    }

    fn make_room(&mut self, options: usize) -> Result<()> {
        // A vector may be half empty.
        self.open_options += 2 * options;
        if self.open_options > self.leased_options {
            self.leased_options = self.open_options + self.open_options / 4;
            self.lease.resize(self.leased_options * size_of::<Sum<WORDS>>())?;
        }
        Ok(())
    }

    /// Returns what the options rule out once those are evaluated.
    fn add_cheaper_parts(&mut self, options: &mut Options<WORDS>) -> Searched<Facts> {
        for &(option, part) in &options.cheaper {
            options.sums[option].rest ^= self.value(part)?;
        }
        Ok(options
            .cheaper
            .iter()
            .fold(options.ruled_out, |all, &(option, _)| all.and(options.sums[option].ruled_out())))
    }

    /// An option that another thread is working on comes last.
    fn has_option(&mut self, sums: &mut [Sum<WORDS>], value: u32) -> Searched<bool> {
        for is_last_pass in [false, true] {
            let mut has_skipped = false;
            for sum in sums.iter_mut() {
                let question = Question::Is(value ^ sum.rest);
                if !question.is_answered_by(sum.facts) {
                    if !is_last_pass && self.round.is_claimed(sum.part) {
                        has_skipped = true;
                        continue;
                    }
                    sum.facts = self.ask(sum.part, question)?;
                }
                if sum.facts.answer(value ^ sum.rest) == Some(true) {
                    return Ok(true);
                }
            }
            if !has_skipped {
                break;
            }
        }
        Ok(false)
    }

    /// The least value from `least` on that no option has.
    fn mex_from(&mut self, sums: &mut [Sum<WORDS>], least: u32) -> Searched<u32> {
        for is_last_pass in [false, true] {
            for sum in sums.iter_mut().filter(|sum| sum.facts.value().is_none()) {
                if is_last_pass || !self.round.is_claimed(sum.part) {
                    sum.facts = self.ask(sum.part, Question::Value)?;
                }
            }
        }
        let values = sums.iter().map(|sum| (sum.facts.value().unwrap_or_default() ^ sum.rest).wrapping_sub(least));
        match self.mex.of(values.map(u64::from)) + u64::from(least) {
            value if value <= Facts::LARGEST_VALUE.into() => Ok(value as u32),
            _ => Err(Error::new(Cause::Shape, SearchText::TooDeep).into()),
        }
    }

    #[cold]
    fn poll(&mut self) -> Searched<()> {
        if !self.round.goes_on(POSITIONS_PER_POLL)? {
            return Err(Halt::Paused);
        }
        let is_answered = |&(key, question): &(_, Question)| question.is_answered_by(self.round.table.get(key));
        let watched = if self.round.is_shared() { QUESTIONS_PER_POLL } else { 0 };
        self.open.iter().take(watched).position(is_answered).map_or(Ok(()), |depth| Err(Halt::Answered(depth)))
    }
}

impl Style {
    /// The values below this are tested one by one. For a larger one, every option is evaluated.
    fn tested_below(self, question: Question) -> u32 {
        match (self, question) {
            (Style::Refuting, _) => WINDOW,
            (Style::Exhaustive, Question::Is(0)) => 1,
            (Style::Exhaustive, _) => 0,
        }
    }
}
