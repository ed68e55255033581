//! Amounts that no automaton lists: primes, powers and divisors. The small ones are read exactly. Of a larger one, only
//! its size and its residue are kept, so a case may stand for numbers that are no such amount.
//!
//! Such a case is marked as unsure. The cases without the mark do happen, and whatever happens is among all the cases.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Cases, Path, Symbol, Translator, each, not_linear, truths};
use crate::automata::{Linear, Logic, Track};
use crate::base::{Integer, Result, Span};
use crate::rules::program::Expr;
use crate::rules::{Function, Value};

/// It holds 0 where only the sure cases count. A translator with amounts starts on the track after it.
pub(in crate::proof) const UNSURE: Track = crate::proof::FIRST_FREE_TRACK;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Amounts {
    /// Residues are kept modulo this.
    pub modulus: u32,
    /// Amounts up to this are read exactly. It is at least the modulus.
    pub exact: u32,
}

/// A track that stands for an odd or an even power of an unknown number, with an exponent of at least 2.
#[derive(Clone)]
pub(in crate::proof) struct Power {
    pub track: Track,
    pub base: Linear,
    pub is_odd: bool,
}

fn is_prime(number: u32) -> bool {
    number >= 2 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

fn divides(divisor: u32, form: &Linear) -> Logic {
    Logic::multiple(form.clone(), divisor.into())
}

fn known(number: u32) -> Symbol {
    Symbol::Known(Value::Int(number.into()))
}

fn unsure(path: Path, statements: impl IntoIterator<Item = Logic>) -> Option<Path> {
    statements.into_iter().chain([Logic::is(UNSURE, 0).not()]).try_fold(path, Path::assuming)
}

impl Amounts {
    /// Each exact amount is a way of its own, and each residue a state.
    pub const LARGEST: Amounts = Amounts { modulus: 256, exact: 1024 };

    pub fn is_well_formed(self) -> bool {
        (1..=Amounts::LARGEST.modulus).contains(&self.modulus)
            && (self.modulus..=Amounts::LARGEST.exact).contains(&self.exact)
    }

    fn factors(self) -> impl Iterator<Item = u32> {
        (2..=self.modulus).filter(move |&factor| is_prime(factor) && self.modulus.is_multiple_of(factor))
    }

    fn small_primes(self) -> impl Iterator<Item = u32> {
        (2..=self.exact).filter(|&number| is_prime(number))
    }

    fn is_large(self, form: &Linear) -> Logic {
        Logic::less(&Linear::number(self.exact), form)
    }

    /// True of every large prime, which is no factor of the modulus.
    fn may_be_large_prime(self, form: &Linear) -> Logic {
        Logic::all(self.factors().map(|factor| divides(factor, form).not()).chain([self.is_large(form)]))
    }

    /// True if the first form divides the second.
    fn may_divide(self, divisor: &Linear, form: &Linear) -> Logic {
        Logic::all(self.factors().map(|factor| Logic::any([divides(factor, divisor).not(), divides(factor, form)])))
    }
}

impl Translator<'_> {
    /// The negation: it surely holds where the statement cannot, and may hold where the statement is not sure.
    pub(super) fn opposite(&self, statement: &Logic) -> Logic {
        if self.amounts.is_none() || statement.tracks().all(|track| track != UNSURE) {
            return statement.not();
        }
        let (is_sure, is_mark) = (Logic::is(UNSURE, 0), |track| track == UNSURE);
        let cannot = Logic::exists(is_mark, [statement.clone()]).not();
        let need_not = Logic::exists(is_mark, [statement.clone(), is_sure.clone()]).not();
        Logic::any([cannot, Logic::all([is_sure.not(), need_not])])
    }

    pub(super) fn is_prime(&mut self, amounts: Amounts, number: &Expr, path: Path) -> Result<Cases<Symbol>> {
        each(self.forms_of(number, &path)?, |(path, form)| {
            let is_small = Logic::any(amounts.small_primes().map(|prime| Logic::equal(&form, &Linear::number(prime))));
            let is_large = Logic::all([amounts.may_be_large_prime(&form), Logic::is(UNSURE, 0).not()]);
            let holds = Logic::any([is_small, is_large]);
            Ok(truths(path.split([holds.clone(), self.opposite(&holds)])))
        })
    }

    /// A case for each item of `primes` or of `divisors`.
    pub(super) fn each_amount(
        &mut self,
        amounts: Amounts,
        function: Function,
        number: &Expr,
        path: Path,
    ) -> Result<Cases<Symbol>> {
        let least = Linear::number(u32::from(function == Function::Divisors));
        each(self.forms_of(number, &path)?, |(path, form)| {
            let Some(path) = self.requiring(path, Logic::at_most(&least, &form), &number.span) else {
                return Ok(Vec::new());
            };
            let (large, mut cases) = (Linear::track(self.new_track()), Vec::new());
            let mut add = |path: Option<Path>, amount: Symbol| cases.extend(path.map(|path| (path, amount)));
            if function == Function::Primes {
                for prime in amounts.small_primes() {
                    add(path.clone().assuming(Logic::at_most(&Linear::number(prime), &form)), known(prime));
                }
                let facts = [amounts.may_be_large_prime(&large), Logic::at_most(&large, &form)];
                add(unsure(path, facts), Symbol::Linear(large));
            } else {
                for divisor in 1..=amounts.exact {
                    add(path.clone().assuming(divides(divisor, &form)), known(divisor));
                }
                add(path.clone().assuming(amounts.is_large(&form)), Symbol::of(form.clone()));
                let is_proper = Logic::at_most(&(&large * 2), &form);
                let facts = [amounts.is_large(&large), is_proper, amounts.may_divide(&large, &form)];
                add(unsure(path, facts), Symbol::Linear(large));
            }
            Ok(cases)
        })
    }

    pub(super) fn remainder_by_amount(
        &mut self,
        amounts: Amounts,
        [form, divisor]: [&Linear; 2],
        path: Path,
        span: &Span,
    ) -> Result<Cases<Symbol>> {
        let Some(path) = self.requiring(path, Logic::less(&Linear::default(), divisor), span) else {
            return Ok(Vec::new());
        };
        let mut cases = each(1..=amounts.exact, |small| {
            let path = path.clone().assuming(Logic::equal(divisor, &Linear::number(small)));
            Ok(path.map_or(Vec::new(), |path| self.remainder(form, &small.into(), path)))
        })?;
        let rest = Linear::track(self.new_track());
        let facts =
            [amounts.is_large(divisor), Logic::less(&rest, divisor), amounts.may_divide(divisor, &(form - &rest))];
        cases.extend(unsure(path, facts).map(|path| (path, Symbol::Linear(rest))));
        Ok(cases)
    }

    pub(super) fn power(
        &mut self,
        amounts: Amounts,
        [base, exponent]: [&Symbol; 2],
        path: Path,
        span: &Span,
    ) -> Result<Cases<Symbol>> {
        let base = base.linear().ok_or_else(|| not_linear(span))?;
        let are_natural =
            [Logic::at_most(&Linear::default(), &base), self.at_most(&Symbol::Known(Value::ZERO), exponent, span)?];
        let Some(path) = self.requiring(path, Logic::all(are_natural), span) else { return Ok(Vec::new()) };
        let constant = base.as_number().filter(|number| **number > Integer::ONE);
        let exact: Vec<Linear> = match constant {
            Some(constant) => std::iter::successors(Some(Integer::ONE), |power| Some(power * constant))
                .take_while(|power| *power <= amounts.exact.into())
                .map(Linear::number)
                .collect(),
            None => vec![Linear::number(1), base.clone()],
        };
        let mut cases = Vec::new();
        for (number, power) in exact.iter().enumerate() {
            let path = path.clone().assuming(self.equal(exponent, &Symbol::Known(number.into()), span)?);
            cases.extend(path.map(|path| (path, Symbol::of(power.clone()))));
        }
        if let Some(path) = path.assuming(self.at_most(&Symbol::Known(exact.len().into()), exponent, span)?) {
            cases.extend(match constant {
                Some(constant) => self.large_power_of_constant(amounts, constant, exact.len(), path),
                None => self.large_power(amounts, &base, path),
            });
        }
        Ok(cases)
    }

    fn large_power_of_constant(
        &mut self,
        amounts: Amounts,
        base: &Integer,
        exponent: usize,
        path: Path,
    ) -> Cases<Symbol> {
        let (power, least, modulus) = (Linear::track(self.new_track()), base.pow(exponent), amounts.modulus as usize);
        let next = |residue: &usize| Some(residue * base.modulo(modulus) % modulus);
        let residues: BTreeSet<usize> =
            std::iter::successors(Some(least.modulo(modulus)), next).take(modulus).collect();
        let has_residue = |&residue: &usize| divides(amounts.modulus, &(&power - &Linear::number(residue)));
        let facts = [Logic::at_most(&Linear::number(least), &power), Logic::any(residues.iter().map(has_residue))];
        unsure(path, facts).map(|path| (path, Symbol::Linear(power))).into_iter().collect()
    }

    /// The exponent is at least 2.
    fn large_power(&mut self, amounts: Amounts, base: &Linear, path: Path) -> Cases<Symbol> {
        let grows = Logic::less(&Linear::number(1), base);
        let mut cases = Vec::from_iter(path.clone().assuming(grows.not()).map(|path| (path, Symbol::of(base.clone()))));
        for is_odd in [false, true] {
            let track = self.new_track();
            let power = Linear::track(track);
            let has_same_factors = Logic::all([amounts.may_divide(base, &power), amounts.may_divide(&power, base)]);
            let facts = [grows.clone(), Logic::at_most(&(base * 2), &power), has_same_factors];
            cases.extend(unsure(path.clone(), facts).map(|path| (path, Symbol::Linear(power))));
            self.powers.push(Power { track, base: base.clone(), is_odd });
        }
        cases
    }
}
