//! The set of all lost sums of some atoms, found exactly, level by level.
//!
//! Fix the atoms above a level. Moves in those win some of the sums below outright, and the rest is a game by itself. Its
//! lost sums with j copies of the level's atom follow from those with j - 1, so a repeat among them goes on for ever.
//! If the quotient is finite, one comes.

use std::sync::Arc;

use foldhash::HashMap;

use super::sets::{EMPTY, Lasso, ONLY_ZERO, Sample, Set, Sets};
use crate::base::message::QuotientText;
use crate::base::{Budget, Cause, Error, Lease, Meter, Result};

/// Each value costs as much as the outcomes do.
const MOST_VALUES: usize = 256;

/// A sum, by the level of each part.
pub(super) type Word = Vec<usize>;

/// The sums of a level that are lost, when some sets of them are won outright.
#[derive(Clone)]
struct Solution {
    lost: Set,
    /// Those of the sets that it relies on. It holds for any sets that include these, and that do not meet `lost`.
    needed: Arc<[Set]>,
}

/// All the solutions with one set of lost sums.
struct Solutions {
    lost: Set,
    sample: Sample,
    needs: Vec<Arc<[Set]>>,
}

struct Level {
    options: Vec<Word>,
    /// For a set of lost sums of the level below, the sets that a move in this level's atom turns into it.
    won: HashMap<Set, Arc<[Set]>>,
    solutions: Vec<Solutions>,
    lease: Lease,
}

pub(super) struct LostSums {
    pub sets: Sets,
    /// From level 1 on.
    levels: Vec<Level>,
    /// For the atoms up to each level, the sums with each misère value below the bound, as far as any has it.
    roots: Vec<Vec<Set>>,
    pub bound: usize,
    /// All false between uses.
    is_given: Vec<bool>,
}

impl LostSums {
    pub fn new(bound: usize, budget: &Budget) -> LostSums {
        let roots = vec![[EMPTY, ONLY_ZERO].into_iter().take(bound).collect()];
        LostSums { sets: Sets::new(budget), levels: Vec::new(), roots, bound, is_given: Vec::new() }
    }

    pub fn top(&self) -> usize {
        self.roots.len() - 1
    }

    pub fn root(&self, level: usize) -> Vec<Set> {
        self.roots[level].clone()
    }

    /// Adds a level for an atom that has an option.
    pub fn add(&mut self, options: Vec<Word>, meter: &mut Meter) -> Result<()> {
        self.keep_up_to(self.top());
        let mut lease = meter.budget.lease();
        lease.grow(options.iter().map(|word| 32 + size_of_val(&word[..])).sum())?;
        self.levels.push(Level { options, won: HashMap::default(), solutions: Vec::new(), lease });
        self.sets.add_level(meter)?;
        // The player who has no move wins.
        let mut root = vec![self.solve(self.sets.top(), &[ONLY_ZERO], meter)?.lost];
        // Beside a Nim heap, a sum is won outright if it is lost beside a smaller one.
        while root.len() < self.bound.min(MOST_VALUES + 1) {
            match self.solve(self.sets.top(), &root, meter)?.lost {
                EMPTY => break,
                lost => root.push(lost),
            }
        }
        if root.len() > MOST_VALUES {
            return Err(Error::new(Cause::Size, QuotientText::TooManyValues { most: MOST_VALUES }));
        }
        self.roots.push(root);
        Ok(())
    }

    pub fn keep_up_to(&mut self, top: usize) {
        self.sets.keep_up_to(top);
        self.levels.truncate(top);
        self.roots.truncate(top + 1);
    }

    fn solve(&mut self, level: usize, won: &[Set], meter: &mut Meter) -> Result<Solution> {
        if level == 0 {
            return Ok(Solution { lost: if won.is_empty() { ONLY_ZERO } else { EMPTY }, needed: won.into() });
        }
        if let Some(known) = self.recalled(level, won, meter)? {
            return Ok(known);
        }
        let given = won.iter().fold(Lasso::CONSTANT, |all, &set| all.with(self.sets.lasso(level, set)));
        let (mut slices, mut needed) = (Vec::<Set>::new(), Vec::<Set>::new());
        let start = loop {
            let copies = slices.len();
            let by_own_move = slices.last().map_or(Ok(Arc::default()), |&lost| self.won_by_move(level, lost, meter))?;
            let mut all: Vec<Set> = won.iter().map(|&set| self.sets.slice(level, set, copies)).collect();
            all.extend(by_own_move.iter());
            all.retain(|&set| set != EMPTY);
            all.sort_unstable();
            all.dedup();
            meter.tick(8 + all.len() + copies / 8)?;
            let below = self.solve(level - 1, &all, meter)?;
            for slice in below.needed.iter().filter(|slice| by_own_move.binary_search(slice).is_err()) {
                let has_slice = |&set: &Set| self.sets.slice(level, set, copies) == *slice;
                if !needed.iter().any(has_slice) {
                    needed.extend(won.iter().copied().find(has_slice));
                }
            }
            meter.tick(below.needed.len() * won.len() / 16)?;
            let in_phase = (given.start..copies).filter(|earlier| (copies - earlier).is_multiple_of(given.period));
            match in_phase.into_iter().find(|&earlier| slices[earlier] == below.lost) {
                Some(start) => break start,
                None => slices.push(below.lost),
            }
        };
        let solution = Solution { lost: self.sets.set(level, slices, start, meter)?, needed: needed.into() };
        self.remember(level, solution.clone()).map(|()| solution)
    }

    fn won_by_move(&mut self, level: usize, lost: Set, meter: &mut Meter) -> Result<Arc<[Set]>> {
        let own = &mut self.levels[level - 1];
        if let Some(known) = own.won.get(&lost) {
            return Ok(known.clone());
        }
        meter.tick(own.options.len())?;
        let won = own.options.iter().map(|option| self.sets.beside_all(level - 1, lost, option, meter));
        let mut won: Vec<Set> = won.collect::<Result<_>>()?;
        won.sort_unstable();
        won.dedup();
        own.lease.grow(64 + size_of_val(&won[..]))?;
        Ok(own.won.entry(lost).or_insert(won.into()).clone())
    }

    fn recalled(&mut self, level: usize, won: &[Set], meter: &mut Meter) -> Result<Option<Solution>> {
        let sample = won.iter().fold(Sample::EMPTY, |all, &set| all | self.sets.sample(level, set));
        self.is_given.resize(self.is_given.len().max(self.sets.count(level)), false);
        won.iter().for_each(|&set| self.is_given[set as usize] = true);
        let (solutions, mut tried) = (&self.levels[level - 1].solutions, 0);
        let mut candidates = Vec::new();
        for own in solutions.iter().filter(|own| (own.sample & sample).is_empty()) {
            tried += own.needs.len();
            let needed = own.needs.iter().find(|needed| needed.iter().all(|&set| self.is_given[set as usize]));
            candidates.extend(needed.map(|needed| Solution { lost: own.lost, needed: needed.clone() }));
        }
        won.iter().for_each(|&set| self.is_given[set as usize] = false);
        meter.tick(solutions.len() / 8 + tried / 2)?;
        'candidates: for candidate in candidates {
            for &set in won {
                if self.sets.meet(level, candidate.lost, set, meter)? {
                    continue 'candidates;
                }
            }
            return Ok(Some(candidate));
        }
        Ok(None)
    }

    fn remember(&mut self, level: usize, Solution { lost, needed }: Solution) -> Result<()> {
        let Level { solutions, lease, .. } = &mut self.levels[level - 1];
        lease.grow(2 * size_of::<Solutions>() + size_of_val(&needed[..]))?;
        match solutions.iter_mut().find(|own| own.lost == lost) {
            Some(own) => {
                own.needs.retain(|other| !needed.iter().all(|set| other.contains(set)));
                own.needs.push(needed);
            }
            None => solutions.push(Solutions { lost, sample: self.sets.sample(level, lost), needs: vec![needed] }),
        }
        Ok(())
    }
}
