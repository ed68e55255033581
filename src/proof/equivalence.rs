//! That a second form of a law says nothing else than the first.

use super::Model;
use super::theory::stated;
use crate::automata::{Decider, Linear, Logic, Numeration, Track};
use crate::base::{Budget, OUTSIDE, Result};
use crate::law::{About, Claim, Period};
use crate::rules::Rules;

/// The heaps of a game on one axis at which two laws are compared.
pub(crate) struct Equivalence<'a> {
    pub rules: &'a Rules,
    /// Without one, all heaps are taken to lie inside the game.
    pub model: Option<&'a Model>,
    /// Heaps that do not.
    pub outside: Vec<usize>,
}

impl Equivalence<'_> {
    /// Whether `other` gives the same values as `values`, or is true exactly where those are 0.
    pub fn holds(&self, values: &Claim, about: About, other: &Claim, budget: &Budget) -> Result<bool> {
        const VALUE: Track = 1;
        let values = stated(values, About::Values, 1, self.rules, budget)?;
        let other = stated(other, about, 1, self.rules, budget)?;
        let is = |track: Track, number: usize| Logic::equal(&Linear::track(track), &Linear::number(number));
        let implied = match about {
            About::Values if values.scale != other.scale => return Ok(false),
            About::Values => values.holds,
            About::Outcomes => Logic::exists(|track| track == VALUE, [values.holds, is(VALUE, 0)]),
        };
        let is_wrong = Logic::any([implied.differs(&other.holds), other.gaps]);
        let mut statements = vec![is_wrong, Logic::any(self.outside.iter().map(|&heap| is(0, heap))).not()];
        statements.extend(self.model.map(Model::domain));
        let numeration = statements.iter().find_map(Logic::numeration).unwrap_or(Numeration::BINARY);
        Ok(!Decider::new(numeration, budget).is_possible(statements)?)
    }
}

/// The same for values with a period that is too long for automata. If they gain nothing and the period of the
/// outcomes divides theirs, one period past the later start covers all heaps.
pub(crate) fn gives_zeros_of(outcomes: &Period, values: &Period) -> bool {
    let (Some((short, _)), Some((long, Some(0)))) = (outcomes.on_one_axis(), values.on_one_axis()) else {
        return false;
    };
    let agrees = |heap: usize| match values.cells()[long.folded(heap)] {
        OUTSIDE => true,
        value => outcomes.cells()[short.folded(heap)] == u32::from(value == 0),
    };
    long.length.is_multiple_of(short.length) && (0..short.start.max(long.start) + long.length).all(agrees)
}
