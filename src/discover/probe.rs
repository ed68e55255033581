//! Holding a law against the rule at single positions, however far beyond any table they lie.

use super::Knowledge;
use crate::base::{Budget, Integer, Result};
use crate::law::{About, Truth};
use crate::rules::program::{Clause, Line};
use crate::rules::{Flow, Interpreter, Looping, Rules, State};

/// The moves that are tried at each end of a long range, and between its ends.
const PROBES: i64 = 48;
/// About what it takes to make a move and to ask a law about it.
const STEPS_PER_MOVE: u64 = 16;

/// A line whose first clause runs over more than `most` numbers.
pub(crate) struct LongLine<'r> {
    line: &'r Line,
    slot: usize,
    pub ends: [Integer; 2],
}

impl<'r> LongLine<'r> {
    pub fn new(line: &'r Line, state: &State, most: i64, interpreter: &mut Interpreter) -> Option<LongLine<'r>> {
        let Some(Clause::Range(slot, low, high)) = line.clauses.first() else { return None };
        interpreter.enter(&state.arguments, interpreter.rules.game(state.game).slots);
        let ends = [interpreter.integer(low).ok()?, interpreter.integer(high).ok()?];
        (&ends[1] - &ends[0] > most.into()).then_some(LongLine { line, slot: *slot, ends })
    }

    pub fn at(&self, number: &Integer) -> Line {
        self.line.pinned(&[(self.slot, number.clone())])
    }

    /// Numbers spread evenly from one end to the other.
    pub fn spread(&self) -> impl Iterator<Item = Integer> {
        let [low, high] = &self.ends;
        (0..=PROBES).map(move |step| low + ((high - low) * step).div_rem_floor(&PROBES.into()).0)
    }

    pub fn probes(&self) -> impl Iterator<Item = Integer> {
        (1..PROBES).flat_map(|step| [&self.ends[0] + step, &self.ends[1] - step]).chain(self.spread())
    }
}

/// What came of comparing a law at a position with what the laws say of its options.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Probe {
    /// Some law is false, there or at an option.
    Contradiction,
    /// They agree, and every option that bears on it was seen.
    Complete,
    /// Nothing spoke against it.
    Partial,
}

/// Whether a condition on the position alone rules out all of a line.
fn is_shut(line: &Line, state: &State, interpreter: &mut Interpreter) -> bool {
    interpreter.enter(&state.arguments, interpreter.rules.game(state.game).slots);
    line.clauses.iter().any(|clause| match clause {
        Clause::If(condition) if condition.free_slots().iter().all(|&slot| slot < state.arguments.len()) => {
            matches!(interpreter.truth(condition), Ok(false))
        }
        _ => false,
    })
}

/// Visits what the laws say of the options of a position: all of a line if the budget is enough, and otherwise some.
/// Returns whether every option was visited.
pub(super) fn each_option(
    knowledge: &Knowledge,
    rules: &Rules,
    state: &State,
    budget: &Budget,
    mut visit: impl FnMut(Truth) -> Flow,
) -> bool {
    let (mut walker, mut reader) = (Interpreter::new(rules, budget), Interpreter::new(rules, budget));
    let lines = rules.game(state.game).lines();
    let longest_walked = (budget.steps_left() / STEPS_PER_MOVE / lines.len().max(1) as u64) as i64;
    let mut are_all = true;
    for line in lines {
        if is_shut(line, state, &mut walker) {
            continue;
        }
        let sampled: Option<Vec<Line>> = LongLine::new(line, state, longest_walked.max(4 * PROBES), &mut walker)
            .map(|long| long.probes().map(|number| long.at(&number)).collect());
        let walked = sampled.as_deref().unwrap_or(std::slice::from_ref(line));
        let ending = walker.moves_by(walked, state.game, &state.arguments, Looping::MayStop, |walker, _, leaves| {
            walker.meter.tick(6)?;
            let truth = knowledge.of_sum(leaves.parts(), &mut reader);
            are_all &= truth.is_some();
            Ok(truth.map_or(Flow::Next, &mut visit))
        });
        if matches!(ending, Ok(Flow::Stop)) {
            return false;
        }
        // An error in the rule so far out is no more than a limit to what can be tested.
        are_all &= sampled.is_none() && ending.is_ok();
        if let Some(sampled) = sampled {
            // Making the lines costs more than walking them.
            are_all &= walker.meter.tick(40 * sampled.len()).is_ok();
        }
    }
    are_all
}

/// Compares the laws at a position inside its game with what they say of its options, as far as the budget goes.
pub(crate) fn probe(knowledge: &Knowledge, rules: &Rules, state: &State, budget: &Budget) -> Result<Probe> {
    let Some(own) = knowledge.at(state.game, &state.arguments, &mut Interpreter::new(rules, budget)) else {
        return Ok(Probe::Partial);
    };
    let (mut has_same, mut lower) = (false, Vec::new());
    let are_all = each_option(knowledge, rules, state, budget, |option| {
        match (&own, option) {
            (Truth::Value(own), Truth::Value(option)) if option == *own => has_same = true,
            (Truth::Value(own), Truth::Value(option)) if option < *own => lower.push(option),
            (Truth::Won, option) if option.is_lost() => lower.push(Integer::ZERO),
            _ => {}
        }
        let is_shown_won = knowledge.about == About::Outcomes && !lower.is_empty();
        if has_same || is_shown_won { Flow::Stop } else { Flow::Next }
    });
    budget.check_cancelled()?;
    lower.sort_unstable();
    lower.dedup();
    let needed = own.value().unwrap_or(Integer::ONE);
    let has_all_lower = needed == lower.len().into();
    Ok(if has_same || needed.is_negative() || are_all && !has_all_lower {
        Probe::Contradiction
    } else if are_all || knowledge.about == About::Outcomes && !lower.is_empty() {
        Probe::Complete
    } else {
        Probe::Partial
    })
}
