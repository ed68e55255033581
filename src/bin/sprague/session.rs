//! One run of the program: its limits, its input and output, and how it ends.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use serde::Serialize;
use sprague::{Budget, Error, ErrorKind, Position, Rules, Solver, Source};

use crate::arguments::{Common, Saving};
use crate::terminal::{self, Gauge, Paint};
use crate::words::{self, GeneralText};

pub enum Failure {
    Solver(Error),
    Output(io::Error),
    /// The message has been printed; this is the exit status.
    Reported(u8),
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::Solver(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure::Output(error)
    }
}

pub struct Session {
    pub common: Common,
    pub budget: Budget,
    pub out: terminal::Screen,
    gauge: Gauge,
    /// The exit status that the answers so far have earned, whether or not anyone reads them.
    status: u8,
}

impl Session {
    pub fn new(common: Common) -> Session {
        let budget = common.budget();
        if common.verbose {
            crate::choices::show();
        }
        terminal::stop_on_interrupt(budget.clone());
        Session { gauge: Gauge::new(&budget), status: 0, common, budget, out: terminal::screen() }
    }

    pub fn rule_files(&self) -> Outcome<Vec<Source>> {
        self.common.rules.iter().map(|path| self.read(path)).collect()
    }

    pub fn solver(&self) -> Outcome<Solver> {
        Ok(Solver::new(Rules::load(&self.rule_files()?, &self.budget)?)
            .with_budget(self.budget.clone())
            .with_proofs_only(self.common.proved))
    }

    pub fn solver_saving(&self, saving: &Saving) -> Outcome<Solver> {
        Ok(saving.checkpoint.iter().try_fold(self.solver()?, Solver::with_checkpoint)?)
    }

    /// Reads a file, or standard input for `-`.
    pub fn read(&self, path: &Path) -> Outcome<Source> {
        if path != Path::new("-") {
            return Ok(Source::read(path, &self.budget)?);
        }
        let input = io::stdin().lock();
        if input.is_terminal() {
            remark(if cfg!(windows) { GeneralText::KeyboardOnWindows } else { GeneralText::KeyboardOnUnix });
        }
        Ok(Source::from_reader(&GeneralText::StandardInput.to_string(), input, &self.budget)?)
    }

    /// Shows progress while `work` runs, if that is long and standard error is a terminal.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        self.gauge.show_during(work)
    }

    pub fn paint(&self) -> Paint {
        Paint::new(self.common.color)
    }

    pub fn warn_about(&self, solver: &Solver, position: Position) {
        solver.warnings(position).iter().for_each(remark);
    }

    pub fn explain(&self, reasons: &[String]) {
        reasons.iter().filter(|_| self.common.verbose).for_each(|reason| remark(GeneralText::Method { reason }));
    }

    /// What there is to say on standard error once a question is answered.
    pub fn conclude(&self, solver: &Solver, reasons: &[String]) {
        self.explain(reasons);
        if solver.has_idle_checkpoint() {
            warn(GeneralText::IdleCheckpoint);
        }
    }

    pub fn print_json(&mut self, value: &impl Serialize) -> Outcome {
        serde_json::to_writer(&mut self.out, value).map_err(io::Error::from)?;
        Ok(writeln!(self.out)?)
    }

    /// Call this before printing the verdict, so that a closed pipe cannot change the exit status.
    pub fn record_verdict(&mut self, holds: bool) {
        if !holds {
            self.record_status(1);
        }
    }

    /// Of several failures, the lowest status counts: bad input comes before a limit.
    fn record_status(&mut self, status: u8) {
        self.status = if self.status == 0 { status } else { self.status.min(status) };
    }

    /// Prints an error that the command goes on from, and records its exit status.
    pub fn report(&mut self, error: &Error) {
        let status = self.print_error(error);
        self.record_status(status);
    }

    /// Returns its exit status.
    fn print_error(&mut self, error: &Error) -> u8 {
        // The error is worth printing even if the results before it cannot be.
        let _ = self.out.flush();
        let error = spoken(error);
        let status = match error.kind() {
            ErrorKind::Input => 2,
            ErrorKind::Cancelled => terminal::INTERRUPTED,
            _ => 3,
        };
        remark(if status == terminal::INTERRUPTED { error.message().to_owned() } else { error.to_string() });
        status
    }

    /// The exit status.
    pub fn finish(mut self, outcome: Outcome) -> u8 {
        match unless_closed(outcome.and_then(|()| Ok(self.out.flush()?))) {
            Ok(()) => self.status,
            Err(Failure::Reported(status)) => status,
            Err(Failure::Solver(error)) => self.print_error(&error),
            Err(Failure::Output(error)) => {
                let cause = &GeneralText::of_system(&error);
                remark(GeneralText::Error { text: &GeneralText::UnwritableOutput { cause } });
                3
            }
        }
    }
}

/// A closed pipe is no failure: whoever closed it has read all that they wanted.
pub fn unless_closed(printed: Outcome) -> Outcome {
    match printed {
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn remark(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(text: impl Display) {
    remark(GeneralText::Warning { text: &text });
}

pub fn note(text: impl Display) {
    remark(GeneralText::Note { text: &text });
}

/// An error in the language of this run.
pub fn spoken(error: &Error) -> Error {
    error.clone().in_tongue(words::tongue())
}

/// A text of several lines, with all but the first set in.
pub fn indented(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n    ")
}

/// A user's text with its control characters spelled out, so that it cannot drive a terminal.
pub fn printable(text: &str) -> String {
    text.chars().flat_map(|c| if c.is_control() { c.escape_default().collect() } else { vec![c] }).collect()
}
