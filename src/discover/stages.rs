//! Tables of a subject that grow from stage to stage, and what a larger one is likely to cost.

use super::{Sample, Subject, Values};
use crate::base::{Budget, Cause, Lease, OUTSIDE, Result};
use crate::engine::table::volume;
use crate::law::About;

/// With more cells, the copies that the guesses make pass a gibibyte.
const MOST_CELLS: usize = 1 << 26;
/// The values, the outcomes, and the part that laws are fitted to.
const BYTES_PER_CELL: usize = 12;
const CELLS_COPIED_PER_STEP: usize = 4;
/// A single axis grows faster while its stages take fewer steps than this.
const QUICK: u64 = 1_000_000;
/// A table that takes fewer steps is mostly overhead, and says little of how its cost grows.
const LEAST_TELLING: u64 = 100_000;
/// A first table that takes more steps, or a quarter of the work, is approached from its corner.
const STEPS_FOR_FIRST_TABLE: u64 = 32_000_000;

pub(crate) struct Stages {
    pub subject: Subject,
    pub values: Sample,
    /// The same table with the cells that a scope leaves out, if there is one.
    pub unmasked: Option<Sample>,
    last: Stage,
    before_last: Stage,
    lease: Lease,
}

#[derive(Clone, Copy, Default)]
struct Stage {
    side: usize,
    steps: u64,
}

/// What a cost is multiplied by when the side goes from one length to another.
fn growth(from: usize, to: usize, exponent: usize) -> f64 {
    (0..exponent).map(|_| to as f64 / from.max(1) as f64).product()
}

impl Stages {
    pub fn new(subject: Subject, budget: &Budget) -> Stages {
        let values = Sample { about: About::Values, axes: subject.axes.len(), side: 0, cells: Vec::new() };
        let (last, before_last) = Default::default();
        Stages { subject, values, unmasked: None, last, before_last, lease: budget.lease() }
    }

    /// Smaller tables are made only to learn what a table costs.
    pub fn is_worth_guessing(&self) -> bool {
        self.values.side >= [1, 256, 64, 32, 16, 8].get(self.values.axes).copied().unwrap_or(4)
    }

    /// A law is fitted to a cube whose side is this many times shorter than the table's.
    pub fn margin(&self) -> usize {
        if self.values.axes == 1 { 4 } else { 2 }
    }

    pub fn next_side(&self) -> usize {
        match self.values.side {
            0 => [1, 16, 16, 8].get(self.values.axes).copied().unwrap_or(4),
            side if self.values.axes == 0 => side,
            side if self.last.steps < QUICK => side * self.margin(),
            side => 2 * side,
        }
    }

    /// How many times as many cells a table with this side has.
    pub fn cells_relative(&self, side: usize) -> f64 {
        growth(self.values.side, side, self.values.axes)
    }

    /// The steps that a larger table is likely to take. `None` if there is to be none so large.
    pub fn cost_of(&self, side: usize) -> Option<u64> {
        let axes = self.values.axes;
        let seen = self.last.steps as f64 / self.before_last.steps.max(LEAST_TELLING) as f64;
        // The moves of a cell may grow with the side too, once for each loop of the rule.
        let explains = |&exponent: &usize| 1.5 * growth(self.before_last.side, self.last.side, exponent) >= seen;
        let exponent = (axes..axes + 2).find(explains).unwrap_or(axes + 2);
        let steps = self.last.steps as f64 * growth(self.last.side, side, exponent);
        (volume(&vec![side; axes]) <= MOST_CELLS).then_some(steps as u64)
    }

    pub fn grow(&mut self, values: &mut dyn Values, budget: &Budget) -> Result<()> {
        self.grow_to(self.next_side(), values, budget)
    }

    /// Makes the first table; or where cells grow dear as fast as boards do, only a corner of it, and returns false.
    pub fn start(&mut self, values: &mut dyn Values, budget: &Budget) -> Result<bool> {
        let (whole, before) = (self.next_side(), budget.steps_spent());
        if self.try_side(whole, values, &budget.share(25).trial(STEPS_FOR_FIRST_TABLE))? {
            return Ok(true);
        }
        let least = 2 + self.subject.from.iter().max().unwrap_or(&0);
        for side in least..=whole {
            // Later cells are no cheaper, so a corner that outgrows its share of the work shows that the whole would.
            let share = budget.steps_left() as f64 * growth(whole, side, self.values.axes);
            if !self.try_side(side, values, &budget.trial(share as u64))? {
                break;
            }
        }
        match self.values.side {
            // The work may have gone into something that all cells share.
            0 => self.grow_to(whole, values, budget)?,
            side if side < whole => return Ok(false),
            _ => {}
        }
        (self.before_last, self.last.steps) = (Stage::default(), budget.steps_spent() - before);
        Ok(true)
    }

    /// Whether a table with this side is within the limits.
    fn try_side(&mut self, side: usize, values: &mut dyn Values, budget: &Budget) -> Result<bool> {
        match self.grow_to(side, values, budget) {
            Err(error) if matches!(error.cause(), Cause::Work | Cause::Time | Cause::Memory) => Ok(false),
            grown => grown.map(|()| true),
        }
    }

    /// If it fails, the table stays as it was.
    pub fn grow_to(&mut self, side: usize, values: &mut dyn Values, budget: &Budget) -> Result<()> {
        let (counted, axes) = (budget.trial(u64::MAX), self.values.axes);
        let size = volume(&vec![side; axes]);
        let tables = 1 + usize::from(self.subject.scope.is_some());
        self.lease.resize(size.saturating_mul(BYTES_PER_CELL * tables))?;
        counted.spend((size / CELLS_COPIED_PER_STEP) as u64)?;
        let cells = values.cube(&self.subject, side, &counted)?;
        let mut whole = Sample { about: About::Values, axes, side, cells };
        if whole.cells.len() < size {
            self.fill_in_below_least_values(&mut whole, size);
        }
        (self.values, self.unmasked) = match self.subject.scope {
            Some(_) => (self.subject.masked(&whole, &counted)?, Some(whole)),
            None => (whole, None),
        };
        (self.before_last, self.last) = (self.last, Stage { side, steps: counted.steps_spent() });
        log::info!(
            "{}: a table with {} took {} steps",
            self.subject.text,
            self.subject.range(side).in_english(),
            self.last.steps
        );
        Ok(())
    }

    fn fill_in_below_least_values(&self, table: &mut Sample, size: usize) {
        let mut known = std::mem::take(&mut table.cells).into_iter();
        let is_looked_at = |index| table.point(index).zip(&self.subject.from).all(|(at, &from)| at >= from);
        table.cells =
            (0..size).map(|index| is_looked_at(index).then(|| known.next()).flatten().unwrap_or(OUTSIDE)).collect();
    }
}
