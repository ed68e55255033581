//! `sprague stress`: a user's program against the solver, on inputs that grow to a judge's limits.

mod problems;
mod program;
mod shrink;

use std::ffi::OsString;
use std::fmt;
use std::io::Write;
use std::process::ExitStatus;
use std::time::Duration;

use clap::Args;
use serde::{Serialize, Serializer};
use serde_json::json;
use sprague::{Budget, Error, Judge, Source};

use self::problems::{Case, Dice, PROBLEMS, Problem};
use self::program::{Ending, Program};
use crate::arguments::{count, seconds};
use crate::judge;
use crate::session::{Outcome, Session, printable};

#[derive(Args)]
#[command(after_help = "Examples:
  sprague stress poj-1067 -- ./solution
  sprague stress luogu-p4279 --time-limit 5 -- python3 solution.py")]
pub struct Options {
    /// The problem
    #[arg(value_parser = judge::names(), ignore_case = true)]
    name: String,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "100", value_parser = count)]
    runs: usize,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How long the program may take on one input
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// The program and its arguments, which no shell reads
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

/// So many lines of an input or an output are shown, unless JSON is asked for.
const SHOWN_LINES: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    WrongAnswer,
    Failure(ExitStatus),
    TooSlow { time_limit: Duration },
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::WrongAnswer => write!(out, "a wrong answer"),
            Fault::Failure(status) => write!(out, "a failure ({status})"),
            Fault::TooSlow { time_limit } => write!(out, "no end within {} s", time_limit.as_secs_f64()),
        }
    }
}

impl Serialize for Fault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Serialize)]
struct Counterexample {
    fault: Fault,
    input: String,
    expected: String,
    output: String,
    errors: String,
}

struct Bench<'a> {
    judge: &'a Judge,
    problem: &'a Problem,
    program: Program<'a>,
    budget: &'a Budget,
}

impl Bench<'_> {
    /// Runs the program once.
    fn test(&self, cases: &[Case]) -> sprague::Result<Option<Counterexample>> {
        let input = self.problem.text(cases);
        let mut expected = String::new();
        self.judge.answer(&Source::new("input", &input), &mut expected, self.budget)?;
        let run = self.program.run(&input, expected.len(), self.budget)?;
        let fault = match run.ending {
            Ending::Answered if run.output.split_whitespace().eq(expected.split_whitespace()) => return Ok(None),
            Ending::Answered => Fault::WrongAnswer,
            Ending::Failed(status) => Fault::Failure(status),
            Ending::TooSlow => Fault::TooSlow { time_limit: self.program.time_limit },
        };
        Ok(Some(Counterexample { fault, input, expected, output: run.output, errors: run.errors }))
    }

    fn search(&self, runs: usize, seed: u64) -> sprague::Result<Option<Counterexample>> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let random = (0..runs).map(|run| {
            // The last tenth of the runs are at the full limits.
            let size = ((run + 1) as f64 / (0.9 * runs as f64)).min(1.0);
            self.problem.cases(&mut Dice { rng: &mut rng, size })
        });
        for cases in random.chain(self.problem.hard_cases()) {
            if let Some(found) = self.test(&cases)? {
                return shrink::smallest(self, cases, found).map(Some);
            }
        }
        Ok(None)
    }
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let judge = Judge::named(&options.name)?;
    let problem = PROBLEMS.iter().find(|problem| problem.name == judge.name());
    let problem = problem.ok_or_else(|| Error::input(format!("no inputs can be made for `{}`", judge.name())))?;
    if options.runs == 0 || options.time_limit.is_zero() {
        return Err(Error::input("--runs and --time-limit must be above 0").into());
    }
    let bench = Bench {
        judge,
        problem,
        program: Program { command: &options.command, time_limit: options.time_limit },
        budget: &session.budget,
    };
    let found = session.watch(|| bench.search(options.runs, options.seed))?;
    session.record_verdict(found.is_none());
    match &found {
        _ if session.common.json => {
            session.print_json(&json!({ "passed": found.is_none(), "counterexample": found }))?
        }
        None => writeln!(session.out, "No fault on {} inputs, from tiny ones to the full limits.", options.runs)?,
        Some(Counterexample { fault, input, expected, output, errors }) => {
            writeln!(session.out, "The smallest input found gives {fault}.")?;
            let texts = [("Input", input), ("Expected", expected), ("Output", output)];
            for (title, text) in texts.into_iter().chain((!errors.is_empty()).then_some(("Standard error", errors))) {
                writeln!(session.out, "{title}:")?;
                text.lines().take(SHOWN_LINES).try_for_each(|line| writeln!(session.out, "{}", printable(line)))?;
                if text.lines().count() > SHOWN_LINES {
                    writeln!(session.out, "... (--json gives all {} lines)", text.lines().count())?;
                }
            }
        }
    }
    Ok(())
}
