use super::{Constant, MoveTally, Theorem, is_axis};
use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result};
use crate::rules::program::{Expr, Operator};
use crate::rules::{PrimeCache, Value};

pub(super) struct PrimePower;

/// To count the takes that are 1 or 5 mod 6 is to count primes, which is done only this far.
const COUNTED_UP_TO: usize = 100_000_000;
/// That far, the primes of each of those two classes are on average under 40 apart.
const NUMBERS_PER_TAKE: usize = 64;

impl Theorem for PrimePower {
    fn statement(&self) -> ClassicsText {
        ClassicsText::PrimePowerTheorem
    }

    fn formula(&self, arguments: &[Expr]) -> Option<Expr> {
        Some(arguments[0].clone().by(Operator::Remainder, 6))
    }

    fn period(&self, arguments: &[Expr], _: &mut Constant) -> Option<[Integer; 3]> {
        is_axis(&arguments[0]).then(|| [6, 0, 0].map(Integer::small))
    }

    fn value(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Integer>> {
        Ok(Some(arguments[0].integer()?.modulo(6).into()))
    }

    fn nim_heaps(&self, arguments: &[Value], meter: &mut Meter) -> Result<Option<Vec<Integer>>> {
        Ok(self.value(arguments, meter)?.map(|value| vec![value]))
    }

    fn heap_formulas(&self, arguments: &[Expr]) -> Option<Vec<Expr>> {
        self.formula(arguments).map(|heap| vec![heap])
    }

    fn moves_to(&self, arguments: &[Value], target: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        let n = arguments[0].integer()?;
        let residue = (n - target).modulo(6);
        if *target >= Integer::small(6) || residue == 0 {
            return Ok(());
        }
        if let 2..=4 = residue {
            // Such a take shares a factor with 6, so it is a power of that factor.
            let prime = if residue == 3 { 3 } else { 2 };
            let (mut take, mut take_residue) = (Integer::from(prime), prime);
            while take <= *n {
                if take_residue == residue {
                    tally.add(|| vec![(n - &take).into()], meter)?;
                }
                meter.tick(1 + take.heap_bytes() / 8)?;
                (take, take_residue) = (take * prime as i64, take_residue * prime % 6);
            }
            return Ok(());
        }
        let counted = n.to_usize().filter(|&n| n <= COUNTED_UP_TO);
        let enough_to_list = tally.wanted.saturating_mul(NUMBERS_PER_TAKE).clamp(NUMBERS_PER_TAKE, COUNTED_UP_TO);
        let bound = counted.unwrap_or(enough_to_list) as u64;
        let mut cache = PrimeCache::default();
        let powers = |&prime: &u64| {
            std::iter::successors(Some(prime), move |power| Some(power * prime).filter(|&next| next <= bound))
        };
        let all = cache.up_to(&bound.into(), meter.budget)?.iter().flat_map(powers).chain([1]);
        let mut takes: Vec<u64> = all.filter(|&take| take % 6 == residue as u64 && take <= bound).collect();
        takes.sort();
        takes.into_iter().try_for_each(|take| tally.add(|| vec![(n - take as i64).into()], meter))?;
        tally.count = tally.count.take().filter(|_| counted.is_some());
        Ok(())
    }
}
