//! Counting and summing over an arithmetic progression in closed form.
//!
//! On a progression, an expression of sums, products, comparisons and divisions by constants is a polynomial
//! in the index, once the progression is cut where a comparison changes and thinned so that divisions come out even.

use crate::base::{Integer, Result};
use crate::rules::program::{Expr, ExprKind, Operator, Slot};
use crate::rules::{Formula, Function, Interpreter, Value};
use crate::solver::progression::Progression;

const MOST_DEGREE: usize = 16;
/// Fewer terms than this are simply evaluated.
const FEW: i64 = 4;

/// How many positions passed the filter, and the sum over them.
#[derive(Default)]
pub(super) struct Subtotal {
    pub count: Integer,
    pub sum: Integer,
}

/// A question's `--where` and `--sum`.
#[derive(Clone, Copy)]
pub(super) struct Formulas<'f> {
    pub filter: Option<&'f Formula>,
    pub summand: Option<&'f Formula>,
}

impl Formulas<'_> {
    pub fn without_sum(self) -> Self {
        Formulas { summand: None, ..self }
    }
}

impl Subtotal {
    pub fn add_point(&mut self, point: &[Value], formulas: Formulas, interpreter: &mut Interpreter) -> Result<()> {
        interpreter.meter.tick(2)?;
        let at = |error: crate::Error| {
            error.note(|| format!("at {}", point.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")))
        };
        if let Some(filter) = formulas.filter {
            interpreter.enter(point, filter.slots);
            if !interpreter.truth(&filter.expr).map_err(at)? {
                return Ok(());
            }
        }
        self.count = &self.count + 1;
        if let Some(summand) = formulas.summand {
            interpreter.enter(point, summand.slots);
            self.sum = &self.sum + interpreter.integer(&summand.expr).map_err(at)?;
        }
        Ok(())
    }

    /// The formulas have one axis.
    pub fn add_progression(
        &mut self,
        whole: Progression,
        formulas: Formulas,
        interpreter: &mut Interpreter,
    ) -> Result<()> {
        let mut pending = vec![whole];
        while let Some(part) = pending.pop() {
            interpreter.meter.tick(64)?;
            let closed = if part.count < FEW.into() {
                Err(Obstacle::Opaque)
            } else {
                self.add_closed(&part, formulas, interpreter)
            };
            match closed {
                Ok(()) => {}
                Err(Obstacle::ChangesAt(index)) => {
                    pending.push(Progression { first: part.term(&index), count: &part.count - &index, ..part.clone() });
                    pending.push(Progression { count: index, ..part });
                }
                Err(Obstacle::Uneven(by)) if &by * FEW < part.count && by < Integer::small(1 << 20) => {
                    pending.extend((0..by.clamped(usize::MAX)).map(Integer::from).map(|offset| Progression {
                        first: part.term(&offset),
                        step: &part.step * &by,
                        count: (&part.count - offset + &by - 1).div_rem_floor(&by).0,
                    }));
                }
                Err(_) => {
                    let count = part.count.clamped(usize::MAX);
                    interpreter.meter.budget.afford(16.0 * count as f64).map_err(|error| {
                        error.note(|| "over a period, --where and --sum are summed in closed form only if they are built of sums, products, linear comparisons and division by constants".to_owned())
                    })?;
                    (0..count).try_for_each(|index| {
                        self.add_point(&[part.term(&index.into()).into()], formulas, interpreter)
                    })?;
                }
            }
        }
        Ok(())
    }

    fn add_closed(
        &mut self,
        part: &Progression,
        formulas: Formulas,
        interpreter: &mut Interpreter,
    ) -> Result<(), Obstacle> {
        let axis = Polynomial(vec![part.first.clone(), part.step.clone()]);
        let mut symbols = Symbols { variables: vec![(0, axis)], count: &part.count, interpreter, slots: 0 };
        if let Some(filter) = formulas.filter {
            symbols.slots = filter.slots;
            if !symbols.truth(&filter.expr)? {
                return Ok(());
            }
        }
        if let Some(summand) = formulas.summand {
            symbols.slots = summand.slots;
            self.sum = &self.sum + symbols.polynomial(&summand.expr)?.sum_below(&part.count);
        }
        self.count = &self.count + &part.count;
        Ok(())
    }
}

/// Why an expression is not one polynomial on a progression.
enum Obstacle {
    ChangesAt(Integer),
    Uneven(Integer),
    /// It is of another kind, or it has an error, which evaluating it will report.
    Opaque,
}

/// Coefficients, lowest first. There is at least one, and only a constant ends in 0.
#[derive(Clone)]
struct Polynomial(Vec<Integer>);

impl Polynomial {
    fn new(mut coefficients: Vec<Integer>) -> Polynomial {
        while coefficients.len() > 1 && coefficients.pop_if(|last| last.is_zero()).is_some() {}
        Polynomial(coefficients)
    }

    fn as_constant(&self) -> Option<&Integer> {
        if let [constant] = &self.0[..] { Some(constant) } else { None }
    }

    fn plus(&self, factor: i64, other: &Polynomial) -> Polynomial {
        let at = |polynomial: &Polynomial, power: usize| polynomial.0.get(power).cloned().unwrap_or_default();
        Polynomial::new(
            (0..self.0.len().max(other.0.len())).map(|power| at(self, power) + at(other, power) * factor).collect(),
        )
    }

    fn times(&self, other: &Polynomial) -> Result<Polynomial, Obstacle> {
        let mut product = vec![Integer::ZERO; self.0.len() + other.0.len() - 1];
        for (i, a) in self.0.iter().enumerate() {
            other.0.iter().enumerate().for_each(|(j, b)| product[i + j] = &product[i + j] + a * b);
        }
        if product.len() > MOST_DEGREE { Err(Obstacle::Opaque) } else { Ok(Polynomial::new(product)) }
    }

    /// By Newton's forward differences.
    fn sum_below(&self, count: &Integer) -> Integer {
        let value = |index: i64| self.0.iter().rfold(Integer::ZERO, |value, coefficient| value * index + coefficient);
        let mut differences: Vec<Integer> = (0..self.0.len() as i64).map(value).collect();
        let (mut sum, mut binomial) = (Integer::ZERO, Integer::ONE);
        for order in 0..self.0.len() as i64 {
            binomial = (binomial * (count - order)).div_rem_floor(&(order + 1).into()).0;
            sum = sum + &differences[0] * &binomial;
            differences = differences.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
        }
        sum
    }
}

struct Symbols<'s, 'a> {
    variables: Vec<(Slot, Polynomial)>,
    count: &'s Integer,
    interpreter: &'s mut Interpreter<'a>,
    slots: usize,
}

impl Symbols<'_, '_> {
    /// The sign, if it is the same at every index.
    fn sign(&self, polynomial: &Polynomial) -> Result<std::cmp::Ordering, Obstacle> {
        let (start, slope) = match &polynomial.0[..] {
            [constant] => return Ok(constant.cmp(&Integer::ZERO)),
            [start, slope] => (start, slope),
            _ => return Err(Obstacle::Opaque),
        };
        let root = (-start).div_rem_floor(slope).0;
        let cut = [&root + 1, root].into_iter().find(|cut| Integer::ZERO < *cut && cut < self.count);
        cut.map_or(Ok(start.cmp(&Integer::ZERO)), |cut| Err(Obstacle::ChangesAt(cut)))
    }

    fn closed(&mut self, expr: &Expr) -> Option<Result<Value, Obstacle>> {
        expr.free_slots().is_empty().then(|| {
            self.interpreter.enter(&[], self.slots);
            self.interpreter.value(expr).map_err(|_| Obstacle::Opaque)
        })
    }

    fn truth(&mut self, expr: &Expr) -> Result<bool, Obstacle> {
        match &expr.kind {
            _ if let Some(value) = self.closed(expr) => value?.truth().map_err(|_| Obstacle::Opaque),
            ExprKind::Not(inner) => Ok(!self.truth(inner)?),
            ExprKind::And(pair) => Ok(self.truth(&pair[0])? && self.truth(&pair[1])?),
            ExprKind::Or(pair) => Ok(self.truth(&pair[0])? || self.truth(&pair[1])?),
            ExprKind::Let(slot, pair) => self.bind(*slot, &pair[0]).and_then(|()| self.truth(&pair[1])),
            ExprKind::Compare(comparison, pair) => {
                let difference = self.polynomial(&pair[0])?.plus(-1, &self.polynomial(&pair[1])?);
                Ok(comparison.holds(self.sign(&difference)?))
            }
            ExprKind::Contains(pair) => {
                let (item, words) = (self.polynomial(&pair[0])?, pair[1].constant_words().ok_or(Obstacle::Opaque)?);
                let is_item =
                    |word: i64| self.sign(&item.plus(-1, &Polynomial(vec![word.into()]))).map(|sign| sign.is_eq());
                words.into_iter().try_fold(false, |found, word| Ok(found || is_item(word)?))
            }
            _ => Err(Obstacle::Opaque),
        }
    }

    fn bind(&mut self, slot: Slot, value: &Expr) -> Result<(), Obstacle> {
        let value = self.polynomial(value)?;
        self.variables.push((slot, value));
        Ok(())
    }

    fn polynomial(&mut self, expr: &Expr) -> Result<Polynomial, Obstacle> {
        match &expr.kind {
            _ if let Some(value) = self.closed(expr) => {
                Ok(Polynomial(vec![value?.integer().map_err(|_| Obstacle::Opaque)?.clone()]))
            }
            ExprKind::Local(slot) => self
                .variables
                .iter()
                .rfind(|known| known.0 == *slot)
                .map(|known| known.1.clone())
                .ok_or(Obstacle::Opaque),
            ExprKind::Let(slot, pair) => self.bind(*slot, &pair[0]).and_then(|()| self.polynomial(&pair[1])),
            ExprKind::If(three) => {
                self.truth(&three[0]).and_then(|holds| self.polynomial(&three[2 - usize::from(holds)]))
            }
            ExprKind::Builtin(Function::Abs, inner) => {
                let inner = self.polynomial(&inner[0])?;
                Ok(if self.sign(&inner)?.is_lt() { inner.plus(-2, &inner) } else { inner })
            }
            ExprKind::Arithmetic(operator, pair) => {
                let (left, right) = (self.polynomial(&pair[0])?, self.polynomial(&pair[1])?);
                self.arithmetic(*operator, left, right)
            }
            _ => Err(Obstacle::Opaque),
        }
    }

    fn arithmetic(&mut self, operator: Operator, left: Polynomial, right: Polynomial) -> Result<Polynomial, Obstacle> {
        match (operator, right.as_constant()) {
            (Operator::Add, _) => Ok(left.plus(1, &right)),
            (Operator::Subtract, _) => Ok(left.plus(-1, &right)),
            (Operator::Multiply, _) => left.times(&right),
            (Operator::Min | Operator::Max, _) => {
                Ok(if self.sign(&left.plus(-1, &right))?.is_lt() == (operator == Operator::Min) { left } else { right })
            }
            (Operator::Power, Some(exponent)) if let Some(times @ ..MOST_DEGREE) = exponent.to_usize() => {
                (0..times).try_fold(Polynomial(vec![Integer::ONE]), |power, _| power.times(&left))
            }
            (Operator::Divide | Operator::Remainder, Some(divisor)) if !divisor.is_zero() => {
                let common = left.0[1..].iter().fold(divisor.abs(), |common, coefficient| common.gcd(coefficient));
                if common != divisor.abs() {
                    return Err(Obstacle::Uneven(divisor.abs().div_rem_floor(&common).0));
                }
                let (quotients, remainders): (Vec<_>, Vec<_>) =
                    left.0.iter().map(|coefficient| coefficient.div_rem_floor(divisor)).unzip();
                Ok(Polynomial::new(if operator == Operator::Divide { quotients } else { remainders }))
            }
            (Operator::And, Some(mask)) if !mask.is_negative() && (mask + 1).count_ones() == 1 => {
                self.arithmetic(Operator::Remainder, left, Polynomial(vec![mask + 1]))
            }
            _ => Err(Obstacle::Opaque),
        }
    }
}
