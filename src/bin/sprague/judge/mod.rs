//! `sprague judge`: the input and output formats of online judges.

mod formats;
mod input;

use std::io::Write;
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser};
use serde_json::json;
use sprague::{Error, Solver};

use self::formats::{Case, FORMATS};
use self::input::Input;
use crate::arguments::Judge;
use crate::session::{Outcome, Session};

pub fn names() -> PossibleValuesParser {
    FORMATS.iter().map(|format| PossibleValue::new(format.name).help(format.game)).into()
}

pub fn run(options: &Judge, session: &mut Session) -> Outcome {
    let format = FORMATS.iter().find(|format| format.name.eq_ignore_ascii_case(&options.name));
    let format = format.ok_or_else(|| Error::input(format!("unknown judge format `{}`", options.name)))?;
    let source = session.read(options.file.as_deref().unwrap_or(Path::new("-")))?;
    // A rule file must not change what a judge's problem means.
    let solver = Solver::default().with_budget(session.budget.clone()).with_listed_moves(1);
    let mut case = Case { input: Input::new(&source), solver, budget: session.budget.clone(), output: String::new() };
    let outcome = session.watch(|| format.answer_all(&mut case));
    if !session.common.json {
        session.out.write_all(case.output.as_bytes())?;
    } else if outcome.is_ok() {
        session.print_json(&json!({ "judge": format.name, "lines": case.output.lines().collect::<Vec<_>>() }))?;
    }
    Ok(outcome?)
}
