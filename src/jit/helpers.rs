//! The functions on lists that the code of a search calls. Each returns [`NO_WORD`] if the interpreter must decide.

use super::heap::{HEAP_WORDS, LEAST_INTEGER};
use super::interface::{Registers, STEPS_PER_INTERPRETED};
use super::lister::PackedPart;
use super::packing::Packed;
use super::runtime::NO_WORD;
use crate::rules::Value;
use crate::rules::program::Expr;

/// What a call costs, in turns of a plain loop; and what packing a position and looking it up does.
const TURNS_PER_CALL: i64 = 3;
const TURNS_PER_PART: i64 = 24;
/// More options than this would fill the memory before the search has gone far.
const MOST_PARTS: usize = 1 << 20;
const MOST_WORDS: usize = 1 << 22;

fn done(registers: &mut Registers, items: usize, result: Option<i64>) -> i64 {
    registers.fuel -= TURNS_PER_CALL + items as i64 / 4;
    result.unwrap_or(NO_WORD)
}

pub(super) extern "C" fn push_stretch(registers: &mut Registers, list: i64, from: usize, to: usize) -> i64 {
    let pushed = registers.host.heap.push_stretch(list, from, to);
    done(registers, to - from, pushed.map(|()| 0))
}

pub(super) extern "C" fn finish(registers: &mut Registers, start: usize) -> i64 {
    let (length, list) = (registers.host.heap.stack_top - start, registers.host.heap.finish(start));
    done(registers, length, list)
}

pub(super) extern "C" fn remove(registers: &mut Registers, at: usize) -> i64 {
    let heap = &mut registers.host.heap;
    heap.stacked(at).copy_within(1.., 0);
    heap.stack_top -= 1;
    done(registers, 0, Some(0))
}

pub(super) extern "C" fn reverse(registers: &mut Registers, start: usize) -> i64 {
    registers.host.heap.stacked(start).reverse();
    done(registers, 0, Some(0))
}

pub(super) extern "C" fn sort(registers: &mut Registers, start: usize) -> i64 {
    let heap = &mut registers.host.heap;
    let items = heap.stacked(start);
    let turns = 8 * items.len();
    if items.iter().all(|&item| item >= LEAST_INTEGER) {
        items.sort_unstable();
        return done(registers, turns, Some(0));
    }
    // Values have a total order even where the language has none, and then two neighbours show it.
    let (words, mut room) = (items.to_vec(), HEAP_WORDS);
    let keyed = words.into_iter().map(|word| Some((heap.value(word, 0, &mut room)?, word)));
    let sorted = keyed.collect::<Option<Vec<_>>>().and_then(|mut keyed| {
        keyed.sort_unstable();
        heap.stacked(start).iter_mut().zip(&keyed).for_each(|(item, (_, word))| *item = *word);
        keyed.windows(2).all(|pair| pair[0].0.compare(&pair[1].0).is_ok()).then_some(0)
    });
    done(registers, turns + 32 * (HEAP_WORDS - room), sorted)
}

/// The sign of the order.
pub(super) extern "C" fn compare(registers: &mut Registers, a: i64, b: i64) -> i64 {
    let heap = &registers.host.heap;
    let (length, order) = (heap.items(a).map_or(0, <[_]>::len), heap.compare(a, b));
    done(registers, length, order.map(|order| order as i64))
}

pub(super) extern "C" fn count(registers: &mut Registers, list: i64, sought: i64) -> i64 {
    let heap = &registers.host.heap;
    let add = |count, &item: &i64| Some(count + i64::from(heap.compare(item, sought)?.is_eq()));
    let items = heap.items(list);
    let (length, count) = (items.map_or(0, <[_]>::len), items.and_then(|items| items.iter().try_fold(0, add)));
    done(registers, 2 * length, count)
}

/// Has the interpreter evaluate an expression, whose variables are the stack from `start` on.
pub(super) extern "C" fn interpret(registers: &mut Registers, expr: &Expr, start: usize) -> i64 {
    let (host, mut room) = (&mut registers.host, HEAP_WORDS);
    let words = &host.heap.words[start..host.heap.stack_top];
    let operands: Option<Vec<Value>> = words.iter().map(|&word| host.heap.value(word, 0, &mut room)).collect();
    host.heap.stack_top = start;
    let result = operands.and_then(|operands| {
        host.interpreter.enter(&operands, 0);
        let value = host.interpreter.value(expr);
        value.map_err(|error| host.failure = Some(error).filter(|error| error.ends_any_method())).ok()
    });
    let word = result.and_then(|value| host.heap.stored(&value));
    registers.fuel -= STEPS_PER_INTERPRETED * (4 + HEAP_WORDS - room) as i64;
    word.unwrap_or(NO_WORD)
}

/// Adds a part whose axes are the stack from `start` on. Returns 0 if it has a negative number.
pub(super) extern "C" fn add_part(registers: &mut Registers, member: usize, start: usize, copies: i64) -> i64 {
    let host = &mut registers.host;
    let listing = &mut host.listing;
    listing.keep(registers.parts);
    let first = listing.packer.words.len();
    let packed = listing.packer.pack(member, &host.heap.words[start..host.heap.stack_top], &host.heap);
    let words = first..listing.packer.words.len();
    host.heap.stack_top = start;
    registers.fuel -= TURNS_PER_PART + 8 * words.len() as i64;
    if packed == Packed::TooLarge || registers.parts.max(listing.options) > MOST_PARTS || words.end > MOST_WORDS {
        return NO_WORD;
    }
    listing.parts.push(PackedPart {
        option: listing.options,
        words,
        is_odd: copies & 1 == 1,
        size: listing.packer.size,
    });
    registers.parts += 1;
    (packed == Packed::Whole).into()
}

/// Whether a value has a negative number.
pub(super) extern "C" fn has_negative(registers: &mut Registers, word: i64) -> i64 {
    let mut room = HEAP_WORDS;
    let value = registers.host.heap.value(word, 0, &mut room);
    done(registers, 8 * (HEAP_WORDS - room), value.map(|value| value.has_negative().into()))
}
