//! The split of values into rare and common.
//!
//! A value is common when its bits under a mask have odd parity. The xor of two common values is then rare,
//! so a common option can only come from a split with a rare part. In some games the heap's own parity must
//! count as one more bit.

use crate::engine::table::cells::Cell;
use crate::shape::HeapCode;

/// The index of a value that is rare.
pub(super) const RARE: u16 = u16::MAX;

#[derive(Clone)]
pub(super) struct Classes {
    pub mask: usize,
    /// If the heap's parity counts: the parity of what every split takes.
    pub take_parity: Option<usize>,
    /// All values and their xors are below this power of two.
    pub capacity: usize,
    /// For each parity of the heap, the rank of each common value among the common ones.
    indices: [Vec<u16>; 2],
}

impl Classes {
    /// The classes with the fewest rare heaps, by a Walsh-Hadamard transform of the histogram.
    pub fn choose<C: Cell>(values: &[C], first: usize, capacity: usize, code: &HeapCode) -> Classes {
        let parity = code.splits[0].take % 2;
        let mut spectrum = vec![0i64; 2 * capacity];
        // The newer half counts twice: a heap that turns out rare costs much more than one that is already known.
        for (heap, value) in values.iter().enumerate().skip(first) {
            spectrum[value.index() << 1 | ((heap + parity) % 2)] += 1 + i64::from(2 * heap > values.len());
        }
        for level in 0..spectrum.len().ilog2() {
            for pair in spectrum.chunks_exact_mut(2 << level) {
                let (even, odd) = pair.split_at_mut(1 << level);
                even.iter_mut().zip(odd).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        // An entry is the rare heaps less the common ones.
        let allows_parity = code.splits.iter().all(|split| split.take % 2 == parity);
        let masks = (2..spectrum.len()).filter(|mask| allows_parity || mask % 2 == 0);
        let best = masks.min_by_key(|&mask| (spectrum[mask], mask % 2)).unwrap_or(2);
        let mut classes = Classes {
            mask: best >> 1,
            take_parity: (best % 2 == 1).then_some(parity),
            capacity,
            indices: Default::default(),
        };
        let index = |heap, value| if classes.is_common(heap, value) { classes.rank(value) } else { RARE };
        classes.indices = [0, 1].map(|heap| (0..capacity).map(|value| index(heap, value)).collect());
        classes
    }

    /// Whether `value` is common as the value of `heap`, or of one of its options.
    #[inline]
    pub fn is_common(&self, heap: usize, value: usize) -> bool {
        ((value & self.mask).count_ones() as usize + self.take_parity.map_or(0, |take| heap + take)) % 2 == 1
    }

    /// The value without the mask's lowest bit, which the class decides. This keeps both order and xor.
    #[inline]
    pub fn rank(&self, value: usize) -> u16 {
        let below = (1 << self.mask.trailing_zeros()) - 1;
        (value & below | value >> 1 & !below) as u16
    }

    /// The rank of a common value, or [`RARE`].
    #[inline(always)]
    pub fn index(&self, heap: usize, value: usize) -> u16 {
        self.indices[heap % 2][value]
    }

    /// The common value of a given rank.
    pub fn value(&self, heap: usize, rank: usize) -> usize {
        let bit = 1 << self.mask.trailing_zeros();
        let value = rank & (bit - 1) | (rank & !(bit - 1)) << 1;
        if self.is_common(heap, value) { value } else { value | bit }
    }
}
