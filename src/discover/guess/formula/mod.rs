//! Closed formulas, found by listing expressions from the smallest up.

mod bank;
mod conditions;
mod goals;
mod lanes;

use std::collections::BTreeSet;

use self::bank::Bank;
use self::conditions::Conditions;
use self::lanes::Lanes;
use crate::base::{Budget, OUTSIDE, Result};
use crate::discover::Sample;
use crate::law::{About, ByAbout, Closed, Pattern, Shared, shared};
use crate::rules::Interpreter;
use crate::rules::program::{Comparison, Expr, ExprKind, Operator};

/// The sizes to which the bank grows between looks for a formula.
const ROUNDS: [usize; 3] = [3, 5, 6];
/// Formulas that fit the lanes and are then held against the table, in each round.
const MOST_TRIED: usize = 200;
const MOST_KEPT: usize = 3;
/// What a look for a formula costs, for each term in the bank.
const STEPS_PER_TERM: ByAbout<usize> = ByAbout { values: 40, outcomes: 200 };
/// The size of `if n < 2 then 1 else n`.
const SMALLEST_SPLIT: usize = 6;
/// On one axis, the cells below this may be exceptions.
const EXCEPTIONS: usize = 6;

/// The functions and operators that a formula is made of, which decide whether a proof can read it.
fn skeleton(formula: &Closed) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    formula.expression().walk(&mut |expr| match expr.kind {
        ExprKind::Builtin(function, _) => drop(names.insert(function.name().to_owned())),
        ExprKind::Arithmetic(Operator::Add | Operator::Subtract, _) => {}
        ExprKind::Arithmetic(operator, _) => drop(names.insert(format!("{operator:?}"))),
        _ => {}
    });
    names
}

/// One listing of expressions, which serves both the values and the outcomes of a table.
pub(crate) struct Enumeration {
    lanes: Lanes,
    bank: Bank,
}

impl Enumeration {
    /// `constants` are numbers of the rule, which its formula is likely to have too.
    pub fn new(values: &Sample, constants: &[i64], budget: &Budget) -> Option<Enumeration> {
        let lanes = Lanes::new(values, if values.axes == 1 { EXCEPTIONS } else { 0 })?;
        Some(Enumeration { bank: Bank::new(&lanes, constants, budget), lanes })
    }

    /// A few formulas for all of the table, since a proof may be able to read one and not another. It does not
    /// look for any that are much larger than `most`.
    pub fn find(&mut self, sample: &Sample, mut most: usize, interpreter: &mut Interpreter) -> Result<Vec<Shared>> {
        let (Some(target), mut kept) = (self.lanes.read(sample), Vec::<Closed>::new()) else { return Ok(Vec::new()) };
        for size in ROUNDS {
            // The last round costs ten times the others, and conditions gain little from it.
            if size > 3 && most <= size || size > 5 && (sample.about == About::Outcomes || !kept.is_empty()) {
                break;
            }
            self.bank.grow(size, &mut interpreter.meter)?;
            let terms = self.bank.up_to(size);
            interpreter.meter.tick(STEPS_PER_TERM[sample.about] * terms.rows().len())?;
            let mut found = match sample.about {
                About::Values => goals::reaching(terms, &target, &mut interpreter.meter)?,
                About::Outcomes => Conditions::new(terms).picking(terms, &target),
            };
            if sample.about == About::Values && size == 5 && most > SMALLEST_SPLIT && found.is_empty() {
                found.extend(Conditions::new(self.bank.up_to(3)).splitting(terms, &target));
            }
            let mut formulas: Vec<Closed> = found.iter().map(in_order).map(Closed::new).collect();
            formulas.sort_by_cached_key(Closed::size);
            for formula in formulas.into_iter().take(MOST_TRIED) {
                let formula = with_exceptions(formula, sample, interpreter);
                let is_new = kept.iter().all(|other| skeleton(other) != skeleton(&formula));
                let is_better = kept.get(MOST_KEPT - 1).is_none_or(|last| formula.size() < last.size());
                if is_new
                    && is_better
                    && formula.size() <= most.saturating_add(3)
                    && sample.is_given_by(&formula, interpreter)?
                {
                    most = most.min(formula.size());
                    kept.push(formula);
                    kept.sort_by_cached_key(Closed::size);
                }
            }
        }
        Ok(kept.into_iter().take(MOST_KEPT).map(shared).collect())
    }
}

/// The same expression, with the terms of each sum, product and the like in the order of the axes.
fn in_order(expr: &Expr) -> Expr {
    let expr = expr.map_children(&mut in_order);
    let ExprKind::Arithmetic(operator, _) = expr.kind else { return expr };
    if !lanes::OPERATORS.contains(&(operator, true)) {
        return expr;
    }
    let (mut pending, mut terms) = (vec![expr], Vec::new());
    while let Some(term) = pending.pop() {
        match term.kind {
            ExprKind::Arithmetic(own, pair) if own == operator => pending.extend(pair.into_iter().rev()),
            _ => terms.push(term),
        }
    }
    // A constant stands first in a product, and last elsewhere.
    terms.sort_by_key(|term| {
        (term.constant().is_some() != (operator == Operator::Multiply), term.free_slots().first().copied())
    });
    terms.into_iter().reduce(|all, next| all.with(operator, next)).expect("an operator has two sides")
}

/// Lists the first cells of a single axis, as far as the formula is wrong about them.
fn with_exceptions(formula: Closed, sample: &Sample, interpreter: &mut Interpreter) -> Closed {
    let first = if sample.axes == 1 { 0..EXCEPTIONS.min(sample.side) } else { 0..0 };
    let is_wrong = |&at: &usize| sample.cells[at] != OUTSIDE && !sample.agrees(&formula, at, interpreter);
    let Some(last) = first.rev().find(is_wrong) else { return formula };
    let (n, cells) = (Expr::local(0), &sample.cells[..=last]);
    let inside = || cells.iter().filter(|&&cell| cell != OUTSIDE);
    let early = match sample.about {
        About::Values if inside().all(|&cell| cell == cells[last]) => Expr::literal(cells[last]),
        About::Outcomes if inside().all(|&cell| cell == cells[last]) => Expr::truth(cells[last] == 1),
        About::Values => n.clone().picking(cells.iter().map(|&cell| if cell == OUTSIDE { 0 } else { cell })),
        About::Outcomes => n.clone().among((0..=last).filter(|&at| cells[at] == 1)),
    };
    let is_early =
        if inside().count() == 1 { n.equals(last) } else { n.compared(Comparison::AtMost, Expr::literal(last)) };
    Closed::new(is_early.choosing(early, formula.expression().clone()))
}
