//! Sums of tracks with whole coefficients of any size.

use std::collections::BTreeMap;
use std::ops::{Add, Mul, Sub};

use super::dfa::Track;
use super::witness::Tuple;
use crate::base::Integer;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    /// No coefficient is 0.
    terms: BTreeMap<Track, Integer>,
    pub constant: Integer,
}

impl Linear {
    pub fn number(constant: impl Into<Integer>) -> Linear {
        Linear { terms: BTreeMap::new(), constant: constant.into() }
    }

    pub fn track(track: Track) -> Linear {
        Linear { terms: [(track, Integer::ONE)].into(), constant: Integer::ZERO }
    }

    /// The sum of tracks 0, 1, ... with these coefficients.
    pub fn weighted(weights: impl IntoIterator<Item = Integer>) -> Linear {
        Linear { terms: (0..).zip(weights).filter(|(_, weight)| !weight.is_zero()).collect(), constant: Integer::ZERO }
    }

    pub fn terms(&self) -> impl Iterator<Item = (Track, &Integer)> + Clone {
        self.terms.iter().map(|(&track, coefficient)| (track, coefficient))
    }

    pub fn tracks(&self) -> impl Iterator<Item = Track> {
        self.terms.keys().copied()
    }

    pub fn coefficient(&self, track: Track) -> Integer {
        self.terms.get(&track).cloned().unwrap_or_default()
    }

    pub fn as_number(&self) -> Option<&Integer> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn as_track(&self) -> Option<Track> {
        self.tracks().next().filter(|&track| *self == Linear::track(track))
    }

    /// Whether its signs alone show that it is never negative.
    pub fn is_natural(&self) -> bool {
        !self.constant.is_negative() && !self.terms.values().any(Integer::is_negative)
    }

    /// With each track replaced by the form at its index.
    pub fn of(&self, forms: &[Linear]) -> Linear {
        let constant = Linear::number(self.constant.clone());
        self.terms().fold(constant, |sum, (track, coefficient)| &sum + &(&forms[track as usize] * coefficient))
    }

    /// A track that the tuple lacks counts as 0.
    pub fn at(&self, tuple: &Tuple) -> Integer {
        let product = |(track, coefficient)| Some(tuple.get(&track)? * coefficient);
        self.terms().filter_map(product).fold(self.constant.clone(), |sum, product: Integer| sum + product)
    }

    /// Divided by the greatest common divisor of its coefficients, with the remainder of its constant.
    pub(super) fn reduced(&self) -> (Linear, Integer) {
        let divisor = self.terms.values().fold(Integer::ZERO, |divisor, next| divisor.gcd(next)).max(Integer::ONE);
        let terms = self.terms().map(|(track, coefficient)| (track, coefficient.div_rem_floor(&divisor).0)).collect();
        let (constant, rest) = self.constant.div_rem_floor(&divisor);
        (Linear { terms, constant }, rest)
    }
}

impl Add for &Linear {
    type Output = Linear;

    fn add(self, other: &Linear) -> Linear {
        let mut terms = self.terms.clone();
        for (track, coefficient) in other.terms() {
            terms.insert(track, self.coefficient(track) + coefficient);
        }
        terms.retain(|_, coefficient| !coefficient.is_zero());
        Linear { terms, constant: &self.constant + &other.constant }
    }
}

impl Sub for &Linear {
    type Output = Linear;

    fn sub(self, other: &Linear) -> Linear {
        self + &(other * -1)
    }
}

impl Mul<&Integer> for &Linear {
    type Output = Linear;

    fn mul(self, factor: &Integer) -> Linear {
        let terms = self.terms().filter(|_| !factor.is_zero()).map(|(track, own)| (track, own * factor)).collect();
        Linear { terms, constant: &self.constant * factor }
    }
}

impl Mul<i64> for &Linear {
    type Output = Linear;

    fn mul(self, factor: i64) -> Linear {
        self * &Integer::small(factor)
    }
}

impl Add<i64> for Linear {
    type Output = Linear;

    fn add(self, number: i64) -> Linear {
        Linear { constant: self.constant + number, ..self }
    }
}
