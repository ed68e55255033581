//! The strategy for a position that is a board or a diagram.

use foldhash::HashSet;

use super::exact::{by_brief_search, by_fast_search, by_interpreter};
use super::{Role, Strategy, Task};
use crate::base::message::SearchText;
use crate::base::{Budget, Integer, Result, Setting, unless_out_of_reach};
use crate::classics;
use crate::law::Truth;
use crate::rules::{Flow, Interpreter, Looping, Parts, Value};
use crate::solver::evaluator::Evaluator;
use crate::solver::forcing::Forced;

/// The interpreter gets about as long as it takes to recognise a small board.
const STEPS_BEFORE_A_SHAPE: u64 = 60_000;
/// A position that takes more bytes than this has too many cells, or too much beside them.
const HEAVIEST: usize = 1 << 18;
/// Off a lattice the cells may be alike, so that a law of their number does what no search can.
const STEPS_BEFORE_A_LAW: u64 = 400_000_000;
/// A table of partitions knows its work in advance, and is refused at once if that is more than a minute or two.
const STEPS_FOR_PARTITIONS: u64 = 4_000_000_000;
/// The value of a larger region may take hours, so a quick win is looked for first.
const LARGEST_USUAL_REGION: u32 = 48;
const STEPS_FOR_AN_OPTION: u64 = 10_000;
/// Once the winner is known, the value is worth a second or two.
const STEPS_FOR_THE_VALUE: u64 = 100_000_000;

pub(super) struct OfShape;

impl Strategy for OfShape {
    fn name(&self) -> &'static str {
        "a board or a diagram, if the rule describes one"
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, _: &Budget) -> Result<bool> {
        if evaluator.searches.has_shape(task.game, task.arguments) {
            return Ok(true);
        }
        // Many positions on integers are served better by one table.
        Ok(evaluator.searches.may_have_shape(task.game)
            && classics::theorem(&evaluator.rules, task.game).is_none()
            && task.arguments.iter().map(Value::weight).sum::<usize>() <= HEAVIEST
            && task.place(evaluator).slice.axes().next().is_some()
            && (!evaluator.bulk.is_on || task.place(evaluator).point.is_none()))
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        if !evaluator.searches.has_shape(task.game, task.arguments) {
            let small = match task.place(evaluator).point {
                Some(_) => by_brief_search(evaluator, task, 0, budget)?,
                None => unless_out_of_reach(by_interpreter(evaluator, task, &budget.trial(STEPS_BEFORE_A_SHAPE)))?,
            };
            if small.is_some() {
                return Ok(small);
            }
            unless_out_of_reach(evaluator.searches.recognise(&evaluator.rules, &task.state(), budget))?;
        }
        if !evaluator.searches.has_shape(task.game, task.arguments) {
            return Ok(None);
        }
        let held = evaluator.searches.holding(task.game, task.arguments);
        let board = held.as_ref().and_then(|held| held.on_board());
        let steps = if board.is_some() { STEPS_BEFORE_A_LAW } else { STEPS_FOR_PARTITIONS };
        let is_lattice = board.is_some_and(|(search, _)| search.is_lattice);
        let is_large = board.is_some_and(|(search, free)| search.largest_region(free) > LARGEST_USUAL_REGION);
        if is_large && task.role == Role::Whole {
            let lost_options = plainly_lost_options(evaluator, task, budget)?;
            if !lost_options.is_empty() {
                return of_won_board(evaluator, task, lost_options, budget);
            }
        }
        if is_lattice || evaluator.checkpoint.is_some() {
            return by_fast_search(evaluator, task, budget);
        }
        Ok(unless_out_of_reach(by_fast_search(evaluator, task, &budget.trial(steps)))?.flatten())
    }
}

fn plainly_lost_options(evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<HashSet<Parts>> {
    let (rules, citations, mut lost) = (evaluator.rules.clone(), evaluator.citations.clone(), HashSet::default());
    Interpreter::new(&rules, budget).moves(task.game, task.arguments, Looping::ToTheEnd, |_, _, leaves| {
        for (game, arguments, _) in leaves.parts() {
            let trial = budget.trial(STEPS_FOR_AN_OPTION);
            let is_lost =
                evaluator.with_search(game, arguments, &trial, |held, context| held.has_value(&Integer::ZERO, context));
            if unless_out_of_reach(is_lost)?.flatten() == Some(true) {
                lost.insert(leaves.to_parts());
            }
        }
        Ok(Flow::Next)
    })?;
    evaluator.citations = citations;
    Ok(lost)
}

/// Whoever sets a time or keeps a checkpoint wants the value. Others get the winner, unless the value comes soon.
fn of_won_board(
    evaluator: &mut Evaluator,
    task: &Task,
    lost_options: HashSet<Parts>,
    budget: &Budget,
) -> Result<Option<Truth>> {
    if budget.is_open_ended() || evaluator.checkpoint.is_some() {
        let winner = SearchText::FirstWinsByMirror { time: Setting::Timeout };
        return by_fast_search(evaluator, task, budget)
            .map_err(|error| if error.is_out_of_reach() { error.hint(winner) } else { error });
    }
    let valued = unless_out_of_reach(by_fast_search(evaluator, task, &budget.trial(STEPS_FOR_THE_VALUE)))?.flatten();
    Ok(valued
        .or_else(|| Some(Forced::won(task.state(), lost_options).adopted_as(SearchText::ByMoveToMirror, evaluator))))
}
