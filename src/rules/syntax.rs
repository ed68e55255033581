//! The tree that the parser builds. Names are unresolved, and positions look like any other expression.

use super::value::Value;
use crate::base::Span;

#[derive(Debug)]
pub(crate) struct Node {
    pub kind: NodeKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum NodeKind {
    Literal(Value),
    /// A character or a string.
    Quoted(Value),
    Name(String),
    Unary(&'static str, Box<Node>),
    /// Operators of one precedence, left to right. Flat, so that a long sum is not a deep tree.
    Chain(Box<Node>, Vec<(&'static str, Node)>),
    If(Box<[Node; 3]>),
    List(Vec<Node>),
    Comprehension(Box<Node>, Vec<Clause>),
    Call(Name, Vec<Node>),
    Index(Box<Node>, Box<Node>),
    Slice {
        list: Box<Node>,
        from: Option<Box<Node>>,
        to: Option<Box<Node>>,
        step: Option<Box<Node>>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Clause {
    Range { low: Node, low_is_strict: bool, name: Name, high: Node, high_is_strict: bool },
    Each(Vec<Name>, Node),
    If(Node),
    Let(Name, Node),
}

#[derive(Debug)]
pub(crate) struct MoveLine {
    pub position: Node,
    pub clauses: Vec<Clause>,
    pub label: Option<Node>,
    pub span: Span,
}

impl MoveLine {
    pub fn wins_at_once(&self) -> bool {
        matches!(&self.position.kind, NodeKind::Name(name) if name == "win")
    }
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: Name,
    pub is_list: bool,
}

#[derive(Debug)]
pub(crate) struct Declaration {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub condition: Option<Node>,
    pub body: Body,
    pub span: Span,
}

impl Declaration {
    pub fn is_game(&self) -> bool {
        matches!(self.body, Body::Moves(_) | Body::Alias(_))
    }
}

#[derive(Debug)]
pub(crate) enum Body {
    Moves(Vec<MoveLine>),
    Alias(Node),
    Constant(Node),
    Function(Node),
}

pub(crate) const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "==", "!=", "in", "not in"];
