//! A rule in linear arithmetic, as a union of pieces: each is a set of moves cut out by inequalities.
//! Spellings that differ in loops, guards, `min`, `max` or division come out alike.

use super::constraints::{Constraints, opposite};
use super::family::Member;
use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Form, Operator, Slot};
use crate::rules::{Affine, Function};

/// Each `if`, `min` or `max` can double the cases of a line. Past this many, the line counts as not linear.
const MOST_CASES: usize = 512;
/// The sizes of all the cases that are read, with room for the longest list of takes that is unrolled. A rule that needs
/// more has no shape.
const MOST_EFFORT: usize = 1 << 20;

/// The moves that leave `parts`, for all whole values of `variables` that meet the constraints.
#[derive(Clone, Debug, Default)]
pub(crate) struct LinearPiece {
    pub variables: Vec<Slot>,
    pub constraints: Constraints,
    /// Each part's axes. The constraints say that they are not negative, but leave out the game's `where`.
    pub parts: Vec<Vec<Affine>>,
    /// What `let` has named.
    names: Vec<(Slot, Affine)>,
}

/// Expressions of the axes alone that are not linear, each with the variable that stands for it.
pub(crate) type Atoms = Vec<(Slot, Expr)>;

pub(super) struct Linearizer<'m> {
    member: &'m Member,
    next_slot: Slot,
    effort_left: usize,
    /// Without this, such an expression makes the rule non-linear.
    pub atoms: Option<Atoms>,
}

/// The value of an expression in each of some cases.
type Valued = Vec<(LinearPiece, Affine)>;

/// Applies `step` to each case, and gathers what comes of them.
fn each<T, U>(cases: Vec<T>, mut step: impl FnMut(T) -> Option<Vec<U>>) -> Option<Vec<U>> {
    let mut all = Vec::new();
    for case in cases {
        all.extend(step(case)?);
        if all.len() > MOST_CASES {
            return None;
        }
    }
    Some(all)
}

impl LinearPiece {
    fn where_natural(&self, forms: impl IntoIterator<Item = Affine>) -> Option<LinearPiece> {
        let constraints = self.constraints.with(forms);
        (!constraints.is_impossible()).then(|| LinearPiece { constraints, ..self.clone() })
    }

    pub fn substitute(&self, slot: Slot, by: &Affine) -> Option<LinearPiece> {
        let part = |part: &Vec<Affine>| part.iter().map(|form| form.substitute(slot, by)).collect();
        let parts = self.parts.iter().map(part).collect::<Option<_>>()?;
        Some(LinearPiece { constraints: self.constraints.substitute(slot, by)?, parts, ..self.clone() })
    }

    /// The same piece with its only variable, of coefficient 1 or -1 in `form`, changed to stand for `form`.
    pub fn in_terms_of(&self, form: &Affine) -> Option<LinearPiece> {
        let [slot] = self.variables[..] else { return None };
        let sign = Some(form.coefficient(slot)).filter(|sign| sign.abs() == 1)?;
        self.substitute(slot, &Affine::variable(slot).minus(&form.without(slot))?.times(sign)?)
    }

    /// Removes the variables that equations fix, and those that the parts do not depend on.
    fn simplified(mut self) -> Option<LinearPiece> {
        loop {
            let is_idle = |slot: &&Slot| self.parts.iter().flatten().all(|form| form.coefficient(**slot) == 0);
            let exactly = |&slot: &Slot| {
                let shadow = self.constraints.eliminate(slot)?;
                shadow.is_exact.then_some((slot, shadow.constraints))
            };
            let gone = if let Some((slot, zero)) = self.constraints.equation(&self.variables) {
                self = self.substitute(slot, &zero.without(slot).times(-1)?)?;
                slot
            } else if let Some((slot, rest)) = self.variables.iter().rev().filter(is_idle).find_map(exactly) {
                self.constraints = rest;
                slot
            } else {
                return Some(self);
            };
            self.variables.retain(|&slot| slot != gone);
        }
    }
}

impl<'m> Linearizer<'m> {
    pub fn new(member: &'m Member) -> Self {
        Linearizer { member, next_slot: member.slots, effort_left: MOST_EFFORT, atoms: None }
    }

    /// Each step copies its case, and pairs its constraints to see whether it is possible.
    fn pay_for(&mut self, case: &LinearPiece) -> Option<()> {
        let size = case.constraints.0.len().pow(2) + case.parts.len() + case.names.len();
        self.effort_left = self.effort_left.checked_sub(size)?;
        Some(())
    }

    fn anywhere(&self) -> LinearPiece {
        let natural = self.member.axes.iter().map(|&axis| Affine::variable(axis));
        LinearPiece { constraints: Constraints(natural.collect()), ..LinearPiece::default() }
    }

    /// All the moves of a member whose play never leaves it. `None` if some line is not linear.
    pub fn moves(&mut self) -> Option<Vec<LinearPiece>> {
        let mut pieces = Vec::new();
        for line in &self.member.lines {
            let cases = self.clauses(&line.clauses, self.anywhere())?;
            let cases = each(cases, |case| self.form(&line.leaves, case))?;
            pieces.extend(cases.into_iter().map(LinearPiece::simplified).collect::<Option<Vec<_>>>()?);
        }
        pieces.retain(|piece| !piece.constraints.is_impossible());
        Some(pieces)
    }

    /// The positions that meet the member's `where`.
    pub fn domain(&mut self) -> Option<Vec<LinearPiece>> {
        let Some(condition) = &self.member.condition else { return Some(vec![self.anywhere()]) };
        self.test(condition, true, self.anywhere())?.into_iter().map(LinearPiece::simplified).collect()
    }

    fn clauses(&mut self, clauses: &[Clause], start: LinearPiece) -> Option<Vec<LinearPiece>> {
        clauses.iter().try_fold(vec![start], |cases, clause| each(cases, |case| self.clause(clause, case)))
    }

    fn clause(&mut self, clause: &Clause, case: LinearPiece) -> Option<Vec<LinearPiece>> {
        match clause {
            Clause::If(condition) => self.test(condition, true, case),
            Clause::Let(slot, value) => self.name(*slot, value, case),
            Clause::Each(..) => None,
            Clause::Range(slot, low, high) => each(self.pair([low, high], case)?, |(mut case, low, high)| {
                let number = Affine::variable(*slot);
                case.variables.push(*slot);
                Some(case.where_natural([number.minus(&low)?, high.minus(&number)?]).into_iter().collect())
            }),
        }
    }

    fn name(&mut self, slot: Slot, value: &Expr, case: LinearPiece) -> Option<Vec<LinearPiece>> {
        let named = |(mut case, value): (LinearPiece, Affine)| {
            case.names.push((slot, value));
            case
        };
        Some(self.value(value, case)?.into_iter().map(named).collect())
    }

    fn form(&mut self, form: &Form, mut case: LinearPiece) -> Option<Vec<LinearPiece>> {
        match form {
            Form::Outside => Some(Vec::new()),
            Form::Sum(parts) => {
                parts.iter().try_fold(vec![case], |cases, part| each(cases, |case| self.form(part, case)))
            }
            Form::Each(inner, clauses) if clauses.iter().all(|clause| matches!(clause, Clause::Let(..))) => {
                each(self.clauses(clauses, case)?, |case| self.form(inner, case))
            }
            Form::Each(..) | Form::Copies(..) => None,
            Form::If(condition, branches) => each(vec![true, false], |holds| {
                each(self.test(condition, holds, case.clone())?, |case| self.form(&branches[usize::from(!holds)], case))
            }),
            Form::Game(_, arguments, _) => {
                case.parts.push(Vec::new());
                self.member.axes.iter().try_fold(vec![case], |cases, &axis| {
                    let values = each(cases, |case| self.value(&arguments[axis], case))?;
                    let placed = values.into_iter().filter_map(|(mut case, value)| {
                        case.parts.last_mut()?.push(value.clone());
                        case.where_natural([value])
                    });
                    Some(placed.collect())
                })
            }
        }
    }

    /// The cases in which `condition` has the `wanted` truth. They may overlap.
    fn test(&mut self, condition: &Expr, wanted: bool, case: LinearPiece) -> Option<Vec<LinearPiece>> {
        match &condition.kind {
            ExprKind::Const(value) => Some(if value.truth().ok()? == wanted { vec![case] } else { Vec::new() }),
            ExprKind::Not(inner) => self.test(inner, !wanted, case),
            ExprKind::And(pair) | ExprKind::Or(pair) if matches!(condition.kind, ExprKind::And(_)) == wanted => {
                each(self.test(&pair[0], wanted, case)?, |case| self.test(&pair[1], wanted, case))
            }
            ExprKind::And(pair) | ExprKind::Or(pair) => {
                each(pair.iter().collect(), |side| self.test(side, wanted, case.clone()))
            }
            ExprKind::Let(slot, pair) => {
                each(self.name(*slot, &pair[0], case)?, |case| self.test(&pair[1], wanted, case))
            }
            ExprKind::Compare(comparison, pair) => {
                each(self.pair([&pair[0], &pair[1]], case)?, |(case, left, right)| {
                    let (above, below) = (left.minus(&right)?, right.minus(&left)?);
                    let choices = match if wanted { *comparison } else { comparison.negated() } {
                        Comparison::AtLeast => vec![vec![above]],
                        Comparison::AtMost => vec![vec![below]],
                        Comparison::Greater => vec![vec![opposite(&below)?]],
                        Comparison::Less => vec![vec![opposite(&above)?]],
                        Comparison::Equal => vec![vec![above, below]],
                        Comparison::Unequal => vec![vec![opposite(&above)?], vec![opposite(&below)?]],
                    };
                    Some(choices.into_iter().filter_map(|forms| case.where_natural(forms)).collect())
                })
            }
            _ => None,
        }
    }

    fn pair(&mut self, [left, right]: [&Expr; 2], case: LinearPiece) -> Option<Vec<(LinearPiece, Affine, Affine)>> {
        each(self.value(left, case)?, |(case, left)| {
            Some(self.value(right, case)?.into_iter().map(|(case, right)| (case, left.clone(), right)).collect())
        })
    }

    fn value(&mut self, expr: &Expr, case: LinearPiece) -> Option<Valued> {
        self.pay_for(&case)?;
        if let Some(atom) = self.atom(expr) {
            return Some(vec![(case, atom)]);
        }
        match &expr.kind {
            ExprKind::Const(_) => Some(vec![(case, Affine::of(expr)?)]),
            ExprKind::Local(slot) => {
                let named = case.names.iter().rfind(|name| name.0 == *slot).map(|name| name.1.clone());
                Some(vec![(case, named.unwrap_or_else(|| Affine::variable(*slot)))])
            }
            ExprKind::Let(slot, pair) => each(self.name(*slot, &pair[0], case)?, |case| self.value(&pair[1], case)),
            ExprKind::If(three) => each(vec![true, false], |holds| {
                each(self.test(&three[0], holds, case.clone())?, |case| {
                    self.value(&three[2 - usize::from(holds)], case)
                })
            }),
            ExprKind::Builtin(Function::Abs, inner) => each(self.value(&inner[0], case)?, |(case, value)| {
                extreme(Operator::Max, &case, value.times(-1)?, value)
            }),
            ExprKind::Arithmetic(operator, pair) => {
                each(self.pair([&pair[0], &pair[1]], case)?, |(case, left, right)| {
                    self.arithmetic(*operator, case, left, right)
                })
            }
            _ => None,
        }
    }

    fn atom(&mut self, expr: &Expr) -> Option<Affine> {
        let atoms = self.atoms.as_mut()?;
        let is_atom =
            Affine::of(expr).is_none() && expr.free_slots().iter().all(|slot| self.member.axes.contains(slot));
        is_atom.then(|| {
            atoms.push((self.next_slot, expr.clone()));
            self.next_slot += 1;
            Affine::variable(self.next_slot - 1)
        })
    }

    fn arithmetic(&mut self, operator: Operator, mut case: LinearPiece, left: Affine, right: Affine) -> Option<Valued> {
        // More places would pass the largest number that a form may hold.
        let power_of_two = || right.as_number().filter(|places| (0..60).contains(places)).map(|places| 1 << places);
        let divisor = match operator {
            Operator::Add => return Some(vec![(case, left.plus(1, &right)?)]),
            Operator::Subtract => return Some(vec![(case, left.minus(&right)?)]),
            Operator::Multiply => {
                let product = match left.as_number() {
                    Some(factor) => right.times(factor)?,
                    None => left.times(right.as_number()?)?,
                };
                return Some(vec![(case, product)]);
            }
            Operator::ShiftLeft => return Some(vec![(case, left.times(power_of_two()?)?)]),
            Operator::Min | Operator::Max => return extreme(operator, &case, left, right),
            Operator::Divide | Operator::Remainder => right.as_number().filter(|&divisor| divisor > 0)?,
            Operator::ShiftRight => power_of_two()?,
            Operator::And => {
                right.as_number().map(|mask| mask + 1).filter(|&divisor| divisor > 0 && divisor.count_ones() == 1)?
            }
            Operator::Power | Operator::Or | Operator::Xor => return None,
        };
        let quotient = Affine::variable(self.next_slot);
        case.variables.push(self.next_slot);
        self.next_slot += 1;
        let remainder = left.plus(-divisor, &quotient)?;
        case.constraints = case.constraints.with([remainder.clone(), Affine::number(divisor - 1).minus(&remainder)?]);
        let value = if matches!(operator, Operator::Divide | Operator::ShiftRight) { quotient } else { remainder };
        Some(vec![(case, value)])
    }
}

/// The cases of the `Min` or the `Max` of two forms.
fn extreme(operator: Operator, case: &LinearPiece, left: Affine, right: Affine) -> Option<Valued> {
    let left_wins = if operator == Operator::Min { right.minus(&left)? } else { left.minus(&right)? };
    let cases = [(opposite(&left_wins)?, right), (left_wins, left)];
    Some(cases.into_iter().filter_map(|(test, value)| Some((case.where_natural([test])?, value))).collect())
}
