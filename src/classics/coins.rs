//! Coin-turning games. A row or a grid of coins is the sum of its heads.

use super::{Left, MoveTally, Theorem, odious, pair};
use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result, nim_inverse, nim_product, nim_product_within};
use crate::rules::program::{Expr, Operator};
use crate::rules::{Function, Value};

pub(super) struct MockTurtles;

impl Theorem for MockTurtles {
    fn statement(&self) -> ClassicsText {
        ClassicsText::MockTurtlesTheorem
    }

    fn formula(&self, arguments: &[Expr]) -> Option<Expr> {
        let parity = arguments[0].clone().through(Function::Popcount).by(Operator::Remainder, 2);
        Some(arguments[0].clone().by(Operator::Multiply, 2).by(Operator::Add, 1).with(Operator::Subtract, parity))
    }

    fn value(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Integer>> {
        Ok(Some(odious(arguments[0].integer()?)))
    }

    fn moves_to(&self, arguments: &[Value], target: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        let (head, xor) = (arguments[0].integer()?, target >> 1);
        if target.is_zero() {
            tally.count(&Integer::ONE);
            return tally.list_heaps([], meter);
        }
        if odious(&xor) == *target {
            return if xor < *head { tally.add(|| vec![xor.into()], meter) } else { Ok(()) };
        }
        // Two coins with that xor. The later one is any below the head that has the xor's top bit.
        let top = &Integer::ONE << (xor.bit_length() - 1);
        let (blocks, rest) = head.div_rem_floor(&(&top * 2));
        tally.count(&(blocks * &top + (rest - &top).max(Integer::ZERO)));
        let later = std::iter::successors(Some(top.clone()), |coin| Some((coin + 1) | &top));
        let mut later = later.take_while(|coin| coin < head).take(tally.room());
        later.try_for_each(|coin| tally.list_heaps([&coin ^ &xor, coin], meter))
    }
}

pub(super) struct Ruler;

/// A longer run of heads is written as a loop.
const LONGEST_WRITTEN_RUN: usize = 32;

impl Theorem for Ruler {
    fn statement(&self) -> ClassicsText {
        ClassicsText::RulerTheorem
    }

    fn formula(&self, arguments: &[Expr]) -> Option<Expr> {
        let n = || arguments[0].clone();
        Some(n().with(Operator::Subtract, n().with(Operator::And, n().by(Operator::Subtract, 1))))
    }

    fn value(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Integer>> {
        arguments[0].integer().map(|n| Some(n & -n))
    }

    /// The values of the heads 1 to n have the xor n ^ (n / 2), the Gray code of n.
    fn moves_to(&self, arguments: &[Value], target: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        let head = arguments[0].integer()?;
        let shifts = (0..).map(|power| 1usize << power).take_while(|&shift| shift < target.bit_length());
        let decoded = shifts.fold(target.clone(), |code, shift| &code ^ (&code >> shift));
        let first = ((head - 1) ^ decoded) + 1;
        if first > *head {
            return Ok(());
        }
        tally.count(&Integer::ONE);
        match (head - &first).to_usize().filter(|&length| length <= LONGEST_WRITTEN_RUN) {
            Some(length) => tally.list_heaps((0..length).map(|offset| &first + offset as i64), meter),
            None if tally.is_full() => Ok(()),
            None => tally.list_sum(Left::Run(first..head.clone()), None, meter),
        }
    }
}

pub(super) struct TurningCorners;

/// A move is found by trying one of its sides. All are tried up to the first size; beyond it, only so many.
const COUNTED_SIDE: usize = 1 << 16;
const TRIED_SIDES: usize = 1 << 12;

impl Theorem for TurningCorners {
    fn statement(&self) -> ClassicsText {
        ClassicsText::TurningCornersTheorem
    }

    fn formula(&self, arguments: &[Expr]) -> Option<Expr> {
        Some(Expr::list(arguments.to_vec()).through(Function::NimProduct))
    }

    fn value(&self, arguments: &[Value], meter: &mut Meter) -> Result<Option<Integer>> {
        let (x, y) = pair(arguments)?;
        nim_product_within(x, y, meter).map(Some)
    }

    /// The move to (a, b) changes the value by the product of x ^ a and y ^ b.
    fn moves_to(&self, arguments: &[Value], target: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        let (x, y) = pair(arguments)?;
        let (change, short, long) = (nim_product(x, y) ^ target, x.min(y), x.max(y));
        let words = long.bit_length().max(change.bit_length()).div_ceil(64).max(1);
        let counted = short.to_usize().filter(|&side| side.saturating_mul(words * words) <= COUNTED_SIDE);
        for near in (0..counted.unwrap_or(short.clamped(1 + TRIED_SIDES / (words * words)))).map(Integer::from) {
            let far = long ^ nim_product_within(&change, &nim_inverse(&(short ^ &near)), meter)?;
            if far < *long {
                let (a, b) = if x <= y { (&near, &far) } else { (&far, &near) };
                let corners = [[a, b], [a, y], [x, b]].map(|corner| corner.map(|at| at.clone().into()).into());
                tally.count(&Integer::ONE);
                if !tally.is_full() {
                    tally.list_sum(Left::Parts(corners.into()), None, meter)?;
                }
            }
        }
        tally.count = tally.count.take().filter(|_| counted.is_some());
        Ok(())
    }
}
