//! What each part gives on one example, in machine words. `None` stands for an error, such as the least of no items.
//! A guess is only proposed by this; the interpreter has the last word on its text.

use super::syntax::{Fold, Function, ItemMap, ItemTest, Measure, Operand, Operation, Pairing, Pick, Reshaping};
use crate::discover::lists::subject::length_of;
use crate::rules::Value;

/// Trial division is for the small items of examples.
const LARGEST_FACTORED: i64 = 1 << 24;

/// The value of each integer axis, by the number of the axis.
pub(super) type Parameters<'a> = &'a [i64];

impl Operation {
    #[inline]
    pub(super) fn of(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Operation::Plus => a.checked_add(b),
            Operation::Minus => a.checked_sub(b),
            Operation::Times => a.checked_mul(b),
            Operation::Over => (b > 0).then(|| a.div_euclid(b)),
            Operation::Modulo => (b > 0).then(|| if b == 2 { a & 1 } else { a.rem_euclid(b) }),
            Operation::Xor => Some(a ^ b),
            Operation::Least => Some(a.min(b)),
            Operation::Greatest => Some(a.max(b)),
        }
    }
}

impl Function {
    #[inline]
    pub(super) fn of(self, a: i64) -> Option<i64> {
        match self {
            _ if a < 0 => None,
            Function::Root => Some(a.isqrt()),
            Function::Popcount => Some(a.count_ones().into()),
            Function::BitLength => Some((i64::BITS - a.leading_zeros()).into()),
            Function::TrailingZeros => (a > 0).then(|| a.trailing_zeros().into()),
            Function::LowestBit => Some(a & -a),
            Function::PrimeFactors => (1..=LARGEST_FACTORED).contains(&a).then(|| count_prime_factors(a)),
            Function::Pairs => Some(a.checked_mul(a - 1)? / 2),
            Function::PowerOfTwo => (a < 62).then(|| 1 << a),
        }
    }
}

fn count_prime_factors(mut rest: i64) -> i64 {
    let (mut count, mut factor) = (0, 2);
    while factor * factor <= rest {
        if rest % factor == 0 {
            (rest, count) = (rest / factor, count + 1);
        } else {
            factor += 1;
        }
    }
    count + i64::from(rest > 1)
}

impl Pairing {
    pub(super) fn of(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Pairing::Plus => a.checked_add(b),
            Pairing::Minus => a.checked_sub(b),
            Pairing::Times => a.checked_mul(b),
            Pairing::Distance => a.checked_sub(b)?.checked_abs(),
            Pairing::Least => Some(a.min(b)),
        }
    }
}

impl Pick {
    fn of(self, items: &[i64]) -> Option<i64> {
        match self {
            Pick::Least => items.iter().min().copied(),
            Pick::Greatest => items.iter().max().copied(),
            Pick::First => items.first().copied(),
            Pick::Last => items.last().copied(),
            Pick::Xor => Some(items.iter().fold(0, |total, item| total ^ item)),
            Pick::Gcd => items.iter().try_fold(0, |total, item| Some(gcd(total, item.checked_abs()?))),
        }
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 || a == 1 { a } else { gcd(b, a % b) }
}

impl Operand {
    fn of(self, items: &[i64], parameters: Parameters) -> Option<i64> {
        match self {
            Operand::Number(number) | Operand::Letter(number) => Some(number),
            Operand::Parameter { axis, plus } => parameters[axis].checked_add(plus),
            Operand::Own(pick) => pick.of(items),
        }
    }
}

impl ItemTest {
    /// The test, with its operand worked out for one list.
    #[inline]
    fn on(self, items: &[i64], parameters: Parameters) -> Option<impl Fn(i64) -> bool + use<>> {
        let operand = self.operand().of(items, parameters)?;
        if matches!(self, ItemTest::Multiple(_) | ItemTest::NoMultiple(_)) && operand <= 0 {
            return None;
        }
        let remainder = move |item: i64| if operand == 2 { item & 1 } else { item.rem_euclid(operand) };
        Some(move |item: i64| match self {
            ItemTest::Is(_) => item == operand,
            ItemTest::IsNot(_) => item != operand,
            ItemTest::Above(_) => item > operand,
            ItemTest::AtMost(_) => item <= operand,
            ItemTest::Multiple(_) => remainder(item) == 0,
            ItemTest::NoMultiple(_) => remainder(item) != 0,
            ItemTest::Residue { residue, .. } => remainder(item) == residue,
            ItemTest::OtherResidue { residue, .. } => remainder(item) != residue,
        })
    }
}

impl Fold {
    pub(super) fn of(self, items: &[i64], parameters: Parameters) -> Option<i64> {
        let length = items.len();
        match self {
            Fold::Length => Some(length as i64),
            Fold::Sum => items.iter().try_fold(0i64, |total, &item| total.checked_add(item)),
            Fold::Pick(pick) => pick.of(items),
            Fold::Second => items.get(1).copied(),
            Fold::LastButOne => Some(items[length.checked_sub(2)?]),
            Fold::Middle { is_early } => items.get(length.checked_sub(usize::from(is_early))? / 2).copied(),
            Fold::Mex { from } => (from..).find(|number| !items.contains(number)),
            Fold::Count(test) => {
                let passes = test.on(items, parameters)?;
                Some(items.iter().filter(|&&item| passes(item)).count() as i64)
            }
            Fold::FirstPlace(test) => {
                let passes = test.on(items, parameters)?;
                Some(items.iter().position(|&item| passes(item)).unwrap_or(length) as i64)
            }
            Fold::Inversions => {
                let later_and_less = |at: usize| items[at..].iter().filter(|&&later| later < items[at]).count();
                Some((0..length).map(later_and_less).sum::<usize>() as i64)
            }
        }
    }
}

impl Reshaping {
    /// Appends the new list to `out`.
    pub(super) fn apply(self, items: &[i64], parameters: Parameters, out: &mut Vec<i64>) -> Option<()> {
        let (start, length) = (out.len(), items.len());
        let is_first = |at: &usize| !items[..*at].contains(&items[*at]);
        let runs = || items.chunk_by(|a, b| a == b);
        match self {
            Reshaping::Sorted => {
                out.extend_from_slice(items);
                out[start..].sort_unstable();
            }
            Reshaping::Stride { skipped, step: step @ 0.. } => {
                out.extend(items.iter().skip(skipped).step_by(step as usize))
            }
            Reshaping::Stride { skipped, step } => {
                out.extend(items.iter().rev().skip(skipped).step_by(step.unsigned_abs()))
            }
            Reshaping::Trim { front, back } => out.extend(items[..length.saturating_sub(back)].iter().skip(front)),
            Reshaping::Gaps => extend(out, items.windows(2).map(|pair| pair[1].checked_sub(pair[0])))?,
            Reshaping::GapsFromZero => {
                out.extend(items.first());
                Reshaping::Gaps.apply(items, parameters, out)?;
            }
            Reshaping::Distinct => out.extend((0..length).filter(is_first).map(|at| items[at])),
            Reshaping::RunLengths(None) => out.extend(runs().map(|run| run.len() as i64)),
            Reshaping::RunLengths(Some(test)) => {
                let passes = test.on(items, parameters)?;
                out.extend(runs().filter(|run| passes(run[0])).map(|run| run.len() as i64));
            }
            Reshaping::RunItems => out.extend(runs().map(|run| run[0])),
            Reshaping::Counts => {
                let count = |at: usize| items[at..].iter().filter(|&&item| item == items[at]).count() as i64;
                out.extend((0..length).filter(is_first).map(count));
            }
            Reshaping::BitCounts => {
                let bits = Function::BitLength.of(Fold::Sum.of(items, parameters)?)?;
                out.extend((0..bits).map(|bit| items.iter().map(|item| item >> bit & 1).sum::<i64>()));
            }
            Reshaping::Filter(test) => {
                let passes = test.on(items, parameters)?;
                out.extend(items.iter().filter(|&&item| passes(item)));
            }
            Reshaping::Places(test) => {
                let passes = test.on(items, parameters)?;
                out.extend((0..length).filter(|&at| passes(items[at])).map(|at| at as i64));
            }
            Reshaping::Map(ItemMap::Apply(function)) => extend(out, items.iter().map(|&item| function.of(item)))?,
            Reshaping::Map(ItemMap::With(operation, operand)) => {
                let operand = operand.of(items, parameters);
                extend(out, items.iter().map(|&item| operation.of(item, operand?)))?;
            }
            Reshaping::WithPlace(pairing) => {
                extend(out, items.iter().zip(0..).map(|(&item, at)| pairing.of(item, at)))?
            }
            Reshaping::Mirror(pairing) => {
                extend(out, (0..length / 2).map(|at| pairing.of(items[at], items[length - 1 - at])))?;
            }
            Reshaping::Neighbours(pairing) => extend(out, items.windows(2).map(|pair| pairing.of(pair[0], pair[1])))?,
        }
        Some(())
    }
}

pub(super) fn extend(out: &mut Vec<i64>, items: impl Iterator<Item = Option<i64>>) -> Option<()> {
    for item in items {
        out.push(item?);
    }
    Some(())
}

impl Measure {
    /// Appends the list for a tree whose root lies at this depth. The subtrees' own truths come from the examples.
    pub(super) fn apply(self, tree: &Value, depth: i64, out: &mut Vec<i64>) {
        let children = tree.items();
        match self {
            Measure::Subtrees => return,
            Measure::Sizes => {
                return out.extend(children.iter().map(|child| 1 + length_of(child) as i64));
            }
            Measure::Depths => out.push(depth),
            Measure::Degrees => out.push(children.len() as i64),
            Measure::Leaves => out.extend(children.is_empty().then_some(depth)),
        }
        children.iter().for_each(|child| self.apply(child, depth + 1, out));
    }
}
