//! A flat table from whole keys to facts, which threads share. A full bucket drops what took the least work.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::facts::Facts;
use crate::base::{Bits, Budget, Lease, Result};

const WORDS_PER_LINE: usize = 8;

/// A bucket starts with halves of words: a version, which is odd while it is written, and the facts of each entry. The
/// keys follow. The empty key marks an unused entry.
pub(super) struct Table<const WORDS: usize> {
    words: Vec<AtomicU64>,
    /// Where the first bucket starts, so that none straddles lines of the cache.
    start: usize,
    buckets: usize,
    /// How many positions were searched for it, which is at least its entries.
    pub searched: AtomicU64,
    _lease: Lease,
}

#[inline(always)]
pub(super) fn hash<const WORDS: usize>(key: Bits<WORDS>) -> u64 {
    key.0.iter().fold(0, |hash, word| {
        let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}

impl<const WORDS: usize> Table<WORDS> {
    const ENTRIES: usize = if WORDS == 1 { 5 } else { 3 };
    const HEAD: usize = Self::ENTRIES.div_ceil(2);
    const BUCKET: usize = (Self::HEAD + Self::ENTRIES * WORDS).next_multiple_of(WORDS_PER_LINE);

    pub fn new(bytes: usize, budget: &Budget) -> Result<Self> {
        let (buckets, mut lease) = ((bytes / (8 * Self::BUCKET)).max(1), budget.lease());
        let words: Vec<AtomicU64> = lease.zeroed(buckets * Self::BUCKET + WORDS_PER_LINE)?;
        let start = (words.as_ptr().addr() / 8).wrapping_neg() % WORDS_PER_LINE;
        Ok(Table { words, start, buckets, searched: AtomicU64::new(0), _lease: lease })
    }

    pub fn bytes(&self) -> usize {
        8 * self.buckets * Self::BUCKET
    }

    pub fn capacity(&self) -> u64 {
        (self.buckets * Self::ENTRIES) as u64
    }

    /// A table of another size with the same entries, as far as they fit.
    pub fn copied(&self, bytes: usize, budget: &Budget) -> Result<Self> {
        let (copy, mut entries) = (Table::new(bytes, budget)?, 0);
        for bucket in (0..self.buckets).map(|index| self.bucket(index)) {
            for entry in (0..Self::ENTRIES).take_while(|&entry| !Self::key(bucket, entry).is_empty()) {
                let key = Self::key(bucket, entry);
                Self::write(copy.bucket_of(key), key, Self::facts(bucket, entry));
                entries += 1;
            }
        }
        copy.searched.store(entries, Relaxed);
        Ok(copy)
    }

    #[inline(always)]
    fn bucket(&self, index: usize) -> &[AtomicU64] {
        &self.words[self.start + index * Self::BUCKET..][..Self::BUCKET]
    }

    #[inline(always)]
    fn bucket_of(&self, key: Bits<WORDS>) -> &[AtomicU64] {
        self.bucket(((u128::from(hash(key)) * self.buckets as u128) >> 64) as usize)
    }

    #[inline(always)]
    fn key(bucket: &[AtomicU64], entry: usize) -> Bits<WORDS> {
        Bits(std::array::from_fn(|word| bucket[Self::HEAD + entry * WORDS + word].load(Relaxed)))
    }

    #[inline(always)]
    fn facts(bucket: &[AtomicU64], entry: usize) -> Facts {
        Facts((bucket[entry.div_ceil(2)].load(Relaxed) >> (32 * ((entry + 1) % 2))) as u32)
    }

    /// A word of the key's bucket, to be read ahead of its use.
    #[inline(always)]
    pub fn touch(&self, key: Bits<WORDS>) -> u32 {
        self.bucket_of(key)[0].load(Relaxed) as u32
    }

    /// Nothing is known of a key whose bucket is being written.
    #[inline(always)]
    pub fn get(&self, key: Bits<WORDS>) -> Facts {
        let bucket = self.bucket_of(key);
        let version = bucket[0].load(Acquire) as u32;
        let mut facts = 0;
        for entry in 0..Self::ENTRIES {
            // Which entry matches cannot be predicted, so there is no branch.
            facts |= Self::facts(bucket, entry).0 * u32::from((Self::key(bucket, entry) ^ key).is_empty());
        }
        fence(Acquire);
        Facts(if bucket[0].load(Relaxed) as u32 == version & !1 { facts } else { 0 })
    }

    pub fn add(&self, key: Bits<WORDS>, facts: Facts) {
        let bucket = self.bucket_of(key);
        while bucket[0].fetch_or(1, Acquire) & 1 == 1 {
            std::hint::spin_loop();
        }
        fence(Release);
        Self::write(bucket, key, facts);
        let head = bucket[0].load(Relaxed);
        bucket[0].store(head >> 32 << 32 | u64::from((head as u32).wrapping_add(1)), Release);
    }

    /// No other thread may write to the bucket.
    #[inline(always)]
    fn write(bucket: &[AtomicU64], key: Bits<WORDS>, mut facts: Facts) {
        let fitting = (0..Self::ENTRIES).find(|&entry| [key, Bits::EMPTY].contains(&Self::key(bucket, entry)));
        let cheapest = || (0..Self::ENTRIES).min_by_key(|&entry| Self::facts(bucket, entry).effort()).unwrap_or(0);
        let entry = fitting.unwrap_or_else(cheapest);
        if fitting.is_some() {
            facts = facts.and(Self::facts(bucket, entry));
        }
        (0..WORDS).for_each(|word| bucket[Self::HEAD + entry * WORDS + word].store(key.0[word], Relaxed));
        let (word, shift) = (&bucket[entry.div_ceil(2)], 32 * ((entry + 1) % 2));
        word.store(word.load(Relaxed) & !(u64::from(u32::MAX) << shift) | u64::from(facts.0) << shift, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::threads;

    #[test]
    fn a_crowded_table_never_gives_the_facts_of_another_key() {
        let table = Table::<2>::new(128, &Budget::default()).unwrap();
        let found = AtomicU64::new(0);
        let run = || {
            let mut random = fastrand::Rng::with_seed(found.fetch_add(1, Relaxed));
            for _ in 0..200_000 {
                let (high, low) = (random.u32(1..5), random.u32(1..5));
                let key = Bits([high.into(), low.into()]);
                match table.get(key).value() {
                    Some(value) => assert_eq!(value, 8 * high + low),
                    None => table.add(key, Facts::exactly(8 * high + low)),
                }
            }
            Ok(())
        };
        threads::together(2, run).unwrap();
        table.add(Bits([9, 9]), Facts::exactly(7));
        assert_eq!(table.get(Bits([9, 9])).value(), Some(7));
    }
}
