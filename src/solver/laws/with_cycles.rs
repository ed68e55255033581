//! Testing a claim cell by cell, where play goes round in cycles and so no induction holds.

use crate::answer::{Axis, Symbol, Table, Worth};
use crate::base::message::{LawText, TitleText};
use crate::base::{Basis, Budget, Cause, Error, Integer, Result, Setting, Winner, unless_out_of_reach};
use crate::discover::{Check, Counterexample, Hypothesis, ShownOptions};
use crate::law::About;
use crate::proof::sides_of;
use crate::rules::{Flow, Formula, Interpreter, Looping, Rules, Type, Value};
use crate::solver::evaluator::Evaluator;
use crate::solver::regions::{Grid, formula_in_axes, mark_instant_wins, table_with_cycles, worths};
use crate::solver::{Domain, Region};

/// The steps that tables get, unless a timeout or a range was chosen.
const STEPS_FOR_TABLES: u64 = 120_000_000;
const STEPS_PER_CELL: usize = 16;
const MOST_EXPLORED_OPTIONS: usize = 1 << 12;

/// A hypothesis in the axes of a table.
pub(super) struct TableClaim<'r> {
    rules: &'r Rules,
    formula: Formula,
    conditions: Vec<Formula>,
}

/// A cell at which it is wrong.
pub(super) struct Wrong {
    index: usize,
    pub point: Vec<Value>,
    claimed: Value,
}

impl<'r> TableClaim<'r> {
    pub fn new<'c>(
        rules: &'r Rules,
        axes: &[Axis],
        hypothesis: &Hypothesis,
        conditions: impl Iterator<Item = &'c str>,
        budget: &Budget,
    ) -> Result<TableClaim<'r>> {
        let read =
            |setting, text: &str, kind| formula_in_axes(rules, axes, TitleText::Given { setting }, text, &kind, budget);
        let formula = match hypothesis.about() {
            About::Values => read(Setting::Value, hypothesis.text(), Type::Int)?,
            About::Outcomes => read(Setting::Loses, hypothesis.text(), Type::Bool)?,
        };
        let conditions = conditions.map(|text| read(Setting::Filter, text, Type::Bool)).collect::<Result<_>>()?;
        Ok(TableClaim { rules, formula, conditions })
    }

    /// The first in row-major order. A draw is not lost, and an infinite value is none that a formula gives.
    pub fn first_wrong(&self, table: &Table, budget: &Budget) -> Result<Option<Wrong>> {
        let mut interpreter = Interpreter::new(self.rules, budget);
        'cells: for (index, winner) in table.winners() {
            interpreter.meter.tick(STEPS_PER_CELL)?;
            let point = table.point(index);
            let mut read = |formula: &Formula| {
                interpreter.enter(&point, formula.slots);
                let place = || point.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
                interpreter.value(&formula.expr).map_err(|error| error.note(|| LawText::At { place: place() }))
            };
            for condition in &self.conditions {
                if !read(condition)?.truth()? {
                    continue 'cells;
                }
            }
            let claimed = read(&self.formula)?;
            let is_right = match &claimed {
                Value::Bool(is_lost) => *is_lost == (winner == Winner::Second),
                _ if matches!(table.symbol_at(index), Some(Symbol::InstantWin)) => true,
                _ => table.at(index).is_some_and(|value| claimed.integer().ok() == Some(value.heap())),
            };
            if !is_right {
                return Ok(Some(Wrong { index, point, claimed }));
            }
        }
        Ok(None)
    }
}

impl Wrong {
    /// Without its options.
    pub fn counterexample(&self, table: &Table, position: String) -> Counterexample {
        let names: Vec<String> = table.axes.iter().map(|axis| axis.name.clone()).collect();
        let mut failure = Counterexample::at(&names, &self.point, position, self.claimed.to_string());
        failure.value = table.at(self.index);
        failure.winner = table.winner_at(self.index).filter(|_| failure.value.is_none());
        failure
    }
}

/// On ever larger tables. It is proved only if one of them has all the positions that there are.
pub(super) fn check(
    evaluator: &mut Evaluator,
    domain: &Domain,
    hypothesis: &Hypothesis,
    cycle: &Error,
    budget: &Budget,
) -> Result<Check> {
    let (rules, sides) = (evaluator.rules.clone(), sides(&evaluator.rules, domain, budget)?);
    let trial = if budget.is_open_ended() { budget.patient() } else { budget.trial(STEPS_FOR_TABLES) };
    let (mut last, mut tested) = (Integer::ONE, None);
    loop {
        last = hypothesis.last().map_or(last.clone(), |wanted| wanted.min(&last).clone());
        let is_needed = tested.is_none() || hypothesis.last().is_some();
        let allowed = if is_needed { budget } else { &trial };
        let tabulated = region(domain, &last).grid(&rules, allowed).and_then(|grid| {
            if grid.query.is_misere {
                return Err(cycle.clone());
            }
            let mut table = table_with_cycles(evaluator, &grid, cycle, allowed)?;
            mark_instant_wins(&rules, &grid, &mut table, allowed)?;
            let claim =
                TableClaim::new(&rules, &grid.axes, hypothesis, domain.conditions.iter().map(|own| &**own), allowed)?;
            Ok((claim.first_wrong(&table, allowed)?, table, grid))
        });
        let tabulated = if is_needed { Some(tabulated?) } else { unless_out_of_reach(tabulated)? };
        let Some((wrong, table, grid)) = tabulated else { break };
        if let Some(wrong) = wrong {
            return refuted(&rules, &grid, &table, &wrong, cycle, budget);
        }
        let is_covered = |(axis, &side): (&Axis, &usize)| &axis.to + 1 >= side.into();
        if sides.as_ref().is_some_and(|sides| grid.axes.iter().zip(sides).all(is_covered)) {
            return Ok(Check::new(Basis::Proved, LawText::ByWholeGraph, None, budget));
        }
        tested = Some(table.extent());
        if hypothesis.last() == Some(&last)
            || trial.spend(STEPS_FOR_TABLES / 128).is_err() && hypothesis.last().is_none()
        {
            break;
        }
        last = if grid.has_lists() { last + 1 } else { last * 2 + 1 };
    }
    let range = tested.ok_or_else(|| Error::new(Cause::Method, cycle.reason()))?;
    let reason = LawText::Tested { range: range.clone(), warning: None, obstacle: cycle.reason() };
    let mut check = Check::new(Basis::Conjectured, reason, None, budget);
    (check.searched, check.timed_out) = (Some(range.said(budget.voice())), budget.cut_short().is_some());
    Ok(check)
}

/// A bound on each axis, if those are integers and the domain is finite.
fn sides(rules: &Rules, domain: &Domain, budget: &Budget) -> Result<Option<Vec<usize>>> {
    if rules.list_query(&domain.position, budget)?.is_some() {
        return Ok(None);
    }
    let subject = domain.applied_to(super::subject(rules, &domain.position, budget)?, budget)?;
    Ok(unless_out_of_reach(sides_of(subject.question(), &budget.trial(STEPS_FOR_TABLES)))?.flatten())
}

/// The domain's ranges, each cut off `last` past its start.
fn region(domain: &Domain, last: &Integer) -> Region {
    domain.ranges.iter().fold(Region::new(domain.position.clone()).upto(last.clone()), |region, range| {
        let end = &range.from + last;
        region.range(&range.name, range.from.clone(), range.to.clone().map_or(end.clone(), |to| to.min(end)))
    })
}

fn refuted(rules: &Rules, grid: &Grid, table: &Table, wrong: &Wrong, cycle: &Error, budget: &Budget) -> Result<Check> {
    let (mut interpreter, writer) = (Interpreter::new(rules, budget), grid.query.writer(rules));
    interpreter.admits_instant = true;
    interpreter.enter(&wrong.point, grid.query.slots);
    let parts = interpreter.parts(&grid.query.whole())?.unwrap_or_default();
    let mut failure = wrong.counterexample(table, writer.parts(&parts));
    if let [only] = &parts.0[..] {
        let (mut options, mut shown) = (Vec::new(), ShownOptions::against(&wrong.claimed));
        interpreter.admits_instant = false;
        interpreter.moves(only.state.game, &only.state.arguments, Looping::MayStop, |_, _, leaves| {
            options.extend(Some(leaves.to_parts()).filter(|parts| !rules.is_misere() || !parts.0.is_empty()));
            Ok(if options.len() < MOST_EXPLORED_OPTIONS { Flow::Next } else { Flow::Stop })
        })?;
        for (option, worth) in options.iter().zip(worths(rules, options.iter(), cycle, budget)?) {
            shown.offer(|| writer.parts(option), if let Worth::Finite(value) = worth { Some(value) } else { None });
        }
        shown.add_to(&mut failure, true);
        failure.unshown = None;
    }
    Ok(Check::new(Basis::Computed, LawText::ByTableWithCycles, Some(failure), budget))
}
