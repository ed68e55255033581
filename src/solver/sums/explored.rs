//! Answers that need every position and move at once: for cycles, lengths of play, and play in every part.

use super::{PartMoves, Step, Terms, after_move, normal, scan_moves, total};
use crate::answer::{Answer, WinningMoves, Worth};
use crate::base::message::SolverText;
use crate::base::{Basis, Cause, Error, Integer, Result, Winner};
use crate::engine::loopy::{Convention, Exploration, Grouping, Standing};
use crate::engine::search::cycle_error;
use crate::rules::{Parts, State};
use crate::solver::evaluator::Evaluator;

/// In a draw, the moves of a large part without cycles are looked at only so far, since the outcome is known.
const STEPS_FOR_DRAWING_MOVES: u64 = 4_000_000;

fn alone(state: &State) -> Parts {
    Parts::of([state.clone()])
}

/// With a cycle, nothing tells a game that has no end of positions from one that has many.
pub(in crate::solver) fn while_listing(error: Error, cycle: &Error) -> Error {
    if !error.is_out_of_reach() {
        return error;
    }
    error.because(SolverText::MustListAll { cycle: cycle.reason() })
}

/// Treats the whole sum as one position.
pub(in crate::solver) fn as_a_whole(evaluator: &mut Evaluator, terms: &Terms) -> Result<Answer> {
    let whole = terms.whole();
    let patient = &terms.budget.patient();
    let grouping = if terms.query.has_instant_wins(terms.rules) { Grouping::PlayedOut } else { Grouping::Sums };
    let mut all = Exploration::new(
        terms.rules,
        std::slice::from_ref(&whole),
        Convention { grouping, is_misere: terms.query.is_misere },
        patient,
    )?;
    let root = all.roots[0];
    let (winner, length) = all.analysis.alone(root, patient)?;
    evaluator.citations.add(Basis::Computed, SolverText::ByRetrograde);
    let in_part = |state: &State, wanted| {
        let at = whole.0.iter().position(|part| part.state == *state).unwrap_or(0);
        scan_moves(terms.writer(), state, wanted, &terms.move_budget, |leaves| {
            let after = all.node(&after_move(&whole, at, leaves.to_parts()))?;
            Ok(after.is_some_and(|after| all.analysis.is_good_alone(root, after)))
        })
    };
    Answer { length, ..Answer::new(winner) }.with_moves(|| terms.moves(in_part))
}

/// Normal play. Only the parts that reach a cycle are listed, each by itself.
pub(super) fn with_cycles(evaluator: &mut Evaluator, terms: &Terms) -> Result<Answer> {
    let mut looping = Vec::new();
    let mut xor_of_others = Integer::ZERO;
    for part in terms.whole().0 {
        match evaluator.value(part.state.game, &part.state.arguments, terms.budget) {
            Ok(value) if part.copies.is_odd() => xor_of_others = xor_of_others ^ value,
            Ok(_) => {}
            Err(error) if error.cause() == Cause::Cycle => looping.push(part),
            Err(error) => return Err(error),
        }
    }
    let roots: Vec<Parts> = looping.iter().map(|part| alone(&part.state)).collect();
    let patient = terms.budget.patient();
    let mut all = Exploration::new(terms.rules, &roots, Convention::NORMAL_SUMS, &patient)?;
    let tokens: Vec<_> = all.roots.iter().zip(&looping).map(|(&node, part)| (node, part.copies.clone())).collect();
    let standing = all.analysis.standing(&tokens, xor_of_others, terms.budget)?;
    let mut answer = Answer::new(standing.winner()).with_worth(standing.worth());
    // The lengths here are those of a game that stops short of its instant wins.
    let has_length = terms.only_part().is_some() && looping.len() == 1 && !terms.query.has_instant_wins(terms.rules);
    if has_length {
        (_, answer.length) = all.analysis.alone(all.roots[0], terms.budget)?;
    }
    let reason = if has_length { SolverText::ByRetrograde } else { SolverText::ByGeneralisedValues };
    evaluator.citations.add(Basis::Computed, reason);
    let in_part = |state: &State, wanted| {
        let Some(at) = looping.iter().position(|part| part.state == *state) else {
            return moves_beside_cycles(evaluator, terms, &standing, state, wanted);
        };
        let from = all.roots[at];
        scan_moves(terms.writer(), state, wanted, &terms.move_budget, |leaves| {
            let Some(to) = all.node(&leaves.to_parts())? else { return Ok(false) };
            Ok(if has_length {
                all.analysis.is_good_alone(from, to)
            } else {
                all.analysis.is_good(&standing, from, to)
            })
        })
    };
    answer.with_moves(|| terms.moves(in_part))
}

/// The good moves in a part in which every play ends, where other parts reach a cycle.
fn moves_beside_cycles(
    evaluator: &mut Evaluator,
    terms: &Terms,
    standing: &Standing,
    state: &State,
    wanted: usize,
) -> Result<PartMoves> {
    let own = evaluator.value(state.game, &state.arguments, terms.budget)?;
    match standing.worth() {
        Worth::Finite(sum) => {
            normal::moves_to(evaluator, terms.writer(), state, &(sum ^ own), wanted, &terms.move_budget)
        }
        // Only a move in the infinite part can make the value 0.
        Worth::Infinite(_) if standing.winner() == Winner::First => Ok(PartMoves::NONE),
        Worth::Infinite(_) => {
            let trial = &terms.budget.trial(STEPS_FOR_DRAWING_MOVES);
            scan_moves(terms.writer(), state, wanted, trial, |leaves| {
                let change = total(evaluator, leaves.parts(), trial)? ^ &own;
                Ok(standing.winner_with(&change) == Winner::Draw)
            })
        }
    }
}

/// A turn moves in every part that has a move.
pub(super) fn in_every_part(evaluator: &mut Evaluator, terms: &Terms) -> Result<Answer> {
    if terms.query.has_instant_wins(terms.rules) {
        return Err(Error::invalid(SolverText::WinLineInEveryPart));
    }
    let mut roots: Vec<Parts> = terms.all_parts().map(|part| alone(&part.state)).collect();
    roots.push(Parts::default());
    let mut all = Exploration::new(
        terms.rules,
        &roots,
        Convention { grouping: Grouping::Apart, is_misere: terms.query.is_misere },
        terms.budget,
    )?;
    if let Some(&root) = all.roots.iter().find(|&&root| all.analysis.reaches_cycle(root)) {
        return Err(cycle_error(all.analysis.cycle_from(root), |&node| all.describe(node)));
    }
    let lengths = all.suspense()?;
    let longest = all.roots.iter().map(|&root| lengths[root as usize]).max().unwrap_or(0);
    evaluator.citations.add(Basis::Computed, SolverText::BySuspense);
    let answer = Answer { length: Some(longest.into()), ..Answer::new(all.analysis.winner_after(longest)) };
    answer.with_moves(|| {
        let listed = terms.whole_turn(|state| move_on_schedule(&mut all, &lengths, terms, state))?;
        Ok(WinningMoves { count: (longest == 0).then_some(Integer::ZERO), listed })
    })
}

/// The first move after which the part lasts exactly one turn less.
fn move_on_schedule(all: &mut Exploration, lengths: &[u32], terms: &Terms, state: &State) -> Result<Option<Step>> {
    let mut length_of = |parts: &Parts| Ok(all.node(parts)?.map(|node| lengths[node as usize]));
    let own = length_of(&alone(state))?;
    let mut is_found = false;
    let moves = scan_moves(terms.writer(), state, 1, terms.budget, |leaves| {
        if is_found {
            return Ok(false);
        }
        is_found = length_of(&leaves.to_parts())?.map(|after| after + 1) == own;
        Ok(is_found)
    })?;
    Ok(moves.listed.into_iter().next())
}
