//! How long best play lasts. The parity of a length says who wins.

use super::{Arena, BLOCK};
use crate::base::{Budget, Lease, Meter, Result};
use crate::engine::search::Node;

/// The length of a position from which neither player can force an end.
pub(super) const ENDLESS: u32 = u32::MAX;

pub(super) fn is_lost(length: u32, is_misere: bool) -> bool {
    length % 2 == u32::from(is_misere)
}

/// Retrograde analysis: the winner hurries, and the loser delays.
pub(super) fn remoteness(
    [arena, reversed]: [&Arena; 2],
    is_misere: bool,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<u32>> {
    let (mut scratch, mut meter) = (budget.lease(), Meter::new(budget));
    lease.grow(4 * arena.len())?;
    scratch.grow(8 * arena.len())?;
    // The options that are not yet known to lose; 0 once the node is decided.
    let mut hopes: Vec<u32> = arena.nodes().map(|node| arena.options(node).len() as u32).collect();
    let mut lengths: Vec<u32> = hopes.iter().map(|&hopes| if hopes == 0 { 0 } else { ENDLESS }).collect();
    let mut queue: Vec<Node> = Vec::with_capacity(arena.len());
    queue.extend(arena.nodes().filter(|&node| hopes[node as usize] == 0));
    let mut done = 0;
    while let Some(&node) = queue.get(done) {
        if done % BLOCK == 0 {
            reversed.fetch_options(&queue[done..queue.len().min(done + BLOCK)], |from| hopes[from as usize]);
        }
        let (length, earlier) = (lengths[node as usize], reversed.options(node));
        meter.tick(1 + earlier.len())?;
        for &from in earlier {
            let hopes = &mut hopes[from as usize];
            if *hopes > 0 {
                *hopes = if is_lost(length, is_misere) { 0 } else { *hopes - 1 };
                if *hopes == 0 {
                    lengths[from as usize] = length + 1;
                    queue.push(from);
                }
            }
        }
        done += 1;
    }
    Ok(lengths)
}

/// Where a turn moves in every part, the longest part decides, so its winner delays and its loser hurries.
/// `order` puts options first. A node that `is_sum` has its parts as options.
pub(super) fn suspense(arena: &Arena, order: &[Node], is_misere: bool, is_sum: impl Fn(Node) -> bool) -> Vec<u32> {
    let mut lengths = vec![ENDLESS; arena.len()];
    for &node in order {
        let options = || arena.options(node).iter().map(|&option| lengths[option as usize]);
        lengths[node as usize] = match options().max() {
            Some(longest) if longest == ENDLESS || is_sum(node) => longest,
            _ => options()
                .filter(|&length| is_lost(length, is_misere))
                .max()
                .or(options().min())
                .map_or(0, |best| best + 1),
        };
    }
    lengths
}
