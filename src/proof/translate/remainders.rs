//! Dividing by an unknown number, as a law with a period in the parameters does. A remainder such as `n % (m + 1)` is
//! not linear, so it is read from a track of its own, which follows the axes. Others are derived from those.

use std::ops::RangeInclusive;

use super::{Cases, Path, Symbol, Translator, each, not_linear};
use crate::automata::{Linear, Logic, Track};
use crate::base::{Result, Span};
use crate::rules::program::{Comparison, Expr, ExprKind, Operator};

/// A quotient is split into these cases. Any other is a fault.
const QUOTIENTS: RangeInclusive<i64> = -2..=5;
/// One residue serves for the moduli that divide its own up to so many times.
const LARGEST_RATIO: i64 = 4;
/// Each takes a track in every automaton.
const MOST_RESIDUES: usize = 3;

/// The dividend modulo the modulus, or 0 where the modulus is not positive. Both are forms in the axes.
#[derive(Clone, PartialEq)]
pub(in crate::proof) struct Residue {
    pub dividend: Linear,
    pub modulus: Linear,
}

#[derive(Clone)]
pub(in crate::proof) struct Residues {
    pub axes: usize,
    /// Each stands on the next track after the axes.
    pub list: Vec<Residue>,
    /// Whether a remainder that none of them gives is added to them.
    pub may_grow: bool,
    is_in_divisor: bool,
}

impl Residue {
    fn gives(&self, other: &Residue) -> bool {
        self.dividend == other.dividend && (1..=LARGEST_RATIO).any(|ratio| &other.modulus * ratio == self.modulus)
    }
}

impl Residues {
    pub fn none(axes: usize) -> Residues {
        Residues { axes, list: Vec::new(), may_grow: true, is_in_divisor: false }
    }

    /// Without those that another gives, and closed to new ones.
    pub fn settled(self) -> Residues {
        let is_needed = |own: &&Residue| self.list.iter().all(|other| other == *own || !other.gives(own));
        Residues { list: self.list.iter().filter(is_needed).cloned().collect(), may_grow: false, ..self }
    }

    pub fn tracks(&self) -> usize {
        self.axes + self.list.len()
    }

    /// Each with the track that holds it.
    pub fn each(&self) -> impl Iterator<Item = (&Residue, Linear)> {
        self.list.iter().zip((self.axes as Track..).map(Linear::track))
    }

    /// A form that leaves the same remainder as the dividend, and is likely to be within a few moduli of it.
    fn reduced(&mut self, dividend: &Linear, modulus: &Linear) -> Linear {
        // What the modulus is made of is small beside it, as a rule.
        let large = dividend.terms().filter(|(track, _)| modulus.coefficient(*track).is_zero());
        let large = large.fold(Linear::default(), |sum, (track, factor)| &sum + &(&Linear::track(track) * factor));
        let wanted = Residue { dividend: large.clone(), modulus: modulus.clone() };
        let is_on_axes = large.tracks().chain(modulus.tracks()).all(|track| (track as usize) < self.axes);
        let is_new = is_on_axes && large.as_number().is_none() && !self.list.iter().any(|own| own.gives(&wanted));
        if is_new && self.may_grow && self.list.len() < MOST_RESIDUES {
            self.list.push(wanted.clone());
        }
        match self.each().find(|(own, _)| own.gives(&wanted)) {
            Some((_, rest)) => &(dividend - &large) + &rest,
            None => dividend.clone(),
        }
    }
}

/// The two sides of a quotient whose divisor is not a constant.
fn as_quotient(expr: &Expr) -> Option<&[Expr; 2]> {
    match &expr.kind {
        ExprKind::Arithmetic(Operator::Divide, pair) if pair[1].constant().is_none() => Some(pair),
        _ => None,
    }
}

impl Translator<'_> {
    /// `x / m < 2` as `x < 2 * m`, and so on.
    pub(super) fn without_quotient(&self, comparison: Comparison, [left, right]: &[Expr; 2]) -> Option<Expr> {
        let ([dividend, divisor], number) = self.residues.as_ref().and(as_quotient(left).zip(right.small()))?;
        let is_below =
            |times: i64| dividend.clone().compared(Comparison::Less, divisor.clone().by(Operator::Multiply, times));
        let (is_less, is_at_most) = (is_below(number), is_below(number.checked_add(1)?));
        let plainer = match comparison {
            Comparison::Less => is_less,
            Comparison::AtMost => is_at_most,
            Comparison::AtLeast => is_less.negated(),
            Comparison::Greater => is_at_most.negated(),
            Comparison::Equal => is_at_most.and(is_less.negated()),
            Comparison::Unequal => is_less.or(is_at_most.negated()),
        };
        Some(plainer.only_if(divisor.clone().compared(Comparison::Greater, Expr::literal(0)), &left.span))
    }

    pub(super) fn divided(
        &mut self,
        operator: Operator,
        [x, y]: &[Expr; 2],
        path: Path,
        span: &Span,
    ) -> Result<Cases<Symbol>> {
        if let (Operator::Remainder, Some([dividend, divisor]), Some(count @ 1..=LARGEST_RATIO)) =
            (operator, as_quotient(x), y.small())
        {
            let longer = divisor.clone().by(Operator::Multiply, count);
            let within = Expr::arithmetic(Operator::Remainder, dividend.clone(), longer, span);
            return self.value(&Expr::arithmetic(Operator::Divide, within, divisor.clone(), span), path);
        }
        each(self.value(x, path)?, |(path, dividend)| {
            let was_in_divisor = self.enter_divisor(true);
            let divisors = self.value(y, path);
            self.enter_divisor(was_in_divisor);
            each(divisors?, |(path, divisor)| match (dividend.linear(), &divisor) {
                (Some(form), Symbol::Linear(modulus)) => Ok(self.by_unknown(operator, [&form, modulus], path, span)),
                // A modulus such as `2 * b + b % 2` must be a form in the axes, so it gets a case for each remainder.
                (Some(form), _) if was_in_divisor && operator == Operator::Remainder => {
                    let count = y.small().filter(|count| (1..=LARGEST_RATIO).contains(count));
                    let count = count.ok_or_else(|| not_linear(span))?;
                    let case = |rest: i64| {
                        let path = path.clone().assuming(Logic::multiple(form.clone() + -rest, count.into()))?;
                        Some((path, Symbol::Known(rest.into())))
                    };
                    Ok((0..count).filter_map(case).collect())
                }
                _ => self.arithmetic(operator, [&dividend, &divisor], path, span),
            })
        })
    }

    /// Returns what held before.
    fn enter_divisor(&mut self, is_inside: bool) -> bool {
        self.residues.as_mut().is_some_and(|residues| std::mem::replace(&mut residues.is_in_divisor, is_inside))
    }

    fn by_unknown(
        &mut self,
        operator: Operator,
        [dividend, modulus]: [&Linear; 2],
        path: Path,
        span: &Span,
    ) -> Cases<Symbol> {
        let form = match &mut self.residues {
            Some(residues) if operator == Operator::Remainder => residues.reduced(dividend, modulus),
            _ => dividend.clone(),
        };
        let is_between = |low: i64, high: i64| {
            Logic::all([Logic::at_most(&(modulus * low), &form), Logic::less(&form, &(modulus * (high + 1)))])
        };
        let is_held =
            self.residues.iter().flat_map(Residues::each).any(|(own, rest)| own.modulus == *modulus && rest == form);
        let quotients = if is_held { 0..=0 } else { QUOTIENTS };
        // No number lies between the two ends unless the modulus is positive.
        let Some(path) = self.requiring(path, is_between(*quotients.start(), *quotients.end()), span) else {
            return Vec::new();
        };
        let case = |quotient: i64| {
            let result =
                if operator == Operator::Divide { Linear::number(quotient) } else { &form - &(modulus * quotient) };
            Some((path.clone().assuming(is_between(quotient, quotient))?, Symbol::of(result)))
        };
        quotients.filter_map(case).collect()
    }
}
