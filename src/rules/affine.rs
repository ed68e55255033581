//! Sums of variables with whole coefficients.

use super::program::{Expr, ExprKind, Operator, Slot};
use crate::base::Span;

/// Every operation returns `None` sooner than let a number grow past this.
const LARGEST: i64 = 1 << 61;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Affine {
    /// Sorted by variable, with no coefficient of 0.
    pub terms: Vec<(Slot, i64)>,
    pub constant: i64,
}

fn bounded(number: i64) -> Option<i64> {
    (-LARGEST..=LARGEST).contains(&number).then_some(number)
}

impl Affine {
    pub fn number(constant: i64) -> Affine {
        Affine { terms: Vec::new(), constant }
    }

    pub fn variable(slot: Slot) -> Affine {
        Affine { terms: vec![(slot, 1)], constant: 0 }
    }

    pub fn of(expr: &Expr) -> Option<Affine> {
        Affine::with_leaves(expr, &mut |leaf| match leaf.kind {
            ExprKind::Local(slot) => Some(Affine::variable(slot)),
            _ => None,
        })
    }

    /// Reads sums and constant multiples, and asks `leaf` about everything else.
    pub fn with_leaves(expr: &Expr, leaf: &mut dyn FnMut(&Expr) -> Option<Affine>) -> Option<Affine> {
        match &expr.kind {
            ExprKind::Const(value) => value.small().and_then(bounded).map(Affine::number),
            ExprKind::Arithmetic(operator @ (Operator::Add | Operator::Subtract), pair) => {
                let left = Affine::with_leaves(&pair[0], leaf)?;
                left.plus(if *operator == Operator::Add { 1 } else { -1 }, &Affine::with_leaves(&pair[1], leaf)?)
            }
            ExprKind::Arithmetic(Operator::Multiply, pair) => match (pair[0].small(), pair[1].small()) {
                (Some(factor), _) => Affine::with_leaves(&pair[1], leaf)?.times(factor),
                (_, Some(factor)) => Affine::with_leaves(&pair[0], leaf)?.times(factor),
                _ => leaf(expr),
            },
            _ => leaf(expr),
        }
    }

    /// `self + factor * other`.
    pub fn plus(&self, factor: i64, other: &Affine) -> Option<Affine> {
        let combine = |own: i64, theirs: i64| bounded(own.checked_add(theirs.checked_mul(factor)?)?);
        let mut terms = self.terms.clone();
        for &(slot, coefficient) in &other.terms {
            match terms.binary_search_by_key(&slot, |term| term.0) {
                Ok(at) => terms[at].1 = combine(terms[at].1, coefficient)?,
                Err(at) => terms.insert(at, (slot, combine(0, coefficient)?)),
            }
        }
        terms.retain(|term| term.1 != 0);
        Some(Affine { terms, constant: combine(self.constant, other.constant)? })
    }

    pub fn minus(&self, other: &Affine) -> Option<Affine> {
        self.plus(-1, other)
    }

    pub fn times(&self, factor: i64) -> Option<Affine> {
        Affine::default().plus(factor, self)
    }

    pub fn shifted(&self, by: i64) -> Option<Affine> {
        self.plus(1, &Affine::number(by))
    }

    pub fn coefficient(&self, slot: Slot) -> i64 {
        self.terms.iter().find(|term| term.0 == slot).map_or(0, |term| term.1)
    }

    pub fn without(&self, slot: Slot) -> Affine {
        Affine { terms: self.terms.iter().copied().filter(|term| term.0 != slot).collect(), constant: self.constant }
    }

    pub fn substitute(&self, slot: Slot, by: &Affine) -> Option<Affine> {
        self.without(slot).plus(self.coefficient(slot), by)
    }

    pub fn as_number(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn to_expr(&self, span: &Span) -> Expr {
        let term = |&(slot, coefficient): &(Slot, i64)| {
            let variable = Expr::new(ExprKind::Local(slot), span);
            match coefficient {
                1 => variable,
                _ => Expr::arithmetic(Operator::Multiply, Expr::number(coefficient, span), variable, span),
            }
        };
        let sum = self.terms.iter().map(term).reduce(|sum, term| Expr::arithmetic(Operator::Add, sum, term, span));
        let constant = Expr::number(self.constant, span);
        match sum {
            Some(sum) if self.constant == 0 => sum,
            Some(sum) => Expr::arithmetic(Operator::Add, sum, constant, span),
            None => constant,
        }
    }
}
