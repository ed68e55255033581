//! Games whose positions and moves are all listed, so that play may go round in cycles.

mod board;
mod components;
mod exploration;
mod lengths;
mod values;

pub(crate) use board::{Board, Worth};
pub(crate) use exploration::{Exploration, Grouping};

use super::{Interner, Node};
use crate::base::{Budget, Lease, Meter, Result};

/// A directed graph. The options of node `v` are `targets[starts[v]..starts[v + 1]]`.
pub(crate) struct Arena {
    starts: Vec<usize>,
    targets: Vec<Node>,
    _lease: Lease,
}

impl Arena {
    /// The options of each node keep the order of the edges.
    pub fn from_edges(
        nodes: usize,
        edges: impl Iterator<Item = (Node, Node)> + Clone,
        budget: &Budget,
    ) -> Result<Arena> {
        let mut lease = budget.lease();
        let mut starts: Vec<usize> = lease.zeroed(nodes + 2)?;
        edges.clone().for_each(|(from, _)| starts[from as usize + 2] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        budget.check()?;
        let mut targets: Vec<Node> = lease.zeroed(starts[nodes + 1])?;
        edges.for_each(|(from, to)| {
            let next = &mut starts[from as usize + 1];
            targets[*next] = to;
            *next += 1;
        });
        starts.pop();
        budget.check().map(|()| Arena { starts, targets, _lease: lease })
    }

    /// The positions that are in `keys`, and all that `expand` adds to them while it lists their options.
    pub fn explore(
        keys: &mut Interner,
        budget: &Budget,
        mut expand: impl FnMut(&mut Interner, Node, &mut Vec<Node>) -> Result<()>,
    ) -> Result<Arena> {
        let (mut starts, mut targets, mut options) = (vec![0], Vec::new(), Vec::new());
        let (mut lease, mut meter) = (budget.lease(), Meter::new(budget));
        while starts.len() <= keys.len() {
            expand(keys, (starts.len() - 1) as Node, &mut options)?;
            meter.tick(4 + 4 * options.len())?;
            options.sort_unstable();
            options.dedup();
            lease.reserve(&mut targets, options.len())?;
            targets.append(&mut options);
            lease.push(&mut starts, targets.len())?;
            if starts.len().is_multiple_of(256) {
                budget.report("positions", starts.len() as u64, None);
            }
        }
        Ok(Arena { starts, targets, _lease: lease })
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn moves(&self) -> usize {
        self.targets.len()
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    #[inline]
    pub fn options(&self, node: Node) -> &[Node] {
        &self.targets[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    pub fn edges(&self) -> impl Iterator<Item = (Node, Node)> + Clone {
        self.nodes().flat_map(|from| self.options(from).iter().map(move |&to| (from, to)))
    }

    fn reversed(&self, budget: &Budget) -> Result<Arena> {
        Arena::from_edges(self.len(), self.edges().map(|(from, to)| (to, from)), budget)
    }
}
