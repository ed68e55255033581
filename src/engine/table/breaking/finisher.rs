//! The work on a block of heaps that must be done in order.
//!
//! The candidate is the least common value that no take and no split with a rare part gives. It is the
//! heap's value unless a rare value below it is missing, and each of those is either shown by a witness or
//! searched for among all the splits. Nothing is assumed.

use fearless_simd::{Level, Simd, dispatch};

use super::LARGEST_CAPACITY;
use super::classes::{Classes, RARE};
use super::marks::{Marks, Ranks, RarePart};
use super::nearest::Nearest;
use super::pairs::find_pair;
use super::scout::Report;
use super::witnesses::LANES;
use crate::engine::table::bits::ones;
use crate::engine::table::cells::Cell;
use crate::shape::HeapCode;

/// An option that is marked one heap at a time: the value `offset` heaps back, xor `value`.
#[derive(Clone, Copy)]
pub(super) struct Single {
    pub offset: usize,
    pub value: usize,
}

const NEAR: usize = 256;
/// Fewer options than this are quicker to fetch than to push.
const LEAST_PUSHED: usize = 24;
/// What it costs to begin a search, in pairs compared.
const SEARCH_OVERHEAD: usize = 2000;

/// What the scout left open for 64 heaps.
#[derive(Clone, Copy)]
struct Doubts<'r> {
    words: &'r [u64],
    examined: usize,
}

impl Doubts<'_> {
    #[inline(always)]
    fn of(&self, heap: usize) -> &[u64] {
        let width = self.words.len() / 64;
        &self.words[heap % 64 * width..][..width]
    }

    #[inline(always)]
    fn any_below(&self, heap: usize, value: usize) -> bool {
        let below = |word: usize| u64::MAX.unbounded_shr((64 * word + 64).saturating_sub(value) as u32);
        self.of(heap).iter().enumerate().fold(0, |any, (word, bits)| any | bits & below(word)) != 0
    }
}

pub(super) struct Finisher {
    pub level: Level,
    /// The words of ranks that are marked. A candidate beyond them is found the slow way.
    pub words: usize,
    /// Heaps below this are in no class, because some split does not allow them.
    pub first_part: usize,
    /// A value this large does not fit the tables or the cells.
    pub ceiling: usize,
    /// The takes, the splits with a part below `first_part`, and the rare heaps that vectors do not take.
    singles: Vec<Single>,
    /// The same in the forms that are quickest: pushed forward, or by their place among the last [`NEAR`] heaps, or as they are.
    nearest: Nearest,
    near: Vec<(u8, u16)>,
    far: Vec<Single>,
    /// For each value, about how many pairs were compared in searches that found it.
    pub searched: Vec<usize>,
    /// Rare heaps that the scout does not know yet, or cannot reach.
    pub late: Vec<Single>,
    /// The rare heaps between those.
    pub parts: Vec<RarePart>,
    pub ranks: Ranks,
    /// Each rare heap, as it is in a split that takes nothing.
    pub rare_heaps: Vec<Single>,
    /// For each parity of the heap and each value, its mark: none for a rare value. Its words are a power of two.
    pub bits: [Vec<u64>; 2],
    /// For each parity of the heap, the common value of each rank.
    pub common: [Vec<u32>; 2],
}

impl Finisher {
    pub fn new(classes: &Classes, words: usize, level: Level, first_part: usize, ranks: Ranks) -> Finisher {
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
        let nearest = Nearest::new(&[], &bits);
        let (singles, near, far, late, parts, rare_heaps) = Default::default();
        Finisher {
            level,
            words,
            first_part,
            ceiling: classes.capacity,
            singles,
            nearest,
            near,
            far,
            searched: vec![0; classes.capacity],
            late,
            parts,
            ranks,
            rare_heaps,
            bits,
            common,
        }
    }

    /// `values` are the heaps so far.
    pub fn set_singles<C: Cell>(&mut self, singles: Vec<Single>, values: &[C]) {
        let pushes = self.words == 1 && singles.iter().filter(|single| single.offset < 64).count() >= LEAST_PUSHED;
        let (pushed, others): (Vec<Single>, Vec<Single>) =
            singles.iter().partition(|single| pushes && single.offset < 64);
        for single in others {
            match NEAR.checked_sub(single.offset) {
                Some(place) => self.near.push((place as u8, single.value as u16)),
                None => self.far.push(single),
            }
        }
        (self.singles, self.nearest) = (singles, Nearest::new(&pushed, &self.bits));
        (values.len() - 64..values.len()).for_each(|heap| self.push(heap, values[heap].index()));
        self.nearest.advance();
    }

    fn push(&mut self, heap: usize, value: usize) {
        if self.nearest.is_used() {
            dispatch!(self.level, simd => self.nearest.push(simd, heap, value));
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
        let (start, doubt_words) = (values.len(), report.doubts.len() / LANES);
        values.resize(start + LANES, C::default());
        for (group, marks) in report.marks.chunks_exact_mut(self.words).enumerate() {
            let (mut heap, end) = (start + 64 * group, start + 64 * group + 64);
            self.ranks.mark(self.level, heap, &self.parts, marks);
            let doubts = Doubts {
                words: &report.doubts[64 * group * doubt_words..][..64 * doubt_words],
                examined: report.examined.min(self.ceiling),
            };
            while let Some((stopped, candidate)) = self.run::<C, WIDTH>(&mut values[..end], heap, marks, doubts) {
                let known = &values[..stopped];
                let candidate = candidate.unwrap_or_else(|| self.large_candidate(known, classes, code));
                let value = self.verified(known, candidate, doubts, classes, code);
                if value >= self.ceiling {
                    values.truncate(stopped);
                    return Some(value);
                }
                (values[stopped], heap) = (C::narrowed(value as u32), stopped + 1);
                self.push(stopped, value);
            }
            self.nearest.advance();
            if !self.parts.is_empty() {
                self.ranks.append(&values[end - 64..end], classes);
            }
        }
        None
    }

    /// Fills `values` from `first` on, as long as the candidate needs no search. Returns the heap where it does.
    #[inline(never)]
    fn run<C: Cell, const WIDTH: usize>(
        &mut self,
        values: &mut [C],
        first: usize,
        marks: &[Marks],
        doubts: Doubts,
    ) -> Option<(usize, Option<usize>)> {
        dispatch!(self.level, simd => self.run_on::<_, C, WIDTH>(simd, values, first, marks, doubts))
    }

    #[inline(always)]
    fn run_on<S: Simd, C: Cell, const WIDTH: usize>(
        &mut self,
        simd: S,
        values: &mut [C],
        first: usize,
        marks: &[Marks],
        doubts: Doubts,
    ) -> Option<(usize, Option<usize>)> {
        let bits = self.bits.each_ref().map(|bits| bits.as_chunks::<WIDTH>().0);
        let capacity = bits[0].len();
        let bits = [&bits[0][..capacity], &bits[1][..capacity]];
        assert!(capacity > 0);
        for heap in first..values.len() {
            let (bits, recent) = (&bits[heap % 2][..capacity], values[..heap].last_chunk::<NEAR>()?);
            let mut seen: [u64; WIDTH] =
                std::array::from_fn(|word| marks.get(word).map_or(u64::MAX, |marks| marks[heap % 64]));
            seen[0] |= self.nearest.marks(heap);
            let mut mark = |value: usize| {
                let bit = &bits[value & (capacity - 1)];
                (0..WIDTH).for_each(|word| seen[word] |= bit[word]);
            };
            let parts = &values[self.first_part..heap];
            for far in [&self.far, &self.late] {
                for far in far {
                    if let Some(other) = parts.get(parts.len().wrapping_sub(far.offset)) {
                        mark(other.index() ^ far.value);
                    }
                }
            }
            for &(place, value) in &self.near {
                mark(recent[usize::from(place)].index() ^ usize::from(value));
            }
            let rank = (0..WIDTH).rfold(0, |above, word| match seen[word].trailing_ones() as usize {
                64 => 64 + above,
                within => within,
            });
            match self.common[heap % 2].get(rank).map(|&value| value as usize) {
                Some(value) if value < doubts.examined && !doubts.any_below(heap, value) => {
                    values[heap] = C::narrowed(value as u32);
                    if WIDTH == 1 && self.nearest.is_used() {
                        self.nearest.push(simd, heap, value);
                    }
                }
                candidate => return Some((heap, candidate)),
            }
        }
        None
    }

    #[cold]
    fn large_candidate<C: Cell>(&self, known: &[C], classes: &Classes, code: &HeapCode) -> usize {
        let heap = known.len();
        let mut seen = [false; LARGEST_CAPACITY];
        self.singles.iter().for_each(|single| seen[known[heap - single.offset].index() ^ single.value] = true);
        for split in &code.splits {
            let rest = heap - split.take;
            let usable = self.rare_heaps.partition_point(|rare| rare.offset + self.first_part <= rest);
            for rare in &self.rare_heaps[..usable] {
                seen[(known[rest - rare.offset].index() ^ rare.value) % LARGEST_CAPACITY] = true;
            }
        }
        // No option reaches the capacity, so that value needs no class.
        (0..classes.capacity)
            .find(|&value| !seen[value] && classes.index(heap, value) != RARE)
            .unwrap_or(classes.capacity)
    }

    /// The least rare value below the candidate that no option has, or else the candidate.
    fn verified<C: Cell>(
        &mut self,
        known: &[C],
        candidate: usize,
        doubts: Doubts,
        classes: &Classes,
        code: &HeapCode,
    ) -> usize {
        let heap = known.len();
        let listed =
            doubts.of(heap).iter().enumerate().flat_map(|(word, &bits)| ones(bits).map(move |bit| 64 * word + bit));
        let unexamined = (doubts.examined..candidate).filter(|&value| classes.index(heap, value) == RARE);
        let mut is_missing = |&value: &usize| {
            let wanted = C::narrowed(value as u32);
            !code.takes.iter().any(|takes| known[heap - takes.end()..=heap - takes.start()].contains(&wanted))
                && !code.splits.iter().any(|split| {
                    let (smaller, rest) = (split.smaller_parts(heap), heap - split.take);
                    let larger = &known[rest + 1 - smaller.end..=rest - smaller.start];
                    let found = find_pair(self.level, &known[smaller], larger, wanted);
                    self.searched[value] += found.map_or(0, |pairs| pairs + SEARCH_OVERHEAD);
                    found.is_some()
                })
        };
        let Some(rare) = listed.take_while(|&value| value < candidate).chain(unexamined).find(&mut is_missing) else {
            return candidate;
        };
        self.rare_heaps.push(Single { offset: heap, value: rare });
        self.late.extend(code.splits.iter().map(|split| Single { offset: heap + split.take, value: rare }));
        rare
    }
}
