//! Relations that are automatic in Zeckendorf's digits and their kin, whose weights grow by the ratio
//! alpha = (a + sqrt(a^2 + 4)) / 2, or in paired digits (a + sqrt(a^2 - 4)) / 2.

use std::hash::Hash;

use super::dfa::{Alphabet, Dfa, Track};
use super::logic::Logic;
use super::numeration::Numeration;
use crate::base::{Budget, Result};

fn relation<S: Hash + Eq + Clone, const N: usize>(
    numeration: Numeration,
    tracks: [Track; N],
    start: S,
    step: impl Fn(&S, &[u8]) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
    budget: &Budget,
) -> Result<Logic> {
    let alphabet = Alphabet::new(numeration, 0..N as Track)?;
    let letters: Vec<Vec<u8>> = (0..alphabet.letters()).map(|letter| alphabet.digits(letter).collect()).collect();
    let dfa = Dfa::explore(alphabet, start, |state, letter| step(state, &letters[letter]), accepts, budget)?;
    Ok(Logic::holds(&dfa.only_greedy(budget)?.into(), tracks.into()))
}

/// 0 is one too.
pub(crate) fn is_fibonacci(number: Track, budget: &Budget) -> Result<Logic> {
    let step = |terms: &u8, digits: &[u8]| Some(terms + digits[0]).filter(|&terms| terms <= 1);
    relation(Numeration::ZECKENDORF, [number], 0, step, |_| true, budget)
}

/// The term is the least Fibonacci number of those that the number is written with. 0 has none.
pub(crate) fn has_least_term(number: Track, term: Track, budget: &Budget) -> Result<Logic> {
    let step = |&is_past: &bool, digits: &[u8]| match (is_past, digits) {
        (false, [_, 0]) => Some(false),
        (false, [1, 1]) | (true, [0, 0]) => Some(true),
        _ => None,
    };
    relation(Numeration::ZECKENDORF, [number, term], false, step, |&is_past| is_past, budget)
}

/// The second number is the first with a 0 after its digits.
///
/// That is alpha times the first, plus an error between 1 / alpha - 1 and 1 / alpha, as the greedy digits weigh the
/// powers of -1 / alpha. Since alpha - 1 / alpha = a, floor(alpha * (k + 1)) is a more than k shifted.
/// Paired digits weigh the powers of 1 / alpha, so the error is between 0 and 1, and k shifted is alpha * k rounded up.
pub(crate) fn is_shifted(numeration: Numeration, tracks: [Track; 2], budget: &Budget) -> Result<Logic> {
    let step = |&ahead: &u8, digits: &[u8]| (digits[0] == ahead).then_some(digits[1]);
    relation(numeration, tracks, 0, step, |&last| last == 0, budget)
}
