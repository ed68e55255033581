//! A position of a board falls into regions that no move joins. A cell that no move can use belongs to none.

use crate::base::Bits;
use crate::shape::{Board, Lattice};

/// So many positions are split at once, in the lanes of two vectors.
pub(super) const BATCH: usize = 8;

pub(super) type Batch<const WORDS: usize> = [Bits<WORDS>; BATCH];

/// Which cells belong together.
pub(super) enum Links<const WORDS: usize> {
    /// On a lattice, a shift moves all the cells to their neighbours.
    Shifts { needs: Vec<Vec<usize>>, distances: Vec<usize> },
    Lists {
        neighbours: Vec<Bits<WORDS>>,
        /// The cells that are all that some move needs, and so are of use as long as they are free.
        self_sufficient: Bits<WORDS>,
        /// What the moves need that need other cells too.
        other_needs: Vec<Bits<WORDS>>,
    },
}

impl<const WORDS: usize> Links<WORDS> {
    pub fn on_lattice(lattice: &Lattice) -> Self {
        Links::Shifts { needs: lattice.needs.clone(), distances: lattice.links.clone() }
    }

    pub fn listed(board: &Board) -> Self {
        let needs = board.moves.iter().map(|own| own.needs.resized::<WORDS>());
        let self_sufficient = needs.clone().filter(|needs| needs.len() == 1).fold(Bits::EMPTY, |all, own| all | own);
        let mut other_needs: Vec<_> = needs.filter(|needs| !needs.is_within(self_sufficient)).collect();
        other_needs.dedup();
        let neighbours = board.neighbours().into_iter().map(Bits::resized).collect();
        Links::Lists { neighbours, self_sufficient, other_needs }
    }

    /// About the steps that it takes to split one position of so many cells.
    pub fn steps(&self, cells: usize) -> usize {
        WORDS
            * match self {
                Links::Shifts { distances, .. } => 1 + distances.len() / 2,
                Links::Lists { other_needs, .. } => 1 + cells / 8 + other_needs.len() / 32,
            }
    }

    /// The cells of each position that some move needs.
    #[inline(always)]
    pub fn living(&self, free: &Batch<WORDS>) -> Batch<WORDS> {
        let mut living = [Bits::EMPTY; BATCH];
        match self {
            Links::Shifts { needs, .. } => {
                for shape in needs {
                    let mut firsts = *free;
                    for &distance in &shape[1..] {
                        (0..BATCH).for_each(|lane| firsts[lane] = firsts[lane] & (free[lane] >> distance));
                    }
                    for &distance in shape {
                        (0..BATCH).for_each(|lane| living[lane] |= firsts[lane] << distance);
                    }
                }
            }
            Links::Lists { self_sufficient, other_needs, .. } => {
                (0..BATCH).for_each(|lane| living[lane] = free[lane] & *self_sufficient);
                for &needs in other_needs {
                    for lane in 0..BATCH {
                        living[lane] |= if needs.is_within(free[lane]) { needs } else { Bits::EMPTY };
                    }
                }
            }
        }
        living
    }

    /// The region of each position that holds its least cell.
    #[inline(always)]
    pub fn first_regions(&self, living: &Batch<WORDS>) -> Batch<WORDS> {
        let mut regions = *living;
        (0..BATCH).for_each(|lane| regions[lane] = regions[lane].only_least());
        match self {
            Links::Shifts { distances, .. } => loop {
                let before = regions;
                for &distance in distances {
                    for lane in 0..BATCH {
                        regions[lane] |= (regions[lane] << distance | regions[lane] >> distance) & living[lane];
                    }
                }
                if (0..BATCH).fold(Bits::EMPTY, |grown, lane| grown | (regions[lane] ^ before[lane])).is_empty() {
                    break;
                }
            },
            Links::Lists { neighbours, .. } => {
                for (region, &living) in regions.iter_mut().zip(living) {
                    let mut visited = Bits::EMPTY;
                    while *region != visited && *region != living {
                        let next = (*region ^ visited).only_least();
                        visited |= next;
                        *region |= neighbours[next.least()] & living;
                    }
                }
            }
        }
        regions
    }
}
