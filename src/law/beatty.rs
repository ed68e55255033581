//! Losing sets that follow the multiples of a quadratic irrational, such as the golden ratio, in exact arithmetic.

use super::{About, Closed, Sample, Shared, shared};
use crate::base::{Budget, Integer, Result};
use crate::rules::Function;
use crate::rules::program::{Comparison, Expr, Operator::*};

const LEAST_POINTS: usize = 8;
const MOST_FOUND: usize = 3;

/// (whole + sqrt(square)) / divisor.
#[derive(Clone, Copy)]
struct Ratio {
    whole: i64,
    square: i64,
    divisor: i64,
}

impl Ratio {
    /// The simplest ratios that give every `(k, floor(ratio * k))`.
    fn through(points: &[(i64, i64)]) -> impl Iterator<Item = Ratio> {
        let squares = (2..=72).filter(|square: &i64| square.isqrt().pow(2) != *square && points.len() >= LEAST_POINTS);
        let all = squares.flat_map(|square| {
            (1..=6).flat_map(move |divisor| (-8..=8).map(move |whole| Ratio { whole, square, divisor }))
        });
        all.filter(|ratio| points.iter().rev().all(|&(k, floor)| ratio.floor(k) == floor)).take(MOST_FOUND)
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

pub(super) fn guess(sample: &Sample, _: &Budget) -> Result<Vec<Shared>> {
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
    Ok(forms.into_iter().map(|form| shared(Closed::new(form).called("beatty"))).collect())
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
    Ratio::through(&points).map(form).collect()
}

/// The lost pairs fill the cone in which the larger is at most `ratio` times the smaller, as in Euclid's game.
fn cones(lost: &[(i64, i64)], side: i64) -> Vec<Expr> {
    let rims = lost.chunk_by(|a, b| a.0 == b.0).filter_map(|row| row.last().copied());
    let points: Vec<(i64, i64)> = rims.filter(|&(_, high)| high + 1 < side).collect();
    let [low, high] = ends();
    Ratio::through(&points).map(|ratio| high.clone().compared(Comparison::AtMost, ratio.times(&low))).collect()
}
