//! Stops a line's last loop where the position that it leaves turns negative, so that
//! `g(n - k) for 1 <= k <= m` takes at most n steps, however large m is. No move or error is lost.

use super::affine::Affine;
use super::program::{Clause, Expr, ExprKind, Form, Line, Operator, Slot};

/// `integers` are the arguments that are known to be integers.
pub(crate) fn tighten(line: &mut Line, integers: &[Slot]) {
    let Form::Game(_, arguments, _) = &line.leaves else { return };
    let ranges = line.clauses.iter().filter(|clause| matches!(clause, Clause::Range(..))).flat_map(Clause::slots);
    let integers: Vec<Slot> = integers.iter().chain(ranges).copied().collect();
    let Some(last) = line.clauses.iter().rposition(|clause| !matches!(clause, Clause::If(_))) else { return };
    let mut skipped = line.clauses[last + 1..].iter().flat_map(Clause::expressions).chain(arguments);
    if !skipped.all(|expr| cannot_fail(expr, &integers)) {
        return;
    }
    let Clause::Range(slot, _, high) = &mut line.clauses[last] else { return };
    let span = high.span.clone();
    let limits: Vec<Affine> =
        arguments.iter().filter_map(Affine::of).filter(|form| form.coefficient(*slot) < 0).collect();
    for argument in limits {
        let (step, room) = (-argument.coefficient(*slot), argument.without(*slot));
        if !is_within(high, step, &room) {
            let mut limit = room.to_expr(&span);
            if step > 1 {
                limit = Expr::arithmetic(Operator::Divide, limit, Expr::number(step, &span), &span);
            }
            *high = Expr::arithmetic(Operator::Min, high.clone(), limit, &span);
        }
    }
}

/// Whether `step * high <= room` is plain to see.
fn is_within(high: &Expr, step: i64, room: &Affine) -> bool {
    let leaves_room = |high: &Expr, step: i64| {
        Affine::of(high).and_then(|high| room.plus(-step, &high)?.as_number()).is_some_and(|spare| spare >= 0)
    };
    match &high.kind {
        ExprKind::Arithmetic(Operator::Min, pair) => pair.iter().any(|side| is_within(side, step, room)),
        ExprKind::Arithmetic(Operator::Divide, pair) if pair[1].small() == Some(step) => leaves_room(&pair[0], 1),
        _ => leaves_room(high, step),
    }
}

pub(crate) fn cannot_fail(expr: &Expr, integers: &[Slot]) -> bool {
    let is_safe = match &expr.kind {
        ExprKind::Const(value) => value.list().is_err(),
        ExprKind::Local(slot) => integers.contains(slot),
        ExprKind::Arithmetic(Operator::Divide | Operator::Remainder, pair) => pair[1].small().is_some_and(|by| by != 0),
        ExprKind::Arithmetic(operator, _) => {
            !matches!(operator, Operator::Power | Operator::ShiftLeft | Operator::ShiftRight)
        }
        ExprKind::Compare(..) | ExprKind::Not(_) | ExprKind::And(_) | ExprKind::Or(_) => true,
        _ => false,
    };
    is_safe && expr.children().iter().all(|child| cannot_fail(child, integers))
}
