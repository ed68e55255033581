//! The values of a game on one heap: a kernel extends them, until a proved period makes that needless.

use super::cells::{Cells, with_cells};
use super::period::{self, Period};
use super::{Context, OUTSIDE};
use crate::base::{Budget, Cause, Error, Integer, Lease, Result};
use crate::shape::HeapCode;

/// A rule with a larger number in it is left to the search for laws.
const LONGEST_LEAST_PROOF: usize = 1 << 26;
const FIRST_STEP: usize = 256;
/// The table grows by more heaps each time until that takes this much work, so that progress and checkpoints stay fresh.
const WORK_PER_STEP: u64 = 25_000_000;

/// A kernel for one heap. It must be able to go on from any correct start of the table.
pub(super) trait Filler: Send {
    /// Makes the table at least `length` long. A failure that is not a limit hands the game to native code.
    fn extend(&mut self, heaps: &mut Heaps, length: usize, context: &mut Context) -> Result<()>;

    /// Visits the lost heaps below `length`, if it can find them more cheaply than all the values.
    fn lost(
        &mut self,
        _length: usize,
        _: &mut Context,
        _visit: &mut dyn FnMut(usize) -> Result<()>,
    ) -> Option<Result<()>> {
        None
    }

    fn describe(&self, budget: &Budget) -> String;
}

/// The error of a kernel that finds the rule is not of its shape after all.
pub(super) fn off_shape() -> Error {
    Error::new(Cause::Shape, "the rule does not have the shape that its kernel needs")
}

/// Whether a saved value can be that of a heap. The kernels index by values, and rely on this much.
fn is_possible(heap: usize, value: u32, least_heap: Option<usize>) -> bool {
    let most_options = (heap + 2).saturating_mul(heap + 2);
    least_heap.is_none_or(|least| (value == OUTSIDE) == (heap < least))
        && (value == OUTSIDE || value as usize <= most_options)
}

pub(super) struct Heaps {
    pub cells: Cells,
    pub lease: Lease,
}

impl Heaps {
    #[inline]
    pub fn push(&mut self, value: u32) -> Result<()> {
        self.cells.extend(&[value], &mut self.lease)
    }
}

pub(crate) struct Sequence {
    pub(super) filler: Box<dyn Filler>,
    heaps: Heaps,
    pub code: Option<HeapCode>,
    pub period: Option<Period>,
    /// Whether all large heaps have a small take, so that play reaches most of the heaps below.
    pub has_small_take: bool,
    step: usize,
    /// The length at which a period was last looked for.
    searched: usize,
}

impl Sequence {
    pub(super) fn new(filler: Box<dyn Filler>, code: Option<HeapCode>, budget: &Budget) -> Sequence {
        let heaps = Heaps { cells: Cells::default(), lease: budget.lease() };
        Sequence { filler, heaps, code, period: None, has_small_take: false, step: FIRST_STEP, searched: 0 }
    }

    /// How many heaps are computed.
    pub fn len(&self) -> usize {
        self.heaps.cells.len()
    }

    /// Whether some theorem could prove a period from a table that fits in memory.
    pub fn may_be_periodic(&self) -> bool {
        self.code.as_ref().is_some_and(|code| code.proof_end(0, 1).is_some_and(|end| end < LONGEST_LEAST_PROOF))
    }

    /// The period and its proof, in words.
    pub fn proof(&self) -> Option<String> {
        let (Period { start, length, checked }, code) = self.period.zip(self.code.as_ref())?;
        let theorem = if code.splits.is_empty() { "a repeated window" } else { "the Guy-Smith theorem" };
        Some(format!("period {length} from heap {start} on, by {theorem} and the first {checked} heaps"))
    }

    /// The value of a heap that is computed, or covered by the period.
    pub fn known(&self, heap: &Integer) -> Option<u32> {
        let index = match (heap.to_usize().filter(|&heap| heap < self.len()), self.period) {
            (Some(index), _) => index,
            (None, period) => {
                period.map(|Period { start, length, .. }| start + (heap - start as i64).modulo(length))?
            }
        };
        Some(self.heaps.cells.get(index))
    }

    /// Copies known values, from `first` on.
    pub fn read(&self, first: usize, out: &mut [u32]) {
        let mut done = 0;
        while done < out.len() {
            let at = match self.period {
                Some(Period { start, length, .. }) if first + done >= self.len() => {
                    start + (first + done - start) % length
                }
                _ => first + done,
            };
            let more = (self.len() - at).min(out.len() - done);
            self.heaps.cells.read(at, &mut out[done..done + more]);
            done += more;
        }
    }

    /// Computes until there are `length` heaps, or a period is proved. With `usize::MAX` it is the period that
    /// is wanted, so that is looked for more often.
    pub fn reach(&mut self, length: usize, context: &mut Context) -> Result<()> {
        if self.period.is_some() || self.len() >= length {
            return Ok(());
        }
        if let Some(checkpoint) = context.checkpoint.as_deref_mut() {
            let least_heap = self.code.as_ref().map(|code| code.least_heap);
            checkpoint.restore(&mut self.heaps.cells, &mut self.heaps.lease, |heap, value| {
                is_possible(heap, value, least_heap)
            })?;
        }
        let outcome = self.grow(length, context);
        let saved = context.checkpoint.as_deref_mut().map_or(Ok(()), |checkpoint| checkpoint.save(&self.heaps.cells));
        saved.and(outcome)
    }

    pub(super) fn look_for_period(&mut self) {
        if let Some(code) = self.code.as_ref().filter(|_| self.period.is_none()) {
            self.period = with_cells!(&self.heaps.cells, values => period::find(values, code));
            self.searched = self.len();
        }
    }

    fn grow(&mut self, length: usize, context: &mut Context) -> Result<()> {
        let is_open_ended = length == usize::MAX;
        if !self.may_be_periodic() {
            let more = length.saturating_sub(self.len());
            self.heaps.cells.reserve(more, &mut self.heaps.lease)?;
        }
        loop {
            let due = self.searched + if is_open_ended { self.searched / 16 } else { self.searched };
            if self.len() > due {
                self.look_for_period();
            }
            if self.period.is_some() || self.len() >= length {
                return Ok(());
            }
            context.budget.report("heaps", self.len() as u64, (!is_open_ended).then_some(length as u64));
            context.budget.spend(0)?;
            let most = (self.len() / if is_open_ended { 16 } else { 1 }).max(FIRST_STEP);
            let (counted, goal) = (context.budget.trial(u64::MAX), length.min(self.len() + self.step.min(most)));
            self.filler.extend(&mut self.heaps, goal, &mut context.under(&counted))?;
            if counted.steps_spent() < WORK_PER_STEP {
                self.step = 2 * self.step.min(most);
            }
            if let Some(checkpoint) = context.checkpoint.as_deref_mut() {
                checkpoint.save_if_due(&self.heaps.cells)?;
            }
        }
    }
}
