//! Checking expressions.

use super::{Checker, Meaning, Type};
use crate::base::message::{EvaluationText, RuleText, TypeText};
use crate::base::{Error, Message, Result, Span, nearest_name};
use crate::rules::functions::Function;
use crate::rules::program::{Comparison, Expr, ExprKind, Index, Operator, Stride};
use crate::rules::syntax::{COMPARISONS, Name, Node, NodeKind};
use crate::rules::value::Value;

pub(super) type Typed = (Expr, Type);
type Links<'n> = &'n [(&'static str, Node)];

impl Checker<'_> {
    pub fn expression(&mut self, node: &Node) -> Result<Typed> {
        let (kind, result) = self.deeper(1, &node.span, |this| this.kind_of(node))?;
        Ok((Expr::new(kind, &node.span), result))
    }

    fn kind_of(&mut self, node: &Node) -> Result<(ExprKind, Type)> {
        let span = &node.span;
        Ok(match &node.kind {
            NodeKind::Literal(value) | NodeKind::Quoted(value) => {
                self.quotes_seen += usize::from(matches!(node.kind, NodeKind::Quoted(_)));
                (ExprKind::Const(value.clone()), Type::of(value))
            }
            NodeKind::Name(name) => self.name(name, span)?,
            NodeKind::Unary("not", inner) => (ExprKind::Not(Box::new(self.typed(inner, &Type::Bool)?)), Type::Bool),
            NodeKind::Unary(sign, inner) => {
                let from = Expr::number(if *sign == "-" { 0 } else { -1 }, span);
                (Expr::arithmetic(Operator::Subtract, from, self.typed(inner, &Type::Int)?, span).kind, Type::Int)
            }
            NodeKind::Chain(first, rest) => self.chain(first, rest).map(|(expr, result)| (expr.kind, result))?,
            NodeKind::If(three) => self.choice(three)?,
            NodeKind::List(items) => self.items(items)?,
            NodeKind::Comprehension(body, clauses) => {
                let ((body, item), clauses) = self.under(clauses, |this| this.expression(body))?;
                (ExprKind::Comprehension(Box::new(body), clauses), Type::list_of(item))
            }
            NodeKind::Call(name, arguments) => self.call(name, arguments, span)?,
            NodeKind::Index(list, index) => {
                let (list, item) = self.list(list)?;
                (ExprKind::Index(Box::new(list), Box::new(self.index(index)?)), item)
            }
            NodeKind::Slice { list, from, to, step: Some(step) } => {
                let (list, item) = self.list(list)?;
                let from = from.as_ref().map(|from| self.index(from)).transpose()?;
                let to = to.as_ref().map(|to| self.index(to)).transpose()?;
                let stride = Stride { from, to, step: self.typed(step, &Type::Int)? };
                (ExprKind::Stepped(Box::new(list), Box::new(stride)), Type::list_of(item))
            }
            NodeKind::Slice { list, from, to, step: None } => {
                let (list, item) = self.list(list)?;
                let from =
                    from.as_ref().map_or(Ok(Index::FromStart(Expr::number(0, span))), |from| self.index(from))?;
                let to = to.as_ref().map_or(Ok(Index::FromEnd(0)), |to| self.index(to))?;
                (ExprKind::Slice(Box::new(list), Box::new([from, to])), Type::list_of(item))
            }
        })
    }

    fn choice(&mut self, [condition, yes, no]: &[Node; 3]) -> Result<(ExprKind, Type)> {
        let condition = self.typed(condition, &Type::Bool)?;
        let ((yes, first), (other, second)) = (self.expression(yes)?, self.expression(no)?);
        if !matches!((&first, &second), (Type::List(_), Type::List(_))) {
            second.require(&first, no)?;
        }
        Ok((ExprKind::If(Box::new([condition, yes, other])), first.join(&second)))
    }

    pub(super) fn items(&mut self, nodes: &[Node]) -> Result<(ExprKind, Type)> {
        let (items, types): (Vec<_>, Vec<_>) = nodes.iter().map(|node| self.expression(node)).collect::<Result<_>>()?;
        let constants: Option<Vec<Value>> = items.iter().map(|item| item.constant().cloned()).collect();
        let kind =
            constants.map_or(ExprKind::List(items), |all| ExprKind::Const(Value::List(all.into_iter().collect())));
        Ok((kind, Type::list_of(Type::common(types))))
    }

    pub(super) fn index(&mut self, node: &Node) -> Result<Index> {
        let NodeKind::Unary("-", inner) = &node.kind else { return self.typed(node, &Type::Int).map(Index::FromStart) };
        match &inner.kind {
            NodeKind::Literal(Value::Int(back)) if back.is_zero() => Ok(Index::FromStart(Expr::number(0, &node.span))),
            NodeKind::Literal(Value::Int(back)) => Ok(Index::FromEnd(back.clamped(usize::MAX))),
            _ => Err(Error::invalid(RuleText::ComputedNegativeIndex)
                .at(&node.span)
                .hint(RuleText::SubtractFromLength { back: inner.span.text().to_owned() })),
        }
    }

    fn name(&mut self, name: &str, span: &Span) -> Result<(ExprKind, Type)> {
        if let Some(variable) = self.variable(name) {
            return Ok((ExprKind::Local(variable.slot), variable.kind.clone()));
        }
        if let Some(Meaning::Constant(index)) = self.meaning(name) {
            return Ok((ExprKind::Global(index), self.names.definitions[index].result.clone()));
        }
        if let Some(free) = &mut self.free {
            free.push(Name { text: name.to_owned(), span: span.clone() });
            return Ok((ExprKind::Local(self.new_slot()), Type::Any));
        }
        Err(Error::invalid(RuleText::UnknownName { name: name.to_owned() }).at(span).hint(self.hint_for_name(name)))
    }

    /// What was probably meant by a name that is no variable or constant.
    fn hint_for_name(&self, name: &str) -> Message {
        let variables = self.scope.keys().map(String::as_str);
        let constants = self.names.visible(|meaning| matches!(meaning, Meaning::Constant(_)));
        match self.meaning(name) {
            Some(Meaning::Function(index)) => {
                RuleText::IsFunction { usage: self.names.definitions[index].usage() }.into()
            }
            Some(Meaning::Game(game)) => RuleText::IsGame { usage: self.names.games[game].usage() }.into(),
            _ if name == "end" => RuleText::EndIsNoValue.into(),
            _ if ["None", "none", "null", "nil"].contains(&name) => EvaluationText::ZeroForNone.into(),
            _ => nearest_name(name, variables.chain(constants).chain(["true", "false"]))
                .unwrap_or_else(|| RuleText::BindWithClause { name: name.to_owned() }.into()),
        }
    }

    pub(super) fn chain(&mut self, first: &Node, rest: Links) -> Result<Typed> {
        self.deeper(rest.len().saturating_sub(1), &first.span, |this| {
            let mut left = this.expression(first)?;
            if rest.first().is_some_and(|(symbol, _)| COMPARISONS.contains(symbol)) {
                return this.comparisons(left, first, rest).map(|expr| (expr, Type::Bool));
            }
            for (symbol, node) in rest {
                left = this.link(left, first, symbol, node)?;
            }
            Ok(left)
        })
    }

    fn link(&mut self, (left, left_type): Typed, first: &Node, symbol: &str, node: &Node) -> Result<Typed> {
        let operand = match symbol {
            "and" | "or" => Type::Bool,
            "++" => Type::any_list(),
            _ => Type::Int,
        };
        left_type.require(&operand, first)?;
        let (right, right_type) = self.expression(node)?;
        right_type.require(&operand, node)?;
        let pair = Box::new([left, right]);
        let (kind, result) = match symbol {
            "and" => (ExprKind::And(pair), operand),
            "or" => (ExprKind::Or(pair), operand),
            "++" => (ExprKind::Concat(pair), Type::list_of(left_type.item().join(&right_type.item()))),
            _ => (ExprKind::Arithmetic(operator(symbol), pair), operand),
        };
        Ok((Expr::new(kind, &first.span.to(&node.span)), result))
    }

    /// `a < b < c` is `a < b and b < c`, with `b` evaluated once.
    fn comparisons(&mut self, left: Typed, first: &Node, rest: Links) -> Result<Expr> {
        let ((symbol, node), more) = (&rest[0], &rest[1..]);
        let span = first.span.to(&rest[rest.len() - 1].1.span);
        let (right, kind) = self.expression(node)?;
        if more.is_empty() {
            return compare(left, first, symbol, (right, kind), node);
        }
        let is_plain = matches!(right.kind, ExprKind::Local(_) | ExprKind::Const(_));
        let slot = (!is_plain).then(|| self.new_slot());
        let middle = slot.map_or_else(|| right.clone(), |slot| Expr::new(ExprKind::Local(slot), &node.span));
        let head = compare(left, first, symbol, (middle.clone(), kind.clone()), node)?;
        let both = Expr::new(ExprKind::And(Box::new([head, self.comparisons((middle, kind), node, more)?])), &span);
        Ok(match slot {
            Some(slot) => Expr::new(ExprKind::Let(slot, Box::new([right, both])), &span),
            None => both,
        })
    }
}

fn compare(
    (left, left_type): Typed,
    first: &Node,
    symbol: &str,
    (right, right_type): Typed,
    second: &Node,
) -> Result<Expr> {
    let span = first.span.to(&second.span);
    let pair = Box::new([left, right]);
    let comparison = match symbol {
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        ">" => Comparison::Greater,
        ">=" => Comparison::AtLeast,
        "==" => Comparison::Equal,
        "!=" => Comparison::Unequal,
        _ => {
            right_type.require(&Type::any_list(), second)?;
            left_type.require(&right_type.item(), first)?;
            let contains = Expr::new(ExprKind::Contains(pair), &span);
            return Ok(if symbol == "in" { contains } else { Expr::new(ExprKind::Not(Box::new(contains)), &span) });
        }
    };
    right_type.require(&left_type, second)?;
    if !matches!(comparison, Comparison::Equal | Comparison::Unequal)
        && [&left_type, &right_type].contains(&&Type::Bool)
    {
        return Err(Error::invalid(TypeText::TruthsHaveNoOrder).at(&span));
    }
    if is_test_for_minus_one(&pair) {
        return Err(Error::invalid(RuleText::IndexIsNeverNegative).at(&span).hint(RuleText::TestWithIn));
    }
    Ok(Expr::new(ExprKind::Compare(comparison, pair), &span))
}

/// As in `index(h, x) == -1`, which other languages write for a missing item.
fn is_test_for_minus_one([left, right]: &[Expr; 2]) -> bool {
    let is_minus_one = matches!(&right.kind, ExprKind::Arithmetic(Operator::Subtract, pair)
        if pair[0].small() == Some(0) && pair[1].small() == Some(1));
    is_minus_one && matches!(left.kind, ExprKind::Builtin(Function::IndexOf, _))
}

fn operator(symbol: &str) -> Operator {
    match symbol {
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "*" => Operator::Multiply,
        "/" => Operator::Divide,
        "%" => Operator::Remainder,
        "**" => Operator::Power,
        "&" => Operator::And,
        "|" => Operator::Or,
        "^" => Operator::Xor,
        "<<" => Operator::ShiftLeft,
        _ => Operator::ShiftRight,
    }
}
