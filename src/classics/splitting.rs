use super::{MoveTally, Theorem, heaps, with_heaps, xor_of};
use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result};
use crate::rules::Value;
use crate::rules::program::{Expr, Operator};

pub(super) struct Splitting;

/// The value of a bean with `after` bottles after it: 0, then the numbers with an odd count of ones.
fn bean(after: usize) -> usize {
    after.checked_sub(1).map_or(0, |index| 2 * index + usize::from(index.count_ones() % 2 == 0))
}

fn bottles_after(value: usize) -> Option<usize> {
    Some(if value == 0 { 0 } else { value / 2 + 1 }).filter(|&after| bean(after) == value)
}

fn total(beans: &[Integer]) -> usize {
    beans.iter().rev().enumerate().filter(|(_, count)| count.is_odd()).fold(0, |total, (after, _)| total ^ bean(after))
}

impl Theorem for Splitting {
    fn statement(&self) -> ClassicsText {
        ClassicsText::SplittingTheorem
    }

    fn formula(&self, arguments: &[Expr]) -> Option<Expr> {
        let value =
            |(after, count): (usize, Expr)| count.by(Operator::Remainder, 2).by(Operator::Multiply, bean(after));
        xor_of(arguments[0].written_items()?.into_iter().rev().enumerate().skip(1).map(value))
    }

    fn value(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Integer>> {
        Ok(Some(total(&heaps(arguments)?).into()))
    }

    fn moves_to(&self, arguments: &[Value], target: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        let beans = heaps(arguments)?;
        let (Some(target), Some(last)) = (target.to_usize(), beans.len().checked_sub(1)) else { return Ok(()) };
        let change = total(&beans) ^ target;
        for i in (0..last).filter(|&i| !beans[i].is_zero()) {
            meter.tick(last - i)?;
            for j in i + 1..=last {
                let third = bottles_after(change ^ bean(last - i) ^ bean(last - j));
                let Some(k) = third.filter(|&after| after <= last - j).map(|after| last - after) else { continue };
                tally.count(&Integer::ONE);
                if !tally.is_full() {
                    let mut left = beans.clone();
                    left[i] = &left[i] - 1;
                    left[j] = &left[j] + 1;
                    left[k] = &left[k] + 1;
                    tally.list(with_heaps(&left, 0, &[]), Some(Value::List([i, j, k].into_iter().collect())), meter)?;
                }
            }
        }
        Ok(())
    }
}
