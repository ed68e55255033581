//! The work on a block of heaps that must be done in order.
//!
//! The candidate is the least common value that no take and no split with a rare part gives. It is the
//! heap's value unless a rare value below it is missing, and each of those is either shown by a witness or
//! searched for among all the splits. Nothing is assumed.

use fearless_simd::{Level, Simd, dispatch};

use super::classes::{Classes, RARE};
use super::marks::{Marks, Ranks, RarePart};
use super::scout::Report;
use super::witnesses::LANES;
use crate::shape::HeapCode;
use crate::table::cells::Cell;

/// An option that is marked one heap at a time: the value `offset` heaps back, xor `value`.
#[derive(Clone, Copy)]
pub(super) struct Single {
    pub offset: usize,
    pub value: usize,
}

pub(super) struct Finisher {
    pub level: Level,
    /// The words of ranks that are marked. A candidate beyond them is found the slow way.
    pub words: usize,
    /// Heaps below this are in no class, because some split does not allow them.
    pub first_part: usize,
    /// A value this large does not fit the tables or the cells.
    pub ceiling: usize,
    /// The takes, the splits with a part below `first_part`, and the rare heaps too near for vectors.
    pub singles: Vec<Single>,
    /// Rare heaps that the scout does not know yet, or cannot reach.
    pub late: Vec<Single>,
    /// The rare heaps between those.
    pub parts: Vec<RarePart>,
    pub ranks: Ranks,
    pub rare_heaps: Vec<usize>,
    /// For each parity of the heap and each value, its mark: none for a rare value. Its words are a power of two.
    pub bits: [Vec<u64>; 2],
    /// For each parity of the heap, the common value of each rank.
    pub common: [Vec<u32>; 2],
}

impl Finisher {
    pub fn new(classes: &Classes, words: usize, (level, first_part): (Level, usize), ranks: Ranks) -> Finisher {
        let width = words.next_power_of_two();
        let bits = [0, 1].map(|heap| {
            let mut bits = vec![0; classes.capacity * width];
            let ranked = (0..classes.capacity).map(|value| (value, usize::from(classes.index(heap, value))));
            ranked
                .filter(|&(_, rank)| rank < 64 * words)
                .for_each(|(value, rank)| bits[value * width + rank / 64] = 1 << (rank % 64));
            bits
        });
        let ranks_marked = 0..(64 * words).min(classes.capacity / 2);
        let common = [0, 1].map(|heap| ranks_marked.clone().map(|rank| classes.value(heap, rank) as u32).collect());
        let (singles, late, parts, rare_heaps) = Default::default();
        Finisher {
            level,
            words,
            first_part,
            ceiling: classes.capacity,
            singles,
            late,
            parts,
            ranks,
            rare_heaps,
            bits,
            common,
        }
    }

    /// Appends the heaps that the reports are about. Stops at a value that is past the ceiling, and returns it.
    pub fn finish<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        reports: &mut [Report],
        classes: &Classes,
        code: &HeapCode,
    ) -> Option<usize> {
        reports.iter_mut().find_map(|report| match self.words.next_power_of_two() {
            1 => self.lanes::<C, 1>(values, report, classes, code),
            2 => self.lanes::<C, 2>(values, report, classes, code),
            4 => self.lanes::<C, 4>(values, report, classes, code),
            8 => self.lanes::<C, 8>(values, report, classes, code),
            _ => self.lanes::<C, 16>(values, report, classes, code),
        })
    }

    fn lanes<C: Cell, const WIDTH: usize>(
        &mut self,
        values: &mut Vec<C>,
        report: &mut Report,
        classes: &Classes,
        code: &HeapCode,
    ) -> Option<usize> {
        let start = values.len();
        values.resize(start + LANES, C::default());
        for group in 0..LANES / 64 {
            let first = start + 64 * group;
            let marks = &mut report.marks[group * self.words..][..self.words];
            self.ranks.mark(self.level, first, &self.parts, marks);
            for heap in first..first + 64 {
                let known = &values[..heap];
                let marks = &report.marks[group * self.words..][..self.words];
                let mut value = self
                    .candidate::<C, WIDTH>(known, marks)
                    .unwrap_or_else(|| self.large_candidate(known, classes, code));
                if usize::from(report.doubts[heap - start]) < value {
                    value = self.verified(known, value, (report, heap - start), classes, code);
                }
                if value >= self.ceiling {
                    values.truncate(heap);
                    return Some(value);
                }
                values[heap] = C::narrowed(value as u32);
            }
            if !self.parts.is_empty() {
                self.ranks.append(&values[first..first + 64], classes);
            }
        }
        None
    }

    #[inline(always)]
    fn candidate<C: Cell, const WIDTH: usize>(&self, known: &[C], marks: &[Marks]) -> Option<usize> {
        let heap = known.len();
        let (bits, _) = self.bits[heap % 2].as_chunks::<WIDTH>();
        let mut seen: [u64; WIDTH] =
            std::array::from_fn(|word| marks.get(word).map_or(u64::MAX, |marks| marks[heap % 64]));
        let mut mark = |single: &Single| {
            let bit = &bits[known[heap - single.offset].index() ^ single.value];
            (0..WIDTH).for_each(|word| seen[word] |= bit[word]);
        };
        self.late.iter().filter(|late| late.offset + self.first_part <= heap).for_each(&mut mark);
        self.singles.iter().for_each(&mut mark);
        let rank = (0..WIDTH).rfold(0, |above, word| match seen[word].trailing_ones() as usize {
            64 => 64 + above,
            within => within,
        });
        self.common[heap % 2].get(rank).map(|&value| value as usize)
    }

    #[cold]
    fn large_candidate<C: Cell>(&self, known: &[C], classes: &Classes, code: &HeapCode) -> usize {
        let heap = known.len();
        let mut seen = vec![false; classes.capacity];
        self.singles.iter().for_each(|single| seen[known[heap - single.offset].index() ^ single.value] = true);
        for split in &code.splits {
            for &rare in self.rare_heaps.iter().take_while(|&rare| rare + split.take + self.first_part <= heap) {
                seen[(known[rare] ^ known[heap - split.take - rare]).index()] = true;
            }
        }
        // No option reaches the capacity, so that value needs no class.
        (0..classes.capacity)
            .find(|&value| !seen[value] && classes.index(heap, value) != RARE)
            .unwrap_or(classes.capacity)
    }

    /// The least rare value below the candidate that no option has, or else the candidate.
    #[inline(never)]
    fn verified<C: Cell>(
        &mut self,
        known: &[C],
        candidate: usize,
        (report, lane): (&Report, usize),
        classes: &Classes,
        code: &HeapCode,
    ) -> usize {
        let heap = known.len();
        let is_settled = |value: usize| match report.settled.get(value) {
            Some(settled) => settled[lane / 64] >> (lane % 64) & 1 == 1,
            None => classes.index(heap, value) != RARE,
        };
        let is_option = |value: usize| {
            let value = C::narrowed(value as u32);
            code.takes.iter().flat_map(Clone::clone).any(|take| known[heap - take] == value)
                || code.splits.iter().any(|split| {
                    let (smaller, rest) = (split.smaller_parts(heap), heap - split.take);
                    let larger = &known[rest + 1 - smaller.end..=rest - smaller.start];
                    dispatch!(self.level, simd => has_pair(simd, &known[smaller], larger, value))
                })
        };
        let Some(rare) = (report.doubts[lane].into()..candidate).find(|&value| !is_settled(value) && !is_option(value))
        else {
            return candidate;
        };
        self.rare_heaps.push(heap);
        self.late.extend(code.splits.iter().map(|split| Single { offset: heap + split.take, value: rare }));
        rare
    }
}

/// Whether some `smaller[i] ^ larger[len - 1 - i]` is `wanted`.
#[inline(always)]
fn has_pair<S: Simd, C: Cell>(_: S, smaller: &[C], larger: &[C], wanted: C) -> bool {
    const CHUNK: usize = 128;
    let ((fronts, front_rest), (back_rest, backs)) = (smaller.as_chunks::<CHUNK>(), larger.as_rchunks::<CHUNK>());
    for (front, back) in fronts.iter().zip(backs.iter().rev()) {
        let mut least = C::NONE;
        for index in 0..CHUNK {
            least = least.min(front[index] ^ back[CHUNK - 1 - index] ^ wanted);
        }
        if least == C::default() {
            return true;
        }
    }
    front_rest.iter().zip(back_rest.iter().rev()).fold(false, |found, (&a, &b)| found | (a ^ b == wanted))
}
