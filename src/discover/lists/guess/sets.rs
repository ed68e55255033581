//! Sets of the examples that a guess is fitted to, as bits.

use std::ops::{BitAnd, BitOr, BitXor, Not};

const WORDS: usize = 8;
/// Enough to tell short formulas apart. The other examples then test the guess.
pub(in crate::discover::lists) const WIDTH: usize = 64 * WORDS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Set([u64; WORDS]);

impl Set {
    pub const NONE: Set = Set([0; WORDS]);
    pub const ALL: Set = Set([u64::MAX; WORDS]);

    /// The examples whose numbers pass a test.
    #[inline]
    pub fn passing(column: &[i64], test: impl Fn(i64) -> bool) -> Set {
        Set::comparing(column, column, |number, _| test(number))
    }

    #[inline]
    pub fn comparing(left: &[i64], right: &[i64], test: impl Fn(i64, i64) -> bool) -> Set {
        let mut set = Set::NONE;
        for ((word, left), right) in set.0.iter_mut().zip(left.chunks(64)).zip(right.chunks(64)) {
            for (bit, (&a, &b)) in left.iter().zip(right).enumerate() {
                *word |= u64::from(test(a, b)) << bit;
            }
        }
        set
    }

    pub fn of(mut test: impl FnMut(usize) -> bool) -> Set {
        let mut set = Set::NONE;
        (0..WIDTH).filter(|&example| test(example)).for_each(|example| set.insert(example));
        set
    }

    #[inline]
    pub fn insert(&mut self, example: usize) {
        self.0[example / 64] |= 1 << (example % 64);
    }

    pub fn toggle(&mut self, example: usize) {
        self.0[example / 64] ^= 1 << (example % 64);
    }

    #[inline]
    pub fn contains(&self, example: usize) -> bool {
        self.0[example / 64] >> (example % 64) & 1 == 1
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Set::NONE
    }

    /// Most sets fail in their first word.
    #[inline]
    pub fn is_within(&self, other: &Set) -> bool {
        self.0.iter().zip(&other.0).all(|(own, theirs)| own & !theirs == 0)
    }

    #[inline]
    pub fn avoids(&self, other: &Set) -> bool {
        self.0.iter().zip(&other.0).all(|(own, theirs)| own & theirs == 0)
    }

    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }
}

macro_rules! word_by_word {
    ($($name:ident $method:ident),*) => {
        $(impl $name for Set {
            type Output = Set;

            #[inline]
            fn $method(self, other: Set) -> Set {
                Set(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        })*
    };
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Set {
    type Output = Set;

    #[inline]
    fn not(self) -> Set {
        self ^ Set::ALL
    }
}
