//! Operators and comparisons on symbols.

use super::{Cases, Ones, Path, Symbol, Translator, each, not_linear};
use crate::automata::{Linear, Logic};
use crate::base::{Integer, Result, Span};
use crate::rules::Value;
use crate::rules::program::{Comparison, Operator};

/// A shift is a factor, and a larger one is of no use to an automaton.
const LONGEST_SHIFT: usize = 64;

pub(super) fn shift_factor(places: &Integer) -> Option<Integer> {
    places.to_usize().filter(|&places| places <= LONGEST_SHIFT).map(|places| &Integer::ONE << places)
}

/// The cases in which a form is at least 0, and below it.
pub(super) fn by_sign(form: &Linear, path: Path) -> Cases<bool> {
    let zero = Linear::default();
    path.split([Logic::at_most(&zero, form), Logic::less(form, &zero)])
}

impl Translator<'_> {
    pub fn at_most(&mut self, left: &Symbol, right: &Symbol, span: &Span) -> Result<Logic> {
        match left.linear().zip(right.linear()) {
            Some((left, right)) => Ok(Logic::at_most(&left, &right)),
            None => self.ones_at_most(left, right)?.ok_or_else(|| not_linear(span)),
        }
    }

    pub fn equal(&mut self, left: &Symbol, right: &Symbol, span: &Span) -> Result<Logic> {
        match left.linear().zip(right.linear()) {
            Some((left, right)) => Ok(Logic::equal(&left, &right)),
            None if let Some((own, theirs)) = left.items().zip(right.items()) => {
                let pairs = own.iter().zip(&theirs).map(|(own, theirs)| self.equal(own, theirs, span));
                Ok(Logic::all(pairs.chain([Ok(Logic::truth(own.len() == theirs.len()))]).collect::<Result<Vec<_>>>()?))
            }
            None => Ok(Logic::all([self.at_most(left, right, span)?, self.at_most(right, left, span)?])),
        }
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        [x, y]: [&Symbol; 2],
        path: Path,
        span: &Span,
    ) -> Result<Cases<bool>> {
        if let (Symbol::Known(x), Symbol::Known(y)) = (x, y) {
            return Ok(match x.compare(y) {
                Ok(order) => vec![(path, comparison.holds(order))],
                Err(_) => self.fault(path, span),
            });
        }
        let (statement, is_negated) = match comparison {
            Comparison::AtMost | Comparison::Greater => (self.at_most(x, y, span)?, comparison == Comparison::Greater),
            Comparison::AtLeast | Comparison::Less => (self.at_most(y, x, span)?, comparison == Comparison::Less),
            Comparison::Equal | Comparison::Unequal => (self.equal(x, y, span)?, comparison == Comparison::Unequal),
        };
        Ok(path.split(if is_negated { [statement.not(), statement] } else { [statement.clone(), statement.not()] }))
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        [x, y]: [&Symbol; 2],
        path: Path,
        span: &Span,
    ) -> Result<Cases<Symbol>> {
        use Operator::*;
        if let Some((x, y)) = x.number().zip(y.number()) {
            let outcome = operator.exactly(x, y, &mut self.interpreter.meter).map(Value::Int);
            return self.settled(outcome, path, span);
        }
        let refusal = || not_linear(span);
        let shifted = |ones: &Ones, by: Integer| Symbol::Ones(Ones { offset: &ones.offset + by, ..ones.clone() });
        let result = match (operator, (x, x.number()), (y, y.number())) {
            (Min | Max, ..) if x.linear().is_some() || matches!(x, Symbol::Ones(_)) => {
                let chosen = |is_less: bool| if is_less == (operator == Min) { x.clone() } else { y.clone() };
                let cases = self.compare(Comparison::AtMost, [x, y], path, span)?;
                return Ok(cases.into_iter().map(|(path, is_less)| (path, chosen(is_less))).collect());
            }
            (Divide | Remainder, _, (_, Some(divisor))) if divisor.is_zero() => return Ok(self.fault(path, span)),
            (Add, (Symbol::Ones(ones), _), (_, Some(by))) | (Add, (_, Some(by)), (Symbol::Ones(ones), _)) => {
                shifted(ones, by.clone())
            }
            (Subtract, (Symbol::Ones(ones), _), (_, Some(by))) => shifted(ones, -by),
            (Remainder, (Symbol::Ones(ones), _), (_, Some(modulus))) => {
                return self.ones_modulo(ones, modulus, path, span);
            }
            (And, (_, None), (_, Some(mask))) if !mask.is_negative() && (mask + 1).count_ones() == 1 => {
                return self.arithmetic(Remainder, [x, &Symbol::Known((mask + 1).into())], path, span);
            }
            (Power, (_, Some(base)), (Symbol::Ones(ones), _)) if *base == 2.into() => {
                return self.power_of_two(ones, path, span);
            }
            (ShiftLeft, (_, Some(_)), (Symbol::Ones(ones), _)) => {
                return each(self.power_of_two(ones, path, span)?, |(path, power)| {
                    self.arithmetic(Multiply, [x, &power], path, span)
                });
            }
            (Power, ..) if let Some(amounts) = self.amounts => return self.power(amounts, [x, y], path, span),
            (ShiftLeft, (_, Some(_)), _) if let Some(amounts) = self.amounts => {
                return each(self.power(amounts, [&Symbol::Known(2.into()), y], path, span)?, |(path, power)| {
                    self.arithmetic(Multiply, [x, &power], path, span)
                });
            }
            (ShiftLeft | ShiftRight, _, (_, Some(places))) => {
                let factor = Symbol::Known(shift_factor(places).ok_or_else(refusal)?.into());
                return self.arithmetic(
                    if operator == ShiftLeft { Multiply } else { Divide },
                    [x, &factor],
                    path,
                    span,
                );
            }
            _ => {
                let (x, y) = x.linear().zip(y.linear()).ok_or_else(refusal)?;
                return self.on_forms(operator, x, y, path, span);
            }
        };
        Ok(vec![(path, result)])
    }

    fn on_forms(&mut self, operator: Operator, x: Linear, y: Linear, path: Path, span: &Span) -> Result<Cases<Symbol>> {
        let result = match (operator, x.as_number(), y.as_number()) {
            (Operator::Add, ..) => &x + &y,
            (Operator::Subtract, ..) => &x - &y,
            (Operator::Multiply, Some(factor), _) => &y * factor,
            (Operator::Multiply, _, Some(factor)) => &x * factor,
            (Operator::Divide, _, Some(divisor)) if !divisor.is_negative() => {
                return Ok(self.quotient(&x, divisor, path));
            }
            (Operator::Remainder, _, Some(divisor)) if !divisor.is_negative() => {
                return Ok(self.remainder(&x, divisor, path));
            }
            (Operator::Remainder, _, None) if let Some(amounts) = self.amounts => {
                return self.remainder_by_amount(amounts, [&x, &y], path, span);
            }
            (Operator::And | Operator::Or | Operator::Xor, ..) => return self.bitwise(operator, [x, y], path),
            _ => return Err(not_linear(span)),
        };
        Ok(vec![(path, Symbol::of(result))])
    }

    pub(super) fn quotient(&mut self, form: &Linear, divisor: &Integer, path: Path) -> Cases<Symbol> {
        let size = Linear::track(self.new_track());
        let case = |(path, is_natural): (Path, bool)| {
            let quotient = &size * if is_natural { 1 } else { -1 };
            let rest = form - &(&quotient * divisor);
            let path = path.assuming(Logic::at_most(&Linear::default(), &rest))?;
            Some((path.assuming(Logic::less(&rest, &Linear::number(divisor.clone())))?, Symbol::Linear(quotient)))
        };
        by_sign(form, path).into_iter().filter_map(case).collect()
    }

    pub(super) fn remainder(&mut self, form: &Linear, divisor: &Integer, mut path: Path) -> Cases<Symbol> {
        let rest = Linear::track(self.new_track());
        path.given.extend([
            Logic::less(&rest, &Linear::number(divisor.clone())),
            Logic::multiple(form - &rest, divisor.clone()),
        ]);
        vec![(path, Symbol::Linear(rest))]
    }
}
