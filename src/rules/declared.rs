//! What the rule files declare: which of it a position depends on, and which built-in names it hides.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::Rules;
use super::check::{Meaning, is_builtin_function};
use super::lexer::{Token, tokenize};
use super::program::{Expr, Form, GameId, Line};
use crate::base::{Budget, Span};

/// A game, function or constant of the rule files.
pub(crate) struct Declared {
    /// Where it is named.
    pub place: Span,
    /// Its text, without spacing or comments.
    pub tokens: String,
}

impl Rules {
    /// The rules that a game's values depend on, without spacing or comments. Built-in games count by name.
    pub(crate) fn fingerprint(&self, game: GameId) -> String {
        let mut texts: Vec<String> =
            self.declared_from(&[game], Vec::new()).into_values().map(|own| own.tokens).collect();
        texts.sort_unstable();
        texts.join("\n")
    }

    /// The declarations that a position depends on, by name.
    pub(crate) fn declared_for(&self, position: &Form) -> BTreeMap<String, Declared> {
        let games: Vec<GameId> = position.calls().into_iter().map(|(game, _)| game).collect();
        self.declared_from(&games, position.expressions())
    }

    /// The declared names that would otherwise mean a built-in game or function, in order.
    pub(crate) fn hiding_names(&self) -> Vec<String> {
        let is_builtin = |name: &&String| self.names().builtin_game(name).is_some() || is_builtin_function(name);
        let mut names: Vec<String> = self.names().user.keys().filter(is_builtin).cloned().collect();
        names.sort_unstable();
        names
    }

    fn declared_from<'r>(&'r self, games: &[GameId], mut expressions: Vec<&'r Expr>) -> BTreeMap<String, Declared> {
        let games: HashSet<GameId> = self.reachable_games(games).into_iter().filter(|&id| self.is_users(id)).collect();
        expressions.extend(games.iter().flat_map(|&id| self.game(id).expressions()));
        let definitions: HashSet<_> =
            self.reachable_definitions(expressions).into_iter().map(std::ptr::from_ref).collect();

        let mut declared = BTreeMap::new();
        for (meaning, name) in self.names().user.values() {
            let tokens = match *meaning {
                Meaning::Game(id) if games.contains(&id) => {
                    let game = self.game(id);
                    let instant = game.instant.iter().flat_map(|instant| &instant.lines);
                    self.tokens_of(&game.span, game.lines().iter().chain(instant))
                }
                Meaning::Function(index) | Meaning::Constant(index)
                    if definitions.contains(&std::ptr::from_ref(&self.definitions()[index])) =>
                {
                    self.tokens_of(&self.definitions()[index].span, [])
                }
                _ => continue,
            };
            declared.insert(name.text.clone(), Declared { place: name.span.clone(), tokens });
        }
        declared
    }

    /// Indentation has a meaning, so the start of each line of moves is marked.
    fn tokens_of<'l>(&self, declaration: &Span, lines: impl IntoIterator<Item = &'l Line>) -> String {
        let line_starts: HashSet<usize> = lines.into_iter().map(|line| line.span.start).collect();
        let unlimited = Budget::default().with_max_bits(usize::MAX);
        let tokens = tokenize(declaration, &self.0.odd_names, &unlimited).unwrap_or_default();
        let text = |token: &Token| {
            let mark = if line_starts.contains(&token.span.start) { "; " } else { "" };
            format!("{mark}{}", token.kind)
        };
        tokens.iter().map(text).collect::<Vec<_>>().join(" ")
    }
}
