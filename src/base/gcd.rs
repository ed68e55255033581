//! The greatest common divisor of huge numbers, in rounds that the budget can end.

use super::{Integer, Meter, Result};

/// Up to here the library's own method, which is quadratic and cannot be stopped, takes about a millisecond.
const MOST_DIRECT_BITS: usize = 1 << 15;
/// Euclid's steps on this many leading bits shorten both numbers by half as many.
const LEADING_BITS: usize = 1 << 13;

/// A remainder in Euclid's algorithm, and the factors that make it from the two numbers at the start.
struct Remainder {
    value: Integer,
    of_larger: Integer,
    of_smaller: Integer,
}

pub(crate) fn gcd_within(a: &Integer, b: &Integer, meter: &mut Meter) -> Result<Integer> {
    let (mut larger, mut smaller) = ordered(a.abs(), b.abs());
    loop {
        meter.tick(larger.heap_bytes())?;
        if smaller.bit_length() <= MOST_DIRECT_BITS {
            return Ok(larger.gcd(&smaller));
        }
        let rest = larger.div_rem_floor(&smaller).1;
        (larger, smaller) = shortened(&smaller, &rest);
    }
}

fn ordered(a: Integer, b: Integer) -> (Integer, Integer) {
    if a >= b { (a, b) } else { (b, a) }
}

/// Lehmer's idea. Each step can be undone in integers, so the common divisors stay even where the leading bits mislead.
fn shortened(larger: &Integer, smaller: &Integer) -> (Integer, Integer) {
    let dropped = larger.bit_length() - LEADING_BITS;
    let mut earlier = Remainder { value: larger >> dropped, of_larger: Integer::ONE, of_smaller: Integer::ZERO };
    let mut later = Remainder { value: smaller >> dropped, of_larger: Integer::ZERO, of_smaller: Integer::ONE };
    while later.value.bit_length() > LEADING_BITS / 2 {
        let (quotient, value) = earlier.value.div_rem_floor(&later.value);
        let of_larger = &earlier.of_larger - &quotient * &later.of_larger;
        let of_smaller = &earlier.of_smaller - &quotient * &later.of_smaller;
        earlier = std::mem::replace(&mut later, Remainder { value, of_larger, of_smaller });
    }
    let whole = |row: Remainder| (row.of_larger * larger + row.of_smaller * smaller).abs();
    ordered(whole(earlier), whole(later))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Budget;

    #[test]
    fn rounds_agree_with_the_library() {
        let (mut rng, budget) = (fastrand::Rng::with_seed(0), Budget::default());
        let mut number = |most_bytes: usize| {
            let bytes: Vec<u8> = (0..rng.usize(1..most_bytes)).map(|_| rng.u8(..)).collect();
            Integer::from_bytes(&bytes)
        };
        for _ in 0..12 {
            let common = number(6000);
            let (a, b) = (number(9000) * &common, number(9000) * &common);
            for b in [b, a.clone(), &a + &common, Integer::ZERO] {
                assert!(gcd_within(&a, &b, &mut Meter::new(&budget)).unwrap() == a.gcd(&b));
            }
        }
    }

    #[test]
    fn the_budget_ends_the_rounds() {
        let (a, b) = (Integer::small(3).pow(200_000), Integer::small(5).pow(140_000));
        assert!(gcd_within(&a, &b, &mut Meter::new(&Budget::default().trial(200_000))).is_err());
    }
}
