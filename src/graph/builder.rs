//! Gathers vertices and edges as a file names them.

use std::sync::Arc;

use super::names::Names;
use super::{Graph, Play};
use crate::base::{Budget, Error, Lease, Meter, Result, Span, Warning};
use crate::search::{Arena, Node};

pub(super) struct Builder<'b> {
    pub names: Names,
    pub edges: Vec<(Node, Node)>,
    pub warnings: Vec<Warning>,
    pub meter: Meter<'b>,
    undirected: Option<Error>,
    lease: Lease,
}

impl<'b> Builder<'b> {
    pub fn new(budget: &'b Budget) -> Self {
        let (edges, warnings, undirected) = Default::default();
        Builder {
            names: Names::new(budget),
            edges,
            warnings,
            meter: Meter::new(budget),
            undirected,
            lease: budget.lease(),
        }
    }

    pub fn vertex(&mut self, name: &str) -> Result<Node> {
        self.names.intern(name)
    }

    pub fn edge(&mut self, from: Node, to: Node) -> Result<()> {
        self.meter.tick(1)?;
        self.lease.push(&mut self.edges, (from, to))
    }

    pub fn lacks_direction(&mut self, place: impl FnOnce() -> Span) {
        self.undirected.get_or_insert_with(|| {
            let hint = "a token's edge has one direction: write `a -> b`, and `b -> a` too if it may slide back; \
                        in DOT that is a `digraph`";
            Error::input("this edge has no direction").at(&place()).hint(hint)
        });
    }

    pub fn finish(self, budget: &Budget) -> Result<Graph> {
        let arena = Arc::new(Arena::from_edges(self.names.len(), self.edges.iter().copied(), self.meter.budget)?);
        let Builder { names, undirected, warnings, .. } = self;
        Ok(Graph {
            names,
            arena,
            undirected,
            warnings,
            play: Play::default(),
            boards: [None, None],
            budget: budget.clone(),
        })
    }
}
