//! The numbers and letters of a rule on lists. Laws may use them, and may change where they come into play.

use std::collections::BTreeSet;

use crate::base::Budget;
use crate::rules::program::{Expr, ExprKind, Form};
use crate::rules::{Function, Interpreter, Rules, Value};

const FOLDING_STEPS: u64 = 1 << 20;
const QUOTES: [char; 6] = ['\'', '"', '‘', '“', '＇', '＂'];

#[derive(Clone, Default)]
pub(crate) struct RuleNumbers {
    /// The sizes of the numbers that the rule is written with, or makes from those alone.
    pub sizes: BTreeSet<i64>,
    /// Those of them that a length, a count or a place is compared with.
    pub lengths: BTreeSet<i64>,
    pub letters: BTreeSet<i64>,
}

impl RuleNumbers {
    pub fn of(rules: &Rules, position: &Form, budget: &Budget) -> RuleNumbers {
        let games = rules.games_from(position).flat_map(|game| game.expressions());
        let mut roots: Vec<&Expr> = position.expressions().into_iter().chain(games).collect();
        roots.extend(rules.reachable_definitions(roots.clone()).into_iter().map(|definition| &definition.body));
        let trial = budget.trial(FOLDING_STEPS);
        let (mut interpreter, mut numbers) = (Interpreter::new(rules, &trial), RuleNumbers::default());
        roots.into_iter().for_each(|root| numbers.gather(root, false, &mut interpreter));
        numbers
    }

    /// The letters, ascending. A string of one letter is a number, so such a rule must have some other letter in mind.
    pub fn alphabet(&self) -> Vec<i64> {
        let mut letters = self.letters.clone();
        if let (Some(&only), 1) = (letters.first(), letters.len()) {
            letters.insert(match u8::try_from(only) {
                Ok(b'0' | b'1') => only ^ 1,
                Ok(b'.') => b'#'.into(),
                _ => b'.'.into(),
            });
        }
        letters.into_iter().collect()
    }

    fn gather(&mut self, expr: &Expr, is_length: bool, interpreter: &mut Interpreter) {
        // The definition of a constant is visited too, and only there do its quotes show.
        let is_closed = !matches!(expr.kind, ExprKind::Global(_)) && !has(expr, is_variable);
        interpreter.enter(&[], 0);
        if is_closed && let Ok(value) = interpreter.value(expr) {
            return self.add(&value, expr.span.text().contains(QUOTES), is_length);
        }
        if is_length
            && matches!(expr.kind, ExprKind::Global(_))
            && let Ok(value) = interpreter.value(expr)
        {
            return self.add(&value, false, true);
        }
        let is_length = match &expr.kind {
            ExprKind::Compare(..) => has(expr, is_count),
            ExprKind::Index(..) | ExprKind::Slice(..) | ExprKind::Stepped(..) => true,
            ExprKind::Arithmetic(..) => is_length || has(expr, is_count),
            _ => false,
        };
        expr.children().into_iter().for_each(|child| self.gather(child, is_length, interpreter));
    }

    fn add(&mut self, value: &Value, is_quoted: bool, is_length: bool) {
        value.items().iter().for_each(|item| self.add(item, is_quoted, false));
        let Ok(number) = value.integer() else { return };
        let size = number.abs().to_i64().unwrap_or(i64::MAX);
        if is_quoted {
            self.letters.insert(size);
            return;
        }
        self.sizes.insert(size);
        if is_length {
            self.lengths.insert(size);
        }
    }
}

fn has(expr: &Expr, test: fn(&Expr) -> bool) -> bool {
    let mut found = false;
    expr.walk(&mut |inner| found |= test(inner));
    found
}

fn is_variable(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Local(_) | ExprKind::Let(..) | ExprKind::Comprehension(..))
}

fn is_count(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Builtin(Function::Len | Function::Count | Function::IndexOf, _))
}
