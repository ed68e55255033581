//! Some or all of the legal moves of a position, and those that leave given parts.

use indexmap::IndexMap;

use super::Scene;
use crate::base::unless_out_of_reach;
use crate::base::{Cause, Error, Integer, Result};
use crate::classics;
use crate::rules::{Course, Flow, Parts, State, Value, Wanted};
use crate::solver::sums::{Step, label_text};

/// What one line of a rule gets to yield its moves, or to find one.
const STEPS_PER_LINE: u64 = 20_000_000;
/// A move that stalls is chosen from so many at each end of each line, in so many parts.
const SAMPLE: usize = 8;

/// Distinct moves of one part.
#[derive(Default)]
pub(super) struct Found {
    steps: IndexMap<(Parts, Option<String>, bool), Step>,
    /// Whether some line was not followed to its end.
    pub is_cut_short: bool,
}

impl Found {
    pub fn steps(self) -> impl Iterator<Item = Step> {
        self.steps.into_values()
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    fn add(&mut self, step: Step) {
        self.steps.entry((step.leaves.canonical(), step.label.clone(), step.is_instant)).or_insert(step);
    }
}

impl Scene<'_> {
    /// Adds the moves that pass a test, until there are `most` in all or `per_line` more from a line.
    pub(super) fn gather(
        &self,
        (state, course): (&State, Course),
        [most, per_line]: [usize; 2],
        found: &mut Found,
        mut passes: impl FnMut(&Step) -> Result<bool>,
    ) -> Result<()> {
        let (game, mut lease) = (self.rules.game(state.game), self.budget.lease());
        for (line, is_instant) in game.all_lines() {
            let enough = most.min(found.steps.len().saturating_add(per_line));
            let trial = self.budget.trial(STEPS_PER_LINE.saturating_add((most as u64).saturating_mul(256)));
            let flow = self.rules.seek((state, line), course, &trial, &mut |leaves, label| {
                if found.steps.len() >= enough {
                    return Ok(Flow::Stop);
                }
                let step = Step { label: label.map(|label| label_text(line, &label)), is_instant, ..leaves.into() };
                if passes(&step)? {
                    let arguments = step.leaves.0.iter().flat_map(|part| &part.state.arguments);
                    lease.grow(512 + 4 * arguments.map(|argument| 64 + argument.weight()).sum::<usize>())?;
                    found.add(step);
                }
                Ok(if found.steps.len() >= enough { Flow::Stop } else { Flow::Next })
            });
            found.is_cut_short |= unless_out_of_reach(flow)? != Some(Flow::Next);
            self.budget.check()?;
        }
        Ok(())
    }

    /// The indexes of the parts, without those that repeat an earlier one.
    pub(super) fn distinct(&self) -> impl Iterator<Item = usize> {
        let mut seen = foldhash::HashSet::default();
        (0..self.parts.0.len()).filter(move |&at| seen.insert(&self.parts.0[at].state))
    }

    /// At most `most` moves, and whether those are all.
    pub(super) fn listed(&self, most: usize) -> Result<(Vec<(usize, Step)>, bool)> {
        let (mut all, mut is_complete) = (Vec::new(), true);
        for at in self.distinct() {
            let (room, mut found) = ((most - all.len()).saturating_add(1), Found::default());
            self.gather((&self.parts.0[at].state, Course::Forwards), [room; 2], &mut found, |_| Ok(true))?;
            is_complete &= !found.is_cut_short;
            if found.is_cut_short && found.is_empty() {
                found = self.sample(at)?;
            }
            all.extend(found.steps().map(|step| (at, step)));
            if all.len() > most {
                all.truncate(most);
                return Ok((all, false));
            }
        }
        Ok((all, is_complete))
    }

    /// The moves at both ends of each line; or, where a rule cannot even begin to list its moves, taking one stone.
    fn sample(&self, at: usize) -> Result<Found> {
        let (part, mut found) = (&self.parts.0[at], Found::default());
        for course in [Course::Forwards, Course::Backwards] {
            self.gather((&part.state, course), [8 * SAMPLE, SAMPLE], &mut found, |_| Ok(true))?;
        }
        let sizes = self.heap_sizes(part);
        for heap in (0..sizes.len()).filter(|&heap| !sizes[heap].is_zero()).take(SAMPLE) {
            if found.is_cut_short && found.is_empty() {
                let mut sizes = sizes.clone();
                sizes[heap] = &sizes[heap] - 1;
                let wanted = Vec::from_iter(self.with_heaps(&part.state, &sizes));
                self.leaving(&part.state, &wanted)?.steps().for_each(|step| found.add(step));
            }
        }
        Ok(found)
    }

    /// A move that leaves as much as possible, and hands over no instant win if it need not.
    pub(super) fn stalling(&self) -> Result<Option<(usize, Step)>> {
        let size = |parts: &Parts| {
            parts.0.iter().flat_map(|part| self.heap_sizes(part)).fold(Integer::ZERO, |sum, heap| sum + heap)
        };
        let mut interpreter = crate::rules::Interpreter::new(self.rules, self.budget);
        let (mut moves, mut is_unsure) = (Vec::new(), false);
        for at in self.distinct() {
            let (found, before) = (self.sample(at)?, size(&Parts::of([self.parts.0[at].state.clone()])));
            is_unsure |= found.is_cut_short;
            for step in found.steps() {
                let is_rash = step.leaves.0.iter().any(|part| interpreter.wins_at_once(&part.state).unwrap_or(false));
                moves.push(((is_rash, &before - size(&step.leaves)), at, step));
            }
            if moves.len() >= SAMPLE * SAMPLE {
                break;
            }
        }
        match moves.into_iter().min_by(|a, b| a.0.cmp(&b.0)) {
            None if is_unsure => Err(Error::new(Cause::Method, "no move was found, and not all could be tried")),
            chosen => Ok(chosen.map(|(_, at, step)| (at, step))),
        }
    }

    /// The moves that leave the wanted parts and nothing else that has a move. Two show that a wish is ambiguous.
    pub(super) fn leaving(&self, state: &State, wanted: &[Wanted]) -> Result<Found> {
        let mut found = Found::default();
        if let [Wanted { game, arguments, copies }] = wanted
            && let Some(arguments) = arguments.iter().cloned().collect::<Option<Vec<Value>>>()
            && let Some(theorem) = classics::theorem(self.rules, state.game).filter(|_| *game == state.game)
            && let Some(is_legal) = theorem.permits(&state.arguments, &arguments)
        {
            if is_legal && *copies == Integer::ONE {
                found.add(Parts::of([State { game: *game, arguments }]).into());
            }
            return Ok(found);
        }
        let is_open = wanted.iter().any(|part| part.arguments.contains(&None));
        let most = 1 + usize::from(is_open);
        self.gather((state, Course::Towards(wanted)), [most; 2], &mut found, |step| {
            let rest = without(step.leaves.merged(), wanted).filter(|_| !step.is_instant);
            rest.map_or(Ok(false), |rest| Ok(self.living(&rest)?.0.is_empty()))
        })?;
        Ok(found)
    }
}

/// `None` unless the parts hold all that is wanted. Equal ones must be merged.
pub(super) fn without(mut parts: Parts, wanted: &[Wanted]) -> Option<Parts> {
    for Wanted { game, arguments, copies } in wanted {
        let fits = |state: &State| {
            let agrees = |(wanted, own): (&Option<Value>, &Value)| wanted.as_ref().is_none_or(|wanted| wanted == own);
            state.game == *game && arguments.iter().zip(&state.arguments).all(agrees)
        };
        let part = parts.0.iter_mut().find(|part| fits(&part.state) && part.copies >= *copies)?;
        part.copies = &part.copies - copies;
    }
    parts.0.retain(|part| !part.copies.is_zero());
    Some(parts)
}
