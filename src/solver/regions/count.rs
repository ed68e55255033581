//! Counting the lost and the won positions of a region.

use super::grid::{Grid, InSlice, formula_in_axes, slice_of};
use super::misere::Heaps;
use super::progressions::each_progression;
use super::sweep::{sieve, sweep};
use super::tally::{Formulas, Subtotal};
use super::{Region, table_with_cycles};
use crate::answer::{Count, Table};
use crate::base::message::TitleText;
use crate::base::{Budget, Cause, Integer, OUTSIDE, Result, Setting, Winner, unless_out_of_reach};
use crate::law::About;
use crate::rules::{Interpreter, Rules, Type, Value};
use crate::solver::Solver;
use crate::solver::evaluator::Evaluator;
use crate::solver::laws::count_by_law;

/// For more cells than this, a law is looked for first. Fewer are swept sooner than a law is found.
const MOST_SWEPT_CELLS: usize = 1 << 22;
/// After a sieve, the won positions are counted only if testing each cell takes at most a few seconds.
const MOST_TESTED_CELLS: usize = 50_000_000;

impl Solver {
    /// Counts the positions that meet the condition `filter`, and adds the expression `sum` over the lost ones.
    ///
    /// ```
    /// use sprague::{Region, Solver};
    ///
    /// let region = Region::new("subtraction(n, [1, 3, 4])").upto(7_000_000_000_000_000_000u64);
    /// let count = Solver::default().count(&region, Some("n > 0"), None)?;
    /// assert_eq!(count.losing, 2_000_000_000_000_000_000u64.into());
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn count(&mut self, region: &Region, filter: Option<&str>, sum: Option<&str>) -> Result<Count> {
        self.ask_about(&region.position, |evaluator, budget| {
            let grid = region.grid(&evaluator.rules, budget)?;
            let filter = grid.formula(&evaluator.rules, Setting::Filter, filter, &Type::Bool, budget)?;
            let summand = grid.formula(&evaluator.rules, Setting::Sum, sum, &Type::Int, budget)?;
            let formulas = Formulas { filter: filter.as_ref(), summand: summand.as_ref() };
            let (Outcomes { lost, mut won }, drawn) = match count_outcomes(evaluator, &grid, formulas, budget) {
                Err(cycle) if cycle.cause() == Cause::Cycle && !grid.query.is_misere => {
                    let table = table_with_cycles(evaluator, &grid, &cycle, budget)?;
                    let (outcomes, drawn) =
                        by_table(&table, formulas, &mut Interpreter::new(&evaluator.rules, budget))?;
                    (outcomes, Some(drawn))
                }
                outcomes => (outcomes?, None),
            };
            if grid.query.has_instant_wins(&evaluator.rules) {
                let instant = count_instant_wins(&evaluator.rules, &grid, formulas.without_sum(), budget)?;
                won = won.zip(instant).map(|(quiet, instant)| quiet + instant);
            }
            evaluator.citations.admit_haste(budget);
            Ok(Count {
                losing: lost.count,
                winning: won,
                drawn,
                sum: summand.is_some().then_some(lost.sum),
                basis: evaluator.citations.basis,
                reasons: evaluator.citations.reasons(budget),
            })
        })
    }

    /// The same for the cells of a table that was made elsewhere.
    pub fn count_in(&self, table: &Table, filter: Option<&str>, sum: Option<&str>) -> Result<Count> {
        self.budget.run(|budget| {
            let read = |setting, text: Option<&str>, kind| {
                let title = TitleText::Given { setting };
                text.map(|text| formula_in_axes(self.rules(), &table.axes, title, text, &kind, budget)).transpose()
            };
            let (filter, summand) = (read(Setting::Filter, filter, Type::Bool)?, read(Setting::Sum, sum, Type::Int)?);
            let formulas = Formulas { filter: filter.as_ref(), summand: summand.as_ref() };
            let (Outcomes { lost, won }, drawn) =
                by_table(table, formulas, &mut Interpreter::new(self.rules(), budget))?;
            Ok(Count {
                losing: lost.count,
                winning: won,
                drawn: table.has_symbols().then_some(drawn),
                sum: summand.is_some().then_some(lost.sum),
                basis: table.basis,
                reasons: table.reasons.clone(),
            })
        })
    }
}

/// Also the number of draws.
fn by_table(table: &Table, formulas: Formulas, interpreter: &mut Interpreter) -> Result<(Outcomes, Integer)> {
    let (mut lost, mut won, mut drawn) = <(Subtotal, Subtotal, Subtotal)>::default();
    for (index, winner) in table.winners() {
        match winner {
            Winner::Second => lost.add_point(&table.point(index), formulas, interpreter)?,
            Winner::First => won.add_point(&table.point(index), formulas.without_sum(), interpreter)?,
            Winner::Draw => drawn.add_point(&table.point(index), formulas.without_sum(), interpreter)?,
        }
    }
    Ok((Outcomes { lost, won: Some(won.count) }, drawn.count))
}

/// The counts of the positions that pass the filter and have no instant win.
struct Outcomes {
    lost: Subtotal,
    /// `None` where only the lost ones could be listed.
    won: Option<Integer>,
}

/// By a period, by a law, by a sieve, or cell by cell.
fn count_outcomes(evaluator: &mut Evaluator, grid: &Grid, formulas: Formulas, budget: &Budget) -> Result<Outcomes> {
    let refusal = match by_period(evaluator, grid, formulas, budget) {
        Ok(Some(outcomes)) => return Ok(outcomes),
        Ok(None) => None,
        Err(error) if error.is_out_of_reach() => Some(error),
        Err(error) => return Err(error),
    };
    if grid.cells() > MOST_SWEPT_CELLS
        && !grid.has_lists()
        && let Some(counted) = count_by_law(evaluator, grid, [formulas.filter, formulas.summand], budget)?
    {
        return Ok(Outcomes { lost: Subtotal { count: counted.lost, sum: counted.sum }, won: Some(counted.won) });
    }
    // What was too much with a period is no less without one.
    if let Some(refusal) = refusal {
        return Err(refusal);
    }
    if let Some(outcomes) = by_sieve(evaluator, grid, formulas, budget)? {
        return Ok(outcomes);
    }
    by_sweep(evaluator, grid, formulas, budget)
}

fn by_period(evaluator: &mut Evaluator, grid: &Grid, formulas: Formulas, budget: &Budget) -> Result<Option<Outcomes>> {
    let rules = evaluator.rules.clone();
    let mut interpreter = Interpreter::new(&rules, budget);
    let (mut lost, mut won) = (Subtotal::default(), Subtotal::default());
    let mut add = |heaps, is_lost| {
        if is_lost {
            lost.add_progression(heaps, formulas, &mut interpreter)
        } else {
            won.add_progression(heaps, formulas.without_sum(), &mut interpreter)
        }
    };
    let is_periodic = if let Some(heaps) = Heaps::if_worthwhile(evaluator, grid, About::Outcomes, budget)? {
        heaps.each(&mut |own, element| add(own, heaps.quotient.monoid.is_lost(element)))?;
        true
    } else {
        !grid.query.is_misere && each_progression(evaluator, grid, budget, &mut |heaps, value| add(heaps, value == 0))?
    };
    Ok(is_periodic.then_some(Outcomes { lost, won: Some(won.count) }))
}

fn by_sieve(evaluator: &mut Evaluator, grid: &Grid, formulas: Formulas, budget: &Budget) -> Result<Option<Outcomes>> {
    let rules = evaluator.rules.clone();
    let mut interpreter = Interpreter::new(&rules, budget);
    let mut point = Vec::new();
    let mut lost = Subtotal::default();
    let is_sieved = sieve(evaluator, grid, budget, &mut |index| {
        grid.point(index, &mut point);
        lost.add_point(&point, formulas, &mut interpreter)
    })?;
    if !is_sieved {
        return Ok(None);
    }
    let inside = if formulas.filter.is_none() && !may_leave_game(&rules, grid, budget)? {
        Some(grid.axes.iter().fold(Integer::ONE, |cells, axis| cells * axis.size()))
    } else {
        count_inside(&rules, grid, formulas.without_sum(), InstantWins::LeftOut, budget)?
    };
    Ok(Some(Outcomes { won: inside.map(|inside| inside - &lost.count), lost }))
}

fn by_sweep(evaluator: &mut Evaluator, grid: &Grid, formulas: Formulas, budget: &Budget) -> Result<Outcomes> {
    let rules = evaluator.rules.clone();
    let mut interpreter = Interpreter::new(&rules, budget);
    let mut point = Vec::new();
    let (mut lost, mut won) = (Subtotal::default(), Subtotal::default());
    let mut first = 0;
    sweep(evaluator, grid, budget, &mut |run| {
        // Most cells are won, and without a filter they need not be turned into points.
        let mut won_unfiltered = 0;
        for (index, &value) in (first..).zip(run.words()).filter(|(_, value)| **value != OUTSIDE) {
            if value == 0 {
                grid.point(index, &mut point);
                lost.add_point(&point, formulas, &mut interpreter)?;
            } else if formulas.filter.is_some() {
                grid.point(index, &mut point);
                won.add_point(&point, formulas.without_sum(), &mut interpreter)?;
            } else {
                won_unfiltered += 1;
            }
        }
        won.count = &won.count + won_unfiltered;
        first += run.words().len();
        Ok(())
    })?;
    Ok(Outcomes { lost, won: Some(won.count) })
}

/// How many cells of a region pass the filter and have an instant win, if that can be told.
pub(super) fn count_instant_wins(
    rules: &Rules,
    grid: &Grid,
    formulas: Formulas,
    budget: &Budget,
) -> Result<Option<Integer>> {
    if rules.is_one_part(&grid.query.whole()) {
        // With no other moves, the won positions are those with an instant win, so every method of counting serves.
        let mut evaluator = Evaluator::new(rules.only_instant_wins(), budget);
        let outcomes = unless_out_of_reach(count_outcomes(&mut evaluator, grid, formulas, &budget.patient()))?;
        return Ok(outcomes.and_then(|outcomes| outcomes.won));
    }
    let all = count_inside(rules, grid, formulas, InstantWins::Counted, budget)?;
    let quiet = count_inside(rules, grid, formulas, InstantWins::LeftOut, budget)?;
    Ok(all.zip(quiet).map(|(all, quiet)| all - quiet))
}

#[derive(Clone, Copy, PartialEq)]
enum InstantWins {
    Counted,
    LeftOut,
}

/// Whether some cells of a region may lie outside the game.
fn may_leave_game(rules: &Rules, grid: &Grid, budget: &Budget) -> Result<bool> {
    let Some(InSlice { slice, .. }) = slice_of(rules, grid, budget)? else { return Ok(true) };
    Ok(rules.game(slice.game).condition.is_some() || slice.fixed.iter().flatten().any(Value::has_negative))
}

/// How many cells lie inside the game and pass the filter. `None` if there are too many to test.
fn count_inside(
    rules: &Rules,
    grid: &Grid,
    formulas: Formulas,
    instant_wins: InstantWins,
    budget: &Budget,
) -> Result<Option<Integer>> {
    if grid.cells() > MOST_TESTED_CELLS {
        return Ok(None);
    }
    let whole = grid.query.whole();
    let may_be_outside = may_leave_game(rules, grid, budget)?;
    let mut interpreter = Interpreter::new(rules, budget);
    interpreter.admits_instant = instant_wins == InstantWins::Counted;
    let mut point = Vec::new();
    let mut inside = Subtotal::default();
    for index in 0..grid.cells() {
        grid.point(index, &mut point);
        if may_be_outside {
            interpreter.enter(&point, grid.query.slots);
            if interpreter.parts(&whole)?.is_err() {
                continue;
            }
        }
        inside.add_point(&point, formulas, &mut interpreter)?;
    }
    Ok(Some(inside.count))
}
