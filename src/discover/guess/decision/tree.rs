//! The search for a cheap tree of tests that gives the right result on every lane.
//!
//! Most laws are chains, in which one side of each test has a single result: `A and B`, or `if A then x else ...`.
//! Only a test that the vocabulary calls a case may have a chain on both sides.

use std::cmp::Reverse;

use super::lanes::{LANES, Set};
use super::parts::{Leaf, Parts};
use crate::base::{Meter, Result};
use crate::rules::Value;
use crate::rules::program::Expr;

/// How many first tests of a chain are tried, how many second ones, and so on. The last test is found among all.
const WIDTHS: [usize; 4] = [6, 3, 2, 1];
const WIDTHS_IN_A_CASE: [usize; 2] = [3, 2];
/// About 160 characters.
const DEAREST_TREE: usize = 48;
/// Two cases with a test each cost more than this.
const CHEAP_CHAIN: usize = 20;
/// The cost of a test with a result.
const CHEAPEST_LINK: usize = 5;
/// Results are ruled out lane by lane at first, as most tests are rid of all within a few.
const LANES_ONE_BY_ONE: usize = 10;
const MOST_CASES: usize = 28;

pub(super) struct Tree {
    pub cost: usize,
    shape: Shape,
}

enum Shape {
    Leaf(usize),
    /// `first` is for the lanes on which the test `holds`, or else fails.
    Fork {
        test: usize,
        holds: bool,
        first: Box<Tree>,
        second: Box<Tree>,
    },
}

/// One side of a test, on which one result is right.
struct Link {
    test: usize,
    holds: bool,
    leaf: usize,
    lanes: Set,
    cost: usize,
}

pub(super) struct Grower<'a, 'm> {
    pub parts: &'a Parts,
    /// The cheapest first.
    pub leaves: &'a [Leaf],
    pub meter: &'a mut Meter<'m>,
}

/// The results that are right most often on some lanes, the cheapest first, with a bit for each.
struct Favourites {
    leaves: Vec<usize>,
    right_at: [u64; LANES],
}

impl Grower<'_, '_> {
    pub fn grow(&mut self, lanes: Set) -> Result<Option<Tree>> {
        let mut best = self.chain(lanes, &WIDTHS, DEAREST_TREE)?;
        let cases = self.parts.tests.iter().enumerate().filter(|(_, test)| test.is_case);
        for (at, test) in cases.filter(|(_, test)| lanes.is_within(&(test.holds | test.fails))).take(MOST_CASES) {
            let most = best.as_ref().map_or(DEAREST_TREE, |best| best.cost - 1);
            if most < CHEAP_CHAIN {
                break;
            }
            // The larger side is the likelier to have no chain.
            let holds = test.holds.len() <= test.fails.len();
            let (smaller, larger) = if holds { (test.holds, test.fails) } else { (test.fails, test.holds) };
            let room = most.saturating_sub(test.cost + 1);
            let Some(second) = self.chain(larger, &WIDTHS_IN_A_CASE, room)? else { continue };
            let Some(first) = self.chain(smaller, &WIDTHS_IN_A_CASE, room - second.cost)? else { continue };
            best = Some(self.fork(at, holds, first, second));
        }
        Ok(best)
    }

    fn leaf(&self, leaf: usize) -> Tree {
        Tree { cost: self.leaves[leaf].phrase.cost, shape: Shape::Leaf(leaf) }
    }

    fn fork(&self, test: usize, holds: bool, first: Tree, second: Tree) -> Tree {
        let cost = self.parts.tests[test].cost + 1 + first.cost + second.cost;
        Tree { cost, shape: Shape::Fork { test, holds, first: first.into(), second: second.into() } }
    }

    fn chain(&mut self, lanes: Set, widths: &[usize], most: usize) -> Result<Option<Tree>> {
        if let Some(leaf) = self.leaves.iter().position(|leaf| lanes.is_within(&leaf.right)) {
            return Ok(Some(self.leaf(leaf)).filter(|tree| tree.cost <= most));
        }
        if most <= CHEAPEST_LINK {
            return Ok(None);
        }
        let links = self.links(lanes, most)?;
        let last = links.windows(2).filter(|pair| pair[0].test == pair[1].test);
        let last = last.map(|pair| self.fork(pair[0].test, true, self.leaf(pair[0].leaf), self.leaf(pair[1].leaf)));
        if let Some(tree) = last.filter(|tree| tree.cost <= most).min_by_key(|tree| tree.cost) {
            return Ok(Some(tree));
        }
        let Some((&width, later)) = widths.split_first() else { return Ok(None) };
        let mut best: Option<Tree> = None;
        for link in self.most_telling(links, lanes, width) {
            let room = best.as_ref().map_or(most, |best| best.cost - 1).saturating_sub(link.cost);
            if let Some(rest) = self.chain(lanes - link.lanes, later, room)? {
                best = Some(self.fork(link.test, link.holds, self.leaf(link.leaf), rest));
            }
        }
        Ok(best)
    }

    fn favourites(&self, lanes: Set) -> Favourites {
        let mut leaves: Vec<usize> = (0..self.leaves.len()).collect();
        leaves.sort_by_cached_key(|&leaf| {
            let Leaf { phrase, right } = &self.leaves[leaf];
            (phrase.cost > 1, Reverse((*right & lanes).len()))
        });
        leaves.truncate(u64::BITS as usize);
        leaves.sort_unstable();
        let mut right_at = [0; LANES];
        for (bit, &leaf) in leaves.iter().enumerate() {
            self.leaves[leaf].right.each_shared(&lanes, |lane| {
                right_at[lane] |= 1 << bit;
                true
            });
        }
        Favourites { leaves, right_at }
    }

    /// In the order of the tests, and with the side on which a test holds first.
    fn links(&mut self, lanes: Set, most: usize) -> Result<Vec<Link>> {
        let (favourites, mut links) = (self.favourites(lanes), Vec::new());
        let tests = &self.parts.tests[..self.parts.tests.partition_point(|test| test.cost + 3 <= most)];
        self.meter.tick(3 * tests.len() + 8 * self.leaves.len())?;
        for (at, test) in tests.iter().enumerate() {
            for (side, holds) in [(&test.holds, true), (&test.fails, false)] {
                let (mut possible, mut seen) = (u64::MAX, 0);
                side.each_shared(&lanes, |lane| {
                    possible &= favourites.right_at[lane];
                    seen += 1;
                    possible != 0 && seen < LANES_ONE_BY_ONE
                });
                if seen == 0 || possible == 0 {
                    continue;
                }
                let own = *side & lanes;
                while possible != 0 {
                    let leaf = favourites.leaves[possible.trailing_zeros() as usize];
                    if own.is_within(&self.leaves[leaf].right) {
                        if lanes.is_within(&(test.holds | test.fails)) {
                            let cost = test.cost + 1 + self.leaves[leaf].phrase.cost;
                            links.push(Link { test: at, holds, leaf, lanes: own, cost });
                        }
                        break;
                    }
                    possible &= possible - 1;
                }
            }
        }
        self.meter.tick(4 * links.len())?;
        Ok(links)
    }

    /// A link tells much if it is cheap, settles many lanes, and leaves few on which its result is right.
    fn most_telling(&self, mut links: Vec<Link>, lanes: Set, count: usize) -> Vec<Link> {
        links.sort_by_cached_key(|link| {
            let (settled, right) = (link.lanes.len(), (self.leaves[link.leaf].right & lanes).len());
            Reverse(((settled * settled) << 16) / (right * (link.cost + CHEAPEST_LINK)))
        });
        let mut chosen: Vec<Link> = Vec::new();
        for link in links {
            if chosen.len() < count && !chosen.iter().any(|other| link.lanes.is_within(&other.lanes)) {
                chosen.push(link);
            }
        }
        chosen
    }

    pub fn expression(&self, tree: &Tree) -> Expr {
        let (test, holds, first, second) = match &tree.shape {
            Shape::Leaf(leaf) => return self.leaves[*leaf].phrase.expr.clone(),
            Shape::Fork { test, holds, first, second } => (*test, *holds, first, second),
        };
        let (first, second) = (self.expression(first), self.expression(second));
        // Either way round, one result that is a truth value makes an `and` or an `or`.
        if first.constant() == Some(&Value::Bool(false)) || second.constant() == Some(&Value::Bool(true)) {
            self.parts.condition(test, !holds).choosing(second, first)
        } else {
            self.parts.condition(test, holds).choosing(first, second)
        }
    }
}
