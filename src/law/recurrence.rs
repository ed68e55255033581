//! Digit recurrences such as g(2n) = n, g(2n + 1) = g(n): each subsequence g(b^k n + r) is a combination of a few.

use super::algebra::{combination, spelled};
use super::{About, Code, Naming, Pattern, Sample, Shared, listed, shared};
use crate::automata::Numeration;
use crate::base::{Budget, Integer, OUTSIDE, Result};
use crate::rules::Interpreter;

const MOST_SUBSEQUENCES: usize = 12;
/// An equation must hold on this many more rows than it has unknowns.
const SPARE_ROWS: usize = 6;
const MOST_ROWS: usize = 96;

/// A function of n.
#[derive(Clone, Copy, PartialEq)]
enum Term {
    One,
    Itself,
    /// g(step * n + offset).
    Values {
        step: usize,
        offset: usize,
    },
}

struct Recurrence {
    base: usize,
    /// The equations hold from this n on.
    first: usize,
    terms: Vec<Term>,
    /// For each digit d and each term, the term at base * n + d as a combination of the terms at n.
    steps: Vec<Vec<Vec<i64>>>,
    /// The terms at each n below base * first.
    starts: Vec<Vec<i64>>,
}

/// The place of g(n) among the terms.
const VALUE: usize = 2;

pub(super) fn guess(sample: &Sample, budget: &Budget) -> Result<Vec<Shared>> {
    budget.check()?;
    let settings = [2, 3, 4, 5, 10].into_iter().flat_map(|base| [(base, 1), (base, 4)]);
    let fitting = settings.filter(|_| sample.axes == 1 && sample.about == About::Values);
    let found = fitting.filter_map(|(base, first)| Recurrence::fitted(&sample.cells, base, first));
    Ok(found.min_by_key(Recurrence::size).map(shared).into_iter().collect())
}

impl Term {
    fn at(self, n: usize, values: &[u32]) -> Option<i64> {
        match self {
            Term::One => Some(1),
            Term::Itself => Some(n as i64),
            Term::Values { step, offset } => {
                values.get(step * n + offset).filter(|&&g| g != OUTSIDE).map(|&g| g.into())
            }
        }
    }

    fn spelled(self, n: &str) -> String {
        match self {
            Term::One => String::new(),
            Term::Itself => n.to_owned(),
            Term::Values { step, offset } => {
                format!("g({})", spelled([(step as i64, n.to_owned()), (offset as i64, String::new())]))
            }
        }
    }
}

impl Recurrence {
    fn fitted(values: &[u32], base: usize, first: usize) -> Option<Recurrence> {
        let mut terms = vec![Term::One, Term::Itself, Term::Values { step: 1, offset: 0 }];
        let mut steps: Vec<Vec<Vec<i64>>> = (0..base as i64).map(|d| vec![vec![1], vec![d, base as i64]]).collect();
        while let Some(&Term::Values { step, offset }) = terms.get(steps[0].len()) {
            for (digit, rows) in steps.iter_mut().enumerate() {
                let child = Term::Values { step: step * base, offset: offset + digit * step };
                let end = values.len() / (step * base);
                if end < first + terms.len() + SPARE_ROWS || terms.len() > VALUE + MOST_SUBSEQUENCES {
                    return None;
                }
                let ns =
                    || (first..end).take(MOST_ROWS / 2).chain((first + MOST_ROWS / 2..end).rev().take(MOST_ROWS / 2));
                let column = |term: &Term| ns().map(|n| term.at(n, values)).collect::<Option<Vec<_>>>();
                let columns: Vec<_> = terms.iter().map(column).collect::<Option<_>>()?;
                rows.push(combination(&columns, &column(&child)?).unwrap_or_else(|| {
                    terms.push(child);
                    (0..terms.len()).map(|term| i64::from(term + 1 == terms.len())).collect()
                }));
            }
        }
        steps.iter_mut().flatten().for_each(|row| row.resize(terms.len(), 0));
        let starts =
            (0..base * first).map(|n| terms.iter().map(|term| term.at(n, values).unwrap_or(0)).collect()).collect();
        Some(Recurrence { base, first, terms, steps, starts })
    }

    /// Each subsequence that is not itself a term, with its combination.
    fn equations(&self) -> impl Iterator<Item = (Term, &[i64])> {
        let cases = self.terms.iter().enumerate().flat_map(|term| (0..self.base).map(move |digit| (term, digit)));
        cases.filter_map(|((index, &term), digit)| {
            let Term::Values { step, offset } = term else { return None };
            let child = Term::Values { step: step * self.base, offset: offset + digit * step };
            (!self.terms.contains(&child)).then(|| (child, &self.steps[digit][index][..]))
        })
    }
}

impl Pattern for Recurrence {
    fn kind(&self) -> &'static str {
        "recurrence"
    }

    fn size(&self) -> usize {
        self.first
            + self.equations().map(|(_, row)| 1 + 2 * row.iter().filter(|&&factor| factor != 0).count()).sum::<usize>()
    }

    fn at(&self, point: &[Integer], _: &mut Interpreter) -> Option<Integer> {
        let (mut digits, mut prefix) = (Numeration::Base(self.base as u8).digits(&point[0])?, 0);
        while let Some(digit) = digits.pop_if(|_| prefix < self.first) {
            prefix = prefix * self.base + usize::from(digit);
        }
        let start: Vec<Integer> = self.starts[prefix].iter().map(|&number| number.into()).collect();
        let terms = digits.into_iter().rfold(start, |terms, digit| {
            let sum =
                |row: &Vec<i64>| terms.iter().zip(row).fold(Integer::ZERO, |sum, (term, &factor)| sum + term * factor);
            self.steps[usize::from(digit)].iter().map(sum).collect()
        });
        terms.into_iter().nth(VALUE)
    }

    fn statement(&self, naming: Naming) -> String {
        let n = &naming.axes[0];
        let equation = |(child, row): (Term, &[i64])| {
            let sum = row.iter().zip(&self.terms).rev().map(|(&factor, term)| (factor, term.spelled(n)));
            format!("{} = {}", child.spelled(n), spelled(sum))
        };
        let equations: Vec<String> = self.equations().map(equation).collect();
        // Below the first n, each equation leaves one value open.
        let mut early = std::collections::BTreeMap::new();
        for (n, terms) in self.starts.iter().enumerate() {
            for (term, &value) in self.terms.iter().zip(terms) {
                if let Term::Values { step, offset } = term {
                    early.insert(step * n + offset, value);
                }
            }
        }
        let early = listed(early.iter().map(|(n, value)| format!("g({n}) = {value}")));
        format!("{}, for {n} >= {}\nwith {early}", equations.join(", "), self.first)
    }

    fn write(&self, code: &mut Code) -> Option<String> {
        let (n, base, count) = (code.axis(0), self.base, self.terms.len());
        code.table("starts", self.starts.concat());
        code.table("steps", self.steps.concat().concat());
        code.variable("weight", "1");
        code.repeat(&format!("{} >= {}", code.quotient(&n, "weight"), base * self.first), |code| {
            code.set("weight", &format!("weight * {base}"));
        });
        code.array("terms", count);
        code.count("row", count, |code| {
            let start = code.item("starts", &format!("{} * {count} + row", code.quotient(&n, "weight")));
            code.set(&code.place("terms", "row"), &start);
        });
        code.repeat("weight > 1", |code| {
            code.set("weight", &code.quotient("weight", &base.to_string()));
            code.variable("digit", &format!("{} % {base}", code.quotient(&n, "weight")));
            code.array("sums", count);
            code.count("row", count, |code| {
                code.count("column", count, |code| {
                    let factor = code.item("steps", &format!("(digit * {count} + row) * {count} + column"));
                    let sum = code.place("sums", "row");
                    code.set(&sum, &format!("{sum} + {factor} * {}", code.place("terms", "column")));
                });
            });
            code.count("row", count, |code| code.set(&code.place("terms", "row"), &code.place("sums", "row")));
        });
        Some(code.place("terms", &VALUE.to_string()))
    }
}
