//! What the folds can come to on a list whose items all have some property. A xor is followed exactly. Of a sum, and of
//! the length, only a class is kept: its value while that is small, and then its residue.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::folds::Folds;
use super::game::Frame;
use super::induction::{ITEMS, PLACES, SUMS, Terms, combined};
use crate::automata::{Decider, Dfa, Linear, Logic, Track};
use crate::base::Result;
use crate::base::message::ProofText;
use crate::proof::beyond_method;
use crate::rules::program::{Expr, ExprKind, Operator, Slot};

/// The term of the next item, and the xor before that item.
const TERMS: Track = SUMS + 3;
const EARLIER: Track = SUMS + 6;
/// The classes of all sums are multiplied, so each has few.
const LARGEST_THRESHOLD: usize = 4;
const LARGEST_PERIOD: usize = 12;
/// Xors of ever more items may never stop giving new numbers.
const MOST_GROWTHS_PER_CLASS: usize = 6;

/// Numbers from the threshold on are alike if they differ by a multiple of the period. Any such classes are sound.
#[derive(Clone, Copy)]
struct Counter {
    threshold: usize,
    period: usize,
}

impl Counter {
    /// Classes that tell apart what the law tells apart in a variable.
    fn for_variable(law: &Expr, slot: Slot) -> Counter {
        let mut counter = Counter { threshold: 1, period: 1 };
        law.walk(&mut |expr| match &expr.kind {
            ExprKind::Arithmetic(Operator::Remainder, pair) if pair[0].reads(slot) => {
                let modulus = pair[1].small().and_then(|modulus| usize::try_from(modulus).ok()).unwrap_or(1);
                let is_common =
                    |period: &usize| period.is_multiple_of(modulus) && period.is_multiple_of(counter.period);
                counter.period = (1..=LARGEST_PERIOD).find(is_common).unwrap_or(counter.period);
            }
            ExprKind::Compare(_, pair) if pair[0].as_local() == Some(slot) => {
                let compared = pair[1].small().unwrap_or(0).clamp(0, LARGEST_THRESHOLD as i64) as usize;
                counter.threshold = (compared + 2).clamp(counter.threshold, LARGEST_THRESHOLD);
            }
            _ => {}
        });
        counter
    }

    fn class_of(self, number: usize) -> usize {
        if number < self.threshold { number } else { self.threshold + (number - self.threshold) % self.period }
    }

    fn has_class(self, form: &Linear, class: usize) -> Logic {
        let least = Linear::number(class);
        match (class < self.threshold, self.period) {
            (true, _) => Logic::equal(form, &least),
            (false, 1) => Logic::at_most(&least, form),
            _ => Logic::all([Logic::at_most(&least, form), Logic::multiple(form - &least, self.period.into())]),
        }
    }
}

/// What is kept of a list, beside its xors.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Classes {
    /// For each fold that is a sum.
    sums: Vec<usize>,
    length: usize,
    has_marked_item: bool,
}

pub(super) struct Summaries<'a> {
    terms: &'a Terms,
    /// Each fold that is a sum, with its classes.
    sums: Vec<(usize, Counter)>,
    xors: Vec<usize>,
    length: Counter,
}

/// For each choice of classes, the xors that go with it. Both may depend on the tracks of the property.
pub(super) struct Closure<'a> {
    summaries: &'a Summaries<'a>,
    reached: BTreeMap<Classes, Arc<Dfa>>,
}

impl<'a> Summaries<'a> {
    pub fn new(terms: &'a Terms, folds: &Folds, law: &Expr, frame: Frame) -> Summaries<'a> {
        let (xors, sums): (Vec<usize>, Vec<usize>) = (0..folds.list.len()).partition(|&fold| folds.list[fold].is_xor);
        let sums = sums.into_iter().map(|fold| (fold, Counter::for_variable(law, frame.total(fold)))).collect();
        Summaries { terms, sums, xors, length: Counter::for_variable(law, frame.length()) }
    }

    /// Both statements are about the item in the first cell.
    pub fn closure(&self, property: &Logic, is_marked: &Logic, decider: &mut Decider) -> Result<Closure<'_>> {
        let items = self.items(property, is_marked, decider)?;
        let empty = Classes { sums: vec![0; self.sums.len()], length: 0, has_marked_item: false };
        let are_zero = Logic::all(self.xors.iter().map(|&fold| Logic::is(SUMS + fold as Track, 0)));
        let mut reached = BTreeMap::from([(empty.clone(), decider.automaton(&are_zero)?)]);
        let (mut pending, mut growths) = (BTreeSet::from([empty]), 0);
        while let Some(classes) = pending.pop_first() {
            let shorter =
                Logic::moved(&reached[&classes], |track| if track >= SUMS { track - SUMS + EARLIER } else { track });
            for (of_item, terms) in &items {
                let tracks = |fold: usize| [EARLIER, TERMS, SUMS].map(|first| first + fold as Track);
                let xors = self.xors.iter().map(|&fold| combined(true, tracks(fold), decider.budget));
                let statements = [shorter.clone(), Logic::of(terms)].map(Ok).into_iter().chain(xors);
                let longer = Logic::exists(|track| track >= TERMS, statements.collect::<Result<Vec<_>>>()?);
                let next = self.added(&classes, of_item);
                let known = reached.get(&next).map_or(Logic::truth(false), Logic::of);
                if decider.is_possible([longer.clone(), known.not()])? {
                    reached.insert(next.clone(), decider.automaton(&Logic::any([known, longer]))?);
                    pending.insert(next);
                    growths += 1;
                }
            }
            if growths > MOST_GROWTHS_PER_CLASS * reached.len() {
                return Err(beyond_method(ProofText::FoldsDoNotShowIt));
            }
        }
        Ok(Closure { summaries: self, reached })
    }

    /// The classes that one item can have, each with the terms of its xors.
    fn items(&self, property: &Logic, is_marked: &Logic, decider: &mut Decider) -> Result<Vec<(Classes, Arc<Dfa>)>> {
        let term = |fold: usize| self.terms.of(fold, PLACES, ITEMS, TERMS + fold as Track);
        let with_xors = Logic::all(self.xors.iter().map(|&fold| term(fold)).chain([property.clone()]));
        let one = |has_marked_item| Classes { sums: Vec::new(), length: 1, has_marked_item };
        let mut kinds = vec![(one(true), is_marked.clone()), (one(false), is_marked.not())];
        for &(fold, counter) in &self.sums {
            let track = TERMS + fold as Track;
            let in_class = |class| {
                Logic::exists(|own| own == track, [term(fold), counter.has_class(&Linear::track(track), class)])
            };
            let classes: Vec<Logic> = (0..counter.threshold + counter.period).map(in_class).collect();
            let longer = |(before, holds): &(Classes, Logic), (class, in_class): (usize, &Logic)| {
                (
                    Classes { sums: [&before.sums[..], &[class]].concat(), ..before.clone() },
                    Logic::all([holds.clone(), in_class.clone()]),
                )
            };
            kinds = kinds
                .iter()
                .flat_map(|kind| classes.iter().enumerate().map(move |class| longer(kind, class)))
                .collect();
        }
        let mut items = Vec::new();
        for (classes, holds) in kinds {
            let terms = decider
                .automaton(&Logic::exists(|track| track == PLACES || track == ITEMS, [with_xors.clone(), holds]))?;
            items.extend((!terms.is_empty()).then_some((classes, terms)));
        }
        Ok(items)
    }

    fn added(&self, one: &Classes, other: &Classes) -> Classes {
        let sums = self.sums.iter().zip(one.sums.iter().zip(&other.sums));
        Classes {
            sums: sums.map(|((_, counter), (own, theirs))| counter.class_of(own + theirs)).collect(),
            length: self.length.class_of(one.length + other.length),
            has_marked_item: one.has_marked_item || other.has_marked_item,
        }
    }
}

impl Closure<'_> {
    /// True if such a list has this length, and the totals on these tracks. With `needs_mark`, some item of it is marked.
    pub fn contains(&self, totals: &[Track], length: &Linear, needs_mark: bool) -> Logic {
        let Summaries { sums, length: counter, .. } = self.summaries;
        let allowed = self.reached.iter().filter(|(classes, _)| classes.has_marked_item || !needs_mark);
        Logic::any(allowed.map(|(classes, xors)| {
            let has_class = |(&(fold, counter), &class): (&(usize, Counter), &usize)| {
                counter.has_class(&Linear::track(totals[fold]), class)
            };
            let has_xors =
                Logic::moved(xors, |track| if track >= SUMS { totals[(track - SUMS) as usize] } else { track });
            Logic::all(
                sums.iter()
                    .zip(&classes.sums)
                    .map(has_class)
                    .chain([counter.has_class(length, classes.length), has_xors]),
            )
        }))
    }
}
