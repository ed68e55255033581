//! The cheapest guess that fits all examples: one part of the bank, or a few cases that are peeled off in turn.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;

use super::bank::{Atom, Bank, Match};
use super::sets::Set;
use super::syntax::{Condition, Guess, Test};
use super::vocabulary::Cost;
use crate::base::{Meter, Result};
use crate::law::About;

/// `a or b` costs this beside its parts, and `if a then b else c` one more.
const COST_OF_A_CASE: Cost = 2;
/// How many cases are followed up at each depth. A law has one case more than this has entries.
const BREADTHS: [usize; 3] = [40, 6, 3];
/// A case whose answer is not a constant is opened by one of so many cheapest tests, at each depth.
const GUARDS: [usize; 3] = [160, 24, 0];
/// Two tests that must agree are found among so many cheapest ones.
const PAIRED_ATOMS: usize = 6000;
/// Looking at a set that fails at once is a fraction of a step.
const SETS_PER_STEP: usize = 6;

#[derive(Clone)]
pub(super) struct Fit {
    pub guess: Guess,
    pub cost: Cost,
}

/// A guess without cases, and the examples on which it is right.
struct Leaf {
    source: Source,
    cost: Cost,
    right: Set,
}

#[derive(Clone, Copy)]
enum Source {
    Constant(bool),
    Atom { index: usize, is_negated: bool },
    Match(usize),
}

/// A case that settles some examples.
struct Peel {
    guard: Condition,
    then: Fit,
    cost: Cost,
    settled: Set,
}

pub(super) struct Fitter<'b> {
    bank: &'b Bank<'b>,
    about: About,
    lost: Set,
    /// In order of cost, the constants first.
    leaves: Vec<Leaf>,
    constants: usize,
}

fn condition(atom: &Atom, is_negated: bool) -> Condition {
    Condition { test: atom.test.clone(), is_negated }
}

fn passing(atom: &Atom, is_negated: bool) -> Set {
    if is_negated { !(atom.holds | atom.undefined) } else { atom.holds }
}

impl<'b> Fitter<'b> {
    pub fn new(bank: &'b Bank<'b>, about: About, lost: Set) -> Fitter<'b> {
        let mut leaves = Vec::new();
        let constants = match about {
            About::Values => {
                let leaf = |(index, own): (usize, &Match)| Leaf {
                    source: Source::Match(index),
                    cost: own.cost,
                    right: own.examples,
                };
                leaves.extend(bank.matches.iter().enumerate().map(leaf));
                leaves.iter().take_while(|leaf| leaf.cost <= 1).count()
            }
            About::Outcomes => {
                leaves.push(Leaf { source: Source::Constant(true), cost: 0, right: lost });
                leaves.push(Leaf { source: Source::Constant(false), cost: 0, right: !lost });
                for (index, atom) in bank.atoms.iter().enumerate() {
                    leaves.extend([false, true].map(|is_negated| Leaf {
                        source: Source::Atom { index, is_negated },
                        cost: atom.cost,
                        right: !(passing(atom, is_negated) ^ lost) & !atom.undefined,
                    }));
                }
                2
            }
        };
        Fitter { bank, about, lost, leaves, constants }
    }

    /// The cheapest that is found below this cost.
    pub fn fit(&self, bound: Cost, meter: &mut Meter) -> Result<Option<Fit>> {
        self.on(Set::ALL, bound, 0, meter)
    }

    fn on(&self, open: Set, bound: Cost, depth: usize, meter: &mut Meter) -> Result<Option<Fit>> {
        let mut best = self.leaf_on(open, bound, meter)?;
        let below = |best: &Option<Fit>| best.as_ref().map_or(bound, |fit| fit.cost);
        if self.about == About::Outcomes && depth < BREADTHS.len() {
            best = self.pair_on(open, below(&best), meter)?.or(best);
        }
        let Some(&breadth) = BREADTHS.get(depth) else { return Ok(best) };
        let peels = self.peels(open, below(&best), depth, meter)?;
        // Any case may leave a rest that needs no more cases. Only the most promising are followed further.
        for (peels, depth) in [(&peels[..], BREADTHS.len()), (&peels[..breadth.min(peels.len())], depth + 1)] {
            for peel in peels.iter().take(8 * breadth) {
                let Some(spare) = below(&best).checked_sub(peel.cost).filter(|&spare| spare > 0) else { continue };
                if let Some(rest) = self.on(open & !peel.settled, spare, depth, meter)? {
                    let guess =
                        Guess::Cases(peel.guard.clone(), Arc::new(peel.then.guess.clone()), Arc::new(rest.guess));
                    best = Some(Fit { guess, cost: peel.cost + rest.cost });
                }
            }
        }
        Ok(best)
    }

    fn leaf_on(&self, open: Set, bound: Cost, meter: &mut Meter) -> Result<Option<Fit>> {
        let cheap = &self.leaves[..self.leaves.partition_point(|leaf| leaf.cost < bound)];
        let found = cheap.iter().position(|leaf| open.is_within(&leaf.right));
        meter.tick(1 + found.unwrap_or(cheap.len()) / SETS_PER_STEP)?;
        Ok(found.map(|index| self.fit_of(&cheap[index])))
    }

    fn fit_of(&self, leaf: &Leaf) -> Fit {
        let guess = match leaf.source {
            Source::Constant(is_lost) => Guess::IsLost(is_lost),
            Source::Atom { index, is_negated } => Guess::LostIf(condition(&self.bank.atoms[index], is_negated)),
            Source::Match(index) => Guess::Value(self.bank.matches[index].term.clone()),
        };
        Fit { guess, cost: leaf.cost }
    }

    /// Two tests that agree exactly at the lost positions. Each looks the other up.
    fn pair_on(&self, open: Set, bound: Cost, meter: &mut Meter) -> Result<Option<Fit>> {
        let Some(first) = open.first() else { return Ok(None) };
        let up_to_complement = |set: Set| if set.contains(first) { set & open } else { !set & open };
        let (mut earlier, mut best): (HashMap<Set, &Atom>, Option<Fit>) = Default::default();
        for atom in self.bank.atoms.iter().take(PAIRED_ATOMS).filter(|atom| atom.undefined.avoids(&open)) {
            let below = best.as_ref().map_or(bound, |fit| fit.cost);
            // No test costs less than 2.
            if atom.cost + 2 + COST_OF_A_CASE >= below {
                break;
            }
            meter.tick(4)?;
            if let Some(other) = earlier.get(&up_to_complement(atom.holds ^ self.lost))
                && atom.cost + other.cost + COST_OF_A_CASE < below
            {
                let is_negated =
                    (atom.holds.contains(first) == other.holds.contains(first)) != self.lost.contains(first);
                let test = Arc::new(Test::Agree(condition(atom, false), condition(other, is_negated)));
                let guess = Guess::LostIf(Condition { test, is_negated: false });
                best = Some(Fit { guess, cost: atom.cost + other.cost + COST_OF_A_CASE });
            }
            earlier.entry(up_to_complement(atom.holds)).or_insert(atom);
        }
        Ok(best)
    }

    /// The cases that settle some of the open examples and not all, the most promising first.
    fn peels(&self, open: Set, bound: Cost, depth: usize, meter: &mut Meter) -> Result<Vec<Peel>> {
        let (mut peels, mut cheapest) = (Vec::new(), HashMap::<Set, Cost>::default());
        let atoms = &self.bank.atoms[..self.bank.atoms.partition_point(|atom| atom.cost + COST_OF_A_CASE + 2 < bound)];
        meter.tick(2 * atoms.len() / SETS_PER_STEP)?;
        let mut guards = 0;
        for atom in atoms.iter().filter(|atom| atom.undefined.avoids(&open)) {
            guards += 1;
            for is_negated in [false, true] {
                let settled = passing(atom, is_negated) & open;
                let constant = self.leaves[..self.constants].iter().find(|leaf| settled.is_within(&leaf.right));
                if constant.is_none() && guards > GUARDS[depth] || settled.is_empty() || settled == open {
                    continue;
                }
                let (then, extra) = match constant {
                    Some(leaf) => (Some(self.fit_of(leaf)), 0),
                    None => (self.leaf_on(settled, self.worth(settled, bound - atom.cost), meter)?, 1),
                };
                let Some(then) = then else { continue };
                let cost = atom.cost + then.cost + COST_OF_A_CASE + extra;
                match cheapest.entry(settled) {
                    Entry::Occupied(known) if *known.get() <= cost => continue,
                    entry => *entry.or_default() = cost,
                }
                meter.tick(8)?;
                peels.push(Peel { guard: condition(atom, is_negated), then, cost, settled });
            }
        }
        Ok(most_promising_first(peels))
    }

    /// The cost below which a leaf says something of so few examples, and is no accident among all that are tried.
    fn worth(&self, settled: Set, bound: Cost) -> Cost {
        bound.min(3 + settled.len() / 4)
    }
}

/// By turns, the case that settles most for its cost and the cheapest one, which may be a small exception.
fn most_promising_first(mut peels: Vec<Peel>) -> Vec<Peel> {
    peels.sort_by_cached_key(|peel| std::cmp::Reverse(peel.settled.len() * 1024 / (peel.cost + 8)));
    let mut by_cost: Vec<usize> = (0..peels.len()).collect();
    by_cost.sort_by_key(|&index| peels[index].cost);
    let mut waiting: Vec<Option<Peel>> = peels.into_iter().map(Some).collect();
    let order = (0..waiting.len()).flat_map(|rank| [Some(rank), (rank % 2 == 1).then(|| by_cost[rank / 2])]).flatten();
    order.collect::<Vec<_>>().into_iter().filter_map(|index| waiting[index].take()).collect()
}
