//! A formula as text of the rule language, with the few liberties that a person would take.

use super::is_same;
use crate::law::in_language;
use crate::rules::Function;
use crate::rules::program::{Expr, ExprKind, Operator};

/// Two lines of a terminal. More than that is looked up, and not read.
pub(crate) const LONGEST_READABLE: usize = 160;

pub(crate) fn for_people(expr: &Expr, axes: &[String]) -> Option<String> {
    let text = with_flat_cases(&with_squares(expr), axes)?;
    let packed = text.replace(", ", ",");
    Some(if text.len() > LONGEST_READABLE && packed.len() <= LONGEST_READABLE { packed } else { text })
}

/// `else if`, with no brackets.
fn with_flat_cases(expr: &Expr, axes: &[String]) -> Option<String> {
    let ExprKind::If(three) = &expr.kind else { return in_language(expr, axes) };
    let inner = |part: &Expr| {
        let text = with_flat_cases(part, axes)?;
        Some(if matches!(part.kind, ExprKind::If(_)) { format!("({text})") } else { text })
    };
    Some(format!("if {} then {} else {}", inner(&three[0])?, inner(&three[1])?, with_flat_cases(&three[2], axes)?))
}

/// `5 * (a - b) ** 2` for `5 * abs(a - b) * abs(a - b)`.
fn with_squares(expr: &Expr) -> Expr {
    let expr = expr.map_children(&mut with_squares);
    let ExprKind::Arithmetic(Operator::Multiply, pair) = &expr.kind else { return expr };
    let square = match &pair[1].kind {
        ExprKind::Local(_) | ExprKind::Const(_) => return expr,
        ExprKind::Builtin(Function::Abs, inner) => inner[0].clone().by(Operator::Power, 2),
        _ => pair[1].clone().by(Operator::Power, 2),
    };
    match &pair[0].kind {
        _ if is_same(&pair[0], &pair[1]) => square,
        ExprKind::Arithmetic(Operator::Multiply, first) if is_same(&first[1], &pair[1]) => {
            first[0].clone().with(Operator::Multiply, square)
        }
        _ => expr,
    }
}
