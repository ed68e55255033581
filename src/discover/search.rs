//! The search for laws: tabulate, guess, hold the guesses against a larger table, and try to prove them.

use std::sync::Arc;

use super::candidates::Candidates;
use super::fitting::Fits;
use super::pace::Growth;
use super::prover::Prover;
use super::proving::{Attempts, Round};
use super::{Constants, Finding, Findings, Look, ProvedPeriod, Stages, Subject, Values};
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Result, unless_out_of_reach};
use crate::law::{About, ByAbout, Closed, in_language, shared};
use crate::proof::{Argument, Model, WrittenLaw, sides_of};

/// A period that a theorem proves so soon is taken before anything is guessed.
const FIRST_LOOK: u64 = 5_000_000;
/// A longer table of a take-and-break game is not read back to test a conjecture.
const MOST_REVIEWED_HEAPS: usize = 1 << 22;
const STEPS_TO_REVIEW_HEAPS: u64 = 150_000_000;
/// Up to so many cells a larger table is searched again, as it may show a simpler law or one that a proof can read.
const GUESSED_AGAIN: usize = 1 << 14;
const GUESSED_AGAIN_FOR_A_PROOF: usize = 1 << 20;
/// Up to so many cells all of the last table is used for guesses, which only a proof can then bear out.
const GUESSED_WHOLE: usize = 1 << 16;
/// A shorter table shows too few runs to tell whether they grow.
const LEAST_FOLLOWED_SIDE: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// For `law`, which uses all that a chosen timeout buys.
    Full,
    /// For an answer.
    Usual,
    /// For `check`, which has no use for conjectures.
    Proofs,
    /// For a count, which has no use for conjectures or for values.
    OutcomesProved,
}

pub(super) struct Search<'a> {
    pub budget: &'a Budget,
    pub values: &'a mut dyn Values,
    pub effort: Effort,
    pub constants: Constants,
    /// The subject, and then the games that play from it reaches, unless it is the first of those.
    pub tracked: Vec<Candidates>,
    pub prover: Prover,
    pub attempts: Attempts,
    pub fits: Fits,
    pub proved: ByAbout<Option<Finding>>,
    /// Whether a long table may prove a period, so that most of the work is kept for it.
    pub may_have_period: bool,
    /// The side of the largest table.
    pub side: usize,
    /// Whether only a corner of the first table is in reach, which is too little to guess from.
    pub is_stunted: bool,
    /// A bound on each axis, if the subject has few positions.
    pub sides: Option<Vec<usize>>,
}

/// It stops when the budget runs out, and fails only if that leaves no table at all. Where only the first values
/// of some axes stand in the way of a law, the findings are of the subject without those.
pub(crate) fn find_laws(
    subject: Subject,
    effort: Effort,
    values: &mut dyn Values,
    budget: &Budget,
) -> Result<Findings> {
    if let Some(findings) = with_pins(&subject, effort, values, budget)? {
        return Ok(findings);
    }
    let (findings, narrower) = search(subject.clone(), None, effort, values, budget)?;
    let Some(from) = narrower.filter(|_| findings.laws.outcomes.is_none() && subject.scope.is_none()) else {
        return Ok(findings);
    };
    let narrowed =
        subject.starting_from(&from, budget).and_then(|subject| search(subject, None, effort, values, budget));
    Ok(unless_out_of_reach(narrowed)?
        .map(|found| found.0)
        .filter(|own| own.laws.outcomes.is_some())
        .unwrap_or(findings))
}

/// A slice such as `g(a, b, 2)` may have a proof where the whole game has no law. `None` unless it has.
fn with_pins(subject: &Subject, effort: Effort, values: &mut dyn Values, budget: &Budget) -> Result<Option<Findings>> {
    if unless_out_of_reach(subject.pinned_model(&budget.trial(FIRST_LOOK)))?.flatten().is_none() {
        return Ok(None);
    }
    let mut pinned = subject.clone();
    pinned.is_pinned = true;
    let found = unless_out_of_reach(search(pinned, None, effort, values, &budget.share(50)))?.map(|found| found.0);
    Ok(found.filter(|own| own.laws.outcomes.as_ref().is_some_and(|law| law.basis() == Basis::Proved)))
}

/// For a count, which has built the subject's model and needs a law of all its positions.
pub(crate) fn find_proved_outcomes(
    subject: Subject,
    model: Arc<Model>,
    values: &mut dyn Values,
    budget: &Budget,
) -> Result<Findings> {
    Ok(search(subject, Some(model), Effort::OutcomesProved, values, budget)?.0)
}

/// Also the least values of the axes from which on a formula fits, if it does not fit everywhere.
fn search(
    subject: Subject,
    model: Option<Arc<Model>>,
    effort: Effort,
    values: &mut dyn Values,
    budget: &Budget,
) -> Result<(Findings, Option<Vec<usize>>)> {
    let budget = &budget.trial(u64::MAX);
    let constants = Constants::of(&subject, budget);
    let prover = Prover::new(&subject, model, &constants.largest(), budget)?;
    let sides = unless_out_of_reach(sides_of(subject.question(), &budget.trial(FIRST_LOOK)))?.flatten();
    let subjects = prover.other_subjects(&subject, budget);
    let tracked = [subject].into_iter().chain(subjects).map(|own| Candidates::new(Stages::new(own, budget))).collect();
    let (attempts, fits, proved) = Default::default();
    let mut search = Search {
        budget,
        values,
        effort,
        constants,
        tracked,
        prover,
        attempts,
        fits,
        proved,
        may_have_period: false,
        side: 0,
        is_stunted: false,
        sides,
    };
    search.run()?;
    log::info!("{}: the search for laws took {} steps", search.subject().text, budget.steps_spent());
    let narrower = search.fits.narrower.take().filter(|_| matches!(effort, Effort::Full | Effort::Usual));
    Ok((search.into_findings()?, narrower))
}

impl Search<'_> {
    pub fn subject(&self) -> &Subject {
        self.tracked[0].subject()
    }

    fn run(&mut self) -> Result<()> {
        if let Some((formula, theorem)) = self.subject().theorem() {
            let written = in_language(&formula, &self.subject().axes).map(WrittenLaw::Formula);
            let argument = written.map(|law| Argument::Theorem { law });
            log::info!("{}: a built-in theorem gives the values", self.subject().text);
            self.proved.values = Some(Finding::proved(shared(Closed::new(formula)), theorem, argument));
        } else if let Some(rising) =
            self.subject().rising(self.budget)?.filter(|own| own.is_fractal() && self.effort == Effort::Usual)
        {
            // An answer needs no more than this.
            self.proved.values = Some(self.rising_finding(rising));
            return Ok(());
        } else if self.seek_period(Look::Brief, &self.for_first_period())? {
            return Ok(());
        }
        self.in_stages()?;
        self.side = self.tracked[0].side();
        if self.proved.values.is_none() && self.effort == Effort::Full && !self.seek_period(Look::Long, self.budget)? {
            unless_out_of_reach(self.review_long_table())?;
        }
        self.vet()
    }

    /// Misère tables soon need the quotient that gives the period, so that is worth much more than a first look.
    fn for_first_period(&self) -> Budget {
        if self.subject().query.is_misere { self.budget.share(50) } else { self.budget.trial(FIRST_LOOK) }
    }

    /// Returns whether a period of the values is proved.
    fn seek_period(&mut self, look: Look, budget: &Budget) -> Result<bool> {
        let subject = self.tracked[0].subject();
        let found = unless_out_of_reach(self.values.period(subject, look, budget))?.unwrap_or_default();
        self.side = self.side.max(found.heaps);
        let Some(ProvedPeriod { about, period, proof, argument }) = found.proved else { return Ok(false) };
        let Some((cycle, _)) = period.on_one_axis() else { return Ok(false) };
        // It would say nothing of a domain that ends before it starts.
        if self.sides.as_ref().is_some_and(|sides| sides[0] <= cycle.start + cycle.length) && subject.scope.is_some() {
            return Ok(false);
        }
        log::info!("{}: proved: {}", subject.text, proof.in_english());
        self.proved[about] = Some(Finding::proved(shared(period), proof, Some(argument)));
        Ok(about == About::Values)
    }

    /// Holds the conjectures against the table that proved no period.
    fn review_long_table(&mut self) -> Result<()> {
        let (candidates, side) = (&mut self.tracked[0], self.side.min(MOST_REVIEWED_HEAPS));
        if side <= candidates.side() || About::BOTH.iter().all(|&about| candidates.lists[about].is_empty()) {
            return Ok(());
        }
        // The table is there, so reading it back is not held to the work that is left.
        let budget = self.budget.to_finish(STEPS_TO_REVIEW_HEAPS);
        candidates.stages.grow_to(side, self.values, &budget)?;
        About::BOTH.into_iter().try_for_each(|about| candidates.review(about, &budget))
    }

    fn first_tables(&mut self) -> Result<()> {
        let stages = &mut self.tracked[0].stages;
        // Only `law` has a use for a few values: it shows them.
        if self.effort != Effort::Full || self.proved.values.is_some() {
            stages.grow(self.values, self.budget)?;
        } else if !stages.start(self.values, self.budget)? {
            self.is_stunted = true;
            return Ok(());
        }
        let others = self.tracked[1..].iter_mut().try_for_each(|tracked| tracked.stages.grow(self.values, self.budget));
        // The subject's own table was made, so a fault in another lies where play from the subject does not go.
        if others.as_ref().is_err_and(|error| self.subject().scope.is_some() || !error.is_out_of_reach()) {
            self.tracked.truncate(1);
            self.prover.model = Err(LawText::FailsOutsideDomain.into());
            return self.budget.check_cancelled();
        }
        others
    }

    fn in_stages(&mut self) -> Result<()> {
        match self.first_tables() {
            Err(error) if error.is_out_of_reach() && self.proved.values.is_some() => return Ok(()),
            Ok(()) if self.is_stunted => return Ok(()),
            first_tables => first_tables?,
        }
        self.may_have_period = self.values.may_have_period(self.tracked[0].subject(), self.budget)?;
        // The last tries at a proof must fit in too.
        let budget = &self.budget.share(85);
        while let Some(growth) = self.next_growth(budget)? {
            if unless_out_of_reach(self.advance(growth, budget))?.is_none() {
                break;
            }
        }
        if !self.is_settled() {
            unless_out_of_reach(self.finish())?;
        }
        Ok(())
    }

    /// What is still looked for.
    pub fn open(&self) -> Vec<About> {
        let needs_values = self.effort != Effort::OutcomesProved || self.prover.needs_values();
        let is_open = |about: &About| self.proved[*about].is_none() && (needs_values || *about == About::Outcomes);
        About::BOTH.into_iter().filter(is_open).collect()
    }

    /// The same for one of the tracked games. One that is not the subject matters only to a proof.
    pub fn open_for(&self, index: usize) -> Vec<About> {
        let mut open = self.open();
        if index > 0 {
            let is_given_up = self.tracked[index].is_barren() && !self.budget.is_open_ended();
            open.retain(|&about| self.prover.wants_induction(about) && !is_given_up);
        }
        open
    }

    pub fn is_settled(&self) -> bool {
        match self.effort {
            Effort::OutcomesProved => self.prover.induction(About::Outcomes).is_some() || self.proved.values.is_some(),
            _ => self.proved.values.is_some() && self.tracked[0].has_enumerated(),
        }
    }

    fn advance(&mut self, growth: Growth, budget: &Budget) -> Result<()> {
        for index in 0..self.tracked.len() {
            let open = self.open_for(index);
            if index == 0 || !open.is_empty() {
                let tracked = &mut self.tracked[index];
                tracked.stages.grow_to(growth.side_of(&tracked.stages), self.values, budget)?;
                self.look_at_table(index, &open, budget)?;
            }
        }
        self.prove(Round::Usual)?;
        self.probe_guesses()
    }

    fn look_at_table(&mut self, index: usize, open: &[About], budget: &Budget) -> Result<()> {
        let lent: Vec<_> = open.iter().map(|&about| (about, self.formulas_to_lend(index, about))).collect();
        let (tracked, before) = (&mut self.tracked[index], self.budget.steps_spent());
        for about in About::BOTH.into_iter().filter(|&about| index > 0 || self.proved[about].is_none()) {
            tracked.review(about, self.budget)?;
        }
        if !tracked.stages.is_worth_guessing() {
            return Ok(());
        }
        for &about in open {
            let most_cells = if self.prover.can_prove(about) { GUESSED_AGAIN_FOR_A_PROOF } else { GUESSED_AGAIN };
            if tracked.lists[about].is_empty() || tracked.cells() <= most_cells {
                tracked.guess(about, tracked.stages.margin(), budget)?;
            }
        }
        tracked.upkeep = self.budget.steps_spent() - before;
        let mut unlisted = Vec::new();
        for (about, formulas) in lent {
            if formulas.is_empty() || !tracked.offer_all(&formulas, tracked.side(), &tracked.sample(about), budget)? {
                unlisted.push(about);
            }
        }
        tracked.enumerate(&unlisted, &self.constants.small(), budget)?;
        if tracked.side() >= LEAST_FOLLOWED_SIDE {
            tracked.follow(open, budget)?;
        }
        log::info!("{}: guessing took {} steps", tracked.subject().text, self.budget.steps_spent() - before);
        if index == 0 { self.fit_formulas(open, budget) } else { Ok(()) }
    }

    /// With no larger table to come, all of this one is used for guesses that a proof may still bear out.
    fn finish(&mut self) -> Result<()> {
        let open = self.open();
        // Beside a formula that holds on long lines, an automaton that needs the whole table is all but surely false.
        let mut unsure = open.clone();
        unsure.retain(|about| !about.told_by().iter().any(|&own| self.is_borne_out_by_lines(own)));
        for tracked in &mut self.tracked {
            let is_unsearched = !tracked.stages.is_worth_guessing();
            for &about in &open {
                if is_unsearched {
                    tracked.guess(about, tracked.stages.margin(), self.budget)?;
                }
                if unsure.contains(&about) && self.prover.can_prove(about) && tracked.cells() <= GUESSED_WHOLE {
                    tracked.guess(about, 1, self.budget)?;
                }
            }
            if is_unsearched {
                tracked.enumerate(&open, &self.constants.small(), self.budget)?;
            }
        }
        self.fit_formulas(&open, self.budget)?;
        // Most of these guesses are false, and a probe shows that far sooner than automata do.
        self.probe_guesses()?;
        self.prove(if self.may_have_period { Round::Usual } else { Round::Last })
    }
}
