//! The quotients that answers rest on, and those that were not found.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::{heap_game, stopped};
use crate::base::message::QuotientText;
use crate::base::{Basis, Budget, Cause, Error, Joint, Message, Result, unless_out_of_reach};
use crate::classics;
use crate::discover::quotient::Growth;
use crate::engine::misere::{Closure, Row};
use crate::proof::ProvedQuotient;
use crate::rules::program::GameId;
use crate::rules::{Query, State};
use crate::shape::{HeapCode, Slice};
use crate::solver::evaluator::Evaluator;

/// Each has a table of products.
const MOST_KEPT: usize = 8;
const MOST_CODES: usize = 2048;
/// A quotient of more positions than this lists is out of reach anyway.
const STEPS_TO_LIST: u64 = 40_000_000;
/// A quotient that was outgrown once is likely to be again, so one of twice the heaps is worth this much, and a multiple
/// of what the last one took.
const STEPS_TO_LOOK_AHEAD: u64 = 20_000_000;

/// What a quotient is to cover.
#[derive(Clone)]
pub(in crate::solver) struct Wanted {
    /// Take-and-break games, each with the first heap that is not needed.
    pub rows: Vec<(Slice, usize)>,
    pub positions: Vec<State>,
    /// The first Nim heap that is not needed as a part like any other.
    pub nim_end: usize,
    /// The first misère value that need not be told from larger ones.
    pub bound: usize,
}

impl Wanted {
    pub const NOTHING: Wanted = Wanted { rows: Vec::new(), positions: Vec::new(), nim_end: 1, bound: 1 };

    pub fn heaps(slice: Slice, end: usize) -> Wanted {
        Wanted { rows: vec![(slice, end)], ..Wanted::NOTHING }
    }

    pub fn add_heaps(&mut self, slice: Slice, end: usize) {
        match self.rows.iter_mut().find(|(own, _)| *own == slice) {
            Some((_, own)) => *own = end.max(*own),
            None => self.rows.push((slice, end)),
        }
    }

    fn is_of_same_games(&self, other: &Wanted) -> bool {
        let games = |own: &Wanted| own.positions.iter().map(|state| state.game).collect::<BTreeSet<GameId>>();
        let slices = |own: &Wanted| own.rows.iter().map(|(slice, _)| slice.clone()).collect::<Vec<_>>();
        (self.nim_end, self.bound) == (other.nim_end, other.bound)
            && slices(self) == slices(other)
            && games(self) == games(other)
    }

    fn is_met_by(&self, quotient: &ProvedQuotient) -> bool {
        let covers = |(index, (row, (slice, end))): (usize, (&Row, &(Slice, usize)))| {
            row.slice == *slice && (quotient.periods[index].is_some() || *end <= row.end(usize::MAX))
        };
        let is_listed = |state: &State| quotient.closure.listed(state.game, &state.arguments).is_some();
        // A law's certificate must hold nothing but its own game.
        quotient.closure.rows.len() == self.rows.len()
            && quotient.closure.has_positions() != self.positions.is_empty()
            && quotient.closure.rows.iter().zip(&self.rows).enumerate().all(covers)
            && self.positions.iter().all(is_listed)
            && (quotient.closure.nim_end(), quotient.draft.bound) == (self.nim_end, self.bound)
    }
}

struct Kept {
    wanted: Wanted,
    quotient: Arc<ProvedQuotient>,
    steps: u64,
}

struct Failure {
    /// Its rows end after the heaps that it failed on.
    wanted: Wanted,
    allowed_steps: u64,
    error: Error,
}

#[derive(Default)]
pub(in crate::solver) struct Quotients {
    /// The newest last.
    kept: Vec<Kept>,
    failures: Vec<Failure>,
    codes: HashMap<Slice, Option<HeapCode>>,
    /// What the present question has spent on searches that a quotient might have spared.
    pub searched_steps: u64,
    /// The quotient that it has cited last.
    cited: Option<Arc<ProvedQuotient>>,
}

impl Quotients {
    pub fn begin_question(&mut self) {
        // Other positions of the same games may well have a quotient.
        self.failures.retain(|failure| failure.wanted.positions.is_empty());
        (self.searched_steps, self.cited) = (0, None);
    }

    /// The newest first.
    pub fn at_hand(&self) -> impl Iterator<Item = &Arc<ProvedQuotient>> {
        self.kept.iter().rev().map(|kept| &kept.quotient)
    }

    /// An earlier failure that this one would repeat.
    fn failure(&self, wanted: &Wanted, budget: &Budget) -> Option<&Failure> {
        self.failures.iter().find(|failure| {
            failure.wanted.is_of_same_games(wanted)
                && failure.wanted.rows.iter().zip(&wanted.rows).all(|((_, failed), (_, end))| end >= failed)
                && failure.allowed_steps >= budget.steps_left() / 2
        })
    }

    /// Twice the heaps, or as many as did not fail; with the work that this is worth.
    fn ahead_of(&self, wanted: &Wanted) -> Option<(Wanted, u64)> {
        let outgrown = self.kept.iter().rfind(|kept| kept.wanted.is_of_same_games(wanted))?;
        let mut ahead = wanted.clone();
        for (index, (_, end)) in ahead.rows.iter_mut().enumerate() {
            let failures = self.failures.iter().filter(|failure| failure.wanted.is_of_same_games(wanted));
            let safe = failures.map(|failure| failure.wanted.rows[index].1 - 1).min().unwrap_or(usize::MAX);
            *end = end.saturating_mul(2).min(safe).max(*end);
        }
        (ahead.rows != wanted.rows).then(|| (ahead, STEPS_TO_LOOK_AHEAD + 8 * outgrown.steps))
    }
}

impl Evaluator {
    pub fn heap_code(&mut self, slice: &Slice, budget: &Budget) -> Option<&HeapCode> {
        let codes = &mut self.quotients.codes;
        if !codes.contains_key(slice) {
            if codes.len() >= MOST_CODES {
                codes.clear();
            }
            let code = HeapCode::of_slice(&self.rules, slice, budget);
            // A game is not blamed for a budget that has run out.
            budget.spend(0).ok()?;
            codes.insert(slice.clone(), code);
        }
        codes.get(slice)?.as_ref()
    }

    /// A theorem does better than a quotient.
    pub fn heap_game_without_theorem(&self, query: &Query, budget: &Budget) -> Result<Option<Slice>> {
        let slice = heap_game(&self.rules, query, budget)?.map(|(slice, _)| slice);
        Ok(slice.filter(|slice| classics::theorem(&self.rules, slice.game).is_none()))
    }

    /// It covers what is wanted, and no other game. The search may never end, so the budget should count steps.
    pub fn quotient(&mut self, wanted: &Wanted, budget: &Budget) -> Result<Arc<ProvedQuotient>> {
        if let Some(known) = self.quotients.at_hand().find(|quotient| wanted.is_met_by(quotient)) {
            return Ok(known.clone());
        }
        if let Some(failure) = self.quotients.failure(wanted, budget) {
            return Err(failure.error.clone());
        }
        if let Some((ahead, steps)) = self.quotients.ahead_of(wanted)
            && let Some(quotient) = unless_out_of_reach(self.new_quotient(&ahead, &budget.trial(steps)))?
        {
            return Ok(quotient);
        }
        self.new_quotient(wanted, budget)
    }

    fn new_quotient(&mut self, wanted: &Wanted, budget: &Budget) -> Result<Arc<ProvedQuotient>> {
        let (budget, allowed_steps, mut failed) = (&budget.trial(u64::MAX), budget.steps_left(), wanted.clone());
        let outcome = self.found_and_proved(wanted, &mut failed, budget).map(Arc::new);
        log::info!("the search for a misère quotient took {} steps", budget.steps_spent());
        let Quotients { kept, failures, .. } = &mut self.quotients;
        match &outcome {
            Ok(quotient) => {
                kept.drain(..(kept.len() + 1).saturating_sub(MOST_KEPT));
                kept.push(Kept { wanted: wanted.clone(), quotient: quotient.clone(), steps: budget.steps_spent() });
            }
            Err(error) if error.is_out_of_reach() && error.cause() != Cause::Time => {
                failures.drain(..(failures.len() + 1).saturating_sub(MOST_CODES));
                failures.push(Failure { wanted: failed, allowed_steps, error: error.clone() });
            }
            Err(_) => {}
        }
        outcome
    }

    fn found_and_proved(&mut self, wanted: &Wanted, failed: &mut Wanted, budget: &Budget) -> Result<ProvedQuotient> {
        let too_far =
            |error: Error| if error.is_out_of_reach() { error.meaning(QuotientText::NoFurther) } else { error };
        let mut growth = Growth::new(self.closure(wanted, budget).map_err(too_far)?, wanted.bound, budget);
        if let Err(error) = growth.grow_rows(&wanted.rows.iter().map(|(_, end)| *end).collect::<Vec<_>>(), budget) {
            for ((_, end), row) in failed.rows.iter_mut().zip(&growth.closure.rows) {
                *end = row.end(growth.covered()).saturating_add(1).min(*end);
            }
            return Err(if error.is_out_of_reach() { stopped(error, &growth, self.rules.writer()) } else { error });
        }
        let atoms = growth.covered();
        growth
            .into_draft(atoms, budget)
            .and_then(|(closure, draft)| ProvedQuotient::new(closure, draft, budget))
            .map_err(too_far)
    }

    /// With no heap in its rows.
    fn closure(&mut self, wanted: &Wanted, budget: &Budget) -> Result<Closure> {
        let row = |(slice, _): &(Slice, usize)| Some(Row::new(slice.clone(), self.heap_code(slice, budget)?.clone()));
        let rows = wanted.rows.iter().map(row).collect::<Option<_>>();
        let mut closure = Closure::new(rows.ok_or_else(|| Error::new(Cause::Method, QuotientText::NoFurther))?, budget);
        closure.add_nim_heaps(wanted.nim_end)?;
        let listing = budget.trial(STEPS_TO_LIST);
        wanted.positions.iter().try_for_each(|state| closure.add_position(&self.rules, state, &listing))?;
        Ok(closure)
    }

    pub fn cite_quotient(&mut self, quotient: &Arc<ProvedQuotient>) {
        // A table cites it for each cell.
        if self.citations.basis < Basis::Proved
            || !self.quotients.cited.as_ref().is_some_and(|own| Arc::ptr_eq(own, quotient))
        {
            self.citations.add(Basis::Proved, self.describe(quotient));
            self.quotients.cited = Some(quotient.clone());
        }
    }

    pub fn describe(&self, quotient: &ProvedQuotient) -> Message {
        let (closure, mut games) = (&quotient.closure, Vec::new());
        for (row, period) in closure.rows.iter().zip(&quotient.periods) {
            let game = self.rules.game(row.slice.game).name.clone();
            games.push(match period {
                Some(period) => QuotientText::HeapsWithPeriod { game, period: period.proof(&row.code).into() },
                None => QuotientText::Heaps { game, last: row.end(usize::MAX).saturating_sub(1) },
            });
        }
        games.extend(closure.has_positions().then_some(QuotientText::AllReached));
        games.extend((closure.nim_end() > 1).then(|| QuotientText::NimHeaps { last: closure.nim_end() - 1 }));
        let (games, order) = (Message::joined(games, Joint::And), quotient.monoid.order());
        match quotient.draft.bound {
            1 => QuotientText::ByQuotient { games, order }.into(),
            _ => QuotientText::ByQuotientWithValues { games, order }.into(),
        }
    }
}
