//! A misère quotient that has been checked against the moves, and what follows from it. Nothing here depends on how the
//! quotient was found.

mod conditions;
mod written;

pub(crate) use self::written::WrittenQuotient;

use crate::base::message::QuotientText;
use crate::base::{Budget, Cause, Error, Integer, Meter, OUTSIDE, Result};
use crate::engine::misere::{Atom, Closure, Element, IDENTITY, Monoid, Row};
use crate::engine::table::{Period, proved_period};
use crate::rules::Value;
use crate::rules::program::GameId;

/// What is claimed to be the quotient of the first atoms of a closure.
#[derive(Clone)]
pub(crate) struct Draft {
    /// For each generator, its product with each element.
    pub actions: Vec<Vec<Element>>,
    /// The misère value of each element, or the bound if that is less.
    pub values: Vec<u16>,
    /// With 1 only the lost elements are known, and it is the misère quotient. A higher bound may take more elements.
    pub bound: usize,
    /// Of each of those atoms.
    pub elements: Vec<Element>,
}

impl Draft {
    /// The bound with which every value is known.
    pub const ALL_VALUES: usize = usize::MAX;

    pub fn monoid(&self, budget: &Budget) -> Result<Monoid> {
        let largest = self.values.iter().copied().max().unwrap_or(0);
        let monoid = Monoid::generated(&self.actions, &self.values, self.bound.min(usize::from(largest) + 1), budget)?;
        monoid.ok_or_else(|| Error::new(Cause::Method, QuotientText::NoMonoid))
    }
}

pub(crate) struct ProvedQuotient {
    pub closure: Closure,
    pub monoid: Monoid,
    pub draft: Draft,
    /// For each row.
    pub periods: Vec<Option<Period>>,
}

/// The period of the elements of a row, given those of the first atoms. A heap then has the same options, as elements,
/// as the one a period before it, so it adds nothing to the conditions of a quotient.
pub(crate) fn period_of_row(row: &Row, elements: &[Element], meter: &mut Meter) -> Result<Option<Period>> {
    let end = row.end(elements.len());
    meter.tick(end / 2)?;
    meter.budget.fits(end.saturating_mul(size_of::<u32>()))?;
    let cells: Vec<u32> = (0..end).map(|heap| row.atom(heap).map_or(OUTSIDE, |atom| elements[atom].into())).collect();
    Ok(proved_period(&cells, &row.code))
}

impl ProvedQuotient {
    /// A draft that is not the quotient is an error of method, which says why.
    pub fn new(closure: Closure, draft: Draft, budget: &Budget) -> Result<ProvedQuotient> {
        let (monoid, meter) = (draft.monoid(budget)?, &mut Meter::new(budget));
        if draft.values[usize::from(IDENTITY)] != 1 {
            return Err(Error::new(Cause::Method, QuotientText::EndIsLost));
        }
        conditions::check(&closure, &monoid, &draft.elements, meter)?;
        let periods =
            closure.rows.iter().map(|row| period_of_row(row, &draft.elements, meter)).collect::<Result<_>>()?;
        Ok(ProvedQuotient { closure, monoid, draft, periods })
    }

    fn of_atom(&self, atom: Atom) -> Option<Element> {
        self.draft.elements.get(atom).copied()
    }

    /// `None` for a heap that it does not cover, or that lies outside the game.
    pub fn of_heap(&self, row: usize, heap: &Integer) -> Option<Element> {
        let heap = self.periods[row].map_or_else(|| heap.to_usize(), |period| Some(period.folded(heap)))?;
        self.of_atom(self.closure.rows[row].atom(heap)?)
    }

    /// The row that holds a position, and its heap.
    pub fn row_of<'a>(&self, game: GameId, arguments: &'a [Value]) -> Option<(usize, &'a Integer)> {
        let row = self.closure.rows.iter().position(|row| row.slice.holds(game, arguments))?;
        Some((row, arguments[self.closure.rows[row].slice.axes().next()?].integer().ok()?))
    }

    /// `None` for a position that it does not cover.
    pub fn of_position(&self, game: GameId, arguments: &[Value]) -> Option<Element> {
        let in_row = self.row_of(game, arguments).and_then(|(row, heap)| self.of_heap(row, heap));
        in_row.or_else(|| self.of_atom(self.closure.listed(game, arguments)?))
    }

    pub fn of_sum<'p>(&self, mut parts: impl Iterator<Item = (GameId, &'p [Value], &'p Integer)>) -> Option<Element> {
        parts.try_fold(IDENTITY, |sum, (game, arguments, copies)| {
            Some(self.monoid.product(sum, self.monoid.power(self.of_position(game, arguments)?, copies)))
        })
    }

    pub fn of_nim_heap(&self, size: &Integer) -> Option<Element> {
        if size.is_zero() { Some(IDENTITY) } else { self.of_atom(self.closure.nim_heap(size.to_usize()?)?) }
    }

    /// What the draft's `values` give each heap of a row, up to the end of its first period. `None` without one.
    pub fn values_of_row(&self, row: usize) -> Option<(Vec<u32>, Period)> {
        let period = self.periods[row]?;
        let value = |heap: usize| {
            self.of_heap(row, &heap.into()).map_or(OUTSIDE, |own| self.draft.values[usize::from(own)].into())
        };
        Some(((0..period.start + period.length).map(value).collect(), period))
    }
}
