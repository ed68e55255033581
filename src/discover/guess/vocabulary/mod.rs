//! What a person would look at in a position: residues, sums, factors. Formulas with cases are made of these.

mod digits;
mod factors;
mod heaps;
mod periods;
mod phrase;

pub(crate) use self::phrase::Phrase;
use super::observations::Observations;
use crate::base::Result;
use crate::rules::Interpreter;
use crate::rules::program::{Comparison, Operator::*};

/// Laws have small numbers of their own, and those of the rule.
const LARGEST_USUAL_NUMBER: i64 = 4;
const MOST_CONSTANTS: usize = 3;
const LARGEST_CONSTANT: i64 = 64;

/// What a look at the rule tells of the laws that it may have.
#[derive(Clone, Default)]
pub(crate) struct Outline {
    /// The axes that change in play.
    pub heaps: Vec<usize>,
    /// The other axes.
    pub parameters: Vec<usize>,
    /// Whether moves depend on what divides a number.
    pub is_multiplicative: bool,
    /// Ascending.
    pub constants: Vec<i64>,
}

#[derive(Default)]
pub(crate) struct Vocabulary {
    /// Numbers that are looked at whole, and as quotients and remainders by each of the `divisors`.
    pub quantities: Vec<Phrase>,
    pub divisors: Vec<Phrase>,
    /// Numbers that are looked at only whole.
    pub terms: Vec<Phrase>,
    /// What all those are compared with.
    pub bounds: Vec<Phrase>,
    /// More conditions.
    pub tests: Vec<Phrase>,
    /// Conditions on each side of which a law may be quite different.
    pub cases: Vec<Phrase>,
    /// What may be taken from values that grow, to leave something simple.
    pub trends: Vec<Phrase>,
}

impl Vocabulary {
    pub fn new(outline: &Outline, observations: &Observations, interpreter: &mut Interpreter) -> Result<Vocabulary> {
        let mut all = Vocabulary::default();
        let [heaps, parameters] = [&outline.heaps, &outline.parameters]
            .map(|axes| axes.iter().copied().map(Phrase::axis).collect::<Vec<_>>());
        all.add_numbers(&outline.constants);
        all.add_parameters(&parameters, &heaps);
        if let ([heap], [_, ..]) = (&outline.heaps[..], &parameters[..]) {
            all.add_periods(*heap, &outline.parameters, observations, interpreter.meter.budget)?;
        }
        if outline.is_multiplicative && heaps.len() <= 2 {
            all.add_factors(&heaps, &parameters, observations.axes.len());
        }
        all.add_heaps(&heaps, &parameters);
        if let [heap] = &heaps[..] {
            all.add_digits(heap, &parameters, &outline.constants);
        }
        if heaps.len() > 1 {
            all.add_relations(&heaps, &parameters, observations, interpreter)?;
        }
        Ok(all)
    }

    fn add_numbers(&mut self, constants: &[i64]) {
        let own = constants.iter().filter(|number| (LARGEST_USUAL_NUMBER..=LARGEST_CONSTANT).contains(number));
        let own: Vec<i64> = own.take(MOST_CONSTANTS).flat_map(|&number| [number, number + 1]).collect();
        let mut numbers: Vec<i64> = (0..=LARGEST_USUAL_NUMBER).chain(own).collect();
        numbers.dedup();
        self.divisors.extend(numbers[2..].iter().copied().map(Phrase::number));
        self.bounds.extend(numbers.into_iter().map(Phrase::number));
    }

    fn add_parameters(&mut self, parameters: &[Phrase], heaps: &[Phrase]) {
        for (at, own) in parameters.iter().enumerate() {
            self.terms.extend([own.clone(), own.by(Remainder, 2), own.by(Remainder, 3), own.by(Remainder, 4)]);
            self.divisors.extend([own.clone(), own.by(Add, 1)]);
            self.bounds.extend([own.clone(), own.by(Add, 1), own.by(Subtract, 1), own.times(2)]);
            self.cases.extend([
                own.is_multiple_of(2),
                own.is_multiple_of(3),
                own.equals(1),
                own.equals(2),
                own.equals(0),
            ]);
            self.cases.extend(heaps.first().map(|heap| heap.compared(Comparison::AtMost, own)));
            for other in &parameters[..at] {
                let (sum, least) = (other.with(Add, own), other.with(Min, own));
                self.cases.extend([Comparison::Equal, Comparison::Less].map(|sign| other.compared(sign, own)));
                self.cases.extend([sum.is_multiple_of(2), own.with(Remainder, other).equals(0)]);
                self.bounds.extend([sum, own.with(Subtract, other), other.with(Max, own), least.clone()]);
                self.divisors.push(least.costing(2));
            }
        }
    }

    /// Each heap by itself.
    fn add_heaps(&mut self, heaps: &[Phrase], parameters: &[Phrase]) {
        for heap in heaps {
            self.quantities.push(heap.clone());
            if heaps.len() <= 2 {
                self.cases.extend([heap.is_multiple_of(2), heap.equals(0)]);
            }
        }
        let [heap] = heaps else { return };
        self.quantities.extend([heap.by(Subtract, 1), heap.by(Add, 1)]);
        self.cases.push(heap.compared(Comparison::AtMost, &Phrase::number(2)));
        for parameter in parameters {
            self.quantities.push(heap.with(Subtract, parameter));
        }
    }
}
