//! The strategy for a game that moves into others, from which play never comes back. Its own positions are listed, and
//! those of the others are evaluated by any method: a theorem, a period, a law or a table.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::exact::exactly;
use super::laws::allows_laws;
use super::{Need, Strategy, Task};
use crate::base::{Budget, Integer, Result, unless_out_of_reach};
use crate::law::Truth;
use crate::rules::program::GameId;
use crate::rules::{Flow, Interpreter, Looping, Rules, State};
use crate::solver::bulk::MOST_ALONE;
use crate::solver::evaluator::Evaluator;

/// Enough for the small positions, whose answers should name no law.
const STEPS_TO_SEARCH: u64 = 30_000;
/// Some hundred thousand moves. With more, the game is better served by a table or a law of its own.
const STEPS_TO_LIST: u64 = 4_000_000;
const STEPS_PER_PART: usize = 12;
/// What the other games get together, unless a timeout was chosen: enough for a table and a law of each of several.
const STEPS_FOR_THE_OTHERS: u64 = 4_000_000_000;
/// Enough for a brief table of one position, and for a law that is not hard to find.
const BRIEF_STEPS_FOR_EACH: u64 = 300_000_000;

/// The game may have a law of its own where those below it have none, so a brief try comes before that law.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Patience {
    Brief,
    Long,
}

/// What this strategy has learnt.
#[derive(Default)]
pub(in crate::solver) struct Layers {
    /// For a game, those that play reaches from it for good.
    below: HashMap<GameId, Vec<GameId>>,
    /// These two are of the present question.
    known: HashMap<State, Truth>,
    given_up: HashSet<(GameId, Patience)>,
}

impl Layers {
    pub fn begin_question(&mut self) {
        self.known.clear();
        self.given_up.clear();
    }

    fn below(&mut self, game: GameId, rules: &Rules) -> &[GameId] {
        let is_for_good = |other: &GameId| {
            !rules.game(*other).parameters.is_empty() && !rules.reachable_games(&[*other]).contains(&game)
        };
        self.below
            .entry(game)
            .or_insert_with(|| rules.reachable_games(&[game]).into_iter().filter(is_for_good).collect())
    }
}

/// The positions that play reaches, with the moves of those in the upper games.
struct Listing {
    states: IndexSet<State, foldhash::fast::RandomState>,
    /// For each position its stretch of `moves`, or `None` if it is one of a game below.
    moves_of: Vec<Option<Range<usize>>>,
    /// The parts that each leaves, with whether their number is odd.
    moves: Vec<Vec<(usize, bool)>>,
}

impl Listing {
    fn new(root: State, below: &[GameId], rules: &Rules, budget: &Budget) -> Result<Listing> {
        let mut all = Listing { states: [root].into_iter().collect(), moves_of: Vec::new(), moves: Vec::new() };
        let mut interpreter = Interpreter::new(rules, budget);
        while let Some(State { game, arguments }) = all.states.get_index(all.moves_of.len()).cloned() {
            if below.contains(&game) {
                all.moves_of.push(None);
                continue;
            }
            let first = all.moves.len();
            interpreter.moves(game, &arguments, Looping::ToTheEnd, |interpreter, _, leaves| {
                let parts = leaves.to_parts().0.into_iter();
                all.moves
                    .push(parts.map(|part| (all.states.insert_full(part.state).0, part.copies.is_odd())).collect());
                interpreter.meter.tick(STEPS_PER_PART * leaves.parts().len()).map(|()| Flow::Next)
            })?;
            all.moves_of.push(Some(first..all.moves.len()));
        }
        Ok(all)
    }

    /// The truth of each position of the games below. The largest comes first, as its table or law serves the others.
    fn evaluate_below(
        &self,
        need: Need,
        steps_for_each: u64,
        evaluator: &mut Evaluator,
        budget: &Budget,
    ) -> Result<Vec<Option<Truth>>> {
        let mut below: Vec<usize> = (0..self.states.len()).filter(|&node| self.moves_of[node].is_none()).collect();
        below.sort_by(|&a, &b| self.states[b].cmp(&self.states[a]));
        evaluator.bulk.is_on |= below.len() > MOST_ALONE;
        let mut truths = vec![None; self.states.len()];
        for node in below {
            let State { game, arguments } = &self.states[node];
            let task = Task::new(*game, arguments, need);
            truths[node] = Some(super::evaluate(evaluator, &task, &budget.trial(steps_for_each))?);
        }
        Ok(truths)
    }

    /// Fills in the other positions. Returns false if play among them goes round in a cycle.
    fn evaluate_above(&self, truths: &mut [Option<Truth>]) -> bool {
        let (mut pending, mut is_open) = (vec![0], vec![false; truths.len()]);
        while let Some(&node) = pending.last() {
            let moves = &self.moves[self.moves_of[node].clone().unwrap_or_default()];
            let unknown = moves.iter().flatten().map(|part| part.0).filter(|&part| truths[part].is_none());
            let unknown: Vec<usize> = if truths[node].is_none() { unknown.collect() } else { Vec::new() };
            is_open[node] = true;
            if unknown.is_empty() {
                truths[node] = truths[node].take().or_else(|| Some(by_options(moves, truths)));
                pending.pop();
            } else if unknown.iter().any(|&part| is_open[part]) {
                return false;
            }
            pending.extend(unknown);
        }
        true
    }
}

/// A part that is only known to be won must be all that its move leaves.
fn by_options(moves: &[Vec<(usize, bool)>], truths: &[Option<Truth>]) -> Truth {
    let value_of = |parts: &Vec<(usize, bool)>| {
        let mut odd = parts.iter().filter(|(_, is_odd)| *is_odd);
        odd.try_fold(Integer::ZERO, |total, (part, _)| Some(total ^ truths[*part].clone()?.value()?))
    };
    let values: HashSet<Option<Integer>> = moves.iter().map(value_of).collect();
    match (0u64..).map(Integer::from).find(|value| !values.contains(&Some(value.clone()))) {
        Some(mex) if mex.is_zero() || !values.contains(&None) => Truth::Value(mex),
        _ => Truth::Won,
    }
}

pub(super) struct ByLayers(pub Patience);

impl Strategy for ByLayers {
    fn name(&self) -> &'static str {
        match self.0 {
            Patience::Brief => "the games that it moves into, each by its own method",
            Patience::Long => "the games that it moves into, for longer",
        }
    }

    fn applies(&self, evaluator: &mut Evaluator, task: &Task, _: &Budget) -> Result<bool> {
        Ok(allows_laws(evaluator, task)
            && !evaluator.layers.below(task.game, &evaluator.rules).is_empty()
            && !evaluator.layers.given_up.contains(&(task.game, self.0)))
    }

    fn run(&self, evaluator: &mut Evaluator, task: &Task, budget: &Budget) -> Result<Option<Truth>> {
        let state = task.state();
        if let Some(truth) = evaluator.layers.known.get(&state).filter(|truth| task.need.is_met_by(truth)) {
            return Ok(Some(truth.clone()));
        }
        // A position with a table has had its brief search.
        if task.place(evaluator).point.is_none()
            && let Some(truth) = unless_out_of_reach(exactly(evaluator, task, &budget.trial(STEPS_TO_SEARCH)))?
        {
            return Ok(Some(truth));
        }
        let before = (evaluator.citations.clone(), evaluator.bulk.clone());
        let truth = unless_out_of_reach(by_layers(evaluator, state, task.need, self.0, budget))?.flatten();
        if truth.is_none() {
            (evaluator.citations, evaluator.bulk) = before;
            // What was learnt on the way must be cited anew if it is used.
            evaluator.layers.known.clear();
            evaluator.cite_tables_anew();
            evaluator.layers.given_up.insert((task.game, self.0));
        }
        Ok(truth)
    }
}

fn by_layers(
    evaluator: &mut Evaluator,
    root: State,
    need: Need,
    patience: Patience,
    budget: &Budget,
) -> Result<Option<Truth>> {
    let below = evaluator.layers.below(root.game, &evaluator.rules);
    let listing = Listing::new(root, below, &evaluator.rules, &budget.trial(STEPS_TO_LIST))?;
    let need = if listing.moves.iter().all(|parts| parts.len() <= 1) { need } else { Need::Value };
    let share = budget.share(50).trial(if budget.is_open_ended() { u64::MAX } else { STEPS_FOR_THE_OTHERS });
    let steps_for_each = if patience == Patience::Brief { BRIEF_STEPS_FOR_EACH } else { u64::MAX };
    let mut truths = listing.evaluate_below(need, steps_for_each, evaluator, &share)?;
    if !listing.evaluate_above(&mut truths) {
        return Ok(None);
    }
    let truth = truths[0].clone();
    let known = listing.states.into_iter().zip(truths).filter_map(|(state, truth)| Some((state, truth?)));
    evaluator.layers.known.extend(known);
    Ok(truth)
}
