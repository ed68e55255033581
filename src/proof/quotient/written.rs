//! A quotient in a certificate. docs/quotients.md describes the format.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Draft, ProvedQuotient};
use crate::base::message::QuotientText;
use crate::base::{Budget, Cause, Error, Result};
use crate::engine::misere::{Closure, Element};
use crate::law::About;
use crate::rules::Writer;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct WrittenQuotient {
    /// The first value of the axis that is left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<usize>,
    generators: Vec<Vec<Element>>,
    lost: Vec<Element>,
    /// The misère value of each element, if it has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    values: Option<Vec<u16>>,
    /// By the names of the positions, since their order is no part of the format.
    elements: IndexMap<String, Element>,
}

impl WrittenQuotient {
    pub fn new(quotient: &ProvedQuotient, end: Option<usize>, writer: Writer) -> WrittenQuotient {
        let ProvedQuotient { closure, monoid, draft, .. } = quotient;
        let named = |(atom, &element): (usize, &Element)| (closure.name(atom, writer), element);
        WrittenQuotient {
            end,
            values: (draft.bound == Draft::ALL_VALUES).then(|| draft.values.clone()),
            generators: draft.actions.clone(),
            lost: monoid.elements().filter(|&element| monoid.is_lost(element)).collect(),
            elements: draft.elements.iter().enumerate().map(named).collect(),
        }
    }

    /// How many positions it names.
    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// Checks it against a closure that is made afresh from the rules. About outcomes, those alone must tell its elements
    /// apart.
    pub fn proved(&self, about: About, closure: Closure, writer: Writer, budget: &Budget) -> Result<ProvedQuotient> {
        let element = |atom| {
            let position = closure.name(atom, writer);
            let given = self.elements.get(&position).copied();
            given.ok_or_else(|| Error::new(Cause::Method, QuotientText::NoElement { position }))
        };
        let mut values = vec![1; self.generators.first().map_or(1, Vec::len)];
        let no_monoid = || Error::new(Cause::Method, QuotientText::NoMonoid);
        for &element in &self.lost {
            *values.get_mut(usize::from(element)).ok_or_else(no_monoid)? = 0;
        }
        let is_lost = |values: &[u16]| values.iter().map(|&value| value == 0).collect::<Vec<_>>();
        if self.values.as_ref().is_some_and(|given| is_lost(given) != is_lost(&values)) {
            return Err(Error::new(Cause::Method, QuotientText::LostIsNotZero));
        }
        let given = self.values.clone().filter(|_| about == About::Values);
        let bound = if given.is_some() { Draft::ALL_VALUES } else { 1 };
        let draft = Draft {
            actions: self.generators.clone(),
            bound,
            values: given.unwrap_or(values),
            elements: (0..closure.len()).map(element).collect::<Result<_>>()?,
        };
        ProvedQuotient::new(closure, draft, budget)
    }
}
