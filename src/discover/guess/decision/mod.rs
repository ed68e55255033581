//! Formulas with cases, put together from a vocabulary. Each is fitted to a few points, and the points at which it is
//! then wrong join those.

mod lanes;
mod parts;
mod tree;

use indexmap::IndexSet;

use self::lanes::{LANES, Set};
use self::parts::{Leaf, Parts};
use self::tree::Grower;
use super::observations::{Observations, UNDEFINED, combined};
use super::vocabulary::{Phrase, Vocabulary};
use crate::base::Result;
use crate::law::About;
use crate::rules::Interpreter;
use crate::rules::program::{Expr, Operator};

/// A true law is reached in a few rounds, while a false one gains a case in each.
const MOST_ROUNDS: usize = 6;
const MISTAKES_PER_ROUND: usize = 24;
/// Exceptions are the rule at the first few values of an axis.
const EDGE: i64 = 3;
/// With fewer points, too many formulas fit.
const LEAST_POINTS: usize = 48;

/// A formula that gives every observation from some least values of the axes on.
pub(crate) struct Fit {
    pub formula: Expr,
    /// `None` if it gives them all.
    pub from: Option<Vec<usize>>,
}

/// Fits the points away from the edges first, since exceptions hide which tests tell the most.
pub(crate) fn fit(all: &Observations, vocabulary: &Vocabulary, interpreter: &mut Interpreter) -> Result<Option<Fit>> {
    if all.answers.len() < LEAST_POINTS {
        return Ok(None);
    }
    let all = all.shuffled();
    let least: Vec<i64> = all.axes.iter().map(|axis| axis.iter().copied().min().unwrap_or(0)).collect();
    // A short axis cannot spare as many values.
    let edge = |(axis, &least): (&Vec<i64>, &i64)| {
        Some(EDGE.min((axis.iter().max().unwrap_or(&0) - least) / 4)).filter(|&edge| edge > least).unwrap_or(0)
    };
    let mut from: Vec<i64> = all.axes.iter().zip(&least).map(edge).collect();
    let past = |from: &[i64]| {
        all.picked(all.rows().filter(|&row| all.axes.iter().zip(from).all(|(at, from)| at[row] >= *from)))
    };
    let inner = past(&from);
    if inner.answers.len() < LEAST_POINTS {
        return Ok(None);
    }
    let Some(formula) = refined(&inner, vocabulary, None, interpreter)? else { return Ok(None) };
    if let Some(formula) = refined(&all, vocabulary, Some(&formula), interpreter)? {
        return Ok(Some(Fit { formula: formula.expr, from: None }));
    }
    for axis in 0..from.len() {
        while from[axis] > 0 {
            from[axis] -= 1;
            if !past(&from).mistakes(&formula.expr, 1, interpreter)?.is_empty() {
                from[axis] += 1;
                break;
            }
        }
    }
    Ok(Some(Fit { formula: formula.expr, from: Some(from.into_iter().map(|from| from as usize).collect()) }))
}

/// `usual` is a formula that is right at most of the points.
fn refined(
    all: &Observations,
    vocabulary: &Vocabulary,
    usual: Option<&Phrase>,
    interpreter: &mut Interpreter,
) -> Result<Option<Phrase>> {
    let (mut telling, mut last) = (Vec::new(), usual.cloned());
    for round in 0..=MOST_ROUNDS {
        if let Some(formula) = last {
            let wrong = all.mistakes(&formula.expr, MISTAKES_PER_ROUND, interpreter)?;
            if wrong.is_empty() {
                return Ok(Some(formula));
            }
            telling.extend(wrong);
        }
        last =
            if round < MOST_ROUNDS { on_lanes(&lanes(all, &telling), vocabulary, usual, interpreter)? } else { None };
        if last.is_none() {
            break;
        }
    }
    Ok(None)
}

/// The telling points, and then lost and won ones in turn, as either kind may be too rare to be met by chance.
fn lanes(all: &Observations, telling: &[usize]) -> Observations {
    let (mut lost, mut won) = (all.rows().filter(|&row| all.is_lost(row)), all.rows().filter(|&row| !all.is_lost(row)));
    let won_per_lost = if all.about == About::Values { 3 } else { 1 };
    let mut rows: IndexSet<usize> = telling.iter().copied().collect();
    for _ in 0..LANES {
        rows.extend(lost.next().into_iter().chain(won.by_ref().take(won_per_lost)));
    }
    all.picked(rows.into_iter().take(LANES))
}

fn on_lanes(
    lanes: &Observations,
    vocabulary: &Vocabulary,
    usual: Option<&Phrase>,
    interpreter: &mut Interpreter,
) -> Result<Option<Phrase>> {
    let (parts, count) = (Parts::new(vocabulary, lanes, interpreter)?, lanes.answers.len());
    let trend = if usual.is_none() { trend(lanes, vocabulary, interpreter)? } else { None };
    for trend in trend.into_iter().map(Some).chain([None]) {
        let answers = match trend {
            Some(trend) => combined(Operator::Subtract, &lanes.answers, &lanes.column(&trend.expr, interpreter)?),
            None => lanes.answers.clone(),
        };
        let mut leaves = parts.leaves(lanes.about, &answers, interpreter)?;
        if let Some(usual) = usual {
            let said = lanes.column(&usual.expr, interpreter)?;
            leaves.push(Leaf { phrase: usual.clone(), right: Set::of(count, |lane| said[lane] == answers[lane]) });
            leaves.sort_by_key(|leaf| leaf.phrase.cost);
        }
        let mut grower = Grower { parts: &parts, leaves: &leaves, meter: &mut interpreter.meter };
        if let Some(tree) = grower.grow(Set::of(count, |_| true))? {
            let rest = Phrase::new(grower.expression(&tree), tree.cost);
            return Ok(Some(trend.map_or(rest.clone(), |trend| rest.with(Operator::Add, trend))));
        }
    }
    Ok(None)
}

/// The trend that leaves the least of the values, if it never passes them and takes most of them away.
fn trend<'v>(
    lanes: &Observations,
    vocabulary: &'v Vocabulary,
    interpreter: &mut Interpreter,
) -> Result<Option<&'v Phrase>> {
    let (mut best, mut least) = (None, lanes.answers.iter().sum::<i64>() / 2);
    for trend in vocabulary.trends.iter().filter(|_| lanes.about == About::Values) {
        let rests = combined(Operator::Subtract, &lanes.answers, &lanes.column(&trend.expr, interpreter)?);
        if rests.iter().all(|&rest| rest != UNDEFINED && rest >= 0) && rests.iter().sum::<i64>() < least {
            (best, least) = (Some(trend), rests.iter().sum());
        }
    }
    Ok(best)
}
