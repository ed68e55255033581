//! Hackenbush, with all its winning cuts in about linear time.
//!
//! By the fusion principle the vertices of a cycle count as one, and each of its edges as a loop of value 1. What is left
//! is a tree of bridges, and by the colon principle a bridge has the value of what it carries, plus 1.

mod rings;
mod stalks;
mod tree;

use self::tree::Tree;
use super::Graph;
use crate::answer::{Answer, Move, WinningMoves};
use crate::base::message::GraphText;
use crate::base::{Basis, Budget, Cause, Error, Message, Result, Winner};
use crate::engine::search::Node;

/// The indexes of edges and the values, which are at most their number, fit a `u32`.
const MOST_EDGES: usize = 1 << 30;
/// What the tree and the search for cuts keep, which is charged in advance.
const BYTES_PER_VERTEX: usize = 96;
const BYTES_PER_EDGE: usize = 48;

pub(super) fn solve(graph: &Graph, ground: &[Node], wanted: usize, budget: &Budget) -> Result<Answer> {
    let Some(&root) = ground.first() else { return Err(Error::invalid(GraphText::NoGround)) };
    let mut lease = budget.lease();
    lease.grow(BYTES_PER_VERTEX * graph.arena.len() + BYTES_PER_EDGE * graph.arena.moves())?;
    if graph.arena.moves() >= MOST_EDGES {
        return Err(Error::new(Cause::Size, GraphText::TooManyEdges { bits: MOST_EDGES.ilog2() }));
    }
    let mut fused: Vec<Node> = graph.arena.nodes().collect();
    for &vertex in ground {
        fused[vertex as usize] = root;
    }
    let ends: Vec<[Node; 2]> = graph.arena.edges().map(|(a, b)| [fused[a as usize], fused[b as usize]]).collect();
    let tree = Tree::new(&ends, graph.arena.len(), root, budget)?;
    let (value, mut wins) = (tree.values[root as usize], vec![false; ends.len()]);
    if value != 0 {
        tree.winning_cuts(budget, |edge| wins[edge as usize] = true)?;
    }

    // Of edges with the same ends, cutting either is the same move.
    let (mut seen, mut listed) = (foldhash::HashSet::default(), Vec::new());
    for ((a, b), _) in graph.arena.edges().zip(wins).filter(|(_, wins)| *wins) {
        if seen.insert((a.min(b), a.max(b))) && listed.len() < wanted {
            let [from, to] = [a, b].map(|end| graph.names.name(end).to_owned());
            let label = Some(Message::from(GraphText::Cut).said(budget.voice()));
            listed.push(Move { part: 0, from, to, label, instant: false });
        }
    }
    let mut reasons = vec![GraphText::ByColonAndFusion];
    let loose = ends.iter().filter(|ends| !tree.holds(ends[0])).count();
    if loose > 0 {
        reasons.push(GraphText::LooseEdges { count: loose });
    }
    Ok(Answer {
        position: Message::from(GraphText::HackenbushOn { ground: graph.names.joined(ground) }).said(budget.voice()),
        value: Some(u64::from(value).into()),
        basis: Basis::Proved,
        winning_moves: WinningMoves { count: Some(seen.len().into()), listed },
        reasons: reasons.into_iter().map(|reason| Message::from(reason).said(budget.voice())).collect(),
        ..Answer::new(Winner::of(value == 0))
    })
}
