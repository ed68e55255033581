//! Counting a region by a proved law.

use std::sync::Arc;

use super::exact::with_exact_values;
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Cause, Result, unless_out_of_reach};
use crate::discover::{Subject, find_proved_outcomes};
use crate::law::About;
use crate::proof::{Tally, Theory};
use crate::rules::Formula;
use crate::solver::evaluator::Evaluator;
use crate::solver::regions::Grid;

/// A count that a sieve can do should not wait long for a law.
const STEPS_FOR_A_LAW: u64 = 240_000_000;

/// `None` unless a law is proved that automata can read together with the filter and the summand.
pub(in crate::solver) fn count_by_law(
    evaluator: &mut Evaluator,
    grid: &Grid,
    formulas: [Option<&Formula>; 2],
    budget: &Budget,
) -> Result<Option<Tally>> {
    if grid.axes.iter().any(|axis| axis.from.is_negative()) || evaluator.checkpoint.is_some() {
        return Ok(None);
    }
    let brief = budget.patient().trial(STEPS_FOR_A_LAW);
    let Some((theory, reason)) = unless_out_of_reach(proved_theory(evaluator, grid, &brief))?.flatten() else {
        return Ok(None);
    };
    let ranges: Vec<_> = grid.axes.iter().map(|axis| [axis.from.clone(), axis.to.clone()]).collect();
    let tally = unless_out_of_reach(theory.tally(&ranges, formulas, &budget.patient()))?;
    if tally.is_some() {
        evaluator.citations.add(Basis::Proved, reason);
    }
    Ok(tally)
}

fn proved_theory(evaluator: &mut Evaluator, grid: &Grid, budget: &Budget) -> Result<Option<(Arc<Theory>, LawText)>> {
    let name = grid.query.axis_names().join(", ");
    let mut subject = Subject::new(&evaluator.rules, grid.query.clone(), name, budget)?;
    // Its instant wins are counted apart.
    subject.may_be_empty = true;
    let model = Arc::new(subject.model(budget)?);
    if model.slices().len() == 0 {
        return Ok(Some((Theory::new(&model, About::Values, &[], budget)?.into(), LawText::CountedFromTheorems)));
    }
    let found = with_exact_values(evaluator, |values| find_proved_outcomes(subject, model, values, &budget.share(90)));
    let findings = match found {
        // The cells that failed may lie outside the range.
        Err(error) if error.is_in_rule() || error.cause() == Cause::Cycle => return Ok(None),
        findings => findings?,
    };
    let decided = findings.decided(About::Outcomes, budget)?;
    Ok(decided.map(|decided| (decided.theory, LawText::CountedFromLaw { reason: findings.proof() })))
}
