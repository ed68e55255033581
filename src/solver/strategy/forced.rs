//! The strategies that settle who wins a position that is played alone, and not its value.

use super::exact::exactly;
use super::laws::{is_hopeless, largest_argument, may_use_laws};
use super::{Role, Strategy, Task};
use crate::base::{Budget, Result, unless_out_of_reach};
use crate::law::Truth;
use crate::solver::evaluator::Evaluator;
use crate::solver::forcing::{Forcing, STEPS_OF_A_GLANCE, STEPS_OF_A_LONG_LOOK};

/// Beyond this only a law or a forced win is likely to answer, and a law gives more.
const LARGEST_TABULATED: i64 = 1 << 27;
/// A table of so many cells ends within the limits, and gives more than a forced win does.
const MOST_TABULATED_CELLS: usize = 1 << 31;

fn is_huge(evaluator: &mut Evaluator, task: &Task) -> bool {
    largest_argument(evaluator, task) > LARGEST_TABULATED.into()
}

/// Where the value is not wanted, or play grows so that no table or law is likely.
pub(super) struct QuickWin;

impl Strategy for QuickWin {
    fn name(&self) -> &'static str {
        "a glance for a forced win"
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, _: &Budget) -> Result<bool> {
        Ok(match task.role {
            Role::Part => false,
            // Many positions are served better by a search that keeps its values.
            Role::Winner => !evaluator.bulk.is_on || task.place(evaluator).point.is_some(),
            Role::Whole => may_use_laws(evaluator, task) && !is_hopeless(evaluator, task) && !is_huge(evaluator, task),
        })
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        let (rules, state) = (evaluator.rules.clone(), task.state());
        let mut search = Forcing::new(&rules, &state, budget);
        let forced = search.run(&budget.trial(STEPS_OF_A_GLANCE))?;
        Ok(forced.filter(|_| task.role == Role::Winner || search.has_grown).map(|forced| forced.adopted(evaluator)))
    }
}

/// Before the last resort, which is then tried only for as long as the value is worth.
pub(super) struct ForcedWin;

impl Strategy for ForcedWin {
    fn name(&self) -> &'static str {
        "a search for a forced win"
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, _: &Budget) -> Result<bool> {
        Ok(task.role != Role::Part && evaluator.checkpoint.is_none())
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        // Most positions that come this far are small ones of games on lists.
        if let Some(truth) = unless_out_of_reach(exactly(evaluator, task, &budget.trial(STEPS_OF_A_GLANCE)))? {
            return Ok(Some(truth));
        }
        let (rules, state) = (evaluator.rules.clone(), task.state());
        let mut search = Forcing::new(&rules, &state, budget);
        let mut forced = search.run(&budget.trial(STEPS_OF_A_GLANCE))?;
        if forced.is_none() && (search.has_grown || task.place(evaluator).cells_below > MOST_TABULATED_CELLS) {
            search = Forcing::new(&rules, &state, budget);
            forced = search.run(&budget.share(50).trial(STEPS_OF_A_LONG_LOOK))?;
        }
        let (Some(forced), may_not_end) = (forced, search.has_grown || is_huge(evaluator, task)) else {
            return Ok(None);
        };
        drop(search);
        if task.role == Role::Whole && !forced.is_lost {
            let allowed = if may_not_end { budget.patient().share(25) } else { budget.share(90) };
            if let Some(truth) = unless_out_of_reach(exactly(evaluator, task, &allowed))? {
                return Ok(Some(truth));
            }
        }
        Ok(Some(forced.adopted(evaluator)))
    }
}
