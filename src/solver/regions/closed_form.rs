//! An expression as a polynomial in the index of an arithmetic progression.
//!
//! An expression of sums, products, comparisons and divisions by constants is one, once the progression is cut where a
//! comparison changes and thinned so that divisions come out even.

use std::cmp::Ordering;

use super::polynomial::{MOST_COEFFICIENTS, Polynomial};
use crate::base::Integer;
use crate::rules::program::{Expr, ExprKind, Operator, Slot};
use crate::rules::{Formula, Function, Interpreter, Value};
use crate::solver::progression::Progression;

/// Why an expression is not one polynomial on a progression.
pub(super) enum Obstacle {
    /// A comparison changes at this index.
    ChangesAt(Integer),
    /// A division comes out even only on terms that are so many apart.
    Uneven(Integer),
    /// It is of another kind, or it has an error, which evaluating it will report.
    Opaque,
}

/// Evaluates a formula of one axis at all the terms of a progression at once.
pub(super) struct ClosedForm<'s, 'a> {
    /// The innermost binding of a slot is the last.
    variables: Vec<(Slot, Polynomial)>,
    terms: &'s Integer,
    /// For the parts of the formula that are constant.
    interpreter: &'s mut Interpreter<'a>,
    slots: usize,
}

impl<'s, 'a> ClosedForm<'s, 'a> {
    pub fn new(formula: &Formula, axis: &'s Progression, interpreter: &'s mut Interpreter<'a>) -> Self {
        let term = Polynomial::new(vec![axis.first.clone(), axis.step.clone()]);
        ClosedForm { variables: vec![(0, term)], terms: &axis.count, interpreter, slots: formula.slots }
    }

    pub fn truth(&mut self, expr: &Expr) -> Result<bool, Obstacle> {
        if let Some(value) = self.constant(expr)? {
            return value.truth().map_err(|_| Obstacle::Opaque);
        }
        match &expr.kind {
            ExprKind::Not(inner) => Ok(!self.truth(inner)?),
            ExprKind::And(pair) => Ok(self.truth(&pair[0])? && self.truth(&pair[1])?),
            ExprKind::Or(pair) => Ok(self.truth(&pair[0])? || self.truth(&pair[1])?),
            ExprKind::Let(slot, pair) => {
                self.bind(*slot, &pair[0])?;
                self.truth(&pair[1])
            }
            ExprKind::Compare(comparison, pair) => {
                let difference = self.polynomial(&pair[0])?.minus(&self.polynomial(&pair[1])?);
                Ok(comparison.holds(self.sign(&difference)?))
            }
            ExprKind::Contains(pair) => {
                let item = self.polynomial(&pair[0])?;
                for word in pair[1].constant_words().ok_or(Obstacle::Opaque)? {
                    if self.sign(&item.minus(&Polynomial::constant(word.into())))?.is_eq() {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            _ => Err(Obstacle::Opaque),
        }
    }

    pub fn polynomial(&mut self, expr: &Expr) -> Result<Polynomial, Obstacle> {
        if let Some(value) = self.constant(expr)? {
            return Ok(Polynomial::constant(value.integer().map_err(|_| Obstacle::Opaque)?.clone()));
        }
        match &expr.kind {
            ExprKind::Local(slot) => {
                let (_, value) = self.variables.iter().rfind(|(bound, _)| bound == slot).ok_or(Obstacle::Opaque)?;
                Ok(value.clone())
            }
            ExprKind::Let(slot, pair) => {
                self.bind(*slot, &pair[0])?;
                self.polynomial(&pair[1])
            }
            ExprKind::If(three) => {
                let [condition, then, otherwise] = &**three;
                let branch = if self.truth(condition)? { then } else { otherwise };
                self.polynomial(branch)
            }
            ExprKind::Builtin(Function::Abs, inner) => {
                let inner = self.polynomial(&inner[0])?;
                Ok(if self.sign(&inner)?.is_lt() { inner.negated() } else { inner })
            }
            ExprKind::Arithmetic(operator, pair) => {
                let left = self.polynomial(&pair[0])?;
                let right = self.polynomial(&pair[1])?;
                self.arithmetic(*operator, left, right)
            }
            _ => Err(Obstacle::Opaque),
        }
    }

    /// `None` if the expression has a variable.
    fn constant(&mut self, expr: &Expr) -> Result<Option<Value>, Obstacle> {
        if !expr.free_slots().is_empty() {
            return Ok(None);
        }
        self.interpreter.enter(&[], self.slots);
        self.interpreter.value(expr).map(Some).map_err(|_| Obstacle::Opaque)
    }

    fn bind(&mut self, slot: Slot, value: &Expr) -> Result<(), Obstacle> {
        let value = self.polynomial(value)?;
        self.variables.push((slot, value));
        Ok(())
    }

    /// The sign, if it is the same at every index.
    fn sign(&self, polynomial: &Polynomial) -> Result<Ordering, Obstacle> {
        let (start, slope) = match polynomial.coefficients() {
            [constant] => return Ok(constant.cmp(&Integer::ZERO)),
            [start, slope] => (start, slope),
            _ => return Err(Obstacle::Opaque),
        };
        let root = (-start).div_rem_floor(slope).0;
        match [&root + 1, root].into_iter().find(|cut| Integer::ZERO < *cut && cut < self.terms) {
            Some(cut) => Err(Obstacle::ChangesAt(cut)),
            None => Ok(start.cmp(&Integer::ZERO)),
        }
    }

    fn arithmetic(&self, operator: Operator, left: Polynomial, right: Polynomial) -> Result<Polynomial, Obstacle> {
        match (operator, right.as_constant()) {
            (Operator::Add, _) => Ok(left.plus(&right)),
            (Operator::Subtract, _) => Ok(left.minus(&right)),
            (Operator::Multiply, _) => left.times(&right).ok_or(Obstacle::Opaque),
            (Operator::Min, _) => Ok(if self.sign(&left.minus(&right))?.is_lt() { left } else { right }),
            (Operator::Max, _) => Ok(if self.sign(&left.minus(&right))?.is_lt() { right } else { left }),
            (Operator::Power, Some(exponent)) if let Some(times @ ..MOST_COEFFICIENTS) = exponent.to_usize() => {
                let one = Polynomial::constant(Integer::ONE);
                (0..times).try_fold(one, |power, _| power.times(&left)).ok_or(Obstacle::Opaque)
            }
            (Operator::Divide, Some(divisor)) => Ok(Division::of(&left, divisor)?.quotient),
            (Operator::Remainder, Some(divisor)) => Ok(Division::of(&left, divisor)?.remainder),
            (Operator::And, Some(mask)) if !mask.is_negative() && (mask + 1).count_ones() == 1 => {
                Ok(Division::of(&left, &(mask + 1))?.remainder)
            }
            _ => Err(Obstacle::Opaque),
        }
    }
}

struct Division {
    quotient: Polynomial,
    remainder: Polynomial,
}

impl Division {
    /// It goes coefficient by coefficient if the divisor divides all of them but the constant one.
    fn of(dividend: &Polynomial, divisor: &Integer) -> Result<Division, Obstacle> {
        if divisor.is_zero() {
            return Err(Obstacle::Opaque);
        }
        let coefficients = dividend.coefficients();
        let common = coefficients[1..].iter().fold(divisor.abs(), |common, coefficient| common.gcd(coefficient));
        if common != divisor.abs() {
            return Err(Obstacle::Uneven(divisor.abs().div_rem_floor(&common).0));
        }
        let (quotients, remainders) = coefficients.iter().map(|coefficient| coefficient.div_rem_floor(divisor)).unzip();
        Ok(Division { quotient: Polynomial::new(quotients), remainder: Polynomial::new(remainders) })
    }
}
