//! Boards: games in which each move needs some cells to be free, and takes some.

mod encoding;
mod grid;
mod recognition;
mod symmetry;

pub(crate) use self::grid::Lattice;
pub(crate) use self::recognition::RuleBoard;
pub(crate) use self::symmetry::Symmetry;
use crate::base::Bits;

pub(crate) type CellSet = Bits<4>;

pub(crate) const MOST_CELLS: usize = CellSet::CAPACITY;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BoardMove {
    pub needs: CellSet,
    /// Those of them that are free. One at least is also needed, so play ends.
    pub takes: CellSet,
}

impl BoardMove {
    fn mapped(self, image: impl Fn(usize) -> usize) -> BoardMove {
        BoardMove {
            needs: self.needs.members().map(&image).collect(),
            takes: self.takes.members().map(&image).collect(),
        }
    }
}

/// A position is a set of free cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub cells: CellSet,
    /// In order, and each once.
    pub moves: Vec<BoardMove>,
}

impl Board {
    pub fn new(cells: CellSet, mut moves: Vec<BoardMove>) -> Board {
        moves.sort_unstable();
        moves.dedup();
        Board { cells, moves }
    }

    /// One more than its last cell.
    pub fn span(&self) -> usize {
        self.cells.members().last().map_or(0, |last| last + 1)
    }

    /// For each cell, those that are needed or taken by a move that needs it, and those that need a move that takes it.
    pub fn neighbours(&self) -> Vec<CellSet> {
        let mut neighbours = vec![CellSet::EMPTY; self.span()];
        for own in &self.moves {
            own.needs.members().for_each(|cell| neighbours[cell] |= own.needs | own.takes);
            own.takes.members().for_each(|cell| neighbours[cell] |= own.needs);
        }
        neighbours
    }

    /// The same game with a cell for each move, which is free while the move is possible. Where a move needs cells that
    /// it does not take, as a king needs its neighbours, that falls into more regions. The cell is the first that the
    /// move takes, and is returned with what the move needs. `None` if this gains nothing, or two moves share that cell.
    pub fn of_its_moves(&self) -> Option<(Board, Vec<(usize, CellSet)>)> {
        let cell_of = |own: &BoardMove| own.takes.least();
        let cells: CellSet = self.moves.iter().map(cell_of).collect();
        if cells.len() as usize != self.moves.len() || self.moves.iter().all(|own| own.needs.is_within(own.takes)) {
            return None;
        }
        let as_cell = |own: &BoardMove| BoardMove {
            needs: CellSet::only(cell_of(own)),
            takes: self.moves.iter().filter(|other| !(other.needs & own.takes).is_empty()).map(cell_of).collect(),
        };
        let board = Board::new(cells, self.moves.iter().map(as_cell).collect());
        Some((board, self.moves.iter().map(|own| (cell_of(own), own.needs)).collect()))
    }
}
