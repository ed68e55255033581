//! Bounds on an integer. They saturate, and a bound that has done so says only that 128 bits may be too few.

use crate::rules::program::Operator;

pub(super) const UNBOUNDED: i128 = i128::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub fn new(low: i128, high: i128) -> Interval {
        Interval { low: low.max(-UNBOUNDED), high: high.max(-UNBOUNDED) }
    }

    pub fn up_to(high: i128) -> Interval {
        Interval::new(0, high.max(0))
    }

    pub fn magnitude(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    pub fn bits(self) -> i128 {
        (i128::BITS - self.magnitude().leading_zeros()).into()
    }

    pub fn may_be_negative(self) -> bool {
        self.low < 0
    }

    pub fn join(self, other: Interval) -> Interval {
        Interval::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// An end that has moved since `before` is taken to move for ever.
    pub fn widened(self, before: Interval) -> Interval {
        let low = if self.low < before.low { -UNBOUNDED } else { self.low };
        Interval::new(low, if self.high > before.high { UNBOUNDED } else { self.high })
    }

    /// From 0, or from as far below it if this one may be negative.
    fn reaching(self, magnitude: i128) -> Interval {
        Interval::new(if self.may_be_negative() { -magnitude } else { 0 }, magnitude)
    }

    pub fn with(self, operator: Operator, other: Interval) -> Interval {
        let (x, y) = (self, other);
        match operator {
            Operator::Add => Interval::new(x.low.saturating_add(y.low), x.high.saturating_add(y.high)),
            Operator::Subtract => Interval::new(x.low.saturating_sub(y.high), x.high.saturating_sub(y.low)),
            Operator::Multiply => {
                let times = |a: i128, b| Interval::new(a.saturating_mul(b), a.saturating_mul(b));
                times(x.low, y.low).join(times(x.low, y.high)).join(times(x.high, y.low)).join(times(x.high, y.high))
            }
            Operator::Divide if y.may_be_negative() => y.reaching(x.magnitude()),
            Operator::Divide => Interval::new(x.low.min(0).div_euclid(y.low.max(1)), x.high.max(0) / y.low.max(1)),
            Operator::Remainder if y.may_be_negative() => y.reaching(y.magnitude()),
            Operator::Remainder => Interval::up_to(y.high - 1),
            Operator::Power => x.reaching(power(x.magnitude().max(1), y.high)),
            Operator::ShiftLeft => x.reaching(x.magnitude().max(1).saturating_mul(power(2, y.high))),
            Operator::ShiftRight => x.join(Interval::up_to(0)),
            Operator::And if !y.may_be_negative() => Interval::up_to(y.high),
            Operator::And if !x.may_be_negative() => Interval::up_to(x.high),
            Operator::And | Operator::Or | Operator::Xor => {
                let all = power(2, x.join(y).bits());
                Interval::new(x.join(y).reaching(all).low, all - 1)
            }
            Operator::Min => Interval::new(x.low.min(y.low), x.high.min(y.high)),
            Operator::Max => Interval::new(x.low.max(y.low), x.high.max(y.high)),
        }
    }
}

pub(super) fn power(base: i128, exponent: i128) -> i128 {
    base.saturating_pow(exponent.clamp(0, i128::BITS.into()) as u32)
}
