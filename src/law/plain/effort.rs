//! How hard a formula is to read. The weights only rank forms of one law: `n % 2 == 0` must come before
//! `trailing_ones(n) == 0`, and a case split or a short table before bit tricks that happen to give the same.

use crate::rules::program::{Expr, ExprKind, Operator};
use crate::rules::{Affine, Function, Value};

/// Of a name, a small number or a plus sign.
const SYMBOL: usize = 2;
/// For symbols that have no meaning together, such as the bits of a remainder.
const COINCIDENCE: usize = 10;

pub(crate) fn reading_effort(expr: &Expr) -> usize {
    let own = match &expr.kind {
        ExprKind::Const(Value::List(items)) => 1 + items.iter().map(|item| 1 + long_digits(item)).sum::<usize>(),
        ExprKind::Const(value) => SYMBOL + long_digits(value),
        ExprKind::Arithmetic(operator, pair) => of_operator(*operator, pair),
        ExprKind::Builtin(_, arguments) if is_count(expr) && arguments.iter().any(has_count) => {
            3 * SYMBOL + COINCIDENCE
        }
        ExprKind::Builtin(..) if is_count(expr) => 3 * SYMBOL,
        ExprKind::Builtin(Function::Abs | Function::Min | Function::Max | Function::Len, _) => SYMBOL,
        ExprKind::Builtin(..) | ExprKind::If(_) => 2 * SYMBOL,
        ExprKind::Compare(_, pair) if pair.iter().all(|side| has_count(side) || has_mask(side)) => SYMBOL + COINCIDENCE,
        // `(n & -n) <= 1` only says that n is odd.
        ExprKind::Compare(_, pair) if has_mask(&pair[0]) && pair[1].small().is_some_and(|number| number > 0) => {
            SYMBOL + COINCIDENCE
        }
        // Nobody splits the xor of Nim between the sides, or sets a remainder against a difference.
        ExprKind::Compare(_, pair) if is_mismatched(&pair[0], &pair[1]) || is_mismatched(&pair[1], &pair[0]) => {
            SYMBOL + COINCIDENCE
        }
        ExprKind::Compare(_, pair) if is_parity_against_a_quantity(pair) => SYMBOL + COINCIDENCE,
        _ => SYMBOL,
    };
    own + expr.children().into_iter().map(reading_effort).sum::<usize>()
}

fn is_mismatched(one: &Expr, other: &Expr) -> bool {
    match (&one.kind, &other.kind) {
        (ExprKind::Arithmetic(Operator::Xor, _), _) => other.constant().is_none(),
        (ExprKind::Arithmetic(Operator::Remainder, pair), _) if pair[1].constant().is_some() => {
            Affine::of(other).is_some_and(|sum| sum.terms.len() > 1)
        }
        _ => false,
    }
}

/// As in `min(n, k) <= n % 2`.
fn is_parity_against_a_quantity(sides: &[Expr; 2]) -> bool {
    let modulus = |side: &Expr| match &side.kind {
        ExprKind::Arithmetic(Operator::Remainder, pair) => pair[1].small(),
        _ => None,
    };
    sides.iter().any(|side| modulus(side) == Some(2))
        && sides.iter().any(|side| modulus(side).is_none() && side.constant().is_none())
}

fn long_digits(value: &Value) -> usize {
    value.integer().map_or(0, |number| number.abs().bit_length() / 7)
}

fn of_operator(operator: Operator, pair: &[Expr; 2]) -> usize {
    use Operator::*;
    let has_constant = pair.iter().any(|side| side.constant().is_some());
    let is_small = |side: &Expr| is_count(side) || matches!(side.kind, ExprKind::Arithmetic(Remainder, _));
    match operator {
        Add | Subtract | Min | Max => SYMBOL,
        Multiply if has_constant => SYMBOL / 2,
        Multiply | Power => SYMBOL + 1,
        Divide | Remainder if has_mask(&pair[0]) || has_count(&pair[1]) || has_mask(&pair[1]) => SYMBOL + COINCIDENCE,
        Divide | Remainder if Affine::of(&pair[1]).is_some() => SYMBOL,
        Divide | Remainder => 2 * SYMBOL,
        Xor if has_constant => 3 * SYMBOL,
        Xor => SYMBOL + 1,
        And | Or if has_constant || pair.iter().any(is_small) => 3 * SYMBOL + COINCIDENCE,
        ShiftLeft | ShiftRight if is_small(&pair[0]) || pair[0].constant().is_some() && operator == ShiftRight => {
            3 * SYMBOL + COINCIDENCE
        }
        And | Or | ShiftLeft | ShiftRight => 3 * SYMBOL,
    }
}

fn is_count(expr: &Expr) -> bool {
    use Function::*;
    matches!(expr.kind, ExprKind::Builtin(Popcount | BitLength | TrailingZeros | TrailingOnes, _))
}

fn has_count(expr: &Expr) -> bool {
    is_count(expr) || expr.children().into_iter().any(has_count)
}

fn has_mask(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Arithmetic(Operator::And | Operator::Or, _))
        || expr.children().into_iter().any(has_mask)
}
