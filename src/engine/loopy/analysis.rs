//! Who wins with tokens on an arena, and which moves keep that.

use std::sync::Arc;

use super::Arena;
use super::components::Components;
use super::lengths::{self, ENDLESS};
use super::values::{self, Generalised, INFINITE, Ordinary};
use crate::answer::Worth;
use crate::base::{Budget, Integer, Lease, Result, Winner};
use crate::engine::search::Node;

/// A smaller arena is reversed so quickly that waking a thread gains nothing.
const MOVES_FOR_TWO_THREADS: usize = 1 << 20;

/// An arena with what is known of it. Each part of that is worked out when it is first needed.
pub(crate) struct Analysis {
    pub arena: Arc<Arena>,
    is_misere: bool,
    components: Components,
    ordinary: Vec<Ordinary>,
    reversed: Option<Arena>,
    lengths: Option<Vec<u32>>,
    generalised: Option<Generalised>,
    lease: Lease,
}

/// A sum in normal play: some tokens, and other parts in which every play ends.
pub(crate) struct Standing {
    /// Of all the finite values.
    xor: Integer,
    /// Up to three of the tokens with infinite values, each with the finite values of its options.
    infinite: Vec<(Node, Vec<u32>)>,
    /// The least change of a counter among the winning moves that lower a value.
    best_change: Option<i64>,
}

impl Analysis {
    pub fn new(arena: Arc<Arena>, is_misere: bool, budget: &Budget) -> Result<Analysis> {
        let mut lease = budget.lease();
        let mut forwards = || {
            let components = Components::new(&arena, &mut lease, budget)?;
            values::ordinary(&arena, &components.order, is_misere, &mut lease, budget).map(|known| (components, known))
        };
        // Only cycles need the reversed arena, but a second thread makes it at no cost in time.
        let (forwards, reversed) = if arena.moves() > MOVES_FOR_TWO_THREADS && budget.threads() > 1 {
            budget.both(forwards, || arena.reversed(budget).ok())
        } else {
            (forwards(), None)
        };
        let (components, ordinary) = forwards?;
        Ok(Analysis { arena, is_misere, components, ordinary, reversed, lengths: None, generalised: None, lease })
    }

    pub fn reaches_cycle(&self, node: Node) -> bool {
        self.ordinary[node as usize].value == INFINITE
    }

    /// Whether no play leads back after this move.
    pub fn is_one_way(&self, from: Node, to: Node) -> bool {
        self.components.marks[from as usize] != self.components.marks[to as usize]
    }

    /// Nodes of which each moves to the next and the last to the first, from a node that reaches a cycle.
    pub fn cycle_from(&self, node: Node) -> Vec<Node> {
        let (mut path, mut next) = (indexmap::IndexSet::new(), Some(node));
        while let Some(node) = next {
            if let (start, false) = path.insert_full(node) {
                return path.into_iter().skip(start).collect();
            }
            next = self.arena.options(node).iter().copied().find(|&option| self.reaches_cycle(option));
        }
        Vec::new()
    }

    fn backwards<T>(&mut self, budget: &Budget, work: impl FnOnce([&Arena; 2], &mut Lease) -> Result<T>) -> Result<T> {
        let reversed = self.reversed.take().map_or_else(|| self.arena.reversed(budget), Ok)?;
        work([&self.arena, self.reversed.insert(reversed)], &mut self.lease)
    }

    /// Who wins with one token, and in how many moves.
    pub fn alone(&mut self, node: Node, budget: &Budget) -> Result<(Winner, Option<u64>)> {
        if self.lengths.is_none() && self.reaches_cycle(node) {
            let is_misere = self.is_misere;
            self.lengths =
                Some(self.backwards(budget, |both, lease| lengths::remoteness(both, is_misere, lease, budget))?);
        }
        Ok(match self.length(node) {
            ENDLESS => (Winner::Draw, None),
            length => (Winner::of(lengths::is_lost(length, self.is_misere)), Some(length.into())),
        })
    }

    fn length(&self, node: Node) -> u32 {
        self.lengths.as_ref().map_or(self.ordinary[node as usize].length, |lengths| lengths[node as usize])
    }

    /// After [`Analysis::alone`]: whether a move keeps a draw, or wins and comes nearer to the end.
    pub fn is_good_alone(&self, from: Node, to: Node) -> bool {
        match (self.length(from), self.length(to)) {
            (before, ENDLESS) => before == ENDLESS,
            (before, after) => lengths::is_lost(after, self.is_misere) && (after < before || self.is_one_way(from, to)),
        }
    }

    /// For play in every part: how long each node lasts, if it reaches no cycle.
    pub fn suspense(&mut self, is_sum: impl Fn(Node) -> bool) -> Result<Vec<u32>> {
        self.lease.grow(4 * self.arena.len())?;
        Ok(lengths::suspense(&self.arena, &self.components.order, self.is_misere, is_sum))
    }

    pub fn winner_after(&self, length: u32) -> Winner {
        Winner::of(lengths::is_lost(length, self.is_misere))
    }

    fn value(&self, node: Node) -> u32 {
        self.generalised.as_ref().map_or(self.ordinary[node as usize].value, |known| known.values[node as usize])
    }

    fn exits(&self, node: Node) -> Vec<u32> {
        let options = self.arena.options(node).iter().map(|&option| self.value(option));
        let mut exits: Vec<u32> = options.filter(|&value| value != INFINITE).collect();
        exits.sort_unstable();
        exits.dedup();
        exits
    }

    /// Each token comes with its number of copies. `others` is the value of the other parts.
    pub fn standing(&mut self, tokens: &[(Node, Integer)], others: Integer, budget: &Budget) -> Result<Standing> {
        if self.generalised.is_none() && tokens.iter().any(|token| self.reaches_cycle(token.0)) {
            self.generalised = Some(self.backwards(budget, |both, lease| Generalised::new(both, lease, budget))?);
        }
        let mut standing = Standing { xor: others, infinite: Vec::new(), best_change: None };
        for (node, copies) in tokens {
            match self.value(*node) {
                INFINITE => (0..copies.clamped(3 - standing.infinite.len()))
                    .for_each(|_| standing.infinite.push((*node, self.exits(*node)))),
                value if copies.is_odd() => standing.xor = &standing.xor ^ i64::from(value),
                _ => {}
            }
        }
        if self.generalised.is_some() {
            let nodes: foldhash::HashSet<Node> = tokens.iter().map(|token| token.0).collect();
            let moves = nodes.iter().flat_map(|&from| self.arena.options(from).iter().map(move |&to| (from, to)));
            let winning = moves.filter(|&(from, to)| self.winner_after_move(&standing, from, to) == Winner::Second);
            standing.best_change = winning.filter_map(|(from, to)| self.change(from, to)).min();
        }
        Ok(standing)
    }

    /// What a move adds to the sum of the counters, if it lowers a value.
    fn change(&self, from: Node, to: Node) -> Option<i64> {
        let counters = &self.generalised.as_ref().filter(|_| self.value(to) < self.value(from))?.counters;
        Some(i64::from(counters[to as usize]) - i64::from(counters[from as usize]))
    }

    /// Who wins once a token has moved, where the opponent is then the first player.
    pub fn winner_after_move(&self, standing: &Standing, from: Node, to: Node) -> Winner {
        let finite = |node| i64::from(Some(self.value(node)).filter(|&value| value != INFINITE).unwrap_or(0));
        let xor = &standing.xor ^ finite(from) ^ finite(to);
        let moved = standing.infinite.iter().position(|token| token.0 == from);
        let moved = moved.or((self.value(from) == INFINITE).then_some(0));
        let staying = standing.infinite.iter().enumerate().filter(|(at, _)| Some(*at) != moved);
        let new = (self.value(to) == INFINITE).then(|| self.exits(to));
        winner(&xor, staying.map(|(_, token)| &token.1).chain(&new))
    }

    /// Whether a move keeps a draw, or wins in such a way that any series of such moves ends the game: it cannot be
    /// undone, or no other winning move leaves lower counters.
    pub fn is_good(&self, standing: &Standing, from: Node, to: Node) -> bool {
        match self.winner_after_move(standing, from, to) {
            Winner::Second => {
                self.is_one_way(from, to) || self.change(from, to).is_some_and(|own| Some(own) == standing.best_change)
            }
            after => after == Winner::Draw && standing.winner() == Winner::Draw,
        }
    }
}

fn winner<'e>(xor: &Integer, mut infinite: impl Iterator<Item = &'e Vec<u32>>) -> Winner {
    match (infinite.next(), infinite.next()) {
        (None, _) => Winner::of(xor.is_zero()),
        (Some(exits), None) if exits.binary_search_by(|&exit| Integer::from(exit).cmp(xor)).is_ok() => Winner::First,
        _ => Winner::Draw,
    }
}

impl Standing {
    pub fn winner(&self) -> Winner {
        self.winner_with(&Integer::ZERO)
    }

    /// Who wins after the value of another part is changed by this xor.
    pub fn winner_with(&self, change: &Integer) -> Winner {
        winner(&(&self.xor ^ change), self.infinite.iter().map(|token| &token.1))
    }

    pub fn worth(&self) -> Worth {
        let mut exits: Vec<Integer> = match &self.infinite[..] {
            [] => return Worth::Finite(self.xor.clone()),
            [(_, exits)] => exits.iter().map(|&exit| &self.xor ^ i64::from(exit)).collect(),
            _ => Vec::new(),
        };
        exits.sort_unstable();
        Worth::Infinite(exits)
    }
}
