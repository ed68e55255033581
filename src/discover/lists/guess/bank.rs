//! All terms and tests on the examples, cheapest first. Of those that agree on every example only the first is kept.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::content::{Content, Part};
use super::sets::{Set, WIDTH};
use super::syntax::{Fold, Function, Operation, Relation, Term, Test};
use super::views::{Seen, Views};
use super::vocabulary::{Cost, Priced, Vocabulary};
use crate::base::{Meter, Result};

/// What one pass over a column takes.
const STEPS_PER_COLUMN: usize = WIDTH / 8;
/// Costlier terms are too many to keep their numbers. They are tested, and not built upon.
const COSTLIEST_OPERAND: Cost = 7;
/// Of a large modulus, only so many least residues are tested.
const MOST_RESIDUES: i64 = 6;
/// With their index these take about 150 MB. Tests past them are the costliest, and are left out.
const MOST_ATOMS: usize = 300_000;
/// An operation on two terms costs this beside them.
const COST_OF_COMBINING: Cost = 2;
/// A quotient of folds is most often a comparison in disguise.
const COST_OF_DIVIDING_BY_A_FOLD: Cost = 4;

/// A term's number for each example: 0 where it is an error.
#[derive(Hash)]
pub(super) struct Column {
    pub numbers: Vec<i64>,
    pub undefined: Set,
}

struct Operand {
    term: Arc<Term>,
    cost: Cost,
    content: Content,
    column: Arc<Column>,
}

/// A test, with the examples that pass it.
pub(super) struct Atom {
    pub test: Arc<Test>,
    pub cost: Cost,
    pub holds: Set,
    pub undefined: Set,
}

/// A term that gives the value of some examples.
pub(super) struct Match {
    pub term: Arc<Term>,
    pub cost: Cost,
    pub examples: Set,
}

pub(super) struct Bank<'v> {
    vocabulary: &'v Vocabulary,
    pub views: Views,
    pub atoms: Vec<Atom>,
    pub matches: Vec<Match>,
    /// The cost up to which terms are complete. Tests of a term may cost a little more.
    pub level: Cost,
    pub values: Column,
    operands: Vec<Operand>,
    column_hashes: HashSet<u64>,
    /// For each set of examples up to its complement, the least cost of a test.
    atom_costs: foldhash::HashMap<(Set, Set), Cost>,
}

impl Column {
    pub fn of(mut number: impl FnMut(usize) -> Option<i64>) -> Column {
        let mut undefined = Set::NONE;
        let or_zero = |example| {
            number(example).unwrap_or_else(|| {
                undefined.insert(example);
                0
            })
        };
        Column { numbers: (0..WIDTH).map(or_zero).collect(), undefined }
    }

    #[inline]
    fn get(&self, example: usize) -> Option<i64> {
        (!self.undefined.contains(example)).then(|| self.numbers[example])
    }

    fn is_constant(&self) -> bool {
        let mut defined = (0..WIDTH).filter_map(|example| self.get(example));
        defined.next().is_none_or(|first| defined.all(|number| number == first))
    }
}

impl<'v> Bank<'v> {
    /// `values` has the true value of each example, and `parameters` the integer axes.
    pub fn new(vocabulary: &'v Vocabulary, views: Views, values: Column, parameters: &[usize]) -> Bank<'v> {
        let (atoms, matches, operands, column_hashes, atom_costs) = Default::default();
        let mut bank =
            Bank { vocabulary, views, atoms, matches, level: 0, values, operands, column_hashes, atom_costs };
        for number in 0..4 {
            let examples = Set::passing(&bank.values.numbers, |value| value == number) | bank.values.undefined;
            bank.matches.push(Match { term: Arc::new(Term::Number(number)), cost: 1, examples });
        }
        for &axis in parameters {
            let column = Column::of(|example| Some(bank.views.parameters[example][axis]));
            bank.add(|| Term::Parameter(axis), 1, column);
        }
        bank
    }

    /// Adds all that costs one more. Atoms and matches are left in order of cost.
    pub fn grow(&mut self, meter: &mut Meter) -> Result<()> {
        self.level += 1;
        let outcome = self.add_level(meter);
        self.atoms.sort_by_key(|atom| atom.cost);
        self.matches.sort_by_key(|own| own.cost);
        outcome
    }

    fn add_level(&mut self, meter: &mut Meter) -> Result<()> {
        // No fold is free, so the views lag one behind.
        self.views.grow(self.level - 1, self.vocabulary, meter)?;
        let cheaper = self.operands.len();
        self.add_folds(meter)?;
        for operand in 0..cheaper {
            let content = self.operands[operand].content;
            if content == Content::Numbers {
                self.add_changes(operand, meter)?;
            }
            for other in 0..operand {
                let together = self.operands[operand].cost + self.operands[other].cost;
                match self.level.checked_sub(together) {
                    None => break,
                    _ if self.operands[other].content != content => {}
                    Some(0) => self.add_comparisons(other, operand, meter)?,
                    Some(spare) if content == Content::Numbers => {
                        self.add_combinations(other, operand, spare, meter)?
                    }
                    Some(_) => {}
                }
            }
        }
        self.add_same_lists(meter)
    }

    fn add_folds(&mut self, meter: &mut Meter) -> Result<()> {
        let (level, vocabulary) = (self.level, self.vocabulary);
        for index in 0..self.views.all.len() {
            let Seen { cost, content, ref view, .. } = self.views.all[index];
            let view = view.clone();
            let fits = |fold: &&Priced<Fold>| {
                cost + fold.cost + fold.part.surcharge(&view) == level && vocabulary.allows(fold.part, content)
            };
            for fold in vocabulary.folds.iter().filter(fits) {
                let (lists, parameters) = (&self.views.all[index].lists, &self.views.parameters);
                let (column, steps) =
                    (Column::of(|example| fold.part.of(lists.get(example)?, &parameters[example])), lists.steps());
                let term = || Term::Fold(view.clone(), fold.part);
                meter.tick(
                    steps
                        + match fold.part.gives(content) {
                            Content::Numbers => self.add(term, level, column),
                            Content::Letters => self.add_letter(term(), level, column),
                        },
                )?;
            }
        }
        Ok(())
    }

    /// Functions of one term, and operations with a constant.
    fn add_changes(&mut self, operand: usize, meter: &mut Meter) -> Result<()> {
        use Operation::*;
        let Operand { term, cost, column, .. } = &self.operands[operand];
        let (term, column, spare) = (term.clone(), column.clone(), self.level - cost);
        let moduli = self.vocabulary.moduli.iter().map(|modulus| (Modulo, modulus.part, 2 + modulus.cost.min(1)));
        let others = [(Times, 2, 2), (Plus, 1, 2), (Minus, 1, 2), (Over, 2, 2), (Xor, 1, 3), (Over, 3, 4)];
        for (operation, number, _) in moduli.chain(others).filter(|&(.., cost)| cost == spare) {
            let changed = Column::of(|example| operation.of(column.get(example)?, number));
            let term = || Term::Combine(operation, term.clone(), Arc::new(Term::Number(number)));
            meter.tick(STEPS_PER_COLUMN + self.add(term, self.level, changed))?;
        }
        use Function::*;
        let functions =
            [(Pairs, 3), (Popcount, 3), (BitLength, 3), (TrailingZeros, 3), (LowestBit, 4), (PowerOfTwo, 4), (Root, 4)];
        // Factors take long, and only those of one number are ever counted.
        let factors = matches!(*term, Term::Parameter(_)).then_some((PrimeFactors, 3));
        for (function, _) in functions.into_iter().chain(factors).filter(|&(_, cost)| cost == spare) {
            let changed = Column::of(|example| function.of(column.get(example)?));
            meter.tick(STEPS_PER_COLUMN + self.add(|| Term::Apply(function, term.clone()), self.level, changed))?;
        }
        Ok(())
    }

    fn add_combinations(&mut self, one: usize, other: usize, spare: Cost, meter: &mut Meter) -> Result<()> {
        use Operation::*;
        let both_ways =
            [Minus, Over, Modulo].into_iter().flat_map(|operation| [(operation, one, other), (operation, other, one)]);
        for (operation, left, right) in
            [Plus, Xor, Times, Least, Greatest].map(|operation| (operation, one, other)).into_iter().chain(both_ways)
        {
            let (left, right) = (&self.operands[left], &self.operands[right]);
            let is_by_fold = matches!(operation, Over | Modulo) && right.term.has_fold();
            if spare != if is_by_fold { COST_OF_DIVIDING_BY_A_FOLD } else { COST_OF_COMBINING } {
                continue;
            }
            let column = Column::of(|example| operation.of(left.column.get(example)?, right.column.get(example)?));
            let (left, right) = (left.term.clone(), right.term.clone());
            meter
                .tick(2 * STEPS_PER_COLUMN + self.add(|| Term::Combine(operation, left, right), self.level, column))?;
        }
        Ok(())
    }

    fn add_comparisons(&mut self, one: usize, other: usize, meter: &mut Meter) -> Result<()> {
        meter.tick(2 * STEPS_PER_COLUMN)?;
        let (left, right) = (&self.operands[one], &self.operands[other]);
        let (a, b, undefined) =
            (&left.column.numbers, &right.column.numbers, left.column.undefined | right.column.undefined);
        let (at_most, at_least) = (Set::comparing(a, b, |a, b| a <= b), Set::comparing(a, b, |a, b| a >= b));
        let (left, right, cost) = (left.term.clone(), right.term.clone(), self.level + 1);
        self.add_atom(
            || Test::Compare(left.clone(), Relation::Equal, right.clone()),
            cost,
            at_most & at_least,
            undefined,
        );
        self.add_atom(|| Test::Compare(left.clone(), Relation::AtMost, right.clone()), cost, at_most, undefined);
        self.add_atom(|| Test::Compare(right, Relation::AtMost, left), cost, at_least, undefined);
        Ok(())
    }

    fn add_same_lists(&mut self, meter: &mut Meter) -> Result<()> {
        for one in 0..self.views.all.len() {
            for other in 0..one {
                let (left, right) = (&self.views.all[other], &self.views.all[one]);
                if left.cost + right.cost + 1 > self.level {
                    break;
                }
                if left.cost + right.cost + 1 == self.level {
                    meter.tick(2 * STEPS_PER_COLUMN)?;
                    let holds = Set::of(|example| left.lists.get(example) == right.lists.get(example));
                    let undefined = left.lists.undefined | right.lists.undefined;
                    let test = Test::SameLists(left.view.clone(), right.view.clone());
                    self.add_atom(|| test, self.level + 1, holds, undefined);
                }
            }
        }
        Ok(())
    }

    /// Keeps a term that is new, with its tests. Returns the steps that this took.
    fn add(&mut self, term: impl FnOnce() -> Term, cost: Cost, column: Column) -> usize {
        let is_mostly_undefined = column.undefined.len() as usize > WIDTH / 2;
        if is_mostly_undefined
            || column.is_constant()
            || !self.column_hashes.insert(FixedState::default().hash_one(&column))
        {
            return STEPS_PER_COLUMN / 2;
        }
        let term = Arc::new(term());
        let agrees =
            Set::comparing(&column.numbers, &self.values.numbers, |own, value| own == value) & !column.undefined;
        // A term that gives few values could only patch a law.
        if agrees.len() as usize >= WIDTH / 16 {
            self.matches.push(Match { term: term.clone(), cost, examples: agrees | self.values.undefined });
        }
        let tests = self.add_tests(&term, cost, &column);
        if cost <= COSTLIEST_OPERAND {
            self.operands.push(Operand { term, cost, content: Content::Numbers, column: Arc::new(column) });
        }
        (2 + tests) * STEPS_PER_COLUMN / 2
    }

    /// The same for a term whose value is a letter, which is only ever compared.
    fn add_letter(&mut self, term: Term, cost: Cost, column: Column) -> usize {
        if column.is_constant() || !self.column_hashes.insert(FixedState::default().hash_one(&column)) {
            return STEPS_PER_COLUMN / 2;
        }
        let term = Arc::new(term);
        for &letter in &self.vocabulary.letters {
            let test = || Test::Compare(term.clone(), Relation::Equal, Arc::new(Term::Letter(letter)));
            self.add_atom(test, cost + 1, Set::passing(&column.numbers, |own| own == letter), column.undefined);
        }
        if cost <= COSTLIEST_OPERAND {
            self.operands.push(Operand { term, cost, content: Content::Letters, column: Arc::new(column) });
        }
        (2 + self.vocabulary.letters.len()) * STEPS_PER_COLUMN / 2
    }

    /// Returns how many were tried. The costlier tests are left out for terms that are costly themselves.
    fn add_tests(&mut self, term: &Arc<Term>, cost: Cost, column: &Column) -> usize {
        let (vocabulary, numbers, mut tried) = (self.vocabulary, &column.numbers, 0);
        let is_affordable = |extra: Cost| extra <= 1 || cost + extra <= COSTLIEST_OPERAND + 2;
        for modulus in vocabulary.moduli.iter().filter(|modulus| is_affordable(1 + modulus.cost)) {
            let (modulus, cost) = (modulus.part, cost + 1 + modulus.cost);
            let residues: Vec<i64> =
                numbers.iter().map(|&own| Operation::Modulo.of(own, modulus).unwrap_or(0)).collect();
            for residue in 0..if modulus == 2 { 1 } else { modulus.min(MOST_RESIDUES) } {
                let test = || Test::Residue { term: term.clone(), modulus, residue };
                self.add_atom(
                    test,
                    cost + Cost::from(residue > 0),
                    Set::passing(&residues, |own| own == residue),
                    column.undefined,
                );
                tried += 1;
            }
        }
        for number in vocabulary.numbers.iter().filter(|number| is_affordable(number.cost)) {
            let (number, cost) = (number.part, cost + number.cost);
            let test = |relation| move || Test::Compare(term.clone(), relation, Arc::new(Term::Number(number)));
            self.add_atom(test(Relation::Equal), cost, Set::passing(numbers, |own| own == number), column.undefined);
            self.add_atom(test(Relation::AtMost), cost, Set::passing(numbers, |own| own <= number), column.undefined);
            tried += 2;
        }
        tried
    }

    fn add_atom(&mut self, test: impl FnOnce() -> Test, cost: Cost, holds: Set, undefined: Set) {
        let (holds, fails) = (holds & !undefined, !holds & !undefined);
        let Some(first) = (!undefined).first() else { return };
        if holds.is_empty() || fails.is_empty() || self.atoms.len() >= MOST_ATOMS {
            return;
        }
        let known =
            self.atom_costs.entry((if holds.contains(first) { holds } else { fails }, undefined)).or_insert(Cost::MAX);
        if cost < *known {
            *known = cost;
            self.atoms.push(Atom { test: Arc::new(test()), cost, holds, undefined });
        }
    }
}
