//! Making a failing input smaller, for as long as it keeps failing in the same way.

use std::time::{Duration, Instant};

use sprague::{ErrorKind, Result};

use super::problems::Case;
use super::{Bench, Fault};

const PATIENCE: Duration = Duration::from_secs(15);

struct Shrinker<'a> {
    bench: &'a Bench<'a>,
    cases: Vec<Case>,
    fault: Fault,
    started: Instant,
}

pub(super) fn smallest(bench: &Bench, cases: Vec<Case>, fault: Fault) -> Result<Fault> {
    let mut shrinker = Shrinker { bench, cases, fault, started: Instant::now() };
    loop {
        let before = shrinker.cases.clone();
        shrinker.round()?;
        if shrinker.cases == before {
            return Ok(shrinker.fault);
        }
    }
}

impl Shrinker<'_> {
    fn is_over(&self) -> bool {
        self.started.elapsed() > PATIENCE
    }

    /// Keeps a change if the input is still valid and still fails.
    fn tries(&mut self, change: impl FnOnce(&mut Vec<Case>)) -> Result<bool> {
        if self.is_over() {
            return Ok(false);
        }
        let mut cases = self.cases.clone();
        change(&mut cases);
        if cases.is_empty() || !cases.iter().all(|case| self.bench.problem.allows(case)) {
            return Ok(false);
        }
        match self.bench.fault(&cases) {
            Ok(Some(fault)) if fault.fault == self.fault.fault => {
                (self.cases, self.fault) = (cases, fault);
                Ok(true)
            }
            Err(error) if error.kind() != ErrorKind::Input => Err(error),
            _ => Ok(false),
        }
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
