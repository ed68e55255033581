//! The built-in functions of the language.

use std::cmp::Ordering;

use super::primes::{self, PrimeCache};
use super::value::{List, Value};
use super::{items, numbers};
use crate::base::message::EvaluationText;
use crate::base::{Error, Integer, Meter, Result, abridged, gcd_within, nim_product_within};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Abs,
    Isqrt,
    Popcount,
    BitLength,
    TrailingZeros,
    TrailingOnes,
    IsPrime,
    Primes,
    Divisors,
    PrimeFactors,
    Digits,
    Len,
    Min,
    Max,
    Gcd,
    Sum,
    Xor,
    NimProduct,
    Any,
    All,
    Sorted,
    Reversed,
    Choose,
    /// Of the items that equal the second argument, or without one, of those that are true.
    Count,
    Distinct,
    /// `index(h, x)`.
    IndexOf,
    Product,
    Mex,
    Runs,
    Gaps,
    Inversions,
    Factorial,
    Zeckendorf,
    IsFibonacci,
    IsSquare,
    /// `nim(x)` where only the run can tell whether x is one heap or the list of heaps.
    AsList,
}

impl Function {
    pub const NAMED: &[(&str, Function)] = &[
        ("abs", Function::Abs),
        ("isqrt", Function::Isqrt),
        ("popcount", Function::Popcount),
        ("bit_length", Function::BitLength),
        ("trailing_zeros", Function::TrailingZeros),
        ("trailing_ones", Function::TrailingOnes),
        ("is_prime", Function::IsPrime),
        ("primes", Function::Primes),
        ("divisors", Function::Divisors),
        ("prime_factors", Function::PrimeFactors),
        ("digits", Function::Digits),
        ("len", Function::Len),
        ("min", Function::Min),
        ("max", Function::Max),
        ("gcd", Function::Gcd),
        ("sum", Function::Sum),
        ("xor", Function::Xor),
        ("nim_product", Function::NimProduct),
        ("any", Function::Any),
        ("all", Function::All),
        ("sorted", Function::Sorted),
        ("reversed", Function::Reversed),
        ("choose", Function::Choose),
        ("count", Function::Count),
        ("distinct", Function::Distinct),
        ("index", Function::IndexOf),
        ("product", Function::Product),
        ("mex", Function::Mex),
        ("runs", Function::Runs),
        ("gaps", Function::Gaps),
        ("inversions", Function::Inversions),
        ("factorial", Function::Factorial),
        ("zeckendorf", Function::Zeckendorf),
        ("is_fibonacci", Function::IsFibonacci),
        ("is_square", Function::IsSquare),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, function)| *function == self).map_or("", |(name, _)| name)
    }

    /// Whether its first argument is a list.
    pub fn takes_list(self) -> bool {
        use Function::*;
        matches!(self, Len | Min | Max | Gcd | Sum | Xor | NimProduct | Product | Mex | Inversions | Any | All)
            || matches!(self, Count | IndexOf | Sorted | Reversed | Choose | Distinct | Runs | Gaps)
    }

    /// A function whose first argument is a list, on that list's items.
    pub fn on_items(self, items: &mut Vec<Value>, second: Option<&Value>, meter: &mut Meter) -> Result<Value> {
        meter.tick(items.len())?;
        let mut fold = |step: fn(&Integer, &Integer, &mut Meter) -> Result<Integer>| {
            let mut total = Integer::ZERO;
            for item in items.iter() {
                total = step(&total, item.integer()?, meter)?;
                meter.tick(total.heap_bytes())?;
            }
            Ok(Value::Int(total))
        };
        match (self, second) {
            (Function::Sum, _) => fold(|a, b, _| Ok(a + b)),
            (Function::Xor, _) => fold(|a, b, _| Ok(a ^ b)),
            (Function::Gcd, _) => fold(gcd_within),
            (Function::NimProduct, _) => {
                let times = |product: Integer, item: &Value| match item.integer()? {
                    factor if factor.is_negative() => Err(self.undefined_at(factor)),
                    factor => nim_product_within(&product, factor, meter),
                };
                items.iter().try_fold(Integer::ONE, times).map(Value::Int)
            }
            (Function::Min, _) => self.extreme(items, Ordering::Less),
            (Function::Max, _) => self.extreme(items, Ordering::Greater),
            (Function::Choose, Some(size)) => choose(items, size.integer()?, meter),
            (Function::Count, _) => items::truths(items).map(Value::from),
            (Function::Distinct, _) => items::distinct(items, meter).map(Value::List),
            (Function::Product, _) => items::product(items, meter).map(Value::Int),
            (Function::Mex, _) => items::mex(items).map(Value::from),
            (Function::Runs, _) => items::runs(items, meter).map(Value::List),
            (Function::Gaps, _) => items::gaps(items, meter).map(Value::List),
            (Function::Inversions, _) => items::inversions(items, meter).map(Value::from),
            (Function::Sorted, _) => {
                items.sort_unstable();
                items.windows(2).try_for_each(|pair| pair[0].compare(&pair[1]).map(drop))?;
                Ok(Value::List(List::drain(items, 0)))
            }
            _ => {
                items.reverse();
                Ok(Value::List(List::drain(items, 0)))
            }
        }
    }

    fn extreme(self, items: &[Value], better: Ordering) -> Result<Value> {
        let (first, rest) = items.split_first().ok_or_else(|| {
            Error::invalid(EvaluationText::EmptyList { function: self.name() }).hint(EvaluationText::GuardLength)
        })?;
        rest.iter().try_fold(first, |best, item| Ok(if item.compare(best)? == better { item } else { best })).cloned()
    }

    /// A function from one integer to an integer or a truth value.
    pub fn on_integer(self, n: &Integer, meter: &mut Meter) -> Result<Value> {
        meter.tick(n.heap_bytes())?;
        Ok(match self {
            Function::Abs => n.abs().into(),
            Function::IsPrime => Value::Bool(primes::is_prime(n, meter)?),
            Function::IsSquare => Value::Bool(numbers::is_square(n)),
            Function::IsFibonacci => Value::Bool(numbers::is_fibonacci(n, meter)?),
            _ if n.is_negative() => return Err(self.undefined_at(n)),
            Function::Factorial => numbers::factorial(n, meter)?.into(),
            Function::Isqrt => n.isqrt().into(),
            Function::Popcount => n.count_ones().into(),
            Function::BitLength => n.bit_length().into(),
            Function::TrailingZeros => n.trailing_zeros().ok_or_else(|| self.undefined_at(n))?.into(),
            _ => n.trailing_ones().ok_or_else(|| self.undefined_at(n))?.into(),
        })
    }

    /// A function from an integer to a list, whose items are appended to `out`.
    pub fn expand(
        self,
        n: &Integer,
        base: Option<&Value>,
        out: &mut Vec<Value>,
        cache: &mut PrimeCache,
        meter: &mut Meter,
    ) -> Result<()> {
        let start = out.len();
        match self {
            Function::Primes => out.extend(cache.up_to(n, meter.budget)?.iter().map(|&prime| Value::from(prime))),
            _ if *n < self.least_argument().into() => return Err(self.undefined_at(n)),
            Function::Zeckendorf => out.extend(numbers::zeckendorf(n, meter)?.into_iter().map(Value::Int)),
            Function::Divisors => out.extend(primes::divisors(n, meter)?.into_iter().map(Value::Int)),
            Function::PrimeFactors => out.extend(primes::factors(n, meter)?.into_iter().map(Value::from)),
            _ => {
                let base = base.map_or(Ok(Integer::small(10)), |base| base.integer().cloned())?;
                if base < Integer::small(2) {
                    return Err(Error::invalid(EvaluationText::BaseTooSmall { base: abridged(base.to_string()) }));
                }
                let mut rest = n.clone();
                while !rest.is_zero() {
                    meter.tick(rest.heap_bytes() / 8)?;
                    let (quotient, digit) = rest.div_rem_floor(&base);
                    out.push(Value::Int(digit));
                    rest = quotient;
                }
                out[start..].reverse();
            }
        }
        meter.tick(out.len() - start)
    }

    fn least_argument(self) -> u32 {
        match self {
            Function::TrailingZeros | Function::Divisors | Function::PrimeFactors => 1,
            _ => 0,
        }
    }

    #[cold]
    fn undefined_at(self, n: &Integer) -> Error {
        Error::invalid(EvaluationText::Undefined { function: self.name(), argument: abridged(n.to_string()) })
            .hint(EvaluationText::LeastArgument { least: self.least_argument() })
    }
}

fn choose(items: &[Value], size: &Integer, meter: &mut Meter) -> Result<Value> {
    if size.is_negative() {
        return Err(Error::invalid(EvaluationText::NegativeChoice { size: abridged(size.to_string()) }));
    }
    let size = size.clamped(items.len() + 1);
    let mut sublists = Vec::new();
    if let Some(spare) = items.len().checked_sub(size) {
        let count = (0..size.min(spare)).fold(1.0, |count, i| count * (items.len() - i) as f64 / (i + 1) as f64);
        meter.budget.fits((count * (64 + size * size_of::<Value>()) as f64) as usize)?;
        let mut picks: Vec<usize> = (0..size).collect();
        loop {
            meter.tick(size + 1)?;
            sublists.push(Value::List(picks.iter().map(|&pick| items[pick].clone()).collect()));
            let Some(movable) = (0..size).rfind(|&place| picks[place] < spare + place) else { break };
            let next = picks[movable] + 1;
            picks[movable..].iter_mut().zip(next..).for_each(|(pick, index)| *pick = index);
        }
    }
    Ok(Value::List(List::drain(&mut sublists, 0)))
}
