//! The values of the language, where some bits are unknown.

use std::borrow::Cow;
use std::rc::Rc;

use super::logic::{Logic, Test};
use super::numbers::Number;
use crate::base::message::SearchText;
use crate::base::{Cause, Error, Result};
use crate::rules::Value;

#[derive(Clone, Debug)]
pub(in crate::shape) enum Symbol {
    Known(Value),
    Number(Rc<Number>),
    Truth(Test),
    List(Rc<[Item]>),
}

/// An item that its list may lack, as after an `if` in a comprehension.
#[derive(Clone, Debug)]
pub(in crate::shape) struct Item {
    pub is_present: Test,
    pub symbol: Symbol,
}

/// Whatever could be an error in the rule is this, and so is whatever is too hard to follow.
pub(in crate::shape) fn not_followed() -> Error {
    Error::new(Cause::Shape, SearchText::NotFollowed)
}

impl From<Number> for Symbol {
    fn from(number: Number) -> Symbol {
        number.known().map_or_else(|| Symbol::Number(number.into()), |known| Symbol::Known(known.into()))
    }
}

impl From<Test> for Symbol {
    fn from(test: Test) -> Symbol {
        test.known().map_or(Symbol::Truth(test), |holds| Symbol::Known(Value::Bool(holds)))
    }
}

impl From<Symbol> for Item {
    fn from(symbol: Symbol) -> Item {
        Item { is_present: Test::TRUE, symbol }
    }
}

impl Symbol {
    pub fn list(mut items: Vec<Item>) -> Symbol {
        items.retain(|item| item.is_present != Test::FALSE);
        let known = |item: &Item| item.symbol.known().filter(|_| item.is_present == Test::TRUE).cloned();
        match items.iter().map(known).collect() {
            Some(list) => Symbol::Known(Value::List(list)),
            None => Symbol::List(items.into()),
        }
    }

    pub fn known(&self) -> Option<&Value> {
        if let Symbol::Known(value) = self { Some(value) } else { None }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Symbol::List(_) | Symbol::Known(Value::List(_)))
    }

    fn is_truth(&self) -> bool {
        matches!(self, Symbol::Truth(_) | Symbol::Known(Value::Bool(_)))
    }

    pub fn number(&self) -> Result<Cow<'_, Number>> {
        match self {
            Symbol::Number(number) => Ok(Cow::Borrowed(number)),
            Symbol::Known(Value::Int(known)) => Ok(Cow::Owned(Number::of(known))),
            _ => Err(not_followed()),
        }
    }

    pub fn test(&self) -> Result<Test> {
        match self {
            Symbol::Truth(test) => Ok(*test),
            Symbol::Known(Value::Bool(holds)) => Ok((*holds).into()),
            _ => Err(not_followed()),
        }
    }

    pub fn items(&self) -> Result<Rc<[Item]>> {
        match self {
            Symbol::List(items) => Ok(items.clone()),
            Symbol::Known(Value::List(items)) => {
                Ok(items.iter().map(|item| Symbol::Known(item.clone()).into()).collect())
            }
            _ => Err(not_followed()),
        }
    }

    /// The items of a list that lacks none, so that each has a known index.
    pub fn placed_items(&self) -> Result<Rc<[Item]>> {
        Some(self.items()?)
            .filter(|items| items.iter().all(|item| item.is_present == Test::TRUE))
            .ok_or_else(not_followed)
    }
}

impl Logic<'_> {
    /// What a symbol is for one choice of the unknowns.
    pub fn value(&self, symbol: &Symbol, is_set: &dyn Fn(usize) -> bool) -> Value {
        match symbol {
            Symbol::Known(value) => value.clone(),
            Symbol::Number(number) => number.with_bits(|bit, _| self.holds(bit, is_set)).into(),
            Symbol::Truth(test) => Value::Bool(self.holds(*test, is_set)),
            Symbol::List(items) => {
                let present = items.iter().filter(|item| self.holds(item.is_present, is_set));
                Value::List(present.map(|item| self.value(&item.symbol, is_set)).collect())
            }
        }
    }

    pub fn choose_symbol(&mut self, test: Test, yes: &Symbol, no: &Symbol) -> Result<Symbol> {
        if yes.is_truth() {
            return self.choose(test, yes.test()?, no.test()?).map(Symbol::from);
        }
        if !yes.is_list() {
            return self.choose_number(test, &*yes.number()?, &*no.number()?).map(Symbol::from);
        }
        let (yes, no, mut items) = (yes.items()?, no.items()?, Vec::new());
        if yes.len() == no.len() {
            for (yes, no) in yes.iter().zip(no.iter()) {
                let is_present = self.choose(test, yes.is_present, no.is_present)?;
                items.push(Item { is_present, symbol: self.choose_symbol(test, &yes.symbol, &no.symbol)? });
            }
        } else {
            for (list, is_chosen) in [(yes, test), (no, self.not(test)?)] {
                for item in list.iter() {
                    items.push(Item { is_present: self.and(item.is_present, is_chosen)?, ..item.clone() });
                }
            }
        }
        Ok(Symbol::list(items))
    }

    pub fn are_equal(&mut self, a: &Symbol, b: &Symbol) -> Result<Test> {
        self.meter.tick(1)?;
        if let (Some(a), Some(b)) = (a.known(), b.known()) {
            return Ok(a.compare(b)?.is_eq().into());
        }
        if !a.is_list() {
            let differ = if a.is_truth() {
                self.differ(a.test()?, b.test()?)
            } else {
                self.are_unequal(&*a.number()?, &*b.number()?)
            };
            return differ.and_then(|differ| self.not(differ));
        }
        if a.items()?.is_empty() || b.items()?.is_empty() {
            let both = [a.items()?, b.items()?].concat();
            return both.iter().try_rfold(Test::TRUE, |is_empty, item| self.unless(is_empty, item.is_present));
        }
        let (a, b) = (a.placed_items()?, b.placed_items()?);
        a.iter().zip(b.iter()).try_rfold((a.len() == b.len()).into(), |all, (a, b)| {
            self.are_equal(&a.symbol, &b.symbol).and_then(|are_equal| self.and(are_equal, all))
        })
    }

    /// Whether two symbols are the same wherever the tests hold. Lists must also lack the same items.
    pub fn are_same(&mut self, a: &Symbol, b: &Symbol, [first, second]: [Test; 2]) -> Result<bool> {
        self.meter.tick(1)?;
        match (a, b) {
            (Symbol::Number(a), Symbol::Number(b)) if a == b => return Ok(true),
            (Symbol::List(a), Symbol::List(b)) if Rc::ptr_eq(a, b) => return Ok(true),
            (Symbol::Known(a), Symbol::Known(b)) => return Ok(a == b),
            _ => {}
        }
        if a.is_truth() {
            return self.differ(a.test()?, b.test()?).and_then(|differ| self.are_at_odds(&[differ, first, second]));
        }
        if !a.is_list() {
            let (a, b) = (a.number()?, b.number()?);
            for place in 0..a.len().max(b.len()) {
                let differ = self.differ(a.bit(place), b.bit(place))?;
                if !self.are_at_odds(&[differ, first, second])? {
                    return Ok(false);
                }
            }
            return Ok(true);
        }
        let [mut own, mut others] = [Vec::new(), Vec::new()];
        for (list, possible) in [(a, &mut own), (b, &mut others)] {
            for item in list.items()?.iter() {
                if item.is_present == Test::TRUE || !self.are_at_odds(&[item.is_present, first, second])? {
                    possible.push(item.clone());
                }
            }
        }
        for (a, b) in own.iter().zip(&others) {
            let (differ, with_item) = (self.differ(a.is_present, b.is_present)?, self.and(a.is_present, first)?);
            if !self.are_at_odds(&[differ, first, second])?
                || !self.are_same(&a.symbol, &b.symbol, [with_item, second])?
            {
                return Ok(false);
            }
        }
        Ok(own.len() == others.len())
    }

    pub fn has_negative(&mut self, symbol: &Symbol) -> Result<Test> {
        match symbol {
            Symbol::Known(value) => Ok(value.has_negative().into()),
            Symbol::Number(number) => Ok(number.sign()),
            Symbol::Truth(_) => Ok(Test::FALSE),
            Symbol::List(items) => items.iter().try_rfold(Test::FALSE, |any, item| {
                let is_negative = self.has_negative(&item.symbol)?;
                self.and(item.is_present, is_negative).and_then(|found| self.or(found, any))
            }),
        }
    }
}
