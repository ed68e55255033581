//! A period in the parameters. Each remainder that a law reads becomes one more axis, which a move changes by as much
//! as it changes the dividend, give or take a few moduli. All that is left is linear.
//!
//! Nothing linear says that such an axis really is the remainder, so the model has more positions than the game. Those
//! where it is are closed under play, and are the game.

use super::beyond_method;
use super::model::{Model, Way};
use super::translate::{Power, Residue, Residues, each, on_axes};
use crate::automata::{Decider, Linear, Logic};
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
        let zero = Linear::default();
        Logic::all(self.each().map(|(Residue { dividend, modulus }, rest)| {
            let is_remainder = Logic::all([Logic::less(&rest, modulus), may_be_multiple(&(dividend - &rest), modulus)]);
            Logic::any([is_remainder, Logic::all([Logic::at_most(modulus, &zero), Logic::equal(&rest, &zero)])])
        }))
    }
}

/// It never holds unless the modulus is positive.
fn has_quotient(form: &Linear, modulus: &Linear, quotient: i64) -> Logic {
    Logic::all([Logic::at_most(&(modulus * quotient), form), Logic::less(form, &(modulus * (quotient + 1)))])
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

/// Where a statement holds, a form is the remainder.
struct Case {
    holds: Logic,
    rest: Linear,
}

/// Gives the parts of some ways their remainders.
pub(super) struct Extender<'a, 'b> {
    /// For each member.
    pub targets: &'a [Residues],
    pub powers: Vec<Power>,
    pub decider: &'a mut Decider<'b>,
    /// The positions with a move that no case covers. Each is shown to be impossible.
    pub uncovered: Vec<Logic>,
}

impl Extender<'_, '_> {
    /// `subject` has the remainders of the subject, if it matters.
    pub fn extend(&mut self, model: &mut Model, subject: Option<&Residues>) -> Result<()> {
        for (member, own) in model.members.iter_mut().zip(self.targets) {
            member.moves = self.extended(&member.moves, own)?;
            member.sure_moves = member.sure_moves.as_ref().map(|ways| self.extended(ways, own)).transpose()?;
            member.axes = own.tracks();
        }
        if let Some(own) = subject {
            model.subject = self.extended(&model.subject, own)?;
            (model.axes, model.scope) = (own.tracks(), Logic::all([model.scope.clone(), own.invariant()]));
        }
        Ok(())
    }

    fn extended(&mut self, ways: &[Way], source: &Residues) -> Result<Vec<Way>> {
        each(ways, |way| {
            let wanted = way.parts.iter().enumerate().flat_map(|(at, part)| {
                let in_part = |form: &Linear| form.of(&part.arguments);
                let residues = self.targets[part.member].list.iter();
                residues
                    .map(move |own| (at, Residue { dividend: in_part(&own.dividend), modulus: in_part(&own.modulus) }))
            });
            let wanted: Vec<(usize, Residue)> = wanted.collect();
            wanted.iter().try_fold(vec![way.clone()], |ways, (part, residue)| {
                each(ways, |way| self.split(way, *part, residue, source))
            })
        })
    }

    /// A way for each case of one remainder of one part. It fails unless those cover the way, so that no move is lost.
    fn split(&mut self, way: Way, part: usize, residue: &Residue, source: &Residues) -> Result<Vec<Way>> {
        let moves = Logic::all(way.given.iter().cloned().chain([source.invariant()]));
        let (mut ways, mut open) = (Vec::new(), vec![moves.clone()]);
        for cases in self.readings(residue, source) {
            let earlier = open[1..].to_vec();
            for Case { holds, rest } in cases {
                if self.decider.is_possible(open.iter().cloned().chain([holds.clone()]))? {
                    let mut own = way.clone();
                    own.given.extend(earlier.iter().cloned().chain([holds.clone()]));
                    own.parts[part].arguments.push(rest);
                    ways.push(own);
                    open.push(holds.not());
                }
            }
            if !self.decider.is_possible(open.clone())? {
                self.uncovered.push(on_axes(open));
                return Ok(ways);
            }
        }
        Err(beyond_method(ProofText::StrideTooLong))
    }

    /// Ways to tell a remainder, of which the first that applies is taken: from one of the position by the same modulus,
    /// from a small dividend alone, and where there is none.
    fn readings(&self, Residue { dividend, modulus }: &Residue, source: &Residues) -> Vec<Vec<Case>> {
        let changed = source.each().filter(|(own, _)| own.modulus == *modulus);
        let changed =
            changed.map(|(own, rest)| without_powers(&rest + &(dividend - &own.dividend), modulus, &self.powers));
        let near = |form: Linear| {
            let case =
                |periods| Case { holds: has_quotient(&form, modulus, periods), rest: &form - &(modulus * periods) };
            (-LONGEST_STRIDE..=LONGEST_STRIDE).map(case).collect()
        };
        let none = Case { holds: Logic::at_most(modulus, &Linear::default()), rest: Linear::default() };
        changed.chain([dividend.clone()]).map(near).chain([vec![none]]).collect()
    }
}
