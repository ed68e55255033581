//! Moves within one part of a sum.

use crate::base::Integer;
use crate::classics::{Left, MoveTally};
use crate::rules::{Part, Parts, Rules, State};

/// The moves in one part that lead where they should.
pub(in crate::solver) struct PartMoves {
    /// `None` if they could not all be counted.
    pub count: Option<Integer>,
    pub listed: Vec<Step>,
}

/// A move in one part, by what it leaves of it.
#[derive(Default, PartialEq)]
pub(in crate::solver) struct Step {
    pub leaves: Parts,
    /// More parts, which are too many to write out.
    pub run: Option<String>,
    pub label: Option<String>,
    pub is_instant: bool,
}

impl From<Parts> for Step {
    fn from(leaves: Parts) -> Step {
        Step { leaves, ..Step::default() }
    }
}

impl PartMoves {
    pub const UNKNOWN: PartMoves = PartMoves { count: None, listed: Vec::new() };
    pub const NONE: PartMoves = PartMoves { count: Some(Integer::ZERO), listed: Vec::new() };

    pub fn from_theorem(found: MoveTally, state: &State, rules: &Rules) -> PartMoves {
        let mut listed = Vec::new();
        for (left, label) in found.listed {
            let mut step = Step { label: label.map(|label| label.to_string()), ..Step::default() };
            match left {
                Left::Parts(parts) => {
                    step.leaves = Parts::of(parts.into_iter().map(|arguments| State { game: state.game, arguments }));
                }
                Left::Run(range) => {
                    let name = &rules.game(state.game).name;
                    step.run = Some(format!("sum({name}(i) for {} <= i < {})", range.start, range.end));
                }
            }
            listed.push(step);
        }
        PartMoves { count: found.count, listed }
    }
}

/// The parts, with one copy of the one `at` replaced by what a move leaves of it.
pub(in crate::solver) fn after_move(parts: &Parts, at: usize, leaves: Parts) -> Parts {
    let others = Part { copies: &parts.0[at].copies - 1, ..parts.0[at].clone() };
    let others = Some(others).filter(|others| !others.copies.is_zero());
    let mut after = parts.clone();
    after.0.splice(at..=at, others.into_iter().chain(leaves.0));
    after
}
