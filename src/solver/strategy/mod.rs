//! The choice of a method for one position: strategies are tried in order, and the first answer stands.

mod exact;
mod forced;
mod laws;
mod layers;
mod lists;
mod shapes;

use std::cell::OnceCell;

use self::exact::{BriefSearch, Exhaustive, Remembered, SmallTable, Theorem};
use self::forced::{ForcedWin, QuickWin};
use self::laws::{BriefTable, LawAtHand, LawForMany, LawOfOpening, LongTable, RoutineLaw, SoughtLaw};
pub(super) use self::layers::Layers;
use self::layers::{ByLayers, Patience};
use self::lists::LawOfLists;
pub(super) use self::lists::before_a_list_law;
use self::shapes::OfShape;
use super::evaluator::Evaluator;
use super::laws::Trust;
use crate::base::{Budget, Integer, Result};
use crate::engine::table::volume;
use crate::law::Truth;
use crate::rules::program::GameId;
use crate::rules::{State, Value};
use crate::shape::Slice;

/// One way to evaluate a position.
trait Strategy: Sync {
    /// What `--verbose` calls it.
    fn name(&self) -> &'static str;

    /// Whether it is worth a try. This takes next to no work.
    fn applies(&self, _: &mut Evaluator, _: &Task, _: &Budget) -> Result<bool> {
        Ok(true)
    }

    /// `None` if it finds nothing that meets the need within the steps that it is worth.
    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>>;
}

/// Exactly if that is quick, else by a proved law, else exactly if that is not too slow, else by a conjecture.
const STRATEGIES: [&dyn Strategy; 18] = [
    &Theorem,
    &RoutineLaw,
    &Remembered,
    &LawForMany,
    &BriefSearch,
    &LawAtHand(Trust::Proved),
    &OfShape,
    &ByLayers(Patience::Brief),
    &BriefTable,
    &QuickWin,
    &SoughtLaw,
    &LongTable,
    &LawAtHand(Trust::Conjectured),
    &LawOfOpening,
    &ByLayers(Patience::Long),
    &LawOfLists,
    &ForcedWin,
    &Exhaustive,
];

/// For a value that the winner does not depend on.
const CHEAP_STRATEGIES: [&dyn Strategy; 2] = [&SmallTable, &LawAtHand(Trust::Conjectured)];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    Outcome,
    Value,
}

impl Need {
    pub fn is_met_by(self, truth: &Truth) -> bool {
        self == Need::Outcome || *truth != Truth::Won
    }
}

/// What a position is to the question.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It may stand beside others, where it counts only if all play in it ends.
    Part,
    /// It is played alone, and its value is welcome.
    Whole,
    /// It is played alone, and only the winner is asked for.
    Winner,
}

/// A position inside its game, and what is wanted of it.
pub(super) struct Task<'a> {
    game: GameId,
    arguments: &'a [Value],
    need: Need,
    role: Role,
    /// A theorem does without it, a million times for a judge's file.
    place: OnceCell<Place>,
}

/// Where a position lies in the table of its slice.
struct Place {
    slice: Slice,
    /// `None` unless it has axes, and all are integers.
    point: Option<Vec<Integer>>,
    /// The cells of the box from 0 to the position.
    cells_below: usize,
}

impl<'a> Task<'a> {
    pub fn new(game: GameId, arguments: &'a [Value], need: Need) -> Task<'a> {
        Task { game, arguments, need, role: Role::Part, place: OnceCell::new() }
    }

    pub fn in_role(self, role: Role) -> Task<'a> {
        Task { role, ..self }
    }

    fn state(&self) -> State {
        State { game: self.game, arguments: self.arguments.to_vec() }
    }

    fn place(&self, evaluator: &mut Evaluator) -> &Place {
        self.place.get_or_init(|| {
            let slice = evaluator.slice(self.game, self.arguments);
            let point: Option<Vec<_>> = slice.axes().map(|slot| self.arguments[slot].integer().ok().cloned()).collect();
            let extents = slice.cell(self.arguments).map(|cell| cell.iter().map(|at| at + 1).collect::<Vec<_>>());
            let cells_below = extents.map_or(usize::MAX, |extents| volume(&extents));
            Place { slice, point: point.filter(|point| !point.is_empty()), cells_below }
        })
    }
}

/// The result meets the task's need.
pub(super) fn evaluate(evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Truth> {
    Ok(first_answer(&STRATEGIES, evaluator, task, budget)?.expect("the last strategy answers or fails"))
}

pub(super) fn evaluate_if_cheap(evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
    first_answer(&CHEAP_STRATEGIES, evaluator, task, budget)
}

fn first_answer(
    strategies: &[&dyn Strategy],
    evaluator: &mut Evaluator,
    task: &Task,
    budget: &Budget,
) -> Result<Option<Truth>> {
    for strategy in strategies {
        if !strategy.applies(evaluator, task, budget)? {
            continue;
        }
        let is_logged = log::log_enabled!(log::Level::Info) && evaluator.logged.insert((task.game, strategy.name()));
        if is_logged {
            log::info!("{}: trying {}", evaluator.rules.brief(task.game, task.arguments), strategy.name());
        }
        if let Some(truth) = strategy.run(evaluator, task, budget)? {
            return Ok(Some(truth));
        }
    }
    Ok(None)
}
