//! The positions in a response that are boards, as rows to draw.

use indexmap::IndexMap;

use crate::{Move, Piece, Solver};

/// More squares would not fit the panel.
const LONGEST_SIDE_OF_A_BAR: usize = 30;

/// The rows of each board, by the text of its position.
pub(super) type Boards = IndexMap<String, Vec<String>>;

/// Gathers them. A picture is no answer, so one that cannot be had is left out.
pub(super) struct Drawing<'s> {
    solver: &'s Solver,
    rows: IndexMap<String, Option<Vec<String>>>,
}

impl<'s> Drawing<'s> {
    pub fn new(solver: &'s Solver) -> Drawing<'s> {
        Drawing { solver, rows: IndexMap::new() }
    }

    pub fn with_pieces(mut self, pieces: &[Piece]) -> Drawing<'s> {
        self.rows.extend(pieces.iter().map(|piece| (piece.position.clone(), rows(piece))));
        self
    }

    /// Each move on a board, before and after.
    pub fn with_moves<'m>(mut self, moves: impl IntoIterator<Item = &'m Move>) -> Drawing<'s> {
        for Move { from, to, instant, .. } in moves {
            if self.add(from) && !instant {
                self.add(to);
            }
        }
        self
    }

    /// Whether it is a board.
    fn add(&mut self, position: &str) -> bool {
        let drawn = || match &self.solver.options(position, 0).ok()?.parts[..] {
            [only] => rows(only),
            _ => None,
        };
        self.rows.entry(position.to_owned()).or_insert_with(drawn).is_some()
    }

    pub fn finish(self) -> Boards {
        self.rows.into_iter().filter_map(|(position, rows)| Some((position, rows?))).collect()
    }
}

pub(super) fn rows(piece: &Piece) -> Option<Vec<String>> {
    piece.board.clone().or_else(|| bar(piece))
}

/// The built-in Chomp, whose heaps are the rows of a bar.
fn bar(piece: &Piece) -> Option<Vec<String>> {
    if piece.builtin.as_deref() != Some("chomp") || piece.heaps.len() > LONGEST_SIDE_OF_A_BAR {
        return None;
    }
    let lengths = piece.heaps.iter().map(|heap| heap.size.to_usize().filter(|&size| size <= LONGEST_SIDE_OF_A_BAR));
    lengths.map(|length| Some(".".repeat(length?))).collect()
}
