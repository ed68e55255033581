//! The `sprague` command: arguments in, text out. Every answer comes from the library's public API.

mod arguments;
mod blocks;
mod check;
mod choices;
mod count;
mod domain;
mod explain;
mod files;
mod games;
mod graph;
mod grid;
mod help;
mod judge;
mod language;
mod law;
mod play;
mod problem;
mod quotient;
mod serve;
mod session;
mod shell;
mod solve;
mod stress;
mod survey;
mod table;
mod terminal;
mod verify;
mod words;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::arguments::{Arguments, Command};
use crate::session::{Outcome, Session};

/// Windows gives the main thread 1 MiB, so every question would have to make a stack of its own.
const LEAST_STACK: usize = 6 << 20;

fn main() -> ExitCode {
    stacker::maybe_grow(LEAST_STACK, 2 * LEAST_STACK, obey_command_line)
}

fn obey_command_line() -> ExitCode {
    let line = shell::arguments();
    let Arguments { command, common } = Arguments::try_parse_from(&line).unwrap_or_else(|stop| help::exit(stop, line));
    words::speak(language::choose(common.lang, common.json));
    let mut session = Session::new(common);
    let outcome = run(&command, &mut session);
    ExitCode::from(session.finish(outcome))
}

fn run(command: &Command, session: &mut Session) -> Outcome {
    match command {
        Command::Solve(options) => solve::run(options, session),
        Command::Table(options) => table::run(options, session),
        Command::Law(options) => law::run(options, session),
        Command::Check(options) => check::run(options, session),
        Command::Verify(options) => verify::run(options, session),
        Command::Quotient(options) => quotient::run(options, session),
        Command::Count(options) => count::run(options, session),
        Command::Survey(options) => survey::run(options, session),
        Command::Graph(options) => graph::run(options, session),
        Command::Judge(options) => judge::run(options, session),
        Command::Stress(options) => stress::run(options, session),
        Command::Explain(options) => explain::run(options, session),
        Command::Play(options) => play::run(options, session),
        Command::Serve(options) => serve::run(options, session),
        Command::Games { name } => games::run(name.as_deref(), session),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "sprague", &mut script);
            Ok(session.out.write_all(&script)?)
        }
    }
}
