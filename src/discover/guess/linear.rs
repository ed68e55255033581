//! The linear equations that all lost positions satisfy.

use super::algebra::combination;
use super::observations::{Column, Observations};
use super::vocabulary::Phrase;
use crate::base::Result;
use crate::rules::Interpreter;
use crate::rules::program::{Comparison, Expr};

/// So many lost positions span the same space as all do, but for a rare exception, which gets a case of its own.
const MOST_ROWS: usize = 96;
/// With fewer, some equation holds by chance.
const LEAST_ROWS_PER_TERM: usize = 3;

/// One condition that has them all, if there are any. Each gives one of the terms by the others.
pub(super) fn equations(terms: &[Phrase], all: &Observations, interpreter: &mut Interpreter) -> Result<Option<Phrase>> {
    let lost = all.picked(all.rows().filter(|&row| all.is_lost(row))).shuffled();
    // Exceptions lie near the origin.
    let mut rows: Vec<usize> = lost.rows().collect();
    rows.sort_by_key(|&row| lost.axes.iter().map(|axis| axis[row]).max() < Some(3));
    let lost = lost.picked(rows.into_iter().take(MOST_ROWS.min(lost.answers.len() * 3 / 4)));
    if lost.answers.len() < LEAST_ROWS_PER_TERM * terms.len() {
        return Ok(None);
    }
    let columns: Vec<Column> = terms.iter().map(|term| lost.column(&term.expr, interpreter)).collect::<Result<_>>()?;
    interpreter.meter.tick(terms.len().pow(3) * MOST_ROWS)?;
    let (mut free, mut found): (Vec<usize>, Vec<Expr>) = ((0..terms.len()).collect(), Vec::new());
    for given in (0..terms.len()).rev() {
        let others: Vec<usize> = free.iter().copied().filter(|&other| other != given).collect();
        let known = others.iter().map(|&other| columns[other].clone());
        let known: Vec<Column> = [vec![1; lost.answers.len()]].into_iter().chain(known).collect();
        let Some(solved) = combination(&known, &columns[given]) else { continue };
        let mut factors = vec![0; terms.len()];
        others.iter().zip(&solved[1..]).for_each(|(&other, &factor)| factors[other] = factor);
        factors[given] = -1;
        found.push(balanced(terms, &factors, solved[0], Comparison::Equal));
        free = others;
    }
    let cost = 2 + found.len();
    Ok(found.into_iter().rev().reduce(Expr::and).map(|all| Phrase::new(all, cost)))
}

/// A sum of multiples and a number compared with 0, with nothing subtracted on either side.
pub(super) fn balanced(terms: &[Phrase], factors: &[i64], number: i64, comparison: Comparison) -> Expr {
    let side = |sign: i64| {
        let own = factors.iter().map(|factor| (sign * factor).max(0));
        Phrase::linear(own.zip(terms), (sign * number).max(0)).expr
    };
    let (left, right) = (side(1), side(-1));
    if left.constant().is_none() {
        return left.compared(comparison, right);
    }
    right.compared(comparison.mirrored(), left)
}
