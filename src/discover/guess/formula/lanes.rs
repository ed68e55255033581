//! The few cells on which expressions are compared, and arithmetic on all of them at once.

use crate::base::{OUTSIDE, Rng};
use crate::discover::Sample;
use crate::rules::Function;
use crate::rules::program::{Expr, Operator};

pub(super) const LANES: usize = 64;
/// Products of two such numbers still fit a lane.
const LARGEST_SIDE: usize = 128;
/// What an operation gives where it is undefined. It fits no lane.
const UNDEFINED: i32 = 1 << 20;

/// The value of an expression at each lane.
pub(super) type Row = [i16; LANES];

pub(super) struct Lanes {
    points: Vec<Vec<usize>>,
}

impl Lanes {
    /// Lost cells, their neighbours and others, because lost cells may be too rare to be met by chance.
    pub fn new(values: &Sample, from: usize) -> Option<Lanes> {
        let mut rng = Rng::with_seed(0);
        let is_usable = |index: &usize| *index >= from && values.cells.get(*index).is_some_and(|&cell| cell != OUTSIDE);
        let mut cells = values.indices(&vec![values.side.min(LARGEST_SIDE); values.axes]);
        cells.retain(is_usable);
        rng.shuffle(&mut cells);
        let lost: Vec<usize> = cells.iter().copied().filter(|&index| values.cells[index] == 0).take(20).collect();
        let neighbours = lost.iter().zip(0..12).map(|(index, turn)| index + values.stride(turn % values.axes));
        let small = cells.iter().copied().filter(|&index| values.point(index).any(|at| at < 2)).take(6);
        let mut chosen = indexmap::IndexSet::new();
        for index in lost.iter().copied().chain(neighbours.filter(is_usable)).chain(small).chain(cells.iter().copied())
        {
            if chosen.len() < LANES && values.point(index).all(|at| at < LARGEST_SIDE) {
                chosen.insert(index);
            }
        }
        let mut chosen: Vec<usize> = chosen.iter().copied().cycle().take(LANES).collect();
        // The first lanes are compared first, and large values tell the most.
        chosen.sort_by_key(|&index| std::cmp::Reverse(values.cells[index]));
        (!chosen.is_empty())
            .then(|| Lanes { points: chosen.iter().map(|&index| values.point(index).collect()).collect() })
    }

    pub fn axes(&self) -> impl Iterator<Item = Row> {
        (0..self.points[0].len()).map(|axis| std::array::from_fn(|lane| self.points[lane][axis] as i16))
    }

    pub fn read(&self, sample: &Sample) -> Option<Row> {
        narrowed(|lane| sample.cells[sample.index(self.points[lane].iter().copied())].min(UNDEFINED as u32) as i32)
    }
}

#[inline(always)]
pub(super) fn narrowed(value: impl Fn(usize) -> i32) -> Option<Row> {
    let (mut row, mut lost) = ([0; LANES], 0);
    for (lane, narrow) in row.iter_mut().enumerate() {
        let wide = value(lane);
        *narrow = wide as i16;
        lost |= wide ^ i32::from(*narrow);
    }
    (lost == 0).then_some(row)
}

/// The lanes that pass a test.
#[inline(always)]
pub(super) fn mask(test: impl Fn(usize) -> bool) -> u64 {
    (0..LANES).fold(0, |mask, lane| mask | u64::from(test(lane)) << lane)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unary {
    Next,
    Previous,
    Square,
    LowestBit,
    PowerOfTwo,
    Call(Function),
}

impl Unary {
    pub const ALL: [Unary; 11] = {
        use {Function::*, Unary::*};
        let calls = [Call(Abs), Call(TrailingZeros), Call(TrailingOnes), Call(Popcount), Call(BitLength), Call(Isqrt)];
        [Next, Previous, calls[0], Square, calls[1], calls[2], calls[3], calls[4], LowestBit, PowerOfTwo, calls[5]]
    };

    #[inline(always)]
    pub fn of(self, x: i16) -> i32 {
        let x = i32::from(x);
        match self {
            Unary::Next => x + 1,
            Unary::Previous => x - 1,
            Unary::Square => x * x,
            Unary::Call(Function::Abs) => x.abs(),
            _ if x < 0 => UNDEFINED,
            Unary::LowestBit => x & -x,
            Unary::PowerOfTwo => 1 << x.min(20),
            Unary::Call(Function::TrailingZeros) if x == 0 => UNDEFINED,
            Unary::Call(Function::TrailingZeros) => x.trailing_zeros() as i32,
            Unary::Call(Function::TrailingOnes) => x.trailing_ones() as i32,
            Unary::Call(Function::Popcount) => x.count_ones() as i32,
            Unary::Call(Function::BitLength) => 32 - x.leading_zeros() as i32,
            Unary::Call(_) => (x as f32).sqrt() as i32,
        }
    }

    pub fn of_row(self, row: &Row) -> Option<Row> {
        narrowed(|lane| self.of(row[lane]))
    }

    pub fn expression(self, x: Expr) -> Expr {
        match self {
            Unary::Next => x.by(Operator::Add, 1),
            Unary::Previous => x.by(Operator::Subtract, 1),
            Unary::Square => x.clone().with(Operator::Multiply, x),
            Unary::LowestBit => x.clone().with(Operator::And, Expr::literal(0).with(Operator::Subtract, x)),
            Unary::PowerOfTwo => Expr::literal(2).with(Operator::Power, x),
            Unary::Call(function) => x.through(function),
        }
    }
}

/// Each with whether its sides may be swapped.
pub(super) const OPERATORS: [(Operator, bool); 11] = {
    use Operator::*;
    [
        (Add, true),
        (Subtract, false),
        (Remainder, false),
        (Divide, false),
        (Multiply, true),
        (Xor, true),
        (Min, true),
        (Max, true),
        (And, true),
        (Or, true),
        (ShiftRight, false),
    ]
};

/// Division is by positive numbers only. It goes through floats, which are exact at this size and have vector code.
#[inline(always)]
pub(super) fn apply(operator: Operator, x: i16, y: i16) -> i32 {
    let (x, y) = (i32::from(x), i32::from(y));
    let quotient = || {
        let truncated = (x as f32 / y.max(1) as f32) as i32;
        truncated - i32::from(truncated * y > x)
    };
    match operator {
        Operator::Add => x + y,
        Operator::Subtract => x - y,
        Operator::Multiply => x * y,
        Operator::Divide if y > 0 => quotient(),
        Operator::Remainder if y > 0 => x - y * quotient(),
        Operator::Xor => x ^ y,
        Operator::And => x & y,
        Operator::Or => x | y,
        Operator::Min => x.min(y),
        Operator::Max => x.max(y),
        Operator::ShiftRight if y >= 0 => x >> y.min(20),
        _ => UNDEFINED,
    }
}

pub(super) fn apply_to_rows(operator: Operator, x: &Row, y: &Row) -> Option<Row> {
    // A loop for each operator, so that each is vectorised.
    macro_rules! dispatch {
        ($($name:ident)*) => {
            match operator {
                $(Operator::$name => narrowed(|lane| apply(Operator::$name, x[lane], y[lane])),)*
                _ => None,
            }
        };
    }
    match operator {
        Operator::Divide | Operator::Remainder if y.iter().fold(1, |least, &y| y.min(least)) < 1 => None,
        _ => dispatch!(Add Subtract Multiply Divide Remainder Xor And Or Min Max ShiftRight),
    }
}
