//! Building and rearranging lists whose length is known. Where only places or ranks matter, the interpreter does the
//! work on those, so that nothing here says a second time what a function means.

use super::{Cases, Path, Symbol, Translator, UNROLLED, bound, each, not_linear, truths};
use crate::automata::{Linear, Logic};
use crate::base::{Result, Span};
use crate::rules::program::{Clause, Comparison, Expr, ExprKind};
use crate::rules::{Function, Value};

/// Six items can be in 4683 orders, with ties.
const MOST_RANKED: usize = 5;

/// The items in a list of their places, which may be nested.
fn picked(places: &Value, items: &[Symbol]) -> Symbol {
    match places.small() {
        Some(place) => items[place as usize].clone(),
        None => Symbol::List(places.items().iter().map(|inner| picked(inner, items)).collect()),
    }
}

impl Translator<'_> {
    /// The items of a comprehension whose loops have a known length. Its conditions may go either way.
    pub(super) fn gathered(
        &mut self,
        body: &Expr,
        clauses: &[Clause],
        path: Path,
        span: &Span,
    ) -> Result<Cases<Vec<Symbol>>> {
        let Some((first, rest)) = clauses.split_first() else { return self.extended(vec![(path, Vec::new())], body) };
        let (slots, lists) = match first {
            Clause::If(test) => {
                return each(self.truth(test, path)?, |(path, holds)| {
                    if holds { self.gathered(body, rest, path, span) } else { Ok(vec![(path, Vec::new())]) }
                });
            }
            Clause::Let(slot, value) => {
                return each(self.named(*slot, value, path)?, |path| self.gathered(body, rest, path, span));
            }
            Clause::Each(slots, list) => (&slots[..], self.items(list, path)?),
            Clause::Range(_, low, high) => (first.slots(), self.numbers_between([low, high], path, span)?),
        };
        each(lists, |(path, items)| {
            items.into_iter().try_fold(vec![(path, Vec::new())], |cases, item| {
                let fields = if slots.len() == 1 { Some(vec![item]) } else { item.items() };
                let fields = fields.filter(|fields| fields.len() == slots.len()).ok_or_else(|| not_linear(span))?;
                each(cases, |(path, before): (Path, Vec<Symbol>)| {
                    let path =
                        slots.iter().zip(&fields).fold(path, |path, (&slot, field)| bound(path, slot, field.clone()));
                    let more = self.gathered(body, rest, path, span)?;
                    Ok(more.into_iter().map(|(path, more)| (path, [before.clone(), more].concat())).collect())
                })
            })
        })
    }

    fn numbers_between(&mut self, [low, high]: [&Expr; 2], path: Path, span: &Span) -> Result<Cases<Vec<Symbol>>> {
        each(self.values(&[low.clone(), high.clone()], path)?, |(path, ends)| {
            let (low, high) = ends[0].number().zip(ends[1].number()).ok_or_else(|| not_linear(span))?;
            let count = Some((high - low + 1).clamped(usize::MAX)).filter(|&count| count <= UNROLLED[1]);
            let numbers =
                (0..count.ok_or_else(|| not_linear(span))? as i64).map(|step| Symbol::Known((low + step).into()));
            Ok(vec![(path, numbers.collect())])
        })
    }

    /// A joined list, or a slice or an edit of one at places that are known.
    pub(super) fn reshaped(&mut self, expr: &Expr, path: Path) -> Result<Cases<Vec<Symbol>>> {
        let refusal = || not_linear(&expr.span);
        if !matches!(
            expr.kind,
            ExprKind::Concat(_) | ExprKind::Slice(..) | ExprKind::Stepped(..) | ExprKind::Replace(..)
        ) {
            return Err(refusal());
        }
        let operands: Vec<Expr> = expr.children().into_iter().cloned().collect();
        each(self.values(&operands, path)?, |(path, symbols)| {
            let (mut items, mut stand_ins) = (Vec::new(), Vec::new());
            let mut place_of = |item: Symbol| {
                items.push(item);
                Value::from(items.len() - 1)
            };
            for (at, symbol) in symbols.iter().enumerate() {
                stand_ins.push(match &expr.kind {
                    ExprKind::Replace(.., Some(_)) if at + 1 == symbols.len() => place_of(symbol.clone()),
                    kind if at == 0 || matches!(kind, ExprKind::Concat(_)) => {
                        Value::List(symbol.items().ok_or_else(refusal)?.into_iter().map(&mut place_of).collect())
                    }
                    _ => symbol.number().cloned().ok_or_else(refusal)?.into(),
                });
            }
            let mut stand_ins = stand_ins.into_iter().map(Expr::literal);
            let closed = expr.map_children(&mut |_| stand_ins.next().expect("each operand has one"));
            let outcome = self.interpreter.value(&closed);
            let arranged = |(path, places): (Path, Symbol)| match places {
                Symbol::Known(places) => picked(&places, &items).items().map(|items| (path, items)),
                _ => None,
            };
            Ok(self.settled(outcome, path, &expr.span)?.into_iter().filter_map(arranged).collect())
        })
    }

    pub(super) fn of_items(
        &mut self,
        function: Function,
        items: &[Symbol],
        path: Path,
        span: &Span,
    ) -> Result<Cases<Symbol>> {
        match function {
            Function::Reversed => Ok(vec![(path, Symbol::List(items.iter().rev().cloned().collect()))]),
            Function::Count => {
                let value = |item: &Symbol| if let Symbol::Known(value) = item { Some(value.clone()) } else { None };
                let mut values: Vec<Value> =
                    items.iter().map(value).collect::<Option<_>>().ok_or_else(|| not_linear(span))?;
                let outcome = function.on_items(&mut values, None, &mut self.interpreter.meter);
                self.settled(outcome, path, span)
            }
            Function::Gaps => {
                let gap = |pair: &[Symbol]| Some(Symbol::of(&pair[1].linear()? - &pair[0].linear()?));
                let gaps = items.windows(2).map(gap).collect::<Option<_>>().ok_or_else(|| not_linear(span))?;
                Ok(vec![(path, Symbol::List(gaps))])
            }
            _ => each(ranked(items, path, span)?, |(path, tiers)| {
                let rank = |place: usize| tiers.iter().position(|tier| tier.contains(&place)).unwrap_or(0).into();
                let mut ranks: Vec<Value> = (0..items.len()).map(rank).collect();
                let result = function.on_items(&mut ranks, None, &mut self.interpreter.meter)?;
                let by_rank: Vec<Symbol> = tiers.iter().map(|tier| items[tier[0]].clone()).collect();
                Ok(vec![(
                    path,
                    if function == Function::Inversions { Symbol::Known(result) } else { picked(&result, &by_rank) },
                )])
            }),
        }
    }

    /// `count(h, x)` and `index(h, x)`, which ask only which items are equal to x.
    pub(super) fn on_list_and_item(
        &mut self,
        function: Function,
        arguments: &[Expr],
        path: Path,
        span: &Span,
    ) -> Result<Cases<Symbol>> {
        if !matches!(function, Function::Count | Function::IndexOf) {
            return Err(not_linear(span));
        }
        each(self.values(arguments, path)?, |(path, symbols)| {
            let items = symbols[0].items().ok_or_else(|| not_linear(span))?;
            let cases = items.iter().try_fold(vec![(path, Vec::new())], |cases, item| {
                each(cases, |(path, before): (Path, Vec<Symbol>)| {
                    let matches = self.compare(Comparison::Equal, [item, &symbols[1]], path, span)?;
                    Ok(truths(matches).into_iter().map(|(path, own)| (path, [&before[..], &[own]].concat())).collect())
                })
            })?;
            each(cases, |(path, matches)| {
                let is_match = |own: &Symbol| Value::Bool(matches!(own, Symbol::Known(Value::Bool(true))));
                let list = Expr::literal(Value::List(matches.iter().map(is_match).collect()));
                let outcome = self
                    .interpreter
                    .value(&Expr::new(ExprKind::Builtin(function, vec![list, Expr::truth(true)]), span));
                self.settled(outcome, path, span)
            })
        })
    }
}

/// A case for each order of the items: the places of those that are equal, from the least up.
fn ranked(items: &[Symbol], path: Path, span: &Span) -> Result<Cases<Vec<Vec<usize>>>> {
    let forms: Option<Vec<Linear>> = items.iter().map(Symbol::linear).collect();
    let forms = forms.filter(|forms| forms.len() <= MOST_RANKED).ok_or_else(|| not_linear(span))?;
    forms.iter().enumerate().try_fold(vec![(path, Vec::new())], |cases, (place, form)| {
        each(cases, |(path, tiers): (Path, Vec<Vec<usize>>)| {
            let mut longer = Vec::new();
            for at in 0..=tiers.len() {
                let (below, above) =
                    (at.checked_sub(1).map(|at| &forms[tiers[at][0]]), tiers.get(at).map(|tier| &forms[tier[0]]));
                let is_between = below
                    .map(|below| Logic::less(below, form))
                    .into_iter()
                    .chain(above.map(|above| Logic::less(form, above)));
                if let Some(path) = path.clone().assuming(Logic::all(is_between)) {
                    longer.push((path, [&tiers[..at], &[vec![place]], &tiers[at..]].concat()));
                }
                if let Some(path) = above.and_then(|above| path.clone().assuming(Logic::equal(form, above))) {
                    let mut tied = tiers.clone();
                    tied[at].push(place);
                    longer.push((path, tied));
                }
            }
            Ok(longer)
        })
    })
}
