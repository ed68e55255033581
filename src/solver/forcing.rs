//! A search for the winner alone. A position is won as soon as one option is lost, and the smallest positions are
//! tried first, so a short forced win is found even where play can go on for ever.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;
use indexmap::IndexMap;

use super::evaluator::Evaluator;
use super::sums::{PartMoves, after_move, scan_lines};
use crate::base::message::SolverText;
use crate::base::{Basis, Budget, Integer, Lease, Message, Result, unless_out_of_reach};
use crate::discover::LongLine;
use crate::law::Truth;
use crate::rules::program::Line;
use crate::rules::{Flow, Interpreter, Looping, Parts, Rules, State, Value, Writer};

/// A glance costs a hundredth of what is tried beside it, and a long look about half a second.
pub(super) const STEPS_OF_A_GLANCE: u64 = 1_000_000;
pub(super) const STEPS_OF_A_LONG_LOOK: u64 = 40_000_000;
/// A longer loop is only sampled, and no more options are listed. Such a position may be won, but is never called lost.
const LONGEST_WALKED: i64 = 1 << 12;
const MOST_OPTIONS: usize = 1 << 15;
/// An option is built, hashed and kept as a sum of its own.
const STEPS_PER_OPTION: usize = 24;
const BYTES_PER_POSITION: usize = 256;
/// Enough to walk the options that were listed.
const STEPS_FOR_MOVES: u64 = 20_000_000;
const ROOT: usize = 0;

/// What the search has shown of a position.
#[derive(Clone)]
pub(super) struct Forced {
    pub state: State,
    pub is_lost: bool,
    lost_options: HashSet<Parts>,
    are_all_options_known: bool,
}

#[derive(Default)]
struct Node {
    /// `None` while it is undecided.
    is_lost: Option<bool>,
    parents: Vec<usize>,
    undecided_options: usize,
    has_all_options: bool,
    /// Whether it waits to be expanded, or has been.
    is_taken_up: bool,
}

pub(super) struct Forcing<'r> {
    rules: &'r Rules,
    state: &'r State,
    nodes: IndexMap<Parts, Node, foldhash::fast::RandomState>,
    waiting: BinaryHeap<Reverse<(u64, usize)>>,
    /// Whether some move led to a larger position, so that there may be no end of them.
    pub has_grown: bool,
    lease: Lease,
}

pub(super) fn magnitude(value: &Value) -> u64 {
    match value {
        Value::List(items) => items.iter().map(magnitude).fold(items.len() as u64, u64::saturating_add),
        _ => value.small().map_or(u64::MAX, i64::unsigned_abs),
    }
}

fn size(parts: &Parts) -> u64 {
    let of_part = |(_, arguments, copies): (_, &[Value], &Integer)| {
        let size = arguments.iter().map(magnitude).fold(0, u64::saturating_add);
        size.saturating_mul(copies.to_u64().unwrap_or(u64::MAX))
    };
    parts.items().map(of_part).fold(0, u64::saturating_add)
}

/// Some of the moves of a position, as lines. `None` if it has no loop that is too long to walk.
fn sampled_lines(state: &State, interpreter: &mut Interpreter) -> Option<Vec<Line>> {
    let lines = interpreter.rules.game(state.game).lines();
    let long: Vec<_> = lines.iter().map(|line| LongLine::new(line, state, LONGEST_WALKED, interpreter)).collect();
    if long.iter().all(Option::is_none) {
        return None;
    }
    let sampled = |(line, long): (&Line, Option<LongLine>)| match long {
        Some(long) => long.probes().map(|number| long.at(&number)).collect(),
        None => vec![line.clone()],
    };
    Some(lines.iter().zip(long).flat_map(sampled).collect())
}

impl<'r> Forcing<'r> {
    /// The position must lie inside its game, and be played alone.
    pub fn new(rules: &'r Rules, state: &'r State, budget: &Budget) -> Forcing<'r> {
        let root = Node { is_taken_up: true, ..Node::default() };
        let nodes = [(Parts::of([state.clone()]), root)].into_iter().collect();
        let waiting = [Reverse((0, ROOT))].into();
        Forcing { rules, state, nodes, waiting, has_grown: false, lease: budget.lease() }
    }

    /// `None` if the budget runs out first, or if neither player can force an end.
    pub fn run(&mut self, budget: &Budget) -> Result<Option<Forced>> {
        let mut interpreter = Interpreter::new(self.rules, budget);
        while self.nodes[ROOT].is_lost.is_none()
            && let Some(Reverse((_, node))) = self.waiting.pop()
        {
            if node != ROOT && self.nodes[node].parents.iter().all(|&parent| self.nodes[parent].is_lost.is_some()) {
                self.nodes[node].is_taken_up = false;
            } else if unless_out_of_reach(self.expand(node, &mut interpreter))?.is_none() {
                return Ok(None);
            }
        }
        let root = &self.nodes[ROOT];
        let is_lost_option = |node: &Node| node.is_lost == Some(true) && node.parents.contains(&ROOT);
        Ok(root.is_lost.map(|is_lost| Forced {
            state: self.state.clone(),
            is_lost,
            lost_options: self.nodes.iter().filter(|(_, node)| is_lost_option(node)).map(|own| own.0.clone()).collect(),
            are_all_options_known: root.has_all_options && root.undecided_options == 0,
        }))
    }

    fn expand(&mut self, node: usize, interpreter: &mut Interpreter) -> Result<()> {
        let sum = self.nodes.get_index(node).map(|(sum, _)| sum.clone()).unwrap_or_default();
        let (mut options, mut are_all) = (Vec::new(), true);
        for (at, part) in sum.0.iter().enumerate() {
            let State { game, arguments } = &part.state;
            let sampled = sampled_lines(&part.state, interpreter);
            let lines = sampled.as_deref().unwrap_or(self.rules.game(*game).lines());
            let flow = interpreter.moves_by(lines, *game, arguments, Looping::MayStop, |interpreter, _, leaves| {
                let option = after_move(&sum, at, leaves.to_parts()).canonical();
                let weight: usize = option.items().flat_map(|(_, arguments, _)| arguments).map(Value::weight).sum();
                interpreter.meter.tick(STEPS_PER_OPTION + weight / 16)?;
                let entry = self.nodes.entry(option);
                options.push(entry.index());
                let is_new = matches!(entry, indexmap::map::Entry::Vacant(_));
                self.lease.grow(size_of::<usize>() + if is_new { BYTES_PER_POSITION + weight } else { 0 })?;
                entry.or_default();
                Ok(if options.len() < MOST_OPTIONS { Flow::Next } else { Flow::Stop })
            })?;
            are_all &= sampled.is_none() && flow == Flow::Next;
        }
        options.sort_unstable();
        options.dedup();
        self.nodes[node].has_all_options = are_all;
        self.link(node, size(&sum), &options);
        Ok(())
    }

    fn link(&mut self, node: usize, own_size: u64, options: &[usize]) {
        let (mut undecided, mut has_lost_option) = (0, false);
        for &index in options {
            let Some((sum, option)) = self.nodes.get_index_mut(index) else { continue };
            option.parents.push(node);
            undecided += usize::from(option.is_lost.is_none());
            has_lost_option |= option.is_lost == Some(true);
            self.has_grown |= size(sum) > own_size;
            if !std::mem::replace(&mut option.is_taken_up, true) {
                self.waiting.push(Reverse((size(sum), index)));
            }
        }
        self.nodes[node].undecided_options = undecided;
        if has_lost_option || undecided == 0 && self.nodes[node].has_all_options {
            self.decide(node, !has_lost_option);
        }
    }

    /// Also all that follows from it.
    fn decide(&mut self, node: usize, is_lost: bool) {
        self.nodes[node].is_lost = Some(is_lost);
        let mut decided = vec![(node, is_lost)];
        while let Some((node, is_lost)) = decided.pop() {
            // An option that is lost only because it leads back to the root makes no progress.
            let parents = if node == ROOT { Vec::new() } else { self.nodes[node].parents.clone() };
            for index in parents {
                let parent = &mut self.nodes[index];
                parent.undecided_options -= 1;
                if parent.is_lost.is_none() && (is_lost || parent.undecided_options == 0 && parent.has_all_options) {
                    parent.is_lost = Some(!is_lost);
                    decided.push((index, !is_lost));
                }
            }
        }
    }
}

impl Forced {
    /// By some options that another method has shown to be lost.
    pub fn won(state: State, lost_options: HashSet<Parts>) -> Forced {
        Forced { state, is_lost: false, lost_options, are_all_options_known: false }
    }

    /// Makes it the answer.
    pub fn adopted(self, evaluator: &mut Evaluator) -> Truth {
        self.adopted_as(SolverText::ByForcedPlay, evaluator)
    }

    pub fn adopted_as(self, reason: impl Into<Message>, evaluator: &mut Evaluator) -> Truth {
        let truth = if self.is_lost { Truth::LOST } else { Truth::Won };
        evaluator.citations.add(Basis::Computed, reason);
        evaluator.forced = Some(self);
        truth
    }

    /// Those that the search has seen to win.
    pub fn winning_moves(&self, writer: Writer, wanted: usize, budget: &Budget) -> Result<PartMoves> {
        let sampled = sampled_lines(&self.state, &mut Interpreter::new(writer.rules, budget));
        let lines = sampled.as_deref().unwrap_or(writer.rules.game(self.state.game).lines());
        let trial = budget.trial(STEPS_FOR_MOVES);
        let moves = scan_lines(lines, writer, &self.state, wanted, &trial, |leaves| {
            Ok(self.lost_options.contains(&leaves.to_parts().canonical()))
        })?;
        Ok(PartMoves { count: moves.count.filter(|_| self.are_all_options_known), ..moves })
    }
}
