//! Partial evaluation of lists whose items are written out, so that their length is known.

use super::{Bindings, INLINING_ROOM, Specialiser, cases};
use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Index, Operator};
use crate::rules::{Function, cannot_fail};

/// Each item of a longer sorted list would be an expression of hundreds of symbols.
const LONGEST_SORTED: usize = 6;
/// Enough for the pairs of six items.
const MOST_TURNS: usize = 36;

impl Specialiser<'_> {
    fn is_safe(&self, expr: &Expr) -> bool {
        let integers: Vec<_> = (0..self.is_integer.len()).filter(|&slot| self.is_integer[slot]).collect();
        cannot_fail(expr, &integers)
    }

    /// The items of a list of integers that is written out.
    pub(super) fn integers(&self, list: &Expr) -> Option<Vec<Expr>> {
        list.written_items().filter(|items| items.iter().all(|item| self.is_integer(item)))
    }

    /// The same, if any of them may be dropped or repeated, since none can fail.
    pub(super) fn safe_integers(&self, list: &Expr) -> Option<Vec<Expr>> {
        self.integers(list).filter(|items| items.iter().all(|item| self.is_safe(item)))
    }

    /// An expression of the original rule that loops a known number of times, without its loop.
    pub(super) fn without_loop(&mut self, expr: &Expr, bindings: &mut Bindings) -> Option<Expr> {
        let (list, quantifier) = match &expr.kind {
            ExprKind::Builtin(function @ (Function::Any | Function::All), inner) => (inner.first()?, Some(*function)),
            _ => (expr, None),
        };
        let ExprKind::Comprehension(body, clauses) = &list.kind else { return None };
        let mut turns = Vec::new();
        self.turns(body, clauses, bindings, &mut turns)?;
        let unrolled = match quantifier {
            // Like `any` and `all`, `or` and `and` stop at the first item that decides.
            Some(function) => turns.into_iter().fold(Expr::truth(function == Function::All), |so_far, next| {
                let joined = self.fold(if function == Function::All { so_far.and(next) } else { so_far.or(next) });
                self.simplify(joined)
            }),
            None => Expr::list(turns),
        };
        Some(self.fold(Expr { span: expr.span.clone(), ..unrolled }))
    }

    fn turns(&mut self, body: &Expr, clauses: &[Clause], bindings: &mut Bindings, out: &mut Vec<Expr>) -> Option<()> {
        if out.len() >= MOST_TURNS || self.written > INLINING_ROOM {
            return None;
        }
        let Some((first, rest)) = clauses.split_first() else {
            out.push(self.expression(body, bindings));
            return Some(());
        };
        let ways = match first.map(&mut |expr| self.expression(expr, bindings)) {
            Clause::If(condition) if super::truth(&condition) == Some(true) => vec![Vec::new()],
            Clause::Let(slot, value) => vec![vec![(slot, value)]],
            clause => cases(&clause, MOST_TURNS)?,
        };
        for way in ways {
            for (slot, value) in way {
                let is_safe =
                    value.constant().is_some() || self.is_safe(&value) || self.safe_integers(&value).is_some();
                bindings[slot] = Some(is_safe.then_some(value)?);
            }
            self.turns(body, rest, bindings, out)?;
        }
        Some(())
    }

    /// An operation on lists, whose operands are rewritten already, carried out.
    pub(super) fn on_known_lists(&self, expr: &Expr) -> Option<Expr> {
        let done = match &expr.kind {
            ExprKind::Concat(pair) => Expr::list([self.integers(&pair[0])?, self.integers(&pair[1])?].concat()),
            ExprKind::Index(list, index) => {
                let items = self.safe_integers(list)?;
                items[place(index, items.len())?].clone()
            }
            ExprKind::Slice(list, ends) => {
                let items = self.safe_integers(list)?;
                let border = |end: &Index| match end {
                    Index::FromStart(at) => Some(at.small()?.clamp(0, items.len() as i64) as usize),
                    Index::FromEnd(back) => Some(items.len().saturating_sub(*back)),
                };
                let (from, to) = (border(&ends[0])?, border(&ends[1])?);
                Expr::list(items[from.min(to)..to].to_vec())
            }
            ExprKind::Replace(list, index, item) => {
                let mut items = self.safe_integers(list)?;
                let at = place(index, items.len())?;
                items.splice(at..=at, item.as_deref().cloned());
                Expr::list(items)
            }
            ExprKind::Compare(Comparison::Equal, pair) => {
                let (one, other) = (self.safe_integers(&pair[0])?, self.safe_integers(&pair[1])?);
                let is_as_long = Expr::truth(one.len() == other.len());
                one.into_iter().zip(other).fold(is_as_long, |all, (x, y)| all.and(x.compared(Comparison::Equal, y)))
            }
            ExprKind::Builtin(function, arguments) if let [list] = &arguments[..] => {
                of_items(*function, self.safe_integers(list)?)?
            }
            _ => return None,
        };
        // An item keeps the place where it was written.
        Some(if matches!(expr.kind, ExprKind::Index(..)) { done } else { Expr { span: expr.span.clone(), ..done } })
    }
}

fn place(index: &Index, length: usize) -> Option<usize> {
    match index {
        Index::FromStart(at) => usize::try_from(at.small()?).ok(),
        Index::FromEnd(back) => length.checked_sub(*back),
    }
    .filter(|&at| at < length)
}

fn folded(items: impl IntoIterator<Item = Expr>, operator: Operator) -> Option<Expr> {
    items.into_iter().reduce(|so_far, item| so_far.with(operator, item))
}

fn of_items(function: Function, items: Vec<Expr>) -> Option<Expr> {
    match function {
        Function::Len => Some(Expr::literal(items.len())),
        Function::Sum => folded(items, Operator::Add),
        Function::Xor => folded(items, Operator::Xor),
        Function::Min => folded(items, Operator::Min),
        Function::Max => folded(items, Operator::Max),
        Function::Reversed => Some(Expr::list(items.into_iter().rev().collect())),
        Function::Sorted if items.len() <= LONGEST_SORTED => {
            // The k-th smallest is the least of the maxima of k items.
            let largest = |chosen: u32| {
                let picked = items.iter().zip(0..).filter(|(_, at)| chosen >> at & 1 == 1);
                folded(picked.map(|(item, _)| item.clone()), Operator::Max)
            };
            let of_rank = |rank: u32| {
                let subsets = (0..1u32 << items.len()).filter(|chosen| chosen.count_ones() == rank);
                folded(subsets.filter_map(largest), Operator::Min)
            };
            (1..=items.len() as u32).map(of_rank).collect::<Option<_>>().map(Expr::list)
        }
        _ => None,
    }
}
