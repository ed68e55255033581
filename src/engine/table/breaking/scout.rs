//! The work on a block of heaps that needs only older blocks. It runs on other threads, one block ahead.

use fearless_simd::Level;

use super::classes::Classes;
use super::marks::{Marks, Ranks, RarePart};
use super::witnesses::{LANES, Plan, Planes, WORDS};
use crate::base::threads;
use crate::engine::table::bits::transpose;
use crate::engine::table::cells::Cell;

/// What is known in advance of [`LANES`] heaps.
#[derive(Clone)]
pub(super) struct Report {
    /// For each 64 heaps, the marks of each word of ranks.
    pub marks: Vec<Marks>,
    /// For each heap, the set of rare values below `examined` that must be searched for.
    pub doubts: Vec<u64>,
    pub examined: usize,
}

pub(super) struct Scout {
    pub level: Level,
    pub ranks: Ranks,
    pub planes: Planes,
    pub plan: Plan,
    /// The rare heaps that are far enough from their other parts.
    pub parts: Vec<RarePart>,
    /// Common heaps. Their splits are marked in the same way, and give rare values: see [`Plan::sample_size`].
    pub samples: Vec<RarePart>,
    pub words: usize,
    pub is_parallel: bool,
}

impl Scout {
    pub fn blank_report(&self) -> Report {
        Report {
            marks: vec![[0; 64]; WORDS * self.words],
            doubts: vec![0; LANES * self.plan.values().div_ceil(64)],
            examined: self.plan.values(),
        }
    }

    pub fn learn<C: Cell>(&mut self, values: &[C], classes: &Classes) {
        if self.ranks.reach() > 0 {
            self.ranks.append(values, classes);
        }
        self.planes.append(values);
    }

    /// For each rank, the heaps from `first` on that have the rare value of that rank by a split with a sample.
    fn sample(&self, first: usize) -> Vec<[u64; WORDS]> {
        let words = if self.samples.is_empty() { 0 } else { self.plan.values().div_ceil(128) };
        let (mut shown, mut marks) = (vec![[0; WORDS]; 64 * words], vec![[0; 64]; words]);
        for group in 0..WORDS {
            marks.fill([0; 64]);
            self.ranks.mark(self.level, first + 64 * group, &self.samples, &mut marks);
            marks.iter_mut().for_each(transpose);
            shown.iter_mut().zip(marks.as_flattened()).for_each(|(shown, heaps)| shown[group] = *heaps);
        }
        shown
    }

    /// Fills the reports of the heaps from `first` on.
    pub fn survey(&self, classes: &Classes, first: usize, reports: &mut [Report]) {
        let one = |(index, Report { marks, doubts, .. }): (usize, &mut Report)| {
            let first = first + index * LANES;
            let mark = |(group, marks): (usize, &mut [Marks])| {
                marks.fill([0; 64]);
                self.ranks.mark(self.level, first + 64 * group, &self.parts, marks);
            };
            let mut settle = || {
                let shown = self.sample(first);
                self.plan.find_doubts(self.level, &self.planes, classes, first, &shown, doubts);
            };
            if self.is_parallel && !self.parts.is_empty() {
                threads::join(settle, || threads::for_each_chunk(marks, self.words, mark));
            } else {
                settle();
                marks.chunks_mut(self.words).enumerate().for_each(mark);
            }
        };
        if self.is_parallel {
            threads::for_each(reports, one);
        } else {
            reports.iter_mut().enumerate().for_each(one);
        }
    }
}
