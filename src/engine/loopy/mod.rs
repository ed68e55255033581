//! Games whose positions and moves are all listed, so that play may go round in cycles.

mod analysis;
mod components;
mod exploration;
mod lengths;
mod values;

pub(crate) use analysis::{Analysis, Standing};
pub(crate) use exploration::{Convention, Exploration, Grouping};

use crate::base::message::EngineText;
use crate::base::{Budget, Cause, Error, Lease, Meter, Result, fetch, unit};
use crate::engine::search::{Interner, Node};

/// So many nodes have their options fetched together.
const BLOCK: usize = 64;

/// A directed graph. The options of node `v` are `targets[starts[v]..starts[v + 1]]`.
pub(crate) struct Arena {
    starts: Vec<u32>,
    targets: Vec<Node>,
    _lease: Lease,
}

fn offset(moves: usize) -> Result<u32> {
    moves.try_into().map_err(|_| Error::new(Cause::Size, EngineText::TooManyMoves))
}

impl Arena {
    /// The options of each node keep the order of the edges.
    pub fn from_edges(
        nodes: usize,
        edges: impl Iterator<Item = (Node, Node)> + Clone,
        budget: &Budget,
    ) -> Result<Arena> {
        let mut lease = budget.lease();
        let mut starts: Vec<u32> = lease.zeroed(nodes + 2)?;
        let count = |(from, _): (Node, Node)| starts[from as usize + 2] = starts[from as usize + 2].wrapping_add(1);
        offset(edges.clone().map(count).fold(0, |all, ()| all + 1))?;
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        budget.check()?;
        let mut targets: Vec<Node> = lease.zeroed(starts[nodes + 1] as usize)?;
        edges.for_each(|(from, to)| {
            let next = &mut starts[from as usize + 1];
            targets[*next as usize] = to;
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
            lease.push(&mut starts, offset(targets.len())?)?;
            if starts.len().is_multiple_of(256) {
                budget.report(unit::POSITIONS, starts.len() as u64, None);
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
        &self.targets[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    pub fn edges(&self) -> impl Iterator<Item = (Node, Node)> + Clone {
        self.nodes().flat_map(|from| self.options(from).iter().map(move |&to| (from, to)))
    }

    /// Brings to the cache what `read` gives for the options of some nodes.
    fn fetch_options(&self, nodes: &[Node], read: impl Fn(Node) -> u32) {
        fetch(nodes.iter().map(|&node| self.targets.get(self.starts[node as usize] as usize).copied().unwrap_or(0)));
        fetch(nodes.iter().flat_map(|&node| self.options(node)).map(|&option| read(option)));
    }

    fn reversed(&self, budget: &Budget) -> Result<Arena> {
        Arena::from_edges(self.len(), self.edges().map(|(from, to)| (to, from)), budget)
    }
}
