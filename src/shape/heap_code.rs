//! Take-and-break games on one heap: from some size on, each move takes a bounded amount and leaves
//! one heap or two. Octal games, Grundy's game and finite subtraction games are all of this shape.

use std::ops::RangeInclusive;

use super::constraints::Constraints;
use super::family::{Family, Member, Slice};
use super::pieces::{LinearPiece, Linearizer};
use crate::base::message::ShapeText;
use crate::base::{Budget, Joint, Message};
use crate::rules::program::Slot;
use crate::rules::{Affine, Rules};

/// Loops over constants are unrolled into this many lines to look for the shape.
const MOST_ANALYSED_LINES: usize = 1 << 14;
/// Past this a rule's constants could overflow the sums that are made of them, which are of `usize`.
const LARGEST_CONSTANT: i64 = if usize::BITS < 64 { 1 << 30 } else { 1 << 56 };
/// A description spells out only so many ranges of takes and so many splits, to fit a line.
const MOST_DESCRIBED_TAKES: usize = 4;
const MOST_DESCRIBED_SPLITS: usize = 6;

#[derive(Clone, Debug)]
pub(crate) struct HeapCode {
    /// Smaller heaps lie outside the game.
    pub least_heap: usize,
    /// From this heap on, the moves are exactly `takes` and `splits`.
    pub regular_from: usize,
    /// The amounts that may be taken to leave one heap: sorted, and apart.
    pub takes: Vec<RangeInclusive<usize>>,
    pub splits: Vec<Split>,
    /// Heaps without a move that some of the `takes` leave as a second part.
    pub idle_parts: Vec<i64>,
    /// All the moves, for any heap.
    moves: Vec<HeapMove>,
    axis: Slot,
}

/// Take `take`, and leave two heaps of at least `least` each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Split {
    pub take: usize,
    pub least: usize,
    /// The two must differ in size.
    pub is_unequal: bool,
}

impl Split {
    /// The sizes of the smaller part.
    pub fn smaller_parts(&self, heap: usize) -> std::ops::Range<usize> {
        self.least..(heap - self.take + 2 - usize::from(self.is_unequal)) / 2
    }

    fn describe(&self) -> ShapeText {
        match self.take {
            0 if self.is_unequal => ShapeText::SplitUnequally,
            0 => ShapeText::Split,
            take if self.is_unequal => ShapeText::TakeAndSplitUnequally { take },
            take => ShapeText::TakeAndSplit { take },
        }
    }
}

#[derive(Clone, Debug)]
struct HeapMove {
    heaps: RangeInclusive<i64>,
    leaves: Leaves,
}

#[derive(Clone, Debug)]
enum Leaves {
    /// Each part as a slope and an offset in the heap.
    Fixed(Vec<(i64, i64)>),
    /// A first part of any size that meets the constraints; and if there is a take, the rest as a second part.
    Any { part: Slot, constraints: Constraints, take: Option<i64> },
}

impl HeapCode {
    /// A long range is one piece as it stands, while a list or a short range may only show its shape unrolled.
    pub fn of_slice(rules: &Rules, slice: &Slice, budget: &Budget) -> Option<HeapCode> {
        let unrolled = |most_lines| Family::new(rules, slice, most_lines, budget)?.into_single();
        let compact = unrolled(1).filter(|member| member.axes.len() == 1)?;
        HeapCode::recognise(&compact).or_else(|| HeapCode::recognise(&unrolled(MOST_ANALYSED_LINES)?))
    }

    pub fn recognise(member: &Member) -> Option<HeapCode> {
        let [axis] = member.axes[..] else { return None };
        let mut linearizer = Linearizer::new(member);
        let least_heap = least_heap(&linearizer.domain()?, axis)?;
        let mut code = HeapCode {
            least_heap: least_heap as usize,
            regular_from: least_heap as usize,
            takes: Vec::new(),
            splits: Vec::new(),
            idle_parts: Vec::new(),
            moves: Vec::new(),
            axis,
        };
        for mut piece in linearizer.moves()? {
            let heaps = piece.parts.iter().map(|part| part[0].clone()).chain([Affine::variable(axis)]);
            piece.constraints =
                piece.constraints.with(heaps.map(|heap| heap.shifted(-least_heap)).collect::<Option<Vec<_>>>()?);
            if !piece.constraints.is_impossible() {
                code.add(piece)?;
            }
        }
        code.tidy();
        let has_move = |heap: &i64| code.moves.iter().any(|one| one.heaps.contains(heap));
        (!code.idle_parts.iter().any(has_move)).then_some(code)
    }

    fn add(&mut self, mut piece: LinearPiece) -> Option<()> {
        let heap = Affine::variable(self.axis);
        let descends = |part: &Vec<Affine>| {
            heap.minus(&part[0]).and_then(|drop| drop.shifted(-1)).is_some_and(|drop| piece.constraints.implies(&drop))
        };
        if !piece.parts.iter().all(descends) {
            return None;
        }
        if !piece.variables.is_empty() {
            piece = piece.in_terms_of(&piece.parts.first()?[0])?;
        }
        // No coefficient above 2 is needed: that says which of two parts is the smaller.
        let is_too_large = |form: &Affine| {
            form.constant.abs() > LARGEST_CONSTANT || form.terms.iter().any(|(_, coefficient)| coefficient.abs() > 2)
        };
        if piece.constraints.0.iter().chain(piece.parts.iter().flatten()).any(is_too_large) {
            return None;
        }
        let shadow = match piece.variables.first() {
            Some(&part) => piece.constraints.eliminate(part)?.constraints,
            None => piece.constraints.clone(),
        };
        let (first, last) = shadow.range(self.axis, |_| 0);
        let leaves = match (&piece.variables[..], &piece.parts[..]) {
            ([], parts) => {
                Leaves::Fixed(parts.iter().map(|part| (part[0].coefficient(self.axis), part[0].constant)).collect())
            }
            (&[part], [_]) => Leaves::Any { part, constraints: piece.constraints, take: None },
            (&[part], [left, right]) => {
                let take = heap.minus(&left[0])?.minus(&right[0])?.as_number().filter(|&take| take >= 0)?;
                Leaves::Any { part, constraints: piece.constraints, take: Some(take) }
            }
            _ => return None,
        };
        let from = if last == i64::MAX { self.add_lasting(&leaves)?.max(first) } else { last + 1 };
        self.regular_from = self.regular_from.max(usize::try_from(from).ok()?);
        self.moves.push(HeapMove { heaps: first..=last, leaves });
        Some(())
    }

    /// Adds a move that all large heaps have, and returns a heap from which it has its lasting form.
    fn add_lasting(&mut self, leaves: &Leaves) -> Option<i64> {
        let (part, constraints, take) = match leaves {
            Leaves::Any { part, constraints, take } => (*part, constraints, *take),
            Leaves::Fixed(parts) => {
                let (idle, moving): (Vec<_>, Vec<_>) = parts.iter().copied().partition(|&(slope, _)| slope == 0);
                let [(1, offset)] = moving[..] else { return None };
                self.idle_parts.extend(idle.into_iter().map(|(_, heap)| heap));
                self.takes.push(-offset as usize..=-offset as usize);
                return Some(0);
            }
        };
        // With a the first part and n the heap, the constants c of `x * a + y * n + c >= 0`.
        let constant = |x, y| {
            let found =
                constraints.0.iter().find(|form| (form.coefficient(part), form.coefficient(self.axis)) == (x, y));
            found.map(|form| form.constant)
        };
        let is_among = |kinds: &[(i64, i64)]| {
            constraints.0.iter().all(|form| kinds.contains(&(form.coefficient(part), form.coefficient(self.axis))))
        };
        let least_first = -constant(1, 0)?;
        let Some(take) = take else {
            let (least, most) = (-constant(-1, 1)?, constant(1, -1)?);
            self.takes.push(usize::try_from(least).ok()?..=usize::try_from(most).ok()?);
            return is_among(&[(1, 0), (0, 1), (-1, 1), (1, -1)]).then_some(least_first + most);
        };
        let least_second = -constant(-1, 1)? - take;
        // How far the second part must exceed the first, or the first the second.
        let (least, gap) = match (constant(-2, 1).map(|c| -c - take), constant(2, -1).map(|c| take - c)) {
            (None, None) => (least_first.min(least_second), 0),
            (Some(gap), None) => (least_first, gap),
            (None, Some(gap)) => (least_second, gap),
            (Some(_), Some(_)) => return None,
        };
        self.splits.push(Split { take: take as usize, least: usize::try_from(least).ok()?, is_unequal: gap == 1 });
        (gap <= 1 && is_among(&[(1, 0), (0, 1), (-1, 1), (-2, 1), (2, -1)]))
            .then_some(take + 2 * least_first.max(least_second) + gap.abs() + 2)
    }

    fn tidy(&mut self) {
        self.takes.sort_by_key(|takes| *takes.start());
        self.takes.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end() + 1;
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        self.splits.sort_unstable();
        self.splits.dedup_by(|next, kept| next.take == kept.take && next.is_unequal >= kept.is_unequal);
        self.moves.sort_by_key(|one| *one.heaps.start());
    }

    /// Visits the value of each option of a heap, given the values of smaller heaps.
    #[inline]
    pub fn options(&self, heap: usize, value: impl Fn(usize) -> usize, visit: impl FnMut(usize)) {
        self.sums(heap, value, |a, b| a ^ b, visit);
    }

    /// Visits what `add` makes of the parts of each option. An option without parts has the default.
    #[inline]
    pub fn sums<T: Default>(
        &self,
        heap: usize,
        value: impl Fn(usize) -> T,
        add: impl Fn(T, T) -> T,
        mut visit: impl FnMut(T),
    ) {
        let n = heap as i64;
        for one in self.moves.iter().take_while(|one| *one.heaps.start() <= n).filter(|one| n <= *one.heaps.end()) {
            match &one.leaves {
                Leaves::Fixed(parts) => {
                    let values = parts.iter().map(|(slope, offset)| value((slope * n + offset) as usize));
                    visit(values.fold(T::default(), &add));
                }
                Leaves::Any { part, constraints, take } => {
                    let (low, high) = constraints.range(*part, |_| n);
                    let firsts = low as usize..(high + 1).max(low) as usize;
                    match take {
                        None => firsts.for_each(|first| visit(value(first))),
                        Some(take) => {
                            firsts.for_each(|first| visit(add(value(first), value((n - take) as usize - first))))
                        }
                    }
                }
            }
        }
    }

    pub fn take_count(&self) -> usize {
        self.takes.iter().map(|takes| takes.end() - takes.start() + 1).sum()
    }

    pub fn largest_take(&self) -> usize {
        self.takes.iter().map(|takes| *takes.end()).chain(self.splits.iter().map(|split| split.take)).max().unwrap_or(0)
    }

    /// If g(n + period) = g(n) for all n from `start` up to the number returned, it holds for ever.
    ///
    /// Without splits, that is a repeated window of the largest take. With them it is the Guy-Smith theorem:
    /// the larger part of any later split is at least `start`, and can be shifted by the period. That fails
    /// where parts must differ, and needs `start` to be a size that a part may have.
    pub fn proof_end(&self, start: usize, period: usize) -> Option<usize> {
        let start = start.max(self.least_heap);
        let end = match self.splits.iter().map(|split| split.least).max() {
            None => start + self.largest_take(),
            Some(_) if self.splits.iter().any(|split| split.is_unequal) => return None,
            Some(least) => 2 * start.max(least).max(1) + period + self.largest_take(),
        };
        Some(end.max(self.regular_from))
    }

    /// The shape in words.
    pub fn describe(&self) -> Message {
        let splits = self.splits.iter().take(MOST_DESCRIBED_SPLITS).map(Split::describe);
        let moves: Vec<ShapeText> = self.describe_takes().into_iter().chain(splits).collect();
        if moves.is_empty() { ShapeText::NoMove.into() } else { Message::joined(moves, Joint::Comma) }
    }

    fn describe_takes(&self) -> Option<ShapeText> {
        if self.takes.len() > MOST_DESCRIBED_TAKES {
            return Some(ShapeText::TakeOneOf { count: self.take_count() });
        }
        let amounts = |takes: &RangeInclusive<usize>| {
            let (first, last) = (*takes.start(), *takes.end());
            if first == last { ShapeText::Amount { amount: first } } else { ShapeText::Amounts { first, last } }
        };
        let either = |one: ShapeText, other: ShapeText| ShapeText::Either { one: one.into(), other: other.into() };
        Some(ShapeText::Take { amounts: self.takes.iter().map(amounts).reduce(either)?.into() })
    }
}

/// The least heap of a domain that holds every heap from there on.
fn least_heap(domain: &[LinearPiece], axis: Slot) -> Option<i64> {
    let [LinearPiece { variables, constraints, .. }] = domain else { return None };
    let (least, most) = constraints.range(axis, |_| 0);
    (variables.is_empty() && most == i64::MAX && least <= LARGEST_CONSTANT).then_some(least)
}
