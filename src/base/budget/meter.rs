//! Steps of work that count against a budget.

use super::Budget;
use crate::base::Result;

/// Counts small steps, and asks the budget only once in a while.
pub(crate) struct Meter<'b> {
    pub budget: &'b Budget,
    unspent: u64,
}

impl<'b> Meter<'b> {
    const BATCH: u64 = 2048;

    pub fn new(budget: &'b Budget) -> Self {
        Meter { budget, unspent: 0 }
    }

    #[inline]
    pub fn tick(&mut self, steps: usize) -> Result<()> {
        self.unspent += steps as u64;
        if self.unspent < Self::BATCH { Ok(()) } else { self.budget.spend(std::mem::take(&mut self.unspent)) }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.charge(self.unspent);
    }
}
