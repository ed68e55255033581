//! Machine code for the operators. Where a result could overflow or be an error, the interpreter takes the cell.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};

use super::emitter::{Emitter, Word};
use super::interface::Status;
use super::runtime::{self, NO_WORD};
use crate::rules::Function;
use crate::rules::program::Operator;

/// Below this, the square root of a double rounds down to the integer square root.
const EXACT_ROOTS: i64 = 1 << 50;

impl Emitter<'_> {
    pub fn arithmetic(&mut self, operator: Operator, a: Word, b: Word) -> Word {
        match operator {
            Operator::Add | Operator::Subtract | Operator::Multiply => self.ring(operator, &a, &b),
            Operator::Divide => self.divide(a, b).0,
            Operator::Remainder => self.divide(a, b).1,
            Operator::And | Operator::Or | Operator::Xor => self.bitwise(operator, &a, &b),
            Operator::Min => {
                let value = self.builder.ins().smin(a.value, b.value);
                let ceilings = [a.upper_forms(), b.upper_forms()].concat();
                Word { ceilings, ..Word::within(value, a.low.min(b.low), a.high.min(b.high)) }
            }
            Operator::Max => {
                Word::within(self.builder.ins().smax(a.value, b.value), a.low.max(b.low), a.high.max(b.high))
            }
            Operator::ShiftLeft => {
                let places = self.require(b, 0, 62);
                let one = self.constant(1).value;
                let factor =
                    Word::within(self.builder.ins().ishl(one, places.value), 1 << places.low, 1 << places.high);
                self.ring(Operator::Multiply, &a, &factor)
            }
            Operator::ShiftRight => {
                let places = self.require(b, 0, 63);
                Word::within(self.builder.ins().sshr(a.value, places.value), a.low.min(0), a.high.max(0))
            }
            Operator::Power => self.power(a, b),
        }
    }

    fn ring(&mut self, operator: Operator, a: &Word, b: &Word) -> Word {
        let apply = |x: i64, y: i64| match operator {
            Operator::Add => i128::from(x) + i128::from(y),
            Operator::Subtract => i128::from(x) - i128::from(y),
            _ => i128::from(x) * i128::from(y),
        };
        let mut corners = [apply(a.low, b.low), apply(a.low, b.high), apply(a.high, b.low), apply(a.high, b.high)];
        corners.sort_unstable();
        let [low, high] = [corners[0], corners[3]].map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        let instruction = self.builder.ins();
        let value = if corners[0] == low.into() && corners[3] == high.into() {
            match operator {
                Operator::Add => instruction.iadd(a.value, b.value),
                Operator::Subtract => instruction.isub(a.value, b.value),
                _ => instruction.imul(a.value, b.value),
            }
        } else {
            let (value, overflows) = match operator {
                Operator::Add => instruction.sadd_overflow(a.value, b.value),
                Operator::Subtract => instruction.ssub_overflow(a.value, b.value),
                _ => instruction.smul_overflow(a.value, b.value),
            };
            let target = self.exit(Status::Interpret);
            self.leave_if(overflows, target);
            value
        };
        let form = a.form.as_ref().zip(b.form.as_ref()).and_then(|(x, y)| match operator {
            Operator::Add => x.plus(1, y),
            Operator::Subtract => x.minus(y),
            _ => x.as_number().map_or_else(|| x.times(y.as_number()?), |factor| y.times(factor)),
        });
        self.refined(Word { form, ..Word::within(value, low, high) })
    }

    /// The quotient and the remainder. Whichever is not used costs nothing.
    fn divide(&mut self, a: Word, b: Word) -> (Word, Word) {
        let b = self.require(b, 1, i64::MAX);
        let quotient = match b.as_constant() {
            Some(divisor) if divisor.count_ones() == 1 => {
                self.builder.ins().sshr_imm_s(a.value, i64::from(divisor.ilog2()))
            }
            _ if a.low >= 0 => self.divide_natural(a.value, a.high, &b),
            _ => {
                // For negative a, floor(a / b) = ~(~a / b).
                let sign = self.builder.ins().sshr_imm_s(a.value, 63);
                let natural = self.builder.ins().bxor(a.value, sign);
                let quotient = self.divide_natural(natural, a.high.max(!a.low), &b);
                self.builder.ins().bxor(quotient, sign)
            }
        };
        let remainder = match b.as_constant() {
            Some(divisor) if divisor.count_ones() == 1 => self.builder.ins().band_imm_s(a.value, divisor - 1),
            _ => {
                let whole = self.builder.ins().imul(quotient, b.value);
                self.builder.ins().isub(a.value, whole)
            }
        };
        let low = a.low.div_euclid(if a.low < 0 { b.low } else { b.high });
        let high = a.high.div_euclid(if a.high < 0 { b.high } else { b.low });
        let ceilings = if a.low >= 0 { a.upper_forms() } else { Vec::new() };
        (Word { ceilings, ..Word::within(quotient, low, high) }, Word::within(remainder, 0, b.high - 1))
    }

    fn divide_natural(&mut self, a: Value, most: i64, b: &Word) -> Value {
        if most.max(b.high) >= 1 << 31 {
            return self.builder.ins().udiv(a, b.value);
        }
        if let Some(divisor) = b.as_constant() {
            // The reciprocal, rounded up, errs by less than 1 / divisor over 31 bits.
            let shift = 32 + i64::from(divisor.ilog2());
            let scaled = self.builder.ins().imul_imm_s(a, (1 << shift) / divisor + 1);
            return self.builder.ins().ushr_imm_s(scaled, shift);
        }
        let [a, b] = [a, b.value].map(|value| self.builder.ins().ireduce(I32, value));
        let quotient = self.builder.ins().udiv(a, b);
        self.builder.ins().uextend(I64, quotient)
    }

    /// Whether `divisor` divides `a`, by one multiplication where the ranges allow it.
    pub fn divides(&mut self, divisor: i64, a: &Word) -> Option<Value> {
        let range = 0..=i64::from(u32::MAX);
        (divisor > 2 && [divisor, a.low, a.high].iter().all(|number| range.contains(number))).then(|| {
            let reciprocal = (u64::MAX / divisor as u64 + 1) as i64;
            let fraction = self.builder.ins().imul_imm_s(a.value, reciprocal);
            self.builder.ins().icmp_imm_s(IntCC::UnsignedLessThan, fraction, reciprocal)
        })
    }

    fn bitwise(&mut self, operator: Operator, a: &Word, b: &Word) -> Word {
        let value = match operator {
            Operator::And => self.builder.ins().band(a.value, b.value),
            Operator::Or => self.builder.ins().bor(a.value, b.value),
            _ => self.builder.ins().bxor(a.value, b.value),
        };
        let natural_high = [a, b].iter().filter(|word| word.low >= 0).map(|word| word.high).min();
        if let (Operator::And, Some(high)) = (operator, natural_high) {
            return Word::within(value, 0, high);
        }
        let magnitude = [a.high, b.high, !a.low, !b.low, 0].into_iter().max().unwrap_or(i64::MAX);
        let all_ones = u64::MAX.checked_shr(magnitude.leading_zeros()).unwrap_or(0) as i64;
        Word::within(value, if a.low.min(b.low) >= 0 { 0 } else { !all_ones }, all_ones)
    }

    fn power(&mut self, base: Word, exponent: Word) -> Word {
        let one = self.constant(1);
        match (base.as_constant(), exponent.as_constant()) {
            (Some(2), _) => self.arithmetic(Operator::ShiftLeft, one, exponent),
            (_, Some(times @ 0..=8)) => {
                (0..times).fold(one, |product, _| self.ring(Operator::Multiply, &product, &base))
            }
            _ => self.call_on_words(runtime::power as *const (), &[base.value, exponent.value]),
        }
    }

    pub fn call_on_words(&mut self, function: *const (), arguments: &[Value]) -> Word {
        let value = self.call(function, arguments);
        self.interpret_when(value, IntCC::Equal, NO_WORD);
        Word::unknown(value)
    }

    /// A function from one integer to another.
    pub fn function(&mut self, function: Function, a: Word) -> Word {
        let least = match function {
            Function::Abs => -i64::MAX,
            Function::TrailingZeros => 1,
            _ => 0,
        };
        let a = self.require(a, least, i64::MAX);
        let count = match function {
            Function::Abs => return Word::within(self.builder.ins().iabs(a.value), 0, a.high.max(-a.low)),
            Function::Isqrt => return self.square_root(&a),
            Function::Popcount => self.builder.ins().popcnt(a.value),
            Function::TrailingZeros => self.builder.ins().ctz(a.value),
            Function::TrailingOnes => {
                let flipped = self.builder.ins().bnot(a.value);
                self.builder.ins().ctz(flipped)
            }
            _ => {
                let (bits, zeros) = (self.constant(64).value, self.builder.ins().clz(a.value));
                self.builder.ins().isub(bits, zeros)
            }
        };
        Word::within(count, 0, i64::from(64 - a.high.leading_zeros()))
    }

    fn square_root(&mut self, a: &Word) -> Word {
        let value = if a.high < EXACT_ROOTS {
            let real = self.builder.ins().fcvt_from_sint(F64, a.value);
            let root = self.builder.ins().sqrt(real);
            self.builder.ins().fcvt_to_sint_sat(I64, root)
        } else {
            self.call(runtime::isqrt as *const (), &[a.value])
        };
        Word { ceilings: a.upper_forms(), ..Word::within(value, a.low.isqrt(), a.high.isqrt()) }
    }
}
