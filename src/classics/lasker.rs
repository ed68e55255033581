use super::{Constant, MoveTally, Theorem, is_axis, subsets};
use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result};
use crate::rules::Value;
use crate::rules::program::{Expr, Operator};

pub(super) struct Lasker;

/// What a positive heap's value is above it, by its remainder mod 4.
const SHIFTS: [i64; 4] = [-1, 0, 0, 1];

/// It is its own inverse.
fn value(heap: &Integer) -> Integer {
    if heap.is_zero() { Integer::ZERO } else { heap + SHIFTS[heap.modulo(4)] }
}

/// The splits whose first part has a given remainder mod 4. Their two values have a known sum and a known xor, so the
/// first is `fixed` with any of the bits `free`.
fn splits(heap: &Integer, remainder: usize, target: &Integer) -> Option<(Integer, Integer)> {
    let sum = heap + SHIFTS[remainder] + SHIFTS[(heap - remainder as i64).modulo(4)];
    let (twice, low) = (sum - target, Integer::from(remainder as i64 + SHIFTS[remainder]) & 3);
    let shared = &twice >> 1;
    let fits = !twice.is_negative() && !twice.is_odd() && (&shared & target).is_zero();
    (fits && (&low | target) & 3 == (&shared | target) & 3).then(|| (shared | low, target ^ (target & 3)))
}

impl Theorem for Lasker {
    fn statement(&self) -> ClassicsText {
        ClassicsText::LaskerTheorem
    }

    fn formula(&self, arguments: &[Expr]) -> Option<Expr> {
        let shift = arguments[0].clone().by(Operator::Remainder, 4).picking(SHIFTS);
        Some(arguments[0].clone().with(Operator::Add, shift).by(Operator::Max, 0))
    }

    fn period(&self, arguments: &[Expr], _: &mut Constant) -> Option<[Integer; 3]> {
        is_axis(&arguments[0]).then(|| [4, 1, 4].map(Integer::small))
    }

    fn value(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Integer>> {
        Ok(Some(value(arguments[0].integer()?)))
    }

    fn moves_to(&self, arguments: &[Value], target: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        let heap = arguments[0].integer()?;
        if value(target) < *heap {
            tally.add(|| vec![value(target).into()], meter)?;
        }
        // Of two different values, the first is taken to lack the top bit of their xor, so each split is met once.
        let top = &(&Integer::ONE << target.bit_length()) >> 1;
        for (fixed, free) in (0..4).filter_map(|remainder| splits(heap, remainder, target)) {
            if !(&fixed & &top).is_zero() {
                continue;
            }
            let free = &free ^ (&free & &top);
            // The value 0 is that of no heap with a remainder of 3.
            let skipped = usize::from(fixed.is_zero());
            tally.count(&((&Integer::ONE << free.count_ones()) - skipped as i64));
            for chosen in subsets(free).skip(skipped).take(tally.room()) {
                let part = value(&(chosen | &fixed));
                let smaller = (heap - &part).min(part);
                tally.list_heaps([smaller.clone(), heap - smaller], meter)?;
            }
        }
        Ok(())
    }
}
