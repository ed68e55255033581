//! What a search for laws has found, and what each law rests on.

use std::sync::Arc;

use super::glimpse::Hints;
use super::induction::Induced;
use super::prover::{Obstacle, Reading};
use super::{Constants, Knowledge, Subject};
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Integer, Joint, Message, Result};
use crate::law::{About, ByAbout, Kind, LONGEST_READABLE, Naming, Shared, Statement, Truth, Written};
use crate::proof::{Argument, Model, Theory};
use crate::rules::program::{Expr, ExprKind};
use crate::rules::{Function, State};

/// A period says more of values than a formula that fills more than a line.
const LONGEST_FORMULA_FOR_A_PERIOD: usize = 80;

pub(crate) struct Findings {
    pub subject: Subject,
    pub laws: ByAbout<Option<Finding>>,
    /// Of the values on one axis, however their law is stated. It is as certain as that law.
    pub repetition: Option<Repetition>,
    /// For the laws that are missing.
    pub hints: Hints,
    /// The side of the largest table.
    pub side: usize,
    /// Every counterexample that was met, in the subject's game or in one that play reaches.
    pub facts: Vec<(State, Truth)>,
    /// Whether the clock ended the search before its steps did.
    pub is_cut_short: bool,
    /// Whether too few values were in reach for a guess.
    pub is_stunted: bool,
    pub(super) constants: Constants,
    pub(super) model: Option<Arc<Model>>,
    pub(super) inductions: ByAbout<Option<Arc<Induced>>>,
}

/// From the preperiod on, g(n + period) = g(n) + saltus.
#[derive(Clone)]
pub(crate) struct Repetition {
    pub period: Integer,
    pub preperiod: Integer,
    pub saltus: Integer,
}

#[derive(Clone)]
pub(crate) struct Finding {
    pub pattern: Shared,
    pub(super) support: Support,
    /// A plainer law that agrees with it wherever it was tried.
    pub(super) also: Option<Message>,
    pub wording: Wording,
}

/// A law as it is told. Each of these is as certain as the law.
#[derive(Clone, Default)]
pub(crate) struct Wording {
    /// Its simplest formula, if it has one that needs no definitions.
    pub expr: Option<Expr>,
    /// That formula as text, or else its recursion.
    pub written: Option<Written>,
    pub words: Option<Message>,
}

#[derive(Clone)]
pub(super) enum Support {
    /// There is no argument for outcomes that the proof of the values covers.
    Proved { reason: Message, argument: Option<Argument> },
    Conjectured {
        /// The sides of the table that it was made from, and of the largest that it holds on.
        fitted: usize,
        held_to: usize,
        /// The lines at larger parameters that it holds on.
        lines: Option<Message>,
        obstacle: Obstacle,
        /// The least place where the rule may change, and at which no test was complete.
        untested: Option<Integer>,
    },
}

impl Finding {
    pub(super) fn proved(pattern: Shared, reason: impl Into<Message>, argument: Option<Argument>) -> Finding {
        Finding::new(pattern, Support::Proved { reason: reason.into(), argument })
    }

    pub(super) fn new(pattern: Shared, support: Support) -> Finding {
        Finding { pattern, support, also: None, wording: Wording::default() }
    }

    /// The formula, if that is short enough to be read.
    fn readable(&self) -> Option<&Written> {
        let formula = self.wording.written.as_ref().filter(|_| self.wording.expr.is_some());
        formula.filter(|written| written.formula.len() <= LONGEST_READABLE || self.pattern.kind() == Kind::Formula)
    }

    /// Whether its statement is nothing but its formula.
    pub(super) fn is_stated_by_formula(&self, about: About) -> bool {
        let has_period =
            about == About::Values && self.pattern.as_period().is_some_and(|own| own.on_one_axis().is_some());
        self.readable().is_some_and(|written| !has_period || written.formula.len() <= LONGEST_FORMULA_FOR_A_PERIOD)
    }

    pub fn statement(&self, naming: Naming) -> Statement {
        if self.wording.expr.as_ref().is_some_and(|expr| expr.constant().is_some())
            && let (About::Outcomes, Some(words)) = (naming.about, &self.wording.words)
        {
            return Statement::new(words.clone());
        }
        let own = self.pattern.statement(naming);
        match self.readable().map(|written| written.statement(naming)) {
            Some(formula) if self.is_stated_by_formula(naming.about) => formula,
            Some(formula) => Statement::new(own.headline).and(formula.headline),
            None => own,
        }
    }

    /// The kind of law that its statement is.
    pub fn kind(&self) -> Kind {
        let Some(expr) = self.wording.expr.as_ref().filter(|_| self.readable().is_some()) else {
            return self.pattern.kind();
        };
        let mut has_root = false;
        expr.walk(&mut |inner| has_root |= matches!(inner.kind, ExprKind::Builtin(Function::Isqrt, _)));
        match self.pattern.kind() {
            Kind::Automaton if has_root => Kind::Beatty,
            own @ (Kind::Period | Kind::Beatty | Kind::Cases) => own,
            _ => Kind::Formula,
        }
    }

    /// Its proof, as a certificate has it.
    pub(super) fn argument(&self) -> Option<&Argument> {
        match &self.support {
            Support::Proved { argument, .. } => argument.as_ref(),
            Support::Conjectured { .. } => None,
        }
    }

    /// Whether the prover could read it, and ran out of steps.
    pub(super) fn was_too_slow(&self) -> bool {
        matches!(&self.support, Support::Conjectured { obstacle: Obstacle::TooSlow, .. })
    }

    pub fn basis(&self) -> Basis {
        if matches!(self.support, Support::Proved { .. }) { Basis::Proved } else { Basis::Conjectured }
    }

    /// Nothing speaks for a conjecture from this size on, so it is no law of the game, and answers only smaller positions.
    pub fn untested_from(&self) -> Option<&Integer> {
        match &self.support {
            Support::Proved { .. } => None,
            Support::Conjectured { untested, .. } => untested.as_ref(),
        }
    }
}

/// Proved laws as automata, with the same laws in a form that is quick to evaluate.
pub(crate) struct Decided {
    pub theory: Arc<Theory>,
    pub knowledge: Knowledge,
}

impl Findings {
    pub fn has_law(&self) -> bool {
        About::BOTH.into_iter().filter_map(|about| self.laws[about].as_ref()).any(|law| law.untested_from().is_none())
    }

    pub fn reason(&self, finding: &Finding) -> Message {
        match &finding.support {
            Support::Proved { reason, .. } => reason.clone(),
            Support::Conjectured { fitted, held_to, lines, obstacle, .. } => LawText::Conjectured {
                last_fitted: fitted - 1,
                range: Message::joined([self.subject.range(*held_to)].into_iter().chain(lines.clone()), Joint::AndFor),
                warning: self.constants.warning(*held_to),
                obstacle: obstacle.clone().message(),
            }
            .into(),
        }
    }

    /// How far the search looked, and why a guess that fits is not given.
    pub fn searched(&self) -> Message {
        let range = self.subject.range(self.side);
        let laws = About::BOTH.into_iter().filter_map(|about| self.laws[about].as_ref());
        match laws.filter_map(Finding::untested_from).min() {
            Some(landmark) => LawText::Untestable { range, landmark: self.constants.name(landmark) }.into(),
            None => range,
        }
    }

    /// The reason of the proof that [`Findings::decided`] stands on.
    pub fn proof(&self) -> Option<Message> {
        let induced = self.inductions.values.as_ref().or(self.inductions.outcomes.as_ref());
        induced.map(|induced| induced.reason(&self.subject)).or_else(|| Some(self.reason(self.laws.values.as_ref()?)))
    }

    /// Proved laws that tell this much of every game that play reaches, if automata can read them.
    pub fn decided(&self, about: About, budget: &Budget) -> Result<Option<Decided>> {
        if let Some(induced) = about.told_by().iter().find_map(|&own| self.inductions[own].as_ref()) {
            return Ok(Some(Decided { theory: induced.theory.clone(), knowledge: induced.knowledge.clone() }));
        }
        let Some(model) = &self.model else { return Ok(None) };
        let mut knowledge = Knowledge { about: About::Values, laws: Vec::new() };
        let mut claims = Vec::new();
        if model.slices().len() > 0 {
            let values = self.laws.values.as_ref().filter(|values| values.basis() == Basis::Proved);
            let Some(values) = values.filter(|_| model.is_plain() && model.slices().len() == 1) else {
                return Ok(None);
            };
            claims.push(Reading::of(&values.pattern, About::Values, &self.subject, budget)?.claim);
            knowledge = Knowledge::of(About::Values, &self.subject, &values.pattern);
        }
        Ok(Some(Decided { theory: Theory::new(model, About::Values, &claims, budget)?.into(), knowledge }))
    }
}
