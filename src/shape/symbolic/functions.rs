//! The built-in functions on symbols.

use super::{Follower, Number, Symbol, Test, not_followed};
use crate::base::Result;
use crate::rules::program::Operator;
use crate::rules::{Function, Value};

impl Follower<'_> {
    /// `None` for one that has no circuit of its own.
    pub(super) fn function(&mut self, function: Function, operands: &[Symbol]) -> Result<Option<Symbol>> {
        Ok(Some(match (function, operands) {
            (Function::Popcount | Function::BitLength, [number]) => {
                let number = number.number()?;
                if !self.logic.are_at_odds(&[number.sign(), self.path])? {
                    return Err(not_followed());
                }
                match function {
                    Function::Popcount => {
                        self.logic.count((0..number.len() - 1).map(|place| number.bit(place)))?.into()
                    }
                    _ => self.logic.bit_length(&number)?.into(),
                }
            }
            (Function::Len, [list]) => match list.placed_items() {
                Ok(items) => Symbol::Known(items.len().into()),
                Err(_) => self.logic.count(list.items()?.iter().map(|item| item.is_present))?.into(),
            },
            (Function::Any, [list]) => self.any(list, |_, item| item.test())?.into(),
            (Function::All, [list]) => {
                let has_false = self.any(list, |this, item| this.logic.not(item.test()?))?;
                self.logic.not(has_false)?.into()
            }
            (Function::Count, [list, sought @ ..]) => {
                let counts = |this: &mut Self, item: &Symbol| {
                    sought.first().map_or_else(|| item.test(), |sought| this.logic.are_equal(item, sought))
                };
                let counted = self.passing(list, counts)?;
                self.logic.count(counted)?.into()
            }
            (Function::Sum, [list]) => self.fold(Operator::Add, Symbol::Known(Value::ZERO), list)?,
            (Function::Xor, [list]) => self.fold(Operator::Xor, Symbol::Known(Value::ZERO), list)?,
            (Function::Min | Function::Max, [list]) => {
                let first = list.items()?.iter().find(|item| item.is_present == Test::TRUE).cloned();
                let operator = if function == Function::Min { Operator::Min } else { Operator::Max };
                self.fold(operator, first.ok_or_else(not_followed)?.symbol, list)?
            }
            (Function::Reversed, [list]) => Symbol::list(list.items()?.iter().rev().cloned().collect()),
            (Function::Sorted, [list]) => {
                let mut items = list.items()?.to_vec();
                let is_integer = |symbol: &Symbol| symbol.known().is_some_and(|known| known.integer().is_ok());
                if !items.iter().all(|item| is_integer(&item.symbol)) {
                    return Err(not_followed());
                }
                items.sort_by(|a, b| a.symbol.known().cmp(&b.symbol.known()));
                Symbol::list(items)
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn contains(&mut self, list: &Symbol, sought: &Symbol) -> Result<Test> {
        self.any(list, |this, item| this.logic.are_equal(item, sought))
    }

    /// For each item, that the list has it and that it passes.
    fn passing(
        &mut self,
        list: &Symbol,
        mut passes: impl FnMut(&mut Self, &Symbol) -> Result<Test>,
    ) -> Result<Vec<Test>> {
        let items = list.items()?;
        self.logic.meter.tick(items.len())?;
        items
            .iter()
            .map(|item| passes(self, &item.symbol).and_then(|test| self.logic.and(test, item.is_present)))
            .collect()
    }

    fn any(&mut self, list: &Symbol, passes: impl FnMut(&mut Self, &Symbol) -> Result<Test>) -> Result<Test> {
        self.passing(list, passes)?.into_iter().try_rfold(Test::FALSE, |any, test| self.logic.or(test, any))
    }

    fn fold(&mut self, operator: Operator, start: Symbol, list: &Symbol) -> Result<Symbol> {
        list.items()?.iter().try_fold(start, |total, item| {
            let with_item: Number = self.arithmetic(operator, &total, &item.symbol)?.ok_or_else(not_followed)?;
            self.logic.choose_number(item.is_present, &with_item, &*total.number()?).map(Symbol::from)
        })
    }
}
