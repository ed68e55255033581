//! Proving the laws of a certificate afresh, with no guessing.

use std::sync::Arc;

use serde::Serialize;

use super::subject::Subject;
use crate::base::{Budget, Error, ErrorKind, Result, Source};
use crate::classics;
use crate::law::{About, Claim, Closed, Pattern, Period, in_language};
use crate::proof::{
    Argument, Certificate, CertifiedGame, Induction, Model, Theory, Verdict, WrittenLaw, has_arithmetic_period,
};
use crate::rules::{Position, Rules};
use crate::solver::evaluator::Evaluator;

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
type Finding = Result<String, String>;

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
            return Err(Error::input("this certificate holds no proof"));
        }
        budget.run(|budget| {
            let position = Position::from(certificate.position.as_str());
            let position = if certificate.misere { position.misere() } else { position };
            if let Some(expected) = expected {
                require_same_rules(&position, &rules, expected, budget)?;
            }
            let mut subject = Subject::typed(&rules, &position, budget)?;
            let declares = rules.declared_for(&subject.query.whole()).into_keys().collect();
            if Evaluator::new(rules.clone(), budget).prefers_rewritten(&subject.query) {
                subject = Subject::typed(&rules.for_misere_play(), &position, budget)?;
            }
            let (mut proved, mut fault) = (Vec::new(), None);
            for proof in &certificate.proofs {
                match verified(&proof.argument, proof.about, &subject, budget)? {
                    Ok(statement) => proved.push(subject.qualified(statement)),
                    Err(why) => fault = fault.or(Some(why)),
                }
            }
            Ok(Verification {
                holds: fault.is_none(),
                misere: subject.is_misere(),
                position: rules.uncommented(&subject.text, budget)?,
                declares,
                hides: rules.hiding_names(),
                proved,
                fault,
            })
        })
    }
}

fn require_same_rules(position: &Position, certified: &Rules, expected: &Rules, budget: &Budget) -> Result<()> {
    let refusal = |why: String| {
        let error = Error::input(format!("the certificate's rules differ from those given: {why}"));
        error.hint("it proves nothing of these rules; make a new certificate from them")
    };
    let in_certificate = certified.declared_for(&certified.open_query(position, budget)?.whole());
    let given = match expected.open_query(position, budget) {
        Ok(query) => expected.declared_for(&query.whole()),
        Err(error) if error.kind() == ErrorKind::Input => {
            return Err(refusal(format!("they do not have its position, since {}", error.message())));
        }
        Err(error) => return Err(error),
    };
    // A declaration that was changed explains those that only one side uses, so it is looked for first.
    for (name, own) in &given {
        if in_certificate.get(name).is_some_and(|other| other.tokens != own.tokens) {
            return Err(refusal(format!("it declares `{name}` in another way")).at(&own.place));
        }
    }
    if let Some((name, own)) = given.iter().find(|(name, _)| !in_certificate.contains_key(*name)) {
        return Err(refusal(format!("it does not use this `{name}`")).at(&own.place));
    }
    match in_certificate.keys().find(|name| !given.contains_key(*name)) {
        Some(name) => Err(refusal(format!("it declares its own `{name}`"))),
        None => Ok(()),
    }
}

fn verified(argument: &Argument, about: About, subject: &Subject, budget: &Budget) -> Result<Finding> {
    let naming = subject.naming(About::Values);
    let model = || {
        Model::new(&subject.rules, &subject.query, classics::formulas(subject.query.is_misere), budget).map(Arc::new)
    };
    match argument {
        Argument::Induction { law, induction } => by_induction((law, about), induction, &model()?, subject, budget),
        _ if about != About::Values => Err(Error::input("only an induction proves a law of outcomes")),
        Argument::Theorem { law } => {
            let given = subject.theorem().filter(|(formula, _)| {
                in_language(formula, &subject.axes).map(WrittenLaw::Formula).as_ref() == Some(law)
            });
            Ok(given
                .map(|(formula, _)| Closed::new(formula).statement(naming))
                .ok_or_else(|| "no built-in theorem gives this formula".to_owned()))
        }
        Argument::Period { preperiod, period } => {
            // The theorem reads no more than this, so a wrong period is not waited for.
            let (mut evaluator, heaps) =
                (Evaluator::new(subject.rules.clone(), budget), preperiod.saturating_add(*period).saturating_mul(2));
            let found = evaluator.period_within(subject, heaps, budget)?;
            let is_same = |found: &Period| {
                found.on_one_axis().is_some_and(|(cycle, _)| (cycle.start, cycle.length) == (*preperiod, *period))
            };
            let statement = found.filter(is_same).map(|found| found.statement(naming));
            Ok(statement.ok_or_else(|| "the first values do not prove this least period and preperiod".to_owned()))
        }
        Argument::ArithmeticPeriod { values, period, saltus } => {
            if !(1..=values.len()).contains(period) {
                return Err(Error::input("the period must be from 1 to the number of values"));
            }
            let law = Period::of_values(values.clone(), *period, *saltus);
            let holds = has_arithmetic_period(&*model()?, &law, budget)?;
            Ok(holds
                .then(|| law.statement(naming))
                .ok_or_else(|| "the values do not go on with this period and saltus".to_owned()))
        }
    }
}

fn by_induction(
    (law, about): (&WrittenLaw, About),
    induction: &Induction,
    model: &Arc<Model>,
    subject: &Subject,
    budget: &Budget,
) -> Result<Finding> {
    let (mut games, mut claims, mut members) = (Vec::new(), Vec::new(), Vec::new());
    for member in model.slices().map(|slice| Subject::of_slice(&subject.rules, slice)) {
        let Some(game) = induction.games.iter().find(|game| game.position == member.text) else {
            return Ok(Err(format!("play reaches {}, which has no law here", member.text)));
        };
        claims.push(game.law.claim((induction.about, &member.query), &Rules::default(), budget)?);
        games.push(game);
        members.push(member);
    }
    let measure = CertifiedGame::measure(&games)?;
    if !measure.holds(model, budget)? {
        return Ok(Err("the measure does not show that play ends".to_owned()));
    }
    let wrong_at = |subject: &Subject, point: Vec<_>| {
        let place = subject.axes.iter().zip(point).map(|(name, at)| format!("{name} = {at}")).collect::<Vec<_>>();
        Ok(Err(format!("the law of {} is wrong at {}", subject.text, place.join(", "))))
    };
    let theory = Theory::new(model, induction.about, &claims, budget)?;
    if let Verdict::WrongAt(member, point) = theory.verdict(&measure, budget)? {
        return wrong_at(&members[member], point);
    }
    let claim = law.claim((about, &subject.query), &Rules::default(), budget)?;
    if let Some(point) = theory.difference(&claim, about, Some(&measure), budget)? {
        return wrong_at(subject, point);
    }
    Ok(Ok(match claim {
        Claim::Formula(formula) => Closed::of(formula).statement(subject.naming(about)),
        Claim::Automaton(dfa, _) => {
            let what = if about == About::Values { "the values" } else { "the lost positions" };
            format!("{what} are those of the automaton of {} states on {} digits", dfa.states() - 1, dfa.numeration())
        }
    }))
}
