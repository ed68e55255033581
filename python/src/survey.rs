//! Surveys, in pieces that a cluster can share out.

use std::path::PathBuf;

use pyo3::prelude::*;
use sprague::{Budget, Family};

use crate::running::{Input, Limits, as_json, load, raised, run};

#[derive(FromPyObject)]
struct Plan {
    position: Option<String>,
    each: Vec<(String, String)>,
    octal: Option<String>,
    subtraction: Option<String>,
    condition: Option<String>,
    ask: Option<String>,
    upto: Option<String>,
    misere: bool,
    rules: Vec<Input>,
    limits: Limits,
}

impl Plan {
    fn survey(&self, budget: &Budget) -> sprague::Result<sprague::Survey> {
        let rules = load(&self.rules, budget)?;
        let mut family = match (&self.octal, &self.subtraction) {
            (Some(pattern), _) => Family::octal(pattern),
            (_, Some(within)) => Family::subtraction(within),
            _ => Family::new(self.position.as_deref().unwrap_or_default()),
        };
        for (name, values) in &self.each {
            family = family.each(name, values);
        }
        if let Some(condition) = &self.condition {
            family = family.filter(condition);
        }
        if let Some(question) = &self.ask {
            family = family.asking(question.parse()?);
        }
        if let Some(last) = &self.upto {
            family = family.upto(sprague::Solver::new(rules.clone()).number(last)?);
        }
        sprague::Survey::new(rules, if self.misere { family.misere() } else { family }, budget.clone())
    }
}

#[pyclass(frozen, module = "sprague._native")]
pub struct Survey {
    survey: sprague::Survey,
    budget: Budget,
}

#[pymethods]
impl Survey {
    #[new]
    fn new(py: Python, plan: Plan) -> PyResult<Survey> {
        let budget = plan.limits.budget();
        Ok(Survey { survey: run(py, &budget, || plan.survey(&budget))?, budget })
    }

    fn lines(&self, py: Python, indices: Vec<usize>) -> PyResult<Vec<(usize, String)>> {
        let mut lines = Vec::new();
        let keep = |index, line: &str| {
            lines.push((index, line.to_owned()));
            Ok(())
        };
        run(py, &self.budget, || self.survey.run(&indices, keep))?;
        Ok(lines)
    }

    fn error_line(&self, index: usize, message: &str) -> PyResult<String> {
        self.survey.error_line(index, message).map_err(raised)
    }

    /// Answers what is pending, on this machine.
    fn complete(&self, py: Python, ledger: &mut Ledger) -> PyResult<()> {
        let ledger = ledger.open()?;
        run(py, &self.budget, || self.survey.run(&ledger.pending(), |index, line| ledger.record(index, line)))
    }
}

#[pyclass(module = "sprague._native")]
pub struct Ledger(Option<sprague::Ledger>);

impl Ledger {
    fn open(&mut self) -> PyResult<&mut sprague::Ledger> {
        self.0.as_mut().ok_or_else(|| raised(sprague::Error::input("this survey has been closed")))
    }
}

#[pymethods]
impl Ledger {
    #[new]
    fn new(py: Python, survey: &Survey, path: Option<PathBuf>, retries: bool) -> PyResult<Ledger> {
        run(py, &survey.budget, || sprague::Ledger::new(&survey.survey, path.as_deref(), retries)).map(Some).map(Ledger)
    }

    fn pending(&mut self) -> PyResult<Vec<usize>> {
        Ok(self.open()?.pending())
    }

    fn record(&mut self, index: usize, line: &str) -> PyResult<()> {
        self.open()?.record(index, line).map_err(raised)
    }

    /// The totals, and the lines.
    fn finish(&mut self, py: Python) -> PyResult<(String, Vec<String>)> {
        let ledger = self.open()?;
        py.detach(|| Ok((as_json(&ledger.finish()?), ledger.lines().map(String::from).collect()))).map_err(raised)
    }

    /// Lets go of the file, which a traceback could otherwise keep locked.
    fn close(&mut self) {
        self.0 = None;
    }
}
