//! The search for laws: tabulate, guess, hold the guesses against a larger table, and try to prove them.

use std::time::{Duration, Instant};

use super::candidates::Candidates;
use super::findings::{Findings, Found, Knowledge, Support};
use super::probe::{agree, contradiction};
use super::proving::Prover;
use super::stages::Stages;
use super::subject::Subject;
use crate::base::unless_out_of_reach;
use crate::base::{Basis, Budget, Integer, Result};
use crate::engine::table::Sequence;
use crate::law::{About, Closed, Period, Shared, in_language, zeros_of};
use crate::proof::{Argument, WrittenLaw};
use crate::shape::Slice;
use crate::solver::evaluator::Evaluator;

pub(super) const BOTH: [About; 2] = [About::Values, About::Outcomes];

/// How long a search goes on once the outcomes are proved, and once there is a conjecture.
const AFTER_PROOF: Duration = Duration::from_millis(250);
const AFTER_CONJECTURE: Duration = Duration::from_millis(600);
/// A period that the Guy-Smith theorem proves so soon is taken before anything is guessed.
const FIRST_LOOK: Duration = Duration::from_millis(50);
/// What the guesses on a table are taken to cost for each cell.
const GUESSING: Duration = Duration::from_nanos(200);
/// A longer table of a take-and-break game is not read back to test a conjecture.
const MOST_REVIEWED_HEAPS: usize = 1 << 22;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// For `law`, which uses up a timeout that was chosen.
    Full,
    /// For an answer.
    Usual,
    /// For a count, which has no use for conjectures or for values.
    OutcomesProved,
}

pub(super) struct Search<'a> {
    pub budget: &'a Budget,
    effort: Effort,
    started: Instant,
    constants: Vec<i64>,
    /// The subject, and then the games that play from it reaches, unless it is the first of those.
    pub tracked: Vec<Candidates>,
    pub prover: Prover,
    pub proved: [Option<Found>; 2],
}

impl Evaluator {
    /// It stops when the budget runs out, and fails only if that leaves no table at all.
    pub(super) fn find_laws(&mut self, subject: Subject, effort: Effort, budget: &Budget) -> Result<Findings> {
        let constants = subject.constants(budget);
        let largest = constants.last().cloned().unwrap_or_default();
        let prover = Prover::new(&subject, largest.clone(), budget)?;
        let members = prover.other_subjects(&subject);
        let tracked =
            [subject].into_iter().chain(members).map(|subject| Candidates::new(Stages::new(subject, budget))).collect();
        let constants = constants.iter().filter_map(Integer::to_i64).collect();
        let mut search =
            Search { budget, effort, started: Instant::now(), constants, tracked, prover, proved: [None, None] };
        let side = self.quietly(|evaluator| search.run(evaluator))?;
        Ok(search.findings(side, largest))
    }

    /// The period of a take-and-break game, if the Guy-Smith theorem or a repeated window proves one in the time
    /// given. Also how many heaps are known.
    pub(super) fn proved_period(&mut self, subject: &Subject, budget: &Budget) -> Result<(Option<Found>, usize)> {
        let Some(slice) = self.heap_slice(subject, budget)? else { return Ok((None, 0)) };
        let found = self.with_table(&slice, budget, |table, context| {
            table.seek_period(context)?;
            let Some(sequence) = table.sequence() else { return Ok((None, 0)) };
            let found = sequence.period.zip(sequence.proof()).map(|(period, reason)| {
                let argument = Argument::Period { preperiod: period.start, period: period.length };
                Found::proved(std::sync::Arc::new(as_law(sequence, period)), reason, Some(argument))
            });
            Ok((found, sequence.len()))
        })?;
        Ok(found.unwrap_or((None, 0)))
    }

    /// The period that a table proves whose length goes beyond `heaps` only by what the rule's own numbers ask for.
    pub(super) fn period_within(&mut self, subject: &Subject, heaps: usize, budget: &Budget) -> Result<Option<Period>> {
        let Some(slice) = self.heap_slice(subject, budget)? else { return Ok(None) };
        let found = self.with_table(&slice, budget, |table, context| {
            let code = table
                .sequence()
                .filter(|sequence| sequence.may_be_periodic())
                .and_then(|sequence| sequence.code.as_ref());
            let Some(least) = code.and_then(|code| code.proof_end(0, 1)) else { return Ok(None) };
            // A table is searched for a period each time that it has doubled.
            table.value(&[(Integer::from(heaps) + Integer::from(least) + 256) * 4], context)?;
            Ok(table.sequence().and_then(|sequence| Some(as_law(sequence, sequence.period?))))
        })?;
        Ok(found.flatten())
    }

    /// The slice of a subject that is one game on one heap.
    pub(super) fn heap_slice(&self, subject: &Subject, budget: &Budget) -> Result<Option<Slice>> {
        let slice = crate::solver::regions::slice_of(&self.rules, &subject.grid(2), budget)?.map(|span| span.slice);
        Ok(slice.filter(|slice| slice.axes().count() == 1 && subject.from == [0]))
    }
}

fn as_law(sequence: &Sequence, period: crate::engine::table::Period) -> Period {
    let mut values = vec![0; period.start + period.length];
    sequence.read(0, &mut values);
    Period::of_values(values, period.length, 0)
}

impl Search<'_> {
    pub fn subject(&self) -> &Subject {
        &self.tracked[0].stages.subject
    }

    /// Returns the side of the largest table.
    fn run(&mut self, evaluator: &mut Evaluator) -> Result<usize> {
        if let Some((formula, statement)) = self.subject().theorem() {
            let law = in_language(&formula, &self.subject().axes)
                .map(|text| Argument::Theorem { law: WrittenLaw::Formula(text) });
            self.proved[0] = Some(Found::proved(std::sync::Arc::new(Closed::new(formula)), statement.to_owned(), law));
        }
        // A checkpoint is for the one long table of a period, and not for the many small ones.
        let (subject, checkpoint) = (self.subject().clone(), evaluator.checkpoint.take());
        let outcome = self.in_stages(evaluator, &subject);
        evaluator.checkpoint = checkpoint;
        let mut side = outcome?;
        if self.proved[0].is_none() && self.effort == Effort::Full {
            let heaps;
            (self.proved[0], heaps) = evaluator.proved_period(&subject, self.budget)?;
            side = side.max(heaps);
            if self.proved[0].is_none() && heaps > self.tracked[0].stages.values.side {
                // The table is there, so reading it back is not held to the time that is left.
                let (grace, tracked) = (self.budget.after(Duration::from_secs(2)), &mut self.tracked[0]);
                if unless_out_of_reach(tracked.stages.grow_to(heaps.min(MOST_REVIEWED_HEAPS), evaluator, &grace))?
                    .is_some()
                {
                    BOTH.into_iter()
                        .try_for_each(|about| unless_out_of_reach(tracked.review(about, &grace)).map(drop))?;
                }
            }
        }
        Ok(side)
    }

    fn in_stages(&mut self, evaluator: &mut Evaluator, subject: &Subject) -> Result<usize> {
        let (period, heaps) = unless_out_of_reach(evaluator.proved_period(subject, &self.budget.within(FIRST_LOOK)))?
            .unwrap_or((None, 0));
        if period.is_some() && self.proved[0].is_none() {
            self.proved[0] = period;
            return Ok(heaps);
        }
        match self.tracked.iter_mut().try_for_each(|tracked| tracked.stages.grow(evaluator, self.budget)) {
            Err(error) if error.is_out_of_reach() && self.proved[0].is_some() => return Ok(0),
            first_tables => first_tables?,
        }
        let may_be_periodic = evaluator
            .heap_slice(subject, self.budget)?
            .map_or(Ok(false), |slice| evaluator.may_have_period(&slice, self.budget))?;
        // The last tests of what is there must fit in too.
        let budget = &self.budget.share(0.8);
        while !self.is_over(may_be_periodic, budget)
            && unless_out_of_reach(self.advance(evaluator, budget))? == Some(true)
        {}
        if !self.is_settled() {
            unless_out_of_reach(self.finish(may_be_periodic))?;
        }
        Ok(self.tracked[0].stages.values.side)
    }

    /// What is still looked for.
    fn open(&self) -> Vec<About> {
        let needs_values = self.effort != Effort::OutcomesProved || self.prover.needs_values();
        let is_open =
            |about: &About| self.proved[*about as usize].is_none() && (needs_values || *about == About::Outcomes);
        BOTH.into_iter().filter(is_open).collect()
    }

    fn is_settled(&self) -> bool {
        match self.effort {
            Effort::OutcomesProved => self.prover.inductions.iter().any(Option::is_some) || self.proved[0].is_some(),
            _ => self.proved[0].is_some() && self.tracked[0].has_enumerated(),
        }
    }

    /// Returns false if there is no larger table.
    fn advance(&mut self, evaluator: &mut Evaluator, budget: &Budget) -> Result<bool> {
        for index in 0..self.tracked.len() {
            let open = if index == 0 { self.open() } else { self.prover.open(&self.open()) };
            let tracked = &mut self.tracked[index];
            if index > 0 && (open.is_empty() || tracked.is_barren() && !self.budget.is_open_ended()) {
                continue;
            }
            if tracked.stages.next_cost().is_none() {
                return Ok(false);
            }
            tracked.stages.grow(evaluator, budget)?;
            BOTH.into_iter()
                .filter(|&about| index > 0 || self.proved[about as usize].is_none())
                .try_for_each(|about| tracked.review(about, self.budget))?;
            if tracked.stages.is_worth_guessing() {
                for &about in &open {
                    // A larger table may show a simpler law, or one that a proof can read.
                    let worthwhile = if self.prover.can_prove(about) { 1 << 20 } else { 1 << 14 };
                    if tracked.lists[about as usize].is_empty() || tracked.stages.values.cells.len() <= worthwhile {
                        tracked.guess(about, tracked.stages.margin(), budget)?;
                    }
                }
                tracked.enumerate(&open, &self.constants, budget)?;
                if tracked.stages.values.side >= 1 << 12 {
                    tracked.follow(&open, budget)?;
                }
            }
        }
        self.prove(false)?;
        self.spot_check().map(|()| true)
    }

    /// With no larger table to come, all of this one is used for guesses that a proof may still bear out.
    fn finish(&mut self, may_be_periodic: bool) -> Result<()> {
        let open = self.open();
        for tracked in &mut self.tracked {
            let is_small = !tracked.stages.is_worth_guessing();
            for &about in &open {
                if is_small {
                    tracked.guess(about, tracked.stages.margin(), self.budget)?;
                }
                if self.prover.can_prove(about) && tracked.stages.values.cells.len() <= 1 << 16 {
                    tracked.guess(about, 1, self.budget)?;
                }
            }
            if is_small {
                tracked.enumerate(&open, &self.constants, self.budget)?;
            }
        }
        self.prove(!may_be_periodic)?;
        self.spot_check()
    }

    /// Tests the conjectures against the rule far beyond the table.
    fn spot_check(&mut self) -> Result<()> {
        let (subject, side) = (self.subject().clone(), self.tracked[0].stages.values.side);
        for about in self.open() {
            let list = &mut self.tracked[0].lists[about as usize];
            while let Some(place) = list.iter().position(|own| !own.is_spot_checked) {
                let knowledge = Knowledge::of(about, &subject, &list[place].pattern);
                match contradiction(&knowledge, side, &self.prover.largest, self.budget)? {
                    Some(_) => drop(list.remove(place)),
                    None => list[place].is_spot_checked = true,
                }
            }
        }
        Ok(())
    }

    fn is_over(&self, may_be_periodic: bool, budget: &Budget) -> bool {
        let cost = |tracked: &Candidates| {
            Some(tracked.stages.next_cost()? + GUESSING * 4 * tracked.stages.values.cells.len() as u32)
        };
        let growing = self.tracked.iter().enumerate().filter(|(index, tracked)| *index == 0 || !tracked.is_barren());
        let Some(cost) = growing.map(|(_, tracked)| tracked).map(cost).sum::<Option<Duration>>() else { return true };
        if self.is_settled() || budget.time_left().is_some_and(|left| cost > left) {
            return true;
        }
        let subject = &self.tracked[0];
        let best =
            |about: About| subject.lists[about as usize].first().filter(|_| self.proved[about as usize].is_none());
        let is_waiting = BOTH.into_iter().filter_map(best).any(|best| !subject.is_confirmed(best));
        let quota = match () {
            () if is_waiting || !subject.stages.is_worth_guessing() => return false,
            () if may_be_periodic => AFTER_PROOF,
            () if self.effort == Effort::Full && self.budget.is_open_ended() => return false,
            () if self.proved[1].is_some() => AFTER_PROOF,
            () if BOTH.into_iter().any(|about| best(about).and(subject.best(about)).is_some()) => AFTER_CONJECTURE,
            () => return false,
        };
        // On a slow machine the first stages alone may take up the quota.
        self.started.elapsed() + cost > quota && (subject.stages.values.cells.len() >= 1 << 14 || cost > quota)
    }

    fn conjecture(&self, about: About) -> Option<Found> {
        let best = self.tracked[0].best(about).filter(|best| best.is_spot_checked)?;
        let support = Support::Conjectured { fitted: best.fitted, obstacle: self.prover.obstacle(about, best) };
        Some(Found { pattern: best.pattern.clone(), support, also: None })
    }

    fn findings(mut self, side: usize, largest_constant: Integer) -> Findings {
        let budget = &self.budget.after(Duration::from_secs(1));
        let [values, outcomes] = std::mem::take(&mut self.proved);
        let mut values = values.or_else(|| self.conjecture(About::Values));
        let implied = values.as_ref().map(|values| {
            let support = match &values.support {
                Support::Proved { .. } => {
                    Support::Proved { reason: "it follows from the law of values".to_owned(), argument: None }
                }
                conjectured => conjectured.clone(),
            };
            Found { pattern: zeros_of(&values.pattern, budget), support, also: None }
        });
        let choices = outcomes.into_iter().chain(implied).chain(self.conjecture(About::Outcomes));
        let mut outcomes = choices.min_by_key(|found| (found.basis(), found.pattern.size()));
        let subject = self.subject().clone();
        let agrees = |a: &Shared, b: &Shared| agree([a, b], &subject, &largest_constant, budget);
        let others = |about: About| self.tracked[0].lists[about as usize].iter().map(|other| &other.pattern);
        for (about, found) in BOTH.into_iter().zip([&mut values, &mut outcomes]) {
            let Some(found) = found else { continue };
            let is_plainer = |other: &&Shared| {
                other.kind() != "automaton" && (other.kind() == "beatty" || other.size() < found.pattern.size())
            };
            let is_needed = found.pattern.kind() == "automaton";
            found.also = others(about)
                .filter(|_| is_needed)
                .filter(is_plainer)
                .find(|other| agrees(other, &found.pattern))
                .cloned();
        }
        let cycle = values.as_ref().and_then(|values| {
            let periods =
                [&values.pattern].into_iter().chain(others(About::Values)).filter(|own| own.as_period().is_some());
            let period = periods.into_iter().find(|period| agrees(period, &values.pattern))?;
            let (cycle, saltus) = period.as_period()?.on_one_axis()?;
            Some([cycle.length.into(), cycle.start.into(), saltus?.into()])
        });
        let cycle = subject.period_by_theorem(budget).or(cycle);
        let is_guess = values.iter().chain(&outcomes).any(|found| found.basis() == Basis::Conjectured);
        let side = if is_guess { self.tracked[0].stages.values.side } else { side };
        Findings {
            subject,
            values,
            outcomes,
            cycle,
            side,
            largest_constant,
            model: self.prover.model.ok(),
            inductions: self.prover.inductions,
        }
    }
}
