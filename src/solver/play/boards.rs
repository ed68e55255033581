//! A part of a position as the rows of a board. This changes no answer.

use std::sync::Mutex;

use crate::base::Budget;
use crate::rules::{Rules, State, Value};
use crate::shape::{RuleBoard, unchanging_arguments};

/// Drawing is worth a fraction of a second.
const STEPS_TO_RECOGNISE: u64 = 20_000_000;
/// A few heaps of one stone each are no board.
const LEAST_CELLS: u32 = 6;
/// More would not fit a screen.
const LONGEST_SIDE: usize = 64;

/// The boards that were drawn last, with the length of their rows. A game keeps its picture as it goes on, though its
/// last moves would no longer show the rows.
#[derive(Default)]
pub(in crate::solver) struct Drawn(Mutex<Vec<(RuleBoard, usize)>>);

const MOST_KEPT: usize = 8;

impl Drawn {
    /// Rows of letters are shown as they are. Otherwise `.` is a free cell and `#` is any other.
    pub(super) fn rows(&self, rules: &Rules, state: &State, is_textual: bool, budget: &Budget) -> Option<Vec<String>> {
        let unchanging = unchanging_arguments(rules, state.game, &vec![false; state.arguments.len()]);
        let mut changing = state.arguments.iter().zip(unchanging).filter(|(_, is_fixed)| !is_fixed).map(|(own, _)| own);
        let rows =
            changing.find_map(rows_of_letters).filter(|_| is_textual).or_else(|| self.cells(rules, state, budget))?;
        Some(rows)
            .filter(|rows| rows.len() <= LONGEST_SIDE && rows.iter().all(|row| row.chars().count() <= LONGEST_SIDE))
    }

    fn cells(&self, rules: &Rules, state: &State, budget: &Budget) -> Option<Vec<String>> {
        let mut drawn = self.0.lock().ok()?;
        let picture = |(board, width): &(RuleBoard, usize)| {
            Some(board.picture(board.free_cells(state.game, &state.arguments)?, *width))
        };
        if let Some(rows) = drawn.iter().find_map(picture) {
            return Some(rows);
        }
        let trial = budget.trial(STEPS_TO_RECOGNISE);
        let board =
            RuleBoard::recognise(rules, state, &trial).ok()?.filter(|own| own.board.cells.len() >= LEAST_CELLS)?;
        let width = board.width(&trial).ok()??;
        drawn.truncate(MOST_KEPT);
        drawn.insert(0, (board, width));
        picture(&drawn[0])
    }
}

fn rows_of_letters(argument: &Value) -> Option<Vec<String>> {
    let rows = argument.list().ok()?;
    let length = rows.first()?.items().len();
    rows.iter().map(|row| row.list().ok().filter(|row| row.len() == length && length > 0)?.text()).collect()
}
