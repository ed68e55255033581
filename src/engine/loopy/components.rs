//! Strongly connected components, by Tarjan's method on a stack of its own.

use super::Arena;
use crate::base::{Budget, Lease, Meter, Result, fetch};
use crate::engine::search::Node;

pub(super) struct Components {
    /// Each node comes after all that it can reach and that cannot reach it.
    pub order: Vec<Node>,
    /// Two nodes can reach each other exactly if they have the same mark.
    pub marks: Vec<u32>,
}

struct Frame {
    node: Node,
    /// The least mark that it is seen to reach.
    low: u32,
    cursor: usize,
}

impl Components {
    /// A mark is 0 until its node is seen, then counts up while the node is open, and down from the top once it is placed.
    pub fn new(arena: &Arena, lease: &mut Lease, budget: &Budget) -> Result<Components> {
        let (mut marks, mut order) = (lease.zeroed::<u32>(arena.len())?, Vec::new());
        lease.reserve(&mut order, arena.len())?;
        let (mut frames, mut open, mut scratch, mut meter) =
            (Vec::new(), Vec::new(), budget.lease(), Meter::new(budget));
        for root in arena.nodes() {
            let mut next = (marks[root as usize] == 0).then_some(root);
            loop {
                if let Some(node) = next.take() {
                    scratch.push(&mut open, node)?;
                    marks[node as usize] = open.len() as u32;
                    scratch.push(&mut frames, Frame { node, low: open.len() as u32, cursor: 0 })?;
                    meter.tick(1 + arena.options(node).len())?;
                    fetch(
                        arena
                            .options(node)
                            .iter()
                            .map(|&option| marks[option as usize] ^ arena.starts[option as usize]),
                    );
                }
                let Some(frame) = frames.last_mut() else { break };
                for &option in &arena.options(frame.node)[frame.cursor..] {
                    frame.cursor += 1;
                    if marks[option as usize] == 0 {
                        next = Some(option);
                        break;
                    }
                    frame.low = frame.low.min(marks[option as usize]);
                }
                let Some(Frame { node, low, .. }) = frames.pop_if(|_| next.is_none()) else { continue };
                if low == marks[node as usize] {
                    for member in open.drain(low as usize - 1..) {
                        marks[member as usize] = u32::MAX - node;
                        order.push(member);
                    }
                } else if let Some(parent) = frames.last_mut() {
                    parent.low = parent.low.min(low);
                }
            }
        }
        Ok(Components { order, marks })
    }
}
