//! Arithmetic progressions, into which a period cuts a range of any length.

use std::ops::RangeInclusive;

use crate::base::{Integer, Result};

/// `count` numbers, from `first` on, `step` apart.
#[derive(Clone)]
pub(super) struct Progression {
    pub first: Integer,
    pub step: Integer,
    pub count: Integer,
}

impl Progression {
    pub fn term(&self, index: &Integer) -> Integer {
        &self.first + &self.step * index
    }

    /// The terms before an index, and the rest.
    pub fn split_at(self, index: Integer) -> (Progression, Progression) {
        let rest = Progression { first: self.term(&index), step: self.step.clone(), count: &self.count - &index };
        (Progression { count: index, ..self }, rest)
    }

    /// The same terms, dealt in turn to so many progressions.
    pub fn thinned(&self, strands: &Integer) -> impl Iterator<Item = Progression> {
        (0..strands.saturated()).map(Integer::from).map(move |offset| Progression {
            first: self.term(&offset),
            step: &self.step * strands,
            count: (&self.count - offset + strands - 1).div_rem_floor(strands).0,
        })
    }
}

/// Cuts a range into progressions on which a function is constant, given that it has this period from `start` on.
/// Each number before `start` is a progression by itself.
pub(super) fn cut_by_period(
    range: RangeInclusive<&Integer>,
    start: &Integer,
    period: usize,
    visit: &mut dyn FnMut(Progression) -> Result<()>,
) -> Result<()> {
    let (from, to) = range.into_inner();
    let step = Integer::from(period);
    let start = start.max(from);
    let second_period = start + &step;
    let mut first = from.clone();
    while first <= *to && first < second_period {
        let count = if first >= *start { (to - &first).div_rem_floor(&step).0 + 1 } else { Integer::ONE };
        visit(Progression { first: first.clone(), step: step.clone(), count })?;
        first = first + 1;
    }
    Ok(())
}
