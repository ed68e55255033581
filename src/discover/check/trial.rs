//! The order in which a claim is tested, and its tests on tables and beyond them.

use std::rc::Rc;

use super::Check;
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Cause, Error, Integer, Message, Result, Setting, unless_out_of_reach};
use crate::discover::vetting::{Flaw, NEAR_POINTS, Outcome, STEPS_TO_VET, Vetting};
use crate::discover::{Constants, Findings, Point, Stages, Subject, Values};
use crate::law::{About, Shared, Truth};
use crate::rules::{Formula, Interpreter, Value};

/// The steps that tables get, unless a timeout or a range was chosen: about two seconds' worth.
const STEPS_FOR_TABLES: u64 = 120_000_000;

pub(super) struct Trial<'a> {
    pub about: About,
    pub formula: Formula,
    pub pattern: Shared,
    pub subject: &'a Subject,
    pub values: &'a mut dyn Values,
    pub budget: &'a Budget,
    /// The subject's own laws, once they were looked for.
    pub findings: Option<Rc<Findings>>,
}

impl Trial<'_> {
    pub fn run(&mut self, upto: Option<&Integer>) -> Result<Check> {
        if upto.is_some_and(Integer::is_negative) {
            return Err(Error::invalid(LawText::NegativeRange));
        }
        let wanted_side = upto.map(|last| (last + 1).clamped(usize::MAX));
        let mut stages = Stages::new(self.subject.clone(), self.budget);
        // Even small positions may be out of reach, if play counts up from them.
        unless_out_of_reach(stages.grow(self.values, &self.budget.patient().share(20)))?;
        if let Some(point) = self.first_wrong(&stages, wanted_side, self.budget)? {
            return self.refuted_by_table(point);
        }
        let constants = Constants::of(self.subject, self.budget);
        let obstacle = match self.by_proof(&constants)? {
            Ok(check) => return Ok(check),
            Err(obstacle) => obstacle.message(),
        };
        let side = match self.on_tables(&mut stages, wanted_side) {
            Ok(Ok(side)) => side,
            Ok(Err(point)) => return self.refuted_by_table(point),
            Err(error) if error.is_out_of_reach() => return Err(error.because(LawText::NoProofBecause { obstacle })),
            Err(error) => return Err(error),
        };
        if let Some(check) = self.against_what_is_proved(&stages.values, &constants)? {
            return Ok(check);
        }
        if let Some(check) = self.against_counterexamples()? {
            return Ok(check);
        }
        if upto.is_none()
            && let Some(check) = self.beyond_tables(&stages, side, &constants)?
        {
            return Ok(check);
        }
        self.unrefuted(&stages, side, constants.warning(side), obstacle)
    }

    fn unrefuted(&self, stages: &Stages, side: usize, warning: Option<Message>, obstacle: Message) -> Result<Check> {
        let (range, table) = (self.subject.range(side), &stages.values);
        if !self.subject.may_be_empty && !table.inside().any(|(index, _)| table.point(index).all(|at| at < side)) {
            let error = Error::new(Cause::Method, LawText::NothingToTest { range });
            return Err(error.because(LawText::NoProofBecause { obstacle }));
        }
        let check = Check::new(
            Basis::Conjectured,
            LawText::Tested { range: range.clone(), warning, obstacle },
            None,
            self.budget,
        );
        Ok(Check {
            searched: Some(range.said(self.budget.voice())),
            timed_out: self.budget.cut_short().is_some(),
            ..check
        })
    }

    /// The side of the largest table on which the claim holds, or a point where it does not.
    fn on_tables(&mut self, stages: &mut Stages, wanted_side: Option<usize>) -> Result<Result<usize, Point>> {
        let patient = self.budget.patient();
        let budget = if self.budget.is_open_ended() { patient } else { patient.trial(STEPS_FOR_TABLES) };
        let (mut tested, mut testing_steps) = (stages.values.side, 0);
        loop {
            // A range that was asked for, and the first table, are no matter of choice.
            let (side, is_optional) = match wanted_side {
                _ if tested == 0 => (stages.next_side(), false),
                Some(wanted) if tested >= wanted => return Ok(Ok(wanted)),
                Some(wanted) => (wanted.min(4 * tested), false),
                None => (stages.next_side(), true),
            };
            let testing = (testing_steps as f64 * stages.cells_relative(side)) as u64;
            let is_affordable =
                stages.cost_of(side).is_some_and(|cost| cost.saturating_add(testing) <= budget.steps_left());
            if is_optional && !is_affordable {
                return Ok(Ok(tested));
            }
            let allowed = if is_optional || wanted_side.is_none() { &budget } else { self.budget };
            let counted = allowed.trial(u64::MAX);
            let grown = stages.grow_to(side, self.values, allowed);
            match grown.and_then(|()| self.first_wrong(stages, wanted_side, &counted)) {
                Ok(Some(point)) => return Ok(Err(point)),
                Ok(None) => (tested, testing_steps) = (side, counted.steps_spent()),
                Err(error) if is_optional && error.is_out_of_reach() && !error.is_in_rule() => return Ok(Ok(tested)),
                Err(error) => return Err(error),
            }
        }
    }

    /// A claim that contradicts itself is false, even if no counterexample can be named.
    fn beyond_tables(&mut self, stages: &Stages, side: usize, constants: &Constants) -> Result<Option<Check>> {
        let (subject, budget) = (self.subject, self.budget.to_finish(STEPS_TO_VET));
        let vetting = Vetting {
            subject,
            about: self.about,
            pattern: &self.pattern,
            table: &stages.values,
            constants,
            near_points: NEAR_POINTS,
        };
        let flaw = match unless_out_of_reach(vetting.thoroughly(self.values, &budget))? {
            Some(Outcome::Flawed(flaw)) => Some(flaw),
            _ => vetting.contradiction_far_off(&self.budget.to_finish(STEPS_TO_VET))?.map(Flaw::Contradiction),
        };
        let point = match flaw {
            None => return Ok(None),
            Some(Flaw::Wrong(fact)) => return self.refuted_by_table(fact.point).map(Some),
            Some(Flaw::Contradiction(point)) => point,
        };
        if let Some(wrong) = self.wrong_at_or_below(&point)? {
            return self.refuted_by_table(wrong).map(Some);
        }
        let state = subject.expanded(&point, &mut Interpreter::new(&subject.rules, &budget));
        let position =
            state.map_or_else(|| subject.place(&point), |state| subject.rules.brief(state.game, &state.arguments));
        Err(Error::new(Cause::Method, LawText::ContradictsItself { position })
            .note(|| LawText::CounterexampleOutOfReach { range: subject.range(side) })
            .hint(LawText::LooksFurther { range: Setting::Upto, time: Setting::Timeout }))
    }

    /// What the expression gives.
    pub fn claimed(&self, point: &[Integer], interpreter: &mut Interpreter) -> Result<Value> {
        interpreter.enter(&[], self.formula.slots.max(point.len()));
        point.iter().enumerate().for_each(|(slot, at)| interpreter.set(slot, at.clone().into()));
        let place = || LawText::At { place: self.subject.place(point) };
        interpreter.value(&self.formula.expr).map_err(|error| error.note(place))
    }

    pub fn is_wrong(&self, point: &[Integer], truth: &Truth, interpreter: &mut Interpreter) -> Result<bool> {
        Ok(match self.claimed(point, interpreter)? {
            Value::Bool(is_lost) => is_lost != truth.is_lost(),
            value => !Truth::Value(value.integer()?.clone()).agrees_with(truth),
        })
    }

    /// Of the wrong cells, the one with the least sum.
    fn first_wrong(&self, stages: &Stages, side: Option<usize>, budget: &Budget) -> Result<Option<Point>> {
        let (sample, mut interpreter) = (&stages.values, Interpreter::new(&self.subject.rules, budget));
        let (mut least, steps_per_cell) = (None::<(usize, Point)>, 8 + self.pattern.size().min(64) / 2);
        for (index, value) in sample.inside() {
            interpreter.meter.tick(steps_per_cell)?;
            let sum: usize = sample.point(index).sum();
            let is_in_range = side.is_none_or(|side| sample.point(index).all(|at| at < side));
            if is_in_range && least.as_ref().is_none_or(|(least, _)| sum < *least) {
                let point: Point = sample.point(index).map(Integer::from).collect();
                if self.is_wrong(&point, &Truth::Value(value.into()), &mut interpreter)? {
                    least = Some((sum, point));
                }
            }
        }
        Ok(least.map(|(_, point)| point))
    }
}
