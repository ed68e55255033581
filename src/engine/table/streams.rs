//! Hands over the values of a box in row-major order, from the kernels that have several axes.

use std::ops::RangeInclusive;

use super::lines::Lines;
use super::native::NativeTable;
use super::{Context, Sink, by_runs};
use crate::base::Result;
use crate::shape::{Member, Ray};

pub(super) fn whole_box(extents: &[usize]) -> Vec<RangeInclusive<usize>> {
    extents.iter().map(|extent| 0..=extent - 1).collect()
}

pub(super) fn extents_of(ranges: &[RangeInclusive<usize>]) -> Vec<usize> {
    ranges.iter().map(|range| range.end() + 1).collect()
}

pub(super) fn stream_native(
    native: &mut NativeTable,
    ranges: &[RangeInclusive<usize>],
    context: &mut Context,
    sink: Sink,
) -> Result<()> {
    native.reserve(&ranges.iter().map(|range| *range.end()).collect::<Vec<_>>(), context.budget)?;
    by_runs(ranges, context, &mut |first, out, is_known, context| {
        if is_known {
            native.restore(first, out, context.budget)?;
        } else {
            native.row(first, out, context)?;
        }
        sink(out)
    })
}

/// Lines are followed from 0, whatever the ranges.
pub(super) fn stream_lines(
    member: &Member,
    rays: &[Ray],
    ranges: &[RangeInclusive<usize>],
    context: &mut Context,
    sink: Sink,
) -> Result<()> {
    let (extents, last) = (extents_of(ranges), ranges.len() - 1);
    let mut lines = Lines::new(member, rays, &extents, context.budget)?;
    by_runs(&whole_box(&extents), context, &mut |first, out, is_known, context| {
        lines.next(out, is_known, context)?;
        let is_wanted = first[..last].iter().zip(ranges).all(|(at, range)| range.contains(at));
        let before_range = ranges[last].start().saturating_sub(first[last]);
        if is_wanted && before_range <= out.len() { sink(&out[before_range..]) } else { Ok(()) }
    })
}
