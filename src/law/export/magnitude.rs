//! Bounds on an expression and on everything in it, to choose a type of integer that cannot overflow.

use super::LARGEST_ARGUMENT;
use crate::rules::program::{Expr, ExprKind, Operator};
use crate::rules::{Function, Value};

#[derive(Clone, Copy)]
pub(super) struct Magnitude {
    /// No value is further from 0.
    pub bound: f64,
    pub may_be_negative: bool,
    /// The same bound for every part of the expression.
    pub peak: f64,
}

fn of_value(value: &Value) -> f64 {
    match value {
        Value::Int(number) => number.to_i64().map_or(f64::INFINITY, |small| small.unsigned_abs() as f64),
        Value::Bool(_) => 1.0,
        Value::List(items) => items.iter().map(of_value).fold(0.0, f64::max),
    }
}

pub(super) fn magnitude(expr: &Expr) -> Magnitude {
    let inner: Vec<Magnitude> = expr.children().into_iter().map(magnitude).collect();
    let largest = |parts: &[Magnitude]| parts.iter().map(|part| part.bound).fold(0.0, f64::max);
    let any_negative = inner.iter().any(|part| part.may_be_negative);
    let (bound, may_be_negative) = match (&expr.kind, &inner[..]) {
        (ExprKind::Const(value), _) => (of_value(value), value.has_negative()),
        (ExprKind::Local(_), _) => (LARGEST_ARGUMENT as f64, false),
        (ExprKind::Arithmetic(operator, pair), [x, y]) => match operator {
            Operator::Add => (x.bound + y.bound, any_negative),
            Operator::Subtract => (x.bound + y.bound, true),
            Operator::Multiply => (x.bound * y.bound, any_negative),
            Operator::Divide => {
                (x.bound / pair[1].small().map_or(1.0, |by| by.unsigned_abs().max(1) as f64) + 1.0, any_negative)
            }
            Operator::ShiftRight => (x.bound, x.may_be_negative),
            Operator::Remainder => (y.bound, y.may_be_negative),
            Operator::Power => (x.bound.powf(y.bound), x.may_be_negative),
            Operator::ShiftLeft => (x.bound * y.bound.exp2(), x.may_be_negative),
            Operator::Min | Operator::Max => (largest(&inner), any_negative),
            Operator::And | Operator::Or | Operator::Xor => {
                ((largest(&inner) + 1.0).log2().ceil().exp2(), any_negative)
            }
        },
        (ExprKind::Builtin(Function::Abs, _), [x]) => (x.bound, false),
        (ExprKind::Builtin(Function::Isqrt, _), [x]) => (x.bound.sqrt(), false),
        (ExprKind::Builtin(..), [x]) => ((x.bound + 1.0).log2().ceil() + 1.0, false),
        (ExprKind::If(_), [_, branches @ ..]) => (largest(branches), any_negative),
        (ExprKind::Index(..), [list, _]) => (list.bound, list.may_be_negative),
        _ => (1.0, false),
    };
    Magnitude { bound, may_be_negative, peak: inner.iter().map(|part| part.peak).fold(bound, f64::max) }
}
