//! Counting and summing the positions that pass a filter: one at a time, or a whole progression in closed form.

use super::closed_form::{ClosedForm, Obstacle};
use crate::base::message::SolverText;
use crate::base::{Error, Integer, Result, Setting};
use crate::rules::{Formula, Interpreter, Value};
use crate::solver::progression::Progression;

/// Fewer terms than this are evaluated sooner than a closed form is found.
const FEW_TERMS: i64 = 4;
/// The strands of a thinned progression are all held at once.
const MOST_STRANDS: i64 = 1 << 20;
const STEPS_PER_POINT: usize = 2;
const STEPS_PER_CLOSED_FORM: usize = 64;
/// No term is built and tested in fewer steps.
const LEAST_STEPS_PER_TERM: f64 = 16.0;

/// How many positions passed the filter, and the sum over them.
#[derive(Default)]
pub(super) struct Subtotal {
    pub count: Integer,
    pub sum: Integer,
}

/// Which positions a question counts, and what it adds up over them.
#[derive(Clone, Copy)]
pub(super) struct Formulas<'f> {
    pub filter: Option<&'f Formula>,
    pub summand: Option<&'f Formula>,
}

impl Formulas<'_> {
    pub fn without_sum(self) -> Self {
        Formulas { summand: None, ..self }
    }
}

impl Subtotal {
    pub fn add_point(&mut self, point: &[Value], formulas: Formulas, interpreter: &mut Interpreter) -> Result<()> {
        interpreter.meter.tick(STEPS_PER_POINT)?;
        let at = |error: Error| {
            error.note(|| SolverText::AtPoint {
                point: point.iter().map(Value::to_string).collect::<Vec<_>>().join(", "),
            })
        };
        if let Some(filter) = formulas.filter {
            interpreter.enter(point, filter.slots);
            if !interpreter.truth(&filter.expr).map_err(at)? {
                return Ok(());
            }
        }
        self.count = &self.count + 1;
        if let Some(summand) = formulas.summand {
            interpreter.enter(point, summand.slots);
            self.sum = &self.sum + interpreter.integer(&summand.expr).map_err(at)?;
        }
        Ok(())
    }

    /// The formulas have one axis.
    pub fn add_progression(
        &mut self,
        whole: Progression,
        formulas: Formulas,
        interpreter: &mut Interpreter,
    ) -> Result<()> {
        let mut pending = vec![whole];
        while let Some(part) = pending.pop() {
            interpreter.meter.tick(STEPS_PER_CLOSED_FORM)?;
            if part.count < FEW_TERMS.into() {
                self.add_each_term(&part, formulas, interpreter)?;
                continue;
            }
            match self.add_closed(&part, formulas, interpreter) {
                Ok(()) => {}
                Err(Obstacle::ChangesAt(index)) => {
                    let (before, after) = part.split_at(index);
                    pending.extend([after, before]);
                }
                Err(Obstacle::Uneven(strands))
                    if &strands * FEW_TERMS < part.count && strands < MOST_STRANDS.into() =>
                {
                    pending.extend(part.thinned(&strands));
                }
                Err(_) => self.add_each_term(&part, formulas, interpreter)?,
            }
        }
        Ok(())
    }

    fn add_each_term(&mut self, part: &Progression, formulas: Formulas, interpreter: &mut Interpreter) -> Result<()> {
        let count = part.count.saturated();
        let note = || SolverText::NoClosedForm { filter: Setting::Filter, sum: Setting::Sum };
        interpreter.meter.budget.afford(LEAST_STEPS_PER_TERM * count as f64).map_err(|error| error.note(note))?;
        for index in 0..count {
            self.add_point(&[part.term(&index.into()).into()], formulas, interpreter)?;
        }
        Ok(())
    }

    /// Adds nothing if there is an obstacle.
    fn add_closed(
        &mut self,
        part: &Progression,
        formulas: Formulas,
        interpreter: &mut Interpreter,
    ) -> Result<(), Obstacle> {
        if let Some(filter) = formulas.filter
            && !ClosedForm::new(filter, part, interpreter).truth(&filter.expr)?
        {
            return Ok(());
        }
        if let Some(summand) = formulas.summand {
            let term = ClosedForm::new(summand, part, interpreter).polynomial(&summand.expr)?;
            self.sum = &self.sum + term.sum_below(&part.count);
        }
        self.count = &self.count + &part.count;
        Ok(())
    }
}
