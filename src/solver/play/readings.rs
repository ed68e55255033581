//! What a typed move may mean, before the rule is asked whether it is legal.

use super::Situation;
use super::listing::without;
use crate::base::message::SolverText;
use crate::base::message::TitleText;
use crate::base::{Error, Integer, Result};
use crate::rules::{Parts, State, Value, Wanted, abridged};
use crate::solver::sums::after_move;

/// One meaning of a text: a move in a part, by what it leaves.
pub(super) struct Reading {
    pub part: usize,
    pub leaves: Vec<Wanted>,
}

/// A heap of the position.
struct PlacedHeap {
    /// Counted from 1 over all parts, as a person names it.
    number: usize,
    part: usize,
    /// Its index among the heaps of that part.
    index: usize,
}

fn exactly(parts: &Parts) -> Vec<Wanted> {
    let wanted = |(game, arguments, copies): (_, &[Value], &Integer)| Wanted {
        game,
        arguments: arguments.iter().cloned().map(Some).collect(),
        copies: copies.clone(),
    };
    parts.items().map(wanted).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',']).filter(|word| !word.is_empty())
}

/// The sets of heaps that the words after `from` may name, in a move in one of `parts`.
fn named_heaps<'h>(heaps: &'h [PlacedHeap], parts: &[usize], places: &str) -> Result<Vec<Vec<&'h PlacedHeap>>> {
    let allowed = heaps.iter().filter(|heap| parts.contains(&heap.part));
    match places.trim() {
        "" => Ok(allowed.map(|heap| vec![heap]).collect()),
        "both" | "all" => {
            let of_part = |&part: &usize| heaps.iter().filter(|heap| heap.part == part).collect::<Vec<_>>();
            let groups: Vec<_> = parts.iter().map(of_part).filter(|group| group.len() > 1).collect();
            Ok(if groups.is_empty() { vec![allowed.collect()] } else { groups })
        }
        _ => {
            let numbered = |word: &str| {
                let heap = word.parse::<usize>().ok().and_then(|number| heaps.get(number.checked_sub(1)?));
                heap.ok_or_else(|| Error::invalid(SolverText::NoSuchHeap { word: word.to_owned(), count: heaps.len() }))
            };
            let numbers = words(places).filter(|word| !["and", "heap", "heaps"].contains(word));
            Ok(vec![numbers.map(numbered).collect::<Result<_>>()?])
        }
    }
}

impl Situation<'_> {
    fn number(&self, text: &str) -> Result<Integer> {
        self.rules.number(TitleText::Move, text, self.budget)
    }

    /// The text after `take`, such as `2` or `2 from 1 and 3`.
    pub(super) fn read_take(&self, parts: &[usize], text: &str) -> Result<Vec<Reading>> {
        let (amount, places) = text.split_once(" from ").unwrap_or((text, ""));
        let amount = self.number(amount)?;
        if amount <= Integer::ZERO {
            return Err(Error::invalid(SolverText::TakesNothing));
        }
        let sizes: Vec<Vec<Integer>> = self.parts.0.iter().map(|part| self.heap_sizes(part)).collect();
        let mut heaps = Vec::new();
        for (part, own) in sizes.iter().enumerate() {
            for index in 0..own.len() {
                heaps.push(PlacedHeap { number: heaps.len() + 1, part, index });
            }
        }
        let groups = named_heaps(&heaps, parts, places)?;
        let mut readings = Vec::new();
        let mut fault = SolverText::NoHeapToTakeFrom;
        for group in &groups {
            let Some(&&PlacedHeap { number, part, .. }) = group.first() else { continue };
            if group.iter().any(|heap| heap.part != part) {
                return Err(Error::invalid(SolverText::OnePartOnly));
            }
            if parts.iter().all(|&allowed| self.state(allowed) != self.state(part)) {
                return Err(Error::invalid(SolverText::HeapInOtherPart { heap: number, part: part + 1 }));
            }
            let sizes = &sizes[part];
            if let Some(short) = group.iter().find(|heap| sizes[heap.index] < amount) {
                fault = if groups.len() > 1 {
                    SolverText::NoHeapHolds { amount: abridged(amount.to_string()) }
                } else {
                    SolverText::HeapHoldsOnly { heap: short.number, size: abridged(sizes[short.index].to_string()) }
                };
                continue;
            }
            let mut left = sizes.clone();
            for heap in group {
                left[heap.index] = &sizes[heap.index] - &amount;
            }
            if let Some(left) = self.with_heaps(self.state(part), &left) {
                readings.push(Reading { part, leaves: vec![left] });
            }
        }
        if readings.is_empty() { Err(Error::invalid(fault)) } else { Ok(readings) }
    }

    /// `None` unless the text is numbers. Those between two `+` are the heaps of one part, or all its arguments.
    pub(super) fn read_numbers(&self, parts: &[usize], text: &str) -> Result<Option<Vec<Reading>>> {
        let numbers = |term: &str| match self.number(term) {
            Ok(only) => Some(vec![only]),
            Err(_) => words(term).map(|word| self.number(word).ok()).collect::<Option<Vec<_>>>(),
        };
        let Some(terms) = text.split('+').map(numbers).collect::<Option<Vec<_>>>() else { return Ok(None) };
        let mut readings = Vec::new();
        for &part in parts {
            let leaves = terms.iter().map(|numbers| self.with_numbers(self.state(part), numbers));
            if let Some(leaves) = leaves.collect() {
                readings.push(Reading { part, leaves });
            }
        }
        if readings.is_empty() {
            let misfit = SolverText::NumbersMisfit { part: abridged(self.name(parts[0])) };
            return Err(Error::invalid(misfit).hint(SolverText::GiveEachHeap));
        }
        Ok(Some(readings))
    }

    /// Lists or strings with `+` between them, each in place of the one that moves change. `None` if no part has one.
    pub(super) fn read_lists(&self, parts: &[usize], text: &str) -> Result<Option<Vec<Reading>>> {
        let list = |text: &str| self.rules.items(TitleText::Move, text, self.budget);
        let lists = match list(text) {
            Ok(only) => vec![only],
            Err(error) => text.split('+').map(list).collect::<Result<_>>().map_err(|_| error)?,
        };
        let reading = |&part: &usize| {
            let leaves = lists.iter().map(|list| self.with_list(self.state(part), list)).collect::<Option<_>>()?;
            Some(Reading { part, leaves })
        };
        let readings: Vec<Reading> = parts.iter().filter_map(reading).collect();
        Ok((!readings.is_empty()).then_some(readings))
    }

    fn with_numbers(&self, state: &State, numbers: &[Integer]) -> Option<Wanted> {
        let are_all_arguments =
            numbers.len() == state.arguments.len() && state.arguments.iter().all(|own| own.integer().is_ok());
        if !are_all_arguments {
            return self.with_heaps(state, numbers);
        }
        let arguments = numbers.iter().map(|number| Some(number.clone().into())).collect();
        Some(Wanted { game: state.game, arguments, copies: Integer::ONE })
    }

    /// A position is what one part becomes; or, if no part was `chosen`, what the whole sum does.
    pub(super) fn read_position(&self, parts: &[usize], typed: &Parts, chosen: Option<usize>) -> Result<Vec<Reading>> {
        let mut readings = Vec::new();
        if chosen.is_none() {
            for &part in parts {
                let others = self.living(&after_move(&self.parts, part, Parts::default()))?;
                if !others.0.is_empty()
                    && let Some(rest) = without(typed.merged(), &exactly(&others))
                {
                    readings.push(Reading { part, leaves: exactly(&rest) });
                }
            }
        }
        for &part in parts {
            let games = self.rules.reachable_games(&[self.state(part).game]);
            if typed.0.iter().all(|left| games.contains(&left.state.game)) {
                readings.push(Reading { part, leaves: exactly(typed) });
            }
        }
        if readings.is_empty() {
            // With one part, the rule gives the better reason why this is no move.
            let &[part] = parts else { return Err(Error::invalid(SolverText::OnePartOnly)) };
            readings.push(Reading { part, leaves: exactly(typed) });
        }
        Ok(readings)
    }
}
