//! Finding a period along each axis of a table.

use crate::base::{Budget, OUTSIDE, Result};
use crate::discover::Sample;
use crate::law::{About, Cycle, Period, Shared, shared};

/// A period must be seen this many times.
const LEAST_REPEATS: usize = 4;
/// Long runs make every length look like a period for a while, so the search has a limit for each cell.
const LOOKS_PER_CELL: usize = 64;
const LOOKS_PER_STEP: usize = 4;

pub(super) fn guess(sample: &Sample, budget: &Budget) -> Result<Vec<Shared>> {
    Ok(fitted(sample, budget)?.map(shared).into_iter().collect())
}

pub(crate) fn fitted(sample: &Sample, budget: &Budget) -> Result<Option<Period>> {
    let mut cycles = Vec::new();
    for axis in 0..sample.axes {
        let mut looks = 0;
        let cycle = cycle_along(sample, axis, &mut looks);
        budget.spend((looks / LOOKS_PER_STEP) as u64)?;
        let Some(cycle) = cycle else { return Ok(None) };
        cycles.push(cycle);
    }
    let indices = sample.indices(&cycles.iter().map(Cycle::end).collect::<Vec<_>>());
    let gains = cycles.iter().enumerate().map(|(axis, cycle)| gains_along(sample, &indices, axis, cycle)).collect();
    let cells = indices.iter().map(|&index| sample.cells[index]).collect();
    Ok(Some(Period::new(sample.about, cycles, cells, gains)))
}

/// What a period adds to each of some cells; or nothing, if it adds to none.
fn gains_along(sample: &Sample, indices: &[usize], axis: usize, cycle: &Cycle) -> Vec<u32> {
    let stride = sample.stride(axis);
    let gain = |&index: &usize| {
        let repeats = index / stride % sample.side >= cycle.start && sample.cells[index] != OUTSIDE;
        if repeats { sample.cells[index + cycle.length * stride] - sample.cells[index] } else { 0 }
    };
    let gains: Vec<u32> = indices.iter().map(gain).collect();
    if gains.iter().any(|&gain| gain > 0) { gains } else { Vec::new() }
}

/// The least length whose second differences along an axis vanish in the far half of the table.
fn cycle_along(sample: &Sample, axis: usize, looks: &mut usize) -> Option<Cycle> {
    let (side, stride) = (sample.side, sample.stride(axis));
    let lines = sample.indices(&(0..sample.axes).map(|own| if own == axis { 1 } else { side }).collect::<Vec<_>>());
    for length in 1..=side / LEAST_REPEATS {
        let mut is_steady = |at: usize| {
            lines.iter().rev().all(|line| {
                *looks += 1;
                let [a, b, c] = [0, 1, 2].map(|round| i64::from(sample.cells[line + (at + round * length) * stride]));
                b - a == c - b && (b == a || b > a && sample.about == About::Values)
            })
        };
        let start = (0..side - 2 * length).rfind(|&at| !is_steady(at)).map_or(0, |at| at + 1);
        if start <= side / 2 && start + LEAST_REPEATS * length <= side {
            return Some(Cycle { start, length });
        }
        if *looks >= LOOKS_PER_CELL * sample.cells.len() {
            break;
        }
    }
    None
}
