//! The ways to exchange a board's cells that leave its moves as they are.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::{Board, BoardMove, CellSet};
use crate::base::{Budget, Meter, Result};

/// The image of each cell.
pub(crate) type Symmetry = Vec<u8>;

/// Each costs time at every position, so a board with more uses only some.
const MOST_USED: usize = 16;
/// Those are chosen among so many.
const MOST_FOUND: usize = 256;
/// Comparisons of two cells, about 10 ms of them.
const MOST_COMPARISONS: usize = 4_000_000;
const COMPARISONS_PER_STEP: usize = 8;
/// Cells are told apart by what lies within this distance. The backtracking does the rest.
const ROUNDS_OF_COLOURING: usize = 3;

struct Backtracking<'b> {
    board: &'b Board,
    /// A number for each pair of cells that every symmetry keeps.
    relation: Vec<Vec<u64>>,
    colours: Vec<u64>,
    /// Each cell is a neighbour of an earlier one where it can be, so that a wrong choice shows soon.
    order: Vec<usize>,
    neighbours: Vec<CellSet>,
    image: Symmetry,
    found: Vec<Symmetry>,
    comparisons: usize,
}

impl Board {
    /// The identity first, and then those that may serve a mirror strategy.
    pub fn symmetries(&self, budget: &Budget) -> Result<Vec<Symmetry>> {
        let identity: Symmetry = (0..=u8::MAX).take(self.span()).collect();
        let relation = self.relation();
        let mut search = Backtracking {
            board: self,
            colours: colours(&relation),
            relation,
            order: self.breadth_first(),
            neighbours: self.neighbours(),
            image: identity.clone(),
            found: Vec::new(),
            comparisons: 0,
        };
        search.extend(0, self.cells);
        Meter::new(budget).tick(self.span().pow(2) + search.comparisons / COMPARISONS_PER_STEP)?;
        let mut found = search.found;
        found.retain(|symmetry| *symmetry != identity);
        found.sort_by_cached_key(|symmetry| {
            let image = |cell: usize| usize::from(symmetry[cell]);
            let unpaired = self.cells.members().filter(|&cell| image(cell) == cell || image(image(cell)) != cell);
            let meets_image = |own: &&BoardMove| own.needs.members().any(|cell| own.takes.contains(image(cell)));
            (unpaired.count(), self.moves.iter().filter(meets_image).count())
        });
        Ok([identity].into_iter().chain(found).take(MOST_USED).collect())
    }

    fn relation(&self) -> Vec<Vec<u64>> {
        let mut relation = vec![vec![0u64; self.span()]; self.span()];
        for own in &self.moves {
            for cell in own.needs.members() {
                own.needs.members().for_each(|other| relation[cell][other] += 1);
                for other in own.takes.members() {
                    relation[cell][other] += 1 << 20;
                    relation[other][cell] += 1 << 40;
                }
            }
        }
        relation
    }

    fn breadth_first(&self) -> Vec<usize> {
        let (neighbours, mut order, mut unseen) = (self.neighbours(), Vec::new(), self.cells);
        for next in 0..self.cells.len() as usize {
            let reached = if next == order.len() { unseen.only_least() } else { CellSet::EMPTY };
            order.extend(reached.members());
            let more = neighbours[order[next]] & unseen & !reached;
            order.extend(more.members());
            unseen = unseen & !(reached | more);
        }
        order
    }
}

/// Cells of different colours are never exchanged.
fn colours(relation: &[Vec<u64>]) -> Vec<u64> {
    (0..ROUNDS_OF_COLOURING).fold(vec![0; relation.len()], |colours, _| {
        let of_row = |row: &Vec<u64>| {
            row.iter().zip(&colours).map(|pair| FixedState::default().hash_one(pair)).fold(0, u64::wrapping_add)
        };
        relation.iter().map(of_row).collect()
    })
}

impl Backtracking<'_> {
    /// The first `placed` cells of the order have their images.
    fn extend(&mut self, placed: usize, unused: CellSet) {
        let Some(&cell) = self.order.get(placed) else { return self.keep_if_exact() };
        let anchor = self.order[..placed].iter().find(|&&earlier| self.neighbours[cell].contains(earlier));
        let candidates = anchor.map_or(unused, |&anchor| unused & self.neighbours[usize::from(self.image[anchor])]);
        for candidate in candidates.members() {
            if self.found.len() >= MOST_FOUND || self.comparisons > MOST_COMPARISONS {
                return;
            }
            self.comparisons += 1;
            if self.colours[candidate] != self.colours[cell] {
                continue;
            }
            self.comparisons += placed;
            let agrees =
                |&other: &usize| self.relation[cell][other] == self.relation[candidate][usize::from(self.image[other])];
            if self.order[..placed].iter().all(agrees) {
                self.image[cell] = candidate as u8;
                self.extend(placed + 1, unused ^ CellSet::only(candidate));
            }
        }
    }

    /// The relation sees only pairs of cells, so the moves themselves decide.
    fn keep_if_exact(&mut self) {
        let moves = &self.board.moves;
        self.comparisons += moves.iter().map(|own| 16 + (own.needs | own.takes).len() as usize).sum::<usize>();
        if moves.iter().all(|own| moves.binary_search(&own.mapped(|cell| self.image[cell].into())).is_ok()) {
            self.found.push(self.image.clone());
        }
    }
}
