//! Tables of a subject that grow from stage to stage, and what the next one is likely to cost.

use std::time::{Duration, Instant};

use super::subject::Subject;
use crate::answer::Axis;
use crate::base::{Budget, Cause, Error, Lease, OUTSIDE, Result};
use crate::engine::table::volume;
use crate::law::{About, Sample};
use crate::solver::evaluator::Evaluator;
use crate::solver::regions::{self, Grid, Run};

const MOST_CELLS: usize = 1 << 26;
/// The values, the outcomes, and the part that laws are fitted to.
const BYTES_PER_CELL: usize = 12;
/// A single axis grows faster while its stages take less than this.
const QUICK: Duration = Duration::from_millis(10);

pub(super) struct Stages {
    pub subject: Subject,
    pub values: Sample,
    /// What the last two tables took.
    times: [Duration; 2],
    lease: Lease,
}

impl Subject {
    pub fn grid(&self, side: usize) -> Grid {
        let axis =
            |(name, &from): (&String, &usize)| Axis { name: name.clone(), from: from.into(), to: (side - 1).into() };
        Grid { query: self.query.clone(), axes: self.axes.iter().zip(&self.from).map(axis).collect() }
    }
}

impl Stages {
    pub fn new(subject: Subject, budget: &Budget) -> Stages {
        let values = Sample { about: About::Values, axes: subject.axes.len(), side: 0, cells: Vec::new() };
        Stages { subject, values, times: [Duration::ZERO; 2], lease: budget.lease() }
    }

    /// Smaller tables are made only to learn what a table costs.
    pub fn is_worth_guessing(&self) -> bool {
        self.values.side >= [1, 256, 64, 32, 16, 8].get(self.values.axes).copied().unwrap_or(4)
    }

    /// A law is fitted to a cube whose side is this many times shorter than the table's.
    pub fn margin(&self) -> usize {
        if self.values.axes == 1 { 4 } else { 2 }
    }

    fn next_side(&self) -> usize {
        match self.values.side {
            0 => [1, 16, 16, 8].get(self.values.axes).copied().unwrap_or(4),
            side if self.values.axes == 0 => side,
            side if self.times[1] < QUICK => side * self.margin(),
            side => 2 * side,
        }
    }

    /// `None` if there is to be no larger table.
    pub fn next_cost(&self) -> Option<Duration> {
        let cells = volume(&vec![self.next_side(); self.values.axes]);
        let growth = self.times[1].as_secs_f64() / self.times[0].max(QUICK / 10).as_secs_f64();
        let least = cells as f64 / self.values.cells.len().max(1) as f64;
        (cells <= MOST_CELLS).then(|| self.times[1].mul_f64(growth.clamp(least, 4.0 * least)))
    }

    pub fn grow(&mut self, evaluator: &mut Evaluator, budget: &Budget) -> Result<()> {
        self.grow_to(self.next_side(), evaluator, budget)
    }

    /// If it fails, the table stays as it was.
    pub fn grow_to(&mut self, side: usize, evaluator: &mut Evaluator, budget: &Budget) -> Result<()> {
        let (started, grid, axes) = (Instant::now(), self.subject.grid(side), self.values.axes);
        let size = volume(&vec![side; axes]);
        self.lease.resize(size.saturating_mul(BYTES_PER_CELL))?;
        let mut cells = Vec::with_capacity(size);
        regions::sweep(evaluator, &grid, budget, &mut |run| match run {
            Run::Words(words) => {
                cells.extend_from_slice(words);
                Ok(())
            }
            Run::Large(_) => Err(Error::new(Cause::Method, "laws are looked for only among values below 2^32")),
        })?;
        self.values = Sample { about: About::Values, axes, side, cells };
        if self.values.cells.len() < size {
            let mut known = std::mem::take(&mut self.values.cells).into_iter();
            let is_looked_at = |index| self.values.point(index).zip(&self.subject.from).all(|(at, &from)| at >= from);
            self.values.cells =
                (0..size).map(|index| is_looked_at(index).then(|| known.next()).flatten().unwrap_or(OUTSIDE)).collect();
        }
        self.times = [self.times[1], started.elapsed()];
        Ok(())
    }
}
