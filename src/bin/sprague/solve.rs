//! `sprague solve`.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::Args;
use serde_json::json;
use sprague::{Answer, Basis, Error, ErrorKind, Integer, Position, Solver, Winner, WinningMoves};

use crate::arguments::{Play, Saving, title};
use crate::blocks;
use crate::session::{Failure, Outcome, Session, printable, remark, spoken};
use crate::words::{self, AnswerText, GeneralText};

/// Of many positions, only the first few are looked at for warnings about the rules.
const WARNED_POSITIONS: usize = 8;

/// A line of a batch shows a position of up to so many bytes whole, and of a longer one so many.
const LONGEST_IN_A_LINE: usize = 1000;
const EXCERPT: usize = 80;

#[derive(Args)]
pub struct Options {
    /// A position or a sum. Without it, positions are read from standard input, one a line
    #[arg(allow_negative_numbers = true)]
    position: Vec<String>,
    #[command(flatten)]
    play: Play,
    /// Show the working: binary columns, Zeckendorf terms, the options and their mex
    #[arg(long, requires = "position")]
    explain: bool,
    /// Print the graph of all positions that play can reach, for Graphviz
    #[arg(long, requires = "position", conflicts_with_all = ["explain", "json"])]
    dot: bool,
    #[command(flatten)]
    saving: Saving,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let mut solver = session
        .solver_saving(&options.saving)?
        .with_listed_moves(options.play.moves)
        .with_move_counts(false)
        .with_lengths(options.play.length);
    let played = |position: Position| options.play.of(position);
    if options.position.is_empty() && io::stdin().is_terminal() {
        return Err(Error::input(AnswerText::NoPosition).into());
    }
    if options.position.is_empty() || options.position == ["-"] {
        if options.explain || options.dot {
            return Err(Error::input(AnswerText::OnlyOnePosition).into());
        }
        let source = session.read(Path::new("-"))?;
        return many(Position::lines(&source).map(played), &mut solver, session);
    }
    let position = played(options.position.join(" ").as_str().into());
    session.warn_about(&solver, position.clone());
    if options.dot {
        let graph = session.watch(|| solver.dot(position))?;
        return Ok(session.out.write_all(graph.as_bytes())?);
    }
    let answer = session.watch(|| solver.solve(position))?;
    session.conclude(&solver, &[]);
    if !options.explain {
        return print(&answer, session);
    }
    let working = session.watch(|| solver.working(&answer, words::tongue()))?;
    if session.common.json {
        let mut json = json!(answer);
        json["working"] = json!(working);
        return session.print_json(&json);
    }
    print(&answer, session)?;
    writeln!(session.out)?;
    Ok(blocks::print(&working, session.paint(), &mut session.out)?)
}

/// Prints one line for each position, also for one that fails, so that the lines stay in step.
fn many(positions: impl Iterator<Item = Position>, solver: &mut Solver, session: &mut Session) -> Outcome {
    let mut warned = HashSet::new();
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
                let printed = if session.common.json {
                    session.print_json(&json!({ "error": spoken(&error).message() }))
                } else {
                    writeln!(session.out, "{}", AnswerText::FailedLine).map_err(Failure::from)
                };
                session.report(&error);
                printed?;
            }
        }
    }
    Ok(())
}

fn one_line(answer: &Answer) -> String {
    let verdict = match answer.winner {
        Winner::First => &AnswerText::FirstWins,
        Winner::Second => &AnswerText::SecondWins,
        _ => &AnswerText::Drawn,
    };
    let symbol = answer.symbol();
    let verdict = &symbol.as_ref().map_or(*verdict, |value| AnswerText::WithValue { verdict, value });
    let moves = answer.drawing_moves.as_ref().unwrap_or(&answer.winning_moves).listed.iter();
    let steps: Vec<String> = moves
        .take(if answer.every { usize::MAX } else { 1 })
        .map(|step| around_change(&step.from, &step.to).join(" -> "))
        .collect();
    let (position, basis) = (&excerpt(&answer.position, 0), &GeneralText::of_basis(answer.basis));
    let line = AnswerText::Line { position, verdict, basis };
    if steps.is_empty() {
        line.into()
    } else {
        GeneralText::Titled { title: &line, text: &words::listed(&steps) }.into()
    }
}

/// A long text is cut down to a stretch from `start` on.
fn excerpt(text: &str, start: usize) -> String {
    if text.len() <= LONGEST_IN_A_LINE {
        return text.to_owned();
    }
    let [start, end] = [start, start + EXCERPT].map(|at| text.floor_char_boundary(at));
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    format!("{}{}{}", dots(start > 0), &text[start..end], dots(end < text.len()))
}

/// Both ends of a move, around the first place where they differ.
fn around_change(from: &str, to: &str) -> [String; 2] {
    let same = from.bytes().zip(to.bytes()).take_while(|(a, b)| a == b).count();
    [from, to].map(|text| excerpt(text, same.saturating_sub(EXCERPT / 2)))
}

pub fn print(answer: &Answer, session: &mut Session) -> Outcome {
    session.explain(&answer.reasons);
    if session.common.json {
        return session.print_json(answer);
    }
    let out = &mut session.out;
    let position = &title(&printable(&answer.position), answer.misere);
    let position = &if answer.every { AnswerText::InEveryPart { position }.into() } else { position.clone() };
    let verdict = match answer.winner {
        Winner::First => AnswerText::FirstPlayerWins { position },
        Winner::Second => AnswerText::SecondPlayerWins { position },
        _ => AnswerText::NobodyWins { position },
    };
    writeln!(out, "{verdict}")?;
    match answer.symbol() {
        Some(value) => writeln!(out, "{}", AnswerText::Value { value: &value })?,
        None if answer.misere || answer.every || answer.instant || answer.winner == Winner::Second => {}
        None => writeln!(out, "{}", AnswerText::UnknownValue)?,
    }
    if let Some(turns) = &answer.length {
        writeln!(out, "{}", if *turns == 1 { AnswerText::LastsOneTurn } else { AnswerText::Lasts { turns } })?;
    }
    match &answer.drawing_moves {
        Some(moves) => print_moves(&AnswerText::DrawingMoves, moves, out)?,
        None if answer.winner == Winner::Second => {}
        None if answer.every && answer.winning_moves.count.is_none() => {
            writeln!(out, "{}", AnswerText::WinningTurn).and_then(|()| print_steps(&answer.winning_moves, out))?;
        }
        None => print_moves(&AnswerText::WinningMoves, &answer.winning_moves, out)?,
    }
    Ok(print_basis(answer.basis, &answer.reasons, out)?)
}

fn print_moves(title: &AnswerText, moves: &WinningMoves, out: &mut impl Write) -> io::Result<()> {
    let listed = &moves.listed;
    let heading = match &moves.count {
        Some(count) if count.is_zero() => AnswerText::NoMoveWins,
        Some(count) if *count > Integer::from(listed.len()) && !listed.is_empty() => {
            AnswerText::SomeMoves { title, count }
        }
        Some(count) => AnswerText::AllMoves { title, count },
        None if listed.is_empty() => AnswerText::UnknownMoves { title },
        None => AnswerText::UncountedMoves { title },
    };
    writeln!(out, "{heading}")?;
    print_steps(moves, out)
}

fn print_steps(moves: &WinningMoves, out: &mut impl Write) -> io::Result<()> {
    for step in &moves.listed {
        let notes = step.label.clone().into_iter().chain(step.instant.then(|| AnswerText::WinsAtOnce.into()));
        let notes: String = notes.map(|note| GeneralText::Aside { text: &note }.to_string()).collect();
        writeln!(out, "  {}", printable(&format!("{} -> {}{notes}", step.from, step.to)))?;
    }
    Ok(())
}

pub fn basis_line(basis: Basis, reason: &str) -> String {
    GeneralText::BasisWithReason { basis: &GeneralText::of_basis(basis), reason: &printable(reason) }.into()
}

pub fn print_basis(basis: Basis, reasons: &[String], out: &mut impl Write) -> io::Result<()> {
    if let [reason] = reasons {
        return writeln!(out, "{}", basis_line(basis, reason));
    }
    writeln!(out, "{}", GeneralText::Basis { basis: &GeneralText::of_basis(basis) })?;
    reasons.iter().try_for_each(|reason| writeln!(out, "  {}", printable(reason)))
}
