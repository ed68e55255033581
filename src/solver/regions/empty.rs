//! Refusing a question about a game that has no position at all, of which anything would be true.

use super::Grid;
use crate::answer::point;
use crate::base::message::LawText;
use crate::base::{Budget, Error, Integer, Result, unless_out_of_reach};
use crate::classics;
use crate::discover::{Constants, Subject, scattered_points};
use crate::proof::has_position;
use crate::rules::{Interpreter, Position, Rules, Stray, Value, abridged};

/// So many of the smallest points are tried before automata are asked, and so many if those cannot tell.
const FEW_POINTS: usize = 1 << 10;
const MANY_POINTS: usize = 1 << 20;
/// What the first look gets, and each later way to find a position.
const FIRST_STEPS: u64 = 1_000_000;
const STEPS: u64 = 60_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Sighting {
    /// Or an error, which the question itself then meets.
    Position,
    AllOutside,
    OutOfSteps,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::solver) enum Admitting {
    All,
    /// Not those with an instant win.
    OnlyWithValues,
}

struct Seeker<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
    admitting: Admitting,
    budget: &'a Budget,
    /// Why a point lies outside, for the hint. One without a negative number says the most.
    stray: Option<Stray>,
}

impl Seeker<'_> {
    fn look_at(&mut self, points: impl IntoIterator<Item = Vec<Integer>>, steps: u64) -> Sighting {
        let (trial, whole) = (self.budget.trial(steps), self.grid.query.whole());
        let mut interpreter = Interpreter::new(self.rules, &trial);
        interpreter.admits_instant = self.admitting == Admitting::All;
        for point in points {
            interpreter.enter(&point.into_iter().map(Value::Int).collect::<Vec<_>>(), self.grid.query.slots);
            match interpreter.meter.tick(16).and_then(|()| interpreter.parts(&whole)) {
                Ok(Err(stray)) => {
                    if self.stray.as_ref().is_none_or(|known| known.state.arguments.iter().any(Value::has_negative)) {
                        self.stray = Some(stray);
                    }
                }
                Err(error) if error.is_out_of_reach() => return Sighting::OutOfSteps,
                Ok(Ok(_)) | Err(_) => return Sighting::Position,
            }
        }
        Sighting::AllOutside
    }

    /// `None` if automata cannot tell.
    fn has_position(&self) -> Result<Option<bool>> {
        if self.grid.axes.iter().any(|axis| axis.from.is_negative()) {
            return Ok(None);
        }
        let rules =
            if self.admitting == Admitting::All { self.rules.without_instant_wins() } else { self.rules.clone() };
        unless_out_of_reach(has_position(&rules, &self.grid.query, &self.budget.trial(STEPS)))
    }
}

/// A range that merely misses the game is no error.
pub(in crate::solver) fn require_position(
    rules: &Rules,
    grid: &Grid,
    position: &Position,
    admitting: Admitting,
    budget: &Budget,
) -> Result<()> {
    let mut seeker = Seeker { rules, grid, admitting, budget, stray: None };
    let first = grid.axes.iter().map(|axis| axis.from.clone()).collect();
    let last = grid.axes.iter().map(|axis| axis.to.clone()).collect();
    let likeliest = [first].into_iter().chain(small_points(grid.axes.len(), FEW_POINTS)).chain([last]);
    if seeker.look_at(likeliest, FIRST_STEPS) == Sighting::Position {
        return Ok(());
    }
    let position = abridged(position.text());
    let message = match seeker.has_position()? {
        Some(true) => return Ok(()),
        Some(false) => LawText::NoPosition { position: position.clone() },
        None => {
            let subject = Subject::new(rules, grid.query.clone(), position.clone(), budget)?;
            let landmarks = subject.points_at(&Constants::of(&subject, budget).landmarks_past(0));
            let cells = (0..grid.cells()).map(|index| point(&grid.axes, index).collect());
            let points = landmarks.into_iter().chain(scattered_points(&subject, 0)).chain(cells);
            if seeker.look_at(points.chain(small_points(grid.axes.len(), MANY_POINTS)), STEPS) != Sighting::AllOutside {
                return Ok(());
            }
            LawText::NoPositionFound { position: position.clone() }
        }
    };
    if admitting == Admitting::OnlyWithValues {
        return Err(Error::invalid(LawText::OnlyInstantWins { position }));
    }
    Err(match seeker.stray {
        Some(stray) => {
            let error = Error::invalid(message).at(&stray.span).hint(rules.writer().needs(&stray));
            error.maybe_hint(classics::explain_outside(rules, &stray.state))
        }
        None => Error::invalid(message),
    })
}

/// Those of the largest cube at the origin whose side is a power of 2, and that has no more than `most`.
fn small_points(axes: usize, most: usize) -> impl Iterator<Item = Vec<Integer>> {
    let side = 1_usize << (most.ilog2() as usize / axes.max(1));
    let at = move |index: usize| (0..axes as u32).map(|axis| (index / side.pow(axis) % side).into()).collect();
    (0..side.pow(axes as u32)).map(at)
}
