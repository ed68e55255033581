//! Sets of sums, as decision diagrams.
//!
//! Level k has one atom, and its sets hold sums of the atoms of the levels 1 to k. Such a set is a sequence of sets of
//! the level below: for 0, 1, 2, ... copies of the atom, what the rest of the sum may be. The sequence ends in a cycle.
//! Equal sets are one node, so the sets that play leads to are the elements of the quotient.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::base::{Bits, Budget, Lease, Meter, Result, Rng, shorten_repeating};

/// It means something only with its level.
pub(super) type Set = u32;

pub(super) const EMPTY: Set = 0;
/// The set that holds only the sum without parts.
pub(super) const ONLY_ZERO: Set = 1;
const UNKNOWN: Set = Set::MAX;

/// Which of some random sums a set holds. Most sets that meet are told by these.
pub(super) type Sample = Bits<4>;
/// The random sums have fewer copies of an atom than this.
const SAMPLED_COPIES: usize = 4;

/// A sequence that ends in a cycle.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lasso {
    pub start: usize,
    pub period: usize,
}

impl Lasso {
    pub const CONSTANT: Lasso = Lasso { start: 0, period: 1 };

    pub fn end(self) -> usize {
        self.start.saturating_add(self.period)
    }

    /// The lasso of the pairs of two sequences.
    pub fn with(self, other: Lasso) -> Lasso {
        let multiples = (1..=other.period).map(|times| self.period.saturating_mul(times));
        let period = multiples.into_iter().find(|period| period % other.period == 0).unwrap_or(usize::MAX);
        Lasso { start: self.start.max(other.start), period }
    }
}

#[derive(Clone, Copy)]
struct Node {
    first_slice: usize,
    lasso: Lasso,
    sample: Sample,
}

struct Level {
    nodes: Vec<Node>,
    slices: Vec<Set>,
    index: HashTable<Set>,
    /// For each node and each level up to its own, the result of [`Sets::beside`].
    beside: Vec<Set>,
    meetings: HashMap<[Set; 2], bool>,
    /// For each number of copies, the random sums that have so many of this level's atom.
    sampled: [Sample; SAMPLED_COPIES],
    lease: Lease,
}

pub(super) struct Sets {
    levels: Vec<Level>,
}

impl Level {
    fn new(nodes: Vec<Node>, sampled: [Sample; SAMPLED_COPIES], budget: &Budget) -> Level {
        let (slices, index, beside, meetings) = Default::default();
        Level { nodes, slices, index, beside, meetings, sampled, lease: budget.lease() }
    }

    fn slices_of(&self, set: Set) -> &[Set] {
        let node = &self.nodes[set as usize];
        &self.slices[node.first_slice..][..node.lasso.end()]
    }
}

impl Sets {
    /// With level 0 alone, which has no atom.
    pub fn new(budget: &Budget) -> Sets {
        let nodes =
            [Sample::EMPTY, !Sample::EMPTY].map(|sample| Node { first_slice: 0, lasso: Lasso::CONSTANT, sample });
        Sets { levels: vec![Level::new(nodes.into(), [Sample::EMPTY; SAMPLED_COPIES], budget)] }
    }

    pub fn top(&self) -> usize {
        self.levels.len() - 1
    }

    pub fn add_level(&mut self, meter: &mut Meter) -> Result<()> {
        let (level, mut sampled) = (self.levels.len(), [Sample::EMPTY; SAMPLED_COPIES]);
        let mut random = Rng::with_seed(level as u64);
        for sum in 0..Sample::CAPACITY {
            // Large sums are all much alike, so a later atom is in fewer of them.
            let odds = if level <= 4 { 1 } else { 2 + level * (1 + sum % 4) / 2 };
            let copies = if random.usize(..odds) == 0 { random.usize(..SAMPLED_COPIES) } else { 0 };
            sampled[copies] |= Sample::only(sum);
        }
        self.levels.push(Level::new(Vec::new(), sampled, meter.budget));
        self.set(level, vec![EMPTY], 0, meter)?;
        self.set(level, vec![ONLY_ZERO, EMPTY], 1, meter).map(drop)
    }

    pub fn keep_up_to(&mut self, top: usize) {
        self.levels.truncate(top + 1);
    }

    /// How many sets the fullest level has, beside the two that every level starts with.
    pub fn width(&self) -> usize {
        self.levels.iter().map(|level| level.nodes.len().saturating_sub(2)).max().unwrap_or(0)
    }

    pub fn count(&self, level: usize) -> usize {
        self.levels[level].nodes.len()
    }

    pub fn lasso(&self, level: usize, set: Set) -> Lasso {
        self.levels[level].nodes[set as usize].lasso
    }

    pub fn sample(&self, level: usize, set: Set) -> Sample {
        self.levels[level].nodes[set as usize].sample
    }

    /// The sums of the level below that the set holds with so many copies of its level's atom.
    #[inline]
    pub fn slice(&self, level: usize, set: Set, copies: usize) -> Set {
        let level = &self.levels[level];
        let Node { first_slice, lasso: Lasso { start, period }, .. } = level.nodes[set as usize];
        level.slices[first_slice + if copies < start + period { copies } else { start + (copies - start) % period }]
    }

    pub fn holds_zero(&self, level: usize, set: Set) -> bool {
        (1..=level).rev().fold(set, |set, level| self.slice(level, set, 0)) == ONLY_ZERO
    }

    /// The set with these slices, of which those from `start` on repeat.
    pub fn set(&mut self, level: usize, mut slices: Vec<Set>, start: usize, meter: &mut Meter) -> Result<Set> {
        meter.tick(5 + slices.len() / 2)?;
        let start = shorten_repeating(&mut slices, start);
        let (own, lasso) = (&self.levels[level], Lasso { start, period: slices.len() - start });
        let hash = |slices: &[Set]| FixedState::default().hash_one(slices);
        let is_same = |&set: &Set| own.nodes[set as usize].lasso == lasso && own.slices_of(set) == slices;
        if let Some(&known) = own.index.find(hash(&slices), is_same) {
            return Ok(known);
        }
        meter.tick(8 + level / 16)?;
        let own = &mut self.levels[level];
        own.lease.grow(2 * (size_of::<Node>() + size_of::<Set>() * (2 + slices.len() + level)))?;
        let set = own.nodes.len() as Set;
        own.nodes.push(Node { first_slice: own.slices.len(), lasso, sample: Sample::EMPTY });
        own.slices.extend(&slices);
        own.beside.resize(own.beside.len() + level, UNKNOWN);
        let mut index = std::mem::take(&mut own.index);
        index.insert_unique(hash(&slices), set, |&set| hash(own.slices_of(set)));
        own.index = index;
        for copies in 0..SAMPLED_COPIES {
            let held = self.sample(level - 1, self.slice(level, set, copies)) & self.levels[level].sampled[copies];
            self.levels[level].nodes[set as usize].sample |= held;
        }
        Ok(set)
    }

    /// The sums that the set holds once the atom of the level `added` is put beside them.
    #[inline]
    pub fn beside(&mut self, level: usize, set: Set, added: usize, meter: &mut Meter) -> Result<Set> {
        match self.levels[level].beside[set as usize * level + added - 1] {
            UNKNOWN => self.first_beside(level, set, added, meter),
            known => Ok(known),
        }
    }

    fn first_beside(&mut self, level: usize, set: Set, added: usize, meter: &mut Meter) -> Result<Set> {
        let (lasso, mut slices) = (self.lasso(level, set), Vec::new());
        for copies in 0..lasso.end() {
            slices.push(match added == level {
                true => self.slice(level, set, copies + 1),
                false => self.beside(level - 1, self.slice(level, set, copies), added, meter)?,
            });
        }
        let result = self.set(level, slices, lasso.start, meter)?;
        self.levels[level].beside[set as usize * level + added - 1] = result;
        Ok(result)
    }

    /// The same for the atoms of several levels.
    pub fn beside_all(&mut self, level: usize, set: Set, added: &[usize], meter: &mut Meter) -> Result<Set> {
        added.iter().try_fold(set, |set, &added| self.beside(level, set, added, meter))
    }

    /// Whether two sets share a sum.
    pub fn meet(&mut self, level: usize, a: Set, b: Set, meter: &mut Meter) -> Result<bool> {
        if a == EMPTY || b == EMPTY || a == b || !(self.sample(level, a) & self.sample(level, b)).is_empty() {
            return Ok(a != EMPTY && b != EMPTY);
        }
        let pair = [a.min(b), a.max(b)];
        meter.tick(1)?;
        if let Some(&known) = self.levels[level].meetings.get(&pair) {
            return Ok(known);
        }
        let (end, mut copies) = (self.lasso(level, a).with(self.lasso(level, b)).end(), 0);
        while copies < end
            && !self.meet(level - 1, self.slice(level, a, copies), self.slice(level, b, copies), meter)?
        {
            meter.tick(1)?;
            copies += 1;
        }
        self.levels[level].lease.grow(32)?;
        self.levels[level].meetings.insert(pair, copies < end);
        Ok(copies < end)
    }
}
