//! What a position has in place of a plain value, and how that is written.

use std::fmt;

use crate::base::{Integer, Winner};

/// The generalised value of a position from which play may go round in a cycle.
#[derive(Clone, PartialEq)]
pub(crate) enum Worth {
    Finite(Integer),
    /// With the finite values that a move reaches, ascending.
    Infinite(Vec<Integer>),
}

impl Worth {
    pub fn winner(&self) -> Winner {
        match self {
            Worth::Finite(value) => Winner::of(value.is_zero()),
            Worth::Infinite(exits) if exits.iter().any(Integer::is_zero) => Winner::First,
            Worth::Infinite(_) => Winner::Draw,
        }
    }
}

/// What a cell of a table shows in place of its value. The notation is the same in every language.
#[derive(Clone, Debug)]
pub(crate) enum Symbol {
    InstantWin,
    /// An infinite value, with the finite values that a move reaches.
    Infinite(Vec<Integer>),
    /// In Conway's notation, as in `4^146`.
    Genus(String),
    /// A cell of a table that was made elsewhere, which is shown as it came.
    Foreign(String),
}

/// The keyword of the rule language.
const INSTANT_WIN: &str = "win";

impl Symbol {
    /// A genus says nothing that a plot or a count needs, so it is kept as text.
    pub fn parse(text: &str) -> Symbol {
        let exits = text
            .strip_prefix('∞')
            .map(|exits| exits.trim_matches(['(', ')']).split_whitespace().map(str::parse).collect());
        match exits {
            Some(Ok(exits)) => Symbol::Infinite(exits),
            _ if text == INSTANT_WIN => Symbol::InstantWin,
            _ => Symbol::Foreign(text.to_owned()),
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Symbol::InstantWin => out.write_str(INSTANT_WIN),
            Symbol::Infinite(exits) if exits.is_empty() => out.write_str("∞"),
            Symbol::Infinite(exits) => {
                let exits: Vec<String> = exits.iter().map(Integer::to_string).collect();
                write!(out, "∞({})", exits.join(" "))
            }
            Symbol::Genus(text) | Symbol::Foreign(text) => out.write_str(text),
        }
    }
}
