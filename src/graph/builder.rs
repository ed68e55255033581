//! Gathers vertices and edges as a file names them.

use std::sync::Arc;

use super::names::Names;
use super::{Boards, Graph, Play};
use crate::base::message::GraphText;
use crate::base::{Budget, Error, Lease, Meter, Result, Span, Warning};
use crate::engine::loopy::Arena;
use crate::engine::search::Node;

/// Enough edges for their waits for memory to overlap, and few enough that what is fetched stays in the cache.
const LOOKED_UP_TOGETHER: usize = 128;

pub(super) struct Builder<'b> {
    pub names: Names,
    pub edges: Vec<(Node, Node)>,
    pub warnings: Vec<Warning>,
    pub meter: Meter<'b>,
    undirected: Option<Error>,
    lease: Lease,
}

impl<'b> Builder<'b> {
    /// `expected` bounds the number of vertices, if that is known.
    pub fn new(expected: usize, budget: &'b Budget) -> Result<Self> {
        Ok(Builder {
            names: Names::new(expected, budget)?,
            edges: Vec::new(),
            warnings: Vec::new(),
            meter: Meter::new(budget),
            undirected: None,
            lease: budget.lease(),
        })
    }

    pub fn vertex(&mut self, name: &str) -> Result<Node> {
        self.names.intern(name)
    }

    pub fn edge(&mut self, from: Node, to: Node) -> Result<()> {
        self.meter.tick(1)?;
        self.lease.push(&mut self.edges, (from, to))
    }

    /// The names must be plain.
    pub fn edges_between(&mut self, ends: &[[&str; 2]]) -> Result<()> {
        ends.chunks(LOOKED_UP_TOGETHER).try_for_each(|ends| {
            let vertices = self.names.intern_all(ends.as_flattened())?;
            vertices.chunks_exact(2).try_for_each(|ends| self.edge(ends[0], ends[1]))
        })
    }

    pub fn warn(&mut self, doubt: Error) {
        self.warnings.push(doubt.into_warning());
    }

    pub fn lacks_direction(&mut self, place: impl FnOnce() -> Span) {
        self.undirected
            .get_or_insert_with(|| Error::invalid(GraphText::NoDirection).at(&place()).hint(GraphText::WriteDirection));
    }

    pub fn finish(self, budget: &Budget) -> Result<Graph> {
        let arena = Arc::new(Arena::from_edges(self.names.len(), self.edges.iter().copied(), self.meter.budget)?);
        let Builder { names, undirected, warnings, .. } = self;
        Ok(Graph {
            names,
            arena,
            undirected,
            warnings: warnings.into_iter().map(|warning| warning.in_voice(budget.voice())).collect(),
            play: Play::default(),
            boards: Boards::default(),
            budget: budget.clone(),
        })
    }
}
