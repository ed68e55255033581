//! Whether a rule describes a board. The first moves suggest the cells, and then the rule is followed for all sets of
//! free cells at once. So a rule that acts like a board only at the start is not taken for one.

use super::encoding::Encoding;
use super::{Board, BoardMove, CellSet, Lattice};
use crate::base::{Budget, Result};
use crate::rules::{Rules, State, Value};
use crate::shape::symbolic::{Follower, Logic, SymbolicMove, Test, attempt, not_followed, options_of};

/// A fraction of a second, which is enough for the largest board.
const STEPS_TO_RECOGNISE: u64 = 30_000_000;
/// A rule that is no board shows it soon, so a small position gets less.
const STEPS_PER_CELL_AND_OPTION: u64 = 1000;
const STEPS_TO_LIST: u64 = 2_000_000;
/// Each position of a search goes through all the moves.
const MOST_MOVES: usize = 1 << 12;

/// The positions of a game that play can reach from one of them, as a board.
pub(crate) struct RuleBoard {
    pub board: Board,
    /// The cells as a person would number them, row by row.
    pub places: Vec<usize>,
    game: usize,
    encoding: Encoding,
}

impl RuleBoard {
    /// The position must lie inside its game.
    pub fn recognise(rules: &Rules, start: &State, budget: &Budget) -> Result<Option<RuleBoard>> {
        let Some(options) = attempt(budget, STEPS_TO_LIST, |trial| options_of(rules, start, trial))? else {
            return Ok(None);
        };
        let Some(encoding) = Encoding::new(&start.arguments, &options) else { return Ok(None) };
        let size = u64::from(encoding.cells().len()) * options.len() as u64;
        let board = attempt(budget, STEPS_TO_RECOGNISE.min(STEPS_PER_CELL_AND_OPTION * size), |trial| {
            let mut follower = Follower::new(rules, trial);
            let before = encoding.written(CellSet::EMPTY, &mut follower.logic)?;
            let (is_inside, mut moves) = (follower.admits(start.game, &before)?, Vec::new());
            for own in follower.moves(start.game, &before)? {
                add_moves(&own, is_inside, &encoding, &mut follower.logic, &mut moves)?;
            }
            Ok(Board::new(encoding.cells(), moves))
        })?;
        Ok(board.map(|board| RuleBoard { board, places: encoding.places(), game: start.game, encoding }))
    }

    /// The free cells of a position inside the game, if it is one of this board.
    pub fn free_cells(&self, game: usize, arguments: &[Value]) -> Option<CellSet> {
        (game == self.game).then(|| self.encoding.read(arguments))?
    }

    /// The length of its rows, if its moves show one: as shapes on a grid, or because each row can be turned round.
    /// `None` also where no move needs or takes two cells, so that nothing lies beside anything.
    pub fn width(&self, budget: &Budget) -> Result<Option<usize>> {
        if self.board.moves.iter().all(|own| (own.needs | own.takes).len() == 1) {
            return Ok(None);
        }
        if let Some(lattice) = Lattice::find(&self.board, &self.places, budget)? {
            return Ok(Some(lattice.width));
        }
        let count = self.places.len();
        let can_be_turned = |width: &usize| {
            let turned =
                self.board.moves.iter().map(|own| own.mapped(|cell| cell - cell % width + width - 1 - cell % width));
            count.is_multiple_of(*width) && Board::new(self.board.cells, turned.collect()) == self.board
        };
        let widths: Vec<usize> =
            (2..count).filter(|_| self.places.iter().copied().eq(0..count)).filter(can_be_turned).collect();
        Ok(if let [only] = widths[..] { Some(only) } else { None })
    }

    /// A `.` for each free cell and a `#` for any other place, without the columns at the end that hold no cell.
    pub fn picture(&self, free: CellSet, width: usize) -> Vec<String> {
        let rows = self.places.iter().map(|place| place / width + 1).max().unwrap_or(0);
        let columns = self.places.iter().map(|place| place % width + 1).max().unwrap_or(0);
        let mut picture = vec![vec!['#'; columns]; rows];
        free.members().for_each(|cell| picture[self.places[cell] / width][self.places[cell] % width] = '.');
        picture.into_iter().map(String::from_iter).collect()
    }
}

/// Adds a move of the board for each least set of cells that makes the rule's move legal.
fn add_moves(
    own: &SymbolicMove,
    is_inside: Test,
    encoding: &Encoding,
    logic: &mut Logic,
    moves: &mut Vec<BoardMove>,
) -> Result<()> {
    let mut uncovered = logic.and(own.is_legal, is_inside)?;
    if uncovered == Test::FALSE {
        return Ok(());
    }
    let after_start: Vec<Value> = own.arguments.iter().map(|argument| logic.value(argument, &|_| true)).collect();
    let takes = encoding.cells() & !encoding.read(&after_start).ok_or_else(not_followed)?;
    for (argument, expected) in own.arguments.iter().zip(encoding.written(takes, logic)?) {
        if !logic.are_same(argument, &expected, [own.is_legal, is_inside])? {
            return Err(not_followed());
        }
    }
    let is_illegal = logic.unless(is_inside, own.is_legal)?;
    while uncovered != Test::FALSE {
        let suffice = |cells: CellSet, logic: &mut Logic| {
            all_free(cells, logic).and_then(|are_free| logic.are_at_odds(&[are_free, is_illegal]))
        };
        let mut needs: CellSet = logic.sparse_example(uncovered).into_iter().collect();
        for cell in (needs & !takes).members().chain((needs & takes).members()) {
            if suffice(needs ^ CellSet::only(cell), logic)? {
                needs = needs ^ CellSet::only(cell);
            }
        }
        if !suffice(needs, logic)? || (needs & takes).is_empty() || moves.len() >= MOST_MOVES {
            return Err(not_followed());
        }
        moves.push(BoardMove { needs, takes });
        uncovered = all_free(needs, logic).and_then(|covered| logic.unless(uncovered, covered))?;
    }
    Ok(())
}

fn all_free(cells: CellSet, logic: &mut Logic) -> Result<Test> {
    cells.members().collect::<Vec<_>>().into_iter().try_rfold(Test::TRUE, |later, cell| {
        let is_free = logic.unknown(cell);
        logic.and(is_free, later)
    })
}
