//! Which kernel a rule gets.

use super::breaking::Breaker;
use super::layers::Layers;
use super::native::NativeTable;
use super::plain::Plain;
use super::sequence::{Filler, SMALL_TAKE, Sequence};
use super::slice_table::Use;
use super::window::Sliding;
use crate::base::message::EngineText;
use crate::base::{Budget, Message, Result};
use crate::rules::Rules;
use crate::shape::{Family, HeapCode, Member, Ray, Slice, SubtractionSet, Windows};

/// More lines than this make compiling slower than the loops that they replace.
const MOST_COMPILED_LINES: usize = 48;
/// With more takes than this, a window or the bit-parallel kernel is faster than marking each.
const FEW_TAKES: usize = 12;

/// Loops over constants are unrolled into this many lines to look for moves along lines and for windows, whose kernels pay
/// for each line at each cell.
const MOST_RAY_LINES: usize = 256;
const MOST_WINDOW_LINES: usize = 16;
/// Looking for a small take only informs a choice, so it gets no more than a moment's work.
const STEPS_FOR_SMALL_TAKES: u64 = 1 << 20;

pub(super) enum Kernel {
    Heap(Box<Sequence>),
    Lines { member: Box<Member>, rays: Vec<Ray> },
    Native(NativeTable),
}

impl Kernel {
    /// The method that gave an answer, and why it fits the rule.
    pub fn describe(&self, used: Use) -> Message {
        match self {
            Kernel::Heap(sequence) => sequence.filler.describe(),
            Kernel::Lines { rays, .. } => match (used, rays.len()) {
                (Use::Outcomes, 1) => EngineText::SieveOfOneLine.into(),
                (Use::Outcomes, count) => EngineText::SieveOfLines { count }.into(),
                (_, 1) => EngineText::KernelOfOneLine.into(),
                (_, count) => EngineText::KernelOfLines { count }.into(),
            },
            Kernel::Native(native) => native.method().into(),
        }
    }
}

/// `None` if the game fits no table.
pub(super) fn choose(rules: &Rules, slice: &Slice, budget: &Budget) -> Result<Option<Kernel>> {
    match (Chooser { rules, slice, budget }).special_kernel() {
        Some(kernel) => Ok(Some(kernel)),
        None => native(rules, slice, budget),
    }
}

/// Looks for the kernel of one slice.
struct Chooser<'a> {
    rules: &'a Rules,
    slice: &'a Slice,
    budget: &'a Budget,
}

impl Chooser<'_> {
    /// The rule with its loops over constants unrolled into at most so many lines, if it leads to no other game.
    fn unrolled(&self, most_lines: usize) -> Option<Member> {
        Family::new(self.rules, self.slice, most_lines, self.budget)?.into_single()
    }

    fn special_kernel(&self) -> Option<Kernel> {
        let compact = self.unrolled(1)?;
        if compact.axes.len() <= 1 {
            return Some(Kernel::Heap(Box::new(self.sequence(&compact)?)));
        }
        let rays = Ray::recognise(&compact).or_else(|| Ray::recognise(&self.unrolled(MOST_RAY_LINES)?))?;
        Some(Kernel::Lines { member: Box::new(compact), rays })
    }

    /// The first kernel for one heap that fits.
    fn sequence(&self, compact: &Member) -> Option<Sequence> {
        let code = HeapCode::of_slice(self.rules, self.slice, self.budget);
        let with = |filler: Box<dyn Filler>| Sequence::new(filler, code.clone(), self.budget);
        if let Some(code) = &code {
            if Breaker::suits(code) {
                self.log_machine();
                return Some(with(Box::new(Breaker::new(code.clone()))));
            }
            if code.take_count() <= FEW_TAKES || !code.splits.is_empty() {
                return Some(with(Box::new(Plain(code.clone()))));
            }
        }
        let sliding = |member: Member| Some(Sliding::new(Windows::recognise(&member)?, member, self.budget));
        if let Some(sliding) = sliding(compact.clone()).or_else(|| sliding(self.unrolled(MOST_WINDOW_LINES)?)) {
            return Some(with(Box::new(sliding)));
        }
        if let Some(shape) = SubtractionSet::recognise(compact)
            && let Ok(Some(small_takes)) =
                shape.amounts(SMALL_TAKE, self.rules, &self.budget.trial(STEPS_FOR_SMALL_TAKES))
        {
            self.log_machine();
            let mut sequence = with(Box::new(Layers::new(shape, compact.clone(), self.budget)));
            sequence.has_small_take = !small_takes.is_empty();
            return Some(sequence);
        }
        Some(with(Box::new(Plain(code.clone()?))))
    }

    /// These differ between machines, so they are no part of an answer's reasons.
    fn log_machine(&self) {
        let game = &self.rules.game(self.slice.game).name;
        log::info!(
            "{game}: instructions: {}, threads: {}",
            self.budget.instructions().name().in_english(),
            self.budget.threads()
        );
    }
}

pub(super) fn native(rules: &Rules, slice: &Slice, budget: &Budget) -> Result<Option<Kernel>> {
    let family = Family::new(rules, slice, MOST_COMPILED_LINES, budget);
    family.map(|family| NativeTable::new(family, budget).map(Kernel::Native)).transpose()
}
