//! The value of one position: by a theorem, by search or from a table, whichever suits it.

use std::time::Duration;

use foldhash::HashMap;

use super::citations::Citations;
use super::laws::{Lawbook, Trust};
use crate::base::{Basis, Budget, Cause, Integer, Meter, Result, unless_out_of_reach};
use crate::classics;
use crate::engine::misere::Forms;
use crate::engine::search::PositionSearch;
use crate::engine::table::{Checkpoint, Context, SliceTable, Use, volume};
use crate::rules::program::{Form, GameId};
use crate::rules::{Query, Rules, State, Value};
use crate::shape::{Slice, unchanging_arguments};

/// Search gets about as long as it takes to compile a rule, before a table is started.
const FIRST_SEARCH_STEPS: u64 = 10_000;
/// It gets a step more for so many cells of that table, since a position may reach few of them.
const CELLS_PER_SEARCH_STEP: u64 = 32;
const MOST_SEARCH_STEPS: u64 = 20_000_000;
/// A value that the winner does not depend on is computed only within these.
const OPTIONAL_CELLS: usize = 1 << 22;
const OPTIONAL_STEPS: u64 = 4_000_000;
/// In a larger box, an outcome that a sieve can give is not worth a table of values.
const MOST_VALUED_CELLS: usize = 1 << 27;
const MOST_TABLES: usize = 2048;
/// Search gets as many steps as it would for a table of this many cells, before a law is looked for.
const CELLS_BEFORE_A_LAW: usize = 1 << 24;
/// A table is tried for a moment before a law is looked for, and for longer before a conjecture is taken, unless an
/// argument is larger than this.
const TRIES: [(Duration, i64); 2] = [(Duration::from_millis(1500), 1 << 27), (Duration::from_secs(8), 1 << 30)];

#[derive(Clone, Copy, PartialEq)]
enum Need {
    Outcome,
    Value,
}

/// Keeps what it has computed from one question to the next.
pub(super) struct Evaluator {
    pub rules: Rules,
    pub citations: Citations,
    pub checkpoint: Option<Checkpoint>,
    pub laws: Lawbook,
    pub forms: Forms,
    /// For the same games rewritten for misère play.
    for_misere: Option<Box<Evaluator>>,
    search: PositionSearch,
    unchanging: HashMap<GameId, Vec<bool>>,
    slices: HashMap<Slice, SliceState>,
    /// Counts questions, so that each table gives its reasons once in each.
    question: u64,
}

struct SliceState {
    /// `None` until it is first needed; `Some(None)` if the game fits no table.
    table: Option<Option<SliceTable>>,
    searched_steps: u64,
    cited: Vec<(u64, Use)>,
}

impl Evaluator {
    pub fn new(rules: Rules, budget: &Budget) -> Evaluator {
        let search = PositionSearch::new(classics::oracle, budget);
        let (citations, laws, unchanging, slices) = Default::default();
        let forms = Forms::new(budget);
        Evaluator {
            rules,
            citations,
            checkpoint: None,
            laws,
            forms,
            for_misere: None,
            search,
            unchanging,
            slices,
            question: 1,
        }
    }

    pub fn begin_question(&mut self) {
        self.citations.clear();
        self.laws.begin_question();
        self.question += 1;
    }

    /// Runs work that uses no law, and that the answer does not rest on.
    pub fn quietly<T>(&mut self, work: impl FnOnce(&mut Evaluator) -> T) -> T {
        let (citations, trust) =
            (std::mem::take(&mut self.citations), std::mem::replace(&mut self.laws.trust, Trust::None));
        let result = work(self);
        (self.citations, self.laws.trust) = (citations, trust);
        self.question += 1;
        result
    }

    /// Drops all that was computed.
    pub fn forget(&mut self, budget: &Budget) {
        self.slices.clear();
        (self.laws, self.forms, self.for_misere) = (Lawbook::default(), Forms::new(budget), None);
        self.search = PositionSearch::new(classics::oracle, budget);
    }

    /// Runs `work` on the evaluator of the rules that are rewritten for misère play.
    pub fn rewritten<T>(&mut self, budget: &Budget, work: impl FnOnce(&mut Evaluator) -> T) -> T {
        let rewritten =
            self.for_misere.get_or_insert_with(|| Box::new(Evaluator::new(self.rules.for_misere_play(), budget)));
        rewritten.begin_question();
        rewritten.laws.trust = self.laws.trust;
        let result = work(rewritten);
        self.citations = std::mem::take(&mut rewritten.citations);
        result
    }

    /// Whether the rewritten rules are the best way to answer a query.
    pub fn prefers_rewritten(&self, query: &Query) -> bool {
        let [term @ Form::Game(game, arguments, _)] = &query.terms[..] else { return false };
        query.is_misere
            && self.rules.has_misere_rule(term)
            && classics::formulas(true)(&self.rules, *game, arguments).is_none()
    }

    /// The value; or `None` for a position that is shown to be won by a method that gives no value.
    pub fn verdict(&mut self, game: GameId, arguments: &[Value], budget: &Budget) -> Result<Option<Integer>> {
        match self.by_theorem(game, arguments, budget)? {
            Some(verdict) => Ok(verdict),
            None => self.computed(game, arguments, Need::Outcome, budget),
        }
    }

    pub fn value(&mut self, game: GameId, arguments: &[Value], budget: &Budget) -> Result<Integer> {
        match self.by_theorem(game, arguments, budget)?.flatten() {
            Some(value) => Ok(value),
            None => self.computed(game, arguments, Need::Value, budget).map(Option::unwrap_or_default),
        }
    }

    /// The value of a position whose outcome is known, if a small table or a law at hand gives it.
    pub fn optional_value(&mut self, game: GameId, arguments: &[Value], budget: &Budget) -> Result<Option<Integer>> {
        let slice = self.slice(game, arguments);
        if (point_of(&slice, arguments).is_none() || cells_below(slice.cell(arguments).as_deref()) <= OPTIONAL_CELLS)
            && let Some(value) =
                unless_out_of_reach(self.exactly(game, arguments, Need::Value, &budget.trial(OPTIONAL_STEPS)))?
        {
            return Ok(value);
        }
        let state = State { game, arguments: arguments.to_vec() };
        Ok(self.by_law(&state, (true, Trust::Conjectured), false, budget)?.flatten())
    }

    fn by_theorem(&mut self, game: GameId, arguments: &[Value], budget: &Budget) -> Result<Option<Option<Integer>>> {
        let Some(theorem) = classics::theorem(&self.rules, game) else { return Ok(None) };
        self.citations.add(Basis::Proved, theorem.statement());
        let verdict = theorem.value(arguments, &mut Meter::new(budget));
        verdict.map(Some).map_err(|error| self.rules.while_evaluating(error, game, arguments))
    }

    pub fn slice(&mut self, game: GameId, arguments: &[Value]) -> Slice {
        let analyse = || unchanging_arguments(&self.rules, game, &vec![false; arguments.len()]);
        let unchanging = self.unchanging.entry(game).or_insert_with(analyse);
        Slice {
            game,
            fixed: arguments.iter().zip(unchanging).map(|(value, fixed)| fixed.then(|| value.clone())).collect(),
        }
    }

    /// The value, if it needs no more work.
    fn known(&mut self, slice: &Slice, arguments: &[Value], budget: &Budget) -> Result<Option<Integer>> {
        if let Some(value) = self.search.known(slice.game, arguments) {
            return Ok(Some(self.searched(value)));
        }
        let Some(point) = point_of(slice, arguments).filter(|_| self.state(slice).table.is_some()) else {
            return Ok(None);
        };
        Ok(self.with_table(slice, budget, |table, _| Ok(table.known(&point)))?.flatten().map(Integer::from))
    }

    /// Exactly if that is quick, else by a proved law, else exactly if that is not too slow, else by a conjecture.
    /// `None` only if the outcome was all that was needed, and the position is won.
    fn computed(&mut self, game: GameId, arguments: &[Value], need: Need, budget: &Budget) -> Result<Option<Integer>> {
        let slice = self.slice(game, arguments);
        if let Some(value) = self.known(&slice, arguments, budget)? {
            return Ok(Some(value));
        }
        let may_use_laws = self.laws.trust > Trust::None
            && self.checkpoint.is_none()
            && classics::theorem(&self.rules, game).is_none();
        let Some(size) = point_of(&slice, arguments).and_then(|point| point.into_iter().max()).filter(|_| may_use_laws)
        else {
            return self.exactly(game, arguments, need, budget);
        };
        let (state, needs_value) = (State { game, arguments: arguments.to_vec() }, need == Need::Value);
        let cells = cells_below(slice.cell(arguments).as_deref());
        let is_hopeless = self.laws.given_up.get(&game).is_some_and(|least| size >= *least);
        if let Some(value) = self.by_brief_search(
            &slice,
            arguments,
            if is_hopeless { 0 } else { cells.min(CELLS_BEFORE_A_LAW) },
            budget,
        )? {
            return Ok(Some(value));
        }
        if let Some(verdict) = self.by_law(&state, (needs_value, Trust::Proved), false, budget)? {
            return Ok(verdict);
        }
        let may_have_period = self.may_have_period(&slice, budget)?;
        for ((time, largest), trust) in TRIES.into_iter().zip([Trust::Proved, Trust::Conjectured]) {
            let is_last = trust == Trust::Conjectured;
            if is_last && !self.has_conjecture(&state, needs_value, budget)? {
                break;
            }
            let brief =
                if is_last && budget.is_open_ended() { budget.share(0.7) } else { budget.share(0.3).within(time) };
            let tried = match () {
                () if is_hopeless => None,
                () if may_have_period || size <= largest.into() => {
                    unless_out_of_reach(self.exactly(game, arguments, need, &brief))?
                }
                () if is_last => self.by_brief_search(&slice, arguments, cells, budget)?.map(Some),
                () => None,
            };
            if let Some(verdict) = tried {
                return Ok(verdict);
            }
            if let Some(verdict) = self.by_law(&state, (needs_value, trust), true, budget)? {
                self.laws
                    .given_up
                    .entry(game)
                    .and_modify(|least| *least = least.clone().min(size.clone()))
                    .or_insert(size);
                return Ok(verdict);
            }
        }
        self.exactly(game, arguments, need, budget).map_err(|error| match self.laws.excuse.take() {
            Some(excuse) if error.is_out_of_reach() => error.because(excuse),
            _ => error,
        })
    }

    fn exactly(&mut self, game: GameId, arguments: &[Value], need: Need, budget: &Budget) -> Result<Option<Integer>> {
        let slice = self.slice(game, arguments);
        if let Some(value) = self.known(&slice, arguments, budget)? {
            return Ok(Some(value));
        }
        let Some(point) = point_of(&slice, arguments) else { return self.by_search(game, arguments, budget).map(Some) };
        let cells = cells_below(slice.cell(arguments).as_deref());
        if let Some(value) = self.by_brief_search(&slice, arguments, cells, budget)? {
            return Ok(Some(value));
        }
        let tabulated = self.with_table(&slice, budget, |table, context| {
            let is_lost = if need == Need::Outcome && (cells > MOST_VALUED_CELLS || table.has_sieved(&point)) {
                table.is_lost(&point, context)?
            } else {
                None
            };
            is_lost.map_or_else(|| table.value(&point, context).map(Some), |is_lost| Ok(is_lost.then_some(0)))
        });
        match tabulated {
            Ok(Some(value)) => Ok(value.map(Integer::from)),
            // The box may be too large for a table while play reaches only a little of it.
            Err(error)
                if !matches!(error.cause(), Cause::Memory | Cause::Method) || self.is_dense(&slice, budget)? =>
            {
                Err(self.rules.while_evaluating(error, game, arguments))
            }
            _ => {
                // A table that ran out of patience for a period may be taken up again.
                if !self.may_have_period(&slice, budget)? {
                    self.state(&slice).table = Some(None);
                }
                self.by_search(game, arguments, budget).map(Some)
            }
        }
    }

    fn is_dense(&mut self, slice: &Slice, budget: &Budget) -> Result<bool> {
        Ok(self.with_table(slice, budget, |table, _| Ok(table.is_dense()))? == Some(true))
    }

    fn by_brief_search(
        &mut self,
        slice: &Slice,
        arguments: &[Value],
        cells: usize,
        budget: &Budget,
    ) -> Result<Option<Integer>> {
        let spent = self.state(slice).searched_steps;
        let mut allowed = FIRST_SEARCH_STEPS;
        if spent >= allowed && !self.is_dense(slice, budget)? {
            allowed += (cells as u64 / CELLS_PER_SEARCH_STEP).min(MOST_SEARCH_STEPS);
        }
        let Some(steps) = allowed.checked_sub(spent).filter(|&steps| steps > 0) else { return Ok(None) };
        let trial = budget.trial(steps);
        let value = unless_out_of_reach(self.by_search(slice.game, arguments, &trial))?;
        self.state(slice).searched_steps +=
            if value.is_some() { steps.saturating_sub(trial.steps_left()) + 16 } else { steps };
        budget.check()?;
        match value {
            None if spent < FIRST_SEARCH_STEPS => self.by_brief_search(slice, arguments, cells, budget),
            _ => Ok(value),
        }
    }

    fn by_search(&mut self, game: GameId, arguments: &[Value], budget: &Budget) -> Result<Integer> {
        let value = self.search.value(&self.rules, game, arguments, budget)?;
        Ok(self.searched(value))
    }

    fn searched(&mut self, value: u64) -> Integer {
        self.citations.add(Basis::Computed, "a search of every position that play can reach");
        if self.search.used_oracle {
            self.citations.add(Basis::Proved, "the theorems of the built-in games that play reaches");
        }
        value.into()
    }

    fn state(&mut self, slice: &Slice) -> &mut SliceState {
        if !self.slices.contains_key(slice) {
            if self.slices.len() >= MOST_TABLES {
                self.slices.clear();
            }
            self.slices.insert(slice.clone(), SliceState { table: None, searched_steps: 0, cited: Vec::new() });
        }
        self.slices.get_mut(slice).expect("it was just inserted")
    }

    /// Runs `work` on the slice's table, and cites the table. `None` if the game fits no table.
    pub fn with_table<T>(
        &mut self,
        slice: &Slice,
        budget: &Budget,
        work: impl FnOnce(&mut SliceTable, &mut Context) -> Result<T>,
    ) -> Result<Option<T>> {
        self.state(slice);
        let Some(state) = self.slices.get_mut(slice) else { return Ok(None) };
        if state.table.is_none() {
            state.table = Some(SliceTable::new(&self.rules, slice, budget)?);
        }
        let Some(Some(table)) = &mut state.table else { return Ok(None) };
        let mut context =
            Context { rules: &self.rules, search: &mut self.search, checkpoint: self.checkpoint.as_mut(), budget };
        let result = work(table, &mut context)?;
        if let Some(used) = table.take_use().filter(|&used| !state.cited.contains(&(self.question, used))) {
            state.cited.retain(|&(question, _)| question == self.question);
            state.cited.push((self.question, used));
            let (basis, reason) = table.grounds(used, &self.rules, budget);
            self.citations.add(basis, reason);
        }
        Ok(Some(result))
    }
}

/// The axes of a position, if it has some and all are integers.
fn point_of(slice: &Slice, arguments: &[Value]) -> Option<Vec<Integer>> {
    let point: Vec<Integer> =
        slice.axes().map(|slot| arguments[slot].integer().ok().cloned()).collect::<Option<_>>()?;
    (!point.is_empty()).then_some(point)
}

fn cells_below(corner: Option<&[usize]>) -> usize {
    corner.map_or(usize::MAX, |corner| volume(&corner.iter().map(|at| at + 1).collect::<Vec<_>>()))
}
