//! Members of a set: some one, the least, and all in order.

use std::collections::BTreeMap;

use super::arithmetic::Sign;
use super::dfa::{DEAD, Dfa, State, Track};
use super::linear::Linear;
use crate::base::{Budget, Integer, Meter, Result};

/// A number for each track.
pub(crate) type Tuple = BTreeMap<Track, Integer>;

impl Dfa {
    /// A member with the fewest digits.
    pub fn shortest(&self) -> Option<Tuple> {
        // States are numbered breadth first, so the first transition into each lies on a shortest path to it.
        let mut state = self.accepts.iter().position(|&accepts| accepts)?;
        let mut entries = vec![0; self.states()];
        self.next.iter().enumerate().rev().for_each(|(at, &to)| entries[to as usize] = at);
        let mut digits = vec![Vec::new(); self.tracks().len()];
        while state != 1 {
            let letter = entries[state] % self.alphabet.letters();
            digits.iter_mut().zip(self.alphabet.digits(letter)).for_each(|(row, digit)| row.push(digit));
            state = entries[state] / self.alphabet.letters();
        }
        Some(self.tracks().iter().zip(digits).map(|(&track, row)| (track, self.numeration().number(row))).collect())
    }

    /// The least number that a member has on one of the tracks.
    pub fn least(&self, track: Track, budget: &Budget) -> Result<Option<Integer>> {
        if self.is_empty() {
            return Ok(None);
        }
        let digits = self.alphabet.restricted_to(&[track]);
        let zeros: Vec<usize> = (0..digits.len()).filter(|&letter| digits[letter] == 0).collect();
        let (mut states, mut meter) = (self.closure(&zeros), Meter::new(budget));
        // For each length, the states from which a word of that length is accepted.
        let (mut ahead, mut last) = (Vec::new(), self.accepts.clone());
        while !states.iter().any(|&state| last[state as usize]) {
            meter.tick(self.next.len() / 8)?;
            budget.fits(ahead.len() * self.states())?;
            let leads_on = |state| self.row(state).iter().any(|&to| last[to as usize]);
            let longer = (0..self.states() as State).map(leads_on).collect();
            ahead.push(std::mem::replace(&mut last, longer));
        }
        let mut number = Vec::new();
        for finishes in ahead.iter().rev() {
            let steps = || states.iter().flat_map(|&state| digits.iter().zip(self.row(state)));
            let useful = || steps().filter(|&(_, &to)| to != DEAD && finishes[to as usize]);
            let least = useful().map(|(&digit, _)| digit).min().unwrap_or(0);
            states = useful().filter(|&(&digit, _)| digit == least).map(|(_, &to)| to).collect();
            states.sort_unstable();
            states.dedup();
            number.push(least as u8);
        }
        Ok(Some(self.numeration().number(number.into_iter().rev())))
    }

    /// The first members, in the lexicographic order of the tracks.
    pub fn first(&self, wanted: usize, budget: &Budget) -> Result<Vec<Tuple>> {
        let Some(&track) = self.tracks().first() else {
            return Ok(vec![Tuple::new(); wanted.min(usize::from(!self.is_empty()))]);
        };
        let (mut found, mut rest) = (Vec::new(), self.clone());
        while found.len() < wanted
            && let Some(number) = rest.least(track, budget)?
        {
            let with_it = rest.and(&Dfa::constant(self.numeration(), track, &number, budget)?, budget)?;
            for mut tuple in with_it.without(&[track], budget)?.first(wanted - found.len(), budget)? {
                tuple.insert(track, number.clone());
                found.push(tuple);
            }
            budget.fits(found.len() * 1024)?;
            let beyond = &Linear::track(track) - &Linear::number(number + 1);
            rest = self.and(&Dfa::linear(self.numeration(), &beyond, Sign::AtLeastZero, budget)?, budget)?;
        }
        Ok(found)
    }
}
