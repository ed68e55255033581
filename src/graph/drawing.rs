//! A graph with its values and winning moves, for Graphviz.

use foldhash::HashSet;

use super::Graph;
use super::tokens::Tokens;
use crate::answer::Answer;
use crate::base::Result;
use crate::engine::search::Node;
use crate::render::{Arrow, Diagram, Vertex};

/// A vertex or an edge, and its line of text.
const BYTES_PER_LINE: usize = 192;

impl Graph {
    /// The graph in the DOT language, with the outcome and the value of each vertex. It marks the moves that win or keep
    /// the draw with these tokens; or, without tokens, the winning moves of one token on each vertex.
    pub fn dot<S: AsRef<str>>(&mut self, tokens: &[S]) -> Result<String> {
        let (mut diagram, budget) = (self.blank()?, self.budget.clone());
        let mut vertices = diagram.vertices.iter_mut();
        self.each_vertex(|answer| -> Result<()> {
            if let Some(vertex) = vertices.next() {
                vertex.value = answer.symbol();
                vertex.winner = Some(answer.winner);
            }
            Ok(())
        })?;
        for token in self.find(tokens)? {
            diagram.vertices[token as usize].tokens += 1;
        }
        for (vertex, &is_target) in diagram.vertices.iter_mut().zip(&self.play.is_target) {
            vertex.is_goal = is_target;
        }
        let good = if tokens.is_empty() {
            budget.run(|budget| Tokens::new(self, 0, budget)?.winning_edges())?
        } else {
            let answer = self.solve(tokens, usize::MAX)?;
            self.edges_of(&answer)?
        };
        for arrow in &mut diagram.arrows {
            arrow.is_good = good.contains(&(arrow.from, arrow.to));
        }
        Ok(diagram.to_string())
    }

    /// The same for Hackenbush, with the ground and the winning cuts marked.
    pub fn hackenbush_dot<S: AsRef<str>>(&self, ground: &[S]) -> Result<String> {
        let mut diagram = Diagram { is_undirected: true, ..self.blank()? };
        let good = self.edges_of(&self.hackenbush(ground, usize::MAX)?)?;
        for root in self.find(ground)? {
            diagram.vertices[root as usize].is_goal = true;
        }
        for Arrow { from, to, is_good } in &mut diagram.arrows {
            *is_good = good.contains(&(*from, *to)) || good.contains(&(*to, *from));
        }
        Ok(diagram.to_string())
    }

    fn blank(&self) -> Result<Diagram> {
        let name = |vertex: Node| self.names.name(vertex).len();
        let names: usize = self.arena.edges().map(|(from, to)| name(from) + name(to)).sum();
        self.budget.fits(2 * names + BYTES_PER_LINE * (self.arena.len() + self.arena.moves() / 4))?;
        let vertex =
            |name: &str| Vertex { name: name.to_owned(), value: None, winner: None, tokens: 0, is_goal: false };
        let arrows = self.arena.edges().map(|(from, to)| Arrow { from, to, is_good: false }).collect();
        Ok(Diagram {
            vertices: self.vertices().map(vertex).collect(),
            arrows,
            is_undirected: false,
            voice: self.budget.voice(),
        })
    }

    fn edges_of(&self, answer: &Answer) -> Result<HashSet<(Node, Node)>> {
        let moves = answer.good_moves().iter();
        moves.map(|step| Ok((self.names.find(&step.from)?, self.names.find(&step.to)?))).collect()
    }
}
