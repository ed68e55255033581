//! Sets of small numbers, in a few machine words.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

/// A set of numbers below `64 * WORDS`. Its order is that of no arithmetic, but is total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Bits([0; WORDS]);
    pub const CAPACITY: usize = 64 * WORDS;

    #[inline(always)]
    pub fn only(member: usize) -> Self {
        Bits(std::array::from_fn(|word| u64::from(member / 64 == word) << (member % 64)))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn contains(self, member: usize) -> bool {
        self.0.get(member / 64).is_some_and(|word| word >> (member % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self & !other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The capacity, if it is empty.
    #[inline(always)]
    pub fn least(self) -> usize {
        self.0.iter().rfold(0, |above, word| if *word == 0 { 64 + above } else { word.trailing_zeros() as usize })
    }

    /// The set of its least member, or the empty set.
    #[inline(always)]
    pub fn only_least(self) -> Self {
        if WORDS == 1 { Bits(self.0.map(|word| word & word.wrapping_neg())) } else { Self::only(self.least()) }
    }

    /// Ascending.
    #[inline(always)]
    pub fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let least = self.least();
            self = self ^ self.only_least();
            (least < Self::CAPACITY).then_some(least)
        })
    }

    /// Members that do not fit are dropped.
    #[inline(always)]
    pub fn resized<const OTHER: usize>(self) -> Bits<OTHER> {
        Bits(std::array::from_fn(|word| self.word(word)))
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::only(member))
    }
}

macro_rules! wordwise {
    ($($name:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $name for Bits<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Bits(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

wordwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> BitOrAssign for Bits<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Bits(std::array::from_fn(|word| !self.0[word]))
    }
}

/// Adds to each member a distance that is below the capacity.
impl<const WORDS: usize> Shl<usize> for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, distance: usize) -> Self {
        let (words, bits) = (distance / 64 % WORDS, distance % 64);
        Bits(std::array::from_fn(|word| {
            let from = word.wrapping_sub(words);
            self.word(from) << bits | self.word(from.wrapping_sub(1)) >> 1 >> (63 - bits)
        }))
    }
}

/// Subtracts from each member a distance that is below the capacity.
impl<const WORDS: usize> Shr<usize> for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, distance: usize) -> Self {
        let (words, bits) = (distance / 64 % WORDS, distance % 64);
        Bits(std::array::from_fn(|word| {
            self.word(word + words) >> bits | self.word(word + words + 1) << 1 << (63 - bits)
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shifts_move_each_member<const WORDS: usize>() {
        let (mut random, capacity) = (fastrand::Rng::with_seed(1), 64 * WORDS);
        for distance in 0..capacity {
            let members: Vec<usize> = (0..capacity).filter(|_| random.bool()).collect();
            let set: Bits<WORDS> = members.iter().copied().collect();
            assert_eq!(set.members().collect::<Vec<_>>(), members);
            assert_eq!(set << distance, members.iter().map(|member| member + distance).collect());
            assert_eq!(set >> distance, members.iter().filter_map(|member| member.checked_sub(distance)).collect());
        }
    }

    #[test]
    fn a_shift_moves_each_member_across_words() {
        shifts_move_each_member::<1>();
        shifts_move_each_member::<2>();
        shifts_move_each_member::<4>();
    }
}
