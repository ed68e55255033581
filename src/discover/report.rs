//! Laws as the library returns them.

use std::sync::Arc;

use serde::Serialize;

use super::findings::Support;
use super::{Finding, Findings};
use crate::automata::Dfa;
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Cause, Error, Integer, Message, Result};
use crate::law::{self, About, AutomatonFormat, Language, Scale, Shared};
use crate::proof::{Certificate, Theory};
use crate::rules::Interpreter;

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
    /// Whether the time limit ended the search before its work was done, so that a faster machine may find more.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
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
    pattern: Shared,
    about: About,
    budget: Budget,
}

impl std::fmt::Debug for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.findings.subject.text)
    }
}

impl Laws {
    /// Laws with a weaker basis than `weakest` are left out. `limits` are those of later exports.
    pub(crate) fn new(findings: Findings, weakest: Basis, limits: &Budget) -> Laws {
        let findings = Arc::new(findings);
        let law = |about| {
            let finding = findings.laws[about].as_ref()?;
            let is_given = finding.basis() <= weakest && finding.untested_from().is_none();
            is_given.then(|| Law::new(&findings, about, finding, limits))
        };
        Laws {
            values: law(About::Values),
            outcomes: law(About::Outcomes),
            searched: findings.searched().to_string(),
            timed_out: findings.is_cut_short,
        }
    }

    /// A file from which [`Verification`](crate::Verification) proves the proved laws afresh. `None` if none is proved.
    pub fn certificate(&self) -> Option<String> {
        let laws = || self.values.iter().chain(&self.outcomes).map(|law| &law.origin);
        let proof = |origin: &Origin| match &origin.findings.laws[origin.about].as_ref()?.support {
            Support::Proved { argument, .. } => Some((origin.about, argument.clone()?)),
            Support::Conjectured { .. } => None,
        };
        let (subject, proofs) = (&laws().next()?.findings.subject, laws().filter_map(proof).collect::<Vec<_>>());
        (!proofs.is_empty())
            .then(|| Certificate::new(&subject.rules, (subject.text.clone(), subject.is_misere()), proofs).text())
    }
}

impl Law {
    fn new(findings: &Arc<Findings>, about: About, finding: &Finding, budget: &Budget) -> Law {
        let (pattern, naming) = (finding.pattern.clone(), findings.subject.naming(about));
        let repetition = findings.repetition.as_ref().filter(|_| about == About::Values);
        Law {
            kind: pattern.kind().name().to_owned(),
            statement: findings.subject.qualified(pattern.statement(naming)).to_string(),
            basis: finding.basis(),
            reason: findings.reason(finding).to_string(),
            also: finding.also.as_ref().map(|other| other.statement(naming).whole().to_string()),
            period: repetition.map(|own| own.period.clone()),
            preperiod: repetition.map(|own| own.preperiod.clone()),
            saltus: repetition.map(|own| own.saltus.clone()),
            origin: Origin { findings: findings.clone(), pattern, about, budget: budget.clone() },
        }
    }

    /// One self-contained function of the axes: `grundy` for a law of values, and `loses` for one of outcomes.
    pub fn export(&self, language: Language) -> Result<String> {
        let Origin { findings, pattern, about, budget } = &self.origin;
        let (subject, naming) = (&findings.subject, findings.subject.naming(*about));
        let (position, law) = (subject.text.clone(), pattern.statement(naming).headline);
        let title =
            if subject.is_misere() { LawText::MisereLawOf { position, law } } else { LawText::LawOf { position, law } };
        let basis = LawText::BasisIs { basis: self.basis.to_string(), reason: self.reason.clone() };
        let remarks = [title, basis].into_iter().chain(subject.exception());
        let remarks: Vec<String> = remarks.map(|remark| Message::from(remark).to_string()).collect();
        budget.run(|budget| {
            law::function(&**pattern, (naming, language), &remarks, &mut Interpreter::new(&subject.rules, budget))
        })
    }

    /// The automaton that reads the digits of the axes, and then those of the value if the law is one of values.
    pub fn automaton(&self, format: AutomatonFormat) -> Result<String> {
        let (dfa, tracks) = self.automaton_with_tracks()?;
        law::draw(&dfa, &tracks, format)
    }

    /// What each track of that automaton holds, which Walnut's format cannot say. For values that grow like a logarithm,
    /// the last one is `2 ** value - 1` in place of `value`.
    pub fn tracks(&self) -> Result<Vec<String>> {
        Ok(self.automaton_with_tracks()?.1)
    }

    fn automaton_with_tracks(&self) -> Result<(Arc<Dfa>, Vec<String>)> {
        let Origin { findings, pattern, about, budget } = &self.origin;
        let subject = &findings.subject;
        budget.run(|budget| {
            let refusal = || Error::new(Cause::Method, LawText::NoAutomatonOfKind { kind: pattern.kind().name() });
            let claim = pattern.claim(budget)?.ok_or_else(refusal)?;
            let (dfa, scale) = Theory::automaton(&claim, *about, subject.axes.len(), &subject.rules, budget)?;
            let value = if scale == Scale::Plain { "value" } else { "2 ** value - 1" };
            let value = (*about == About::Values).then(|| value.to_owned());
            Ok((dfa, subject.axes.iter().cloned().chain(value).collect()))
        })
    }
}
