//! The functions that compiled code calls, and the call into it.
//! All of the crate's `unsafe` is here.
#![allow(unsafe_code)]

use std::sync::Arc;

use super::functions::Functions;
use super::heap::STACK_END;
use super::interface::{Escape, EscapedList, Registers, STEPS_PER_INTERPRETED, Status, Wanted};
use crate::base::Integer;
use crate::rules::Value;
use crate::rules::program::{Expr, Operator};

const STATUSES: [Status; 6] =
    [Status::Done, Status::Pause, Status::Missing, Status::Crowded, Status::Widen, Status::Interpret];

/// Returns 0 if the interpreter must take the whole cell.
pub(super) extern "C" fn escape(registers: &mut Registers, index: usize) -> usize {
    let host = &mut registers.host;
    // SAFETY: `Code::run` points this at its own escapes for the length of the call.
    let own @ Escape { expr, inputs, wanted, is_reusable } = &unsafe { &*host.escapes }[index];
    let passed = registers.passed;
    // SAFETY: `passed` has a word for each slot of the member, as `Code::run` requires.
    let input = |&slot: &usize| unsafe { *passed.add(slot) };
    let made_by = inputs.iter().map(input).chain([std::ptr::from_ref(own).addr() as i64]);
    if let Some(list) =
        host.lists.get(index).filter(|list| *is_reusable && list.made_by.iter().copied().eq(made_by.clone()))
    {
        (registers.items, registers.result) = (list.words.as_ptr(), list.words.len() as i64);
        registers.fuel -= STEPS_PER_INTERPRETED;
        return 1;
    }
    inputs.iter().for_each(|slot| host.interpreter.set(*slot, input(slot).into()));
    let result = match *wanted {
        Wanted::Word => host.interpreter.integer(expr).ok().as_ref().and_then(Integer::to_i64),
        Wanted::Truth => host.interpreter.truth(expr).ok().map(i64::from),
        Wanted::Stored(slot) => {
            host.interpreter.value(expr).ok().map(|value| host.interpreter.set(slot, value)).map(|()| 0)
        }
        Wanted::Words => {
            host.lists.resize(host.lists.len().max(index + 1), EscapedList::default());
            let EscapedList { words, made_by: source } = &mut host.lists[index];
            words.clear();
            source.clear();
            let fits = host.interpreter.with_items(expr, |_, items| {
                words.extend(items.iter().map_while(Value::small));
                Ok(words.len() == items.len())
            });
            registers.items = words.as_ptr();
            fits.is_ok_and(|fits| fits).then_some(words.len() as i64).inspect(|_| source.extend(made_by))
        }
    };
    registers.result = result.unwrap_or(0);
    registers.fuel -= 4 * STEPS_PER_INTERPRETED;
    usize::from(result.is_some())
}

/// Returns 0 if the budget has run out.
pub(super) extern "C" fn refuel(registers: &mut Registers) -> usize {
    registers.host.failure = registers.settle().err();
    usize::from(registers.host.failure.is_none())
}

/// What a function on words returns when the interpreter must decide.
pub(super) const NO_WORD: i64 = i64::MIN;

pub(super) extern "C" fn power(base: i64, exponent: i64) -> i64 {
    Operator::Power.on_words(base, exponent).unwrap_or(NO_WORD)
}

/// What the slow functions cost, in turns of a plain loop.
pub(super) const TURNS_PER_GCD: i64 = 20;
pub(super) const TURNS_PER_PRIME_TEST: i64 = 20;

pub(super) extern "C" fn gcd(a: i64, b: i64) -> i64 {
    Integer::small(a).gcd(&b.into()).to_i64().unwrap_or(NO_WORD)
}

pub(super) extern "C" fn isqrt(n: i64) -> i64 {
    n.checked_isqrt().unwrap_or(NO_WORD)
}

pub(super) extern "C" fn is_prime(n: i64) -> i64 {
    u64::try_from(n).is_ok_and(num_prime::nt_funcs::is_prime64).into()
}

/// One member's rule as machine code. It holds the addresses and extents of the slabs as constants.
pub(crate) struct Code {
    pub(super) module: Functions,
    pub(super) entry: *const u8,
}

// SAFETY: the pointer is to code that the module owns, and nothing here is tied to a thread.
unsafe impl Send for Code {}

impl Code {
    /// Computes the cells from `registers.cell` to `registers.last`.
    ///
    /// The driver keeps three promises, which make this sound: the slabs are the ones that the code was
    /// compiled for; the row lies in the slab; and `marks`, `misses` and `passed` point to buffers of
    /// the width's limit plus 16 bytes, of `miss_capacity` words, and of a word for each slot.
    pub fn run(&self, registers: &mut Registers) -> Status {
        registers.host.escapes = &self.module.escapes[..];
        // SAFETY: the function was built with this signature, and lives as long as `self.module`.
        let entry: extern "C" fn(&mut Registers) -> usize = unsafe { std::mem::transmute(self.entry) };
        STATUSES[entry(registers)]
    }
}

/// The rules of some slices as machine code that lists options.
pub(crate) struct SearchCode {
    pub(super) members: Vec<*const u8>,
    pub(super) most_axes: usize,
    /// What the heap must start with.
    pub(super) constants: Vec<i64>,
    /// The code, the address of each definition's, and the expressions that it has interpreted.
    pub(super) _pointed_to: (Functions, Vec<*const u8>, Vec<Arc<Expr>>),
}

// SAFETY: as for `Code`.
unsafe impl Send for SearchCode {}
// SAFETY: nothing here changes once it is built, and the code writes only to the registers and the heap of its caller.
unsafe impl Sync for SearchCode {}

impl SearchCode {
    pub(super) fn constants(&self) -> &[i64] {
        &self.constants
    }

    pub(super) fn most_passed(&self) -> usize {
        self.most_axes
    }

    /// Lists the options of the position whose axes are passed. Returns false if the interpreter must do that.
    ///
    /// The code checks each index and each type. It trusts only that a word which names a list was made by this heap.
    pub(super) fn run(&self, member: usize, passed: &mut [i64], registers: &mut Registers) -> bool {
        assert!(passed.len() >= self.most_axes && registers.host.heap.words.len() == STACK_END);
        (registers.passed, registers.memory) = (passed.as_mut_ptr(), registers.host.heap.words.as_mut_ptr());
        // SAFETY: the function was built with this signature, and lives as long as `self`.
        let entry: extern "C" fn(&mut Registers) -> i64 = unsafe { std::mem::transmute(self.members[member]) };
        entry(registers) != NO_WORD
    }
}

impl Drop for Functions {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: the pointers into the module are dropped with it, and no call can outlive them.
            unsafe { module.free_memory() };
        }
    }
}
