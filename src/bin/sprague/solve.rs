//! `sprague solve`.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use serde_json::json;
use sprague::{Answer, Error, ErrorKind, Integer, Position, Solver, Winner};

use crate::arguments::Solve;
use crate::session::{Failure, Outcome, Session, printable, remark};

/// Of many positions, only the first few are looked at for warnings about the rules.
const WARNED_POSITIONS: usize = 8;

pub fn run(options: &Solve, session: &mut Session) -> Outcome {
    let mut solver = session.solver_saving(&options.saving)?.with_listed_moves(options.listing.moves);
    let played = |position: Position| if options.misere { position.misere() } else { position };
    if options.position.is_empty() && io::stdin().is_terminal() {
        return Err(Error::input("give a position, as in `sprague solve nim 3 4 5`, or pipe in one a line").into());
    }
    if options.position.is_empty() || options.position == ["-"] {
        let source = session.read(Path::new("-"))?;
        return many(Position::lines(&source).map(played), &mut solver, session);
    }
    let position = played(options.position.join(" ").as_str().into());
    session.warn_about(&solver, position.clone());
    let answer = session.watch(|| solver.solve(position))?;
    session.conclude(&solver, &[]);
    print(&answer, session)
}

/// Prints one line for each position, also for one that fails, so that the lines stay in step.
fn many(positions: impl Iterator<Item = Position>, solver: &mut Solver, session: &mut Session) -> Outcome {
    let (mut status, mut warned) = (0, HashSet::new());
    for (index, position) in positions.enumerate() {
        if index < WARNED_POSITIONS {
            let warnings = solver.warnings(position.clone()).into_iter().map(|warning| warning.to_string());
            warnings.filter(|warning| warned.insert(warning.clone())).for_each(remark);
        }
        match session.watch(|| solver.solve(position)) {
            Ok(answer) if session.common.json => session.print_json(&answer)?,
            Ok(answer) => writeln!(session.out, "{}", one_line(&answer))?,
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error.into()),
            Err(error) => {
                match session.common.json {
                    true => session.print_json(&json!({ "error": error.message() }))?,
                    false => writeln!(session.out, "error")?,
                }
                let own = session.report(&error);
                status = if status == 0 { own } else { status.min(own) };
            }
        }
    }
    session.out.flush()?;
    if status == 0 { Ok(()) } else { Err(Failure::Reported(status)) }
}

fn one_line(answer: &Answer) -> String {
    let value = answer.value.as_ref().map_or(String::new(), |value| format!(", value {value}"));
    let first = answer.winning_moves.listed.first().map(|first| format!(": {} -> {}", first.from, first.to));
    format!("{}: {} wins{value} ({}){}", answer.position, answer.winner, answer.basis, first.unwrap_or_default())
}

pub fn print(answer: &Answer, session: &mut Session) -> Outcome {
    session.explain(&answer.reasons);
    if session.common.json {
        return session.print_json(answer);
    }
    let out = &mut session.out;
    let play = if answer.misere { " in misère play" } else { "" };
    writeln!(out, "{}{play}: the {} player wins.", printable(&answer.position), answer.winner)?;
    match &answer.value {
        Some(value) => writeln!(out, "Value: {value}")?,
        None if answer.misere => {}
        None => writeln!(out, "Value: not 0, but not known")?,
    }
    if answer.winner == Winner::First {
        print_moves(answer, out)?;
    }
    Ok(print_basis(answer.basis, &answer.reasons, out)?)
}

fn print_moves(answer: &Answer, out: &mut impl Write) -> io::Result<()> {
    let (count, listed) = (&answer.winning_moves.count, &answer.winning_moves.listed);
    match count {
        Some(count) if count.is_zero() => writeln!(out, "There is no move to make, which wins.")?,
        Some(count) if *count > Integer::from(listed.len()) && !listed.is_empty() => {
            writeln!(out, "Winning moves: {count}, among them")?;
        }
        Some(count) => writeln!(out, "Winning moves: {count}")?,
        None if listed.is_empty() => writeln!(out, "Winning moves: not known")?,
        None => writeln!(out, "Winning moves: not counted, among them")?,
    }
    for step in listed {
        let label = step.label.as_ref().map_or(String::new(), |label| format!("  ({label})"));
        writeln!(out, "  {}", printable(&format!("{} -> {}{label}", step.from, step.to)))?;
    }
    Ok(())
}

pub fn print_basis(basis: sprague::Basis, reasons: &[String], out: &mut impl Write) -> io::Result<()> {
    match reasons {
        [] => writeln!(out, "Basis: {basis}"),
        [reason] => writeln!(out, "Basis: {basis}; {}", printable(reason)),
        _ => writeln!(
            out,
            "Basis: {basis}\n  {}",
            reasons.iter().map(|reason| printable(reason)).collect::<Vec<_>>().join("\n  ")
        ),
    }
}
