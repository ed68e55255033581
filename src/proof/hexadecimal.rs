//! Arithmetic periods of hexadecimal games whose saltus is a power of 2, which is the setting of Austin's theorem.
//!
//! With such a saltus a value falls into low bits, which depend on the heap's residue alone, and high bits, which
//! count periods. So the moves from the heaps of one residue fall into finitely many kinds, and the values of each
//! kind are the xors of up to three numbers with a given sum. Small automata settle those for all heaps at once,
//! where Austin's theorem asks for conditions on the first periods and a longer table.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::model::{Model, Part};
use super::options::orders;
use super::translate::on_axes;
use super::{FIRST_FREE_TRACK, beyond_method};
use crate::automata::{Decider, Linear, Logic, Numeration, Track, binary};
use crate::base::message::ProofText;
use crate::base::{Budget, Meter, OUTSIDE, Result, mex};
use crate::law::Period;

const LARGEST_TAKE: usize = 64;

/// For each number of heaps that a move may leave, from none to three, the amounts that it may take.
type Code = [Vec<usize>; 4];

/// Whether a period with a saltus is the law of a model. An error if the method does not apply.
pub(crate) fn has_arithmetic_period(model: &Model, period: &Period, budget: &Budget) -> Result<bool> {
    let Some((cycle, Some(saltus))) =
        period.on_one_axis().filter(|(_, saltus)| saltus.is_some_and(u32::is_power_of_two))
    else {
        return Err(beyond_method(ProofText::SaltusNotPowerOfTwo));
    };
    let mut decider = Decider::new(Numeration::BINARY, budget);
    let code = code_of(model, &mut decider)?.ok_or_else(|| beyond_method(ProofText::NotHexadecimal))?;
    // Past the largest take, no move leaves nothing.
    let start = cycle.start.max(code.iter().flatten().max().map_or(0, |take| *take) + 1);
    let mut values: Vec<u64> = period.cells().iter().map(|&value| value.into()).collect();
    while values.len() < start + cycle.length {
        values.push(values[values.len() - cycle.length] + u64::from(saltus));
    }
    let heaps = Heaps { values, start, length: cycle.length, saltus: saltus.into() };
    let mut meter = Meter::new(budget);
    Ok(!period.cells().contains(&OUTSIDE)
        && heaps.are_early_ones_right(&code, &mut meter)?
        && heaps.are_later_ones_right(&code, &mut decider)?)
}

/// The code is read off the moves of a few heaps, and then proved to give the moves of all.
fn code_of(model: &Model, decider: &mut Decider) -> Result<Option<Code>> {
    let [member] = &model.members[..] else { return Ok(None) };
    let is_simple = |part: &Part| part.copies.number == Some(1.into());
    let fits = member.moves.iter().all(|way| way.parts.len() <= 3 && way.parts.iter().all(is_simple));
    if !(model.is_plain() && member.axes == 1 && fits) || decider.is_possible([member.domain.not()])? {
        return Ok(None);
    }
    // The heap, then what is left in ascending order, with heaps of 0 for missing ones; and the take.
    let [heap, a, b, c, take] = [0, 1, 2, 3, 4].map(Linear::track);
    let (zero, left) = (Linear::default(), [a, b, c]);
    let is_sorted = Logic::all([Logic::at_most(&left[0], &left[1]), Logic::at_most(&left[1], &left[2])]);
    let mut ways = Vec::new();
    for way in &member.moves {
        for order in orders(&way.parts.iter().collect::<Vec<_>>()) {
            let sizes = std::iter::repeat_n(&zero, 3 - order.len()).chain(order.iter().map(|part| &part.arguments[0]));
            let placed = sizes.zip(&left).map(|(size, track)| Logic::equal(size, track));
            ways.push(on_axes(way.given.iter().cloned().chain(placed).chain([is_sorted.clone()])));
        }
    }
    let moves = Logic::any(ways);
    let taken = left.iter().fold(heap.clone(), |rest, size| &rest - size);
    let (mut code, mut coded) = (Code::default(), Vec::new());
    for (parts, takes) in code.iter_mut().enumerate() {
        let sign = |(at, size)| if at + parts < 3 { Logic::equal(size, &zero) } else { Logic::less(&zero, size) };
        let has_parts = Logic::all(left.iter().enumerate().map(sign).chain([is_sorted.clone()]));
        let examples = [moves.clone(), has_parts.clone(), Logic::equal(&taken, &take)];
        let found =
            decider.automaton(&Logic::exists(|track| track != 4, examples))?.first(LARGEST_TAKE + 2, decider.budget)?;
        *takes = found.iter().flat_map(|tuple| tuple.values()).map(|take| take.clamped(LARGEST_TAKE + 1)).collect();
        if takes.iter().any(|&take| take > LARGEST_TAKE || take == 0 && parts < 2) {
            return Ok(None);
        }
        coded.push(Logic::all([
            has_parts,
            Logic::any(takes.iter().map(|&take| Logic::equal(&taken, &Linear::number(take)))),
        ]));
    }
    Ok((!decider.is_possible([moves.differs(&Logic::any(coded))])?).then_some(code))
}

/// The claimed values up to the end of the first period. A heap of that period also stands for all later ones of its residue.
struct Heaps {
    values: Vec<u64>,
    start: usize,
    length: usize,
    saltus: u64,
}

/// Moves whose values have the same high bits.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Kind {
    /// The xor of the high bits of the parts that lie before the first period.
    fixed: u64,
    /// The high bits of the other parts in the first period, ascending.
    least: Vec<u64>,
    /// The periods that those parts add in all, less those that the heap adds.
    surplus: i64,
}

impl Heaps {
    /// Visits each ascending choice of so many heaps from 1 to below `end`.
    fn each_choice(
        parts: usize,
        end: usize,
        chosen: &mut Vec<usize>,
        visit: &mut dyn FnMut(&[usize]) -> Result<()>,
    ) -> Result<()> {
        if chosen.len() == parts {
            return visit(chosen);
        }
        for heap in chosen.last().copied().unwrap_or(1)..end {
            chosen.push(heap);
            Heaps::each_choice(parts, end, chosen, visit)?;
            chosen.pop();
        }
        Ok(())
    }

    fn xor(&self, heaps: impl IntoIterator<Item = usize>) -> u64 {
        heaps.into_iter().fold(0, |value, heap| value ^ self.values[heap])
    }

    fn are_early_ones_right(&self, code: &Code, meter: &mut Meter) -> Result<bool> {
        let mut options = vec![BTreeSet::new(); self.start];
        for (parts, takes) in code.iter().enumerate().filter(|(_, takes)| !takes.is_empty()) {
            Heaps::each_choice(parts, self.start, &mut Vec::new(), &mut |left| {
                for heap in takes.iter().map(|take| take + left.iter().sum::<usize>()).filter(|&heap| heap < self.start)
                {
                    options[heap].insert(self.xor(left.iter().copied()));
                }
                meter.tick(4)
            })?;
        }
        Ok(options.into_iter().zip(&self.values).all(|(options, &value)| mex(&Vec::from_iter(options)) == value))
    }

    /// For each heap of the first period and each pattern of low bits, the kinds of move that give those.
    fn kinds(&self, code: &Code, meter: &mut Meter) -> Result<BTreeMap<(usize, u64), BTreeSet<Kind>>> {
        let mut kinds = BTreeMap::<_, BTreeSet<Kind>>::new();
        for (parts, takes) in code.iter().enumerate().skip(1).filter(|(_, takes)| !takes.is_empty()) {
            Heaps::each_choice(parts, self.values.len(), &mut Vec::new(), &mut |left| {
                let (early, later) = left.split_at(left.partition_point(|&heap| heap < self.start));
                let mut least: Vec<u64> = later.iter().map(|&heap| self.values[heap] / self.saltus).collect();
                least.sort_unstable();
                let (fixed, low) =
                    (self.xor(early.iter().copied()) / self.saltus, self.xor(left.iter().copied()) % self.saltus);
                for take in takes {
                    let past = (take + left.iter().sum::<usize>()) as i64 - self.start as i64;
                    let (rounds, residue) = (past.div_euclid(self.length as i64), past.rem_euclid(self.length as i64));
                    let kind = Kind { fixed, least: least.clone(), surplus: -rounds };
                    kinds.entry((self.start + residue as usize, low)).or_default().insert(kind);
                }
                meter.tick(16 * takes.len())
            })?;
        }
        Ok(kinds)
    }

    fn are_later_ones_right(&self, code: &Code, decider: &mut Decider) -> Result<bool> {
        // The periods that the heap adds, and the high bits of an option's value.
        let [rounds, high] = [0, 1].map(Linear::track);
        let kinds = self.kinds(code, &mut Meter::new(decider.budget))?;
        let (mut reached, mut settled, none) = (HashMap::default(), BTreeSet::new(), BTreeSet::new());
        for heap in self.start..self.values.len() {
            let (own_high, own_low) = (self.values[heap] / self.saltus, self.values[heap] % self.saltus);
            for low in 0..self.saltus {
                let kinds = kinds.get(&(heap, low)).unwrap_or(&none);
                if !settled.insert((kinds, own_high, low.cmp(&own_low))) {
                    continue;
                }
                for kind in kinds {
                    if !reached.contains_key(kind) {
                        reached.insert(kind, kind.reaches(decider.budget)?);
                    }
                }
                let is_option = Logic::any(kinds.iter().map(|kind| reached[kind].clone()));
                let own = &rounds + &Linear::number(own_high);
                let is_needed = if low < own_low { Logic::at_most(&high, &own) } else { Logic::less(&high, &own) };
                let is_repeated =
                    low == own_low && decider.is_possible([is_option.clone(), Logic::equal(&high, &own)])?;
                if is_repeated || decider.is_possible([is_option.not(), is_needed])? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

impl Kind {
    /// That the heap which adds the periods on track 0 has a move of this kind with the high bits on track 1.
    fn reaches(&self, budget: &Budget) -> Result<Logic> {
        let (mut xor, mut added, mut statements): (Track, _, _) = (FIRST_FREE_TRACK, Linear::default(), Vec::new());
        statements.push(Logic::equal(&Linear::track(xor), &Linear::number(self.fixed)));
        for &least in &self.least {
            let (part, least) = (Linear::track(xor + 1), Linear::number(least));
            statements.extend([
                Logic::at_most(&least, &part),
                binary::bitwise([xor, xor + 1, xor + 2], |a, b| a ^ b, budget)?,
            ]);
            (xor, added) = (xor + 2, &added + &(&part - &least));
        }
        statements.extend([
            Logic::equal(&added, &(Linear::track(0) + self.surplus)),
            Logic::equal(&Linear::track(xor), &Linear::track(1)),
        ]);
        Ok(on_axes(statements))
    }
}
