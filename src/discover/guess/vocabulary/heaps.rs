//! What several heaps have to do with each other.

use super::{Phrase, Vocabulary};
use crate::base::Result;
use crate::discover::guess::observations::Observations;
use crate::discover::guess::{beatty, linear};
use crate::law::About;
use crate::rules::program::{Comparison::*, Expr, ExprKind, Index, Operator::*};
use crate::rules::{Function, Interpreter};

/// Blocks up to this length are tried, beside those that the rule's numbers make.
const LONGEST_BLOCK: i64 = 8;
/// With more heaps there are too many pairs of them.
const MOST_PAIRED: usize = 4;
/// And too many subsets.
const MOST_IN_SUBSETS: usize = 7;

impl Vocabulary {
    pub(super) fn add_relations(
        &mut self,
        heaps: &[Phrase],
        parameters: &[Phrase],
        observations: &Observations,
        interpreter: &mut Interpreter,
    ) -> Result<()> {
        let all = |operator| Phrase::folded(operator, heaps.iter().cloned());
        let (sum, ranked) = (all(Add), ranked(heaps));
        let (least, greatest) = (all(Min), all(Max));
        let spread = match heaps {
            [a, b] => a.with(Subtract, b).through(Function::Abs),
            _ => greatest.with(Subtract, &least),
        };
        self.quantities.extend([sum.clone(), all(Xor), least.clone(), greatest.clone(), spread.costing(3)]);
        self.terms.extend(ranked.iter().cloned().chain([greatest.times(2), sum.with(Subtract, &greatest)]));
        self.bounds.extend(heaps.iter().chain(&ranked).cloned().chain([least.times(2), sum.clone()]));
        self.cases.extend([sum.is_multiple_of(2), least.equals(0), least.compared(Equal, &greatest)]);
        self.cases.extend([least.is_multiple_of(2), greatest.compared(AtMost, &Phrase::number(1))]);
        self.bounds.push(sum.by(Remainder, 2).costing(2));
        if heaps.len() == 2 {
            self.terms.extend([Divide, Remainder].map(|operator| greatest.with(operator, &least)));
        }
        self.add_pairs(heaps);
        self.add_blocks(heaps);
        if heaps.len() <= MOST_IN_SUBSETS {
            for subset in (1..1usize << heaps.len()).filter(|subset| subset.count_ones() > 2) {
                let chosen = heaps.iter().enumerate().filter(|(at, _)| subset >> at & 1 == 1);
                self.tests.push(Phrase::folded(Xor, chosen.map(|(_, heap)| heap.clone())).equals(0).costing(6));
            }
        }
        if observations.about == About::Outcomes {
            for view in [heaps, &ranked] {
                let columns: Vec<Phrase> = view.iter().chain(parameters).cloned().collect();
                self.tests.extend(linear::equations(&columns, observations, interpreter)?);
            }
            if let [a, b] = heaps {
                self.tests.extend(beatty::complementary_pairs([a, b], parameters));
                self.tests.extend(beatty::simple_cones(&least, &greatest));
            }
        }
        Ok(())
    }

    fn add_pairs(&mut self, heaps: &[Phrase]) {
        for (at, second) in heaps.iter().enumerate().filter(|_| heaps.len() <= MOST_PAIRED) {
            for first in &heaps[..at] {
                if heaps.len() == 2 {
                    self.quantities.push(first.with(Subtract, second));
                    self.cases.push(first.compared(Less, second));
                    self.bounds.extend([first.times(2), second.times(2)]);
                } else {
                    let pair = [Add, Xor, Min, Max].map(|operator| first.with(operator, second));
                    self.terms.push(pair[0].by(Remainder, 2));
                    self.bounds.push(pair[0].clone());
                    self.terms.extend(pair);
                }
            }
        }
    }

    /// Each heap cut into blocks, of which the whole ones or the rests may play as Nim heaps.
    fn add_blocks(&mut self, heaps: &[Phrase]) {
        let is_new = |length: &Phrase| length.expr.small().is_none_or(|length| length > LONGEST_BLOCK);
        let own: Vec<Phrase> = self.divisors.iter().filter(|length| is_new(length)).cloned().collect();
        let sum = Phrase::folded(Add, heaps.iter().cloned());
        for length in (2..=LONGEST_BLOCK).map(Phrase::number).chain(own) {
            let each = |operator| heaps.iter().map(|heap| heap.with(operator, &length)).collect::<Vec<_>>();
            let (rests, wholes) = (each(Remainder), each(Divide));
            self.trends.push(length.with(Multiply, &Phrase::folded(Xor, wholes.clone())));
            self.terms.extend([sum.with(Remainder, &length), Phrase::folded(Add, rests.clone())]);
            self.terms.push(Phrase::folded(Add, wholes.clone()).by(Remainder, 2));
            if let ([a, b], None) = (&rests[..], length.expr.small()) {
                self.tests.extend(beatty::with_every_difference(a, b));
            }
            self.add_alike(rests);
            self.add_alike(wholes);
        }
        for shift in [-1, 1] {
            self.add_alike(heaps.iter().map(|heap| heap.by(Add, shift)).collect());
        }
        self.add_alike(heaps.iter().map(|heap| heap.through(Function::TrailingZeros)).collect());
        self.trends.push(Phrase::folded(Add, heaps.iter().cloned()));
    }

    /// The same number of each heap.
    fn add_alike(&mut self, each: Vec<Phrase>) {
        if let [first, second] = &each[..] {
            self.tests.push(first.compared(Equal, second).costing(first.cost + 2));
        } else {
            let [least, greatest] = [Min, Max].map(|operator| Phrase::folded(operator, each.clone()));
            self.tests.push(least.compared(Equal, &greatest).costing(least.cost + 4));
        }
        self.terms.push(Phrase::folded(Xor, each));
    }
}

/// The least heap, the next, and so on.
fn ranked(heaps: &[Phrase]) -> Vec<Phrase> {
    let sorted = Expr::list(heaps.iter().map(|heap| heap.expr.clone()).collect()).through(Function::Sorted);
    let at = |rank: usize| match rank {
        0 => Phrase::folded(Min, heaps.iter().cloned()),
        _ if rank + 1 == heaps.len() => Phrase::folded(Max, heaps.iter().cloned()),
        _ => {
            let kind = ExprKind::Index(sorted.clone().into(), Index::FromStart(Expr::literal(rank)).into());
            Phrase::new(Expr { kind, ..sorted.clone() }, 3)
        }
    };
    (0..heaps.len()).map(at).collect()
}
