//! Questions about every position: laws, the user's own formula, and the program for a problem.

use super::request::{Claim, Range, Request, Task};
use super::response::{ExportedLaw, Listings, Response};
use crate::base::{Result, Source};
use crate::{Domain, Hypothesis, Language, Law, Problem, Solver};

pub(super) fn law(request: &Request, solver: &mut Solver) -> Result<Response> {
    let laws = solver.law_on(&domain(request, solver)?)?;
    Ok(Response::Law {
        values: laws.values.map(exported).map(Box::new),
        outcomes: laws.outcomes.map(exported).map(Box::new),
        searched: laws.searched,
        glimpse: laws.glimpse,
        tried: laws.tried,
        timed_out: laws.timed_out,
    })
}

/// The proof of the law that tells the most, or why there is none.
pub(super) fn proof(request: &Request, solver: &mut Solver) -> Result<Response> {
    let laws = solver.law_on(&domain(request, solver)?)?;
    let best = laws.values.iter().chain(&laws.outcomes).min_by_key(|law| law.basis);
    Ok(Response::Proof { explanation: best.map(Law::explain).transpose()? })
}

pub(super) fn check(request: &Request, claim: &Claim, solver: &mut Solver) -> Result<Response> {
    let hypothesis = match claim {
        Claim::Value(expression) => Hypothesis::value(expression),
        Claim::Loses(condition) => Hypothesis::loses(condition),
    };
    let check = solver.check_on(&domain(request, solver)?, &hypothesis)?;
    Ok(Response::Check { searched: check.searched.clone(), check: Box::new(check) })
}

pub(super) fn program(request: &Request, task: &Task, language: Language, solver: &mut Solver) -> Result<Response> {
    Ok(Response::Program { program: solver.program(&problem(request, task, solver)?, language)? })
}

pub(super) fn judge(request: &Request, task: &Task, input: &str, solver: &mut Solver) -> Result<Response> {
    let problem = problem(request, task, solver)?;
    let judgement = solver.judge(&problem, &Source::new("input", input))?;
    Ok(Response::Judge { output: judgement.lines.join("\n"), basis: judgement.basis })
}

fn problem(request: &Request, task: &Task, solver: &Solver) -> Result<Problem> {
    Ok(Problem::new(domain(request, solver)?, &task.layout).with_words(&task.first, &task.second))
}

fn domain(request: &Request, solver: &Solver) -> Result<Domain> {
    let end = |text: &str| (!text.trim().is_empty()).then(|| solver.number(text)).transpose();
    let mut domain = Domain::new(request.played(&request.position));
    for Range { axis, from, to } in &request.ranges {
        let from = end(from)?.unwrap_or_default();
        domain = match end(to)? {
            Some(to) => domain.range(axis, from, to),
            None => domain.range_from(axis, from),
        };
    }
    Ok(if request.condition.trim().is_empty() { domain } else { domain.such_that(&request.condition) })
}

fn exported(law: Law) -> ExportedLaw {
    let code = Listings {
        cpp: law.export(Language::Cpp).ok(),
        python: law.export(Language::Python).ok(),
        rust: law.export(Language::Rust).ok(),
    };
    ExportedLaw { law, code }
}
