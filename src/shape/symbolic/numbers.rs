//! Integers whose bits are conditions.

use super::logic::{Logic, Test};
use crate::base::{Integer, Result};

/// In two's complement, lowest bit first. The last one is the sign, and is repeated for ever.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::shape) struct Number(Vec<Test>);

impl Number {
    pub fn new(mut bits: Vec<Test>) -> Number {
        while matches!(bits[..], [.., before, last] if before == last) {
            bits.pop();
        }
        Number(bits)
    }

    pub fn natural(bits: impl IntoIterator<Item = Test>) -> Number {
        Number::new(bits.into_iter().chain([Test::FALSE]).collect())
    }

    pub fn of(known: &Integer) -> Number {
        let is_negative = known.is_negative();
        let natural = if is_negative { &-known - 1 } else { known.clone() };
        Number::new((0..=natural.bit_length()).map(|place| (natural.bit(place) != is_negative).into()).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn bit(&self, place: usize) -> Test {
        self.0[place.min(self.len() - 1)]
    }

    pub fn sign(&self) -> Test {
        self.bit(usize::MAX)
    }

    /// The integer that it is if its bits are as `is_set` says, which also gets whether the bit is the sign.
    pub fn with_bits(&self, is_set: impl Fn(Test, bool) -> bool) -> Integer {
        let sign = Integer::small(-i64::from(is_set(self.sign(), true)));
        self.0[..self.len() - 1].iter().rfold(sign, |high, &bit| high * 2 + i64::from(is_set(bit, false)))
    }

    pub fn known(&self) -> Option<Integer> {
        self.0.iter().all(|bit| bit.known().is_some()).then(|| self.with_bits(|bit, _| bit == Test::TRUE))
    }

    /// It is never less.
    pub fn floor(&self) -> Integer {
        self.with_bits(|bit, is_sign| bit.known().unwrap_or(is_sign))
    }

    /// It is never more.
    pub fn ceiling(&self) -> Integer {
        self.with_bits(|bit, is_sign| bit.known().unwrap_or(!is_sign))
    }

    pub fn shifted_left(&self, places: usize) -> Number {
        Number::new(std::iter::repeat_n(Test::FALSE, places).chain(self.0.iter().copied()).collect())
    }

    pub fn shifted_right(&self, places: usize) -> Number {
        Number(self.0[places.min(self.len() - 1)..].to_vec())
    }

    pub fn lowest(&self, places: usize) -> Number {
        Number::natural((0..places).map(|place| self.bit(place)))
    }
}

impl Logic<'_> {
    pub fn bitwise(
        &mut self,
        a: &Number,
        b: &Number,
        mut join: impl FnMut(&mut Self, Test, Test) -> Result<Test>,
    ) -> Result<Number> {
        let places = 0..a.len().max(b.len());
        self.meter.tick(1 + places.len() / 4)?;
        places.map(|place| join(self, a.bit(place), b.bit(place))).collect::<Result<_>>().map(Number::new)
    }

    pub fn choose_number(&mut self, test: Test, yes: &Number, no: &Number) -> Result<Number> {
        self.bitwise(yes, no, |logic, yes, no| logic.choose(test, yes, no))
    }

    pub fn sum(&mut self, a: &Number, b: &Number) -> Result<Number> {
        self.carried(a, b, false)
    }

    pub fn difference(&mut self, a: &Number, b: &Number) -> Result<Number> {
        self.carried(a, b, true)
    }

    fn carried(&mut self, a: &Number, b: &Number, subtracts: bool) -> Result<Number> {
        let (mut carry, mut bits) = (Test::FALSE, Vec::new());
        for place in 0..=a.len().max(b.len()) {
            self.meter.tick(1)?;
            let differ = self.differ(a.bit(place), b.bit(place))?;
            bits.push(self.differ(differ, carry)?);
            let (if_different, if_equal) = if subtracts { (b.bit(place), carry) } else { (carry, b.bit(place)) };
            carry = self.choose(differ, if_different, if_equal)?;
        }
        Ok(Number::new(bits))
    }

    pub fn product(&mut self, a: &Number, b: &Number) -> Result<Number> {
        let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
        let zero = Number::natural([]);
        (0..short.len()).try_fold(zero.clone(), |total, place| {
            let term = self.choose_number(short.bit(place), long, &zero)?.shifted_left(place);
            self.carried(&total, &term, place == short.len() - 1)
        })
    }

    pub fn is_less(&mut self, a: &Number, b: &Number) -> Result<Test> {
        let places = 0..a.len().max(b.len());
        self.meter.tick(1 + places.len() / 4)?;
        let sign = places.end - 1;
        places.into_iter().try_fold(Test::FALSE, |is_less_below, place| {
            let differ = self.differ(a.bit(place), b.bit(place))?;
            self.choose(differ, if place == sign { a.sign() } else { b.bit(place) }, is_less_below)
        })
    }

    pub fn are_unequal(&mut self, a: &Number, b: &Number) -> Result<Test> {
        let differences = self.bitwise(a, b, Logic::differ)?;
        differences.0.iter().try_rfold(Test::FALSE, |any, &bit| self.or(bit, any))
    }

    /// How many of the tests hold.
    pub fn count(&mut self, tests: impl IntoIterator<Item = Test>) -> Result<Number> {
        tests.into_iter().try_fold(Number::natural([]), |count, test| self.sum(&count, &Number::natural([test])))
    }

    /// Of a number that is not negative.
    pub fn bit_length(&mut self, number: &Number) -> Result<Number> {
        (0..number.len() - 1).try_fold(Number::natural([]), |below, place| {
            self.choose_number(number.bit(place), &Number::of(&(place + 1).into()), &below)
        })
    }

    /// Each integer that it can be where `given` holds, with the condition for that. `None` for more than `most`.
    pub fn cases(&mut self, number: &Number, given: Test, most: usize) -> Result<Option<Vec<(Test, Integer)>>> {
        let mut cases = vec![(given, Integer::ZERO)];
        for place in (0..number.len()).rev() {
            let weight = if place == number.len() - 1 { -1 } else { 1 };
            for (test, high) in std::mem::take(&mut cases) {
                cases.push((self.unless(test, number.bit(place))?, &high * 2));
                cases.push((self.and(test, number.bit(place))?, high * 2 + weight));
            }
            cases.retain(|(test, _)| *test != Test::FALSE);
            self.meter.tick(cases.len())?;
            if cases.len() > most {
                return Ok(None);
            }
        }
        Ok(Some(cases))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Budget;

    #[test]
    fn arithmetic_on_unknown_bits_is_that_of_integers() {
        let budget = Budget::default();
        let logic = &mut Logic::new(&budget);
        let [a, b] = [0..4, 4..7].map(|bits| Number::new(bits.map(|bit| logic.unknown(bit)).collect()));
        let results = [logic.sum(&a, &b), logic.difference(&a, &b), logic.product(&a, &b)].map(Result::unwrap);
        let (is_less, are_unequal) = (logic.is_less(&a, &b).unwrap(), logic.are_unequal(&a, &b).unwrap());
        let cases = logic.cases(&a, Test::TRUE, 16).unwrap().unwrap();
        for choice in 0..128 {
            let holds = |test| logic.holds(test, &|bit| choice >> bit & 1 == 1);
            let at = |number: &Number| number.with_bits(|bit, _| holds(bit)).to_i64().unwrap();
            let (x, y) = (at(&a), at(&b));
            assert_eq!(results.each_ref().map(at), [x + y, x - y, x * y]);
            assert_eq!((holds(is_less), holds(are_unequal)), (x < y, x != y));
            assert_eq!((at(&a.shifted_right(1)), at(&a.lowest(5))), (x >> 1, x & 31));
            assert_eq!(at(&Number::of(&(x * y).into())), x * y);
            assert_eq!(cases.iter().filter(|case| holds(case.0)).map(|case| &case.1).collect::<Vec<_>>(), [&x.into()]);
        }
        assert_eq!((a.floor(), a.ceiling()), ((-8).into(), 7.into()));
    }
}
