//! Built-in functions, and lists whose length is known.

use super::arithmetic::by_sign;
use super::{Cases, Path, Symbol, Translator, any_way, bound, each, not_linear, truths};
use crate::automata::{Linear, Logic};
use crate::base::{Result, Span};
use crate::rules::program::{Clause, Expr, ExprKind, Index, Operator, Slot};
use crate::rules::{Function, Value};

impl Symbol {
    pub fn items(&self) -> Option<Vec<Symbol>> {
        match self {
            Symbol::List(items) => Some(items.clone()),
            Symbol::Known(Value::List(items)) => Some(items.iter().cloned().map(Symbol::Known).collect()),
            _ => None,
        }
    }
}

impl Translator<'_> {
    pub(super) fn items(&mut self, list: &Expr, path: Path) -> Result<Cases<Vec<Symbol>>> {
        let items = |(path, value): (Path, Symbol)| Ok((path, value.items().ok_or_else(|| not_linear(&list.span))?));
        self.value(list, path)?.into_iter().map(items).collect()
    }

    pub(super) fn each_item(&mut self, slots: &[Slot], list: &Expr, path: Path) -> Result<Vec<Path>> {
        each(self.each_of(list, path)?, |(path, item)| {
            let fields = if slots.len() == 1 { Some(vec![item]) } else { item.items() };
            let fields = fields.filter(|fields| fields.len() == slots.len()).ok_or_else(|| not_linear(&list.span))?;
            Ok(vec![slots.iter().zip(fields).fold(path, |path, (&slot, field)| bound(path, slot, field))])
        })
    }

    /// A case for each item.
    fn each_of(&mut self, list: &Expr, path: Path) -> Result<Cases<Symbol>> {
        let is_open = list.free_slots().into_iter().any(|slot| !matches!(path.frame[slot], Symbol::Known(_)));
        match &list.kind {
            _ if !self.flattens || !is_open => {}
            ExprKind::Comprehension(body, clauses) => {
                return each(self.clauses(clauses, path)?, |path| self.value(body, path));
            }
            ExprKind::Concat(pair) => return each(pair.iter(), |side| self.each_of(side, path.clone())),
            ExprKind::If(three) => {
                let branches = self.truth(&three[0], path)?;
                return each(branches, |(path, holds)| self.each_of(&three[2 - usize::from(holds)], path));
            }
            ExprKind::Call(index, arguments) => {
                let definition = &self.rules.definitions()[*index];
                return each(self.arguments(arguments, &definition.parameters, path)?, |(path, arguments)| {
                    let frame = Path::new(arguments, definition.slots);
                    self.in_frame(frame, path, &list.span, |this, path| this.each_of(&definition.body, path))
                });
            }
            ExprKind::Builtin(function @ (Function::Primes | Function::Divisors), arguments)
                if let Some(amounts) = self.amounts =>
            {
                return self.each_amount(amounts, *function, &arguments[0], path);
            }
            _ => {}
        }
        each(self.items(list, path)?, |(path, items)| Ok(items.into_iter().map(|item| (path.clone(), item)).collect()))
    }

    /// Runs `step` once for each way through clauses that depend on no symbol, one after another.
    pub(super) fn in_turn<T>(
        &mut self,
        (clauses, span): (&[Clause], &Span),
        (path, start): (Path, T),
        mut step: impl FnMut(&mut Self, Cases<T>) -> Result<Cases<T>>,
    ) -> Result<Cases<T>> {
        let faults = self.faults.len();
        let turns = self.clauses(clauses, path.clone())?;
        let is_fixed = |turn: &Path| {
            turn.given.len() == path.given.len()
                && turn.loops[path.loops.len()..].iter().all(|(_, number)| number.number().is_some())
        };
        if faults != self.faults.len() || !turns.iter().all(is_fixed) {
            return Err(not_linear(span));
        }
        turns.into_iter().try_fold(vec![(path, start)], |mut cases, turn| {
            cases.iter_mut().for_each(|(path, _)| path.frame.clone_from(&turn.frame));
            step(self, cases)
        })
    }

    pub(super) fn list_expression(&mut self, expr: &Expr, path: Path) -> Result<Cases<Symbol>> {
        let span = &expr.span;
        let lists =
            |cases: Cases<Vec<Symbol>>| cases.into_iter().map(|(path, items)| (path, Symbol::List(items))).collect();
        match &expr.kind {
            ExprKind::List(items) => self.values(items, path).map(lists),
            ExprKind::Comprehension(body, clauses) => self.gathered(body, clauses, path, span).map(lists),
            ExprKind::Contains(pair) => each(self.value(&pair[0], path)?, |(path, item)| {
                each(self.items(&pair[1], path)?, |(path, items)| {
                    let matches = items.iter().map(|other| self.equal(&item, other, span));
                    let is_found = Logic::any(matches.collect::<Result<Vec<_>>>()?);
                    Ok(truths(path.split([is_found.clone(), is_found.not()])))
                })
            }),
            ExprKind::Index(list, index) => each(self.items(list, path)?, |(path, items)| match &**index {
                Index::FromEnd(back) => {
                    let at = Linear::number(items.len() as i128 - *back as i128);
                    Ok(self.item(&items, &at, path, span))
                }
                Index::FromStart(index) => each(self.value(index, path)?, |(path, at)| {
                    Ok(self.item(&items, &at.linear().ok_or_else(|| not_linear(span))?, path, span))
                }),
            }),
            _ => self.reshaped(expr, path).map(lists),
        }
    }

    /// A case for each distinct item.
    fn item(&mut self, items: &[Symbol], at: &Linear, path: Path, span: &Span) -> Cases<Symbol> {
        let is_inside =
            Logic::all([Logic::at_most(&Linear::default(), at), Logic::less(at, &Linear::number(items.len()))]);
        let Some(path) = self.requiring(path, is_inside, span) else { return Vec::new() };
        let mut places = indexmap::IndexMap::<_, (&Symbol, Vec<Logic>)>::new();
        for (place, item) in items.iter().enumerate() {
            let (_, tests) = places.entry(item.number().ok_or(place)).or_insert((item, Vec::new()));
            tests.push(Logic::equal(at, &Linear::number(place)));
        }
        let case = |(item, tests): (&Symbol, _)| Some((path.clone().assuming(Logic::any(tests))?, item.clone()));
        places.into_values().filter_map(case).collect()
    }

    pub(super) fn builtin(
        &mut self,
        function: Function,
        argument: &Expr,
        path: Path,
        span: &Span,
    ) -> Result<Cases<Symbol>> {
        use Function::*;
        let operator = match function {
            Abs | Popcount | BitLength | TrailingZeros | TrailingOnes => {
                return each(self.value(argument, path)?, |(path, number)| {
                    self.of_number(function, &number, path, span)
                });
            }
            IsPrime if let Some(amounts) = self.amounts => return self.is_prime(amounts, argument, path),
            Reversed | Sorted | Distinct | Runs | Inversions | Gaps | Count => {
                return each(self.items(argument, path)?, |(path, items)| self.of_items(function, &items, path, span));
            }
            Any | All => return self.quantified(argument, function == Any, path),
            Len => {
                return Ok(self
                    .items(argument, path)?
                    .into_iter()
                    .map(|(path, items)| (path, Symbol::Known(items.len().into())))
                    .collect());
            }
            AsList => {
                let listed = |value: Symbol| if value.items().is_some() { value } else { Symbol::List(vec![value]) };
                return Ok(self
                    .value(argument, path)?
                    .into_iter()
                    .map(|(path, value)| (path, listed(value)))
                    .collect());
            }
            Sum => Operator::Add,
            Xor => Operator::Xor,
            Min => Operator::Min,
            Max => Operator::Max,
            _ => return Err(not_linear(span)),
        };
        each(self.items(argument, path)?, |(path, items)| {
            if items.is_empty() {
                let outcome = function.on_items(&mut Vec::new(), None, &mut self.interpreter.meter);
                return self.settled(outcome, path, span);
            }
            let is_number = |item: &Symbol| item.linear().is_some() || matches!(item, Symbol::Ones(_));
            let (first, rest) =
                items.split_first().filter(|_| items.iter().all(is_number)).ok_or_else(|| not_linear(span))?;
            rest.iter().try_fold(vec![(path, first.clone())], |cases, item| {
                each(cases, |(path, total)| self.arithmetic(operator, [&total, item], path, span))
            })
        })
    }

    fn of_number(&mut self, function: Function, number: &Symbol, path: Path, span: &Span) -> Result<Cases<Symbol>> {
        if let Some(number) = number.number() {
            let outcome = function.on_integer(number, &mut self.interpreter.meter);
            return self.settled(outcome, path, span);
        }
        let form = number.linear().ok_or_else(|| not_linear(span))?;
        if function != Function::Abs {
            return self.bit_count(function, form, path, span);
        }
        let size = |is_natural| Symbol::Linear(&form * if is_natural { 1 } else { -1 });
        Ok(by_sign(&form, path).into_iter().map(|(path, is_natural)| (path, size(is_natural))).collect())
    }

    /// `any` if `wanted` is true, and otherwise `all`.
    fn quantified(&mut self, list: &Expr, wanted: bool, path: Path) -> Result<Cases<Symbol>> {
        let ExprKind::Comprehension(body, clauses) = &list.kind else { return Err(not_linear(&list.span)) };
        let first_track = self.next_track;
        let is_found = any_way(&path, first_track, self.deciding(clauses, body, wanted, path.clone())?);
        let cases = path.split([is_found.clone(), self.opposite(&is_found)]);
        Ok(truths(cases.into_iter().map(|(path, found)| (path, found == wanted))))
    }

    /// The ways through some clauses on which the body gives `wanted`. The interpreter stops at the first, so a fault
    /// counts only where no earlier turn decides. A loop that is not unrolled is one turn, and all its faults count.
    fn deciding(&mut self, clauses: &[Clause], body: &Expr, wanted: bool, path: Path) -> Result<Vec<Path>> {
        let Some((first, rest)) = clauses.split_first() else {
            let cases = self.truth(body, path)?;
            return Ok(cases.into_iter().filter(|(_, holds)| *holds == wanted).map(|(path, _)| path).collect());
        };
        let (first_track, mut found) = (self.next_track, Vec::<Path>::new());
        each(self.clauses(std::slice::from_ref(first), path.clone())?, |turn| {
            let earlier_faults = self.faults.len();
            let own = self.deciding(rest, body, wanted, turn)?;
            // The turns of a flattened list need not come in the interpreter's order.
            if self.faults.len() > earlier_faults && !self.flattens {
                let is_undecided = self.opposite(&any_way(&path, first_track, found.iter().cloned()));
                self.faults[earlier_faults..].iter_mut().for_each(|(given, _)| given.push(is_undecided.clone()));
            }
            found.extend(own.iter().cloned());
            Ok(own)
        })
    }
}
