//! Positions in which a move ends the whole sum in the mover's favour.

use super::answer::Answer;
use super::evaluator::Evaluator;
use super::laws::Trust;
use super::region::Grid;
use super::scan::{scan_lines, scan_moves};
use super::tally::Formulas;
use super::terms::{PartMoves, Terms};
use crate::base::unless_out_of_reach;
use crate::base::{Basis, Budget, Cause, Integer, Result, Winner};
use crate::rules::{Interpreter, Parts, State};

/// The winner is known, so other winning moves are worth only a short look.
const STEPS_FOR_OTHER_MOVES: u64 = 20_000_000;

impl Evaluator {
    /// `None` if no part has an instant win.
    pub fn at_once(&mut self, terms: &Terms) -> Result<Option<Answer>> {
        if terms.all_parts().all(|part| terms.rules.game(part.state.game).instant.is_none()) {
            return Ok(None);
        }
        let (mut interpreter, mut hot, mut cold) =
            (Interpreter::new(terms.rules, terms.budget), Vec::new(), Vec::new());
        for part in terms.whole().0 {
            if interpreter.wins_at_once(&part.state)? { &mut hot } else { &mut cold }.push(part);
        }
        if hot.is_empty() {
            return Ok(None);
        }
        self.grounds.add(Basis::Computed, "a `win` line of the rule");
        let (is_alone, cold) = (matches!(&hot[..], [part] if part.copies == Integer::ONE), Parts(cold));
        let in_part = |state: &State, wanted| {
            let is_hot = hot.iter().any(|part| part.state == *state);
            let Some(instant) = terms.rules.game(state.game).instant.as_ref().filter(|_| is_hot) else {
                return Ok(PartMoves::NONE);
            };
            let mut moves = scan_lines(&instant.lines, terms.writer(), state, wanted, terms.budget, |_| Ok(true))?;
            moves.listed.iter_mut().for_each(|step| step.is_instant = true);
            // Any other move hands over a win, unless it is made in the only part that has one.
            if is_alone {
                let others = self.quiet_wins(terms, (state, &cold), wanted - moves.listed.len())?;
                moves.count = moves.count.zip(others.count).map(|(count, more)| count + more);
                moves.listed.extend(others.listed);
            }
            Ok(moves)
        };
        Answer { instant: true, ..Answer::new(Winner::First) }.with_moves(|| terms.moves(in_part)).map(Some)
    }

    fn quiet_wins(&mut self, terms: &Terms, (state, others): (&State, &Parts), wanted: usize) -> Result<PartMoves> {
        let trial = &terms.budget.trial(STEPS_FOR_OTHER_MOVES);
        // If play could come back to this position, passing up the win would be no progress.
        let mut plain = Evaluator::new(self.rules.without_instant_wins(), trial);
        (plain.laws.trust, self.laws.trust) = (Trust::None, Trust::None);
        let ends = plain.value(state.game, &state.arguments, trial);
        let moves = ends.and_then(|_| self.total(others.items(), trial)).and_then(|target| {
            scan_moves(terms.writer(), state, wanted, trial, |leaves| Ok(self.total(leaves.parts(), trial)? == target))
        });
        match moves {
            Err(error) if error.cause() == Cause::Cycle || error.is_in_rule() => Ok(PartMoves::UNKNOWN),
            moves => Ok(unless_out_of_reach(moves)?.unwrap_or(PartMoves::UNKNOWN)),
        }
    }

    /// How many cells of a region pass the filter and have an instant win, if that can be told.
    pub fn count_instant(&self, grid: &Grid, formulas: Formulas, budget: &Budget) -> Result<Option<Integer>> {
        if !self.rules.is_one_part(&grid.query.whole()) {
            let [all, quiet] =
                [true, false].map(|admits_instant| self.count_admitted(grid, formulas, admits_instant, budget));
            return Ok(all?.zip(quiet?).map(|(all, quiet)| all - quiet));
        }
        let counted = Evaluator::new(self.rules.only_instant_wins(), budget).count(grid, formulas, &budget.patient());
        Ok(unless_out_of_reach(counted)?.and_then(|(_, won)| won))
    }
}
