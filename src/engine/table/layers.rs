//! The kernel for subtraction sets, one value at a time.
//!
//! Among the heaps that have no smaller value, those of value v are the ones from which no amount leads to
//! a heap of value v. So each value is a sieve on bits, and a whole block of heaps takes each amount at once.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use fearless_simd::{Level, Simd, dispatch};

use super::bits::{ones, or_windows};
use super::cells::{Cell, with_cells};
use super::sequence::{Filler, Heaps, off_shape};
use super::{Context, OUTSIDE};
use crate::base::message::EngineText;
use crate::base::{Budget, Lease, Message, Result, threads, unit};
use crate::rules::Interpreter;
use crate::shape::{Member, SubtractionSet};

const VECTORS: usize = 8;
const WORDS: usize = 8 * VECTORS - 1;
const BLOCK: usize = 64 * WORDS;
/// The bytes before a set's first bit and after its last, which windows may overlap.
const MARGIN: usize = 64 * VECTORS + 8;
/// How many windows are joined before looking whether any heap is still open.
const BATCH: usize = 128;
const BLOCKS_PER_THREAD: usize = 4;
/// What a block costs beside its windows, which are a step each.
const STEPS_PER_BLOCK: usize = 64;

type Block = [u64; WORDS];

/// A set of numbers, both as bits and as ascending lists, one for each remainder by 8.
#[derive(Default)]
struct Set {
    bytes: Vec<u8>,
    lists: [Vec<u32>; 8],
}

impl Set {
    fn with_room(length: usize, lease: &mut Lease) -> Result<Set> {
        Ok(Set { bytes: lease.zeroed((length + BLOCK) / 8 + 2 * MARGIN)?, ..Set::default() })
    }

    fn insert(&mut self, number: usize, lease: &mut Lease) -> Result<()> {
        self.bytes[MARGIN + number / 8] |= 1 << (number % 8);
        lease.push(&mut self.lists[number % 8], number as u32)
    }

    fn clear(&mut self) {
        self.lists
            .iter_mut()
            .flat_map(|list| list.drain(..))
            .for_each(|number| self.bytes[MARGIN + number as usize / 8] = 0);
    }

    /// The numbers that can add up to less than `end` with one of `other`'s.
    fn useful(&self, end: usize, other: &Set) -> [&[u32]; 8] {
        let least = other.lists.iter().filter_map(|list| list.first()).min().map_or(end, |&least| least as usize);
        let is_useful = |&number: &u32| number as usize + least < end;
        // A layer has no member past the block, so all of it is useful.
        self.lists.each_ref().map(|list| {
            &list[..if list.last().is_none_or(is_useful) { list.len() } else { list.partition_point(is_useful) }]
        })
    }
}

pub(super) struct Layers {
    shape: SubtractionSet,
    member: Member,
    amounts: Set,
    /// The amounts that stay within a block, as a list.
    near: Vec<usize>,
    /// The amounts are known for heaps below this.
    covered: usize,
    lease: Lease,
}

impl Layers {
    pub fn new(shape: SubtractionSet, member: Member, budget: &Budget) -> Layers {
        Layers { shape, member, amounts: Set::default(), near: Vec::new(), covered: 0, lease: budget.lease() }
    }

    fn cover(&mut self, length: usize, context: &Context) -> Result<()> {
        if length <= self.covered {
            return Ok(());
        }
        if length > u32::MAX as usize {
            return Err(context.budget.out_of_memory());
        }
        let length = length.max(2 * self.covered).min(u32::MAX as usize);
        let amounts = self.shape.amounts(length - 1, context.rules, context.budget)?.ok_or_else(off_shape)?;
        (self.lease, self.covered) = (context.budget.lease(), 0);
        self.amounts = Set::with_room(length, &mut self.lease)?;
        amounts.iter().try_for_each(|&amount| self.amounts.insert(amount, &mut self.lease))?;
        self.near = amounts.into_iter().take_while(|&amount| amount < BLOCK).collect();
        self.covered = length;
        Ok(())
    }

    /// The heaps of `range` that lie inside the game, in blocks from the one that holds its start.
    fn open_heaps(&self, range: std::ops::Range<usize>, context: &Context, lease: &mut Lease) -> Result<Vec<Block>> {
        let origin = range.start / BLOCK * BLOCK;
        let mut blocks = Vec::new();
        lease.reserve(&mut blocks, (range.end - origin).div_ceil(BLOCK))?;
        blocks.resize((range.end - origin).div_ceil(BLOCK), [0; WORDS]);
        let mut interpreter = Interpreter::new(context.rules, context.budget);
        interpreter.enter(&[], self.member.slots);
        for (first, word) in (origin..range.end).step_by(64).zip(blocks.as_flattened_mut()) {
            let below = |end: usize| !u64::MAX.unbounded_shl(end.saturating_sub(first).min(64) as u32);
            *word = below(range.end) & !below(range.start);
            for bit in ones(if self.member.condition.is_some() { *word } else { 0 }) {
                *word ^= u64::from(!self.member.admits(&[first + bit], &mut interpreter)?) << bit;
            }
        }
        Ok(blocks)
    }

    /// Moves the open heaps of one block that join `layer` out of `open`, and lists them in order. Returns the steps.
    fn sieve(&self, level: Level, layer: &Set, start: usize, open: &mut Block, joined: &mut Vec<usize>) -> u64 {
        let mut closed = open.map(|word| !word);
        // Sums of two sets can be walked from either one.
        let (amounts, members) =
            (self.amounts.useful(start + BLOCK, layer), layer.useful(start + BLOCK, &self.amounts));
        let size = |lists: &[&[u32]; 8]| lists.iter().map(|list| list.len()).sum::<usize>();
        let (lists, bytes) =
            if size(&amounts) <= size(&members) { (amounts, &layer.bytes) } else { (members, &self.amounts.bytes) };
        dispatch!(level, simd => {
            close_sums(simd, &lists, bytes, start, &mut closed);
            for word in 0..WORDS {
                while closed[word] != u64::MAX {
                    let bit = closed[word].trailing_ones() as usize;
                    let at = 64 * word + bit;
                    closed[word] |= 1 << bit;
                    open[word] &= !(1 << bit);
                    joined.push(start + at);
                    if self.near.len() > 24 {
                        let (window, shift) = ([window_start(0, at)].into_iter(), (8 - at as u32 % 8) % 8);
                        or_windows::<_, VECTORS>(simd, &self.amounts.bytes, window, shift, &mut closed);
                    } else {
                        let targets = self.near.iter().map(|amount| at + amount).take_while(|&target| target < BLOCK);
                        targets.for_each(|target| closed[target / 64] |= 1 << (target % 64));
                    }
                }
            }
        });
        (STEPS_PER_BLOCK + size(&lists) + joined.len()) as u64
    }

    /// Sieves one block for a layer that holds its members below it, and returns the new members and the steps.
    fn join(
        &self,
        layer: &mut Set,
        lease: &mut Lease,
        block: usize,
        open: &mut Block,
        budget: &Budget,
    ) -> Result<(Vec<usize>, u64)> {
        let (mut joined, mut steps) = (Vec::new(), 0);
        if open.iter().any(|&word| word != 0) {
            budget.check()?;
            steps = self.sieve(budget.instructions().level(), layer, block * BLOCK, open, &mut joined);
            joined.iter().try_for_each(|&heap| layer.insert(heap, lease))?;
        }
        Ok((joined, steps))
    }

    /// Takes one value after another through all the blocks, until no heap is open.
    fn work(&self, wave: &Wave, earlier: &[Vec<u32>], budget: &Budget) -> Result<()> {
        let mut lease = budget.lease();
        let mut layer = Set::with_room(self.covered, &mut lease)?;
        while wave.left.load(Acquire) > 0 {
            let value = wave.next_value.fetch_add(1, Relaxed);
            layer.clear();
            earlier.get(value).into_iter().flatten().try_for_each(|&heap| layer.insert(heap as usize, &mut lease))?;
            for (block, (turn, open)) in (wave.first / BLOCK..).zip(&wave.blocks) {
                while turn.load(Acquire) != value {
                    if wave.left.load(Acquire) == 0 {
                        return Ok(());
                    }
                    threads::give_way();
                }
                let (joined, steps) = self.join(
                    &mut layer,
                    &mut lease,
                    block,
                    &mut open.lock().unwrap_or_else(PoisonError::into_inner),
                    budget,
                )?;
                wave.steps.fetch_add(steps, Relaxed);
                joined.iter().for_each(|heap| wave.values[heap - wave.first].store(value as u32, Relaxed));
                turn.store(value + 1, Release);
                // It never goes up from 0, to which a thread that fails sets it.
                let _ = wave.left.fetch_update(Release, Relaxed, |left| left.checked_sub(joined.len()));
            }
        }
        Ok(())
    }
}

/// Heaps that threads fill together. Each value follows the one before it through the blocks.
struct Wave {
    first: usize,
    /// For each block, the value whose turn it is, and its open heaps.
    blocks: Vec<(AtomicUsize, Mutex<Block>)>,
    values: Vec<AtomicU32>,
    next_value: AtomicUsize,
    /// How many heaps are open.
    left: AtomicUsize,
    /// They are charged when the wave is over, so that where a budget runs out does not depend on the threads.
    steps: AtomicU64,
}

/// Closes each heap of the block at `start` that is a number of `lists` plus a bit of `bytes`.
#[inline(always)]
fn close_sums<S: Simd>(simd: S, lists: &[&[u32]; 8], bytes: &[u8], start: usize, closed: &mut Block) {
    let longest = lists.iter().map(|list| list.len()).max().unwrap_or(0);
    for from in (0..longest).step_by(BATCH) {
        for (rest, list) in lists.iter().enumerate().filter(|(_, list)| from < list.len()) {
            let starts = list[from..].iter().take(BATCH).map(|&number| window_start(start, number as usize));
            or_windows::<S, VECTORS>(simd, bytes, starts, (8 - rest as u32) % 8, closed);
        }
        if closed.iter().fold(u64::MAX, |all, word| all & word) == u64::MAX {
            return;
        }
    }
}

/// The byte that holds the bit for `start - back`, where `start` is a multiple of 8.
#[inline(always)]
fn window_start(start: usize, back: usize) -> usize {
    MARGIN + start / 8 - back.div_ceil(8)
}

impl Filler for Layers {
    fn extend(&mut self, heaps: &mut Heaps, length: usize, context: &mut Context) -> Result<()> {
        self.cover(length, context)?;
        let (known, mut lease) = (heaps.cells.len(), context.budget.lease());
        let (open, budget) = (self.open_heaps(known..length, context, &mut lease)?, context.budget);
        let earlier = with_cells!(&heaps.cells, values => by_value(values, &mut lease))?;
        lease.grow(5 * (length - known))?;
        let wave = Wave {
            first: known,
            left: open.as_flattened().iter().map(|word| word.count_ones() as usize).sum::<usize>().into(),
            blocks: open.into_iter().map(|open| (AtomicUsize::new(0), Mutex::new(open))).collect(),
            values: (known..length).map(|_| AtomicU32::new(OUTSIDE)).collect(),
            next_value: AtomicUsize::new(0),
            steps: AtomicU64::new(length as u64),
        };
        let work = || self.work(&wave, &earlier, budget).inspect_err(|_| wave.left.store(0, Release));
        threads::together(budget.threads().min(wave.blocks.len() / BLOCKS_PER_THREAD), work)?;
        heaps
            .cells
            .extend(&wave.values.into_iter().map(AtomicU32::into_inner).collect::<Vec<_>>(), &mut heaps.lease)?;
        budget.spend(wave.steps.into_inner())
    }

    fn lost(
        &mut self,
        length: usize,
        context: &mut Context,
        visit: &mut dyn FnMut(usize) -> Result<()>,
    ) -> Option<Result<()>> {
        Some(self.cover(length, context).and_then(|()| {
            let mut lease = context.budget.lease();
            let (mut open, mut layer) =
                (self.open_heaps(0..length, context, &mut lease)?, Set::with_room(self.covered, &mut lease)?);
            open.iter_mut().enumerate().try_for_each(|(block, open)| {
                context.budget.report(unit::CELLS, (block * BLOCK) as u64, Some(length as u64));
                let (joined, steps) = self.join(&mut layer, &mut lease, block, open, context.budget)?;
                context.budget.spend(steps)?;
                joined.into_iter().try_for_each(&mut *visit)
            })
        }))
    }

    fn describe(&self) -> Message {
        EngineText::SubtractionKernel.into()
    }
}

/// The heaps of each value, ascending.
fn by_value<C: Cell>(values: &[C], lease: &mut Lease) -> Result<Vec<Vec<u32>>> {
    let mut lists: Vec<Vec<u32>> = Vec::new();
    for (heap, value) in values.iter().enumerate().filter(|(_, value)| **value != C::NONE) {
        while lists.len() <= value.index() {
            lease.push(&mut lists, Vec::new())?;
        }
        lease.push(&mut lists[value.index()], heap as u32)?;
    }
    Ok(lists)
}
