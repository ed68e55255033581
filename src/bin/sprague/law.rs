//! `sprague law`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde::Serialize;
use sprague::{AutomatonFormat, Error, Language, Law, Laws, Problem, Solver};

use crate::arguments::Saving;
use crate::domain::Restricted;
use crate::session::{Failure, Outcome, Session, indented, note, printable, remark, unless_closed, warn};
use crate::solve::basis_line;
use crate::words::{GeneralText, LawText, ProblemText};
use crate::{files, problem};

#[derive(Args)]
#[command(after_help = "Examples:
  sprague law 'kayles(n)'
  sprague law -r my.game 'half(n)' --export cpp
  sprague law -r my.game 'sum(half(x) for x in h)' --input 'T { n h[n] }' --export cpp
  sprague law 'fibonacci(n)' --range n=2..
  sprague law -r my.game 'take(n, m)' --explain
  sprague law 'wythoff(a, b)' --certificate wythoff.json
  sprague law 'octal(n, \"0.376\")' --timeout 60 --checkpoint 376.table")]
pub struct Options {
    #[command(flatten)]
    subject: Restricted,
    /// Print the law as a function, or as an automaton; with --input, as a whole program
    #[arg(long, value_enum, value_name = "FORMAT")]
    export: Option<Format>,
    /// Export the law of outcomes, even if there is one of values
    #[arg(long, requires = "export")]
    outcomes: bool,
    /// Write the rules, the proved laws and their measure to a file for `sprague verify`
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    certificate: Option<PathBuf>,
    /// Print the proof as a tutorial would, with the winning move
    #[arg(long, conflicts_with = "export")]
    explain: bool,
    /// Write the whole proof into the folder of the prover Walnut, as commands that must print TRUE
    #[arg(long, value_name = "FOLDER", conflicts_with = "input")]
    walnut: Option<PathBuf>,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    format: problem::Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    #[value(alias = "c++")]
    Cpp,
    Python,
    Rust,
    /// An automaton for Graphviz
    Dot,
    /// An automaton for the prover Walnut
    Walnut,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let mut solver = session.solver_saving(&options.saving)?;
    let domain = options.subject.domain(&solver)?;
    session.warn_about(&solver, options.subject.position());
    if let Some(problem) = options.format.problem(domain.clone()) {
        return export_program(&problem, options.export, &mut solver, session);
    }
    let laws = session.watch(|| solver.law_on(&domain))?;
    session.conclude(&solver, &[]);
    let explanation =
        best_proved(&laws).filter(|_| options.explain).map(|law| session.watch(|| law.explain())).transpose()?;
    unless_closed(match options.export {
        Some(format) => export(&laws, format, options.outcomes, session),
        None if session.common.json => session.print_json(&Explained { laws: &laws, explanation }),
        None => print(&laws, explanation, session),
    })?;
    options.walnut.as_deref().map_or(Ok(()), |folder| write_for_walnut(&laws, folder, session))?;
    options.certificate.as_deref().map_or(Ok(()), |path| certify(&laws, path, session))
}

fn export_program(problem: &Problem, format: Option<Format>, solver: &mut Solver, session: &mut Session) -> Outcome {
    let language = match format {
        Some(Format::Cpp) => Language::Cpp,
        Some(Format::Python) => Language::Python,
        Some(Format::Rust) => Language::Rust,
        _ => return Err(Error::input(LawText::NeedsLanguage).into()),
    };
    let program = session.watch(|| solver.program(problem, language))?;
    session.conclude(solver, &program.reasons);
    if session.common.json {
        return session.print_json(&program);
    }
    problem::admit_conjecture(&ProblemText::ProgramRests, program.basis, &program.reasons);
    program.warnings.iter().for_each(|warning| warn(printable(warning)));
    Ok(session.out.write_all(program.text.as_bytes())?)
}

#[derive(Serialize)]
struct Explained<'a> {
    #[serde(flatten)]
    laws: &'a Laws,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
}

/// The proved law that tells the most, or else a conjecture.
fn best_proved(laws: &Laws) -> Option<&Law> {
    laws.values.iter().chain(&laws.outcomes).min_by_key(|law| law.basis)
}

fn write_for_walnut(laws: &Laws, folder: &Path, session: &mut Session) -> Outcome {
    let Some(law) = best_proved(laws) else { return lacking(&LawText::NoProof, laws, session) };
    // The values may have a theorem where the outcomes have an induction.
    let of_outcomes = |error| laws.outcomes.as_ref().map_or(Err(error), Law::walnut_proof);
    for (path, text) in session.watch(|| law.walnut_proof().or_else(of_outcomes))? {
        let path = folder.join(path);
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        files::replace(&path, text.as_bytes())?;
    }
    note(LawText::HowToRunWalnut);
    Ok(())
}

fn print(laws: &Laws, explanation: Option<String>, session: &mut Session) -> Outcome {
    let out = &mut session.out;
    for (title, law) in [(&LawText::Values, &laws.values), (&LawText::Outcomes, &laws.outcomes)] {
        let Some(law) = law else {
            let searched = &laws.searched;
            let text =
                &if session.common.proved { LawText::NoProvedLaw { searched } } else { LawText::NoLaw { searched } };
            writeln!(out, "{}", GeneralText::Titled { title, text })?;
            continue;
        };
        writeln!(out, "{}", GeneralText::Titled { title, text: &indented(&law.statement) })?;
        if let Some(words) = law.words.as_ref().filter(|words| !law.statement.starts_with(*words)) {
            writeln!(out, "  {}", LawText::InWords { words: &printable(words) })?;
        }
        writeln!(out, "  {}", basis_line(law.basis, &law.reason))?;
        if let Some(also) = &law.also {
            writeln!(out, "  {}", LawText::Also { form: &indented(also) })?;
        }
    }
    if laws.values.is_none() && laws.outcomes.is_none() {
        let glimpses = laws.glimpse.iter().map(|glimpse| (printable(&glimpse.title), &glimpse.lines));
        for (title, lines) in
            glimpses.chain([(LawText::Tried.into(), &laws.tried)]).filter(|(_, lines)| !lines.is_empty())
        {
            writeln!(out, "{}", GeneralText::Heading { title: &title })?;
            lines.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        }
    }
    if let Some(explanation) = explanation {
        writeln!(out)?;
        explanation.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    }
    if laws.timed_out {
        writeln!(out, "{}", GeneralText::CutShort)?;
    }
    Ok(())
}

/// Says what is missing, and ends as past a limit of method.
fn lacking(what: &LawText, laws: &Laws, session: &mut Session) -> Outcome {
    unless_closed(session.out.flush().map_err(Failure::from))?;
    remark(GeneralText::Error { text: &LawText::Lacking { what, searched: &laws.searched } });
    Err(Failure::Reported(3))
}

fn export(laws: &Laws, format: Format, wants_outcomes: bool, session: &mut Session) -> Outcome {
    let written = |law: &Law| match format {
        Format::Cpp => law.export(Language::Cpp),
        Format::Python => law.export(Language::Python),
        Format::Rust => law.export(Language::Rust),
        Format::Dot => law.automaton(AutomatonFormat::Dot),
        Format::Walnut => law.automaton(AutomatonFormat::Walnut),
    };
    let Some(law) = laws.values.as_ref().filter(|_| !wants_outcomes).or(laws.outcomes.as_ref()) else {
        return lacking(&LawText::NoExport, laws, session);
    };
    let text = written(law)?;
    if !session.common.json {
        // A comment in the file would keep Walnut 6 from loading it.
        if matches!(format, Format::Walnut)
            && let Some(last) = law.scaled_track()?
        {
            note(LawText::ScaledTrack { track: &last.replace(" ** ", "^") });
        }
        if let (Format::Walnut, Some(domain)) = (format, &law.domain) {
            note(LawText::OnlyWhere { domain: &printable(domain) });
        }
        if laws.timed_out {
            remark(GeneralText::CutShort);
        }
        return Ok(session.out.write_all(text.as_bytes())?);
    }
    let mut json = serde_json::to_value(laws).map_err(std::io::Error::from)?;
    json["export"] = text.into();
    if matches!(format, Format::Dot | Format::Walnut) {
        json["tracks"] = law.tracks()?.into();
    }
    session.print_json(&json)
}

fn certify(laws: &Laws, path: &Path, session: &mut Session) -> Outcome {
    let Some(text) = laws.certificate() else {
        return lacking(&LawText::NoCertificate, laws, session);
    };
    Ok(files::replace(path, text.as_bytes())?)
}
