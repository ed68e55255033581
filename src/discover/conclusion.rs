//! Choosing the laws that a search reports. Whatever is made from a proved law here is proved again as it is stated.

use super::candidates::Origin;
use super::findings::{Repetition, Support};
use super::glimpse::Hints;
use super::prover::Reading;
use super::search::{Effort, Search};
use super::vetting::{Authority, STEPS_TO_VET};
use super::{Finding, Findings};
use crate::base::message::{GlimpseText, LawText};
use crate::base::{Basis, Budget, OUTSIDE, Result, unless_out_of_reach};
use crate::law::{About, ByAbout, Kind, Shared, shared, zeros_of};
use crate::proof::{Argument, Equivalence, gives_zeros_of};
use crate::rules::program::Expr;

/// What automata may take to show that two forms of a law agree.
const STEPS_TO_COMPARE: u64 = 30_000_000;

impl Search<'_> {
    pub fn into_findings(mut self) -> Result<Findings> {
        let ByAbout { values, outcomes } = std::mem::take(&mut self.proved);
        let mut values = self.best_values(values)?;
        let implied = values.as_ref().map(|values| self.outcomes_from(values)).transpose()?;
        let choices = outcomes.into_iter().chain(implied).chain(self.conjecture(About::Outcomes));
        let mut outcomes = choices.min_by_key(|law| (law.basis(), law.untested_from().is_some(), law.pattern.size()));
        let mut repetition = values.as_ref().map(|values| self.repetition(values)).transpose()?.flatten();
        values.iter_mut().try_for_each(|law| self.word(About::Values, law, None, repetition.as_ref()))?;
        let formula = values.as_ref().and_then(|law| law.wording.expr.clone());
        outcomes.iter_mut().try_for_each(|law| self.word(About::Outcomes, law, formula.as_ref(), None))?;
        if let Some(law) = &mut values
            && self.prove_as_stated(About::Values, law)?
        {
            repetition = self.repetition(law)?;
            self.add_words(About::Values, law, repetition.as_ref());
        }
        if let Some(law) = &mut outcomes
            && !self.prove_as_stated(About::Outcomes, law)?
            && let Some(values) = values.as_ref().filter(|values| values.basis() < law.basis())
        {
            *law = self.outcomes_from(values)?;
            self.word(About::Outcomes, law, formula.as_ref(), None)?;
        }
        if let Some(law) = outcomes.as_mut().filter(|law| law.kind() == Kind::Zeros && law.basis() == Basis::Proved) {
            let plainer = self.conjecture(About::Outcomes).filter(|own| own.untested_from().is_none());
            law.also = plainer.map(|own| own.statement(self.subject().naming(About::Outcomes)).whole());
        }
        let is_missing = |law: &Option<Finding>| law.as_ref().is_none_or(|law| law.untested_from().is_some());
        let laws = [(About::Values, &values), (About::Outcomes, &outcomes)];
        let missing: Vec<About> = laws.into_iter().filter(|(_, law)| is_missing(law)).map(|(about, _)| about).collect();
        let mut hints = if self.effort == Effort::Full { self.tracked[0].hints(&missing) } else { Hints::default() };
        if self.is_stunted {
            hints.tried = vec![GlimpseText::TooFewValues.into()];
        }
        let is_guess = values.iter().chain(&outcomes).any(|law| law.basis() == Basis::Conjectured);
        let facts = self.tracked.iter().flat_map(|tracked| {
            tracked.facts.iter().filter_map(|fact| Some((tracked.subject().state_at(&fact.point)?, fact.truth.clone())))
        });
        Ok(Findings {
            subject: self.subject().clone(),
            laws: ByAbout { values, outcomes },
            repetition,
            hints,
            side: if is_guess { self.tracked[0].side() } else { self.side },
            facts: facts.collect(),
            is_cut_short: self.budget.cut_short().is_some(),
            is_stunted: self.is_stunted,
            constants: self.constants,
            model: self.prover.model.ok(),
            inductions: self.prover.inductions,
        })
    }

    /// A theorem comes before a conjecture, which is then kept beside it if it is a formula.
    fn best_values(&self, proved: Option<Finding>) -> Result<Option<Finding>> {
        let Some(rising) = self.subject().rising(self.budget)?.filter(|_| proved.is_none()) else {
            return Ok(proved.or_else(|| self.conjecture(About::Values)));
        };
        let mut conjecture = self.conjecture(About::Values).filter(|law| law.untested_from().is_none());
        conjecture.iter_mut().try_for_each(|law| self.word(About::Values, law, None, None))?;
        let formula = conjecture.filter(|law| law.is_stated_by_formula(About::Values));
        let also = formula.map(|law| law.statement(self.subject().naming(About::Values)).whole());
        Ok(Some(Finding { also, ..self.rising_finding(rising) }))
    }

    /// Gives a law its simplest form, if anyone is to read it.
    fn word(
        &self,
        about: About,
        law: &mut Finding,
        values: Option<&Expr>,
        repetition: Option<&Repetition>,
    ) -> Result<()> {
        if !matches!(self.effort, Effort::Full | Effort::Usual) || matches!(law.argument(), Some(Argument::RisingLimit))
        {
            return Ok(());
        }
        self.restate(about, law, values)?;
        self.add_words(about, law, repetition);
        if law.kind() == Kind::Automaton {
            law.also = match self.plainer_than(about, &law.pattern)? {
                Some(other) => Some(other.statement(self.subject().naming(about)).whole()),
                None => self.formula_of_a_part(about, law)?,
            };
        }
        Ok(())
    }

    fn conjecture(&self, about: About) -> Option<Finding> {
        let candidates = &self.tracked[0];
        let best = candidates.best(about).filter(|best| best.probed == Some(candidates.suspects.len()))?;
        let vetted = best.vetted.as_ref()?;
        let (fitted, lines) = match &best.origin {
            Origin::Fitted(side) if !self.has_new_positions_past(*side) => return None,
            Origin::Fitted(side) => (side, None),
            Origin::Lines { side, tested } => (side, Some(tested.clone())),
            Origin::Mended(_) => return None,
        };
        let unread = best.reading.clone().and_then(Result::err);
        let obstacle = match (&self.prover.model, unread.or(best.obstacle.clone())) {
            (Ok(_), Some(own)) if self.prover.can_prove(about) => own,
            _ => (self.prover.obstacle(about).or(self.attempts.last_obstacle.clone()))
                .unwrap_or(LawText::ReachedGameHasNoLaw.into()),
        };
        let support = Support::Conjectured {
            fitted: *fitted,
            held_to: best.held_to,
            lines,
            obstacle,
            untested: vetted.untested.clone(),
        };
        Some(Finding::new(best.pattern.clone(), support))
    }

    /// Whether the table has tested a guess at positions that it was not fitted to, or has all that there are.
    fn has_new_positions_past(&self, fitted: usize) -> bool {
        let table = &self.tracked[0].stages.values;
        let is_whole = self.sides.as_ref().is_some_and(|sides| sides.iter().all(|&side| side <= table.side));
        self.subject().scope.is_none()
            || is_whole
            || table.inside().any(|(index, _)| table.point(index).any(|at| at >= fitted))
    }

    /// The law of outcomes that a law of values implies: as a period of its own if that is shown to be the same.
    fn outcomes_from(&self, values: &Finding) -> Result<Finding> {
        let budget = self.budget.to_finish(STEPS_TO_COMPARE);
        let mut pattern = zeros_of(&values.pattern, &budget);
        if let Some(period) = values.pattern.as_period()
            && let Some(outcomes) = period.outcomes()
        {
            let is_same = match values.pattern.claim(&budget)? {
                Some(_) => self.is_same(&values.pattern, About::Outcomes, &shared(outcomes.clone()), &budget)?,
                None => gives_zeros_of(&outcomes, period),
            };
            if is_same {
                pattern = shared(outcomes);
            }
        }
        let support = match &values.support {
            Support::Proved { .. } => Support::Proved { reason: LawText::FollowsFromValues.into(), argument: None },
            conjectured => conjectured.clone(),
        };
        Ok(Finding::new(pattern, support))
    }

    /// Whether automata show that a law of one axis says nothing else than a law of values, inside the game.
    fn is_same(&self, values: &Shared, about: About, other: &Shared, budget: &Budget) -> Result<bool> {
        let subject = self.subject();
        let cells = values.as_period().into_iter().flat_map(|period| period.cells().iter().enumerate());
        let holes = cells.filter(|&(at, &cell)| cell == OUTSIDE && subject.is_outside(&[at.into()], budget));
        let equivalence = Equivalence {
            rules: &subject.rules,
            axes: 1,
            model: self.prover.model.as_deref().ok(),
            outside: holes.map(|(at, _)| vec![at.into()]).collect(),
        };
        let compared = || {
            let values = Reading::of(values, About::Values, subject, budget)?.claim;
            let other = Reading::of(other, about, subject, budget)?.claim;
            equivalence.difference((&values, About::Values), (&other, about), budget)
        };
        Ok(unless_out_of_reach(compared())? == Some(None))
    }

    /// A guess that is easier to read than an automaton, and agrees with it wherever it is tried.
    fn plainer_than(&self, about: About, automaton: &Shared) -> Result<Option<Shared>> {
        for (place, other) in self.tracked[0].lists[about].iter().enumerate() {
            let is_plainer = match other.pattern.kind() {
                Kind::Automaton => false,
                Kind::Beatty => true,
                _ => other.pattern.size() < automaton.size(),
            };
            if is_plainer && self.agrees_where_tried(about, place, automaton)? {
                return Ok(Some(other.pattern.clone()));
            }
        }
        Ok(None)
    }

    fn agrees_where_tried(&self, about: About, place: usize, law: &Shared) -> Result<bool> {
        let (authority, budget) = (Authority::Law(about, law.clone()), self.budget.to_finish(STEPS_TO_VET));
        let difference = unless_out_of_reach(self.vetting(about, place).against(&authority, &budget))?;
        Ok(difference.is_some_and(|difference| difference.is_none()))
    }

    /// The period of values that are stated as one, or that are shown to equal one.
    fn repetition(&self, values: &Finding) -> Result<Option<Repetition>> {
        let budget = self.budget.to_finish(STEPS_TO_COMPARE);
        if let Some([period, preperiod, saltus]) = self.subject().period_by_theorem(&budget) {
            return Ok(Some(Repetition { period, preperiod, saltus }));
        }
        let repetition_of = |pattern: &Shared| {
            let (cycle, saltus) = pattern.as_period()?.on_one_axis()?;
            Some(Repetition { period: cycle.length.into(), preperiod: cycle.start.into(), saltus: saltus?.into() })
        };
        if values.pattern.as_period().is_some() {
            return Ok(repetition_of(&values.pattern));
        }
        for (place, other) in self.tracked[0].lists.values.iter().enumerate() {
            let Some(repetition) = repetition_of(&other.pattern) else { continue };
            let is_shown = match values.basis() {
                Basis::Conjectured => self.agrees_where_tried(About::Values, place, &values.pattern)?,
                _ => self.is_same(&values.pattern, About::Values, &other.pattern, &budget)?,
            };
            if is_shown {
                return Ok(Some(repetition));
            }
        }
        Ok(None)
    }
}
