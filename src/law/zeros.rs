//! The law of outcomes that a law of values implies.

use super::{About, Claim, Closed, Code, Kind, Naming, Pattern, Shared, Statement, Written, shared};
use crate::automata::{Dfa, Track};
use crate::base::message::LawText;
use crate::base::{Budget, Integer, Result};
use crate::rules::Interpreter;

struct Zeros(Shared);

/// The law of values itself, compared with 0. Nothing is rewritten, so it is as true as that law.
pub(crate) fn zeros_of(values: &Shared, budget: &Budget) -> Shared {
    match values.claim(budget) {
        Ok(Some(Claim::Formula(formula))) => shared(Closed::new(formula.expr.equals(0))),
        _ => shared(Zeros(values.clone())),
    }
}

impl Pattern for Zeros {
    fn kind(&self) -> Kind {
        Kind::Zeros
    }

    fn size(&self) -> usize {
        self.0.size() + 2
    }

    fn at(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<Integer> {
        Some(u32::from(self.0.at(point, interpreter)?.is_zero()).into())
    }

    fn statement(&self, naming: Naming) -> Statement {
        Statement::new(LawText::LostWhen { condition: format!("{} = 0", naming.call()) })
    }

    fn claim(&self, budget: &Budget) -> Result<Option<Claim>> {
        let Some(Claim::Automaton(values, scale)) = self.0.claim(budget)? else { return Ok(None) };
        let value = values.tracks().len() as Track - 1;
        let zero = Dfa::constant(values.numeration(), value, &Integer::ZERO, budget)?;
        Ok(Some(Claim::Automaton(values.and(&zero, budget)?.without(&[value], budget)?.into(), scale)))
    }

    fn written(&self, naming: Naming, helper: &str, interpreter: &mut Interpreter) -> Option<Written> {
        let values = self.0.written(Naming { about: About::Values, ..naming }, helper, interpreter)?;
        let call = format!("{helper}({})", naming.axes.join(", "));
        let value = if values.formula == call { call } else { format!("({})", values.formula) };
        Some(Written { formula: format!("{value} == 0"), ..values })
    }

    fn write(&self, code: &mut Code) -> Option<String> {
        code.about = About::Values;
        Some(format!("({}) == 0", self.0.write(code)?))
    }
}
