//! What the laws of a theory make of one position, however many options it has.

use super::beyond_method;
use super::model::Way;
use super::theory::Theory;
use crate::automata::{Decider, Linear, Logic, Track, binary};
use crate::base::message::ProofText;
use crate::base::{Budget, Integer, Result};
use crate::law::{About, Scale, Truth};

impl Theory {
    /// The mex of what the laws say of the options of a member's position, which must lie inside its game.
    pub fn truth_by_options(&self, member: usize, point: &[Integer], budget: &Budget) -> Result<Truth> {
        let (ways, mut decider) = (&self.model.members[member].moves, Decider::new(self.numeration, budget));
        if self.about == About::Outcomes {
            let is_won = decider.is_possible([self.leaving_at(ways, point, None)?])?;
            return Ok(if is_won { Truth::Won } else { Truth::LOST });
        }
        let value = point.len() as Track;
        let is_value = if self.scale == Scale::Ones { binary::is_mask(value, budget)? } else { Logic::truth(true) };
        self.least(&Logic::all([is_value, self.leaving_at(ways, point, Some(value))?.not()]), value, &mut decider)
    }

    /// What the laws say of the subject at a point inside its games.
    pub fn truth_of_subject(&self, about: About, point: &[Integer], budget: &Budget) -> Result<Truth> {
        let (ways, mut decider) = (&self.model.subject, Decider::new(self.numeration, budget));
        if about == About::Outcomes {
            let is_lost = decider.is_possible([self.leaving_at(ways, point, None)?])?;
            return Ok(if is_lost { Truth::LOST } else { Truth::Won });
        }
        let value = point.len() as Track;
        self.least(&self.leaving_at(ways, point, Some(value))?, value, &mut decider)
    }

    /// That one of some ways is taken at a point, and leaves the value on a track, or else a lost position.
    fn leaving_at(&self, ways: &[Way], point: &[Integer], value: Option<Track>) -> Result<Logic> {
        let is_at = |(axis, at): (Track, &Integer)| Logic::equal(&Linear::track(axis), &Linear::number(at.clone()));
        let at_point = |way: &Way| {
            let statements = (0..).zip(point).map(is_at).chain(self.leaving(way, value, self.model.last_track + 1)?);
            Ok(Logic::exists(|track| Some(track) != value, statements))
        };
        Ok(Logic::any(ways.iter().map(at_point).collect::<Result<Vec<_>>>()?))
    }

    fn least(&self, statement: &Logic, value: Track, decider: &mut Decider) -> Result<Truth> {
        let values = decider.automaton(statement)?.widened([value], decider.budget)?;
        let least = values.least(value, decider.budget)?.ok_or_else(|| beyond_method(ProofText::NoValues))?;
        Ok(Truth::Value(if self.scale == Scale::Ones { least.count_ones().into() } else { least }))
    }
}
