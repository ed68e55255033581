//! Values that are the xor of one function over the items of a view. That is a linear system over the field of two
//! elements, so the function need not be guessed: it is solved for.

use indexmap::IndexSet;

use super::bank::Column;
use super::sets::{Set, WIDTH};
use super::views::Lists;
use crate::base::{Meter, Result};

/// So many equations must follow from the others, with a value that is not 0, before the system is believed.
const LEAST_REDUNDANT: usize = 24;

/// What a summand depends on, beside the parameters.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reads {
    Item,
    ItemAndPlace,
}

/// The function at one item.
pub(super) struct Summand {
    pub item: i64,
    /// 0 unless the function depends on it.
    pub place: usize,
    pub parameters: Vec<i64>,
    pub value: i64,
}

/// The xor of some unknowns, and what it must be.
#[derive(Clone, Copy)]
struct Equation {
    unknowns: Set,
    value: i64,
}

impl Equation {
    fn zero_at(unknown: usize) -> Equation {
        Equation { unknowns: Set::of(|own| own == unknown), value: 0 }
    }
}

/// In reduced form: each equation has a first unknown that no other has.
#[derive(Default)]
struct System {
    equations: Vec<(usize, Equation)>,
}

impl System {
    /// Returns what is left of the value if the equation follows from the others, which is 0 if it agrees with them.
    fn add(&mut self, mut new: Equation) -> Option<i64> {
        let merge = |into: &mut Equation, other: &Equation| {
            *into = Equation { unknowns: into.unknowns ^ other.unknowns, value: into.value ^ other.value };
        };
        for (pivot, known) in &self.equations {
            if new.unknowns.contains(*pivot) {
                merge(&mut new, known);
            }
        }
        let Some(pivot) = new.unknowns.first() else { return Some(new.value) };
        self.equations
            .iter_mut()
            .filter(|(_, known)| known.unknowns.contains(pivot))
            .for_each(|(_, known)| merge(known, &new));
        self.equations.push((pivot, new));
        None
    }

    fn solved(&self) -> impl Iterator<Item = (usize, i64)> {
        self.equations.iter().filter(|(_, own)| own.unknowns.len() == 1).map(|(pivot, own)| (*pivot, own.value))
    }
}

/// The function where the examples settle it. `None` if no function fits, or the examples say too little.
pub(super) fn summands(
    lists: &Lists,
    reads: Reads,
    values: &Column,
    parameters: &[Vec<i64>],
    meter: &mut Meter,
) -> Result<Option<Vec<Summand>>> {
    if !lists.undefined.is_within(&values.undefined) {
        return Ok(None);
    }
    let (mut keys, mut system, mut redundant) =
        (IndexSet::<_, foldhash::fast::FixedState>::default(), System::default(), 0);
    for example in (0..WIDTH).filter(|&example| !values.undefined.contains(example)) {
        let items = lists.get(example).unwrap_or_default();
        if keys.len() + items.len() > WIDTH {
            break;
        }
        meter.tick(2 * items.len() + system.equations.len() / 4)?;
        let mut equation = Equation { unknowns: Set::NONE, value: values.numbers[example] };
        for (place, &item) in items.iter().enumerate() {
            let place = if reads == Reads::ItemAndPlace { place } else { 0 };
            equation.unknowns.toggle(keys.insert_full((item, place, &parameters[example])).0);
        }
        match system.add(equation) {
            Some(0) => redundant += usize::from(equation.value != 0),
            Some(_) => return Ok(None),
            None => {}
        }
    }
    // On lists of even length a constant may be added to the function, so it is taken to be 0 at the least item.
    if reads == Reads::ItemAndPlace {
        // A list gives only the xor of its places, so an empty heap is taken to add nothing where that is open.
        for key in (0..keys.len()).filter(|&key| keys[key].0 == 0) {
            system.add(Equation::zero_at(key));
        }
    } else if system.solved().count() < system.equations.len() / 2
        && let Some(least) = (0..keys.len()).min_by_key(|&key| keys[key])
    {
        system.add(Equation::zero_at(least));
    }
    let summand = |(key, value): (usize, i64)| {
        let (item, place, parameters) = keys[key];
        Summand { item, place, parameters: parameters.clone(), value }
    };
    let solved: Vec<Summand> = system.solved().map(summand).collect();
    Ok((redundant >= LEAST_REDUNDANT && !solved.is_empty()).then_some(solved))
}
