//! What only automata over Zeckendorf's digits and their kin can do: Fibonacci numbers, and multiples of square roots.

use super::arithmetic::by_sign;
use super::{Cases, Path, Symbol, Translator, each, not_linear, truths};
use crate::automata::{Linear, Logic, Numeration, metallic};
use crate::base::{Integer, Result, Span};
use crate::law::is_same;
use crate::rules::Function;
use crate::rules::program::{Expr, ExprKind, Operator};

/// With more digits than this system has, an automaton of a few tracks has too many letters.
const LARGEST_TERM: u8 = 3;
/// An automaton has more states for each unit of a coefficient.
const LARGEST_FACTOR: i64 = 8;

/// A square root, as (`of_alpha` * alpha - `less`) / `divisor`, where alpha = (term + sqrt(term^2 + 4)) / 2.
struct Root {
    term: u8,
    of_alpha: i64,
    less: i64,
    divisor: i64,
}

impl Root {
    fn of(square: i64) -> Option<Root> {
        let fractions = (1..=LARGEST_FACTOR).flat_map(|p| (1..=LARGEST_FACTOR).map(move |q| (p, q)));
        let (term, (p, q)) = fractions
            .flat_map(|fraction| (1..=LARGEST_TERM).map(move |term| (term, fraction)))
            .find(|&(term, (p, q))| square.checked_mul(q * q) == Some((i64::from(term).pow(2) + 4) * p * p))?;
        let common = if term % 2 == 0 && q % 2 == 0 { 2 } else { 1 };
        Some(Root { term, of_alpha: 2 * p / common, less: i64::from(term) * p / common, divisor: q / common })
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

    fn forms_of(&mut self, expr: &Expr, path: &Path) -> Result<Cases<Linear>> {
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
            let before = self.track_of(&(form * root.of_alpha + -1), &mut path);
            let shifted = self.new_track();
            path.given.push(metallic::is_shifted(Numeration::Metallic(root.term), [before, shifted], self.budget)?);
            let multiple = &(Linear::track(shifted) + i64::from(root.term)) - &(form * root.less);
            Ok(match root.divisor {
                1 => vec![(path, Symbol::Linear(multiple))],
                divisor => self.quotient(&multiple, &Integer::small(divisor), path),
            })
        })
    }
}
