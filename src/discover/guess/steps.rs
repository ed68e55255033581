//! Following long runs of values with the rule itself, far beyond any table.
//!
//! The value can change only where the runs that the options lie in do. Those places are found by bisection, on the
//! guess that options move steadily with the heap and with a line's loop. A table then tests that guess.

use std::collections::BTreeSet;

use crate::base::{Budget, Integer, Result, mex};
use crate::discover::{LongLine, Sample, Subject, arguments_at};
use crate::law::Steps;
use crate::rules::program::Line;
use crate::rules::{Flow, Interpreter, Looping, State};
use crate::shape::Slice;

/// The heaps whose values are taken from the table.
pub(crate) const GIVEN_HEAPS: usize = 16;
/// With more runs, their list is no law that anyone would read.
const MOST_RUNS: usize = 40;
/// A longer loop is bisected.
const LONGEST_WALKED: i64 = 16;
const STEPS: u64 = 6_000_000;

/// For each of some moves, the run of each part that counts.
type Reach = BTreeSet<Vec<usize>>;

struct Follower<'a> {
    subject: &'a Subject,
    slice: &'a Slice,
    runs: Vec<(i64, u64)>,
    interpreter: Interpreter<'a>,
    has_failed: bool,
}

/// The start and the value of each run, if the table has few and they stay few.
pub(crate) fn followed(subject: &Subject, values: &Sample, budget: &Budget) -> Result<Option<Vec<(i64, u64)>>> {
    let seen = values.changes().take(MOST_RUNS).map(|(at, value)| (at as i64, u64::from(value))).collect::<Vec<_>>();
    let has_long_runs = seen.len() < MOST_RUNS / 2 && seen.last().is_some_and(|run| run.0 > GIVEN_HEAPS as i64);
    let Some(slice) = subject.played().filter(|_| values.axes == 1 && has_long_runs) else { return Ok(None) };
    let runs: Vec<_> = seen.into_iter().filter(|run| run.0 < GIVEN_HEAPS as i64).collect();
    let trial = budget.trial(STEPS);
    let interpreter = Interpreter::new(&subject.rules, &trial);
    let mut follower = Follower { subject, slice, has_failed: runs.is_empty(), runs, interpreter };
    let mut heap = GIVEN_HEAPS as i64;
    while heap < Steps::END && !follower.has_failed {
        let value = follower.value(heap);
        if follower.runs.last().is_some_and(|run| run.1 != value) {
            follower.runs.push((heap, value));
            follower.has_failed |= follower.runs.len() > MOST_RUNS;
        }
        heap = follower.next_change(heap);
    }
    budget.spend(0)?;
    Ok((!follower.has_failed).then_some(follower.runs))
}

impl Follower<'_> {
    fn value(&mut self, heap: i64) -> u64 {
        let reach = self.reach(heap);
        mex(&reach.iter().map(|parts| parts.iter().fold(0, |xor, &run| xor ^ self.runs[run].1)).collect::<Vec<_>>())
    }

    /// The next heap whose options lie in other runs.
    fn next_change(&mut self, heap: i64) -> i64 {
        let own = self.reach(heap);
        let (mut same, mut step) = (heap, 1);
        while same < Steps::END && !self.has_failed && self.reach(same + step) == own {
            (same, step) = (same + step, (4 * step).min(Steps::END / 2));
        }
        let mut other = same + step;
        while other - same > 1 && same < Steps::END && !self.has_failed {
            let middle = same + (other - same) / 2;
            if self.reach(middle) == own {
                same = middle;
            } else {
                other = middle;
            }
        }
        other
    }

    fn reach(&mut self, heap: i64) -> Reach {
        let (state, mut reach) =
            (State { game: self.slice.game, arguments: arguments_at(self.slice, &[heap.into()]) }, Reach::new());
        for line in self.subject.rules.game(state.game).lines() {
            let Some(long) = LongLine::new(line, &state, LONGEST_WALKED, &mut self.interpreter) else {
                reach.extend(self.walk(line, &state));
                continue;
            };
            let mut probe = |number: Integer| (self.walk(&long.at(&number), &state), number);
            let [low, high] = &long.ends;
            let mut pending = vec![probe(high.clone()), probe(&(low + high) >> 1), probe(low.clone())];
            while let Some((left, from)) = pending.pop() {
                match pending.last().filter(|(right, to)| *right != left && to - &from > Integer::ONE) {
                    Some((_, to)) => {
                        let middle = probe(&(&from + to) >> 1);
                        pending.extend([middle, (left, from)]);
                    }
                    None => reach.extend(left),
                }
            }
        }
        reach
    }

    fn walk(&mut self, line: &Line, state: &State) -> Reach {
        let (Follower { subject, runs, interpreter, has_failed, .. }, mut reach) = (self, Reach::new());
        if *has_failed {
            return reach;
        }
        let walked = interpreter.moves_by(
            std::slice::from_ref(line),
            state.game,
            &state.arguments,
            Looping::ToTheEnd,
            |interpreter, _, leaves| {
                let run = |(game, arguments, _)| {
                    let heap = subject.point_of(game, arguments)?[0].to_i64()?;
                    runs.partition_point(|run| run.0 <= heap).checked_sub(1)
                };
                let parts: Option<Vec<usize>> = leaves.parts().filter(|part| part.2.is_odd()).map(run).collect();
                interpreter
                    .meter
                    .tick(16)
                    .map(|()| if parts.map(|parts| reach.insert(parts)).is_some() { Flow::Next } else { Flow::Stop })
            },
        );
        *has_failed = !matches!(walked, Ok(Flow::Next)) || interpreter.meter.tick(16).is_err();
        reach
    }
}
