//! A position of a board falls into regions that no move joins. A cell that no move can use belongs to none.

use crate::base::Bits;
use crate::shape::{Board, Lattice};

/// So many positions are split at once, in the lanes of two vectors.
pub(super) const BATCH: usize = 8;

pub(super) type Batch<const WORDS: usize> = [Bits<WORDS>; BATCH];

/// Which cells belong together.
pub(super) enum Links<const WORDS: usize> {
    /// On a lattice, a shift moves all the cells to their neighbours.
    Shifts {
        needs: Vec<Vec<usize>>,
        distances: Vec<usize>,
        /// Whether cells are joined only by a shape that fits. Two cells of a larger shape may be free while it does not.
        by_shapes: bool,
    },
    Lists {
        neighbours: Vec<Bits<WORDS>>,
        /// The cells that are all that some move needs, and so are of use as long as they are free.
        self_sufficient: Bits<WORDS>,
        /// What the moves need that need other cells too.
        other_needs: Vec<Bits<WORDS>>,
        /// If some move needs three cells or more: for each move, what it needs and all that it joins.
        large_moves: Vec<[Bits<WORDS>; 2]>,
    },
}

impl<const WORDS: usize> Links<WORDS> {
    pub fn on_lattice(lattice: &Lattice) -> Self {
        let takes_no_more = lattice.rectangle.moves.iter().all(|own| own.takes.is_within(own.needs));
        let by_shapes = takes_no_more && has_large_move(&lattice.rectangle);
        Links::Shifts { needs: lattice.needs.clone(), distances: lattice.links.clone(), by_shapes }
    }

    pub fn listed(board: &Board) -> Self {
        let needs = board.moves.iter().map(|own| own.needs.resized::<WORDS>());
        let self_sufficient = needs.clone().filter(|needs| needs.len() == 1).fold(Bits::EMPTY, |all, own| all | own);
        let mut other_needs: Vec<_> = needs.filter(|needs| !needs.is_within(self_sufficient)).collect();
        other_needs.dedup();
        let neighbours = board.neighbours().into_iter().map(Bits::resized).collect();
        let moves = if has_large_move(board) { &board.moves[..] } else { &[] };
        let large_moves = moves.iter().map(|own| [own.needs.resized(), (own.needs | own.takes).resized()]).collect();
        Links::Lists { neighbours, self_sufficient, other_needs, large_moves }
    }

    /// About the steps that it takes to split one position of so many cells.
    pub fn steps(&self, cells: usize) -> usize {
        WORDS
            * match self {
                Links::Shifts { needs, by_shapes: true, .. } => 1 + needs.iter().map(Vec::len).sum::<usize>() / 2,
                Links::Shifts { distances, .. } => 1 + distances.len() / 2,
                Links::Lists { other_needs, large_moves, .. } => {
                    1 + cells / 8 + other_needs.len() / 32 + large_moves.len() / 8
                }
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
            Links::Shifts { needs, distances, by_shapes } => loop {
                let before = regions;
                if *by_shapes {
                    needs.iter().for_each(|shape| add_touching(shape, living, &mut regions));
                } else {
                    for &distance in distances {
                        for lane in 0..BATCH {
                            regions[lane] |= (regions[lane] << distance | regions[lane] >> distance) & living[lane];
                        }
                    }
                }
                if (0..BATCH).fold(Bits::EMPTY, |grown, lane| grown | (regions[lane] ^ before[lane])).is_empty() {
                    break;
                }
            },
            Links::Lists { large_moves, .. } if !large_moves.is_empty() => {
                for (region, &living) in regions.iter_mut().zip(living) {
                    *region = joined_by(large_moves, *region, living);
                }
            }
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

fn has_large_move(board: &Board) -> bool {
    board.moves.iter().any(|own| own.needs.len() > 2)
}

/// Adds to each region the cells of the shape, wherever that fits among the living ones and has one of its cells.
#[inline(always)]
fn add_touching<const WORDS: usize>(shape: &[usize], living: &Batch<WORDS>, regions: &mut Batch<WORDS>) {
    let (mut fitting, mut touching) = (*living, *regions);
    for &distance in &shape[1..] {
        for lane in 0..BATCH {
            fitting[lane] = fitting[lane] & (living[lane] >> distance);
            touching[lane] |= regions[lane] >> distance;
        }
    }
    for &distance in shape {
        (0..BATCH).for_each(|lane| regions[lane] |= (fitting[lane] & touching[lane]) << distance);
    }
}

fn joined_by<const WORDS: usize>(
    moves: &[[Bits<WORDS>; 2]],
    mut region: Bits<WORDS>,
    living: Bits<WORDS>,
) -> Bits<WORDS> {
    let mut before = Bits::EMPTY;
    while region != before && region != living {
        before = region;
        for &[needs, joins] in moves {
            if needs.is_within(living) && !(joins & region).is_empty() {
                region |= joins & living;
            }
        }
    }
    region
}
