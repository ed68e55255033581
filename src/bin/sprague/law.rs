//! `sprague law`.

use std::io::Write;

use clap::Args;

use crate::arguments::Saving;
use crate::session::{Outcome, Session};

#[derive(Args)]
#[command(after_help = "Examples:
  sprague law 'kayles(n)'
  sprague law 'octal(n, \"0.376\")' --timeout 60 --checkpoint 376.table")]
pub struct Options {
    /// A position with free variables, such as 'kayles(n)'
    #[arg(required = true)]
    position: Vec<String>,
    #[command(flatten)]
    saving: Saving,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let mut solver = session.solver_saving(&options.saving)?;
    let position = sprague::Position::from(options.position.join(" ").as_str());
    session.warn_about(&solver, position.clone());
    let laws = session.watch(|| solver.law(position))?;
    session.conclude(&solver, &[]);
    if session.common.json {
        return session.print_json(&laws);
    }
    for (title, law) in [("Values", &laws.values), ("Outcomes", &laws.outcomes)] {
        match law {
            Some(law) => writeln!(session.out, "{title}: {}\n  Basis: {}; {}", law.statement, law.basis, law.reason)?,
            None => writeln!(session.out, "{title}: no law found")?,
        }
    }
    Ok(writeln!(session.out, "Looked at {}.", laws.searched)?)
}
