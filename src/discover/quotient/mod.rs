//! Finding a misère quotient (Plambeck and Siegel): the classes of the sums of some games, where two sums are in one class
//! if each has the other's outcome beside every such sum. Only `proof` can make what is found here count.

mod finder;
mod lost;
mod presentation;
mod sets;
mod stand_ins;

pub(crate) use self::presentation::Presentation;

use self::finder::Finder;
use crate::base::{Budget, Meter, Result, unit};
use crate::engine::misere::Closure;
use crate::proof::{Draft, period_of_row};

/// A row is searched for a period whenever it is longer by one part in so many.
const LOOKS_PER_LENGTH: usize = 32;

/// A closure that grows, and its quotient.
pub(crate) struct Growth {
    pub closure: Closure,
    finder: Finder,
}

impl Growth {
    /// The classes are those of sums that are also alike beside any one Nim heap below the bound.
    pub fn new(closure: Closure, bound: usize, budget: &Budget) -> Growth {
        Growth { closure, finder: Finder::new(bound, budget) }
    }

    /// How many atoms the quotient covers.
    pub fn covered(&self) -> usize {
        self.finder.len()
    }

    pub fn bound(&self) -> usize {
        self.finder.bound()
    }

    /// After a failure, a number that the order of the next quotient is at least.
    pub fn least_order(&self) -> usize {
        self.finder.least_order
    }

    /// Covers all the atoms of the closure.
    pub fn catch_up(&mut self, budget: &Budget) -> Result<()> {
        while self.covered() < self.closure.len() {
            budget.report(unit::POSITIONS, self.covered() as u64, None);
            self.finder.advance(&self.closure, budget)?;
        }
        Ok(())
    }

    /// Adds heaps until each row has a period, or all those below its end.
    pub fn grow_rows(&mut self, ends: &[usize], budget: &Budget) -> Result<()> {
        self.catch_up(budget)?;
        loop {
            let (meter, mut open) = (&mut Meter::new(budget), Vec::new());
            let elements = self.finder.elements(meter)?;
            for (index, (row, &end)) in self.closure.rows.iter().zip(ends).enumerate() {
                let next = row.end(usize::MAX);
                if next < end && period_of_row(row, &elements, meter)?.is_none() {
                    open.push((index, next, end));
                }
            }
            let Some((index, next, end)) = open.into_iter().min_by_key(|&(_, next, _)| next) else { return Ok(()) };
            let first = self.closure.rows[index].code.least_heap;
            for _ in next..end.min(next + 1 + (next - first) / LOOKS_PER_LENGTH) {
                self.closure.add_next_heap(index)?;
                self.catch_up(budget)?;
            }
        }
    }

    /// The quotient of the first so many atoms, with the closure. The rest is let go, to make room for the proof.
    pub fn into_draft(mut self, atoms: usize, budget: &Budget) -> Result<(Closure, Draft)> {
        let draft = self.finder.draft(atoms, &mut Meter::new(budget))?;
        Ok((self.closure, draft))
    }
}
