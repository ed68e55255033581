//! `--input` and the words of the answers, which make a position a problem for `judge`, `stress` and `law`.

use clap::Args;
use sprague::{Basis, Domain, Error, Judge, Problem, Solver};

use crate::arguments::played;
use crate::domain::Restrictions;
use crate::session::{note, printable, remark};
use crate::words::{self, ProblemText};

pub const HEADING: &str = "For a problem of your own";

#[derive(Args)]
pub struct Format {
    /// The layout of the input, such as 'T { n h[n] }'; the position is in its names
    #[arg(long, value_name = "LAYOUT", help_heading = HEADING)]
    pub input: Option<String>,
    /// What is printed if the first player wins
    #[arg(long, value_name = "WORD", default_value = "first", requires = "input", allow_hyphen_values = true)]
    #[arg(help_heading = HEADING)]
    first: String,
    /// What is printed if the second player wins
    #[arg(long, value_name = "WORD", default_value = "second", requires = "input", allow_hyphen_values = true)]
    #[arg(help_heading = HEADING)]
    second: String,
    /// What is printed for a draw
    #[arg(long, value_name = "WORD", default_value = "draw", requires = "input", allow_hyphen_values = true)]
    #[arg(help_heading = HEADING)]
    draw: String,
}

/// A built-in problem by its name, or one of the user's own.
#[derive(Args)]
pub struct Chosen {
    /// A built-in problem, or with --input a position such as 'sum(g(x) for x in h)'
    #[arg(value_name = "NAME|POSITION")]
    pub name: String,
    /// The player who cannot move wins
    #[arg(long, requires = "input")]
    misere: bool,
    #[command(flatten)]
    restrictions: Restrictions,
    #[command(flatten)]
    format: Format,
}

impl Format {
    /// `None` without a layout.
    pub fn problem(&self, domain: Domain) -> Option<Problem> {
        let problem = Problem::new(domain, self.input.as_ref()?);
        Some(problem.with_words(&self.first, &self.second).with_word_for_draws(&self.draw))
    }
}

impl Chosen {
    /// `None` without a layout.
    pub fn own(&self, solver: &Solver) -> sprague::Result<Option<Problem>> {
        Ok(self.format.problem(self.restrictions.on(played(&self.name, self.misere), solver)?))
    }

    pub fn built_in(&self) -> sprague::Result<&'static Judge> {
        if !self.restrictions.is_empty() {
            return Err(Error::input(ProblemText::OwnLimits));
        }
        Judge::named(&self.name).map_err(|_| {
            let names: Vec<&str> = Judge::all().map(Judge::name).collect();
            Error::input(ProblemText::Unknown { name: &printable(&self.name), known: &words::listed(&names) })
        })
    }
}

/// The names of the built-in problems, for the help.
pub fn built_in_help(examples: &str) -> String {
    let lines: String = Judge::all().map(|judge| format!("  {:12} {}\n", judge.name(), judge.game())).collect();
    format!("Built-in problems:\n{lines}\nExamples:\n{examples}")
}

/// The answers themselves cannot say so.
pub fn admit_conjecture(what: &ProblemText, basis: Basis, reasons: &[String]) {
    if basis == Basis::Conjectured {
        note(if reasons.len() > 1 {
            ProblemText::OnConjectureAndMore { what }
        } else {
            ProblemText::OnConjecture { what }
        });
        reasons.iter().for_each(|reason| remark(format!("  {}", printable(reason))));
    }
}
