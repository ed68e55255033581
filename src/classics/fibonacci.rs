use std::collections::VecDeque;

use super::{MoveTally, Theorem, pair};
use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result};
use crate::rules::Value;

pub(super) struct Whinihan;

/// Visits the Zeckendorf terms of `n`, largest first, each with the sum of those after it.
fn zeckendorf(n: &Integer, meter: &mut Meter, mut visit: impl FnMut(&Integer, &Integer)) -> Result<()> {
    let (mut term, mut next) = (Integer::ONE, Integer::small(2));
    while next <= *n {
        meter.tick(1 + next.heap_bytes() / 64)?;
        (term, next) = (next.clone(), term + next);
    }
    let mut rest = n.clone();
    while !rest.is_zero() {
        meter.tick(1 + next.heap_bytes() / 64)?;
        if term <= rest {
            rest = rest - &term;
            visit(&term, &rest);
        }
        (term, next) = (next - &term, term);
    }
    Ok(())
}

impl Theorem for Whinihan {
    fn statement(&self) -> ClassicsText {
        ClassicsText::FibonacciTheorem
    }

    fn gives_values(&self) -> bool {
        false
    }

    fn value(&self, arguments: &[Value], meter: &mut Meter) -> Result<Option<Integer>> {
        let (n, limit) = pair(arguments)?;
        let mut is_won = false;
        zeckendorf(n, meter, |term, _| is_won = term <= limit)?;
        Ok((!is_won).then_some(Integer::ZERO))
    }

    /// A winning take is all the terms from some point on, and less than half the term before them.
    fn moves_to(&self, arguments: &[Value], _: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        let (n, limit) = pair(arguments)?;
        let mut least_takes = VecDeque::new();
        let mut consider = |take: &Integer| {
            if !take.is_zero() && take <= limit {
                tally.count(&Integer::ONE);
                least_takes.push_front(take.clone());
                least_takes.truncate(tally.wanted);
            }
        };
        consider(n);
        zeckendorf(n, meter, |term, rest| {
            if rest * 2 < *term {
                consider(rest);
            }
        })?;
        least_takes
            .into_iter()
            .try_for_each(|take| tally.list(vec![(n - &take).into(), (take * 2).into()], None, meter))
    }
}
