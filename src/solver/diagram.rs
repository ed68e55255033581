//! The game graph of a small position.

use super::Solver;
use super::sums::Terms;
use crate::answer::Answer;
use crate::base::{Cause, Error, Integer, Result, Winner};
use crate::engine::loopy::{Exploration, Grouping};
use crate::render::{Arrow, Diagram, Vertex};
use crate::rules::Position;

/// Graphviz takes minutes over more, and nobody can read the result.
const MOST_POSITIONS: usize = 1000;
const MOST_STEPS: u64 = 30_000_000;

impl Solver {
    /// Every position that play can reach, with its value and its winning moves, in the DOT language of Graphviz. More
    /// than 1,000 positions are past a limit.
    pub fn dot(&self, position: impl Into<Position>) -> Result<String> {
        let (position, rules) = (position.into(), self.rules());
        if position.moves_everywhere() {
            return Err(Error::input("a game graph is drawn for play in one part at a time"));
        }
        self.budget.run(|budget| {
            let query = rules.query(&position, budget)?;
            let (root, trial) = ([Terms::new(rules, &query, None, budget)?.whole()], budget.trial(MOST_STEPS));
            let explored = |grouping| match Exploration::new(rules, &root, (grouping, query.is_misere), &trial) {
                Ok(all) if all.board.arena.len() <= MOST_POSITIONS => Ok(all),
                Err(error) if !error.is_out_of_reach() => Err(error),
                _ => Err(Error::new(Cause::Method, "this position is too large for a game graph")
                    .hint(format!("play from it may reach at most {MOST_POSITIONS} positions"))),
            };
            // Where play stops at an instant win, the graph gives outcomes but no values.
            let has_instant_wins = query.has_instant_wins(rules);
            let mut all = explored(if has_instant_wins { Grouping::PlayedOut } else { Grouping::Sums })?;
            let (arena, mut diagram) = (all.board.arena.clone(), Diagram::default());
            for node in arena.nodes() {
                let mut answer = Answer::new(all.board.alone(node, budget)?.0);
                if !has_instant_wins && !query.is_misere {
                    answer =
                        answer.with_worth(all.board.standing(&[(node, Integer::ONE)], Integer::ZERO, budget)?.worth());
                }
                let (name, tokens) = (all.text(node, query.writer(rules)), usize::from(node == all.roots[0]));
                diagram.vertices.push(Vertex {
                    name,
                    value: answer.symbol(),
                    winner: Some(answer.winner),
                    tokens,
                    is_goal: false,
                });
                let options: indexmap::IndexSet<_> = arena.options(node).iter().copied().collect();
                let is_good = |to| answer.winner == Winner::First && all.board.is_good_alone(node, to);
                diagram.arrows.extend(options.into_iter().map(|to| Arrow { from: node, to, is_good: is_good(to) }));
            }
            Ok(diagram.to_string())
        })
    }
}
