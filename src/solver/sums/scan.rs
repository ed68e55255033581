//! Finding the moves of one position that pass a test, by trying them all.

use foldhash::HashSet;

use super::{PartMoves, Step};
use crate::base::{Budget, Result};
use crate::rules::program::{ExprKind, Line};
use crate::rules::{Flow, Interpreter, Move, State, Value, Writer};

/// After this many moves a scan that has found one stops, and leaves the count unknown.
const MOST_MOVES: u64 = 20_000_000;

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
    let (mut seen, mut listed, mut tried) = (HashSet::default(), Vec::new(), 0u64);
    let mut lease = budget.lease();
    let outcome = Interpreter::new(writer.rules, budget).moves_by(
        lines,
        (state.game, &state.arguments),
        true,
        |interpreter, line, leaves| {
            tried += 1;
            if passes(leaves)? {
                let parts = leaves.to_parts();
                let label = line.label.as_ref().map(|label| interpreter.value(label)).transpose()?;
                let weight: usize =
                    parts.0.iter().flat_map(|part| &part.state.arguments).map(|argument| argument.weight()).sum();
                if seen.insert((parts.canonical(), label.clone())) {
                    lease.grow((128 + 64 * parts.0.len() + weight) * if listed.len() < wanted { 4 } else { 1 })?;
                    if listed.len() < wanted {
                        listed.push(Step { label: label.map(|label| label_text(line, &label)), ..parts.into() });
                    }
                }
            }
            Ok(if tried > MOST_MOVES && wanted != usize::MAX && !seen.is_empty() { Flow::Stop } else { Flow::Next })
        },
    );
    let is_complete = crate::base::unless_out_of_reach(outcome)? == Some(Flow::Next);
    Ok(PartMoves { count: is_complete.then(|| seen.len().into()), listed })
}

pub(in crate::solver) fn label_text(line: &Line, label: &Value) -> String {
    let text = label.list().ok().filter(|_| line.label.as_ref().is_some_and(is_text)).and_then(|list| list.text());
    text.unwrap_or_else(|| label.to_string())
}

/// Whether a label is written with a string, so that it should be shown as one.
fn is_text(label: &crate::rules::program::Expr) -> bool {
    let mut found = false;
    label.walk(&mut |expr| {
        found |= matches!(expr.kind, ExprKind::Const(_)) && expr.span.text().contains(['"', '“', '＂'])
    });
    found
}
