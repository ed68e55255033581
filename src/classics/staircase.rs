use super::nim::{sizes_for, xor};
use super::{MoveTally, Theorem, heaps, with_heaps, xor_of};
use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result};
use crate::rules::Value;
use crate::rules::program::Expr;

pub(super) struct Staircase;

fn even_stairs(arguments: &[Value]) -> Result<Vec<Integer>> {
    Ok(heaps(arguments)?.into_iter().skip(1).step_by(2).collect())
}

impl Theorem for Staircase {
    fn statement(&self) -> ClassicsText {
        ClassicsText::StaircaseTheorem
    }

    fn formula(&self, arguments: &[Expr]) -> Option<Expr> {
        xor_of(self.heap_formulas(arguments)?.into_iter())
    }

    fn value(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Integer>> {
        Ok(Some(xor(&even_stairs(arguments)?)))
    }

    fn moves_to(&self, arguments: &[Value], target: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        self.resize_heaps(arguments, &sizes_for(&even_stairs(arguments)?, target), tally, meter)
    }

    fn nim_heaps(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Vec<Integer>>> {
        even_stairs(arguments).map(Some)
    }

    fn heap_formulas(&self, arguments: &[Expr]) -> Option<Vec<Expr>> {
        Some(arguments[0].written_items()?.into_iter().skip(1).step_by(2).collect())
    }

    fn resize_heaps(
        &self,
        arguments: &[Value],
        sizes: &[Integer],
        tally: &mut MoveTally,
        meter: &mut Meter,
    ) -> Result<()> {
        let stairs = heaps(arguments)?;
        for (at, size) in (1..).step_by(2).zip(sizes) {
            let moved = (size - &stairs[at]).abs();
            let from = if *size < stairs[at] { at } else { at + 1 };
            if !moved.is_zero() && stairs.get(from).is_some_and(|stair| moved <= *stair) {
                tally.add(
                    || with_heaps(&stairs, from - 1, &[&stairs[from - 1] + &moved, &stairs[from] - &moved]),
                    meter,
                )?;
            }
        }
        Ok(())
    }
}
