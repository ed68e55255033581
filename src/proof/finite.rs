//! Games with so few positions that a table holds them all.

use super::FIRST_FREE_TRACK;
use super::abstraction::Question;
use super::theory::stated;
use crate::automata::{Decider, Linear, Logic, Numeration, Track};
use crate::base::{Budget, Result, unless_out_of_reach};
use crate::engine::table::volume;
use crate::law::{About, Claim};
use crate::rules::Formula;
use crate::rules::program::{Expr, Form};

/// A law is held to each cell by the interpreter, which takes a second for so many.
const MOST_CELLS: usize = 1 << 22;

/// For each axis, a number that it lies below at every position. `None` unless the `where` of the game and the scope
/// show a box of few enough cells. A condition that automata cannot read is taken to hold.
pub(crate) fn sides_of(question: Question, budget: &Budget) -> Result<Option<Vec<usize>>> {
    let Question { rules, query, scope, .. } = question;
    let mut conditions: Vec<Expr> = scope.iter().flat_map(|scope| scope.expr.conjuncts()).cloned().collect();
    for term in &query.terms {
        let Form::Game(game, arguments, _) = term else { continue };
        let shift = query.slots;
        let in_axes =
            |own: &Expr| own.renumbered(&|slot| slot + shift).substituted(&|slot| arguments.get(slot - shift).cloned());
        conditions.extend(rules.game(*game).bounds().iter().flat_map(|own| own.conjuncts()).map(in_axes));
    }
    let (axes, mut statements) = (query.axes.len(), Vec::new());
    for expr in conditions {
        let claim = Claim::Formula(Formula { slots: expr.slots_needed(), expr });
        let read = unless_out_of_reach(stated(&claim, About::Outcomes, axes, rules, budget))?;
        let statement = read.map(|read| Logic::any([read.holds, read.gaps]));
        statements.extend(statement.filter(|own| own.numeration().is_none_or(|digits| digits == Numeration::BINARY)));
    }
    let (inside, mut decider) = (Logic::all(statements), Decider::new(Numeration::BINARY, budget));
    let mut sides = Vec::new();
    for axis in 0..axes as Track {
        let reaches = Logic::at_most(&Linear::track(FIRST_FREE_TRACK), &Linear::track(axis));
        let is_side = Logic::exists(|track| track < FIRST_FREE_TRACK, [inside.clone(), reaches]).not();
        let side = decider.automaton(&is_side)?.widened([FIRST_FREE_TRACK], budget)?.least(FIRST_FREE_TRACK, budget)?;
        let Some(side) = side.filter(|side| !side.is_zero()) else { return Ok(None) };
        sides.push(side.clamped(MOST_CELLS + 1));
    }
    Ok((volume(&sides) <= MOST_CELLS).then_some(sides))
}
