//! The positions with free variables that a given position is a case of.

use crate::base::Budget;
use crate::classics;
use crate::rules::program::{Expr, ExprKind, Form, GameId, Play};
use crate::rules::{Interpreter, Parts, Rules, State, Value};
use crate::shape::Slice;
use crate::solver::evaluator::Evaluator;

/// With a larger parameter, a law in the parameters is looked for before one for that parameter alone.
const LARGEST_USUAL_PARAMETER: i64 = 32;
/// With more, a table that fits in memory has too short a side to show anything.
const MOST_AXES: usize = 6;
/// The table of a row holds all the rows before it.
const LARGEST_ROW: i64 = 128;
const STEPS_TO_EXPAND_AN_ALIAS: u64 = 1 << 16;

/// A slice that holds a position, and the arguments by which it names that position.
pub(super) struct Holder {
    pub slice: Slice,
    pub arguments: Vec<Value>,
    /// Whether it fixes small arguments that play changes, as `wythoff(3, n)` does.
    pub is_row: bool,
}

fn is_large(argument: &Value) -> bool {
    argument.integer().is_ok_and(|number| *number > LARGEST_USUAL_PARAMETER.into())
}

/// In the order in which to look for their laws.
pub(super) fn holders(evaluator: &mut Evaluator, state: &State, budget: &Budget) -> Vec<Holder> {
    let own = evaluator.slice(state.game, &state.arguments);
    let only_lists = own.fixed.iter().map(|fixed| fixed.clone().filter(|value| value.integer().is_err()));
    let general = Slice { game: own.game, fixed: only_lists.collect() };
    let row = row_of(&own, state);
    let prefers_general = own.fixed.iter().flatten().any(is_large) || evaluator.bulk.has_several_slices(own.game);
    let mut slices = if prefers_general { vec![general, own] } else { vec![own, general] };
    slices.dedup();
    if classics::theorem(&evaluator.rules, state.game).is_some() {
        // Were a law of all its values known, that would be its theorem.
        return row.into_iter().collect();
    }
    let rules = &evaluator.rules;
    let aliases = (0..rules.game_count()).filter_map(|alias| as_alias(rules, alias, state, budget));
    let whole = slices.into_iter().map(|slice| Holder { slice, arguments: state.arguments.clone(), is_row: false });
    let all = aliases.chain(whole).chain(row);
    let is_on_integers = |holder: &Holder| holder.slice.axes().all(|slot| holder.arguments[slot].integer().is_ok());
    all.filter(|holder| is_on_integers(holder) && (1..=MOST_AXES).contains(&holder.slice.axes().count())).collect()
}

/// `None` unless some of the arguments that change are small, and the others far larger.
fn row_of(own: &Slice, state: &State) -> Option<Holder> {
    let is_small = |slot: &usize| state.arguments[*slot].small().is_some_and(|at| at <= LARGEST_ROW);
    let (small, large): (Vec<usize>, Vec<usize>) = own.axes().partition(is_small);
    let is_far =
        |slot: &usize| state.arguments[*slot].integer().is_ok_and(|at| *at > (LARGEST_ROW * LARGEST_ROW).into());
    (!small.is_empty() && (1..=MOST_AXES).contains(&large.len()) && large.iter().all(is_far)).then_some(())?;
    let mut slice = own.clone();
    small.into_iter().for_each(|slot| slice.fixed[slot] = Some(state.arguments[slot].clone()));
    Some(Holder { slice, arguments: state.arguments.clone(), is_row: true })
}

/// A position as one of a game that is another name for it, if that passes on each of its arguments as it stands.
fn as_alias(rules: &Rules, alias: GameId, state: &State, budget: &Budget) -> Option<Holder> {
    let game = rules.game(alias);
    let Play::Alias(Form::Game(target, passed, _)) = &game.play else { return None };
    if *target != state.game || game.parameters.len() >= passed.len() {
        return None;
    }
    let place = |slot| passed.iter().position(|argument| matches!(argument.kind, ExprKind::Local(own) if own == slot));
    let arguments: Vec<Value> =
        (0..game.parameters.len()).map(|slot| Some(state.arguments[place(slot)?].clone())).collect::<Option<_>>()?;
    let call = Form::Game(alias, arguments.iter().cloned().map(Expr::literal).collect(), game.span.clone());
    let parts = Interpreter::new(rules, &budget.trial(STEPS_TO_EXPAND_AN_ALIAS)).parts(&call).ok()?.ok()?;
    // Of several arguments, those after the first are parameters if they are small.
    let fixed =
        |(at, value): (usize, &Value)| (value.integer().is_err() || at > 0 && !is_large(value)).then(|| value.clone());
    let slice = Slice { game: alias, fixed: arguments.iter().enumerate().map(fixed).collect() };
    (parts == Parts::of([state.clone()])).then_some(Holder { slice, arguments, is_row: false })
}
