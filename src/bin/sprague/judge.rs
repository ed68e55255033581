//! `sprague judge`: the answers to a contest problem's input.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use sprague::{Judge, Problem, Solver};

use crate::problem::{Chosen, admit_conjecture, built_in_help};
use crate::session::{Failure, Outcome, Session, unless_closed, warn};
use crate::words::ProblemText;

#[derive(Args)]
#[command(after_help = built_in_help("  sprague judge luogu-p2148 < input.txt
  sprague judge poj-1067 input.txt
  sprague judge -r my.game 'sum(half(x) for x in h)' --input 'T { n h[n] }' --first Alice --second Bob < input.txt"))]
pub struct Options {
    #[command(flatten)]
    problem: Chosen,
    /// The input [default: standard input]
    #[arg(help_heading = "Arguments")]
    file: Option<PathBuf>,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let (mut solver, path) = (session.solver()?, options.file.as_deref().unwrap_or(Path::new("-")));
    match options.problem.own(&solver)? {
        Some(problem) => {
            session.warn_about(&solver, options.problem.name.as_str().into());
            own(&problem, path, &mut solver, session)
        }
        None => built_in(options.problem.built_in()?, path, session),
    }
}

fn own(problem: &Problem, path: &Path, solver: &mut Solver, session: &mut Session) -> Outcome {
    let source = session.read(path)?;
    let judgement = session.watch(|| solver.judge(problem, &source))?;
    session.explain(&judgement.reasons);
    if session.common.json {
        return session.print_json(&judgement);
    }
    admit_conjecture(&ProblemText::AnswersRest, judgement.basis, &judgement.reasons);
    Ok(judgement.lines.iter().try_for_each(|line| writeln!(session.out, "{line}"))?)
}

fn built_in(judge: &Judge, path: &Path, session: &mut Session) -> Outcome {
    let source = session.read(path)?;
    let mut output = String::new();
    let outcome = session.watch(|| judge.answer(&source, &mut output, &session.budget));
    if outcome.is_ok() && source.text().trim().is_empty() {
        warn(ProblemText::Empty { name: &source.name() });
    }
    if !session.common.json {
        unless_closed(session.out.write_all(output.as_bytes()).map_err(Failure::from))?;
    } else if outcome.is_ok() {
        session.print_json(&json!({ "judge": judge.name(), "lines": output.lines().collect::<Vec<_>>() }))?;
    }
    Ok(outcome?)
}
