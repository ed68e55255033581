use super::{Found, Theorem, heaps, with_heaps, xor_of};
use crate::base::{Integer, Meter, Result};
use crate::rules::program::Expr;
use crate::rules::{Part, Value};

pub(super) struct Bouton;

fn xor(heaps: &[Integer]) -> Integer {
    heaps.iter().fold(Integer::ZERO, |total, heap| total ^ heap)
}

/// Adds each move that brings a heap down to the size that `wanted` gives for it.
fn shrink(heaps: &[Integer], wanted: impl Fn(&Integer) -> Integer, found: &mut Found, meter: &mut Meter) -> Result<()> {
    for (at, heap) in heaps.iter().enumerate() {
        let left = wanted(heap);
        if left < *heap {
            found.add(|| with_heaps(heaps, at, &[left]), meter)?;
        }
    }
    Ok(())
}

impl Theorem for Bouton {
    fn statement(&self) -> &'static str {
        "the value of Nim is the xor of the heaps (Bouton)"
    }

    fn formula(&self, arguments: &[Expr]) -> Option<Expr> {
        xor_of(arguments[0].written_items()?.into_iter())
    }

    fn value(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Integer>> {
        Ok(Some(xor(&heaps(arguments)?)))
    }

    fn moves_to(&self, arguments: &[Value], target: &Integer, found: &mut Found, meter: &mut Meter) -> Result<()> {
        let heaps = heaps(arguments)?;
        let change = xor(&heaps) ^ target;
        shrink(&heaps, |heap| heap ^ &change, found, meter)
    }
}

/// A sum of Nim positions in misère play.
pub(crate) struct MisereNim {
    xor: Integer,
    heaps_above_one: Integer,
}

impl MisereNim {
    pub const STATEMENT: &str = "misère Nim is won like Nim, but the other way round when no heap is above 1 (Bouton)";

    pub fn new<'p>(parts: impl IntoIterator<Item = &'p Part>) -> Result<MisereNim> {
        let mut sum = MisereNim { xor: Integer::ZERO, heaps_above_one: Integer::ZERO };
        for part in parts {
            let heaps = heaps(&part.state.arguments)?;
            let above_one = heaps.iter().filter(|&heap| *heap > Integer::ONE).count();
            sum.heaps_above_one = &sum.heaps_above_one + &part.copies * Integer::from(above_one);
            if part.copies.is_odd() {
                sum.xor = &sum.xor ^ xor(&heaps);
            }
        }
        Ok(sum)
    }

    pub fn is_lost(&self) -> bool {
        self.xor == Integer::small(self.heaps_above_one.is_zero().into())
    }

    /// Adds the winning moves in one of the sum's parts.
    pub fn winning_moves(&self, arguments: &[Value], found: &mut Found, meter: &mut Meter) -> Result<()> {
        let wanted = |heap: &Integer| {
            let others_are_small = self.heaps_above_one == Integer::small((*heap > Integer::ONE).into());
            &self.xor ^ heap ^ i64::from(others_are_small)
        };
        shrink(&heaps(arguments)?, wanted, found, meter)
    }
}
