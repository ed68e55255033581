//! Digit recurrences such as g(2n) = n, g(2n + 1) = g(n): each subsequence g(b^k n + r) is a combination of a few.

use super::statement::{listed, spelled};
use super::{Code, Kind, Naming, Pattern, Statement, Written};
use crate::automata::Numeration;
use crate::base::Integer;
use crate::base::message::LawText;
use crate::rules::Interpreter;

/// A function of n.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Term {
    One,
    Itself,
    /// g(step * n + offset).
    Values {
        step: usize,
        offset: usize,
    },
}

pub(crate) struct Recurrence {
    pub base: usize,
    /// The equations hold from this n on.
    pub first: usize,
    pub terms: Vec<Term>,
    /// For each digit d and each term, the term at base * n + d as a combination of the terms at n.
    pub steps: Vec<Vec<Vec<i64>>>,
    /// The terms at each n below base * first.
    pub starts: Vec<Vec<i64>>,
}

impl Term {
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
    /// The place of g(n) among the terms.
    pub const VALUE: usize = 2;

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
    fn kind(&self) -> Kind {
        Kind::Recurrence
    }

    fn size(&self) -> usize {
        self.first
            + self.equations().map(|(_, row)| 1 + 2 * row.iter().filter(|&&factor| factor != 0).count()).sum::<usize>()
    }

    fn at(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<Integer> {
        let (mut digits, mut prefix) = (Numeration::Base(self.base as u8).digits(&point[0])?, 0);
        while let Some(digit) = digits.pop_if(|_| prefix < self.first) {
            prefix = prefix * self.base + usize::from(digit);
        }
        interpreter.meter.tick(8 + digits.len() * (4 + self.terms.len().pow(2) / 2)).ok()?;
        let start: Vec<Integer> = self.starts[prefix].iter().map(|&number| number.into()).collect();
        let terms = digits.into_iter().rfold(start, |terms, digit| {
            let sum =
                |row: &Vec<i64>| terms.iter().zip(row).fold(Integer::ZERO, |sum, (term, &factor)| sum + term * factor);
            self.steps[usize::from(digit)].iter().map(sum).collect()
        });
        terms.into_iter().nth(Recurrence::VALUE)
    }

    fn statement(&self, naming: Naming) -> Statement {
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
        Statement::new(LawText::Equations { equations: equations.join(", "), axis: n.clone(), start: self.first })
            .and(LawText::StartingWith { early })
    }

    fn written(&self, naming: Naming, helper: &str, interpreter: &mut Interpreter) -> Option<Written> {
        let mut cases = Vec::new();
        for (child, row) in self.equations() {
            let Term::Values { step, offset } = child else { return None };
            let quotient = format!("n / {step}");
            let term = |term: &Term| match *term {
                Term::One => String::new(),
                Term::Itself => format!("({quotient})"),
                Term::Values { step: 1, offset: 0 } => format!("{helper}({quotient})"),
                Term::Values { step, offset } => {
                    format!(
                        "{helper}({})",
                        spelled([(1, format!("{quotient} * {step}")), (offset as i64, String::new())])
                    )
                }
            };
            let sum = spelled(row.iter().zip(&self.terms).rev().map(|(&factor, own)| (factor, term(own))));
            cases.push((step, offset, sum));
        }
        let (longest_step, (_, _, last)) = (cases.iter().map(|case| case.0).max()?, cases.pop()?);
        // At 0 a term is its own child, and from n = 1 on it is a smaller one.
        let early =
            (0..(longest_step * self.first).max(1)).map(|heap| Some(self.at(&[heap.into()], interpreter)?.to_string()));
        let start = match &early.collect::<Option<Vec<_>>>()?[..] {
            [only] => format!("if n == 0 then {only}"),
            early => format!("if n < {} then [{}][n]", early.len(), early.join(", ")),
        };
        let cases: String =
            cases.iter().map(|(step, rest, sum)| format!(" else if n % {step} == {rest} then {sum}")).collect();
        let definitions = format!("let {helper}(n) = {start}{cases} else {last}");
        Some(Written { formula: format!("{helper}({})", naming.axes[0]), definitions })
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
        Some(code.place("terms", &Recurrence::VALUE.to_string()))
    }
}
