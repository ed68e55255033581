//! The work on a block of heaps that needs only older blocks. It runs on other threads, one block ahead.

use fearless_simd::Level;
use rayon::prelude::*;

use super::classes::Classes;
use super::marks::{Marks, Ranks, RarePart};
use super::witnesses::{LANES, Plan, Planes, WORDS};
use crate::table::bits::ones;
use crate::table::cells::Cell;

/// What is known in advance of [`LANES`] heaps.
#[derive(Clone)]
pub(super) struct Report {
    /// For each 64 heaps, the marks of each word of ranks.
    pub marks: Vec<Marks>,
    /// For each value, the heaps that need no search for it.
    pub settled: Vec<[u64; WORDS]>,
    /// For each heap, the least value that may need a search.
    pub doubts: [u16; LANES],
}

pub(super) struct Scout {
    pub level: Level,
    pub ranks: Ranks,
    pub planes: Planes,
    pub plan: Plan,
    /// The rare heaps that are far enough from their other parts.
    pub parts: Vec<RarePart>,
    pub words: usize,
    pub is_parallel: bool,
}

impl Scout {
    pub fn blank_report(&self) -> Report {
        Report {
            marks: vec![[0; 64]; WORDS * self.words],
            settled: vec![[0; WORDS]; self.plan.values()],
            doubts: [0; LANES],
        }
    }

    pub fn learn<C: Cell>(&mut self, values: &[C], classes: &Classes) {
        self.ranks.append(values, classes);
        self.planes.append(values);
    }

    /// Fills the reports of the heaps from `first` on.
    pub fn survey(&self, classes: &Classes, first: usize, reports: &mut [Report]) {
        let one = |(index, Report { marks, settled, doubts }): (usize, &mut Report)| {
            let first = first + index * LANES;
            let mark = |(group, marks): (usize, &mut [Marks])| {
                marks.fill([0; 64]);
                self.ranks.mark(self.level, first + 64 * group, &self.parts, marks);
            };
            let mut settle = || {
                self.plan.settle(self.level, &self.planes, classes, first, settled);
                find_doubts(settled, doubts);
            };
            if self.is_parallel && !self.parts.is_empty() {
                rayon::join(settle, || marks.par_chunks_mut(self.words).enumerate().for_each(mark));
            } else {
                settle();
                marks.chunks_mut(self.words).enumerate().for_each(mark);
            }
        };
        if self.is_parallel {
            reports.par_iter_mut().enumerate().for_each(one);
        } else {
            reports.iter_mut().enumerate().for_each(one);
        }
    }
}

fn find_doubts(settled: &[[u64; WORDS]], doubts: &mut [u16; LANES]) {
    doubts.fill(settled.len() as u16);
    let mut open = [u64::MAX; WORDS];
    for (value, settled) in settled.iter().enumerate() {
        if (0..WORDS).fold(0, |any, word| any | open[word] & !settled[word]) == 0 {
            continue;
        }
        for word in 0..WORDS {
            ones(open[word] & !settled[word]).for_each(|bit| doubts[64 * word + bit] = value as u16);
            open[word] &= settled[word];
        }
    }
}
