//! Sums in normal play, by the Sprague-Grundy theorem.

use indexmap::IndexMap;

use super::heap_moves::heap_moves;
use super::searched_moves::searched_moves;
use super::{Extent, PartMoves, Terms, scan_moves};
use crate::answer::{Answer, WinningMoves};
use crate::base::message::SolverText;
use crate::base::{
    Basis, Budget, Cause, Error, Integer, Joint, Message, Meter, Nimber, Result, Setting, Winner, unless_out_of_reach,
};
use crate::classics::{self, MoveTally};
use crate::rules::program::GameId;
use crate::rules::{Interpreter, State, Value, Writer};

use crate::solver::evaluator::Evaluator;
use crate::solver::forcing::Forced;
use crate::solver::laws::{Trust, moves_by_law};
use crate::solver::lists::moves_by_list_law;
use crate::solver::strategy::Role;

/// Finding out that a part has no move only makes a count exact, so it is worth about 10 ms.
const STEPS_TO_FIND_A_MOVE: u64 = 1 << 20;
/// To find the table or the memo that holds an option's value.
const STEPS_TO_LOOK_UP: u64 = 24;

/// Every play must end, and no part may have an instant win.
pub(super) fn answer(evaluator: &mut Evaluator, terms: &Terms) -> Result<Answer> {
    let mut values = PartValues::decide(evaluator, terms)?;
    if let Some(forced) = evaluator.forced.take() {
        return by_force(&forced, terms);
    }
    // An answer in misère play shows no value.
    if terms.extent != Extent::Winner && !evaluator.rules.is_misere() {
        values.add_cheap_ones(evaluator, terms.budget)?;
    }
    let value = values.total();
    let winner = Winner::of(value.as_ref().is_some_and(Integer::is_zero));
    Answer { value: value.map(Nimber), ..Answer::new(winner) }.with_moves(|| values.winning_moves(evaluator, terms))
}

pub(super) fn by_force(forced: &Forced, terms: &Terms) -> Result<Answer> {
    let answer = Answer { value: forced.is_lost.then(Nimber::default), ..Answer::new(Winner::of(forced.is_lost)) };
    answer.with_moves(|| terms.moves(|_, wanted| forced.winning_moves(terms.writer(), wanted, &terms.move_budget)))
}

/// The distinct parts of a sum, and what is known of their values.
struct PartValues<'t> {
    parts: IndexMap<&'t State, Known, foldhash::fast::RandomState>,
}

#[derive(Default)]
struct Known {
    /// Whether the sum has an odd number of copies of the part. An even number cancels.
    is_odd: bool,
    /// `None` if it is only known not to be 0.
    value: Option<Integer>,
}

impl Known {
    /// Whether the value of the sum waits for this one.
    fn is_missing(&self) -> bool {
        self.is_odd && self.value.is_none()
    }
}

impl<'t> PartValues<'t> {
    /// Evaluates as much as the winner depends on.
    fn decide(evaluator: &mut Evaluator, terms: &'t Terms) -> Result<PartValues<'t>> {
        let budget = terms.budget;
        let mut values = PartValues { parts: IndexMap::default() };
        for part in terms.all_parts() {
            values.parts.entry(&part.state).or_default().is_odd ^= part.copies.is_odd();
        }
        let role = match terms.only_part() {
            None => Role::Part,
            Some(_) if terms.extent == Extent::Winner => Role::Winner,
            Some(_) => Role::Whole,
        };
        // The table or the law of the largest of many parts serves the others.
        if evaluator.bulk.is_on
            && role == Role::Part
            && let Some(state) = values.parts.keys().max()
        {
            evaluator.verdict(state.game, &state.arguments, budget)?;
        }
        for (state, known) in &mut values.parts {
            known.value = evaluator.verdict_alone(state.game, &state.arguments, role, budget)?;
        }
        if !values.decide_the_winner() && !evaluator.bulk.is_on {
            values.add_cheap_ones(evaluator, budget)?;
        }
        if values.decide_the_winner() {
            return Ok(values);
        }
        let mut missing: Vec<&State> = values.parts.iter().filter(|own| own.1.is_missing()).map(|own| *own.0).collect();
        missing.sort_by_key(|state| state.arguments.iter().max());
        let last = missing.len() - 1;
        for (index, state) in missing.into_iter().enumerate() {
            if index == last && values.decide_the_winner() {
                break;
            }
            match evaluator.value(state.game, &state.arguments, budget) {
                Ok(value) => values.parts[state].value = Some(value),
                Err(error) => return Err(undecided(error, evaluator.rules.brief(state.game, &state.arguments))),
            }
        }
        Ok(values)
    }

    fn add_cheap_ones(&mut self, evaluator: &mut Evaluator, budget: &Budget) -> Result<()> {
        for (state, known) in self.parts.iter_mut().filter(|(_, known)| known.value.is_none()) {
            known.value = evaluator.optional_value(state.game, &state.arguments, budget)?;
        }
        Ok(())
    }

    fn missing(&self) -> usize {
        self.parts.values().filter(|known| known.is_missing()).count()
    }

    fn xor_of_known(&self) -> Integer {
        let values = self.parts.values().filter(|known| known.is_odd).filter_map(|known| known.value.as_ref());
        values.fold(Integer::ZERO, |xor, value| xor ^ value)
    }

    /// One won part beside others that cancel is a win, whatever its value.
    fn decide_the_winner(&self) -> bool {
        match self.missing() {
            0 => true,
            1 => self.xor_of_known().is_zero(),
            _ => false,
        }
    }

    fn total(&self) -> Option<Integer> {
        (self.missing() == 0).then(|| self.xor_of_known())
    }

    fn winning_moves(&self, evaluator: &mut Evaluator, terms: &Terms) -> Result<WinningMoves> {
        let total = self.total();
        terms.moves(|state, wanted| {
            let known = &self.parts[state];
            let target = match (&total, &known.value) {
                (Some(total), Some(value)) => total ^ value,
                (None, None) if known.is_odd => Integer::ZERO,
                _ if may_have_moves(terms, state)? => return Ok(PartMoves::UNKNOWN),
                _ => return Ok(PartMoves::NONE),
            };
            moves_to(evaluator, terms.writer(), state, &target, wanted, &terms.move_budget)
        })
    }
}

fn may_have_moves(terms: &Terms, state: &State) -> Result<bool> {
    let trial = terms.move_budget.trial(STEPS_TO_FIND_A_MOVE);
    let has_move = unless_out_of_reach(Interpreter::new(terms.rules, &trial).has_move(state))?;
    Ok(has_move.unwrap_or(true))
}

fn undecided(error: Error, part: String) -> Error {
    if !error.is_out_of_reach() {
        return error;
    }
    let advice = SolverText::AllowLargerTable { memory: Setting::Memory, timeout: Setting::Timeout };
    Error::new(Cause::Method, SolverText::OnlyOutcomeKnown { part })
        .note(|| SolverText::ToComputeValue { obstacle: error.reason() })
        .hint(Message::joined([SolverText::NoFormulaForValues, advice], Joint::Semicolon))
}

/// The value of a sum. Copies cancel only if every play in them ends, so each part is evaluated.
pub(in crate::solver) fn total<'p>(
    evaluator: &mut Evaluator,
    parts: impl Iterator<Item = (GameId, &'p [Value], &'p Integer)>,
    budget: &Budget,
) -> Result<Integer> {
    let mut total = Integer::ZERO;
    for (game, arguments, copies) in parts {
        let value = evaluator.value(game, arguments, budget)?;
        if copies.is_odd() {
            total = total ^ value;
        }
    }
    Ok(total)
}

/// The moves from `state` to positions of value `target`: by a theorem, a law or a period, or else by trying them all.
pub(in crate::solver) fn moves_to(
    evaluator: &mut Evaluator,
    writer: Writer,
    state: &State,
    target: &Integer,
    wanted: usize,
    budget: &Budget,
) -> Result<PartMoves> {
    if let Some(theorem) = classics::theorem(&evaluator.rules, state.game)
        && (theorem.gives_values() || target.is_zero())
    {
        let mut found = MoveTally::new(wanted);
        theorem.moves_to(&state.arguments, target, &mut found, &mut Meter::new(budget))?;
        return Ok(PartMoves::from_theorem(found, state, &evaluator.rules));
    }
    if let Some(moves) = searched_moves(evaluator, writer, state, target, wanted, budget)? {
        return Ok(moves);
    }
    if let Some(moves) = moves_by_law(evaluator, writer, state, target, wanted, budget)? {
        return Ok(moves);
    }
    if let Some(moves) = moves_by_list_law(evaluator, state, target, wanted, budget)? {
        return Ok(moves);
    }
    if let Some(moves) = heap_moves(evaluator, state, target, wanted, budget)? {
        return Ok(moves);
    }
    // The options of a position that was evaluated exactly are not left to a conjecture.
    if evaluator.citations.basis < Basis::Conjectured {
        evaluator.laws.trust = Trust::Proved;
    }
    scan_moves(writer, state, wanted, budget, |leaves| {
        budget.spend(STEPS_TO_LOOK_UP)?;
        // Whether one part is lost may be known where its value is not.
        if target.is_zero()
            && leaves.parts().len() == 1
            && let Some((game, arguments, copies)) = leaves.parts().next()
            && copies.is_odd()
        {
            return Ok(evaluator.verdict(game, arguments, budget)?.is_some_and(|value| value.is_zero()));
        }
        Ok(total(evaluator, leaves.parts(), budget)? == *target)
    })
}
