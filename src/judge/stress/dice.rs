//! Random numbers that grow from run to run.

use fastrand::Rng;

/// Its bounds grow with `size`, from tiny at 0 to a problem's limits at 1.
pub(super) struct Dice<'r> {
    pub rng: &'r mut Rng,
    pub size: f64,
}

impl Dice<'_> {
    pub fn bound(&self, limit: u64) -> u64 {
        ((limit as f64).powf(self.size) as u64 + 2).min(limit)
    }

    /// From 1 on, and often the bound itself.
    pub fn number(&mut self, limit: u64) -> u64 {
        if self.rng.u8(..6) == 0 { self.bound(limit) } else { self.rng.u64(1..=self.bound(limit)) }
    }

    /// How many cases an input gets. Small cases are cheap, so even a tiny input has many.
    pub fn cases(&mut self, most: u64) -> u64 {
        self.number(most).max(most.min(20))
    }
}
