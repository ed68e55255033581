//! Which of the subject's guesses get which tests beyond the table, and what a failed test does to the others.

use super::Effort;
use super::candidates::{Candidates, Vetted};
use super::search::Search;
use super::vetting::{Authority, Flaw, NEAR_POINTS, Outcome, STEPS_TO_VET, Vetting};
use crate::base::{Budget, Result, unless_out_of_reach};
use crate::law::About;

impl Search<'_> {
    pub fn vetting(&self, about: About, place: usize) -> Vetting<'_> {
        let candidates = &self.tracked[0];
        let (pattern, table) = (&candidates.lists[about][place].pattern, &candidates.stages.values);
        Vetting {
            subject: candidates.subject(),
            about,
            pattern,
            table,
            constants: &self.constants,
            near_points: NEAR_POINTS,
        }
    }

    /// Gives each guess the quick tests that it has not had, so that a false one does not stand in the way of others.
    pub fn probe_guesses(&mut self) -> Result<()> {
        self.open().into_iter().try_for_each(|about| self.probe_each(about, self.budget))
    }

    fn probe_each(&mut self, about: About, budget: &Budget) -> Result<()> {
        loop {
            let Candidates { lists, suspects, .. } = &self.tracked[0];
            let Some(place) = lists[about].iter().position(|own| own.probed != Some(suspects.len())) else {
                return Ok(());
            };
            let (vetting, probed) = (self.vetting(about, place), lists[about][place].probed);
            let mut contradiction = vetting.contradiction_among(&suspects[probed.unwrap_or(0)..], budget)?;
            if contradiction.is_none() && probed.is_none() {
                contradiction = vetting.contradiction_far_off(budget)?;
            }
            match contradiction {
                Some(point) => self.reject(about, place, Flaw::Contradiction(point)),
                None => {
                    budget.spend(0)?;
                    self.tracked[0].lists[about][place].probed = Some(suspects.len());
                }
            }
        }
    }

    fn reject(&mut self, about: About, place: usize, flaw: Flaw) {
        let candidates = &mut self.tracked[0];
        let id = candidates.lists[about][place].id;
        match flaw {
            Flaw::Wrong(fact) => {
                candidates.refute(about, id, &fact.point);
                candidates.learn(fact, self.budget);
            }
            Flaw::Contradiction(point) => {
                candidates.refute(about, id, &point);
                if !candidates.suspects.contains(&point) {
                    candidates.suspects.push(point);
                }
            }
        }
    }

    /// Gives the best guess of each kind all the tests of a conjecture, until one passes or none is left.
    pub fn vet(&mut self) -> Result<()> {
        if matches!(self.effort, Effort::Proofs | Effort::OutcomesProved) || self.proved.values.is_some() {
            return Ok(());
        }
        // No conjecture is given without these tests, so they are not held to the work that is left.
        let budget = self.budget.to_finish(4 * STEPS_TO_VET);
        // What drops a guess of one kind is a new test for those of the other, so both start again.
        let mut is_sifted = false;
        while !is_sifted {
            let before = self.tracked[0].evidence();
            for about in self.open() {
                while unless_out_of_reach(self.vet_best(about, &budget))? == Some(false) {}
            }
            is_sifted = self.tracked[0].evidence() == before;
        }
        Ok(())
    }

    /// Returns false if a guess was dropped.
    fn vet_best(&mut self, about: About, budget: &Budget) -> Result<bool> {
        self.probe_each(about, budget)?;
        let (candidates, has_proved_outcomes) = (&self.tracked[0], self.proved.outcomes.is_some());
        let is_current = |vetted: &Vetted| {
            vetted.had_proved_outcomes == has_proved_outcomes
                && (vetted.untested.is_none() || vetted.side == candidates.side())
        };
        let Some(best) = candidates.best(about).filter(|best| !best.vetted.as_ref().is_some_and(is_current)) else {
            return Ok(true);
        };
        let place = candidates.lists[about].iter().position(|own| own.id == best.id).unwrap_or(0);
        let (subject, table, before) = (candidates.subject(), &candidates.stages.values, budget.steps_spent());
        let vetting = Vetting {
            subject,
            about,
            pattern: &best.pattern,
            table,
            constants: &self.constants,
            near_points: NEAR_POINTS,
        };
        let authority = match &self.proved.outcomes {
            _ if subject.has_theorems() => Some(Authority::Theorem),
            proved => proved.as_ref().map(|law| Authority::Law(About::Outcomes, law.pattern.clone())),
        };
        let outcome = match authority.map(|authority| vetting.against(&authority, budget)).transpose()?.flatten() {
            Some(fact) => Outcome::Flawed(Flaw::Wrong(fact)),
            None => vetting.thoroughly(self.values, budget)?,
        };
        log::info!("{}: testing a guess beyond the table took {} steps", subject.text, budget.steps_spent() - before);
        match outcome {
            Outcome::Flawed(flaw) => {
                self.reject(about, place, flaw);
                Ok(false)
            }
            Outcome::Passed { untested } => {
                let vetted = Vetted { side: table.side, had_proved_outcomes: has_proved_outcomes, untested };
                self.tracked[0].lists[about][place].vetted = Some(vetted);
                Ok(true)
            }
        }
    }
}
