//! What the values so far show: which are rare, and how large the common ones run.

use super::classes::{Classes, RARE};
use super::{LARGEST_CAPACITY, first_part, marking_cycles};
use crate::base::Result;
use crate::engine::table::cells::Cell;
use crate::engine::table::sequence::off_shape;
use crate::shape::HeapCode;

/// Values drift upward, so the next ones are judged by the newest heaps: one in so many of the table.
const RECENT_SHARE: usize = 8;
/// More of them would cost time and tell nothing new.
const MOST_RECENT: usize = 1 << 16;
/// A word marks 64 ranks, and each word is paid for at every heap.
const MOST_WORDS: usize = 16;
/// Marking one heap the slow way costs as much as this many words for it.
const WORDS_PER_SLOW_HEAP: usize = 40;

/// The best split of a table's values into rare and common.
pub(super) struct Census {
    pub classes: Classes,
    /// Ascending.
    pub rare_heaps: Vec<usize>,
    /// The words of ranks that are worth marking.
    pub words: usize,
}

impl Census {
    /// No value is above `largest`. `earlier` has the classes so far, and all their rare heaps.
    pub fn new<C: Cell>(
        values: &[C],
        largest: usize,
        earlier: Option<(&Classes, Vec<usize>)>,
        code: &HeapCode,
    ) -> Result<Census> {
        // A mask needs at least one bit.
        let capacity = (largest + 1).next_power_of_two().max(2);
        if capacity > LARGEST_CAPACITY {
            return Err(off_shape());
        }
        let (length, first_part) = (values.len(), first_part(code));
        // Classes with no rare heap in the newer half will not be bettered, which spares two passes over the table.
        let settled = earlier.filter(|(classes, rare)| classes.capacity == capacity && !is_unsettled(rare, length));
        let (classes, rare_heaps) = settled.map(|(classes, rare)| (classes.clone(), rare)).unwrap_or_else(|| {
            let classes = Classes::choose(values, first_part, capacity, code);
            let rare = (first_part..length).filter(|&heap| classes.index(heap, values[heap].index()) == RARE).collect();
            (classes, rare)
        });
        let first_recent = first_part.max(length - MOST_RECENT.min(length / RECENT_SHARE));
        Ok(Census { words: words_to_mark(&values[first_recent..], &classes), classes, rare_heaps })
    }

    /// What a heap costs if the splits with a rare part are marked.
    pub fn cycles(&self, code: &HeapCode) -> usize {
        marking_cycles(self.rare_heaps.len(), self.words, code)
    }

    /// How many of a heap's splits have a rare part.
    pub fn rare_splits(&self, code: &HeapCode) -> usize {
        self.rare_heaps.len() * code.splits.len()
    }

    pub fn rare_heaps_from(&self, least: usize) -> usize {
        self.rare_heaps.iter().filter(|&&heap| heap >= least).count()
    }

    /// Whether more rare heaps are to be expected, since the newer half of the table has one.
    pub fn is_unsettled(&self, length: usize) -> bool {
        is_unsettled(&self.rare_heaps, length)
    }
}

fn is_unsettled(rare_heaps: &[usize], length: usize) -> bool {
    rare_heaps.last().is_some_and(|&last| 2 * last > length)
}

/// The number of words that makes the recent values cheapest: those with a rank beyond them go the slow way.
fn words_to_mark<C: Cell>(recent: &[C], classes: &Classes) -> usize {
    // Half of the values are common, and a word holds 64 of their ranks.
    let mut heaps_by_word = [0; LARGEST_CAPACITY / 2 / 64 + 1];
    for value in recent {
        heaps_by_word[usize::from(classes.rank(value.index())) / 64] += 1;
    }
    let cost = |words: usize| words * recent.len() + WORDS_PER_SLOW_HEAP * heaps_by_word[words..].iter().sum::<usize>();
    (1..=MOST_WORDS).min_by_key(|&words| cost(words)).unwrap_or(1)
}
