//! A formula in list axes, compiled. The interpreter reads it, so what is tested is exactly what is printed.

use super::subject::{Inverse, ListSubject};
use crate::base::message::TitleText;
use crate::base::{Budget, Result, Source};
use crate::law::{About, Truth, Written};
use crate::rules::{Formula, Interpreter, Move, Rules, Type, Value};

#[derive(Clone)]
pub(crate) struct ListClaim {
    pub about: About,
    pub written: Written,
    pub formula: Formula,
    /// The subject's rules, with the definitions.
    pub rules: Rules,
}

impl ListClaim {
    /// `title` is what an error calls the formula.
    pub fn new(
        subject: &ListSubject,
        about: About,
        written: Written,
        title: TitleText,
        budget: &Budget,
    ) -> Result<ListClaim> {
        let rules = if written.definitions.is_empty() {
            subject.rules.clone()
        } else {
            let definitions = Source::titled(TitleText::Law, &written.definitions);
            Rules::load(&[subject.rules.sources(), &[definitions]].concat(), budget)?
        };
        let kind = if about == About::Values { Type::Int } else { Type::Bool };
        let formula = rules.list_formula(title, &written.formula, &subject.position, &kind, budget)?;
        Ok(ListClaim { about, written, formula, rules })
    }

    pub fn reader<'a>(&'a self, budget: &'a Budget) -> Reader<'a> {
        Reader { claim: self, interpreter: Interpreter::new(&self.rules, budget) }
    }
}

/// Evaluates a claim.
pub(crate) struct Reader<'a> {
    pub claim: &'a ListClaim,
    pub interpreter: Interpreter<'a>,
}

impl Reader<'_> {
    pub fn said(&mut self, point: &[Value]) -> Result<Truth> {
        let formula = &self.claim.formula;
        self.interpreter.enter(point, formula.slots);
        Ok(match self.claim.about {
            About::Values => Truth::Value(self.interpreter.integer(&formula.expr)?),
            About::Outcomes if self.interpreter.truth(&formula.expr)? => Truth::LOST,
            About::Outcomes => Truth::Won,
        })
    }

    /// An error of the formula counts against it. A position that is won at once has no value to be wrong about.
    pub(super) fn agrees(&mut self, point: &[Value], truth: &Truth) -> Result<bool> {
        if self.claim.about == About::Values && *truth == Truth::Won {
            return Ok(true);
        }
        match self.said(point) {
            Ok(said) => Ok(said.agrees_with(truth)),
            Err(error) if error.is_in_rule() => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// What it says of what a move leaves. `None` if that is not among its positions.
    pub fn said_of(&mut self, leaves: &Move, subject: &ListSubject, inverse: &Inverse) -> Result<Option<Truth>> {
        if subject.is_misere() && !matches!(leaves.parts().len(), 1) {
            return Ok((leaves.parts().len() == 0).then(|| Truth::Value(1.into())));
        }
        let mut total = Truth::LOST;
        for (game, arguments, copies) in leaves.parts() {
            if subject.is_misere() && *copies != 1.into() {
                return Ok(None);
            }
            if copies.is_odd() {
                let Some(point) = subject.point_of(inverse, game, arguments, &mut self.interpreter)? else {
                    return Ok(None);
                };
                let said = self.said(&point)?;
                let Some(sum) = (if total.is_lost() { Some(said) } else { total.beside(said) }) else {
                    return Ok(None);
                };
                total = sum;
            }
        }
        Ok(Some(total))
    }
}
