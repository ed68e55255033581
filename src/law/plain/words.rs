//! A formula as a sentence, where its parts have names.

use super::is_same;
use crate::base::message::WordText;
use crate::base::{Joint, Message};
use crate::law::{About, Naming, in_language};
use crate::rules::program::{Comparison, Expr, ExprKind, Operator};
use crate::rules::{Affine, Function};

/// A longer sentence is harder to follow than the formula.
const MOST_CLAUSES: usize = 3;
const MOST_LISTED: usize = 6;

pub(crate) fn in_words(expr: &Expr, naming: Naming) -> Option<Message> {
    let speaker = Speaker { axes: naming.axes };
    Some(Message::from(match (naming.about, expr.constant()) {
        (About::Values, Some(value)) => WordText::ValueIsAlways { value: value.to_string() },
        (About::Values, None) => match enumeration(expr) {
            Some(sentence) => sentence,
            None => WordText::ValueIs { number: speaker.named(expr)?.into() },
        },
        (About::Outcomes, Some(value)) if value.truth().ok()? => WordText::AlwaysLost,
        (About::Outcomes, Some(_)) => WordText::NeverLost,
        (About::Outcomes, None) if clauses(expr) > MOST_CLAUSES => return None,
        (About::Outcomes, None) => WordText::LostWhen { condition: speaker.condition(expr)?.into() },
    }))
}

fn clauses(expr: &Expr) -> usize {
    match &expr.kind {
        ExprKind::And(pair) | ExprKind::Or(pair) => pair.iter().map(clauses).sum(),
        _ => 1,
    }
}

fn sides(expr: &Expr, wanted: Operator) -> Option<&[Expr; 2]> {
    match &expr.kind {
        ExprKind::Arithmetic(operator, pair) if *operator == wanted => Some(pair),
        _ => None,
    }
}

fn argument(expr: &Expr, wanted: Function) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Builtin(function, arguments) if *function == wanted => arguments.first(),
        _ => None,
    }
}

/// Of 2k and 2k + 1, one has an odd count of ones. So the parity of the ones of k picks the k-th number of either kind.
fn enumeration(expr: &Expr) -> Option<WordText> {
    const PARITY: usize = 1;
    let mut counted = None;
    let sum = Affine::with_leaves(expr, &mut |leaf| {
        if matches!(leaf.kind, ExprKind::Local(0)) {
            return Some(Affine::variable(0));
        }
        let [ones, modulus] = sides(leaf, Operator::Remainder)?;
        let number = Affine::of(argument(ones, Function::Popcount)?)?;
        (modulus.small() == Some(2) && counted.replace(number).is_none()).then(|| Affine::variable(PARITY))
    })?;
    let place = counted.filter(|place| place.terms == [(0, 1)] && place.constant <= 0)?;
    match (&sum.terms[..], sum.constant - 2 * place.constant) {
        ([(0, 2), (PARITY, -1)], 1) => Some(WordText::ValuesWithOddOnes),
        ([(0, 2), (PARITY, 1)], 0) => Some(WordText::ValuesWithEvenOnes),
        _ => None,
    }
}

/// The c and the x of `isqrt(c * x * x)`.
fn root_multiple(expr: &Expr) -> Option<(i64, &Expr)> {
    let [first, last] = sides(argument(expr, Function::Isqrt)?, Operator::Multiply)?;
    let [square, number] = sides(first, Operator::Multiply)?;
    is_same(number, last).then_some((square.small()?, number))
}

/// The x of `(x + isqrt(5 * x * x)) / 2`.
fn golden_multiple(expr: &Expr) -> Option<&Expr> {
    let [sum, divisor] = sides(expr, Operator::Divide)?;
    let [number, root] = sides(sum, Operator::Add)?;
    let (square, under) = root_multiple(root)?;
    (divisor.small() == Some(2) && square == 5 && is_same(number, under)).then_some(number)
}

struct Speaker<'a> {
    axes: &'a [String],
}

impl Speaker<'_> {
    /// A sum stays as it is written.
    fn symbols(&self, expr: &Expr) -> Option<Message> {
        Affine::of(expr)?;
        Some(WordText::Symbols { text: in_language(expr, self.axes)? }.into())
    }

    fn number(&self, expr: &Expr) -> Option<Message> {
        self.symbols(expr).or_else(|| self.named(expr).map(Message::from))
    }

    fn named(&self, expr: &Expr) -> Option<WordText> {
        if let Some(number) = golden_multiple(expr) {
            return Some(WordText::GoldenMultiple { number: self.number(number)? });
        }
        if let Some((square, number)) = root_multiple(expr) {
            return Some(WordText::RootMultiple { square, number: self.number(number)? });
        }
        match &expr.kind {
            ExprKind::Arithmetic(operator, pair) => self.of_operator(*operator, pair),
            ExprKind::Builtin(function, arguments) => self.of_function(*function, arguments.first()?),
            _ => None,
        }
    }

    fn of_operator(&self, operator: Operator, [x, y]: &[Expr; 2]) -> Option<WordText> {
        if operator == Operator::Xor {
            let (mut terms, mut rest) = (Vec::new(), x);
            while let Some([before, last]) = sides(rest, Operator::Xor) {
                terms.insert(0, self.symbols(last)?);
                rest = before;
            }
            terms.insert(0, self.symbols(rest)?);
            return Some(WordText::Xor { first: Message::joined(terms, Joint::Item), last: self.symbols(y)? });
        }
        let (one, other) = (self.symbols(x)?, self.symbols(y)?);
        Some(match operator {
            Operator::Min => WordText::Smaller { one, other },
            Operator::Max => WordText::Larger { one, other },
            Operator::Remainder => WordText::Remainder { number: one, modulus: other },
            Operator::Divide => WordText::Quotient { number: one, divisor: other },
            Operator::Or => WordText::BitsOfEither { one, other },
            Operator::And if Affine::of(y) == Affine::of(x)?.times(-1) => WordText::LowestBit { number: one },
            Operator::And => WordText::BitsOfBoth { one, other },
            _ => return None,
        })
    }

    fn of_function(&self, function: Function, inner: &Expr) -> Option<WordText> {
        let of = |list: Function| self.number(argument(inner, list)?);
        Some(match function {
            Function::Popcount => WordText::Ones { number: self.number(inner)? },
            Function::BitLength => WordText::Digits { number: self.number(inner)? },
            Function::TrailingZeros => WordText::FactorsOfTwo { number: self.number(inner)? },
            Function::TrailingOnes => WordText::LastOnes { number: self.number(inner)? },
            Function::Min => WordText::LeastTerm { number: of(Function::Zeckendorf)? },
            Function::Abs => {
                let [one, other] = sides(inner, Operator::Subtract)?;
                WordText::Difference { one: self.symbols(one)?, other: self.symbols(other)? }
            }
            Function::Len if let Some(number) = of(Function::PrimeFactors) => WordText::PrimeFactors { number },
            Function::Len if let Some(number) = of(Function::Divisors) => WordText::Divisors { number },
            Function::Len => {
                let factored = argument(argument(inner, Function::Distinct)?, Function::PrimeFactors)?;
                WordText::DistinctPrimeFactors { number: self.number(factored)? }
            }
            _ => return None,
        })
    }

    fn condition(&self, expr: &Expr) -> Option<WordText> {
        let part = |side: &Expr| self.condition(side).map(Message::from);
        Some(match &expr.kind {
            ExprKind::Or(pair) => WordText::Either { one: part(&pair[0])?, other: part(&pair[1])? },
            // Words have no brackets to keep an `or` within an `and`.
            ExprKind::And(pair) if pair.iter().any(|side| matches!(side.kind, ExprKind::Or(_))) => return None,
            ExprKind::And(pair) => WordText::Both { one: part(&pair[0])?, other: part(&pair[1])? },
            ExprKind::Not(inner) => self.property(inner, false)?,
            ExprKind::Builtin(..) => self.property(expr, true)?,
            ExprKind::Compare(comparison, pair) => {
                self.idiom(*comparison, pair).or_else(|| self.comparison(*comparison, pair))?
            }
            ExprKind::Contains(pair) => {
                let items: Vec<String> = pair[1].constant_words()?.iter().map(i64::to_string).collect();
                let (last, first) = items.split_last().filter(|_| (2..=MOST_LISTED).contains(&items.len()))?;
                let listed = WordText::OneOf { first: first.join(", "), last: last.clone() }.into();
                match sides(&pair[0], Operator::Remainder) {
                    Some([x, m]) => {
                        WordText::Leaves { number: self.number(x)?, rest: listed, modulus: self.symbols(m)? }
                    }
                    None => WordText::Equals { left: self.number(&pair[0])?, right: listed },
                }
            }
            _ => return None,
        })
    }

    fn property(&self, expr: &Expr, holds: bool) -> Option<WordText> {
        let ExprKind::Builtin(function, arguments) = &expr.kind else { return None };
        let number = self.number(arguments.first()?)?;
        Some(match (function, holds) {
            (Function::IsFibonacci, true) => WordText::IsFibonacci { number },
            (Function::IsFibonacci, false) => WordText::IsNoFibonacci { number },
            (Function::IsSquare, true) => WordText::IsSquare { number },
            (Function::IsSquare, false) => WordText::IsNoSquare { number },
            (Function::IsPrime, true) => WordText::IsPrime { number },
            (Function::IsPrime, false) => WordText::IsNoPrime { number },
            _ => return None,
        })
    }

    /// A comparison that has a word of its own.
    fn idiom(&self, comparison: Comparison, [x, y]: &[Expr; 2]) -> Option<WordText> {
        let is_equal = comparison == Comparison::Equal;
        if !is_equal && comparison != Comparison::Unequal {
            return None;
        }
        if let (Some(counted), Some(1)) = (argument(x, Function::Popcount), y.small()) {
            let number = self.number(counted)?;
            return Some(if is_equal {
                WordText::IsPowerOfTwo { number }
            } else {
                WordText::IsNoPowerOfTwo { number }
            });
        }
        let [number, modulus] = sides(x, Operator::Remainder)?;
        let (number, of) = (self.number(number)?, self.symbols(modulus)?);
        Some(match (modulus.small(), y.small(), is_equal) {
            (Some(2), Some(0), true) | (Some(2), Some(1), false) => WordText::IsEven { number },
            (Some(2), Some(1), true) | (Some(2), Some(0), false) => WordText::IsOdd { number },
            (_, Some(0), true) => WordText::IsMultiple { number, of },
            (_, Some(0), false) => WordText::IsNoMultiple { number, of },
            (_, _, true) => WordText::Leaves { number, rest: self.symbols(y)?, modulus: of },
            _ => return None,
        })
    }

    fn comparison(&self, comparison: Comparison, [x, y]: &[Expr; 2]) -> Option<WordText> {
        let (left, right) = (self.number(x)?, self.number(y)?);
        Some(match comparison {
            Comparison::Equal if y.constant().is_none() && Affine::of(y).is_some() => {
                WordText::AreEqual { left, right }
            }
            Comparison::Equal => WordText::Equals { left, right },
            Comparison::Unequal => WordText::Differs { left, right },
            Comparison::Less => WordText::IsLess { left, right },
            Comparison::AtMost => WordText::IsAtMost { left, right },
            Comparison::Greater => WordText::IsGreater { left, right },
            Comparison::AtLeast => WordText::IsAtLeast { left, right },
        })
    }
}
