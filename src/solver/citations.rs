//! What the answer to the present question rests on so far.

use crate::base::{Basis, Budget, Message};
use crate::rules::program::GameId;

/// A sum of thousands of games would otherwise give as many reasons.
const MOST_REASONS: usize = 8;

/// The theorems, laws and methods that were used, and the weakest basis among them.
#[derive(Clone)]
pub(super) struct Citations {
    pub basis: Basis,
    reasons: Vec<Message>,
    wants_reasons: bool,
    /// The game whose theorem was cited last.
    last_theorem: Option<GameId>,
}

impl Default for Citations {
    fn default() -> Self {
        Citations { basis: Basis::Computed, reasons: Vec::new(), wants_reasons: true, last_theorem: None }
    }
}

impl Citations {
    /// A reason that weakens the basis is kept however many there are.
    pub fn add(&mut self, basis: Basis, reason: impl Into<Message>) {
        let is_weaker = basis > self.basis;
        self.basis = self.basis.max(basis);
        if self.wants_reasons && (is_weaker || self.reasons.len() < MOST_REASONS) {
            let reason = reason.into();
            if !self.reasons.contains(&reason) {
                self.reasons.push(reason);
            }
        }
    }

    /// Also what the question rested on before it was started afresh.
    pub fn add_earlier(&mut self, earlier: Citations) {
        self.basis = self.basis.max(earlier.basis);
        let later = std::mem::replace(&mut self.reasons, earlier.reasons);
        for reason in later {
            if !self.reasons.contains(&reason) && self.reasons.len() <= MOST_REASONS {
                self.reasons.push(reason);
            }
        }
    }

    /// Says so if the clock stopped some of the work, since the answer may then lack what a faster machine gives.
    pub fn admit_haste(&mut self, budget: &Budget) {
        self.reasons.extend(budget.cut_short());
    }

    /// Cites the theorem of a built-in game. A table does so for each cell, so a repeat builds no message.
    pub fn add_theorem<M: Into<Message>>(&mut self, game: GameId, statement: impl FnOnce() -> M) {
        if self.wants_reasons && self.last_theorem != Some(game) {
            self.last_theorem = Some(game);
            self.add(Basis::Proved, statement());
        }
        self.basis = self.basis.max(Basis::Proved);
    }

    /// For a question whose answer has no reasons. A judge's file asks a million of them.
    pub fn keep_no_reasons(&mut self) {
        self.wants_reasons = false;
    }

    /// Starts afresh, in the same memory.
    pub fn clear(&mut self) {
        self.reasons.clear();
        *self = Citations { reasons: std::mem::take(&mut self.reasons), ..Citations::default() };
    }

    pub fn reasons(&self, budget: &Budget) -> Vec<String> {
        budget.voice().says(&self.reasons)
    }
}
