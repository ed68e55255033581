//! Laws that are given as text in the rule language.

use super::{Naming, Statement};
use crate::base::message::LawText;

/// What an axis ranges over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AxisKind {
    Integer,
    /// A list of integers.
    List,
    /// A list whose items are trees.
    Tree,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    /// An expression in the axes.
    pub formula: String,
    /// The `let` lines that it needs, if any.
    pub definitions: String,
}

impl Written {
    pub fn statement(&self, naming: Naming) -> Statement {
        let definitions = self.definitions.lines().map(|line| LawText::Items { items: line.to_owned() });
        definitions.fold(Statement::new(naming.stating(self.formula.clone())), Statement::and)
    }
}
