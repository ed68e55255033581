//! Checked expressions and their clauses, and the ways to walk and rewrite them.

use crate::base::Span;
use crate::rules::functions::Function;
use crate::rules::value::Value;

/// A variable's place in the frame of its declaration. Arguments come first, and none is reused.
pub(crate) type Slot = usize;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum ExprKind {
    Const(Value),
    Local(Slot),
    /// A `let` without arguments, by its index among the definitions.
    Global(usize),
    Call(usize, Vec<Expr>),
    Builtin(Function, Vec<Expr>),
    Arithmetic(Operator, Box<[Expr; 2]>),
    Compare(Comparison, Box<[Expr; 2]>),
    /// The item, then the list.
    Contains(Box<[Expr; 2]>),
    Not(Box<Expr>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    /// The value, then the body.
    Let(Slot, Box<[Expr; 2]>),
    List(Vec<Expr>),
    Comprehension(Box<Expr>, Vec<Clause>),
    Concat(Box<[Expr; 2]>),
    Index(Box<Expr>, Box<Index>),
    Slice(Box<Expr>, Box<[Index; 2]>),
    /// A slice with a step.
    Stepped(Box<Expr>, Box<Stride>),
    /// The list and the new item; without an item, the old one is removed.
    Replace(Box<Expr>, Box<Index>, Option<Box<Expr>>),
}

/// Only a negative literal counts from the end, so that a slip such as `h[i - 1]` is caught.
#[derive(Clone, Debug)]
pub(crate) enum Index {
    FromStart(Expr),
    FromEnd(usize),
}

/// What stands in the brackets of `h[from:to:step]`. The meaning of a missing end depends on the sign of the step.
#[derive(Clone, Debug)]
pub(crate) struct Stride {
    pub from: Option<Index>,
    pub to: Option<Index>,
    pub step: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Comparison {
    #[inline]
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Comparison::Less => order.is_lt(),
            Comparison::AtMost => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::AtLeast => order.is_ge(),
            Comparison::Equal => order.is_eq(),
            Comparison::Unequal => order.is_ne(),
        }
    }

    /// With its sides exchanged.
    pub fn mirrored(self) -> Comparison {
        match self {
            Comparison::Less => Comparison::Greater,
            Comparison::AtMost => Comparison::AtLeast,
            Comparison::Greater => Comparison::Less,
            Comparison::AtLeast => Comparison::AtMost,
            symmetric => symmetric,
        }
    }

    pub fn negated(self) -> Comparison {
        match self {
            Comparison::Less => Comparison::AtLeast,
            Comparison::AtMost => Comparison::Greater,
            Comparison::Greater => Comparison::AtMost,
            Comparison::AtLeast => Comparison::Less,
            Comparison::Equal => Comparison::Unequal,
            Comparison::Unequal => Comparison::Equal,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    /// Both bounds are inclusive.
    Range(Slot, Expr, Expr),
    /// With several slots, each item is a list that is unpacked into them.
    Each(Vec<Slot>, Expr),
    If(Expr),
    Let(Slot, Expr),
}

impl Expr {
    pub fn new(kind: ExprKind, span: &Span) -> Expr {
        Expr { kind, span: span.clone() }
    }

    pub fn number(number: i64, span: &Span) -> Expr {
        Expr::new(ExprKind::Const(number.into()), span)
    }

    pub fn arithmetic(operator: Operator, left: Expr, right: Expr, span: &Span) -> Expr {
        Expr::new(ExprKind::Arithmetic(operator, Box::new([left, right])), span)
    }

    pub fn constant(&self) -> Option<&Value> {
        match &self.kind {
            ExprKind::Const(value) => Some(value),
            _ => None,
        }
    }

    pub fn small(&self) -> Option<i64> {
        self.constant()?.small()
    }

    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Const(_) | Local(_) | Global(_) => Vec::new(),
            Call(_, items) | Builtin(_, items) | List(items) => items.iter().collect(),
            Arithmetic(_, pair)
            | Compare(_, pair)
            | Contains(pair)
            | And(pair)
            | Or(pair)
            | Let(_, pair)
            | Concat(pair) => pair.iter().collect(),
            Not(inner) => vec![inner],
            If(three) => three.iter().collect(),
            Comprehension(body, clauses) => clauses.iter().flat_map(Clause::expressions).chain([&**body]).collect(),
            Index(list, index) => [&**list].into_iter().chain(index.expression()).collect(),
            Slice(list, ends) => [&**list].into_iter().chain(ends.iter().flat_map(|end| end.expression())).collect(),
            Stepped(list, stride) => {
                let ends = [&stride.from, &stride.to].into_iter().flatten().flat_map(|end| end.expression());
                [&**list].into_iter().chain(ends).chain([&stride.step]).collect()
            }
            Replace(list, index, item) => {
                [&**list].into_iter().chain(index.expression()).chain(item.as_deref()).collect()
            }
        }
    }

    /// The same expression with each one directly inside it replaced, in the order of `children`.
    pub fn map_children(&self, f: &mut dyn FnMut(&Expr) -> Expr) -> Expr {
        use ExprKind::*;
        let mut pair = |pair: &[Expr; 2]| Box::new([f(&pair[0]), f(&pair[1])]);
        let kind = match &self.kind {
            Const(_) | Local(_) | Global(_) => self.kind.clone(),
            Arithmetic(operator, sides) => Arithmetic(*operator, pair(sides)),
            Compare(comparison, sides) => Compare(*comparison, pair(sides)),
            Contains(sides) => Contains(pair(sides)),
            And(sides) => And(pair(sides)),
            Or(sides) => Or(pair(sides)),
            Let(slot, sides) => Let(*slot, pair(sides)),
            Concat(sides) => Concat(pair(sides)),
            Call(index, items) => Call(*index, items.iter().map(f).collect()),
            Builtin(function, items) => Builtin(*function, items.iter().map(f).collect()),
            List(items) => List(items.iter().map(f).collect()),
            Not(inner) => Not(Box::new(f(inner))),
            If(three) => If(Box::new(three.each_ref().map(f))),
            Comprehension(body, clauses) => {
                let clauses = clauses.iter().map(|clause| clause.map(f)).collect();
                Comprehension(Box::new(f(body)), clauses)
            }
            Index(list, index) => Index(Box::new(f(list)), Box::new(index.map(f))),
            Slice(list, ends) => Slice(Box::new(f(list)), Box::new([ends[0].map(f), ends[1].map(f)])),
            Stepped(list, stride) => {
                let list = Box::new(f(list));
                let [from, to] = [&stride.from, &stride.to].map(|end| end.as_ref().map(|end| end.map(f)));
                Stepped(list, Box::new(Stride { from, to, step: f(&stride.step) }))
            }
            Replace(list, index, item) => {
                Replace(Box::new(f(list)), Box::new(index.map(f)), item.as_ref().map(|item| Box::new(f(item))))
            }
        };
        Expr::new(kind, &self.span)
    }

    /// Whether its form alone shows that it is an integer, if it has a value at all.
    pub fn is_plainly_integer(&self, is_integer: &dyn Fn(Slot) -> bool) -> bool {
        use Function::*;
        match &self.kind {
            ExprKind::Const(value) => value.integer().is_ok(),
            ExprKind::Local(slot) => is_integer(*slot),
            ExprKind::Arithmetic(..) => true,
            ExprKind::If(three) => three[1..].iter().all(|branch| branch.is_plainly_integer(is_integer)),
            ExprKind::Let(_, pair) => pair[1].is_plainly_integer(is_integer),
            ExprKind::Index(list, _) => list.constant_words().is_some(),
            ExprKind::Builtin(Count | IndexOf | Product | Mex | Inversions | Factorial, _) => true,
            ExprKind::Builtin(function, _) => matches!(
                function,
                Abs | Isqrt | Popcount | BitLength | TrailingZeros | TrailingOnes | Len | Gcd | Sum | Xor | NimProduct
            ),
            _ => false,
        }
    }

    /// The items of a constant list of machine integers.
    pub fn constant_words(&self) -> Option<Vec<i64>> {
        self.constant()?.list().ok()?.iter().map(Value::small).collect()
    }

    /// Visits this expression and all inside it.
    pub fn walk<'e>(&'e self, visit: &mut impl FnMut(&'e Expr)) {
        visit(self);
        self.children().into_iter().for_each(|child| child.walk(visit));
    }

    /// The variables that it reads and does not bind itself.
    pub fn free_slots(&self) -> Vec<Slot> {
        let (mut read, mut bound) = (Vec::new(), Vec::new());
        self.walk(&mut |expr| match &expr.kind {
            ExprKind::Local(slot) => read.push(*slot),
            ExprKind::Let(slot, _) => bound.push(*slot),
            ExprKind::Comprehension(_, clauses) => bound.extend(clauses.iter().flat_map(Clause::slots)),
            _ => {}
        });
        read.sort_unstable();
        read.dedup();
        read.retain(|slot| !bound.contains(slot));
        read
    }

    /// The size of a frame that holds all its variables.
    pub fn slots_needed(&self) -> usize {
        let mut last = None;
        self.walk(&mut |expr| match &expr.kind {
            ExprKind::Local(slot) | ExprKind::Let(slot, _) => last = last.max(Some(*slot)),
            ExprKind::Comprehension(_, clauses) => {
                last = last.max(clauses.iter().flat_map(Clause::slots).copied().max())
            }
            _ => {}
        });
        last.map_or(0, |last| last + 1)
    }

    /// With other expressions in place of some variables, which it must not bind itself.
    pub fn substituted(&self, meaning: &dyn Fn(Slot) -> Option<Expr>) -> Expr {
        match self.kind {
            ExprKind::Local(slot) => meaning(slot).unwrap_or_else(|| self.clone()),
            _ => self.map_children(&mut |child| child.substituted(meaning)),
        }
    }

    /// With every variable in another slot, also those that it binds.
    pub fn renumbered(&self, place: &dyn Fn(Slot) -> Slot) -> Expr {
        let mut expr = self.map_children(&mut |child| child.renumbered(place));
        match &mut expr.kind {
            ExprKind::Local(slot) | ExprKind::Let(slot, _) => *slot = place(*slot),
            ExprKind::Comprehension(_, clauses) => {
                for clause in clauses {
                    match clause {
                        Clause::Range(slot, ..) | Clause::Let(slot, _) => *slot = place(*slot),
                        Clause::Each(slots, _) => slots.iter_mut().for_each(|slot| *slot = place(*slot)),
                        Clause::If(_) => {}
                    }
                }
            }
            _ => {}
        }
        expr
    }

    /// The conditions that `and` joins in it, in order.
    pub fn conjuncts(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::And(pair) => pair.iter().flat_map(Expr::conjuncts).collect(),
            _ => vec![self],
        }
    }

    pub fn as_local(&self) -> Option<Slot> {
        if let ExprKind::Local(slot) = self.kind { Some(slot) } else { None }
    }

    pub fn reads(&self, slot: Slot) -> bool {
        matches!(self.kind, ExprKind::Local(own) if own == slot)
            || self.children().iter().any(|child| child.reads(slot))
    }
}

impl Index {
    fn map(&self, f: &mut dyn FnMut(&Expr) -> Expr) -> Index {
        self.expression().map_or_else(|| self.clone(), |expr| Index::FromStart(f(expr)))
    }

    pub fn expression(&self) -> Option<&Expr> {
        match self {
            Index::FromStart(expr) => Some(expr),
            Index::FromEnd(_) => None,
        }
    }
}

impl Clause {
    pub fn map(&self, f: &mut dyn FnMut(&Expr) -> Expr) -> Clause {
        match self {
            Clause::Range(slot, low, high) => Clause::Range(*slot, f(low), f(high)),
            Clause::Each(slots, list) => Clause::Each(slots.clone(), f(list)),
            Clause::If(condition) => Clause::If(f(condition)),
            Clause::Let(slot, value) => Clause::Let(*slot, f(value)),
        }
    }

    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Clause::Range(_, low, high) => vec![low, high],
            Clause::Each(_, expr) | Clause::If(expr) | Clause::Let(_, expr) => vec![expr],
        }
    }

    /// The variables that it binds.
    pub fn slots(&self) -> &[Slot] {
        match self {
            Clause::Range(slot, ..) | Clause::Let(slot, _) => std::slice::from_ref(slot),
            Clause::Each(slots, _) => slots,
            Clause::If(_) => &[],
        }
    }
}
