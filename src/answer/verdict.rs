//! Who wins one position, and by which moves.

use serde::Serialize;

use super::{Symbol, Worth};
use crate::base::{Basis, Integer, Nimber, Winner};

/// Who wins a position, and how.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The position, with its arguments evaluated.
    pub position: String,
    /// Who wins.
    pub winner: Winner,
    /// The Sprague-Grundy value. `None` if it is not known or infinite, and where play has no values.
    pub value: Option<Nimber>,
    /// What the answer rests on.
    pub basis: Basis,
    /// The moves that keep the win. Where play can go round in a cycle, only those that make progress.
    pub winning_moves: WinningMoves,
    /// In a draw, the moves that keep it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawing_moves: Option<WinningMoves>,
    /// If the generalised value is infinite, the finite values that a move can give the position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub infinity: Option<Vec<Nimber>>,
    /// How many turns best play lasts, if that was worked out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// Whether a move ends the whole sum in the mover's favour.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub instant: bool,
    /// Whether a turn moves in every unfinished part. Then the listed moves are one turn.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub every: bool,
    /// Whether the player who cannot move wins.
    pub misere: bool,
    /// The theorems, laws and methods that were used, in words.
    pub reasons: Vec<String>,
}

/// How many moves win or draw, and the first few of them.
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
    /// Whether it ends the whole sum in the mover's favour.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub instant: bool,
}

impl Answer {
    /// With no value and no moves, about a position that has no text yet.
    pub(crate) fn new(winner: Winner) -> Answer {
        Answer {
            position: String::new(),
            winner,
            value: None,
            basis: Basis::Computed,
            winning_moves: WinningMoves::NONE,
            drawing_moves: None,
            infinity: None,
            length: None,
            instant: false,
            every: false,
            misere: false,
            reasons: Vec::new(),
        }
    }

    /// Adds the moves that win or that keep the draw, unless the position is lost.
    pub(crate) fn with_moves<E>(mut self, moves: impl FnOnce() -> Result<WinningMoves, E>) -> Result<Answer, E> {
        match self.winner {
            Winner::First => self.winning_moves = moves()?,
            Winner::Draw => self.drawing_moves = Some(moves()?),
            Winner::Second => {}
        }
        Ok(self)
    }

    /// The moves that win, or in a draw those that keep it.
    pub(crate) fn good_moves(&self) -> &[Move] {
        &self.drawing_moves.as_ref().unwrap_or(&self.winning_moves).listed
    }

    pub(crate) fn with_worth(self, worth: Worth) -> Answer {
        match worth {
            Worth::Finite(value) => Answer { value: Some(Nimber(value)), ..self },
            Worth::Infinite(exits) => Answer { infinity: Some(exits.into_iter().map(Nimber).collect()), ..self },
        }
    }

    /// The value as text: a number, or `∞(0 2)` with the finite values that a move reaches.
    pub fn symbol(&self) -> Option<String> {
        if let Some(value) = &self.value {
            return Some(value.to_string());
        }
        let exits = self.infinity.as_ref()?.iter().map(|exit| exit.heap().clone());
        Some(Symbol::Infinite(exits.collect()).to_string())
    }
}

impl WinningMoves {
    pub(crate) const NONE: WinningMoves = WinningMoves { count: Some(Integer::ZERO), listed: Vec::new() };
    pub(crate) const UNCOUNTED: WinningMoves = WinningMoves { count: None, listed: Vec::new() };
}
