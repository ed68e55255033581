//! One question over a family of games.

mod census;
mod family;
mod ledger;

use std::time::Duration;

use serde::Serialize;
use serde_json::{Map, Value, json};

pub use census::Census;
pub use family::Family;
pub use ledger::Ledger;

use self::census::Status;
use self::family::Choices;
use crate::base::message::{SurveyText, TitleText};
use crate::base::{Basis, Budget, Error, ErrorKind, Integer, Lease, Result, Tongue, threads, unit};
use crate::rules::{Interpreter, Position, Rules};
use crate::solver::laws::Periodicity;
use crate::solver::{Region, Solver};

/// The version of a line's format.
const FORMAT: u64 = 1;
/// Unless a limit is set. With the hour of a single question, a few hard games would hold up the whole family.
const TIME_PER_GAME: Duration = Duration::from_secs(60);

/// What a [`Survey`] asks of each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Question {
    /// The period that the table of one axis proves or suggests.
    Period,
    /// What [`Solver::law`] finds.
    Law,
    /// The totals of [`Solver::summary`].
    Summary,
    /// What [`Solver::solve`] says.
    Solve,
    /// What [`Solver::quotient`] finds.
    Quotient,
}

impl std::str::FromStr for Question {
    type Err = Error;

    fn from_str(text: &str) -> Result<Question> {
        let all = [Question::Period, Question::Law, Question::Summary, Question::Solve, Question::Quotient];
        let unknown = || Error::invalid(SurveyText::UnknownQuestion);
        all.into_iter().find(|question| json!(question) == text).ok_or_else(unknown)
    }
}

/// A [`Family`] that has been checked. Each game has an index, and its answer is one line of JSON.
///
/// ```
/// use sprague::{Budget, Family, Ledger, Rules, Survey};
///
/// let survey = Survey::new(Rules::default(), Family::subtraction("1..4").upto(100), Budget::default())?;
/// let mut ledger = Ledger::new(&survey, None, false)?;
/// survey.run(&ledger.pending(), |index, line| ledger.record(index, line))?;
/// assert_eq!(ledger.finish()?.proved, 15);
/// # Ok::<(), sprague::Error>(())
/// ```
pub struct Survey {
    rules: Rules,
    family: Family,
    choices: Choices,
    question: Question,
    /// Tells its lines from those of another question or other rules.
    mark: String,
    budget: Budget,
}

/// What a line says of its game.
struct Outcome {
    status: Status,
    /// An object, whose fields go into the line.
    fields: Value,
}

impl Outcome {
    fn found(basis: Option<Basis>, answer: &impl Serialize) -> Outcome {
        Outcome { status: Status::of(basis), fields: json!(answer) }
    }
}

impl Survey {
    /// The limits of time and memory hold for each game; the time is a minute unless one was set. They also hold for
    /// choosing the games that meet the family's condition. The lines are in English, whatever the budget's language.
    pub fn new(rules: Rules, family: Family, budget: Budget) -> Result<Survey> {
        // The lines are stored, and a later run may add to them.
        let budget = budget.with_tongue(Tongue::English);
        let choices = budget.run(|budget| Choices::new(&family, &rules, budget))?;
        let mut survey = Survey { rules, family, choices, question: Question::Law, mark: String::new(), budget };
        let (first, upto) = (survey.position(&survey.filled(&survey.family.position, 0)?), &survey.family.upto);
        let query = survey.budget.run(|budget| survey.rules.open_query(&first, budget))?;
        survey.question = survey.family.question.unwrap_or(match (query.axes.len(), upto) {
            (0, _) => Question::Solve,
            (_, None) => Question::Law,
            (1, _) => Question::Period,
            _ => Question::Summary,
        });
        if let Some(fault) = survey.misfit(query.axes.len()) {
            return Err(Error::invalid(fault));
        }
        let games: std::collections::BTreeSet<String> =
            query.whole().calls().iter().map(|(game, _)| survey.rules.fingerprint(*game)).collect();
        let definitions = survey.rules.reachable_definitions(query.terms.iter().flat_map(|term| term.expressions()));
        let definitions: Vec<&str> = definitions.iter().map(|definition| definition.span.text()).collect();
        let identity = json!([survey.question, upto, query.is_misere, games, definitions]);
        survey.mark = format!("{:08x}", crc32fast::hash(identity.to_string().as_bytes()));
        Ok(survey)
    }

    fn misfit(&self, axes: usize) -> Option<SurveyText> {
        match (self.question, axes, &self.family.upto) {
            (Question::Solve, 1.., _) => Some(SurveyText::SolveWithAxis),
            (Question::Period, 0 | 2.., _) => Some(SurveyText::PeriodNeedsOneAxis),
            (Question::Quotient, 2.., _) => Some(SurveyText::QuotientWithAxes),
            (Question::Quotient, 0, Some(_)) | (Question::Law | Question::Summary, 0, _) => Some(SurveyText::NeedsAxis),
            (Question::Solve | Question::Law, _, Some(_)) => Some(SurveyText::TakesNoUpto),
            (Question::Period | Question::Summary, _, None) => Some(SurveyText::NeedsUpto),
            (_, _, Some(last)) if last.is_negative() => Some(SurveyText::NegativeUpto),
            _ => None,
        }
    }

    /// A text with the parameters of one game in it.
    fn filled(&self, text: &str, index: usize) -> Result<String> {
        let mut values = self.choices.at(index);
        for (_, value) in &mut values {
            if value.starts_with('-') {
                *value = format!("({value})");
            }
        }
        let (filled, _) = self.rules.substituted(text, &values, &self.budget)?;
        Ok(filled.trim().to_owned())
    }

    fn position(&self, text: &str) -> Position {
        Position::played(text, self.family.is_misere)
    }

    /// The indexes of the games that meet the family's condition. Finding them all has the limits of one question.
    fn selected(&self, lease: &mut Lease) -> Result<Vec<usize>> {
        let mut selected = Vec::new();
        let Some(condition) = &self.family.condition else {
            lease.reserve(&mut selected, self.choices.count)?;
            selected.extend(0..self.choices.count);
            return Ok(selected);
        };
        self.budget.run(|budget| {
            let as_written = |index| self.rules.holds(TitleText::Condition, &self.filled(condition, index)?, budget);
            // Types are checked only with the values written in.
            as_written(0)?;
            let formula = self.rules.condition(condition, &self.choices.names(), budget).ok();
            let mut interpreter = Interpreter::new(&self.rules, budget);
            for index in 0..self.choices.count {
                budget.check()?;
                let quick = formula.as_ref().and_then(|formula| {
                    interpreter.enter(&self.choices.values(index), formula.slots);
                    interpreter.truth(&formula.expr).ok()
                });
                // Reading the text anew is far slower, but its error shows the values that caused it.
                if quick.map_or_else(|| as_written(index), Ok)? {
                    lease.push(&mut selected, index)?;
                }
            }
            Ok(selected)
        })
    }

    /// Answers games on all the budget's threads, and hands each line to `visit` on this one, as it is ready.
    /// A game that fails or meets a limit has a line too.
    pub fn run<E: From<Error>>(
        &self,
        indices: &[usize],
        mut visit: impl FnMut(usize, &str) -> Result<(), E>,
    ) -> Result<(), E> {
        indices.iter().try_for_each(|&index| self.check_index(index))?;
        let thread_count = self.budget.threads().min(indices.len());
        let answer = |&index: &usize| (index, self.line(index, thread_count));
        let mut done = 0;
        threads::stream(thread_count, indices, answer, |(index, line)| {
            done += 1;
            self.budget.report(unit::GAMES, done, Some(indices.len() as u64));
            visit(index, &line?)
        })
    }

    /// The `error` line of a game that [`Survey::run`] could not report on, as when the process that ran it died.
    pub fn error_line(&self, index: usize, message: &str) -> Result<String> {
        self.check_index(index)?;
        let outcome = Outcome { status: Status::Error, fields: json!({ "error": message }) };
        Ok(self.written(index, &self.filled(&self.family.position, index)?, outcome))
    }

    fn check_index(&self, index: usize) -> Result<()> {
        if index >= self.choices.count {
            return Err(Error::invalid(SurveyText::NoSuchGame { index }));
        }
        Ok(())
    }

    fn line(&self, index: usize, threads: usize) -> Result<String> {
        let game = self.filled(&self.family.position, index)?;
        let mut solver = Solver::new(self.rules.clone()).with_budget(self.budget.one_of(threads, TIME_PER_GAME));
        let outcome = match self.answer(&mut solver, self.position(&game)) {
            Ok(outcome) => outcome,
            Err(error) if error.kind() == ErrorKind::Input => {
                Outcome { status: Status::Error, fields: json!({ "error": error.message() }) }
            }
            Err(error) => Outcome { status: Status::Open, fields: json!({ "limit": error.message() }) },
        };
        // What was cut short by an interrupt is no answer, even if it looks like one.
        self.budget.check_cancelled()?;
        Ok(self.written(index, &game, outcome))
    }

    fn written(&self, index: usize, game: &str, outcome: Outcome) -> String {
        let parameter = |(name, text): (&str, String)| {
            let bare = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
            (name.to_owned(), Value::from(bare.unwrap_or(&text)))
        };
        let parameters: Map<String, Value> = self.choices.at(index).into_iter().map(parameter).collect();
        let mut line = Map::from_iter(
            [("game", json!(game)), ("parameters", json!(parameters)), ("status", json!(outcome.status))]
                .map(|(name, value)| (name.to_owned(), value)),
        );
        if let Value::Object(fields) = outcome.fields {
            line.extend(fields);
        }
        line.extend([("survey".to_owned(), json!(self.mark)), ("format".to_owned(), json!(FORMAT))]);
        Value::Object(line).to_string()
    }

    fn answer(&self, solver: &mut Solver, position: Position) -> Result<Outcome> {
        let last = self.family.upto.clone().unwrap_or(Integer::ZERO);
        Ok(match self.question {
            Question::Period => {
                let found: Periodicity = solver.periodicity(&position, &last)?;
                Outcome::found(found.basis, &found)
            }
            Question::Summary => {
                let summary = solver.summary(&Region::new(position).upto(last))?;
                Outcome::found(Some(summary.basis), &summary)
            }
            Question::Solve => {
                let answer = solver.solve(position)?;
                Outcome::found(Some(answer.basis), &answer)
            }
            Question::Quotient => {
                let quotient = solver.quotient(position, self.family.upto.clone())?;
                let mut outcome = Outcome::found(quotient.limit.is_none().then_some(quotient.basis), &quotient);
                // As in the line of any other game that met a limit.
                outcome.fields["limit"] = json!(quotient.limit.as_ref().map(Error::message));
                outcome
            }
            Question::Law => {
                let laws = solver.law(position)?;
                Outcome::found(laws.values.iter().chain(&laws.outcomes).map(|law| law.basis).max(), &laws)
            }
        })
    }
}
