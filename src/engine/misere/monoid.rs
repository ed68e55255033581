//! A finite commutative monoid whose elements have misère values.
//!
//! Only the values below some bound need be told apart. With the bound 1, that is whether an element is lost.

use super::{Atom, Closure};
use crate::base::{Budget, Integer, Lease, Meter, Result};

pub(crate) type Element = u16;

pub(crate) const IDENTITY: Element = 0;
/// The table of products then takes 128 MiB.
pub(crate) const MOST_ELEMENTS: usize = 1 << 13;

/// A look-up in a table that fits the cache takes about a nanosecond.
const PRODUCTS_PER_STEP: usize = 8;

/// A set of what may stand beside a sum: an element, and a Nim heap below the bound. Each heap has words of its own.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Company(Vec<u64>);

impl Company {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn is_within(&self, other: &Company) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own & !other == 0)
    }

    pub fn meets(&self, other: &Company) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
    }

    pub fn without(mut self, other: &Company) -> Company {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= !other);
        self
    }

    pub fn words(&self) -> usize {
        self.0.len()
    }
}

pub(crate) struct Monoid {
    order: usize,
    products: Vec<Element>,
    /// Of each element. The bound stands for any value from there on.
    values: Vec<u16>,
    bound: usize,
    /// For each element, the company in which it is lost; and that in which no move in the Nim heap wins, and yet it is won.
    lost: Vec<Company>,
    in_need: Vec<Company>,
    _lease: Lease,
}

impl Monoid {
    /// Each action gives the product of one generator with every element. `None` unless they commute, and lead from the
    /// identity to every element. Then the maps that they compose to are the rows of a commutative monoid.
    pub fn generated(
        actions: &[Vec<Element>],
        values: &[u16],
        bound: usize,
        budget: &Budget,
    ) -> Result<Option<Monoid>> {
        let (order, mut lease) = (values.len(), budget.lease());
        let is_map = |action: &Vec<Element>| action.len() == order && action.iter().all(|&to| usize::from(to) < order);
        if !(1..=MOST_ELEMENTS).contains(&order) || !actions.iter().all(is_map) {
            return Ok(None);
        }
        budget.spend(
            order as u64 * (order * (3 + bound / 16) + actions.len().pow(2)) as u64 / PRODUCTS_PER_STEP as u64,
        )?;
        let commute =
            |a: &[Element], b: &[Element]| (0..order).all(|at| a[usize::from(b[at])] == b[usize::from(a[at])]);
        if !actions.iter().enumerate().all(|(at, a)| actions[..at].iter().all(|b| commute(a, b))) {
            return Ok(None);
        }
        let Some(products) = table_of(actions, order, &mut lease)? else { return Ok(None) };
        let width = order.div_ceil(64);
        lease.grow(bound.saturating_mul(order * width * 2 * size_of::<u64>()))?;
        let (mut lost, mut in_need) = (Vec::new(), Vec::new());
        for row in products.chunks(order) {
            let mut with_value = vec![0; (bound + 1) * width];
            for (beside, &product) in row.iter().enumerate() {
                with_value[usize::from(values[usize::from(product)]).min(bound) * width + beside / 64] |=
                    1 << (beside % 64);
            }
            let mut above = with_value[width..].to_vec();
            (0..above.len() - width).rev().for_each(|word| above[word] |= above[word + width]);
            lost.push(Company(with_value[..bound * width].to_vec()));
            in_need.push(Company(above));
        }
        Ok(Some(Monoid { order, products, values: values.to_vec(), bound, lost, in_need, _lease: lease }))
    }

    pub fn order(&self) -> usize {
        self.order
    }

    pub fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        0..self.order as Element
    }

    /// The products of an element with each one.
    #[inline]
    pub fn row(&self, element: Element) -> &[Element] {
        &self.products[usize::from(element) * self.order..][..self.order]
    }

    #[inline]
    pub fn product(&self, a: Element, b: Element) -> Element {
        self.products[usize::from(a) * self.order + usize::from(b)]
    }

    pub fn power(&self, base: Element, exponent: &Integer) -> Element {
        (0..exponent.bit_length()).rev().fold(IDENTITY, |power, bit| {
            self.product(self.product(power, power), if exponent.bit(bit) { base } else { IDENTITY })
        })
    }

    /// `None` from the bound on.
    pub fn value(&self, element: Element) -> Option<u16> {
        Some(self.values[usize::from(element)]).filter(|&value| usize::from(value) < self.bound)
    }

    pub fn is_lost(&self, element: Element) -> bool {
        self.value(element) == Some(0)
    }

    pub fn lost_in(&self, element: Element) -> &Company {
        &self.lost[usize::from(element)]
    }

    /// The company in which an atom has a move to a lost sum, given the elements of the atoms before it.
    /// `None` if it has no move at all.
    pub fn wins_of(
        &self,
        closure: &Closure,
        atom: Atom,
        elements: &[Element],
        meter: &mut Meter,
    ) -> Result<Option<Company>> {
        let mut is_option = vec![false; self.order];
        let in_monoid = (|part: Atom| elements[part], |a, b| self.product(a, b));
        closure.sums(atom, in_monoid, meter, |option| {
            // Most are known already, and later loads would wait for a store.
            if !is_option[usize::from(option)] {
                std::hint::cold_path();
                is_option[usize::from(option)] = true;
            }
        })?;
        let (mut wins, mut count) = (vec![0; self.lost[0].words()], 0);
        for (lost, _) in self.lost.iter().zip(is_option).filter(|(_, is_option)| *is_option) {
            wins.iter_mut().zip(&lost.0).for_each(|(own, more)| *own |= more);
            count += 1;
        }
        meter.tick(8 + self.order / 16 + count * wins.len() / 16).map(|()| (count > 0).then_some(Company(wins)))
    }

    /// The company in which a sum is *stuck*: it is to be won by a move outside the Nim heap, and has no such move itself.
    pub fn stuck(&self, element: Element, wins: &Company) -> Company {
        self.in_need[usize::from(element)].clone().without(wins)
    }

    /// The same for the empty sum, which is won by itself.
    pub fn stuck_when_empty(&self) -> Company {
        let mut stuck = self.in_need[usize::from(IDENTITY)].clone();
        stuck.0[0] &= !1;
        stuck
    }

    /// Whether a sum that is stuck there is stuck with nothing beside it but a Nim heap.
    pub fn is_stuck_alone(&self, company: &Company) -> bool {
        company.0.iter().step_by(self.order.div_ceil(64)).any(|word| word & 1 == 1)
    }

    /// Two sums together are stuck where each is stuck beside the other.
    pub fn stuck_together(&self, [first, second]: [(Element, &Company); 2], meter: &mut Meter) -> Result<Company> {
        let (width, rows) = (self.order.div_ceil(64), [self.row(second.0), self.row(first.0)]);
        let (mut both, mut count) = (self.in_need[usize::from(self.product(first.0, second.0))].clone(), 0);
        let holds = |words: &[u64], element: Element| words[usize::from(element / 64)] >> (element % 64);
        for (both, (first, second)) in
            both.0.chunks_mut(width).zip(first.1.0.chunks(width).zip(second.1.0.chunks(width)))
        {
            let is_possible = [first, second].iter().all(|words| words.iter().any(|&word| word != 0));
            for (word, rows) in both.iter_mut().zip(rows[0].chunks(64).zip(rows[1].chunks(64))) {
                let pairs = rows.0.iter().zip(rows.1).enumerate();
                if is_possible && *word != 0 {
                    count += rows.0.len();
                    *word =
                        pairs.fold(0, |word, (bit, (&a, &b))| word | (holds(first, a) & holds(second, b) & 1) << bit);
                } else {
                    *word = 0;
                }
            }
        }
        meter.tick(8 + (count + both.words()) / PRODUCTS_PER_STEP).map(|()| both)
    }
}

/// `None` unless the actions reach every element.
fn table_of(actions: &[Vec<Element>], order: usize, lease: &mut Lease) -> Result<Option<Vec<Element>>> {
    let mut products: Vec<Element> = lease.zeroed(order * order)?;
    (0..order).for_each(|element| products[element] = element as Element);
    let (mut reached, mut is_reached, mut next) = (vec![0], vec![false; order], 0);
    is_reached[0] = true;
    while let Some(&from) = reached.get(next) {
        for action in actions {
            let to = usize::from(action[from]);
            if !std::mem::replace(&mut is_reached[to], true) {
                reached.push(to);
                (0..order).for_each(|at| products[to * order + at] = action[usize::from(products[from * order + at])]);
            }
        }
        next += 1;
    }
    Ok((reached.len() == order).then_some(products))
}
