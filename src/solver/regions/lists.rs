//! Regions with list axes. Such an axis numbers its lists, so all that sweeps a grid serves it too.

use super::{Grid, Region};
use crate::answer::{Axis, Items, Lists};
use crate::base::message::SolverText;
use crate::base::{Budget, Cause, Error, Integer, Result, Setting};
use crate::discover::lists::{self, ListSubject};
use crate::law::AxisKind;
use crate::rules::{ListQuery, Rules};
use crate::solver::Domain;
use crate::solver::evaluator::Evaluator;
use crate::solver::lists::subject_on;

/// Only lists of one kind of item are few enough to get this far. The cost of a cell is taken not to grow with them.
const LONGEST_LIST: usize = 1000;
/// Building a list and searching its moves takes microseconds at least.
const STEPS_PER_CELL: f64 = 256.0;
const HOW_TO_BOUND: SolverText = SolverText::HowListsAreBounded { upto: Setting::Upto };

impl Region {
    pub(super) fn with_lists(&self, position: ListQuery, rules: &Rules, budget: &Budget) -> Result<Grid> {
        let subject = self.list_subject(position, rules, budget)?;
        // Where the axes end if nothing is said: 85 lists alone, and 13 of them beside another axis.
        let end = self.upto.clone().unwrap_or_else(|| if subject.axes.len() == 1 { 3 } else { 2 }.into());
        let mut axes = Vec::new();
        for own in &subject.axes {
            let range = self.axis(&own.name, &end)?;
            let items = match &own.items {
                lists::Items::Alphabet(letters) => Items::Alphabet(letters.clone()),
                lists::Items::Range { .. } => Items::Range { from: range.from.clone(), count: range.length() },
            };
            axes.push(match own.kind {
                AxisKind::Integer => range,
                AxisKind::List => numbering(&own.name, Lists::Flat { items, is_text: subject.is_text }, &end)?,
                AxisKind::Tree => numbering(&own.name, Lists::Trees, &end)?,
            });
        }
        let grid = Grid { query: subject.position.query, axes };
        budget.afford(grid.cells() as f64 * STEPS_PER_CELL).map_err(|error| error.hint(HOW_TO_BOUND))?;
        Ok(grid)
    }

    /// It says which lists are trees or strings, and has the rule's alphabet unless a range is given for a list.
    fn list_subject(&self, position: ListQuery, rules: &Rules, budget: &Budget) -> Result<ListSubject> {
        let names = position.query.axis_names();
        self.require_ranges_of(&names)?;
        let mut domain = Domain::new(self.position.clone());
        for Axis { name, from, to, .. } in &self.ranges {
            if names.iter().zip(&position.are_lists).any(|(own, &is_list)| is_list && own == name) {
                if from.is_negative() {
                    return Err(Error::invalid(SolverText::NegativeItems { name: name.clone() }));
                }
                domain = domain.range(name, from.clone(), to.clone());
            }
        }
        let subject = subject_on(&domain, position, &mut Evaluator::new(rules.clone(), budget), budget)?;
        if subject.is_text && domain.ranges.is_empty() {
            return Ok(subject.natural_domains(budget)?.swap_remove(0));
        }
        Ok(subject)
    }
}

fn numbering(name: &str, lists: Lists, longest: &Integer) -> Result<Axis> {
    let (name, longest) = (name.to_owned(), longest.clone());
    if longest.is_negative() {
        return Err(Error::invalid(SolverText::EmptyRange { name, from: Integer::ZERO, to: longest }));
    }
    let count = longest.to_usize().filter(|&length| length <= LONGEST_LIST).map(|length| lists.count_up_to(length));
    let Some(count) = count.filter(|&count| count < usize::MAX) else {
        let error = Error::new(Cause::Method, SolverText::TooManyLists { name, longest });
        return Err(error.hint(HOW_TO_BOUND));
    };
    Ok(Axis { name, from: Integer::ZERO, to: (count - 1).into(), lists: Some(lists) })
}
