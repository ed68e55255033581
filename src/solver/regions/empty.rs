//! Refusing a question about a game that has no position at all, of which anything would be true.

use super::Grid;
use crate::answer::point;
use crate::base::message::LawText;
use crate::base::{Budget, Error, Integer, Result, unless_out_of_reach};
use crate::classics;
use crate::discover::{Constants, Subject, scattered_points};
use crate::proof::has_position;
use crate::rules::{Interpreter, Position, Rules, Stray, Value, abridged};

/// So many of the smallest points are tried, before automata are asked.
const SMALL_POINTS: usize = 1 << 12;
/// What each of the ways to find a position gets.
const STEPS: u64 = 5_000_000;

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
    /// An error or a limit leaves it open, and is met again by the question itself.
    fn are_all_outside(&mut self, points: impl IntoIterator<Item = Vec<Integer>>) -> bool {
        let (trial, whole) = (self.budget.trial(STEPS), self.grid.query.whole());
        let mut interpreter = Interpreter::new(self.rules, &trial);
        interpreter.admits_instant = self.admitting == Admitting::All;
        points.into_iter().all(|point| {
            interpreter.enter(&point.into_iter().map(Value::Int).collect::<Vec<_>>(), self.grid.query.slots);
            let Ok(Err(stray)) = interpreter.meter.tick(16).and_then(|()| interpreter.parts(&whole)) else {
                return false;
            };
            if self.stray.as_ref().is_none_or(|known| known.state.arguments.iter().any(Value::has_negative)) {
                self.stray = Some(stray);
            }
            true
        })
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
    let axes = || grid.axes.iter();
    let corners = [axes().map(|axis| axis.from.clone()).collect(), axes().map(|axis| axis.to.clone()).collect()];
    if !seeker.are_all_outside(corners) || !seeker.are_all_outside(small_points(grid.axes.len())) {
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
            if !seeker.are_all_outside(landmarks.into_iter().chain(scattered_points(&subject, 0)).chain(cells)) {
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

/// Those of the largest cube at the origin that has no more than `SMALL_POINTS`.
fn small_points(axes: usize) -> impl Iterator<Item = Vec<Integer>> {
    let fits = |side: &usize| side.checked_pow(axes as u32).is_some_and(|points| points <= SMALL_POINTS);
    let side = (1..=SMALL_POINTS).take_while(fits).last().unwrap_or(1);
    let at = move |index: usize| (0..axes as u32).map(|axis| (index / side.pow(axis) % side).into()).collect();
    (0..side.pow(axes as u32)).map(at)
}
