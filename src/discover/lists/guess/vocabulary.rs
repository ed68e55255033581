//! The parts that are offered for a subject, each with its cost: about how many words a person needs for it.

use super::content::{Content, Part};
use super::syntax::{Fold, Function, ItemMap, ItemTest, Operand, Operation, Pairing, Pick, Reshaping};
use crate::discover::lists::domain::Items;
use crate::discover::lists::subject::ListSubject;
use crate::law::AxisKind;

pub(in crate::discover::lists) type Cost = u32;

/// So many of the rule's own numbers, and of the letters, become constants.
const MOST_NUMBERS: usize = 3;
const MOST_LETTERS: usize = 4;

pub(super) struct Priced<T> {
    pub part: T,
    pub cost: Cost,
}

pub(in crate::discover::lists) struct Vocabulary {
    pub(super) reshapings: Vec<Priced<Reshaping>>,
    pub(super) folds: Vec<Priced<Fold>>,
    /// What a term is compared with.
    pub(super) numbers: Vec<Priced<i64>>,
    /// What a term is divided by.
    pub(super) moduli: Vec<Priced<i64>>,
    /// The items that a law may name.
    pub(super) letters: Vec<i64>,
    /// The axes that are strings over an alphabet.
    strings: Vec<usize>,
}

fn priced<T>(parts: impl IntoIterator<Item = (T, Cost)>) -> Vec<Priced<T>> {
    parts.into_iter().map(|(part, cost)| Priced { part, cost }).collect()
}

impl Vocabulary {
    /// `pools` has the values that each axis takes.
    pub fn new(subject: &ListSubject, pools: &[Items]) -> Vocabulary {
        let own: Vec<i64> = subject
            .numbers
            .sizes
            .iter()
            .rev()
            .copied()
            .filter(|&size| size > 2 && size < 1 << 20)
            .take(MOST_NUMBERS)
            .collect();
        let mut moduli = vec![(2, 0), (3, 1), (4, 2)];
        let near_own = own.iter().flat_map(|&number| [number, number + 1]);
        moduli.extend(near_own.filter(|&modulus| modulus > 4).map(|modulus| (modulus, 2)));
        let mut numbers = vec![(0, 1), (1, 1), (2, 2), (3, 3)];
        numbers.extend(own.iter().flat_map(|&number| [(number, 2), (number - 1, 2)]));
        let is_string = |axis: &usize| subject.is_text && pools[*axis].count().is_some();
        let (letters, strings) = (letters(subject, pools), subject.flat_lists().filter(is_string).collect::<Vec<_>>());
        let mut items = ItemParts::new(subject, &letters, &own, &moduli);
        let as_numbers = |&axis: &usize| (ItemMap::With(Operation::Minus, Operand::Letter(pools[axis].nth(0))), 1);
        items.maps.extend(strings.iter().map(as_numbers));
        let mut folds = items.folds();
        // Counting a letter is to a string what summing is to heaps.
        for fold in folds.iter_mut().filter(|fold| matches!(fold.part, Fold::Count(ItemTest::Is(Operand::Letter(_))))) {
            fold.cost = 1;
        }
        Vocabulary {
            reshapings: items.reshapings(),
            folds,
            numbers: priced(numbers),
            moduli: priced(moduli),
            letters,
            strings,
        }
    }

    pub(super) fn content_of(&self, axis: usize) -> Content {
        if self.strings.contains(&axis) { Content::Letters } else { Content::Numbers }
    }

    /// Without an alphabet, the rule's letters stand among all numbers.
    pub(super) fn allows(&self, part: impl Part, content: Content) -> bool {
        self.strings.is_empty() || part.takes().is_none_or(|taken| taken == content)
    }
}

/// What is asked of, or done to, one item.
struct ItemParts {
    tests: Vec<(ItemTest, Cost)>,
    maps: Vec<(ItemMap, Cost)>,
}

impl ItemParts {
    fn new(subject: &ListSubject, letters: &[i64], own: &[i64], moduli: &[(i64, Cost)]) -> ItemParts {
        use {ItemTest::*, Operand::*, Operation::*};
        let mut tests = vec![(Is(Number(1)), 0), (Above(Number(1)), 0), (Above(Number(0)), 0), (Is(Number(0)), 0)];
        tests.extend([(NoMultiple(Number(2)), 0), (Multiple(Number(2)), 0), (Is(Number(2)), 1), (Above(Number(2)), 1)]);
        tests.extend([Pick::Least, Pick::Greatest].map(|pick| (Is(Own(pick)), 1)));
        tests.extend([Pick::First, Pick::Last, Pick::Xor].map(|pick| (Is(Own(pick)), 2)));
        tests.extend([
            (IsNot(Own(Pick::First)), 1),
            (Residue { modulus: 3, residue: 1 }, 2),
            (Residue { modulus: 3, residue: 2 }, 2),
        ]);
        tests.extend(moduli[1..].iter().map(|&(modulus, cost)| (NoMultiple(Number(modulus)), cost)));
        tests.extend(own.iter().flat_map(|&number| [(Above(Number(number)), 1), (Above(Number(number - 1)), 1)]));
        tests.extend(letters.iter().flat_map(|&letter| [(Is(Letter(letter)), 0), (IsNot(Letter(letter)), 1)]));

        let with = |operation, operand, cost| (ItemMap::With(operation, operand), cost);
        let mut maps = vec![
            with(Minus, Number(1), 0),
            with(Plus, Number(1), 0),
            with(Over, Number(2), 1),
            with(Least, Number(2), 2),
        ];
        maps.extend(moduli.iter().map(|&(modulus, cost)| with(Modulo, Number(modulus), cost.min(1))));
        maps.extend(own.iter().map(|&number| with(Over, Number(number), 1)));
        maps.extend([with(Minus, Own(Pick::Least), 2), with(Over, Own(Pick::Gcd), 2)]);
        let functions = [Function::Popcount, Function::BitLength, Function::TrailingZeros, Function::PrimeFactors];
        maps.extend(functions.map(|function| (ItemMap::Apply(function), 2)));

        for axis in (0..subject.axes.len()).filter(|&axis| subject.axes[axis].kind == AxisKind::Integer) {
            let near = |plus| Parameter { axis, plus };
            tests.extend([
                (Above(near(0)), 0),
                (Above(near(-1)), 0),
                (Is(near(0)), 1),
                (NoMultiple(near(1)), 1),
                (NoMultiple(near(0)), 1),
            ]);
            maps.extend([
                with(Modulo, near(1), 0),
                with(Modulo, near(0), 0),
                with(Over, near(0), 0),
                with(Least, near(0), 1),
            ]);
        }
        ItemParts { tests, maps }
    }

    fn with_tests<T>(&self, base: Cost, part: fn(ItemTest) -> T) -> impl Iterator<Item = (T, Cost)> {
        self.tests.iter().map(move |&(test, cost)| (part(test), base + cost))
    }

    fn reshapings(&self) -> Vec<Priced<Reshaping>> {
        use Reshaping::*;
        let stride = |skipped, step, cost| (Stride { skipped, step }, cost);
        let trim = |front, back, cost| (Trim { front, back }, cost);
        let mut all = vec![(Sorted, 2), (Distinct, 2), (Gaps, 2), (GapsFromZero, 3), (Counts, 2), (BitCounts, 3)];
        all.extend([stride(0, 2, 2), stride(1, 2, 2), stride(0, -1, 2), stride(0, -2, 2), stride(1, -2, 3)]);
        all.extend((0..3).flat_map(|skipped| [stride(skipped, 3, 4), stride(skipped, -3, 5)]));
        all.extend([trim(1, 0, 2), trim(0, 1, 2), trim(1, 1, 3), (RunLengths(None), 3), (RunItems, 4)]);
        all.extend(self.with_tests(3, |test| RunLengths(Some(test))).filter(|(_, cost)| *cost <= 4));
        all.extend(self.with_tests(3, Filter).chain(self.with_tests(3, Places)).filter(|(_, cost)| *cost <= 4));
        all.extend(self.maps.iter().map(|&(map, cost)| (Map(map), 3 + cost)));
        all.extend([(WithPlace(Pairing::Minus), 4), (WithPlace(Pairing::Times), 4), (WithPlace(Pairing::Plus), 5)]);
        all.extend([(Mirror(Pairing::Distance), 5), (Neighbours(Pairing::Plus), 5), (Neighbours(Pairing::Least), 5)]);
        priced(all)
    }

    fn folds(&self) -> Vec<Priced<Fold>> {
        let mut all = vec![(Fold::Length, 1), (Fold::Sum, 1)];
        all.extend([Pick::Xor, Pick::Greatest, Pick::Least, Pick::First, Pick::Last].map(|pick| (Fold::Pick(pick), 1)));
        all.extend([(Fold::Pick(Pick::Gcd), 3), (Fold::Second, 2), (Fold::LastButOne, 2), (Fold::Inversions, 3)]);
        all.extend([(Fold::Mex { from: 0 }, 2), (Fold::Mex { from: 1 }, 3)]);
        all.extend([false, true].map(|is_early| (Fold::Middle { is_early }, 4)));
        all.extend(self.with_tests(2, Fold::Count));
        all.extend(self.with_tests(2, Fold::FirstPlace).map(|(fold, cost)| (fold, cost.max(3))));
        priced(all)
    }
}

/// The items that a law may name: those of a small alphabet, and those that the rule names.
fn letters(subject: &ListSubject, pools: &[Items]) -> Vec<i64> {
    let mut letters: Vec<i64> = Vec::new();
    for pool in subject.flat_lists().map(|axis| &pools[axis]) {
        match pool.count().filter(|&count| count <= MOST_LETTERS as u64) {
            Some(count) => letters.extend((0..count).map(|place| pool.nth(place))),
            None => letters.extend(subject.numbers.letters.iter().take(MOST_LETTERS)),
        }
    }
    letters.sort_unstable();
    letters.dedup();
    letters.retain(|&letter| letter > 2);
    letters
}
