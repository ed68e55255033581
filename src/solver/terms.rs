//! A position as the terms that were typed, and the winning moves gathered over them.

use super::answer::{Move, WinningMoves};
use crate::base::{Budget, Integer, Result};
use crate::classics::{self, Found};
use crate::rules::program::Form;
use crate::rules::{Interpreter, Part, Parts, Query, Rules, State, Value, Writer};

pub(super) struct Terms<'q> {
    query: &'q Query,
    /// The parts of each term, with equal ones merged.
    pub parts: Vec<Parts>,
}

/// The moves in one part that lead where they should.
pub(super) struct PartMoves {
    /// `None` if they could not all be counted.
    pub count: Option<Integer>,
    /// What each leaves, and its label.
    pub listed: Vec<(Parts, Option<String>)>,
}

impl PartMoves {
    pub const UNKNOWN: PartMoves = PartMoves { count: None, listed: Vec::new() };

    pub fn from_theorem(found: Found, state: &State) -> PartMoves {
        let leaves = |(arguments, label): (Vec<Value>, Option<Value>)| {
            (Parts::of([State { game: state.game, arguments }]), label.map(|label| label.to_string()))
        };
        PartMoves { count: found.count, listed: found.listed.into_iter().map(leaves).collect() }
    }
}

impl<'q> Terms<'q> {
    pub fn new(rules: &Rules, query: &'q Query, budget: &Budget) -> Result<Terms<'q>> {
        let mut interpreter = Interpreter::new(rules, budget);
        interpreter.enter(&[], query.slots);
        let mut parts = Vec::new();
        for term in &query.terms {
            let inside = interpreter.parts(term)?.map_err(|stray| {
                query.writer(rules).outside(&stray).maybe_hint(classics::explain_outside(rules, &stray.state))
            })?;
            parts.push(if inside.0.len() > 1 { inside.merged() } else { inside });
        }
        Ok(Terms { query, parts })
    }

    pub fn all_parts(&self) -> impl Iterator<Item = &Part> + Clone {
        self.parts.iter().flat_map(|parts| &parts.0)
    }

    /// Each term with its arguments evaluated. An alias keeps its name.
    pub fn texts(&self, rules: &Rules, budget: &Budget) -> Result<Vec<String>> {
        let writer = self.query.writer(rules);
        let mut interpreter = Interpreter::new(rules, budget);
        interpreter.enter(&[], self.query.slots);
        let mut texts = Vec::new();
        for (term, parts) in self.query.terms.iter().zip(&self.parts) {
            texts.push(match term {
                Form::Game(game, arguments, _) => {
                    let arguments: Vec<Value> =
                        arguments.iter().map(|expr| interpreter.value(expr)).collect::<Result<_>>()?;
                    writer.state(*game, &arguments)
                }
                _ => writer.parts(parts),
            });
        }
        Ok(texts)
    }

    /// Asks `in_part` about each part in turn, with how many more moves should be listed.
    pub fn winning_moves(
        &self,
        (writer, texts): (Writer, &[String]),
        wanted: usize,
        mut in_part: impl FnMut(&State, usize) -> Result<PartMoves>,
    ) -> Result<WinningMoves> {
        let mut all = WinningMoves { count: Some(Integer::ZERO), listed: Vec::new() };
        for (index, parts) in self.parts.iter().enumerate() {
            for (at, part) in parts.0.iter().enumerate() {
                let moves = in_part(&part.state, wanted - all.listed.len())?;
                all.count = all.count.zip(moves.count).map(|(count, more)| count + more * &part.copies);
                for (leaves, label) in moves.listed {
                    let to = writer.parts(&after_move(parts, at, leaves));
                    all.listed.push(Move { part: index, from: texts[index].clone(), to, label });
                }
            }
        }
        Ok(all)
    }
}

/// The parts, with one copy of the one `at` replaced by what a move leaves of it.
fn after_move(parts: &Parts, at: usize, leaves: Parts) -> Parts {
    let others = Part { copies: &parts.0[at].copies - 1, ..parts.0[at].clone() };
    let others = Some(others).filter(|others| !others.copies.is_zero());
    let mut after = parts.clone();
    after.0.splice(at..=at, others.into_iter().chain(leaves.0));
    after
}
