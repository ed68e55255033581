//! Misère play by plain search. Values do not add there, so a whole sum is one position.

use std::rc::Rc;

use foldhash::HashMap;

use super::interner::{Interner, read_number, write_number};
use super::walk::{Node, Options, Space, Walk};
use crate::base::{Budget, Cause, Error, Integer, Lease, Result};
use crate::rules::{Flow, Interpreter, Part, Parts, Rules, abridged};

/// Parts with their numbers of copies, sorted, each part once.
type Sum = Vec<(Node, u64)>;

const MOST_COPIES: u64 = 1 << 32;

pub(crate) struct MisereSearch<'a> {
    space: Sums<'a>,
    walk: Walk,
}

struct Sums<'a> {
    interpreter: Interpreter<'a>,
    parts: Interner,
    sums: Interner,
    /// The distinct moves of each part.
    moves: HashMap<Node, Rc<[Sum]>>,
    scratch: Vec<u8>,
    lease: Lease,
}

impl<'a> MisereSearch<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Self {
        let (parts, sums, interpreter) =
            (Interner::new(budget), Interner::new(budget), Interpreter::new(rules, budget));
        let space =
            Sums { interpreter, parts, sums, moves: HashMap::default(), scratch: Vec::new(), lease: budget.lease() };
        MisereSearch { space, walk: Walk::new(budget) }
    }

    /// Whether the player to move loses, when the one who cannot move wins.
    pub fn is_lost<'p>(&mut self, parts: impl IntoIterator<Item = &'p Part>) -> Result<bool> {
        let space = &mut self.space;
        let mut sum = Sum::new();
        for Part { state, copies } in parts {
            sum.push((space.parts.intern_state(state.game, &state.arguments, &mut space.scratch)?, counted(copies)?));
        }
        let root = space.intern(sum)?;
        let budget = space.interpreter.meter.budget;
        Ok(self.walk.value(space, root, budget)? == 0)
    }
}

fn counted(copies: &Integer) -> Result<u64> {
    let too_many = || Error::new(Cause::Method, "this misère sum has too many parts to search");
    copies.to_u64().filter(|&copies| copies < MOST_COPIES).ok_or_else(too_many)
}

impl Sums<'_> {
    fn moves(&mut self, part: Node) -> Result<Rc<[Sum]>> {
        if let Some(moves) = self.moves.get(&part) {
            return Ok(moves.clone());
        }
        let state = self.parts.state(part);
        let mut moves = Vec::new();
        self.interpreter.moves(state.game, &state.arguments, false, |_, _, leaves| {
            let mut sum = Sum::new();
            for (game, arguments, copies) in leaves.parts() {
                sum.push((self.parts.intern_state(game, arguments, &mut self.scratch)?, counted(copies)?));
            }
            sum.sort_unstable();
            self.lease.grow(96 + 16 * sum.len())?;
            moves.push(sum);
            Ok(Flow::Next)
        })?;
        moves.sort_unstable();
        moves.dedup();
        self.lease.grow(96)?;
        Ok(self.moves.entry(part).or_insert(moves.into()).clone())
    }

    /// Parts without a move are left out, since they change nothing.
    fn intern(&mut self, mut sum: Sum) -> Result<Node> {
        sum.sort_unstable();
        let mut key = Vec::new();
        for equal in sum.chunk_by(|a, b| a.0 == b.0) {
            let copies = equal.iter().map(|part| part.1).fold(0, u64::saturating_add);
            if copies > 0 && !self.moves(equal[0].0)?.is_empty() {
                write_number(equal[0].0.into(), &mut key);
                write_number(counted(&copies.into())?, &mut key);
            }
        }
        self.sums.intern(&key)
    }

    fn sum(&self, node: Node) -> Sum {
        let mut key = self.sums.key(node);
        std::iter::from_fn(|| (!key.is_empty()).then(|| (read_number(&mut key) as Node, read_number(&mut key))))
            .collect()
    }
}

impl Space for Sums<'_> {
    fn expand(&mut self, node: Node, options: &mut Options) -> Result<Option<u64>> {
        let sum = self.sum(node);
        for (index, &(part, _)) in sum.iter().enumerate() {
            for leaves in self.moves(part)?.iter() {
                self.interpreter.meter.tick(4 * sum.len())?;
                let mut next = [&sum[..], leaves].concat();
                next[index].1 -= 1;
                options.part(self.intern(next)?, true)?;
                options.end_move()?;
            }
        }
        // With no move left the player to move has won, which any value but 0 says.
        Ok(sum.is_empty().then_some(1))
    }

    fn describe(&self, node: Node) -> String {
        let parts = self
            .sum(node)
            .into_iter()
            .map(|(part, copies)| Part { state: self.parts.state(part), copies: copies.into() });
        abridged(self.interpreter.rules.writer().parts(&Parts(parts.collect())))
    }
}
