//! Positions in which a move ends the whole sum in the mover's favour.

use super::{PartMoves, Terms, scan_lines, scan_moves, total};
use crate::answer::Answer;
use crate::base::message::SolverText;
use crate::base::{Basis, Cause, Integer, Result, Winner, unless_out_of_reach};
use crate::rules::{Interpreter, Parts, State};
use crate::solver::evaluator::Evaluator;
use crate::solver::laws::Trust;

/// The winner is known, so other winning moves are worth only a short look.
const STEPS_FOR_OTHER_MOVES: u64 = 20_000_000;

/// `None` if no part has an instant win.
pub(super) fn answer(evaluator: &mut Evaluator, terms: &Terms) -> Result<Option<Answer>> {
    if terms.all_parts().all(|part| terms.rules.game(part.state.game).instant.is_none()) {
        return Ok(None);
    }
    let mut interpreter = Interpreter::new(terms.rules, terms.budget);
    let mut with_win = Vec::new();
    let mut quiet = Parts::default();
    for part in terms.whole().0 {
        if interpreter.wins_at_once(&part.state)? {
            with_win.push(part);
        } else {
            quiet.0.push(part);
        }
    }
    if with_win.is_empty() {
        return Ok(None);
    }
    evaluator.citations.add(Basis::Computed, SolverText::ByWinLine);
    let is_only_win = matches!(&with_win[..], [part] if part.copies == Integer::ONE);
    let in_part = |state: &State, wanted| {
        let has_win = with_win.iter().any(|part| part.state == *state);
        let Some(instant) = terms.rules.game(state.game).instant.as_ref().filter(|_| has_win) else {
            return Ok(PartMoves::NONE);
        };
        let mut moves = scan_lines(&instant.lines, terms.writer(), state, wanted, terms.budget, |_| Ok(true))?;
        for step in &mut moves.listed {
            step.is_instant = true;
        }
        // Any other move hands over a win, unless it is made in the only part that has one.
        if is_only_win {
            let others = match slower_wins(evaluator, terms, state, &quiet, wanted - moves.listed.len()) {
                Err(error) if error.cause() == Cause::Cycle || error.is_in_rule() => PartMoves::UNKNOWN,
                others => unless_out_of_reach(others)?.unwrap_or(PartMoves::UNKNOWN),
            };
            moves.count = moves.count.zip(others.count).map(|(count, more)| count + more);
            moves.listed.extend(others.listed);
        }
        Ok(moves)
    };
    let answer = Answer { instant: true, ..Answer::new(Winner::First) };
    answer.with_moves(|| terms.moves(in_part)).map(Some)
}

/// The moves in `state` that pass up its instant win, and still win beside the `others`.
fn slower_wins(
    evaluator: &mut Evaluator,
    terms: &Terms,
    state: &State,
    others: &Parts,
    wanted: usize,
) -> Result<PartMoves> {
    let trial = &terms.budget.trial(STEPS_FOR_OTHER_MOVES);
    evaluator.laws.trust = Trust::None;
    // If play could come back to this position, passing up the win would be no progress. This fails on such a cycle.
    let mut without_wins = Evaluator::new(evaluator.rules.without_instant_wins(), trial);
    without_wins.laws.trust = Trust::None;
    without_wins.value(state.game, &state.arguments, trial)?;

    let target = total(evaluator, others.items(), trial)?;
    scan_moves(terms.writer(), state, wanted, trial, |leaves| Ok(total(evaluator, leaves.parts(), trial)? == target))
}
