//! Checking calls of functions.

use super::names::Signature;
use super::{Checker, Meaning, Type};
use crate::base::{Error, Result, Span, nearest_name};
use crate::rules::functions::Function;
use crate::rules::program::{Expr, ExprKind, Operator};
use crate::rules::syntax::{Name, Node};

const EDITS: [&str; 2] = ["replace_at", "remove_at"];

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
                Err(Error::input(format!("`{}` is a constant, and takes no arguments", name.text)).at(span))
            }
            (Some(Meaning::Game(_)), _) => Err(Error::input("expected a value, found a position").at(span).hint(
                "a rule only lists the moves, one kind a line, and the solver works out who wins; \
                 positions are joined by `+` alone",
            )),
            (None, Some((_, function))) => self.builtin(*function, arguments, span),
            (None, None) if EDITS.contains(&lower.as_str()) => self.edit(&lower, arguments, span),
            (None, None) => Err(self.unknown_function(name)),
        }
    }

    pub(super) fn arguments(&mut self, signature: &Signature, nodes: &[Node], span: &Span) -> Result<Vec<Expr>> {
        let wanted = signature.parameters.len();
        if nodes.len() != wanted {
            let missing = signature.parameters.get(nodes.len()).map(|next| format!("`{}` is missing: ", next.name));
            let plural = if wanted == 1 { "" } else { "s" };
            return Err(Error::input(format!(
                "`{}` takes {wanted} argument{plural}, not {}",
                signature.name,
                nodes.len()
            ))
            .at(span)
            .hint(format!("{}it is {}", missing.unwrap_or_default(), signature.usage())));
        }
        let mut checked = Vec::with_capacity(wanted);
        for (node, parameter) in nodes.iter().zip(&signature.parameters) {
            let (expr, kind) = self.expression(node)?;
            kind.require(&Type::of_parameter(parameter.is_list), node).map_err(|error| match kind {
                Type::Bool => error,
                _ => error.hint(format!("it is {}; only an argument marked `: list` is a list", signature.usage())),
            })?;
            checked.push(expr);
        }
        Ok(checked)
    }

    fn builtin(&mut self, function: Function, nodes: &[Node], span: &Span) -> Result<(ExprKind, Type)> {
        use Function::*;
        let integers = Type::list_of(Type::Int);
        let (parameters, least, result) = match function {
            Min | Max | Gcd | Sum | Xor | NimProduct if nodes.len() > 1 => return self.folded(function, nodes, span),
            Abs | Isqrt | Popcount | BitLength | TrailingZeros | TrailingOnes => (vec![Type::Int], 1, Type::Int),
            IsPrime => (vec![Type::Int], 1, Type::Bool),
            Primes | Divisors | PrimeFactors => (vec![Type::Int], 1, integers),
            Digits => (vec![Type::Int, Type::Int], 1, integers),
            Gcd | Sum | Xor | NimProduct => (vec![integers], 1, Type::Int),
            Any | All => (vec![Type::list_of(Type::Bool)], 1, Type::Bool),
            Len => (vec![Type::any_list()], 1, Type::Int),
            Min | Max | Sorted | Reversed | AsList => (vec![Type::any_list()], 1, Type::Any),
            Choose => (vec![Type::any_list(), Type::Int], 2, Type::Any),
        };
        if !(least..=parameters.len()).contains(&nodes.len()) {
            let wanted: Vec<_> = parameters.iter().map(Type::described).collect();
            let wanted = wanted.join(if least < wanted.len() { " and perhaps " } else { " and " });
            return Err(
                Error::input(format!("`{}` takes {wanted}, not {} arguments", function.name(), nodes.len())).at(span)
            );
        }
        let (arguments, types): (Vec<_>, Vec<_>) =
            nodes.iter().map(|node| self.expression(node)).collect::<Result<_>>()?;
        for ((found, wanted), node) in types.iter().zip(&parameters).zip(nodes) {
            found.require(wanted, node)?;
        }
        let list = Type::list_of(types[0].item());
        let result = match function {
            Min | Max => list.item(),
            Sorted | Reversed => list,
            Choose => Type::list_of(list),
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
        let kind = match operator.filter(|_| items.len() <= 8) {
            Some(operator) => {
                items.into_iter().reduce(|a, b| Expr::arithmetic(operator, a, b, span)).map(|all| all.kind)
            }
            None => Some(ExprKind::Builtin(function, vec![Expr::new(ExprKind::List(items), span)])),
        };
        Ok((kind.unwrap_or(ExprKind::List(Vec::new())), Type::Int))
    }

    fn edit(&mut self, name: &str, nodes: &[Node], span: &Span) -> Result<(ExprKind, Type)> {
        let (wanted, usage) = if name == EDITS[0] { (3, "replace_at(h, i, v)") } else { (2, "remove_at(h, i)") };
        if nodes.len() != wanted {
            let error = Error::input(format!("`{name}` takes {wanted} arguments, not {}", nodes.len()));
            return Err(error.at(span).hint(format!("it is {usage}")));
        }
        let ((list, item), index) = (self.list(&nodes[0])?, self.index(&nodes[1])?);
        let new = nodes.get(2).map(|node| self.expression(node)).transpose()?;
        let result = Type::list_of(new.as_ref().map_or(item.clone(), |(_, kind)| item.join(kind)));
        Ok((ExprKind::Replace(Box::new(list), Box::new(index), new.map(|(new, _)| Box::new(new))), result))
    }

    fn unknown_function(&self, name: &Name) -> Error {
        let habit = match name.text.as_str() {
            "range" => Some("write `for 0 <= k < n` in place of `for k in range(n)`"),
            "pow" => Some("a power is written `a ** b`"),
            "sqrt" => Some("`isqrt(n)` is the square root, rounded down"),
            "floor" | "int" => Some("all numbers are integers, and `/` rounds down"),
            "ceil" => Some("`a / b` rounded up is `(a + b - 1) / b`"),
            "log" | "log2" => Some("`bit_length(n) - 1` is the binary logarithm, rounded down"),
            "mex" | "sg" => Some("a rule only lists the moves; the solver works out the values"),
            "enumerate" | "zip" => Some("loop over the indices: `for 0 <= i < len(h)`"),
            "str" => Some("`digits(n)` lists the digits of a number"),
            "list" | "tuple" => Some("a list is written `[1, 2]` or `[x for x in h]`"),
            "__builtin_popcount" | "bit_count" => Some("write `popcount(n)`"),
            _ => None,
        };
        let builtin = Function::NAMED.iter().map(|(name, _)| *name).chain(EDITS);
        let declared = self.names.visible(|meaning| matches!(meaning, Meaning::Function(_)));
        let hint = habit.map(String::from).or_else(|| match self.variable(&name.text) {
            Some(_) => Some(format!("`{0}` is a variable: write `{0} * (...)` or `{0}[...]`", name.text)),
            None => nearest_name(&name.text, declared.into_iter().chain(builtin)),
        });
        Error::input(format!("unknown function `{}`", name.text)).at(&name.span).maybe_hint(hint)
    }
}
