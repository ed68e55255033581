//! Laws: finding them, proving them, checking a user's own, and answering from them.

mod applying;
mod candidates;
mod check;
mod findings;
mod following;
mod moves;
mod periodicity;
mod probe;
mod proving;
mod search;
mod stages;
mod subject;
#[cfg(test)]
mod tests;
mod verify;

use std::sync::Arc;

use serde::Serialize;

pub(super) use applying::{Lawbook, Trust};
pub use check::{Check, Counterexample, Hypothesis};
pub(crate) use periodicity::Periodicity;
pub use verify::Verification;

use self::findings::{Findings, Support};
use self::search::Effort;
use self::subject::Subject;
use super::Solver;
use super::regions::Region;
use crate::base::{Basis, Budget, Cause, Error, Integer, Result};
use crate::law::{self, About, AutomatonFormat, Language, Scale};
use crate::proof::{Certificate, Theory};
use crate::rules::{Interpreter, Position};

/// What was found of a game's values and of its outcomes.
///
/// ```
/// use sprague::{Basis, Language, Rules, Solver};
///
/// let rules = Rules::parse("game twos(n):\n    twos(n - 2 ** k) for 0 <= k < bit_length(n)")?;
/// let law = Solver::new(rules).law("twos(n)")?.values.expect("there is a law");
/// assert_eq!((law.period.clone(), law.basis), (Some(3.into()), Basis::Proved));
/// assert!(law.export(Language::Python)?.contains("return n % 3"));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Laws {
    /// A law that gives each value.
    pub values: Option<Law>,
    /// A law that says who wins.
    pub outcomes: Option<Law>,
    /// How far the search looked, in words.
    pub searched: String,
}

/// One law.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Law {
    /// The kind of law, such as `period`, `formula` or `automaton`.
    pub kind: String,
    /// The law, in words. It may have several lines.
    pub statement: String,
    /// Whether it is proved or conjectured.
    pub basis: Basis,
    /// The proof; or the range on which it was checked, and why there is no proof.
    pub reason: String,
    /// A shorter statement that agrees with this one wherever it was tried, and has no proof of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub also: Option<String>,
    /// For values that are periodic on one axis: the least period.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<Integer>,
    /// The least n from which g(n + period) = g(n) + saltus.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preperiod: Option<Integer>,
    /// What each period adds to the values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saltus: Option<Integer>,
    #[serde(skip)]
    origin: Origin,
}

#[derive(Clone)]
struct Origin {
    findings: Arc<Findings>,
    pattern: law::Shared,
    about: About,
    budget: Budget,
}

impl std::fmt::Debug for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.findings.subject.text)
    }
}

impl Solver {
    /// Looks for laws of a position with free variables, and tries to prove them. It looks for a few seconds at
    /// most, or for as long as a timeout that was set allows.
    pub fn law(&mut self, position: impl Into<Position>) -> Result<Laws> {
        let (position, is_strict, limits) = (position.into(), self.is_strict, self.budget.clone());
        self.ask_about(&position, |evaluator, budget| {
            let subject = Subject::typed(&evaluator.rules, &position, budget)?;
            let findings = Arc::new(evaluator.find_laws(subject, Effort::Full, &budget.patient())?);
            budget.check_cancelled()?;
            let law =
                |about| Law::new(&findings, about, &limits).filter(|law| !is_strict || law.basis == Basis::Proved);
            Ok(Laws {
                values: law(About::Values),
                outcomes: law(About::Outcomes),
                searched: findings.range(findings.side),
            })
        })
    }
}

impl Laws {
    /// A file from which [`Verification`] proves the proved laws afresh. `None` if none is proved.
    pub fn certificate(&self) -> Option<String> {
        let laws = || self.values.iter().chain(&self.outcomes).map(|law| &law.origin);
        let proof = |origin: &Origin| match &origin.findings.found(origin.about)?.support {
            Support::Proved { argument, .. } => Some((origin.about, argument.clone()?)),
            Support::Conjectured { .. } => None,
        };
        let (subject, proofs) = (&laws().next()?.findings.subject, laws().filter_map(proof).collect::<Vec<_>>());
        (!proofs.is_empty())
            .then(|| Certificate::new(&subject.rules, (subject.text.clone(), subject.is_misere()), proofs).text())
    }
}

impl Law {
    fn new(findings: &Arc<Findings>, about: About, budget: &Budget) -> Option<Law> {
        let (found, naming) = (findings.found(about)?, findings.subject.naming(about));
        let cycle = findings.cycle.clone().filter(|_| about == About::Values);
        let [period, preperiod, saltus] = cycle.map(|numbers| numbers.map(Some)).unwrap_or_default();
        Some(Law {
            kind: found.pattern.kind().to_owned(),
            statement: findings.subject.qualified(found.pattern.statement(naming)),
            basis: found.basis(),
            reason: findings.reason(found),
            also: found.also.as_ref().map(|other| other.statement(naming)),
            period,
            preperiod,
            saltus,
            origin: Origin {
                findings: findings.clone(),
                pattern: found.pattern.clone(),
                about,
                budget: budget.clone(),
            },
        })
    }

    /// One self-contained function of the axes: `grundy` for a law of values, and `loses` for one of outcomes.
    pub fn export(&self, language: Language) -> Result<String> {
        let Origin { findings, pattern, about, budget } = &self.origin;
        let subject = &findings.subject;
        let play = if subject.is_misere() { " in misère play" } else { "" };
        let title = format!("{}{play}: {}", subject.text, self.statement.lines().next().unwrap_or_default());
        let basis = format!("Basis: {}; {}.", self.basis, self.reason);
        let remarks: Vec<String> = [title, basis].into_iter().chain(subject.exception().map(String::from)).collect();
        budget.run(|budget| {
            law::function(
                &**pattern,
                (subject.naming(*about), language),
                &remarks,
                &mut Interpreter::new(&subject.rules, budget),
            )
        })
    }

    /// The automaton that reads the digits of the axes, and then those of the value if the law is one of values.
    pub fn automaton(&self, format: AutomatonFormat) -> Result<String> {
        let Origin { findings, pattern, about, budget } = &self.origin;
        let subject = &findings.subject;
        budget.run(|budget| {
            let refusal =
                || Error::new(Cause::Method, format!("no automaton is made from a law of the kind `{}`", self.kind));
            let claim = pattern.claim(budget)?.ok_or_else(refusal)?;
            let (dfa, scale) = Theory::automaton(&claim, (*about, subject.axes.len()), &subject.rules, budget)?;
            let value = if scale == Scale::Plain { "value" } else { "2 ** value - 1" };
            let names: Vec<String> =
                subject.axes.iter().cloned().chain((*about == About::Values).then(|| value.to_owned())).collect();
            law::draw(&dfa, &names, format)
        })
    }
}

impl Subject {
    fn typed(rules: &crate::Rules, position: &Position, budget: &Budget) -> Result<Subject> {
        let grid = Region::new(position.clone()).resolve(rules, budget)?;
        Subject::new(rules, grid.query, position.text(), budget)
    }
}
