//! The only place that chooses a method. It also adds games, and finds winning moves.

mod batch;
mod bulk;
mod citations;
mod diagram;
mod domain;
mod evaluator;
mod forcing;
pub(crate) mod laws;
mod lists;
mod play;
mod progression;
mod quotients;
mod regions;
mod searches;
mod spread;
mod strategy;
mod sums;

pub(crate) use batch::Asked;
pub use domain::Domain;
pub(crate) use domain::Range;
pub(crate) use play::ReachLimits;
pub use regions::Region;

use self::evaluator::Evaluator;
use self::laws::Trust;
use self::sums::{Extent, Terms};
use crate::answer::{Answer, Axis, WinningMoves};
use crate::base::message::TitleText;
use crate::base::{Budget, Cause, Integer, Result, Warning, Winner};
use crate::engine::table::Checkpoint;
use crate::rules::{self, Interpreter, Position, Query, Rules, State, Value};

/// The positions that warnings come from have this for each free variable: small, but past the ends of most rules.
const SAMPLE_AXIS_VALUE: i64 = 3;
/// Warnings come before every answer, so building that position gets less than a millisecond.
const STEPS_FOR_SAMPLE: u64 = 1 << 16;

/// Answers questions about games, and keeps what it computes for the next question.
///
/// ```
/// use sprague::{Basis, Solver, Winner};
///
/// let answer = Solver::default().solve("nim(3, 4, 5)")?;
/// assert_eq!((answer.winner, answer.basis), (Winner::First, Basis::Proved));
/// assert_eq!(answer.winning_moves.listed[0].to, "nim(1, 4, 5)");
/// # Ok::<(), sprague::Error>(())
/// ```
pub struct Solver {
    evaluator: Evaluator,
    budget: Budget,
    listed_moves: usize,
    counts_moves: bool,
    length: Length,
    is_strict: bool,
    /// Whether earlier questions may have left something in memory.
    has_answered: bool,
    drawn: play::Drawn,
}

/// When an answer says how long best play lasts.
#[derive(Clone, Copy, PartialEq)]
enum Length {
    IfAtHand,
    Always,
}

impl Default for Solver {
    /// A solver for the built-in games.
    fn default() -> Self {
        Solver::new(Rules::default())
    }
}

impl Solver {
    /// A solver under the default [`Budget`].
    pub fn new(rules: Rules) -> Solver {
        let budget = Budget::default();
        Solver {
            evaluator: Evaluator::new(rules, &budget),
            budget,
            listed_moves: 5,
            counts_moves: true,
            length: Length::IfAtHand,
            is_strict: false,
            has_answered: false,
            drawn: Default::default(),
        }
    }

    /// Sets the limits, and forgets what was computed under the old ones.
    pub fn with_budget(mut self, budget: Budget) -> Solver {
        self.evaluator.forget(&budget);
        Solver { budget, has_answered: false, ..self }
    }

    /// Keeps the first table that a question needs in a file, and goes on from what the file holds.
    /// A damaged file is refused here, and one from another game by that question. Neither is changed.
    pub fn with_checkpoint(mut self, path: impl AsRef<std::path::Path>) -> Result<Solver> {
        self.evaluator.checkpoint = Some(Checkpoint::open(path.as_ref())?);
        Ok(self)
    }

    /// Whether there is a checkpoint that no table has used, because no question needed one that can be saved.
    pub fn has_idle_checkpoint(&self) -> bool {
        self.evaluator.checkpoint.as_ref().is_some_and(|checkpoint| !checkpoint.is_claimed())
    }

    /// How many winning moves an answer lists: 5 unless set, and all for `usize::MAX`.
    pub fn with_listed_moves(self, listed_moves: usize) -> Solver {
        Solver { listed_moves, ..self }
    }

    /// Whether an answer that lists no move counts them all the same, as it does unless set. If not, they are counted
    /// only where that is next to no work.
    pub fn with_move_counts(self, counts_moves: bool) -> Solver {
        Solver { counts_moves, ..self }
    }

    /// Whether every answer says how long best play lasts. That takes a list of all the sums that play can reach.
    pub fn with_lengths(self, wants_length: bool) -> Solver {
        Solver { length: if wants_length { Length::Always } else { Length::IfAtHand }, ..self }
    }

    /// Whether to leave out whatever is only conjectured. If that includes the winner, the question is past a limit.
    pub fn with_proofs_only(self, is_strict: bool) -> Solver {
        Solver { is_strict, ..self }
    }

    /// The games that it knows.
    pub fn rules(&self) -> &Rules {
        &self.evaluator.rules
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Asks questions under a trial of its own budget. What was computed is kept.
    pub(crate) fn under<T>(&mut self, trial: &Budget, questions: impl FnOnce(&mut Solver) -> T) -> T {
        let own = std::mem::replace(&mut self.budget, trial.clone());
        let answer = questions(self);
        self.budget = own;
        answer
    }

    /// Who wins, the value, and the winning moves.
    pub fn solve(&mut self, position: impl Into<Position>) -> Result<Answer> {
        let extent = match self.listed_moves {
            0 if !self.counts_moves => Extent::CheapCount,
            listed => Extent::Moves { listed },
        };
        self.answer(&position.into(), extent, self.length)
    }

    /// Who wins and the value, with no work spent on the moves, which are left uncounted.
    pub fn verdict(&mut self, position: impl Into<Position>) -> Result<Answer> {
        let answer = self.answer(&position.into(), Extent::Value, Length::IfAtHand)?;
        answer.with_moves(|| Ok(WinningMoves::UNCOUNTED))
    }

    fn trust(&self) -> Trust {
        if self.is_strict { Trust::Proved } else { Trust::Conjectured }
    }

    fn answer(&mut self, position: &Position, extent: Extent, length: Length) -> Result<Answer> {
        let trust = self.trust();
        self.ask(|evaluator, budget| {
            evaluator.laws.trust = trust;
            let mut query = evaluator.rules.query(position, budget)?;
            let mut spread = evaluator.with_law_of_spread_lists(position, &query, budget)?;
            if let Some(spread) = &spread {
                query = spread.rules.query(position, budget)?;
            }
            let evaluator = spread.as_mut().unwrap_or(evaluator);
            let rules = evaluator.rules.clone();
            let terms = Terms::new(&rules, &query, extent, budget)?;
            let mut answer = sums::answer(evaluator, &terms, position)?;
            let text = terms.texts.join(" + ");
            if length == Length::Always && answer.length.is_none() && answer.winner != Winner::Draw {
                answer.length = sums::as_a_whole(evaluator, &Terms { extent: Extent::Value, ..terms })?.length;
            }
            evaluator.citations.admit_haste(budget);
            Ok(Answer {
                position: text,
                basis: evaluator.citations.basis,
                reasons: evaluator.citations.reasons(budget),
                misere: query.is_misere,
                every: position.moves_everywhere(),
                ..answer
            })
        })
    }

    /// Who wins, with no work spent on the value or the moves. It rests on no conjecture, since it has no basis to say so.
    pub fn winner(&mut self, position: impl Into<Position>) -> Result<Winner> {
        let position = position.into();
        self.ask(|evaluator, budget| {
            evaluator.citations.keep_no_reasons();
            let rules = evaluator.rules.clone();
            // A judge's file asks this hundreds of thousands of times.
            if let Some(State { game, arguments }) = rules.plain_state(&position)
                && !rules.is_users(game)
                && Interpreter::new(&rules, budget).admits(game, &arguments)?
            {
                let value = evaluator.verdict(game, &arguments, budget)?;
                return Ok(Winner::of(value.is_some_and(|value| value.is_zero())));
            }
            let query = rules.query(&position, budget)?;
            Ok(sums::answer(evaluator, &Terms::new(&rules, &query, Extent::Winner, budget)?, &position)?.winner)
        })
    }

    /// The axes of a region, without computing anything.
    pub fn axes(&self, region: &Region) -> Result<Vec<Axis>> {
        self.budget.run(|budget| Ok(region.grid(self.rules(), budget)?.axes))
    }

    /// The value of an integer expression, such as `2 ** 30` or `1e7`.
    pub fn number(&self, expression: &str) -> Result<Integer> {
        self.budget.run(|budget| self.rules().number(TitleText::Number, expression, budget))
    }

    /// Likely slips in the rules that a position uses, from a quick look at small positions.
    /// The position may have free variables. If it is not valid there are no warnings.
    pub fn warnings(&self, position: impl Into<Position>) -> Vec<Warning> {
        let rules = self.rules();
        if rules.user_games().is_empty() {
            return Vec::new();
        }
        self.budget.run(|budget| {
            let Ok(query) = rules.open_query(&position.into(), budget) else { return Vec::new() };
            let whole = query.whole();
            let trial = budget.trial(STEPS_FOR_SAMPLE);
            let mut interpreter = Interpreter::new(rules, &trial);
            interpreter.enter(&vec![Value::from(SAMPLE_AXIS_VALUE); query.axes.len()], query.slots);
            let parts = interpreter.parts(&whole).ok().and_then(Result::ok).unwrap_or_default();
            let games: Vec<_> = whole.calls().into_iter().map(|(game, _)| game).collect();
            let states: Vec<_> = parts.0.into_iter().map(|part| part.state).collect();
            let warnings = rules::warnings(rules, &games, &states, budget);
            warnings.into_iter().map(|warning| warning.in_voice(budget.voice())).collect()
        })
    }

    /// Runs a question about a position with free variables, on the rules that suit the way in which it is played.
    fn ask_about<T>(
        &mut self,
        position: &Position,
        question: impl FnMut(&mut Evaluator, &Budget) -> Result<T>,
    ) -> Result<T> {
        let query_in = |rules: &Rules, budget: &Budget| match rules.open_query(position, budget) {
            Err(error) => rules.list_query(position, budget)?.map(|lists| lists.query).ok_or(error),
            query => query,
        };
        self.ask_with(query_in, question)
    }

    /// The same, where `query_in` reads the position.
    fn ask_with<T>(
        &mut self,
        query_in: impl Fn(&Rules, &Budget) -> Result<Query>,
        mut question: impl FnMut(&mut Evaluator, &Budget) -> Result<T>,
    ) -> Result<T> {
        self.ask(|evaluator, budget| {
            let mut spread = evaluator.for_spread_lists(&query_in(&evaluator.rules, budget)?, budget);
            let evaluator = spread.as_mut().unwrap_or(evaluator);
            let query = query_in(&evaluator.rules, budget)?;
            if evaluator.prefers_rewritten(&query) {
                evaluator.rewritten(budget, |rewritten| question(rewritten, budget))
            } else {
                question(evaluator, budget)
            }
        })
    }

    /// Runs one question. If memory runs out, what earlier questions left is dropped and it runs again.
    fn ask<T>(&mut self, mut question: impl FnMut(&mut Evaluator, &Budget) -> Result<T>) -> Result<T> {
        let Solver { evaluator, budget, has_answered, .. } = self;
        budget.run(|budget| {
            loop {
                budget.check()?;
                evaluator.begin_question();
                let outcome = question(evaluator, budget);
                let is_short_of_memory = outcome.as_ref().is_err_and(|error| error.cause() == Cause::Memory);
                if is_short_of_memory {
                    evaluator.forget(budget);
                }
                let may_fit_now = is_short_of_memory && *has_answered;
                *has_answered = !is_short_of_memory;
                if !may_fit_now {
                    return outcome;
                }
            }
        })
    }
}
