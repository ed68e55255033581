//! The second stage: for each rare value, the heaps that certainly have an option of that value.
//!
//! A heap n has an option of value c if g(i) = c ^ u and g(n - take - i) = u. With a bit set for each frequent
//! value u, one small heap i settles this for hundreds of heaps n at once. And since i is chosen to pair with a
//! frequent value, it succeeds far more often than a split picked blindly.

use fearless_simd::{Level, Simd, dispatch};

use super::classes::Classes;
use crate::engine::table::bits::{ones, or_windows};
use crate::engine::table::cells::Cell;
use crate::shape::HeapCode;

/// The heaps that one window covers.
pub(super) const LANES: usize = 64 * WORDS;
pub(super) const WORDS: usize = 15;

/// Witnesses are heaps below this.
pub(super) const REACH: usize = 1 << 17;
const MOST_PLANES: usize = 48;
const MOST_WITNESSES: usize = 8192;
/// What a batch costs, in the units of `Finisher::searched`: pairs compared.
const BATCH_COST: f32 = 1200.0;
const FIRST_EFFORT: f32 = 32.0;
const BATCH: usize = 16;
/// A value that fewer than one heap in so many lies above is left to the direct search.
const LEAST_NEED: usize = 500;

const PLANE_BYTES: usize = 2 * REACH / 8 + 64 * 33;

/// For each frequent value, which of the most recent heaps have it.
pub(super) struct Planes {
    bytes: Vec<u8>,
    /// The first byte of each value's plane. Values without one share a spare plane.
    starts: Vec<u32>,
    /// The heap that the first bit stands for. It is a multiple of 8.
    origin: isize,
    end: usize,
}

/// Windows that start at the same bit of a byte. Each start is relative to the first heap's byte in the first plane.
struct Batch {
    shift: u32,
    starts: [i32; BATCH],
}

/// The witnesses for each value, best first.
pub(super) struct Plan {
    batches: Vec<Vec<Batch>>,
    /// How many batches each value is worth.
    pub efforts: Vec<f32>,
    /// The share of the recent heaps that have the most frequent value.
    top_share: f32,
}

impl Planes {
    pub fn append<C: Cell>(&mut self, values: &[C]) {
        for chunk in values.chunks(REACH / 16) {
            let held = (self.end as isize - self.origin) as usize;
            if held >= 2 * REACH {
                let stale = (held - REACH) / 8;
                for plane in self.bytes.chunks_exact_mut(PLANE_BYTES) {
                    plane.copy_within(stale.., 0);
                    plane[PLANE_BYTES - stale..].fill(0);
                }
                self.origin += 8 * stale as isize;
            }
            for (bit, value) in ((self.end as isize - self.origin) as usize..).zip(chunk) {
                self.bytes[self.starts[value.index()] as usize + bit / 8] |= 1 << (bit % 8);
            }
            self.end += chunk.len();
        }
    }
}

impl Plan {
    /// `values` are all the heaps so far, of which those from `first` on may be parts of any split.
    /// The planes lag `lag` heaps behind the last heap asked about, and are left for the caller to fill from `fill_from`.
    pub fn new<C: Cell>(
        values: &[C],
        mut efforts: Vec<f32>,
        first: usize,
        fill_from: usize,
        lag: usize,
        classes: &Classes,
        code: &HeapCode,
    ) -> (Plan, Planes) {
        let recent = &values[first.max(values.len() / 2).max(values.len().saturating_sub(REACH))..];
        let mut counts = vec![0; classes.capacity];
        recent.iter().for_each(|value| counts[value.index()] += 1);
        let mut frequent: Vec<usize> = (0..classes.capacity).filter(|&value| counts[value] > 0).collect();
        frequent.sort_by_key(|&value| std::cmp::Reverse(counts[value]));
        frequent.truncate(MOST_PLANES);
        let mut starts = vec![(frequent.len() * PLANE_BYTES) as u32; classes.capacity];
        frequent.iter().enumerate().for_each(|(plane, &value)| starts[value] = (plane * PLANE_BYTES) as u32);

        // For each value, how far its heaps lie from the heap that is split, as the other part sees it.
        let mut offsets: Vec<Vec<(u32, bool)>> = vec![Vec::new(); classes.capacity];
        for (heap, value) in values.iter().enumerate().take(REACH).skip(first) {
            for split in code.splits.iter().filter(|split| (lag..REACH).contains(&(heap + split.take))) {
                let may_be_equal = split.is_unequal && 2 * heap + split.take >= values.len();
                offsets[value.index()].push(((heap + split.take) as u32, may_be_equal));
            }
        }
        let mut above = recent.len();
        let needed = (0..classes.capacity).take_while(|&value| {
            above -= counts[value];
            above * LEAST_NEED > recent.len()
        });
        efforts.resize(classes.capacity, FIRST_EFFORT);
        let for_value = |value: usize| {
            let most = (3 * BATCH * efforts[value] as usize).clamp(256, MOST_WITNESSES);
            let is_rare = !(classes.is_common(0, value) && classes.is_common(1, value));
            let partners = frequent.iter().filter(|_| is_rare).flat_map(|&partner| {
                let usable =
                    offsets[value ^ partner].iter().filter(move |(_, may_be_equal)| value != 0 || !may_be_equal);
                let plane = starts[partner];
                usable.take(most / 8).map(move |&(offset, _)| (plane, offset))
            });
            batches(partners.take(most))
        };
        let plan = Plan {
            batches: needed.map(for_value).collect(),
            efforts,
            top_share: frequent.first().map_or(1.0, |&top| counts[top] as f32 / recent.len() as f32),
        };
        let origin = (fill_from as isize - REACH as isize) & !7;
        (plan, Planes { bytes: vec![0; (frequent.len() + 1) * PLANE_BYTES], starts, origin, end: fill_from })
    }

    /// Where no value is frequent, a witness is little better than any split, and marking every value of
    /// some splits at once is cheaper. This is how many such splits to mark before turning to witnesses.
    pub fn sample_size(&self) -> usize {
        let words = self.values().div_ceil(128) as f32;
        if self.top_share * words < 0.1 { 2 * self.values() } else { 0 }
    }

    /// Values from this one on have no witnesses.
    pub fn values(&self) -> usize {
        self.batches.len()
    }

    /// Witnesses settle fewer heaps the more of them are used, and the rest must be searched. The sum of the two
    /// costs is least about where searching costs a quarter as much, so each value's effort is nudged toward that.
    /// With several threads searching counts for more, since it holds them all up.
    pub fn adapt(&mut self, searched: &mut [usize], reports: usize, is_parallel: bool) {
        let weight = if is_parallel { 7.0 } else { 4.0 };
        for ((effort, batches), searched) in self.efforts.iter_mut().zip(&self.batches).zip(searched) {
            let ratio = weight * std::mem::take(searched) as f32 / (*effort * BATCH_COST * reports as f32);
            *effort = (*effort * ratio.powf(0.1).clamp(0.9, 1.5))
                .min(batches.len().max(FIRST_EFFORT as usize) as f32)
                .max(0.5);
        }
    }

    /// For each of the [`LANES`] heaps from `first` on, sets the bits of the rare values that no witness shows it to have.
    pub fn find_doubts(
        &self,
        level: Level,
        planes: &Planes,
        classes: &Classes,
        first: usize,
        shown: &[[u64; WORDS]],
        doubts: &mut [u64],
    ) {
        let (at, width) = ((first as isize - planes.origin) / 8, doubts.len() / LANES);
        doubts.fill(0);
        dispatch!(level, simd => {
            for (value, (batches, effort)) in self.batches.iter().zip(&self.efforts).enumerate() {
                let common = |heap: usize| if classes.is_common(heap, value) { 0x5555_5555_5555_5555 << heap } else { 0 };
                let by_sample = shown.get(usize::from(classes.rank(value))).unwrap_or(&[0; WORDS]);
                let mut settled = by_sample.map(|heaps| heaps | common(0) | common(1));
                cover(simd, &planes.bytes, at, &batches[..batches.len().min(*effort as usize)], &mut settled);
                for (word, settled) in settled.iter().enumerate().filter(|(_, settled)| **settled != u64::MAX) {
                    ones(!settled).for_each(|bit| doubts[(64 * word + bit) * width + value / 64] |= 1 << (value % 64));
                }
            }
        });
    }
}

#[inline(always)]
fn cover<S: Simd>(simd: S, bytes: &[u8], at: isize, batches: &[Batch], settled: &mut [u64; WORDS]) {
    for few in batches.chunks(4) {
        for batch in few {
            let starts = batch.starts.iter().map(|&start| (at + start as isize) as usize);
            or_windows::<S, 2>(simd, bytes, starts, batch.shift, settled);
        }
        if settled.iter().fold(u64::MAX, |all, word| all & word) == u64::MAX {
            return;
        }
    }
}

/// Groups witnesses, each a plane's first byte and an offset, by the bit at which their windows start.
fn batches(witnesses: impl Iterator<Item = (u32, u32)>) -> Vec<Batch> {
    let (mut batches, mut open) = (Vec::<Batch>::new(), [(0, BATCH); 8]);
    for (plane, offset) in witnesses {
        let (start, shift) = (plane as i32 - offset.div_ceil(8) as i32, offset.wrapping_neg() % 8);
        let (batch, used) = &mut open[shift as usize];
        if *used == BATCH {
            (*batch, *used) = (batches.len(), 0);
            batches.push(Batch { shift, starts: [start; BATCH] });
        }
        batches[*batch].starts[*used] = start;
        *used += 1;
    }
    batches
}
