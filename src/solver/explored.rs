//! Answers that need every position and move at once: for cycles, lengths of play, and play in every part.

use super::answer::{Answer, WinningMoves};
use super::evaluator::Evaluator;
use super::scan::scan_moves;
use super::terms::{PartMoves, Terms, after_move};
use crate::base::{Basis, Cause, Error, Integer, Result, Winner};
use crate::engine::loopy::{Exploration, Grouping, Worth};
use crate::engine::search::cycle_error;
use crate::rules::{Parts, State};

const RETROGRADE: &str = "retrograde analysis of every position that play can reach";
/// In a draw, the moves of a large part without cycles are looked at only so far.
const STEPS_FOR_DRAWING_MOVES: u64 = 4_000_000;

fn alone(state: &State) -> Parts {
    Parts::of([state.clone()])
}

/// With a cycle, nothing tells a game that has no end of positions from one that has many.
pub(super) fn while_listing(error: Error, cycle: &Error) -> Error {
    if !error.is_out_of_reach() {
        return error;
    }
    error.because(format!("all positions must be listed, since {}", cycle.message()))
}

impl Evaluator {
    /// Treats the whole sum as one position.
    pub fn as_a_whole(&mut self, terms: &Terms) -> Result<Answer> {
        let (whole, budget) = (terms.whole(), &terms.budget.patient());
        let grouping = if terms.query.has_instant_wins(terms.rules) { Grouping::PlayedOut } else { Grouping::Sums };
        let mut all =
            Exploration::new(terms.rules, std::slice::from_ref(&whole), (grouping, terms.query.is_misere), budget)?;
        let root = all.roots[0];
        let (winner, length) = all.board.alone(root, budget)?;
        self.grounds.add(Basis::Computed, RETROGRADE);
        Answer { length, ..Answer::new(winner) }.with_moves(|| {
            terms.moves(|state, wanted| {
                let at = whole.0.iter().position(|part| part.state == *state).unwrap_or(0);
                scan_moves(terms.writer(), state, wanted, terms.budget, |leaves| {
                    let after = all.node(&after_move(&whole, at, leaves.to_parts()))?;
                    Ok(after.is_some_and(|after| all.board.is_good_alone(root, after)))
                })
            })
        })
    }

    /// Normal play. Only the parts that reach a cycle are listed, each by itself.
    pub fn with_cycles(&mut self, terms: &Terms) -> Result<Answer> {
        let (mut looping, mut others) = (Vec::new(), Integer::ZERO);
        for part in terms.whole().0 {
            match self.value(part.state.game, &part.state.arguments, terms.budget) {
                Ok(value) if part.copies.is_odd() => others = others ^ value,
                Ok(_) => {}
                Err(error) if error.cause() == Cause::Cycle => looping.push(part),
                Err(error) => return Err(error),
            }
        }
        let (roots, budget) =
            (looping.iter().map(|part| alone(&part.state)).collect::<Vec<_>>(), terms.budget.patient());
        let mut all = Exploration::new(terms.rules, &roots, (Grouping::Sums, false), &budget)?;
        let tokens: Vec<_> = all.roots.iter().zip(&looping).map(|(&node, part)| (node, part.copies.clone())).collect();
        let standing = all.board.standing(&tokens, others, terms.budget)?;
        let mut answer = Answer::new(standing.winner()).with_worth(standing.worth());
        // The lengths here are those of a game that stops short of its instant wins.
        let is_timed = terms.only_part().is_some() && tokens.len() == 1 && !terms.query.has_instant_wins(terms.rules);
        if is_timed {
            answer.length = all.board.alone(tokens[0].0, terms.budget)?.1;
        }
        let reason = if is_timed { RETROGRADE } else { "the generalised Sprague-Grundy values (Smith, Fraenkel)" };
        self.grounds.add(Basis::Computed, reason);
        let in_part = |state: &State, wanted| {
            if let Some(from) = looping.iter().position(|part| part.state == *state).map(|at| tokens[at].0) {
                return scan_moves(terms.writer(), state, wanted, terms.budget, |leaves| {
                    Ok(all.node(&leaves.to_parts())?.is_some_and(|to| match is_timed {
                        true => all.board.is_good_alone(from, to),
                        false => all.board.is_good(&standing, from, to),
                    }))
                });
            }
            let own = self.value(state.game, &state.arguments, terms.budget)?;
            match standing.worth() {
                Worth::Finite(total) => self.moves_to(terms.writer(), state, &(total ^ own), wanted, terms.budget),
                Worth::Infinite(_) if standing.winner() == Winner::First => Ok(PartMoves::NONE),
                Worth::Infinite(_) => {
                    let trial = &terms.budget.trial(STEPS_FOR_DRAWING_MOVES);
                    scan_moves(terms.writer(), state, wanted, trial, |leaves| {
                        Ok(standing.winner_with(&(self.total(leaves.parts(), trial)? ^ &own)) == Winner::Draw)
                    })
                }
            }
        };
        answer.with_moves(|| terms.moves(in_part))
    }

    /// A turn moves in every part that has a move.
    pub fn in_every_part(&mut self, terms: &Terms) -> Result<Answer> {
        if terms.query.has_instant_wins(terms.rules) {
            return Err(Error::input("a game with a `win` line cannot be played in every part at once"));
        }
        let style = (Grouping::Apart, terms.query.is_misere);
        let mut roots: Vec<Parts> = terms.all_parts().map(|part| alone(&part.state)).collect();
        roots.push(Parts::default());
        let mut all = Exploration::new(terms.rules, &roots, style, terms.budget)?;
        if let Some(&root) = all.roots.iter().find(|&&root| all.board.reaches_cycle(root)) {
            return Err(cycle_error(all.board.cycle_from(root), |&node| all.describe(node)));
        }
        let lengths = all.suspense()?;
        let longest = all.roots.iter().map(|&root| lengths[root as usize]).max().unwrap_or(0);
        self.grounds.add(Basis::Computed, "the part that lasts longest decides (Smith's suspense numbers)");
        let answer = Answer { length: Some(longest.into()), ..Answer::new(all.board.winner_after(longest)) };
        answer.with_moves(|| {
            let mut length_of = |parts: &Parts| Ok(all.node(parts)?.map(|node| lengths[node as usize]));
            let mut best = |state: &State| {
                let (own, mut found) = (length_of(&alone(state))?, false);
                let moves = scan_moves(terms.writer(), state, 1, terms.budget, |leaves| {
                    let is_first = !found && length_of(&leaves.to_parts())?.map(|after| after + 1) == own;
                    found |= is_first;
                    Ok(is_first)
                })?;
                Ok(moves.listed.into_iter().next())
            };
            let listed = terms.whole_turn(&mut best)?;
            Ok(WinningMoves { count: (longest == 0).then_some(Integer::ZERO), listed })
        })
    }
}
