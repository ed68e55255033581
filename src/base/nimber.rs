use std::fmt;
use std::ops::{BitXor, Mul};

use serde::Serialize;

use super::message::BasicText;
use super::{Error, Integer, nim_inverse, nim_product};

/// In a table of machine words, the value of a cell that lies outside its game.
pub(crate) const OUTSIDE: u32 = u32::MAX;

/// A Sprague-Grundy value: the size of the Nim heap that a position is equal to. Nimbers are a field, in which `^`
/// adds and `*` is the nim product.
///
/// ```
/// use sprague::Nimber;
/// assert_eq!(Nimber::from(3) ^ Nimber::from(5), Nimber::from(6));
/// assert_eq!(Nimber::from(4) * Nimber::from(4), Nimber::from(6));
/// assert_eq!(Nimber::from(2).inverse(), Some(Nimber::from(3)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Nimber(pub(crate) Integer);

impl Nimber {
    /// Whether the player to move loses.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// The size of the equal Nim heap.
    pub fn heap(&self) -> &Integer {
        &self.0
    }

    /// The nimber whose product with this one is 1. `None` for 0.
    pub fn inverse(&self) -> Option<Nimber> {
        (!self.is_zero()).then(|| Nimber(nim_inverse(&self.0)))
    }
}

/// Fails for a negative number.
impl TryFrom<Integer> for Nimber {
    type Error = Error;

    fn try_from(heap: Integer) -> Result<Nimber, Error> {
        if heap.is_negative() { Err(Error::invalid(BasicText::NegativeNimber)) } else { Ok(Nimber(heap)) }
    }
}

impl Mul for Nimber {
    type Output = Nimber;

    fn mul(self, other: Nimber) -> Nimber {
        Nimber(nim_product(&self.0, &other.0))
    }
}

impl From<u64> for Nimber {
    fn from(heap: u64) -> Self {
        Nimber(heap.into())
    }
}

impl BitXor for Nimber {
    type Output = Nimber;

    fn bitxor(self, other: Nimber) -> Nimber {
        Nimber(self.0 ^ other.0)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Finds the least number missing from a list, and keeps its scratch space between lists.
#[derive(Default)]
pub(crate) struct Mex {
    seen: Vec<bool>,
}

impl Mex {
    pub fn of(&mut self, values: impl ExactSizeIterator<Item = u64>) -> u64 {
        // The mex of k values is at most k, so larger ones need no slot.
        let most = values.len();
        self.seen.clear();
        self.seen.resize(most + 1, false);
        for value in values {
            self.seen[value.min(most as u64) as usize] = true;
        }
        self.seen[..most].iter().position(|&seen| !seen).unwrap_or(most) as u64
    }
}

pub(crate) fn mex(values: &[u64]) -> u64 {
    Mex::default().of(values.iter().copied())
}
