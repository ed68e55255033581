//! A problem of the user's own: a position, the layout of the input that fills it in, and the words of the answers.

use serde::Serialize;

use super::layout::Layout;
use super::questions::Questions;
use crate::base::message::TitleText;
use crate::base::{Basis, Budget, Result, Source, Winner};
use crate::rules::program::Slot;
use crate::rules::{Formula, Interpreter, Query, Rules, Type, Value};
use crate::solver::{Asked, Domain, Range, Solver};

/// A contest's problem on any game: which position each question of the input is, and what is printed for it.
///
/// ```
/// use sprague::{Problem, Solver, Source};
///
/// let problem = Problem::new("sum(bash(x, 3) for x in h)", "T { n h[n] }").with_words("Alice", "Bob");
/// let input = Source::new("input", "2\n2\n5 9\n1\n7\n");
/// assert_eq!(Solver::default().judge(&problem, &input)?.lines, ["Bob", "Alice"]);
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) domain: Domain,
    pub(super) layout: String,
    first: String,
    second: String,
    draw: String,
}

/// The answers to one input of a [`Problem`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Judgement<'p> {
    /// A word for each question.
    pub lines: Vec<&'p str>,
    /// What the least sure of them rests on.
    pub basis: Basis,
    /// The theorems, laws and methods that were used, in words.
    pub reasons: Vec<String>,
}

impl Problem {
    /// The free variables of the position are names of the layout. The ranges and conditions of the domain may speak
    /// of all of those, and say which inputs are valid.
    pub fn new(domain: impl Into<Domain>, layout: &str) -> Problem {
        let [first, second, draw] = [Winner::First, Winner::Second, Winner::Draw].map(|winner| winner.to_string());
        Problem { domain: domain.into(), layout: layout.to_owned(), first, second, draw }
    }

    /// What is printed where the first player wins, and where the second does: `first` and `second` unless set.
    pub fn with_words(self, first: &str, second: &str) -> Problem {
        Problem { first: first.to_owned(), second: second.to_owned(), ..self }
    }

    /// What is printed for a draw: `draw` unless set.
    pub fn with_word_for_draws(self, draw: &str) -> Problem {
        Problem { draw: draw.to_owned(), ..self }
    }

    pub(super) fn word(&self, winner: Winner) -> &str {
        match winner {
            Winner::First => &self.first,
            Winner::Second => &self.second,
            Winner::Draw => &self.draw,
        }
    }
}

/// A problem that is read against some rules.
pub(super) struct Checked<'p> {
    pub problem: &'p Problem,
    pub rules: Rules,
    pub layout: Layout,
    /// Its axes are all the fields.
    pub query: Query,
    /// One for each of the domain's.
    pub conditions: Vec<Formula>,
}

impl<'p> Checked<'p> {
    pub fn new(problem: &'p Problem, rules: &Rules, budget: &Budget) -> Result<Checked<'p>> {
        let (domain, layout) = (&problem.domain, Layout::parse(&problem.layout, rules, budget)?);
        let query = rules.query_in(&domain.position, &layout.variables, budget)?;
        domain.require_signed_ranges_of(&query.axis_names())?;
        let read = |text: &String| {
            rules.formula_in(
                &Source::titled(TitleText::Condition, text).whole(),
                &layout.variables,
                &Type::Bool,
                budget,
            )
        };
        let conditions = domain.conditions.iter().map(read).collect::<Result<_>>()?;
        Ok(Checked { problem, rules: rules.clone(), layout, query, conditions })
    }

    pub fn name(&self, field: Slot) -> &str {
        self.layout.variables[field].name()
    }

    /// For a list, that of its items.
    pub fn range(&self, field: Slot) -> Option<&'p Range> {
        self.problem.domain.ranges.iter().find(|range| range.name == self.name(field))
    }

    pub fn is_in_position(&self, field: Slot) -> bool {
        self.query.terms.iter().flat_map(|term| term.expressions()).any(|expr| expr.reads(field))
    }

    /// The first condition that a question fails.
    pub fn failed_condition(&self, point: &[Value], interpreter: &mut Interpreter) -> Result<Option<&Formula>> {
        for condition in &self.conditions {
            interpreter.enter(point, condition.slots);
            if !interpreter.truth(&condition.expr)? {
                return Ok(Some(condition));
            }
        }
        Ok(None)
    }
}

impl Solver {
    /// Answers each question of an input. All of it is read first, so bad input gets an error and no answer.
    pub fn judge<'p>(&mut self, problem: &'p Problem, input: &Source) -> Result<Judgement<'p>> {
        let checked = self.budget().run(|budget| Checked::new(problem, self.rules(), budget))?;
        let questions = self.budget().run(|budget| Questions::read(&checked, input, budget))?;
        let asked = Asked { position: &problem.domain.position, variables: &checked.layout.variables };
        let winners =
            self.winners(asked, &questions.values, &|index, error, stray| questions.blame(index, error, stray))?;
        let lines = winners.all.into_iter().map(|winner| problem.word(winner)).collect();
        Ok(Judgement { lines, basis: winners.basis, reasons: winners.reasons })
    }
}
