//! That a second form of a law says nothing else than the first.

use super::theory::stated;
use super::{Model, beyond_method};
use crate::automata::{Decider, Linear, Logic, Numeration, Track};
use crate::base::message::ProofText;
use crate::base::{Budget, Integer, OUTSIDE, Result};
use crate::law::{About, Claim, Period};
use crate::rules::Rules;

/// The points at which two laws are compared.
pub(crate) struct Equivalence<'a> {
    pub rules: &'a Rules,
    pub axes: usize,
    /// Without one, all points are taken to lie inside the game.
    pub model: Option<&'a Model>,
    /// Points that do not.
    pub outside: Vec<Vec<Integer>>,
}

impl Equivalence<'_> {
    /// A point where `other` is an error, or says something else than `law`. Of a law of values, one of outcomes must be
    /// true exactly where those are 0.
    pub fn difference(
        &self,
        law: (&Claim, About),
        other: (&Claim, About),
        budget: &Budget,
    ) -> Result<Option<Vec<Integer>>> {
        self.difference_where(None, law, other, budget)
    }

    /// The same among the points at which a condition holds, or is an error.
    pub fn difference_where(
        &self,
        condition: Option<&Claim>,
        (law, law_about): (&Claim, About),
        (other, about): (&Claim, About),
        budget: &Budget,
    ) -> Result<Option<Vec<Integer>>> {
        let value = self.axes as Track;
        let law = stated(law, law_about, self.axes, self.rules, budget)?;
        let other = stated(other, about, self.axes, self.rules, budget)?;
        let is = |track: Track, number: &Integer| Logic::equal(&Linear::track(track), &Linear::number(number.clone()));
        let implied = match (law_about, about) {
            (About::Outcomes, About::Values) => return Err(beyond_method(ProofText::NoValues)),
            (About::Values, About::Values) if law.scale != other.scale => {
                return Err(beyond_method(ProofText::ScalesDiffer));
            }
            (About::Values, About::Outcomes) => {
                Logic::exists(|track| track == value, [law.holds, is(value, &Integer::ZERO)])
            }
            _ => law.holds,
        };
        let is_hole = |point: &Vec<Integer>| Logic::all((0..).zip(point).map(|(track, at)| is(track, at)));
        let mut statements = vec![
            Logic::any([implied.differs(&other.holds), other.gaps]),
            Logic::any(self.outside.iter().map(is_hole)).not(),
        ];
        statements.extend(self.model.map(Model::domain));
        if let Some(condition) = condition {
            let condition = stated(condition, About::Outcomes, self.axes, self.rules, budget)?;
            statements.push(Logic::any([condition.holds, condition.gaps]));
        }
        let is_wrong = Logic::exists(|track| track >= value, statements);
        let wrong =
            Decider::new(is_wrong.numeration().unwrap_or(Numeration::BINARY), budget).relation(&is_wrong, self.axes)?;
        Ok(wrong.shortest().map(|point| point.into_values().collect()))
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
