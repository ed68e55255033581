//! Misère play. A position that never splits is normal play of a rewritten rule. In a sum, each part becomes Nim heaps
//! and simplified games, which make a [`Mix`]. Where that needs more than a brief search, a quotient comes first.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::by_quotient::{Asked, Reading, row_of};
use super::mix::{Mix, Multiple, Summand, multiples};
use super::{Extent, PartMoves, Terms, normal, scan_moves};
use crate::answer::Answer;
use crate::base::message::{QuotientText, SolverText};
use crate::base::{Basis, Budget, Cause, Error, Integer, Meter, Result, Winner, unless_out_of_reach};
use crate::classics::{self, MoveTally};
use crate::discover::Knowledge;
use crate::rules::{Interpreter, Parts, State};
use crate::solver::evaluator::Evaluator;
use crate::solver::laws::nim_heap_by_law;
use crate::solver::lists;
use crate::solver::strategy::{Need, before_a_list_law};

/// A part is simplified for so long before a law is asked whether it is a Nim heap, which costs more than this.
const STEPS_BEFORE_A_LAW: u64 = 4_000_000;
/// A search of a sum gets about as long as a small quotient takes, and so do all the searches of one question together.
const STEPS_BEFORE_A_QUOTIENT: u64 = 4_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Patience {
    Brief,
    Full,
}

impl Patience {
    /// A tame sum needs no search.
    fn for_search(self, mix: &Mix, budget: &Budget) -> Budget {
        budget.trial(if self == Patience::Brief && !mix.is_tame() { STEPS_BEFORE_A_QUOTIENT } else { u64::MAX })
    }
}

pub(super) fn answer(evaluator: &mut Evaluator, terms: &Terms) -> Result<Answer> {
    if let Some(state) = terms.only_part()
        && evaluator.prefers_rewritten(terms.query)
    {
        return by_rewritten_rule(evaluator, terms, state);
    }
    if let Some(state) = terms.only_part()
        && let Some(answer) = by_list_law(evaluator, terms, state)?
    {
        return Ok(answer);
    }
    let sum = terms.whole();
    by_search_or_quotient(
        evaluator,
        (&sum, Asked::Winner),
        terms.budget,
        |evaluator, patience| by_search(evaluator, terms, patience),
        |evaluator, reading| reading.answer(evaluator, terms, &sum).map(Some),
    )
}

/// The size of the Nim heap with which the parts are lost.
pub(in crate::solver) fn misere_value(evaluator: &mut Evaluator, parts: &Parts, budget: &Budget) -> Result<Integer> {
    let search = |evaluator: &mut Evaluator, patience: Patience| {
        let all = all_summands(evaluator, parts, patience, budget)?;
        let mix = cited_mix(evaluator, all);
        mix.value(&[], &mut evaluator.forms, &patience.for_search(&mix, budget))
    };
    by_search_or_quotient(evaluator, (parts, Asked::Value), budget, search, |_, reading| Ok(reading.value()))
}

pub(in crate::solver) fn genus(evaluator: &mut Evaluator, parts: &Parts, budget: &Budget) -> Result<String> {
    let all = all_summands(evaluator, parts, Patience::Full, budget)?;
    cited_mix(evaluator, all).genus(&mut evaluator.forms, budget)
}

/// By a quotient at hand, by a brief search, by a new quotient, or by a search up to the limits.
fn by_search_or_quotient<T>(
    evaluator: &mut Evaluator,
    (sum, asked): (&Parts, Asked),
    budget: &Budget,
    search: impl Fn(&mut Evaluator, Patience) -> Result<T>,
    read: impl Fn(&mut Evaluator, &Reading) -> Result<Option<T>>,
) -> Result<T> {
    if let Some(reading) = Reading::at_hand(evaluator, sum, asked, budget)?
        && let Some(found) = read(evaluator, &reading)?
    {
        return Ok(found);
    }
    let (citations, steps_before) = (evaluator.citations.clone(), budget.steps_spent());
    let is_search_spent = evaluator.quotients.searched_steps > STEPS_BEFORE_A_QUOTIENT
        && sum.0.iter().any(|part| splits(evaluator, &part.state, budget));
    if !is_search_spent {
        let found = unless_out_of_reach(search(evaluator, Patience::Brief))?;
        evaluator.quotients.searched_steps += budget.steps_spent() - steps_before;
        if let Some(found) = found {
            return Ok(found);
        }
        evaluator.citations = citations;
    }
    let no_quotient = match Reading::new(evaluator, sum, asked, budget) {
        Ok(Some(reading)) if let Some(found) = read(evaluator, &reading)? => return Ok(found),
        Ok(_) => None,
        Err(error) if error.is_out_of_reach() => Some(error),
        Err(error) => return Err(error),
    };
    search(evaluator, Patience::Full).map_err(|error| match no_quotient {
        // A search that is refused at once was never the way.
        Some(why) if error.cause() == Cause::Work => why.because(QuotientText::NoSearchEither),
        Some(why) if error.is_out_of_reach() => error.because(why.reason()),
        _ => error,
    })
}

/// Whether a position is a heap of a take-and-break game that splits. No law makes that a Nim heap.
fn splits(evaluator: &mut Evaluator, state: &State, budget: &Budget) -> bool {
    let slice = row_of(evaluator, state, budget);
    slice.is_some_and(|slice| evaluator.heap_code(&slice, budget).is_some_and(|code| !code.splits.is_empty()))
}

fn by_search(evaluator: &mut Evaluator, terms: &Terms, patience: Patience) -> Result<Answer> {
    let mut summands_of = HashMap::default();
    let mut all = Vec::new();
    for part in terms.all_parts() {
        let own = match summands_of.entry(&part.state) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(summands(evaluator, &part.state, patience, terms.budget)?),
        };
        all.extend(multiples(own, &part.copies));
    }
    let mix = cited_mix(evaluator, all);
    let winner = Winner::of(mix.is_lost(&[], &mut evaluator.forms, &patience.for_search(&mix, terms.budget))?);
    let terms = &Terms { move_budget: patience.for_search(&mix, &terms.move_budget), ..terms.clone() };
    let answer = Answer::new(winner).with_moves(|| {
        terms.moves(|state, wanted| {
            let moves = winning_moves(evaluator, terms, &mix, state, &summands_of[state], wanted);
            Ok(unless_out_of_reach(moves)?.unwrap_or(PartMoves::UNKNOWN))
        })
    })?;
    let lacks_moves = matches!(terms.extent, Extent::Moves { .. }) && answer.winning_moves.count.is_none();
    if lacks_moves && patience == Patience::Brief && !mix.is_tame() {
        return Err(Error::new(Cause::Method, SolverText::NoGoodMoveFound));
    }
    Ok(answer)
}

fn by_rewritten_rule(evaluator: &mut Evaluator, terms: &Terms, only_part: &State) -> Result<Answer> {
    if !Interpreter::new(terms.rules, terms.budget).has_move(only_part)? {
        return Ok(Answer::new(Winner::First));
    }
    let answer = evaluator.rewritten(terms.budget, |rewritten| {
        let rules = rewritten.rules.clone();
        let terms = Terms { rules: &rules, ..terms.clone() };
        normal::answer(rewritten, &terms)
    })?;
    Ok(Answer { value: None, ..answer })
}

/// `None` if search settles the position, or no law does.
fn by_list_law(evaluator: &mut Evaluator, terms: &Terms, state: &State) -> Result<Option<Answer>> {
    let budget = terms.budget;
    let inquiry = lists::Inquiry { state, need: Need::Outcome, is_misere: true };
    let mut truth = lists::by_routine(evaluator, &inquiry, budget)?;
    if truth.is_none()
        && let Some(trial) = before_a_list_law(evaluator, state.game, &state.arguments, budget)
        && (trial.steps_left() == 0
            || unless_out_of_reach(evaluator.forms.reduce(&evaluator.rules, state, &trial))?.is_none())
    {
        truth = lists::consult(evaluator, &inquiry, budget)?;
    }
    let (Some(truth), budget) = (truth, &terms.move_budget) else { return Ok(None) };
    let moves = |state: &State, wanted| {
        Ok(lists::moves_by_list_law(evaluator, state, &Integer::ZERO, wanted, budget)?.unwrap_or(PartMoves::UNKNOWN))
    };
    Answer::new(Winner::of(truth.is_lost())).with_moves(|| terms.moves(moves)).map(Some)
}

/// The Nim heaps that the theorem of a built-in game shows a position to be equal to.
pub(super) fn heaps_by_theorem(
    evaluator: &mut Evaluator,
    state: &State,
    budget: &Budget,
) -> Result<Option<Vec<Integer>>> {
    let Some(theorem) = classics::theorem(&evaluator.rules, state.game) else { return Ok(None) };
    let heaps = theorem.nim_heaps(&state.arguments, &mut Meter::new(budget))?;
    Ok(heaps.inspect(|_| evaluator.citations.add_theorem(state.game, || theorem.statement())))
}

/// The same by a theorem or by a law.
pub(super) fn nim_heaps(evaluator: &mut Evaluator, state: &State, budget: &Budget) -> Result<Option<Vec<Integer>>> {
    let citations = evaluator.citations.clone();
    let summands = unless_out_of_reach(summands(evaluator, state, Patience::Brief, budget))?;
    let size = |summand| if let Summand::Heap(size) = summand { Some(size) } else { None };
    // A position without a move has no shape.
    let heaps: Option<Vec<Integer>> =
        summands.filter(|all| !all.is_empty()).and_then(|all| all.into_iter().map(size).collect());
    if heaps.is_none() {
        evaluator.citations = citations;
    }
    Ok(heaps)
}

/// Heaps only where a theorem or a law shows them, and otherwise shapes.
fn summands(evaluator: &mut Evaluator, state: &State, patience: Patience, budget: &Budget) -> Result<Vec<Summand>> {
    if let Some(heaps) = heaps_by_theorem(evaluator, state, budget)? {
        return Ok(heaps.into_iter().map(Summand::Heap).collect());
    }
    let by_law = |law: &Knowledge| {
        law.at(state.game, &state.arguments, &mut Interpreter::new(&evaluator.rules, budget))?.value()
    };
    if let Some(heap) = evaluator.bulk.nim_heaps.iter().find_map(by_law) {
        return Ok(vec![Summand::Heap(heap)]);
    }
    let sum = match evaluator.forms.reduce(&evaluator.rules, state, &budget.trial(STEPS_BEFORE_A_LAW)) {
        Err(error) if error.is_out_of_reach() => {
            if !splits(evaluator, state, budget)
                && let Some(heap) = nim_heap_by_law(evaluator, state, budget)?
            {
                return Ok(vec![Summand::Heap(heap)]);
            }
            if patience == Patience::Brief {
                return Err(error);
            }
            evaluator.forms.reduce(&evaluator.rules, state, budget)?
        }
        sum => sum?,
    };
    evaluator.citations.add(Basis::Computed, SolverText::BySimplifiedSums);
    Ok(sum.shapes().iter().copied().map(Summand::Shape).collect())
}

fn all_summands(
    evaluator: &mut Evaluator,
    parts: &Parts,
    patience: Patience,
    budget: &Budget,
) -> Result<Vec<Multiple>> {
    let mut all = Vec::new();
    for part in &parts.0 {
        all.extend(multiples(&summands(evaluator, &part.state, patience, budget)?, &part.copies));
    }
    Ok(all)
}

fn cited_mix(evaluator: &mut Evaluator, multiples: Vec<Multiple>) -> Mix {
    let mix = Mix::new(multiples, &evaluator.forms);
    // Like the xor of values in normal play, this rule alone does not make an answer rest on a theorem.
    if mix.is_tame() {
        evaluator.citations.add(Basis::Computed, SolverText::ByTameSum);
    }
    mix
}

/// The winning moves in the part `state`, whose summands are `own`.
fn winning_moves(
    evaluator: &mut Evaluator,
    terms: &Terms,
    mix: &Mix,
    state: &State,
    own: &[Summand],
    wanted: usize,
) -> Result<PartMoves> {
    let budget = &terms.move_budget;
    let one_less = Integer::small(-1);
    let is_heaps = matches!(own.first(), Some(Summand::Heap(_)));
    if !is_heaps {
        return scan_moves(terms.writer(), state, wanted, budget, |leaves| {
            let mut change = all_summands(evaluator, &leaves.to_parts(), Patience::Full, budget)?;
            change.extend(multiples(own, &one_less));
            mix.is_lost(&change, &mut evaluator.forms, budget)
        });
    }
    // A move wins if it gives a heap the size with which the rest of the sum is lost.
    let mut sizes = Vec::new();
    let only_shrinks = classics::theorem(&evaluator.rules, state.game).is_some_and(|own| own.only_shrinks_heaps());
    for (heap, without_heap) in own.iter().zip(multiples(own, &one_less)) {
        sizes.push(match heap {
            Summand::Heap(size) if only_shrinks && mix.is_wild_with_heap_above(size) => {
                mix.smaller_size(size, &mut evaluator.forms, budget)?.unwrap_or(size.clone())
            }
            _ => mix.value(&[without_heap], &mut evaluator.forms, budget)?,
        });
    }
    moves_to_sizes(evaluator, terms, state, &sizes, wanted)
}

/// In a part that is equal to Nim heaps, the moves that give one of them its size from a list.
pub(super) fn moves_to_sizes(
    evaluator: &mut Evaluator,
    terms: &Terms,
    state: &State,
    sizes: &[Integer],
    wanted: usize,
) -> Result<PartMoves> {
    let budget = &terms.move_budget;
    let Some(theorem) = classics::theorem(&evaluator.rules, state.game) else {
        return normal::moves_to(evaluator, terms.writer(), state, &sizes[0], wanted, budget);
    };
    let mut found = MoveTally::new(wanted);
    theorem.resize_heaps(&state.arguments, sizes, &mut found, &mut Meter::new(budget))?;
    Ok(PartMoves::from_theorem(found, state, &evaluator.rules))
}
