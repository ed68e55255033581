use std::fmt;

use serde::Serialize;

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Winner {
    /// The player to move.
    First,
    /// The other player.
    Second,
    /// Neither: each can keep play going for ever.
    Draw,
}

impl Winner {
    pub(crate) fn of(is_lost: bool) -> Winner {
        if is_lost { Winner::Second } else { Winner::First }
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Winner::First => "first",
            Winner::Second => "second",
            Winner::Draw => "draw",
        })
    }
}
