//! Polynomials in one variable, with integer coefficients.

use crate::base::Integer;

/// Repeated squaring would otherwise double the work at each step. No sum that people ask for comes near it.
pub(super) const MOST_COEFFICIENTS: usize = 16;

/// Coefficients, lowest first. There is at least one, and only a constant ends in 0.
#[derive(Clone)]
pub(super) struct Polynomial(Vec<Integer>);

impl Polynomial {
    pub fn new(mut coefficients: Vec<Integer>) -> Polynomial {
        while coefficients.len() > 1 && coefficients.last().is_some_and(Integer::is_zero) {
            coefficients.pop();
        }
        Polynomial(coefficients)
    }

    pub fn constant(value: Integer) -> Polynomial {
        Polynomial(vec![value])
    }

    pub fn coefficients(&self) -> &[Integer] {
        &self.0
    }

    pub fn as_constant(&self) -> Option<&Integer> {
        if let [constant] = &self.0[..] { Some(constant) } else { None }
    }

    pub fn negated(&self) -> Polynomial {
        Polynomial(self.0.iter().map(|coefficient| -coefficient).collect())
    }

    pub fn plus(&self, other: &Polynomial) -> Polynomial {
        let at = |polynomial: &Polynomial, power: usize| polynomial.0.get(power).cloned().unwrap_or_default();
        let powers = 0..self.0.len().max(other.0.len());
        Polynomial::new(powers.map(|power| at(self, power) + at(other, power)).collect())
    }

    pub fn minus(&self, other: &Polynomial) -> Polynomial {
        self.plus(&other.negated())
    }

    /// `None` if the product has too many coefficients.
    pub fn times(&self, other: &Polynomial) -> Option<Polynomial> {
        let length = self.0.len() + other.0.len() - 1;
        if length > MOST_COEFFICIENTS {
            return None;
        }
        let mut product = vec![Integer::ZERO; length];
        for (i, a) in self.0.iter().enumerate() {
            for (j, b) in other.0.iter().enumerate() {
                product[i + j] = &product[i + j] + a * b;
            }
        }
        Some(Polynomial::new(product))
    }

    /// The sum of the values from 0 to `count - 1`, by Newton's forward differences.
    pub fn sum_below(&self, count: &Integer) -> Integer {
        let value = |index: i64| self.0.iter().rfold(Integer::ZERO, |value, coefficient| value * index + coefficient);
        let mut differences: Vec<Integer> = (0..self.0.len() as i64).map(value).collect();
        let (mut sum, mut binomial) = (Integer::ZERO, Integer::ONE);
        for order in 0..self.0.len() as i64 {
            binomial = (binomial * (count - order)).div_rem_floor(&(order + 1).into()).0;
            sum = sum + &differences[0] * &binomial;
            differences = differences.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
        }
        sum
    }
}
