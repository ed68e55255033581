//! Sprague-Grundy values, and Smith's generalisation of them to games with cycles.

use std::collections::VecDeque;

use super::lengths::{ENDLESS, is_lost};
use super::{Arena, BLOCK};
use crate::base::{Budget, Lease, Meter, Mex, Result};
use crate::engine::search::Node;

pub(super) const INFINITE: u32 = u32::MAX;
const UNDECIDED: u32 = INFINITE - 1;

/// What is known of a node that reaches no cycle. For the others, the value is [`INFINITE`].
#[derive(Clone, Copy)]
pub(super) struct Ordinary {
    pub value: u32,
    /// Of best play with one token.
    pub length: u32,
}

/// `order` puts options first.
pub(super) fn ordinary(
    arena: &Arena,
    order: &[Node],
    is_misere: bool,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<Ordinary>> {
    lease.grow(size_of::<Ordinary>() * arena.len())?;
    let mut known = vec![Ordinary { value: INFINITE, length: ENDLESS }; arena.len()];
    let (mut mex, mut meter) = (Mex::default(), Meter::new(budget));
    for block in order.chunks(BLOCK) {
        arena.fetch_options(block, |option| known[option as usize].value);
        for &node in block {
            let options = || arena.options(node).iter().map(|&option| known[option as usize]);
            meter.tick(1 + options().len())?;
            if options().all(|option| option.value != INFINITE) {
                let lengths = || options().map(|option| option.length);
                let best = lengths().filter(|&length| is_lost(length, is_misere)).min().or_else(|| lengths().max());
                let value = mex.of(options().map(|option| option.value.into())) as u32;
                known[node as usize] = Ordinary { value, length: best.map_or(0, |best| best + 1) };
            }
        }
    }
    Ok(known)
}

/// A node has the finite value v if that is the mex of its finite options, and each option without a lower value has a
/// move back to v that was settled earlier.
pub(super) struct Generalised {
    pub values: Vec<u32>,
    /// When a finite value was settled: Fraenkel's counter. It grows with the value.
    pub counters: Vec<u32>,
}

impl Generalised {
    /// One round for each value, each in linear time.
    pub fn new([arena, reversed]: [&Arena; 2], lease: &mut Lease, budget: &Budget) -> Result<Generalised> {
        let (mut scratch, mut meter) = (budget.lease(), Meter::new(budget));
        budget.afford(arena.moves() as f64)?;
        scratch.grow(32 * arena.len())?;
        let (mut values, mut counters) = (vec![UNDECIDED; arena.len()], vec![0; arena.len()]);
        // The options that have no finite value; and of those, the ones with no move to the value of this round.
        let mut unsettled: Vec<u32> = arena.nodes().map(|node| arena.options(node).len() as u32).collect();
        let mut threats = unsettled.clone();
        // The last value that each node was seen to have a move to.
        let mut reached = vec![INFINITE; arena.len()];
        let (mut undecided, mut value, mut counter) = (arena.nodes().collect::<Vec<_>>(), 0, 0);
        while !undecided.is_empty() {
            meter.tick(undecided.len())?;
            undecided.iter().for_each(|&node| threats[node as usize] = unsettled[node as usize]);
            let safe = undecided.iter().filter(|&&node| threats[node as usize] == 0);
            let mut queue: VecDeque<(Node, u32)> = safe.map(|&node| (node, counter + 1)).collect();
            while let Some((node, turn)) = queue.pop_front() {
                (values[node as usize], counters[node as usize], counter) = (value, turn, turn);
                meter.tick(1 + reversed.options(node).len())?;
                for &from in reversed.options(node) {
                    unsettled[from as usize] -= 1;
                    if std::mem::replace(&mut reached[from as usize], value) == value
                        || values[from as usize] < UNDECIDED
                    {
                        continue;
                    }
                    meter.tick(reversed.options(from).len())?;
                    for &before in reversed.options(from).iter().filter(|&&before| values[before as usize] == UNDECIDED)
                    {
                        threats[before as usize] -= 1;
                        queue.extend((threats[before as usize] == 0).then_some((before, turn + 1)));
                    }
                }
            }
            for &node in undecided.iter().filter(|&&node| reached[node as usize] != value) {
                if values[node as usize] == UNDECIDED {
                    values[node as usize] = INFINITE;
                }
            }
            undecided.retain(|&node| values[node as usize] == UNDECIDED);
            value += 1;
        }
        lease.grow(8 * arena.len()).map(|()| Generalised { values, counters })
    }
}
