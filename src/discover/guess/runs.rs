//! Finding a linear recurrence for the lost heaps, or for the starts of runs.

use super::algebra::combination;
use super::period;
use crate::base::{Budget, Result};
use crate::discover::Sample;
use crate::law::{About, Runs, Sequence, Shared, shared};

/// A set with so many members in the table is not sparse.
const MOST_TERMS: usize = 400;
/// Taking at most m times the last move gives a lag near m log m.
const LONGEST_LAG: usize = 32;
const LARGEST_DIVISOR: i64 = 32;
const HIGHEST_FULL_ORDER: usize = 8;
/// A recurrence must hold for this many more terms than it has unknowns.
const SPARE_TERMS: usize = 3;
/// What all the eliminations on one list of terms cost.
const STEPS_PER_FIT: u64 = 20_000;

pub(super) fn guess(sample: &Sample, budget: &Budget) -> Result<Vec<Shared>> {
    if sample.axes != 1 {
        return Ok(Vec::new());
    }
    budget.spend(2 * STEPS_PER_FIT)?;
    let about = sample.about;
    let lost = sample.inside().filter(|&(_, outcome)| outcome == 1 && about == About::Outcomes);
    let lost: Vec<i64> = lost.map(|(at, _)| at as i64).take(MOST_TERMS).collect();
    let sparse = sequences(&lost).into_iter().map(|marks| Runs { marks, values: None });
    let (starts, cells): (Vec<i64>, Vec<u32>) =
        sample.changes().map(|(at, value)| (at as i64, value)).take(MOST_TERMS).unzip();
    let values = period::fitted(&Sample { about, axes: 1, side: cells.len(), cells }, budget)?;
    let marks = if values.is_some() { sequences(&starts) } else { Vec::new() };
    let runs = marks.into_iter().map(|marks| Runs { marks, values: values.clone() });
    Ok(sparse.chain(runs).map(shared).collect())
}

/// The best of each form, since a few terms may fit both.
fn sequences(terms: &[i64]) -> Vec<Sequence> {
    let singles = (1..=LONGEST_LAG).map(|lag| vec![lag]);
    let pairs = (2..=LONGEST_LAG).flat_map(|far| (1..far.min(5)).map(move |near| vec![near, far]));
    let all = (3..=HIGHEST_FULL_ORDER).map(|order| (1..=order).collect());
    let lag_sets = singles.chain(pairs).chain(all).filter(|_| terms.len() < MOST_TERMS);
    let found = lag_sets.filter_map(|lags| with_lags(terms, &lags));
    let linear = found.filter(Sequence::grows_fast).min_by_key(Sequence::size);
    linear.into_iter().chain(with_ratio(terms).filter(Sequence::grows_fast)).collect()
}

fn with_lags(terms: &[i64], lags: &[usize]) -> Option<Sequence> {
    let longest = *lags.last()?;
    let rows = terms.len().checked_sub(lags.len() + 1 + SPARE_TERMS).filter(|&from| from >= longest)?..terms.len();
    let lagged = lags.iter().map(|lag| rows.clone().map(|at| terms[at - lag]).collect());
    let mut factors = combination(&lagged.chain([vec![1; rows.len()]]).collect::<Vec<_>>(), &terms[rows.clone()])?;
    let constant = factors.pop()?;
    let lags: Vec<(usize, i64)> = lags.iter().copied().zip(factors).filter(|lag| lag.1 != 0).collect();
    let next = |at: usize| constant + lags.iter().map(|(lag, factor)| terms[at - lag] * factor).sum::<i64>();
    let from = (longest..terms.len()).rfind(|&at| next(at) != terms[at]).map_or(longest, |at| at + 1);
    Some(Sequence { first: terms[..from].to_vec(), lags, constant, divisor: 1 })
}

/// Each term a fraction of the last, as in games where at most a part of the heap may be taken.
fn with_ratio(terms: &[i64]) -> Option<Sequence> {
    let (&[.., before, last], from) = (terms, terms.len().min(3)) else { return None };
    (2..=LARGEST_DIVISOR).filter(|_| terms.len() >= from + 3 * SPARE_TERMS).find_map(|divisor| {
        let factor = (divisor * last + before / 2) / before;
        let constant = terms[from - 1..].windows(2).map(|pair| divisor * pair[1] - factor * pair[0]).max()?;
        let follows = |at: usize| (factor * terms[at - 1] + constant).div_euclid(divisor) == terms[at];
        let from =
            Some((1..terms.len()).rfind(|&at| !follows(at)).map_or(1, |at| at + 1)).filter(|&own| own <= from)?;
        (constant.abs() <= 4 * divisor).then(|| Sequence {
            first: terms[..from].to_vec(),
            lags: vec![(1, factor)],
            constant,
            divisor,
        })
    })
}
