//! The values of a game on one heap: a kernel extends them, until a proved period makes that needless.

use super::cells::{Cells, with_cells};
use super::period::{self, Period};
use super::{Context, OUTSIDE};
use crate::base::message::EngineText;
use crate::base::{Budget, Cause, Error, Integer, Lease, Message, Result, unit};
use crate::shape::HeapCode;

/// With a take this small, play reaches at least one heap in so many, which a table fills faster than search visits them.
pub(super) const SMALL_TAKE: usize = 64;
/// A rule with a larger number in it is left to the search for laws.
const LONGEST_LEAST_PROOF: usize = 1 << 26;
/// The heaps of the first step: enough to prove a short period, and cheap for any kernel.
const FIRST_STEP: usize = 256;
/// The table grows by more heaps each time until that takes this much work, so that progress and checkpoints stay fresh.
const WORK_PER_STEP: u64 = 25_000_000;

/// A table that is grown for its period looks for that whenever it is longer by one part in so many. So little is
/// computed past the proof, and all the looks together cost a fixed multiple of the last.
const LOOKS_PER_LENGTH: usize = 16;

/// How far a table is to grow. Either way it stops once a period is proved.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Heaps(usize),
    Period,
}

impl Goal {
    fn length(self) -> Option<usize> {
        match self {
            Goal::Heaps(length) => Some(length),
            Goal::Period => None,
        }
    }

    /// How much a table of this length may grow before the next look for a period.
    fn growth_after(self, length: usize) -> usize {
        match self {
            Goal::Heaps(_) => length,
            Goal::Period => length / LOOKS_PER_LENGTH,
        }
    }
}

/// A period, and its proof in words.
pub(crate) struct PeriodProof {
    pub period: Period,
    pub reason: Message,
}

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

    /// The kernel and why it fits, in words that are the same on every machine.
    fn describe(&self) -> Message;
}

/// The error of a kernel that finds the rule is not of its shape after all.
pub(super) fn off_shape() -> Error {
    Error::new(Cause::Shape, EngineText::OffShape)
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
    pub(super) has_small_take: bool,
    /// The most heaps that the kernel is asked for at once.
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

    /// Whether play from a heap reaches so many of the heaps below it that search cannot do better than a table.
    pub(super) fn is_dense(&self) -> bool {
        let steps_finely = |code: &HeapCode| {
            !code.splits.is_empty() || code.takes.first().is_none_or(|takes| *takes.start() <= SMALL_TAKE)
        };
        self.has_small_take || self.code.as_ref().is_some_and(steps_finely)
    }

    pub fn proof(&self) -> Option<PeriodProof> {
        let (period, code) = (self.period?, self.code.as_ref()?);
        Some(PeriodProof { period, reason: period.proof(code).into() })
    }

    /// The value of a heap that is computed, or covered by the period.
    pub fn known(&self, heap: &Integer) -> Option<u32> {
        if let Some(index) = heap.to_usize().filter(|&heap| heap < self.len()) {
            return Some(self.heaps.cells.get(index));
        }
        Some(self.heaps.cells.get(self.period?.folded(heap)))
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

    fn has_reached(&self, goal: Goal) -> bool {
        self.period.is_some() || goal.length().is_some_and(|length| self.len() >= length)
    }

    /// Computes heaps until the goal is reached, going on from the checkpoint and saving to it.
    pub(super) fn reach(&mut self, goal: Goal, context: &mut Context) -> Result<()> {
        if self.has_reached(goal) {
            return Ok(());
        }
        if let Some(checkpoint) = context.checkpoint.as_deref_mut() {
            let least_heap = self.code.as_ref().map(|code| code.least_heap);
            checkpoint.restore(&mut self.heaps.cells, &mut self.heaps.lease, |heap, value| {
                is_possible(heap, value, least_heap)
            })?;
        }
        let outcome = self.grow(goal, context);
        let saved = context.checkpoint.as_deref_mut().map_or(Ok(()), |checkpoint| checkpoint.save(&self.heaps.cells));
        saved.and(outcome)
    }

    pub(super) fn look_for_period(&mut self) {
        if let Some(code) = self.code.as_ref().filter(|_| self.period.is_none()) {
            self.period = with_cells!(&self.heaps.cells, values => period::find(values, code));
            self.searched = self.len();
        }
    }

    fn grow(&mut self, goal: Goal, context: &mut Context) -> Result<()> {
        let length = goal.length().unwrap_or(usize::MAX);
        if !self.may_be_periodic() {
            let more = length.saturating_sub(self.len());
            self.heaps.cells.reserve(more, &mut self.heaps.lease)?;
        }
        loop {
            if self.len() > self.searched + goal.growth_after(self.searched) {
                self.look_for_period();
            }
            if self.has_reached(goal) {
                return Ok(());
            }
            context.budget.report(unit::HEAPS, self.len() as u64, goal.length().map(|length| length as u64));
            context.budget.spend(0)?;
            let most = goal.growth_after(self.len()).max(FIRST_STEP);
            let next_length = length.min(self.len() + self.step.min(most));
            let counted = context.budget.trial(u64::MAX);
            self.filler.extend(&mut self.heaps, next_length, &mut context.under(&counted))?;
            if counted.steps_spent() < WORK_PER_STEP {
                self.step = 2 * self.step.min(most);
            }
            if let Some(checkpoint) = context.checkpoint.as_deref_mut() {
                checkpoint.save_if_due(&self.heaps.cells)?;
            }
        }
    }
}
