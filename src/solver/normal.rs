//! Sums in normal play, by the Sprague-Grundy theorem.

use indexmap::IndexMap;

use super::answer::{Answer, WinningMoves};
use super::evaluator::Evaluator;
use super::laws::Trust;
use super::scan::scan_moves;
use super::terms::{PartMoves, Terms};
use crate::base::{Budget, Cause, Error, Integer, Meter, Nimber, Result, Winner};
use crate::classics::{self, Found};
use crate::rules::program::GameId;
use crate::rules::{Interpreter, State, Value, Writer};

/// The distinct parts of a sum, and what is known of their values.
struct Sum<'t> {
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
    fn decide(terms: &'t Terms, evaluator: &mut Evaluator, budget: &Budget) -> Result<Sum<'t>> {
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
    fn complete(&mut self, evaluator: &mut Evaluator, budget: &Budget) -> Result<()> {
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

    fn value(&self) -> Option<Integer> {
        let (xor, open) = self.totals();
        (open == 0).then_some(xor)
    }

    fn winner(&self) -> Winner {
        Winner::of(self.value().is_some_and(|value| value.is_zero()))
    }

    fn winning_moves(&self, terms: &Terms, evaluator: &mut Evaluator) -> Result<WinningMoves> {
        let (total, writer, budget) = (self.value(), terms.writer(), terms.budget);
        terms.moves(|state, wanted| {
            let known = &self.parts[state];
            let target = match (&total, &known.value) {
                (Some(total), Some(value)) => total ^ value,
                (None, None) if known.counts => Integer::ZERO,
                _ if has_moves(writer, state, budget)? => return Ok(PartMoves::UNKNOWN),
                _ => return Ok(PartMoves::NONE),
            };
            evaluator.moves_to(writer, state, &target, wanted, budget)
        })
    }
}

fn has_moves(writer: Writer, state: &State, budget: &Budget) -> Result<bool> {
    let trial = budget.trial(1 << 20);
    Ok(crate::base::unless_out_of_reach(Interpreter::new(writer.rules, &trial).has_move(state))? != Some(false))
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
    /// Every play must end, and no part may have an instant win.
    pub fn normal(&mut self, terms: &Terms) -> Result<Answer> {
        let mut sum = Sum::decide(terms, self, terms.budget)?;
        // An answer in misère play shows no value.
        if terms.wants_value && !self.rules.is_misere() {
            sum.complete(self, terms.budget)?;
        }
        Answer { value: sum.value().map(Nimber), ..Answer::new(sum.winner()) }
            .with_moves(|| sum.winning_moves(terms, self))
    }

    /// The value of a sum. Copies cancel only if every play in them ends, so each part is evaluated.
    pub fn total<'p>(
        &mut self,
        mut parts: impl Iterator<Item = (GameId, &'p [Value], &'p Integer)>,
        budget: &Budget,
    ) -> Result<Integer> {
        parts.try_fold(Integer::ZERO, |total, (game, arguments, copies)| {
            self.value(game, arguments, budget).map(|own| if copies.is_odd() { total ^ own } else { total })
        })
    }

    /// The moves from `state` to positions of value `target`.
    pub fn moves_to(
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
            return Ok(PartMoves::from_theorem(found, state, &self.rules));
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
            Ok(self.total(leaves.parts(), budget)? == *target)
        })
    }
}
