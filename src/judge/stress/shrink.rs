//! Making a failing input smaller, for as long as it keeps failing in the same way.

use std::time::Duration;

use super::{Ending, Failure, Inputs, Program};
use crate::base::{Result, Voice};

/// Shrinking stops after so many runs on small inputs, which is about 15 s for a program that starts quickly.
const MOST_RUNS: u64 = 1500;
/// What one such run is reckoned to take. A run that meets the time limit counts for as many as fit in that.
const USUAL_RUN: Duration = Duration::from_millis(10);
/// Writing, solving and reading so many numbers of input takes about as long as a run, and counts as one.
const NUMBERS_PER_RUN: u64 = 50_000;

pub(super) struct Shrinker<'a, I: Inputs> {
    pub inputs: &'a mut I,
    program: Program<'a>,
    pub cases: Vec<I::Case>,
    found: Failure,
    voice: Voice,
    /// In numbers of input.
    work_left: u64,
}

impl<'a, I: Inputs> Shrinker<'a, I> {
    pub fn new(inputs: &'a mut I, program: Program<'a>, cases: Vec<I::Case>, found: Failure, voice: Voice) -> Self {
        Shrinker { inputs, program, cases, found, voice, work_left: MOST_RUNS * NUMBERS_PER_RUN }
    }

    pub fn smallest(mut self) -> Result<Failure> {
        loop {
            let before = self.cases.clone();
            self.thin(|cases| cases)?;
            (0..self.cases.len()).try_for_each(|case| I::shrink(&mut self, case))?;
            if self.cases == before {
                return Ok(self.found);
            }
        }
    }

    fn is_over(&self) -> bool {
        self.work_left == 0
    }

    fn spend(&mut self, numbers: u64) {
        self.work_left = self.work_left.saturating_sub(numbers);
    }

    /// Keeps a change if the input is still valid and still fails.
    pub fn tries(&mut self, change: impl FnOnce(&mut Vec<I::Case>)) -> Result<bool> {
        if self.is_over() {
            return Ok(false);
        }
        let mut cases = self.cases.clone();
        change(&mut cases);
        self.spend(cases.iter().map(|case| I::size(case) as u64).sum());
        let Some(test) = (!cases.is_empty()).then(|| self.inputs.test_of(&cases)).transpose()?.flatten() else {
            return Ok(false);
        };
        self.spend(NUMBERS_PER_RUN);
        let Some(found) = test.run(self.program, self.voice)? else { return Ok(false) };
        if let Ending::TooSlow(time_limit) = found.ending {
            self.spend((time_limit.div_duration_f64(USUAL_RUN) * NUMBERS_PER_RUN as f64) as u64);
        }
        if found.ending != self.found.ending {
            return Ok(false);
        }
        self.cases = cases;
        self.found = found;
        Ok(true)
    }

    /// Drops ever shorter runs of a list, the last ones first.
    pub fn thin<T>(&mut self, list: impl Fn(&mut Vec<I::Case>) -> &mut Vec<T>) -> Result<()> {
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

    pub fn lower(&mut self, number: impl Fn(&mut Vec<I::Case>) -> &mut u64) -> Result<()> {
        let mut step = *number(&mut self.cases);
        while step > 0 && !self.is_over() {
            if step > *number(&mut self.cases) || !self.tries(|cases| *number(cases) -= step)? {
                step = if step == 1 { 0 } else { step.div_ceil(2) };
            }
        }
        Ok(())
    }
}
