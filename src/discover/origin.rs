//! What a reported law keeps, so that it can be exported later.

use std::fmt;
use std::sync::Arc;

use super::explanation::{of_integers, of_lists};
use super::lists::{ListProof, ListThesis};
use super::stated::Rebuilt;
use super::{Finding, Findings, Thesis};
use crate::automata::Dfa;
use crate::base::message::{LawText, LessonText};
use crate::base::{Basis, Budget, Cause, Error, Message, Result, unless_out_of_reach};
use crate::law::{self, About, AxisKind, Closed, Exported, Language, Naming, Pattern, Scale, Statement, Written};
use crate::proof::{Argument, Theory};
use crate::rules::Interpreter;

pub(super) trait Origin: Send + Sync {
    fn export(&self, language: Language) -> Result<Exported>;

    fn automaton(&self) -> Result<Reader>;

    fn explanation(&self) -> Result<Message>;

    /// Each file with its path.
    fn walnut_proof(&self) -> Result<Vec<(String, String)>> {
        Err(no_walnut_proof())
    }
}

/// An automaton, with what each of its tracks holds.
pub(super) struct Reader {
    pub dfa: Arc<Dfa>,
    pub tracks: Vec<String>,
    /// Whether the last track holds something in place of the value.
    pub is_scaled: bool,
}

/// A law that the search on integer axes found.
pub(super) struct Found {
    pub findings: Arc<Findings>,
    pub finding: Finding,
    pub about: About,
    budget: Budget,
}

/// A law that was found as text in the rule language.
pub(crate) struct LawParts {
    /// As it stands in JSON.
    pub kind: &'static str,
    pub position: String,
    pub is_misere: bool,
    pub about: About,
    pub axes: Vec<(String, AxisKind)>,
    pub law: Written,
    pub words: Option<Message>,
    /// The condition on the axes that it is restricted to.
    pub domain: Option<String>,
    pub basis: Basis,
    pub reason: Message,
    pub proved: Option<Proved>,
}

/// All that is proved of a position with a list axis.
pub(crate) struct Proved {
    /// The law that tells the most.
    pub thesis: ListThesis,
    pub proof: ListProof,
    /// The law of the outcomes, if that is another.
    pub of_outcomes: Option<ListThesis>,
}

pub(super) struct Given {
    pub parts: LawParts,
    pub budget: Budget,
}

/// What the comment above an exported function says.
struct Heading {
    position: String,
    is_misere: bool,
    statement: Statement,
    basis: Basis,
    reason: Message,
}

impl Heading {
    fn remarks(self, exceptions: impl Iterator<Item = LawText>) -> Vec<String> {
        let (position, law) = (self.position, self.statement.headline);
        let title =
            if self.is_misere { LawText::MisereLawOf { position, law } } else { LawText::LawOf { position, law } };
        let basis = LawText::BasisIs { basis: self.basis.to_string(), reason: self.reason };
        [title, basis].into_iter().chain(exceptions).map(|remark| Message::from(remark).in_english()).collect()
    }
}

impl fmt::Debug for dyn Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

fn no_walnut_proof() -> Error {
    Error::new(Cause::Method, LawText::NoWalnutProof)
}

fn no_automaton(kind: &'static str) -> Error {
    Error::new(Cause::Method, LawText::NoAutomatonOfKind { kind })
}

impl LawParts {
    fn exception(&self) -> Option<LawText> {
        self.domain.clone().map(|domain| LawText::OnlyWhere { domain })
    }

    pub(super) fn statement(&self) -> Statement {
        let axes: Vec<String> = self.axes.iter().map(|(name, _)| name.clone()).collect();
        self.exception().into_iter().fold(self.law.statement(Naming { about: self.about, axes: &axes }), Statement::and)
    }
}

impl Origin for Given {
    fn export(&self, language: Language) -> Result<Exported> {
        let Given { parts, budget } = self;
        let heading = Heading {
            position: parts.position.clone(),
            is_misere: parts.is_misere,
            statement: parts.statement(),
            basis: parts.basis,
            reason: parts.reason.clone(),
        };
        let remarks = heading.remarks(parts.exception().into_iter());
        budget.run(|budget| law::export_written(&parts.law, &parts.axes, parts.about, language, &remarks, budget))
    }

    fn automaton(&self) -> Result<Reader> {
        Err(no_automaton(self.parts.kind))
    }

    fn explanation(&self) -> Result<Message> {
        match &self.parts.proved {
            Some(Proved { thesis, proof, of_outcomes }) => {
                self.budget.run(|budget| of_lists(thesis, proof, of_outcomes.as_ref(), budget))
            }
            None => Ok(LessonText::NoProof { reason: self.parts.reason.clone() }.into()),
        }
    }
}

impl Found {
    pub fn new(findings: &Arc<Findings>, about: About, finding: &Finding, budget: &Budget) -> Found {
        Found { findings: findings.clone(), finding: finding.clone(), about, budget: budget.clone() }
    }
}

impl Origin for Found {
    fn export(&self, language: Language) -> Result<Exported> {
        let Found { findings, finding, about, budget } = self;
        let (subject, naming, pattern) = (&findings.subject, findings.subject.naming(*about), &finding.pattern);
        let heading = Heading {
            position: subject.text.clone(),
            is_misere: subject.is_misere(),
            statement: finding.statement(naming),
            basis: finding.basis(),
            reason: findings.reason(finding),
        };
        let remarks = heading.remarks(subject.exceptions());
        budget.run(|budget| {
            let function = |pattern: &dyn Pattern| {
                law::function(pattern, (naming, language), &remarks, &mut Interpreter::new(&subject.rules, budget))
            };
            // The simplest formula may have a function, or need a width, that the language lacks.
            let simplest = finding.wording.expr.clone().map(|expr| function(&Closed::new(expr)));
            unless_out_of_reach(simplest.transpose())?.flatten().map_or_else(|| function(&**pattern), Ok)
        })
    }

    fn explanation(&self) -> Result<Message> {
        self.budget.run(|budget| of_integers(&self.findings, &self.finding, budget))
    }

    fn walnut_proof(&self) -> Result<Vec<(String, String)>> {
        let (findings, subject) = (&self.findings, &self.findings.subject);
        // Outcomes that follow from the values have no argument of their own.
        let proved =
            self.about.told_by().iter().find_map(|&about| Some((about, findings.laws[about].as_ref()?.argument()?)));
        self.budget.run(|budget| match proved.filter(|_| self.finding.basis() == Basis::Proved) {
            Some((about, Argument::Induction { law, induction }))
                if let Some(induced) = &findings.inductions[induction.about] =>
            {
                induced.theory.for_walnut(&induced.measure, about, &law.claim(about, &subject.query, budget)?, budget)
            }
            Some((about, Argument::Residues { law, abstraction })) => {
                let law = law.claim(about, &subject.query, budget)?;
                let Rebuilt { model, others, measure } =
                    Thesis::new(subject, about, &law).rebuilt(abstraction, budget)?;
                model.for_walnut(about, &law, &others, &measure, budget)
            }
            _ => Err(no_walnut_proof()),
        })
    }

    fn automaton(&self) -> Result<Reader> {
        let Found { findings, finding, about, budget } = self;
        let (subject, pattern) = (&findings.subject, &finding.pattern);
        budget.run(|budget| {
            let claim = pattern.claim(budget)?.ok_or_else(|| no_automaton(pattern.kind().name()))?;
            let (dfa, scale) = Theory::automaton(&claim, *about, subject.axes.len(), &subject.rules, budget)?;
            let value = if scale == Scale::Plain { "value" } else { "2 ** value - 1" };
            let value = (*about == About::Values).then(|| value.to_owned());
            let is_scaled = value.is_some() && scale != Scale::Plain;
            Ok(Reader { dfa, tracks: subject.axes.iter().cloned().chain(value).collect(), is_scaled })
        })
    }
}
