//! Tables of a game with parameters. A period that grows with a parameter does not show in a cube, so these tables are
//! long in the heaps: one for all small parameters, to fit laws to, and single lines at larger ones, to test them.

use std::ops::Range;

use indexmap::IndexSet;

use super::guess::{Observations, Outline};
use super::{Point, Subject, Values};
use crate::base::message::LawText;
use crate::base::{Budget, Cause, Message, OUTSIDE, Result, Rng};

/// The side of the heaps and of the parameters in the table that laws are fitted to, by how many there are of each.
const HEAP_SIDES: [usize; 3] = [192, 32, 12];
const PARAMETER_SIDES: [[usize; 3]; 3] = [[19, 11, 7], [10, 6, 4], [7, 5, 4]];
const STEPS_TO_TABULATE: u64 = 16_000_000;
/// The longest lines, by how many heaps there are.
const LONGEST_LINES: [usize; 3] = [4096, 128, 28];
/// A line is so many times as long as the sum of its parameters, which covers a few periods; or else at least twice.
const LENGTH_PER_PARAMETER: usize = 8;
const LEAST_LENGTH_PER_PARAMETER: usize = 2;
const LARGEST_PARAMETERS: [usize; 3] = [400, 30, 10];
const RANDOM_LINES: usize = 48;
/// With small parameters, a long line reaches past their squares and cubes.
const LONG_LINES: usize = 6;
const STEPS_PER_LINE: u64 = 1_500_000;
const STEPS_TO_TEST: u64 = 24_000_000;
/// Fewer lines than this do not bear a law out.
const LEAST_LINES: usize = 12;
const MOST_CONSTANTS: usize = 6;

pub(super) struct Lines<'a> {
    pub subject: &'a Subject,
    pub outline: &'a Outline,
}

/// The table for small parameters.
pub(super) struct Fitted {
    pub values: Observations,
    pub heap_side: usize,
}

/// Lines that no law was fitted to.
pub(super) struct Tests {
    pub values: Observations,
    pub range: Message,
}

impl Lines<'_> {
    /// With more heaps or parameters, no side could be long.
    pub fn are_possible(outline: &Outline) -> bool {
        [&outline.heaps, &outline.parameters].iter().all(|axes| (1..=HEAP_SIDES.len()).contains(&axes.len()))
    }

    fn by_heaps<T: Copy>(&self, choices: [T; 3]) -> T {
        choices[self.outline.heaps.len() - 1]
    }

    fn parameter_side(&self) -> usize {
        self.by_heaps(PARAMETER_SIDES)[self.outline.parameters.len() - 1]
    }

    /// `None` if even a short one takes too much.
    pub fn fitted(&self, values: &mut dyn Values, budget: &Budget) -> Result<Option<Fitted>> {
        let small: Vec<Range<usize>> =
            self.outline.parameters.iter().map(|&axis| self.subject.from[axis]..self.parameter_side()).collect();
        let longest = self.by_heaps(HEAP_SIDES);
        for heap_side in [longest, longest / 2, longest / 3] {
            if let Some(values) = self.block(&small, heap_side, values, &budget.trial(STEPS_TO_TABULATE))? {
                return Ok(Some(Fitted { values, heap_side }));
            }
        }
        Ok(None)
    }

    /// Each seed gives other lines. `None` if too few are within reach.
    pub fn tests(&self, seed: u64, values: &mut dyn Values, budget: &Budget) -> Result<Option<Tests>> {
        let (budget, longest) = (budget.trial(STEPS_TO_TEST), self.by_heaps(LONGEST_LINES));
        let mut all = Observations::of_values(self.subject.axes.len());
        let (mut count, mut largest, mut reached, mut affordable) = (0, 0, 0, longest);
        for (place, choice) in self.choices(seed, &budget).into_iter().enumerate() {
            let (sum, ranges): (usize, Vec<_>) = (choice.iter().sum(), choice.iter().map(|&at| at..at + 1).collect());
            let wanted =
                if place < LONG_LINES { longest } else { LENGTH_PER_PARAMETER * sum + self.by_heaps(HEAP_SIDES) };
            let mut length = wanted.min(affordable);
            while length >= LEAST_LENGTH_PER_PARAMETER * sum.max(4) && budget.steps_left() > 0 {
                if let Some(line) = self.block(&ranges, length, values, &budget.trial(STEPS_PER_LINE))? {
                    all.extend(&line);
                    count += usize::from(!line.answers.is_empty());
                    (largest, reached) = (choice.iter().copied().fold(largest, usize::max), reached.max(length));
                    break;
                }
                length /= 2;
                affordable = length.max(self.by_heaps(HEAP_SIDES));
            }
        }
        let names = |axes: &[usize]| axes.iter().map(|&axis| &*self.subject.axes[axis]).collect::<Vec<_>>().join(", ");
        let (parameters, heaps) = (names(&self.outline.parameters), names(&self.outline.heaps));
        let range = LawText::OnLines { count, parameters, largest, heaps, last: reached.saturating_sub(1) }.into();
        Ok((count >= LEAST_LINES && largest >= self.parameter_side()).then_some(Tests { values: all, range }))
    }

    /// Parameters inside the game: small ones, those beside the rule's constants, and then others of growing size.
    fn choices(&self, seed: u64, budget: &Budget) -> IndexSet<Vec<usize>> {
        const TRIES: usize = 12;
        let (mut rng, mut all) = (Rng::with_seed(seed), IndexSet::new());
        let (small, largest) = (self.parameter_side(), self.by_heaps(LARGEST_PARAMETERS));
        let mut add = |make: &mut dyn FnMut(&mut Rng) -> Vec<usize>| {
            let is_new = |choice: &Vec<usize>| !all.contains(choice) && self.is_inside(choice, budget);
            let found = (0..TRIES).map(|_| make(&mut rng)).find(is_new);
            all.extend(found);
        };
        let count = self.outline.parameters.len();
        (0..LONG_LINES).for_each(|_| add(&mut |rng| (0..count).map(|_| rng.usize(2..small)).collect()));
        let constants = self.outline.constants.iter().filter_map(|&constant| usize::try_from(constant).ok());
        let reach = self.by_heaps(LONGEST_LINES) / LEAST_LENGTH_PER_PARAMETER;
        for constant in constants.filter(|constant| (small - 1..reach).contains(constant)).take(MOST_CONSTANTS) {
            for (place, at) in (0..count).flat_map(|place| [constant, constant + 1].map(|at| (place, at))) {
                add(&mut |rng| (0..count).map(|own| if own == place { at } else { rng.usize(1..2 * at) }).collect());
            }
        }
        for line in 1..=RANDOM_LINES {
            let most = small + 2 + (largest - small) * line.pow(3) / RANDOM_LINES.pow(3);
            add(&mut |rng| related(count, most, rng));
        }
        all
    }

    fn is_inside(&self, choice: &[usize], budget: &Budget) -> bool {
        // A rule may ask for a parity of the heap, or for a heap that is no smaller than a parameter.
        (0..2).any(|more| {
            let mut point: Point = vec![(choice.iter().sum::<usize>() + 8 + more).into(); self.subject.axes.len()];
            self.outline.parameters.iter().zip(choice).for_each(|(&axis, &at)| point[axis] = at.into());
            !self.subject.is_outside(&point, budget)
        })
    }

    /// `None` if it is out of reach. An error in the rule at some parameters only limits what can be looked at.
    fn block(
        &self,
        parameters: &[Range<usize>],
        heap_side: usize,
        values: &mut dyn Values,
        budget: &Budget,
    ) -> Result<Option<Observations>> {
        let mut ranges: Vec<Range<usize>> = self.subject.from.iter().map(|&from| from..heap_side).collect();
        self.outline.parameters.iter().zip(parameters).for_each(|(&axis, own)| ranges[axis] = own.clone());
        match self.observed(&ranges, values, budget) {
            Err(error) if error.cause() == Cause::Cancelled => Err(error),
            block => Ok(block.ok()),
        }
    }

    fn observed(&self, ranges: &[Range<usize>], values: &mut dyn Values, budget: &Budget) -> Result<Observations> {
        let mut all = Observations::of_values(ranges.len());
        if ranges.iter().any(Range::is_empty) {
            return Ok(all);
        }
        let cells = values.block(self.subject, ranges, budget)?;
        budget.spend(cells.len() as u64)?;
        let mut interpreter = crate::rules::Interpreter::new(&self.subject.rules, budget);
        let mut point: Vec<usize> = ranges.iter().map(|range| range.start).collect();
        for cell in cells {
            let mut is_in_scope =
                || self.subject.is_in_scope(&point.iter().map(|&at| at.into()).collect::<Point>(), &mut interpreter);
            if cell != OUTSIDE && (self.subject.scope.is_none() || is_in_scope()?) {
                all.push(point.iter().copied(), cell);
            }
            for (at, range) in point.iter_mut().zip(ranges).rev() {
                *at = if *at + 1 < range.end { *at + 1 } else { range.start };
                if *at > range.start {
                    break;
                }
            }
        }
        Ok(all)
    }
}

/// Random parameters, of which some are near a multiple of another, as that is where laws have their exceptions.
fn related(count: usize, most: usize, rng: &mut Rng) -> Vec<usize> {
    let mut choice = vec![rng.usize(most / 2..=most)];
    while choice.len() < count {
        let last = choice[choice.len() - 1];
        choice.push(match rng.u8(..4) {
            0 => last / rng.usize(1..=4) + rng.usize(0..=1),
            1 => rng.usize(1..=4),
            _ => rng.usize(1..=most),
        });
    }
    rng.shuffle(&mut choice);
    choice
}
