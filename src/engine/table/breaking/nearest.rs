//! The options that depend on the last 63 heaps, where one word holds all the marks.
//!
//! Each finished heap pushes its marks forward to all the heaps that can leave it, with a few vector operations.

use fearless_simd::Simd;
use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::finisher::Single;

/// A row has 8 empty words, so that it can be read at any of 8 shifts, then a word for each offset, then 8 more.
const ROW: usize = 80;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u64; 8]);

pub(super) struct Nearest {
    /// For each value and each parity of its heap, the marks that it gives to the heaps after it.
    rows: Vec<[u64; ROW]>,
    /// The parity of a heap is masked by this.
    parities: usize,
    /// The marks so far of the present 64 heaps and of the next 64.
    pending: [Lanes; 17],
    vectors: usize,
}

impl Nearest {
    /// `bits` gives each value's mark, for each parity of the heap whose option it is.
    pub fn new(singles: &[Single], bits: &[Vec<u64>; 2]) -> Nearest {
        let parities = usize::from(bits[0] != bits[1]);
        let mut rows = vec![[0; ROW]; if singles.is_empty() { 0 } else { bits[0].len() << parities }];
        for (index, row) in rows.iter_mut().enumerate() {
            for single in singles {
                row[8 + single.offset] |=
                    bits[((index & parities) + single.offset) % 2][index >> parities ^ single.value];
            }
        }
        let vectors = singles.iter().map(|single| single.offset.div_ceil(8) + 1).max().unwrap_or(0);
        Nearest { rows, parities, pending: [Lanes([0; 8]); 17], vectors }
    }

    pub fn is_used(&self) -> bool {
        self.vectors > 0
    }

    #[inline(always)]
    pub fn marks(&self, heap: usize) -> u64 {
        self.pending[heap % 64 / 8].0[heap % 8]
    }

    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, heap: usize, value: usize) {
        let (row, _) = self.rows[value << self.parities | heap & self.parities][8 - heap % 8..].as_chunks::<8>();
        for (pending, marks) in self.pending[heap % 64 / 8..].iter_mut().zip(row).take(self.vectors) {
            (u64x8::load_array_ref(simd, &pending.0) | u64x8::load_array_ref(simd, marks)).store_array(&mut pending.0);
        }
    }

    /// Goes on to the next 64 heaps.
    pub fn advance(&mut self) {
        self.pending.copy_within(8.., 0);
        self.pending[9..].fill(Lanes([0; 8]));
    }
}
