use super::{Constant, MoveTally, Theorem, heaps, is_axis, with_heaps, xor_of};
use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result};
use crate::rules::Value;
use crate::rules::program::Expr;

pub(super) struct Bouton;

pub(super) fn xor(heaps: &[Integer]) -> Integer {
    heaps.iter().fold(Integer::ZERO, |total, heap| total ^ heap)
}

/// For each heap, the size that would give all of them the xor `target`.
pub(super) fn sizes_for(heaps: &[Integer], target: &Integer) -> Vec<Integer> {
    let change = xor(heaps) ^ target;
    heaps.iter().map(|heap| heap ^ &change).collect()
}

impl Theorem for Bouton {
    fn statement(&self) -> ClassicsText {
        ClassicsText::NimTheorem
    }

    fn formula(&self, arguments: &[Expr]) -> Option<Expr> {
        xor_of(self.heap_formulas(arguments)?.into_iter())
    }

    fn period(&self, arguments: &[Expr], constant: &mut Constant) -> Option<[Integer; 3]> {
        let (axes, others): (Vec<Expr>, Vec<Expr>) = self.heap_formulas(arguments)?.into_iter().partition(is_axis);
        let others: Vec<Integer> =
            others.iter().map(|heap| constant(heap).filter(|heap| !heap.is_negative())).collect::<Option<_>>()?;
        let length = &Integer::ONE << xor(&others).bit_length();
        (axes.len() == 1).then(|| [length.clone(), Integer::ZERO, length])
    }

    fn value(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Integer>> {
        Ok(Some(xor(&heaps(arguments)?)))
    }

    fn moves_to(&self, arguments: &[Value], target: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        self.resize_heaps(arguments, &sizes_for(&heaps(arguments)?, target), tally, meter)
    }

    fn nim_heaps(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Vec<Integer>>> {
        heaps(arguments).map(Some)
    }

    fn only_shrinks_heaps(&self) -> bool {
        true
    }

    fn heap_formulas(&self, arguments: &[Expr]) -> Option<Vec<Expr>> {
        arguments[0].written_items()
    }

    fn resize_heaps(
        &self,
        arguments: &[Value],
        sizes: &[Integer],
        tally: &mut MoveTally,
        meter: &mut Meter,
    ) -> Result<()> {
        let heaps = heaps(arguments)?;
        let mut smaller = sizes.iter().enumerate().filter(|(at, size)| **size < heaps[*at]);
        smaller.try_for_each(|(at, size)| tally.add(|| with_heaps(&heaps, at, std::slice::from_ref(size)), meter))
    }
}
