//! Proving the laws of a certificate afresh, with no guessing.

use std::sync::Arc;

use serde::Serialize;

use super::exact::{as_law, heap_slice, with_exact_values};
use super::subject;
use crate::base::message::ProofText;
use crate::base::{Budget, Cause, Error, ErrorKind, Integer, Message, Result, Source};
use crate::discover::{Subject, Thesis};
use crate::law::{About, Claim, Closed, Cycle, Pattern, Period, Statement, in_language};
use crate::proof::{
    Argument, Certificate, Induction, Proof, Theory, Verdict, WrittenLaw, WrittenMeasure, WrittenQuotient,
    has_arithmetic_period,
};
use crate::rules::program::Form;
use crate::rules::{Position, Rules};
use crate::shape::with_lists_spread;
use crate::solver::evaluator::Evaluator;
use crate::solver::quotients;

/// Whether the laws in a certificate are true of the rules in it.
///
/// ```
/// use sprague::{Budget, Solver, Source, Verification};
///
/// let certificate = Solver::default().law("wythoff(a, b)")?.certificate().expect("a law is proved");
/// assert!(Verification::of(&Source::new("certificate", certificate), &Budget::default())?.holds);
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether every law in it was proved.
    pub holds: bool,
    /// The position that the laws are about.
    pub position: String,
    /// Whether it is in misère play.
    pub misere: bool,
    /// The condition on the free variables that the laws are restricted to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub domain: Option<String>,
    /// The games, functions and constants that the position depends on, and that the certificate declares itself.
    pub declares: Vec<String>,
    /// The names of built-in games and functions to which the certificate's rules give a meaning of their own.
    pub hides: Vec<String>,
    /// Each law that was proved, in words.
    pub proved: Vec<String>,
    /// Why the first of the others fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

/// What is proved, or why it is not.
pub(super) type Shown = Result<Statement, Message>;

impl Verification {
    /// Reads a file that [`Laws::certificate`](crate::Laws::certificate) wrote, and makes its proofs again.
    pub fn of(certificate: &Source, budget: &Budget) -> Result<Verification> {
        Verification::checked(certificate, None, budget)
    }

    /// The same, but it is an error if the position depends on anything that `rules` declare in another way.
    /// Spacing, comments, order and unused declarations make no difference.
    pub fn against(certificate: &Source, rules: &Rules, budget: &Budget) -> Result<Verification> {
        Verification::checked(certificate, Some(rules), budget)
    }

    fn checked(certificate: &Source, expected: Option<&Rules>, budget: &Budget) -> Result<Verification> {
        let certificate = Certificate::read(certificate)?;
        let rules = Rules::load(&certificate.sources(), budget)?;
        if certificate.proofs.is_empty() {
            return Err(Error::invalid(ProofText::NoProof));
        }
        budget.run(|budget| {
            let position = Position::from(certificate.position.as_str());
            let position = if certificate.misere { position.misere() } else { position };
            if let [Proof { argument: Argument::Quotient { quotient }, .. }] = &certificate.proofs[..] {
                return Verification::of_quotient(quotient, &certificate, &rules, expected, budget);
            }
            if let Some(query) = rules.list_query(&position, budget)? {
                return super::verify_lists::checked(&certificate, &rules, &position, query, expected, budget);
            }
            let on_domain = |subject: Subject| match &certificate.domain {
                Some(domain) => subject.restricted(domain, budget),
                None => Ok(subject),
            };
            if let Some(expected) = expected {
                let form_under = |rules: &Rules| {
                    let subject = Subject::new(rules, rules.open_query(&position, budget)?, position.text(), budget)?;
                    Ok(on_domain(subject)?.scoped_form())
                };
                require_same_rules(form_under, &rules, expected)?;
            }
            let mut subject = on_domain(subject(&rules, &position, budget)?)?;
            let declares = rules.declared_for(&subject.scoped_form()).into_keys().collect();
            if let Some(spread) = with_lists_spread(&rules, &subject.query, budget) {
                subject = on_domain(super::subject(&spread, &position, budget)?)?;
            }
            if Evaluator::new(subject.rules.clone(), budget).prefers_rewritten(&subject.query) {
                subject = on_domain(super::subject(&subject.rules.for_misere_play(), &position, budget)?)?;
            }
            let shown = certificate.proofs.iter().map(|proof| {
                Ok(verified(&proof.argument, proof.about, &subject, budget)?
                    .map(|statement| subject.qualified(statement)))
            });
            let verdicts = shown.collect::<Result<_>>()?;
            Verification::new(&certificate, &rules, subject.domain(), declares, verdicts, budget)
        })
    }

    fn of_quotient(
        quotient: &WrittenQuotient,
        certificate: &Certificate,
        rules: &Rules,
        expected: Option<&Rules>,
        budget: &Budget,
    ) -> Result<Verification> {
        let is_of_all_outcomes = certificate.proofs[0].about == About::Outcomes && certificate.domain.is_none();
        if !certificate.misere || !is_of_all_outcomes {
            return Err(Error::invalid(ProofText::MethodDoesNotFit));
        }
        let position = Position::played(&certificate.position, true);
        let form_under = |rules: &Rules| Ok(rules.open_query(&position, budget)?.whole());
        expected.map_or(Ok(()), |expected| require_same_rules(form_under, rules, expected))?;
        let declares = rules.declared_for(&form_under(rules)?).into_keys().collect();
        let verdict = as_verdict(quotients::verified(quotient, rules, &position, budget))?;
        Verification::new(certificate, rules, None, declares, vec![verdict], budget)
    }

    /// Each verdict is what is proved, or why it is not.
    pub(super) fn new(
        certificate: &Certificate,
        rules: &Rules,
        domain: Option<String>,
        declares: Vec<String>,
        verdicts: Vec<Result<Message, Message>>,
        budget: &Budget,
    ) -> Result<Verification> {
        let fault = verdicts.iter().find_map(|verdict| verdict.as_ref().err()).map(|fault| fault.said(budget.voice()));
        Ok(Verification {
            holds: fault.is_none(),
            misere: certificate.misere,
            position: rules.uncommented(&certificate.position, budget)?,
            domain,
            declares,
            hides: rules.hiding_names(),
            proved: budget.voice().says(verdicts.iter().flatten()),
            fault,
        })
    }
}

/// A method that does not get through is a verdict on the certificate, and no limit.
fn as_verdict<T>(outcome: Result<T>) -> Result<Result<T, Message>> {
    match outcome {
        Err(error) if error.cause() == Cause::Method => Ok(Err(error.reason())),
        outcome => outcome.map(Ok),
    }
}

pub(super) fn unless_method_fails(holds: Result<bool>, otherwise: ProofText) -> Result<Result<(), Message>> {
    Ok(as_verdict(holds)?.and_then(|holds| holds.then_some(()).ok_or(otherwise.into())))
}

/// `form_under` reads the position and its domain.
pub(super) fn require_same_rules(
    form_under: impl Fn(&Rules) -> Result<Form>,
    certified: &Rules,
    expected: &Rules,
) -> Result<()> {
    let refusal =
        |why: ProofText| Error::invalid(ProofText::RulesDiffer { why: why.into() }).hint(ProofText::MakeNewCertificate);
    let in_certificate = certified.declared_for(&form_under(certified)?);
    let given = match form_under(expected) {
        Ok(form) => expected.declared_for(&form),
        Err(error) if error.kind() == ErrorKind::Input => {
            return Err(refusal(ProofText::PositionMissing { why: error.reason() }));
        }
        Err(error) => return Err(error),
    };
    // A declaration that was changed explains those that only one side uses, so it is looked for first.
    for (name, own) in &given {
        if in_certificate.get(name).is_some_and(|other| other.tokens != own.tokens) {
            return Err(refusal(ProofText::DeclaredOtherwise { name: name.clone() }).at(&own.place));
        }
    }
    if let Some((name, own)) = given.iter().find(|(name, _)| !in_certificate.contains_key(*name)) {
        return Err(refusal(ProofText::NotUsed { name: name.clone() }).at(&own.place));
    }
    match in_certificate.keys().find(|name| !given.contains_key(*name)) {
        Some(name) => Err(refusal(ProofText::DeclaresOwn { name: name.clone() })),
        None => Ok(()),
    }
}

fn verified(argument: &Argument, about: About, subject: &Subject, budget: &Budget) -> Result<Shown> {
    let naming = subject.naming(About::Values);
    match argument {
        Argument::Induction { law, induction } => by_induction(law, about, induction, subject, budget),
        Argument::Residues { law, abstraction } => {
            let claim = law.claim(about, &subject.query, budget)?;
            let holds = Thesis::new(subject, about, &claim).follows_by(abstraction, budget);
            Ok(unless_method_fails(holds, ProofText::ResiduesDoNotShowIt)?
                .map(|()| statement_of(claim, about, subject)))
        }
        Argument::Table { law } => {
            let (claim, mut evaluator) =
                (law.claim(about, &subject.query, budget)?, Evaluator::new(subject.rules.clone(), budget));
            let count = with_exact_values(&mut evaluator, |values| {
                Thesis::new(subject, about, &claim).by_table(values, budget)
            });
            Ok(unless_method_fails(count.map(|count| count.is_some()), ProofText::FailsSomewhere)?
                .map(|()| statement_of(claim, about, subject)))
        }
        Argument::Items { .. } | Argument::Folds { .. } | Argument::Quotient { .. } => {
            Err(Error::invalid(ProofText::MethodDoesNotFit))
        }
        Argument::QuotientPeriod { quotient } => {
            let law = quotients::verified_period(quotient, about, (&subject.rules, &subject.query), budget);
            as_verdict(law.map(|law| law.statement(subject.naming(about))))
        }
        _ if about != About::Values => Err(Error::invalid(ProofText::OutcomesNeedInduction)),
        Argument::RisingLimit => {
            Ok(subject.rising(budget)?.map(|law| law.statement(naming)).ok_or(ProofText::NoRisingLimit.into()))
        }
        Argument::Theorem { law } => {
            let given = subject.theorem().filter(|(formula, _)| {
                in_language(formula, &subject.axes).map(WrittenLaw::Formula).as_ref() == Some(law)
            });
            Ok(given.map(|(formula, _)| Closed::new(formula).statement(naming)).ok_or(ProofText::NoSuchTheorem.into()))
        }
        Argument::Period { preperiod, period } => {
            let claimed = Cycle { start: *preperiod, length: *period };
            let is_same = |found: &Period| found.on_one_axis().is_some_and(|(cycle, _)| cycle == claimed);
            let found = period_near(claimed, subject, budget)?.filter(is_same);
            Ok(found.map(|found| found.statement(naming)).ok_or(ProofText::PeriodNotProved.into()))
        }
        Argument::ArithmeticPeriod { values, period, saltus } => {
            if !(1..=values.len()).contains(period) {
                return Err(Error::invalid(ProofText::PeriodOutOfRange));
            }
            let law = Period::of_values(values.clone(), *period, *saltus);
            let holds = has_arithmetic_period(&subject.model(budget)?, &law, budget)?;
            Ok(holds.then(|| law.statement(naming)).ok_or(ProofText::SaltusDoesNotLast.into()))
        }
    }
}

/// The period that a table proves which is about as long as the claimed one needs, so that a wrong one is not waited for.
pub(super) fn period_near(claimed: Cycle, subject: &Subject, budget: &Budget) -> Result<Option<Period>> {
    let Some(slice) = heap_slice(subject, budget)? else { return Ok(None) };
    let found = Evaluator::new(subject.rules.clone(), budget).with_table(&slice, budget, |table, context| {
        let sequence = table.sequence().filter(|sequence| sequence.may_be_periodic());
        let Some(least) = sequence.and_then(|sequence| sequence.code.as_ref()?.proof_end(0, 1)) else {
            return Ok(None);
        };
        let needed = (Integer::from(claimed.start) + Integer::from(claimed.length)) * 2 + Integer::from(least);
        // A table is searched for a period from 256 heaps on, each time that it has doubled.
        table.value(&[(needed + 256) * 4], context)?;
        Ok(table.sequence().and_then(|sequence| Some(as_law(sequence, sequence.period?))))
    })?;
    Ok(found.flatten())
}

fn by_induction(
    law: &WrittenLaw,
    about: About,
    induction: &Induction,
    subject: &Subject,
    budget: &Budget,
) -> Result<Shown> {
    let mut subject = subject.clone();
    subject.is_pinned = induction.pinned;
    let (model, subject) = (Arc::new(subject.model(budget)?), &subject);
    let (mut games, mut claims, mut members) = (Vec::new(), Vec::new(), Vec::new());
    for member in model.slices().map(|slice| Subject::of_slice(&subject.rules, slice, budget)) {
        let Some(game) = induction.games.iter().find(|game| game.position == member.text) else {
            return Ok(Err(ProofText::GameWithoutLaw { position: member.text }.into()));
        };
        claims.push(game.law.claim(induction.about, &member.query, budget)?);
        games.push(&game.measure);
        members.push(member);
    }
    let measure = WrittenMeasure::read(&games)?;
    if !measure.holds(&model, budget)? {
        return Ok(Err(ProofText::MeasureFails.into()));
    }
    let wrong_at = |subject: &Subject, point: &[Integer]| ProofText::WrongAt {
        position: subject.text.clone(),
        place: subject.place(point),
    };
    let theory = Theory::new(&model, induction.about, &claims, budget)?;
    if let Verdict::WrongAt(member, point) = theory.verdict(&measure, budget)? {
        return Ok(Err(wrong_at(&members[member], &point).into()));
    }
    let claim = law.claim(about, &subject.query, budget)?;
    if let Some(point) = theory.difference(&claim, about, Some(&measure), budget)? {
        return Ok(Err(wrong_at(subject, &point).into()));
    }
    Ok(Ok(statement_of(claim, about, subject)))
}

fn statement_of(claim: Claim, about: About, subject: &Subject) -> Statement {
    match claim {
        Claim::Formula(formula) => Closed::of(formula).statement(subject.naming(about)),
        Claim::Automaton(dfa, _) => {
            let (states, digits) = (dfa.states() - 1, dfa.numeration().name());
            Statement::new(match about {
                About::Values => ProofText::ValuesOfAutomaton { states, digits },
                About::Outcomes => ProofText::LostOfAutomaton { states, digits },
            })
        }
    }
}
