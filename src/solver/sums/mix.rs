//! A misère sum of Nim heaps and simplified games. If all are tame the rule of misère Nim decides, and else a search.

use std::collections::BTreeMap;

use crate::base::message::SolverText;
use crate::base::{Budget, Cause, Error, Integer, Result};
use crate::engine::misere::{Forms, Shape, ShapeSum, Tame};

/// A search holds every smaller heap as an option of a heap, so its work grows with the square of the size.
const LARGEST_SEARCHED_HEAP: usize = 1 << 12;
/// Misère values are seldom this large, so it is less work to find that of the rest, and compare.
const LEAST_LARGE_HEAP: u32 = 16;

/// What a part is equal to in every misère sum, or one of several such things.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Summand {
    Heap(Integer),
    Shape(Shape),
}

pub(super) struct Multiple {
    summand: Summand,
    /// Negative where a change takes the summand away.
    copies: Integer,
}

pub(super) fn multiples(summands: &[Summand], copies: &Integer) -> impl Iterator<Item = Multiple> {
    summands.iter().map(|summand| Multiple { summand: summand.clone(), copies: copies.clone() })
}

/// A sum. Each question about it takes a `change`, which is what a move adds and takes away.
pub(super) struct Mix {
    multiples: Vec<Multiple>,
    /// They make a change to a tame sum cheap, however many parts it has.
    totals: Totals,
}

#[derive(Clone, Default)]
struct Totals {
    tame: Tame,
    /// How many summands are not tame.
    wild: Integer,
}

impl Totals {
    fn after(&self, change: &[Multiple], forms: &Forms) -> Totals {
        let Totals { mut tame, mut wild } = self.clone();
        for Multiple { summand, copies } in change {
            match summand {
                Summand::Heap(size) => tame.add(&Tame::heap(size), copies),
                Summand::Shape(shape) if let Some(own) = forms.tame(*shape) => tame.add(&own, copies),
                Summand::Shape(_) => wild = wild + copies,
            }
        }
        Totals { tame, wild }
    }

    fn if_tame(self) -> Option<Tame> {
        self.wild.is_zero().then_some(self.tame)
    }
}

impl Mix {
    pub fn new(multiples: Vec<Multiple>, forms: &Forms) -> Mix {
        let totals = Totals::default().after(&multiples, forms);
        Mix { multiples, totals }
    }

    pub fn is_tame(&self) -> bool {
        self.totals.wild.is_zero()
    }

    pub fn is_lost(&self, change: &[Multiple], forms: &mut Forms, budget: &Budget) -> Result<bool> {
        if let Some(tame) = self.totals.after(change, forms).if_tame() {
            return Ok(tame.misere_value().is_zero());
        }
        let mut merged = self.merged(change);
        let is_large = |summand: &Summand| matches!(summand, Summand::Heap(size) if *size >= LEAST_LARGE_HEAP.into());
        let Some((Summand::Heap(size), copies)) = merged.iter_mut().rfind(|(summand, _)| is_large(summand)) else {
            return forms.is_lost(&as_shapes(merged)?, budget);
        };
        let size = size.clone();
        *copies = &*copies - 1;
        Ok(size == forms.misere_value(&as_shapes(merged)?, budget)?.into())
    }

    /// The size of the Nim heap with which the changed sum is lost.
    pub fn value(&self, change: &[Multiple], forms: &mut Forms, budget: &Budget) -> Result<Integer> {
        if let Some(tame) = self.totals.after(change, forms).if_tame() {
            return Ok(tame.misere_value());
        }
        Ok(forms.misere_value(&as_shapes(self.merged(change))?, budget)?.into())
    }

    pub fn is_wild_with_heap_above(&self, size: &Integer) -> bool {
        !self.is_tame() && self.multiples.iter().any(|own| matches!(&own.summand, Summand::Heap(other) if other > size))
    }

    /// The size below its own that a Nim heap of the sum can take so that the sum is lost. This asks for no value of a
    /// sum with a large heap.
    pub fn smaller_size(&self, size: &Integer, forms: &mut Forms, budget: &Budget) -> Result<Option<Integer>> {
        for smaller in (0..size.saturated()).map(Integer::from) {
            let change = [(Summand::Heap(size.clone()), -1), (Summand::Heap(smaller.clone()), 1)];
            if self.is_lost(
                &change.map(|(summand, copies)| Multiple { summand, copies: copies.into() }),
                forms,
                budget,
            )? {
                return Ok(Some(smaller));
            }
        }
        Ok(None)
    }

    pub fn genus(&self, forms: &mut Forms, budget: &Budget) -> Result<String> {
        if self.is_tame() {
            return Ok(self.totals.tame.genus());
        }
        forms.genus(&as_shapes(self.merged(&[]))?, budget)
    }

    /// Each summand that is left, with its copies.
    fn merged<'m>(&'m self, change: &'m [Multiple]) -> BTreeMap<&'m Summand, Integer> {
        let mut merged = BTreeMap::<&Summand, Integer>::new();
        for Multiple { summand, copies } in self.multiples.iter().chain(change) {
            let total = merged.entry(summand).or_default();
            *total = &*total + copies;
        }
        merged.retain(|_, copies| !copies.is_zero());
        merged
    }
}

/// A sum as a search takes it.
fn as_shapes(merged: BTreeMap<&Summand, Integer>) -> Result<ShapeSum> {
    let mut sum = ShapeSum::default();
    for (summand, copies) in merged.into_iter().filter(|(_, copies)| !copies.is_zero()) {
        let shapes = match summand {
            Summand::Shape(shape) => ShapeSum::of(*shape),
            Summand::Heap(size) if let Some(size @ ..=LARGEST_SEARCHED_HEAP) = size.to_usize() => {
                ShapeSum::heap(size as u32)
            }
            Summand::Heap(_) => {
                return Err(Error::new(
                    Cause::Method,
                    SolverText::HeapsBesideWildGame { largest: LARGEST_SEARCHED_HEAP },
                ));
            }
        };
        sum.add_copies(&shapes, &copies)?;
    }
    Ok(sum)
}
