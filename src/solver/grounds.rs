//! What the answer to the present question rests on so far.

use std::borrow::Cow;

use crate::base::Basis;

/// A sum of thousands of games would otherwise give as many reasons.
const MOST_REASONS: usize = 8;

pub(super) struct Grounds {
    pub basis: Basis,
    reasons: Vec<Cow<'static, str>>,
}

impl Default for Grounds {
    fn default() -> Self {
        Grounds { basis: Basis::Computed, reasons: Vec::new() }
    }
}

impl Grounds {
    pub fn add(&mut self, basis: Basis, reason: impl Into<Cow<'static, str>>) {
        let (reason, is_weaker) = (reason.into(), basis > self.basis);
        self.basis = self.basis.max(basis);
        if (is_weaker || self.reasons.len() < MOST_REASONS) && !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
    }

    pub fn reasons(&self) -> Vec<String> {
        self.reasons.iter().map(|reason| reason.to_string()).collect()
    }
}
