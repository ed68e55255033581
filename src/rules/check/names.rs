//! What the declared names stand for.

use foldhash::HashMap;

use super::types::Type;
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
    pub fn declare(space: &mut Namespace, name: &Name, meaning: Meaning) -> Result<()> {
        let Some((_, first)) = space.insert(name.text.clone(), (meaning, name.clone())) else { return Ok(()) };
        let hint = format!("it is first declared at {}:{}", first.span.source.name(), first.span.line());
        Err(Error::input(format!("`{}` is declared twice", name.text)).at(&name.span).hint(hint))
    }

    pub fn space(&self, in_library: bool) -> &Namespace {
        if in_library { &self.library } else { &self.user }
    }

    pub fn meaning(&self, name: &str, in_library: bool) -> Option<Meaning> {
        let declared = self.space(in_library).get(name).map(|(meaning, _)| *meaning);
        declared.or_else(|| self.builtin_game(name).map(|(game, _)| Meaning::Game(game)))
    }

    fn builtin_game(&self, name: &str) -> Option<(GameId, bool)> {
        self.builtin.get(name).or_else(|| self.builtin.get(&name.to_lowercase())).copied()
    }

    pub fn asks_misere(&self, name: &str) -> bool {
        !name.is_ascii() && !self.user.contains_key(name) && self.builtin_game(name).is_some_and(|(_, misere)| misere)
    }

    /// The names that a user may write, in a fixed order.
    pub fn visible(&self, wanted: impl Fn(Meaning) -> bool) -> Vec<&str> {
        let user = self.user.iter().map(|(name, (meaning, _))| (false, name.as_str(), *meaning));
        let builtin = self.builtin.iter().map(|(name, (game, _))| (true, name.as_str(), Meaning::Game(*game)));
        let mut names: Vec<_> =
            user.chain(builtin).filter(|entry| wanted(entry.2)).map(|entry| (entry.0, entry.1)).collect();
        names.sort_unstable();
        names.into_iter().map(|(_, name)| name).collect()
    }
}
