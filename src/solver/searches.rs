//! The searches that are faster than the interpreter's: of a board, of partitions, and with machine code.

use foldhash::{HashMap, HashSet};

use super::citations::Citations;
use crate::base::message::{SearchText, SolverText};
use crate::base::{Basis, Budget, Cause, Integer, Result};
use crate::classics;
use crate::engine::board::BoardSearch;
use crate::engine::compiled::CompiledSearch;
use crate::engine::partitions::PartitionTable;
use crate::engine::refutation::{Style, Terms};
use crate::engine::search::Oracle;
use crate::engine::table::Checkpoint;
use crate::jit;
use crate::rules::program::GameId;
use crate::rules::{Rules, State, Value};
use crate::shape::{CellSet, Diagram, RuleBoard, Slice};

/// Each has a table, and a sum seldom has more kinds of parts.
const MOST_KEPT: usize = 8;
/// A game that had no shape from so many positions is not looked at again.
const MOST_MISFITS: u8 = 3;
/// Up to this value, testing values one by one was faster than evaluating every option, on games of heaps and words.
const LARGEST_REFUTED: u64 = 8;

pub(super) enum Search {
    Board(Box<RuleBoard>, BoardSearch),
    Partitions(PartitionTable),
    Compiled(Box<CompiledSearch>),
}

/// Later questions share them.
#[derive(Default)]
pub(super) struct Searches {
    /// The newest last.
    kept: Vec<Search>,
    misfits: HashMap<GameId, u8>,
    /// The slices in which machine code has met what only the interpreter can do.
    interpreted: HashSet<Slice>,
}

/// A position, with the search that holds it.
pub(super) struct Held<'h> {
    search: &'h mut Search,
    game: GameId,
    arguments: &'h [Value],
}

/// What a search needs of its question.
pub(super) struct Context<'c> {
    pub rules: &'c Rules,
    pub citations: &'c mut Citations,
    pub checkpoint: Option<&'c mut Checkpoint>,
    pub budget: &'c Budget,
}

impl Search {
    fn holds(&self, game: GameId, arguments: &[Value]) -> bool {
        match self {
            Search::Board(rule, _) => rule.free_cells(game, arguments).is_some(),
            Search::Partitions(table) => table.diagram.rows_of(game, arguments).is_some(),
            Search::Compiled(search) => search.covers(game, arguments),
        }
    }

    fn is_compiled(&self) -> bool {
        matches!(self, Search::Compiled(_))
    }
}

impl Searches {
    /// A search that knows the position's shape comes before machine code.
    pub fn holding<'h>(&'h mut self, game: GameId, arguments: &'h [Value]) -> Option<Held<'h>> {
        let fitting = self.kept.iter_mut().filter(|search| search.holds(game, arguments));
        fitting.min_by_key(|search| search.is_compiled()).map(|search| Held { search, game, arguments })
    }

    pub fn has_shape(&mut self, game: GameId, arguments: &[Value]) -> bool {
        self.holding(game, arguments).is_some_and(|held| !held.search.is_compiled())
    }

    pub fn may_have_shape(&self, game: GameId) -> bool {
        self.misfits.get(&game).is_none_or(|&count| count < MOST_MISFITS)
    }

    /// Starts a search from a position, if that is a board or a diagram.
    pub fn recognise(&mut self, rules: &Rules, start: &State, budget: &Budget) -> Result<()> {
        let search = if let Some(diagram) = Diagram::recognise(rules, start, budget)? {
            PartitionTable::new(diagram, budget).map(Search::Partitions)
        } else if let Some(rule) = RuleBoard::recognise(rules, start, budget)? {
            let search = BoardSearch::new(&rule.board, Some(&rule.places), budget)?;
            Some(Search::Board(rule.into(), search))
        } else {
            None
        };
        // A game is not blamed for a budget that has run out.
        budget.spend(0)?;
        match search {
            Some(search) => self.keep(search),
            None => *self.misfits.entry(start.game).or_default() += 1,
        }
        Ok(())
    }

    pub fn may_compile(&self, slice: &Slice) -> bool {
        jit::IS_BUILT && !self.interpreted.contains(slice)
    }

    /// `largest_value` is that among the positions which the interpreter has evaluated.
    pub fn compile(&mut self, rules: &Rules, slice: &Slice, start: &State, largest_value: u64, budget: &Budget) {
        let style = if largest_value <= LARGEST_REFUTED { Style::Refuting } else { Style::Exhaustive };
        let oracle_of = |game| {
            classics::theorem(rules, game).filter(|theorem| theorem.gives_values()).map(|_| classics::oracle as Oracle)
        };
        match CompiledSearch::new(rules, slice, start, style, oracle_of, budget) {
            Some(search) => self.keep(Search::Compiled(search.into())),
            None => _ = self.interpreted.insert(slice.clone()),
        }
    }

    /// Turns the failure of machine code at a position into `None`, and leaves its slice to the interpreter.
    pub fn unless_interpreted<T>(
        &mut self,
        outcome: Result<T>,
        slice: &Slice,
        arguments: &[Value],
    ) -> Result<Option<T>> {
        match outcome {
            Err(error) if error.cause() == Cause::Shape => {
                log::info!("the interpreter takes over, since {}", error.message());
                self.kept.retain(|search| !search.holds(slice.game, arguments));
                self.interpreted.insert(slice.clone());
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    fn keep(&mut self, search: Search) {
        if self.kept.len() >= MOST_KEPT {
            self.kept.remove(0);
        }
        self.kept.push(search);
    }
}

impl Held<'_> {
    /// The board's search and the position's free cells, if it is one of a board.
    pub fn on_board(&self) -> Option<(&BoardSearch, CellSet)> {
        let Search::Board(rule, search) = &*self.search else { return None };
        Some((search, rule.free_cells(self.game, self.arguments)?))
    }

    /// The value, if it takes no search.
    pub fn known(&self, budget: &Budget) -> Option<u32> {
        let (game, arguments) = (self.game, self.arguments);
        match &*self.search {
            Search::Board(rule, search) => search.known(rule.free_cells(game, arguments)?),
            Search::Partitions(table) => table.known(&table.diagram.rows_of(game, arguments)?),
            Search::Compiled(search) => search.known(game, arguments, budget),
        }
    }

    pub fn value(self, context: Context) -> Result<u32> {
        self.asked(context, |search, game, arguments, terms| match search {
            Search::Board(rule, search) => {
                search.value(rule.free_cells(game, arguments).unwrap_or(CellSet::EMPTY), terms)
            }
            Search::Partitions(table) => {
                table.value(&table.diagram.rows_of(game, arguments).unwrap_or_default(), terms)
            }
            Search::Compiled(search) => search.value(game, arguments, terms),
        })
    }

    pub fn has_value(self, value: &Integer, context: Context) -> Result<bool> {
        let Some(value) = value.to_u64().and_then(|value| u32::try_from(value).ok()) else { return Ok(false) };
        self.asked(context, |search, game, arguments, terms| match search {
            Search::Board(rule, search) => {
                search.has_value(rule.free_cells(game, arguments).unwrap_or(CellSet::EMPTY), value, terms)
            }
            Search::Partitions(table) => {
                Ok(table.value(&table.diagram.rows_of(game, arguments).unwrap_or_default(), terms)? == value)
            }
            Search::Compiled(search) => search.has_value(game, arguments, value, terms),
        })
    }

    /// Gives the search the checkpoint if that is its own, and cites it once it has answered.
    fn asked<T>(
        self,
        Context { rules, citations, mut checkpoint, budget }: Context,
        question: impl FnOnce(&mut Search, GameId, &[Value], &mut Terms) -> Result<T>,
    ) -> Result<T> {
        let claim = checkpoint.as_mut().filter(|_| !budget.is_counted()).map(|own| own.claim(self.identity()));
        let is_own = claim.transpose()? == Some(true);
        let mut terms = Terms { budget, checkpoint: checkpoint.filter(|_| is_own) };
        let answer = question(self.search, self.game, self.arguments, &mut terms)
            .map_err(|error| rules.while_evaluating(error, self.game, self.arguments))?;
        self.cite(citations);
        Ok(answer)
    }

    fn identity(&self) -> String {
        match &*self.search {
            Search::Board(_, search) => search.identity.clone(),
            Search::Partitions(table) => table.identity(),
            Search::Compiled(search) => search.identity(),
        }
    }

    pub fn cite(&self, citations: &mut Citations) {
        let method = match &*self.search {
            _ if let Some((search, free)) = self.on_board() => search.method(free),
            Search::Partitions(table) => SearchText::OnDiagrams { count: table.count as u64 },
            _ => SearchText::Compiled,
        };
        citations.add(Basis::Computed, method);
        if matches!(&*self.search, Search::Compiled(search) if search.may_use_oracle()) {
            citations.add(Basis::Proved, SolverText::ByReachedTheorems);
        }
    }
}
