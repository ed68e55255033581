use std::fmt;

use serde::Serialize;

/// What an answer rests on. Two bases combine to the greater one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// Every position below it was evaluated.
    Computed,
    /// A theorem, or a law that the program proved, covers it.
    Proved,
    /// A law fits all of a stated range, and nothing more is known.
    Conjectured,
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Basis::Computed => "computed",
            Basis::Proved => "proved",
            Basis::Conjectured => "conjectured",
        })
    }
}
