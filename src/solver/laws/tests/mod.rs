//! The hunt for a false proof: everything that the prover says of seeded random rules is held against the interpreter.
//! `SPRAGUE_TEST_ROUNDS=100` runs a hundred times as many.

mod counted_work;
mod late_changes;
mod proofs;
mod translation;

use fastrand::Rng;

use super::exact::with_exact_values;
use crate::base::{Budget, Integer, Result};
use crate::discover::{Effort, Findings, Sample, Subject, find_laws};
use crate::law::About;
use crate::rules::Rules;
use crate::solver::evaluator::Evaluator;

/// Returns how many of the cases had something to test, for each round.
fn count_seeds(seeds: u64, mut case: impl FnMut(&mut Rng) -> bool) -> u64 {
    let rounds = std::env::var("SPRAGUE_TEST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (0..seeds * rounds).filter(|&seed| case(&mut Rng::with_seed(seed))).count() as u64 / rounds
}

fn pick<'t>(rng: &mut Rng, choices: &[&'t str]) -> &'t str {
    choices[rng.usize(..choices.len())]
}

fn brief() -> Budget {
    Budget::default().trial(100_000_000)
}

fn subject(rule: &str, position: &str) -> Subject {
    let rules = Rules::parse(rule).unwrap_or_else(|error| panic!("{rule}\n{error}"));
    super::subject(&rules, &position.into(), &Budget::default()).unwrap()
}

fn laws_of(subject: &Subject) -> Result<Findings> {
    let mut evaluator = Evaluator::new(subject.rules.clone(), &Budget::default());
    with_exact_values(&mut evaluator, |values| find_laws(subject.clone(), Effort::Usual, values, &brief()))
}

fn points(axes: usize, side: usize) -> Vec<Vec<Integer>> {
    let cube = Sample { about: About::Values, axes, side, cells: Vec::new() };
    (0..side.pow(axes as u32)).map(|index| cube.point(index).map(Integer::from).collect()).collect()
}
