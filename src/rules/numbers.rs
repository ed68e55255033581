//! Built-in functions on products, squares and Fibonacci numbers.

use std::ops::Range;

use super::program::Operator;
use crate::base::{Integer, Meter, Result};

/// By halves, since multiplying a long number by many short ones takes quadratic time.
pub(super) fn product(places: Range<usize>, factor: &dyn Fn(usize) -> Integer, meter: &mut Meter) -> Result<Integer> {
    match places.len() {
        0 => Ok(Integer::ONE),
        1 => Ok(factor(places.start)),
        length => {
            let middle = places.start + length / 2;
            let left = product(places.start..middle, factor, meter)?;
            Operator::Multiply.exactly(&left, &product(middle..places.end, factor, meter)?, meter)
        }
    }
}

/// `n` must not be negative.
pub(super) fn factorial(n: &Integer, meter: &mut Meter) -> Result<Integer> {
    let count = n.clamped(usize::MAX);
    // n! is at least (n / e)^n.
    let least_bits = count as f64 * (count as f64 / std::f64::consts::E).log2();
    meter.budget.check_bits(least_bits as usize)?;
    meter.tick(count)?;
    product(0..count, &|place| (place + 1).into(), meter)
}

pub(super) fn is_square(n: &Integer) -> bool {
    n.isqrt().pow(2) == *n
}

/// Gessel's test: a natural number n is one exactly if 5n^2 + 4 or 5n^2 - 4 is a square.
pub(super) fn is_fibonacci(n: &Integer, meter: &mut Meter) -> Result<bool> {
    let centre = n * n * 5;
    meter.tick(centre.heap_bytes())?;
    Ok(!n.is_negative() && (is_square(&(&centre + 4)) || is_square(&(centre - 4))))
}

/// The Fibonacci numbers, no two of them neighbours, whose sum is `n`, ascending. `n` must not be negative.
pub(super) fn zeckendorf(n: &Integer, meter: &mut Meter) -> Result<Vec<Integer>> {
    // There are 1.44 Fibonacci numbers for each bit. At most every other one is a term, on average half as long as `n`.
    meter.budget.fits(n.bit_length().saturating_mul(size_of::<Integer>() + n.heap_bytes() / 2))?;
    let (mut term, mut next) = (Integer::ONE, Integer::small(2));
    while next <= *n {
        meter.tick(1 + next.heap_bytes() / 8)?;
        (next, term) = (&term + &next, next);
    }
    let (mut rest, mut terms) = (n.clone(), Vec::new());
    while !rest.is_zero() {
        meter.tick(1 + next.heap_bytes() / 8)?;
        if term <= rest {
            rest = rest - &term;
            terms.push(term.clone());
        }
        (term, next) = (&next - &term, term);
    }
    terms.reverse();
    Ok(terms)
}
