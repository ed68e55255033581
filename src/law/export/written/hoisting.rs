//! Moves what a loop cannot change out of it, as a `let` clause, and gives a table to a list that a loop searches.

use foldhash::HashMap;

use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Operator, Slot};
use crate::rules::{Function, Value};

/// A variable that was made here.
#[derive(Clone, Copy)]
pub(super) struct Hoisted {
    pub holds: Holding,
    /// It may fail or never end where the loop does not reach it, so it is evaluated when it is first read.
    pub is_lazy: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holding {
    Value,
    /// How often each item of the list occurs. `count` gets such a table as a third argument.
    Counts,
    /// Where each item first occurs, likewise for `index`.
    Places,
}

pub(super) struct Hoisting {
    pub next_slot: Slot,
    pub hoisted: HashMap<Slot, Hoisted>,
}

/// A comprehension, with the clauses that are to stand before each of its own.
struct Nest<'a> {
    clauses: &'a [Clause],
    before: Vec<Vec<Clause>>,
    /// The variables that are bound on the way from a clause to the present expression.
    inner: Vec<Slot>,
}

impl Nest<'_> {
    /// The outermost loop before the clause `at` that does not change the expression.
    fn place_for(&self, expr: &Expr, at: usize) -> Option<usize> {
        let read = expr.free_slots();
        if read.iter().any(|slot| self.inner.contains(slot)) {
            return None;
        }
        let binds = |clause: &Clause| clause.slots().iter().any(|slot| read.contains(slot));
        let earliest = self.clauses[..at].iter().rposition(binds).map_or(0, |last| last + 1);
        (earliest..at).find(|&place| matches!(self.clauses[place], Clause::Range(..) | Clause::Each(..)))
    }
}

impl Hoisting {
    pub fn rewritten(&mut self, expr: &Expr) -> Expr {
        let ExprKind::Comprehension(body, clauses) = &expr.kind else {
            return expr.map_children(&mut |child| self.rewritten(child));
        };
        let mut nest = Nest { clauses, before: vec![Vec::new(); clauses.len()], inner: Vec::new() };
        let thinned = |(at, clause): (usize, &Clause)| clause.map(&mut |part| self.thinned(part, at, &mut nest));
        let own: Vec<Clause> = clauses.iter().enumerate().map(thinned).collect();
        let body = self.thinned(body, clauses.len(), &mut nest);
        let all = nest.before.into_iter().zip(own).flat_map(|(before, own)| before.into_iter().chain([own])).collect();
        Expr::new(ExprKind::Comprehension(Box::new(body), all), &expr.span)
            .map_children(&mut |child| self.rewritten(child))
    }

    /// An expression that stands at the clause `at`, with variables in place of its invariants.
    fn thinned(&mut self, expr: &Expr, at: usize, nest: &mut Nest) -> Expr {
        if is_costly(expr)
            && let Some(place) = nest.place_for(expr, at)
        {
            let value = self.thinned(expr, place, nest);
            return self.hoist(value, Holding::Value, &mut nest.before[place]);
        }
        let search = match &expr.kind {
            ExprKind::Builtin(function @ (Function::Count | Function::IndexOf), given) if given.len() == 2 => {
                Some((*function, &given[0], &given[1]))
            }
            ExprKind::Contains(pair) if pair[1].constant().is_none() => Some((Function::Count, &pair[1], &pair[0])),
            _ => None,
        };
        if let Some((function, list, sought)) = search
            && let Some(place) = nest.place_for(list, at)
        {
            let list = self.thinned(list, at, nest);
            let holds = if function == Function::Count { Holding::Counts } else { Holding::Places };
            let table = self.hoist(list.clone(), holds, &mut nest.before[place]);
            let found =
                Expr::new(ExprKind::Builtin(function, vec![list, self.thinned(sought, at, nest), table]), &expr.span);
            let is_test = matches!(expr.kind, ExprKind::Contains(_));
            return if is_test { found.compared(Comparison::Greater, Expr::literal(0)) } else { found };
        }
        let outer = nest.inner.len();
        match &expr.kind {
            ExprKind::Let(slot, _) => nest.inner.push(*slot),
            ExprKind::Comprehension(_, clauses) => nest.inner.extend(clauses.iter().flat_map(Clause::slots)),
            _ => {}
        }
        let thinned = expr.map_children(&mut |child| self.thinned(child, at, nest));
        nest.inner.truncate(outer);
        thinned
    }

    fn hoist(&mut self, value: Expr, holds: Holding, clauses: &mut Vec<Clause>) -> Expr {
        let slot = self.next_slot;
        self.next_slot += 1;
        let mut is_lazy = false;
        value.walk(&mut |part| is_lazy |= !self.is_harmless(part));
        self.hoisted.insert(slot, Hoisted { holds, is_lazy });
        clauses.push(Clause::Let(slot, value));
        Expr::local(slot)
    }

    /// Whether its outermost operation ends soon and cannot fail. An export gives `max([])` a value for this purpose.
    fn is_harmless(&self, expr: &Expr) -> bool {
        use Function::*;
        let is_positive = |expr: &Expr| expr.small().is_some_and(|number| number > 0);
        match &expr.kind {
            ExprKind::Local(slot) => self.hoisted.get(slot).is_none_or(|hoisted| !hoisted.is_lazy),
            ExprKind::Global(_) | ExprKind::Call(..) | ExprKind::Index(..) | ExprKind::Replace(..) => false,
            ExprKind::Arithmetic(Operator::Power | Operator::ShiftLeft, _) => false,
            ExprKind::Arithmetic(Operator::Divide | Operator::Remainder | Operator::ShiftRight, pair) => {
                is_positive(&pair[1])
            }
            ExprKind::Stepped(_, stride) => match &stride.step.kind {
                ExprKind::Arithmetic(Operator::Subtract, pair) => pair[0].small() == Some(0) && is_positive(&pair[1]),
                _ => is_positive(&stride.step),
            },
            ExprKind::Comprehension(_, clauses) => {
                clauses.iter().all(|clause| !matches!(clause, Clause::Range(..)) && clause.slots().len() < 2)
            }
            ExprKind::Builtin(function, _) => {
                *function == Abs || function.takes_list() && !matches!(function, Product | NimProduct | Choose)
            }
            _ => true,
        }
    }
}

/// Whether its outermost operation takes more than a few instructions.
fn is_costly(expr: &Expr) -> bool {
    use Function::*;
    match &expr.kind {
        ExprKind::Const(value) => matches!(value, Value::List(_)),
        ExprKind::Builtin(function, _) => {
            !matches!(function, Len | Abs | Isqrt | Popcount | BitLength | TrailingZeros | TrailingOnes)
        }
        ExprKind::Local(_) | ExprKind::Arithmetic(..) | ExprKind::Compare(..) | ExprKind::Index(..) => false,
        ExprKind::Not(_) | ExprKind::And(_) | ExprKind::Or(_) | ExprKind::If(_) | ExprKind::Let(..) => false,
        _ => true,
    }
}
