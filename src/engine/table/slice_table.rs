//! The table of one slice of one game, filled by the best kernel for its shape.

use std::ops::RangeInclusive;

use super::cells::Cells;
use super::kernel::{self, Kernel};
use super::lines::{Lines, distance};
use super::native::NativeTable;
use super::sequence::Sequence;
use super::{Context, Period, Sink, by_runs, sieve, volume};
use crate::base::{Basis, Budget, Cause, Error, Integer, Lease, Result};
use crate::rules::Rules;
use crate::shape::{Member, Ray, Slice};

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

fn whole_box(extents: &[usize]) -> Vec<RangeInclusive<usize>> {
    extents.iter().map(|extent| 0..=extent - 1).collect()
}

fn extents_of(ranges: &[RangeInclusive<usize>]) -> Vec<usize> {
    ranges.iter().map(|range| range.end() + 1).collect()
}

fn cell_of(point: &[Integer]) -> Option<Vec<usize>> {
    point.iter().map(Integer::to_usize).collect()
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
            Kernel::Heap(sequence) if sequence.has_small_take => true,
            Kernel::Heap(sequence) => sequence.code.as_ref().is_some_and(|code| {
                !code.splits.is_empty() || code.takes.first().is_none_or(|takes| *takes.start() <= 64)
            }),
            Kernel::Lines(_, rays) => (0..self.values.extents.len()).all(|axis| {
                rays.iter().any(|ray| ray.step[axis] > 0 && ray.step.iter().sum::<usize>() == ray.step[axis])
            }),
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
    pub fn grounds(&self, used: Use, rules: &Rules, budget: &Budget) -> (Basis, String) {
        let game = &rules.game(self.slice.game).name;
        let method = match &self.kernel {
            Kernel::Heap(sequence) if let Some(proof) = sequence.proof().filter(|_| used == Use::Period) => {
                return (Basis::Proved, format!("{game} has {proof}"));
            }
            Kernel::Heap(sequence) => sequence.filler.describe(budget),
            Kernel::Lines(_, rays) if used == Use::Outcomes => {
                format!("the sieve with a bit for each line (moves run along {} lines)", rays.len())
            }
            Kernel::Lines(_, rays) => {
                format!("the kernel with a set of values for each line (moves run along {} lines)", rays.len())
            }
            Kernel::Native(native) if native.is_interpreted() => {
                "the interpreter (no kernel fits the rule, and it was not compiled)".to_owned()
            }
            Kernel::Native(native) if native.interpreted > 0 => {
                format!(
                    "native code compiled from the rule (no kernel fits it), with {} cells interpreted",
                    native.interpreted
                )
            }
            Kernel::Native(_) => "native code compiled from the rule (no kernel fits it)".to_owned(),
        };
        (
            Basis::Computed,
            format!("{} of {game}, by {method}", if used == Use::Outcomes { "the lost positions" } else { "a table" }),
        )
    }

    /// A value that needs no more work.
    pub fn known(&mut self, point: &[Integer]) -> Option<u32> {
        let value = match &self.kernel {
            Kernel::Heap(sequence) => sequence.known(&point[0]),
            Kernel::Lines(..) => {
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

    /// Runs `work` again on native code if the kernel finds that it does not fit the rule after all. That is
    /// also where an error in the rule is judged, since a kernel computes cells that the question may not reach.
    fn or_native<T>(
        &mut self,
        context: &mut Context,
        mut work: impl FnMut(&mut Self, &mut Context) -> Result<T>,
    ) -> Result<T> {
        match work(self, context) {
            Err(error)
                if !matches!(self.kernel, Kernel::Native(_))
                    && (error.cause() == Cause::Shape || error.is_in_rule()) =>
            {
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
        self.known(point).ok_or_else(|| Error::input("this position lies outside its game"))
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
            Some(length) => context.saving(identity, |context| sequence.reach(length, context)),
            None if sequence.period.is_some() => Ok(()),
            None => {
                let looked = if sequence.len() > 0 {
                    format!(", and its first {} heaps prove no period", sequence.len())
                } else {
                    String::new()
                };
                Err(Error::new(Cause::Method, format!("this heap is too large for a table{looked}"))
                    .hint("--timeout SECONDS looks further, and --memory SIZE allows a larger table"))
            }
        }
    }

    /// Computes heaps until a period is proved, or the budget's patience or memory runs out.
    pub fn seek_period(&mut self, context: &mut Context) -> Result<()> {
        if !self.sequence().is_some_and(Sequence::may_be_periodic) {
            return Ok(());
        }
        self.extend_patiently(context)
    }

    /// The period that the first `heaps` heaps prove, and its proof in words.
    pub fn period_from(&mut self, heaps: usize, context: &mut Context) -> Result<Option<(Period, String)>> {
        self.or_native(context, |this, context| {
            let Kernel::Heap(sequence) = &mut this.kernel else { return Ok(None) };
            if sequence.may_be_periodic() {
                sequence.reach(heaps, context)?;
                sequence.look_for_period();
            }
            Ok(sequence.period.filter(|period| period.checked <= heaps).zip(sequence.proof()))
        })
    }

    /// Computes heaps for as long as the budget's patience and memory last, or until a period is proved.
    pub fn extend_patiently(&mut self, context: &mut Context) -> Result<()> {
        let (identity, patient) = (self.identity(&[], context), context.budget.patient());
        let Kernel::Heap(sequence) = &mut self.kernel else { return Ok(()) };
        let outcome = context.under(&patient).saving(identity, |context| sequence.reach(usize::MAX, context));
        outcome.or_else(|error| {
            if matches!(error.cause(), Cause::Time | Cause::Work | Cause::Memory) { Ok(()) } else { Err(error) }
        })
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
        let (Kernel::Lines(..), Some(cell)) = (&self.kernel, cell_of(point)) else { return Ok(None) };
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
        let mut failure = None;
        let mut within = |cell: &[usize]| match cell.iter().zip(ranges).all(|(at, range)| range.contains(at)) {
            true => visit(cell).inspect_err(|error| failure = Some(error.clone())),
            false => Ok(()),
        };
        let outcome = match &mut self.kernel {
            _ if context.checkpoint.is_some() => None,
            Kernel::Lines(member, rays) => Some(sieve::lost(member, rays, &extents_of(ranges), context, &mut within)),
            Kernel::Heap(sequence) if !sequence.may_be_periodic() => {
                sequence.filler.lost(ranges[0].end() + 1, context, &mut |heap| within(&[heap]))
            }
            _ => None,
        };
        match (failure, outcome) {
            (Some(error), _) => Err(error),
            (_, Some(Err(error))) if error.cause() != Cause::Shape && !error.is_in_rule() => Err(error),
            (_, Some(Ok(()))) => {
                self.last_use = Some(Use::Outcomes);
                Ok(true)
            }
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
            Kernel::Lines(member, rays) => {
                context.saving(identity, |context| stream_lines((member, rays), ranges, context, sink))
            }
            Kernel::Native(native) => context.saving(identity, |context| stream_native(native, ranges, context, sink)),
        }
    }
}

fn stream_native(
    native: &mut NativeTable,
    ranges: &[RangeInclusive<usize>],
    context: &mut Context,
    sink: Sink,
) -> Result<()> {
    native.reserve(&ranges.iter().map(|range| *range.end()).collect::<Vec<_>>(), context.budget)?;
    by_runs(ranges, context, &mut |first, out, is_known, context| {
        if is_known { native.restore(first, out, context.budget) } else { native.row(first, out, context) }?;
        sink(out)
    })
}

/// Lines are followed from 0, whatever the ranges.
fn stream_lines(
    (member, rays): (&Member, &[Ray]),
    ranges: &[RangeInclusive<usize>],
    context: &mut Context,
    sink: Sink,
) -> Result<()> {
    let (extents, last) = (extents_of(ranges), ranges.len() - 1);
    let mut lines = Lines::new(member, rays, &extents, context.budget)?;
    by_runs(&whole_box(&extents), context, &mut |first, out, is_known, context| {
        lines.next(out, is_known, context)?;
        let is_wanted = first[..last].iter().zip(ranges).all(|(at, range)| range.contains(at));
        out.get(ranges[last].start().saturating_sub(first[last])..).filter(|_| is_wanted).map_or(Ok(()), &mut *sink)
    })
}
