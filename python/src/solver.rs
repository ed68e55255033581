//! The questions about rules.

use pyo3::prelude::*;
use sprague::{Budget, Domain, Hypothesis, Position, Region, Verification};

use crate::results::{Laws, Table};
use crate::running::{Input, Limits, as_json, load, run};

/// Its text, and whether it is in misère play.
type Asked = (String, bool);
/// The last value of every axis, and the axes with their own ends.
type Ranges = (Option<String>, Vec<(String, String, String)>);
/// The axes with their own ends, of which the last may be missing, and a condition.
type Restriction = (Vec<(String, String, Option<String>)>, Option<String>);

fn position((text, is_misere): &Asked) -> Position {
    if *is_misere { Position::from(&**text).misere() } else { Position::from(&**text) }
}

fn region(solver: &sprague::Solver, asked: &Asked, (upto, ranges): &Ranges) -> sprague::Result<Region> {
    let mut region = Region::new(position(asked));
    if let Some(last) = upto {
        region = region.upto(solver.number(last)?);
    }
    for (axis, from, to) in ranges {
        region = region.range(axis, solver.number(from)?, solver.number(to)?);
    }
    Ok(region)
}

fn restricted(solver: &sprague::Solver, asked: &Asked, (ranges, condition): &Restriction) -> sprague::Result<Domain> {
    let mut domain = Domain::new(position(asked));
    for (axis, from, to) in ranges {
        domain = match to {
            Some(to) => domain.range(axis, solver.number(from)?, solver.number(to)?),
            None => domain.range_from(axis, solver.number(from)?),
        };
    }
    Ok(condition.iter().fold(domain, |domain, condition| domain.such_that(condition)))
}

/// The package lets one thread use it at a time, so the lock is never waited for.
#[pyclass(module = "sprague._native")]
pub struct Solver {
    solver: std::sync::Mutex<Option<sprague::Solver>>,
    rules: sprague::Rules,
    limits: Limits,
    budget: Budget,
    is_strict: bool,
}

impl Solver {
    fn ask<T: Send>(
        &mut self,
        py: Python,
        question: impl FnOnce(&mut sprague::Solver) -> sprague::Result<T> + Send,
    ) -> PyResult<T> {
        self.ask_prepared(py, |solver| solver, question)
    }

    /// An interrupt cancels a budget for good, so the next question starts afresh.
    fn ask_prepared<T: Send>(
        &mut self,
        py: Python,
        prepare: impl FnOnce(sprague::Solver) -> sprague::Solver,
        question: impl FnOnce(&mut sprague::Solver) -> sprague::Result<T> + Send,
    ) -> PyResult<T> {
        let slot = self.solver.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner);
        let kept = slot.take().filter(|_| self.budget.check_cancelled().is_ok());
        let solver = slot.insert(prepare(kept.unwrap_or_else(|| {
            self.budget = self.limits.budget();
            sprague::Solver::new(self.rules.clone()).with_budget(self.budget.clone()).with_proofs_only(self.is_strict)
        })));
        run(py, &self.budget, || question(solver))
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(py: Python, rules: Vec<Input>, limits: Limits, is_strict: bool) -> PyResult<Solver> {
        let budget = limits.budget();
        let rules = run(py, &budget, || load(&rules, &budget))?;
        Ok(Solver { solver: None.into(), rules, limits, budget, is_strict })
    }

    fn games(&self) -> String {
        as_json(&self.rules.games())
    }

    fn warnings(&mut self, py: Python, asked: Asked) -> PyResult<Vec<String>> {
        self.ask(py, |solver| {
            Ok(solver.warnings(position(&asked)).iter().map(|warning| format!("{warning:#}")).collect())
        })
    }

    fn solve(&mut self, py: Python, asked: Asked, every: bool, moves: Option<usize>, length: bool) -> PyResult<String> {
        let position = if every { position(&asked).in_every_part() } else { position(&asked) };
        let prepare =
            |solver: sprague::Solver| solver.with_listed_moves(moves.unwrap_or(usize::MAX)).with_lengths(length);
        self.ask_prepared(py, prepare, |solver| solver.solve(position).map(|answer| as_json(&answer)))
    }

    fn table(&mut self, py: Python, asked: Asked, ranges: Ranges, genus: bool) -> PyResult<Table> {
        self.ask(py, |solver| {
            let region = region(solver, &asked, &ranges)?;
            if genus { solver.genus_table(&region) } else { solver.table(&region) }.map(Table)
        })
    }

    fn law(&mut self, py: Python, asked: Asked, domain: Restriction) -> PyResult<Laws> {
        self.ask(py, |solver| solver.law_on(&restricted(solver, &asked, &domain)?).map(Laws))
    }

    fn check(
        &mut self,
        py: Python,
        asked: Asked,
        domain: Restriction,
        claim: &str,
        is_value: bool,
        upto: Option<&str>,
    ) -> PyResult<String> {
        self.ask(py, |solver| {
            let mut hypothesis = if is_value { Hypothesis::value(claim) } else { Hypothesis::loses(claim) };
            if let Some(last) = upto {
                hypothesis = hypothesis.upto(solver.number(last)?);
            }
            solver.check_on(&restricted(solver, &asked, &domain)?, &hypothesis).map(|check| as_json(&check))
        })
    }

    /// The expressions are the filter, the sum, the number of heaps and the modulus.
    fn count(
        &mut self,
        py: Python,
        asked: Asked,
        ranges: Ranges,
        expressions: [Option<String>; 4],
    ) -> PyResult<String> {
        let [filter, sum, heaps, modulus] = expressions.each_ref().map(Option::as_deref);
        self.ask(py, |solver| {
            let region = region(solver, &asked, &ranges)?;
            let [heaps, modulus] = [heaps, modulus].map(|text| text.map(|text| solver.number(text)).transpose());
            let count = match heaps? {
                Some(heaps) => solver.count_tuples(&region, filter, heaps, modulus?),
                None => solver.count(&region, filter, sum),
            };
            count.map(|count| as_json(&count))
        })
    }
}

#[pyfunction]
pub fn verify(py: Python, certificate: Input, rules: Option<Vec<Input>>, limits: Limits) -> PyResult<String> {
    let budget = limits.budget();
    run(py, &budget, || {
        let certificate = certificate.read(&budget)?;
        let verification = match &rules {
            Some(rules) => Verification::against(&certificate, &load(rules, &budget)?, &budget)?,
            None => Verification::of(&certificate, &budget)?,
        };
        Ok(as_json(&verification))
    })
}
