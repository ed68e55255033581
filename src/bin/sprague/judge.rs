//! `sprague judge`: the input and output formats of online judges.

use std::io::Write;
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser};
use serde_json::json;
use sprague::Judge;

use crate::arguments;
use crate::session::{Failure, Outcome, Session, remark, unless_closed};

pub fn names() -> PossibleValuesParser {
    Judge::all().map(|judge| PossibleValue::new(judge.name()).help(judge.game())).into()
}

pub fn run(options: &arguments::Judge, session: &mut Session) -> Outcome {
    let judge = Judge::named(&options.name)?;
    let source = session.read(options.file.as_deref().unwrap_or(Path::new("-")))?;
    let mut output = String::new();
    let outcome = session.watch(|| judge.answer(&source, &mut output, &session.budget));
    if outcome.is_ok() && source.text().trim().is_empty() {
        remark(format!("warning: {} is empty", source.name()));
    }
    if !session.common.json {
        unless_closed(session.out.write_all(output.as_bytes()).map_err(Failure::from))?;
    } else if outcome.is_ok() {
        session.print_json(&json!({ "judge": judge.name(), "lines": output.lines().collect::<Vec<_>>() }))?;
    }
    Ok(outcome?)
}
