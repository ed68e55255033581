//! Laws of lists in the solver: the questions about them, and answers from them for lists too large to search.

mod book;
mod moves;

pub(super) use book::{Inquiry, ListBook, Scale, by_routine, consult, scale};
pub(super) use moves::moves_by_list_law;

use super::evaluator::Evaluator;
use super::laws::with_exact_values;
use super::{Domain, Solver, regions};
use crate::base::message::ListText;
use crate::base::{Basis, Budget, Cause, Error, Integer, Result};
use crate::discover::lists::{ExactValues, Items, ListSubject, Wanted, find_list_laws};
use crate::discover::{Check, Hypothesis, Laws, Values};
use crate::law::AxisKind;
use crate::rules::{ListQuery, Parts, Rules};

/// Items are drawn upward from the start of their range, in machine words.
const LARGEST_START: i64 = 1 << 62;

impl ExactValues for Evaluator {
    fn value(&mut self, parts: &Parts, is_misere: bool, budget: &Budget) -> Result<Integer> {
        regions::cell_value(self, parts, is_misere, budget)
    }

    fn with_rules(&mut self, rules: &Rules, budget: &Budget, work: &mut dyn FnMut(&mut dyn Values)) {
        with_exact_values(&mut Evaluator::new(rules.clone(), budget), work);
    }
}

impl Solver {
    /// `None` unless the position has a list axis.
    pub(super) fn law_of_lists(&mut self, domain: &Domain, weakest: Basis) -> Result<Option<Laws>> {
        let limits = self.budget.clone();
        self.ask_of_lists(domain, |evaluator, subject, budget| {
            let is_whole = domain.ranges.is_empty() && domain.conditions.is_empty();
            let domains = if is_whole { subject.natural_domains(budget)? } else { vec![subject] };
            let mut laws = find_list_laws(&domains, Wanted::Both, evaluator, budget)?.report(weakest, &limits);
            laws.timed_out = budget.cut_short().is_some();
            Ok(laws)
        })
    }

    /// `None` unless the position has a list axis.
    pub(super) fn check_on_lists(&mut self, domain: &Domain, hypothesis: &Hypothesis) -> Result<Option<Check>> {
        self.ask_of_lists(domain, |evaluator, subject, budget| subject.check(hypothesis, evaluator, budget))
    }

    fn ask_of_lists<T>(
        &mut self,
        domain: &Domain,
        mut question: impl FnMut(&mut Evaluator, ListSubject, &Budget) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(position) = self.budget.run(|budget| self.rules().list_query(&domain.position, budget))? else {
            return Ok(None);
        };
        let answer = self.ask(|evaluator, budget| {
            evaluator.quietly(|evaluator| {
                let subject = subject_on(domain, position.clone(), evaluator, budget)?;
                question(evaluator, subject, budget)
            })
        });
        answer.map(Some)
    }
}

pub(super) fn subject_on(
    domain: &Domain,
    position: ListQuery,
    evaluator: &mut Evaluator,
    budget: &Budget,
) -> Result<ListSubject> {
    let mut subject = ListSubject::new(&evaluator.rules, position, domain.position.text(), budget);
    domain.require_ranges_of(&subject.names())?;
    subject.find_trees(evaluator, budget)?;
    for axis in &mut subject.axes {
        let Some(range) = domain.ranges.iter().find(|range| range.name == axis.name) else { continue };
        if axis.kind == AxisKind::Tree {
            return Err(Error::invalid(ListText::RangeOfTree { name: axis.name.clone() }));
        }
        let from = range.from.to_i64().filter(|&from| from <= LARGEST_START);
        let from =
            from.ok_or_else(|| Error::new(Cause::Method, ListText::RangeTooLarge { name: axis.name.clone() }))?;
        axis.items = Items::Range { from, to: range.to.as_ref().and_then(Integer::to_i64) };
        subject.is_text |= axis.kind == AxisKind::List && axis.items.are_letters();
    }
    domain.conditions.iter().try_for_each(|condition| subject.require(condition, budget))?;
    Ok(subject)
}
