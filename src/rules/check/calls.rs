//! Checking calls of functions.

use super::names::Signature;
use super::{Checker, Meaning, Type};
use crate::base::message::{RuleText, TypeText};
use crate::base::{Error, Message, Result, Span, nearest_name};
use crate::rules::functions::Function;
use crate::rules::program::{Expr, ExprKind, Operator};
use crate::rules::syntax::{Name, Node};

/// A few arguments become a chain of operators, which needs no list and is open to `shape`. Many would make it deep.
const MOST_CHAINED_ARGUMENTS: usize = 8;

/// The built-in functions that change one item of a list.
const EDITS: [&str; 2] = ["replace_at", "remove_at"];

pub(crate) fn is_builtin_function(name: &str) -> bool {
    let lower = name.to_lowercase();
    Function::NAMED.iter().any(|(known, _)| *known == lower) || EDITS.contains(&lower.as_str())
}

impl Checker<'_> {
    pub(super) fn call(&mut self, name: &Name, arguments: &[Node], span: &Span) -> Result<(ExprKind, Type)> {
        let lower = name.text.to_lowercase();
        let builtin = Function::NAMED.iter().find(|(known, _)| *known == lower);
        match (self.meaning(&name.text), builtin) {
            (Some(Meaning::Function(index)), _) => {
                let signature = &self.names.definitions[index];
                Ok((ExprKind::Call(index, self.arguments(signature, arguments, span)?), signature.result.clone()))
            }
            (Some(Meaning::Constant(_)), _) => {
                Err(Error::invalid(RuleText::ConstantCalled { name: name.text.clone() }).at(span))
            }
            (Some(Meaning::Game(_)), _) => {
                Err(Error::invalid(RuleText::PositionForValue).at(span).hint(RuleText::RuleOnlyListsMoves))
            }
            (None, Some((_, function))) => self.builtin(*function, arguments, span),
            (None, None) if EDITS.contains(&lower.as_str()) => self.edit(&lower, arguments, span),
            (None, None) => Err(self.unknown_function(name)),
        }
    }

    pub(super) fn arguments(&mut self, signature: &Signature, nodes: &[Node], span: &Span) -> Result<Vec<Expr>> {
        let wanted = signature.parameters.len();
        if nodes.len() != wanted {
            let usage = signature.usage();
            let hint = match signature.parameters.get(nodes.len()) {
                Some(missing) => RuleText::MissingArgument { name: missing.name.clone(), usage },
                None => RuleText::Usage { usage },
            };
            return Err(wrong_count(&signature.name, wanted, nodes.len()).at(span).hint(hint));
        }
        let mut checked = Vec::with_capacity(wanted);
        for (node, parameter) in nodes.iter().zip(&signature.parameters) {
            let (expr, kind) = self.expression(node)?;
            kind.require(&Type::of_parameter(parameter.is_list), node).map_err(|error| match kind {
                Type::Bool => error,
                _ => error.hint(RuleText::UsageOfLists { usage: signature.usage() }),
            })?;
            checked.push(expr);
        }
        Ok(checked)
    }

    fn builtin(&mut self, function: Function, nodes: &[Node], span: &Span) -> Result<(ExprKind, Type)> {
        use Function::*;
        if matches!(function, Min | Max | Gcd | Sum | Xor | NimProduct | Product | Mex) && nodes.len() > 1 {
            return self.folded(function, nodes, span);
        }
        let integers = Type::list_of(Type::Int);
        let (parameters, result) = match function {
            Abs | Isqrt | Popcount | BitLength | TrailingZeros | TrailingOnes | Factorial => {
                (vec![Type::Int], Type::Int)
            }
            IsPrime | IsFibonacci | IsSquare => (vec![Type::Int], Type::Bool),
            Primes | Divisors | PrimeFactors | Zeckendorf => (vec![Type::Int], integers),
            Digits => (vec![Type::Int, Type::Int], integers),
            Gcd | Sum | Xor | NimProduct | Product | Mex | Inversions => (vec![integers], Type::Int),
            Gaps => (vec![integers.clone()], integers),
            Count if nodes.len() == 1 => (vec![Type::list_of(Type::Bool)], Type::Int),
            Count | IndexOf => (vec![Type::any_list(), Type::Any], Type::Int),
            Any | All => (vec![Type::list_of(Type::Bool)], Type::Bool),
            Len => (vec![Type::any_list()], Type::Int),
            Min | Max | Sorted | Reversed | Distinct | Runs | AsList => (vec![Type::any_list()], Type::Any),
            Choose => (vec![Type::any_list(), Type::Int], Type::Any),
        };
        let omits_base = function == Digits && nodes.len() == 1;
        if nodes.len() != parameters.len() && !omits_base {
            return Err(wrong_count_for_builtin(function, &parameters, nodes.len()).at(span));
        }
        let (arguments, types): (Vec<_>, Vec<_>) =
            nodes.iter().map(|node| self.expression(node)).collect::<Result<_>>()?;
        for ((found, wanted), node) in types.iter().zip(&parameters).zip(nodes) {
            found.require(wanted, node).map_err(|error| match (function, found.item()) {
                (Sum, Type::Bool) => error.hint(TypeText::CountTruths),
                (Count, Type::Int) if nodes.len() == 1 => error.hint(TypeText::WhatCountCounts),
                (Any | All, Type::Int) => error.hint(TypeText::IntegerForTruth),
                _ => error,
            })?;
        }
        if let (Count | IndexOf, [list, sought]) = (function, &types[..]) {
            sought.require(&list.item(), &nodes[1])?;
        }
        let list = Type::list_of(types[0].item());
        let result = match function {
            Min | Max => list.item(),
            Sorted | Reversed | Distinct => list,
            Choose | Runs => Type::list_of(list),
            _ => result,
        };
        Ok((ExprKind::Builtin(function, arguments), result))
    }

    /// `min(a, b, c)` and its like.
    fn folded(&mut self, function: Function, nodes: &[Node], span: &Span) -> Result<(ExprKind, Type)> {
        let items: Vec<Expr> = nodes.iter().map(|node| self.typed(node, &Type::Int)).collect::<Result<_>>()?;
        let operator = match function {
            Function::Min => Some(Operator::Min),
            Function::Max => Some(Operator::Max),
            Function::Xor => Some(Operator::Xor),
            _ => None,
        };
        let kind = match operator {
            Some(operator) if items.len() <= MOST_CHAINED_ARGUMENTS => {
                let chain = items.into_iter().reduce(|left, right| Expr::arithmetic(operator, left, right, span));
                chain.expect("there are several arguments").kind
            }
            _ => ExprKind::Builtin(function, vec![Expr::new(ExprKind::List(items), span)]),
        };
        Ok((kind, Type::Int))
    }

    fn edit(&mut self, name: &str, nodes: &[Node], span: &Span) -> Result<(ExprKind, Type)> {
        let (wanted, usage) = if name == EDITS[0] { (3, "replace_at(h, i, v)") } else { (2, "remove_at(h, i)") };
        if nodes.len() != wanted {
            return Err(wrong_count(name, wanted, nodes.len())
                .at(span)
                .hint(RuleText::Usage { usage: usage.to_owned() }));
        }
        let ((list, item), index) = (self.list(&nodes[0])?, self.index(&nodes[1])?);
        let new = nodes.get(2).map(|node| self.expression(node)).transpose()?;
        let result = Type::list_of(new.as_ref().map_or(item.clone(), |(_, kind)| item.join(kind)));
        Ok((ExprKind::Replace(Box::new(list), Box::new(index), new.map(|(new, _)| Box::new(new))), result))
    }

    fn unknown_function(&self, name: &Name) -> Error {
        let hint = if let Some(habit) = hint_for_foreign_function(&name.text) {
            Some(Message::from(habit))
        } else if self.variable(&name.text).is_some() {
            Some(RuleText::IsVariable { name: name.text.clone() }.into())
        } else {
            let builtin = Function::NAMED.iter().map(|(name, _)| *name).chain(EDITS);
            let declared = self.names.visible(|meaning| matches!(meaning, Meaning::Function(_)));
            nearest_name(&name.text, declared.into_iter().chain(builtin))
        };
        Error::invalid(RuleText::UnknownFunction { name: name.text.clone() }).at(&name.span).maybe_hint(hint)
    }
}

/// What to write in place of a function that people know from other languages.
fn hint_for_foreign_function(name: &str) -> Option<RuleText> {
    let spelled = |usage| Some(RuleText::SpelledHere { usage });
    match name {
        "range" => Some(RuleText::InsteadOfRange),
        "pow" => Some(RuleText::InsteadOfPow),
        "sqrt" => Some(RuleText::InsteadOfSqrt),
        "floor" | "int" => Some(RuleText::InsteadOfFloor),
        "ceil" => Some(RuleText::InsteadOfCeil),
        "log" | "log2" => Some(RuleText::InsteadOfLog),
        "sg" => Some(RuleText::InsteadOfMex),
        "enumerate" | "zip" => Some(RuleText::InsteadOfEnumerate),
        "str" => Some(RuleText::InsteadOfStr),
        "list" | "tuple" => Some(RuleText::InsteadOfList),
        "set" | "frozenset" | "unique" => Some(RuleText::InsteadOfSet),
        "fib" | "fibonacci" => Some(RuleText::InsteadOfFibonacci),
        "map" | "filter" => Some(RuleText::InsteadOfMap),
        "__builtin_popcount" | "__builtin_popcountll" | "bit_count" => spelled("popcount(n)"),
        "__builtin_ctz" | "__builtin_ctzll" | "ctz" => spelled("trailing_zeros(n)"),
        "lowbit" => spelled("n & -n"),
        "bin" => spelled("digits(n, 2)"),
        "lcm" => spelled("a * b / gcd(a, b)"),
        "prod" => spelled("product(h)"),
        "size" | "length" => spelled("len(h)"),
        "sort" => spelled("sorted(h)"),
        "find" | "index_of" => spelled("index(h, x)"),
        "Counter" => spelled("count(h, x)"),
        "groupby" => spelled("runs(h)"),
        "combinations" => spelled("choose(h, k)"),
        _ => None,
    }
}

fn wrong_count(name: &str, wanted: usize, given: usize) -> Error {
    let name = name.to_owned();
    Error::invalid(match wanted {
        1 => RuleText::TakesOneArgument { name, given },
        _ => RuleText::TakesArguments { name, wanted, given },
    })
}

/// A built-in function has one parameter or two.
fn wrong_count_for_builtin(function: Function, parameters: &[Type], given: usize) -> Error {
    let (name, first) = (function.name(), parameters[0].described());
    Error::invalid(match parameters.get(1).map(Type::described) {
        None => RuleText::TakesType { name, only: first, given },
        Some(second) if matches!(function, Function::Digits | Function::Count) => {
            RuleText::TakesOneOrTwoTypes { name, first, second, given }
        }
        Some(second) if given == 1 => RuleText::TakesTwoTypesGivenOne { name, first, second },
        Some(second) => RuleText::TakesTwoTypes { name, first, second, given },
    })
}
