//! A user's program against the solver, on random inputs that grow.

mod dice;
mod named;
mod own;
mod shrink;

use std::time::Duration;

use serde::Serialize;

use self::dice::Dice;
use self::named::NamedInputs;
use self::own::OwnInputs;
use self::shrink::Shrinker;
use super::problem::Checked;
use super::{Judge, Problem};
use crate::Solver;
use crate::base::message::JudgeText;
use crate::base::{Budget, Error, Message, Result, Voice};

/// A test of a program on random inputs. A failure is made as small as it can be.
///
/// ```
/// use sprague::{Ending, Problem, Reply, Solver, Stress};
///
/// let mut always_first = |_: &str, _| {
///     Ok(Reply { ending: Ending::Answered, output: "first".to_owned(), errors: String::new() })
/// };
/// let problem = Problem::new("bash(n, 3)", "n");
/// let failure = Stress::new(100, 0).on_problem(&problem, &mut Solver::default(), &mut always_first)?;
/// assert_eq!(failure.expect("it is wrong").input, "4\n");
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Stress {
    runs: usize,
    seed: u64,
}

/// What a program did with one input.
#[derive(Clone, Debug)]
pub struct Reply {
    /// How it ended.
    pub ending: Ending,
    /// Its standard output.
    pub output: String,
    /// Its standard error.
    pub errors: String,
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ending {
    /// As it should.
    Answered,
    /// With this exit status or exception. An input is shrunk only as far as that stays the same.
    Failed(String),
    /// It was stopped at this time limit.
    TooSlow(Duration),
}

/// An input on which a program fails.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong, in words.
    pub fault: String,
    /// The input.
    pub input: String,
    /// The right output.
    pub expected: String,
    /// The program's output.
    pub output: String,
    /// Its standard error.
    pub errors: String,
    #[serde(skip)]
    ending: Ending,
}

/// Runs the program on an input. It is also told the length of the right output, so that it need not keep far more.
type Program<'a> = &'a mut dyn FnMut(&str, usize) -> Result<Reply>;

/// An input with its right output.
struct Test {
    input: String,
    expected: String,
}

/// Where the inputs of a problem come from.
trait Inputs: Sized {
    /// One question.
    type Case: Clone + PartialEq;

    /// Empty if no valid one was found.
    fn draw(&mut self, dice: &mut Dice) -> Result<Vec<Self::Case>>;

    /// Those that solutions are known to get wrong.
    fn hard_cases(&self) -> Vec<Self::Case> {
        Vec::new()
    }

    /// Why no valid input was found.
    fn refusal(&mut self) -> Error {
        Error::invalid(JudgeText::NoValidInput)
    }

    /// `None` unless the cases are valid.
    fn test_of(&mut self, cases: &[Self::Case]) -> Result<Option<Test>>;

    /// How many numbers it is written with.
    fn size(case: &Self::Case) -> usize;

    /// One round of changes that make a case smaller.
    fn shrink(shrinker: &mut Shrinker<Self>, case: usize) -> Result<()>;
}

impl Stress {
    /// So many inputs are tried. Another seed gives other inputs.
    pub fn new(runs: usize, seed: u64) -> Stress {
        Stress { runs, seed }
    }

    /// On a built-in problem, up to its full limits. `program` gets an input and the length of the right output.
    pub fn on_judge(self, judge: &Judge, budget: &Budget, program: Program) -> Result<Option<Failure>> {
        self.run(&mut NamedInputs::new(judge, budget)?, program, budget.voice())
    }

    /// On a problem of your own, with inputs that are small enough for an exact search.
    pub fn on_problem(self, problem: &Problem, solver: &mut Solver, program: Program) -> Result<Option<Failure>> {
        let budget = solver.budget().clone();
        let checked = budget.run(|budget| Checked::new(problem, solver.rules(), budget))?;
        self.run(&mut OwnInputs::new(&checked, solver, &budget)?, program, budget.voice())
    }

    fn run<I: Inputs>(self, inputs: &mut I, program: Program, voice: Voice) -> Result<Option<Failure>> {
        let (mut rng, mut tested) = (fastrand::Rng::with_seed(self.seed), 0);
        for run in 0..=self.runs {
            // The last tenth of the runs are at the full size.
            let size = ((run + 1) as f64 / (0.9 * self.runs as f64)).min(1.0);
            let cases =
                if run < self.runs { inputs.draw(&mut Dice { rng: &mut rng, size })? } else { inputs.hard_cases() };
            let Some(test) = (!cases.is_empty()).then(|| inputs.test_of(&cases)).transpose()?.flatten() else {
                continue;
            };
            tested += 1;
            if let Some(failure) = test.run(program, voice)? {
                return Shrinker::new(inputs, program, cases, failure, voice).smallest().map(Some);
            }
        }
        if tested == 0 { Err(inputs.refusal()) } else { Ok(None) }
    }
}

impl Test {
    fn run(self, program: Program, voice: Voice) -> Result<Option<Failure>> {
        let Test { input, expected } = self;
        let Reply { ending, output, errors } = program(&input, expected.len())?;
        let fault = match &ending {
            Ending::Answered if output.split_whitespace().eq(expected.split_whitespace()) => return Ok(None),
            Ending::Answered => JudgeText::WrongAnswer,
            Ending::Failed(status) => JudgeText::Crash { status: status.clone() },
            Ending::TooSlow(limit) => JudgeText::TooSlow { seconds: limit.as_secs_f64() },
        };
        Ok(Some(Failure { fault: Message::from(fault).said(voice), input, expected, output, errors, ending }))
    }
}
