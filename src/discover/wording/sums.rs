//! The values as a sum of small multiples of the axes and of at most two other terms.
//!
//! Modulo the axes, 1 and the target, two terms that together give the target are multiples of each other. So each
//! term gets a fingerprint of its direction, and only those that share one are tried together.

use indexmap::IndexMap;

use super::evidence::Set;
use super::terms::Term;
use crate::base::{Meter, Result, Rng};
use crate::discover::guess::algebra::{PRIME, combination, inverse};
use crate::law::sum_of;
use crate::rules::program::Expr;

/// Of the terms that point one way, the easiest come first.
const MOST_ALIKE: usize = 5;
const MOST_SOLVED: usize = 60;
/// Larger factors fit by chance, and are no pleasure to read.
const LARGEST_FACTOR: i64 = 64;
const PRODUCTS_PER_STEP: usize = 8;

type Column = Vec<i64>;

fn dot(left: &[i64], right: &[i64]) -> i64 {
    let sum: i128 = left.iter().zip(right).map(|(&x, &y)| i128::from(x) * i128::from(y)).sum();
    sum.rem_euclid(PRIME.into()) as i64
}

/// What is left of a column when its parts along some orthogonal ones are taken away, modulo the prime.
fn rejection(mut column: Column, basis: &[Column]) -> Column {
    column.iter_mut().for_each(|entry| *entry = entry.rem_euclid(PRIME));
    for own in basis {
        let factor = PRIME - dot(&column, own) * inverse(dot(own, own)) % PRIME;
        column.iter_mut().zip(own).for_each(|(entry, along)| *entry = (*entry + factor * along) % PRIME);
    }
    column
}

struct Sums<'a> {
    axes: &'a [Term],
    target: &'a [i64],
    lanes: Set,
}

/// `terms` have a value in each of `lanes`.
pub(super) fn reaching(
    axes: &[Term],
    terms: &[&Term],
    target: &[i64],
    lanes: Set,
    meter: &mut Meter,
) -> Result<Vec<Expr>> {
    let sums = Sums { axes, target, lanes };
    if let Some(linear) = sums.with(&[]) {
        return Ok(vec![linear]);
    }
    meter.tick(3 * terms.len() * target.len() / PRODUCTS_PER_STEP)?;
    let teams = sums.teams(terms);
    meter.tick(teams.len().min(MOST_SOLVED) * lanes.len() * (axes.len() + 3))?;
    Ok(teams.iter().take(MOST_SOLVED).filter_map(|team| sums.with(team)).collect())
}

impl Sums<'_> {
    fn with(&self, others: &[&Term]) -> Option<Expr> {
        let chosen = |row: &[i64]| self.lanes.lanes().map(|lane| row[lane]).collect::<Column>();
        let terms: Vec<&Term> = self.axes.iter().chain(others.iter().copied()).collect();
        let columns: Vec<Column> =
            [vec![1; self.lanes.len()]].into_iter().chain(terms.iter().map(|term| chosen(&term.row))).collect();
        let factors = combination(&columns, &chosen(self.target))?;
        let multiples = factors[1..].iter().copied().zip(terms.iter().map(|term| term.expr.clone()));
        factors[1..].iter().all(|factor| factor.abs() <= LARGEST_FACTOR).then(|| sum_of(multiples, factors[0]))
    }

    /// The terms, alone or in pairs, that may give the target; the easiest first.
    fn teams<'t>(&self, terms: &[&'t Term]) -> Vec<Vec<&'t Term>> {
        let masked = |value: &mut dyn FnMut(usize) -> i64| -> Column {
            (0..self.target.len()).map(|lane| if self.lanes.has(lane) { value(lane) } else { 0 }).collect()
        };
        let mut basis = vec![masked(&mut |_| 1)];
        for row in self.axes.iter().map(|axis| &axis.row[..]).chain([self.target]) {
            basis.push(rejection(masked(&mut |lane| row[lane]), &basis));
        }
        let (along_target, mut rng) = (&basis[basis.len() - 1], Rng::with_seed(0));
        let probes = [(); 2].map(|()| rejection(masked(&mut |_| rng.i64(..PRIME)), &basis));
        let (mut alone, mut directions) = (Vec::new(), IndexMap::<i64, Vec<(i64, &Term)>>::new());
        for &term in terms {
            let [first, second, share] = [&probes[0], &probes[1], along_target].map(|probe| dot(probe, &term.row));
            if first != 0 {
                let scale = inverse(first);
                directions.entry(second * scale % PRIME).or_default().push((share * scale % PRIME, term));
            } else if share != 0 && alone.len() < MOST_ALIKE {
                alone.push(vec![term]);
            }
        }
        let mut teams = alone;
        for alike in directions.values().map(|alike| &alike[..alike.len().min(2 * MOST_ALIKE)]) {
            for (at, (share, first)) in alike.iter().enumerate() {
                // With the same share of the target, the two are the same but for the axes.
                let partners = alike[at + 1..].iter().filter(|(other, _)| other != share);
                teams.extend(partners.map(|(_, second)| vec![*first, *second]));
            }
        }
        teams.sort_by_key(|team| team.iter().map(|term| term.effort).sum::<usize>());
        teams
    }
}
