//! Exact answers at scattered points, and expressions evaluated at all of them at once.

use std::ops::Range;

use crate::base::{Integer, Result, Rng};
use crate::discover::{Point, Sample};
use crate::law::{About, Closed, Pattern};
use crate::rules::program::{Expr, ExprKind, Operator};
use crate::rules::{Function, Interpreter, Value};

/// A number for each point. A truth value is 0 or 1.
pub(crate) type Column = Vec<i64>;

/// Stands where an expression has no value, or one too large for a word.
pub(super) const UNDEFINED: i64 = i64::MIN;
/// A wrong formula is usually wrong within the first so many points.
const POINTS_AT_ONCE: usize = 1024;
const OPERATIONS_PER_STEP: usize = 2;

#[derive(Clone)]
pub(crate) struct Observations {
    pub about: About,
    pub axes: Vec<Column>,
    pub answers: Column,
}

impl Observations {
    pub fn of_values(axes: usize) -> Observations {
        Observations { about: About::Values, axes: vec![Vec::new(); axes], answers: Vec::new() }
    }

    /// The cells inside the game of the largest corner with no more than so many.
    pub fn of_table(table: &Sample, most_cells: usize) -> Observations {
        let corner = table.corner(table.side_within(most_cells));
        let mut all = Observations { about: table.about, ..Observations::of_values(table.axes) };
        corner.inside().for_each(|(index, cell)| all.push(corner.point(index), cell));
        all
    }

    pub fn push(&mut self, point: impl Iterator<Item = usize>, answer: u32) {
        self.axes.iter_mut().zip(point).for_each(|(axis, at)| axis.push(at as i64));
        self.answers.push(answer.into());
    }

    pub fn extend(&mut self, more: &Observations) {
        self.axes.iter_mut().zip(&more.axes).for_each(|(axis, more)| axis.extend(more));
        self.answers.extend(&more.answers);
    }

    pub fn rows(&self) -> Range<usize> {
        0..self.answers.len()
    }

    pub fn point(&self, row: usize) -> Point {
        self.axes.iter().map(|axis| Integer::small(axis[row])).collect()
    }

    pub fn is_lost(&self, row: usize) -> bool {
        self.answers[row] == i64::from(self.about == About::Outcomes)
    }

    /// Observations of values, as far as they tell this much.
    pub fn telling(&self, about: About) -> Observations {
        let answer = |row| if about == About::Values { self.answers[row] } else { self.is_lost(row).into() };
        Observations { about, axes: self.axes.clone(), answers: self.rows().map(answer).collect() }
    }

    pub fn picked(&self, rows: impl IntoIterator<Item = usize>) -> Observations {
        let rows: Vec<usize> = rows.into_iter().collect();
        let pick = |column: &Column| rows.iter().map(|&row| column[row]).collect();
        Observations { about: self.about, axes: self.axes.iter().map(pick).collect(), answers: pick(&self.answers) }
    }

    pub fn shuffled(&self) -> Observations {
        let mut rows: Vec<usize> = self.rows().collect();
        Rng::with_seed(0).shuffle(&mut rows);
        self.picked(rows)
    }

    /// The first rows at which a formula is wrong.
    pub fn mistakes(&self, formula: &Expr, most: usize, interpreter: &mut Interpreter) -> Result<Vec<usize>> {
        let mut wrong = Vec::new();
        for start in self.rows().step_by(POINTS_AT_ONCE) {
            let rows = start..self.rows().end.min(start + POINTS_AT_ONCE);
            let said = self.picked(rows.clone()).column(formula, interpreter)?;
            wrong.extend(rows.filter(|&row| said[row - start] != self.answers[row]));
            if wrong.len() >= most {
                break;
            }
        }
        wrong.truncate(most);
        Ok(wrong)
    }

    /// Arithmetic runs over whole columns, and the interpreter does the rest.
    pub fn column(&self, expr: &Expr, interpreter: &mut Interpreter) -> Result<Column> {
        let count = self.answers.len();
        interpreter.meter.tick(count / OPERATIONS_PER_STEP)?;
        let mut inner = |expr: &Expr| self.column(expr, interpreter);
        Ok(match &expr.kind {
            ExprKind::Const(Value::Bool(holds)) => vec![i64::from(*holds); count],
            ExprKind::Const(value) => vec![value.small().unwrap_or(UNDEFINED); count],
            ExprKind::Local(axis) => self.axes[*axis].clone(),
            ExprKind::Arithmetic(operator, pair) if is_plain(*operator) => {
                combined(*operator, &inner(&pair[0])?, &inner(&pair[1])?)
            }
            ExprKind::Compare(comparison, pair) => {
                zipped(&inner(&pair[0])?, &inner(&pair[1])?, |x, y| Some(comparison.holds(x.cmp(&y)).into()))
            }
            ExprKind::Builtin(function, arguments) if let Some(step) = on_words(*function) => {
                let own = inner(&arguments[0])?;
                zipped(&own, &own, |x, _| step(x))
            }
            ExprKind::And(pair) => chosen(&inner(&pair[0])?, &inner(&pair[1])?, &vec![0; count]),
            ExprKind::Or(pair) => chosen(&inner(&pair[0])?, &vec![1; count], &inner(&pair[1])?),
            ExprKind::If(three) => chosen(&inner(&three[0])?, &inner(&three[1])?, &inner(&three[2])?),
            _ => {
                let formula = Closed::new(expr.clone());
                let mut at = |row| formula.at(&self.point(row), interpreter).and_then(|said| said.to_i64());
                let column = self.rows().map(|row| at(row).unwrap_or(UNDEFINED)).collect();
                interpreter.meter.budget.spend(0)?;
                column
            }
        })
    }
}

fn is_plain(operator: Operator) -> bool {
    !matches!(operator, Operator::ShiftLeft | Operator::ShiftRight)
}

fn on_words(function: Function) -> Option<fn(i64) -> Option<i64>> {
    Some(match function {
        Function::Abs => i64::checked_abs,
        Function::Isqrt => i64::checked_isqrt,
        Function::Popcount => |x| (x >= 0).then(|| x.count_ones().into()),
        Function::BitLength => |x| (x >= 0).then(|| (i64::BITS - x.leading_zeros()).into()),
        Function::TrailingZeros => |x| (x > 0).then(|| x.trailing_zeros().into()),
        _ => return None,
    })
}

fn zipped(left: &[i64], right: &[i64], step: impl Fn(i64, i64) -> Option<i64>) -> Column {
    let at = |(&x, &y): (&i64, &i64)| if x == UNDEFINED || y == UNDEFINED { None } else { step(x, y) };
    left.iter().zip(right).map(|pair| at(pair).unwrap_or(UNDEFINED)).collect()
}

fn chosen(tests: &[i64], yes: &[i64], no: &[i64]) -> Column {
    let at = |row: usize| match tests[row] {
        UNDEFINED => UNDEFINED,
        0 => no[row],
        _ => yes[row],
    };
    (0..tests.len()).map(at).collect()
}

/// Division is by positive numbers only, as no law that a person writes has any other.
pub(super) fn combined(operator: Operator, left: &[i64], right: &[i64]) -> Column {
    zipped(left, right, |x, y| match operator {
        Operator::Add => x.checked_add(y),
        Operator::Subtract => x.checked_sub(y),
        Operator::Multiply => x.checked_mul(y),
        Operator::Divide => (y > 0).then(|| x.div_euclid(y)),
        Operator::Remainder => (y > 0).then(|| x.rem_euclid(y)),
        Operator::And => Some(x & y),
        Operator::Or => Some(x | y),
        Operator::Xor => Some(x ^ y),
        Operator::Min => Some(x.min(y)),
        Operator::Max => Some(x.max(y)),
        Operator::Power => x.checked_pow(y.try_into().ok()?),
        Operator::ShiftLeft | Operator::ShiftRight => None,
    })
}
