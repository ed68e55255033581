//! A misère quotient.

use serde::Serialize;

use crate::base::{Basis, Error, Integer};

/// The classes of all sums of some positions in misère play, as a commutative monoid. A sum is lost exactly when the
/// product of its parts' elements is in the P-portion. An element is written as a word in the generators, such as `ab^2`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Quotient {
    /// As it was asked about.
    pub position: String,
    /// How many elements it has.
    pub order: Integer,
    /// How many are in the P-portion.
    pub lost: Integer,
    /// The least period of the heaps' elements, if one is proved. Then the quotient is that of all heaps.
    pub period: Option<Integer>,
    /// The first heap of that period.
    pub preperiod: Option<Integer>,
    /// A quotient is always checked, so this is [`Basis::Proved`].
    pub basis: Basis,
    /// What it rests on.
    pub reason: String,
    /// Whether it is the quotient only of the heaps up to [`upto`](Quotient::upto).
    pub partial: bool,
    /// The last heap of a partial quotient.
    pub upto: Option<Integer>,
    /// The limit that kept it from going as far as was asked.
    pub limit: Option<Error>,
    /// The name of the free variable.
    pub axis: Option<String>,
    /// Letters.
    pub generators: Vec<String>,
    /// For each generator, the first position that has it.
    pub generated_by: Vec<String>,
    /// Such as `b^3 = b`. All that holds follows from these.
    pub relations: Vec<String>,
    /// The elements of the lost sums.
    pub p_portion: Vec<String>,
    /// Each heap up to the end of the first period; or without a free variable, each position that play reaches.
    pub elements: Vec<Classified>,
    #[serde(skip)]
    pub(crate) certificate: String,
}

/// A position with its element in a [`Quotient`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Classified {
    /// The value of the free variable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heap: Option<usize>,
    /// In the rule language.
    pub position: String,
    /// A word in the generators.
    pub element: String,
}

impl Quotient {
    /// A file from which [`Verification`](crate::Verification) checks the quotient afresh.
    pub fn certificate(&self) -> String {
        self.certificate.clone()
    }
}
