//! Conjunctions of linear inequalities over the integers.

use crate::rules::Affine;
use crate::rules::program::Slot;

/// Elimination gives up rather than keep more inequalities than this.
const MOST_INEQUALITIES: usize = 200;

/// Each form is at least 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Constraints(pub Vec<Affine>);

/// What some constraints say of the other variables, once one is eliminated.
pub(crate) struct Shadow {
    pub constraints: Constraints,
    /// Otherwise it may allow whole numbers that no whole value of that variable completes.
    pub is_exact: bool,
}

/// The inequality that holds exactly where `form >= 0` does not.
pub(super) fn opposite(form: &Affine) -> Option<Affine> {
    Affine::number(-1).minus(form)
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

impl Constraints {
    /// Adds `form >= 0` in lowest terms, and keeps only the stronger of two parallel inequalities.
    pub fn add(&mut self, mut form: Affine) {
        let divisor = form.terms.iter().fold(0, |divisor, term| gcd(divisor, term.1));
        if divisor > 1 {
            form.terms.iter_mut().for_each(|term| term.1 /= divisor);
            form.constant = form.constant.div_euclid(divisor);
        }
        match self.0.iter_mut().find(|known| known.terms == form.terms) {
            Some(known) => known.constant = known.constant.min(form.constant),
            None if form.as_number().is_some_and(|number| number >= 0) => {}
            None => self.0.push(form),
        }
    }

    pub fn with(&self, forms: impl IntoIterator<Item = Affine>) -> Constraints {
        let mut all = self.clone();
        forms.into_iter().for_each(|form| all.add(form));
        all
    }

    pub fn substitute(&self, slot: Slot, by: &Affine) -> Option<Constraints> {
        Some(
            Constraints::default()
                .with(self.0.iter().map(|form| form.substitute(slot, by)).collect::<Option<Vec<_>>>()?),
        )
    }

    /// Fourier-Motzkin elimination.
    pub fn eliminate(&self, slot: Slot) -> Option<Shadow> {
        let with_sign = |sign: i64| self.0.iter().filter(move |form| form.coefficient(slot).signum() == sign);
        let (mut rest, mut is_exact) = (Constraints(with_sign(0).cloned().collect()), true);
        for lower in with_sign(1) {
            for upper in with_sign(-1) {
                let (a, b) = (lower.coefficient(slot), -upper.coefficient(slot));
                let gap = lower.times(b)?.plus(a, upper)?;
                // A gap this wide always holds a whole number (Pugh's dark shadow).
                let wide = (a - 1).checked_mul(b - 1)?;
                is_exact &= wide == 0 || gap.as_number().is_some_and(|gap| gap >= wide);
                rest.add(gap);
            }
        }
        (rest.0.len() <= MOST_INEQUALITIES).then_some(Shadow { constraints: rest, is_exact })
    }

    /// True only if there is certainly no solution.
    pub fn is_impossible(&self) -> bool {
        if self.0.iter().any(|form| form.terms.is_empty()) {
            return true;
        }
        let last = self.0.iter().filter_map(|form| form.terms.last()).map(|term| term.0).max();
        last.and_then(|slot| self.eliminate(slot)).is_some_and(|shadow| shadow.constraints.is_impossible())
    }

    /// True only if `form >= 0` certainly follows.
    pub fn implies(&self, form: &Affine) -> bool {
        opposite(form).is_some_and(|opposite| self.with([opposite]).is_impossible())
    }

    /// True only if every solution certainly solves one of the others.
    pub fn is_covered_by(&self, others: &[&Constraints], effort: &mut usize) -> bool {
        if self.is_impossible() {
            return true;
        }
        let Some((first, rest)) = others.split_first() else { return false };
        if *effort == 0 {
            return false;
        }
        *effort -= 1;
        let mut inside = self.clone();
        first.0.iter().all(|form| {
            let is_covered = opposite(form).is_some_and(|opposite| inside.with([opposite]).is_covered_by(rest, effort));
            inside.add(form.clone());
            is_covered
        })
    }

    /// A form that these constraints force to be 0, in which one of `variables` has coefficient 1.
    pub fn equation(&self, variables: &[Slot]) -> Option<(Slot, &Affine)> {
        let is_zero = |form: &&Affine| form.times(-1).is_some_and(|negated| self.0.contains(&negated));
        let unit = |form: &Affine| variables.iter().rev().copied().find(|&slot| form.coefficient(slot) == 1);
        self.0.iter().filter(is_zero).find_map(|form| Some((unit(form)?, form)))
    }

    /// The inclusive range of `slot` when the other variables have the given values. It may be empty.
    pub fn range(&self, slot: Slot, value: impl Fn(Slot) -> i64) -> (i64, i64) {
        let (mut low, mut high) = (i64::MIN, i64::MAX);
        for form in &self.0 {
            let (mut rest, mut own) = (i128::from(form.constant), 0);
            for &(other, coefficient) in &form.terms {
                if other == slot {
                    own = coefficient;
                } else {
                    rest = rest.saturating_add(i128::from(coefficient) * i128::from(value(other)));
                }
            }
            let bound = if own.abs() > 1 { rest.div_euclid(own.abs().into()) } else { rest };
            let bound = bound.clamp((-i64::MAX).into(), i64::MAX.into()) as i64;
            match own {
                0 if bound < 0 => return (0, -1),
                0 => {}
                1.. => low = low.max(-bound),
                _ => high = high.min(bound),
            }
        }
        (low, high)
    }
}
