//! Laws: functions of the axes that can be evaluated, stated and exported.
//! Nothing here knows a game's rule, so nothing here says that a law is true.

mod about;
mod drawing;
mod export;
mod formula;
mod machine;
mod period;
mod plain;
mod recurrence;
mod rising;
mod runs;
mod statement;
mod steps;
mod written;
mod zeros;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use about::{About, ByAbout, Truth};
pub use drawing::AutomatonFormat;
pub(crate) use drawing::draw;
pub use export::Language;
pub(crate) use export::{
    Code, Exported, Foreign, Glue, LARGEST_ARGUMENT, Operand, commented, export_written, free_names, function,
    in_language,
};
pub(crate) use formula::Closed;
pub(crate) use machine::{Graph, Machine};
pub(crate) use period::{Cycle, Period};
pub(crate) use plain::{
    LONGEST_READABLE, for_people, in_order, in_words, is_same, reading_effort, simplified, sum_of,
    without_negative_bits,
};
pub(crate) use recurrence::{Recurrence, Term};
pub(crate) use rising::{Link, Rising};
pub(crate) use runs::{Runs, Sequence};
pub(crate) use statement::{Naming, Statement, spelled};
pub(crate) use steps::Steps;
pub(crate) use written::{AxisKind, Written};
pub(crate) use zeros::zeros_of;

use crate::automata::Dfa;
use crate::base::{Budget, Integer, Meter, Result};
use crate::rules::{Formula, Interpreter};

/// The forms that a law takes. docs/laws.md has an example of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Period,
    Formula,
    Recurrence,
    Automaton,
    Beatty,
    Sequence,
    Runs,
    Steps,
    Cases,
    Zeros,
}

impl Kind {
    /// As it stands in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Period => "period",
            Kind::Formula => "formula",
            Kind::Recurrence => "recurrence",
            Kind::Automaton => "automaton",
            Kind::Beatty => "beatty",
            Kind::Sequence => "sequence",
            Kind::Runs => "runs",
            Kind::Steps => "steps",
            Kind::Cases => "cases",
            Kind::Zeros => "zeros",
        }
    }
}

/// How a value is written on an automaton's track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Scale {
    Plain,
    /// As that many binary ones, for values that grow like a logarithm.
    Ones,
}

/// A law in a form that a proof can take up.
#[derive(Clone)]
pub(crate) enum Claim {
    Formula(Formula),
    /// It reads the axes, and then the value if the law is one of values.
    Automaton(Arc<Dfa>, Scale),
}

/// A function of the axes. What it gives outside the game means nothing.
///
/// Its value, its statement, its claim and its code must all be the same function: a proof reads one of them, and
/// people read another.
pub(crate) trait Pattern: Send + Sync {
    fn kind(&self) -> Kind;

    /// About how many symbols it takes to state. The smallest law wins.
    fn size(&self) -> usize;

    /// `None` where it has no value, the numbers are too long for it, or the interpreter's budget has run out.
    fn at(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<Integer>;

    fn statement(&self, naming: Naming) -> Statement;

    fn claim(&self, _budget: &Budget) -> Result<Option<Claim>> {
        Ok(None)
    }

    /// Writes the body of a function, and returns the expression of its result: a truth value for outcomes.
    fn write(&self, code: &mut Code) -> Option<String>;

    /// As a recursion of the rule language, for a law that is no formula. `helper` is a name that is free.
    fn written(&self, _naming: Naming, _helper: &str, _interpreter: &mut Interpreter) -> Option<Written> {
        None
    }

    /// If it knows the moves from a point to a value by itself: every number that the rule's one loop takes in them.
    fn amounts_to(&self, _point: &[Integer], _value: &Integer, _meter: &mut Meter) -> Option<Vec<Integer>> {
        None
    }

    fn as_period(&self) -> Option<&Period> {
        None
    }

    /// On one axis, the places at which it changes, if those are too far apart to be met by chance.
    fn marks(&self) -> Vec<Integer> {
        Vec::new()
    }
}

pub(crate) type Shared = Arc<dyn Pattern>;

pub(crate) fn shared(pattern: impl Pattern + 'static) -> Shared {
    Arc::new(pattern)
}
