//! What compiled code and its caller agree on: the cells, the registers, and why the code returns.

use super::heap::Heap;
use super::lister::Listing;
use crate::base::{Budget, Error, Result};
use crate::rules::program::{Expr, Slot};
use crate::rules::{Interpreter, Rules};
use crate::shape::{MAX_AXES, Member};

/// The values that the cells have room for: those below `limit`, a power of two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Width {
    pub limit: u32,
}

impl Width {
    /// The options of a cell fit one register as a set of bits.
    pub const NARROWEST: Width = Width { limit: 64 };

    pub fn bytes(self) -> usize {
        match self.limit {
            ..=64 => 1,
            65..=0x8000 => 2,
            _ => 4,
        }
    }

    pub fn wider(self) -> Option<Width> {
        if self == Width::NARROWEST {
            Some(Width { limit: 0x8000 })
        } else {
            self.limit.checked_mul(16).map(|limit| Width { limit })
        }
    }
}

/// Where the cells of one game lie in memory.
pub(crate) struct SlabInfo {
    pub address: i64,
    pub extents: Vec<usize>,
    pub strides: Vec<i64>,
}

/// The length of a record that names a cell: a member's index, then the longest cell.
pub(crate) fn record_words(members: &[Member]) -> usize {
    1 + members.iter().map(|member| member.axes.len()).max().unwrap_or(0)
}

/// Why compiled code returned. `Registers::cell` is the cell that it was on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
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

#[repr(C)]
pub(crate) struct Registers<'a> {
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
    /// In a search: the words of the heap, the parts that are listed, and how many calls may be made and may nest.
    pub memory: *mut i64,
    pub parts: usize,
    pub calls_left: i64,
    pub depth_left: i64,
    pub host: Host<'a>,
}

/// Compiled steps between two checks of the budget.
const FUEL: i64 = 1 << 21;
/// To unpack a position of a search, and to store what is found of it.
const STEPS_PER_POSITION: usize = 16;
/// Compiled steps that count as one interpreted step.
pub(super) const STEPS_PER_INTERPRETED: i64 = 6;

/// The interpreter that compiled code calls for what it cannot do itself.
pub(crate) struct Host<'a> {
    pub interpreter: Interpreter<'a>,
    pub escapes: *const [Escape],
    pub lists: Vec<EscapedList>,
    pub failure: Option<Error>,
    pub heap: Heap,
    pub listing: Listing,
}

/// The last list that an escape has given.
#[derive(Clone, Default)]
pub(crate) struct EscapedList {
    pub words: Vec<i64>,
    /// The address of the escape and its inputs, if those decide the list.
    pub made_by: Vec<i64>,
}

/// An expression that compiled code leaves to the interpreter.
pub(crate) struct Escape {
    pub expr: Expr,
    /// The integer variables that it reads. Others are in the interpreter's frame already.
    pub inputs: Vec<Slot>,
    pub wanted: Wanted,
    /// Whether it is a list that the inputs decide, which an inner loop need not make again.
    pub is_reusable: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    Word,
    Truth,
    Words,
    Stored(Slot),
}

impl<'a> Registers<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Self {
        let (lists, failure, heap, listing) = Default::default();
        Registers {
            cell: [0; MAX_AXES],
            last: 0,
            fuel: FUEL,
            stamp: 0,
            marks: std::ptr::null_mut(),
            misses: std::ptr::null_mut(),
            miss_words: 0,
            miss_capacity: 0,
            passed: std::ptr::null_mut(),
            result: 0,
            items: std::ptr::null(),
            memory: std::ptr::null_mut(),
            parts: 0,
            calls_left: 0,
            depth_left: 0,
            host: Host { interpreter: Interpreter::new(rules, budget), escapes: &[], lists, failure, heap, listing },
        }
    }

    /// The same as `settle`, for a little work at a time.
    #[inline]
    pub fn settle_by_meter(&mut self) -> Result<()> {
        let used = FUEL - std::mem::replace(&mut self.fuel, FUEL);
        self.host.interpreter.meter.tick(STEPS_PER_POSITION + (used / STEPS_PER_INTERPRETED) as usize)
    }

    /// Charges the budget for the fuel used.
    pub fn settle(&mut self) -> Result<()> {
        let used = FUEL - std::mem::replace(&mut self.fuel, FUEL);
        self.host.interpreter.meter.budget.spend((used / STEPS_PER_INTERPRETED) as u64)
    }
}
