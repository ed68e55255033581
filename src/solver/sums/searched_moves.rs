//! The moves of a position that a fast search has evaluated. Each option is only tested for the value that it needs.

use super::{PartMoves, scan_moves};
use crate::base::{Budget, Cause, Integer, Result};
use crate::jit::not_compiled;
use crate::rules::{Move, State, Writer};
use crate::solver::evaluator::Evaluator;

/// To find an option in its search.
const STEPS_TO_LOOK_UP: u64 = 200;

/// `None` unless such a search has given the position's value, and can take all its options.
pub(super) fn searched_moves(
    evaluator: &mut Evaluator,
    writer: Writer,
    state: &State,
    target: &Integer,
    wanted: usize,
    budget: &Budget,
) -> Result<Option<PartMoves>> {
    match evaluator.searches.holding(state.game, &state.arguments).and_then(|held| held.known(budget)) {
        None => return Ok(None),
        Some(value) if Integer::from(value) == *target => return Ok(Some(PartMoves::NONE)),
        Some(_) => {}
    }
    let citations = evaluator.citations.clone();
    let moves = scan_moves(writer, state, wanted, budget, |leaves| has_value(evaluator, leaves, target, budget));
    evaluator.citations = citations;
    match moves {
        Err(error) if error.cause() == Cause::Shape => Ok(None),
        moves => moves.map(Some),
    }
}

fn has_value(evaluator: &mut Evaluator, leaves: &Move, target: &Integer, budget: &Budget) -> Result<bool> {
    let (mut rest, count) = (target.clone(), leaves.parts().len());
    for (at, (game, arguments, copies)) in leaves.parts().enumerate() {
        budget.spend(STEPS_TO_LOOK_UP)?;
        if at + 1 == count && copies.is_odd() {
            let tested = evaluator.with_search(game, arguments, budget, |held, context| held.has_value(&rest, context));
            return tested?.ok_or_else(not_compiled);
        }
        let value = evaluator.with_search(game, arguments, budget, |held, context| held.value(context))?;
        rest = rest ^ (i64::from(value.ok_or_else(not_compiled)?) * i64::from(copies.is_odd()));
    }
    Ok(rest.is_zero())
}
