//! Expressions with a price.

use crate::rules::Function;
use crate::rules::program::{Comparison, Expr, ExprKind, Operator};

#[derive(Clone)]
pub(crate) struct Phrase {
    pub expr: Expr,
    /// A symbol costs 1. What a person takes in as one thing, such as a sum of all heaps, costs less than its symbols.
    pub cost: usize,
}

impl Phrase {
    pub fn new(expr: Expr, cost: usize) -> Phrase {
        Phrase { expr, cost }
    }

    pub fn number(number: i64) -> Phrase {
        Phrase::new(Expr::literal(number), 1)
    }

    pub fn axis(axis: usize) -> Phrase {
        Phrase::new(Expr::local(axis), 1)
    }

    pub fn costing(self, cost: usize) -> Phrase {
        Phrase { cost, ..self }
    }

    pub fn with(&self, operator: Operator, right: &Phrase) -> Phrase {
        Phrase::new(self.expr.clone().with(operator, right.expr.clone()), self.cost + right.cost + 1)
    }

    pub fn by(&self, operator: Operator, number: i64) -> Phrase {
        match (operator, number) {
            (Operator::Add | Operator::Subtract, 0) => self.clone(),
            _ => self.with(operator, &Phrase::number(number)),
        }
    }

    pub fn times(&self, number: i64) -> Phrase {
        if number == 1 { self.clone() } else { Phrase::number(number).with(Operator::Multiply, self) }
    }

    pub fn through(&self, function: Function) -> Phrase {
        Phrase::new(self.expr.clone().through(function), self.cost + 1)
    }

    pub fn call(function: Function, arguments: &[&Phrase]) -> Phrase {
        let kind = ExprKind::Builtin(function, arguments.iter().map(|own| own.expr.clone()).collect());
        Phrase::new(Expr { kind, ..Expr::literal(0) }, 1 + arguments.iter().map(|own| own.cost).sum::<usize>())
    }

    pub fn compared(&self, comparison: Comparison, right: &Phrase) -> Phrase {
        Phrase::new(self.expr.clone().compared(comparison, right.expr.clone()), self.cost + right.cost + 1)
    }

    pub fn equals(&self, number: i64) -> Phrase {
        self.compared(Comparison::Equal, &Phrase::number(number))
    }

    pub fn is_multiple_of(&self, number: i64) -> Phrase {
        self.by(Operator::Remainder, number).equals(0)
    }

    /// One operator between all of some phrases, at the price of the dearest and one more.
    pub fn folded(operator: Operator, phrases: impl IntoIterator<Item = Phrase>) -> Phrase {
        let (mut dearest, mut count) = (0, 0);
        let phrases = phrases.into_iter().inspect(|own| (dearest, count) = (dearest.max(own.cost), count + 1));
        let all = phrases.reduce(|all, next| all.with(operator, &next)).unwrap_or(Phrase::number(0));
        all.costing(dearest + usize::from(count != 1))
    }

    /// A sum of multiples and a number, with what is subtracted last.
    pub fn linear<'p>(terms: impl IntoIterator<Item = (i64, &'p Phrase)>, number: i64) -> Phrase {
        let terms = terms.into_iter().filter(|term| term.0 != 0);
        let mut terms: Vec<(bool, Phrase)> = terms.map(|(factor, own)| (factor < 0, own.times(factor.abs()))).collect();
        terms.extend((number != 0).then(|| (number < 0, Phrase::number(number.abs()))));
        terms.sort_by_key(|&(is_subtracted, _)| is_subtracted);
        let mut sum: Option<Phrase> = None;
        for (is_subtracted, term) in terms {
            sum = Some(match sum {
                None if !is_subtracted => term,
                Some(sum) if !is_subtracted => sum.with(Operator::Add, &term),
                sum => sum.unwrap_or(Phrase::number(0)).with(Operator::Subtract, &term),
            });
        }
        sum.unwrap_or(Phrase::number(0))
    }
}
