//! Holding a law against the rule at single positions, however far beyond any table they lie.

use fastrand::Rng;

use super::findings::Knowledge;
use super::subject::{Subject, arguments_at};
use crate::base::unless_out_of_reach;
use crate::base::{Budget, Integer, Result, mex};
use crate::law::{About, Claim, Closed, Period, Sample, Shared};
use crate::rules::program::{Clause, Comparison, Expr, Line, Operator};
use crate::rules::{Flow, Interpreter, Rules, State};

/// The moves that are tried at each end of a long range, and between its ends.
const PROBES: i64 = 48;
/// A longer range is only probed.
const LONGEST_WALKED: i64 = 2000;
const STEPS_PER_POSITION: u64 = 30_000;
const STEPS_PER_LAW: u64 = 400_000;
const CONTINUED_HEAPS: usize = 512;

/// A line whose first clause runs over more than `most` numbers.
pub(super) struct LongLine<'r> {
    line: &'r Line,
    slot: usize,
    pub ends: [Integer; 2],
}

impl<'r> LongLine<'r> {
    pub fn new(line: &'r Line, state: &State, most: i64, interpreter: &mut Interpreter) -> Option<LongLine<'r>> {
        let Some(Clause::Range(slot, low, high)) = line.clauses.first() else { return None };
        interpreter.enter(&state.arguments, interpreter.rules.game(state.game).slots);
        let ends = [interpreter.integer(low).ok()?, interpreter.integer(high).ok()?];
        (&ends[1] - &ends[0] > most.into()).then_some(LongLine { line, slot: *slot, ends })
    }

    pub fn at(&self, number: &Integer) -> Line {
        self.line.pinned(&[(self.slot, number.clone())])
    }

    /// Numbers spread evenly from one end to the other.
    pub fn spread(&self) -> impl Iterator<Item = Integer> {
        let [low, high] = &self.ends;
        (0..=PROBES).map(move |step| low + ((high - low) * step).div_rem_floor(&PROBES.into()).0)
    }

    pub fn probes(&self) -> impl Iterator<Item = Integer> {
        (1..PROBES).flat_map(|step| [&self.ends[0] + step, &self.ends[1] - step]).chain(self.spread())
    }
}

/// What the laws say of some options of a position, and whether those are all.
pub(super) fn options(
    knowledge: &Knowledge,
    rules: &Rules,
    state: &State,
    budget: &Budget,
) -> Result<(Vec<Integer>, bool)> {
    let (mut walker, mut reader) = (Interpreter::new(rules, budget), Interpreter::new(rules, budget));
    let (mut values, mut are_all) = (Vec::new(), true);
    for line in rules.game(state.game).lines() {
        let long = LongLine::new(line, state, LONGEST_WALKED, &mut walker);
        let lines = long
            .as_ref()
            .map_or_else(|| vec![line.clone()], |long| long.probes().map(|number| long.at(&number)).collect());
        let walked = walker.moves_by(&lines, (state.game, &state.arguments), true, |walker, _, leaves| {
            let value = knowledge.after(leaves, &mut reader);
            are_all &= value.is_some();
            values.extend(value);
            walker.meter.tick(8).map(|()| Flow::Next)
        });
        // An error in the rule so far out is no more than a limit to what can be tested.
        are_all &= long.is_none() && walked.is_ok();
    }
    Ok((values, are_all && budget.spend(0).is_ok()))
}

/// Whether the laws disagree at a position with what they say of its options.
pub(super) fn contradicts(knowledge: &Knowledge, rules: &Rules, state: &State, budget: &Budget) -> Result<bool> {
    let Some(own) = knowledge.at(state.game, &state.arguments, &mut Interpreter::new(rules, budget)) else {
        return Ok(false);
    };
    let (mut values, are_all) = options(knowledge, rules, state, &budget.trial(STEPS_PER_POSITION))?;
    budget.check_cancelled()?;
    if knowledge.about == About::Outcomes {
        let is_won = values.iter().any(Integer::is_zero);
        return Ok(if own.is_zero() { is_won } else { are_all && !is_won });
    }
    values.retain(|value| *value <= own);
    values.sort_unstable();
    values.dedup();
    Ok(own.is_negative() || values.last() == Some(&own) || are_all && own != values.len().into())
}

/// Points of all sizes from `side` to beyond 10^18, and around the rule's largest number.
fn far_points(subject: &Subject, side: usize, largest: &Integer) -> Vec<Vec<Integer>> {
    let mut rng = Rng::with_seed(0);
    let sizes = (side.max(2).ilog2()..62).map(|bits| Integer::small(1 << bits));
    let sizes: Vec<Integer> = [largest.clone(), largest * 2].into_iter().chain(sizes).collect();
    let mut point = |size: &Integer| {
        let lead = rng.usize(..subject.axes.len());
        let mut axis = |(axis, &from): (usize, &usize)| {
            let spread = Integer::from(rng.u64(..size.to_u64().unwrap_or(u64::MAX).max(1)));
            Integer::from(from)
                + if axis == lead || rng.bool() {
                    size + spread
                } else {
                    &spread >> rng.usize(..size.bit_length().max(1))
                }
        };
        subject.from.iter().enumerate().map(&mut axis).collect()
    };
    sizes.iter().map(&mut point).collect()
}

/// A position beyond the table at which a law of one game contradicts itself.
pub(super) fn contradiction(
    knowledge: &Knowledge,
    side: usize,
    largest: &Integer,
    budget: &Budget,
) -> Result<Option<State>> {
    let subject = &knowledge.laws[0].0;
    let Some(slice) = subject.played() else { return Ok(None) };
    let points = far_points(subject, side, largest);
    let each = budget.trial(STEPS_PER_LAW / points.len() as u64).steps_left();
    for point in points {
        let (state, trial) = (State { game: slice.game, arguments: arguments_at(slice, &point) }, budget.trial(each));
        let is_inside = Interpreter::new(&subject.rules, &trial).admits(state.game, &state.arguments);
        if is_inside.unwrap_or(false) && contradicts(knowledge, &subject.rules, &state, &trial)? {
            return Ok(Some(state));
        }
    }
    Ok(None)
}

/// Whether two patterns give the same at points far beyond the table.
pub(super) fn agree([a, b]: [&Shared; 2], subject: &Subject, largest: &Integer, budget: &Budget) -> bool {
    let mut interpreter = Interpreter::new(&subject.rules, budget);
    far_points(subject, 2, largest).iter().all(|point| {
        let is_inside = |slice| {
            interpreter
                .admits(subject.slice.as_ref().map_or(0, |own| own.game), &arguments_at(slice, point))
                .unwrap_or(false)
        };
        !subject.slice.as_ref().is_none_or(is_inside) || a.at(point, &mut interpreter) == b.at(point, &mut interpreter)
    })
}

/// A formula on one axis that is right below `from`, continued by the period of the values that follow it.
pub(super) fn continued(knowledge: &Knowledge, from: &Integer, budget: &Budget) -> Result<Option<Shared>> {
    let (subject, pattern) = &knowledge.laws[0];
    let (Some(slice), Some(Claim::Formula(before))) = (subject.played(), pattern.claim(budget)?) else {
        return Ok(None);
    };
    let (rules, trial) = (&subject.rules, budget.trial(8 * STEPS_PER_LAW));
    let (mut walker, mut reader) = (Interpreter::new(rules, &trial), Interpreter::new(rules, &trial));
    let mut values: Vec<u64> = Vec::new();
    while values.len() < CONTINUED_HEAPS {
        let (arguments, mut options) = (arguments_at(slice, &[from + values.len() as i64]), Vec::new());
        let walked = walker.moves(slice.game, &arguments, false, |_, _, leaves| {
            let mut value = |(game, arguments, _)| match &subject.point_of(game, arguments)?[0] - from {
                past if past.is_negative() => knowledge.at(game, arguments, &mut reader)?.to_u64(),
                past => values.get(past.to_usize()?).copied(),
            };
            let option =
                leaves.parts().filter(|part| part.2.is_odd()).try_fold(0, |xor, part| Some(xor ^ value(part)?));
            options.extend(option);
            Ok(if option.is_some() { Flow::Next } else { Flow::Stop })
        });
        if unless_out_of_reach(walked)? != Some(Flow::Next) {
            return Ok(None);
        }
        values.push(if knowledge.about == About::Values { mex(&options) } else { mex(&options).min(1) });
    }
    let sample = Sample {
        about: About::Values,
        axes: 1,
        side: values.len(),
        cells: values.iter().map(|&value| value as u32).collect(),
    };
    let period = Period::fitted(&if knowledge.about == About::Values { sample } else { sample.outcomes() });
    Ok(period.map(|period| {
        let after = period.expression(&[Expr::local(0).by(Operator::Subtract, from.clone())]);
        let is_before = Expr::local(0).compared(Comparison::Less, Expr::literal(from.clone()));
        std::sync::Arc::new(Closed::new(is_before.choosing(before.expr, after)).called("cases")) as Shared
    }))
}
