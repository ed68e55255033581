//! `sprague stress`: a user's program against the solver.

mod processes;
mod program;

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use clap::Args;
use serde_json::json;
use sprague::{Error, Failure, Stress};

use self::program::Program;
use crate::arguments::{count, seconds};
use crate::problem::{Chosen, built_in_help};
use crate::session::{Outcome, Session, printable};
use crate::words::ProblemText;

#[derive(Args)]
#[command(after_help = built_in_help("  sprague stress poj-1067 -- ./solution
  sprague stress luogu-p4279 --time-limit 5 -- python3 solution.py
  sprague stress -r my.game 'in_order(h)' --input 'T { n h[n] }' --range h=1..9 -- ./a.out"))]
pub struct Options {
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "100", value_parser = count)]
    runs: usize,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How long the program may take on one input
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    #[command(flatten)]
    problem: Chosen,
    /// The program and its arguments, which no shell reads
    #[arg(last = true, required = true, value_name = "COMMAND", help_heading = "Arguments")]
    command: Vec<OsString>,
}

/// So many lines of an input or an output are shown, unless JSON is asked for.
const SHOWN_LINES: usize = 40;

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    if options.runs == 0 || options.time_limit.is_zero() {
        return Err(Error::input(ProblemText::NeedsRuns).into());
    }
    let (mut solver, stress, mut runs) = (session.solver()?, Stress::new(options.runs, options.seed), 0);
    let program = Program { command: &options.command, time_limit: options.time_limit };
    let mut reply = |input: &str, right_length| {
        runs += 1;
        program.run(input, right_length, &session.budget)
    };
    let own = options.problem.own(&solver)?;
    let found = match &own {
        Some(problem) => session.watch(|| stress.on_problem(problem, &mut solver, &mut reply))?,
        None => {
            let judge = options.problem.built_in()?;
            session.watch(|| stress.on_judge(judge, &session.budget, &mut reply))?
        }
    };
    let runs = &runs.min(options.runs);
    session.record_verdict(found.is_none());
    match &found {
        _ if session.common.json => {
            session.print_json(&json!({ "passed": found.is_none(), "counterexample": found }))?
        }
        None if own.is_some() => writeln!(session.out, "{}", ProblemText::NoFaultInReach { runs })?,
        None => writeln!(session.out, "{}", ProblemText::NoFaultInLimits { runs })?,
        Some(Failure { fault, input, expected, output, errors, .. }) => {
            writeln!(session.out, "{}", ProblemText::SmallestInput { fault })?;
            let texts = [(ProblemText::Input, input), (ProblemText::Expected, expected), (ProblemText::Output, output)];
            let errors = (!errors.is_empty()).then_some((ProblemText::StandardError, errors));
            for (title, text) in texts.into_iter().chain(errors) {
                writeln!(session.out, "{title}")?;
                text.lines().take(SHOWN_LINES).try_for_each(|line| writeln!(session.out, "{}", printable(line)))?;
                if text.lines().count() > SHOWN_LINES {
                    writeln!(session.out, "{}", ProblemText::MoreLines { count: &text.lines().count() })?;
                }
            }
        }
    }
    Ok(())
}
