//! Relations that are automatic in base 2 alone. A mask is a number 2^k - 1.

use std::hash::Hash;

use super::dfa::{Alphabet, Dfa, Track};
use super::logic::Logic;
use super::numeration::Numeration;
use crate::base::{Budget, Result};

fn relation<S: Hash + Eq + Clone, const N: usize>(
    tracks: [Track; N],
    start: S,
    step: impl Fn(&S, [bool; N]) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
    budget: &Budget,
) -> Result<Logic> {
    let alphabet = Alphabet::new(Numeration::BINARY, 0..N as Track)?;
    let bits = |letter: usize| std::array::from_fn(|place| letter >> place & 1 == 1);
    let dfa = Dfa::explore(alphabet, start, |state, letter| step(state, bits(letter)), accepts, budget)?;
    Ok(Logic::holds(&dfa.into(), tracks.into()))
}

/// The third number is `operation` of the first two, bit by bit. Of two zeros it must make 0.
pub(crate) fn bitwise(tracks: [Track; 3], operation: impl Fn(bool, bool) -> bool, budget: &Budget) -> Result<Logic> {
    relation(tracks, (), |(), [a, b, result]| (operation(a, b) == result).then_some(()), |()| true, budget)
}

pub(crate) fn is_mask(mask: Track, budget: &Budget) -> Result<Logic> {
    relation([mask], false, |&has_begun, [bit]| (bit || !has_begun).then_some(bit), |_| true, budget)
}

/// The mask is as long as the number.
pub(crate) fn covers(number: Track, mask: Track, budget: &Budget) -> Result<Logic> {
    let step = |&has_begun: &bool, [bit, masked]: [bool; 2]| (masked == (has_begun || bit)).then_some(masked);
    relation([number, mask], false, step, |_| true, budget)
}

/// The mask is the run of ones that the number ends in.
pub(crate) fn ends_in(number: Track, mask: Track, budget: &Budget) -> Result<Logic> {
    // The state is the last two bits that were read.
    let step = |&last: &[bool; 2], bits: [bool; 2]| match (last, bits) {
        ([_, false], [_, false]) | ([false, false] | [true, true], [true, true]) => Some(bits),
        _ => None,
    };
    relation([number, mask], [false; 2], step, |[bit, masked]| bit == masked, budget)
}

/// The number has at least so many ones.
pub(crate) fn has_ones(number: Track, least: usize, budget: &Budget) -> Result<Logic> {
    relation([number], 0, |ones, [bit]| Some(least.min(ones + usize::from(bit))), |&ones| ones == least, budget)
}

/// The number of ones leaves this remainder.
pub(crate) fn has_ones_modulo(number: Track, modulus: usize, rest: usize, budget: &Budget) -> Result<Logic> {
    relation([number], 0, |ones, [bit]| Some((ones + usize::from(bit)) % modulus), |&ones| ones == rest, budget)
}
