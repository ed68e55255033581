//! The table of one slice of one game, filled by the best kernel for its shape.

use std::ops::RangeInclusive;

use super::cells::Cells;
use super::kernel::{self, Kernel};
use super::lines::distance;
use super::sequence::{Goal, PeriodProof, Sequence};
use super::streams::{extents_of, stream_lines, stream_native, whole_box};
use super::{Context, Sink, by_runs, sieve, volume};
use crate::base::message::EngineText;
use crate::base::{Basis, Budget, Cause, Error, Integer, Lease, Result, Setting};
use crate::rules::Rules;
use crate::shape::{Ray, Slice};

pub(crate) struct SliceTable {
    slice: Slice,
    kernel: Kernel,
    /// What the line kernels have stored for single positions.
    values: Stored<Cells>,
    lost: Stored<Vec<usize>>,
    /// How the last answer was found.
    last_use: Option<Use>,
}

/// Something about each cell of a box that starts at 0.
struct Stored<T> {
    extents: Vec<usize>,
    cells: T,
    _lease: Option<Lease>,
}

/// What an answer from a table rests on.
pub(crate) struct Citation {
    pub basis: Basis,
    pub reason: EngineText,
}

/// What of a table gave an answer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Use {
    Values,
    Outcomes,
    Period,
}

impl<T: Default> Stored<T> {
    fn empty(axes: usize) -> Self {
        Stored { extents: vec![0; axes], cells: T::default(), _lease: None }
    }

    /// A box that holds `cell` too. An axis that must grow again doubles, so that all the boxes cost little more than the last.
    fn extents_for(&self, cell: &[usize]) -> Vec<usize> {
        self.extents
            .iter()
            .zip(cell)
            .map(|(&extent, &at)| if at < extent { extent } else { (at + 1).max(2 * extent) })
            .collect()
    }
}

fn cell_of(point: &[Integer]) -> Option<Vec<usize>> {
    point.iter().map(Integer::to_usize).collect()
}

/// Whether a kernel that fails so hands the rule over: it does not fit after all, or it met an error in the rule.
/// Native code must judge that error, since a kernel computes cells that the question may not reach.
fn is_for_native_code(error: &Error) -> bool {
    error.cause() == Cause::Shape || error.is_in_rule()
}

/// `heaps` were searched for a period.
fn too_large_for_table(heaps: usize) -> Error {
    let message = if heaps > 0 { EngineText::HeapTooLargeAndNoPeriod { heaps } } else { EngineText::HeapTooLarge };
    Error::new(Cause::Method, message).hint(EngineText::LookFurther { time: Setting::Timeout, memory: Setting::Memory })
}

impl SliceTable {
    /// `None` if the game fits no table.
    pub fn new(rules: &Rules, slice: &Slice, budget: &Budget) -> Result<Option<SliceTable>> {
        let axes = slice.axes().count();
        let table = |kernel| SliceTable {
            slice: slice.clone(),
            kernel,
            values: Stored::empty(axes),
            lost: Stored::empty(axes),
            last_use: None,
        };
        Ok(kernel::choose(rules, slice, budget)?.map(table))
    }

    /// Whether play from a position reaches so much of the box below it that search cannot do better.
    pub fn is_dense(&self) -> bool {
        match &self.kernel {
            Kernel::Heap(sequence) => sequence.is_dense(),
            Kernel::Lines { rays, .. } => {
                let runs_along =
                    |ray: &Ray, axis: usize| ray.step[axis] > 0 && ray.step.iter().sum::<usize>() == ray.step[axis];
                (0..self.values.extents.len()).all(|axis| rays.iter().any(|ray| runs_along(ray, axis)))
            }
            Kernel::Native(_) => false,
        }
    }

    pub fn sequence(&self) -> Option<&Sequence> {
        if let Kernel::Heap(sequence) = &self.kernel { Some(sequence) } else { None }
    }

    /// How the answers since the last call were found.
    pub fn take_use(&mut self) -> Option<Use> {
        self.last_use.take()
    }

    /// What an answer found that way rests on, and why this kernel ran.
    pub fn citation(&self, used: Use, rules: &Rules) -> Citation {
        let game = rules.game(self.slice.game).name.clone();
        if used == Use::Period
            && let Some(proof) = self.sequence().and_then(Sequence::proof)
        {
            return Citation { basis: Basis::Proved, reason: EngineText::HasPeriod { game, proof: proof.reason } };
        }
        let method = self.kernel.describe(used);
        let reason = match used {
            Use::Outcomes => EngineText::LostPositionsBy { game, method },
            Use::Values | Use::Period => EngineText::TableBy { game, method },
        };
        Citation { basis: Basis::Computed, reason }
    }

    /// A value that needs no more work.
    pub fn known(&mut self, point: &[Integer]) -> Option<u32> {
        let value = match &self.kernel {
            Kernel::Heap(sequence) => sequence.known(&point[0]),
            Kernel::Lines { .. } => {
                distance(&cell_of(point)?, &self.values.extents).map(|index| self.values.cells.get(index))
            }
            Kernel::Native(native) => native.known(&cell_of(point)?),
        }?;
        self.note_use(&point[0]);
        Some(value)
    }

    fn note_use(&mut self, last_heap: &Integer) {
        let is_beyond = self.sequence().is_some_and(|sequence| *last_heap >= sequence.len().into());
        self.last_use = Some(if is_beyond || self.last_use == Some(Use::Period) { Use::Period } else { Use::Values });
    }

    /// Runs `work`, and again on native code if the kernel hands the rule over.
    fn or_native<T>(
        &mut self,
        context: &mut Context,
        mut work: impl FnMut(&mut Self, &mut Context) -> Result<T>,
    ) -> Result<T> {
        let is_native = matches!(self.kernel, Kernel::Native(_));
        match work(self, context) {
            Err(error) if !is_native && is_for_native_code(&error) => {
                self.kernel = kernel::native(context.rules, &self.slice, context.budget)?.ok_or(error)?;
                work(self, context)
            }
            outcome => outcome,
        }
    }

    pub fn value(&mut self, point: &[Integer], context: &mut Context) -> Result<u32> {
        if let Some(value) = self.known(point) {
            return Ok(value);
        }
        self.or_native(context, |this, context| {
            if matches!(this.kernel, Kernel::Heap(_)) {
                return this.reach(&point[0], context);
            }
            let cell = cell_of(point).ok_or_else(|| context.budget.out_of_memory())?;
            let Kernel::Native(native) = &mut this.kernel else { return this.store_values(&cell, context) };
            native.row(&cell, &mut [0], context)
        })?;
        self.known(point).ok_or_else(|| Error::invalid(EngineText::OutsideGame))
    }

    /// Makes a heap known. If no table could hold it, a period is looked for as long as the budget's patience lasts.
    fn reach(&mut self, heap: &Integer, context: &mut Context) -> Result<()> {
        let length = heap.to_usize().filter(|&heap| heap < context.budget.memory_left()).map(|heap| heap + 1);
        if length.is_none() {
            self.seek_period(context)?;
        }
        let identity = self.identity(&[], context);
        let Kernel::Heap(sequence) = &mut self.kernel else { return Ok(()) };
        match length {
            Some(length) => context.saving(identity, |context| sequence.reach(Goal::Heaps(length), context)),
            None if sequence.period.is_some() => Ok(()),
            None => Err(too_large_for_table(sequence.len())),
        }
    }

    /// Computes heaps until a period is proved, or the budget's patience or memory runs out.
    pub fn seek_period(&mut self, context: &mut Context) -> Result<()> {
        if !self.sequence().is_some_and(Sequence::may_be_periodic) {
            return Ok(());
        }
        self.extend_patiently(context)
    }

    /// The period that the first `heaps` heaps prove.
    pub fn period_from(&mut self, heaps: usize, context: &mut Context) -> Result<Option<PeriodProof>> {
        self.or_native(context, |this, context| {
            let Kernel::Heap(sequence) = &mut this.kernel else { return Ok(None) };
            if sequence.may_be_periodic() {
                sequence.reach(Goal::Heaps(heaps), context)?;
                sequence.look_for_period();
            }
            Ok(sequence.proof().filter(|proof| proof.period.checked <= heaps))
        })
    }

    /// Computes heaps for as long as the budget's patience and memory last, or until a period is proved.
    pub fn extend_patiently(&mut self, context: &mut Context) -> Result<()> {
        let (identity, patient) = (self.identity(&[], context), context.budget.patient());
        let Kernel::Heap(sequence) = &mut self.kernel else { return Ok(()) };
        match context.under(&patient).saving(identity, |context| sequence.reach(Goal::Period, context)) {
            Err(error) if matches!(error.cause(), Cause::Time | Cause::Work | Cause::Memory) => Ok(()),
            outcome => outcome,
        }
    }

    /// What names this table in a checkpoint: the position, the ranges that its order depends on, and the rule.
    fn identity(&self, ranges: &[RangeInclusive<usize>], context: &Context) -> Option<String> {
        context.checkpoint.as_ref()?;
        let axis = |(axis, _): (usize, usize)| match ranges.get(axis) {
            Some(range) if axis > 0 => format!("{}..{}", range.start(), range.end()),
            first => format!("{}..", first.map_or(0, |range: &RangeInclusive<usize>| *range.start())),
        };
        let mut axes = self.slice.axes().enumerate().map(axis);
        let arguments: Vec<String> = self
            .slice
            .fixed
            .iter()
            .filter_map(|fixed| fixed.as_ref().map(ToString::to_string).or_else(|| axes.next()))
            .collect();
        let name = &context.rules.game(self.slice.game).name;
        Some(format!("{name}({})\n{}", arguments.join(", "), context.rules.fingerprint(self.slice.game)))
    }

    fn store_values(&mut self, cell: &[usize], context: &mut Context) -> Result<()> {
        let extents = self.values.extents_for(cell);
        self.values = Stored::empty(cell.len());
        let (mut cells, mut lease) = (Cells::default(), context.budget.lease());
        cells.reserve(volume(&extents), &mut lease)?;
        self.stream(&whole_box(&extents), context, &mut |values| cells.extend(values, &mut lease))?;
        self.values = Stored { extents, cells, _lease: Some(lease) };
        Ok(())
    }

    pub fn has_sieved(&self, point: &[Integer]) -> bool {
        cell_of(point).is_some_and(|cell| distance(&cell, &self.lost.extents).is_some())
    }

    /// Whether a position is lost, if a sieve can tell without any values.
    pub fn is_lost(&mut self, point: &[Integer], context: &mut Context) -> Result<Option<bool>> {
        let (Kernel::Lines { .. }, Some(cell)) = (&self.kernel, cell_of(point)) else { return Ok(None) };
        if distance(&cell, &self.lost.extents).is_none() {
            let extents = self.lost.extents_for(&cell);
            let (mut cells, mut lease) = (Vec::new(), context.budget.lease());
            let mut store = |cell: &[usize]| lease.push(&mut cells, distance(cell, &extents).unwrap_or(0));
            if volume(&extents) == usize::MAX || !self.sieve(&whole_box(&extents), context, &mut store)? {
                return Ok(None);
            }
            self.lost = Stored { extents, cells, _lease: Some(lease) };
        }
        self.last_use = Some(Use::Outcomes);
        Ok(distance(&cell, &self.lost.extents).map(|index| self.lost.cells.binary_search(&index).is_ok()))
    }

    /// Visits the lost cells of a box in row-major order, and returns true, if the kernel can do so without values.
    /// If it returns false after some visits, those were right.
    pub fn sieve(
        &mut self,
        ranges: &[RangeInclusive<usize>],
        context: &mut Context,
        visit: &mut dyn FnMut(&[usize]) -> Result<()>,
    ) -> Result<bool> {
        if context.checkpoint.is_some() {
            return Ok(false);
        }
        // The visitor's error is kept apart, or it could be taken for the kernel's own.
        let mut visitor_error = None;
        let mut within = |cell: &[usize]| {
            if !cell.iter().zip(ranges).all(|(at, range)| range.contains(at)) {
                return Ok(());
            }
            visit(cell).inspect_err(|error| visitor_error = Some(error.clone()))
        };
        let outcome = match &mut self.kernel {
            Kernel::Lines { member, rays } => {
                Some(sieve::lost(member, rays, &extents_of(ranges), context, &mut within))
            }
            Kernel::Heap(sequence) if !sequence.may_be_periodic() => {
                sequence.filler.lost(ranges[0].end() + 1, context, &mut |heap| within(&[heap]))
            }
            _ => None,
        };
        if let Some(error) = visitor_error {
            return Err(error);
        }
        match outcome {
            Some(Ok(())) => {
                self.last_use = Some(Use::Outcomes);
                Ok(true)
            }
            Some(Err(error)) if !is_for_native_code(&error) => Err(error),
            _ => Ok(false),
        }
    }

    /// Hands over the values of a box in row-major order.
    pub fn rows(&mut self, ranges: &[RangeInclusive<usize>], context: &mut Context, sink: Sink) -> Result<()> {
        // A second try skips what the first has handed over.
        let mut handed = 0;
        self.or_native(context, |this, context| {
            let mut skipped = handed;
            this.stream(ranges, context, &mut |values| {
                let old = skipped.min(values.len());
                skipped -= old;
                handed += values.len() - old;
                sink(&values[old..])
            })
        })?;
        self.note_use(&(*ranges[0].end()).into());
        Ok(())
    }

    fn stream(&mut self, ranges: &[RangeInclusive<usize>], context: &mut Context, sink: Sink) -> Result<()> {
        if matches!(self.kernel, Kernel::Heap(_)) {
            self.reach(&(*ranges[0].end()).into(), context)?;
        }
        let whole = whole_box(&extents_of(ranges));
        let identity = self.identity(if matches!(self.kernel, Kernel::Native(_)) { ranges } else { &whole }, context);
        match &mut self.kernel {
            Kernel::Heap(sequence) => by_runs(ranges, &mut context.unsaved(), &mut |first, out, _, _| {
                sequence.read(first[0], out);
                sink(out)
            }),
            Kernel::Lines { member, rays } => {
                context.saving(identity, |context| stream_lines(member, rays, ranges, context, sink))
            }
            Kernel::Native(native) => context.saving(identity, |context| stream_native(native, ranges, context, sink)),
        }
    }
}
