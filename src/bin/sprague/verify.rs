//! `sprague verify`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use sprague::Verification;

use crate::session::{Outcome, Session, indented, printable};

#[derive(Args)]
#[command(after_help = "Examples:
  sprague law 'wythoff(a, b)' --certificate wythoff.json
  sprague verify wythoff.json")]
pub struct Options {
    /// A file that `sprague law --certificate` wrote; - for standard input
    file: PathBuf,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let source = session.read(&options.file)?;
    let verification = session.watch(|| Verification::of(&source, &session.budget))?;
    if session.common.json {
        session.print_json(&verification)?;
    } else {
        let play = if verification.misere { " in misère play" } else { "" };
        for statement in &verification.proved {
            writeln!(session.out, "Proved of {}{play}: {}", printable(&verification.position), indented(statement))?;
        }
        if let Some(fault) = &verification.fault {
            writeln!(session.out, "Not proved: {}.", printable(fault))?;
        }
    }
    session.conclude_claim(verification.holds)
}
