//! Deciding a claim about misère play, where automata cannot read the rule but its quotient gives a period.

use super::Check;
use super::trial::Trial;
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Integer, OUTSIDE, Result, unless_out_of_reach};
use crate::discover::prover::Reading;
use crate::discover::{Look, Point, ProvedPeriod};
use crate::law::{About, Claim, Pattern, Period, Truth, shared};
use crate::proof::Equivalence;
use crate::rules::Interpreter;

impl Trial<'_> {
    /// `None` without such a period, or if automata cannot compare the two.
    pub fn by_misere_period(&mut self, budget: &Budget) -> Result<Option<Check>> {
        if !self.subject.query.is_misere {
            return Ok(None);
        }
        let look = if self.about == About::Outcomes { Look::AtOutcomes } else { Look::Brief };
        let found = unless_out_of_reach(self.values.period(self.subject, look, budget))?.and_then(|found| found.proved);
        let Some(ProvedPeriod { period, proof, .. }) = found.filter(|own| own.about == self.about) else {
            return Ok(None);
        };
        let reason = LawText::ByProvedLaw { reason: proof };
        match unless_out_of_reach(self.difference_from(&period, budget))? {
            None => Ok(None),
            Some(None) => Ok(Some(Check::new(Basis::Proved, reason, None, self.budget))),
            Some(Some(point)) => self.refuted_if_wrong(&point, period, reason),
        }
    }

    fn difference_from(&self, period: &Period, budget: &Budget) -> Result<Option<Point>> {
        let subject = self.subject;
        let holes = period.cells().iter().enumerate().filter(|(_, cell)| **cell == OUTSIDE);
        let outside = holes.map(|(heap, _)| vec![Integer::from(heap)]).collect();
        let law = Reading::of(&shared(period.clone()), self.about, subject, budget)?.claim;
        let scope = subject.scope.as_ref().map(|scope| Claim::Formula(scope.condition.clone()));
        let (claim, equivalence) = (self.claim(), Equivalence { rules: &subject.rules, axes: 1, model: None, outside });
        equivalence.difference_where(scope.as_ref(), (&law, self.about), (&claim, self.about), budget)
    }

    /// Automata also count an error in the claim that the interpreter does not reach.
    fn refuted_if_wrong(&self, point: &Point, period: Period, reason: LawText) -> Result<Option<Check>> {
        let mut interpreter = Interpreter::new(&self.subject.rules, self.budget);
        let Some(number) = period.at(point, &mut interpreter) else { return Ok(None) };
        let truth = Truth::given(self.about, number);
        if !self.subject.is_in_scope(point, &mut interpreter)? || !self.is_wrong(point, &truth, &mut interpreter)? {
            return Ok(None);
        }
        Ok(Some(Check::new(Basis::Proved, reason, Some(self.counterexample(point, Some(truth))?), self.budget)))
    }
}
