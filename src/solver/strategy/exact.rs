//! The strategies that use no law: a theorem, a search or a table.

use super::{Need, Place, Role, Strategy, Task};
use crate::base::message::SolverText;
use crate::base::{Basis, Budget, Cause, Integer, Meter, Result, unless_out_of_reach};
use crate::classics;
use crate::law::Truth;
use crate::shape::Slice;
use crate::solver::evaluator::{Evaluator, TableState};

/// Search gets about as long as it takes to compile a rule, before a table is started.
const FIRST_SEARCH_STEPS: u64 = 30_000;
/// It gets a step more for so many cells of that table, since a position may reach few of them.
const CELLS_PER_SEARCH_STEP: u64 = 8;
const MOST_SEARCH_STEPS: u64 = 80_000_000;
/// What a search that ends at once is taken to cost, so that many of them add up to a table.
const STEPS_TO_START_A_SEARCH: u64 = 16;
/// Search gets as many steps as it would for a table of this many cells, before a law is looked for.
const CELLS_BEFORE_A_LAW: usize = 1 << 24;
/// Compiling a search takes some milliseconds, so the interpreter gets as long first, and a short try gets no code.
const STEPS_BEFORE_COMPILING: u64 = 500_000;
const LEAST_STEPS_TO_COMPILE: u64 = 50_000_000;
/// A value that the winner does not depend on is computed only within these.
const OPTIONAL_CELLS: usize = 1 << 22;
const OPTIONAL_STEPS: u64 = 20_000_000;
/// In a larger box, an outcome that a sieve can give is not worth a table of values.
const MOST_VALUED_CELLS: usize = 1 << 27;

pub(super) struct Theorem;

impl Strategy for Theorem {
    fn name(&self) -> &'static str {
        "the theorem of the built-in game"
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, _: &Budget) -> Result<bool> {
        Ok(classics::theorem(&evaluator.rules, task.game).is_some())
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        let Some(theorem) = classics::theorem(&evaluator.rules, task.game) else { return Ok(None) };
        evaluator.citations.add_theorem(task.game, || theorem.statement());
        match theorem.value(task.arguments, &mut Meter::new(budget)) {
            Ok(value) => Ok(Some(value.map_or(Truth::Won, Truth::Value)).filter(|truth| task.need.is_met_by(truth))),
            Err(error) => Err(evaluator.rules.while_evaluating(error, task.game, task.arguments)),
        }
    }
}

pub(super) struct Remembered;

impl Strategy for Remembered {
    fn name(&self) -> &'static str {
        "what is already computed"
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        if let Some(value) = evaluator.search.known(task.game, task.arguments) {
            return Ok(Some(searched(evaluator, value)));
        }
        if let Some(held) = evaluator.searches.holding(task.game, task.arguments)
            && let Some(value) = held.known(budget)
        {
            held.cite(&mut evaluator.citations);
            return Ok(Some(Truth::Value(value.into())));
        }
        let Place { slice, point: Some(point), .. } = task.place(evaluator) else { return Ok(None) };
        if !matches!(evaluator.state(slice).table, TableState::Built(_)) {
            return Ok(None);
        }
        let known = evaluator.with_table(slice, budget, |table, _| Ok(table.known(point)))?;
        Ok(known.flatten().map(|value| Truth::Value(value.into())))
    }
}

/// Play from a huge position may reach only a few others, and then no law is needed.
pub(super) struct BriefSearch;

impl Strategy for BriefSearch {
    fn name(&self) -> &'static str {
        "a brief search"
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, _: &Budget) -> Result<bool> {
        Ok(super::laws::may_use_laws(evaluator, task))
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        let is_hopeless = super::laws::is_hopeless(evaluator, task);
        let cells = if is_hopeless { 0 } else { task.place(evaluator).cells_below.min(CELLS_BEFORE_A_LAW) };
        by_brief_search(evaluator, task, cells, budget)
    }
}

pub(super) struct SmallTable;

impl Strategy for SmallTable {
    fn name(&self) -> &'static str {
        "a small table or search, for a value that the winner does not need"
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, _: &Budget) -> Result<bool> {
        let place = task.place(evaluator);
        Ok(match place.point {
            Some(_) => place.cells_below <= OPTIONAL_CELLS,
            None => !evaluator.lists.has_answered(&task.state()),
        })
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        let trial = budget.trial(OPTIONAL_STEPS);
        if let Some(truth) = Remembered.run(evaluator, task, &trial)? {
            return Ok(Some(truth));
        }
        unless_out_of_reach(exactly(evaluator, task, &trial))
    }
}

/// The last resort, which answers or fails.
pub(super) struct Exhaustive;

impl Strategy for Exhaustive {
    fn name(&self) -> &'static str {
        "a table or a search, up to the limits"
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        exactly(evaluator, task, budget).map(Some).map_err(|error| match evaluator.laws.excuse.take() {
            Some(excuse) if error.is_out_of_reach() => error.because(excuse),
            _ => error,
        })
    }
}

/// By a table where the game fits one and a brief search does not do, and otherwise by search.
pub(super) fn exactly(evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Truth> {
    let Place { slice, point: Some(point), cells_below } = task.place(evaluator) else {
        return by_search(evaluator, task, budget);
    };
    if evaluator.searches.has_shape(task.game, task.arguments) {
        return by_search(evaluator, task, budget);
    }
    if let Some(truth) = by_brief_search(evaluator, task, *cells_below, budget)? {
        return Ok(truth);
    }
    let tabulated = evaluator.with_table(slice, budget, |table, context| {
        let prefers_sieve = task.need == Need::Outcome && (*cells_below > MOST_VALUED_CELLS || table.has_sieved(point));
        match if prefers_sieve { table.is_lost(point, context)? } else { None } {
            Some(true) => Ok(Truth::LOST),
            Some(false) => Ok(Truth::Won),
            None => Ok(Truth::Value(table.value(point, context)?.into())),
        }
    });
    match tabulated {
        Ok(Some(truth)) => return Ok(truth),
        Ok(None) => {}
        // The box may be too large for a table while play reaches only a little of it.
        Err(error)
            if matches!(error.cause(), Cause::Memory | Cause::Method) && !is_dense(evaluator, slice, budget)? => {}
        Err(error) => return Err(evaluator.rules.while_evaluating(error, task.game, task.arguments)),
    }
    // A table that ran out of patience for a period may be taken up again.
    if !evaluator.may_have_period(slice, budget)? {
        evaluator.state(slice).table = TableState::Unfit;
    }
    by_search(evaluator, task, budget)
}

fn is_dense(evaluator: &mut Evaluator, slice: &Slice, budget: &Budget) -> Result<bool> {
    Ok(evaluator.with_table(slice, budget, |table, _| Ok(table.is_dense()))? == Some(true))
}

/// Searches for as long as is worth it beside a table of so many cells. All positions of a slice share those steps.
pub(super) fn by_brief_search(
    evaluator: &mut Evaluator,
    task: &Task,
    cells: usize,
    budget: &Budget,
) -> Result<Option<Truth>> {
    let slice = &task.place(evaluator).slice;
    if let Some(truth) = search_until(evaluator, task, FIRST_SEARCH_STEPS, budget)? {
        return Ok(Some(truth));
    }
    if is_dense(evaluator, slice, budget)? {
        return Ok(None);
    }
    let more = (cells as u64 / CELLS_PER_SEARCH_STEP).min(MOST_SEARCH_STEPS);
    search_until(evaluator, task, FIRST_SEARCH_STEPS + more, budget)
}

/// Until the searches in the position's slice have spent so many steps in all.
fn search_until(evaluator: &mut Evaluator, task: &Task, allowed: u64, budget: &Budget) -> Result<Option<Truth>> {
    let slice = &task.place(evaluator).slice;
    let steps = allowed.saturating_sub(evaluator.state(slice).searched_steps);
    if steps == 0 {
        return Ok(None);
    }
    let trial = budget.trial(steps);
    let truth = unless_out_of_reach(by_search(evaluator, task, &trial))?;
    evaluator.state(slice).searched_steps +=
        if truth.is_some() { trial.steps_spent() + STEPS_TO_START_A_SEARCH } else { steps };
    if truth.is_none() {
        budget.spend(0)?;
    }
    Ok(truth)
}

fn by_search(evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Truth> {
    let slice = &task.place(evaluator).slice;
    if budget.steps_left() >= LEAST_STEPS_TO_COMPILE
        && evaluator.searches.may_compile(slice)
        && evaluator.searches.holding(task.game, task.arguments).is_none()
    {
        if let Some(truth) =
            unless_out_of_reach(by_interpreter(evaluator, task, &budget.trial(STEPS_BEFORE_COMPILING)))?
        {
            return Ok(truth);
        }
        budget.spend(0)?;
        evaluator.searches.compile(&evaluator.rules, slice, &task.state(), evaluator.search.largest_value(), budget);
    }
    by_fast_search(evaluator, task, budget)?.map_or_else(|| by_interpreter(evaluator, task, budget), Ok)
}

/// `None` unless a search that is faster than the interpreter's holds the position.
pub(super) fn by_fast_search(evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
    evaluator.with_search(task.game, task.arguments, budget, |held, context| match task.role {
        Role::Winner => Ok(if held.has_value(&Integer::ZERO, context)? { Truth::LOST } else { Truth::Won }),
        Role::Part | Role::Whole => Ok(Truth::Value(held.value(context)?.into())),
    })
}

pub(super) fn by_interpreter(evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Truth> {
    let value = evaluator.search.value(&evaluator.rules, task.game, task.arguments, budget)?;
    Ok(searched(evaluator, value))
}

fn searched(evaluator: &mut Evaluator, value: u64) -> Truth {
    evaluator.citations.add(Basis::Computed, SolverText::BySearch);
    if evaluator.search.used_oracle {
        evaluator.citations.add(Basis::Proved, SolverText::ByReachedTheorems);
    }
    Truth::Value(value.into())
}
