//! Sets of the few points that a formula is fitted to at a time.

use std::ops::{BitAnd, BitOr, Sub};

const WORDS: usize = 6;
/// Many times the bits that it takes to name the longest formula, so that few fit by chance.
pub(super) const LANES: usize = 64 * WORDS;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Set([u64; WORDS]);

impl Set {
    /// The first lanes that pass a test.
    #[inline]
    pub fn of(lanes: usize, test: impl Fn(usize) -> bool) -> Set {
        let mut set = Set::default();
        for lane in 0..lanes {
            set.0[lane / 64] |= u64::from(test(lane)) << (lane % 64);
        }
        set
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0 == [0; WORDS]
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_within(&self, other: &Set) -> bool {
        (0..WORDS).all(|at| self.0[at] & !other.0[at] == 0)
    }

    /// Visits the lanes of both sets, until the visit returns false.
    #[inline(always)]
    pub fn each_shared(&self, other: &Set, mut visit: impl FnMut(usize) -> bool) {
        for at in 0..WORDS {
            let mut word = self.0[at] & other.0[at];
            while word != 0 {
                if !visit(64 * at + word.trailing_zeros() as usize) {
                    return;
                }
                word &= word - 1;
            }
        }
    }

    #[inline(always)]
    fn with(mut self, other: Set, step: impl Fn(u64, u64) -> u64) -> Set {
        for at in 0..WORDS {
            self.0[at] = step(self.0[at], other.0[at]);
        }
        self
    }
}

impl BitAnd for Set {
    type Output = Set;

    #[inline]
    fn bitand(self, other: Set) -> Set {
        self.with(other, |x, y| x & y)
    }
}

impl BitOr for Set {
    type Output = Set;

    #[inline]
    fn bitor(self, other: Set) -> Set {
        self.with(other, |x, y| x | y)
    }
}

impl Sub for Set {
    type Output = Set;

    #[inline]
    fn sub(self, other: Set) -> Set {
        self.with(other, |x, y| x & !y)
    }
}
