//! Laws that are one expression of the rule language.

use super::{Claim, Code, Kind, Naming, Pattern, Statement, in_language};
use crate::base::{Budget, Integer, Result};
use crate::rules::program::Expr;
use crate::rules::{Formula, Interpreter, Value};

/// An expression of the axes alone.
pub(crate) struct Closed {
    formula: Formula,
    kind: Kind,
    /// How many operators and operands it has.
    nodes: usize,
}

impl Closed {
    pub fn new(expr: Expr) -> Closed {
        let slots = expr.slots_needed();
        Closed::of(Formula { expr, slots })
    }

    pub fn of(formula: Formula) -> Closed {
        let mut nodes = 0;
        formula.expr.walk(&mut |_| nodes += 1);
        Closed { formula, kind: Kind::Formula, nodes }
    }

    /// A truth is 1 or 0.
    pub fn evaluate(formula: &Formula, point: &[Integer], interpreter: &mut Interpreter) -> Option<Integer> {
        interpreter.enter(&[], formula.slots.max(point.len()));
        point.iter().enumerate().for_each(|(slot, at)| interpreter.set(slot, at.clone().into()));
        match interpreter.value(&formula.expr).ok()? {
            Value::Bool(is_lost) => Some(u32::from(is_lost).into()),
            value => value.integer().ok().cloned(),
        }
    }

    pub fn called(self, kind: Kind) -> Closed {
        Closed { kind, ..self }
    }

    pub fn expression(&self) -> &Expr {
        &self.formula.expr
    }
}

impl Pattern for Closed {
    fn kind(&self) -> Kind {
        self.kind
    }

    fn size(&self) -> usize {
        let mut size = 0;
        self.expression().walk(&mut |expr| size += expr.constant().map_or(1, |value| value.items().len().max(1)));
        size
    }

    fn at(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<Integer> {
        // A long formula is mostly cases, of which few are evaluated.
        interpreter.meter.tick(3 + self.nodes.min(64) / 2).ok()?;
        Closed::evaluate(&self.formula, point, interpreter)
    }

    fn statement(&self, naming: Naming) -> Statement {
        let expr = self.expression();
        Statement::new(naming.stating(in_language(expr, naming.axes).unwrap_or_else(|| expr.span.text().to_owned())))
    }

    fn claim(&self, _: &Budget) -> Result<Option<Claim>> {
        Ok(Some(Claim::Formula(self.formula.clone())))
    }

    fn write(&self, code: &mut Code) -> Option<String> {
        code.expression(self.expression())
    }
}
