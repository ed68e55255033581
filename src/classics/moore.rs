use foldhash::HashMap;

use super::{MoveTally, Theorem};
use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result};
use crate::rules::Value;

pub(super) struct Moore;

/// The moves are counted by the sets of heaps that they lower, unless that takes more steps than this.
const COUNTING_STEPS: usize = 1 << 21;

/// A winning move is chosen bit by bit from the top. A heap that is already lower may have any bit, and another may
/// lose a one. However the higher bits were chosen, the lower ones can be.
struct Columns {
    heaps: Vec<Integer>,
    /// How many heaps a move may lower.
    most: usize,
    bits: usize,
}

impl Columns {
    fn new(arguments: &[Value]) -> Result<Columns> {
        let heaps = arguments[1].list()?.integers()?;
        let bits = heaps.iter().map(Integer::bit_length).max().unwrap_or(0);
        Ok(Columns { most: arguments[0].integer()?.clamped(heaps.len()), heaps, bits })
    }

    fn is_lost(&self) -> bool {
        (0..self.bits).all(|bit| self.heaps.iter().filter(|heap| heap.bit(bit)).count() % (self.most + 1) == 0)
    }

    /// The move that takes the given branches wherever either bit would do, and then zeros, which it appends.
    fn chosen(&self, branches: &mut Vec<bool>) -> Vec<Integer> {
        let (mut left, mut lowered) = (vec![Integer::ZERO; self.heaps.len()], vec![false; self.heaps.len()]);
        // How many more heaps may be lowered, and how many of the branches have been taken.
        let (mut spare, mut taken) = (self.most, 0);
        for bit in (0..self.bits).rev() {
            // Of the heaps still to come: those that are lower already, and those that keep a one unless lowered.
            let mut free = self.most - spare;
            let mut held = self.heaps.iter().zip(&lowered).filter(|(heap, lower)| !**lower && heap.bit(bit)).count();
            let mut ones = 0;
            for (at, heap) in self.heaps.iter().enumerate() {
                let lowers = usize::from(!lowered[at]);
                if !lowered[at] && !heap.bit(bit) {
                    continue;
                }
                free -= 1 - lowers;
                held -= lowers;
                let can_end = |ones: usize, spare: usize| {
                    (ones + held - held.min(spare)).next_multiple_of(self.most + 1) <= ones + held + free
                };
                let may_be_zero = lowers <= spare && can_end(ones, spare - lowers);
                let is_one = if may_be_zero && can_end(ones + 1, spare) {
                    taken += 1;
                    branches.resize(taken.max(branches.len()), false);
                    branches[taken - 1]
                } else {
                    !may_be_zero
                };
                if is_one {
                    ones += 1;
                    left[at] = &left[at] | (&Integer::ONE << bit);
                } else {
                    lowered[at] = true;
                    spare -= lowers;
                }
            }
        }
        left
    }

    fn count(&self, meter: &mut Meter) -> Result<Option<Integer>> {
        // The ways to choose the bits so far, by the heaps that they lower and the ones in this column.
        let mut ways = HashMap::from_iter([((Vec::new(), 0), Integer::ONE)]);
        let mut steps = 0;
        for bit in (0..self.bits).rev() {
            for (at, heap) in self.heaps.iter().enumerate() {
                steps += ways.len() * (1 + self.most / 16);
                if steps > COUNTING_STEPS {
                    return Ok(None);
                }
                meter.tick(ways.len())?;
                for ((mut lowered, ones), count) in std::mem::take(&mut ways) {
                    let mut add = |lowered: &Vec<usize>, ones: usize| {
                        let total: &mut Integer = ways.entry((lowered.clone(), ones % (self.most + 1))).or_default();
                        *total = &*total + &count;
                    };
                    let place = lowered.binary_search(&at);
                    add(&lowered, ones + usize::from(place.is_ok() || heap.bit(bit)));
                    match place {
                        Ok(_) => {}
                        Err(place) if heap.bit(bit) && lowered.len() < self.most => lowered.insert(place, at),
                        Err(_) => continue,
                    }
                    add(&lowered, ones);
                }
            }
            ways.retain(|(_, ones), _| *ones == 0);
        }
        Ok(Some(ways.into_values().fold(Integer::ZERO, |total, count| total + count)))
    }
}

impl Theorem for Moore {
    fn statement(&self) -> ClassicsText {
        ClassicsText::MooreTheorem
    }

    fn permits(&self, from: &[Value], to: &[Value]) -> Option<bool> {
        let (before, after) = (Columns::new(from).ok()?, to[1].list().ok()?.integers().ok()?);
        let pairs = || before.heaps.iter().zip(&after);
        let is_lower = before.heaps.len() == after.len() && pairs().all(|(old, new)| !new.is_negative() && new <= old);
        Some(
            from[0] == to[0] && is_lower && (1..=before.most).contains(&pairs().filter(|(old, new)| new < old).count()),
        )
    }

    fn gives_values(&self) -> bool {
        false
    }

    fn value(&self, arguments: &[Value], meter: &mut Meter) -> Result<Option<Integer>> {
        let columns = Columns::new(arguments)?;
        meter.tick(columns.bits.saturating_mul(columns.heaps.len()) / 8)?;
        Ok(columns.is_lost().then_some(Integer::ZERO))
    }

    fn moves_to(&self, arguments: &[Value], _: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        let (columns, mut branches) = (Columns::new(arguments)?, Vec::new());
        while !tally.is_full() {
            meter.tick(columns.bits.saturating_mul(columns.heaps.len()))?;
            let left = Value::List(columns.chosen(&mut branches).into_iter().collect());
            tally.add(|| vec![arguments[0].clone(), left], meter)?;
            // The next move: count up in the branches, as in binary.
            while branches.pop_if(|is_one| *is_one).is_some() {}
            let Some(last) = branches.last_mut() else { return Ok(()) };
            *last = true;
        }
        tally.count = columns.count(meter)?;
        Ok(())
    }
}
