//! Sums in normal play, by the Sprague-Grundy theorem.

use indexmap::IndexMap;

use super::answer::{Winner, WinningMoves};
use super::evaluator::Evaluator;
use super::laws::Trust;
use super::scan::scan_moves;
use super::terms::{PartMoves, Terms};
use crate::base::{Budget, Cause, Error, Integer, Meter, Result};
use crate::classics::{self, Found};
use crate::rules::{Flow, Interpreter, State, Writer};

/// The distinct parts of a sum, and what is known of their values.
pub(super) struct Sum<'t> {
    parts: IndexMap<&'t State, Known, foldhash::fast::RandomState>,
}

#[derive(Default)]
struct Known {
    /// Whether the sum has an odd number of copies of it.
    counts: bool,
    /// `None` if it is only known not to be 0.
    value: Option<Integer>,
}

impl<'t> Sum<'t> {
    /// Evaluates as much as the winner depends on.
    pub fn decide(terms: &'t Terms, evaluator: &mut Evaluator, budget: &Budget) -> Result<Sum<'t>> {
        let mut sum = Sum { parts: IndexMap::default() };
        for part in terms.all_parts() {
            sum.parts.entry(&part.state).or_default().counts ^= part.copies.is_odd();
        }
        for (state, known) in &mut sum.parts {
            known.value = evaluator.verdict(state.game, &state.arguments, budget)?;
        }
        if !sum.is_decided() {
            sum.complete(evaluator, budget)?;
        }
        while !sum.is_decided() {
            let open = sum.parts.iter_mut().filter(|(_, known)| known.counts && known.value.is_none());
            let Some((state, known)) = open.min_by_key(|(state, _)| state.arguments.iter().max()) else { break };
            let value = evaluator.value(state.game, &state.arguments, budget);
            known.value =
                Some(value.map_err(|error| undecided(error, &evaluator.rules.brief(state.game, &state.arguments)))?);
        }
        Ok(sum)
    }

    /// Adds the values that the winner does not depend on, where they are cheap.
    pub fn complete(&mut self, evaluator: &mut Evaluator, budget: &Budget) -> Result<()> {
        for (state, known) in self.parts.iter_mut().filter(|(_, known)| known.value.is_none()) {
            known.value = evaluator.optional_value(state.game, &state.arguments, budget)?;
        }
        Ok(())
    }

    /// The xor of the values that are known, and how many are not.
    fn totals(&self) -> (Integer, usize) {
        self.parts.values().filter(|known| known.counts).fold((Integer::ZERO, 0), |(xor, open), known| {
            match &known.value {
                Some(value) => (xor ^ value, open),
                None => (xor, open + 1),
            }
        })
    }

    fn is_decided(&self) -> bool {
        let (xor, open) = self.totals();
        open == 0 || open == 1 && xor.is_zero()
    }

    pub fn value(&self) -> Option<Integer> {
        let (xor, open) = self.totals();
        (open == 0).then_some(xor)
    }

    pub fn winner(&self) -> Winner {
        Winner::of(self.value().is_some_and(|value| value.is_zero()))
    }

    pub fn winning_moves(
        &self,
        terms: &Terms,
        (writer, texts): (Writer, &[String]),
        wanted: usize,
        evaluator: &mut Evaluator,
        budget: &Budget,
    ) -> Result<WinningMoves> {
        let total = self.value();
        terms.winning_moves((writer, texts), wanted, |state, wanted| {
            let known = &self.parts[state];
            let target = match (&total, &known.value) {
                (Some(total), Some(value)) => total ^ value,
                (None, None) if known.counts => Integer::ZERO,
                _ if has_moves(writer, state, budget)? => return Ok(PartMoves::UNKNOWN),
                _ => return Ok(PartMoves { count: Some(Integer::ZERO), listed: Vec::new() }),
            };
            evaluator.moves_to(writer, state, &target, wanted, budget)
        })
    }
}

fn has_moves(writer: Writer, state: &State, budget: &Budget) -> Result<bool> {
    let trial = budget.trial(1 << 20);
    let first =
        Interpreter::new(writer.rules, &trial).moves(state.game, &state.arguments, true, |_, _, _| Ok(Flow::Stop));
    Ok(super::evaluator::unless_out_of_reach(first)? != Some(Flow::Next))
}

fn undecided(error: Error, part: &str) -> Error {
    if !error.is_out_of_reach() {
        return error;
    }
    let message = format!("this sum depends on the value of {part}, and only its outcome is known");
    Error::new(Cause::Method, message)
        .note(|| format!("to compute the value, {}", error.message()))
        .hint("no formula is known for these values; --memory SIZE and --timeout SECONDS allow a larger table")
}

impl Evaluator {
    /// The moves from `state` to positions of value `target`.
    fn moves_to(
        &mut self,
        writer: Writer,
        state: &State,
        target: &Integer,
        wanted: usize,
        budget: &Budget,
    ) -> Result<PartMoves> {
        let theorem = classics::theorem(&self.rules, state.game);
        if let Some(theorem) = theorem.filter(|theorem| theorem.gives_values() || target.is_zero()) {
            let mut found = Found::new(wanted);
            theorem.moves_to(&state.arguments, target, &mut found, &mut Meter::new(budget))?;
            return Ok(PartMoves::from_theorem(found, state));
        }
        if let Some(moves) = self.moves_by_law((writer, state), target, wanted, budget)? {
            return Ok(moves);
        }
        if let Some(moves) = self.heap_moves(state, target, wanted, budget)? {
            return Ok(moves);
        }
        // The position was evaluated exactly, so its options are not left to a conjecture.
        self.laws.trust = Trust::Proved;
        scan_moves(writer, state, wanted, budget, |leaves| {
            if let (1, Some((game, arguments, copies))) = (leaves.parts().len(), leaves.parts().next())
                && target.is_zero()
                && copies.is_odd()
            {
                return Ok(self.verdict(game, arguments, budget)?.is_some_and(|value| value.is_zero()));
            }
            let mut value = Integer::ZERO;
            for (game, arguments, _) in leaves.parts().filter(|(_, _, copies)| copies.is_odd()) {
                value = value ^ self.value(game, arguments, budget)?;
            }
            Ok(value == *target)
        })
    }
}
