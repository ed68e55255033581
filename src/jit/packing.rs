//! A position as a string of bits. The items of a list of integers each take what the widest needs, above the least.

use super::heap::{DEEPEST, FALSE, HEAP_WORDS, Heap, LEAST_INTEGER, TRUE};

const INTEGER: u64 = 0;
const TRUTH: u64 = 1;
const INTEGERS: u64 = 2;
const MIXED_LIST: u64 = 3;

/// What became of a position.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packed {
    Whole,
    /// It has a negative number, and so lies outside its game.
    Outside,
    TooLarge,
}

/// The first bit of a position is set. No position's bits are the start of another's, so zeros may follow.
#[derive(Default)]
pub(super) struct Packer {
    pub words: Vec<u64>,
    /// The bits that are not yet in a word.
    pending: u64,
    used: u32,
    /// The lengths and the integers added up, as a guess of how long play lasts.
    pub size: u64,
}

impl Packer {
    /// Appends to the words.
    #[inline]
    pub fn pack(&mut self, member: usize, arguments: &[i64], heap: &Heap) -> Packed {
        (self.pending, self.used, self.size) = (1, 1, 0);
        let room = self.words.len() + HEAP_WORDS;
        self.number(member as u64);
        let packed = arguments.iter().map(|&word| self.value(word, heap, 0, room)).find(|own| *own != Packed::Whole);
        self.words.extend((self.used > 0).then_some(self.pending));
        packed.unwrap_or(Packed::Whole)
    }

    /// `bits` has no more than `count` of them, which is below 64.
    #[inline(always)]
    fn put(&mut self, bits: u64, count: u32) {
        self.pending |= bits << self.used;
        self.used += count;
        if self.used >= 64 {
            self.words.push(self.pending);
            self.used -= 64;
            self.pending = bits >> (count - self.used);
        }
    }

    /// Its length in nibbles, in unary, and then those.
    #[inline(always)]
    fn number(&mut self, number: u64) {
        let nibbles = (64 - number.leading_zeros()).div_ceil(4);
        if 5 * nibbles < 63 {
            return self.put((2 * number + 1) << nibbles, 5 * nibbles + 1);
        }
        self.put(1 << nibbles, nibbles + 1);
        self.put(number, (4 * nibbles).min(63));
    }

    fn value(&mut self, word: i64, heap: &Heap, depth: usize, room: usize) -> Packed {
        let Some(items) = heap.items(word) else {
            match word {
                FALSE | TRUE => self.put(TRUTH | u64::from(word == TRUE) << 2, 3),
                ..0 => return Packed::Outside,
                _ => {
                    self.put(INTEGER, 2);
                    self.number(word as u64);
                    self.size = self.size.saturating_add(word as u64);
                }
            }
            return Packed::Whole;
        };
        let first = items.first().copied().unwrap_or(0);
        let (mut least, mut most, mut sum) = (first, first, 0u32);
        for &item in items {
            (least, most, sum) = (least.min(item), most.max(item), sum.wrapping_add(item as u32));
        }
        if depth >= DEEPEST || self.words.len() > room {
            return Packed::TooLarge;
        }
        self.put(if least < LEAST_INTEGER { MIXED_LIST } else { INTEGERS }, 2);
        self.number(items.len() as u64);
        self.size = self.size.saturating_add(items.len() as u64);
        if least < LEAST_INTEGER {
            let mut packed = items.iter().map(|&item| self.value(item, heap, depth + 1, room));
            return packed.find(|own| *own != Packed::Whole).unwrap_or(Packed::Whole);
        }
        if least < 0 {
            return Packed::Outside;
        }
        let width = 64 - (most - least).leading_zeros();
        self.number(least as u64);
        self.number(width.into());
        self.size = self.size.saturating_add(sum.into());
        let (mut bits, mut count) = (0, 0);
        for &item in items {
            if count + width >= 64 {
                self.put(bits, count);
                (bits, count) = (0, 0);
            }
            bits |= ((item - least) as u64) << count;
            count += width;
        }
        self.put(bits, count);
        Packed::Whole
    }
}

pub(super) struct Unpacker<'w> {
    words: &'w [u64],
    at: usize,
}

impl<'w> Unpacker<'w> {
    /// With the member that the position belongs to.
    pub fn new(words: &'w [u64]) -> (Unpacker<'w>, usize) {
        let mut unpacker = Unpacker { words, at: 1 };
        let member = unpacker.number() as usize;
        (unpacker, member)
    }

    #[inline(always)]
    fn ahead(&self) -> u64 {
        let word = |index: usize| u128::from(self.words.get(index).copied().unwrap_or(0));
        ((word(self.at / 64 + 1) << 64 | word(self.at / 64)) >> (self.at % 64)) as u64
    }

    #[inline(always)]
    fn take(&mut self, count: u32) -> u64 {
        let bits = self.ahead() & ((1 << count) - 1);
        self.at += count as usize;
        bits
    }

    fn number(&mut self) -> u64 {
        let nibbles = self.ahead().trailing_zeros();
        self.at += nibbles as usize + 1;
        self.take((4 * nibbles).min(63))
    }

    /// The next argument. `None` if the heap has no room for it.
    pub fn value(&mut self, heap: &mut Heap) -> Option<i64> {
        let (kind, start) = (self.take(2), heap.stack_top);
        match kind {
            INTEGER => return Some(self.number() as i64),
            TRUTH => return Some(if self.take(1) == 1 { TRUE } else { FALSE }),
            INTEGERS => {
                let (length, least, width) = (self.number(), self.number(), self.number() as u32);
                (0..length).try_for_each(|_| heap.push((least + self.take(width)) as i64))?;
            }
            _ => (0..self.number()).try_for_each(|_| self.value(heap).and_then(|item| heap.push(item)))?,
        }
        heap.finish(start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Value;

    fn random_value(random: &mut fastrand::Rng, depth: usize) -> Value {
        match random.u8(..if depth < 3 { 8 } else { 5 }) {
            0 => Value::Bool(random.bool()),
            1..5 => (random.u64(..) >> random.u32(1..64)).into(),
            5 => Value::List((0..random.u8(..70)).map(|_| random.u32(97..99)).collect()),
            _ => Value::List((0..random.u8(..5)).map(|_| random_value(random, depth + 1)).collect()),
        }
    }

    #[test]
    fn a_position_comes_back_from_its_bits() {
        let (mut random, mut heap) = (fastrand::Rng::with_seed(3), Heap::allocated());
        for member in 0..2000 {
            let (mut packer, values) = (Packer::default(), [(); 3].map(|()| random_value(&mut random, 0)));
            heap.top = 0;
            let words = values.each_ref().map(|value| heap.stored(value).unwrap());
            assert!(packer.pack(member, &words, &heap) == Packed::Whole);
            let (mut unpacker, read) = Unpacker::new(&packer.words);
            let words = [(); 3].map(|()| unpacker.value(&mut heap).unwrap());
            assert_eq!((read, words.map(|word| heap.value(word, 0, &mut 10_000).unwrap())), (member, values));
        }
    }
}
