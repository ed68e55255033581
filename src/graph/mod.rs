//! Tokens on a directed graph: a move slides one token along an edge.

mod dot;
mod edge_list;

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::base::{Basis, Budget, Error, Integer, Meter, Nimber, Result, Source, Warning, nearest_name, plain_char};
use crate::search::{Node, Options, Space, Walk};
use crate::solver::{Answer, Move, Winner, WinningMoves};

/// A directed graph with named vertices, as a game. Values are computed when they are first needed.
///
/// ```
/// use sprague::{Budget, Graph, Winner};
///
/// let mut graph = Graph::from_edges([("a", "b"), ("a", "c"), ("c", "d")], &Budget::default())?;
/// let answer = graph.solve(&["a", "c"], 5)?;
/// assert_eq!(answer.winner, Winner::First);
/// assert_eq!(answer.winning_moves.listed[0].to, "c");
/// # Ok::<(), sprague::Error>(())
/// ```
pub struct Graph {
    edges: Edges,
    walk: Walk,
    warnings: Vec<Warning>,
    budget: Budget,
}

struct Edges {
    names: IndexSet<Box<str>, RandomState>,
    /// The successors of vertex `v` are `targets[starts[v]..starts[v + 1]]`.
    starts: Vec<usize>,
    targets: Vec<Node>,
    _lease: crate::base::Lease,
}

/// Gathers vertices and edges as a file names them.
struct Builder<'b> {
    names: IndexSet<Box<str>, RandomState>,
    edges: Vec<(Node, Node)>,
    warnings: Vec<Warning>,
    lease: crate::base::Lease,
    meter: Meter<'b>,
}

impl<'b> Builder<'b> {
    fn new(budget: &'b Budget) -> Self {
        let (names, edges, warnings) = Default::default();
        Builder { names, edges, warnings, lease: budget.lease(), meter: Meter::new(budget) }
    }

    fn vertex(&mut self, name: &str) -> Result<Node> {
        let name = plain(name);
        if let Some(index) = self.names.get_index_of(&*name) {
            return Ok(index as Node);
        }
        self.lease.grow(80 + name.len())?;
        Ok(self.names.insert_full(name.into()).0 as Node)
    }

    fn edge(&mut self, from: Node, to: Node) -> Result<()> {
        self.meter.tick(1)?;
        self.lease.push(&mut self.edges, (from, to))
    }

    fn finish(mut self, budget: &Budget) -> Result<Graph> {
        let mut starts: Vec<usize> = self.lease.zeroed(self.names.len() + 1)?;
        let mut targets: Vec<Node> = self.lease.zeroed(self.edges.len())?;
        self.edges.iter().for_each(|&(from, _)| starts[from as usize] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        for &(from, to) in self.edges.iter().rev() {
            starts[from as usize] -= 1;
            targets[starts[from as usize]] = to;
        }
        self.lease.release(self.edges.capacity() * size_of::<(Node, Node)>());
        let edges = Edges { names: self.names, starts, targets, _lease: self.lease };
        Ok(Graph { edges, walk: Walk::new(budget), warnings: self.warnings, budget: budget.clone() })
    }
}

/// A name with its full-width letters and digits made plain.
fn plain(name: &str) -> std::borrow::Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.chars().map(plain_char).collect::<String>().into() }
}

impl Graph {
    /// A graph of the given edges, each from its first vertex to its second.
    pub fn from_edges<S: AsRef<str>>(edges: impl IntoIterator<Item = (S, S)>, budget: &Budget) -> Result<Graph> {
        let mut builder = Builder::new(budget);
        for (from, to) in edges {
            let (from, to) = (builder.vertex(from.as_ref())?, builder.vertex(to.as_ref())?);
            builder.edge(from, to)?;
        }
        builder.finish(budget)
    }

    /// A graph whose vertices are named `0`, `1`, ..., from the list of each one's successors.
    pub fn from_successors(successors: &[Vec<u32>], budget: &Budget) -> Result<Graph> {
        let mut builder = Builder::new(budget);
        for (from, targets) in successors.iter().enumerate() {
            if let Some(stray) = targets.iter().find(|&&to| to as usize >= successors.len()) {
                return Err(Error::input(format!("vertex {from} has an edge to {stray}, which is no vertex")));
            }
            let from = builder.vertex(&from.to_string())?;
            targets.iter().try_for_each(|&to| builder.edge(from, to))?;
        }
        builder.finish(budget)
    }

    /// Reads DOT, or an edge list with spaces, tabs, commas, semicolons or arrows. A first line such as
    /// `from,to` is recognised; `has_header` says that the first line is counts or other titles.
    pub fn parse(source: &Source, has_header: bool, budget: &Budget) -> Result<Graph> {
        budget.run(|running| {
            let mut builder = Builder::new(running);
            if dot::is_dot(source) {
                dot::read(source, &mut builder)?;
            } else {
                edge_list::read(source, has_header, &mut builder)?;
            }
            if builder.names.is_empty() {
                return Err(
                    Error::input(format!("{} has no edges", source.name())).hint("write one edge a line: `a b`")
                );
            }
            builder.finish(budget)
        })
    }

    /// Doubts about how the file was read.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The vertices, in the order in which they first appear.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = &str> {
        self.edges.names.iter().map(|name| &**name)
    }

    /// The value of each vertex, in that order.
    pub fn values(&mut self) -> Result<Vec<Nimber>> {
        let vertices = 0..self.edges.names.len() as Node;
        self.budget.run(|budget| {
            vertices.map(|vertex| self.walk.value(&mut self.edges, vertex, budget).map(Nimber::from)).collect()
        })
    }

    /// Solves the game with a token on each of these vertices, and lists at most `listed_moves` moves.
    pub fn solve<S: AsRef<str>>(&mut self, tokens: &[S], listed_moves: usize) -> Result<Answer> {
        let tokens: Vec<Node> = tokens.iter().map(|name| self.edges.find(name.as_ref())).collect::<Result<_>>()?;
        let values: Vec<u64> = self.budget.run(|budget| {
            tokens.iter().map(|&token| self.walk.value(&mut self.edges, token, budget)).collect::<Result<_>>()
        })?;
        let total = values.iter().fold(0, |total, value| total ^ value);
        let (mut count, mut listed) = (0usize, Vec::new());
        for (part, (&token, value)) in tokens.iter().zip(values).enumerate() {
            let mut seen = HashSet::default();
            for &next in self.edges.successors(token) {
                if self.walk.known(next) == Some(total ^ value) && seen.insert(next) && listed.len() < listed_moves {
                    listed.push(Move {
                        part,
                        from: self.edges.describe(token),
                        to: self.edges.describe(next),
                        label: None,
                    });
                }
            }
            count += seen.len();
        }
        Ok(Answer {
            position: tokens.iter().map(|&token| self.edges.describe(token)).collect::<Vec<_>>().join(", "),
            winner: Winner::of(total == 0),
            value: Some(total.into()),
            basis: Basis::Computed,
            winning_moves: WinningMoves { count: Some(Integer::from(count)), listed },
            misere: false,
            reasons: vec!["a search of every vertex that the tokens can reach".to_owned()],
        })
    }
}

impl Edges {
    fn successors(&self, vertex: Node) -> &[Node] {
        &self.targets[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }

    fn find(&self, name: &str) -> Result<Node> {
        self.names.get_index_of(&*plain(name)).map(|index| index as Node).ok_or_else(|| {
            let some: Vec<&str> = self.names.iter().take(5).map(|name| &**name).collect();
            let hint = nearest_name(name, self.names.iter().take(10_000).map(|name| &**name)).unwrap_or_else(|| {
                format!("its first vertices are {}; a vertex without edges needs a line of its own", some.join(", "))
            });
            Error::input(format!("the graph has no vertex `{name}`")).hint(hint)
        })
    }
}

impl Space for Edges {
    fn expand(&mut self, vertex: Node, options: &mut Options) -> Result<Option<u64>> {
        for &next in self.successors(vertex) {
            options.part(next, true)?;
            options.end_move()?;
        }
        Ok(None)
    }

    fn describe(&self, vertex: Node) -> String {
        self.names[vertex as usize].to_string()
    }
}
