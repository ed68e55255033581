//! From a position where a claim goes wrong to a small one where it does.

use super::attack::{Listing, Probe, Verdict};
use super::claim::ListClaim;
use super::evidence::{Evidence, ExactValues};
use super::subject::{ListSubject, Place, Point};
use crate::base::{Budget, Result, unless_out_of_reach};
use crate::rules::{Flow, Interpreter, Looping, Value};

/// What one probe gets on the way down.
const STEPS_PER_PROBE: u64 = 400_000;

/// Each value that is one step simpler, the largest steps first.
fn simpler(value: &Value) -> Vec<Value> {
    let Value::List(items) = value else {
        let number = value.small().unwrap_or(i64::MAX);
        let mut less = vec![0, 1, number / 16, number / 2, number - number / 4, number - 2, number - 1];
        less.retain(|&own| (0..number).contains(&own));
        less.dedup();
        return less.into_iter().map(Value::from).collect();
    };
    let with = |at: usize, skipped: usize, new: Option<Value>| {
        Value::List(items[..at].iter().cloned().chain(new).chain(items[at + skipped..].iter().cloned()).collect())
    };
    let length = items.len();
    let mut values = Vec::new();
    for skipped in [length / 2, 2, 1].into_iter().filter(|skipped| (1..=length).contains(skipped)) {
        values.extend((0..=length - skipped).step_by(skipped.div_ceil(2)).map(|at| with(at, skipped, None)));
    }
    // Some laws turn on which items are equal, so all are also lowered together.
    if let Some(numbers) =
        items.iter().map(Value::small).collect::<Option<Vec<i64>>>().filter(|all| all.iter().any(|&own| own > 1))
    {
        values.push(Value::List(numbers.iter().map(|number| (number + 1) / 2).collect()));
        values.push(Value::List(numbers.iter().map(|number| (number - 1).max(0)).collect()));
    }
    for (at, item) in items.iter().enumerate() {
        values.extend(simpler(item).into_iter().map(|new| with(at, 1, Some(new))));
    }
    values
}

/// Simplifies a point of the domain for as long as it stays wrong and the budget lasts.
pub(super) fn shrunk(
    subject: &ListSubject,
    mut point: Point,
    budget: &Budget,
    mut is_wrong: impl FnMut(&Point) -> Result<bool>,
) -> Result<Point> {
    let mut interpreter = Interpreter::new(&subject.rules, budget);
    let mut step = |point: &Point| {
        for axis in 0..point.len() {
            for value in simpler(&point[axis]) {
                budget.spend(value.weight() as u64 / 8)?;
                let mut smaller = point.clone();
                smaller[axis] = value;
                if subject.contains(&smaller, &mut interpreter)? && is_wrong(&smaller)? {
                    return Ok(Some(smaller));
                }
            }
        }
        Ok(None)
    };
    while let Some(smaller) = unless_out_of_reach(step(&point))?.flatten() {
        point = smaller;
    }
    Ok(point)
}

/// A point that search shows the claim to be wrong at, which joins the examples. Where the claim contradicts itself, it
/// is wrong there or at an option.
pub(super) fn exact_counterexample(
    claim: &ListClaim,
    contradiction: Point,
    evidence: &mut Evidence,
    values: &mut dyn ExactValues,
    budget: &Budget,
) -> Result<Option<Point>> {
    let (subject, inverse, half) = (evidence.subject, evidence.inverse.clone(), budget.share(50));
    let probe = Probe { subject, inverse: inverse.as_ref(), claim, listing: Listing::AllMoves };
    let contradicts =
        |point: &Point| Ok(matches!(probe.at(point, 0, &half.trial(STEPS_PER_PROBE))?, Verdict::Contradiction));
    let point = shrunk(subject, contradiction, &half, contradicts)?;
    let mut search = || -> Result<Option<Point>> {
        let mut points = vec![point.clone()];
        let (mut walker, mut reader) = (Interpreter::new(&subject.rules, budget), claim.reader(budget));
        if let (Some(inverse), Place::Inside(parts)) = (&inverse, subject.place(&point, &mut walker)?) {
            for part in &parts.0 {
                walker.moves(part.state.game, &part.state.arguments, Looping::ToTheEnd, |_, _, leaves| {
                    for (game, arguments, _) in leaves.parts() {
                        points.extend(subject.point_of(inverse, game, arguments, &mut reader.interpreter)?);
                    }
                    Ok(Flow::Next)
                })?;
            }
        }
        for point in points.into_iter().rev() {
            match evidence.add(point.clone(), values, budget)? {
                Some(truth) if !reader.agrees(&point, &truth)? => return Ok(Some(point)),
                _ => {}
            }
        }
        Ok(None)
    };
    match search() {
        Err(error) if error.is_in_rule() => Ok(None),
        outcome => Ok(unless_out_of_reach(outcome)?.flatten()),
    }
}
