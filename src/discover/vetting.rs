//! The tests of a law beyond its table. Each can show that the law is false, and none that it is true.

use super::candidates::Fact;
use super::points::{Beside, Trails, in_line_with_another, scattered_points, size_of};
use super::{Constants, Knowledge, Point, Probe, Sample, Subject, Values, probe};
use crate::base::{Budget, Integer, Result};
use crate::law::{About, Shared, Truth};
use crate::rules::Interpreter;

/// What one far position gets. Its long loops are only sampled.
const STEPS_TO_SAMPLE: u64 = 12_000;
/// What one position gets whose options should all be seen, and what all the lost ones near the table get.
const STEPS_TO_WALK: u64 = 600_000;
const STEPS_NEAR_THE_TABLE: u64 = 5_000_000;
const STEPS_PER_LANDMARK: u64 = 2_000_000;
/// For each lost position that is looked for near the table; the far ones get as much in all.
const STEPS_TO_FIND_A_POINT: u64 = 400;
/// More than all the tests of one law take.
pub(super) const STEPS_TO_VET: u64 = 60_000_000;
/// How many lost positions are usually followed on from the table, and at how many of the first the law is probed.
pub(super) const NEAR_POINTS: usize = 4000;
const PROBED_NEAR_POINTS: usize = 48;
const MOST_PROBED_FAR_POINTS: usize = 96;
/// A landmark is tested if that was complete at it and this far past it.
const DECISIVE_PAST: i64 = 2;

/// Why a law is false.
pub(super) enum Flaw {
    Wrong(Fact),
    /// It disagrees at this point with what it says of the options.
    Contradiction(Point),
}

pub(super) enum Outcome {
    Flawed(Flaw),
    /// `untested` is the least place where the rule may change, and at which no test was complete.
    Passed {
        untested: Option<Integer>,
    },
}

/// What is known to be true at positions of any size.
pub(super) enum Authority {
    /// That of a built-in game.
    Theorem,
    Law(About, Shared),
}

/// A law with what is needed to test it.
pub(super) struct Vetting<'a> {
    pub subject: &'a Subject,
    pub about: About,
    pub pattern: &'a Shared,
    /// The values of a table on which the law holds.
    pub table: &'a Sample,
    pub constants: &'a Constants,
    /// How many lost positions are followed on from the table.
    pub near_points: usize,
}

impl Authority {
    pub fn at(&self, subject: &Subject, point: &[Integer], interpreter: &mut Interpreter) -> Option<Truth> {
        let parts = subject.parts_at(point, interpreter).ok()??;
        match self {
            Authority::Theorem => subject.truth_by_theorem(&parts, &mut interpreter.meter),
            Authority::Law(about, pattern) => Some(Truth::given(*about, pattern.at(point, interpreter)?)),
        }
    }
}

impl Vetting<'_> {
    fn says(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<Truth> {
        self.subject.parts_at(point, interpreter).ok()??;
        Some(Truth::given(self.about, self.pattern.at(point, interpreter)?))
    }

    /// A point outside the game is complete, as there is nothing to test.
    fn probe_at(&self, point: &[Integer], steps: u64, budget: &Budget) -> Result<Probe> {
        let (subject, trial) = (self.subject, budget.trial(steps));
        let mut interpreter = Interpreter::new(&subject.rules, &trial);
        match subject.expanded(point, &mut interpreter) {
            Some(state) => probe(&Knowledge::of(self.about, subject, self.pattern), &subject.rules, &state, &trial),
            None if matches!(subject.parts_at(point, &mut interpreter), Ok(None)) => Ok(Probe::Complete),
            None => Ok(Probe::Partial),
        }
    }

    /// Probes points in turn, for as long as the budget lasts.
    fn contradiction<'p>(
        &self,
        points: impl IntoIterator<Item = &'p Point>,
        steps_each: u64,
        budget: &Budget,
    ) -> Result<Option<Point>> {
        for point in points.into_iter().take_while(|_| self.subject.has_own_options() && budget.steps_left() > 0) {
            if self.probe_at(point, steps_each, budget)? == Probe::Contradiction {
                return Ok(Some(point.clone()));
            }
        }
        Ok(None)
    }

    /// The quick test that every guess gets: a position of each size.
    pub fn contradiction_far_off(&self, budget: &Budget) -> Result<Option<Point>> {
        self.contradiction(&scattered_points(self.subject, self.table.side), STEPS_TO_SAMPLE, budget)
    }

    pub fn contradiction_among(&self, suspects: &[Point], budget: &Budget) -> Result<Option<Point>> {
        self.contradiction(suspects, STEPS_TO_WALK, budget)
    }

    /// The lost positions of some law just beyond the table, and those far beyond it.
    fn rare_points(&self, says: &dyn Fn(&[Integer], &mut Interpreter) -> Option<Truth>, budget: &Budget) -> RarePoints {
        let trails = Trails::of(self.table);
        let search = |find: &dyn Fn(super::points::IsLost) -> Vec<Point>| {
            let trial = budget.trial(STEPS_TO_FIND_A_POINT * self.near_points as u64);
            let mut interpreter = Interpreter::new(&self.subject.rules, &trial);
            find(&mut |point| {
                interpreter.meter.tick(16).ok()?;
                Some(says(point, &mut interpreter).is_some_and(|truth| truth.is_lost()))
            })
        };
        RarePoints {
            near: search(&|is_lost| trails.near(self.near_points, is_lost)),
            far: search(&|is_lost| trails.far(is_lost)),
        }
    }

    fn own_rare_points(&self, budget: &Budget) -> RarePoints {
        let mut rare = self.rare_points(&|point, interpreter| self.says(point, interpreter), budget);
        let marks = self.pattern.marks().into_iter().filter(|mark| *mark >= self.table.side.into());
        rare.far.extend(marks.flat_map(|mark| [vec![&mark - 1], vec![mark]]));
        rare.far.sort_by_cached_key(|point| size_of(point));
        rare
    }

    /// The smallest of many telling points at which the law differs from what is known to be true.
    pub fn against(&self, authority: &Authority, budget: &Budget) -> Result<Option<Fact>> {
        let subject = self.subject;
        let own = self.own_rare_points(budget);
        let true_ones = self.rare_points(&|point, interpreter| authority.at(subject, point, interpreter), budget);
        let landmarks = subject.points_at(&self.constants.landmarks_past(self.table.side));
        let scattered = scattered_points(subject, self.table.side);
        let mut points = [own.near, own.far, true_ones.near, true_ones.far, landmarks, scattered].concat();
        points.sort_by_cached_key(|point| size_of(point));
        let mut interpreter = Interpreter::new(&subject.rules, budget);
        for point in points {
            interpreter.meter.tick(16)?;
            let (said, truth) = (self.says(&point, &mut interpreter), authority.at(subject, &point, &mut interpreter));
            if let (Some(said), Some(truth)) = (said, truth)
                && !said.agrees_with(&truth)
            {
                return Ok(Some(Fact { point, truth }));
            }
        }
        Ok(None)
    }

    /// Tests a law where the rule may change, and at many of its own lost positions.
    pub fn thoroughly(&self, values: &mut dyn Values, budget: &Budget) -> Result<Outcome> {
        let mut untested = None;
        for landmark in self.constants.landmarks_past(self.table.side) {
            match self.at_landmark(&landmark, values, &budget.trial(STEPS_PER_LANDMARK))? {
                Outcome::Passed { untested: here } => untested = untested.or(here),
                flawed => return Ok(flawed),
            }
        }
        let contradiction = self.at_rare_points(budget)?;
        budget.spend(0)?;
        Ok(contradiction.map_or(Outcome::Passed { untested }, |point| Outcome::Flawed(Flaw::Contradiction(point))))
    }

    fn at_rare_points(&self, budget: &Budget) -> Result<Option<Point>> {
        let RarePoints { near, far } = self.own_rare_points(budget);
        let crowded = in_line_with_another(&near).take(PROBED_NEAR_POINTS / 4);
        let walked = crowded.chain(near.iter().take(PROBED_NEAR_POINTS)).chain(far.iter().take(PROBED_NEAR_POINTS / 4));
        if let Some(point) = self.contradiction(walked, STEPS_TO_WALK, &budget.trial(STEPS_NEAR_THE_TABLE))? {
            return Ok(Some(point));
        }
        let thinned = far.iter().step_by(far.len().div_ceil(MOST_PROBED_FAR_POINTS).max(1));
        self.contradiction(thinned, STEPS_TO_SAMPLE, budget)
    }

    fn at_landmark(&self, landmark: &Integer, values: &mut dyn Values, budget: &Budget) -> Result<Outcome> {
        let (mut is_complete, mut goes_on) = (true, false);
        for Beside { point, past } in self.subject.points_beside(landmark) {
            let is_decisive = (0..=DECISIVE_PAST).contains(&past);
            let steps = if is_decisive { STEPS_TO_WALK } else { STEPS_TO_SAMPLE };
            match self.probe_at(&point, steps, budget)? {
                Probe::Contradiction => return Ok(Outcome::Flawed(Flaw::Contradiction(point))),
                Probe::Partial if is_decisive && is_complete => match self.exactly(&point, values, budget)? {
                    Some(fact) if !self.agrees_with(&fact, budget) => return Ok(Outcome::Flawed(Flaw::Wrong(fact))),
                    fact => is_complete = fact.is_some(),
                },
                _ => {}
            }
            goes_on |= past > 0 && !self.subject.is_outside(&point, budget);
        }
        // A bound in `where` is a constant too, but no position lies past it.
        Ok(Outcome::Passed { untested: (goes_on && !is_complete).then(|| landmark.clone()) })
    }

    fn agrees_with(&self, fact: &Fact, budget: &Budget) -> bool {
        let budget = budget.to_finish(STEPS_TO_SAMPLE);
        let said = self.says(&fact.point, &mut Interpreter::new(&self.subject.rules, &budget));
        said.is_none_or(|said| said.agrees_with(&fact.truth))
    }

    /// The value at a point, if a short evaluation gives it.
    fn exactly(&self, point: &Point, values: &mut dyn Values, budget: &Budget) -> Result<Option<Fact>> {
        let (subject, trial) = (self.subject, budget.trial(STEPS_TO_WALK));
        let parts = subject.parts_at(point, &mut Interpreter::new(&subject.rules, &trial)).ok().flatten();
        let value = parts.and_then(|parts| values.value(subject, &parts, &trial).ok());
        budget.check_cancelled()?;
        Ok(value.map(|value| Fact { point: point.clone(), truth: Truth::Value(value) }))
    }
}

struct RarePoints {
    near: Vec<Point>,
    far: Vec<Point>,
}
