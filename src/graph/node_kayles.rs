//! Node Kayles: a move takes a vertex with all its neighbours. Each connected piece of the graph is a board.

use foldhash::HashMap;

use super::Graph;
use crate::answer::{Answer, Move, WinningMoves};
use crate::base::message::GraphText;
use crate::base::{Budget, Cause, Error, Message, Result, Winner};
use crate::engine::board::BoardSearch;
use crate::engine::loopy::Arena;
use crate::engine::refutation::Terms;
use crate::engine::search::Node;
use crate::shape::{Board, BoardMove, CellSet, MOST_CELLS};

/// A smaller piece is searched again sooner than its table is worth keeping.
const LEAST_KEPT: usize = 32;
/// A vertex's move, in its piece and as a key.
const BYTES_PER_VERTEX: usize = 192;

struct Piece {
    vertices: Vec<Node>,
    board: Board,
}

/// What is known of the pieces that have one board.
struct Solved {
    value: u32,
    search: Option<BoardSearch>,
    /// The cells whose moves win the whole graph.
    winning: Option<CellSet>,
}

pub(super) fn solve(graph: &Graph, wanted: usize, budget: &Budget) -> Result<Answer> {
    let mut lease = budget.lease();
    lease.grow(BYTES_PER_VERTEX * graph.arena.len())?;
    let both_ways: Vec<(Node, Node)> = graph.arena.edges().flat_map(|(a, b)| [(a, b), (b, a)]).collect();
    let neighbours = Arena::from_edges(graph.arena.len(), both_ways.iter().copied(), budget)?;
    let (pieces, terms) = (pieces(&neighbours, graph)?, &mut Terms { budget, checkpoint: None });
    let (mut solved, mut total) = (HashMap::<&Board, Solved>::default(), 0);
    for Piece { vertices, board } in &pieces {
        if !solved.contains_key(board) {
            let mut search = BoardSearch::new(board, None, budget)?;
            let value = search.value(board.cells, terms)?;
            solved.insert(
                board,
                Solved { value, search: (vertices.len() >= LEAST_KEPT).then_some(search), winning: None },
            );
        }
        total ^= solved[board].value;
    }
    let mut winning = Vec::new();
    for Piece { vertices, board } in pieces.iter().filter(|_| total != 0) {
        let Some(own) = solved.get_mut(board) else { continue };
        if own.winning.is_none() {
            let search = own.search.take().map_or_else(|| BoardSearch::new(board, None, budget), Ok)?;
            own.winning = Some(moves_to(total ^ own.value, board, search, terms)?);
        }
        winning.extend(own.winning.into_iter().flat_map(CellSet::members).map(|cell| vertices[cell]));
    }
    winning.sort_unstable();
    let listed = winning.iter().take(wanted).map(|&vertex| taking(vertex, &neighbours, graph)).collect();
    Ok(Answer {
        position: Message::from(GraphText::NodeKaylesOn { vertices: graph.arena.len() }).said(budget.voice()),
        value: Some(u64::from(total).into()),
        winning_moves: WinningMoves { count: Some(winning.len().into()), listed },
        reasons: vec![Message::from(GraphText::BySearchOfPieces).said(budget.voice())],
        ..Answer::new(Winner::of(total == 0))
    })
}

fn pieces(neighbours: &Arena, graph: &Graph) -> Result<Vec<Piece>> {
    let (mut cell_of, mut pieces) = (vec![None; neighbours.len()], Vec::new());
    for first in neighbours.nodes() {
        if cell_of[first as usize].is_some() {
            continue;
        }
        cell_of[first as usize] = Some(0);
        let (mut vertices, mut moves) = (vec![first], Vec::new());
        while let Some(&vertex) = vertices.get(moves.len()) {
            let mut takes = CellSet::only(moves.len());
            for &other in neighbours.options(vertex) {
                takes |= CellSet::only(*cell_of[other as usize].get_or_insert_with(|| {
                    vertices.push(other);
                    vertices.len() - 1
                }));
            }
            if vertices.len() > MOST_CELLS {
                let vertex = graph.names.name(first).to_owned();
                return Err(Error::new(Cause::Size, GraphText::PieceTooLarge { most: MOST_CELLS, vertex }));
            }
            moves.push(BoardMove { needs: CellSet::only(moves.len()), takes });
        }
        pieces.push(Piece { board: Board::new((0..vertices.len()).collect(), moves), vertices });
    }
    Ok(pieces)
}

fn moves_to(value: u32, board: &Board, mut search: BoardSearch, terms: &mut Terms) -> Result<CellSet> {
    board.moves.iter().try_fold(CellSet::EMPTY, |winning, own| {
        Ok(if search.has_value(board.cells & !own.takes, value, terms)? { winning | own.needs } else { winning })
    })
}

/// From the vertex, to all that goes with it.
fn taking(vertex: Node, neighbours: &Arena, graph: &Graph) -> Move {
    let mut taken: Vec<Node> = neighbours.options(vertex).iter().copied().chain([vertex]).collect();
    taken.sort_unstable();
    taken.dedup();
    let (from, to) = (graph.names.name(vertex).to_owned(), graph.names.joined(&taken));
    let label = Some(Message::from(GraphText::Taken).said(graph.budget.voice()));
    Move { part: 0, from, to, label, instant: false }
}
