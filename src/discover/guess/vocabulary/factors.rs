//! What the prime factors of a heap tell.

use super::{Phrase, Vocabulary};
use crate::rules::Function::{self, *};
use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Index, Operator, Slot};

impl Vocabulary {
    /// `spare` is a slot that no axis has.
    pub(super) fn add_factors(&mut self, heaps: &[Phrase], parameters: &[Phrase], spare: Slot) {
        let counts: Vec<Vec<Phrase>> = heaps.iter().map(|heap| counts(heap, spare)).collect();
        for (heap, own) in heaps.iter().zip(&counts) {
            self.tests.extend([IsPrime, IsSquare].map(|function| heap.through(function).costing(3)));
            self.tests.push(heap.through(Popcount).equals(1));
            if heaps.len() == 1 {
                self.quantities.extend_from_slice(own);
                self.add_single_factors(heap);
            }
            self.bounds.extend_from_slice(&own[..2]);
        }
        if let [first, second] = &counts[..] {
            for (one, other) in first.iter().zip(second) {
                self.terms.extend([one.clone(), other.clone(), one.with(Operator::Xor, other)]);
                self.terms.push(one.with(Operator::Add, other).by(Operator::Remainder, 2));
                self.tests.push(one.compared(Comparison::Equal, other));
            }
        }
        for other in heaps[1..].iter().chain(parameters) {
            let common = Phrase::new(Expr::list(vec![heaps[0].expr.clone(), other.expr.clone()]).through(Gcd), 3);
            self.terms.push(common.clone());
            for own in [&heaps[0], other] {
                self.terms.push(own.with(Operator::Divide, &common).by(Operator::Remainder, 2));
            }
        }
    }

    fn add_single_factors(&mut self, heap: &Phrase) {
        let factors = heap.expr.clone().through(PrimeFactors);
        let item = |index| made(ExprKind::Index(factors.clone().into(), Box::new(index)));
        for prime in [item(Index::FromStart(Expr::literal(0))), item(Index::FromEnd(1))] {
            self.terms.push(Phrase::new(prime.clone().through(Primes).through(Len), 5));
            let prime = Phrase::new(prime, 4);
            self.terms.extend([heap.with(Operator::Divide, &prime), prime]);
        }
        for prime in [3, 5] {
            let exponent = made(ExprKind::Builtin(Count, vec![factors.clone(), Expr::literal(prime)]));
            self.quantities.push(Phrase::new(exponent, 4));
        }
        let odd_part = heap.with(Operator::ShiftRight, &heap.through(TrailingZeros));
        self.tests.extend([heap.by(Operator::Divide, 2).through(IsPrime), odd_part.through(IsPrime)]);
        self.terms.push(odd_part);
        self.cases.extend([heap.through(Popcount).equals(1), heap.is_multiple_of(4)]);
    }
}

fn made(kind: ExprKind) -> Expr {
    Expr { kind, ..Expr::literal(0) }
}

/// How many prime factors a heap has, how many distinct ones, and other small numbers of that kind.
fn counts(heap: &Phrase, spare: Slot) -> Vec<Phrase> {
    let factors = heap.expr.clone().through(PrimeFactors);
    let (primes, twos) = (factors.clone().through(Distinct), heap.through(TrailingZeros));
    let each = |function: Function, body: Expr, list: Expr| {
        made(ExprKind::Comprehension(body.into(), vec![Clause::Each(vec![spare], list)])).through(function)
    };
    let exponent = made(ExprKind::Builtin(Count, vec![factors.clone(), Expr::local(spare)]));
    let is_odd = Expr::local(spare).compared(Comparison::Greater, Expr::literal(2));
    vec![
        Phrase::new(factors.clone().through(Len), 2),
        Phrase::new(primes.clone().through(Len), 3),
        Phrase::new(factors.through(Len).with(Operator::Subtract, twos.expr.clone()), 3),
        twos,
        Phrase::new(heap.expr.clone().through(Divisors).through(Len), 3),
        Phrase::new(each(Count, is_odd, primes.clone()), 5),
        Phrase::new(each(Xor, exponent.clone(), primes.clone()), 5),
        Phrase::new(each(Max, exponent, primes), 5),
    ]
}
