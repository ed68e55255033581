//! Which kernel a rule gets.

use super::breaking::Breaker;
use super::layers::Layers;
use super::native::NativeTable;
use super::plain::Plain;
use super::sequence::{Filler, Sequence};
use super::window::Sliding;
use crate::base::{Budget, Result};
use crate::rules::Rules;
use crate::shape::{Family, HeapCode, Member, Ray, Slice, SubtractionSet, Windows};

/// More lines than this make compiling slower than the loops that they replace.
const MOST_COMPILED_LINES: usize = 48;
/// Loops over constants are unrolled into this many lines to look for a shape.
const MOST_ANALYSED_LINES: usize = 1 << 14;
/// With more takes than this, a window or the bit-parallel kernel is faster than marking each.
const FEW_TAKES: usize = 12;

pub(super) enum Kernel {
    Heap(Box<Sequence>),
    Lines(Box<Member>, Vec<Ray>),
    Native(NativeTable),
}

/// `None` if the game fits no table.
pub(super) fn choose(rules: &Rules, slice: &Slice, budget: &Budget) -> Result<Option<Kernel>> {
    let member = |most_lines| Family::new(rules, slice, most_lines, budget).and_then(Family::into_single);
    let Some(compact) = member(1) else { return native(rules, slice, budget) };
    // A long range is one piece as it stands, while a list or a short range may only show its shape unrolled.
    let unrolled = std::cell::LazyCell::new(|| member(MOST_ANALYSED_LINES));
    if compact.axes.len() > 1 {
        let rays = Ray::recognise(&compact).or_else(|| Ray::recognise(&member(256)?));
        let Some(rays) = rays else { return native(rules, slice, budget) };
        return Ok(Some(Kernel::Lines(Box::new(compact), rays)));
    }
    let code = HeapCode::recognise(&compact).or_else(|| HeapCode::recognise(unrolled.as_ref()?));
    let windows = || {
        let sliding = |member: Member| Some(Sliding::new(Windows::recognise(&member)?, member, budget));
        sliding(compact.clone()).or_else(|| sliding(member(16)?))
    };
    let layers = || {
        let shape = SubtractionSet::recognise(&compact)?;
        let has_amounts = !shape.amounts(64, rules, &budget.trial(1 << 20)).ok()??.is_empty();
        Some((Layers::new(shape, compact.clone(), budget), has_amounts))
    };
    let mut has_small_take = false;
    let filler: Box<dyn Filler> = match &code {
        Some(code) if Breaker::suits(code) => Box::new(Breaker::new(code.clone())),
        Some(code) if code.take_count() <= FEW_TAKES || !code.splits.is_empty() => Box::new(Plain(code.clone())),
        _ if let Some(sliding) = windows() => Box::new(sliding),
        _ if let Some((layers, has_amounts)) = layers() => {
            has_small_take = has_amounts;
            Box::new(layers)
        }
        Some(code) => Box::new(Plain(code.clone())),
        None => return native(rules, slice, budget),
    };
    let mut sequence = Sequence::new(filler, code, budget);
    sequence.has_small_take = has_small_take;
    Ok(Some(Kernel::Heap(Box::new(sequence))))
}

pub(super) fn native(rules: &Rules, slice: &Slice, budget: &Budget) -> Result<Option<Kernel>> {
    let family = Family::new(rules, slice, MOST_COMPILED_LINES, budget);
    family.map(|family| NativeTable::new(family, budget).map(Kernel::Native)).transpose()
}
