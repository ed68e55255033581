//! Ways to write a natural number in digits.

use serde::{Deserialize, Serialize};

use crate::base::message::AutomataText;
use crate::base::{Integer, Message};

/// Writing a longer number in anything but binary would take too much memory.
const MOST_BITS: usize = 20_000;
/// Below this, the weights that a number needs can be multiplied by any digit within a word.
const WORD_BOUND: i64 = 1 << 56;
/// Zeckendorf's weights grow slowest, and pass that bound within 82 places.
const MOST_PLACES_IN_A_WORD: usize = 96;

/// The weights of the places follow a recurrence of order 2, and a number's digits are the greedy ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Numeration {
    Base(u8),
    /// Ostrowski's system for the continued fraction [a, a, a, ...]: Zeckendorf's for 1 and Pell's for 2.
    Metallic(u8),
    /// Each weight is a times the last less the one before: Ostrowski's system for [1, a - 2, 1, a - 2, ...], with two
    /// of its digits taken as one. Every real quadratic field has a system of this kind or of the last.
    Paired(u8),
}

impl Numeration {
    pub const BINARY: Numeration = Numeration::Base(2);
    pub const ZECKENDORF: Numeration = Numeration::Metallic(1);
    pub const PELL: Numeration = Numeration::Metallic(2);

    pub fn is_well_formed(self) -> bool {
        matches!(self, Numeration::Base(2..=16) | Numeration::Metallic(1..=15) | Numeration::Paired(3..=16))
    }

    pub fn name(self) -> Message {
        Message::from(match self {
            Numeration::BINARY => AutomataText::Binary,
            Numeration::ZECKENDORF => AutomataText::Zeckendorf,
            Numeration::PELL => AutomataText::Pell,
            Numeration::Base(base) => AutomataText::Base { base },
            Numeration::Metallic(term) => AutomataText::Ostrowski { term },
            Numeration::Paired(trace) => AutomataText::PairedOstrowski { term: trace - 2 },
        })
    }

    /// How many digits there are.
    pub fn radix(self) -> usize {
        match self {
            Numeration::Base(count) | Numeration::Paired(count) => count.into(),
            Numeration::Metallic(a) => usize::from(a) + 1,
        }
    }

    /// Each weight is `a` times the one before it, and `b` times the one before that.
    pub fn recurrence(self) -> (i64, i64) {
        match self {
            Numeration::Base(base) => (base.into(), 0),
            Numeration::Metallic(a) => (a.into(), 1),
            Numeration::Paired(a) => (a.into(), -1),
        }
    }

    /// The first weight is 1.
    pub fn second_weight(self) -> i64 {
        self.recurrence().0.max(2)
    }

    /// From the least on.
    pub fn weights(self) -> impl Iterator<Item = Integer> {
        let (a, b) = self.recurrence();
        let first = (Integer::ONE, Integer::small(self.second_weight()));
        std::iter::successors(Some(first), move |(low, high)| Some((high.clone(), high * a + low * b)))
            .map(|(low, _)| low)
    }

    /// The least significant first, and none for 0. `None` for a number that is negative or far too long.
    pub fn digits(self, number: &Integer) -> Option<Vec<u8>> {
        if let Some(small) = number.to_i64().filter(|small| *small < WORD_BOUND) {
            return (small >= 0).then(|| self.digits_of_word(small));
        }
        if number.is_negative() {
            return None;
        }
        if self == Numeration::BINARY {
            return Some((0..number.bit_length()).map(|place| number.bit(place).into()).collect());
        }
        if number.bit_length() > MOST_BITS {
            return None;
        }
        let weights: Vec<Integer> = self.weights().take_while(|weight| weight <= number).collect();
        let (mut digits, mut rest) = (vec![0; weights.len()], number.clone());
        for (digit, weight) in digits.iter_mut().zip(&weights).rev() {
            while rest >= *weight {
                (*digit, rest) = (*digit + 1, rest - weight);
            }
        }
        Some(digits)
    }

    /// Tables ask for millions of these.
    fn digits_of_word(self, mut rest: i64) -> Vec<u8> {
        let (a, b) = self.recurrence();
        let mut weights = [0; MOST_PLACES_IN_A_WORD];
        let mut places = 0;
        (weights[0], weights[1]) = (1, self.second_weight());
        while weights[places] <= rest {
            weights[places + 2] = (a * weights[places + 1] + b * weights[places]).min(2 * WORD_BOUND);
            places += 1;
        }
        let mut digits = vec![0; places];
        for (digit, weight) in digits.iter_mut().zip(weights).rev() {
            // Two comparisons are faster than a division.
            let times = if a <= 2 { i64::from(rest >= weight) + i64::from(rest >= 2 * weight) } else { rest / weight };
            (*digit, rest) = (times as u8, rest - times * weight);
        }
        digits
    }

    /// The digits come with the least significant first.
    pub fn number(self, digits: impl IntoIterator<Item = u8>) -> Integer {
        digits
            .into_iter()
            .zip(self.weights())
            .fold(Integer::ZERO, |sum, (digit, weight)| sum + weight * i64::from(digit))
    }

    /// Whether the digits so far limit the next, after one more of them. `None` if that digit is not the greedy one.
    pub(super) fn is_tight_after(self, is_tight: bool, digit: u8) -> Option<bool> {
        match (self, is_tight) {
            (Numeration::Base(_), _) => Some(false),
            (Numeration::Metallic(a), false) => Some(digit == a),
            (Numeration::Metallic(_), true) => (digit == 0).then_some(false),
            (Numeration::Paired(a), false) => Some(digit == a - 1),
            (Numeration::Paired(a), true) => (digit < a - 1).then_some(digit == a - 2),
        }
    }

    /// Whether a number may end in such digits.
    pub(super) fn may_end_tight(self) -> bool {
        !matches!(self, Numeration::Metallic(2..))
    }
}
