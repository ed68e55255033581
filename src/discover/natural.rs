//! The parts of a game that problems speak of without saying so: positive, ascending or distinct numbers.

use super::outline::has_parameters;
use super::{Point, Subject};
use crate::base::{Budget, Result, Rng};
use crate::rules::{Flow, Interpreter, Looping};

/// Whether play keeps to a part is seen from so many positions, whose numbers are small enough for all their moves.
const SAMPLED_POSITIONS: usize = 24;
const LARGEST_SAMPLED: usize = 16;
const STEPS_TO_SAMPLE: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Natural {
    Positive,
    /// Neighbours may be equal.
    Ascending,
    Distinct,
    /// Ascending and distinct.
    Increasing,
}

impl Natural {
    /// A part comes before those that lie within it.
    pub const ALL: [Natural; 4] = [Natural::Positive, Natural::Ascending, Natural::Distinct, Natural::Increasing];

    pub fn holds<T: Ord + Default>(self, point: &[T]) -> bool {
        match self {
            Natural::Positive => point.iter().all(|at| *at > T::default()),
            Natural::Ascending => point.is_sorted(),
            Natural::Distinct => (0..point.len()).all(|at| !point[..at].contains(&point[at])),
            Natural::Increasing => point.is_sorted_by(|a, b| a < b),
        }
    }

    /// In the rule language.
    pub fn condition(self, axes: &[String]) -> String {
        let pairs =
            (0..axes.len()).flat_map(|at| axes[at + 1..].iter().map(move |other| format!("{} != {other}", axes[at])));
        match self {
            Natural::Positive => axes.iter().map(|axis| format!("{axis} >= 1")).collect::<Vec<_>>().join(" and "),
            Natural::Ascending => axes.join(" <= "),
            Natural::Distinct => pairs.collect::<Vec<_>>().join(" and "),
            Natural::Increasing => axes.join(" < "),
        }
    }

    /// That part of a subject, if the game has other positions too, and play seems never to lead to those.
    pub fn closed_part(self, subject: &Subject, budget: &Budget) -> Result<Option<Subject>> {
        if subject.axes.len() < 2 || subject.scope.is_some() || subject.played().is_none() {
            return Ok(None);
        }
        // Play keeps a heap below a parameter too, but that is only the end of the game.
        if self != Natural::Positive && has_parameters(subject) {
            return Ok(None);
        }
        if !self.is_closed(subject, &budget.trial(STEPS_TO_SAMPLE)).unwrap_or(false) {
            return budget.check_cancelled().map(|()| None);
        }
        subject.clone().restricted(&self.condition(&subject.axes), budget).map(Some)
    }

    fn is_closed(self, subject: &Subject, budget: &Budget) -> Result<bool> {
        let (mut interpreter, mut rng) = (Interpreter::new(&subject.rules, budget), Rng::with_seed(0));
        let (mut has_others, mut has_moves) = (false, false);
        for _ in 0..SAMPLED_POSITIONS {
            let mut point: Point = subject.axes.iter().map(|_| rng.usize(..=LARGEST_SAMPLED).into()).collect();
            // Few random points have a 0 or a tie, so one is made.
            let mut other = point.clone();
            other[0] = if self == Natural::Positive { 0.into() } else { other[1].clone() };
            for other in [&other, &point].into_iter().filter(|other| !self.holds(other)) {
                has_others |= subject.parts_at(other, &mut interpreter)?.is_some();
            }
            if matches!(self, Natural::Ascending | Natural::Increasing) {
                point.sort_unstable();
            }
            let is_inside = self.holds(&point) && subject.parts_at(&point, &mut interpreter)?.is_some();
            let Some(state) = subject.state_at(&point).filter(|_| is_inside) else { continue };
            let flow = interpreter.moves(state.game, &state.arguments, Looping::MayStop, |_, _, leaves| {
                has_moves = true;
                let mut points = leaves.parts().filter_map(|(game, arguments, _)| subject.point_of(game, arguments));
                Ok(if points.all(|point| self.holds(&point)) { Flow::Next } else { Flow::Stop })
            })?;
            if flow == Flow::Stop {
                return Ok(false);
            }
        }
        Ok(has_others && has_moves)
    }
}
