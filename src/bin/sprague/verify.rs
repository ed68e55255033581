//! `sprague verify`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use sprague::{Rules, Verification};

use crate::session::{Outcome, Session, indented, printable};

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
        writeln!(out, "Warning: the certificate's own `{}` hides the built-in one.", printable(name))?;
    }
    let play = if *misere { " in misère play" } else { "" };
    for statement in proved {
        writeln!(out, "Proved of {}{play}: {}", printable(position), indented(statement))?;
    }
    if let Some(fault) = fault {
        writeln!(out, "Not proved: {}.", printable(fault))?;
    }
    if !declares.is_empty() && !has_rules {
        let names = printable(&declares.join("`, `"));
        writeln!(out, "The certificate has its own rules for `{names}`; -r FILE compares them with yours.")?;
    }
    Ok(())
}
