//! Primes and factors. Every answer is certain: past 2^64, what trial division cannot settle is refused.

use std::sync::LazyLock;

use num_prime::nt_funcs;

use crate::base::message::EvaluationText;
use crate::base::{Budget, Cause, Error, Integer, Meter, Result};

const TRIAL_DIVISION_BOUND: u64 = 1 << 16;
const SMALL_PRIMES_BELOW: u32 = 1 << 13;
/// This many numbers are sieved at a time: they fit the cache, and take about a millisecond.
const SEGMENT: u64 = 1 << 18;

#[derive(Default)]
pub(crate) struct PrimeCache {
    primes: Vec<u64>,
    sieved: u64,
}

impl PrimeCache {
    pub fn up_to(&mut self, bound: &Integer, budget: &Budget) -> Result<&[u64]> {
        let bound = bound.saturated().min(1 << 60);
        if bound > self.sieved {
            let sieved = bound.max(2 * self.sieved).max(64);
            // The sieve, its primes, and their copy as a list.
            budget.fits((sieved as f64 * 48.0 / (sieved as f64).ln()) as usize)?;
            budget.afford(sieved as f64 * 4.0)?;
            while self.sieved < sieved {
                budget.check()?;
                let end = sieved.min(self.sieved + SEGMENT);
                self.primes.extend(sieve(self.sieved, end));
                self.sieved = end;
            }
        }
        Ok(&self.primes[..self.primes.partition_point(|&prime| prime <= bound)])
    }
}

/// The primes above `low` and up to `high`.
fn sieve(low: u64, high: u64) -> impl Iterator<Item = u64> {
    let first = low.max(1) + 1;
    let mut is_prime = vec![true; (high + 1 - first) as usize];
    for prime in nt_funcs::primes(high.isqrt() + 1) {
        let multiple = first.next_multiple_of(prime).max(prime * prime);
        is_prime.iter_mut().skip((multiple - first) as usize).step_by(prime as usize).for_each(|own| *own = false);
    }
    (first..).zip(is_prime).filter_map(|(number, is_prime)| is_prime.then_some(number))
}

pub(crate) fn is_prime(n: &Integer, meter: &mut Meter) -> Result<bool> {
    if let Some(small) = n.to_u64() {
        return Ok(nt_funcs::is_prime64(small));
    }
    if n.is_negative() {
        return Ok(false);
    }
    for divisor in 2..TRIAL_DIVISION_BOUND {
        meter.tick(n.heap_bytes() / 8)?;
        if n.modulo(divisor as usize) == 0 {
            return Ok(false);
        }
    }
    Err(too_large())
}

/// Ascending, with repeats. `n` must be positive.
pub(crate) fn factors(n: &Integer, meter: &mut Meter) -> Result<Vec<u64>> {
    let mut found = Vec::new();
    let mut rest = n.clone();
    let mut divisor = 2;
    let small = loop {
        if let Some(small) = rest.to_u64() {
            break small;
        }
        meter.tick(rest.heap_bytes() / 8)?;
        match rest.div_rem_floor(&divisor.into()) {
            (quotient, remainder) if remainder.is_zero() => {
                found.push(divisor);
                rest = quotient;
            }
            _ if divisor < TRIAL_DIVISION_BOUND => divisor += 1,
            _ => return Err(too_large()),
        }
    };
    meter.tick(small.isqrt().isqrt() as usize)?;
    if small < u64::from(SMALL_PRIMES_BELOW).pow(2) {
        return Ok(small_factors(small as u32, found));
    }
    for (prime, power) in nt_funcs::factorize64(small).into_iter().filter(|&(prime, _)| prime > 1) {
        found.extend(std::iter::repeat_n(prime, power));
    }
    Ok(found)
}

/// A table asks this for each of its cells, and at that size trial division is several times as fast.
fn small_factors(mut rest: u32, mut found: Vec<u64>) -> Vec<u64> {
    static PRIMES: LazyLock<Vec<u32>> =
        LazyLock::new(|| sieve(0, SMALL_PRIMES_BELOW.into()).map(|prime| prime as u32).collect());
    for &prime in PRIMES.iter() {
        if prime * prime > rest {
            break;
        }
        while rest.is_multiple_of(prime) {
            found.push(prime.into());
            rest /= prime;
        }
    }
    found.extend((rest > 1).then_some(u64::from(rest)));
    found
}

/// Ascending. `n` must be positive.
pub(crate) fn divisors(n: &Integer, meter: &mut Meter) -> Result<Vec<Integer>> {
    let mut divisors = vec![Integer::ONE];
    for powers in factors(n, meter)?.chunk_by(|a, b| a == b) {
        let (prime, more) = (Integer::from(powers[0]), divisors.len() * powers.len());
        meter.budget.fits(more.saturating_mul(4 * size_of::<Integer>() + n.heap_bytes()))?;
        meter.tick(more)?;
        for index in 0..more {
            divisors.push(&divisors[index] * &prime);
        }
    }
    divisors.sort_unstable();
    Ok(divisors)
}

fn too_large() -> Error {
    Error::new(Cause::Method, EvaluationText::TooLargeToFactor)
}
