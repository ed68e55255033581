//! Integers without a size limit that cost no allocation while they fit a machine word.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Shl, Shr, Sub};
use std::str::FromStr;
use std::sync::Arc;

use dashu_int::ops::{BitTest, DivRem, Gcd, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use serde::{Serialize, Serializer};

use super::message::SyntaxText;
use super::{Error, plain_char};

/// An integer of any size. It serialises as a decimal string.
///
/// ```
/// use sprague::Integer;
/// let n: Integer = "1000000000000000000000".parse()?;
/// assert_eq!((n + 1).to_string(), "1000000000000000000001");
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Integer(Repr);

/// `Big` never holds a number that fits `Small`, so the derived equality is right.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    Big(Arc<IBig>),
}

impl Integer {
    pub(crate) const ZERO: Integer = Integer::small(0);
    pub(crate) const ONE: Integer = Integer::small(1);

    pub(crate) const fn small(value: i64) -> Self {
        Integer(Repr::Small(value))
    }

    fn from_big(big: IBig) -> Self {
        i64::try_from(&big).map_or_else(|_| Integer(Repr::Big(Arc::new(big))), Integer::small)
    }

    fn big(&self) -> IBig {
        match &self.0 {
            Repr::Small(small) => IBig::from(*small),
            Repr::Big(big) => IBig::clone(big),
        }
    }

    fn magnitude(&self) -> UBig {
        self.big().unsigned_abs()
    }

    /// The number, if it fits an `i64`.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(small) => Some(small),
            Repr::Big(_) => None,
        }
    }

    /// The number, if it fits a `u64`.
    pub fn to_u64(&self) -> Option<u64> {
        match &self.0 {
            Repr::Small(small) => u64::try_from(*small).ok(),
            Repr::Big(big) => u64::try_from(&**big).ok(),
        }
    }

    /// The number, if it is natural and fits an `isize` too, so that adding two cannot overflow.
    pub(crate) fn to_usize(&self) -> Option<usize> {
        usize::try_from(isize::try_from(self.to_i64()?).ok()?).ok()
    }

    /// The nearest number in `0..=most`.
    pub(crate) fn clamped(&self, most: usize) -> usize {
        let size = self.to_i64().and_then(|size| usize::try_from(size).ok());
        if self.is_negative() { 0 } else { size.map_or(most, |size| size.min(most)) }
    }

    /// The nearest `u64`, for a count that no memory bounds.
    pub(crate) fn saturated(&self) -> u64 {
        if self.is_negative() { 0 } else { self.to_u64().unwrap_or(u64::MAX) }
    }

    /// Whether this is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Small(0))
    }

    #[inline]
    pub(crate) fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(small) => *small < 0,
            Repr::Big(big) => **big < IBig::ZERO,
        }
    }

    pub(crate) fn is_odd(&self) -> bool {
        self.bit(0)
    }

    pub(crate) fn bit(&self, place: usize) -> bool {
        match &self.0 {
            Repr::Small(small) => small >> place.min(63) & 1 == 1,
            Repr::Big(big) => big.bit(place),
        }
    }

    /// The number of binary digits of the magnitude.
    pub(crate) fn bit_length(&self) -> usize {
        match &self.0 {
            Repr::Small(small) => (64 - small.unsigned_abs().leading_zeros()) as usize,
            Repr::Big(_) => self.magnitude().bit_len(),
        }
    }

    pub(crate) fn count_ones(&self) -> usize {
        self.to_i64().map_or_else(|| self.magnitude().count_ones(), |small| small.unsigned_abs().count_ones() as usize)
    }

    /// `None` for 0.
    pub(crate) fn trailing_zeros(&self) -> Option<usize> {
        match &self.0 {
            Repr::Small(small) => (*small != 0).then(|| small.trailing_zeros() as usize),
            Repr::Big(big) => big.trailing_zeros(),
        }
    }

    /// `None` for -1.
    pub(crate) fn trailing_ones(&self) -> Option<usize> {
        (self + 1).trailing_zeros()
    }

    pub(crate) fn abs(&self) -> Integer {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// The square root of the magnitude, rounded down.
    pub(crate) fn isqrt(&self) -> Integer {
        match self.0 {
            Repr::Small(small) => small.unsigned_abs().isqrt().into(),
            Repr::Big(_) => Integer::from_big(self.magnitude().sqrt().into()),
        }
    }

    pub(crate) fn gcd(&self, other: &Integer) -> Integer {
        if self.is_zero() { other.abs() } else { Integer::from_big(self.magnitude().gcd(other.magnitude()).into()) }
    }

    pub(crate) fn pow(&self, exponent: usize) -> Integer {
        let small = self.to_i64().zip(u32::try_from(exponent).ok()).and_then(|(base, power)| base.checked_pow(power));
        small.map_or_else(|| Integer::from_big(self.big().pow(exponent)), Integer::small)
    }

    /// The quotient rounded down, and its remainder. The divisor must not be 0.
    #[inline]
    pub(crate) fn div_rem_floor(&self, divisor: &Integer) -> (Integer, Integer) {
        if let (Some(a), Some(b @ 1..)) = (self.to_i64(), divisor.to_i64()) {
            return (a.div_euclid(b).into(), a.rem_euclid(b).into());
        }
        let (quotient, rest) = self.big().div_rem(divisor.big());
        let (quotient, rest) = (Integer::from_big(quotient), Integer::from_big(rest));
        if !rest.is_zero() && rest.is_negative() != divisor.is_negative() {
            (quotient - 1, rest + divisor)
        } else {
            (quotient, rest)
        }
    }

    /// The remainder by a positive machine word.
    pub(crate) fn modulo(&self, divisor: usize) -> usize {
        self.div_rem_floor(&divisor.into()).1.clamped(divisor)
    }

    /// The bytes held outside the value itself.
    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Repr::Small(_) => 0,
            Repr::Big(big) => 48 + big.bit_len() / 8,
        }
    }

    pub(crate) fn to_bytes(&self) -> Box<[u8]> {
        self.big().to_le_bytes()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Integer {
        Integer::from_big(IBig::from_le_bytes(bytes))
    }

    pub(crate) fn from_digits(digits: &str, base: u32) -> Option<Integer> {
        i64::from_str_radix(digits, base)
            .map(Integer::small)
            .ok()
            .or_else(|| IBig::from_str_radix(digits, base).ok().map(Integer::from_big))
    }

    #[cold]
    fn widened(&self, other: &Integer, operation: fn(IBig, IBig) -> IBig) -> Integer {
        Integer::from_big(operation(self.big(), other.big()))
    }
}

/// One operator for every mix of owned, borrowed and machine operands.
macro_rules! operator {
    ($name:ident, $method:ident, $checked:expr) => {
        impl $name<&Integer> for &Integer {
            type Output = Integer;

            #[inline]
            fn $method(self, other: &Integer) -> Integer {
                let checked: fn(i64, i64) -> Option<i64> = $checked;
                match self.to_i64().zip(other.to_i64()).and_then(|(a, b)| checked(a, b)) {
                    Some(small) => Integer::small(small),
                    None => self.widened(other, $name::$method),
                }
            }
        }
        operator!(@forward $name, $method, Integer, Integer, |a, b| (&a, &b));
        operator!(@forward $name, $method, Integer, &Integer, |a, b| (&a, b));
        operator!(@forward $name, $method, &Integer, Integer, |a, b| (a, &b));
        operator!(@forward $name, $method, Integer, i64, |a, b| (&a, &Integer::small(b)));
        operator!(@forward $name, $method, &Integer, i64, |a, b| (a, &Integer::small(b)));
    };
    (@forward $name:ident, $method:ident, $left:ty, $right:ty, |$a:ident, $b:ident| ($x:expr, $y:expr)) => {
        impl $name<$right> for $left {
            type Output = Integer;

            #[inline]
            fn $method(self, $b: $right) -> Integer {
                let $a = self;
                <&Integer as $name<&Integer>>::$method($x, $y)
            }
        }
    };
}

operator!(Add, add, i64::checked_add);
operator!(Sub, sub, i64::checked_sub);
operator!(Mul, mul, i64::checked_mul);
operator!(BitAnd, bitand, |a, b| Some(a & b));
operator!(BitOr, bitor, |a, b| Some(a | b));
operator!(BitXor, bitxor, |a, b| Some(a ^ b));

impl Neg for &Integer {
    type Output = Integer;

    fn neg(self) -> Integer {
        Integer::ZERO - self
    }
}

impl Shl<usize> for &Integer {
    type Output = Integer;

    fn shl(self, places: usize) -> Integer {
        match self.0 {
            Repr::Small(small) if places < 63 && small << places >> places == small => (small << places).into(),
            _ => Integer::from_big(self.big() << places),
        }
    }
}

impl Shr<usize> for &Integer {
    type Output = Integer;

    fn shr(self, places: usize) -> Integer {
        match &self.0 {
            Repr::Small(small) => (small >> places.min(63)).into(),
            Repr::Big(big) => Integer::from_big(&**big >> places.min(big.bit_len() + 1)),
        }
    }
}

impl Ord for Integer {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Small(a), Repr::Small(b)) => a.cmp(b),
            (Repr::Big(a), Repr::Big(b)) => a.cmp(b),
            (Repr::Small(_), Repr::Big(big)) => IBig::ZERO.cmp(big),
            (Repr::Big(big), Repr::Small(_)) => IBig::cmp(big, &IBig::ZERO),
        }
    }
}

impl PartialOrd for Integer {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! from_machine {
    ($($machine:ty),*) => {$(
        impl From<$machine> for Integer {
            #[inline]
            fn from(value: $machine) -> Self {
                i64::try_from(value).map_or_else(|_| Integer::from_big(value.into()), Integer::small)
            }
        }
    )*};
}

from_machine!(i32, u32, i64, u64, usize, i128, u128);

impl Default for Integer {
    fn default() -> Self {
        Integer::ZERO
    }
}

impl FromStr for Integer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let plain = || text.chars().map(plain_char).collect::<String>();
        Integer::from_digits(text, 10)
            .or_else(|| Integer::from_digits(&plain(), 10))
            .ok_or_else(|| Error::invalid(SyntaxText::NotAnInteger { text: text.to_owned() }))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small(small) => small.fmt(f),
            Repr::Big(big) => big.fmt(f),
        }
    }
}

impl fmt::Binary for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.abs();
        let digits = (0..size.bit_length().max(1)).rev().map(|place| if size.bit(place) { '1' } else { '0' });
        f.pad_integral(!self.is_negative(), "0b", &digits.collect::<String>())
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_at_the_edge_of_a_word_agrees_with_i128() {
        let edge = i128::from(i64::MAX);
        let samples = [0, 1, -1, 7, -7, edge, -edge, -edge - 1, edge + 1, -edge - 2, 1 << 32];
        for a in samples {
            let x = Integer::from(a);
            assert_eq!(&x >> 3, (a >> 3).into());
            assert_eq!(&x >> 500, (a >> 127).into());
            assert_eq!(&x << 3, (a << 3).into());
            assert_eq!(x.bit_length(), 128 - a.unsigned_abs().leading_zeros() as usize);
            assert_eq!(Integer::from_bytes(&x.to_bytes()), x);
            for b in samples {
                let y = Integer::from(b);
                assert_eq!(&x + &y, (a + b).into());
                assert_eq!(&x * &y, (a * b).into());
                assert_eq!(&x ^ &y, (a ^ b).into());
                assert_eq!(&x & &y, (a & b).into());
                assert_eq!(&x | &y, (a | b).into());
                assert_eq!(x.cmp(&y), a.cmp(&b));
                if b != 0 {
                    let floor = if b > 0 { a.div_euclid(b) } else { (-a).div_euclid(-b) };
                    assert_eq!(x.div_rem_floor(&y), (floor.into(), (a - floor * b).into()));
                }
            }
        }
    }
}
