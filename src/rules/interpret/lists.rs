//! Expressions on lists. A list that is only walked or joined is never allocated: its items go
//! straight into the buffer of whatever uses them.

use std::ops::Range;

use super::{Flow, Interpreter, Looping};
use crate::base::message::EvaluationText;
use crate::base::{Error, Integer, Result};
use crate::rules::functions::Function;
use crate::rules::program::{Expr, ExprKind, Index, Stride};
use crate::rules::value::{List, Value};

/// Lighter lists are not worth asking the budget about.
const HEAVY_BYTES: usize = 1 << 16;

impl Interpreter<'_> {
    #[inline]
    pub fn with_items<T>(
        &mut self,
        list: &Expr,
        consume: impl FnOnce(&mut Self, &mut Vec<Value>) -> Result<T>,
    ) -> Result<T> {
        let mut buffer = self.spare_buffers.pop().unwrap_or_default();
        let result = self.push_items(list, &mut buffer).and_then(|()| consume(self, &mut buffer));
        buffer.clear();
        self.spare_buffers.push(buffer);
        result
    }

    #[inline(never)]
    pub(super) fn new_list(&mut self, expr: &Expr) -> Result<Value> {
        let list = self.with_items(expr, |_, items| Ok(List::drain(items, 0)))?;
        self.meter.budget.check_nesting(list.depth())?;
        self.make_room(list.weight())?;
        self.meter.tick(list.weight() / size_of::<Value>())?;
        Ok(Value::List(list))
    }

    #[inline]
    fn make_room(&self, bytes: usize) -> Result<()> {
        // A buffer doubles as it grows, and is then copied into the list.
        if bytes < HEAVY_BYTES { Ok(()) } else { self.meter.budget.fits(bytes.saturating_mul(3)) }
    }

    fn push_items(&mut self, expr: &Expr, out: &mut Vec<Value>) -> Result<()> {
        self.push_unplaced(expr, out).map_err(|error| error.at(&expr.span))
    }

    #[inline(always)]
    fn push_unplaced(&mut self, expr: &Expr, out: &mut Vec<Value>) -> Result<()> {
        let start = out.len();
        match &expr.kind {
            ExprKind::List(items) => {
                for item in items {
                    out.push(self.value(item)?);
                }
            }
            ExprKind::Concat(pair) => {
                self.push_items(&pair[0], out)?;
                self.push_items(&pair[1], out)?;
                self.make_room(out.len() * size_of::<Value>())?;
            }
            ExprKind::Comprehension(body, clauses) => {
                let mut weight = 0usize;
                self.each_of(expr, clauses, Looping::ToTheEnd, &mut |this| {
                    if let Some(word) = this.word(body) {
                        weight += size_of::<Value>();
                        push_word(out, word);
                    } else {
                        let item = this.value(body)?;
                        weight = weight.saturating_add(item.weight());
                        out.push(item);
                    }
                    this.make_room(weight).map(|()| Flow::Next)
                })?;
            }
            ExprKind::Slice(list, ends) => {
                if let Some(length) = self.stored(list).map(|value| value.list().map(|list| list.len())) {
                    let range = self.slice(ends, length?)?;
                    out.extend_from_slice(&self.stored(list).map_or(&[][..], Value::items)[range]);
                } else {
                    self.push_items(list, out)?;
                    let range = self.slice(ends, out.len() - start)?;
                    out.truncate(start + range.end);
                    out.drain(start..start + range.start);
                }
            }
            ExprKind::Stepped(list, stride) => self.push_stepped(list, stride, out)?,
            ExprKind::Replace(list, index, item) => {
                self.push_items(list, out)?;
                let at = start + self.index(index, out.len() - start)?;
                match item {
                    Some(item) => out[at] = self.value(item)?,
                    None => drop(out.remove(at)),
                }
            }
            ExprKind::Builtin(
                function @ (Function::Primes
                | Function::Divisors
                | Function::PrimeFactors
                | Function::Digits
                | Function::Zeckendorf),
                arguments,
            ) => {
                let number = self.integer(&arguments[0])?;
                let base = arguments.get(1).map(|base| self.value(base)).transpose()?;
                function.expand(&number, base.as_ref(), out, &mut self.primes, &mut self.meter)?;
            }
            _ => out.extend_from_slice(self.value(expr)?.list()?),
        }
        Ok(())
    }

    #[inline]
    fn slice(&mut self, ends: &[Index; 2], length: usize) -> Result<Range<usize>> {
        let mut clamped = |end: &Index| match end {
            Index::FromStart(expr) if let Some(at) = self.word(expr) => Ok(at.clamp(0, length as i64) as usize),
            Index::FromStart(expr) => self.integer(expr).map(|at| at.clamped(length)),
            Index::FromEnd(back) => Ok(length.saturating_sub(*back)),
        };
        let (from, to) = (clamped(&ends[0])?, clamped(&ends[1])?);
        Ok(from.min(to)..to)
    }

    #[inline(never)]
    fn push_stepped(&mut self, list: &Expr, stride: &Stride, out: &mut Vec<Value>) -> Result<()> {
        let list = self.value(list)?;
        let items = list.list()?;
        let step = self.integer(&stride.step)?;
        if step.is_zero() {
            return Err(Error::invalid(EvaluationText::ZeroStep).at(&stride.step.span));
        }
        // Going backward takes the items after `to` and up to `from`, so both ends lie one place further on.
        let shift = i64::from(step.is_negative());
        let mut border = |end: &Index| -> Result<usize> {
            let at = match end {
                Index::FromStart(expr) => self.integer(expr)?,
                Index::FromEnd(back) => Integer::from(items.len()) - Integer::from(*back),
            };
            Ok((at + shift).clamped(items.len()))
        };
        let from = stride.from.as_ref().map(&mut border).transpose()?;
        let to = stride.to.as_ref().map(&mut border).transpose()?;
        let between = |low: Option<usize>, high: Option<usize>| {
            items.get(low.unwrap_or(0)..high.unwrap_or(items.len())).unwrap_or_default().iter()
        };
        let (start, distance) = (out.len(), step.abs().clamped(usize::MAX));
        if step.is_negative() {
            out.extend(between(to, from).rev().step_by(distance).cloned());
        } else {
            out.extend(between(from, to).step_by(distance).cloned());
        }
        self.meter.tick(out.len() - start)
    }

    #[inline]
    fn index(&mut self, index: &Index, length: usize) -> Result<usize> {
        match index {
            Index::FromEnd(back) => {
                length.checked_sub(*back).ok_or_else(|| out_of_range(&-&Integer::from(*back), length))
            }
            Index::FromStart(expr) => {
                let at = self.integer(expr)?;
                at.to_usize().filter(|&at| at < length).ok_or_else(|| {
                    out_of_range(&at, length).maybe_hint(at.is_negative().then_some(EvaluationText::GuardIndex))
                })
            }
        }
    }

    pub(super) fn item(&mut self, list: &Expr, index: &Index) -> Result<Value> {
        if let Some(length) = self.stored(list).map(|value| value.list().map(|list| list.len())) {
            let at = self.index(index, length?)?;
            return Ok(self.stored(list).map_or(&[][..], Value::items)[at].clone());
        }
        let list = self.value(list)?;
        let items = list.list()?;
        Ok(items[self.index(index, items.len())?].clone())
    }

    /// Whether some item has the `wanted` truth. Like `or`, it evaluates no further than it must.
    pub(super) fn finds(&mut self, list: &Expr, wanted: bool) -> Result<bool> {
        if let ExprKind::Comprehension(body, clauses) = &list.kind {
            let mut test = |this: &mut Self| Ok(if this.truth(body)? == wanted { Flow::Stop } else { Flow::Next });
            return Ok(self.each_of(list, clauses, Looping::MayStop, &mut test)? == Flow::Stop);
        }
        self.with_items(list, |_, items| {
            items.iter().try_fold(false, |found, item| Ok(found | (item.truth()? == wanted)))
        })
    }
}

/// Pushes without building the value on the stack first, as `set_word` stores.
#[inline(always)]
pub(super) fn push_word(out: &mut Vec<Value>, word: i64) {
    out.extend(std::iter::once(word).map(Value::from));
}

#[cold]
fn out_of_range(index: &Integer, length: usize) -> Error {
    let index = crate::rules::abridged(index.to_string());
    let message = match length {
        1 => EvaluationText::IndexPastOneItem { index },
        _ => EvaluationText::IndexPastItems { index, length },
    };
    Error::invalid(message).hint(EvaluationText::IndicesStartAtZero)
}
