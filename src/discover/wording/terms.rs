//! The numbers that people state laws with: simple combinations of the axes, and the named functions of those.

use super::evidence::{Evidence, LARGEST, Set};
use crate::automata::Numeration;
use crate::base::{Meter, Result};
use crate::law::reading_effort;
use crate::rules::Function;
use crate::rules::program::{Expr, Operator, Operator::*};

/// With more axes than this, their pairs are too many to shift and to divide.
const MOST_PAIRED_AXES: usize = 3;
const USUAL_MODULI: std::ops::RangeInclusive<i64> = 2..=6;
/// So many of the rule's own numbers, each with its successor, are moduli too.
const RULE_MODULI: usize = 3;
const LARGEST_MODULUS: i64 = 64;
const LANES_PER_STEP: usize = 2;

/// An expression, with its value in each lane where it has one.
#[derive(Clone)]
pub(super) struct Term {
    pub expr: Expr,
    pub row: Vec<i64>,
    pub defined: Set,
    pub effort: usize,
    /// Of a remainder.
    pub modulus: Option<i64>,
}

pub(super) struct Vocabulary {
    pub axes: Vec<Term>,
    /// The axes and their simple combinations, which functions are applied to.
    pub arguments: Vec<Term>,
    /// The easiest of all that agree in every lane, the easiest first.
    pub terms: Vec<Term>,
    /// `None` on one axis.
    pub extremes: Option<Extremes>,
}

/// Of all axes.
pub(super) struct Extremes {
    pub smallest: Term,
    pub largest: Term,
}

impl Term {
    fn new(expr: Expr, values: impl Iterator<Item = Option<i64>>) -> Term {
        let values: Vec<Option<i64>> =
            values.map(|value| value.filter(|value| (-LARGEST..LARGEST).contains(value))).collect();
        let defined = Set::of(values.len(), |lane| values[lane].is_some());
        let row = values.into_iter().map(Option::unwrap_or_default).collect();
        Term { effort: reading_effort(&expr), expr, row, defined, modulus: None }
    }

    fn values(&self) -> impl Iterator<Item = Option<i64>> {
        self.row.iter().enumerate().map(|(lane, &value)| self.defined.has(lane).then_some(value))
    }

    fn with(&self, operator: Operator, other: &Term) -> Term {
        let values = self.values().zip(other.values()).map(|(x, y)| operator.on_words(x?, y?));
        Term::new(self.expr.clone().with(operator, other.expr.clone()), values)
    }

    fn by(&self, operator: Operator, number: i64) -> Term {
        let values = self.values().map(|x| operator.on_words(x?, number));
        let modulus = (operator == Remainder).then_some(number);
        Term { modulus, ..Term::new(self.expr.clone().by(operator, number), values) }
    }

    /// `value` is the function of natural numbers that `written` spells.
    fn mapped(&self, written: impl Fn(Expr) -> Expr, value: impl Fn(i64) -> Option<i64>) -> Term {
        Term::new(written(self.expr.clone()), self.values().map(|x| value(x.filter(|&x| x >= 0)?)))
    }

    fn counted(&self, function: Function, count: fn(i64) -> Option<u32>) -> Term {
        self.mapped(|x| x.through(function), |x| count(x).map(i64::from))
    }

    /// Rounded down.
    fn times_root_of(&self, square: i64) -> Term {
        let written =
            |x: Expr| Expr::literal(square).with(Multiply, x.clone()).with(Multiply, x).through(Function::Isqrt);
        self.mapped(written, |x| i64::try_from((i128::from(square) * i128::from(x).pow(2)).isqrt()).ok())
    }

    fn functions(&self, moduli: &[i64]) -> Vec<Term> {
        let zeros = self.counted(Function::TrailingZeros, |x| (x > 0).then(|| x.trailing_zeros()));
        let ones = self.counted(Function::TrailingOnes, |x| Some(x.trailing_ones()));
        let counts = [
            self.counted(Function::Popcount, |x| Some(x.count_ones())),
            self.counted(Function::BitLength, |x| Some(i64::BITS - x.leading_zeros())),
            zeros.clone(),
            ones.clone(),
        ];
        let mut all: Vec<Term> = moduli.iter().flat_map(|&by| [self.by(Remainder, by), self.by(Divide, by)]).collect();
        all.extend(counts.iter().flat_map(|count| [count.by(Remainder, 2), count.by(Remainder, 3)]));
        all.extend(counts);
        all.extend([self.with(ShiftRight, &zeros), self.with(ShiftRight, &ones.by(Add, 1))]);
        all.push(self.mapped(|x| x.clone().with(And, Expr::literal(0).with(Subtract, x)), |x| Some(x & -x)));
        all
    }

    /// These cost more to evaluate, and are seldom needed of a shifted axis or of bits.
    fn irrational_functions(&self, fibonacci: &[i64]) -> [Term; 4] {
        let least_term = |mut rest: i64| {
            let mut last = None;
            while rest > 0 {
                let term = fibonacci[fibonacci.partition_point(|&term| term <= rest) - 1];
                (last, rest) = (Some(term), rest - term);
            }
            last
        };
        [
            self.mapped(|x| x.through(Function::Zeckendorf).through(Function::Min), least_term),
            self.with(Add, &self.times_root_of(5)).by(Divide, 2),
            self.times_root_of(2),
            self.mapped(|x| x.through(Function::Isqrt), |x| Some(x.isqrt())),
        ]
    }
}

impl Vocabulary {
    /// `constants` are the numbers of the rule.
    pub fn new(evidence: &Evidence, axes: usize, constants: &[i64], meter: &mut Meter) -> Result<Vocabulary> {
        let axis = |axis: usize| Term::new(Expr::local(axis), evidence.lanes.iter().map(|lane| Some(lane.point[axis])));
        let (axes, moduli): (Vec<Term>, _) = ((0..axes).map(axis).collect(), moduli(constants));
        let mut arguments = sums(&axes);
        let fibonacci: Vec<i64> =
            Numeration::ZECKENDORF.weights().map_while(|weight| weight.to_i64().filter(|&own| own < LARGEST)).collect();
        let mut terms: Vec<Term> = arguments.iter().flat_map(|term| term.irrational_functions(&fibonacci)).collect();
        arguments.extend(axes.iter().flat_map(|axis| [axis.by(Add, 1), axis.by(Subtract, 1)]));
        arguments.extend(bit_combinations(&axes));
        for argument in &arguments {
            let functions = argument.functions(&moduli);
            meter.tick(functions.len() * evidence.lanes.len() / LANES_PER_STEP)?;
            terms.extend(functions);
        }
        terms.extend(arguments.iter().cloned());
        // The gaps between coins on a strip.
        let gaps = axes.windows(2).map(|pair| pair[1].with(Subtract, &pair[0])).filter(|_| axes.len() > 2);
        terms.extend(gaps.flat_map(|gap| [gap.by(Subtract, 1), gap]));
        terms.extend(axes.iter().flat_map(|axis| USUAL_MODULI.map(|cap| axis.by(Min, cap - 1))));
        for &modulus in moduli.iter().filter(|_| axes.len() > 1) {
            let quotients = axes.iter().map(|axis| axis.by(Divide, modulus));
            terms.extend(quotients.reduce(|all, next| all.with(Xor, &next)));
            let remainders = axes.iter().map(|axis| axis.by(Remainder, modulus));
            terms.extend(remainders.reduce(|all, next| all.with(Xor, &next)));
        }
        terms.sort_by_key(|term| term.effort);
        let mut seen = foldhash::HashSet::default();
        terms.retain(|term| {
            term.row.iter().any(|&value| value != term.row[0]) && seen.insert((term.row.clone(), term.defined))
        });
        let of_all = |operator| axes[1..].iter().fold(axes[0].clone(), |all, next| all.with(operator, next));
        let extremes = (axes.len() > 1).then(|| Extremes { smallest: of_all(Min), largest: of_all(Max) });
        Ok(Vocabulary { axes, arguments, terms, extremes })
    }
}

fn moduli(constants: &[i64]) -> Vec<i64> {
    let own = constants.iter().filter(|constant| (*USUAL_MODULI.end()..LARGEST_MODULUS).contains(constant));
    let mut all: Vec<i64> = USUAL_MODULI.chain(own.take(RULE_MODULI).flat_map(|&own| [own, own + 1])).collect();
    all.dedup();
    all
}

fn pairs(axes: &[Term]) -> impl Iterator<Item = (&Term, &Term)> {
    axes.iter().enumerate().flat_map(|(at, first)| axes[at + 1..].iter().map(move |second| (first, second)))
}

fn folded(axes: &[Term], operator: Operator) -> Option<Term> {
    axes.iter().cloned().reduce(|all, next| all.with(operator, &next)).filter(|_| axes.len() > 2)
}

/// The axes, and their sums, differences and extremes.
fn sums(axes: &[Term]) -> Vec<Term> {
    let mut all = axes.to_vec();
    for (first, second) in pairs(axes) {
        all.push(first.with(Add, second));
        if axes.len() <= MOST_PAIRED_AXES {
            let difference = first.with(Subtract, second);
            let distance = difference.expr.clone().through(Function::Abs);
            all.push(Term::new(distance, difference.values().map(|value| Some(value?.abs()))));
            all.extend([difference, second.with(Subtract, first), first.with(Min, second), first.with(Max, second)]);
        }
    }
    all.extend([Add, Min, Max].into_iter().filter_map(|operator| folded(axes, operator)));
    all
}

/// Of all axes, or of two, each shifted by the same.
fn bit_combinations(axes: &[Term]) -> Vec<Term> {
    let mut all = Vec::new();
    for shift in [0, -1, 1] {
        let shifted: Vec<Term> = axes.iter().map(|axis| axis.by(Add, shift)).collect();
        for operator in [Xor, Or, And] {
            all.extend(folded(&shifted, operator));
            if axes.len() == 2 || shift == 0 && operator == Xor {
                all.extend(pairs(&shifted).map(|(first, second)| first.with(operator, second)));
            }
        }
    }
    all
}
