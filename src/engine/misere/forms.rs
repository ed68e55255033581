//! Simplified games and their sums. All the identities here hold in every misère sum.

use std::sync::Arc;

use foldhash::HashMap;

use super::genus::Genus;
use crate::base::{Budget, Integer, Lease, Result};
use crate::engine::search::Interner;

/// A Nim heap of 1 or of an even size; or from [`FIRST_FORM`] on, a game that is no Nim heap.
pub(crate) type Shape = u32;
const FIRST_FORM: Shape = 1 << 31;

/// Shapes in ascending order. A heap of 2k + 1 is that of 2k with a heap of 1, and two heaps of 1 cancel.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ShapeSum(pub(super) Vec<Shape>);

impl ShapeSum {
    pub fn heap(size: u32) -> ShapeSum {
        ShapeSum([size & 1, size & !1].into_iter().filter(|&size| size > 0).collect())
    }

    pub fn of(shape: Shape) -> ShapeSum {
        ShapeSum(vec![shape])
    }

    pub(super) fn as_heap(&self) -> Option<u32> {
        match self.0[..] {
            [] | [_] | [1, _] if self.0.iter().all(|&shape| shape < FIRST_FORM) => Some(self.0.iter().sum()),
            _ => None,
        }
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.0
    }

    fn add(&mut self, shape: Shape) {
        match self.0.binary_search(&shape) {
            Ok(at) if shape == 1 => drop(self.0.remove(at)),
            Ok(at) | Err(at) => self.0.insert(at, shape),
        }
    }

    pub(super) fn add_all(&mut self, other: &ShapeSum) {
        other.0.iter().for_each(|&shape| self.add(shape));
    }

    pub(super) fn bytes(&self) -> usize {
        48 + 4 * self.0.len()
    }
}

/// A game that behaves like a position of Nim, as do all that play reaches from it. Sums of such games do too.
#[derive(Clone, Default)]
pub(crate) struct Tame {
    pub value: Integer,
    /// How many parts behave as if they had a heap above 1.
    pub firm_parts: Integer,
}

impl Tame {
    pub fn heap(size: &Integer) -> Tame {
        Tame { value: size.clone(), firm_parts: u32::from(*size > Integer::ONE).into() }
    }

    /// A negative number of copies takes parts away.
    pub fn add(&mut self, other: &Tame, copies: &Integer) {
        if copies.is_odd() {
            self.value = &self.value ^ &other.value;
        }
        self.firm_parts = &self.firm_parts + &other.firm_parts * copies;
    }

    pub fn misere_value(&self) -> Integer {
        &self.value ^ i64::from(self.firm_parts.is_zero())
    }
}

/// What is known of a shape or a sum without any search.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    /// In normal play.
    pub value: u32,
    /// The length of the longest play.
    pub height: u64,
    pub is_tame: bool,
    pub is_firm: bool,
}

impl Traits {
    pub fn misere_value(self) -> Option<u32> {
        self.is_tame.then_some(self.value ^ u32::from(!self.is_firm))
    }
}

/// Every form that was met, and all that is known of their sums.
pub(crate) struct Forms {
    forms: Vec<(Traits, Arc<[ShapeSum]>)>,
    by_options: HashMap<Arc<[ShapeSum]>, Shape>,
    /// The positions of rules, and what each is equal to.
    pub(super) positions: Interner,
    pub(super) reduced: Vec<Option<ShapeSum>>,
    /// The sums that were searched, and whether each is lost.
    pub(super) sums: Interner,
    pub(super) are_lost: Vec<bool>,
    pub(super) genera: HashMap<ShapeSum, Genus>,
    pub(super) lease: Lease,
}

impl Forms {
    pub fn new(budget: &Budget) -> Forms {
        let (forms, by_options, reduced, are_lost, genera) = Default::default();
        let (positions, sums) = (Interner::new(budget), Interner::new(budget));
        Forms { forms, by_options, positions, reduced, sums, are_lost, genera, lease: budget.lease() }
    }

    /// The options must be sorted and distinct.
    pub(super) fn form(&mut self, options: Vec<ShapeSum>, traits: Traits) -> Result<ShapeSum> {
        if let Some(&known) = self.by_options.get(&options[..]) {
            return Ok(ShapeSum::of(known));
        }
        self.lease.grow(128 + options.iter().map(ShapeSum::bytes).sum::<usize>())?;
        let (shape, options) = (FIRST_FORM + self.forms.len() as Shape, Arc::<[ShapeSum]>::from(options));
        self.by_options.insert(options.clone(), shape);
        self.forms.push((traits, options));
        Ok(ShapeSum::of(shape))
    }

    pub(super) fn traits(&self, shapes: &[Shape]) -> Traits {
        let nothing = Traits { value: 0, height: 0, is_tame: true, is_firm: false };
        shapes.iter().fold(nothing, |all, &shape| {
            let heap = Traits { value: shape, height: shape.into(), is_tame: true, is_firm: shape > 1 };
            let own = shape.checked_sub(FIRST_FORM).map_or(heap, |form| self.forms[form as usize].0);
            Traits {
                value: all.value ^ own.value,
                height: all.height.saturating_add(own.height),
                is_tame: all.is_tame && own.is_tame,
                is_firm: all.is_firm || own.is_firm,
            }
        })
    }

    pub fn tame(&self, shape: Shape) -> Option<Tame> {
        let traits = self.traits(&[shape]);
        traits.is_tame.then(|| Tame { value: traits.value.into(), firm_parts: u32::from(traits.is_firm).into() })
    }

    /// Whether some option of a sum passes a test. An option may be tested twice.
    pub(super) fn any_option(&self, sum: &ShapeSum, mut passes: impl FnMut(&ShapeSum) -> bool) -> bool {
        let mut option = ShapeSum::default();
        (0..sum.0.len()).filter(|&at| at == 0 || sum.0[at - 1] != sum.0[at]).any(|at| {
            let mut passes_with = |added: &[Shape]| {
                option.0.clone_from(&sum.0);
                option.0.remove(at);
                added.iter().filter(|&&shape| shape > 0).for_each(|&shape| option.add(shape));
                passes(&option)
            };
            match sum.0[at].checked_sub(FIRST_FORM) {
                Some(form) => self.forms[form as usize].1.iter().any(|own| passes_with(&own.0)),
                None => (0..sum.0[at]).any(|size| passes_with(&[size & 1, size & !1])),
            }
        })
    }

    pub(super) fn options(&self, sum: &ShapeSum) -> Vec<ShapeSum> {
        let mut options = Vec::new();
        self.any_option(sum, |option| {
            options.push(option.clone());
            false
        });
        options
    }
}
