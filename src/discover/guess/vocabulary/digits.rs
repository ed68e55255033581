//! What the digits and the roots of one heap tell.

use super::{Phrase, Vocabulary};
use crate::rules::Function::*;
use crate::rules::program::Operator::*;

/// The rule's numbers up to this are tried as bases.
const LARGEST_BASE: i64 = 10;
const MOST_BASES: usize = 2;

impl Vocabulary {
    pub(super) fn add_digits(&mut self, heap: &Phrase, parameters: &[Phrase], constants: &[i64]) {
        let own = constants.iter().rev().copied().filter(|base| (3..=LARGEST_BASE).contains(base));
        let mut counts = Vec::from([TrailingZeros, Popcount, BitLength].map(|function| heap.through(function)));
        for base in own.take(MOST_BASES).map(Phrase::number).chain(parameters.iter().cloned()) {
            let digits = Phrase::call(Digits, &[heap, &base]);
            counts.extend([Len, Sum].map(|fold| digits.through(fold)));
        }
        if !parameters.is_empty() {
            self.terms.extend(counts.iter().flat_map(|count| [count.clone(), count.by(Remainder, 2)]));
            return;
        }
        // A triangular number is one that makes this a square.
        let square = heap.times(8).by(Add, 1);
        self.quantities.extend(counts);
        self.quantities.extend([heap.through(Isqrt), square.through(Isqrt).by(Subtract, 1).by(Divide, 2).costing(4)]);
        self.tests.extend([heap.through(IsSquare).costing(3), square.through(IsSquare)]);
    }
}
