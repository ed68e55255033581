//! The edges that lie on cycles, grouped so that cutting one of a group turns the others into bridges.

use super::stalks::stalks;
use super::tree::{BackEdge, Edge, Tree};
use crate::base::{Budget, Meter, Result};
use crate::engine::search::Node;

/// A cycle of edges from the side of the ground and back to it, with a fused piece of the graph between each two.
#[derive(Default)]
pub(super) struct Ring {
    pub edges: Vec<Edge>,
    /// The value of each piece.
    pieces: Vec<u32>,
}

impl Ring {
    /// For each edge, the xor by which cutting it changes the value. It leaves a stalk on each side.
    pub fn changes(&self) -> impl Iterator<Item = u32> {
        let whole = self.pieces.iter().fold(self.edges.len() as u32 % 2, |value, piece| value ^ piece);
        let (left, right) = (stalks(self.pieces.iter().copied()), stalks(self.pieces.iter().rev().copied()));
        left.into_iter().zip(right.into_iter().rev()).map(move |(left, right)| whole ^ left ^ right)
    }
}

impl Tree {
    /// Visits each ring, with one of its vertices.
    ///
    /// Two stems are in one ring exactly if the same back edges pass over them: that is, if they have as many, and the
    /// same one of those that end deepest. A back edge is in the ring of the stems that it alone passes over.
    pub fn each_ring(&self, budget: &Budget, mut visit: impl FnMut(Node, &Ring)) -> Result<()> {
        let mut back_edges = self.back_edges.clone();
        back_edges.sort_unstable_by_key(|back| std::cmp::Reverse(self.depths[back.upper as usize]));
        // From each vertex toward the nearest ancestor whose stem no back edge so far passes over.
        let mut skips: Vec<Node> = (0..self.depths.len() as Node).collect();
        let (mut stems, mut ring, mut meter) = (Vec::new(), Ring::default(), Meter::new(budget));
        for BackEdge { edge, lower, upper } in back_edges {
            let mut vertex = lower;
            stems.clear();
            while self.depths[vertex as usize] > self.depths[upper as usize] {
                let next = skips[vertex as usize];
                if next == vertex {
                    stems.push(vertex);
                    skips[vertex as usize] = self.parents[vertex as usize];
                } else {
                    (skips[vertex as usize], vertex) = (skips[next as usize], next);
                }
            }
            meter.tick(8 + 64 * stems.len())?;
            stems.sort_unstable_by_key(|&stem| (self.covers[stem as usize], self.depths[stem as usize]));
            let is_alone = stems.first().is_none_or(|&stem| self.covers[stem as usize] > 1);
            let groups = stems.chunk_by(|&a, &b| self.covers[a as usize] == self.covers[b as usize]);
            for group in is_alone.then_some(&[][..]).into_iter().chain(groups) {
                let value = |vertex: &Node| self.values[*vertex as usize];
                ring.edges.splice(.., group.iter().map(|&vertex| self.stems[vertex as usize]));
                ring.pieces.splice(.., group.windows(2).map(|pair| value(&pair[0]) ^ value(&pair[1]) ^ 1));
                if group.last().is_none_or(|&last| self.covers[last as usize] == 1) {
                    ring.edges.push(edge);
                    ring.pieces.extend(group.last().map(|last| value(last) ^ 1));
                }
                visit(lower, &ring);
            }
        }
        Ok(())
    }
}
