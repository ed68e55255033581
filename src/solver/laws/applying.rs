//! Answering from a law, when a position is too large to evaluate.

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;

use super::findings::{Findings, Knowledge};
use super::probe::contradicts;
use super::search::Effort;
use super::subject::{Subject, arguments_at};
use crate::base::unless_out_of_reach;
use crate::base::{Basis, Budget, Cause, Integer, Result};
use crate::classics;
use crate::engine::table::{Context, Sequence, SliceTable};
use crate::law::About;
use crate::proof::{Model, Tally, Theory};
use crate::rules::program::{ExprKind, Form, GameId, Play};
use crate::rules::{Formula, Interpreter, Parts, State, Value, abridged};
use crate::shape::Slice;
use crate::solver::evaluator::Evaluator;
use crate::solver::regions::Grid;

/// With a larger parameter, a law in the parameters is looked for before one for that parameter alone.
const LARGEST_USUAL_PARAMETER: i64 = 32;
const MOST_AXES: usize = 6;
const MOST_KEPT: usize = 256;
/// A count that a sieve can do should not wait long for a law.
const PATIENCE_OF_A_COUNT: Duration = Duration::from_secs(3);

/// Which laws may answer the present question.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(in crate::solver) enum Trust {
    None,
    #[default]
    Proved,
    Conjectured,
}

/// The laws that were looked for so far, which later questions share.
#[derive(Default)]
pub(in crate::solver) struct Lawbook {
    pub trust: Trust,
    /// `None` where the search failed.
    known: HashMap<Slice, Option<Arc<Findings>>>,
    /// The positions of the present question that a law answered.
    pub(super) answered: HashMap<State, Arc<Findings>>,
    /// For a game, the least size at which evaluating it was given up.
    pub given_up: HashMap<GameId, Integer>,
    /// Why the last law that was asked for was of no use.
    pub excuse: Option<String>,
}

impl Lawbook {
    pub fn begin_question(&mut self) {
        (self.trust, self.excuse) = (Trust::Proved, None);
        self.answered.clear();
    }
}

impl Evaluator {
    /// Whether a period that is worth waiting for could be proved of a slice.
    pub(in crate::solver) fn may_have_period(&mut self, slice: &Slice, budget: &Budget) -> Result<bool> {
        let is_hopeful =
            |table: &mut SliceTable, _: &mut Context| Ok(table.sequence().is_some_and(Sequence::may_be_periodic));
        Ok(slice.axes().count() == 1 && self.with_table(slice, budget, is_hopeful)? == Some(true))
    }

    /// The subjects that a position belongs to, each with its point there, in the order in which to try them.
    fn subjects(&mut self, state: &State, budget: &Budget) -> Vec<(Slice, Vec<Integer>)> {
        let own = self.slice(state.game, &state.arguments);
        let general = Slice {
            game: own.game,
            fixed: own.fixed.iter().map(|fixed| fixed.clone().filter(|value| value.integer().is_err())).collect(),
        };
        let is_large = |fixed: &Value| fixed.integer().is_ok_and(|number| *number > LARGEST_USUAL_PARAMETER.into());
        let mut slices = if own.fixed.iter().flatten().any(is_large) { vec![general, own] } else { vec![own, general] };
        slices.dedup();
        let with_point = |slice: Slice| {
            Some((
                slice.axes().map(|slot| state.arguments[slot].integer().ok().cloned()).collect::<Option<_>>()?,
                slice,
            ))
        };
        let aliases = (0..self.rules.game_count()).filter_map(|alias| self.as_alias(alias, state, budget));
        let all = aliases.chain(slices.into_iter().filter_map(with_point).map(|(point, slice)| (slice, point)));
        all.filter(|(_, point): &(Slice, Vec<Integer>)| (1..=MOST_AXES).contains(&point.len())).collect()
    }

    /// A position as one of a game that is another name for it, if that passes on each of its arguments as it stands.
    fn as_alias(&self, alias: GameId, state: &State, budget: &Budget) -> Option<(Slice, Vec<Integer>)> {
        let game = self.rules.game(alias);
        let Play::Alias(Form::Game(target, passed, _)) = &game.play else { return None };
        if *target != state.game || game.parameters.len() >= passed.len() {
            return None;
        }
        let place =
            |slot| passed.iter().position(|argument| matches!(argument.kind, ExprKind::Local(own) if own == slot));
        let arguments: Vec<Value> = (0..game.parameters.len())
            .map(|slot| Some(state.arguments[place(slot)?].clone()))
            .collect::<Option<_>>()?;
        let call = Form::Game(
            alias,
            arguments.iter().cloned().map(crate::rules::program::Expr::literal).collect(),
            game.span.clone(),
        );
        let parts = Interpreter::new(&self.rules, &budget.trial(1 << 16)).parts(&call).ok()?.ok()?;
        // Of several arguments, those after the first are parameters if they are small.
        let is_fixed = |(at, value): (usize, &Value)| {
            value.integer().map_or(true, |number| at > 0 && *number <= LARGEST_USUAL_PARAMETER.into())
        };
        let slice = Slice {
            game: alias,
            fixed: arguments
                .iter()
                .enumerate()
                .map(|argument| is_fixed(argument).then(|| argument.1.clone()))
                .collect(),
        };
        let point = slice.axes().filter_map(|slot| arguments[slot].integer().ok().cloned()).collect();
        (parts == Parts::of([state.clone()])).then_some((slice, point))
    }

    fn findings_of(&mut self, slice: &Slice, budget: &Budget) -> Result<Option<Arc<Findings>>> {
        if let Some(known) = self.laws.known.get(slice) {
            return Ok(known.clone());
        }
        let mut subject = Subject::of_slice(&self.rules, slice);
        let parameters = self.slice(slice.game, &arguments_at(slice, &vec![Integer::ONE; subject.axes.len()]));
        let mut found = None;
        // A rule without `where` often fails for a parameter of 0 or 1, which no position of the question has.
        for least in 0..=2 {
            subject.from = slice.axes().map(|slot| if parameters.fixed[slot].is_some() { least } else { 0 }).collect();
            match self.find_laws(subject.clone(), Effort::Usual, &budget.patient().share(0.6)) {
                Ok(findings) => found = Some(Arc::new(findings)),
                Err(error) if error.cause() == Cause::Cancelled => return Err(error),
                Err(error) if !error.is_out_of_reach() => continue,
                Err(_) => {}
            }
            break;
        }
        if self.laws.known.len() >= MOST_KEPT {
            self.laws.known.clear();
        }
        self.laws.known.insert(slice.clone(), found.clone());
        Ok(found)
    }

    /// The value by a law; or `Some(None)` for a position that is won, if its value is not `needed`.
    /// Unless it `may_search`, only laws that are at hand are used.
    pub(in crate::solver) fn by_law(
        &mut self,
        state: &State,
        (is_value_needed, trust): (bool, Trust),
        may_search: bool,
        budget: &Budget,
    ) -> Result<Option<Option<Integer>>> {
        let trust = if self.laws.trust < trust { self.laws.trust } else { trust };
        if trust == Trust::None
            || !may_search && self.laws.known.is_empty()
            || classics::theorem(&self.rules, state.game).is_some()
        {
            return Ok(None);
        }
        for (slice, point) in self.subjects(state, budget) {
            let findings = if may_search {
                self.findings_of(&slice, budget)?
            } else {
                self.laws.known.get(&slice).cloned().flatten()
            };
            let Some(findings) = findings else { continue };
            let mut abouts = [About::Values, About::Outcomes];
            abouts.sort_by_key(|&about| findings.found(about).map(|found| found.basis()));
            let mut has_conjecture = false;
            for about in abouts {
                let Some(found) = findings.found(about) else { continue };
                let knowledge = Knowledge::of(about, &findings.subject, &found.pattern);
                let given =
                    knowledge.at(slice.game, &arguments_at(&slice, &point), &mut Interpreter::new(&self.rules, budget));
                let Some(given) = given.filter(|given| about == About::Values || given.is_zero() || !is_value_needed)
                else {
                    continue;
                };
                if found.basis() == Basis::Conjectured {
                    let is_untested =
                        |fixed: &Value| fixed.integer().is_ok_and(|number| number * 4 > findings.side.into());
                    if slice.fixed.iter().flatten().any(is_untested)
                        || contradicts(&knowledge, &self.rules, state, budget)?
                    {
                        continue;
                    }
                    if trust < Trust::Conjectured {
                        self.laws.excuse = Some(format!("its law is only conjectured: {}", findings.reason(found)));
                        has_conjecture = true;
                        continue;
                    }
                }
                self.cite(&findings, about);
                self.laws.answered.insert(state.clone(), findings.clone());
                return Ok(Some(Some(given).filter(|given| about == About::Values || given.is_zero())));
            }
            if has_conjecture {
                return Ok(None);
            }
            let kind = if findings.outcomes.is_some() { "law of values" } else { "law" };
            self.laws.excuse = Some(format!(
                "no {kind} was found for {}, with {}",
                findings.subject.text,
                findings.range(findings.side)
            ));
        }
        Ok(None)
    }

    /// The Nim heap that a position is equal to in misère play, if a proved law shows that.
    pub(in crate::solver) fn heap_by_law(&mut self, state: &State, budget: &Budget) -> Result<Option<Integer>> {
        if classics::theorem(&self.rules, state.game).is_some() {
            return Ok(None);
        }
        for (slice, _) in self.subjects(state, budget) {
            let Some(findings) = self.findings_of(&slice, budget)? else { continue };
            let shown = || match findings.theory(About::Values, budget)? {
                Some((theory, knowledge)) if theory.plays_as_nim_heap(&budget.patient())? => {
                    Ok(knowledge.at(state.game, &state.arguments, &mut Interpreter::new(&self.rules, budget)))
                }
                _ => Ok(None),
            };
            if let Some(heap) = unless_out_of_reach(shown())?.flatten() {
                self.cite(&findings, About::Values);
                let name = &self.rules.game(state.game).name;
                let reason =
                    format!("{name} plays as a Nim heap, since each lost position has a move to value 1 or none");
                self.citations.add(Basis::Proved, reason);
                self.laws.answered.insert(state.clone(), findings);
                return Ok(Some(heap));
            }
        }
        Ok(None)
    }

    /// Whether a conjecture that is at hand would answer a position.
    pub(in crate::solver) fn has_conjecture(
        &mut self,
        state: &State,
        is_value_needed: bool,
        budget: &Budget,
    ) -> Result<bool> {
        let citations = std::mem::take(&mut self.citations);
        let verdict = self.by_law(state, (is_value_needed, Trust::Conjectured), false, budget);
        self.citations = citations;
        self.laws.answered.remove(state);
        Ok(verdict?.is_some())
    }

    fn cite(&mut self, findings: &Findings, about: About) {
        if let Some(found) = findings.found(about) {
            let statement = found.pattern.statement(findings.subject.naming(about));
            let headline = statement.split(['\n', ';']).next().unwrap_or_default().to_owned();
            self.citations.add(
                found.basis(),
                format!(
                    "{}: {} ({})",
                    findings.subject.slice.as_ref().map_or("", |slice| &self.rules.game(slice.game).name),
                    abridged(headline),
                    findings.reason(found)
                ),
            );
        }
    }

    /// Counts by a proved law, if there is one that automata can read together with the formulas.
    pub(in crate::solver) fn count_by_law(
        &mut self,
        grid: &Grid,
        formulas: [Option<&Formula>; 2],
        budget: &Budget,
    ) -> Result<Option<Tally>> {
        let (rules, brief) = (self.rules.clone(), &budget.patient().within(PATIENCE_OF_A_COUNT));
        let is_natural = grid.axes.iter().all(|axis| !axis.from.is_negative()) && self.checkpoint.is_none();
        let mut tally = || {
            let model = Arc::new(Model::new(&rules, &grid.query, classics::formulas(grid.query.is_misere), brief)?);
            let (theory, reason) = if model.slices().len() == 0 {
                (
                    Theory::new(&model, About::Values, &[], brief)?.into(),
                    "the theorems of the built-in games".to_owned(),
                )
            } else {
                let subject = Subject::new(&rules, grid.query.clone(), String::new(), budget)?;
                let findings = match self.find_laws(subject, Effort::OutcomesProved, brief) {
                    // The cells that failed may lie outside the range.
                    Err(error) if error.is_in_rule() || error.cause() == Cause::Cycle => return Ok(None),
                    findings => findings?,
                };
                let Some((theory, _)) = findings.theory(About::Outcomes, budget)? else { return Ok(None) };
                let proofs = findings.inductions.iter().flatten().map(|induced| induced.reason());
                let reason = proofs
                    .chain(findings.values.iter().map(|values| findings.reason(values)))
                    .next()
                    .unwrap_or_default();
                (theory, format!("a law that is proved ({reason})"))
            };
            let ranges: Vec<_> = grid.axes.iter().map(|axis| [axis.from.clone(), axis.to.clone()]).collect();
            let tally = Theory::tally(&theory, &ranges, formulas, &budget.patient())?;
            self.citations.add(Basis::Proved, format!("counted by automata from {reason}"));
            Ok(Some(tally))
        };
        if is_natural { unless_out_of_reach(tally()).map(Option::flatten) } else { Ok(None) }
    }
}
