//! The game graph of a small position.

use indexmap::IndexSet;

use super::Solver;
use super::sums::{Extent, Terms};
use crate::answer::Answer;
use crate::base::message::SolverText;
use crate::base::{Budget, Cause, Error, Integer, Result, Winner, unless_out_of_reach};
use crate::engine::loopy::{Convention, Exploration, Grouping};
use crate::render::{Arrow, Diagram, Vertex};
use crate::rules::{Position, Query, Rules};

/// Graphviz takes minutes over more, and nobody can read the result.
const MOST_POSITIONS: usize = 1000;
/// Ample for that many positions, and soon spent on a game that has far more.
const MOST_STEPS: u64 = 30_000_000;

impl Solver {
    /// Every position that play can reach, with its value and its winning moves, in the DOT language of Graphviz. More
    /// than 1,000 positions are past a limit.
    pub fn dot(&self, position: impl Into<Position>) -> Result<String> {
        let position = position.into();
        if position.moves_everywhere() {
            return Err(Error::invalid(SolverText::EveryPartNotDrawn));
        }
        self.budget.run(|budget| {
            let query = self.rules().query(&position, budget)?;
            Ok(game_graph(self.rules(), &query, budget)?.to_string())
        })
    }
}

fn game_graph(rules: &Rules, query: &Query, budget: &Budget) -> Result<Diagram> {
    let root = [Terms::new(rules, query, Extent::Winner, budget)?.whole()];
    let has_instant_wins = query.has_instant_wins(rules);
    let grouping = if has_instant_wins { Grouping::PlayedOut } else { Grouping::Sums };
    let trial = budget.trial(MOST_STEPS);
    let explored = unless_out_of_reach(Exploration::new(
        rules,
        &root,
        Convention { grouping, is_misere: query.is_misere },
        &trial,
    ))?;
    let Some(mut all) = explored.filter(|all| all.analysis.arena.len() <= MOST_POSITIONS) else {
        let hint = SolverText::MostDrawnPositions { count: MOST_POSITIONS };
        return Err(Error::new(Cause::Method, SolverText::TooLargeToDraw).hint(hint));
    };
    // Where play stops at an instant win, the graph gives outcomes but no values.
    let has_values = !has_instant_wins && !query.is_misere;
    let arena = all.analysis.arena.clone();
    let mut diagram = Diagram { voice: budget.voice(), ..Diagram::default() };
    for node in arena.nodes() {
        let (winner, _) = all.analysis.alone(node, budget)?;
        let mut answer = Answer::new(winner);
        if has_values {
            answer = answer.with_worth(all.analysis.standing(&[(node, Integer::ONE)], Integer::ZERO, budget)?.worth());
        }
        diagram.vertices.push(Vertex {
            name: all.text(node, query.writer(rules)),
            value: answer.symbol(),
            winner: Some(winner),
            tokens: usize::from(node == all.roots[0]),
            is_goal: false,
        });
        for to in arena.options(node).iter().copied().collect::<IndexSet<_>>() {
            let is_good = winner == Winner::First && all.analysis.is_good_alone(node, to);
            diagram.arrows.push(Arrow { from: node, to, is_good });
        }
    }
    Ok(diagram)
}
