//! The first stage: the common values that splits with a rare part give, for 64 heaps at a time.
//!
//! For one rare heap, the other parts of consecutive heaps are consecutive too. Their ranks are loaded as a
//! vector, and turned into one bit each by table look-ups on the two halves of the rank.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u8x16};

use super::classes::Classes;
use crate::engine::table::cells::Cell;

/// The marks of one word of ranks, for each of 64 consecutive heaps.
pub(super) type Marks = [u64; 64];

/// No word of marks has this upper half, even after a xor with a rare heap's.
const UNMARKED: u8 = 0x80;

/// A rare heap in one kind of split.
#[derive(Clone, Copy)]
pub(super) struct RarePart {
    /// The heap less the other part.
    pub offset: u32,
    /// The halves of its rank, repeated in each byte so that they load as a vector.
    low: u32,
    high: u32,
}

impl RarePart {
    /// Ranks must be below 2^11.
    pub fn new(offset: usize, rank: u16) -> RarePart {
        RarePart {
            offset: offset as u32,
            low: u32::from(rank % 16) * 0x0101_0101,
            high: u32::from(rank / 16) * 0x0101_0101,
        }
    }
}

/// The ranks of the most recent heaps, as lower and upper halves.
pub(super) struct Ranks {
    low: Vec<u8>,
    high: Vec<u8>,
    /// The heap after the last one held.
    end: usize,
    reach: usize,
}

impl Ranks {
    /// Holds at least `reach` heaps before `end`. Heaps before 0, and those not appended, mark nothing.
    pub fn new(end: usize, reach: usize) -> Ranks {
        Ranks { low: vec![0; reach], high: vec![UNMARKED; reach], end, reach }
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    pub fn append<C: Cell>(&mut self, values: &[C], classes: &Classes) {
        if self.low.len() > 2 * self.reach + (1 << 14) {
            let stale = self.low.len() - self.reach;
            self.low.drain(..stale);
            self.high.drain(..stale);
        }
        let (held, first) = (self.low.len(), self.end);
        self.low.resize(held + values.len(), 0);
        self.high.resize(held + values.len(), 0);
        for (offset, ((low, high), value)) in
            self.low[held..].iter_mut().zip(&mut self.high[held..]).zip(values).enumerate()
        {
            let index = classes.index(first + offset, value.index());
            (*low, *high) = (index as u8 % 16, (index >> 4) as u8);
        }
        self.end += values.len();
    }

    /// Adds to `marks`, one for each word of ranks, the options of the 64 heaps from `first` on.
    /// The other parts must all be held.
    pub fn mark(&self, level: Level, first: usize, parts: &[RarePart], marks: &mut [Marks]) {
        if !parts.is_empty() {
            let at = self.low.len() + first - self.end;
            dispatch!(level, simd => self.mark_words(simd, at, parts, marks));
        }
    }

    #[inline(always)]
    fn mark_words<S: Simd>(&self, simd: S, at: usize, parts: &[RarePart], marks: &mut [Marks]) {
        let mut word = 0;
        while word < marks.len() {
            // Only the widest vectors come with enough registers for two words.
            if S::u8s::LEN == 64 && word + 1 < marks.len() {
                self.pass::<S, 8>(simd, at, parts, word, &mut marks[word..word + 2]);
                word += 2;
            } else {
                self.pass::<S, 4>(simd, at, parts, word, &mut marks[word..=word]);
                word += 1;
            }
        }
    }

    /// One pass over the rare heaps, for the ranks whose upper half is one of `HIGHS` values.
    #[inline(always)]
    fn pass<S: Simd, const HIGHS: usize>(
        &self,
        simd: S,
        at: usize,
        parts: &[RarePart],
        word: usize,
        marks: &mut [Marks],
    ) {
        let lanes = S::u8s::LEN;
        let table = |entries: [u8; 16]| S::u8s::block_splat(u8x16::load_array(simd, entries));
        let bit_of = [table(bits_from(0)), table(bits_from(8))];
        let mut is_high = [bit_of[0]; HIGHS];
        for (high, test) in is_high.iter_mut().enumerate() {
            *test = table(std::array::from_fn(|index| if index == high { u8::MAX } else { 0 }));
        }
        let first_high = S::u8s::splat(simd, 4 * word as u8);
        let (lows, highs) = (&self.low[..], &self.high[..self.low.len()]);
        let mut bytes = [[[0u8; 64]; 2]; HIGHS];
        for lane in (0..64).step_by(lanes) {
            let mut seen = [[S::u8s::splat(simd, 0); 2]; HIGHS];
            for part in parts {
                let from = at + lane - part.offset as usize;
                let low =
                    S::u8s::from_slice(simd, &lows[from..from + lanes]) ^ S::u32s::splat(simd, part.low).to_bytes();
                let high =
                    S::u8s::from_slice(simd, &highs[from..from + lanes]) ^ S::u32s::splat(simd, part.high).to_bytes();
                let high = (high ^ first_high).min(HIGHS as u8);
                let bits = [bit_of[0].swizzle_dyn_within_blocks(low), bit_of[1].swizzle_dyn_within_blocks(low)];
                for index in 0..HIGHS {
                    let chosen = is_high[index].swizzle_dyn_within_blocks(high);
                    seen[index][0] |= bits[0] & chosen;
                    seen[index][1] |= bits[1] & chosen;
                }
            }
            for index in 0..2 * HIGHS {
                seen[index / 2][index % 2].store_slice(&mut bytes[index / 2][index % 2][lane..lane + lanes]);
            }
        }
        for (marks, bytes) in marks.iter_mut().zip(bytes.as_flattened().as_chunks::<8>().0) {
            for (place, byte) in bytes.iter().enumerate() {
                for lane in 0..64 {
                    marks[lane] |= u64::from(byte[lane]) << (8 * place);
                }
            }
        }
    }
}

/// A table that turns the eight numbers from `first` on into one bit each.
fn bits_from(first: usize) -> [u8; 16] {
    std::array::from_fn(|index| if (first..first + 8).contains(&index) { 1 << (index - first) } else { 0 })
}
