//! Moves along lines: Nim, Wythoff's game and their kin.

use super::constraints::Constraints;
use super::family::Member;
use super::pieces::{LinearPiece, Linearizer};
use crate::rules::Affine;
use crate::rules::program::Slot;

/// The kernels look along every ray at every cell, so with more they gain little.
const MOST_RAYS: usize = 64;
/// The cases that are tried to show that pieces cover their rays. They can grow exponentially.
const COVERING_EFFORT: usize = 4000;
/// Keeps the product of a step and a number of steps within a word.
const LARGEST_STEP: i64 = 1 << 31;
/// Counts the steps along a ray.
const STEPS: Slot = Slot::MAX;

/// From any position p, a move to each of p - start, p - start - step, ... that has no negative axis.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ray {
    pub start: Vec<usize>,
    /// All zero for a single move.
    pub step: Vec<usize>,
}

impl Ray {
    pub fn is_single(&self) -> bool {
        self.step.iter().all(|&step| step == 0)
    }

    /// Rays whose moves are exactly the member's.
    pub fn recognise(member: &Member) -> Option<Vec<Ray>> {
        let mut claims: Vec<(Ray, Constraints)> = Vec::new();
        for piece in Linearizer::new(member).moves().filter(|_| member.axes.len() >= 2)? {
            claims.push(Ray::through(&piece, &member.axes)?);
        }
        // A piece may start further along a ray that another one starts.
        claims.sort_by(|a, b| a.0.cmp(&b.0));
        let mut rays: Vec<(Ray, Vec<Constraints>)> = Vec::new();
        for (ray, constraints) in claims {
            match rays.iter_mut().find_map(|(known, pieces)| Some((known.steps_to(&ray)?, pieces))) {
                Some((steps, pieces)) if ray.is_single() => {
                    let at = Affine::variable(STEPS).shifted(-steps)?;
                    pieces.push(constraints.with([at.times(-1)?, at]));
                }
                Some((steps, pieces)) => {
                    pieces.push(constraints.substitute(STEPS, &Affine::variable(STEPS).shifted(-steps)?)?)
                }
                None => rays.push((ray, vec![constraints])),
            }
            if rays.len() > MOST_RAYS {
                return None;
            }
        }
        let mut effort = COVERING_EFFORT;
        let mut is_whole = |(ray, pieces): &(Ray, Vec<Constraints>)| {
            ray.extent(&member.axes)
                .is_some_and(|all| all.is_covered_by(&pieces.iter().collect::<Vec<_>>(), &mut effort))
        };
        rays.iter().all(&mut is_whole).then(|| rays.into_iter().map(|(ray, _)| ray).collect())
    }

    /// The ray that holds all of a piece's moves, and the piece in terms of [`STEPS`] along it.
    fn through(piece: &LinearPiece, axes: &[Slot]) -> Option<(Ray, Constraints)> {
        let mut piece = piece.clone();
        let drops = |piece: &LinearPiece| -> Option<Vec<Affine>> {
            let [part] = &piece.parts[..] else { return None };
            axes.iter().zip(part).map(|(&axis, form)| Affine::variable(axis).minus(form)).collect()
        };
        match piece.variables[..] {
            [] => {}
            [slot] => {
                // Make the variable count what is taken, whether it was written as that or as what is left.
                let drop = drops(&piece)?.into_iter().find(|drop| drop.coefficient(slot) != 0)?;
                let size = drop.coefficient(slot).abs();
                let terms =
                    drop.terms.iter().map(|&(slot, factor)| (factor % size == 0).then_some((slot, factor / size)));
                piece = piece.in_terms_of(&Affine { terms: terms.collect::<Option<_>>()?, constant: 0 })?;
                let shadow = axes
                    .iter()
                    .try_fold(piece.constraints.clone(), |rest, &axis| Some(rest.eliminate(axis)?.constraints))?;
                let first = shadow.range(slot, |_| 0).0;
                piece = piece.substitute(slot, &Affine::variable(STEPS).shifted(first)?)?;
                piece.constraints.add(Affine::variable(STEPS));
            }
            _ => return None,
        }
        let drops = drops(&piece)?;
        let size = |number: i64| (0..LARGEST_STEP).contains(&number).then_some(number as usize);
        let ray = Ray {
            start: drops.iter().map(|drop| size(drop.without(STEPS).as_number()?)).collect::<Option<_>>()?,
            step: drops.iter().map(|drop| size(drop.coefficient(STEPS))).collect::<Option<_>>()?,
        };
        ray.start.iter().any(|&start| start > 0).then_some((ray, piece.constraints))
    }

    /// How many steps along this ray the other one starts, if it lies on it.
    fn steps_to(&self, other: &Ray) -> Option<i64> {
        let Some(axis) = self.step.iter().position(|&step| step > 0) else { return (self == other).then_some(0) };
        let steps = other.start[axis].checked_sub(self.start[axis])? / self.step[axis];
        let lies_on = (0..self.step.len()).all(|axis| self.start[axis] + steps * self.step[axis] == other.start[axis]);
        (lies_on && (other.is_single() || other.step == self.step)).then_some(steps as i64)
    }

    /// The positions and steps for which the ray has a move.
    fn extent(&self, axes: &[Slot]) -> Option<Constraints> {
        let steps = Affine::variable(STEPS);
        let left = |((&axis, &start), &step): ((&Slot, &usize), &usize)| {
            Affine::variable(axis).shifted(-(start as i64))?.plus(-(step as i64), &steps)
        };
        let forms: Vec<Affine> = axes.iter().zip(&self.start).zip(&self.step).map(left).collect::<Option<_>>()?;
        Some(Constraints::default().with(forms).with([steps]))
    }
}
