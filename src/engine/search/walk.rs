//! Depth-first evaluation of any game whose positions are numbered, on a stack of its own.

use crate::base::message::EngineText;
use crate::base::{Budget, Cause, Error, Lease, Meter, Mex, Result, unit};

pub(crate) type Node = u32;

/// An entry of [`Options`] is a node with these flags.
const ENDS_MOVE: u32 = 1 << 31;
const CANCELS: u32 = 1 << 30;
const NODE_BITS: u32 = CANCELS - 1;
/// The entry of a move that leaves nothing.
const NOTHING: Node = NODE_BITS;

const UNSEEN: u64 = u64::MAX;
const OPEN: u64 = u64::MAX - 1;
/// Once this many entries wait on the stack, a new position's options are listed again later and not kept.
const MOST_WAITING: usize = 1 << 22;

#[inline]
pub(crate) fn check_node(node: usize) -> Result<()> {
    if node < NOTHING as usize { Ok(()) } else { Err(Error::new(Cause::Size, EngineText::TooManyPositions)) }
}

/// The numbered positions of a game.
pub(crate) trait Space {
    /// Lists a position's moves, or returns its value if that is known some other way.
    fn expand(&mut self, node: Node, options: &mut Options) -> Result<Option<u64>>;

    fn describe(&self, node: Node) -> String;
}

/// The moves of all open positions, end to end.
pub(crate) struct Options {
    entries: Vec<u32>,
    move_start: usize,
    lease: Lease,
}

impl Options {
    /// A part of the present move. An even number of copies adds nothing to the value, but must still end.
    #[inline]
    pub fn part(&mut self, node: Node, is_odd: bool) -> Result<()> {
        check_node(node as usize)?;
        self.lease.push(&mut self.entries, if is_odd { node } else { node | CANCELS })
    }

    #[inline]
    pub fn end_move(&mut self) -> Result<()> {
        match self.entries[self.move_start..].last_mut() {
            Some(last) => *last |= ENDS_MOVE,
            None => self.lease.push(&mut self.entries, NOTHING | CANCELS | ENDS_MOVE)?,
        }
        self.move_start = self.entries.len();
        Ok(())
    }
}

struct Frame {
    node: Node,
    is_listed: bool,
    start: usize,
    /// The entries before this one have their values.
    cursor: usize,
}

pub(crate) struct Walk {
    values: Vec<u64>,
    frames: Vec<Frame>,
    options: Options,
    option_values: Vec<u64>,
    mex: Mex,
    finished: u64,
    /// Of the values that it has computed.
    pub largest: u64,
    lease: Lease,
}

impl Walk {
    pub fn new(budget: &Budget) -> Walk {
        let options = Options { entries: Vec::new(), move_start: 0, lease: budget.lease() };
        let (values, frames, option_values, mex) = Default::default();
        Walk { values, frames, options, option_values, mex, finished: 0, largest: 0, lease: budget.lease() }
    }

    #[inline]
    fn mark(&self, node: Node) -> u64 {
        self.values.get(node as usize).copied().unwrap_or(UNSEEN)
    }

    pub fn known(&self, node: Node) -> Option<u64> {
        Some(self.mark(node)).filter(|&value| value < OPEN)
    }

    /// After a failure, the values found so far are kept and the walk can be used again.
    pub fn value(&mut self, space: &mut impl Space, root: Node, budget: &Budget) -> Result<u64> {
        if let Some(value) = self.known(root) {
            return Ok(value);
        }
        let outcome = self.descend(space, root, &mut Meter::new(budget));
        self.frames.drain(..).for_each(|frame| self.values[frame.node as usize] = UNSEEN);
        self.options.entries.clear();
        outcome.map(|()| self.mark(root))
    }

    fn descend(&mut self, space: &mut impl Space, root: Node, meter: &mut Meter) -> Result<()> {
        self.open(space, root)?;
        while let Some(frame) = self.frames.last() {
            let (node, start) = (frame.node, frame.start);
            let is_relisted = !frame.is_listed;
            if is_relisted {
                self.options.move_start = start;
                space.expand(node, &mut self.options)?;
            }
            let cursor = if is_relisted { start } else { frame.cursor };
            let waiting = &self.options.entries[cursor..];
            let next =
                waiting.iter().position(|entry| entry & NODE_BITS != NOTHING && self.mark(entry & NODE_BITS) >= OPEN);
            meter.tick(1 + next.unwrap_or(waiting.len()) / 8)?;
            let Some(offset) = next else {
                self.close(node, start, meter.budget)?;
                continue;
            };
            let child = waiting[offset] & NODE_BITS;
            if self.mark(child) == OPEN {
                let path = self.frames.iter().map(|frame| frame.node).skip_while(|&open| open != child);
                return Err(cycle_error(path.collect(), |&node| space.describe(node)));
            }
            let is_dropped = cursor == start && !is_relisted && start > MOST_WAITING && waiting.len() > 16;
            if let Some(frame) = self.frames.last_mut() {
                (frame.is_listed, frame.cursor) = (!is_dropped, cursor + offset + 1);
            }
            if is_dropped {
                self.options.entries.truncate(start);
            }
            self.open(space, child)?;
        }
        Ok(())
    }

    fn open(&mut self, space: &mut impl Space, node: Node) -> Result<()> {
        let missing = (node as usize + 1).saturating_sub(self.values.len());
        self.lease.reserve(&mut self.values, missing)?;
        self.values.extend(std::iter::repeat_n(UNSEEN, missing));
        let start = self.options.entries.len();
        self.options.move_start = start;
        let known = space.expand(node, &mut self.options)?;
        if known.is_none() {
            self.lease.push(&mut self.frames, Frame { node, is_listed: true, start, cursor: start })?;
        }
        self.values[node as usize] = known.unwrap_or(OPEN);
        Ok(())
    }

    fn close(&mut self, node: Node, start: usize, budget: &Budget) -> Result<()> {
        self.option_values.clear();
        self.lease.reserve(&mut self.option_values, self.options.entries.len() - start)?;
        let mut sum = 0;
        for entry in self.options.entries.drain(start..) {
            if entry & CANCELS == 0 {
                sum ^= self.values[(entry & NODE_BITS) as usize];
            }
            if entry & ENDS_MOVE != 0 {
                self.option_values.push(std::mem::take(&mut sum));
            }
        }
        self.values[node as usize] = self.mex.of(self.option_values.iter().copied());
        self.largest = self.largest.max(self.values[node as usize]);
        self.frames.pop();
        self.finished += 1;
        if self.finished.is_multiple_of(256) {
            budget.report(unit::POSITIONS, self.finished, None);
        }
        Ok(())
    }
}

/// `cycle` lists positions of which each moves to the next, and the last to the first.
pub(crate) fn cycle_error<T>(cycle: Vec<T>, describe: impl Fn(&T) -> String) -> Error {
    // More positions than this would bury the message.
    const SHOWN: usize = 12;
    let mut steps: Vec<String> = cycle.iter().take(SHOWN).map(&describe).collect();
    let message = if cycle.len() > SHOWN {
        EngineText::LongCycle { path: steps.join(" -> "), hidden: cycle.len() - SHOWN, first: describe(&cycle[0]) }
    } else {
        steps.extend(cycle.first().map(&describe));
        EngineText::Cycle { path: steps.join(" -> ") }
    };
    Error::new(Cause::Cycle, message).hint(EngineText::PlayMustEnd)
}
