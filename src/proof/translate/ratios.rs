//! What only automata over Zeckendorf's digits and their kin can do: Fibonacci numbers, and multiples of square roots.

use super::arithmetic::by_sign;
use super::{Cases, Path, Symbol, Translator, each, not_linear, truths};
use crate::automata::{Linear, Logic, Numeration, metallic};
use crate::base::{Integer, Result, Span};
use crate::law::is_same;
use crate::rules::Function;
use crate::rules::program::{Expr, ExprKind, Operator};

/// With more digits, an automaton of three tracks has too many letters.
const MOST_DIGITS: u8 = 16;
/// An automaton has more states for each unit of a coefficient.
const LARGEST_FACTOR: i64 = 8;

/// A square root, as (`of_alpha` * alpha - `less`) / `divisor`, where alpha is the ratio of the numeration's weights.
struct Root {
    numeration: Numeration,
    of_alpha: i64,
    less: i64,
    divisor: i64,
}

impl Root {
    /// In the numeration with the fewest digits.
    fn of(square: i64) -> Option<Root> {
        let numerations =
            (2..=MOST_DIGITS).flat_map(|digits| [Numeration::Metallic(digits - 1), Numeration::Paired(digits)]);
        numerations.filter(|numeration| numeration.is_well_formed()).find_map(|numeration| {
            let (a, b) = numeration.recurrence();
            let mut fractions = (1..=LARGEST_FACTOR).flat_map(|p| (1..=LARGEST_FACTOR).map(move |q| (p, q)));
            let (p, q) = fractions.find(|&(p, q)| square.checked_mul(q * q) == Some((a * a + 4 * b) * p * p))?;
            let common = if a % 2 == 0 && q % 2 == 0 { 2 } else { 1 };
            Some(Root { numeration, of_alpha: 2 * p / common, less: a * p / common, divisor: q / common })
        })
    }
}

/// The factors of a product, with a square as two.
fn factors(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Arithmetic(Operator::Multiply, pair) => pair.iter().flat_map(factors).collect(),
        ExprKind::Arithmetic(Operator::Power, pair) if pair[1].small() == Some(2) => vec![&pair[0]; 2],
        _ => vec![expr],
    }
}

impl Translator<'_> {
    /// `None` for any other function. A rule is never read this way, since it may have to go with a law in binary.
    pub(super) fn of_ratios(
        &mut self,
        function: Function,
        argument: &Expr,
        path: &Path,
        span: &Span,
    ) -> Result<Option<Cases<Symbol>>> {
        Ok(Some(match (function, &argument.kind) {
            _ if !self.reads_law => return Ok(None),
            (Function::IsFibonacci, _) => {
                each(self.forms_of(argument, path)?, |(path, form)| self.is_fibonacci(&form, path))?
            }
            (Function::Min, ExprKind::Builtin(Function::Zeckendorf, inner)) => {
                each(self.forms_of(&inner[0], path)?, |(path, form)| self.least_term(&form, path, span))?
            }
            (Function::Isqrt, _) => {
                let (constants, others): (Vec<&Expr>, Vec<&Expr>) =
                    factors(argument).into_iter().partition(|factor| factor.constant().is_some());
                let square = constants.iter().try_fold(1i64, |product, factor| product.checked_mul(factor.small()?));
                let (Some(root), [one, other]) = (square.and_then(Root::of), &others[..]) else { return Ok(None) };
                if !is_same(one, other) {
                    return Ok(None);
                }
                each(self.forms_of(one, path)?, |(path, form)| {
                    each(by_sign(&form, path), |(path, is_natural)| {
                        self.root_times(&root, &(&form * if is_natural { 1 } else { -1 }), path)
                    })
                })?
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn forms_of(&mut self, expr: &Expr, path: &Path) -> Result<Cases<Linear>> {
        let linear =
            |(path, symbol): (Path, Symbol)| Ok((path, symbol.linear().ok_or_else(|| not_linear(&expr.span))?));
        self.value(expr, path.clone())?.into_iter().map(linear).collect()
    }

    fn is_fibonacci(&mut self, form: &Linear, path: Path) -> Result<Cases<Symbol>> {
        each(by_sign(form, path), |(mut path, is_natural)| {
            if !is_natural {
                return Ok(truths([(path, false)]));
            }
            let holds = metallic::is_fibonacci(self.track_of(form, &mut path), self.budget)?;
            Ok(truths(path.split([holds.clone(), holds.not()])))
        })
    }

    fn least_term(&mut self, form: &Linear, path: Path, span: &Span) -> Result<Cases<Symbol>> {
        let Some(mut path) = self.requiring(path, Logic::less(&Linear::default(), form), span) else {
            return Ok(Vec::new());
        };
        let (number, term) = (self.track_of(form, &mut path), self.new_track());
        path.given.push(metallic::has_least_term(number, term, self.budget)?);
        Ok(vec![(path, Symbol::Linear(Linear::track(term)))])
    }

    /// Rounded down. The form is natural on the path.
    fn root_times(&mut self, root: &Root, form: &Linear, path: Path) -> Result<Cases<Symbol>> {
        let zero = Linear::default();
        each(path.split([Logic::equal(form, &zero), Logic::less(&zero, form)]), |(mut path, is_zero)| {
            if is_zero {
                return Ok(vec![(path, Symbol::of(Linear::default()))]);
            }
            let (before, after) = match root.numeration {
                Numeration::Metallic(a) => (-1, i64::from(a)),
                _ => (0, -1),
            };
            let (number, shifted) = (self.track_of(&(form * root.of_alpha + before), &mut path), self.new_track());
            path.given.push(metallic::is_shifted(root.numeration, [number, shifted], self.budget)?);
            let multiple = &(Linear::track(shifted) + after) - &(form * root.less);
            Ok(match root.divisor {
                1 => vec![(path, Symbol::Linear(multiple))],
                divisor => self.quotient(&multiple, &Integer::small(divisor), path),
            })
        })
    }
}
