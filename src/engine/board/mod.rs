//! The search of a board, in the narrowest words that hold its cells.

mod geometry;
mod images;
mod regions;

use self::geometry::Geometry;
use super::refutation::{Refutation, Style, Terms};
use crate::base::message::SearchText;
use crate::base::{Budget, Result};
use crate::shape::{Board, CellSet, Lattice, Symmetry};

pub(crate) struct BoardSearch {
    /// Each cell of the search, with the cells of the board that must be free for it to be.
    cells: Vec<(usize, CellSet)>,
    search: Box<dyn Search>,
    /// Whether its moves are a few shapes on a grid.
    pub is_lattice: bool,
    method: SearchText,
    /// Names the board and its keys in a checkpoint.
    pub identity: String,
}

/// What a position is, before any search.
struct Glance {
    largest_region: u32,
    has_mirror: bool,
}

trait Search: Send + Sync {
    fn glance(&self, free: CellSet) -> Glance;
    fn known(&self, free: CellSet) -> Option<u32>;
    fn value(&mut self, free: CellSet, terms: &mut Terms) -> Result<u32>;
    fn has_value(&mut self, free: CellSet, value: u32, terms: &mut Terms) -> Result<bool>;
}

struct InWords<const WORDS: usize> {
    geometry: Geometry<WORDS>,
    refutation: Refutation<WORDS>,
}

impl<const WORDS: usize> Search for InWords<WORDS> {
    fn glance(&self, free: CellSet) -> Glance {
        let (parts, has_mirror) = self.geometry.parts(free.resized());
        Glance { largest_region: parts.last().map_or(0, |part| part.len()), has_mirror }
    }

    fn known(&self, free: CellSet) -> Option<u32> {
        self.refutation.known(&self.geometry.parts(free.resized()).0)
    }

    fn value(&mut self, free: CellSet, terms: &mut Terms) -> Result<u32> {
        self.refutation.value(&self.geometry, &self.geometry.parts(free.resized()).0, terms)
    }

    fn has_value(&mut self, free: CellSet, value: u32, terms: &mut Terms) -> Result<bool> {
        self.refutation.has_value(&self.geometry, &self.geometry.parts(free.resized()).0, value, terms)
    }
}

fn in_words<const WORDS: usize>(
    board: &Board,
    lattice: Option<&Lattice>,
    symmetries: Vec<Symmetry>,
    budget: &Budget,
) -> Result<Box<dyn Search>> {
    let geometry = Geometry::<WORDS>::new(board, lattice, symmetries, budget)?;
    Ok(Box::new(InWords { geometry, refutation: Refutation::new(Style::Refuting) }))
}

impl BoardSearch {
    /// `places` numbers the cells row by row, if they may lie on a grid.
    pub fn new(given: &Board, places: Option<&[usize]>, budget: &Budget) -> Result<BoardSearch> {
        let as_it_is = || (given.clone(), given.cells.members().map(|cell| (cell, CellSet::only(cell))).collect());
        let (board, mut cells) = given.of_its_moves().unwrap_or_else(as_it_is);
        let lattice = places.map(|places| Lattice::find(&board, places, budget)).transpose()?.flatten();
        let board = lattice.as_ref().map_or(&board, |lattice| {
            cells.iter_mut().for_each(|(cell, _)| *cell = lattice.cell_of[*cell]);
            &lattice.rectangle
        });
        let symmetries = board.symmetries(budget)?;
        let likeness = match symmetries.len() {
            _ if lattice.is_some() => SearchText::AlikeWhenMoved,
            1 => SearchText::NoLikeness,
            count => SearchText::AlikeBySymmetries { count },
        };
        let (size, moves) = (given.cells.len() as usize, given.moves.len());
        let sets = board.moves.iter().map(|own| [own.needs.0, own.takes.0]).collect::<Vec<_>>();
        Ok(BoardSearch {
            cells,
            is_lattice: lattice.is_some(),
            method: SearchText::OnBoard { cells: size, moves, likeness: likeness.into() },
            identity: format!("a board of {size} cells\n{} {sets:x?}", u8::from(lattice.is_some())),
            search: match board.span() {
                ..=64 => in_words::<1>(board, lattice.as_ref(), symmetries, budget)?,
                65..=128 => in_words::<2>(board, lattice.as_ref(), symmetries, budget)?,
                _ => in_words::<4>(board, lattice.as_ref(), symmetries, budget)?,
            },
        })
    }

    fn own(&self, free: CellSet) -> CellSet {
        self.cells.iter().filter(|(_, needs)| needs.is_within(free)).map(|&(cell, _)| cell).collect()
    }

    /// The cells of the largest region that neither cancels nor has a mirror strategy.
    pub fn largest_region(&self, free: CellSet) -> u32 {
        self.search.glance(self.own(free)).largest_region
    }

    pub fn method(&self, free: CellSet) -> SearchText {
        match self.search.glance(self.own(free)) {
            Glance { largest_region: 0, has_mirror: true } => SearchText::ByMirror,
            _ => self.method.clone(),
        }
    }

    pub fn known(&self, free: CellSet) -> Option<u32> {
        self.search.known(self.own(free))
    }

    pub fn value(&mut self, free: CellSet, terms: &mut Terms) -> Result<u32> {
        self.search.value(self.own(free), terms)
    }

    pub fn has_value(&mut self, free: CellSet, value: u32, terms: &mut Terms) -> Result<bool> {
        // A value is at most the length of the longest play.
        Ok(value <= free.len() && self.search.has_value(self.own(free), value, terms)?)
    }
}
