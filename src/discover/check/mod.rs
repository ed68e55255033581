//! Testing a user's own formula: on a small table, by proof, and failing that on larger tables and far beyond them.

mod by_period;
mod by_proof;
mod refutation;
mod shown;
mod trial;

use serde::Serialize;

pub(crate) use self::shown::ShownOptions;
use self::trial::Trial;
use super::{Subject, Values};
use crate::base::message::TitleText;
use crate::base::{Basis, Budget, Integer, Message, Nimber, Result, Setting, Winner};
use crate::law::{About, Closed, shared};
use crate::rules::{Type, Value};

/// A claim about every position, as an expression in the free variables.
#[derive(Clone, Debug)]
pub struct Hypothesis {
    about: About,
    text: String,
    upto: Option<Integer>,
}

/// What became of a [`Hypothesis`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Whether no counterexample was found.
    pub holds: bool,
    /// What that rests on.
    pub basis: Basis,
    /// The proof; or the range that was tested, and why there is no proof.
    pub reason: String,
    #[serde(skip)]
    pub(crate) why: Message,
    /// If it was only tested, the positions among which it has no counterexample, in words.
    #[serde(skip)]
    pub searched: Option<String>,
    /// Whether the time limit ended the search before its work was done.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
    /// Where it fails.
    #[serde(flatten)]
    pub failure: Option<Counterexample>,
}

/// A position where a claim is wrong. Unless the reason says otherwise, it is right wherever play leads from there.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// Each free variable that is an integer, with its value. The position shows the lists.
    #[serde(skip)]
    pub point: Vec<(String, Integer)>,
    /// The same with the lists too.
    #[serde(rename = "counterexample")]
    axes: serde_json::Map<String, serde_json::Value>,
    /// The position.
    pub position: String,
    /// What the expression gives there.
    pub claimed: String,
    /// The true value, if it is known.
    pub value: Option<Nimber>,
    /// Who wins, where play goes round in cycles and the value may not say so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<Winner>,
    /// The first few options, each with its value if that is known. If some option has the value that is claimed, which
    /// shows the claim wrong, one such is among them.
    pub options: Vec<(String, Option<Nimber>)>,
    /// That value, as long as no listed option has it though one may.
    #[serde(skip)]
    pub(crate) unshown: Option<Integer>,
}

fn as_json(value: &Value) -> serde_json::Value {
    match value {
        Value::List(items) => items.iter().map(as_json).collect(),
        _ => value.to_string().into(),
    }
}

impl Counterexample {
    /// Without a value or options.
    pub(crate) fn at(axes: &[String], point: &[Value], position: String, claimed: String) -> Counterexample {
        let named = || axes.iter().cloned().zip(point);
        Counterexample {
            point: named().filter_map(|(name, at)| Some((name, at.integer().ok()?.clone()))).collect(),
            axes: named().map(|(name, at)| (name, as_json(at))).collect(),
            position,
            claimed,
            value: None,
            winner: None,
            options: Vec::new(),
            unshown: None,
        }
    }
}

impl Hypothesis {
    /// That an expression gives the value.
    pub fn value(expression: &str) -> Hypothesis {
        Hypothesis { about: About::Values, text: expression.to_owned(), upto: None }
    }

    /// That a condition holds at exactly the lost positions.
    pub fn loses(condition: &str) -> Hypothesis {
        Hypothesis { about: About::Outcomes, ..Hypothesis::value(condition) }
    }

    /// Unless a proof settles it, it is tested with each axis from 0 to `last`.
    pub fn upto(self, last: impl Into<Integer>) -> Hypothesis {
        Hypothesis { upto: Some(last.into()), ..self }
    }

    /// The end of the range that was asked for.
    pub(crate) fn last(&self) -> Option<&Integer> {
        self.upto.as_ref().filter(|last| !last.is_negative())
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn about(&self) -> About {
        self.about
    }

    pub(crate) fn check(&self, subject: &Subject, values: &mut dyn Values, budget: &Budget) -> Result<Check> {
        let (setting, kind) = match self.about {
            About::Values => (Setting::Value, Type::Int),
            About::Outcomes => (Setting::Loses, Type::Bool),
        };
        let formula =
            subject.rules.formula(TitleText::Given { setting }, &self.text, &subject.query.axes, &kind, budget)?;
        let pattern = shared(Closed::of(formula.clone()));
        let mut trial = Trial { about: self.about, formula, pattern, subject, values, budget, findings: None };
        trial.run(self.upto.as_ref())
    }
}

impl Check {
    pub(crate) fn new(
        basis: Basis,
        reason: impl Into<Message>,
        failure: Option<Counterexample>,
        budget: &Budget,
    ) -> Check {
        let why = reason.into();
        Check {
            holds: failure.is_none(),
            basis,
            reason: why.said(budget.voice()),
            why,
            searched: None,
            timed_out: false,
            failure,
        }
    }
}
