//! Sums that can stand in for an atom, so that it needs no level of its own.
//!
//! A sum does if the atom has a winning move wherever the sum needs and has one, and none where the sum is lost. Then no
//! outcome changes when the atom is read as that sum. Only the sums that are stuck in the most company are worth keeping.

use std::collections::VecDeque;

use super::lost::Word;
use crate::base::{Lease, Meter, Result};
use crate::engine::misere::{Company, Element, IDENTITY, Monoid};

#[derive(Clone)]
pub(super) struct StandIn {
    pub word: Word,
    pub element: Element,
    pub stuck: Company,
}

impl StandIn {
    pub fn nothing(monoid: &Monoid) -> StandIn {
        StandIn { word: Word::new(), element: IDENTITY, stuck: monoid.stuck_when_empty() }
    }

    pub fn plus(&self, other: &StandIn, monoid: &Monoid, meter: &mut Meter) -> Result<StandIn> {
        Ok(StandIn {
            word: [&self.word[..], &other.word].concat(),
            element: monoid.product(self.element, other.element),
            stuck: monoid.stuck_together([(self.element, &self.stuck), (other.element, &other.stuck)], meter)?,
        })
    }

    /// Whether it stands in for an atom with these winning moves.
    pub fn fits(&self, wins: &Company, monoid: &Monoid) -> bool {
        !monoid.lost_in(self.element).meets(wins) && monoid.stuck(self.element, wins).is_within(&self.stuck)
    }
}

pub(super) struct StandIns {
    by_element: Vec<Vec<StandIn>>,
    lease: Lease,
}

impl StandIns {
    pub fn new(monoid: &Monoid, meter: &Meter) -> StandIns {
        StandIns { by_element: vec![Vec::new(); monoid.order()], lease: meter.budget.lease() }
    }

    /// Adds the sums that have the atom of a new level.
    pub fn add(&mut self, atom: &StandIn, monoid: &Monoid, meter: &mut Meter) -> Result<()> {
        if !self.keep(atom, meter)? {
            return Ok(());
        }
        let mut waiting: VecDeque<StandIn> = self.by_element.iter().flatten().cloned().collect();
        while let Some(sum) = waiting.pop_front() {
            let larger = sum.plus(atom, monoid, meter)?;
            waiting.extend(self.keep(&larger, meter)?.then_some(larger));
        }
        Ok(())
    }

    /// Returns whether the sum is of use.
    fn keep(&mut self, sum: &StandIn, meter: &mut Meter) -> Result<bool> {
        let (alike, bytes) = (&mut self.by_element[usize::from(sum.element)], 2 * (128 + 8 * sum.stuck.words()));
        meter.tick(4 + alike.len() * (1 + sum.stuck.words() / 32))?;
        if alike.iter().any(|own| sum.stuck.is_within(&own.stuck)) {
            return Ok(false);
        }
        self.lease.release(bytes * alike.extract_if(.., |own| own.stuck.is_within(&sum.stuck)).count());
        alike.push(sum.clone());
        self.lease.grow(bytes).map(|()| true)
    }

    pub fn find(&self, wins: &Company, monoid: &Monoid, meter: &mut Meter) -> Result<Option<StandIn>> {
        meter.tick(8 + monoid.order() / 4 + wins.words())?;
        for element in monoid.elements().filter(|&element| !monoid.lost_in(element).meets(wins)) {
            let (stuck, alike) = (monoid.stuck(element, wins), &self.by_element[usize::from(element)]);
            meter.tick(4 + alike.len() + wins.words() / 8)?;
            if let Some(found) = alike.iter().find(|own| stuck.is_within(&own.stuck)) {
                return Ok(Some(found.clone()));
            }
        }
        Ok(Some(StandIn::nothing(monoid)).filter(|nothing| nothing.fits(wins, monoid)))
    }
}
