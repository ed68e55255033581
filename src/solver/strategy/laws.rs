//! The strategies that use laws, and the tables that are tried first so that a law is not needed.

use super::exact::{by_brief_search, exactly};
use super::{Need, Strategy, Task};
use crate::base::{Budget, Integer, Result, unless_out_of_reach};
use crate::classics;
use crate::law::Truth;

use crate::solver::evaluator::Evaluator;
use crate::solver::laws::{self, Inquiry, Reach, Trust};
use crate::solver::lists;

/// A table gets about as much as a search for a law takes, before one is looked for.
const BRIEF_TABLE: TableTry = TableTry { steps: 100_000_000, largest_argument: 1 << 27 };
/// A computed answer is worth several seconds more than a conjectured one.
const LONG_TABLE: TableTry = TableTry { steps: 400_000_000, largest_argument: 1 << 30 };
/// A search from an opening gets as much as a brief table; and once one has failed, only enough for a few positions.
const STEPS_FROM_A_HOPELESS_OPENING: u64 = 30_000;

struct TableTry {
    steps: u64,
    /// No kernel gets further in so many steps, unless it proves a period.
    largest_argument: i64,
}

impl TableTry {
    fn may_reach(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<bool> {
        let slice = &task.place(evaluator).slice;
        Ok(largest_argument(evaluator, task) <= self.largest_argument.into()
            || evaluator.may_have_period(slice, budget)?)
    }
}

pub(super) fn may_use_laws(evaluator: &mut Evaluator, task: &Task) -> bool {
    allows_laws(evaluator, task) && task.place(evaluator).point.is_some()
}

/// A checkpoint asks for a table, and a built-in game needs no law for what its theorem gives.
pub(super) fn allows_laws(evaluator: &Evaluator, task: &Task) -> bool {
    let lacks = |theorem: &dyn classics::Theorem| task.need == Need::Value && !theorem.gives_values();
    evaluator.laws.trust > Trust::None
        && evaluator.checkpoint.is_none()
        && classics::theorem(&evaluator.rules, task.game).is_none_or(lacks)
}

pub(super) fn largest_argument(evaluator: &mut Evaluator, task: &Task) -> Integer {
    match &task.place(evaluator).point {
        Some(point) => point.iter().max(),
        None => task.arguments.iter().filter_map(|argument| argument.integer().ok()).max(),
    }
    .cloned()
    .unwrap_or_default()
}

/// Whether a position of the game that was no larger has needed a law.
pub(super) fn is_hopeless(evaluator: &mut Evaluator, task: &Task) -> bool {
    let size = largest_argument(evaluator, task);
    evaluator.laws.given_up.get(&task.game).is_some_and(|least| size >= *least)
}

fn by_law(
    evaluator: &mut Evaluator,
    task: &Task,
    trust: Trust,
    reach: Reach,
    budget: &Budget,
) -> Result<Option<Truth>> {
    let state = task.state();
    let ruling = laws::consult(evaluator, &Inquiry { state: &state, need: task.need, trust, reach }, budget)?;
    Ok(ruling.map(|ruling| ruling.adopted(evaluator, state)))
}

/// Later positions of this size go straight to the law.
fn give_up_tables(evaluator: &mut Evaluator, task: &Task, budget: &Budget) {
    if budget.cut_short().is_none() && !is_hopeless(evaluator, task) {
        let size = largest_argument(evaluator, task);
        evaluator.laws.given_up.insert(task.game, size);
    }
}

/// A law that has answered another of many positions.
pub(super) struct RoutineLaw;

impl Strategy for RoutineLaw {
    fn name(&self) -> &'static str {
        "a law that answered an earlier position"
    }

    fn applies(&self, evaluator: &mut Evaluator, _: &Task, _: &Budget) -> Result<bool> {
        let has_law = !evaluator.bulk.laws.is_empty() || !evaluator.bulk.list_laws.is_empty();
        Ok(has_law && evaluator.laws.trust > Trust::None)
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        match laws::by_routine(evaluator, task.game, task.arguments, task.need, budget)? {
            None => lists::by_routine(
                evaluator,
                &lists::Inquiry { state: &task.state(), need: task.need, is_misere: false },
                budget,
            ),
            truth => Ok(truth),
        }
    }
}

/// Many positions that are each too cheap to need a law may need one together.
pub(super) struct LawForMany;

impl Strategy for LawForMany {
    fn name(&self) -> &'static str {
        "a law for many positions, once they have taken long enough"
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, _: &Budget) -> Result<bool> {
        Ok(evaluator.bulk.is_on && may_use_laws(evaluator, task))
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        let slice = &task.place(evaluator).slice;
        match evaluator.bulk.worth(slice, budget) {
            (Trust::None, _) => Ok(None),
            (trust, is_new) => {
                by_law(evaluator, task, trust, if is_new { Reach::Search } else { Reach::AtHand }, budget)
            }
        }
    }
}

/// A law that an earlier position or an earlier strategy has found.
pub(super) struct LawAtHand(pub Trust);

impl Strategy for LawAtHand {
    fn name(&self) -> &'static str {
        if self.0 == Trust::Conjectured { "a conjectured law" } else { "a proved law that is at hand" }
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, _: &Budget) -> Result<bool> {
        Ok(!evaluator.laws.is_empty() && may_use_laws(evaluator, task))
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        by_law(evaluator, task, self.0, Reach::AtHand, budget)
    }
}

pub(super) struct BriefTable;

impl Strategy for BriefTable {
    fn name(&self) -> &'static str {
        "a table, briefly"
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<bool> {
        Ok(may_use_laws(evaluator, task)
            && !is_hopeless(evaluator, task)
            && BRIEF_TABLE.may_reach(evaluator, task, budget)?)
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        unless_out_of_reach(exactly(evaluator, task, &budget.share(30).trial(BRIEF_TABLE.steps)))
    }
}

/// Looks for laws, and answers if one is proved.
pub(super) struct SoughtLaw;

impl Strategy for SoughtLaw {
    fn name(&self) -> &'static str {
        "to find a law and its proof"
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, _: &Budget) -> Result<bool> {
        Ok(may_use_laws(evaluator, task))
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        let truth = by_law(evaluator, task, Trust::Proved, Reach::Search, budget)?;
        if truth.is_some() {
            give_up_tables(evaluator, task, budget);
        }
        Ok(truth)
    }
}

/// The last try at an exact answer before a conjecture is taken.
pub(super) struct LongTable;

impl Strategy for LongTable {
    fn name(&self) -> &'static str {
        "a longer table or search, so as not to rest on a conjecture"
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<bool> {
        if !may_use_laws(evaluator, task) || is_hopeless(evaluator, task) {
            return Ok(false);
        }
        let inquiry =
            Inquiry { state: &task.state(), need: task.need, trust: Trust::Conjectured, reach: Reach::AtHand };
        Ok(laws::consult(evaluator, &inquiry, budget)?.is_some())
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        let trial = if budget.is_open_ended() { budget.share(70) } else { budget.trial(LONG_TABLE.steps) };
        let truth = if LONG_TABLE.may_reach(evaluator, task, budget)? {
            unless_out_of_reach(exactly(evaluator, task, &trial))?
        } else {
            let cells = task.place(evaluator).cells_below;
            unless_out_of_reach(by_brief_search(evaluator, task, cells, &trial))?.flatten()
        };
        if truth.is_none() {
            give_up_tables(evaluator, task, budget);
        }
        Ok(truth)
    }
}

/// For a game that play never comes back to, such as a ring that the first move opens. It has no table of its own, but
/// may have a law in all of its arguments where the games that follow have none.
pub(super) struct LawOfOpening;

impl Strategy for LawOfOpening {
    fn name(&self) -> &'static str {
        "a search, and failing that a law in all the arguments"
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, _: &Budget) -> Result<bool> {
        Ok(allows_laws(evaluator, task)
            && !task.arguments.is_empty()
            && task.arguments.iter().all(|argument| argument.integer().is_ok())
            && task.place(evaluator).point.is_none())
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        let trial = match is_hopeless(evaluator, task) {
            true => budget.trial(STEPS_FROM_A_HOPELESS_OPENING),
            false if budget.is_open_ended() => budget.share(50),
            false => budget.share(30).trial(BRIEF_TABLE.steps),
        };
        if let Some(truth) = unless_out_of_reach(exactly(evaluator, task, &trial))? {
            return Ok(Some(truth));
        }

        let truth = by_law(evaluator, task, Trust::Conjectured, Reach::Search, budget)?;
        if truth.is_some() {
            give_up_tables(evaluator, task, budget);
        }
        Ok(truth)
    }
}
