//! Boards whose moves are a few shapes, each of which may be put anywhere on a grid.

use std::collections::{BTreeMap, BTreeSet};

use super::{Board, BoardMove, CellSet, MOST_CELLS};
use crate::base::{Budget, Meter, Result};

/// With more, or with shapes that reach further, a region seldom comes again in another place.
const MOST_SHAPES: usize = 24;
const LONGEST_REACH: isize = 6;
/// Rows are no longer than a board has cells, and as many again may lie between them.
const WIDEST: usize = 2 * MOST_CELLS;

/// A row and a column.
type Point = [isize; 2];

/// For the cells that a move needs, those that it takes. Both are counted from the first cell that it needs.
type Shapes = BTreeMap<Vec<Point>, BTreeSet<Point>>;

/// A board laid out in rows, with so many empty cells between them that no move reaches across. Adding the same number
/// to all the cells of a position then leaves its game as it is.
pub(crate) struct Lattice {
    /// The length of a row among the places that the rule gives the cells.
    pub width: usize,
    /// The whole rectangle, without the holes of the board.
    pub rectangle: Board,
    /// From one of its rows to the next.
    pub stride: usize,
    /// Where each cell of the board lies in it.
    pub cell_of: Vec<usize>,
    /// The cells that each shape needs, as distances from the first.
    pub needs: Vec<Vec<usize>>,
    /// The distances at which cells can be neighbours.
    pub links: Vec<usize>,
}

impl Lattice {
    /// `places` numbers the cells row by row, for rows of an unknown length.
    pub fn find(board: &Board, places: &[usize], budget: &Budget) -> Result<Option<Lattice>> {
        let span = board.cells.members().map(|cell| places[cell] + 1).max().unwrap_or(0);
        let mut meter = Meter::new(budget);
        let mut candidates = Vec::new();
        for width in (2..span.min(WIDEST)).chain([span.max(1)]) {
            let points: Vec<Point> = places.iter().map(|at| [(at / width) as isize, (at % width) as isize]).collect();
            if let Some(shapes) = shapes(board, &points, &mut meter)? {
                let length: isize = offsets(&shapes).map(|[row, column]| row.abs() + column.abs()).sum();
                candidates.push((length, width, points));
            }
        }
        // The true width gives the most compact shapes.
        candidates.sort_by_key(|&(length, width, _)| (length, std::cmp::Reverse(width)));
        for (_, width, points) in candidates {
            let turned: Vec<Point> = points.iter().map(|&[row, column]| [column, row]).collect();
            let both = [laid_out(board, width, &points, &mut meter)?, laid_out(board, width, &turned, &mut meter)?];
            if let Some(lattice) = both.into_iter().flatten().min_by_key(|own| own.rectangle.span().div_ceil(64)) {
                return Ok(Some(lattice));
            }
        }
        Ok(None)
    }
}

fn offsets(shapes: &Shapes) -> impl Iterator<Item = Point> {
    shapes.iter().flat_map(|(needs, takes)| needs.iter().chain(takes)).copied()
}

/// At an edge a move takes only a part of its shape, so all that any of them takes is gathered.
fn shapes(board: &Board, points: &[Point], meter: &mut Meter) -> Result<Option<Shapes>> {
    let mut shapes = Shapes::new();
    for own in &board.moves {
        meter.tick(4 * (own.needs.len() + own.takes.len()) as usize)?;
        let Some([row, column]) = own.needs.members().map(|cell| points[cell]).min() else { return Ok(None) };
        let offset = |cell: usize| [points[cell][0] - row, points[cell][1] - column];
        let is_far = (own.needs | own.takes).members().flat_map(offset).any(|step| step.abs() > LONGEST_REACH);
        if is_far || shapes.len() > MOST_SHAPES {
            return Ok(None);
        }
        let mut needs: Vec<Point> = own.needs.members().map(offset).collect();
        needs.sort_unstable();
        shapes.entry(needs).or_default().extend(own.takes.members().map(offset));
    }
    Ok(Some(shapes))
}

/// `None` unless the shapes, in every place where they fit, are exactly the moves of the board.
fn laid_out(board: &Board, width: usize, points: &[Point], meter: &mut Meter) -> Result<Option<Lattice>> {
    let Some(shapes) = shapes(board, points, meter)? else { return Ok(None) };
    let along = |axis: usize| board.cells.members().map(move |cell| points[cell][axis]);
    let corner = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    let [rows, columns] = [0, 1].map(|axis| along(axis).max().unwrap_or(0) + 1 - corner[axis]);
    let links: BTreeSet<Point> = shapes
        .iter()
        .flat_map(|(needs, takes)| needs.iter().flat_map(move |a| needs.iter().chain(takes).map(move |b| (a, b))))
        .map(|(a, b)| [b[0] - a[0], b[1] - a[1]])
        .collect();
    let stride = columns + links.iter().map(|link| link[1].abs()).max().unwrap_or(0);
    if (rows - 1) * stride + columns > MOST_CELLS as isize {
        return Ok(None);
    }
    let distance = |[row, column]: Point| row * stride + column;
    let cell_of: Vec<usize> =
        points.iter().map(|point| distance([point[0] - corner[0], point[1] - corner[1]]).max(0) as usize).collect();
    let moves_in = |cells: CellSet| {
        let placed = |first: usize, offset: &Point| first.checked_add_signed(distance(*offset));
        let at = |first: usize, (needs, takes): (&Vec<Point>, &BTreeSet<Point>)| {
            let needs = needs.iter().map(|offset| placed(first, offset).filter(|&cell| cells.contains(cell)));
            let takes: CellSet = takes.iter().filter_map(|offset| placed(first, offset)).collect();
            Some(BoardMove { needs: needs.collect::<Option<_>>()?, takes: takes & cells })
        };
        Board::new(
            cells,
            cells.members().flat_map(|first| shapes.iter().filter_map(move |own| at(first, own))).collect(),
        )
    };
    meter.tick(board.span() * offsets(&shapes).count())?;
    let cells: CellSet = board.cells.members().map(|cell| cell_of[cell]).collect();
    let own = Board::new(cells, board.moves.iter().map(|own| own.mapped(|cell| cell_of[cell])).collect());
    if cells.len() != board.cells.len() || moves_in(cells) != own {
        return Ok(None);
    }
    let rectangle = (0..rows).flat_map(|row| (0..columns).map(move |column| distance([row, column]) as usize));
    let links: BTreeSet<usize> = links.into_iter().map(|link| distance(link).unsigned_abs()).collect();
    Ok(Some(Lattice {
        width,
        rectangle: moves_in(rectangle.collect()),
        stride: stride as usize,
        cell_of,
        needs: shapes.keys().map(|needs| needs.iter().map(|&offset| distance(offset) as usize).collect()).collect(),
        links: links.into_iter().filter(|&link| link > 0).collect(),
    }))
}
