//! A position as a player sees it: its parts and its legal moves.

use serde::Serialize;

use super::Move;
use crate::base::Integer;

/// A position's parts, and its legal moves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Options {
    /// The position, with a term for each part.
    pub position: String,
    /// Whether the player who cannot move wins.
    pub misere: bool,
    /// The independent parts.
    pub parts: Vec<Piece>,
    /// Distinct moves, part by part in the order of the rule.
    pub turns: Vec<Turn>,
    /// Whether there is no other move.
    pub complete: bool,
}

/// A legal move, and the position that it leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// The move in one copy of a part, whose index is that in [`Options::parts`].
    #[serde(flatten)]
    pub step: Move,
    /// The whole position after the move, without parts that are played out.
    pub after: String,
}

/// One independent part of a position.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// One copy of it, as text.
    pub position: String,
    /// How many copies there are.
    pub copies: Integer,
    /// The name of its game, if that is built in.
    pub builtin: Option<String>,
    /// The numbers that play takes from. A text or a nested list has none.
    pub heaps: Vec<Heap>,
    /// Its other numbers, such as the most that a move may take.
    pub settings: Vec<Heap>,
    /// Whether a move can leave several parts.
    pub splits: bool,
    /// The position with a free variable for each heap, if none of them is in a list.
    pub family: Option<String>,
    /// Its rows, if it is a board. Unless they are written as letters, `.` is a free cell and `#` is any other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Vec<String>>,
}

impl Piece {
    /// Its board as lines of text, with the numbers of the rows and the last digit of those of the columns.
    pub fn drawing(&self) -> Option<Vec<String>> {
        let rows = self.board.as_ref()?;
        let width = (rows.len().max(1) - 1).to_string().len();
        let line = |title: String, cells: &mut dyn Iterator<Item = char>| {
            format!("{title:>width$} {}", cells.flat_map(|cell| [' ', cell]).collect::<String>())
        };
        let columns = line(String::new(), &mut ('0'..='9').cycle().take(rows.first()?.chars().count()));
        Some(
            [columns]
                .into_iter()
                .chain(rows.iter().enumerate().map(|(at, row)| line(at.to_string(), &mut row.chars())))
                .collect(),
        )
    }
}

/// A number in a position.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Heap {
    /// The argument that holds it.
    pub name: String,
    /// The number.
    pub size: Integer,
}
