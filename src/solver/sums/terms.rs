//! A position as the terms that were typed, and the moves gathered over them.

use std::rc::Rc;

use super::{PartMoves, Step, after_move};
use crate::answer::{Move, WinningMoves};
use crate::base::{Budget, Integer, Result};
use crate::classics;
use crate::rules::program::Form;
use crate::rules::{Interpreter, Part, Parts, Query, Rules, State, Value, Writer};
use crate::solver::bulk::MOST_ALONE;

/// About a tenth of a millisecond.
const STEPS_FOR_A_CHEAP_COUNT: u64 = 6_000;
/// In a long sum, one winning move is worth a few seconds, and the others a fraction of one.
const STEPS_TO_LIST_IN_MANY: u64 = 400_000_000;
const STEPS_TO_COUNT_IN_MANY: u64 = 10_000_000;

/// How much of an answer is asked for.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::solver) enum Extent {
    /// Not even the text of the position.
    Winner,
    /// Also the value, if it is cheap.
    Value,
    /// Also the number of winning moves, if that is next to no work.
    CheapCount,
    /// Also the number of winning moves, and so many of them.
    Moves { listed: usize },
}

/// One question of `solve`.
#[derive(Clone)]
pub(in crate::solver) struct Terms<'q> {
    pub query: &'q Query,
    pub rules: &'q Rules,
    pub budget: &'q Budget,
    /// For the winning moves.
    pub move_budget: Budget,
    /// The parts of each term, with equal ones merged.
    pub parts: Vec<Parts>,
    pub extent: Extent,
    /// Each term as text, unless only the winner is asked for.
    pub texts: Rc<[String]>,
}

fn interpreter<'q>(rules: &'q Rules, query: &Query, axes: &[Value], budget: &'q Budget) -> Interpreter<'q> {
    let mut interpreter = Interpreter::new(rules, budget);
    interpreter.admits_instant = true;
    interpreter.enter(axes, query.slots);
    interpreter
}

impl<'q> Terms<'q> {
    pub fn new(rules: &'q Rules, query: &'q Query, extent: Extent, budget: &'q Budget) -> Result<Terms<'q>> {
        Terms::at(rules, query, &[], extent, budget)
    }

    /// With these values for the free variables.
    pub fn at(
        rules: &'q Rules,
        query: &'q Query,
        axes: &[Value],
        extent: Extent,
        budget: &'q Budget,
    ) -> Result<Terms<'q>> {
        let mut interpreter = interpreter(rules, query, axes, budget);
        let mut parts = Vec::new();
        for term in &query.terms {
            let inside = interpreter.parts(term)?.map_err(|stray| {
                query.writer(rules).outside(&stray).maybe_hint(classics::explain_outside(rules, &stray.state))
            })?;
            parts.push(if inside.0.len() > 1 { inside.merged() } else { inside });
        }
        let move_budget = budget.trial(if extent == Extent::CheapCount { STEPS_FOR_A_CHEAP_COUNT } else { u64::MAX });
        let mut terms = Terms { query, rules, budget, move_budget, parts, extent, texts: Rc::default() };
        if extent != Extent::Winner {
            terms.texts = terms.written(axes)?.into();
        }
        Ok(terms)
    }

    pub fn writer(&self) -> Writer<'q> {
        self.query.writer(self.rules)
    }

    pub fn all_parts(&self) -> impl Iterator<Item = &Part> + Clone {
        self.parts.iter().flat_map(|parts| &parts.0)
    }

    /// With equal parts merged.
    pub fn whole(&self) -> Parts {
        Parts(self.all_parts().cloned().collect()).merged()
    }

    /// The one part, if there is no other.
    pub fn only_part(&self) -> Option<&State> {
        let mut parts = self.all_parts();
        parts.next().filter(|part| part.copies == Integer::ONE && parts.next().is_none()).map(|part| &part.state)
    }

    /// Each term with its arguments evaluated. An alias keeps its name.
    fn written(&self, axes: &[Value]) -> Result<Vec<String>> {
        let writer = self.writer();
        let mut interpreter = interpreter(self.rules, self.query, axes, self.budget);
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
    pub fn moves(&self, mut in_part: impl FnMut(&State, usize) -> Result<PartMoves>) -> Result<WinningMoves> {
        let mut all = WinningMoves::NONE;
        let wanted = match self.extent {
            Extent::Winner | Extent::Value => return Ok(all),
            Extent::CheapCount => 0,
            Extent::Moves { listed } => listed,
        };
        let mut asked = 0;
        for (index, parts) in self.parts.iter().enumerate() {
            for (at, part) in parts.0.iter().enumerate() {
                asked += 1;
                let lacks_a_move = wanted > 0 && all.listed.is_empty();
                let worth = if lacks_a_move { STEPS_TO_LIST_IN_MANY } else { STEPS_TO_COUNT_IN_MANY };
                if asked > MOST_ALONE && wanted < usize::MAX && self.move_budget.steps_spent() > worth {
                    return Ok(WinningMoves { count: None, ..all });
                }
                let moves = match in_part(&part.state, wanted - all.listed.len()) {
                    Ok(moves) if moves.count.is_some() || self.extent != Extent::CheapCount => moves,
                    Err(error) if !error.is_out_of_reach() || self.extent != Extent::CheapCount => return Err(error),
                    _ => return Ok(WinningMoves::UNCOUNTED),
                };
                all.count = all.count.zip(moves.count).map(|(count, more)| count + more * &part.copies);
                for Step { leaves, run, label, is_instant } in moves.listed {
                    let after = if is_instant { leaves } else { after_move(parts, at, leaves) };
                    let to = match run {
                        Some(run) if after.0.is_empty() => run,
                        Some(run) => format!("{} + {run}", self.writer().parts(&after)),
                        None => self.writer().parts(&after),
                    };
                    all.listed.push(Move {
                        part: index,
                        from: self.texts[index].clone(),
                        to,
                        label,
                        instant: is_instant,
                    });
                }
            }
        }
        Ok(all)
    }

    /// Each term that changes when `in_part` gives the move for every copy of each part that has one.
    pub fn whole_turn(&self, mut in_part: impl FnMut(&State) -> Result<Option<Step>>) -> Result<Vec<Move>> {
        let mut turn = Vec::new();
        for (index, (parts, from)) in self.parts.iter().zip(self.texts.iter()).enumerate() {
            let mut after = Parts::default();
            let mut labels = Vec::new();
            for part in &parts.0 {
                let Some(step) = in_part(&part.state)? else { continue };
                for left in step.leaves.0 {
                    after.0.push(Part { copies: left.copies * &part.copies, ..left });
                }
                labels.push(step.label);
            }
            let label = match &labels[..] {
                [] => continue,
                [only] => only.clone(),
                _ => None,
            };
            let to = self.writer().parts(&after);
            turn.push(Move { part: index, from: from.clone(), to, label, instant: false });
        }
        Ok(turn)
    }
}
