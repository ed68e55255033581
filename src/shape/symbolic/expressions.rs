//! Expressions on symbols. What is wholly known goes to the interpreter.

use super::{Follower, Item, Logic, Number, Symbol, Test, not_followed};
use crate::base::Result;
use crate::rules::Value;
use crate::rules::program::{Comparison, Expr, ExprKind, Index, Operator};

/// An operation with no circuit of its own is done for each value of its operands, if they have no more than this.
const MOST_CASES: usize = 64;
/// A longer shift makes a number of more bits than any board has.
const LONGEST_SHIFT: usize = 1 << 12;

impl Follower<'_> {
    pub(super) fn test(&mut self, expr: &Expr) -> Result<Test> {
        self.symbol(expr)?.test()
    }

    pub(super) fn symbol(&mut self, expr: &Expr) -> Result<Symbol> {
        self.logic.meter.tick(2)?;
        match &expr.kind {
            ExprKind::Const(value) => Ok(Symbol::Known(value.clone())),
            ExprKind::Local(slot) => Ok(self.variables[*slot].clone()),
            ExprKind::Let(slot, pair) => {
                self.variables[*slot] = self.symbol(&pair[0])?;
                self.symbol(&pair[1])
            }
            ExprKind::And(pair) => {
                let first = self.test(&pair[0])?;
                let second = self.given(first, |this| this.test(&pair[1]))?;
                self.logic.and(first, second.unwrap_or(Test::FALSE)).map(Symbol::from)
            }
            ExprKind::Or(pair) => {
                let first = self.test(&pair[0])?;
                let fails = self.logic.not(first)?;
                let second = self.given(fails, |this| this.test(&pair[1]))?;
                self.logic.or(first, second.unwrap_or(Test::FALSE)).map(Symbol::from)
            }
            ExprKind::If(three) => {
                let holds = self.test(&three[0])?;
                let fails = self.logic.not(holds)?;
                let yes = self.given(holds, |this| this.symbol(&three[1]))?;
                match (yes, self.given(fails, |this| this.symbol(&three[2]))?) {
                    (Some(yes), Some(no)) => self.logic.choose_symbol(holds, &yes, &no),
                    (yes, no) => yes.or(no).ok_or_else(not_followed),
                }
            }
            ExprKind::Comprehension(body, clauses) => {
                let mut items = Vec::new();
                self.each_taken(clauses, Test::TRUE, &mut |this, is_present| {
                    this.symbol(body).map(|symbol| items.push(Item { is_present, symbol }))
                })?;
                Ok(Symbol::list(items))
            }
            ExprKind::Call(index, arguments) => {
                let definition = &self.interpreter.rules.definitions()[*index];
                let arguments = self.arguments(arguments, &definition.parameters)?;
                if arguments.iter().all(|argument| argument.known().is_some()) {
                    return self.by_cases(expr, arguments);
                }
                self.in_frame(arguments, definition.slots, |this| this.symbol(&definition.body))
            }
            _ => {
                let operands = expr.children().into_iter().map(|child| self.symbol(child));
                let operands: Vec<Symbol> = operands.collect::<Result<_>>()?;
                self.operation(expr, operands)
            }
        }
    }

    /// `operands` are the values of all the expression's children.
    fn operation(&mut self, expr: &Expr, operands: Vec<Symbol>) -> Result<Symbol> {
        let result = match (&expr.kind, &operands[..]) {
            (ExprKind::Arithmetic(operator, _), [Symbol::Known(a), Symbol::Known(b)]) => {
                let word = a.small().zip(b.small()).and_then(|(a, b)| operator.on_words(a, b));
                word.map(|word| Symbol::Known(word.into()))
            }
            (ExprKind::Compare(comparison, _), [Symbol::Known(a), Symbol::Known(b)]) => {
                Some(Test::from(comparison.holds(a.compare(b)?)).into())
            }
            _ if operands.iter().all(|operand| operand.known().is_some()) => None,
            (ExprKind::Arithmetic(operator, _), [a, b]) => self.arithmetic(*operator, a, b)?.map(Symbol::from),
            (ExprKind::Compare(comparison, _), [a, b]) => Some(self.compare(*comparison, a, b)?.into()),
            (ExprKind::Not(_), [inner]) => Some(self.logic.not(inner.test()?)?.into()),
            (ExprKind::Contains(_), [item, list]) => Some(self.contains(list, item)?.into()),
            (ExprKind::Builtin(function, _), _) => self.function(*function, &operands)?,
            (ExprKind::List(_), _) => Some(Symbol::list(operands.iter().cloned().map(Item::from).collect())),
            (ExprKind::Concat(_), [a, b]) => Some(Symbol::list([a.items()?, b.items()?].concat())),
            (_, [list, others @ ..]) => self.at_places(&expr.kind, list, others)?,
            _ => None,
        };
        result.map_or_else(|| self.by_cases(expr, operands), Ok)
    }

    /// Splits the first unknown number among the operands into its values.
    fn by_cases(&mut self, expr: &Expr, operands: Vec<Symbol>) -> Result<Symbol> {
        let Some(open) = operands.iter().position(|operand| matches!(operand, Symbol::Number(_))) else {
            let known: Vec<&Value> =
                operands.iter().map(Symbol::known).collect::<Option<_>>().ok_or_else(not_followed)?;
            let mut known = known.into_iter().cloned();
            let closed = expr.map_children(&mut |_| Expr::literal(known.next().unwrap_or(Value::ZERO)));
            self.logic.meter.tick(8)?;
            self.interpreter.enter(&[], 0);
            return self.interpreter.value(&closed).map(Symbol::Known);
        };
        let cases = self.logic.cases(&*operands[open].number()?, self.path, MOST_CASES)?.ok_or_else(not_followed)?;
        let mut merged = None;
        for (test, number) in cases {
            let mut operands = operands.clone();
            operands[open] = Symbol::Known(number.into());
            let own = self.given(test, |this| this.operation(expr, operands))?.ok_or_else(not_followed)?;
            merged = Some(merged.map_or(Ok(own.clone()), |others| self.logic.choose_symbol(test, &own, &others))?);
        }
        merged.ok_or_else(not_followed)
    }

    pub(super) fn arithmetic(&mut self, operator: Operator, left: &Symbol, right: &Symbol) -> Result<Option<Number>> {
        let (a, b, logic) = (&*left.number()?, &*right.number()?, &mut self.logic);
        let known = right.known().and_then(|known| known.integer().ok()).filter(|known| !known.is_negative());
        let shift = known.and_then(|known| known.to_usize()).filter(|&places| places <= LONGEST_SHIFT);
        let logarithm = known.filter(|known| known.count_ones() == 1).map(|power| power.bit_length() - 1);
        logic.meter.tick((a.len() + b.len()) / 8)?;
        Ok(match operator {
            Operator::Add => Some(logic.sum(a, b)?),
            Operator::Subtract => Some(logic.difference(a, b)?),
            Operator::Multiply => Some(logic.product(a, b)?),
            Operator::And => Some(logic.bitwise(a, b, Logic::and)?),
            Operator::Or => Some(logic.bitwise(a, b, Logic::or)?),
            Operator::Xor => Some(logic.bitwise(a, b, Logic::differ)?),
            Operator::Min | Operator::Max => {
                let (is_less, [if_less, if_not]) =
                    (logic.is_less(a, b)?, if operator == Operator::Min { [a, b] } else { [b, a] });
                Some(logic.choose_number(is_less, if_less, if_not)?)
            }
            Operator::ShiftLeft => shift.map(|places| a.shifted_left(places)),
            Operator::ShiftRight => shift.map(|places| a.shifted_right(places)),
            Operator::Divide => logarithm.map(|places| a.shifted_right(places)),
            Operator::Remainder => logarithm.map(|places| a.lowest(places)),
            Operator::Power => None,
        })
    }

    fn compare(&mut self, comparison: Comparison, a: &Symbol, b: &Symbol) -> Result<Test> {
        match comparison {
            Comparison::Equal => self.logic.are_equal(a, b),
            Comparison::Less => self.logic.is_less(&*a.number()?, &*b.number()?),
            Comparison::Greater => self.compare(Comparison::Less, b, a),
            _ => self.compare(comparison.negated(), a, b).and_then(|opposite| self.logic.not(opposite)),
        }
    }

    /// An index, a slice or a replacement. `None` while a place is unknown.
    fn at_places(&mut self, kind: &ExprKind, list: &Symbol, others: &[Symbol]) -> Result<Option<Symbol>> {
        let (items, mut others) = (list.placed_items()?, others.iter());
        let mut place = |index: &Index| match index {
            Index::FromEnd(back) => Some(items.len() as i64 - *back as i64),
            Index::FromStart(_) => others.next()?.known()?.small(),
        };
        let inside = |at: i64| usize::try_from(at).ok().filter(|&at| at < items.len()).ok_or_else(not_followed);
        let edited = match kind {
            ExprKind::Index(_, index) => {
                return place(index).map(|at| Ok(items[inside(at)?].symbol.clone())).transpose();
            }
            ExprKind::Slice(_, ends) => {
                let [Some(from), Some(to)] = ends.each_ref().map(place) else { return Ok(None) };
                let [from, to] = [from, to].map(|at| at.clamp(0, items.len() as i64) as usize);
                items[from.min(to)..to].to_vec()
            }
            ExprKind::Replace(_, index, _) => {
                let Some(at) = place(index).map(inside).transpose()? else { return Ok(None) };
                let mut edited = items.to_vec();
                edited.splice(at..=at, others.next().cloned().map(Item::from));
                edited
            }
            _ => return Ok(None),
        };
        self.logic.meter.tick(edited.len() / 2)?;
        Ok(Some(Symbol::list(edited)))
    }
}
