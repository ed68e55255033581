//! A misère sum of Nim heaps and simplified games. If all are tame the rule of misère Nim decides, and else a search.

use std::collections::BTreeMap;

use crate::base::message::SolverText;
use crate::base::{Budget, Cause, Error, Integer, Result};
use crate::engine::misere::{Forms, Shape, ShapeSum, Tame};

/// A search holds every smaller heap as an option of a heap, so its work grows with the square of the size.
const LARGEST_SEARCHED_HEAP: usize = 1 << 12;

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

/// A sum as a search takes it.
struct Searchable {
    sum: ShapeSum,
    /// One Nim heap that is too large to be in `sum`.
    large_heap: Option<Integer>,
}

impl Searchable {
    fn whole(self) -> Result<ShapeSum> {
        if self.large_heap.is_some() { Err(too_large()) } else { Ok(self.sum) }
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
        let Searchable { sum, large_heap } = self.searchable(change)?;
        match large_heap {
            None => forms.is_lost(&sum, budget),
            Some(heap) => Ok(heap == forms.misere_value(&sum, budget)?.into()),
        }
    }

    /// The size of the Nim heap with which the changed sum is lost.
    pub fn value(&self, change: &[Multiple], forms: &mut Forms, budget: &Budget) -> Result<Integer> {
        if let Some(tame) = self.totals.after(change, forms).if_tame() {
            return Ok(tame.misere_value());
        }
        Ok(forms.misere_value(&self.searchable(change)?.whole()?, budget)?.into())
    }

    /// The size below its own that a Nim heap of the sum can take so that the sum is lost. This asks for no value of a
    /// sum with a large heap.
    pub fn smaller_size(&self, own: &Summand, forms: &mut Forms, budget: &Budget) -> Result<Option<Integer>> {
        let Summand::Heap(size) = own else { return Ok(None) };
        for smaller in (0..size.clamped(usize::MAX)).map(Integer::from) {
            let change = [(own.clone(), -1), (Summand::Heap(smaller.clone()), 1)];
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
        forms.genus(&self.searchable(&[])?.whole()?, budget)
    }

    fn searchable(&self, change: &[Multiple]) -> Result<Searchable> {
        let mut merged = BTreeMap::<&Summand, Integer>::new();
        for Multiple { summand, copies } in self.multiples.iter().chain(change) {
            let total = merged.entry(summand).or_default();
            *total = &*total + copies;
        }
        let mut sum = ShapeSum::default();
        let mut large_heap = None;
        for (summand, copies) in merged.into_iter().filter(|(_, copies)| !copies.is_zero()) {
            match summand {
                Summand::Shape(shape) => sum.add_copies(&ShapeSum::of(*shape), &copies)?,
                Summand::Heap(size) => match size.to_usize().filter(|&size| size <= LARGEST_SEARCHED_HEAP) {
                    Some(size) => sum.add_copies(&ShapeSum::heap(size as u32), &copies)?,
                    None if large_heap.is_none() && copies == Integer::ONE => large_heap = Some(size.clone()),
                    None => return Err(too_large()),
                },
            }
        }
        Ok(Searchable { sum, large_heap })
    }
}

fn too_large() -> Error {
    Error::new(Cause::Method, SolverText::HeapsBesideWildGame { largest: LARGEST_SEARCHED_HEAP })
}
