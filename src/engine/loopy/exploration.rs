//! The arena of all the sums that play reaches from some positions of a rule.

use std::sync::Arc;

use super::{Analysis, Arena};
use crate::base::message::EngineText;
use crate::base::{Budget, Cause, Error, Integer, Result};
use crate::engine::search::Node;
use crate::engine::search::{Interner, read_number, write_number};
use crate::rules::program::GameId;
use crate::rules::{Flow, Interpreter, Looping, Part, Parts, Rules, Value, Writer, abridged};

/// Parts with their numbers of copies.
type CountedParts = Vec<(Node, u64)>;

/// What a node with several parts has as its options.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grouping {
    /// The moves in each part, but for those that hand over an instant win.
    Sums,
    /// The moves in each part; or only the end of play, where a move wins at once.
    PlayedOut,
    /// The parts themselves.
    Apart,
}

/// How the explored positions are played.
#[derive(Clone, Copy)]
pub(crate) struct Convention {
    pub grouping: Grouping,
    pub is_misere: bool,
}

impl Convention {
    pub const NORMAL_SUMS: Convention = Convention { grouping: Grouping::Sums, is_misere: false };
}

pub(crate) struct Exploration<'a> {
    pub analysis: Analysis,
    pub roots: Vec<Node>,
    parts: PartList<'a>,
    sums: Interner,
}

struct PartList<'a> {
    interner: Interner,
    /// Whether each part has a move, where that was asked.
    are_alive: Vec<Option<bool>>,
    interpreter: Interpreter<'a>,
    scratch: Vec<u8>,
}

impl<'a> PartList<'a> {
    fn numbered<'p>(
        &mut self,
        parts: impl Iterator<Item = (GameId, &'p [Value], &'p Integer)>,
        sum: &mut CountedParts,
    ) -> Result<()> {
        for (game, arguments, copies) in parts {
            let too_many = || Error::new(Cause::Method, EngineText::TooManyParts);
            let copies = copies.to_u64().filter(|&copies| copies < 1 << 32).ok_or_else(too_many)?;
            sum.push((self.interner.intern_state(game, arguments, &mut self.scratch)?, copies));
        }
        Ok(())
    }

    fn wins_at_once(&mut self, part: Node) -> Result<bool> {
        Ok(self.interpreter.admits_instant && self.interpreter.wins_at_once(&self.interner.state(part))?)
    }

    fn is_alive(&mut self, part: Node) -> Result<bool> {
        self.are_alive.resize(self.interner.len(), None);
        if self.are_alive[part as usize].is_none() {
            let is_alive = self.wins_at_once(part)? || self.interpreter.has_move(&self.interner.state(part))?;
            self.are_alive[part as usize] = Some(is_alive);
        }
        Ok(self.are_alive[part as usize] == Some(true))
    }

    /// Parts without a move are left out of a larger sum, or they could pile up for ever.
    fn key(&mut self, sum: &mut CountedParts) -> Result<&[u8]> {
        sum.retain(|part| part.1 > 0);
        sum.sort_unstable();
        self.scratch.clear();
        for equal in sum.chunk_by(|a, b| a.0 == b.0) {
            if matches!(sum[..], [(_, 1)]) || self.is_alive(equal[0].0)? {
                write_number(equal[0].0.into(), &mut self.scratch);
                write_number(equal.iter().map(|part| part.1).fold(0, u64::saturating_add), &mut self.scratch);
            }
        }
        Ok(&self.scratch)
    }

    fn key_of(&mut self, parts: &Parts) -> Result<&[u8]> {
        let mut sum = CountedParts::new();
        self.numbered(parts.items(), &mut sum)?;
        self.key(&mut sum)
    }
}

fn decoded(mut key: &[u8]) -> CountedParts {
    std::iter::from_fn(|| (!key.is_empty()).then(|| (read_number(&mut key) as Node, read_number(&mut key)))).collect()
}

impl<'a> Exploration<'a> {
    pub fn new(
        rules: &'a Rules,
        roots: &[Parts],
        Convention { grouping, is_misere }: Convention,
        budget: &'a Budget,
    ) -> Result<Exploration<'a>> {
        let [mut mover, interpreter] = [(); 2].map(|()| {
            let mut interpreter = Interpreter::new(rules, budget);
            interpreter.admits_instant = grouping == Grouping::PlayedOut;
            interpreter
        });
        let mut parts =
            PartList { interner: Interner::new(budget), are_alive: Vec::new(), interpreter, scratch: Vec::new() };
        let (mut sums, mut next) = (Interner::new(budget), CountedParts::new());
        let roots = roots.iter().map(|root| sums.intern(parts.key_of(root)?)).collect::<Result<_>>()?;
        let arena = Arena::explore(&mut sums, budget, |sums, node, options| {
            let sum = decoded(sums.key(node));
            if sum.iter().try_fold(false, |found, part| Ok(found || parts.wins_at_once(part.0)?))? {
                return sums.intern(&[]).map(|end| options.push(end));
            }
            for (at, &(part, _)) in sum.iter().enumerate() {
                if grouping == Grouping::Apart && !matches!(sum[..], [(_, 1)]) {
                    options.push(sums.intern(parts.key(&mut vec![(part, 1)])?)?);
                    continue;
                }
                let state = parts.interner.state(part);
                mover.moves(state.game, &state.arguments, Looping::ToTheEnd, |mover, _, leaves| {
                    mover.meter.tick(4 * sum.len())?;
                    next.clone_from(&sum);
                    next[at].1 -= 1;
                    parts.numbered(leaves.parts(), &mut next)?;
                    options.push(sums.intern(parts.key(&mut next)?)?);
                    budget.fits(4 * options.len()).map(|()| Flow::Next)
                })?;
            }
            Ok(())
        })?;
        Ok(Exploration { analysis: Analysis::new(Arc::new(arena), is_misere, budget)?, roots, parts, sums })
    }

    /// The node of a sum that play reaches.
    pub fn node(&mut self, parts: &Parts) -> Result<Option<Node>> {
        Ok(self.sums.get(self.parts.key_of(parts)?))
    }

    pub fn describe(&self, node: Node) -> String {
        abridged(self.text(node, self.parts.interpreter.rules.writer()))
    }

    pub fn text(&self, node: Node, writer: Writer) -> String {
        let part = |(part, copies): (Node, u64)| Part { state: self.parts.interner.state(part), copies: copies.into() };
        writer.parts(&Parts(decoded(self.sums.key(node)).into_iter().map(part).collect()))
    }

    /// The nodes must be grouped apart.
    pub fn suspense(&mut self) -> Result<Vec<u32>> {
        self.analysis.suspense(|node| !matches!(decoded(self.sums.key(node))[..], [(_, 1)]))
    }
}
