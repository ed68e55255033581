//! Whether another form of a law is as certain as the law.

use super::evidence::Evidence;
use crate::base::message::TitleText;
use crate::base::{Basis, Budget, Cause, Result, Source, unless_out_of_reach};
use crate::discover::findings::Support;
use crate::discover::prover::Reading;
use crate::discover::search::Search;
use crate::discover::vetting::{Authority, NEAR_POINTS, Vetting};
use crate::discover::{Finding, Point, Subject, scattered_points};
use crate::law::{About, Claim, Closed, Pattern, Shared, Written, for_people, in_order, shared};
use crate::proof::{Argument, Equivalence, WrittenLaw};
use crate::rules::program::Expr;
use crate::rules::{Interpreter, Rules, Type};

/// What automata may take to compare one form with the law.
const STEPS_TO_COMPARE: u64 = 15_000_000;
/// So many points outside the game are left out one by one, where automata cannot read which those are.
const MOST_HOLES: usize = 4;
/// A recursion is held to the law at so many of the first points, and at one of each size.
const FIRST_POINTS: usize = 200;

pub(super) struct Form {
    pub expr: Expr,
    pub text: String,
    /// The text, read back. It is this that is tried, so that nothing lies between the trial and the reader.
    claim: Claim,
    pub pattern: Shared,
}

pub(super) enum Verdict {
    Same,
    WrongAt(Point),
    Undecided,
}

pub(super) struct Trial<'a, 's> {
    search: &'a Search<'s>,
    about: About,
    law: &'a Finding,
    budget: &'a Budget,
    outside: Vec<Point>,
}

impl Form {
    pub fn new(expr: Expr, about: About, subject: &Subject, budget: &Budget) -> Option<Form> {
        let expr = in_order(&expr);
        let text = for_people(&expr, &subject.axes)?;
        let claim = WrittenLaw::Formula(text.clone()).claim(about, &subject.query, budget).ok()?;
        let Claim::Formula(formula) = claim.clone() else { return None };
        Some(Form { expr, text, claim, pattern: shared(Closed::of(formula)) })
    }
}

impl<'a, 's> Trial<'a, 's> {
    pub fn new(search: &'a Search<'s>, about: About, law: &'a Finding, budget: &'a Budget) -> Self {
        Trial { search, about, law, budget, outside: Vec::new() }
    }

    pub fn of(&mut self, form: &Form, evidence: &Evidence) -> Result<Verdict> {
        let mut interpreter = Interpreter::new(&self.search.subject().rules, self.budget);
        if let Some(example) = evidence.against(&*form.pattern, &mut interpreter)? {
            return Ok(Verdict::WrongAt(example.place()));
        }
        match unless_out_of_reach(self.by_automata(form, &self.budget.trial(STEPS_TO_COMPARE)))? {
            None | Some(Verdict::Undecided) if self.law.basis() == Basis::Conjectured => self.by_tests(form),
            verdict => Ok(verdict.unwrap_or(Verdict::Undecided)),
        }
    }

    fn by_automata(&mut self, form: &Form, budget: &Budget) -> Result<Verdict> {
        let (subject, about) = (self.search.subject(), self.about);
        let law = Reading::of(&self.law.pattern, about, subject, budget)?.claim;
        loop {
            let equivalence = Equivalence {
                rules: &subject.rules,
                axes: subject.axes.len(),
                model: self.search.prover.model.as_deref().ok(),
                outside: self.outside.clone(),
            };
            match equivalence.difference((&law, about), (&form.claim, about), budget)? {
                None => return Ok(Verdict::Same),
                Some(point) if !subject.is_outside(&point, budget) => return Ok(Verdict::WrongAt(point)),
                Some(point) if self.outside.len() < MOST_HOLES => self.outside.push(point),
                Some(_) => return Ok(Verdict::Undecided),
            }
        }
    }

    /// On the whole table, and wherever beyond it either of the two was tested or says something rare.
    fn by_tests(&self, form: &Form) -> Result<Verdict> {
        let (candidates, subject, about) = (&self.search.tracked[0], self.search.subject(), self.about);
        let mut interpreter = Interpreter::new(&subject.rules, self.budget);
        let marks = self.law.pattern.marks().into_iter().flat_map(|mark| [vec![&mark - 1], vec![mark]]);
        let met = candidates.facts.iter().map(|fact| fact.point.clone()).chain(candidates.suspects.iter().cloned());
        for point in marks.chain(met).chain(scattered_points(subject, candidates.side())) {
            let said = self.law.pattern.at(&point, &mut interpreter);
            if said.is_some()
                && form.pattern.at(&point, &mut interpreter) != said
                && !subject.is_outside(&point, self.budget)
            {
                return Ok(Verdict::WrongAt(point));
            }
        }
        let (table, constants) = (&candidates.stages.values, &self.search.constants);
        let vetting = Vetting { subject, about, pattern: &form.pattern, table, constants, near_points: NEAR_POINTS };
        if let Some(fact) = vetting.against(&Authority::Law(about, self.law.pattern.clone()), self.budget)? {
            return Ok(Verdict::WrongAt(fact.point));
        }
        let gives_table = candidates.sample(about).is_given_by(&*form.pattern, &mut interpreter)?;
        Ok(if gives_table { Verdict::Same } else { Verdict::Undecided })
    }
}

impl Search<'_> {
    /// Puts a form in the law's certificate, if the induction there shows it as well.
    pub(super) fn recertify(&self, about: About, finding: &mut Finding, form: &Form, budget: &Budget) -> Result<()> {
        if let Support::Proved { argument: Some(Argument::Induction { law, induction }), .. } = &mut finding.support
            && let Some(induced) = &self.prover.inductions[induction.about]
            && unless_out_of_reach(induced.theory.difference(&form.claim, about, None, budget))? == Some(None)
        {
            *law = WrittenLaw::Formula(form.text.clone());
        }
        Ok(())
    }
}

/// Whether a law's own recursion, as text, gives what the law gives.
pub(super) fn is_faithful(
    written: &Written,
    law: &Shared,
    about: About,
    subject: &Subject,
    budget: &Budget,
) -> Result<bool> {
    let kind = if about == About::Values { Type::Int } else { Type::Bool };
    let read = Rules::load(&[Source::titled(TitleText::Law, &written.definitions)], budget).and_then(|rules| {
        Ok((rules.formula(TitleText::Law, &written.formula, &subject.query.axes, &kind, budget)?, rules))
    });
    let (text, rules) = match read {
        Ok((formula, rules)) => (Closed::of(formula), rules),
        Err(error) if error.cause() == Cause::Input => return Ok(false),
        Err(error) => return Err(error),
    };
    let (mut reader, mut interpreter) = (Interpreter::new(&rules, budget), Interpreter::new(&subject.rules, budget));
    let first = (0..FIRST_POINTS).map(|at| (1..=subject.axes.len()).map(|axis| (at / axis).into()).collect());
    let is_same = first.chain(scattered_points(subject, 0)).all(|point: Point| {
        text.at(&point, &mut reader) == law.at(&point, &mut interpreter) || subject.is_outside(&point, budget)
    });
    budget.spend(0).map(|()| is_same)
}
