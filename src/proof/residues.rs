//! A period in the parameters. Each remainder that a law reads becomes one more axis, which a move changes by as much
//! as it changes the dividend, give or take a few moduli. All that is left is linear.
//!
//! Nothing linear says that such an axis really is the remainder, so the model has more positions than the game. Those
//! where it is are closed under play, and are the game.

use super::beyond_method;
use super::model::{Model, Way};
use super::translate::{Power, Residue, Residues};
use crate::automata::{Decider, Linear, Logic, Track};
use crate::base::Result;
use crate::base::message::ProofText;

/// A move may pass so many periods, either way.
const LONGEST_STRIDE: i64 = 3;

/// True of every multiple of a positive modulus.
pub(super) fn may_be_multiple(form: &Linear, modulus: &Linear) -> Logic {
    let far = modulus * 2;
    let near = (-1..=1).map(|times| Logic::equal(form, &(modulus * times)));
    Logic::any(near.chain([Logic::at_most(&far, form), Logic::at_most(&far, &(form * -1))]))
}

impl Residues {
    /// True wherever the tracks hold the remainders.
    pub(super) fn invariant(&self) -> Logic {
        Logic::all(self.each().map(|(Residue { dividend, modulus }, rest)| {
            let is_remainder = Logic::all([Logic::less(&rest, modulus), may_be_multiple(&(dividend - &rest), modulus)]);
            Logic::any([is_remainder, has_none(&rest, modulus)])
        }))
    }
}

fn has_none(rest: &Linear, modulus: &Linear) -> Logic {
    let zero = Linear::default();
    Logic::all([Logic::at_most(modulus, &zero), Logic::equal(rest, &zero)])
}

/// That a track holds the remainder of a form which is within a few moduli of it.
fn is_near(rest: &Linear, form: &Linear, modulus: &Linear) -> Logic {
    let strides = (-LONGEST_STRIDE..=LONGEST_STRIDE).map(|times| Logic::equal(rest, &(form + &(modulus * times))));
    Logic::all([Logic::less(rest, modulus), Logic::any(strides)])
}

/// The same remainder without the powers of numbers next to the modulus, which leave 0, 1 or -1.
fn without_powers(form: Linear, modulus: &Linear, powers: &[Power]) -> Linear {
    powers.iter().fold(form, |form, Power { track, base, is_odd }| {
        let Some(residue @ -1..=1) = (base - modulus).as_number().and_then(|number| number.to_i64()) else {
            return form;
        };
        let residue = if *is_odd { residue } else { residue.abs() };
        &form - &(&(Linear::track(*track) + -residue) * &form.coefficient(*track))
    })
}

/// Gives the parts of some ways their remainders.
pub(super) struct Extender<'a, 'b> {
    /// For each member.
    pub targets: &'a [Residues],
    pub powers: Vec<Power>,
    pub last_track: Track,
    pub decider: &'a mut Decider<'b>,
}

impl Extender<'_, '_> {
    /// The remainders of the members must be those in `targets`, and `subject` has those of the subject, if it matters.
    pub fn extend(mut self, model: &mut Model, subject: Option<&Residues>) -> Result<()> {
        for (member, own) in model.members.iter_mut().zip(self.targets) {
            self.extend_ways(&mut member.moves, own)?;
            member.sure_moves.iter_mut().try_for_each(|ways| self.extend_ways(ways, own))?;
            member.axes = own.tracks();
        }
        if let Some(own) = subject {
            self.extend_ways(&mut model.subject, own)?;
            (model.axes, model.scope) = (own.tracks(), Logic::all([model.scope.clone(), own.invariant()]));
        }
        model.last_track = self.last_track;
        Ok(())
    }

    /// Fails unless every move has remainders, so that none is lost.
    fn extend_ways(&mut self, ways: &mut [Way], source: &Residues) -> Result<()> {
        let invariant = source.invariant();
        for way in ways {
            let mut more = Vec::new();
            for part in &mut way.parts {
                for target in &self.targets[part.member].list {
                    self.last_track += 1;
                    let track = self.last_track;
                    let own = Residue {
                        dividend: target.dividend.of(&part.arguments),
                        modulus: target.modulus.of(&part.arguments),
                    };
                    let holds = self.holds_remainder(track, &own, source);
                    let is_lost = Logic::exists(|hidden| hidden == track, [holds.clone()]).not();
                    if self.decider.is_possible(way.given.iter().cloned().chain([invariant.clone(), is_lost]))? {
                        return Err(beyond_method(ProofText::StrideTooLong));
                    }
                    part.arguments.push(Linear::track(track));
                    more.push(holds);
                }
            }
            way.given.extend(more);
        }
        Ok(())
    }

    /// From a remainder of the position by the same modulus if that is near enough, and otherwise from the dividend alone.
    fn holds_remainder(&self, track: Track, Residue { dividend, modulus }: &Residue, source: &Residues) -> Logic {
        let rest = Linear::track(track);
        let by_change = Logic::any(source.each().filter(|(own, _)| own.modulus == *modulus).map(|(own, before)| {
            let changed = without_powers(&before + &(dividend - &own.dividend), modulus, &self.powers);
            is_near(&rest, &changed, modulus)
        }));
        let is_far = Logic::exists(|hidden| hidden == track, [by_change.clone()]).not();
        Logic::any([by_change, Logic::all([is_far, is_near(&rest, dividend, modulus)]), has_none(&rest, modulus)])
    }
}
