//! Finding the moves of one position that pass a test, by trying them all.

use foldhash::HashSet;

use super::{PartMoves, Step};
use crate::base::{Budget, Result, unless_out_of_reach};
use crate::rules::program::{Expr, ExprKind, Line};
use crate::rules::{Flow, Interpreter, Looping, Move, Parts, State, Value, Writer};

/// After this many moves, which take seconds, a scan that has found one stops and leaves the count unknown.
const MOST_MOVES: u64 = 20_000_000;
/// A listed move is held as a key, as a step and as two texts.
const COPIES_OF_LISTED_MOVE: usize = 4;

/// Moves are listed in the order of the rule. If a limit is met, those found so far stand.
pub(in crate::solver) fn scan_moves(
    writer: Writer,
    state: &State,
    wanted: usize,
    budget: &Budget,
    passes: impl FnMut(&Move) -> Result<bool>,
) -> Result<PartMoves> {
    scan_lines(writer.rules.game(state.game).lines(), writer, state, wanted, budget, passes)
}

/// The same for some of the game's lines, or for lines made from them.
pub(in crate::solver) fn scan_lines(
    lines: &[Line],
    writer: Writer,
    state: &State,
    wanted: usize,
    budget: &Budget,
    mut passes: impl FnMut(&Move) -> Result<bool>,
) -> Result<PartMoves> {
    let wants_all = wanted == usize::MAX;
    let mut seen = HashSet::default();
    let mut listed = Vec::new();
    let mut tried = 0;
    let mut lease = budget.lease();
    let outcome = Interpreter::new(writer.rules, budget).moves_by(
        lines,
        state.game,
        &state.arguments,
        Looping::MayStop,
        |interpreter, line, leaves| {
            tried += 1;
            if passes(leaves)? {
                let parts = leaves.to_parts();
                let label = line.label.as_ref().map(|label| interpreter.value(label)).transpose()?;
                if seen.insert((parts.canonical(), label.clone())) {
                    if listed.len() < wanted {
                        lease.grow(COPIES_OF_LISTED_MOVE * bytes_held(&parts))?;
                        listed.push(Step { label: label.map(|label| label_text(line, &label)), ..parts.into() });
                    } else {
                        lease.grow(bytes_held(&parts))?;
                    }
                }
            }
            let has_tried_enough = tried > MOST_MOVES && !wants_all && !seen.is_empty();
            Ok(if has_tried_enough { Flow::Stop } else { Flow::Next })
        },
    );
    let is_complete = unless_out_of_reach(outcome)? == Some(Flow::Next);
    Ok(PartMoves { count: is_complete.then(|| seen.len().into()), listed })
}

/// About what an entry of a hash set takes, with these parts in it.
fn bytes_held(parts: &Parts) -> usize {
    let arguments = parts.0.iter().flat_map(|part| &part.state.arguments);
    128 + 64 * parts.0.len() + arguments.map(Value::weight).sum::<usize>()
}

pub(in crate::solver) fn label_text(line: &Line, label: &Value) -> String {
    if line.label.as_ref().is_some_and(is_text)
        && let Some(text) = label.list().ok().and_then(|list| list.text())
    {
        return text;
    }
    label.to_string()
}

/// Whether a label is written with a string, so that it should be shown as one.
fn is_text(label: &Expr) -> bool {
    let mut found = false;
    label.walk(&mut |expr| {
        found |= matches!(expr.kind, ExprKind::Const(_)) && expr.span.text().contains(['"', '“', '＂'])
    });
    found
}
