//! Expressions as text, in the rule language or in another. Brackets stand wherever languages differ in precedence.

use super::magnitude::magnitude;
use super::{Code, Language};
use crate::rules::program::{Comparison, Expr, ExprKind, Operator};
use crate::rules::{Function, Value};

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Level {
    Choice,
    Logic,
    Comparison,
    Bits,
    Sum,
    Product,
    Power,
    Atom,
}

pub(super) struct Printer<'a> {
    pub names: &'a [String],
    /// `None` for the rule language.
    pub code: Option<&'a mut Code>,
}

impl Printer<'_> {
    /// The result of a function. Rust casts it, and would take a choice between bare numbers for one of 32 bits.
    pub fn whole(&mut self, expr: &Expr) -> Option<String> {
        if self.language() == Some(Language::Rust) && is_untyped(expr) && magnitude(expr).bound > i32::MAX.into() {
            return self.typed(expr, Level::Choice);
        }
        self.text(expr)
    }

    pub(super) fn text(&mut self, expr: &Expr) -> Option<String> {
        self.within(expr, Level::Choice)
    }

    fn language(&self) -> Option<Language> {
        self.code.as_ref().map(|code| code.language)
    }

    fn has_machine_integers(&self) -> bool {
        matches!(self.language(), Some(Language::Cpp | Language::Rust))
    }

    pub(super) fn within(&mut self, expr: &Expr, least: Level) -> Option<String> {
        let (text, level) = self.bare(expr)?;
        Some(if level < least { format!("({text})") } else { text })
    }

    fn call(&mut self, name: &'static str, arguments: &[Expr]) -> Option<(String, Level)> {
        self.code.iter_mut().for_each(|code| code.require(name));
        let arguments: Vec<String> = arguments.iter().map(|argument| self.text(argument)).collect::<Option<_>>()?;
        Some((format!("{name}({})", arguments.join(", ")), Level::Atom))
    }

    pub(super) fn infix(&mut self, [x, y]: &[Expr; 2], sign: &str, [left, right]: [Level; 2]) -> Option<String> {
        let left = if is_untyped(x) && is_untyped(y) { self.typed(x, left)? } else { self.within(x, left)? };
        Some(format!("{left} {sign} {}", self.within(y, right)?))
    }

    /// As the function's own type of integer, where arithmetic on a bare number would have fewer bits.
    fn typed(&mut self, expr: &Expr, least: Level) -> Option<String> {
        match self.language() {
            Some(Language::Cpp) => Some(format!("Int({})", self.text(expr)?)),
            Some(Language::Rust) => Some(format!("std::convert::identity::<Int>({})", self.text(expr)?)),
            _ => self.within(expr, least),
        }
    }

    pub(super) fn bare(&mut self, expr: &Expr) -> Option<(String, Level)> {
        use Function::*;
        Some(match &expr.kind {
            ExprKind::Const(Value::Bool(holds)) if self.language() == Some(Language::Python) => {
                (if *holds { "True" } else { "False" }.to_owned(), Level::Atom)
            }
            ExprKind::Const(Value::List(_)) if self.code.is_some() => return None,
            ExprKind::Const(value) => (value.to_string(), if value.has_negative() { Level::Sum } else { Level::Atom }),
            ExprKind::Local(slot) => (self.names.get(*slot)?.clone(), Level::Atom),
            ExprKind::Builtin(
                function @ (Abs | Isqrt | Popcount | BitLength | TrailingZeros | TrailingOnes),
                inner,
            ) => self.call(function.name(), inner)?,
            ExprKind::Builtin(NimProduct, factors)
                if self.code.is_none() && factors[0].written_items().is_some_and(|all| all.len() > 1) =>
            {
                self.call(NimProduct.name(), &factors[0].written_items()?)?
            }
            ExprKind::Arithmetic(operator, pair) => self.arithmetic(*operator, pair)?,
            ExprKind::Compare(comparison, pair) => {
                (self.infix(pair, sign(*comparison), [Level::Sum; 2])?, Level::Comparison)
            }
            ExprKind::And(pair) | ExprKind::Or(pair) => {
                let words = if self.has_machine_integers() { ["||", "&&"] } else { ["or", "and"] };
                let is_chain = std::mem::discriminant(&pair[0].kind) == std::mem::discriminant(&expr.kind);
                let sides = [if is_chain { Level::Logic } else { Level::Comparison }, Level::Comparison];
                (self.infix(pair, words[usize::from(matches!(expr.kind, ExprKind::And(_)))], sides)?, Level::Logic)
            }
            ExprKind::If(three) => {
                let [test, yes, no] = three.each_ref().map(|part| self.within(part, Level::Logic));
                let (test, yes, no) = (test?, yes?, no?);
                let text = match self.language() {
                    None => format!("if {test} then {yes} else {no}"),
                    Some(Language::Cpp) => format!("{test} ? {yes} : {no}"),
                    Some(Language::Python) => format!("{yes} if {test} else {no}"),
                    Some(Language::Rust) => format!("if {test} {{ {yes} }} else {{ {no} }}"),
                };
                (text, Level::Choice)
            }
            ExprKind::Index(list, index) if list.constant_words().is_some() && index.expression().is_some() => {
                let (items, index) = (list.constant_words()?, self.text(index.expression()?)?);
                let text = match &mut self.code {
                    None => format!("{}[{index}]", list.constant()?),
                    Some(code) => code.look_up(items, &index),
                };
                (text, Level::Atom)
            }
            ExprKind::Contains(pair) if pair[1].constant_words().is_some() => {
                let (item, items) = (self.within(&pair[0], Level::Sum)?, pair[1].constant_words()?);
                let text = match &mut self.code {
                    None => format!("{item} in {}", pair[1].constant()?),
                    Some(code) => code.search(items, &item),
                };
                (text, Level::Comparison)
            }
            _ if self.code.is_none() => self.spelled(expr)?,
            _ => return None,
        })
    }

    fn arithmetic(&mut self, operator: Operator, pair: &[Expr; 2]) -> Option<(String, Level)> {
        let is_machine = self.has_machine_integers();
        let rounds_up = is_machine && pair.iter().any(|side| magnitude(side).may_be_negative);
        let is_chain = matches!(pair[0].kind, ExprKind::Arithmetic(inner, _) if inner == operator);
        let (sign, level) = match operator {
            Operator::Min => return self.call("min", pair),
            Operator::Max => return self.call("max", pair),
            Operator::Divide if rounds_up => return self.call("floor_div", pair),
            Operator::Remainder if rounds_up => return self.call("floor_mod", pair),
            Operator::ShiftRight if is_machine => return self.call("shift_down", pair),
            Operator::Power if is_machine && pair[0].small() == Some(2) => {
                return self.call("power_of_two", &pair[1..]);
            }
            Operator::Power | Operator::ShiftLeft if is_machine => return None,
            Operator::Subtract if pair[0].small() == Some(0) => {
                let negated = match is_untyped(&pair[1]) {
                    true => self.typed(&pair[1], Level::Atom)?,
                    false => self.within(&pair[1], Level::Atom)?,
                };
                return Some((format!("-{negated}"), Level::Product));
            }
            Operator::Power => return Some((self.infix(pair, "**", [Level::Atom; 2])?, Level::Power)),
            Operator::Add => ("+", Level::Sum),
            Operator::Subtract => ("-", Level::Sum),
            Operator::Multiply => ("*", Level::Product),
            Operator::Divide if self.language() == Some(Language::Python) => ("//", Level::Product),
            Operator::Divide => ("/", Level::Product),
            Operator::Remainder => ("%", Level::Product),
            Operator::And => ("&", Level::Bits),
            Operator::Or => ("|", Level::Bits),
            Operator::Xor => ("^", Level::Bits),
            Operator::ShiftLeft => ("<<", Level::Bits),
            Operator::ShiftRight => (">>", Level::Bits),
        };
        let sides = match level {
            Level::Sum => [Level::Sum, Level::Product],
            Level::Product => [Level::Product, Level::Power],
            _ => [if is_chain { Level::Bits } else { Level::Product }, Level::Product],
        };
        Some((self.infix(pair, sign, sides)?, level))
    }
}

/// Whether it is a number that does not get its type from an axis or a helper.
fn is_untyped(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Const(value) => value.integer().is_ok(),
        ExprKind::Index(..) => true,
        ExprKind::If(three) => three[1..].iter().all(is_untyped),
        _ => false,
    }
}

pub(super) fn sign(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
        Comparison::Equal => "==",
        Comparison::Unequal => "!=",
    }
}
