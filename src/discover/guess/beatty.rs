//! Losing sets that follow the multiples of a quadratic irrational, such as the golden ratio, in exact arithmetic.

use super::vocabulary::Phrase;
use crate::base::{Budget, Integer, Result};
use crate::discover::Sample;
use crate::law::{About, Closed, Kind, Shared, shared};
use crate::rules::Function;
use crate::rules::program::{Comparison, Expr, Operator::*};

const LEAST_POINTS: usize = 8;
/// A few lost positions fit several ratios, and the rest of the table tells them apart.
const MOST_FOUND: usize = 6;
/// Bounds on the first coefficient of a ratio's equation, and on the sum of the sizes of all three. With a sum of more
/// than a few for each point, any points have some ratio.
const LARGEST_LEADING: i64 = 12;
const LARGEST_HEIGHT: i64 = 96;
const HEIGHT_PER_POINT: i64 = 2;
/// The table that formulas with cases are fitted to has too few pairs with a wider gap.
const LARGEST_SHIFTED_GAP: i64 = 4;
/// A person takes in such a condition as one thing, which is worth two plain tests.
const COST_OF_PAIRS: usize = 12;

/// (whole + sqrt(square)) / divisor.
#[derive(Clone, Copy)]
struct Ratio {
    whole: i64,
    square: i64,
    divisor: i64,
}

impl Ratio {
    /// The ratios that give every `(k, floor(ratio * k))`, those with the smallest equations first.
    fn through(points: &[(i64, i64)]) -> impl Iterator<Item = Ratio> {
        let last = points.iter().copied().max().filter(|&(k, _)| k > 0 && points.len() >= LEAST_POINTS);
        let height = LARGEST_HEIGHT.min(HEIGHT_PER_POINT * points.len() as i64);
        let mut equations = last.map_or(Vec::new(), |last| equations_near(last, height));
        equations.sort_by_key(|equation| equation.map(i64::abs).iter().sum::<i64>());
        let roots = equations.into_iter().filter_map(Ratio::larger_root);
        roots.filter(|ratio| ratio.gives(points)).take(MOST_FOUND)
    }

    /// If every number stands in just one pair, Rayleigh's theorem leaves no choice: 1 / ratio + 1 / (ratio + gap) = 1.
    fn complementary(gap: i64) -> Option<Ratio> {
        Ratio::larger_root([1, gap - 2, -gap])
    }

    fn gives(self, points: &[(i64, i64)]) -> bool {
        points.iter().rev().all(|&(k, floor)| self.floor(k) == floor)
    }

    /// Of a x^2 + b x + c = 0, if it is irrational and the equation is in its lowest terms.
    fn larger_root([a, b, c]: [i64; 3]) -> Option<Ratio> {
        let square = b * b - 4 * a * c;
        let common = Integer::small(a).gcd(&b.into()).gcd(&c.into());
        if square <= 0 || square.isqrt().pow(2) == square || common != Integer::ONE {
            return None;
        }
        let by = if b % 2 == 0 { 2 } else { 1 };
        Some(Ratio { whole: -b / by, square: square / (by * by), divisor: 2 * a / by })
    }

    fn floor(self, k: i64) -> i64 {
        let root = (Integer::small(k) * k * self.square).isqrt().to_i64().unwrap_or(0);
        (self.whole * k + root).div_euclid(self.divisor)
    }

    fn times(self, k: &Expr) -> Expr {
        let times = |factor: i64| Expr::literal(factor).with(Multiply, k.clone());
        let root = times(self.square).with(Multiply, k.clone()).through(Function::Isqrt);
        let sum = match self.whole {
            0 => root,
            whole @ 1.. => times(whole).with(Add, root),
            whole => root.with(Subtract, times(-whole)),
        };
        sum.by(Divide, self.divisor)
    }
}

/// The small equations a x^2 + b x + c = 0 that may have a root x with floor(x * k) = `floor`.
fn equations_near((k, floor): (i64, i64), height: i64) -> Vec<[i64; 3]> {
    let mut equations = Vec::new();
    for (a, b) in (1..=LARGEST_LEADING).flat_map(|a| (a - height..=height - a).map(move |b| (a, b))) {
        // The constant that makes `numerator / k` a root, rounded down.
        let constant = |numerator: i64| {
            let [a, b, k, numerator] = [a, b, k, numerator].map(i128::from);
            i64::try_from((-(a * numerator + b * k) * numerator).div_euclid(k * k)).ok()
        };
        if let (Some(below), Some(most)) = (constant(floor + 1), constant(floor)) {
            let room = height - a - b.abs();
            equations.extend(((below + 1).max(-room)..=most.min(room)).map(|c| [a, b, c]));
        }
    }
    equations
}

pub(super) fn guess(sample: &Sample, budget: &Budget) -> Result<Vec<Shared>> {
    budget.spend(sample.cells.len() as u64 / 8)?;
    let lost = sample.inside().filter(|&(_, outcome)| outcome == 1).map(|(index, _)| index);
    let forms = match sample.axes {
        _ if sample.about == About::Values => Vec::new(),
        1 => sequences(&lost.map(|at| at as i64).filter(|&at| at > 0).collect::<Vec<_>>()),
        2 => {
            let points = lost.map(|index| ((index / sample.side) as i64, (index % sample.side) as i64));
            let ordered: Vec<(i64, i64)> = points.filter(|(low, high)| low <= high).collect();
            [pairs(&ordered), cones(&ordered, sample.side as i64)].concat()
        }
        _ => Vec::new(),
    };
    Ok(forms.into_iter().map(|form| shared(Closed::new(form).called(Kind::Beatty))).collect())
}

/// The lost heaps are floor(ratio * k).
fn sequences(lost: &[i64]) -> Vec<Expr> {
    let points: Vec<(i64, i64)> = (1..).zip(lost.iter().copied()).collect();
    let form = |ratio: Ratio| {
        // The k to try is (n + 1) / ratio, rounded down, and 1 / ratio is of the same kind.
        let Ratio { whole, square, divisor } = ratio;
        let norm = Some(square - whole * whole).filter(|&norm| norm > 0)?;
        let inverse = Ratio { whole: -whole * divisor, square: square * divisor * divisor, divisor: norm };
        let below = |n: Expr| inverse.times(&n);
        let is_term = below(Expr::local(0).by(Add, 1)).compared(Comparison::Greater, below(Expr::local(0)));
        Some([is_term.clone(), Expr::local(0).equals(0).or(is_term)])
    };
    Ratio::through(&points).filter_map(form).flatten().collect()
}

fn ends() -> [Expr; 2] {
    [Min, Max].map(|operator| Expr::local(0).with(operator, Expr::local(1)))
}

/// The lost pairs are (floor(ratio * k), floor(ratio * k) + gap * k), as in Wythoff's game.
fn pairs(lost: &[(i64, i64)]) -> Vec<Expr> {
    let Some(gap) = lost.iter().map(|(low, high)| high - low).find(|&gap| gap > 0) else { return Vec::new() };
    let points: Vec<(i64, i64)> = lost.iter().map(|(low, high)| ((high - low) / gap, *low)).collect();
    let difference = Expr::local(0).with(Subtract, Expr::local(1)).through(Function::Abs);
    let form = |ratio: Ratio| {
        let [low, _] = ends();
        let on_line = low.compared(Comparison::Equal, ratio.times(&difference.clone().by(Divide, gap)));
        if gap == 1 { on_line } else { difference.clone().by(Remainder, gap).equals(0).and(on_line) }
    };
    let forced = Ratio::complementary(gap).filter(|ratio| points.len() >= LEAST_POINTS && ratio.gives(&points));
    match forced {
        Some(ratio) => vec![form(ratio)],
        None => Ratio::through(&points).map(form).collect(),
    }
}

/// The lost pairs fill the cone in which the larger is at most `ratio` times the smaller, as in Euclid's game.
fn cones(lost: &[(i64, i64)], side: i64) -> Vec<Expr> {
    let rims = lost.chunk_by(|a, b| a.0 == b.0).filter_map(|row| row.last().copied());
    let points: Vec<(i64, i64)> = rims.filter(|&(_, high)| high + 1 < side).collect();
    let [low, high] = ends();
    Ratio::through(&points).map(|ratio| high.clone().compared(Comparison::AtMost, ratio.times(&low))).collect()
}

/// Conditions for the pairs in which every number stands once, and whose differences are the multiples of a gap.
/// The gap may come from a parameter, and the pairs may be shifted by a little, as an end of play other than the usual does.
pub(super) fn complementary_pairs([a, b]: [&Phrase; 2], parameters: &[Phrase]) -> Vec<Phrase> {
    let (low, difference) = (a.with(Min, b), a.with(Subtract, b).through(Function::Abs));
    let mut found = Vec::new();
    for gap in parameters.iter().flat_map(|own| [own.clone(), own.by(Add, 1), own.times(2).by(Add, 1)]) {
        // The ratio is (2 - gap + sqrt(gap^2 + 4)) / 2, and gap * k is the difference.
        let k = difference.with(Divide, &gap);
        let root = gap.by(Power, 2).by(Add, 4).with(Multiply, &k.by(Power, 2)).through(Function::Isqrt);
        let on_line = low.compared(Comparison::Equal, &k.with(Add, &root.with(Subtract, &difference).by(Divide, 2)));
        found.push(Phrase::new(difference.with(Remainder, &gap).equals(0).expr.and(on_line.expr), COST_OF_PAIRS));
    }
    for gap in (1..=LARGEST_SHIFTED_GAP).filter(|_| parameters.is_empty()) {
        let Some(ratio) = Ratio::complementary(gap) else { continue };
        for (shift, rest) in (-1..=2).flat_map(|shift| (0..=gap).map(move |rest| (shift, rest))) {
            let k = difference.by(Subtract, rest).by(Divide, gap);
            let on_line = low.expr.clone().compared(Comparison::Equal, ratio.times(&k.expr).by(Add, shift));
            let is_multiple = difference.by(Remainder, gap).equals(rest % gap).expr;
            found.push(Phrase::new(if gap == 1 { on_line } else { is_multiple.and(on_line) }, COST_OF_PAIRS));
        }
    }
    found
}

/// Conditions for the cones whose ratios have the smallest equations, for a law with more to it than a cone.
pub(super) fn simple_cones(low: &Phrase, high: &Phrase) -> Vec<Phrase> {
    const COST: usize = 9;
    // The ratios that `high * high == linear * high * low + constant * low * low` gives.
    let equations = (0..=3).flat_map(|linear| (-1..=3).map(move |constant| [1, -linear, -constant]));
    let cone = |ratio: Ratio| high.expr.clone().compared(Comparison::AtMost, ratio.times(&low.expr));
    equations.filter_map(Ratio::larger_root).map(|ratio| Phrase::new(cone(ratio), COST)).collect()
}

/// The condition for the pairs in which every number and every difference stands once.
pub(super) fn with_every_difference(a: &Phrase, b: &Phrase) -> Option<Phrase> {
    let (low, difference) = (a.with(Min, b), a.with(Subtract, b).through(Function::Abs));
    let on_line = low.expr.compared(Comparison::Equal, Ratio::complementary(1)?.times(&difference.expr));
    Some(Phrase::new(on_line, COST_OF_PAIRS + a.cost))
}
