//! Testing a claim far beyond exact search: at a position it must agree with what it says of the options.

use foldhash::HashSet;

use super::claim::{ListClaim, Reader};
use super::drawing::Shape;
use super::evidence::Evidence;
use super::guided::GuidedWalk;
use super::subject::{Inverse, ListSubject, Place, Point, Size};
use crate::base::{Budget, Cause, Integer, Result, Rng, unless_out_of_reach};
use crate::law::{About, Truth};
use crate::rules::{Flow, Interpreter, Move, Parts, State, Value};

/// Lengths and spreads that exact search seldom reaches, but where all moves can be listed; and then huge ones.
const LISTED: [(usize, u64); 16] = [
    (2, 60),
    (3, 24),
    (4, 16),
    (5, 12),
    (6, 9),
    (7, 16),
    (8, 5),
    (11, 4),
    (3, 100),
    (16, 3),
    (1, 700),
    (2, 300),
    (9, 40),
    (21, 6),
    (34, 2),
    (4, 70),
];
const HUGE: [(usize, u64); 5] = [(1, 1 << 30), (2, 1 << 30), (5, 1 << 20), (30, 1 << 30), (90, 1000)];
/// What one position gets, unless it is there to test a number of the rule.
const STEPS_PER_POSITION: u64 = 150_000;
const STEPS_PER_LANDMARK: u64 = 6_000_000;
/// So many of the rule's largest numbers are tested, each at so many positions.
const MOST_LANDMARKS: usize = 4;
const POSITIONS_PER_LANDMARK: usize = 4;
/// Play is followed from each position for so many moves, through those that are said to be lost.
const MOVES_FOLLOWED: usize = 3;
/// In a huge position, a loop of more numbers than this is only sampled.
const LONGEST_LISTED_LOOP: i64 = 4;

#[derive(Default)]
pub(super) struct Attack {
    /// Where the claim disagrees with itself, or has no value.
    pub contradiction: Option<Point>,
    /// How many positions agreed with all their options, and the longest list and the largest number among them.
    pub confirmed: usize,
    pub extent: Size,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Listing {
    AllMoves,
    SomeMoves,
}

pub(crate) enum Verdict {
    Contradiction,
    /// With an option to go on from.
    Agrees {
        is_whole: bool,
        next: Option<Point>,
    },
}

/// Uses up the budget, unless it finds a contradiction.
pub(super) fn attack(claim: &ListClaim, evidence: &mut Evidence, longest: usize, budget: &Budget) -> Result<Attack> {
    let mut attack = Attack::default();
    for size in largest_sizes(evidence) {
        attack.at_number(size, claim, evidence, budget)?;
    }
    for shape in landmarks(evidence).into_iter().filter(|shape| shape.length <= longest) {
        let trial = budget.to_finish(STEPS_PER_LANDMARK);
        for _ in 0..POSITIONS_PER_LANDMARK {
            attack.play_from(shape, Listing::AllMoves, claim, evidence, &trial)?;
        }
    }
    let listed = LISTED.map(|shape| (shape, Listing::AllMoves));
    let plan = listed.into_iter().chain(HUGE.map(|shape| (shape, Listing::SomeMoves)));
    for ((length, spread), listing) in plan.cycle() {
        if attack.contradiction.is_some() || budget.spend(STEPS_PER_POSITION / 100).is_err() {
            break;
        }
        let length = (length + evidence.drawer.rng.usize(..=length / 3)).min(longest);
        attack.play_from(Shape { length, spread }, listing, claim, evidence, &budget.trial(STEPS_PER_POSITION))?;
    }
    budget.check_cancelled().map(|()| attack)
}

fn largest_sizes(evidence: &Evidence) -> Vec<i64> {
    evidence.subject.numbers.sizes.iter().rev().take(MOST_LANDMARKS).copied().filter(|&size| size > 4).collect()
}

/// The shapes just past the rule's largest numbers.
fn landmarks(evidence: &Evidence) -> Vec<Shape> {
    let (numbers, extent) = (&evidence.subject.numbers, evidence.extent());
    let mut shapes = Vec::new();
    for size in largest_sizes(evidence) {
        let spread = size.unsigned_abs().saturating_mul(3);
        shapes.extend([1, 2, 3].map(|length| Shape { length, spread }));
    }
    for &length in numbers.lengths.iter().rev().take(MOST_LANDMARKS) {
        if (extent.length as i64 / 2..STEPS_PER_LANDMARK.isqrt() as i64).contains(&length) {
            shapes.extend((0..3).map(|past| Shape { length: length as usize + past, spread: 3 }));
        }
    }
    shapes
}

impl Attack {
    /// A rule may change at one number alone, which no drawing would hit.
    fn at_number(&mut self, number: i64, claim: &ListClaim, evidence: &mut Evidence, budget: &Budget) -> Result<()> {
        let (subject, trial) = (evidence.subject, budget.to_finish(2 * STEPS_PER_LANDMARK));
        let mut interpreter = Interpreter::new(&subject.rules, &trial);
        for (length, past) in [(1, 0), (1, 1), (2, 0), (3, 0), (2, 1)] {
            let mut point = evidence.drawer.any(Shape { length, spread: 3 });
            for axis in subject.flat_lists() {
                let others = point[axis].items().iter().skip(1).cloned();
                point[axis] = Value::List(others.chain([number.saturating_add(past).into()]).collect());
            }
            let probe = Probe { subject, inverse: evidence.inverse.as_ref(), claim, listing: Listing::AllMoves };
            if self.contradiction.is_none()
                && unless_out_of_reach(subject.contains(&point, &mut interpreter))? == Some(true)
                && let Verdict::Contradiction = probe.at(&point, 0, &trial)?
            {
                self.contradiction = Some(point);
            }
        }
        Ok(())
    }

    fn play_from(
        &mut self,
        shape: Shape,
        listing: Listing,
        claim: &ListClaim,
        evidence: &mut Evidence,
        budget: &Budget,
    ) -> Result<()> {
        let subject = evidence.subject;
        let drawn = evidence.drawer.draw(shape, &mut Interpreter::new(&subject.rules, budget));
        let mut next = unless_out_of_reach(drawn)?.flatten();
        for _ in 0..=MOVES_FOLLOWED {
            let Some(point) = next.take().filter(|_| self.contradiction.is_none()) else { break };
            let probe = Probe { subject, inverse: evidence.inverse.as_ref(), claim, listing };
            match probe.at(&point, evidence.drawer.rng.u64(..), budget)? {
                Verdict::Contradiction => self.contradiction = Some(point),
                Verdict::Agrees { is_whole, next: option } => {
                    if is_whole {
                        let size = Size::of(&point);
                        self.confirmed += 1;
                        self.extent.length = self.extent.length.max(size.length);
                        self.extent.largest = self.extent.largest.max(size.largest);
                    }
                    next = option;
                }
            }
        }
        Ok(())
    }
}

pub(crate) struct Probe<'p> {
    pub subject: &'p ListSubject,
    pub inverse: Option<&'p Inverse>,
    pub claim: &'p ListClaim,
    pub listing: Listing,
}

/// What a claim says of the options of one position.
struct Options {
    values: HashSet<Integer>,
    count: usize,
    are_all_known: bool,
    /// One that is said to be lost if there is any, and otherwise a random one.
    next: Option<State>,
}

impl Probe<'_> {
    pub fn at(&self, point: &[Value], seed: u64, budget: &Budget) -> Result<Verdict> {
        const UNTESTED: Verdict = Verdict::Agrees { is_whole: false, next: None };
        let mut reader = self.claim.reader(budget);
        let Ok(place) = self.subject.place(point, &mut reader.interpreter) else {
            return budget.check_cancelled().map(|()| UNTESTED);
        };
        let said = match (&place, reader.said(point)) {
            (Place::Outside, _) => return Ok(UNTESTED),
            (Place::WonAtOnce, _) if self.claim.about == About::Values => return Ok(UNTESTED),
            (_, Err(error)) if error.cause() == Cause::Input => return Ok(Verdict::Contradiction),
            (_, Err(_)) => return budget.check_cancelled().map(|()| UNTESTED),
            (_, Ok(said)) => said,
        };
        let (state, inverse) = match (place, self.inverse) {
            (Place::WonAtOnce, _) if said.is_lost() => return Ok(Verdict::Contradiction),
            (Place::Inside(Parts(mut parts)), Some(inverse)) if parts.len() == 1 && parts[0].copies == Integer::ONE => {
                (parts.swap_remove(0).state, inverse)
            }
            _ => return Ok(UNTESTED),
        };
        let options = self.options(&state, inverse, &mut reader, seed, budget)?;
        let is_wrong = match &said {
            Truth::Value(value) if value.is_negative() || options.values.contains(value) => true,
            _ if !options.are_all_known => false,
            _ if options.count == 0 && self.subject.is_misere() => !said.agrees_with(&Truth::Value(Integer::ONE)),
            Truth::Value(value) => Integer::from(options.values.iter().filter(|own| *own < value).count()) != *value,
            Truth::Won => !options.values.contains(&Integer::ZERO),
        };
        if is_wrong {
            return Ok(Verdict::Contradiction);
        }
        let next = options.next.and_then(|next| {
            self.subject.point_of(inverse, next.game, &next.arguments, &mut reader.interpreter).ok().flatten()
        });
        let has_winning_move = said == Truth::Won && options.values.contains(&Integer::ZERO);
        Ok(Verdict::Agrees { is_whole: options.are_all_known || has_winning_move, next })
    }

    fn options(
        &self,
        state: &State,
        inverse: &Inverse,
        reader: &mut Reader,
        seed: u64,
        budget: &Budget,
    ) -> Result<Options> {
        let mut options = Options { values: HashSet::default(), count: 0, are_all_known: true, next: None };
        let (mut rng, mut choices) = (Rng::with_seed(seed), Rng::with_seed(!seed));
        let mut visit = |_: &mut Interpreter, _: &_, leaves: &Move| {
            options.count += 1;
            let Some(said) = reader.said_of(leaves, self.subject, inverse)? else {
                options.are_all_known = false;
                return Ok(Flow::Next);
            };
            let has_lost = options.values.contains(&Integer::ZERO);
            if !has_lost && (said.is_lost() || rng.usize(..options.count) == 0) {
                options.next = leaves.to_parts().0.pop().map(|part| part.state);
            }
            options.values.extend(said.value());
            Ok(Flow::Next)
        };
        let mut guide = |low: &Integer, high: &Integer| {
            let length = (high - low).to_i64().unwrap_or(i64::MAX);
            let mut between = || low + choices.i64(0..=length);
            let is_sampled = self.listing == Listing::SomeMoves && length > LONGEST_LISTED_LOOP;
            is_sampled.then(|| vec![between(), high.clone(), low.clone(), low + 1, high - 1, between()])
        };
        let mut interpreter = Interpreter::new(&self.subject.rules, budget);
        let mut walk = GuidedWalk { state, interpreter: &mut interpreter, guide: &mut guide, is_whole: true };
        let is_whole = walk.run(&mut visit).is_ok() && walk.is_whole;
        budget.check_cancelled()?;
        Ok(Options { are_all_known: options.are_all_known && is_whole, ..options })
    }
}
