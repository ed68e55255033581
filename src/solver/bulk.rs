//! One question about many positions, such as a long sum or a judge's file. A law that has answered one of them then
//! answers the others at once, and their work is added up, so that many cheap ones buy the search for a law.

use std::sync::Arc;

use foldhash::HashMap;

use super::laws::{Routine, Trust};
use crate::base::Budget;
use crate::discover::Knowledge;
use crate::discover::lists::ListFindings;
use crate::law::About;
use crate::rules::program::GameId;
use crate::shape::Slice;

/// With no more positions than this, each is worth the care that it would get alone.
pub(super) const MOST_ALONE: usize = 16;
/// A conjecture is tested on the moves of so many of the positions that it answers.
const MOST_PROBES: usize = 32;
/// Exact evaluation gets about as much as the search for a law takes; and several times that, before a conjecture.
const STEPS_BEFORE_A_PROOF: u64 = 20_000_000;
const STEPS_BEFORE_A_CONJECTURE: u64 = 100_000_000;
/// What it costs to choose a method and start it, which no method counts.
const STEPS_TO_START: u64 = 400;

#[derive(Clone, Default)]
pub(super) struct Bulk {
    pub is_on: bool,
    /// Then it is not kept which law has answered which position.
    pub wants_no_moves: bool,
    /// These three have answered a position, so the answer cites them already.
    pub laws: Vec<Routine>,
    pub list_laws: Vec<(Arc<ListFindings>, About)>,
    /// Laws that give the Nim heap which a position is equal to in misère play.
    pub nim_heaps: Vec<Knowledge>,
    games: HashMap<GameId, Sought>,
    started: u64,
    probes: usize,
    /// What the question had spent when no law of lists was last found.
    fruitless_at: u64,
}

/// How far the laws of one game were looked for.
#[derive(Clone)]
struct Sought {
    first_slice: Slice,
    has_several_slices: bool,
    trust: Trust,
}

impl Bulk {
    /// Whether a conjecture is to be tested at the next position.
    pub fn takes_probe(&mut self) -> bool {
        self.probes += 1;
        !self.is_on || self.probes <= MOST_PROBES
    }

    /// Whether the positions of a game differ in its parameters, so that only a law in those serves them all.
    pub fn has_several_slices(&self, game: GameId) -> bool {
        self.games.get(&game).is_some_and(|sought| sought.has_several_slices)
    }

    /// Notes a position that is about to be evaluated. Returns which laws the work so far is worth, and whether those
    /// are yet to be looked for.
    pub fn worth(&mut self, slice: &Slice, budget: &Budget) -> (Trust, bool) {
        self.started += 1;
        let worth = match self.spent(budget) {
            ..STEPS_BEFORE_A_PROOF => Trust::None,
            STEPS_BEFORE_A_PROOF..STEPS_BEFORE_A_CONJECTURE => Trust::Proved,
            _ => Trust::Conjectured,
        };
        let first = || Sought { first_slice: slice.clone(), has_several_slices: false, trust: Trust::None };
        let sought = self.games.entry(slice.game).or_insert_with(first);
        if !sought.has_several_slices && sought.first_slice != *slice {
            (sought.has_several_slices, sought.trust) = (true, Trust::None);
        }
        (worth, std::mem::replace(&mut sought.trust, worth) < worth)
    }

    /// What is left for the searches of lists together, before a law is asked for.
    pub fn steps_for_lists(&mut self, budget: &Budget) -> u64 {
        self.started += 1;
        let spent = self.spent(budget).saturating_sub(self.fruitless_at);
        if self.is_on { STEPS_BEFORE_A_CONJECTURE.saturating_sub(spent) } else { u64::MAX }
    }

    pub fn found_no_list_law(&mut self, budget: &Budget) {
        self.fruitless_at = self.spent(budget);
    }

    fn spent(&self, budget: &Budget) -> u64 {
        budget.steps_spent() + STEPS_TO_START * self.started
    }
}
