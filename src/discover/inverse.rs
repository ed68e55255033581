//! From a position back to the point at which a subject such as `g(2 * n + 1)`, or another name for a game, is it.

use super::{Point, Subject};
use crate::base::{Budget, Integer};
use crate::rules::program::GameId;
use crate::rules::{Interpreter, State, Value};

/// The subject is looked at with its axes near this, past the small cases that a position often has.
const SAMPLE: i64 = 720;
const STEPS_TO_SAMPLE: u64 = 1 << 16;

/// For each axis, an argument that seems to follow it alone. That is a guess, so each use is checked.
#[derive(Clone)]
pub(super) struct Inverse {
    game: GameId,
    readings: Vec<Reading>,
}

/// The argument in `slot` is `factor * axis + offset`.
#[derive(Clone)]
struct Reading {
    slot: usize,
    factor: Integer,
    offset: Integer,
}

impl Inverse {
    pub fn of(subject: &Subject, budget: &Budget) -> Option<Inverse> {
        let trial = budget.trial(STEPS_TO_SAMPLE);
        let mut interpreter = Interpreter::new(&subject.rules, &trial);
        let base: Point = vec![SAMPLE.into(); subject.axes.len()];
        let at_base = subject.expanded(&base, &mut interpreter)?;
        let mut moved = Vec::new();
        for axis in 0..base.len() {
            let mut point = base.clone();
            point[axis] = &base[axis] + SAMPLE;
            moved.push(subject.expanded(&point, &mut interpreter).filter(|state| state.game == at_base.game)?);
        }
        let reading = |axis: usize| {
            let changes = |by: usize, slot: usize| moved[by].arguments[slot] != at_base.arguments[slot];
            let slot = (0..at_base.arguments.len())
                .find(|&slot| (0..base.len()).all(|by| changes(by, slot) == (by == axis)))?;
            let (first, second) =
                (at_base.arguments[slot].integer().ok()?, moved[axis].arguments[slot].integer().ok()?);
            let factor = Some((second - first).div_rem_floor(&SAMPLE.into()).0).filter(|factor| !factor.is_zero())?;
            Some(Reading { slot, offset: first - &factor * SAMPLE, factor })
        };
        Some(Inverse { game: at_base.game, readings: (0..base.len()).map(reading).collect::<Option<_>>()? })
    }
}

impl Subject {
    /// The position at a point, if it lies inside its game and is one part in normal play.
    pub fn expanded(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<State> {
        let mut parts = self.parts_at(point, interpreter).ok()??.0;
        let part = parts.pop().filter(|part| parts.is_empty() && part.copies == Integer::ONE)?;
        (!self.query.is_misere).then_some(part.state)
    }

    /// Whether the options of its positions may be among its positions, so that its law can be tested against itself.
    pub fn has_own_options(&self) -> bool {
        self.played().is_some() || self.inverse.is_some()
    }

    /// A point at which the subject is a given position, under whatever name.
    pub fn point_naming(&self, game: GameId, arguments: &[Value], interpreter: &mut Interpreter) -> Option<Point> {
        if let Some(point) = self.point_of(game, arguments) {
            return self.is_in_scope(&point, interpreter).ok()?.then_some(point);
        }
        let inverse = self.inverse.as_ref().filter(|inverse| inverse.game == game)?;
        let axis =
            |own: &Reading| Some((arguments[own.slot].integer().ok()? - &own.offset).div_rem_floor(&own.factor).0);
        let point: Point = inverse.readings.iter().map(axis).collect::<Option<_>>()?;
        let state = self.expanded(&point, interpreter)?;
        (state.game == game && state.arguments == arguments).then_some(point)
    }
}
