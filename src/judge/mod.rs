//! Contest problems, built in or your own: answering their input, testing a program on them, and writing one.

mod formats;
mod input;
mod layout;
mod problem;
mod program;
mod questions;
mod stress;

pub use self::problem::{Judgement, Problem};
pub use self::program::Submission;
pub use self::stress::{Ending, Failure, Reply, Stress};

use self::input::Input;
use crate::base::message::JudgeText;
use crate::base::{Budget, Error, Phrase, Result, Source, Tongue, Winner};
use crate::{Position, Solver};

/// A problem of an online judge: how its input is read, and the words of its output.
///
/// ```
/// use sprague::{Budget, Judge, Source};
///
/// let input = Source::new("input", "2\n3\n1 2 3\n2\n4 5\n");
/// let mut output = String::new();
/// Judge::named("luogu-p2197")?.answer(&input, &mut output, &Budget::default())?;
/// assert_eq!(output, "No\nYes\n");
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Debug)]
pub struct Judge {
    name: &'static str,
    game: Phrase,
    cases: Cases,
    words: Words,
    reader: Reader,
}

#[derive(Debug, PartialEq)]
enum Cases {
    One,
    /// Their number comes first.
    Counted,
    /// Until the input ends, or a case says that it is the end.
    Open,
}

/// What is printed for a position that the first player has won or lost.
#[derive(Clone, Copy, Debug)]
struct Words {
    won: &'static str,
    lost: &'static str,
}

#[derive(Debug)]
enum Reader {
    /// Reads one case as a position; `None` ends the input.
    Position(fn(&mut Input) -> Result<Option<Position>>),
    /// Reads and answers one case.
    Own(fn(&mut Run, Words) -> Result<Next>),
}

/// What may follow a case.
#[derive(PartialEq)]
enum Next {
    Case,
    End,
}

/// The work on one input.
struct Run<'a> {
    input: Input<'a>,
    solver: Solver,
    budget: &'a Budget,
    output: &'a mut String,
}

impl Judge {
    /// The problems that are built in.
    pub fn all() -> impl Iterator<Item = &'static Judge> {
        formats::JUDGES.iter()
    }

    /// The problem of this name, in any letter case.
    pub fn named(name: &str) -> Result<&'static Judge> {
        let judge = Judge::all().find(|judge| judge.name.eq_ignore_ascii_case(name));
        judge.ok_or_else(|| Error::invalid(JudgeText::UnknownJudge { name: name.to_owned() }))
    }

    /// The site and the problem's number, such as `poj-1067`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// Its game, in a few words.
    pub fn game(&self) -> &str {
        self.game_in(Tongue::English)
    }

    /// The same in a language.
    pub fn game_in(&self, tongue: Tongue) -> &str {
        self.game.said(tongue)
    }

    /// Adds the answer of each case to `output`, which keeps the earlier ones if a case fails.
    pub fn answer(&self, input: &Source, output: &mut String, budget: &Budget) -> Result<()> {
        let solver = Solver::default().with_budget(budget.clone()).with_listed_moves(1);
        let mut run = Run { input: Input::new(input), solver, budget, output };
        let count = match self.cases {
            Cases::One => 1,
            Cases::Counted => run.input.count(&JudgeText::CaseCount)?,
            Cases::Open => usize::MAX,
        };
        for _ in 0..count {
            if self.cases == Cases::Open && run.input.is_at_end() {
                break;
            }
            if self.answer_case(&mut run)? == Next::End {
                break;
            }
        }
        run.input.finish()
    }

    fn answer_case(&self, run: &mut Run) -> Result<Next> {
        match self.reader {
            Reader::Own(answer) => answer(run, self.words),
            Reader::Position(read) => {
                let Some(position) = read(&mut run.input)? else { return Ok(Next::End) };
                let winner = run.solver.winner(position)?;
                run.line(self.words.of(winner));
                Ok(Next::Case)
            }
        }
    }
}

impl Words {
    fn of(self, winner: Winner) -> &'static str {
        if winner == Winner::First { self.won } else { self.lost }
    }
}

impl Run<'_> {
    fn line(&mut self, text: &str) {
        self.output.extend([text, "\n"]);
    }
}
