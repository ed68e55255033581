use super::{MoveTally, Theorem, heaps, subsets, with_heaps, xor_of};
use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result};
use crate::rules::Function;
use crate::rules::Value;
use crate::rules::program::{Expr, Operator};

pub(super) struct EmptyAndDivide;

fn pair_value(pair: &[Integer]) -> usize {
    ((&pair[0] - 1) | (&pair[1] - 1)).trailing_ones().unwrap_or(0)
}

fn total(heaps: &[Integer]) -> usize {
    heaps.chunks_exact(2).map(pair_value).fold(0, |total, value| total ^ value)
}

/// The ways to split a heap into x + 1 and y + 1 so that x | y ends in exactly `value` ones.
///
/// Below bit `value`, x and y share no zero, so they sum to 2^value - 1 + (x & y). Bit `value` is zero
/// in both, and the bits above it are free.
struct Splits {
    value: usize,
    /// x & y, below bit `value`.
    shared: Integer,
    /// The sum of x and y above bit `value`, shifted down.
    high: Integer,
}

impl Splits {
    fn new(heap: &Integer, value: usize) -> Option<Splits> {
        if value >= heap.bit_length() {
            return None;
        }
        let rest = heap - 1 - (&Integer::ONE << value);
        let high = &rest >> (value + 1);
        let shared = &rest - (&high << (value + 1));
        (!rest.is_negative() && !shared.bit(value)).then_some(Splits { value, shared, high })
    }

    /// The low bits that either x or y may have.
    fn choices(&self) -> Integer {
        ((&Integer::ONE << self.value) - 1) ^ &self.shared
    }

    fn count(&self) -> Integer {
        &(&self.high + 1) << self.choices().count_ones()
    }

    /// Every x, ascending.
    fn ascending(&self) -> impl Iterator<Item = Integer> {
        let highs = std::iter::successors(Some(Integer::ZERO), |high| (*high < self.high).then(|| high + 1));
        highs.flat_map(move |high| {
            subsets(self.choices()).map(move |chosen| (&high << (self.value + 1)) | chosen | &self.shared)
        })
    }
}

impl Theorem for EmptyAndDivide {
    fn statement(&self) -> ClassicsText {
        ClassicsText::EdTheorem
    }

    fn formula(&self, arguments: &[Expr]) -> Option<Expr> {
        let less = |heap: &Expr| heap.clone().by(Operator::Subtract, 1);
        let value = |pair: &[Expr]| less(&pair[0]).with(Operator::Or, less(&pair[1])).through(Function::TrailingOnes);
        xor_of(arguments[0].written_items()?.chunks_exact(2).map(value))
    }

    fn value(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Integer>> {
        Ok(Some(total(&heaps(arguments)?).into()))
    }

    fn moves_to(&self, arguments: &[Value], target: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        let heaps = heaps(arguments)?;
        let Some(change) = target.to_usize().map(|target| target ^ total(&heaps)) else { return Ok(()) };
        for (index, pair) in heaps.chunks_exact(2).enumerate() {
            // Of two equal heaps, keeping either is the same move.
            for kept in &pair[..if pair[0] == pair[1] { 1 } else { 2 }] {
                let Some(splits) = Splits::new(kept, pair_value(pair) ^ change) else { continue };
                tally.count(&splits.count());
                for x in splits.ascending().take(tally.room()) {
                    tally.list(with_heaps(&heaps, 2 * index, &[&x + 1, kept - x - 1]), None, meter)?;
                }
            }
        }
        Ok(())
    }
}
