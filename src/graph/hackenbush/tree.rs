//! A depth-first tree of the graph, in which every other edge leads back to an ancestor.

use crate::base::{Budget, Meter, Result};
use crate::engine::loopy::Arena;
use crate::engine::search::Node;

pub(super) type Edge = u32;
const UNSEEN: u32 = u32::MAX;

/// An edge that is not in the tree. Its `upper` end is its `lower` end, or an ancestor of that.
#[derive(Clone, Copy)]
pub(super) struct BackEdge {
    pub edge: Edge,
    pub lower: Node,
    pub upper: Node,
}

pub(super) struct Tree {
    /// Each vertex comes after its parent.
    pub order: Vec<Node>,
    pub parents: Vec<Node>,
    /// The edge from each vertex to its parent.
    pub stems: Vec<Edge>,
    pub depths: Vec<u32>,
    pub back_edges: Vec<BackEdge>,
    /// How many back edges pass over each vertex's stem. With none, it is a bridge.
    pub covers: Vec<u32>,
    /// The value of all that is at or below each vertex, with the back edges that start there.
    pub values: Vec<u32>,
}

impl Tree {
    pub fn new(ends: &[[Node; 2]], vertices: usize, root: Node, budget: &Budget) -> Result<Tree> {
        let halves = ends
            .iter()
            .zip(0..)
            .flat_map(|(&[a, b], edge)| [(a, edge)].into_iter().chain((a != b).then_some((b, edge))));
        let (incident, mut meter) = (Arena::from_edges(vertices, halves, budget)?, Meter::new(budget));
        let [parents, stems, depths] = [(); 3].map(|()| vec![UNSEEN; vertices]);
        let [covers, values] = [(); 2].map(|()| vec![0; vertices]);
        let mut tree = Tree { order: vec![root], parents, stems, depths, back_edges: Vec::new(), covers, values };
        tree.depths[root as usize] = 0;
        let mut path = vec![(root, 0)];
        while let Some((vertex, cursor)) = path.last_mut() {
            meter.tick(1)?;
            let here = *vertex as usize;
            let Some(&edge) = incident.options(*vertex).get(*cursor) else {
                path.pop();
                if let Some(&(parent, _)) = path.last() {
                    tree.covers[parent as usize] = tree.covers[parent as usize].wrapping_add(tree.covers[here]);
                    tree.values[parent as usize] ^= tree.with_stem(here as Node);
                }
                continue;
            };
            *cursor += 1;
            let other = ends[edge as usize][0] ^ ends[edge as usize][1] ^ *vertex;
            if !tree.holds(other) {
                (tree.parents[other as usize], tree.stems[other as usize]) = (*vertex, edge);
                tree.depths[other as usize] = tree.depths[here] + 1;
                tree.order.push(other);
                path.push((other, 0));
            } else if edge != tree.stems[here] && tree.depths[other as usize] <= tree.depths[here] {
                tree.back_edges.push(BackEdge { edge, lower: *vertex, upper: other });
                tree.covers[here] = tree.covers[here].wrapping_add(1);
                tree.covers[other as usize] = tree.covers[other as usize].wrapping_sub(1);
                tree.values[here] ^= 1;
            }
        }
        Ok(tree)
    }

    pub fn holds(&self, vertex: Node) -> bool {
        self.depths[vertex as usize] != UNSEEN
    }

    /// What a vertex and its stem add to the value of its parent.
    fn with_stem(&self, vertex: Node) -> u32 {
        let value = self.values[vertex as usize];
        if self.covers[vertex as usize] == 0 { value + 1 } else { value ^ 1 }
    }

    /// Visits each edge whose cut leaves the value 0.
    pub fn winning_cuts(&self, budget: &Budget, mut visit: impl FnMut(Edge)) -> Result<()> {
        // For each vertex, the xor by which a cut among the cycles that it lies on, or beyond them, must change their value.
        let mut changes: Vec<Option<u32>> = vec![None; self.depths.len()];
        changes[self.order[0] as usize] = Some(self.values[self.order[0] as usize]);
        for &vertex in &self.order[1..] {
            let (here, change) = (vertex as usize, changes[self.parents[vertex as usize] as usize]);
            changes[here] =
                match change.filter(|_| self.covers[here] == 0).map(|change| self.with_stem(vertex) ^ change) {
                    None => change,
                    Some(0) => {
                        visit(self.stems[here]);
                        None
                    }
                    Some(stalk) => Some((stalk - 1) ^ self.values[here]),
                };
        }
        self.each_ring(budget, |vertex, ring| {
            let Some(wanted) = changes[vertex as usize] else { return };
            ring.changes().zip(&ring.edges).filter(|(change, _)| *change == wanted).for_each(|(_, &edge)| visit(edge));
        })
    }
}
