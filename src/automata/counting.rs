//! Counting the members of a finite set, and summing powers of their numbers.

use std::collections::BTreeMap;

use super::dfa::{DEAD, Dfa, State, Track};
use crate::base::{Budget, Integer, Meter, Result};

impl Dfa {
    /// `None` if there is no end to them.
    pub fn count(&self, budget: &Budget) -> Result<Option<Integer>> {
        self.sum(&[], budget)
    }

    /// The sum over the members of the product of some tracks, which may repeat. `None` for an endless set.
    pub fn sum(&self, factors: &[Track], budget: &Budget) -> Result<Option<Integer>> {
        let Some(length) = self.longest_word() else { return Ok(None) };
        let digits: Vec<Vec<usize>> = factors.iter().map(|&track| self.alphabet.restricted_to(&[track])).collect();
        // For each state, and each subset of the factors, the sum of their product over the prefixes that lead there.
        let nothing = vec![Integer::ZERO; 1 << factors.len()];
        let mut layer = BTreeMap::from([(self.start(), [&[Integer::ONE], &nothing[1..]].concat())]);
        let weights: Vec<Integer> = self.numeration().weights().take(length).collect();
        let mut meter = Meter::new(budget);
        for weight in weights.iter().rev() {
            for (state, sums) in std::mem::take(&mut layer) {
                for (letter, &to) in self.row(state).iter().enumerate().filter(|(_, to)| **to != DEAD) {
                    meter.tick(sums.len() * (1 + factors.len()))?;
                    let mut sums = sums.clone();
                    for (factor, digits) in digits.iter().enumerate() {
                        let added = weight * digits[letter] as i64;
                        for subset in (0..sums.len()).filter(|subset| subset >> factor & 1 == 1) {
                            sums[subset] = &sums[subset] + &sums[subset ^ 1 << factor] * &added;
                        }
                    }
                    let totals = layer.entry(to).or_insert_with(|| nothing.clone());
                    totals.iter_mut().zip(sums).for_each(|(total, sum)| *total = &*total + sum);
                }
            }
        }
        let accepted =
            layer.into_iter().filter(|(state, _)| self.accepts(*state)).filter_map(|(_, mut sums)| sums.pop());
        Ok(Some(accepted.fold(Integer::ZERO, |total, sum| total + sum)))
    }

    /// Without leading zeros. `None` if there is a cycle.
    fn longest_word(&self) -> Option<usize> {
        let targets = |state: State| self.row(state).iter().skip(usize::from(state == 1)).filter(|&&to| to != DEAD);
        let (mut waiting, mut depths) = (vec![0usize; self.states()], vec![0; self.states()]);
        (0..self.states() as State).flat_map(targets).for_each(|&to| waiting[to as usize] += 1);
        let mut ready: Vec<State> = (0..self.states() as State).filter(|&state| waiting[state as usize] == 0).collect();
        while let Some(state) = ready.pop() {
            for &to in targets(state) {
                depths[to as usize] = depths[to as usize].max(depths[state as usize] + 1);
                waiting[to as usize] -= 1;
                ready.extend((waiting[to as usize] == 0).then_some(to));
            }
        }
        depths.into_iter().max().filter(|_| waiting.iter().all(|&left| left == 0))
    }
}
