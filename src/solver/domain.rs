//! The positions that a law, or a claim, speaks of.

use super::regions::unknown_axis;
use crate::base::message::{LawText, SolverText};
use crate::base::{Budget, Error, Integer, Result};
use crate::discover::Subject;
use crate::rules::{Position, Rules};

/// A position with free variables, and which of their values a law is to speak of. Play may leave those.
///
/// ```
/// use sprague::{Basis, Domain, Hypothesis, Solver};
///
/// let domain = Domain::new("nim(a, b)").range_from("a", 1).such_that("a < b");
/// assert_eq!(Solver::default().check_on(&domain, &Hypothesis::loses("false"))?.basis, Basis::Proved);
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Domain {
    pub(crate) position: Position,
    pub(crate) ranges: Vec<Range>,
    pub(crate) conditions: Vec<String>,
}

/// Both ends are included.
#[derive(Clone, Debug)]
pub(crate) struct Range {
    pub name: String,
    pub from: Integer,
    pub to: Option<Integer>,
}

impl Domain {
    /// All values of the free variables.
    pub fn new(position: impl Into<Position>) -> Domain {
        Domain { position: position.into(), ranges: Vec::new(), conditions: Vec::new() }
    }

    /// Holds an axis to a range, with both ends included.
    pub fn range(mut self, axis: &str, from: impl Into<Integer>, to: impl Into<Integer>) -> Domain {
        self.ranges.push(Range { name: axis.to_owned(), from: from.into(), to: Some(to.into()) });
        self
    }

    /// Holds an axis to a range with no upper end.
    pub fn range_from(mut self, axis: &str, from: impl Into<Integer>) -> Domain {
        self.ranges.push(Range { name: axis.to_owned(), from: from.into(), to: None });
        self
    }

    /// Leaves out the positions where a condition of the rule language fails.
    pub fn such_that(mut self, condition: &str) -> Domain {
        self.conditions.push(condition.to_owned());
        self
    }

    /// Fails unless each range is the only one of some axis, and holds a natural number.
    pub(crate) fn require_ranges_of(&self, axes: &[String]) -> Result<()> {
        self.require_signed_ranges_of(axes)?;
        match self.ranges.iter().find(|range| range.from.is_negative()) {
            Some(range) => Err(Error::invalid(LawText::NegativeAxis { name: range.name.clone() })),
            None => Ok(()),
        }
    }

    /// The same where a range may start below 0.
    pub(crate) fn require_signed_ranges_of(&self, axes: &[String]) -> Result<()> {
        for (index, Range { name, from, to }) in self.ranges.iter().enumerate() {
            if !axes.contains(name) {
                return Err(unknown_axis(name, &axes.iter().map(String::as_str).collect::<Vec<_>>()));
            }
            if self.ranges[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(Error::invalid(SolverText::TwoRanges { name: name.clone() }));
            }
            if let Some(to) = to.clone().filter(|to| to < from) {
                return Err(Error::invalid(SolverText::EmptyRange { name: name.clone(), from: from.clone(), to }));
            }
        }
        Ok(())
    }

    /// Whether it leaves out no position, so that a law may be looked for on a part of it.
    pub(crate) fn is_whole(&self) -> bool {
        self.conditions.is_empty() && self.ranges.iter().all(|range| range.condition().is_none())
    }

    /// The subject on this domain, whose axes are integers.
    pub(super) fn applied_to(&self, mut subject: Subject, budget: &Budget) -> Result<Subject> {
        self.require_ranges_of(&subject.axes)?;
        let mut conditions = Vec::new();
        for (axis, name) in subject.axes.clone().iter().enumerate() {
            let Some(range) = self.ranges.iter().find(|range| range.name == *name) else { continue };
            subject.start_at(axis, &range.from);
            conditions.extend(range.condition());
        }
        let is_alone = conditions.len() + self.conditions.len() == 1;
        for condition in &self.conditions {
            // Read by itself first, a condition has its errors shown in the user's own text.
            subject.clone().restricted(condition, budget)?;
            conditions.push(conjunct(&subject.rules, condition, is_alone, budget)?);
        }
        if conditions.is_empty() { Ok(subject) } else { subject.restricted(&conditions.join(" and "), budget) }
    }
}

impl Range {
    /// In the rule language. `None` if it leaves out no natural number.
    fn condition(&self) -> Option<String> {
        let Range { name, from, to } = self;
        match to {
            None if from.is_zero() => None,
            None => Some(format!("{name} >= {from}")),
            Some(to) if to == from => Some(format!("{name} == {to}")),
            Some(to) if from.is_zero() => Some(format!("{name} <= {to}")),
            Some(to) => Some(format!("{from} <= {name} <= {to}")),
        }
    }
}

/// A condition on one line, in brackets if `and` would bind more tightly than some word of it.
fn conjunct(rules: &Rules, condition: &str, is_alone: bool, budget: &Budget) -> Result<String> {
    let text = rules.uncommented(condition, budget)?;
    let is_tight = |c: char| c.is_ascii() && c != '|';
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let is_loose = !text.chars().all(is_tight) || words.any(|word| ["or", "if"].contains(&&*word.to_lowercase()));
    Ok(if is_loose && !is_alone { format!("({text})") } else { text })
}

impl From<Position> for Domain {
    fn from(position: Position) -> Domain {
        Domain::new(position)
    }
}

impl From<&str> for Domain {
    fn from(position: &str) -> Domain {
        Domain::new(position)
    }
}
