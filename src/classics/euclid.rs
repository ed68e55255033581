use super::{MoveTally, Theorem, pair};
use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result};
use crate::rules::program::{Expr, Operator};
use crate::rules::{Function, Value};

pub(super) struct Euclid;

fn value(a: &Integer, b: &Integer) -> Integer {
    (a * a - b * b).abs().div_rem_floor(&(a * b)).0
}

impl Theorem for Euclid {
    fn statement(&self) -> ClassicsText {
        ClassicsText::EuclidTheorem
    }

    fn formula(&self, arguments: &[Expr]) -> Option<Expr> {
        let times = |a: usize, b: usize| arguments[a].clone().with(Operator::Multiply, arguments[b].clone());
        Some(
            times(0, 0)
                .with(Operator::Subtract, times(1, 1))
                .through(Function::Abs)
                .with(Operator::Divide, times(0, 1)),
        )
    }

    fn value(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Integer>> {
        pair(arguments).map(|(a, b)| Some(value(a, b)))
    }

    /// Where the smaller number still fits j times into the larger, the value is j or j - 1.
    fn moves_to(&self, arguments: &[Value], target: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        let (a, b) = pair(arguments)?;
        let (small, large) = (a.min(b), a.max(b));
        let rest = large.div_rem_floor(small).1;
        for times in [target + 1, target.clone()].into_iter().filter(|times| !times.is_zero()).chain([Integer::ZERO]) {
            let left = &rest + small * times;
            if !left.is_zero() && left < *large && value(small, &left) == *target {
                let after = if a > b { [left, b.clone()] } else { [a.clone(), left] };
                tally.add(|| after.map(Value::Int).into(), meter)?;
            }
        }
        Ok(())
    }
}
