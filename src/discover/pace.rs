//! Whether the search for laws goes on to a larger table, and how much larger. It depends on counted steps alone.

use super::candidates::Origin;
use super::search::Search;
use super::{Constants, Effort, Stages};
use crate::base::{Budget, Result};
use crate::law::{About, Kind};

/// How many steps a search takes in all once the outcomes are proved, and once there is a conjecture. What a table
/// of this cost does not show is seldom shown by the next.
const AFTER_PROOF: u64 = 15_000_000;
const AFTER_CONJECTURE: u64 = 32_000_000;
/// Where a proof is possible, a larger table may show the law in a form that automata can read.
const AFTER_PROVABLE_CONJECTURE: u64 = 50_000_000;
/// With nothing found, or only long runs of outcomes, within which the runs of values take a longer table to show.
const WITHOUT_A_LAW: u64 = 150_000_000;
/// The first stages alone may take up such a quota, and a law that rests on fewer cells rests on little.
const LEAST_CELLS: usize = 1 << 14;

#[derive(Clone, Copy)]
pub(super) enum Growth {
    Usual,
    /// For a last table, when the usual one would cost too much: the side is multiplied by so many eighths.
    Eighths(usize),
}

impl Growth {
    pub fn side_of(self, stages: &Stages) -> usize {
        match self {
            Growth::Usual => stages.next_side(),
            Growth::Eighths(eighths) => (stages.values.side * eighths / 8 + 1).next_multiple_of(stages.margin()),
        }
    }
}

impl Search<'_> {
    /// `None` if the search is over.
    pub fn next_growth(&mut self, budget: &Budget) -> Result<Option<Growth>> {
        let table = &self.tracked[0].stages;
        let has_all = |sides: &Vec<usize>| sides.iter().all(|side| side * table.margin() <= table.values.side);
        if self.is_settled()
            || table.is_worth_guessing() && self.tracked.len() == 1 && self.sides.as_ref().is_some_and(has_all)
        {
            return Ok(None);
        }
        let uses_all = self.effort == Effort::Full && self.budget.is_open_ended() && !self.may_have_period;
        let smaller = [14, 12, 10].map(Growth::Eighths).into_iter().filter(|_| uses_all);
        let mut costs =
            [Growth::Usual].into_iter().chain(smaller).filter_map(|growth| Some((growth, self.cost_of(growth)?)));
        let Some((growth, cost)) = costs.find(|&(_, cost)| cost <= budget.steps_left()) else {
            log::info!("{}: a larger table would take too much", self.subject().text);
            return Ok(None);
        };
        if uses_all || !self.has_enough(cost) {
            return Ok(Some(growth));
        }
        // A search that is about to stop must know whether what it has will stand.
        self.vet()?;
        Ok((!self.has_enough(cost) || self.can_cover_untested(budget)).then_some(growth))
    }

    /// The steps that the next tables and the guesses on them are likely to take.
    fn cost_of(&self, growth: Growth) -> Option<u64> {
        let growing =
            self.tracked.iter().enumerate().filter(|&(index, _)| index == 0 || !self.open_for(index).is_empty());
        let mut total: u64 = 0;
        for (_, tracked) in growing {
            let side = growth.side_of(&tracked.stages);
            let upkeep = (tracked.upkeep as f64 * tracked.stages.cells_relative(side)) as u64;
            total = total.saturating_add(tracked.stages.cost_of(side)?).saturating_add(upkeep);
        }
        Some(total)
    }

    /// Whether what was found is not worth a stage of this cost.
    fn has_enough(&self, cost: u64) -> bool {
        let (candidates, open) = (&self.tracked[0], self.open());
        if self.is_borne_out_by_lines(About::Values) {
            return true;
        }
        if !candidates.stages.is_worth_guessing() || open.iter().any(|&about| candidates.is_waiting(about)) {
            return false;
        }
        let conjectured = |about: About| candidates.best(about).filter(|_| self.proved[about].is_none());
        let quota = match (conjectured(About::Values), conjectured(About::Outcomes)) {
            _ if self.may_have_period || self.proved.outcomes.is_some() => AFTER_PROOF,
            _ if self.subject().has_rising_limit() => AFTER_CONJECTURE,
            (None, _) if self.is_borne_out_by_lines(About::Outcomes) => AFTER_PROOF,
            (None, None) if self.fits.narrower.is_some() => AFTER_CONJECTURE,
            (None, None) if self.budget.is_open_ended() => return false,
            (None, None) => WITHOUT_A_LAW,
            (None, Some(outcomes)) if outcomes.pattern.kind() == Kind::Runs => WITHOUT_A_LAW,
            _ if open.iter().any(|&about| self.prover.can_prove(about)) => AFTER_PROVABLE_CONJECTURE,
            _ => AFTER_CONJECTURE,
        };
        self.budget.steps_spent().saturating_add(cost) > quota && (candidates.cells() >= LEAST_CELLS || cost > quota)
    }

    /// Whether a larger cube could tell next to nothing about a conjecture: it holds on longer lines, and the rule has no
    /// constant beyond the cube.
    pub fn is_borne_out_by_lines(&self, about: About) -> bool {
        let candidates = &self.tracked[0];
        candidates.best(about).is_some_and(|best| matches!(best.origin, Origin::Lines { .. }))
            && self.constants.landmarks_past(candidates.side()).is_empty()
    }

    /// Whether a table within the budget reaches past a place where a conjecture could not be tested.
    fn can_cover_untested(&self, budget: &Budget) -> bool {
        let candidates = &self.tracked[0];
        self.open().into_iter().filter_map(|about| candidates.best(about)?.vetted.as_ref()?.untested.as_ref()).any(
            |at| {
                let side = Constants::side_covering(at).to_usize().and_then(usize::checked_next_power_of_two);
                side.and_then(|side| candidates.stages.cost_of(side)).is_some_and(|cost| cost <= budget.steps_left())
            },
        )
    }
}
