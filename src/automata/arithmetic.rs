//! The automata of linear equations, inequalities and congruences.
//!
//! A state holds two sums of the digits read so far: what they come to if the word ends here, and what they would
//! come to one place further up. The recurrence of the weights gives the next two from these.

use super::dfa::{Alphabet, Dfa, Track};
use super::linear::Linear;
use super::numeration::Numeration;
use crate::base::message::AutomataText;
use crate::base::{Budget, Cause, Error, Integer, Result};

/// An automaton has about as many states as its coefficients are large.
const LARGEST_COEFFICIENT: i64 = 1 << 16;
/// A larger constant is spelled out on a track of its own, which takes a state for each digit and not for each unit.
const LARGEST_CONSTANT: i64 = 24;
const SPARE_TRACK: Track = Track::MAX;

/// What a linear form is asked to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    Zero,
    AtLeastZero,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sums {
    Open([i64; 2]),
    /// No digits that follow can bring the sum down to 0.
    Positive,
}

struct Summing {
    alphabet: Alphabet,
    /// What each letter adds.
    digits: Vec<i64>,
}

impl Summing {
    fn new(numeration: Numeration, terms: &[(Track, i64)]) -> Result<Summing> {
        let alphabet = Alphabet::new(numeration, terms.iter().map(|term| term.0))?;
        let sum = |letter| alphabet.digits(letter).zip(terms).map(|(digit, term)| i64::from(digit) * term.1).sum();
        Ok(Summing { digits: (0..alphabet.letters()).map(sum).collect(), alphabet })
    }

    fn step(&self, [here, above]: [i64; 2], letter: usize) -> [i64; 2] {
        let (numeration, digit) = (self.alphabet.numeration, self.digits[letter]);
        let (a, b) = numeration.recurrence();
        [above + digit, a * above + b * here + digit * numeration.second_weight()]
    }
}

fn small(number: &Integer) -> Result<i64> {
    let refusal = || Error::new(Cause::Method, AutomataText::FactorTooLarge { factor: number.clone() });
    number.to_i64().filter(|small| small.unsigned_abs() <= LARGEST_COEFFICIENT as u64).ok_or_else(refusal)
}

impl Dfa {
    /// The one number.
    pub fn constant(numeration: Numeration, track: Track, number: &Integer, budget: &Budget) -> Result<Dfa> {
        let alphabet = Alphabet::new(numeration, [track])?;
        let refusal = || Error::new(Cause::Method, AutomataText::NumberTooLong);
        let word = alphabet.word(std::slice::from_ref(number)).ok_or_else(refusal)?;
        let step = |&read: &usize, letter| match word.get(read) {
            Some(&wanted) if letter == wanted => Some(read + 1),
            _ => (read == 0 && letter == 0).then_some(0),
        };
        Dfa::explore(alphabet, 0, step, |&read| read == word.len(), budget)
    }

    /// Where the form has the wanted sign.
    pub(super) fn linear(numeration: Numeration, form: &Linear, wanted: Sign, budget: &Budget) -> Result<Dfa> {
        let (form, rest) = form.reduced();
        let mut terms: Vec<(Track, i64)> =
            form.terms().map(|(track, coefficient)| Ok((track, small(coefficient)?))).collect::<Result<_>>()?;
        if wanted == Sign::Zero && !rest.is_zero() {
            return Dfa::everything(Alphabet::new(numeration, form.tracks())?, budget)?.complement(budget);
        }
        if form.constant.abs() <= LARGEST_CONSTANT.into() {
            return compared(numeration, &terms, small(&form.constant)?, wanted, budget);
        }
        terms.push((SPARE_TRACK, if form.constant.is_negative() { -1 } else { 1 }));
        let spelled = Dfa::constant(numeration, SPARE_TRACK, &form.constant.abs(), budget)?;
        compared(numeration, &terms, 0, wanted, budget)?.and(&spelled, budget)?.without(&[SPARE_TRACK], budget)
    }

    /// Where a positive number divides the form.
    pub(super) fn multiple(numeration: Numeration, form: &Linear, modulus: &Integer, budget: &Budget) -> Result<Dfa> {
        let modulus = small(modulus)?;
        let residue = |number: &Integer| number.modulo(modulus as usize) as i64;
        let terms: Vec<_> = form.terms().map(|(track, coefficient)| (track, residue(coefficient))).collect();
        let (summing, constant) = (Summing::new(numeration, &terms)?, residue(&form.constant));
        let step = |&sums: &[i64; 2], letter| Some(summing.step(sums, letter).map(|sum| sum.rem_euclid(modulus)));
        let accepts = |[here, _]: &[i64; 2]| (here + constant) % modulus == 0;
        Dfa::explore(summing.alphabet.clone(), [0, 0], step, accepts, budget)?.only_greedy(budget)
    }
}

fn compared(
    numeration: Numeration,
    terms: &[(Track, i64)],
    constant: i64,
    wanted: Sign,
    budget: &Budget,
) -> Result<Dfa> {
    let summing = Summing::new(numeration, terms)?;
    let may_exceed = wanted == Sign::AtLeastZero;
    // Greedy digits below a place come to less than its weight. So a lead of the opposing coefficients times the
    // weight, at two places in a row, holds at all later ones; if the recurrence subtracts, it must also have grown.
    let is_settled = |[here, above]: [i64; 2], sign: i64| {
        let against: i64 = terms.iter().map(|term| (-sign * term.1).max(0)).sum();
        let (lead, next_lead) = (sign * here - against, sign * above - against * numeration.second_weight());
        lead.min(next_lead) > constant.abs() && (numeration.recurrence().1 >= 0 || next_lead >= lead)
    };
    let step = |&sums: &Sums, letter| match sums {
        Sums::Positive => Some(sums),
        Sums::Open(sums) => match summing.step(sums, letter) {
            sums if is_settled(sums, -1) => None,
            sums if is_settled(sums, 1) => may_exceed.then_some(Sums::Positive),
            sums => Some(Sums::Open(sums)),
        },
    };
    let accepts = |sums: &Sums| match sums {
        Sums::Positive => true,
        Sums::Open([here, _]) => here + constant == 0 || may_exceed && here + constant > 0,
    };
    Dfa::explore(summing.alphabet.clone(), Sums::Open([0, 0]), step, accepts, budget)?.only_greedy(budget)
}
