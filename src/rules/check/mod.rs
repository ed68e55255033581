//! The checker: resolves names, tells positions from expressions, and refuses mixed types.

mod calls;
mod declarations;
mod expressions;
mod forms;
mod names;
mod types;

pub(crate) use calls::is_builtin_function;
pub(crate) use declarations::{Program, program};
pub(crate) use names::{Author, LibraryGame, Meaning, Names, Spelling};
pub(crate) use types::Type;

use indexmap::IndexMap;

use super::program::{Clause, Expr, GameId, Operator, Slot};
use super::syntax::{self, Name, Node};
use crate::base::message::RuleText;
use crate::base::{Budget, Error, Result, Span};

/// Checks one declaration, or one question.
pub(crate) struct Checker<'a> {
    names: &'a Names,
    author: Author,
    budget: &'a Budget,
    scope: IndexMap<String, Variable>,
    depth: usize,
    /// The strings and characters that were met, to tell which games are given text.
    quotes_seen: usize,
    pub slots: usize,
    /// The games that were given a string or a character, whose lists are then written as strings.
    pub textual: Vec<GameId>,
    /// While this is `Some`, unknown names are collected here, may have any type, and are no error.
    pub free: Option<Vec<Name>>,
    /// `None` in a rule, which cannot ask for misère play.
    pub calls: Option<Calls>,
}

/// The kinds of name by which a question calls its games.
#[derive(Clone, Copy, Default)]
pub(crate) struct Calls {
    pub has_misere: bool,
    pub has_normal: bool,
}

struct Variable {
    slot: Slot,
    kind: Type,
}

impl<'a> Checker<'a> {
    pub fn new(names: &'a Names, author: Author, budget: &'a Budget) -> Self {
        Checker {
            names,
            author,
            budget,
            scope: Default::default(),
            depth: 0,
            quotes_seen: 0,
            slots: 0,
            textual: Vec::new(),
            free: None,
            calls: None,
        }
    }

    pub fn bind(&mut self, name: &Name, kind: Type) -> Result<Slot> {
        if self.variable(&name.text).is_some() {
            return Err(Error::invalid(RuleText::HidesName { name: name.text.clone() })
                .at(&name.span)
                .hint(RuleText::RenameVariable));
        }
        let slot = self.new_slot();
        self.scope.insert(name.text.clone(), Variable { slot, kind });
        Ok(slot)
    }

    fn new_slot(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }

    fn variable(&self, name: &str) -> Option<&Variable> {
        self.scope.get(name)
    }

    fn meaning(&self, name: &str) -> Option<Meaning> {
        self.names.meaning(name, self.author)
    }

    /// Runs `inner` some levels deeper, which the nesting limit must allow.
    fn deeper<T>(&mut self, levels: usize, span: &Span, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.budget.check_nesting(self.depth + levels).map_err(|error| error.at(span))?;
        self.depth += levels;
        let result = inner(self);
        self.depth -= levels;
        result
    }

    pub fn typed(&mut self, node: &Node, wanted: &Type) -> Result<Expr> {
        let (expr, kind) = self.expression(node)?;
        kind.require(wanted, node).map(|()| expr)
    }

    /// A list, and the type of its items.
    fn list(&mut self, node: &Node) -> Result<(Expr, Type)> {
        let (expr, kind) = self.expression(node)?;
        kind.require(&Type::any_list(), node).map(|()| (expr, kind.item()))
    }

    /// Checks the clauses, then `body` with their variables in scope.
    fn under<T>(
        &mut self,
        clauses: &[syntax::Clause],
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Vec<Clause>)> {
        let outer = self.scope.len();
        let checked = clauses.iter().map(|clause| self.clause(clause)).collect::<Result<_>>()?;
        self.depth += clauses.len();
        let result = body(self)?;
        self.depth -= clauses.len();
        self.scope.truncate(outer);
        Ok((result, checked))
    }

    fn clause(&mut self, clause: &syntax::Clause) -> Result<Clause> {
        Ok(match clause {
            syntax::Clause::If(condition) => Clause::If(self.typed(condition, &Type::Bool)?),
            syntax::Clause::Let(name, node) => {
                let (value, kind) = self.expression(node)?;
                Clause::Let(self.bind(name, kind)?, value)
            }
            syntax::Clause::Range { low, low_is_strict, name, high, high_is_strict } => {
                let low = self.bound(low, low_is_strict.then_some(Operator::Add))?;
                let high = self.bound(high, high_is_strict.then_some(Operator::Subtract))?;
                Clause::Range(self.bind(name, Type::Int)?, low, high)
            }
            syntax::Clause::Each(names, node) => {
                let (list, mut item) = self.list(node)?;
                if names.len() > 1 {
                    Type::list_of(item.clone()).require(&Type::list_of(Type::any_list()), node)?;
                    item = item.item();
                }
                Clause::Each(names.iter().map(|name| self.bind(name, item.clone())).collect::<Result<_>>()?, list)
            }
        })
    }

    /// A strict bound becomes an inclusive one by a step inward.
    fn bound(&mut self, node: &Node, inward: Option<Operator>) -> Result<Expr> {
        let bound = self.typed(node, &Type::Int)?;
        let Some(step) = inward else { return Ok(bound) };
        Ok(Expr::arithmetic(step, bound, Expr::number(1, &node.span), &node.span))
    }
}
