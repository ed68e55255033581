//! The strategy for a position whose lists change in play: a search if that may do, and otherwise a law.

use super::exact::exactly;
use super::{Strategy, Task};
use crate::base::{Budget, Result, unless_out_of_reach};
use crate::classics;
use crate::law::Truth;
use crate::rules::Value;
use crate::rules::program::GameId;
use crate::solver::evaluator::Evaluator;
use crate::solver::laws::Trust;
use crate::solver::lists::{self, Inquiry, Scale};

/// A computed answer is worth several seconds more than a conjectured one, if there is hope of it.
const STEPS_IF_SEARCHABLE: u64 = 300_000_000;
/// Play from a huge list may reach only a few others.
const STEPS_IF_LARGE: u64 = 1_000_000;

/// What exact search gets before a law of lists is asked. `None` if no such law may answer the position.
pub(in crate::solver) fn before_a_list_law(
    evaluator: &mut Evaluator,
    game: GameId,
    arguments: &[Value],
    budget: &Budget,
) -> Option<Budget> {
    let wants_no_law = evaluator.laws.trust == Trust::None || evaluator.checkpoint.is_some();
    if wants_no_law || classics::theorem(&evaluator.rules, game).is_some() {
        return None;
    }
    let trial = match lists::scale(evaluator, game, arguments) {
        Scale::NoLists => return None,
        Scale::Searchable if budget.is_open_ended() => budget.share(60),
        Scale::Searchable => budget.trial(STEPS_IF_SEARCHABLE),
        Scale::Large => budget.trial(STEPS_IF_LARGE),
    };
    Some(trial.trial(evaluator.bulk.steps_for_lists(budget)))
}

pub(super) struct LawOfLists;

impl Strategy for LawOfLists {
    fn name(&self) -> &'static str {
        "a search, and failing that a law of lists"
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<bool> {
        Ok(before_a_list_law(evaluator, task.game, task.arguments, budget).is_some())
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        if let Some(trial) = before_a_list_law(evaluator, task.game, task.arguments, budget)
            && trial.steps_left() > 0
            && let Some(truth) = unless_out_of_reach(exactly(evaluator, task, &trial))?
        {
            return Ok(Some(truth));
        }
        lists::consult(evaluator, &Inquiry { state: &task.state(), need: task.need, is_misere: false }, budget)
    }
}
