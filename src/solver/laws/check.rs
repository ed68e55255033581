//! Testing a user's own formula: against tables, and then by proof.

use std::sync::Arc;
use std::time::{Duration, Instant};

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::findings::{Induced, Knowledge, beyond_range};
use super::probe::{contradiction, options};
use super::proving::{Prover, explained};
use super::search::Effort;
use super::stages::Stages;
use super::subject::{Subject, arguments_at};
use crate::base::message::TitleText;
use crate::base::unless_out_of_reach;
use crate::base::{Basis, Budget, Cause, Error, Integer, Nimber, Result, Setting};
use crate::law::{About, Claim, Closed, Shared, in_language};
use crate::proof::{Theory, Verdict};
use crate::rules::{Flow, Formula, Interpreter, Parts, Position, State, Type, Value};
use crate::solver::Solver;
use crate::solver::evaluator::Evaluator;

/// How long tables grow, unless a timeout or a range was chosen.
const PATIENCE: Duration = Duration::from_secs(2);
const MOST_SHOWN_OPTIONS: usize = 12;
const STEPS_TO_DESCEND: u64 = 30_000_000;

/// A claim about every position, as an expression in the free variables.
#[derive(Clone, Debug)]
pub struct Hypothesis {
    about: About,
    text: String,
    upto: Option<Integer>,
}

/// What became of a [`Hypothesis`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Whether no counterexample was found.
    pub holds: bool,
    /// What that rests on.
    pub basis: Basis,
    /// The proof; or the range that was tested, and why there is no proof.
    pub reason: String,
    /// Where it fails.
    #[serde(flatten)]
    pub failure: Option<Counterexample>,
}

/// A position where a claim is wrong, while it is right wherever play leads from there.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// Each free variable with its value.
    #[serde(rename = "counterexample", serialize_with = "as_map")]
    pub point: Vec<(String, Integer)>,
    /// The position.
    pub position: String,
    /// What the expression gives there.
    pub claimed: String,
    /// The true value, if it is known.
    pub value: Option<Nimber>,
    /// The first few options, each with its value if that is known.
    pub options: Vec<(String, Option<Nimber>)>,
}

fn as_map<S: serde::Serializer>(point: &[(String, Integer)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(point.iter().map(|(name, at)| (name, at)))
}

impl Hypothesis {
    /// That an expression gives the value.
    pub fn value(expression: &str) -> Hypothesis {
        Hypothesis { about: About::Values, text: expression.to_owned(), upto: None }
    }

    /// That a condition holds at exactly the lost positions.
    pub fn loses(condition: &str) -> Hypothesis {
        Hypothesis { about: About::Outcomes, ..Hypothesis::value(condition) }
    }

    /// Unless a proof settles it, it is tested with each axis from 0 to `last`.
    pub fn upto(self, last: impl Into<Integer>) -> Hypothesis {
        Hypothesis { upto: Some(last.into()), ..self }
    }

    fn tried(&self, subject: &Subject, evaluator: &mut Evaluator, budget: &Budget) -> Result<Check> {
        let (setting, kind) =
            if self.about == About::Values { (Setting::Value, Type::Int) } else { (Setting::Loses, Type::Bool) };
        let formula =
            subject.rules.formula(TitleText::Given { setting }, &self.text, &subject.query.axes, &kind, budget)?;
        let pattern = Arc::new(Closed::of(formula.clone()));
        let trial = Trial { about: self.about, formula, pattern, subject, budget };
        evaluator.quietly(|evaluator| trial.run(self.upto.as_ref(), evaluator))
    }

    /// The positions with an instant win are in no table or proof of the game itself, so they are tried apart.
    fn with_instant_wins(&self, subject: &Subject, evaluator: &mut Evaluator, budget: &Budget) -> Result<Check> {
        if !subject.rules.is_one_part(&subject.query.whole()) {
            let error = Error::new(Cause::Method, "with a `win` line, outcomes are checked only for a single game");
            return Err(error.hint("check the values of its parts"));
        }
        let rules = subject.rules.only_instant_wins();
        let instant = Subject { rules: rules.clone(), ..subject.clone() };
        let first = self.tried(&instant, &mut Evaluator::new(rules, budget), &budget.share(0.5))?;
        if let Some(failure) = first.failure {
            return Ok(Check {
                failure: Some(Counterexample { value: None, options: Vec::new(), ..failure }),
                ..first
            });
        }
        let second = self.tried(subject, evaluator, budget)?;
        Ok(if second.holds && first.basis > second.basis { first } else { second })
    }
}

impl Solver {
    /// Proves a hypothesis about a position with free variables, or finds its least counterexample; and failing both,
    /// tests it on a table.
    ///
    /// ```
    /// use sprague::{Basis, Hypothesis, Rules, Solver};
    ///
    /// let mut solver = Solver::new(Rules::parse("game half(n):\n    half(n - k) for 1 <= k <= n / 2")?);
    /// assert_eq!(solver.check("half(n)", &Hypothesis::loses("n & (n + 1) == 0"))?.basis, Basis::Proved);
    /// let failure = solver.check("half(n)", &Hypothesis::value("n / 2"))?.failure;
    /// assert_eq!(failure.expect("it is false").position, "half(3)");
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn check(&mut self, position: impl Into<Position>, hypothesis: &Hypothesis) -> Result<Check> {
        let (position, is_strict) = (position.into(), self.is_strict);
        self.ask_about(&position, |evaluator, budget| {
            let subject = Subject::typed(&evaluator.rules, &position, budget)?;
            let check = match subject.exception().filter(|_| hypothesis.about == About::Outcomes) {
                Some(_) => hypothesis.with_instant_wins(&subject, evaluator, budget),
                None => hypothesis.tried(&subject, evaluator, budget),
            }?;
            if is_strict && check.basis == Basis::Conjectured {
                return Err(Error::new(Cause::Method, "the claim could not be proved").note(|| check.reason));
            }
            Ok(check)
        })
    }
}

struct Trial<'a> {
    about: About,
    formula: Formula,
    pattern: Shared,
    subject: &'a Subject,
    budget: &'a Budget,
}

impl Trial<'_> {
    fn run(&self, upto: Option<&Integer>, evaluator: &mut Evaluator) -> Result<Check> {
        if upto.is_some_and(Integer::is_negative) {
            return Err(Error::input("the range is empty: --upto must be at least 0"));
        }
        let (started, patient) = (Instant::now(), self.budget.patient());
        let (mut stages, side) =
            (Stages::new(self.subject.clone(), self.budget), upto.map(|last| (last + 1).clamped(usize::MAX)));
        // Even small positions may be out of reach, if play counts up from them.
        unless_out_of_reach(stages.grow(evaluator, &patient.share(0.2)))?;
        if let Some(point) = self.first_wrong(&stages, side)? {
            return self.refuted_by_table(point, evaluator);
        }
        let largest = self.subject.constants(self.budget).pop_last().unwrap_or_default();
        let obstacle = match self.by_proof(&largest, evaluator)? {
            Ok(check) => return Ok(check),
            Err(obstacle) => obstacle,
        };
        if stages.values.side == 0 {
            stages
                .grow(evaluator, &patient.share(0.5))
                .map_err(|error| error.because(format!("there is no proof, because {obstacle}")))?;
            if let Some(point) = self.first_wrong(&stages, side)? {
                return self.refuted_by_table(point, evaluator);
            }
        }
        let deadline = if self.budget.is_open_ended() {
            patient
        } else {
            self.budget.within(PATIENCE.saturating_sub(started.elapsed() / 4))
        };
        loop {
            let has_grown = match side {
                Some(side) if stages.values.side >= side => false,
                Some(side) => {
                    stages.grow_to(side.min(4 * stages.values.side), evaluator, self.budget).map(|()| true)?
                }
                None if stages.next_cost().is_none_or(|cost| deadline.time_left().is_some_and(|left| cost > left)) => {
                    false
                }
                None => unless_out_of_reach(stages.grow(evaluator, &deadline))?.is_some(),
            };
            if !has_grown {
                break;
            }
            if let Some(point) = self.first_wrong(&stages, side)? {
                return self.refuted_by_table(point, evaluator);
            }
        }
        let side = side.unwrap_or(stages.values.side);
        if let (None, Some(state)) = (upto, contradiction(&self.knowledge(), side, &largest, self.budget)?) {
            let place = self.subject.rules.brief(state.game, &state.arguments);
            let message = format!("the claim is false, since at {place} it disagrees with what it says of the options");
            let note =
                || format!("its least counterexample is out of reach: it holds for {}", self.subject.range(side));
            return Err(Error::new(Cause::Method, message)
                .note(note)
                .hint("--upto N or --timeout SECONDS looks further"));
        }
        let reason = format!(
            "true for {}{}; not proved, because {obstacle}",
            self.subject.range(side),
            beyond_range(&largest, side)
        );
        Ok(Check { holds: true, basis: Basis::Conjectured, reason, failure: None })
    }

    fn knowledge(&self) -> Knowledge {
        Knowledge::of(self.about, self.subject, &self.pattern)
    }

    fn claimed(&self, point: &[Integer], interpreter: &mut Interpreter) -> Result<Value> {
        interpreter.enter(&[], self.formula.slots);
        point.iter().enumerate().for_each(|(slot, at)| interpreter.set(slot, at.clone().into()));
        let place = || {
            self.subject
                .axes
                .iter()
                .zip(point)
                .map(|(name, at)| format!("{name} = {at}"))
                .collect::<Vec<_>>()
                .join(", ")
        };
        interpreter.value(&self.formula.expr).map_err(|error| error.note(|| format!("at {}", place())))
    }

    fn is_wrong(&self, point: &[Integer], value: &Integer, interpreter: &mut Interpreter) -> Result<bool> {
        let expected =
            if self.about == About::Values { Value::Int(value.clone()) } else { Value::Bool(value.is_zero()) };
        Ok(self.claimed(point, interpreter)? != expected)
    }

    /// Of the wrong cells, the one with the least sum.
    fn first_wrong(&self, stages: &Stages, side: Option<usize>) -> Result<Option<Vec<Integer>>> {
        let (sample, mut interpreter) = (&stages.values, Interpreter::new(&self.subject.rules, self.budget));
        let mut least: Option<(usize, Vec<Integer>)> = None;
        for (index, value) in sample.inside() {
            interpreter.meter.tick(4)?;
            let sum: usize = sample.point(index).sum();
            if least.as_ref().is_none_or(|least| sum < least.0)
                && sample.point(index).all(|at| side.is_none_or(|side| at < side))
            {
                let point: Vec<Integer> = sample.point(index).map(Integer::from).collect();
                if self.is_wrong(&point, &value.into(), &mut interpreter)? {
                    least = Some((sum, point));
                }
            }
        }
        Ok(least.map(|least| least.1))
    }

    /// A wrong position that play from a point reaches.
    fn wrong_below(
        &self,
        point: &[Integer],
        evaluator: &mut Evaluator,
        budget: &Budget,
    ) -> Result<Option<Vec<Integer>>> {
        let rules = &self.subject.rules;
        let Some(slice) = self.subject.played() else { return Ok(None) };
        let mut reached: IndexSet<State> = [State { game: slice.game, arguments: arguments_at(slice, point) }].into();
        let (mut interpreter, mut done) = (Interpreter::new(rules, budget), 0);
        while let Some(State { game, arguments }) = reached.get_index(done).cloned() {
            if let Some(point) = self.subject.point_of(game, &arguments).filter(|_| done > 0)
                && self.is_wrong(&point, &evaluator.value(game, &arguments, budget)?, &mut interpreter)?
            {
                return Ok(Some(point));
            }
            interpreter.moves(game, &arguments, false, |interpreter, _, leaves| {
                reached.extend(leaves.to_parts().0.into_iter().map(|part| part.state));
                budget.fits(reached.len() * 128)?;
                interpreter.meter.tick(4).map(|()| Flow::Next)
            })?;
            done += 1;
        }
        Ok(None)
    }

    fn refuted_by_table(&self, mut point: Vec<Integer>, evaluator: &mut Evaluator) -> Result<Check> {
        let (trial, budget) = (self.budget.trial(STEPS_TO_DESCEND), self.budget);
        while let Some(lower) = unless_out_of_reach(self.wrong_below(&point, evaluator, &trial))?.flatten() {
            point = lower;
        }
        let failure = self.counterexample(&point, None, &mut |parts| {
            unless_out_of_reach(crate::solver::regions::cell_value(
                evaluator,
                parts,
                self.subject.query.is_misere,
                budget,
            ))
        })?;
        Ok(Check { holds: false, basis: Basis::Computed, reason: "a table".to_owned(), failure: Some(failure) })
    }

    /// `value` is the position's own, if `value_of` is not to be asked for it.
    fn counterexample(
        &self,
        point: &[Integer],
        value: Option<Option<Integer>>,
        value_of: &mut dyn FnMut(&Parts) -> Result<Option<Integer>>,
    ) -> Result<Counterexample> {
        let (rules, query, trial) = (&self.subject.rules, &self.subject.query, self.budget.trial(1 << 22));
        let (writer, mut interpreter) = (query.writer(rules), Interpreter::new(rules, &trial));
        let claimed = self.claimed(point, &mut interpreter)?.to_string();
        interpreter.enter(&point.iter().cloned().map(Value::Int).collect::<Vec<_>>(), query.slots);
        let parts = interpreter.parts(&query.whole())?.unwrap_or_default();
        let mut value_of = |parts: &Parts| Ok(value_of(parts)?.map(Nimber));
        let mut options = IndexMap::new();
        if let [only] = &parts.0[..] {
            unless_out_of_reach(interpreter.moves(only.state.game, &only.state.arguments, true, |_, _, leaves| {
                let leaves = leaves.to_parts();
                // Rewritten for misère play, a rule has one move to nothing, which is none of the game's own.
                if !(rules.is_misere() && leaves.0.is_empty()) {
                    options.insert(writer.parts(&leaves), value_of(&leaves)?);
                }
                Ok(if options.len() < MOST_SHOWN_OPTIONS { Flow::Next } else { Flow::Stop })
            }))?;
        }
        let value = value.map_or_else(|| value_of(&parts), |value| Ok(value.map(Nimber)))?;
        let named = self.subject.axes.iter().cloned().zip(point.iter().cloned()).collect();
        Ok(Counterexample {
            point: named,
            position: writer.parts(&parts),
            claimed,
            value,
            options: options.into_iter().collect(),
        })
    }

    /// A proof or a counterexample; or why there is neither.
    fn by_proof(&self, largest: &Integer, evaluator: &mut Evaluator) -> Result<Result<Check, String>> {
        let (subject, budget) = (self.subject, &self.budget.patient().share(0.7));
        let proved = |reason: String| Ok(Ok(Check { holds: true, basis: Basis::Proved, reason, failure: None }));
        if let Some((formula, statement)) = subject.theorem() {
            let formula = if self.about == About::Values { formula } else { formula.equals(0) };
            if in_language(&formula, &subject.axes) == in_language(&self.formula.expr, &subject.axes) {
                return proved(statement.to_owned());
            }
        }
        let (mut prover, claim) =
            (Prover::new(subject, largest.clone(), budget)?, Claim::Formula(self.formula.clone()));
        let readable =
            explained(Theory::numeration_of(&claim, (self.about, subject.axes.len()), &subject.rules, budget))?;
        let model = match prover.model.clone().and_then(|model| readable.map(|_| model)) {
            Ok(model) => model,
            Err(why) => return Ok(Err(why)),
        };
        let (wrong, knowledge, reason) =
            if model.is_plain() && model.slices().len() == 1 && prover.can_prove(self.about) {
                let measure = match prover.measure(&model, budget)? {
                    Ok(measure) => measure,
                    Err(why) => return Ok(Err(why)),
                };
                let theory = Theory::new(&model, self.about, &[claim], budget);
                let (verdict, theory) =
                    match explained(theory.and_then(|theory| Ok((theory.verdict(&measure, budget)?, theory))))? {
                        Ok(both) => both,
                        Err(why) => return Ok(Err(why)),
                    };
                let induced = Induced { theory: theory.into(), measure, knowledge: self.knowledge() };
                (
                    if let Verdict::WrongAt(_, point) = verdict { Some(point) } else { None },
                    self.knowledge(),
                    induced.reason(),
                )
            } else {
                let mut compared = || {
                    let findings = evaluator.find_laws(subject.clone(), Effort::Usual, budget)?;
                    let Some((theory, knowledge)) = findings.theory(self.about, self.budget)? else { return Ok(None) };
                    let measure = findings.inductions.iter().flatten().map(|induced| &induced.measure).next();
                    let wrong = theory.difference(&claim, self.about, measure, &self.budget.patient())?;
                    Ok(Some((wrong, knowledge, "automata compare it with a law that is proved".to_owned())))
                };
                match explained(compared())? {
                    Ok(Some(compared)) => compared,
                    outcome => {
                        return Ok(Err(outcome
                            .err()
                            .unwrap_or_else(|| "no law is proved of the games that play reaches".to_owned())));
                    }
                }
            };
        let Some(point) = wrong else { return proved(reason) };
        Ok(Ok(Check {
            holds: false,
            basis: Basis::Proved,
            reason,
            failure: Some(self.refuted_by_proof(&point, &knowledge)?),
        }))
    }

    /// The knowledge is right about the options of the point.
    fn refuted_by_proof(&self, point: &[Integer], knowledge: &Knowledge) -> Result<Counterexample> {
        let (rules, mut value) = (&self.subject.rules, None);
        if let Some(slice) = self.subject.played() {
            let state = State { game: slice.game, arguments: arguments_at(slice, point) };
            let (values, are_all) = options(knowledge, rules, &state, &self.budget.trial(1 << 22))?;
            let least =
                crate::base::mex(&values.iter().map(|value| value.to_u64().unwrap_or(u64::MAX)).collect::<Vec<_>>());
            value = Some((are_all && (knowledge.about == About::Values || least == 0)).then(|| least.into()));
        }
        let mut reader = Interpreter::new(rules, self.budget);
        let is_value = |given: &Integer| knowledge.about == About::Values || given.is_zero();
        self.counterexample(point, value, &mut |parts| {
            Ok(parts.items().filter(|part| part.2.is_odd()).try_fold(Integer::ZERO, |total, (game, arguments, _)| {
                Some(total ^ knowledge.at(game, arguments, &mut reader).filter(is_value)?)
            }))
        })
    }
}
