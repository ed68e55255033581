//! What is kept from one question to the next: tables, searches and laws. `strategy` chooses among them.

use foldhash::{HashMap, HashSet};

use super::bulk::Bulk;
use super::citations::Citations;
use super::forcing::Forced;
use super::laws::{Lawbook, Trust};
use super::lists::ListBook;
use super::quotients::Quotients;
use super::searches::{self, Held, Searches};
use super::strategy::{self, Layers, Need, Role, Task};
use crate::base::{Budget, Integer, Result};
use crate::classics;
use crate::engine::misere::Forms;
use crate::engine::search::PositionSearch;
use crate::engine::table::{Checkpoint, Context, Sequence, SliceTable, Use};
use crate::law::Truth;
use crate::rules::program::{Form, GameId};
use crate::rules::{Query, Rules, Value};
use crate::shape::{Slice, unchanging_arguments};

/// A file of questions with ever new parameters would otherwise keep a table for each.
const MOST_TABLES: usize = 2048;

pub(super) struct Evaluator {
    pub rules: Rules,
    pub citations: Citations,
    pub checkpoint: Option<Checkpoint>,
    pub laws: Lawbook,
    pub lists: ListBook,
    pub bulk: Bulk,
    pub layers: Layers,
    /// The position of the present question, if only a search for a forced win has answered it.
    pub forced: Option<Forced>,
    pub forms: Forms,
    pub quotients: Quotients,
    pub search: PositionSearch,
    pub searches: Searches,
    /// The strategies that were logged for each game in this question, so that a sweep does not repeat them.
    pub logged: HashSet<(GameId, &'static str)>,
    /// For the same games rewritten for misère play.
    for_misere: Option<Box<Evaluator>>,
    unchanging: HashMap<GameId, Vec<bool>>,
    slices: HashMap<Slice, SliceState>,
    /// Counts questions, so that each table gives its reasons once in each.
    question: u64,
}

#[derive(Default)]
pub(super) struct SliceState {
    pub table: TableState,
    /// What brief searches have spent on its positions.
    pub searched_steps: u64,
    cited: Vec<(u64, Use)>,
}

#[derive(Default)]
pub(super) enum TableState {
    #[default]
    NotYetNeeded,
    Built(Box<SliceTable>),
    /// The game fits no table, or its table no memory.
    Unfit,
}

impl Evaluator {
    pub fn new(rules: Rules, budget: &Budget) -> Evaluator {
        Evaluator {
            rules,
            citations: Citations::default(),
            checkpoint: None,
            laws: Lawbook::default(),
            lists: ListBook::default(),
            bulk: Bulk::default(),
            layers: Layers::default(),
            forced: None,
            forms: Forms::new(budget),
            quotients: Quotients::default(),
            search: PositionSearch::new(classics::oracle, budget),
            searches: Searches::default(),
            logged: HashSet::default(),
            for_misere: None,
            unchanging: HashMap::default(),
            slices: HashMap::default(),
            question: 1,
        }
    }

    pub fn begin_question(&mut self) {
        self.citations.clear();
        self.laws.begin_question();
        self.lists.begin_question();
        self.layers.begin_question();
        self.quotients.begin_question();
        (self.bulk, self.forced) = Default::default();
        self.logged.clear();
        self.question += 1;
    }

    /// Runs work that uses no law, and that the answer does not rest on.
    pub fn quietly<T>(&mut self, work: impl FnOnce(&mut Evaluator) -> T) -> T {
        let citations = std::mem::take(&mut self.citations);
        let trust = std::mem::replace(&mut self.laws.trust, Trust::None);
        let bulk = std::mem::take(&mut self.bulk);
        let result = work(self);
        (self.citations, self.laws.trust, self.bulk) = (citations, trust, bulk);
        self.question += 1;
        result
    }

    /// Drops all that was computed.
    pub fn forget(&mut self, budget: &Budget) {
        *self = Evaluator { checkpoint: self.checkpoint.take(), ..Evaluator::new(self.rules.clone(), budget) };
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
        strategy::evaluate(self, &Task::new(game, arguments, Need::Outcome), budget).map(Truth::value)
    }

    /// The same for a position that is played alone, so that a forced win settles it.
    pub fn verdict_alone(
        &mut self,
        game: GameId,
        arguments: &[Value],
        role: Role,
        budget: &Budget,
    ) -> Result<Option<Integer>> {
        strategy::evaluate(self, &Task::new(game, arguments, Need::Outcome).in_role(role), budget).map(Truth::value)
    }

    pub fn value(&mut self, game: GameId, arguments: &[Value], budget: &Budget) -> Result<Integer> {
        let truth = strategy::evaluate(self, &Task::new(game, arguments, Need::Value), budget)?;
        Ok(truth.value().expect("only a value meets the need for one"))
    }

    /// The value of a position whose outcome is known, if a small table or a law at hand gives it.
    pub fn optional_value(&mut self, game: GameId, arguments: &[Value], budget: &Budget) -> Result<Option<Integer>> {
        Ok(strategy::evaluate_if_cheap(self, &Task::new(game, arguments, Need::Value), budget)?.and_then(Truth::value))
    }

    /// The slice that a position belongs to.
    pub fn slice(&mut self, game: GameId, arguments: &[Value]) -> Slice {
        let analyse = || unchanging_arguments(&self.rules, game, &vec![false; arguments.len()]);
        let unchanging = self.unchanging.entry(game).or_insert_with(analyse);
        let fixed = arguments.iter().zip(unchanging).map(|(value, is_fixed)| is_fixed.then(|| value.clone()));
        Slice { game, fixed: fixed.collect() }
    }

    pub fn state(&mut self, slice: &Slice) -> &mut SliceState {
        if !self.slices.contains_key(slice) {
            if self.slices.len() >= MOST_TABLES {
                self.slices.clear();
            }
            self.slices.insert(slice.clone(), SliceState::default());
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
        if let TableState::NotYetNeeded = state.table {
            let table = SliceTable::new(&self.rules, slice, budget)?;
            state.table = table.map_or(TableState::Unfit, |table| TableState::Built(table.into()));
        }
        let TableState::Built(table) = &mut state.table else { return Ok(None) };
        let mut context =
            Context { rules: &self.rules, search: &mut self.search, checkpoint: self.checkpoint.as_mut(), budget };
        let result = work(table, &mut context)?;
        if let Some(used) = table.take_use().filter(|&used| !state.cited.contains(&(self.question, used))) {
            state.cited.retain(|&(question, _)| question == self.question);
            state.cited.push((self.question, used));
            let citation = table.citation(used, &self.rules);
            self.citations.add(citation.basis, citation.reason);
        }
        Ok(Some(result))
    }

    /// Runs `work` on the search that holds a position. `None` if there is none, or if it leaves that to the interpreter.
    pub fn with_search<T>(
        &mut self,
        game: GameId,
        arguments: &[Value],
        budget: &Budget,
        work: impl FnOnce(Held, searches::Context) -> Result<T>,
    ) -> Result<Option<T>> {
        let Evaluator { rules, citations, checkpoint, searches, .. } = self;
        let Some(held) = searches.holding(game, arguments) else { return Ok(None) };
        let outcome = work(held, searches::Context { rules, citations, checkpoint: checkpoint.as_mut(), budget });
        let slice = self.slice(game, arguments);
        self.searches.unless_interpreted(outcome, &slice, arguments)
    }

    pub fn cite_tables_anew(&mut self) {
        self.slices.values_mut().for_each(|state| state.cited.clear());
    }

    /// Whether a period that is worth waiting for could be proved of a slice.
    pub fn may_have_period(&mut self, slice: &Slice, budget: &Budget) -> Result<bool> {
        let is_hopeful =
            |table: &mut SliceTable, _: &mut Context| Ok(table.sequence().is_some_and(Sequence::may_be_periodic));
        Ok(slice.axes().count() == 1 && self.with_table(slice, budget, is_hopeful)? == Some(true))
    }
}
