//! The kernel for take-and-break games with too many rare heaps to mark them all.
//!
//! Marking some splits leaves few values open. The sixteen least of those are then searched for at once, by table
//! look-ups on the three nibbles of each split's value, and each that is found makes room for the next.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u8x16};

use super::LARGEST_CAPACITY;
use crate::base::{Budget, Lease, Result, threads};
use crate::engine::table::bits::ones;
use crate::engine::table::cells::Cell;
use crate::shape::HeapCode;

/// The heaps that are searched side by side.
pub(super) const BLOCK: usize = 64;
/// The splits that are marked one by one, and those that are searched between looks at what was found.
const MARKED: usize = 3072;
const CHUNK: usize = 512;
/// A look-up serves eight values.
const GROUPS: usize = 2;
const SLOTS: usize = 8 * GROUPS;

/// The low bytes and the high bytes of some values.
type Planes = [Vec<u8>; 2];

pub(super) struct Dense {
    level: Level,
    is_parallel: bool,
    /// The heaps below `half`, from the last down.
    smaller: Planes,
    half: usize,
    /// The heaps from `first` on.
    larger: Planes,
    first: usize,
    /// The planes serve until the table is this long.
    good_until: usize,
    _lease: Lease,
}

/// The values that are searched for.
struct Slots<'s> {
    seen: &'s [bool],
    next: usize,
    values: [usize; SLOTS],
    /// How many chunks had been searched when each value came in.
    since: [usize; SLOTS],
    /// For each group and each nibble, the slots whose value has that nibble.
    tables: [[[u8; 16]; 3]; GROUPS],
}

impl Slots<'_> {
    #[inline(always)]
    fn toggle(&mut self, slot: usize) {
        let (value, bit) = (self.values[slot], u8::from(self.values[slot] < LARGEST_CAPACITY) << (slot % 8));
        (0..3).for_each(|nibble| self.tables[slot / 8][nibble][value >> (4 * nibble) & 15] ^= bit);
    }

    #[inline(always)]
    fn refill(&mut self, slot: usize, searched: usize) {
        self.toggle(slot);
        self.next = first_open(self.seen, self.next);
        (self.values[slot], self.since[slot]) = (self.next, searched);
        self.next += 1;
        self.toggle(slot);
    }
}

#[inline(always)]
fn first_open(seen: &[bool], mut from: usize) -> usize {
    const ALL_SEEN: u64 = u64::from_le_bytes([1; 8]);
    while let Some(eight) = seen.get(from..).and_then(<[bool]>::first_chunk::<8>) {
        match u64::from_le_bytes(eight.map(u8::from)) ^ ALL_SEEN {
            0 => from += 8,
            open => return from + open.trailing_zeros() as usize / 8,
        }
    }
    from
}

/// Marks each `smaller[i] ^ larger[len - 1 - i]`. A load waits for the stores before it, so many are loaded at once.
#[inline(always)]
fn mark_pairs<C: Cell>(smaller: &[C], larger: &[C], seen: &mut [bool; LARGEST_CAPACITY + 8]) {
    let ((fronts, front_rest), (back_rest, backs)) = (smaller.as_chunks::<16>(), larger.as_rchunks::<16>());
    for (front, back) in fronts.iter().zip(backs.iter().rev()) {
        let values: [C; 16] = std::array::from_fn(|at| front[at] ^ back[15 - at]);
        values.iter().for_each(|value| seen[value.index() % LARGEST_CAPACITY] = true);
    }
    front_rest.iter().zip(back_rest.iter().rev()).for_each(|(&a, &b)| seen[(a ^ b).index() % LARGEST_CAPACITY] = true);
}

impl Dense {
    pub fn new<C: Cell>(values: &[C], code: &HeapCode, budget: &Budget) -> Result<Dense> {
        let good_until = values.len() + (values.len() / 16).max(BLOCK);
        let (half, first) =
            (((good_until + BLOCK) / 2 + 1).min(values.len()), values.len().saturating_sub(code.largest_take()) / 2);
        let mut lease = budget.lease();
        lease.grow(2 * (half + good_until + BLOCK - first))?;
        let byte = |shift: usize| move |value: &C| (value.index() >> shift) as u8;
        let larger = |shift| {
            let mut plane = Vec::with_capacity(good_until + BLOCK - first);
            plane.extend(values[first..].iter().map(byte(shift)));
            plane
        };
        Ok(Dense {
            level: budget.instructions().level(),
            is_parallel: budget.may_share_work(),
            smaller: [0, 8].map(|shift| values[..half].iter().rev().map(byte(shift)).collect()),
            half,
            larger: [0, 8].map(larger),
            first,
            good_until,
            _lease: lease,
        })
    }

    /// Whether it can append the next block to a table of this length.
    pub fn serves(&self, length: usize) -> bool {
        self.first + self.larger[0].len() == length && length < self.good_until
    }

    /// Appends one block. Stops at a value that does not fit, and returns it.
    pub fn advance<C: Cell>(&mut self, values: &mut Vec<C>, code: &HeapCode) -> Option<usize> {
        let (start, older) = (values.len(), &values[..]);
        // Options within the block are few, so the mex of the others is nearly always the value.
        let guess = |heap| self.mex(older, heap, 0, code);
        let heaps = start..start + BLOCK;
        let guesses: Vec<usize> =
            if self.is_parallel { threads::map_range(heaps, guess) } else { heaps.map(guess).collect() };
        for (heap, guess) in (start..).zip(guesses) {
            let is_taken = code.takes.iter().flat_map(Clone::clone).any(|take| values[heap - take].index() == guess);
            let is_split = code.splits.iter().any(|split| {
                let (rest, parts) = (heap - split.take, split.smaller_parts(heap));
                parts
                    .take_while(|smaller| rest - smaller >= start)
                    .any(|smaller| (values[smaller] ^ values[rest - smaller]).index() == guess)
            });
            let value = if is_taken || is_split { self.mex(values, heap, guess, code) } else { guess };
            if value >= LARGEST_CAPACITY.min(C::NONE.index()) {
                return Some(value);
            }
            values.push(C::narrowed(value as u32));
            self.larger.iter_mut().zip([0, 8]).for_each(|(plane, shift)| plane.push((value >> shift) as u8));
        }
        None
    }

    /// The least value from `least` on that no option of a heap has whose parts are all among `values`.
    fn mex<C: Cell>(&self, values: &[C], heap: usize, least: usize, code: &HeapCode) -> usize {
        let (mut seen, mut chunks) =
            ([false; LARGEST_CAPACITY + 8], Vec::with_capacity(code.splits.len() * heap / CHUNK));
        code.takes
            .iter()
            .flat_map(Clone::clone)
            .filter_map(|take| values.get(heap - take))
            .for_each(|value| seen[value.index()] = true);
        for split in &code.splits {
            let (rest, Range { start, end }) = (heap - split.take, split.smaller_parts(heap));
            let start = start.max((rest + 1).saturating_sub(values.len())).min(end);
            let whole_chunks = (end - start).saturating_sub(MARKED / code.splits.len()) / CHUNK;
            let marked = start..end - whole_chunks * CHUNK;
            let larger = &values[rest + 1 - marked.end..rest + 1 - marked.start];
            chunks.extend(
                (marked.end..end)
                    .step_by(CHUNK)
                    .map(|from| [self.half - from - CHUNK, rest + 1 - from - CHUNK - self.first]),
            );
            mark_pairs(&values[marked], larger, &mut seen);
        }
        if chunks.is_empty() {
            return first_open(&seen, least);
        }
        let slots = Slots {
            seen: &seen,
            next: least,
            values: [LARGEST_CAPACITY; SLOTS],
            since: [0; SLOTS],
            tables: Default::default(),
        };
        dispatch!(self.level, simd => self.search(simd, &chunks, slots))
    }

    /// Goes round the chunks until the least value in the slots has been through all of them.
    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, chunks: &[[usize; 2]], mut slots: Slots) -> usize {
        let (mut found, mut least, mut next) = ((1 << SLOTS) - 1, 0, 0);
        for searched in 0.. {
            if found != 0 {
                for slot in ones(found) {
                    slots.refill(slot, searched);
                }
                least = (0..SLOTS).min_by_key(|&slot| slots.values[slot]).unwrap_or(0);
            }
            if searched - slots.since[least] >= chunks.len() {
                break;
            }
            found = self.found_in(simd, chunks[next], &slots.tables);
            next = if next + 1 == chunks.len() { 0 } else { next + 1 };
        }
        slots.values[least]
    }

    /// The slots whose values some split of a chunk has.
    #[inline(always)]
    fn found_in<S: Simd>(&self, simd: S, [smaller, larger]: [usize; 2], tables: &[[[u8; 16]; 3]; GROUPS]) -> u64 {
        let (lanes, zero) = (S::u8s::LEN, S::u8s::splat(simd, 0));
        let (mut look_ups, mut hits) = ([[zero; 3]; GROUPS], [zero; GROUPS]);
        for index in 0..3 * GROUPS {
            look_ups[index / 3][index % 3] = S::u8s::block_splat(u8x16::load_array(simd, tables[index / 3][index % 3]));
        }
        let (low_a, high_a) = (&self.smaller[0][smaller..][..CHUNK], &self.smaller[1][smaller..][..CHUNK]);
        let (low_b, high_b) = (&self.larger[0][larger..][..CHUNK], &self.larger[1][larger..][..CHUNK]);
        for step in 0..CHUNK / lanes {
            let at = step * lanes;
            let low =
                S::u8s::from_slice(simd, &low_a[at..at + lanes]) ^ S::u8s::from_slice(simd, &low_b[at..at + lanes]);
            let high =
                S::u8s::from_slice(simd, &high_a[at..at + lanes]) ^ S::u8s::from_slice(simd, &high_b[at..at + lanes]);
            let nibbles = [low & 15, (S::u16s::from_bytes(low) >> 4).to_bytes() & 15, high];
            for group in 0..GROUPS {
                let [first, second, third] = look_ups[group];
                hits[group] |= first.swizzle_dyn_within_blocks(nibbles[0])
                    & second.swizzle_dyn_within_blocks(nibbles[1])
                    & third.swizzle_dyn_within_blocks(nibbles[2]);
            }
        }
        let mut found = 0;
        for (group, hits) in hits.iter().enumerate() {
            let mut words = [0u64; 8];
            hits.store_slice(&mut bytemuck::cast_slice_mut(&mut words)[..lanes]);
            let all = words.iter().fold(0, |all, word| all | word);
            found |= ([32, 16, 8].iter().fold(all, |all, shift| all | all >> shift) & 255) << (8 * group);
        }
        found
    }
}
