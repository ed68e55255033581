//! `sprague check`.

use std::io::{self, Write};

use clap::{ArgGroup, Args};
use sprague::{Check, Counterexample, Hypothesis, Winner};

use crate::domain::Restricted;
use crate::session::{Outcome, Session, printable};
use crate::solve::basis_line;
use crate::words::{GeneralText, LawText};

/// So many options are listed in any case.
const FIRST_OPTIONS: usize = 12;

#[derive(Args)]
#[command(group(ArgGroup::new("claim").required(true)))]
#[command(after_help = "Examples:
  sprague check 'dawson(n)' --loses 'n % 4 == 0'
  sprague check -r my.game 'half(n)' --loses 'popcount(n + 1) == 1'
  sprague check 'nim(a, b)' --where 'a < b' --loses false
  sprague check -r my.game 'half(n)' --value 'n / 2' --upto 1000")]
pub struct Options {
    #[command(flatten)]
    subject: Restricted,
    /// An expression for the value
    #[arg(long, group = "claim", value_name = "EXPR", allow_hyphen_values = true)]
    value: Option<String>,
    /// A condition that holds at exactly the lost positions
    #[arg(long, group = "claim", value_name = "COND", allow_hyphen_values = true)]
    loses: Option<String>,
    /// Unless a proof settles it, test each axis from 0 to N [default: as far as a few seconds go]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    upto: Option<String>,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let mut solver = session.solver()?;
    let domain = options.subject.domain(&solver)?;
    let mut hypothesis = match &options.value {
        Some(expression) => Hypothesis::value(expression),
        None => Hypothesis::loses(options.loses.as_deref().unwrap_or_default()),
    };
    if let Some(last) = &options.upto {
        hypothesis = hypothesis.upto(solver.number(last)?);
    }
    session.warn_about(&solver, options.subject.position());
    let check = session.watch(|| solver.check_on(&domain, &hypothesis))?;
    session.record_verdict(check.holds);
    match &check.failure {
        _ if session.common.json => session.print_json(&check)?,
        Some(failure) => print_refuted(&check, failure, &mut session.out)?,
        None => print_unrefuted(&check, &mut session.out)?,
    }
    Ok(())
}

fn print_unrefuted(check: &Check, out: &mut impl Write) -> io::Result<()> {
    match &check.searched {
        Some(range) => writeln!(out, "{}", LawText::Unrefuted { range: &printable(range) })?,
        None => writeln!(out, "{}", LawText::Holds)?,
    }
    writeln!(out, "{}", basis_line(check.basis, &check.reason))?;
    if check.timed_out {
        writeln!(out, "{}", GeneralText::CutShort)?;
    }
    Ok(())
}

fn print_refuted(check: &Check, failure: &Counterexample, out: &mut impl Write) -> io::Result<()> {
    let Counterexample { position, claimed, value, options, .. } = failure;
    let truth = &match (claimed.as_str(), value) {
        ("true", _) if failure.winner == Some(Winner::Draw) => LawText::LostButDrawn,
        ("true", _) => LawText::LostButWon,
        ("false", _) => LawText::WonButLost,
        (_, Some(value)) => LawText::OtherValue { claimed, value },
        (_, None) if failure.winner.is_some() => LawText::InfiniteValue { claimed },
        (_, None) => LawText::NotTheMex { claimed },
    };
    writeln!(out, "{}", LawText::Fails { position: &printable(position), truth })?;
    if !options.is_empty() {
        let has_witness = options.len() > FIRST_OPTIONS;
        writeln!(out, "{}", if has_witness { LawText::FirstOptionsAndWitness } else { LawText::FirstOptions })?;
    }
    for (option, value) in options {
        let text = &value.as_ref().map_or(LawText::NotKnownLost, |value| LawText::OptionValue { value });
        writeln!(out, "  {}", GeneralText::Titled { title: &printable(option), text })?;
    }
    writeln!(out, "{}", basis_line(check.basis, &check.reason))
}
