//! What the answer to the present question rests on so far.

use crate::base::{Basis, Budget, Message};

/// A sum of thousands of games would otherwise give as many reasons.
const MOST_REASONS: usize = 8;

/// The theorems, laws and methods that were used, and the weakest basis among them.
pub(super) struct Citations {
    pub basis: Basis,
    reasons: Vec<Message>,
}

impl Default for Citations {
    fn default() -> Self {
        Citations { basis: Basis::Computed, reasons: Vec::new() }
    }
}

impl Citations {
    /// A reason that weakens the basis is kept however many there are.
    pub fn add(&mut self, basis: Basis, reason: impl Into<Message>) {
        let is_weaker = basis > self.basis;
        self.basis = self.basis.max(basis);
        if is_weaker || self.reasons.len() < MOST_REASONS {
            let reason = reason.into();
            if !self.reasons.contains(&reason) {
                self.reasons.push(reason);
            }
        }
    }

    /// Says so if the clock stopped some of the work, since the answer may then lack what a faster machine gives.
    pub fn admit_haste(&mut self, budget: &Budget) {
        self.reasons.extend(budget.cut_short());
    }

    /// Keeps the memory, since a judge's file asks a million questions.
    pub fn clear(&mut self) {
        self.basis = Basis::Computed;
        self.reasons.clear();
    }

    /// In English.
    pub fn reasons(&self) -> Vec<String> {
        self.reasons.iter().map(Message::to_string).collect()
    }
}
