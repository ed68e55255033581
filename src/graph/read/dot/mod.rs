//! The part of Graphviz's DOT language that says which edges there are.

mod lexer;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use self::lexer::{Lexer, Token};
use crate::base::message::GraphText;
use crate::base::{Error, Lease, Result, Source, Span, plain_char};
use crate::engine::search::Node;
use crate::graph::Builder;
use crate::rules::abridged;

/// A member of a subgraph or an edge of a strict graph, in a hash table with room to grow.
const BYTES_PER_ENTRY: usize = 32;

/// Whether the file starts as DOT does, so that a mistake further on is a mistake in DOT.
pub(super) fn is_dot(source: &Source) -> bool {
    let starts = || -> Result<bool> {
        let mut lexer = Lexer::new(source)?;
        lexer.keyword(&["strict"])?;
        let is_directed = lexer.text().eq_ignore_ascii_case("digraph");
        if !lexer.keyword(&["digraph", "graph"])? {
            return Ok(false);
        }
        // A vertex may be called `graph`.
        if matches!(lexer.token, Token::Arrow | Token::Line | Token::Sign(',' | ';')) {
            return Ok(false);
        }
        let mut lines = lexer.onwards().lines();
        let has_brace = lines.next().is_some_and(|line| line.contains(|c| plain_char(c) == '{'));
        if has_brace || is_directed && source.text().trim_end().ends_with('}') {
            return Ok(true);
        }
        if lexer.is_at_name() {
            lexer.name()?;
        }
        Ok(lexer.token == Token::Sign('{') || lines.next().is_some_and(|line| line.trim() == "{"))
    };
    starts().unwrap_or(false)
}

/// Whether a line is the first of a graph.
pub(super) fn is_opening(line: &str) -> bool {
    let line = line.trim();
    let line = line.strip_prefix("strict ").unwrap_or(line);
    let after = line.strip_prefix("digraph").or_else(|| line.strip_prefix("graph"));
    after.is_some_and(|after| after.starts_with([' ', '{']) && (after.ends_with('{') || after.contains("{ ")))
}

pub(super) fn read(source: &Source, builder: &mut Builder) -> Result<()> {
    let mut lexer = Lexer::new(source)?;
    let distinct_edges = lexer.keyword(&["strict"])?.then(HashSet::default);
    lexer.keyword(&["digraph", "graph"])?;
    let lease = builder.meter.budget.lease();
    let mut reader = Reader { lexer, builder, distinct_edges, spellings: HashMap::default(), has_warned: false, lease };
    reader.open_body()?;
    reader.statements(&mut Subgraph::default(), 0)?;
    if reader.lexer.token != Token::End {
        return Err(reader.lexer.error(GraphText::ExpectedEnd));
    }
    Ok(())
}

struct Reader<'r, 'b> {
    lexer: Lexer<'r>,
    builder: &'r mut Builder<'b>,
    /// In a `strict` graph, an edge that is given twice is one edge.
    distinct_edges: Option<HashSet<(Node, Node)>>,
    /// How each vertex with a backslash in its name was written.
    spellings: HashMap<Node, String>,
    has_warned: bool,
    lease: Lease,
}

/// A subgraph may be opened again by its name, within the same parent.
#[derive(Default)]
struct Subgraph {
    members: IndexSet<Node, RandomState>,
    children: HashMap<String, Subgraph>,
}

/// One end of an edge.
enum End {
    Vertices(Vec<Node>),
    /// It stands for the members that it has at the end of the statement.
    Subgraph(String),
}

impl Subgraph {
    fn vertices(&self, end: &End) -> Vec<Node> {
        match end {
            End::Vertices(vertices) => vertices.clone(),
            End::Subgraph(name) => self.children[name].members.iter().copied().collect(),
        }
    }
}

impl Reader<'_, '_> {
    /// An optional name, then the brace that opens a body.
    fn open_body(&mut self) -> Result<Option<String>> {
        let name = if self.lexer.is_at_name() { Some(self.lexer.name()?) } else { None };
        if !self.lexer.eat('{')? {
            return Err(self.lexer.error(GraphText::ExpectedBody).hint(GraphText::QuoteOddName));
        }
        Ok(name)
    }

    /// Reads up to the closing brace.
    fn statements(&mut self, graph: &mut Subgraph, depth: usize) -> Result<()> {
        self.builder.meter.budget.check_nesting(depth).map_err(|error| error.at(&self.lexer.place()))?;
        while !self.lexer.eat('}')? {
            if self.lexer.token == Token::End {
                return Err(self.lexer.error(GraphText::ExpectedSign { sign: '}' }));
            }
            let is_about_edges = if self.lexer.keyword(&["edge"])? {
                true
            } else if self.lexer.keyword(&["graph", "node"])? || self.lexer.token == Token::Sign(';') {
                false
            } else {
                self.chain(graph, depth)?
            };
            self.attributes(is_about_edges)?;
            self.lexer.eat(';')?;
        }
        Ok(())
    }

    /// Ends with edges between them. Returns whether there was more than one.
    fn chain(&mut self, graph: &mut Subgraph, depth: usize) -> Result<bool> {
        let mut ends = vec![self.end(graph, depth)?];
        let mut is_undirected = false;
        while matches!(self.lexer.token, Token::Arrow | Token::Line) {
            if self.lexer.token == Token::Line {
                self.builder.lacks_direction(|| self.lexer.place());
                is_undirected = true;
            }
            self.lexer.advance()?;
            ends.push(self.end(graph, depth)?);
        }
        for pair in ends.windows(2) {
            let (sources, targets) = (graph.vertices(&pair[0]), graph.vertices(&pair[1]));
            self.builder.meter.tick(sources.len() + targets.len())?;
            for &from in &sources {
                for &to in &targets {
                    self.edge(from, to, is_undirected)?;
                }
            }
        }
        Ok(ends.len() > 1)
    }

    fn edge(&mut self, from: Node, to: Node, is_undirected: bool) -> Result<()> {
        if let Some(edges) = &mut self.distinct_edges {
            if !edges.insert(if is_undirected { (from.min(to), from.max(to)) } else { (from, to) }) {
                return self.builder.meter.tick(1);
            }
            self.lease.grow(BYTES_PER_ENTRY)?;
        }
        self.builder.edge(from, to)
    }

    /// Vertices or a subgraph. `name = value` gives none.
    fn end(&mut self, graph: &mut Subgraph, depth: usize) -> Result<End> {
        if self.lexer.keyword(&["subgraph"])? || self.lexer.token == Token::Sign('{') {
            return self.subgraph(graph, depth);
        }
        let mut vertices = Vec::new();
        loop {
            let (place, is_bare) = (self.lexer.place(), matches!(self.lexer.token, Token::Word(_)));
            let name = self.lexer.name()?;
            if self.lexer.eat('=')? {
                self.lexer.name()?;
                break;
            }
            if is_bare && self.lexer.is_attached {
                self.check_end_of_name(&place)?;
            }
            vertices.push(self.vertex(&name, &place)?);
            // A port is a place on the same vertex.
            while self.lexer.eat(':')? {
                self.lexer.name()?;
            }
            if !self.lexer.eat(',')? {
                break;
            }
        }
        self.join(graph, &vertices, depth)?;
        Ok(End::Vertices(vertices))
    }

    fn subgraph(&mut self, parent: &mut Subgraph, depth: usize) -> Result<End> {
        let name = self.open_body()?;
        let mut own = name.as_ref().and_then(|name| parent.children.remove(name)).unwrap_or_default();
        let known = own.members.len();
        self.statements(&mut own, depth + 1)?;
        let added: Vec<Node> = own.members[known..].iter().copied().collect();
        self.join(parent, &added, depth)?;
        let Some(name) = name else {
            self.lease.release(added.len() * BYTES_PER_ENTRY);
            return Ok(End::Vertices(added));
        };
        parent.children.insert(name.clone(), own);
        Ok(End::Subgraph(name))
    }

    fn join(&mut self, graph: &mut Subgraph, vertices: &[Node], depth: usize) -> Result<()> {
        // No edge can lead to the whole graph, so its members are not kept.
        if depth > 0 {
            let known = graph.members.len();
            graph.members.extend(vertices);
            self.lease.grow((graph.members.len() - known) * BYTES_PER_ENTRY)?;
        }
        self.builder.meter.tick(vertices.len())
    }

    /// What touches a bare name may have been meant as a part of it.
    fn check_end_of_name(&mut self, name: &Span) -> Result<()> {
        let place = name.to(&self.lexer.place());
        match self.lexer.token {
            Token::Word(_) => Err(Error::invalid(GraphText::HyphenInName).at(&place).hint(GraphText::QuoteOddName)),
            Token::Sign(',' | '[') if !self.lexer.text().is_ascii() => {
                let doubt = GraphText::WidePunctuation { sign: self.lexer.text().to_owned() };
                self.warn_once(Error::invalid(doubt).at(&place).hint(GraphText::QuoteIfInThatName));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// A name has one backslash for `\\`, as it is drawn, and keeps any other.
    fn vertex(&mut self, spelling: &str, place: &Span) -> Result<Node> {
        if !spelling.contains('\\') {
            return self.builder.vertex(spelling);
        }
        let vertex = self.builder.vertex(&spelling.replace("\\\\", "\\"))?;
        let first = self.spellings.entry(vertex).or_insert_with(|| spelling.to_owned());
        if first != spelling {
            let message = GraphText::DoubledBackslash { other: abridged(first.clone()) };
            return Err(Error::invalid(message).at(place).hint(GraphText::RenameOne));
        }
        Ok(vertex)
    }

    /// They change no edge, but some make the picture show other moves.
    fn attributes(&mut self, is_about_edges: bool) -> Result<()> {
        while self.lexer.eat('[')? {
            while !self.lexer.eat(']')? {
                if self.lexer.token == Token::End {
                    return Err(self.lexer.error(GraphText::ExpectedSign { sign: ']' }));
                }
                if !self.lexer.is_at_name() {
                    self.lexer.advance()?;
                    continue;
                }
                let start = self.lexer.place();
                let key = self.lexer.name()?;
                if !self.lexer.eat('=')? || !self.lexer.is_at_name() {
                    continue;
                }
                let place = start.to(&self.lexer.place());
                let value = self.lexer.name()?;
                if is_about_edges && matches!((&*key, &*value), ("dir", "back" | "both") | ("style", "invis")) {
                    let doubt = Error::invalid(GraphText::DrawnOtherwise);
                    self.warn_once(doubt.at(&place).hint(GraphText::EdgeForEachMove));
                }
            }
        }
        Ok(())
    }

    fn warn_once(&mut self, doubt: Error) {
        if !self.has_warned {
            self.has_warned = true;
            self.builder.warn(doubt);
        }
    }
}
