//! Exact values at points of a domain: many short lists, some long ones with tiny items, some short ones with large items.

use foldhash::HashSet;

use super::drawing::{Drawer, Shape};
use super::subject::{Inverse, ListSubject, Place, Point, Size};
use crate::base::{Budget, Cause, Error, Integer, Result};
use crate::discover::Values;
use crate::law::Truth;
use crate::rules::{Flow, Interpreter, Looping, Parts, Rules, Value};

/// The lengths that are drawn. Both parities stay among the long ones.
const LENGTHS: [usize; 23] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 22, 25, 28, 33, 40];
/// A domain with no point past so many lanes is taken to end there.
const SHORT_LANES: usize = 8;
/// Points are drawn so often at one spread before it grows by a third.
const DRAWS_PER_SPREAD: usize = 28;
/// Where larger items cost no more, they stop growing here.
const WIDEST_SPREAD: u64 = 1 << 12;
/// A lane that cannot grow ends after so many more draws in each round.
const DRAWS_AT_WIDEST: usize = 200;
/// What one point may take beyond twice what its lane has spent. No point takes more than a fifth of a round.
const FIRST_POINT_STEPS: u64 = 60_000;
const STEPS_PER_DRAW: u64 = 100;
/// A point that was given up counts so many times, which keeps the steps for lanes that yield.
const WEIGHT_OF_FAILURE: u64 = 2;

/// Exact values. None of them may come from a law.
pub(crate) trait ExactValues {
    fn value(&mut self, parts: &Parts, is_misere: bool, budget: &Budget) -> Result<Integer>;

    /// Runs work on the values of other rules.
    fn with_rules(&mut self, rules: &Rules, budget: &Budget, work: &mut dyn FnMut(&mut dyn Values));
}

pub(super) struct Example {
    pub point: Point,
    pub truth: Truth,
    pub size: Size,
    /// In a tree, the truth of each subtree as a position of its own.
    pub subtrees: Option<Vec<Truth>>,
}

/// The points of one length. All lanes get the same steps, so short lists get far larger items.
struct Lane {
    shape: Shape,
    draws: usize,
    spent: u64,
    has_yielded: bool,
    has_failed: bool,
}

pub(super) struct Evidence<'s> {
    pub subject: &'s ListSubject,
    pub drawer: Drawer<'s>,
    pub examples: Vec<Example>,
    pub inverse: Option<Inverse>,
    /// A cycle of play inside the domain, where no position has a value.
    pub cycle: Option<Error>,
    /// The first error of the rule, and at how many points there was one. Such points have no value to speak of.
    pub rule_error: Option<Error>,
    pub rule_errors: usize,
    /// Whether a guess has been tested on more examples than it was made from.
    pub has_confirmed: bool,
    seen: HashSet<Point>,
    lanes: Vec<Lane>,
}

impl<'s> Evidence<'s> {
    pub fn new(subject: &'s ListSubject, longest: usize, budget: &Budget) -> Result<Evidence<'s>> {
        let lane = |&length: &usize| Lane {
            shape: Shape { length, spread: 2 },
            draws: 0,
            spent: 0,
            has_yielded: false,
            has_failed: false,
        };
        Ok(Evidence {
            subject,
            drawer: Drawer::new(subject, budget)?,
            examples: Vec::new(),
            inverse: None,
            cycle: None,
            rule_error: None,
            rule_errors: 0,
            has_confirmed: false,
            seen: HashSet::default(),
            lanes: LENGTHS.iter().filter(|&&length| length <= longest).map(lane).collect(),
        })
    }

    /// Adds what so many steps give, and leaves the examples in order of size.
    pub fn extend(&mut self, steps: u64, values: &mut dyn ExactValues, budget: &Budget) -> Result<()> {
        let (round, widest) = (budget.trial(steps), self.drawer.widest_spread().min(WIDEST_SPREAD));
        self.lanes.iter_mut().filter(|lane| lane.shape.spread >= widest).for_each(|lane| lane.draws = 0);
        while round.steps_left() > 0 && self.cycle.is_none() && round.check().is_ok() {
            let Some(index) = self.next_lane(widest) else { break };
            let allowed = (FIRST_POINT_STEPS + 2 * self.lanes[index].spent).min(steps / 5);
            let trial = round.trial(allowed);
            let outcome =
                trial.spend(STEPS_PER_DRAW).and_then(|()| self.add_drawn(self.lanes[index].shape, values, &trial));
            let lane = &mut self.lanes[index];
            match outcome {
                Ok(is_added) => {
                    lane.has_yielded |= is_added;
                    lane.spent += trial.steps_spent();
                    lane.draws += 1;
                }
                Err(error) if error.is_out_of_reach() => {
                    lane.has_failed = true;
                    lane.spent += WEIGHT_OF_FAILURE * allowed;
                    // A loop that is refused at once has cost nothing, and would be drawn for ever.
                    round.spend(STEPS_PER_DRAW).ok();
                    if trial.steps_spent() < allowed / 2 {
                        lane.spent += steps / 20;
                    }
                }
                Err(error) => return Err(error),
            }
            if lane.draws >= DRAWS_PER_SPREAD && lane.shape.spread < widest {
                let spread = lane.shape.spread;
                (lane.shape.spread, lane.draws) = ((spread + (spread / 3).max(1)).min(widest), 0);
            }
            if self.inverse.is_none() && self.examples.len().is_multiple_of(64) {
                self.find_inverse(budget);
            }
        }
        self.find_inverse(budget);
        log::info!(
            "{}: {} positions are known after {} more steps",
            self.subject.text,
            self.examples.len(),
            round.steps_spent()
        );
        self.examples.sort_by(|a, b| (a.size, &a.point).cmp(&(b.size, &b.point)));
        budget.check_cancelled()
    }

    fn find_inverse(&mut self, budget: &Budget) {
        let points = self.examples.iter().rev().take(64).map(|example| &example.point);
        let finishing = budget.to_finish(FIRST_POINT_STEPS);
        self.inverse = self.subject.inverse(points, &mut Interpreter::new(&self.subject.rules, &finishing));
    }

    /// The one that has spent least. A lane waits while a shorter one has only failed.
    fn next_lane(&self, widest: u64) -> Option<usize> {
        let stuck = self.lanes.iter().position(|lane| lane.has_failed && !lane.has_yielded);
        let open = 0..stuck.map_or(self.lanes.len(), |stuck| stuck + 1);
        let is_done = |lane: &Lane| lane.shape.spread >= widest && lane.draws >= DRAWS_AT_WIDEST;
        open.filter(|&index| !is_done(&self.lanes[index])).min_by_key(|&index| self.lanes[index].spent)
    }

    fn add_drawn(&mut self, shape: Shape, values: &mut dyn ExactValues, budget: &Budget) -> Result<bool> {
        let subject = self.subject;
        let Some(point) = self.drawer.draw(shape, &mut Interpreter::new(&subject.rules, budget))? else {
            return Ok(false);
        };
        let is_new = !self.seen.contains(&point);
        let Some(truth) = self.add(point.clone(), values, budget)? else { return Ok(false) };
        // Lost positions are rare among large ones, and say most.
        if is_new
            && !truth.is_lost()
            && self.drawer.rng.bool()
            && let Some(lost) = self.lost_option(&point, values, budget)?
        {
            self.add(lost, values, budget)?;
        }
        Ok(true)
    }

    /// The truth at a point of the domain, which becomes an example. `None` if it has none.
    pub fn add(&mut self, point: Point, values: &mut dyn ExactValues, budget: &Budget) -> Result<Option<Truth>> {
        let is_new = !self.seen.contains(&point);
        let truth = match truth_at(self.subject, &point, values, budget) {
            Ok(Some(truth)) => truth,
            Ok(None) => return Ok(None),
            Err(error) if error.cause() == Cause::Cycle => {
                self.cycle = Some(error);
                return Ok(None);
            }
            Err(error) if error.cause() == Cause::Input => {
                self.rule_errors += usize::from(self.seen.insert(point));
                self.rule_error.get_or_insert(error);
                return Ok(None);
            }
            Err(error) => return Err(error),
        };
        if is_new {
            let subtrees = self.subtrees(&point, values, budget)?;
            self.seen.insert(point.clone());
            self.examples.push(Example { size: Size::of(&point), point, truth: truth.clone(), subtrees });
        }
        Ok(Some(truth))
    }

    fn subtrees(&self, point: &Point, values: &mut dyn ExactValues, budget: &Budget) -> Result<Option<Vec<Truth>>> {
        let Some(axis) = self.subject.tree() else { return Ok(None) };
        let mut truths = Vec::new();
        for subtree in point[axis].items() {
            let mut own = point.clone();
            own[axis] = subtree.clone();
            match truth_at(self.subject, &own, values, budget) {
                Ok(Some(truth)) => truths.push(truth),
                Err(error) if !matches!(error.cause(), Cause::Input | Cause::Cycle) => return Err(error),
                _ => return Ok(None),
            }
        }
        Ok(Some(truths))
    }

    fn lost_option(&self, point: &[Value], values: &mut dyn ExactValues, budget: &Budget) -> Result<Option<Point>> {
        let (subject, Some(inverse)) = (self.subject, &self.inverse) else { return Ok(None) };
        let (mut walker, mut reader) =
            (Interpreter::new(&subject.rules, budget), Interpreter::new(&subject.rules, budget));
        let Place::Inside(Parts(parts)) = subject.place(point, &mut reader)? else { return Ok(None) };
        let [part] = &parts[..] else { return Ok(None) };
        let mut found = None;
        walker.moves(part.state.game, &part.state.arguments, Looping::MayStop, |_, _, leaves| {
            let (Some((game, arguments, _)), 1) = (leaves.parts().next(), leaves.parts().len()) else {
                return Ok(Flow::Next);
            };
            if values.value(&leaves.to_parts(), subject.is_misere(), budget)?.is_zero() {
                found = subject.point_of(inverse, game, arguments, &mut reader)?;
            }
            Ok(if found.is_some() { Flow::Stop } else { Flow::Next })
        })?;
        Ok(found)
    }

    /// Whether some point took more steps than it was given.
    pub fn has_given_up(&self) -> bool {
        self.lanes.iter().any(|lane| lane.has_failed)
    }

    /// Whether the domain is so small that the examples seem to be all of it.
    pub fn is_exhausted(&self) -> bool {
        let longest = self.lanes.iter().rposition(|lane| lane.has_yielded);
        let is_bounded = self.drawer.widest_spread() <= WIDEST_SPREAD && longest.is_some_and(|lane| lane < SHORT_LANES);
        is_bounded && !self.has_given_up() && self.examples.len() < DRAWS_AT_WIDEST
    }

    pub fn has_empty_list(&self, point: &[Value]) -> bool {
        self.subject.flat_lists().next().is_some_and(|axis| point[axis].items().is_empty())
    }

    /// What holds wherever the first list is empty, if that is always the same. Folds fail there, so it is a case apart.
    pub fn truth_of_empty(&self) -> Option<Truth> {
        let mut truths =
            self.examples.iter().filter(|example| self.has_empty_list(&example.point)).map(|own| &own.truth);
        truths.next().filter(|first| truths.all(|truth| truth == *first)).cloned()
    }

    /// The longest list, and the largest number, of any example.
    pub fn extent(&self) -> Size {
        let mut extent = Size::default();
        for example in &self.examples {
            extent.length = extent.length.max(example.size.length);
            extent.largest = extent.largest.max(example.size.largest);
        }
        extent
    }
}

/// `None` outside the game.
pub(super) fn truth_at(
    subject: &ListSubject,
    point: &[Value],
    values: &mut dyn ExactValues,
    budget: &Budget,
) -> Result<Option<Truth>> {
    let place = subject.place(point, &mut Interpreter::new(&subject.rules, budget))?;
    Ok(match place {
        Place::Outside => None,
        Place::WonAtOnce => Some(Truth::Won),
        Place::Inside(parts) => Some(Truth::Value(values.value(&parts, subject.is_misere(), budget)?)),
    })
}
