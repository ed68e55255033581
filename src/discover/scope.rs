//! The part of a game that a law speaks of. Play may leave it, so values and proofs are still those of the whole game.

use super::{Sample, Subject};
use crate::base::message::{LawText, TitleText};
use crate::base::{Budget, Integer, OUTSIDE, Result, Setting};
use crate::rules::program::Form;
use crate::rules::{Formula, Interpreter, Type};

/// The first table has a side of 4 or more, and must reach past the least value of each axis.
const LARGEST_START: usize = 3;
const STEPS_PER_TEST: usize = 4;

#[derive(Clone)]
pub(crate) struct Scope {
    /// In the rule language, on one line.
    pub text: String,
    pub condition: Formula,
}

impl Subject {
    /// Only where a condition on the axes holds.
    pub fn restricted(mut self, condition: &str, budget: &Budget) -> Result<Subject> {
        let title = TitleText::Given { setting: Setting::Filter };
        let formula = self.rules.formula(title, condition, &self.query.axes, &Type::Bool, budget)?;
        self.scope = Some(Scope { text: self.rules.uncommented(condition, budget)?, condition: formula });
        Ok(self)
    }

    /// Spares the tables the first values of an axis, at which a rule often has an error. The scope must leave out
    /// all below `least` too.
    pub fn start_at(&mut self, axis: usize, least: &Integer) {
        self.from[axis] = least.clamped(LARGEST_START);
    }

    /// Only from some least values of the axes on.
    pub fn starting_from(mut self, least: &[usize], budget: &Budget) -> Result<Subject> {
        let mut conditions = Vec::new();
        for (axis, &least) in least.iter().enumerate() {
            let least = least.max(self.from[axis]);
            self.start_at(axis, &least.into());
            conditions.extend((least > 0).then(|| format!("{} >= {least}", self.axes[axis])));
        }
        self.restricted(&conditions.join(" and "), budget)
    }

    pub fn is_in_scope(&self, point: &[Integer], interpreter: &mut Interpreter) -> Result<bool> {
        let Some(Scope { condition, .. }) = &self.scope else { return Ok(true) };
        interpreter.meter.tick(STEPS_PER_TEST)?;
        interpreter.enter(&[], condition.slots.max(point.len()));
        point.iter().enumerate().for_each(|(slot, at)| interpreter.set(slot, at.clone().into()));
        interpreter.truth(&condition.expr).map_err(|error| error.note(|| LawText::At { place: self.place(point) }))
    }

    /// The position, which lies outside its game wherever the scope leaves it out.
    pub fn scoped_form(&self) -> Form {
        match &self.scope {
            Some(scope) => Form::If(scope.condition.expr.clone(), Box::new([self.query.whole(), Form::Outside])),
            None => self.query.whole(),
        }
    }

    /// A table without the cells that the scope leaves out.
    pub(super) fn masked(&self, whole: &Sample, budget: &Budget) -> Result<Sample> {
        let (mut masked, mut interpreter) = (whole.clone(), Interpreter::new(&self.rules, budget));
        let mut point = Vec::new();
        for (index, _) in whole.inside() {
            point.clear();
            point.extend(whole.point(index).map(Integer::from));
            if !self.is_in_scope(&point, &mut interpreter)? {
                masked.cells[index] = OUTSIDE;
            }
        }
        Ok(masked)
    }
}
