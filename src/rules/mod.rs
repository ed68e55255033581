//! The rule language: text to a checked program, and the interpreter that defines its meaning.

mod affine;
mod build;
mod check;
mod declared;
mod formula;
mod functions;
mod interpret;
mod items;
mod layout;
mod lexer;
mod lint;
mod list_query;
mod numbers;
mod parser;
mod position;
mod primes;
pub(crate) mod program;
mod query;
mod syntax;
mod tighten;
mod value;
mod variants;

use std::sync::Arc;

pub(crate) use crate::base::abridged;
pub(crate) use affine::Affine;
pub(crate) use check::{LibraryGame, Spelling, Type};
pub(crate) use formula::{Formula, Variable};
pub(crate) use functions::Function;
pub(crate) use interpret::{Course, Flow, Interpreter, Looping, Move, Stray, Wanted};
pub(crate) use lint::warnings;
pub(crate) use list_query::ListQuery;
pub(crate) use position::{Part, Parts, State, Writer};
pub(crate) use primes::PrimeCache;
pub(crate) use query::Query;
pub use query::{Argument, Position};
pub(crate) use tighten::{cannot_fail, tighten};
pub(crate) use value::{List, Value};

use self::program::{Definition, Expr, ExprKind, Form, GameId, GameRule, Operator};
use crate::base::message::TitleText;
use crate::base::{Budget, Integer, Result, Source};

/// A checked set of games: the built-in ones, and any of your own. Clones are cheap.
///
/// ```
/// use sprague::{Rules, Solver, Winner};
///
/// let rules = Rules::parse("game half(n):\n    half(n - k) for 1 <= k <= n / 2")?;
/// assert_eq!(Solver::new(rules).winner("half(1023)")?, Winner::Second);
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<Compiled>);

#[derive(Clone)]
struct Compiled {
    program: check::Program,
    odd_names: Vec<&'static str>,
    first_user_game: GameId,
    sources: Vec<Source>,
    /// In rules that were rewritten for misère play, the game that stands for `end`.
    misere_end: Option<GameId>,
}

impl Rules {
    pub(crate) fn compile(library: &[&LibraryGame], sources: &[Source], budget: &Budget) -> Result<Rules> {
        let spellings = library.iter().flat_map(|game| game.aliases).copied();
        let odd_names: Vec<_> =
            spellings.filter(|name| !name.chars().all(|c| c.is_alphanumeric() || c == '_')).collect();
        // The user's limits are for the user's text.
        let relaxed = Budget::default();
        let parse = |source: &Source, budget| {
            layout::declarations(&lexer::tokenize(&source.whole(), &odd_names, budget)?, budget)
        };
        let builtin: Vec<_> = library
            .iter()
            .map(|game| parse(&Source::titled(TitleText::BuiltIn { game: game.name }, game.rule), &relaxed))
            .collect::<Result<_>>()?;
        let mut user = Vec::new();
        for source in sources {
            user.extend(parse(source, budget)?);
        }
        let program = check::program(library, &builtin, &user, &relaxed, budget)?;
        let is_game = |declaration: &&syntax::Declaration| declaration.is_game();
        let first_user_game = builtin.iter().flatten().filter(is_game).count();
        Ok(Rules(Arc::new(Compiled {
            program,
            odd_names,
            first_user_game,
            sources: sources.to_vec(),
            misere_end: None,
        })))
    }

    #[inline]
    pub(crate) fn game(&self, id: GameId) -> &GameRule {
        &self.0.program.games[id]
    }

    #[inline]
    pub(crate) fn definitions(&self) -> &[Definition] {
        &self.0.program.definitions
    }

    pub(crate) fn definition_name(&self, index: usize) -> &str {
        &self.names().definitions[index].name
    }

    fn names(&self) -> &check::Names {
        &self.0.program.names
    }

    fn is_textual(&self, game: GameId) -> bool {
        self.0.program.textual.contains(&game)
    }

    pub(crate) fn is_users(&self, game: GameId) -> bool {
        game >= self.0.first_user_game
    }

    pub(crate) fn game_count(&self) -> usize {
        self.0.program.games.len()
    }

    /// The rule files.
    pub(crate) fn sources(&self) -> &[Source] {
        &self.0.sources
    }

    /// The games of the rule files, in order.
    pub(crate) fn user_games(&self) -> &[GameRule] {
        &self.0.program.games[self.0.first_user_game..]
    }

    /// The roots, then every game that play from them can name.
    pub(crate) fn reachable_games(&self, roots: &[GameId]) -> Vec<GameId> {
        let mut found: indexmap::IndexSet<GameId> = roots.iter().copied().collect();
        let mut next = 0;
        while let Some(&game) = found.get_index(next) {
            found.extend(self.game(game).forms().iter().flat_map(|form| form.calls()).map(|(callee, _)| callee));
            next += 1;
        }
        found.into_iter().collect()
    }

    /// Whether play from a position can name a game with a `win` line.
    pub(crate) fn has_instant_wins(&self, position: &Form) -> bool {
        self.user_games().iter().any(|game| game.instant.is_some())
            && self.games_from(position).any(|game| game.instant.is_some())
    }

    pub(crate) fn games_from(&self, position: &Form) -> impl Iterator<Item = &GameRule> {
        let roots: Vec<GameId> = position.calls().into_iter().map(|(game, _)| game).collect();
        self.reachable_games(&roots).into_iter().map(|game| self.game(game))
    }

    /// The functions and constants that the expressions use, directly or not.
    pub(crate) fn reachable_definitions<'e>(
        &'e self,
        roots: impl IntoIterator<Item = &'e Expr>,
    ) -> Vec<&'e Definition> {
        let mut found = indexmap::IndexSet::new();
        let mut pending: Vec<&Expr> = roots.into_iter().collect();
        while let Some(expr) = pending.pop() {
            if let ExprKind::Global(index) | ExprKind::Call(index, _) = expr.kind
                && found.insert(index)
            {
                pending.push(&self.definitions()[index].body);
            }
            pending.extend(expr.children());
        }
        found.into_iter().map(|index| &self.definitions()[index]).collect()
    }

    /// The largest literal that the expressions use, or `None` if they build larger numbers out of literals.
    fn largest_constant<'e>(&'e self, roots: impl Iterator<Item = &'e Expr> + Clone) -> Option<Integer> {
        fn largest(value: &Value) -> Integer {
            match value {
                Value::Int(number) => number.abs(),
                Value::Bool(_) => Integer::ZERO,
                Value::List(items) => items.iter().map(largest).max().unwrap_or_default(),
            }
        }
        let mut found = Some(Integer::ZERO);
        let bodies = self.reachable_definitions(roots.clone()).into_iter().map(|definition| &definition.body);
        for root in roots.chain(bodies) {
            root.walk(&mut |expr| match &expr.kind {
                ExprKind::Const(value) => found = found.take().map(|most| most.max(largest(value))),
                ExprKind::Arithmetic(Operator::Power | Operator::ShiftLeft | Operator::Multiply, pair)
                    if pair.iter().all(|side| side.free_slots().is_empty()) =>
                {
                    found = None;
                }
                ExprKind::Call(..) => found = None,
                _ => {}
            });
        }
        found
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.user_games().iter().map(|game| &game.name)).finish()
    }
}
