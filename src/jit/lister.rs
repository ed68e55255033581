//! Runs the code of a search, which lists the options of a packed position as packed positions.

use std::ops::Range;

use super::heap::{HEAP_WORDS, Heap};
use super::packing::{Packed, Packer, Unpacker};
use super::{Registers, SearchCode};
use crate::base::message::SearchText;
use crate::base::{Budget, Cause, Error, Result};
use crate::rules::program::GameId;
use crate::rules::{Rules, State, Value};
use crate::shape::Slice;

/// A recursion that branches this much needs the interpreter, which remembers results.
const MOST_CALLS: i64 = 1 << 18;
/// The stack of the thread must hold so many calls.
const DEEPEST_CALL: i64 = 200;

/// One part of an option.
pub(crate) struct PackedPart {
    pub option: usize,
    pub words: Range<usize>,
    pub is_odd: bool,
    /// A guess of how long play in it lasts.
    pub size: u64,
}

/// What the code has listed so far.
#[derive(Default)]
pub(crate) struct Listing {
    pub options: usize,
    pub parts: Vec<PackedPart>,
    pub(super) packer: Packer,
}

impl Listing {
    pub fn words(&self, part: &PackedPart) -> &[u64] {
        &self.packer.words[part.words.clone()]
    }

    /// Drops the parts of a move that turned out to be none.
    #[inline]
    pub(super) fn keep(&mut self, parts: usize) {
        self.parts.truncate(parts);
        self.packer.words.truncate(self.parts.last().map_or(0, |part| part.words.end));
    }
}

/// The error for a position that only the interpreter can take, whether or not the rule has a fault there.
pub(crate) fn not_compiled() -> Error {
    Error::new(Cause::Shape, SearchText::NeedsInterpreter)
}

pub(crate) struct OptionLister<'a> {
    code: &'a SearchCode,
    slices: &'a [Slice],
    registers: Registers<'a>,
    passed: Vec<i64>,
}

impl<'a> OptionLister<'a> {
    /// `heap` is one that an earlier lister of the same code has given back, or a new one.
    pub fn new(
        code: &'a SearchCode,
        slices: &'a [Slice],
        mut heap: Heap,
        rules: &'a Rules,
        budget: &'a Budget,
    ) -> Self {
        let (mut registers, constants) = (Registers::new(rules, budget), code.constants());
        heap.words[..constants.len()].copy_from_slice(constants);
        registers.host.heap = heap;
        OptionLister { code, slices, registers, passed: vec![0; code.most_passed()] }
    }

    pub fn take_heap(&mut self) -> Heap {
        std::mem::take(&mut self.registers.host.heap)
    }

    fn clear(&mut self) {
        let host = &mut self.registers.host;
        (host.heap.top, host.heap.stack_top) = (self.code.constants().len(), HEAP_WORDS);
        host.listing.keep(0);
        (host.listing.options, self.registers.parts) = (0, 0);
    }

    /// `None` unless the position lies in one of the slices, and its numbers fit words.
    pub fn packed(&mut self, game: GameId, arguments: &[Value]) -> Option<&[u64]> {
        self.clear();
        let member = self.slices.iter().position(|slice| slice.holds(game, arguments))?;
        let host = &mut self.registers.host;
        let words: Vec<i64> =
            self.slices[member].axes().map(|slot| host.heap.stored(&arguments[slot])).collect::<Option<_>>()?;
        (host.listing.packer.pack(member, &words, &host.heap) == Packed::Whole).then_some(&host.listing.packer.words)
    }

    /// Returns the member, and leaves its axes to be passed.
    pub fn load(&mut self, words: &[u64]) -> Result<usize> {
        self.clear();
        let (mut unpacker, member) = Unpacker::new(words);
        for passed in &mut self.passed[..self.slices[member].axes().count()] {
            *passed = unpacker.value(&mut self.registers.host.heap).ok_or_else(not_compiled)?;
        }
        Ok(member)
    }

    /// The position that was loaded.
    pub fn state(&self, member: usize) -> Option<State> {
        let (slice, mut axes, mut room) = (&self.slices[member], self.passed.iter(), HEAP_WORDS);
        let argument = |fixed: &Option<Value>| {
            fixed.clone().or_else(|| self.registers.host.heap.value(*axes.next()?, 0, &mut room))
        };
        Some(State { game: slice.game, arguments: slice.fixed.iter().map(argument).collect::<Option<_>>()? })
    }

    /// The options of the position that was loaded.
    pub fn list(&mut self, member: usize) -> Result<&Listing> {
        (self.registers.calls_left, self.registers.depth_left) = (MOST_CALLS, DEEPEST_CALL);
        if !self.code.run(member, &mut self.passed, &mut self.registers) {
            return Err(self.registers.host.failure.take().unwrap_or_else(not_compiled));
        }
        self.registers.settle_by_meter()?;
        self.registers.host.listing.keep(self.registers.parts);
        Ok(&self.registers.host.listing)
    }
}
