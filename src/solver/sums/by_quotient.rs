//! A misère sum by a quotient that covers all its parts.
//!
//! Any number of Nim heaps beside a wild game tend to make its quotient infinite. So the largest stands apart: the sum is
//! lost exactly when that is the misère value of the rest.

use std::sync::Arc;

use foldhash::HashMap;

use super::heap_moves::HeapOf;
use super::misere::{heaps_by_theorem, moves_to_sizes, nim_heaps};
use super::{PartMoves, Terms, scan_moves};
use crate::answer::Answer;
use crate::base::message::QuotientText;
use crate::base::{Budget, Cause, Error, Integer, Result, Winner, unless_out_of_reach};
use crate::classics;
use crate::engine::misere::{Element, IDENTITY, Monoid};
use crate::proof::{Draft, ProvedQuotient};
use crate::rules::{Parts, State};
use crate::shape::Slice;
use crate::solver::evaluator::Evaluator;
use crate::solver::quotients::Wanted;

/// Of the Nim heaps that do not stand apart.
const LARGEST_OTHER_HEAP: usize = 63;
/// From this size on, the heap that stands apart is above most values, and one quotient serves all sizes.
const LEAST_LARGE_HEAP: usize = 16;

/// What a quotient is asked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Asked {
    Winner,
    Value,
}

/// The Nim heaps of a sum.
struct NimHeaps {
    /// For each part, those that it is equal to, if it is to some.
    of_part: Vec<Option<Vec<Integer>>>,
    /// The part and the place of the one that stands apart, in one copy of that part.
    apart: Option<(usize, usize)>,
}

impl NimHeaps {
    fn new(of_part: Vec<Option<Vec<Integer>>>, asked: Asked) -> NimHeaps {
        let mut heaps = NimHeaps { of_part, apart: None };
        heaps.apart = heaps.all().filter(|_| asked == Asked::Winner).max_by_key(|(_, size)| *size).map(|(at, _)| at);
        heaps
    }

    fn all(&self) -> impl Iterator<Item = ((usize, usize), &Integer)> {
        let sizes = self.of_part.iter().enumerate().filter_map(|(part, sizes)| Some((part, sizes.as_ref()?)));
        sizes.flat_map(|(part, sizes)| sizes.iter().enumerate().map(move |(place, size)| ((part, place), size)))
    }

    /// The value that the rest must have for the sum to be lost.
    fn goal(&self) -> Integer {
        self.apart.and_then(|(part, place)| Some(self.of_part[part].as_ref()?[place].clone())).unwrap_or_default()
    }

    fn bound(&self, asked: Asked) -> usize {
        let small = self.goal().to_usize().filter(|&size| size < LEAST_LARGE_HEAP && asked == Asked::Winner);
        small.map_or(Draft::ALL_VALUES, |size| size + 1)
    }

    /// The first size above those of the others.
    fn end(&self, sum: &Parts) -> Result<usize> {
        let others = self.all().filter(|(at, _)| Some(*at) != self.apart || sum.0[at.0].copies > Integer::ONE);
        match others.map(|(_, size)| size.clamped(usize::MAX)).max().unwrap_or(0) {
            largest @ ..=LARGEST_OTHER_HEAP => Ok(largest + 1),
            _ => Err(Error::new(Cause::Method, QuotientText::NimHeapsTooLarge { most: LARGEST_OTHER_HEAP })),
        }
    }
}

/// A sum, with each part as a quotient has it.
pub(super) struct Reading {
    quotient: Arc<ProvedQuotient>,
    parts: Vec<ReadPart>,
    apart: Option<(usize, usize)>,
    goal: Integer,
}

struct ReadPart {
    /// The elements of one copy: of the part, or of each of its Nim heaps. That which stands apart has the identity.
    one_copy: Vec<Element>,
    other_copies: Element,
    sizes: Option<Vec<Integer>>,
}

/// The take-and-break game that a position is a heap of, unless it has a theorem.
pub(super) fn row_of(evaluator: &mut Evaluator, state: &State, budget: &Budget) -> Option<Slice> {
    let has_no_theorem = classics::theorem(&evaluator.rules, state.game).is_none();
    let slice = has_no_theorem.then(|| evaluator.slice(state.game, &state.arguments))?;
    evaluator.heap_code(&slice, budget).is_some().then_some(slice)
}

impl Reading {
    /// By a quotient that an earlier question has found.
    pub fn at_hand(evaluator: &mut Evaluator, sum: &Parts, asked: Asked, budget: &Budget) -> Result<Option<Reading>> {
        if evaluator.quotients.at_hand().next().is_none() {
            return Ok(None);
        }
        let heaps = sum.0.iter().map(|part| heaps_by_theorem(evaluator, &part.state, budget));
        let heaps = NimHeaps::new(heaps.collect::<Result<_>>()?, asked);
        // Misère Nim needs no quotient.
        let is_of_use = heaps.of_part.iter().any(Option::is_none);
        let mut fitting =
            evaluator.quotients.at_hand().filter(|own| is_of_use && own.draft.bound >= heaps.bound(asked));
        let reading = fitting.find_map(|own| Reading::by(own, sum, &heaps));
        drop(fitting);
        Ok(reading.inspect(|reading| evaluator.cite_quotient(&reading.quotient)))
    }

    pub fn new(evaluator: &mut Evaluator, sum: &Parts, asked: Asked, budget: &Budget) -> Result<Option<Reading>> {
        let (mut wanted, mut heaps) = (Wanted::NOTHING, Vec::new());
        for state in sum.0.iter().map(|part| &part.state) {
            let row = row_of(evaluator, state, budget);
            let own = if row.is_some() { None } else { nim_heaps(evaluator, state, budget)? };
            if let Some(slice) = row {
                let end = slice.cell(&state.arguments).map_or(usize::MAX, |cell| cell[0].saturating_add(1));
                wanted.add_heaps(slice, end);
            } else if own.is_none() {
                wanted.positions.push(state.clone());
            }
            heaps.push(own);
        }
        let heaps = NimHeaps::new(heaps, asked);
        (wanted.nim_end, wanted.bound) = (heaps.end(sum)?, heaps.bound(asked));
        let quotient = evaluator.quotient(&wanted, &budget.patient().share(50))?;
        evaluator.cite_quotient(&quotient);
        Ok(Reading::by(&quotient, sum, &heaps))
    }

    fn by(quotient: &Arc<ProvedQuotient>, sum: &Parts, heaps: &NimHeaps) -> Option<Reading> {
        let mut parts = Vec::new();
        for (at, ((game, arguments, copies), sizes)) in sum.items().zip(&heaps.of_part).enumerate() {
            let elements = |apart: Option<(usize, usize)>| -> Option<Vec<Element>> {
                let Some(sizes) = sizes else { return Some(vec![quotient.of_position(game, arguments)?]) };
                let element = |(place, size)| {
                    if apart == Some((at, place)) { Some(IDENTITY) } else { quotient.of_nim_heap(size) }
                };
                sizes.iter().enumerate().map(element).collect()
            };
            let other_copy = if *copies == Integer::ONE { IDENTITY } else { total(&quotient.monoid, &elements(None)?) };
            let other_copies = quotient.monoid.power(other_copy, &(copies - 1));
            parts.push(ReadPart { one_copy: elements(heaps.apart)?, other_copies, sizes: sizes.clone() });
        }
        Some(Reading { quotient: quotient.clone(), parts, apart: heaps.apart, goal: heaps.goal() })
    }

    fn elements(&self) -> Vec<Element> {
        let monoid = &self.quotient.monoid;
        self.parts.iter().map(|part| monoid.product(total(monoid, &part.one_copy), part.other_copies)).collect()
    }

    fn value_of(&self, element: Element) -> Option<Integer> {
        self.quotient.monoid.value(element).map(|value| u32::from(value).into())
    }

    /// With the heap that stands apart.
    fn is_lost(&self, element: Element) -> bool {
        self.value_of(element).as_ref() == Some(&self.goal)
    }

    pub fn value(&self) -> Option<Integer> {
        self.value_of(total(&self.quotient.monoid, &self.elements()))
    }

    /// `sum` is what was read.
    pub fn answer(&self, evaluator: &mut Evaluator, terms: &Terms, sum: &Parts) -> Result<Answer> {
        let (monoid, elements) = (&self.quotient.monoid, self.elements());
        Answer::new(Winner::of(self.is_lost(total(monoid, &elements)))).with_moves(|| {
            let others = each_left_out(monoid, &elements);
            let index: HashMap<&State, usize> = sum.0.iter().map(|part| &part.state).zip(0..).collect();
            terms.moves(|state, wanted| {
                let at = index[state];
                let rest = monoid.product(others[at], self.parts[at].other_copies);
                let Some(sizes) = &self.parts[at].sizes else { return self.moves_beside(rest, terms, state, wanted) };
                let winning = self.winning_sizes(at, rest);
                let is_complete = winning.iter().all(Option::is_some)
                    || classics::theorem(terms.rules, state.game).is_some_and(|theorem| theorem.only_shrinks_heaps());
                let sizes: Vec<Integer> =
                    winning.into_iter().zip(sizes).map(|(won, own)| won.unwrap_or(own.clone())).collect();
                let moves = unless_out_of_reach(moves_to_sizes(evaluator, terms, state, &sizes, wanted))?;
                let PartMoves { count, listed } = moves.unwrap_or(PartMoves::UNKNOWN);
                Ok(PartMoves { count: count.filter(|_| is_complete), listed })
            })
        })
    }

    /// For each Nim heap of a part, the size with which the sum is lost. `None` is a size above its own.
    fn winning_sizes(&self, part: usize, rest: Element) -> Vec<Option<Integer>> {
        let (monoid, closure) = (&self.quotient.monoid, &self.quotient.closure);
        let winning = |(place, others): (usize, Element)| {
            let rest = monoid.product(rest, others);
            if self.apart == Some((part, place)) {
                return self.value_of(rest);
            }
            let wins = |size: &Integer| {
                self.quotient.of_nim_heap(size).is_some_and(|heap| self.is_lost(monoid.product(rest, heap)))
            };
            (0..closure.nim_end()).map(Integer::from).find(wins)
        };
        each_left_out(monoid, &self.parts[part].one_copy).into_iter().enumerate().map(winning).collect()
    }

    /// The moves of a part that leave a lost sum with the rest. The quotient covers all that they leave.
    fn moves_beside(&self, rest: Element, terms: &Terms, state: &State, wanted: usize) -> Result<PartMoves> {
        let (quotient, budget) = (&self.quotient, &terms.move_budget);
        let wins = |left: Option<Element>| left.is_some_and(|left| self.is_lost(quotient.monoid.product(rest, left)));
        if let Some((row, _)) = quotient.row_of(state.game, &state.arguments)
            && let (own, period @ Some(_)) = (&quotient.closure.rows[row], quotient.periods[row])
            && let Some(heap) = HeapOf::new(terms.rules, state, &own.slice)
        {
            let with_heap = |sum, heap: &Integer| Some(quotient.monoid.product(sum, quotient.of_heap(row, heap)?));
            let passes = |heaps: &[Integer]| wins(heaps.iter().try_fold(IDENTITY, with_heap));
            if let Some(moves) = heap.moves(&own.code, period, &passes, wanted, budget)? {
                return Ok(moves);
            }
        }
        scan_moves(terms.writer(), state, wanted, budget, |leaves| Ok(wins(quotient.of_sum(leaves.parts()))))
    }
}

fn total(monoid: &Monoid, parts: &[Element]) -> Element {
    parts.iter().fold(IDENTITY, |sum, &part| monoid.product(sum, part))
}

/// For each part, the product of the others. A monoid cannot take one away.
fn each_left_out(monoid: &Monoid, parts: &[Element]) -> Vec<Element> {
    let (mut others, mut before, mut after) = (Vec::new(), IDENTITY, IDENTITY);
    for &part in parts {
        others.push(before);
        before = monoid.product(before, part);
    }
    for (others, &part) in others.iter_mut().zip(parts).rev() {
        *others = monoid.product(*others, after);
        after = monoid.product(after, part);
    }
    others
}
