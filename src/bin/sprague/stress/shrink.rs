//! Making a failing input smaller, for as long as it keeps failing in the same way.

use std::time::Duration;

use sprague::{ErrorKind, Result};

use super::problems::Case;
use super::{Bench, Counterexample, Fault};

/// Shrinking stops after so many runs on small inputs, which is about 15 s for a program that starts quickly.
const MOST_RUNS: u64 = 1500;
/// What one such run is reckoned to take. A run that meets the time limit counts for as many as fit in that.
const USUAL_RUN: Duration = Duration::from_millis(10);
/// Writing, solving and reading so many numbers of input takes about as long as a run, and counts as one.
const NUMBERS_PER_RUN: u64 = 50_000;

struct Shrinker<'a> {
    bench: &'a Bench<'a>,
    cases: Vec<Case>,
    found: Counterexample,
    /// In numbers of input.
    work_left: u64,
}

pub(super) fn smallest(bench: &Bench, cases: Vec<Case>, found: Counterexample) -> Result<Counterexample> {
    let mut shrinker = Shrinker { bench, cases, found, work_left: MOST_RUNS * NUMBERS_PER_RUN };
    loop {
        let before = shrinker.cases.clone();
        shrinker.round()?;
        if shrinker.cases == before {
            return Ok(shrinker.found);
        }
    }
}

impl Shrinker<'_> {
    fn is_over(&self) -> bool {
        self.work_left == 0
    }

    fn spend(&mut self, numbers: u64) {
        self.work_left = self.work_left.saturating_sub(numbers);
    }

    /// Keeps a change if the input is still valid and still fails.
    fn tries(&mut self, change: impl FnOnce(&mut Vec<Case>)) -> Result<bool> {
        if self.is_over() {
            return Ok(false);
        }
        let mut cases = self.cases.clone();
        change(&mut cases);
        self.spend(cases.iter().map(|case| case.size() as u64).sum());
        if cases.is_empty() || !cases.iter().all(|case| self.bench.problem.allows(case)) {
            return Ok(false);
        }
        self.spend(NUMBERS_PER_RUN);
        let found = match self.bench.test(&cases) {
            Ok(Some(found)) => found,
            Err(error) if error.kind() != ErrorKind::Input => return Err(error),
            _ => return Ok(false),
        };
        if let Fault::TooSlow { time_limit } = found.fault {
            self.spend((time_limit.div_duration_f64(USUAL_RUN) * NUMBERS_PER_RUN as f64) as u64);
        }
        if found.fault != self.found.fault {
            return Ok(false);
        }
        self.cases = cases;
        self.found = found;
        Ok(true)
    }

    /// Drops ever shorter runs of a list, the last ones first.
    fn thin<T>(&mut self, list: impl Fn(&mut Vec<Case>) -> &mut Vec<T>) -> Result<()> {
        let mut run = list(&mut self.cases).len().next_power_of_two();
        while run > 0 {
            let mut end = list(&mut self.cases).len();
            while end > 0 && !self.is_over() {
                let start = end.saturating_sub(run);
                self.tries(|cases| drop(list(cases).drain(start..end)))?;
                end = start;
            }
            run /= 2;
        }
        Ok(())
    }

    fn lower(&mut self, number: impl Fn(&mut Vec<Case>) -> &mut u64) -> Result<()> {
        let mut step = *number(&mut self.cases);
        while step > 0 && !self.is_over() {
            if step > *number(&mut self.cases) || !self.tries(|cases| *number(cases) -= step)? {
                step = if step == 1 { 0 } else { step.div_ceil(2) };
            }
        }
        Ok(())
    }

    fn round(&mut self) -> Result<()> {
        self.thin(|cases| cases)?;
        for case in 0..self.cases.len() {
            self.thin(|cases| &mut cases[case].queries)?;
            self.thin(|cases| &mut cases[case].lists)?;
            // Who wins often hangs on several numbers at once, so they are also halved together.
            while self.cases[case].numbers().any(|number| *number > 1)
                && self.tries(|cases| {
                    cases[case].numbers().for_each(|number| *number = (*number / 2).max(1).min(*number))
                })?
            {}
            for row in 0..self.cases[case].lists.len() + self.cases[case].queries.len() {
                self.thin(|cases| cases[case].row(row))?;
                (0..self.cases[case].row(row).len())
                    .try_for_each(|at| self.lower(|cases| &mut cases[case].row(row)[at]))?;
            }
            (0..self.cases[case].head.len()).try_for_each(|at| self.lower(|cases| &mut cases[case].head[at]))?;
        }
        Ok(())
    }
}
