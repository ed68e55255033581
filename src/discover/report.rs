//! Laws as the library returns them.

use std::sync::Arc;

use serde::Serialize;

use super::Findings;
use super::origin::{Found, Given, LawParts, Origin};
use crate::base::{Basis, Budget, Integer, Message, Result, Voice};
use crate::law::{self, About, AutomatonFormat, ByAbout, Exported, Language};
use crate::proof::Certificate;

/// What was found of a game's values and of its outcomes.
///
/// ```
/// use sprague::{Basis, Language, Rules, Solver};
///
/// let rules = Rules::parse("game twos(n):\n    twos(n - 2 ** k) for 0 <= k < bit_length(n)")?;
/// let law = Solver::new(rules).law("twos(n)")?.values.expect("there is a law");
/// assert_eq!((law.formula.as_deref(), law.basis), (Some("n % 3"), Basis::Proved));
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
    /// Where a law is missing, what was tried, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tried: Vec<String>,
    /// Where a law is missing, the first values or lost positions, laid out for the eye.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub glimpse: Vec<Glimpse>,
    /// Whether the time limit ended the search before its work was done, so that a faster machine may find more.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
    #[serde(skip)]
    certificate: Option<String>,
}

/// Some values or lost positions, grouped so that a pattern may show.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Glimpse {
    /// `values` or `outcomes`: the law that it stands in for.
    pub about: String,
    /// What it shows, and how that is grouped.
    pub title: String,
    /// Lines that are aligned in a font of fixed width.
    pub lines: Vec<String>,
}

/// One law.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Law {
    /// The kind of law, such as `period`, `formula` or `automaton`.
    pub kind: String,
    /// The law, in words. It may have several lines.
    pub statement: String,
    /// The law as an expression in the free variables, which [`Hypothesis`](crate::Hypothesis) takes as it stands.
    pub formula: Option<String>,
    /// The `let` lines that the formula needs beside the rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definitions: Option<String>,
    /// The law as a sentence, where its parts have names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<String>,
    /// The condition on the free variables that the law is restricted to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub domain: Option<String>,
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
    voice: Voice,
    #[serde(skip)]
    origin: Arc<dyn Origin>,
}

impl Glimpse {
    pub(crate) fn new(about: About, title: &Message, lines: Vec<String>, voice: Voice) -> Glimpse {
        let about = if about == About::Values { "values" } else { "outcomes" };
        Glimpse { about: about.to_owned(), title: title.said(voice), lines }
    }
}

impl Laws {
    /// With nothing yet in `tried` and `glimpse`.
    pub(crate) fn from_parts(laws: ByAbout<Option<Law>>, searched: String, certificate: Option<Certificate>) -> Laws {
        let ((tried, glimpse), certificate) = (Default::default(), certificate.map(|certificate| certificate.text()));
        Laws { values: laws.values, outcomes: laws.outcomes, searched, tried, glimpse, timed_out: false, certificate }
    }

    /// Laws with a weaker basis than `weakest` are left out. `limits` are those of later exports.
    pub(crate) fn new(findings: Findings, weakest: Basis, limits: &Budget) -> Laws {
        let (findings, voice) = (Arc::new(findings), limits.voice());
        let law = |about| {
            let finding = findings.laws[about].as_ref()?;
            let is_given = finding.basis() <= weakest && finding.untested_from().is_none();
            is_given.then(|| Law::found(Found::new(&findings, about, finding, limits), voice))
        };
        let proof = |about: About| Some((about, findings.laws[about].as_ref()?.argument()?.clone()));
        let (subject, proofs) = (&findings.subject, About::BOTH.into_iter().filter_map(proof).collect());
        let certificate =
            Certificate::new(&subject.rules, (subject.text.clone(), subject.is_misere()), subject.domain(), proofs);
        let laws = ByAbout { values: law(About::Values), outcomes: law(About::Outcomes) };
        let laws = Laws::from_parts(laws, findings.searched().said(voice), certificate);
        let tried = voice.says(&findings.hints.tried);
        let glimpse =
            findings.hints.layouts.iter().map(|own| Glimpse::new(own.about, &own.title, own.lines.clone(), voice));
        Laws { tried, glimpse: glimpse.collect(), timed_out: findings.is_cut_short, ..laws }
    }

    /// A file from which [`Verification`](crate::Verification) proves the proved laws afresh. `None` if none is proved.
    pub fn certificate(&self) -> Option<String> {
        self.certificate.clone()
    }
}

impl Law {
    /// A law that is a formula, and has no automaton. `limits` are those of later exports.
    pub(crate) fn from_parts(parts: LawParts, limits: &Budget) -> Law {
        let voice = limits.voice();
        Law {
            kind: parts.kind.to_owned(),
            statement: parts.statement().whole().said(voice),
            formula: Some(parts.law.formula.clone()),
            definitions: Some(parts.law.definitions.clone()).filter(|text| !text.is_empty()),
            words: parts.words.as_ref().map(|words| words.said(voice)),
            domain: parts.domain.clone(),
            basis: parts.basis,
            reason: parts.reason.said(voice),
            also: None,
            period: None,
            preperiod: None,
            saltus: None,
            voice,
            origin: Arc::new(Given { parts, budget: limits.clone() }),
        }
    }

    fn found(found: Found, voice: Voice) -> Law {
        let Found { findings, finding, about, .. } = &found;
        let (subject, naming) = (&findings.subject, findings.subject.naming(*about));
        let repetition = findings.repetition.clone().filter(|_| *about == About::Values);
        let wording = finding.wording.clone();
        Law {
            kind: finding.kind().name().to_owned(),
            statement: subject.qualified(finding.statement(naming)).said(voice),
            formula: wording.written.as_ref().map(|written| written.formula.clone()),
            definitions: wording.written.map(|written| written.definitions).filter(|text| !text.is_empty()),
            words: wording.words.map(|words| words.said(voice)),
            domain: subject.domain(),
            basis: finding.basis(),
            reason: findings.reason(finding).said(voice),
            also: finding.also.as_ref().map(|also| also.said(voice)),
            period: repetition.as_ref().map(|own| own.period.clone()),
            preperiod: repetition.as_ref().map(|own| own.preperiod.clone()),
            saltus: repetition.map(|own| own.saltus),
            voice,
            origin: Arc::new(found),
        }
    }

    /// One self-contained function of the axes: `grundy` for a law of values, and `loses` for one of outcomes.
    pub fn export(&self, language: Language) -> Result<String> {
        Ok(self.exported(language)?.code)
    }

    pub(crate) fn exported(&self, language: Language) -> Result<Exported> {
        self.origin.export(language)
    }

    /// The proof as a tutorial would give it, on several lines, with the winning move as a formula where one is found.
    /// Of a conjecture, it says why there is no proof.
    pub fn explain(&self) -> Result<String> {
        Ok(self.origin.explanation()?.said(self.voice))
    }

    /// The whole proof for the theorem prover Walnut: the text of each file, after its path in Walnut's folder. The
    /// first file has the commands, and each `eval` in it must print TRUE. An error unless automata proved the law.
    pub fn walnut_proof(&self) -> Result<Vec<(String, String)>> {
        self.origin.walnut_proof()
    }

    /// The automaton that reads the digits of the axes, and then those of the value if the law is one of values.
    pub fn automaton(&self, format: AutomatonFormat) -> Result<String> {
        let reader = self.origin.automaton()?;
        law::draw(&reader.dfa, &reader.tracks, self.domain.as_deref(), format)
    }

    /// What each track of that automaton holds, which Walnut's format cannot say. For values that grow like a logarithm,
    /// the last one is `2 ** value - 1` in place of `value`.
    pub fn tracks(&self) -> Result<Vec<String>> {
        Ok(self.origin.automaton()?.tracks)
    }

    /// The last of the [`tracks`](Law::tracks), if it holds something in place of the value.
    pub fn scaled_track(&self) -> Result<Option<String>> {
        let mut reader = self.origin.automaton()?;
        Ok(reader.tracks.pop().filter(|_| reader.is_scaled))
    }
}
