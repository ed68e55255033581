//! What the declared names stand for.

use foldhash::HashMap;

use super::types::Type;
use crate::base::message::RuleText;
use crate::base::{Error, Result};
use crate::rules::program::{GameId, Parameter};
use crate::rules::syntax::Name;

/// A built-in game, as far as the language knows it.
pub(crate) struct LibraryGame {
    pub name: &'static str,
    /// Its declaration, with any helpers. Helpers are not visible to users.
    pub rule: &'static str,
    pub aliases: &'static [&'static str],
    /// Names that also ask for misère play.
    pub misere_aliases: &'static [&'static str],
    pub spelling: Spelling,
}

/// The short forms that only built-in games have.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spelling {
    Plain,
    /// `nim(a, b)` for `nim([a, b])`.
    Variadic,
    /// With fewer arguments, the name means this helper.
    Shorter(&'static str),
}

/// Who wrote a text. Each sees their own declarations and the built-in games, but not the other's helpers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Author {
    Library,
    User,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    Game(GameId),
    Function(usize),
    Constant(usize),
}

#[derive(Clone)]
pub(crate) struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub is_variadic: bool,
    /// The game that its name means with fewer arguments.
    pub shorter: Option<GameId>,
    pub result: Type,
}

impl Signature {
    pub fn usage(&self) -> String {
        let shown =
            |parameter: &Parameter| format!("{}{}", parameter.name, if parameter.is_list { ": list" } else { "" });
        format!("{}({})", self.name, self.parameters.iter().map(shown).collect::<Vec<_>>().join(", "))
    }
}

/// What each name means, and where it was declared.
pub(crate) type Namespace = HashMap<String, (Meaning, Name)>;

#[derive(Clone, Default)]
pub(crate) struct Names {
    pub games: Vec<Signature>,
    pub definitions: Vec<Signature>,
    pub library: Namespace,
    pub user: Namespace,
    /// Every spelling of a built-in game in lower case, and whether it asks for misère play.
    pub builtin: HashMap<String, (GameId, bool)>,
}

impl Names {
    pub fn declare(&mut self, name: &Name, meaning: Meaning, author: Author) -> Result<()> {
        let space = match author {
            Author::Library => &mut self.library,
            Author::User => &mut self.user,
        };
        let Some((_, first)) = space.insert(name.text.clone(), (meaning, name.clone())) else { return Ok(()) };
        let hint = RuleText::FirstDeclared { file: first.span.source.title(), line: first.span.line() };
        Err(Error::invalid(RuleText::DeclaredTwice { name: name.text.clone() }).at(&name.span).hint(hint))
    }

    pub fn meaning(&self, name: &str, author: Author) -> Option<Meaning> {
        let space = match author {
            Author::Library => &self.library,
            Author::User => &self.user,
        };
        let declared = space.get(name).map(|(meaning, _)| *meaning);
        declared.or_else(|| self.builtin_game(name).map(|(game, _)| Meaning::Game(game)))
    }

    pub fn builtin_game(&self, name: &str) -> Option<(GameId, bool)> {
        self.builtin.get(name).or_else(|| self.builtin.get(&name.to_lowercase())).copied()
    }

    pub fn asks_misere(&self, name: &str) -> bool {
        // Only Chinese names ask for it, so all others are spared the look-up.
        !name.is_ascii() && !self.user.contains_key(name) && self.builtin_game(name).is_some_and(|(_, misere)| misere)
    }

    /// The names that a user may write: their own and then the built-in ones, each sorted.
    pub fn visible(&self, wanted: impl Fn(Meaning) -> bool) -> Vec<&str> {
        let user = self.user.iter().filter(|(_, (meaning, _))| wanted(*meaning));
        let builtin = self.builtin.iter().filter(|(_, (game, _))| wanted(Meaning::Game(*game)));
        let mut user: Vec<&str> = user.map(|(name, _)| name.as_str()).collect();
        let mut builtin: Vec<&str> = builtin.map(|(name, _)| name.as_str()).collect();
        user.sort_unstable();
        builtin.sort_unstable();
        [user, builtin].concat()
    }
}
