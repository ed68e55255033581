//! Misère play. A position that never splits is normal play of a rewritten rule. In a sum, each part becomes Nim heaps
//! and simplified games, which make a [`Mix`].

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::mix::{Mix, Multiple, Summand, multiples};
use super::{PartMoves, Terms, normal, scan_moves};
use crate::answer::Answer;
use crate::base::message::SolverText;
use crate::base::{Basis, Budget, Integer, Meter, Result, Winner, unless_out_of_reach};
use crate::classics::{self, MoveTally};
use crate::discover::Knowledge;
use crate::rules::{Interpreter, Parts, State};
use crate::solver::evaluator::Evaluator;
use crate::solver::laws::nim_heap_by_law;
use crate::solver::lists;
use crate::solver::strategy::{Need, before_a_list_law};

/// A part is simplified for so long before a law is asked whether it is a Nim heap, which costs more than this.
const STEPS_BEFORE_A_LAW: u64 = 4_000_000;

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
    let mut summands_of = HashMap::default();
    let mut all = Vec::new();
    for part in terms.all_parts() {
        let own = match summands_of.entry(&part.state) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(summands(evaluator, &part.state, terms.budget)?),
        };
        all.extend(multiples(own, &part.copies));
    }
    let mix = cited_mix(evaluator, all);
    let winner = Winner::of(mix.is_lost(&[], &mut evaluator.forms, terms.budget)?);
    Answer::new(winner).with_moves(|| {
        terms.moves(|state, wanted| {
            let moves = winning_moves(evaluator, terms, &mix, state, &summands_of[state], wanted);
            Ok(unless_out_of_reach(moves)?.unwrap_or(PartMoves::UNKNOWN))
        })
    })
}

/// The size of the Nim heap with which the parts are lost.
pub(in crate::solver) fn misere_value(evaluator: &mut Evaluator, parts: &Parts, budget: &Budget) -> Result<Integer> {
    let all = all_summands(evaluator, parts, budget)?;
    cited_mix(evaluator, all).value(&[], &mut evaluator.forms, budget)
}

pub(in crate::solver) fn genus(evaluator: &mut Evaluator, parts: &Parts, budget: &Budget) -> Result<String> {
    let all = all_summands(evaluator, parts, budget)?;
    cited_mix(evaluator, all).genus(&mut evaluator.forms, budget)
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

/// Heaps only where a theorem or a law shows them, and otherwise shapes.
fn summands(evaluator: &mut Evaluator, state: &State, budget: &Budget) -> Result<Vec<Summand>> {
    if let Some(theorem) = classics::theorem(&evaluator.rules, state.game)
        && let Some(heaps) = theorem.nim_heaps(&state.arguments, &mut Meter::new(budget))?
    {
        evaluator.citations.add_theorem(state.game, || theorem.statement());
        return Ok(heaps.into_iter().map(Summand::Heap).collect());
    }
    let by_law = |law: &Knowledge| {
        law.at(state.game, &state.arguments, &mut Interpreter::new(&evaluator.rules, budget))?.value()
    };
    if let Some(heap) = evaluator.bulk.nim_heaps.iter().find_map(by_law) {
        return Ok(vec![Summand::Heap(heap)]);
    }
    let quick = evaluator.forms.reduce(&evaluator.rules, state, &budget.trial(STEPS_BEFORE_A_LAW));
    let sum = match unless_out_of_reach(quick)? {
        Some(sum) => sum,
        None => {
            if let Some(heap) = nim_heap_by_law(evaluator, state, budget)? {
                return Ok(vec![Summand::Heap(heap)]);
            }
            evaluator.forms.reduce(&evaluator.rules, state, budget)?
        }
    };
    evaluator.citations.add(Basis::Computed, SolverText::BySimplifiedSums);
    Ok(sum.shapes().iter().copied().map(Summand::Shape).collect())
}

fn all_summands(evaluator: &mut Evaluator, parts: &Parts, budget: &Budget) -> Result<Vec<Multiple>> {
    let mut all = Vec::new();
    for part in &parts.0 {
        all.extend(multiples(&summands(evaluator, &part.state, budget)?, &part.copies));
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
            let mut change = all_summands(evaluator, &leaves.to_parts(), budget)?;
            change.extend(multiples(own, &one_less));
            mix.is_lost(&change, &mut evaluator.forms, budget)
        });
    }
    // A move wins if it gives a heap the size with which the rest of the sum is lost.
    let mut sizes = Vec::new();
    for without_heap in multiples(own, &one_less) {
        sizes.push(mix.value(&[without_heap], &mut evaluator.forms, budget)?);
    }
    let Some(theorem) = classics::theorem(&evaluator.rules, state.game) else {
        return normal::moves_to(evaluator, terms.writer(), state, &sizes[0], wanted, budget);
    };
    let mut found = MoveTally::new(wanted);
    theorem.resize_heaps(&state.arguments, &sizes, &mut found, &mut Meter::new(budget))?;
    Ok(PartMoves::from_theorem(found, state, &evaluator.rules))
}
