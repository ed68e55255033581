//! The tests and the results that a vocabulary yields, each with the lanes on which it holds.

use foldhash::HashSet;

use super::lanes::Set;
use crate::base::Result;
use crate::discover::guess::observations::{Column, Observations, UNDEFINED, combined};
use crate::discover::guess::vocabulary::{Phrase, Vocabulary};
use crate::law::About;
use crate::rules::Interpreter;
use crate::rules::program::{Comparison, Expr, ExprKind, Operator};

/// The cost of `n / p % 2 == q - 1`.
const DEAREST_TEST: usize = 10;
/// Every look for a test passes over all of them.
const MOST_COMPARED: usize = 4000;
/// Results that are numbers go up to this.
const LARGEST_RESULT: i64 = 7;
/// A result that is not a number must be right on so many lanes, as it is on a few by chance.
const LEAST_AGREEMENT: usize = 8;
const LANES_PER_STEP: usize = 4;

struct Term {
    phrase: Phrase,
    column: Column,
    defined: Set,
}

impl Term {
    fn new(phrase: Phrase, column: Column) -> Term {
        Term { defined: Set::of(column.len(), |lane| column[lane] != UNDEFINED), phrase, column }
    }

    fn modulus(&self) -> Option<&Expr> {
        let ExprKind::Arithmetic(Operator::Remainder, pair) = &self.phrase.expr.kind else { return None };
        Some(&pair[1])
    }

    fn is_parity_or_residue_of_three(&self) -> bool {
        self.modulus().and_then(Expr::small).is_some_and(|modulus| modulus <= 3)
    }

    /// A test such as `n % 2 != k` may fit, but only by a coincidence that explains nothing.
    fn is_comparable_with(&self, bound: &Term) -> bool {
        bound.phrase.expr.small().is_some()
            || self.is_parity_or_residue_of_three() == bound.is_parity_or_residue_of_three()
    }

    fn with(&self, operator: Operator, right: &Term) -> Term {
        Term::new(self.phrase.with(operator, &right.phrase), combined(operator, &self.column, &right.column))
    }
}

enum Wording {
    Given(Expr),
    Compared { term: usize, comparison: Comparison, bound: usize },
}

pub(super) struct Test {
    pub holds: Set,
    /// On a lane of neither set it has no value.
    pub fails: Set,
    pub cost: usize,
    /// Whether both of its sides may need tests of their own.
    pub is_case: bool,
    wording: Wording,
}

/// A result, and the lanes on which it is right.
pub(super) struct Leaf {
    pub phrase: Phrase,
    pub right: Set,
}

pub(super) struct Parts {
    /// The cheapest first.
    pub tests: Vec<Test>,
    terms: Vec<Term>,
    bounds: Vec<Term>,
}

impl Parts {
    pub fn new(vocabulary: &Vocabulary, lanes: &Observations, interpreter: &mut Interpreter) -> Result<Parts> {
        let mut measured = |phrases: &[Phrase]| -> Result<Vec<Term>> {
            phrases.iter().map(|own| Ok(Term::new(own.clone(), lanes.column(&own.expr, interpreter)?))).collect()
        };
        let (mut terms, bounds) = (measured(&vocabulary.terms)?, measured(&vocabulary.bounds)?);
        let (divisors, moduli) = (measured(&vocabulary.divisors)?, measured(&[2, 3].map(Phrase::number))?);
        for quantity in measured(&vocabulary.quantities)? {
            for divisor in &divisors {
                let [rest, quotient] = [Operator::Remainder, Operator::Divide].map(|own| quantity.with(own, divisor));
                terms.extend(moduli.iter().map(|modulus| quotient.with(Operator::Remainder, modulus)));
                terms.extend([rest, quotient]);
            }
            terms.push(quantity);
        }
        let mut tests = Vec::new();
        for (phrases, is_case) in [(&vocabulary.cases, true), (&vocabulary.tests, false)] {
            for Term { phrase, column, defined } in measured(phrases)? {
                let (holds, wording) = (Set::of(column.len(), |lane| column[lane] == 1), Wording::Given(phrase.expr));
                tests.push(Test { holds, fails: defined - holds, cost: phrase.cost, is_case, wording });
            }
        }
        interpreter.meter.tick(terms.len() * lanes.answers.len())?;
        terms.sort_by_key(|term| term.phrase.cost);
        let mut seen = HashSet::default();
        terms.retain(|term| term.column.iter().any(|&own| own != term.column[0]) && seen.insert(term.column.clone()));
        let mut parts = Parts { tests, terms, bounds };
        parts.add_comparisons(interpreter)?;
        Ok(parts)
    }

    fn add_comparisons(&mut self, interpreter: &mut Interpreter) -> Result<()> {
        let cost = |&(term, bound): &(usize, usize)| self.terms[term].phrase.cost + self.bounds[bound].phrase.cost + 1;
        let pairs = (0..self.terms.len()).flat_map(|term| (0..self.bounds.len()).map(move |bound| (term, bound)));
        let mut pairs: Vec<_> = pairs.filter(|pair| cost(pair) <= DEAREST_TEST).collect();
        pairs.retain(|&(term, bound)| self.terms[term].is_comparable_with(&self.bounds[bound]));
        pairs.sort_by_key(cost);
        let mut compared = Vec::new();
        for (term, bound) in pairs.into_iter().take(MOST_COMPARED) {
            let (left, right) = (&self.terms[term], &self.bounds[bound]);
            let (x, y, defined) = (&left.column[..], &right.column[..], left.defined & right.defined);
            interpreter.meter.tick(x.len() / LANES_PER_STEP)?;
            let equal = Set::of(x.len(), |lane| x[lane] == y[lane]) & defined;
            let less = Set::of(x.len(), |lane| x[lane] < y[lane]) & defined;
            for (comparison, holds) in
                [(Comparison::Equal, equal), (Comparison::Less, less), (Comparison::AtMost, less | equal)]
            {
                let (wording, cost) = (Wording::Compared { term, comparison, bound }, cost(&(term, bound)));
                compared.push(Test { holds, fails: defined - holds, cost, is_case: false, wording });
            }
        }
        self.tests.extend(compared);
        self.tests.sort_by_key(|test| test.cost);
        let mut seen = HashSet::default();
        self.tests.retain(|test| {
            let is_new = !seen.contains(&(test.fails, test.holds)) && seen.insert((test.holds, test.fails));
            (is_new || test.is_case) && !test.holds.is_empty() && !test.fails.is_empty()
        });
        Ok(())
    }

    /// A test, or its opposite.
    pub fn condition(&self, test: usize, holds: bool) -> Expr {
        let condition = match &self.tests[test].wording {
            Wording::Given(condition) => condition.clone(),
            Wording::Compared { term, comparison, bound } => {
                self.terms[*term].phrase.expr.clone().compared(*comparison, self.bounds[*bound].phrase.expr.clone())
            }
        };
        if holds { condition } else { opposite(condition) }
    }

    /// The results that give some of the answers, the cheapest first.
    pub fn leaves(&self, about: About, answers: &[i64], interpreter: &mut Interpreter) -> Result<Vec<Leaf>> {
        let right_at = |said: &dyn Fn(usize) -> i64| Set::of(answers.len(), |lane| said(lane) == answers[lane]);
        if about == About::Outcomes {
            let leaf =
                |is_lost| Leaf { phrase: Phrase::new(Expr::truth(is_lost), 1), right: right_at(&|_| is_lost.into()) };
            return Ok([false, true].map(leaf).into());
        }
        let number = |number| Leaf { phrase: Phrase::number(number), right: right_at(&|_| number) };
        let mut leaves: Vec<Leaf> = (0..=LARGEST_RESULT).map(number).collect();
        let changes = [(Operator::Add, 0), (Operator::Add, 1), (Operator::Add, 2), (Operator::Subtract, 1)];
        let changes = changes.into_iter().chain([(Operator::Multiply, 2), (Operator::Min, 2), (Operator::Min, 3)]);
        for (operator, number) in changes {
            let numbers = vec![number; answers.len()];
            for term in self.terms.iter().chain(&self.bounds) {
                interpreter.meter.tick(2 * answers.len() / LANES_PER_STEP)?;
                let said = combined(operator, &term.column, &numbers);
                let right = Set::of(answers.len(), |lane| said[lane] == answers[lane]);
                if right.len() >= LEAST_AGREEMENT {
                    let phrase = match operator {
                        Operator::Multiply => term.phrase.times(number),
                        _ => term.phrase.by(operator, number),
                    };
                    leaves.push(Leaf { phrase, right });
                }
            }
        }
        for term in self.terms.iter().filter(|term| term.modulus().is_some()) {
            interpreter.meter.tick(3 * answers.len() / LANES_PER_STEP)?;
            // Misère play swaps the values 0 and 1 of any residue.
            for number in 1..=if term.is_parity_or_residue_of_three() { 3 } else { 1 } {
                let right = Set::of(answers.len(), |lane| term.column[lane] == number - answers[lane]);
                if right.len() >= LEAST_AGREEMENT {
                    leaves.push(Leaf { phrase: Phrase::number(number).with(Operator::Subtract, &term.phrase), right });
                }
            }
        }
        leaves.sort_by_key(|leaf| leaf.phrase.cost);
        let mut seen = HashSet::default();
        leaves.retain(|leaf| !leaf.right.is_empty() && seen.insert(leaf.right));
        Ok(leaves)
    }
}

/// An odd number is `n % 2 == 1`, and not `n % 2 != 0`.
fn opposite(condition: Expr) -> Expr {
    let ExprKind::Compare(comparison, sides) = condition.kind else { return condition.negated() };
    let [left, right] = *sides;
    let is_parity = matches!(&left.kind, ExprKind::Arithmetic(Operator::Remainder, pair) if pair[1].small() == Some(2));
    match right.small() {
        Some(rest @ (0 | 1)) if is_parity && comparison == Comparison::Equal => left.equals(1 - rest),
        _ => left.compared(comparison.negated(), right),
    }
}
