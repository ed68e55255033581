//! Expressions that the program makes itself, and that stand in no text.

use std::sync::LazyLock;

use super::functions::Function;
use super::program::{Clause, Comparison, Expr, ExprKind, Index, Operator, Slot};
use super::value::Value;
use crate::base::message::TitleText;
use crate::base::{Source, Span};

pub(super) static NOWHERE: LazyLock<Span> = LazyLock::new(|| Source::titled(TitleText::Position, "").whole());

impl Expr {
    fn made(kind: ExprKind) -> Expr {
        Expr::new(kind, &NOWHERE)
    }

    pub fn literal(value: impl Into<Value>) -> Expr {
        Expr::made(ExprKind::Const(value.into()))
    }

    pub fn truth(holds: bool) -> Expr {
        Expr::literal(Value::Bool(holds))
    }

    pub fn list(items: Vec<Expr>) -> Expr {
        Expr::made(ExprKind::List(items))
    }

    pub fn local(slot: Slot) -> Expr {
        Expr::made(ExprKind::Local(slot))
    }

    /// Adding 0 and multiplying or dividing by 1 are left out.
    pub fn with(self, operator: Operator, right: Expr) -> Expr {
        use Operator::*;
        match (self.small(), operator, right.small()) {
            (_, Add | Subtract, Some(0)) | (_, Multiply | Divide, Some(1)) => self,
            (Some(0), Add, _) | (Some(1), Multiply, _) => right,
            (_, Add, Some(number @ -0xffff_ffff_ffff..0)) => self.by(Subtract, -number),
            _ => Expr::arithmetic(operator, self, right, &NOWHERE),
        }
    }

    pub fn by(self, operator: Operator, number: impl Into<Value>) -> Expr {
        self.with(operator, Expr::literal(number))
    }

    pub fn through(self, function: Function) -> Expr {
        Expr::made(ExprKind::Builtin(function, vec![self]))
    }

    pub fn compared(self, comparison: Comparison, right: Expr) -> Expr {
        Expr::made(ExprKind::Compare(comparison, Box::new([self, right])))
    }

    pub fn equals(self, number: impl Into<Value>) -> Expr {
        self.compared(Comparison::Equal, Expr::literal(number))
    }

    pub fn and(self, right: Expr) -> Expr {
        Expr::made(ExprKind::And(Box::new([self, right])))
    }

    pub fn or(self, right: Expr) -> Expr {
        Expr::made(ExprKind::Or(Box::new([self, right])))
    }

    pub fn negated(self) -> Expr {
        Expr::made(ExprKind::Not(Box::new(self)))
    }

    pub fn call(definition: usize, arguments: Vec<Expr>) -> Expr {
        Expr::made(ExprKind::Call(definition, arguments))
    }

    /// That some way through the clauses makes it true.
    pub fn for_some(self, clauses: &[Clause]) -> Expr {
        match clauses {
            [] => self,
            [Clause::If(condition), rest @ ..] => condition.clone().choosing(self.for_some(rest), Expr::truth(false)),
            _ => Expr::made(ExprKind::Comprehension(Box::new(self), clauses.to_vec())).through(Function::Any),
        }
    }

    /// `if self then yes else no`.
    pub fn choosing(self, yes: Expr, no: Expr) -> Expr {
        match (yes.constant(), no.constant()) {
            (Some(Value::Bool(true)), Some(Value::Bool(false))) => self,
            (Some(Value::Bool(true)), _) => self.or(no),
            (_, Some(Value::Bool(false))) => self.and(yes),
            _ => Expr::made(ExprKind::If(Box::new([self, yes, no]))),
        }
    }

    /// An error at `place` unless the condition holds.
    pub fn only_if(self, condition: Expr, place: &Span) -> Expr {
        let failure = Expr::arithmetic(Operator::Divide, Expr::literal(1), Expr::literal(0), place);
        Expr::new(ExprKind::If(Box::new([condition, self, failure])), place)
    }

    pub fn among<T: Into<Value>>(self, items: impl IntoIterator<Item = T>) -> Expr {
        Expr::made(ExprKind::Contains(Box::new([self, Expr::literal(Value::List(items.into_iter().collect()))])))
    }

    /// `items[self]`.
    pub fn picking<T: Into<Value>>(self, items: impl IntoIterator<Item = T>) -> Expr {
        let list = Expr::literal(Value::List(items.into_iter().collect()));
        Expr::made(ExprKind::Index(Box::new(list), Box::new(Index::FromStart(self))))
    }

    /// The items of a list that is written out.
    pub fn written_items(&self) -> Option<Vec<Expr>> {
        match &self.kind {
            ExprKind::List(items) => Some(items.clone()),
            ExprKind::Const(Value::List(items)) => Some(items.iter().cloned().map(Expr::literal).collect()),
            _ => None,
        }
    }
}
