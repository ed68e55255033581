//! The fast searches against the interpreter, on random rules that are too small for a solver to give to them.

mod boards;
#[cfg(feature = "jit")]
mod compiled;
mod diagrams;

use fastrand::Rng;

use super::search::PositionSearch;
use crate::base::{Budget, Result};
use crate::rules::{Flow, Interpreter, Looping, Rules, State};

/// `SPRAGUE_TEST_ROUNDS=100` runs a hundred times as many.
fn for_seeds(seeds: u64, mut case: impl FnMut(&mut Rng)) {
    let rounds = std::env::var("SPRAGUE_TEST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (0..seeds * rounds).for_each(|seed| case(&mut Rng::with_seed(seed)));
}

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

struct Case {
    text: String,
    rules: Rules,
    start: State,
    interpreted: PositionSearch,
}

impl Case {
    fn new(rule: &str, position: &str) -> Case {
        let (text, budget) = (format!("{rule}\n{position}"), &Budget::default());
        let rules = Rules::parse(rule).unwrap_or_else(|error| panic!("{text}\n{error}"));
        let query = rules.query(&position.into(), budget).unwrap_or_else(|error| panic!("{text}\n{error}"));
        let mut interpreter = Interpreter::new(&rules, budget);
        interpreter.enter(&[], query.slots);
        let start = interpreter.parts(&query.whole()).unwrap().ok().expect(&text).0.remove(0).state;
        Case { text, rules: rules.clone(), start, interpreted: PositionSearch::new(|_, _, _| None, budget) }
    }

    fn value(&mut self, state: &State) -> Result<u32> {
        Ok(self.interpreted.value(&self.rules, state.game, &state.arguments, &Budget::default())? as u32)
    }

    /// The positions of a random play, the start first, each with its value.
    fn play(&mut self, rng: &mut Rng) -> Vec<(State, u32)> {
        let (mut play, mut next, budget) = (Vec::new(), Some(self.start.clone()), Budget::default());
        while let Some(state) = next {
            let mut parts = Vec::new();
            let listed = Interpreter::new(&self.rules, &budget).moves(
                state.game,
                &state.arguments,
                Looping::ToTheEnd,
                |_, _, leaves| {
                    parts.extend(leaves.to_parts().0.into_iter().map(|part| part.state));
                    Ok(Flow::Next)
                },
            );
            assert!(listed.is_ok(), "{}", self.text);
            next = rng.choice(parts);
            play.push((state.clone(), self.value(&state).unwrap()));
        }
        play
    }
}
