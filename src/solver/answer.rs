//! What `solve` returns. It serialises as the JSON that the command prints.

use std::fmt;

use serde::Serialize;

use crate::base::{Basis, Integer, Nimber};

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Winner {
    /// The player to move.
    First,
    /// The other player.
    Second,
}

impl Winner {
    pub(crate) fn of(is_lost: bool) -> Winner {
        if is_lost { Winner::Second } else { Winner::First }
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Winner::First { "first" } else { "second" })
    }
}

/// Who wins a position, and how.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The position, with its arguments evaluated.
    pub position: String,
    /// Who wins.
    pub winner: Winner,
    /// The Sprague-Grundy value. `None` if it is not known, and in misère play.
    pub value: Option<Nimber>,
    /// What the answer rests on.
    pub basis: Basis,
    /// The moves that keep the win.
    pub winning_moves: WinningMoves,
    /// Whether the player who cannot move wins.
    pub misere: bool,
    /// The theorems, laws and methods that were used, in words.
    pub reasons: Vec<String>,
}

/// How many moves win, and the first few of them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WinningMoves {
    /// `None` if they could not all be counted. Equal parts of a sum each count their own moves.
    pub count: Option<Integer>,
    /// In a fixed order. A move in one of several equal parts is listed once.
    pub listed: Vec<Move>,
}

/// A move in one term of a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// Which term, counted from 0 as they were typed.
    pub part: usize,
    /// That term before the move.
    pub from: String,
    /// That term after the move.
    pub to: String,
    /// What the rule's `as` calls the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}
