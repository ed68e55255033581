//! `sprague quotient`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use sprague::{Classified, Position, Quotient};

use crate::files;
use crate::session::{Outcome, Session, printable, unless_closed};
use crate::solve::basis_line;
use crate::words::{self, GeneralText, QuotientText, flush_right};

const LINE_WIDTH: usize = 120;
/// A period that is no longer gets a row to itself, so that each column is one residue.
const LONGEST_ROW: usize = 16;
const USUAL_ROW: usize = 10;
/// Of more, only the JSON has all.
const MOST_HEAPS: usize = 400;
const MOST_POSITIONS: usize = 60;
const MOST_WORDS: usize = 400;

#[derive(Args)]
#[command(after_help = "Examples:
  sprague quotient 'kayles(n)'
  sprague quotient 'octal(n, \"0.07\")' --upto 33
  sprague quotient -r my.game 'g(n)' --certificate g.json
  sprague quotient 'cram(3, 4)'

A quotient may be infinite. At a limit the last partial one is printed, and the exit status is 3.")]
pub struct Options {
    /// A position with one free variable, or one with none for all that play reaches from it
    #[arg(required = true)]
    position: Vec<String>,
    /// Only the heaps up to N
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    upto: Option<String>,
    /// Write the rules and the quotient to a file for `sprague verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// A quotient is always of misère play
    #[arg(long, hide = true)]
    misere: bool,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let (mut solver, position) = (session.solver()?, Position::from(&*options.position.join(" ")));
    let last = options.upto.as_ref().map(|last| solver.number(last)).transpose()?;
    session.warn_about(&solver, position.clone());
    let quotient = session.watch(|| solver.quotient(position, last))?;
    unless_closed(if session.common.json {
        session.print_json(&quotient)
    } else {
        print(&quotient, &mut session.out).map_err(Into::into)
    })?;
    quotient.limit.iter().for_each(|limit| session.report(limit));
    Ok(options.certificate.iter().try_for_each(|path| files::replace(path, quotient.certificate().as_bytes()))?)
}

fn print(quotient: &Quotient, out: &mut impl Write) -> io::Result<()> {
    let Quotient { order, lost, generators, relations, p_portion, elements, .. } = quotient;
    let (position, axis) = (&printable(&quotient.position), quotient.axis.as_deref().map(printable));
    match (&axis, &quotient.upto) {
        (Some(axis), Some(last)) => writeln!(out, "{}", QuotientText::Partial { position, axis, last })?,
        _ => writeln!(out, "{}", QuotientText::Whole { position })?,
    }
    writeln!(out, "{}", QuotientText::Order { order, lost })?;
    print_words(&QuotientText::Generators, generators, out)?;
    for (letter, position) in generators.iter().zip(&quotient.generated_by) {
        if !elements.iter().any(|own| own.element == *letter) {
            writeln!(out, "  {}", QuotientText::GeneratedBy { letter, position: &printable(position) })?;
        }
    }
    print_words(&QuotientText::Relations, relations, out)?;
    print_words(&QuotientText::LostElements, p_portion, out)?;
    let repeat = quotient.period.as_ref().zip(quotient.preperiod.as_ref());
    match repeat {
        Some((period, start)) => writeln!(out, "{}", QuotientText::PeriodicElements { period, start })?,
        None => writeln!(out, "{}", QuotientText::Elements)?,
    }
    let period = repeat.and_then(|(period, _)| usize::try_from(period.to_u64()?).ok());
    let shown = &elements[..elements.len().min(if axis.is_some() { MOST_HEAPS } else { MOST_POSITIONS })];
    match axis {
        Some(axis) => print_heaps(&axis, shown, period, out)?,
        None => print_positions(shown, out)?,
    }
    if shown.len() < elements.len() {
        writeln!(out, "  {}", QuotientText::More { count: &(elements.len() - shown.len()) })?;
    }
    writeln!(out, "{}", QuotientText::HowToUse)?;
    writeln!(out, "{}", basis_line(quotient.basis, &quotient.reason))
}

/// With its exponents raised, as in `ab²`.
fn raised(word: &str) -> String {
    let mut pieces = word.split('^');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = piece[..piece.len() - rest.len()].bytes();
        text.extend(digits.filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'))));
        text.push_str(rest);
    }
    text
}

fn print_words(title: &QuotientText, words: &[String], out: &mut impl Write) -> io::Result<()> {
    let mut shown: Vec<String> = words.iter().take(MOST_WORDS).map(|word| raised(word).replace(' ', "")).collect();
    shown.extend((words.len() > MOST_WORDS).then(|| QuotientText::More { count: &(words.len() - MOST_WORDS) }.into()));
    let text = &if shown.is_empty() { GeneralText::Nothing.into() } else { shown.join(", ") };
    let text = GeneralText::Titled { title, text }.to_string();
    let layout =
        textwrap::Options::new(LINE_WIDTH).subsequent_indent("  ").wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    writeln!(out, "{}", textwrap::fill(&text, layout))
}

fn print_heaps(axis: &str, heaps: &[Classified], period: Option<usize>, out: &mut impl Write) -> io::Result<()> {
    let length = period
        .filter(|&period| period <= LONGEST_ROW)
        .map_or(USUAL_ROW, |period| USUAL_ROW.max(period) / period * period);
    let mut rows =
        vec![[axis.to_owned()].into_iter().chain((0..length).map(|column| format!("+{column}"))).collect::<Vec<_>>()];
    for (heap, own) in heaps.iter().filter_map(|own| Some((own.heap?, own))) {
        let label = (heap / length * length).to_string();
        if rows.len() == 1 || rows[rows.len() - 1][0] != label {
            rows.push([label].into_iter().chain(vec![String::new(); length]).collect());
        }
        rows.last_mut().into_iter().for_each(|row| row[1 + heap % length] = raised(&own.element));
    }
    let width = |column: usize| rows.iter().map(|row| words::columns(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..=length).map(width).collect();
    rows.iter().try_for_each(|row| {
        let cells: Vec<String> = row.iter().zip(&widths).map(|(cell, &width)| flush_right(cell, width)).collect();
        writeln!(out, "  {} | {}", cells[0], cells[1..].join("  ").trim_end())
    })
}

fn print_positions(positions: &[Classified], out: &mut impl Write) -> io::Result<()> {
    let width = positions.iter().map(|own| raised(&own.element).chars().count()).max().unwrap_or(0);
    positions
        .iter()
        .try_for_each(|own| writeln!(out, "  {:width$}  {}", raised(&own.element), printable(&own.position)))
}
