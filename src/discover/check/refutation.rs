//! From a position where a claim is wrong to a counterexample that people can check.

use indexmap::IndexSet;

use super::trial::Trial;
use super::{Check, Counterexample, ShownOptions};
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Integer, Nimber, Result, unless_out_of_reach};
use crate::discover::{Point, Subject};
use crate::law::Truth;
use crate::rules::{Flow, Interpreter, Looping, Parts, State, Value};

/// For the way down to a position below which the claim is right, and for the options that are shown.
const STEPS_TO_DESCEND: u64 = 30_000_000;
const STEPS_TO_SHOW: u64 = 1 << 22;
const STEPS_PER_OPTION: usize = 12;
const BYTES_PER_POSITION: usize = 128;

impl Trial<'_> {
    /// The truth at a point inside the game, by exact evaluation.
    pub fn evaluated(&mut self, point: &[Integer], budget: &Budget) -> Result<Option<Truth>> {
        let parts = self.subject.parts_at(point, &mut Interpreter::new(&self.subject.rules, budget))?;
        parts.map(|parts| self.values.value(self.subject, &parts, budget).map(Truth::Value)).transpose()
    }

    fn is_wrong_by_evaluation(&mut self, point: &[Integer], budget: &Budget) -> Result<bool> {
        let Some(truth) = self.evaluated(point, budget)? else { return Ok(false) };
        self.is_wrong(point, &truth, &mut Interpreter::new(&self.subject.rules, budget))
    }

    /// A wrong position that play from a point reaches.
    fn wrong_below(&mut self, point: &[Integer], budget: &Budget) -> Result<Option<Point>> {
        let subject = self.subject;
        let mut reached: IndexSet<State> = subject.state_at(point).into_iter().collect();
        let (mut interpreter, mut done) = (Interpreter::new(&subject.rules, budget), 0);
        while let Some(State { game, arguments }) = reached.get_index(done).cloned() {
            if let Some(point) = subject.point_of(game, &arguments).filter(|_| done > 0)
                && self.is_wrong_by_evaluation(&point, budget)?
            {
                return Ok(Some(point));
            }
            interpreter.meter.tick(64)?;
            interpreter.moves(game, &arguments, Looping::ToTheEnd, |interpreter, _, leaves| {
                reached.extend(leaves.to_parts().0.into_iter().map(|part| part.state));
                budget.fits(reached.len() * BYTES_PER_POSITION)?;
                interpreter.meter.tick(12).map(|()| Flow::Next)
            })?;
            done += 1;
        }
        Ok(None)
    }

    /// One that a short evaluation finds.
    pub fn wrong_at_or_below(&mut self, point: &Point) -> Result<Option<Point>> {
        let budget = self.budget.trial(STEPS_TO_DESCEND);
        match unless_out_of_reach(self.is_wrong_by_evaluation(point, &budget))? {
            Some(true) => Ok(Some(point.clone())),
            Some(false) => Ok(unless_out_of_reach(self.wrong_below(point, &budget))?.flatten()),
            None => Ok(None),
        }
    }

    pub fn refuted_by_table(&mut self, mut point: Point) -> Result<Check> {
        let (subject, trial) = (self.subject, self.budget.trial(STEPS_TO_DESCEND));
        let mut reason = LawText::ByTable;
        loop {
            match unless_out_of_reach(self.wrong_below(&point, &trial))? {
                Some(Some(lower)) => point = lower,
                Some(None) => break,
                None => {
                    reason = LawText::MayNotBeLeast { reason: reason.into() };
                    break;
                }
            }
        }
        let budget = self.budget.to_finish(STEPS_TO_DESCEND);
        let truth = unless_out_of_reach(self.evaluated(&point, &budget))?.flatten();
        let mut failure = self.counterexample(&point, truth)?;
        let claimed = self.claimed(&point, &mut Interpreter::new(&subject.rules, &budget))?;
        show_options(&mut failure, &claimed, subject, &point, &budget, &mut |parts| {
            unless_out_of_reach(self.values.value(subject, parts, &budget))
        })?;
        Ok(Check::new(Basis::Computed, reason, Some(failure), self.budget))
    }

    /// Without its options.
    pub fn counterexample(&self, point: &[Integer], truth: Option<Truth>) -> Result<Counterexample> {
        let (subject, budget) = (self.subject, self.budget.to_finish(STEPS_TO_DESCEND));
        let mut interpreter = Interpreter::new(&subject.rules, &budget);
        let parts = subject.parts_at(point, &mut interpreter)?.unwrap_or_default();
        let position = subject.query.writer(&subject.rules).parts(&parts);
        let claimed = self.claimed(point, &mut interpreter)?.to_string();
        let point: Vec<_> = point.iter().cloned().map(Into::into).collect();
        let failure = Counterexample::at(&subject.axes, &point, position, claimed);
        Ok(Counterexample { value: truth.and_then(Truth::value).map(Nimber), ..failure })
    }
}

/// Those of a position that is one part, each with its value if `value_of` knows it.
pub(super) fn show_options(
    failure: &mut Counterexample,
    claimed: &Value,
    subject: &Subject,
    point: &[Integer],
    budget: &Budget,
    value_of: &mut dyn FnMut(&Parts) -> Result<Option<Integer>>,
) -> Result<()> {
    let (rules, budget) = (&subject.rules, budget.to_finish(STEPS_TO_SHOW));
    let (mut interpreter, mut options) = (Interpreter::new(rules, &budget), ShownOptions::against(claimed));
    let parts = subject.parts_at(point, &mut interpreter)?.unwrap_or_default();
    let [only] = &parts.0[..] else { return Ok(()) };
    let flow = interpreter.moves(only.state.game, &only.state.arguments, Looping::MayStop, |interpreter, _, leaves| {
        interpreter.meter.tick(STEPS_PER_OPTION)?;
        let leaves = leaves.to_parts();
        // Rewritten for misère play, a rule has one move to nothing, which is none of the game's own.
        if rules.is_misere() && leaves.0.is_empty() {
            return Ok(Flow::Next);
        }
        Ok(options.offer(|| subject.query.writer(rules).parts(&leaves), value_of(&leaves)?))
    });
    options.add_to(failure, unless_out_of_reach(flow)?.is_some());
    Ok(())
}
