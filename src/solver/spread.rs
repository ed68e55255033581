//! Questions about a short list whose length play keeps, answered as questions about so many integers.

use super::evaluator::Evaluator;
use super::laws::{Inquiry, Reach, consult};
use super::strategy::Need;
use crate::base::{Budget, Integer, Result};
use crate::rules::{Interpreter, Position, Query};
use crate::shape::with_lists_spread;

/// With fewer positions below it, a search of the lists answers as soon as a law would be found.
const MOST_SEARCHED: i64 = 1 << 24;

impl Evaluator {
    /// One for the same games with the lists of a query spread out, if they can be.
    pub fn for_spread_lists(&self, query: &Query, budget: &Budget) -> Option<Evaluator> {
        // A checkpoint belongs to the rules as they were written.
        let rules = with_lists_spread(&self.rules, query, budget).filter(|_| self.checkpoint.is_none())?;
        let mut spread = Evaluator::new(rules, budget);
        spread.laws.trust = self.laws.trust;
        Some(spread)
    }

    /// The same for one position that is too large to search, if a law then covers it.
    pub fn with_law_of_spread_lists(
        &self,
        position: &Position,
        query: &Query,
        budget: &Budget,
    ) -> Result<Option<Evaluator>> {
        let only_state = |evaluator: &Evaluator, query: &Query| -> Result<_> {
            let mut interpreter = Interpreter::new(&evaluator.rules, budget);
            interpreter.enter(&[], query.slots);
            let parts = interpreter.parts(&query.whole())?.ok().filter(|parts| parts.0.len() == 1);
            Ok(parts.and_then(|mut parts| parts.0.pop()).map(|part| part.state))
        };
        let is_one_game = query.terms.len() == 1 && !position.moves_everywhere();
        let Some(mut spread) = is_one_game.then(|| self.for_spread_lists(query, budget)).flatten() else {
            return Ok(None);
        };
        let query = spread.rules.query(position, budget)?;
        let Some(state) = only_state(&spread, &query)? else { return Ok(None) };
        let sizes = state.arguments.iter().filter_map(|argument| argument.integer().ok());
        if sizes.fold(Integer::ONE, |cells, size| cells * (size + 1)) <= MOST_SEARCHED.into() {
            return Ok(None);
        }
        let inquiry = Inquiry { state: &state, need: Need::Outcome, trust: spread.laws.trust, reach: Reach::Search };
        let has_law = |evaluator: &mut Evaluator| Ok(consult(evaluator, &inquiry, budget)?.is_some());
        let has_law: Result<bool> = match query.is_misere {
            false => has_law(&mut spread),
            true if spread.prefers_rewritten(&query) => spread.rewritten(budget, has_law),
            true => Ok(false),
        };
        Ok(has_law?.then_some(spread))
    }
}
