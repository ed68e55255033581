//! `sprague verify`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use sprague::{Rules, Verification};

use crate::arguments::title;
use crate::session::{Outcome, Session, indented, printable};
use crate::words::{self, LawText};

#[derive(Args)]
#[command(after_help = "Examples:
  sprague law 'wythoff(a, b)' --certificate wythoff.json
  sprague verify wythoff.json
  sprague verify half.json -r my.game    (refuses a certificate of other rules)")]
pub struct Options {
    /// A file that `sprague law` or `sprague quotient` wrote with --certificate; - for standard input
    file: PathBuf,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let source = session.read(&options.file)?;
    let has_rules = !session.common.rules.is_empty();
    let verification = if has_rules {
        let rules = Rules::load(&session.rule_files()?, &session.budget)?;
        session.watch(|| Verification::against(&source, &rules, &session.budget))?
    } else {
        session.watch(|| Verification::of(&source, &session.budget))?
    };
    session.record_verdict(verification.holds);
    if session.common.json {
        return session.print_json(&verification);
    }

    let Verification { position, misere, declares, hides, proved, fault, .. } = &verification;
    let out = &mut session.out;
    for name in hides {
        writeln!(out, "{}", LawText::HidesBuiltIn { name: &printable(name) })?;
    }
    let position = &title(&printable(position), *misere);
    for statement in proved {
        writeln!(out, "{}", LawText::ProvedOf { position, statement: &indented(statement) })?;
    }
    if let Some(fault) = fault {
        writeln!(out, "{}", LawText::NotProved { fault: &printable(fault) })?;
    }
    if !declares.is_empty() && !has_rules {
        let names: Vec<String> = declares.iter().map(|name| format!("`{}`", printable(name))).collect();
        writeln!(out, "{}", LawText::OwnRules { names: &words::listed(&names) })?;
    }
    Ok(())
}
