//! Some or all of the legal moves of a position, and those that leave given parts.

use indexmap::IndexMap;

use super::{Choice, Situation};
use crate::base::message::SolverText;
use crate::base::{Cause, Error, Integer, Result, unless_out_of_reach};
use crate::classics;
use crate::rules::{Course, Flow, Interpreter, Parts, State, Value, Wanted};
use crate::solver::sums::{Step, label_text};

/// What one line of a rule gets to yield its moves, or to find one. A person is waiting, so it is a fraction of a second.
const STEPS_PER_LINE: u64 = 20_000_000;
/// It gets so many more for each move that is asked for, so that a long list is not cut short.
const STEPS_PER_MOVE: u64 = 256;
/// A move that stalls need not be the best one, so it is chosen from so many at each end of each line.
const SAMPLE: usize = 8;
/// No more lines or parts are sampled once there are this many moves.
const ENOUGH_SAMPLED: usize = 64;

/// How many moves to gather.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    in_all: usize,
    per_line: usize,
}

impl Quota {
    pub const TO_SHOW_AMBIGUITY: Quota = Quota::of(2);

    pub const fn of(moves: usize) -> Quota {
        Quota { in_all: moves, per_line: moves }
    }
}

/// What tells two moves apart.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    leaves: Parts,
    label: Option<String>,
    is_instant: bool,
}

/// Moves of one part, in the order in which they were found.
#[derive(Default)]
pub(super) struct DistinctMoves {
    steps: IndexMap<Identity, Step>,
    /// Whether some line was not followed to its end.
    pub is_cut_short: bool,
}

impl DistinctMoves {
    pub fn steps(self) -> impl Iterator<Item = Step> {
        self.steps.into_values()
    }

    /// Whether there may be a move, though none was found.
    pub fn is_undecided(&self) -> bool {
        self.is_cut_short && self.steps.is_empty()
    }

    fn add(&mut self, step: Step) {
        let identity =
            Identity { leaves: step.leaves.canonical(), label: step.label.clone(), is_instant: step.is_instant };
        self.steps.entry(identity).or_insert(step);
    }
}

pub(super) struct Listing {
    pub choices: Vec<Choice>,
    /// Whether there is no other move.
    pub is_complete: bool,
}

/// What a move gives away. The first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Concession {
    hands_over_win: bool,
    stones: Integer,
}

/// About what a move takes as a key, a step and two texts.
fn bytes_held(step: &Step) -> usize {
    let arguments = step.leaves.0.iter().flat_map(|part| &part.state.arguments);
    512 + 4 * arguments.map(|argument| 64 + argument.weight()).sum::<usize>()
}

impl Situation<'_> {
    /// Adds the moves that pass a test, until the quota is met.
    pub(super) fn gather(
        &self,
        state: &State,
        course: Course,
        quota: Quota,
        moves: &mut DistinctMoves,
        mut passes: impl FnMut(&Step) -> Result<bool>,
    ) -> Result<()> {
        let steps = STEPS_PER_LINE.saturating_add((quota.in_all as u64).saturating_mul(STEPS_PER_MOVE));
        let mut lease = self.budget.lease();
        for (line, is_instant) in self.rules.game(state.game).all_lines() {
            let enough = quota.in_all.min(moves.steps.len().saturating_add(quota.per_line));
            let flow = self.rules.seek((state, line), course, &self.budget.trial(steps), &mut |leaves, label| {
                if moves.steps.len() >= enough {
                    return Ok(Flow::Stop);
                }
                let step = Step { label: label.map(|label| label_text(line, &label)), is_instant, ..leaves.into() };
                if passes(&step)? {
                    lease.grow(bytes_held(&step))?;
                    moves.add(step);
                }
                Ok(if moves.steps.len() >= enough { Flow::Stop } else { Flow::Next })
            });
            moves.is_cut_short |= unless_out_of_reach(flow)? != Some(Flow::Next);
            self.budget.check()?;
        }
        Ok(())
    }

    /// The indexes of the parts, without those that repeat an earlier one.
    pub(super) fn distinct(&self) -> impl Iterator<Item = usize> {
        let mut seen = foldhash::HashSet::default();
        (0..self.parts.0.len()).filter(move |&part| seen.insert(self.state(part)))
    }

    /// At most `most` moves.
    pub(super) fn listed(&self, most: usize) -> Result<Listing> {
        let mut choices = Vec::new();
        let mut is_complete = true;
        for part in self.distinct() {
            // One move more shows that the list is not complete.
            let quota = Quota::of((most - choices.len()).saturating_add(1));
            let mut moves = DistinctMoves::default();
            self.gather(self.state(part), Course::Forwards, quota, &mut moves, |_| Ok(true))?;
            is_complete &= !moves.is_cut_short;
            if moves.is_undecided() {
                moves = self.sample(part)?;
            }
            choices.extend(moves.steps().map(|step| Choice { part, step }));
            if choices.len() > most {
                choices.truncate(most);
                return Ok(Listing { choices, is_complete: false });
            }
        }
        Ok(Listing { choices, is_complete })
    }

    /// The moves at both ends of each line; or, where a rule cannot even begin to list its moves, taking one stone.
    fn sample(&self, part: usize) -> Result<DistinctMoves> {
        let state = self.state(part);
        let mut moves = DistinctMoves::default();
        for course in [Course::Forwards, Course::Backwards] {
            self.gather(state, course, Quota { in_all: ENOUGH_SAMPLED, per_line: SAMPLE }, &mut moves, |_| Ok(true))?;
        }
        let sizes = self.heap_sizes(&self.parts.0[part]);
        for heap in (0..sizes.len()).filter(|&heap| !sizes[heap].is_zero()).take(SAMPLE) {
            if !moves.is_undecided() {
                break;
            }
            let mut sizes = sizes.clone();
            sizes[heap] = &sizes[heap] - 1;
            for step in self.leaving(state, self.with_heaps(state, &sizes).as_slice())?.steps() {
                moves.add(step);
            }
        }
        Ok(moves)
    }

    fn stones(&self, parts: &Parts) -> Integer {
        parts.0.iter().flat_map(|part| self.heap_sizes(part)).fold(Integer::ZERO, |sum, heap| sum + heap)
    }

    /// A move that leaves as much as possible, and hands over no instant win if it need not.
    pub(super) fn stalling(&self) -> Result<Option<Choice>> {
        let mut interpreter = Interpreter::new(self.rules, self.budget);
        let mut candidates = Vec::new();
        let mut is_unsure = false;
        for part in self.distinct() {
            let moves = self.sample(part)?;
            is_unsure |= moves.is_cut_short;
            let before = self.stones(&Parts::of([self.state(part).clone()]));
            for step in moves.steps() {
                let concession = Concession {
                    hands_over_win: step
                        .leaves
                        .0
                        .iter()
                        .any(|left| interpreter.wins_at_once(&left.state).unwrap_or(false)),
                    stones: &before - self.stones(&step.leaves),
                };
                candidates.push((concession, Choice { part, step }));
            }
            if candidates.len() >= ENOUGH_SAMPLED {
                break;
            }
        }
        match candidates.into_iter().min_by(|(a, _), (b, _)| a.cmp(b)) {
            Some((_, choice)) => Ok(Some(choice)),
            None if is_unsure => Err(Error::new(Cause::Method, SolverText::NoMoveFound)),
            None => Ok(None),
        }
    }

    /// The moves that leave the wanted parts and nothing else that has a move.
    pub(super) fn leaving(&self, state: &State, wanted: &[Wanted]) -> Result<DistinctMoves> {
        let mut moves = DistinctMoves::default();
        if let [only] = wanted
            && let Some(left) = exact_state(only).filter(|left| left.game == state.game)
            && let Some(theorem) = classics::theorem(self.rules, state.game)
            && let Some(is_legal) = theorem.permits(&state.arguments, &left.arguments)
        {
            if is_legal && only.copies == Integer::ONE {
                moves.add(Parts::of([left]).into());
            }
            return Ok(moves);
        }
        let has_open_argument = wanted.iter().any(|part| part.arguments.contains(&None));
        let quota = if has_open_argument { Quota::TO_SHOW_AMBIGUITY } else { Quota::of(1) };
        self.gather(state, Course::Towards(wanted), quota, &mut moves, |step| {
            match without(step.leaves.merged(), wanted) {
                Some(rest) if !step.is_instant => Ok(self.living(&rest)?.0.is_empty()),
                _ => Ok(false),
            }
        })?;
        Ok(moves)
    }
}

/// `None` if some argument may be anything.
pub(super) fn exact_state(wanted: &Wanted) -> Option<State> {
    Some(State { game: wanted.game, arguments: wanted.arguments.iter().cloned().collect::<Option<_>>()? })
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
