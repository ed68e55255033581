//! The conditions under which a monoid is the quotient of some atoms (Plambeck and Siegel).
//!
//! Map each sum to the product of its parts' elements. The elements then have the values of their sums, if the identity
//! has the value 1, no move keeps a value, and every sum that has a move has one to each lower value.
//! And the monoid is the quotient if the atoms generate it, and no two elements are lost in the same company.

use std::collections::VecDeque;

use foldhash::HashSet;

use crate::base::message::QuotientText;
use crate::base::{Cause, Error, Lease, Meter, Result};
use crate::engine::misere::{Closure, Company, Element, IDENTITY, Monoid};

fn require(holds: bool, otherwise: QuotientText) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(Cause::Method, otherwise)) }
}

/// `elements` are those of the first atoms.
pub(super) fn check(closure: &Closure, monoid: &Monoid, elements: &[Element], meter: &mut Meter) -> Result<()> {
    require(elements.iter().all(|&element| usize::from(element) < monoid.order()), QuotientText::NoMonoid)?;
    let kinds: HashSet<&Company> = monoid.elements().map(|element| monoid.lost_in(element)).collect();
    require(kinds.len() == monoid.order(), QuotientText::NotReduced)?;
    let mut worst = Worst { monoid, by_element: vec![Vec::new(); monoid.order()], lease: meter.budget.lease() };
    for (atom, &element) in elements.iter().enumerate() {
        let Some(wins) = monoid.wins_of(closure, atom, elements, meter)? else {
            require(element == IDENTITY, QuotientText::EndIsNotIdentity)?;
            continue;
        };
        require(!monoid.lost_in(element).meets(&wins), QuotientText::MoveStaysLost)?;
        worst.add_atom(element, &monoid.stuck(element, &wins), meter)?;
    }
    require(count_generated(monoid, elements) == monoid.order(), QuotientText::NotGenerated)
}

/// Of the sums with one element, only those that are stuck in the most company can be part of one that is stuck alone.
/// They are finitely many.
struct Worst<'m> {
    monoid: &'m Monoid,
    by_element: Vec<Vec<Company>>,
    lease: Lease,
}

impl Worst<'_> {
    /// Adds all the sums that have this atom, beside those so far.
    fn add_atom(&mut self, element: Element, stuck: &Company, meter: &mut Meter) -> Result<()> {
        if !self.add(element, stuck, meter)? {
            return Ok(());
        }
        let known = self.monoid.elements().zip(&self.by_element);
        let mut waiting: VecDeque<_> =
            known.flat_map(|(own, all)| all.iter().map(move |stuck| (own, stuck.clone()))).collect();
        while let Some((other, other_stuck)) = waiting.pop_front() {
            let together = self.monoid.stuck_together([(element, stuck), (other, &other_stuck)], meter)?;
            let product = self.monoid.product(element, other);
            waiting.extend(self.add(product, &together, meter)?.then_some((product, together)));
        }
        Ok(())
    }

    /// Returns whether the sum is one of them.
    fn add(&mut self, element: Element, stuck: &Company, meter: &mut Meter) -> Result<bool> {
        require(!self.monoid.is_stuck_alone(stuck), QuotientText::NoWinningMove)?;
        let (alike, bytes) = (&mut self.by_element[usize::from(element)], 2 * (32 + 8 * stuck.words()));
        meter.tick(2 + alike.len() * (1 + stuck.words() / 32))?;
        if stuck.is_empty() || alike.iter().any(|own| stuck.is_within(own)) {
            return Ok(false);
        }
        self.lease.release(bytes * alike.extract_if(.., |own| own.is_within(stuck)).count());
        alike.push(stuck.clone());
        self.lease.grow(bytes).map(|()| true)
    }
}

fn count_generated(monoid: &Monoid, generators: &[Element]) -> usize {
    let mut reached = indexmap::IndexSet::from([IDENTITY]);
    for &generator in generators {
        let mut next = if reached.contains(&generator) { reached.len() } else { 0 };
        while let Some(&from) = reached.get_index(next) {
            reached.insert(monoid.product(generator, from));
            next += 1;
        }
    }
    reached.len()
}
