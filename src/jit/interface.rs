//! What compiled code and its caller agree on: the cells, the registers, and why the code returns.

use crate::base::{Error, Result};
use crate::rules::Interpreter;
use crate::rules::program::{Expr, Slot};
use crate::shape::{Family, MAX_AXES};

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
pub(crate) fn record_words(family: &Family) -> usize {
    1 + family.members.iter().map(|member| member.axes.len()).max().unwrap_or(0)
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
    pub host: Host<'a>,
}

/// Compiled steps between two checks of the budget.
pub(crate) const FUEL: i64 = 1 << 21;
/// Compiled steps that count as one interpreted step.
pub(super) const STEPS_PER_INTERPRETED: i64 = 6;

/// The interpreter that compiled code calls for what it cannot do itself.
pub(crate) struct Host<'a> {
    pub interpreter: Interpreter<'a>,
    pub escapes: *const [Escape],
    pub lists: Vec<Vec<i64>>,
    pub failure: Option<Error>,
}

/// An expression that compiled code leaves to the interpreter.
pub(crate) struct Escape {
    pub expr: Expr,
    /// The integer variables that it reads. Others are in the interpreter's frame already.
    pub inputs: Vec<Slot>,
    pub wanted: Wanted,
}

#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    Word,
    Truth,
    Words,
    Stored(Slot),
}

impl Registers<'_> {
    /// Charges the budget for the fuel used.
    pub fn settle(&mut self) -> Result<()> {
        let used = FUEL - std::mem::replace(&mut self.fuel, FUEL);
        self.host.interpreter.meter.budget.spend((used / STEPS_PER_INTERPRETED) as u64)
    }
}
