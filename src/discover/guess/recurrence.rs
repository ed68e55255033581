//! Finding digit recurrences, by linear algebra on the subsequences g(b^k n + r).

use super::algebra::combination;
use crate::base::{Budget, OUTSIDE, Result};
use crate::discover::Sample;
use crate::law::{About, Pattern, Recurrence, Shared, Term, shared};

const MOST_SUBSEQUENCES: usize = 12;
/// An equation must hold on this many more rows than it has unknowns.
const SPARE_ROWS: usize = 6;
const MOST_ROWS: usize = 96;
/// What the eliminations for all bases cost.
const STEPS_PER_FIT: u64 = 100_000;

pub(super) fn guess(sample: &Sample, budget: &Budget) -> Result<Vec<Shared>> {
    if sample.axes != 1 || sample.about != About::Values {
        return Ok(Vec::new());
    }
    budget.spend(STEPS_PER_FIT)?;
    let settings = [2, 3, 4, 5, 10].into_iter().flat_map(|base| [(base, 1), (base, 4)]);
    let found = settings.filter_map(|(base, first)| fitted(&sample.cells, base, first));
    Ok(found.min_by_key(Recurrence::size).map(shared).into_iter().collect())
}

fn term_at(term: Term, n: usize, values: &[u32]) -> Option<i64> {
    match term {
        Term::One => Some(1),
        Term::Itself => Some(n as i64),
        Term::Values { step, offset } => values.get(step * n + offset).filter(|&&g| g != OUTSIDE).map(|&g| g.into()),
    }
}

/// The equations are to hold from n = `first` on.
fn fitted(values: &[u32], base: usize, first: usize) -> Option<Recurrence> {
    let mut terms = vec![Term::One, Term::Itself, Term::Values { step: 1, offset: 0 }];
    let mut steps: Vec<Vec<Vec<i64>>> = (0..base as i64).map(|d| vec![vec![1], vec![d, base as i64]]).collect();
    while let Some(&Term::Values { step, offset }) = terms.get(steps[0].len()) {
        for (digit, rows) in steps.iter_mut().enumerate() {
            let child = Term::Values { step: step * base, offset: offset + digit * step };
            let end = values.len() / (step * base);
            if end < first + terms.len() + SPARE_ROWS || terms.len() > Recurrence::VALUE + MOST_SUBSEQUENCES {
                return None;
            }
            let ns = || (first..end).take(MOST_ROWS / 2).chain((first + MOST_ROWS / 2..end).rev().take(MOST_ROWS / 2));
            let column = |term: &Term| ns().map(|n| term_at(*term, n, values)).collect::<Option<Vec<_>>>();
            let columns: Vec<_> = terms.iter().map(column).collect::<Option<_>>()?;
            rows.push(combination(&columns, &column(&child)?).unwrap_or_else(|| {
                terms.push(child);
                (0..terms.len()).map(|term| i64::from(term + 1 == terms.len())).collect()
            }));
        }
    }
    steps.iter_mut().flatten().for_each(|row| row.resize(terms.len(), 0));
    let starts =
        (0..base * first).map(|n| terms.iter().map(|term| term_at(*term, n, values).unwrap_or(0)).collect()).collect();
    Some(Recurrence { base, first, terms, steps, starts })
}
