//! Proving a claim, or refuting it by what is proved. The interpreter confirms each counterexample as far as it can.

use std::rc::Rc;
use std::sync::Arc;

use super::Check;
use super::refutation::show_options;
use super::trial::Trial;
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Message, Result, unless_out_of_reach};
use crate::discover::induction::Induced;
use crate::discover::prover::{Obstacle, Prover, attempted};
use crate::discover::vetting::{Authority, STEPS_TO_VET, Vetting};
use crate::discover::{
    Constants, Decided, Effort, Findings, Knowledge, Point, Probe, Sample, Thesis, find_laws, probe,
};
use crate::law::{About, Claim, Shared, Truth, in_language};
use crate::proof::{Model, Theory, Verdict, WrittenLaw};
use crate::rules::Interpreter;

/// What the interpreter gets to confirm a counterexample, by evaluating it and by walking its options.
const STEPS_TO_CONFIRM: u64 = 4_000_000;
/// The tables that follow a failed proof must fit in too.
const STEPS_AS_STATED: u64 = 80_000_000;

/// A ratio that is rounded to seven digits first fails at about the ten-thousandth lost position.
const NEAR_POINTS: usize = 25_000;

/// What automata say of a claim.
struct Decision {
    reason: Message,
    /// Where they find it wrong, with the truth there.
    wrong: Option<(Point, Truth)>,
    /// Laws that are right wherever play leads from there.
    knowledge: Knowledge,
}

impl Trial<'_> {
    pub fn claim(&self) -> Claim {
        Claim::Formula(self.formula.clone())
    }

    /// A proof or a counterexample; or why there is neither.
    pub fn by_proof(&mut self, constants: &Constants) -> Result<Result<Check, Obstacle>> {
        let (subject, budget) = (self.subject, &self.budget.patient().share(70));
        if let Some((formula, theorem)) = subject.theorem() {
            let formula = if self.about == About::Values { formula } else { formula.equals(0) };
            if in_language(&formula, &subject.axes) == in_language(&self.formula.expr, &subject.axes) {
                return Ok(Ok(Check::new(Basis::Proved, theorem, None, self.budget)));
            }
        }
        if let Some(check) = self.by_misere_period(budget)? {
            return Ok(Ok(check));
        }
        let mut prover = Prover::new(subject, None, &constants.largest(), budget)?;
        let readable =
            attempted(Theory::numeration_of(&self.claim(), self.about, subject.axes.len(), &subject.rules, budget))?;
        let decision = match (prover.model.clone(), readable) {
            (Err(obstacle), _) | (_, Err(obstacle)) => Err(obstacle),
            (Ok(model), _) if model.is_plain() && model.slices().len() == 1 && prover.can_prove(self.about) => {
                match self.by_induction(&mut prover, &model, budget)? {
                    // An induction needs the claim wherever play leads, and a scope does not say that much.
                    Ok(decision) if self.is_beside_the_point(&decision) => self.by_comparison(budget)?,
                    decision => decision,
                }
            }
            (Ok(_), _) => self.by_comparison(budget)?,
        };
        match decision {
            Ok(Decision { reason, wrong: None, .. }) => Ok(Ok(Check::new(Basis::Proved, reason, None, self.budget))),
            Ok(decision) if self.is_beside_the_point(&decision) => Ok(Err(LawText::DomainNotRead.into())),
            Ok(Decision { reason, wrong: Some((point, truth)), knowledge }) => {
                Ok(self.confirmed(&point, truth, &knowledge, reason)?.ok_or(LawText::ErrorMayBeReached.into()))
            }
            Err(Obstacle::TooSlow) => Ok(Err(Obstacle::TooSlow)),
            Err(obstacle) => Ok(self.as_stated(budget)?.ok_or(obstacle)),
        }
    }

    /// The methods that prove a claim, but never refute one.
    fn as_stated(&mut self, budget: &Budget) -> Result<Option<Check>> {
        let (claim, written) = (self.claim(), WrittenLaw::Formula(self.formula.expr.span.text().to_owned()));
        let proof = Thesis::new(self.subject, self.about, &claim).prove(
            written,
            &|_| None,
            self.values,
            &budget.trial(STEPS_AS_STATED),
        );
        Ok(unless_out_of_reach(proof)?.map(|(_, reason)| Check::new(Basis::Proved, reason, None, self.budget)))
    }

    /// Whether automata find the claim wrong only at a point that the scope leaves out.
    fn is_beside_the_point(&self, decision: &Decision) -> bool {
        let is_left_out = |(point, _): &(Point, Truth)| self.subject.is_outside(point, self.budget);
        self.subject.scope.is_some() && decision.wrong.as_ref().is_some_and(is_left_out)
    }

    fn by_induction(
        &self,
        prover: &mut Prover,
        model: &Arc<Model>,
        budget: &Budget,
    ) -> Result<Result<Decision, Obstacle>> {
        let measure = match prover.measure(model, budget)? {
            Ok(measure) => measure,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        let decide = || {
            let theory = Theory::new(model, self.about, &[self.claim()], budget)?;
            let wrong = match theory.verdict(&measure, budget)? {
                Verdict::Holds => None,
                Verdict::WrongAt(member, point) => {
                    Some((point.clone(), theory.truth_by_options(member, &point, budget)?))
                }
            };
            let knowledge = Knowledge::of(self.about, self.subject, &self.pattern);
            let induced = Induced { theory: theory.into(), measure, knowledge, written: Vec::new() };
            Ok(Decision { reason: induced.reason(self.subject), wrong, knowledge: induced.knowledge })
        };
        attempted(decide())
    }

    fn own_laws(&mut self, budget: &Budget) -> Result<Rc<Findings>> {
        if let Some(findings) = &self.findings {
            return Ok(findings.clone());
        }
        let findings = find_laws(self.subject.clone(), Effort::Proofs, self.values, budget)?;
        Ok(self.findings.insert(findings.into()).clone())
    }

    fn by_comparison(&mut self, budget: &Budget) -> Result<Result<Decision, Obstacle>> {
        Ok(attempted(self.compared(budget))?.and_then(|decision| decision.ok_or(LawText::NoLawOfReachedGames.into())))
    }

    /// `None` if no law is proved to compare it with.
    fn compared(&mut self, budget: &Budget) -> Result<Option<Decision>> {
        let (findings, budget) = (self.own_laws(budget)?, &self.budget.patient());
        let Some(Decided { theory, knowledge }) = findings.decided(self.about, budget)? else { return Ok(None) };
        let induced = findings.inductions.values.as_ref().or(findings.inductions.outcomes.as_ref());
        let wrong = match theory.difference(&self.claim(), self.about, induced.map(|own| &own.measure), budget)? {
            Some(point) => Some((point.clone(), theory.truth_of_subject(self.about, &point, budget)?)),
            None => None,
        };
        Ok(Some(Decision { reason: LawText::ComparedWithProved.into(), wrong, knowledge }))
    }

    /// `None` if the interpreter finds the claim right at the point. Automata also count an error in the claim that an
    /// earlier turn of a long loop keeps it from reaching.
    fn confirmed(
        &mut self,
        point: &Point,
        truth: Truth,
        knowledge: &Knowledge,
        reason: Message,
    ) -> Result<Option<Check>> {
        let (subject, budget) = (self.subject, self.budget.to_finish(4 * STEPS_TO_CONFIRM));
        if subject.is_outside(point, &budget) {
            return Ok(None);
        }
        let evaluated = self.evaluated(point, &budget.trial(STEPS_TO_CONFIRM)).ok().flatten();
        let truth = evaluated.unwrap_or(truth);
        match unless_out_of_reach(self.is_wrong(point, &truth, &mut Interpreter::new(&subject.rules, &budget)))? {
            Some(true) => {}
            Some(false) | None => return Ok(None),
        }
        // In an induction the claim is itself the law of the options, so it must disagree with them.
        if let Some(state) = subject.state_at(point)
            && knowledge.laws.first().is_some_and(|(_, law)| Arc::ptr_eq(law, &self.pattern))
            && probe(knowledge, &subject.rules, &state, &budget.trial(STEPS_TO_CONFIRM))? == Probe::Complete
        {
            return Ok(None);
        }
        let mut failure = self.counterexample(point, Some(truth))?;
        let mut reader = Interpreter::new(&subject.rules, &budget);
        let claimed = self.claimed(point, &mut reader)?;
        show_options(&mut failure, &claimed, subject, point, &budget, &mut |parts| {
            let by_theorem = subject.truth_by_theorem(parts, &mut reader.meter);
            Ok(by_theorem.or_else(|| knowledge.of_sum(parts.items(), &mut reader)).and_then(Truth::value))
        })?;
        if failure.options.iter().all(|(_, value)| value.is_none()) {
            failure.options.clear();
        }
        Ok(Some(Check::new(Basis::Proved, reason, Some(failure), self.budget)))
    }

    /// Holds a claim that automata cannot decide against a theorem or a proved law, at many telling positions.
    pub fn against_what_is_proved(&mut self, table: &Sample, constants: &Constants) -> Result<Option<Check>> {
        let subject = self.subject;
        let mut knowledge = Knowledge { about: self.about, laws: Vec::new() };
        let (authority, reason) = if subject.has_theorems() {
            (Authority::Theorem, LawText::ByBuiltInTheorem)
        } else {
            let Some((about, law, reason)) = self.proved_law()? else { return Ok(None) };
            knowledge = Knowledge::of(about, subject, &law);
            (Authority::Law(about, law), LawText::ByProvedLaw { reason })
        };
        let vetting =
            Vetting { subject, about: self.about, pattern: &self.pattern, table, constants, near_points: NEAR_POINTS };
        let wrong = unless_out_of_reach(vetting.against(&authority, &self.budget.to_finish(STEPS_TO_VET)))?.flatten();
        let Some(fact) = wrong else { return Ok(None) };
        self.confirmed(&fact.point, fact.truth, &knowledge, LawText::MayNotBeLeast { reason: reason.into() }.into())
    }

    /// Holds the claim to what the search for the subject's own laws has learnt.
    pub fn against_counterexamples(&mut self) -> Result<Option<Check>> {
        let (subject, budget) = (self.subject, self.budget.to_finish(STEPS_TO_VET));
        let Some(findings) = self.findings.clone() else { return Ok(None) };
        let nothing = Knowledge { about: self.about, laws: Vec::new() };
        for (state, truth) in &findings.facts {
            let mut interpreter = Interpreter::new(&subject.rules, &budget);
            if let Some(point) = subject.point_naming(state.game, &state.arguments, &mut interpreter)
                && self.is_wrong(&point, truth, &mut interpreter)?
            {
                let reason = LawText::MayNotBeLeast { reason: LawText::ByCounterexample.into() };
                return self.confirmed(&point, truth.clone(), &nothing, reason.into());
            }
        }
        Ok(None)
    }

    /// The proved law that tells the most, with its proof.
    fn proved_law(&mut self) -> Result<Option<(About, Shared, Message)>> {
        let budget = self.budget.patient().share(50);
        if self.findings.is_none() && unless_out_of_reach(self.subject.model(&budget))?.is_none() {
            return Ok(None);
        }
        let Some(findings) = unless_out_of_reach(self.own_laws(&budget))? else { return Ok(None) };
        Ok(About::BOTH.into_iter().find_map(|about| {
            let law = findings.laws[about].as_ref().filter(|law| law.basis() == Basis::Proved)?;
            Some((about, law.pattern.clone(), findings.reason(law)))
        }))
    }
}
