//! The questions about rules.

use pyo3::prelude::*;
use sprague::{Budget, Domain, Error, Face, Hypothesis, Judge, Position, Region, Stress, Verification};

use crate::problems::{Format, Tested, language};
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

fn hypothesis(claim: &str, is_value: bool) -> Hypothesis {
    if is_value { Hypothesis::value(claim) } else { Hypothesis::loses(claim) }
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
        self.ask_within(py, |solver, _| question(solver))
    }

    fn ask_within<T: Send>(
        &mut self,
        py: Python,
        question: impl FnOnce(&mut sprague::Solver, &Budget) -> sprague::Result<T> + Send,
    ) -> PyResult<T> {
        self.ask_prepared(py, |solver| solver, question)
    }

    /// An interrupt cancels a budget for good, so the next question starts afresh.
    fn ask_prepared<T: Send>(
        &mut self,
        py: Python,
        prepare: impl FnOnce(sprague::Solver) -> sprague::Solver,
        question: impl FnOnce(&mut sprague::Solver, &Budget) -> sprague::Result<T> + Send,
    ) -> PyResult<T> {
        let slot = self.solver.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner);
        let kept = slot.take().filter(|_| self.budget.check_cancelled().is_ok());
        let solver = slot.insert(prepare(kept.unwrap_or_else(|| {
            self.budget = self.limits.budget();
            sprague::Solver::new(self.rules.clone()).with_budget(self.budget.clone()).with_proofs_only(self.is_strict)
        })));
        run(py, &self.budget, || question(solver, &self.budget))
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
        let prepare = |solver: sprague::Solver| {
            solver.with_listed_moves(moves.unwrap_or(usize::MAX)).with_move_counts(false).with_lengths(length)
        };
        self.ask_prepared(py, prepare, |solver, _| solver.solve(position).map(|answer| as_json(&answer)))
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

    /// The quotient as JSON, and its certificate.
    fn quotient(&mut self, py: Python, asked: Asked, upto: Option<String>) -> PyResult<(String, String)> {
        self.ask(py, |solver| {
            let last = upto.map(|last| solver.number(&last)).transpose()?;
            let mut quotient = solver.quotient(position(&asked), last)?;
            quotient.limit = quotient.limit.take().map(|limit| limit.worded_for(Face::Python));
            Ok((as_json(&quotient), quotient.certificate()))
        })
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
            let mut hypothesis = hypothesis(claim, is_value);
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

    fn law_in(
        &mut self,
        py: Python,
        table: &Table,
        parameters: Vec<String>,
        condition: Option<&str>,
    ) -> PyResult<Laws> {
        let parameters: Vec<&str> = parameters.iter().map(String::as_str).collect();
        self.ask(py, |solver| solver.law_in(&table.0, &parameters, condition).map(Laws))
    }

    fn check_in(
        &mut self,
        py: Python,
        table: &Table,
        claim: &str,
        is_value: bool,
        condition: Option<&str>,
    ) -> PyResult<String> {
        self.ask(py, |solver| {
            solver.check_in(&table.0, &hypothesis(claim, is_value), condition).map(|check| as_json(&check))
        })
    }

    fn count_in(&mut self, py: Python, table: &Table, filter: Option<&str>, sum: Option<&str>) -> PyResult<String> {
        self.ask(py, |solver| solver.count_in(&table.0, filter, sum).map(|count| as_json(&count)))
    }

    /// Without a format, the position is the name of a built-in problem.
    fn judge(
        &mut self,
        py: Python,
        asked: Asked,
        domain: Restriction,
        format: Option<Format>,
        input: Input,
    ) -> PyResult<String> {
        self.ask_within(py, |solver, budget| {
            let input = input.read(budget)?;
            let Some(format) = format else {
                let mut output = String::new();
                Judge::named(&asked.0)?.answer(&input, &mut output, budget)?;
                return Ok(as_json(&output.lines().collect::<Vec<_>>()));
            };
            let problem = format.problem(restricted(solver, &asked, &domain)?);
            solver.judge(&problem, &input).map(|judgement| as_json(&judgement))
        })
    }

    fn program(
        &mut self,
        py: Python,
        asked: Asked,
        domain: Restriction,
        format: Format,
        name: &str,
    ) -> PyResult<String> {
        self.ask(py, |solver| {
            let language = language(name).ok_or_else(|| Error::input("a program is written in cpp, python or rust"))?;
            solver
                .program(&format.problem(restricted(solver, &asked, &domain)?), language)
                .map(|program| as_json(&program))
        })
    }

    /// `plan` is the number of runs and the seed.
    fn stress(
        &mut self,
        py: Python,
        asked: Asked,
        domain: Restriction,
        format: Option<Format>,
        plan: (usize, u64),
        function: Py<PyAny>,
    ) -> PyResult<String> {
        let (stress, mut tested) = (Stress::new(plan.0, plan.1), Tested { function, raised: None });
        let found = self.ask_within(py, |solver, budget| {
            let mut reply = |input: &str, _| budget.check_cancelled().and_then(|()| tested.reply(input));
            match format {
                Some(format) => {
                    stress.on_problem(&format.problem(restricted(solver, &asked, &domain)?), solver, &mut reply)
                }
                None => stress.on_judge(Judge::named(&asked.0)?, budget, &mut reply),
            }
        });
        tested.raised.map_or(found, Err).map(|failure| as_json(&failure))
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
