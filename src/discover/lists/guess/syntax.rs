//! The parts that laws of lists are built from: views of a list, folds of a view, arithmetic and tests.

use std::sync::Arc;

/// A list of integers that is made from the axes.
#[derive(Debug, PartialEq)]
pub(in crate::discover::lists) enum View {
    Axis(usize),
    Tree(usize, Measure),
    Of(Arc<View>, Reshaping),
    /// Two lists, item by item, as far as both go.
    Zipped(Arc<View>, Arc<View>, Pairing),
    Joined(Arc<View>, Arc<View>),
}

/// A list of integers that describes a tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::discover::lists) enum Measure {
    /// What the law itself gives for each subtree of the root: its value, or 1 if it is lost and otherwise 0.
    Subtrees,
    /// How many nodes each subtree of the root has.
    Sizes,
    /// Of each node.
    Depths,
    /// How many children each node has.
    Degrees,
    /// The depth of each leaf.
    Leaves,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::discover::lists) enum Reshaping {
    Sorted,
    /// Every so many items, from one that has `skipped` before it. A negative step starts at the end.
    Stride {
        skipped: usize,
        step: isize,
    },
    Trim {
        front: usize,
        back: usize,
    },
    Gaps,
    /// With the first item as a gap from 0.
    GapsFromZero,
    Distinct,
    /// Of the runs whose item passes.
    RunLengths(Option<ItemTest>),
    RunItems,
    /// How often each distinct item occurs.
    Counts,
    /// How many items have each binary digit set.
    BitCounts,
    Filter(ItemTest),
    Places(ItemTest),
    Map(ItemMap),
    WithPlace(Pairing),
    /// Each item of the first half beside its mirror image.
    Mirror(Pairing),
    /// Each item beside the next.
    Neighbours(Pairing),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::discover::lists) enum Pairing {
    Plus,
    Minus,
    Times,
    Distance,
    Least,
}

/// A number that is the same for all items.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::discover::lists) enum Operand {
    Number(i64),
    /// An item of the alphabet.
    Letter(i64),
    Parameter {
        axis: usize,
        plus: i64,
    },
    /// Of the same list.
    Own(Pick),
}

/// The simplest folds, which other parts may refer to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::discover::lists) enum Pick {
    Least,
    Greatest,
    First,
    Last,
    Xor,
    Gcd,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::discover::lists) enum ItemTest {
    Is(Operand),
    IsNot(Operand),
    Above(Operand),
    AtMost(Operand),
    Multiple(Operand),
    NoMultiple(Operand),
    Residue { modulus: i64, residue: i64 },
    OtherResidue { modulus: i64, residue: i64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::discover::lists) enum ItemMap {
    With(Operation, Operand),
    Apply(Function),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::discover::lists) enum Operation {
    Plus,
    Minus,
    Times,
    Over,
    Modulo,
    Xor,
    Least,
    Greatest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::discover::lists) enum Function {
    Root,
    Popcount,
    BitLength,
    TrailingZeros,
    /// The greatest power of 2 that divides it.
    LowestBit,
    PrimeFactors,
    /// 0 + 1 + ... + (n - 1).
    Pairs,
    PowerOfTwo,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::discover::lists) enum Fold {
    Length,
    Sum,
    Pick(Pick),
    Second,
    LastButOne,
    /// The later of two middle items, or with `is_early` the earlier.
    Middle {
        is_early: bool,
    },
    /// The least number from this one on that is missing.
    Mex {
        from: i64,
    },
    Count(ItemTest),
    /// The place of the first item that passes, or else the length.
    FirstPlace(ItemTest),
    Inversions,
}

#[derive(Debug, PartialEq)]
pub(in crate::discover::lists) enum Term {
    Number(i64),
    Letter(i64),
    Parameter(usize),
    Fold(Arc<View>, Fold),
    Apply(Function, Arc<Term>),
    Combine(Operation, Arc<Term>, Arc<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::discover::lists) enum Relation {
    Equal,
    AtMost,
}

#[derive(Debug, PartialEq)]
pub(in crate::discover::lists) enum Test {
    Compare(Arc<Term>, Relation, Arc<Term>),
    Residue {
        term: Arc<Term>,
        modulus: i64,
        residue: i64,
    },
    SameLists(Arc<View>, Arc<View>),
    /// Both hold, or neither.
    Agree(Condition, Condition),
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::discover::lists) struct Condition {
    pub test: Arc<Test>,
    pub is_negated: bool,
}

/// A whole law, or one of its cases.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::discover::lists) enum Guess {
    Value(Arc<Term>),
    IsLost(bool),
    LostIf(Condition),
    Cases(Condition, Arc<Guess>, Arc<Guess>),
}

impl View {
    pub fn first_axis(&self) -> usize {
        match self {
            View::Axis(axis) | View::Tree(axis, _) => *axis,
            View::Of(source, _) | View::Zipped(source, ..) | View::Joined(source, _) => source.first_axis(),
        }
    }
}

impl Term {
    pub fn has_fold(&self) -> bool {
        match self {
            Term::Number(_) | Term::Letter(_) | Term::Parameter(_) => false,
            Term::Fold(..) => true,
            Term::Apply(_, inner) => inner.has_fold(),
            Term::Combine(_, left, right) => left.has_fold() || right.has_fold(),
        }
    }
}

impl Guess {
    /// A guess of outcomes as one of values, where those are only 0 and 1.
    pub fn as_values(&self) -> Guess {
        let number = |number| Guess::Value(Arc::new(Term::Number(number)));
        match self {
            Guess::Value(_) => self.clone(),
            Guess::IsLost(is_lost) => number((!is_lost).into()),
            Guess::LostIf(condition) => Guess::Cases(condition.clone(), Arc::new(number(0)), Arc::new(number(1))),
            Guess::Cases(guard, then, rest) => {
                Guess::Cases(guard.clone(), Arc::new(then.as_values()), Arc::new(rest.as_values()))
            }
        }
    }
}

impl Condition {
    /// The term and its residue modulo 2, if that is all that the condition tells.
    pub fn parity(&self) -> Option<(&Arc<Term>, i64)> {
        match &*self.test {
            Test::Residue { term, modulus: 2, residue } => Some((term, residue ^ i64::from(self.is_negated))),
            _ => None,
        }
    }

    pub fn negated(&self) -> Condition {
        Condition { test: self.test.clone(), is_negated: !self.is_negated }
    }
}

impl ItemTest {
    pub fn negated(self) -> ItemTest {
        match self {
            ItemTest::Is(operand) => ItemTest::IsNot(operand),
            ItemTest::IsNot(operand) => ItemTest::Is(operand),
            ItemTest::Above(operand) => ItemTest::AtMost(operand),
            ItemTest::AtMost(operand) => ItemTest::Above(operand),
            ItemTest::Multiple(operand) => ItemTest::NoMultiple(operand),
            ItemTest::NoMultiple(operand) => ItemTest::Multiple(operand),
            ItemTest::Residue { modulus, residue } => ItemTest::OtherResidue { modulus, residue },
            ItemTest::OtherResidue { modulus, residue } => ItemTest::Residue { modulus, residue },
        }
    }

    pub fn operand(self) -> Operand {
        use ItemTest::*;
        match self {
            Is(operand) | IsNot(operand) | Above(operand) | AtMost(operand) | Multiple(operand)
            | NoMultiple(operand) => operand,
            Residue { modulus, .. } | OtherResidue { modulus, .. } => Operand::Number(modulus),
        }
    }
}
