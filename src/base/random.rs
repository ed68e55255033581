//! Seeded random choices, which are the same whether `usize` has 32 bits or 64. Those of `fastrand` are not.

use std::ops::{Deref, DerefMut, RangeBounds};

/// Draws of a fixed width come from `fastrand` as they are. Those that involve a `usize` are replaced.
#[derive(Clone, Debug)]
pub(crate) struct Rng(fastrand::Rng);

impl Rng {
    pub fn with_seed(seed: u64) -> Rng {
        Rng(fastrand::Rng::with_seed(seed))
    }

    /// The range must have an end.
    pub fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let [start, end] = [range.start_bound(), range.end_bound()].map(|bound| bound.map(|&at| at as u64));
        self.0.u64((start, end)) as usize
    }

    pub fn choice<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.usize(..items.len())])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.usize(..=last));
        }
    }
}

impl Deref for Rng {
    type Target = fastrand::Rng;

    fn deref(&self) -> &fastrand::Rng {
        &self.0
    }
}

impl DerefMut for Rng {
    fn deref_mut(&mut self) -> &mut fastrand::Rng {
        &mut self.0
    }
}
