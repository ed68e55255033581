//! One position, which is a sum of parts: who wins it and by which moves, in each way of playing.

mod by_quotient;
mod explored;
mod heap_moves;
mod instant;
mod misere;
mod mix;
mod normal;
mod part_moves;
mod scan;
mod searched_moves;
mod terms;

pub(super) use explored::{as_a_whole, while_listing};
pub(super) use misere::{genus, misere_value};
pub(super) use normal::{moves_to, total};
pub(super) use part_moves::{PartMoves, Step, after_move};
pub(super) use scan::{label_text, scan_lines, scan_moves};
pub(super) use terms::{Extent, Terms};

use super::bulk::MOST_ALONE;
use super::evaluator::Evaluator;
use super::forcing::{Forcing, STEPS_OF_A_GLANCE, STEPS_OF_A_LONG_LOOK};
use crate::answer::Answer;
use crate::base::message::SolverText;
use crate::base::{Basis, Cause, Result};
use crate::rules::Position;

/// The answer, without its text and its reasons.
pub(super) fn answer(evaluator: &mut Evaluator, terms: &Terms, position: &Position) -> Result<Answer> {
    if position.moves_everywhere() {
        return explored::in_every_part(evaluator, terms);
    }
    if let Some(answer) = instant::answer(evaluator, terms)? {
        return Ok(answer);
    }
    let is_misere = terms.query.is_misere;
    evaluator.bulk.is_on |= terms.all_parts().nth(MOST_ALONE).is_some();
    // Whether every play ends is found out only by trying.
    let if_play_ends = if is_misere { misere::answer(evaluator, terms) } else { normal::answer(evaluator, terms) };
    let cycle = match if_play_ends {
        Err(error) if error.cause() == Cause::Cycle => error,
        answer => return answer,
    };
    evaluator.begin_question();
    let answer = if is_misere { as_a_whole(evaluator, terms) } else { with_cycles(evaluator, terms) };
    evaluator.citations.add(Basis::Computed, cycle.reason());
    answer.map_err(|error| while_listing(error, &cycle))
}

/// A list of all positions gives the most, but a forced win does where they have no end.
fn with_cycles(evaluator: &mut Evaluator, terms: &Terms) -> Result<Answer> {
    let Some(state) = terms.only_part() else { return explored::with_cycles(evaluator, terms) };
    let mut glance = Forcing::new(terms.rules, state, terms.budget);
    let mut forced = glance.run(&terms.budget.trial(STEPS_OF_A_GLANCE))?;
    let may_not_end = forced.is_some() && glance.has_grown && !terms.budget.is_open_ended();
    let trial = if may_not_end { terms.budget.trial(STEPS_OF_A_LONG_LOOK) } else { terms.budget.share(90) };
    let refusal = match explored::with_cycles(evaluator, &Terms { budget: &trial, ..terms.clone() }) {
        Err(error) if error.is_out_of_reach() => error,
        answer => return answer,
    };
    if forced.is_none() {
        forced = Forcing::new(terms.rules, state, terms.budget).run(&terms.budget.trial(STEPS_OF_A_LONG_LOOK))?;
    }
    let forced = forced.ok_or(refusal)?;
    evaluator.citations.add(Basis::Computed, SolverText::ByForcedPlay);
    normal::by_force(&forced, terms)
}
