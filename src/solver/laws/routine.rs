//! A law that has answered one of many positions, and is asked about the others before any method is chosen.

use std::sync::Arc;

use super::Trust;
use super::book::stands;
use crate::base::{Basis, Budget, Integer, Result};
use crate::discover::{Finding, Findings, Knowledge};
use crate::law::{About, Truth};
use crate::rules::program::GameId;
use crate::rules::{Interpreter, State, Value};
use crate::solver::evaluator::Evaluator;
use crate::solver::strategy::Need;

#[derive(Clone)]
pub(in crate::solver) struct Routine {
    pub(super) findings: Arc<Findings>,
    knowledge: Knowledge,
    basis: Basis,
    /// The size from which a conjecture is not tested.
    untested_from: Option<Integer>,
}

impl Routine {
    pub(super) fn new(findings: &Arc<Findings>, about: About, law: &Finding) -> Routine {
        Routine {
            findings: findings.clone(),
            knowledge: Knowledge::of(about, &findings.subject, &law.pattern),
            basis: law.basis(),
            untested_from: law.untested_from().cloned(),
        }
    }

    pub(super) fn about(&self) -> About {
        self.knowledge.about
    }

    pub(super) fn said(&self, game: GameId, arguments: &[Value], interpreter: &mut Interpreter) -> Option<Truth> {
        let size = || arguments.iter().filter_map(|own| own.integer().ok()).fold(Integer::ZERO, |sum, at| sum + at);
        let is_tested = self.untested_from.as_ref().is_none_or(|from| size() < *from);
        self.knowledge.at(game, arguments, interpreter).filter(|_| is_tested)
    }
}

/// What the first such law that meets the need says.
pub(in crate::solver) fn by_routine(
    evaluator: &mut Evaluator,
    game: GameId,
    arguments: &[Value],
    need: Need,
    budget: &Budget,
) -> Result<Option<Truth>> {
    let is_trusted = |law: &&Routine| law.basis == Basis::Proved || evaluator.laws.trust == Trust::Conjectured;
    let mut interpreter = Interpreter::new(&evaluator.rules, budget);
    let said = |(index, law): (usize, &Routine)| {
        let truth = Some(law).filter(is_trusted)?.said(game, arguments, &mut interpreter)?;
        need.is_met_by(&truth).then_some((index, truth))
    };
    let Some((index, truth)) = evaluator.bulk.laws.iter().enumerate().find_map(said) else { return Ok(None) };
    if evaluator.bulk.laws[index].basis == Basis::Conjectured && evaluator.bulk.takes_probe() {
        let state = State { game, arguments: arguments.to_vec() };
        if !stands(evaluator, &evaluator.bulk.laws[index].knowledge, &state, budget)? {
            evaluator.bulk.laws.remove(index);
            return Ok(None);
        }
    }
    Ok(Some(truth))
}
