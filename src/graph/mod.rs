//! Games on a graph: tokens that slide along its edges, Hackenbush, and Node Kayles.

mod builder;
mod drawing;
mod hackenbush;
mod names;
mod node_kayles;
mod read;
mod tokens;

use std::sync::Arc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use self::builder::Builder;
use self::names::Names;
use self::tokens::Tokens;
use crate::answer::Answer;
use crate::base::message::GraphText;
use crate::base::{Budget, Error, Result, Source, Warning};
use crate::engine::loopy::{Analysis, Arena};
use crate::engine::search::Node;

/// A large file spends about this much on each vertex, or more: its number and a gap. A wrong guess only costs time.
const BYTES_PER_NAME: usize = 8;

/// A directed graph with named vertices, as a game. It may have cycles. It is analysed when that is first needed.
///
/// ```
/// use sprague::{Budget, Graph, Winner};
///
/// let mut graph = Graph::from_edges([("a", "b"), ("a", "c"), ("c", "d"), ("e", "e")], &Budget::default())?;
/// let answer = graph.solve(&["a", "c"], 5)?;
/// assert_eq!(answer.winner, Winner::First);
/// assert_eq!(answer.winning_moves.listed[0].to, "c");
/// assert_eq!(graph.solve(&["e"], 5)?.winner, Winner::Draw);
/// # Ok::<(), sprague::Error>(())
/// ```
pub struct Graph {
    names: Names,
    arena: Arc<Arena>,
    /// The first edge that was written without a direction, which tokens do not allow.
    undirected: Option<Error>,
    warnings: Vec<Warning>,
    play: Play,
    boards: Boards,
    budget: Budget,
}

/// The analyses that questions have needed so far.
#[derive(Default)]
struct Boards {
    /// The graph as it is played.
    played: Option<Analysis>,
    /// Where there are targets, the graph without the moves that hand over an instant win.
    careful: Option<Analysis>,
}

#[derive(Default)]
struct Play {
    is_misere: bool,
    moves_every_token: bool,
    wants_length: bool,
    /// For each vertex, if there is any target.
    is_target: Vec<bool>,
}

impl Play {
    fn is_variant(&self) -> bool {
        self.is_misere || self.moves_every_token || !self.is_target.is_empty()
    }
}

impl Graph {
    /// A graph of the given edges, each from its first vertex to its second.
    pub fn from_edges<S: AsRef<str>>(edges: impl IntoIterator<Item = (S, S)>, budget: &Budget) -> Result<Graph> {
        let mut builder = Builder::new(0, budget)?;
        for (from, to) in edges {
            let (from, to) = (builder.vertex(from.as_ref())?, builder.vertex(to.as_ref())?);
            builder.edge(from, to)?;
        }
        builder.finish(budget)
    }

    /// A graph whose vertices are named `0`, `1`, ..., from the list of each one's successors.
    pub fn from_successors(successors: &[Vec<u32>], budget: &Budget) -> Result<Graph> {
        let mut builder = Builder::new(0, budget)?;
        for (from, targets) in successors.iter().enumerate() {
            if let Some(&stray) = targets.iter().find(|&&to| to as usize >= successors.len()) {
                return Err(Error::invalid(GraphText::StrayEdge { from, to: stray }));
            }
            let from = builder.vertex(&from.to_string())?;
            targets.iter().try_for_each(|&to| builder.edge(from, to))?;
        }
        builder.finish(budget)
    }

    /// Reads DOT, or an edge list with spaces, tabs, commas, semicolons or arrows. A first line such as
    /// `from,to` is recognised; `has_header` says that the first line is counts or other titles.
    pub fn parse(source: &Source, has_header: bool, budget: &Budget) -> Result<Graph> {
        // One letter with an accent has two spellings, which must name one vertex.
        let is_composed = source.text().is_ascii() || is_nfc(source.text());
        let source = &if is_composed {
            source.clone()
        } else {
            Source::new(source.name(), source.text().nfc().collect::<String>())
        };
        budget.run(|running| {
            let mut builder = Builder::new(source.text().len() / BYTES_PER_NAME, running)?;
            read::read(source, has_header, &mut builder)?;
            builder.finish(budget)
        })
    }

    /// The player who cannot move wins.
    pub fn misere(self) -> Graph {
        Graph { play: Play { is_misere: true, ..self.play }, boards: Boards::default(), ..self }
    }

    /// A turn moves every token that can move.
    pub fn in_every_part(self) -> Graph {
        Graph { play: Play { moves_every_token: true, ..self.play }, ..self }
    }

    /// Whether an answer for several tokens says how long best play lasts, which takes a list of all their placings.
    pub fn with_lengths(self, wants_length: bool) -> Graph {
        Graph { play: Play { wants_length, ..self.play }, ..self }
    }

    /// Whoever moves a token to one of these vertices wins at once.
    pub fn with_targets<S: AsRef<str>>(self, targets: &[S]) -> Result<Graph> {
        let mut is_target = vec![false; if targets.is_empty() { 0 } else { self.names.len() }];
        for target in self.find(targets)? {
            is_target[target as usize] = true;
        }
        Ok(Graph { play: Play { is_target, ..self.play }, boards: Boards::default(), ..self })
    }

    /// Doubts about how the file was read.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The vertices, in the order in which they first appear.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter()
    }

    /// Visits the answer for one token on each vertex, in that order. It has no moves and no reasons.
    pub fn each_vertex<E: From<Error>>(&mut self, visit: impl FnMut(Answer) -> Result<(), E>) -> Result<(), E> {
        self.budget.clone().run(|budget| Tokens::new(self, 0, budget)?.on_each_vertex(visit))
    }

    /// Solves the game with a token on each of these vertices, and lists at most `listed_moves` moves.
    pub fn solve<S: AsRef<str>>(&mut self, tokens: &[S], listed_moves: usize) -> Result<Answer> {
        let tokens = self.find(tokens)?;
        self.budget.clone().run(|budget| Tokens::new(self, listed_moves, budget)?.solve(&tokens))
    }

    /// Solves Hackenbush: a move cuts an edge, and all that is no longer joined to the ground falls. Directions make no
    /// difference, and an edge that is given twice is two edges. Each listed move names the two ends of its edge.
    pub fn hackenbush<S: AsRef<str>>(&self, ground: &[S], listed_moves: usize) -> Result<Answer> {
        if self.play.is_variant() {
            return Err(Error::invalid(GraphText::HackenbushInVariant));
        }
        let ground = self.find(ground)?;
        self.budget.run(|budget| hackenbush::solve(self, &ground, listed_moves, budget))
    }

    /// Solves Node Kayles: a move takes a vertex with all its neighbours. Directions make no difference. Each listed move
    /// leads from the vertex to all that it takes. A connected piece of the graph may have up to 256 vertices.
    pub fn node_kayles(&self, listed_moves: usize) -> Result<Answer> {
        if self.play.is_variant() {
            return Err(Error::invalid(GraphText::NodeKaylesInVariant));
        }
        self.budget.run(|budget| node_kayles::solve(self, listed_moves, budget))
    }

    fn find<S: AsRef<str>>(&self, names: &[S]) -> Result<Vec<Node>> {
        names.iter().map(|name| self.names.find(name.as_ref())).collect()
    }
}
