//! The moves from a cell of a table, and the cells that they lead to. This changes no answer.

use foldhash::HashMap;

use super::{Choice, Situation};
use crate::answer::Turn;
use crate::base::{Result, unless_out_of_reach};
use crate::rules::{Part, Parts, Position, State};
use crate::solver::{Region, Solver};

/// The moves of a position, seen from a table that holds it.
pub(crate) struct Reach {
    /// Some of them, each with a cell that it leads to. Those that win are among them, however late the rule gives them.
    pub turns: Vec<(Turn, Option<usize>)>,
    /// How many were found, and whether there is no other.
    pub count: usize,
    pub is_complete: bool,
    /// The index of each cell that one of them leads to.
    pub cells: Vec<usize>,
}

/// How many moves to follow into the table, and how many of them to write out.
#[derive(Clone, Copy)]
pub(crate) struct ReachLimits {
    pub followed: usize,
    pub written: usize,
}

/// A part, and the one part that a move makes of it.
type Change = (State, State);

impl Solver {
    pub(crate) fn reach(&mut self, position: &Position, table: &Region, limits: ReachLimits) -> Result<Reach> {
        let listing = self.in_situation(position, |situation| situation.listed(limits.followed))?;
        let is_all_written = listing.is_complete && listing.choices.len() <= limits.written;
        let good =
            if is_all_written { None } else { unless_out_of_reach(self.good_choices(position, limits.written))? };
        self.in_situation(position, |situation| {
            let mut choices = good.map(|(_, choices)| choices).unwrap_or_default();
            let cells_by_change = situation.neighbours(table)?;
            let cells_of = |choice: &Choice| -> Result<&[usize]> {
                let change = situation.change(choice)?;
                Ok(change.and_then(|change| cells_by_change.get(&change)).map_or(&[], Vec::as_slice))
            };
            let mut cells = Vec::new();
            for choice in choices.iter().chain(&listing.choices) {
                cells.extend(cells_of(choice)?);
            }
            cells.sort_unstable();
            cells.dedup();

            let count = listing.choices.len();
            choices.extend(listing.choices.into_iter().take(limits.written));
            let (mut turns, mut seen) = (Vec::new(), foldhash::HashSet::default());
            for choice in choices {
                let (cell, step) = (cells_of(&choice)?.first().copied(), &choice.step);
                if seen.insert((situation.state(choice.part), step.leaves.canonical(), step.label.clone())) {
                    turns.push((situation.turn(choice)?, cell));
                }
            }
            Ok(Reach { count: count.max(turns.len()), is_complete: listing.is_complete, turns, cells })
        })
    }
}

impl Situation<'_> {
    /// The cells that differ from this position in one part.
    fn neighbours(&self, table: &Region) -> Result<HashMap<Change, Vec<usize>>> {
        let (mut neighbours, mut index) = (HashMap::<Change, Vec<usize>>::default(), 0);
        table.grid(self.rules, self.budget)?.each_position(self.rules, 0, self.budget, |parts| {
            if let Some(change) = parts.and_then(|parts| only_change(&self.parts, &parts)) {
                neighbours.entry(change).or_default().push(index);
            }
            index += 1;
            Ok(())
        })?;
        Ok(neighbours)
    }

    /// `None` if the move leaves several parts that can still be played, or nothing.
    fn change(&self, Choice { part, step }: &Choice) -> Result<Option<Change>> {
        let left = match &step.leaves.0[..] {
            [] => None,
            [only] => single(only).cloned(),
            [first, ..] => match &self.living(&step.leaves)?.0[..] {
                [] => Some(first.state.clone()),
                [only] => single(only).cloned(),
                _ => None,
            },
        };
        Ok(left.filter(|_| !step.is_instant).map(|left| (self.state(*part).clone(), left)))
    }
}

fn single(part: &Part) -> Option<&State> {
    (part.copies == 1.into()).then_some(&part.state)
}

fn only_change(from: &Parts, to: &Parts) -> Option<Change> {
    let mut differing = from.0.iter().zip(&to.0).filter(|(from, to)| from != to);
    let (old, new) = differing.next().filter(|_| from.0.len() == to.0.len() && differing.next().is_none())?;
    Some((single(old)?.clone(), single(new)?.clone()))
}
