//! The moves from one position to a given value, found by automata however many moves there are.

use std::collections::{BTreeMap, BTreeSet};

use super::beyond_method;
use super::model::{Part, Way, check_faults, moves};
use super::theory::Theory;
use super::translate::{Path, Symbol, Translator};
use crate::automata::{Decider, Linear, Logic, Track, Tuple};
use crate::base::message::ProofText;
use crate::base::{Budget, Integer, Result};
use crate::rules::State;
use crate::rules::program::{Line, Slot};

/// Equal parts are counted as if they were written out, up to this many parts.
const MOST_PARTS: usize = 4;
/// The tracks below these hold the parts that a move leaves.
const TARGET: Track = super::FIRST_FREE_TRACK - 1;

pub(crate) struct Options<'a> {
    theory: &'a Theory,
    state: &'a State,
    decider: Decider<'a>,
    /// Each way, with the statements that it leads to the target.
    ways: Vec<(Way, Vec<Logic>)>,
}

impl<'a> Options<'a> {
    pub fn new(theory: &'a Theory, state: &'a State, target: &Integer, budget: &'a Budget) -> Result<Options<'a>> {
        let model = &theory.model;
        let written = Linear::number(theory.written(target).ok_or_else(|| beyond_method(ProofText::ValueTooLarge))?);
        let ways = Translator::run((&model.rules, budget), model.last_track + 1, |translator| {
            translator.pins = model.pins.clone();
            let arguments = state.arguments.iter().cloned().map(Symbol::Known).collect();
            let mut slices: Vec<_> = model.slices().cloned().collect();
            let ways =
                moves(translator, state.game, Path::new(arguments, model.rules.game(state.game).slots), &mut slices)?;
            check_faults(translator, budget)?;
            if slices.len() > model.members.len() {
                return Err(beyond_method(ProofText::MoveWithoutLaw));
            }
            let (value, free) = ((!target.is_zero()).then_some(TARGET), translator.new_track());
            let leading = |way: Way| {
                let mut statements = theory.leaving(&way, value, free)?;
                statements.extend(value.map(|value| Logic::equal(&Linear::track(value), &written)));
                Ok((way, statements))
            };
            ways.into_iter().map(leading).collect::<Result<Vec<_>>>()
        })?;
        Ok(Options { theory, state, decider: Decider::new(theory.numeration, budget), ways })
    }

    /// The lines of the rule with their loops pinned, in order, for the first `wanted` moves of each way. Also
    /// whether those are all.
    pub fn lines(&mut self, wanted: usize) -> Result<(Vec<Line>, bool)> {
        let (mut pins, mut are_all) = (Vec::<(usize, Vec<(Slot, Integer)>)>::new(), true);
        for (way, statements) in &self.ways {
            let tracks: Vec<Track> = way.loops.iter().flat_map(|(_, number)| tracks_of(number)).collect();
            let hits = self.decider.automaton(&Logic::exists(|track| !tracks.contains(&track), statements.clone()))?;
            let tuples = hits.first(wanted.saturating_add(1), self.decider.budget)?;
            are_all &= tuples.len() <= wanted;
            let pinned =
                |tuple: &Tuple| way.loops.iter().map(|(slot, number)| (*slot, number_at(number, tuple))).collect();
            pins.extend(tuples.iter().map(|tuple| (way.line, pinned(tuple))));
        }
        pins.sort();
        pins.dedup();
        let lines = self.theory.model.rules.game(self.state.game).lines();
        Ok((pins.iter().map(|(line, pins)| lines[*line].pinned(pins)).collect(), are_all))
    }

    /// How many different sums the moves leave. `None` if they have too many parts to tell.
    pub fn count(&mut self) -> Result<Option<Integer>> {
        // One position could belong to two members of the same game.
        let games: BTreeSet<_> = self.theory.model.slices().map(|slice| slice.game).collect();
        if games.len() < self.theory.model.members.len() {
            return Ok(None);
        }
        let mut by_members = BTreeMap::<Vec<usize>, Vec<Logic>>::new();
        for (way, statements) in &self.ways {
            let Some(parts) = written_out(way) else { return Ok(None) };
            let members = parts.iter().map(|part| part.member).collect();
            for order in orders(&parts) {
                let forms = order.iter().flat_map(|part| &part.arguments);
                let placed = forms.zip(0..).map(|(form, track)| Logic::equal(&Linear::track(track), form));
                let sorted = order
                    .windows(2)
                    .filter(|pair| pair[0].member == pair[1].member)
                    .map(|pair| is_sorted(pair[0], pair[1]));
                let all = statements.iter().cloned().chain(placed).chain(sorted);
                by_members.entry(Vec::clone(&members)).or_default().push(Logic::exists(|track| track >= TARGET, all));
            }
        }
        by_members.into_values().try_fold(Some(Integer::ZERO), |total, ways| {
            let count = self.decider.automaton(&Logic::any(ways))?.count(self.decider.budget)?;
            Ok(total.zip(count).map(|(total, count)| total + count))
        })
    }
}

fn tracks_of(number: &Symbol) -> Vec<Track> {
    match number {
        Symbol::Ones(ones) => vec![ones.track],
        _ => number.linear().map_or(Vec::new(), |form| form.tracks().collect()),
    }
}

fn number_at(number: &Symbol, tuple: &Tuple) -> Integer {
    match number {
        Symbol::Ones(ones) => &ones.offset + tuple.get(&ones.track).map_or(0, Integer::count_ones) as i64,
        _ => number.linear().unwrap_or_default().at(tuple),
    }
}

/// A part for each copy, sorted by member.
fn written_out(way: &Way) -> Option<Vec<&Part>> {
    let mut parts = Vec::new();
    for part in &way.parts {
        parts.extend(std::iter::repeat_n(part, part.copies.number.as_ref()?.clamped(MOST_PARTS + 1)));
    }
    parts.sort_by_key(|part| part.member);
    let tracks: usize = parts.iter().map(|part| part.arguments.len()).sum();
    (parts.len() <= MOST_PARTS && tracks < TARGET as usize).then_some(parts)
}

/// Every order of the parts that keeps them sorted by member.
pub(super) fn orders<'p>(parts: &[&'p Part]) -> Vec<Vec<&'p Part>> {
    let Some(first) = parts.first() else { return vec![Vec::new()] };
    let leaders = (0..parts.len()).filter(|&at| parts[at].member == first.member);
    let led_by = |at: usize| {
        orders(&[&parts[..at], &parts[at + 1..]].concat()).into_iter().map(move |rest| [vec![parts[at]], rest].concat())
    };
    leaders.flat_map(led_by).collect()
}

/// Lexicographically.
fn is_sorted(first: &Part, second: &Part) -> Logic {
    first.arguments.iter().zip(&second.arguments).rfold(Logic::truth(true), |rest, (x, y)| {
        Logic::any([Logic::less(x, y), Logic::all([Logic::equal(x, y), rest])])
    })
}
