use super::{MoveTally, Theorem, pair};
use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result};
use crate::rules::Value;

pub(super) struct Wythoff;

/// floor(n * phi), exactly. Floating point is wrong here inside contest limits.
fn times_phi(n: &Integer) -> Integer {
    &(n + (n * n * 5).isqrt()) >> 1
}

/// The one heap that makes a lost position with `heap`.
fn partner(heap: &Integer) -> Integer {
    let over_phi = |n: &Integer| times_phi(n) - n;
    let difference = over_phi(&(heap + 1));
    if times_phi(&difference) == *heap { heap + difference } else { over_phi(heap) }
}

impl Theorem for Wythoff {
    fn statement(&self) -> ClassicsText {
        ClassicsText::WythoffTheorem
    }

    fn gives_values(&self) -> bool {
        false
    }

    fn value(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Integer>> {
        let (a, b) = pair(arguments)?;
        Ok((times_phi(&(a - b).abs()) == *a.min(b)).then_some(Integer::ZERO))
    }

    fn moves_to(&self, arguments: &[Value], _: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        let (a, b) = pair(arguments)?;
        let from_both = a.min(b) - times_phi(&(a - b).abs());
        for (x, y) in [(partner(b), b.clone()), (a.clone(), partner(a)), (a - &from_both, b - &from_both)] {
            if x < *a || y < *b {
                tally.add(|| vec![x.into(), y.into()], meter)?;
            }
        }
        Ok(())
    }
}
