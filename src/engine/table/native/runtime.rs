//! What compiled code shares with Rust: its registers, the functions that it calls, and the call into it.
//! All of the crate's `unsafe` is here.
#![allow(unsafe_code)]

use cranelift_jit::JITModule;

use crate::base::{Error, Integer, Result};
use crate::rules::program::{Expr, Operator, Slot};
use crate::rules::{Interpreter, Value};
use crate::shape::MAX_AXES;

/// Why compiled code returned. `Registers::cell` is the cell that it was on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Status {
    /// The whole row is computed.
    Done,
    /// It is time to check the budget, or to clear the marks.
    Pause,
    /// The cell needs the cells listed in `Registers::misses`.
    Missing,
    /// That list is too short.
    Crowded,
    /// The value does not fit the cell.
    Widen,
    /// A number outgrew a word, or the rule has an error: the interpreter must take this cell.
    Interpret,
}

const STATUSES: [Status; 6] =
    [Status::Done, Status::Pause, Status::Missing, Status::Crowded, Status::Widen, Status::Interpret];

#[repr(C)]
pub(super) struct Registers<'a> {
    pub cell: [usize; MAX_AXES],
    /// Where the row ends on the last axis, inclusive.
    pub last: usize,
    /// Steps left before the next check of the budget.
    pub fuel: i64,
    /// `marks[v] == stamp` says that the present cell has an option of value v.
    pub stamp: usize,
    pub marks: *mut u8,
    /// Records of equal length: a member's index, then a cell.
    pub misses: *mut usize,
    pub miss_words: usize,
    pub miss_capacity: usize,
    /// Variables on their way to the interpreter, by slot.
    pub passed: *mut i64,
    /// What the interpreter answered: a number, or the length of a list.
    pub result: i64,
    pub items: *const i64,
    pub host: Host<'a>,
}

pub(super) const FUEL: i64 = 1 << 21;
/// Compiled steps that count as one interpreted step.
pub(super) const STEPS_PER_INTERPRETED: i64 = 6;

pub(super) struct Host<'a> {
    pub interpreter: Interpreter<'a>,
    pub escapes: *const [Escape],
    pub lists: Vec<Vec<i64>>,
    pub failure: Option<Error>,
}

/// An expression that compiled code leaves to the interpreter.
pub(super) struct Escape {
    pub expr: Expr,
    /// The integer variables that it reads. Others are in the interpreter's frame already.
    pub inputs: Vec<Slot>,
    pub wanted: Wanted,
}

#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Word,
    Truth,
    Words,
    Stored(Slot),
}

/// Returns 0 if the interpreter must take the whole cell.
pub(super) extern "C" fn escape(registers: &mut Registers, index: usize) -> usize {
    let host = &mut registers.host;
    // SAFETY: `Code::run` points this at its own escapes for the length of the call.
    let Escape { expr, inputs, wanted } = &unsafe { &*host.escapes }[index];
    for &slot in inputs {
        // SAFETY: `passed` has a word for each slot of the member, as `Code::run` requires.
        host.interpreter.set(slot, unsafe { *registers.passed.add(slot) }.into());
    }
    let result = match *wanted {
        Wanted::Word => host.interpreter.integer(expr).ok().as_ref().and_then(Integer::to_i64),
        Wanted::Truth => host.interpreter.truth(expr).ok().map(i64::from),
        Wanted::Stored(slot) => {
            host.interpreter.value(expr).ok().map(|value| host.interpreter.set(slot, value)).map(|()| 0)
        }
        Wanted::Words => {
            host.lists.resize(host.lists.len().max(index + 1), Vec::new());
            let words = &mut host.lists[index];
            words.clear();
            let fits = host.interpreter.with_items(expr, |_, items| {
                words.extend(items.iter().map_while(Value::small));
                Ok(words.len() == items.len())
            });
            registers.items = words.as_ptr();
            fits.is_ok_and(|fits| fits).then_some(words.len() as i64)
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

impl Registers<'_> {
    /// Charges the budget for the fuel used.
    pub fn settle(&mut self) -> Result<()> {
        let used = FUEL - std::mem::replace(&mut self.fuel, FUEL);
        self.host.interpreter.meter.budget.spend((used / STEPS_PER_INTERPRETED) as u64)
    }
}

/// What a function on words returns when the interpreter must decide.
pub(super) const NO_WORD: i64 = i64::MIN;

pub(super) extern "C" fn power(base: i64, exponent: i64) -> i64 {
    Operator::Power.on_words(base, exponent).unwrap_or(NO_WORD)
}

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
pub(super) struct Code {
    pub module: Option<JITModule>,
    pub entry: *const u8,
    pub escapes: Vec<Escape>,
    /// The constant lists that the code points into.
    pub _lists: Vec<Vec<i64>>,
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
        registers.host.escapes = &self.escapes[..];
        // SAFETY: the function was built with this signature, and lives as long as `self.module`.
        let entry: extern "C" fn(&mut Registers) -> usize = unsafe { std::mem::transmute(self.entry) };
        STATUSES[entry(registers)]
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: `entry` is the only pointer into the module, and no call can outlive `&self`.
            unsafe { module.free_memory() };
        }
    }
}
