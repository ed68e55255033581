//! The operators on integers.

use crate::base::message::EvaluationText;
use crate::base::{Error, Integer, Meter, Result, abridged};
use crate::rules::program::Operator;

impl Operator {
    /// `None` if the result is an error or needs more than a machine word.
    #[inline(always)]
    pub fn on_words(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Operator::Add => a.checked_add(b),
            Operator::Subtract => a.checked_sub(b),
            Operator::Multiply => a.checked_mul(b),
            Operator::Divide => (b > 0).then(|| a.div_euclid(b)),
            Operator::Remainder => (b > 0).then(|| a.rem_euclid(b)),
            Operator::Power => a.checked_pow(u32::try_from(b).ok()?),
            Operator::And => Some(a & b),
            Operator::Or => Some(a | b),
            Operator::Xor => Some(a ^ b),
            Operator::ShiftLeft => ((0..63).contains(&b) && a << b >> b == a).then(|| a << b),
            Operator::ShiftRight => (b >= 0).then(|| a >> b.min(63)),
            Operator::Min => Some(a.min(b)),
            Operator::Max => Some(a.max(b)),
        }
    }

    /// Sizes are checked and paid for before the work is done.
    pub fn exactly(self, a: &Integer, b: &Integer, meter: &mut Meter) -> Result<Integer> {
        let budget = meter.budget;
        meter.tick(a.heap_bytes() + b.heap_bytes())?;
        let result = match self {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => {
                budget.check_bits((a.bit_length() + b.bit_length()).saturating_sub(1))?;
                a * b
            }
            Operator::Divide | Operator::Remainder if b.is_zero() => {
                return Err(Error::invalid(EvaluationText::DivisionByZero).hint(EvaluationText::GuardIt));
            }
            Operator::Divide => a.div_rem_floor(b).0,
            Operator::Remainder => a.div_rem_floor(b).1,
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
            Operator::Min => a.min(b).clone(),
            Operator::Max => a.max(b).clone(),
            Operator::Power | Operator::ShiftLeft | Operator::ShiftRight if b.is_negative() => {
                let number = abridged(b.to_string());
                let message = match self {
                    Operator::Power => EvaluationText::NegativeExponent { number },
                    _ => EvaluationText::NegativeShift { number },
                };
                return Err(Error::invalid(message).hint(EvaluationText::NoFractions));
            }
            Operator::Power if a.bit_length() <= 1 => a.pow(if b.is_zero() { 0 } else { 2 - usize::from(b.is_odd()) }),
            Operator::Power => {
                let exponent = b.clamped(usize::MAX);
                let bits = exponent.saturating_mul(a.bit_length() - 1);
                budget.check_bits(bits)?;
                meter.tick(bits / 8)?;
                a.pow(exponent)
            }
            Operator::ShiftLeft if a.is_zero() => Integer::ZERO,
            Operator::ShiftLeft => {
                let places = b.clamped(usize::MAX);
                budget.check_bits(places.saturating_add(a.bit_length()))?;
                a << places
            }
            Operator::ShiftRight => a >> b.clamped(usize::MAX),
        };
        budget.check_bits(result.bit_length())?;
        meter.tick(result.heap_bytes())?;
        Ok(result)
    }
}
