//! Counted work. A step is 10 to 20 ns of one core, and is charged alike on every machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The steps that one piece of work may take. What it spends also counts for the work that it is part of.
#[derive(Debug)]
pub(super) struct Allowance {
    granted: u64,
    spent: AtomicU64,
    outer: Option<Arc<Allowance>>,
}

impl Allowance {
    pub fn new(granted: u64, outer: Option<Arc<Allowance>>) -> Arc<Allowance> {
        Arc::new(Allowance { granted, spent: AtomicU64::new(0), outer })
    }

    fn with_outer_ones(&self) -> impl Iterator<Item = &Allowance> {
        std::iter::successors(Some(self), |inner| inner.outer.as_deref())
    }

    /// Returns whether the steps were within all the allowances.
    pub fn charge(&self, steps: u64) -> bool {
        let mut is_within = true;
        for allowance in self.with_outer_ones() {
            is_within &= allowance.spent.fetch_add(steps, Relaxed).saturating_add(steps) <= allowance.granted;
        }
        is_within
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// What the whole question has spent.
    pub fn spent_in_all(&self) -> u64 {
        self.with_outer_ones().last().map_or(0, Allowance::spent)
    }

    pub fn left(&self) -> u64 {
        self.with_outer_ones().map(|allowance| allowance.granted.saturating_sub(allowance.spent())).min().unwrap_or(0)
    }
}
