//! One position, which is a sum of parts: who wins it and by which moves, in each way of playing.

mod explored;
mod heap_moves;
mod instant;
mod misere;
mod mix;
mod normal;
mod part_moves;
mod scan;
mod terms;

pub(super) use explored::{as_a_whole, while_listing};
pub(super) use misere::{genus, misere_value};
pub(super) use normal::total;
pub(super) use part_moves::{PartMoves, Step, after_move};
pub(super) use scan::{label_text, scan_lines, scan_moves};
pub(super) use terms::{Extent, Terms};

use super::evaluator::Evaluator;
use crate::answer::Answer;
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
    // Whether every play ends is found out only by trying.
    let if_play_ends = if is_misere { misere::answer(evaluator, terms) } else { normal::answer(evaluator, terms) };
    let cycle = match if_play_ends {
        Err(error) if error.cause() == Cause::Cycle => error,
        answer => return answer,
    };
    evaluator.begin_question();
    let answer = if is_misere { as_a_whole(evaluator, terms) } else { explored::with_cycles(evaluator, terms) };
    evaluator.citations.add(Basis::Computed, cycle.reason());
    answer.map_err(|error| while_listing(error, &cycle))
}
