//! Stating a law in its simplest form. Other forms come from rewriting it, from the guesses that lost to it, and from
//! a vocabulary of named functions. One is stated only when it is as certain as the law: automata must prove it equal
//! to a proved law, and it must pass the tests of a conjectured one.

mod conditions;
mod evidence;
mod sums;
mod terms;
mod trial;
mod values;

use self::evidence::{Evidence, Example};
use self::terms::Vocabulary;
use self::trial::{Form, Trial, Verdict};
use super::findings::{Repetition, Wording};
use super::search::Search;
use super::{Finding, Natural, Subject};
use crate::base::message::{LawText, WordText};
use crate::base::{Budget, Message, Meter, Result, unless_out_of_reach};
use crate::law::{
    About, Claim, Kind, Shared, Written, in_words, is_same, reading_effort, simplified, without_negative_bits,
};
use crate::rules::Interpreter;
use crate::rules::program::{Expr, ExprKind, Operator};

/// What the search for a simpler form of one law may take, its comparisons included.
const STEPS_TO_RESTATE: u64 = 60_000_000;
const STEPS_TO_TRANSCRIBE: u64 = 20_000_000;
/// Nothing is simpler by enough to be worth a search than `n % 4 == 0`.
const PLAIN_ENOUGH: usize = 10;
/// With a formula that is harder than this, the law's own statement is the better one.
const HARDEST_FITTED: usize = 90;
/// Each form that a counterexample refutes is fitted again with it.
const MOST_FITS: usize = 6;
/// Rewriting takes time in the square of the length.
const HARDEST_REWRITTEN: usize = 2000;

fn formula_of(pattern: &Shared, budget: &Budget) -> Option<Expr> {
    match pattern.as_period() {
        Some(period) => period.formula(),
        None if let Ok(Some(Claim::Formula(formula))) = pattern.claim(budget) => Some(formula.expr),
        None => None,
    }
}

/// A loop's variable need not be natural, which rewriting takes every variable to be.
fn rewritten(expr: &Expr) -> Option<Expr> {
    let mut has_variables = false;
    expr.walk(&mut |inner| has_variables |= matches!(inner.kind, ExprKind::Let(..) | ExprKind::Comprehension(..)));
    (!has_variables && reading_effort(expr) <= HARDEST_REWRITTEN).then(|| simplified(expr))
}

impl Search<'_> {
    /// Gives a law its formula and its words. `values` is the formula of the values, for a law of outcomes.
    pub(super) fn restate(&self, about: About, law: &mut Finding, values: Option<&Expr>) -> Result<()> {
        let (subject, budget) = (self.subject(), self.budget.to_finish(STEPS_TO_RESTATE));
        // No automaton can compare another form with such a recursion, and it is the theorem's own.
        if law.pattern.kind() == Kind::Zeros && subject.has_rising_limit() {
            law.wording.written = transcribed(&law.pattern, about, subject, &budget);
            return Ok(());
        }
        let own = formula_of(&law.pattern, &budget);
        let zeros = values.map(|values| values.clone().equals(0));
        let mut best = None;
        unless_out_of_reach(self.seek_form(about, law, own.as_ref(), zeros, &mut best, &budget))?;
        unless_out_of_reach(self.avoid_negative_bits(about, law, own.as_ref(), &mut best, &budget))?;
        let budget = self.budget.to_finish(STEPS_TO_TRANSCRIBE);
        if let Some(form) = &best {
            self.recertify(about, law, form, &budget)?;
        }
        law.wording = match best.or_else(|| Form::new(own?, about, subject, &budget)) {
            Some(form) => Wording {
                words: in_words(&form.expr, subject.naming(about)),
                written: Some(Written { formula: form.text, definitions: String::new() }),
                expr: Some(form.expr),
            },
            None => Wording { written: transcription(&law.pattern, about, subject, &budget)?, ..Wording::default() },
        };
        Ok(())
    }

    /// A formula that has no words of its own gets those of its period.
    pub(super) fn add_words(&self, about: About, law: &mut Finding, repetition: Option<&Repetition>) {
        if law.wording.words.is_none() && law.is_stated_by_formula(about) {
            law.wording.words = repetition.and_then(|repetition| repetition.in_words(&self.subject().axes[0]));
        }
    }

    /// Leaves in `best` the easiest form so far that is easier than the law's own, since the steps may run out.
    fn seek_form(
        &self,
        about: About,
        law: &Finding,
        own: Option<&Expr>,
        zeros: Option<Expr>,
        best: &mut Option<Form>,
        budget: &Budget,
    ) -> Result<()> {
        let subject = self.subject();
        let mut most = own.map_or(usize::MAX, reading_effort);
        let rivals = self.tracked[0].lists[about].iter().filter_map(|other| formula_of(&other.pattern, budget));
        let by_cases = law.pattern.as_period().and_then(|period| period.with_exceptions());
        let mut known: Vec<Expr> = own
            .cloned()
            .into_iter()
            .chain(zeros)
            .chain(by_cases)
            .chain(rivals)
            .map(|expr| rewritten(&expr).unwrap_or(expr))
            .collect();
        known.retain(|expr| reading_effort(expr) < most.min(if own.is_some() { usize::MAX } else { HARDEST_FITTED }));
        known.sort_by_cached_key(reading_effort);
        // A theorem is in the words of whoever proved it.
        let is_final = most <= PLAIN_ENOUGH || about == About::Values && subject.theorem().is_some();
        if is_final && known.is_empty() {
            return Ok(());
        }
        let mut interpreter = Interpreter::new(&subject.rules, budget);
        let mut evidence = Evidence::of(&*law.pattern, subject, &mut interpreter)?;
        let mut trial = Trial::new(self, about, law, budget);
        for form in known.into_iter().filter_map(|expr| Form::new(expr, about, subject, budget)) {
            if let Verdict::Same = trial.of(&form, &evidence)? {
                (most, *best) = (reading_effort(&form.expr), Some(form));
                break;
            }
        }
        for _ in (0..MOST_FITS).filter(|_| !is_final && most > PLAIN_ENOUGH) {
            let fitted = self.fitted(about, &evidence, most.min(HARDEST_FITTED), budget)?;
            let Some(form) = fitted.and_then(|expr| Form::new(expr, about, subject, budget)) else { break };
            let example = match trial.of(&form, &evidence)? {
                Verdict::WrongAt(point) => Example::of(&*law.pattern, subject, &point, &mut interpreter),
                Verdict::Undecided => None,
                Verdict::Same => {
                    *best = Some(form);
                    None
                }
            };
            if !example.is_some_and(|example| evidence.learn(example)) {
                break;
            }
        }
        Ok(())
    }

    fn avoid_negative_bits(
        &self,
        about: About,
        law: &Finding,
        own: Option<&Expr>,
        best: &mut Option<Form>,
        budget: &Budget,
    ) -> Result<()> {
        let Some(expr) = best.as_ref().map(|form| &form.expr).or(own) else { return Ok(()) };
        let (subject, mut may_have_some) = (self.subject(), false);
        expr.walk(&mut |inner| {
            let is_difference = |side: &Expr| matches!(side.kind, ExprKind::Arithmetic(Operator::Subtract, _));
            may_have_some |=
                matches!(&inner.kind, ExprKind::Arithmetic(Operator::Xor, pair) if pair.iter().any(is_difference));
        });
        if !may_have_some {
            return Ok(());
        }
        let evidence = Evidence::of(&*law.pattern, subject, &mut Interpreter::new(&subject.rules, budget))?;
        let other = without_negative_bits(expr, &|sum| evidence.is_always_negative(sum));
        if !is_same(&other, expr)
            && let Some(form) = Form::new(other, about, subject, budget)
            && let Verdict::Same = Trial::new(self, about, law, budget).of(&form, &evidence)?
        {
            *best = Some(form);
        }
        Ok(())
    }

    /// For a law that has no formula, one that agrees with it on a natural part of the game, wherever that was tried.
    pub(super) fn formula_of_a_part(&self, about: About, law: &Finding) -> Result<Option<Message>> {
        let (subject, budget) = (self.subject(), &self.budget.to_finish(STEPS_TO_RESTATE / 2));
        let sought = || {
            let mut interpreter = Interpreter::new(&subject.rules, budget);
            let whole = Evidence::of(&*law.pattern, subject, &mut interpreter)?;
            for part in Natural::ALL {
                let Some(mut evidence) = whole.within(|point| part.holds(point)) else { continue };
                for _ in 0..MOST_FITS {
                    let fitted = self.fitted(about, &evidence, HARDEST_FITTED / 2, budget)?;
                    let Some(form) = fitted.and_then(|expr| Form::new(expr, about, subject, budget)) else { break };
                    let Some(wrong) = evidence.against(&*form.pattern, &mut interpreter)? else {
                        let range = form.pattern.statement(subject.naming(about)).whole();
                        return Ok(Some(LawText::Within { range, domain: part.condition(&subject.axes) }.into()));
                    };
                    if !evidence.learn(wrong) {
                        break;
                    }
                }
            }
            Ok(None)
        };
        Ok(unless_out_of_reach(sought())?.flatten())
    }

    fn fitted(&self, about: About, evidence: &Evidence, most: usize, budget: &Budget) -> Result<Option<Expr>> {
        if evidence.lanes.is_empty() {
            return Ok(None);
        }
        let meter = &mut Meter::new(budget);
        let vocabulary = Vocabulary::new(evidence, self.subject().axes.len(), &self.constants.small(), meter)?;
        match about {
            About::Values => values::fitted(evidence, &vocabulary, most, meter),
            About::Outcomes => conditions::fitted(evidence, &vocabulary, most, meter),
        }
    }
}

/// The law's own recursion in the rule language.
pub(super) fn transcribed(law: &Shared, about: About, subject: &Subject, budget: &Budget) -> Option<Written> {
    let is_free = |name: &&str| {
        let has_word = |text: &str| text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == *name);
        !has_word(&subject.text)
            && !subject.axes.iter().any(|axis| axis == name)
            && !subject.rules.sources().iter().any(|source| has_word(source.text()))
    };
    let helper = ["f", "g", "aux", "law_helper"].into_iter().find(is_free)?;
    law.written(subject.naming(about), helper, &mut Interpreter::new(&subject.rules, budget))
}

/// The same, once it is seen to give what the law gives.
fn transcription(law: &Shared, about: About, subject: &Subject, budget: &Budget) -> Result<Option<Written>> {
    let Some(written) = transcribed(law, about, subject, budget) else { return Ok(None) };
    let is_faithful = unless_out_of_reach(trial::is_faithful(&written, law, about, subject, budget))?;
    Ok((is_faithful == Some(true)).then_some(written))
}

impl Repetition {
    fn in_words(&self, axis: &str) -> Option<Message> {
        let Repetition { period, preperiod, saltus } = self;
        let gain = (!saltus.is_zero()).then(|| WordText::RisingBy { saltus: saltus.to_string() }.into());
        let start = WordText::FromOn { axis: axis.to_owned(), start: preperiod.to_string() };
        let start = (!preperiod.is_zero()).then(|| start.into());
        (*period > 1.into()).then(|| WordText::ValuesRepeat { period: period.to_string(), gain, start }.into())
    }
}
