//! The laws that were looked for so far, and what they say of a position.

use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::exact::with_exact_values;
use super::natural::{STEPS_FOR_AN_ORDER, STEPS_TO_LOOK_AGAIN};
use super::routine::Routine;
use super::subjects::{Holder, holders};
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Cause, Integer, Message, Result, unless_out_of_reach};
use crate::classics;
use crate::discover::{
    Decided, Effort, Finding, Findings, Knowledge, Natural, Probe, Subject, arguments_at, find_laws, probe,
};
use crate::law::{About, Truth};
use crate::rules::program::GameId;
use crate::rules::{Interpreter, State, Value};
use crate::shape::Slice;
use crate::solver::evaluator::Evaluator;
use crate::solver::strategy::Need;

/// A file of questions with ever new parameters would otherwise keep laws for each.
const MOST_KEPT: usize = 256;
/// Each position of a long question is shown to these laws in turn.
const MOST_ROUTINE: usize = 64;
/// What a conjecture's last test gets, at the position that it is to answer.
const STEPS_TO_PROBE: u64 = 30_000;
/// A table says something of a parameter only if it is this many times as long.
const SIDE_PER_PARAMETER: i64 = 4;

/// Where a search for laws starts its parameters and its other axes, in the order of the tries.
const LEAST_VALUES: [(usize, usize); 6] = [(0, 0), (1, 0), (2, 0), (1, 1), (2, 1), (2, 2)];

/// Which laws may answer the present question.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solver) enum Trust {
    None,
    #[default]
    Proved,
    Conjectured,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::solver) enum Reach {
    AtHand,
    /// Laws that are not at hand are looked for.
    Search,
}

/// Later questions share it.
#[derive(Default)]
pub(in crate::solver) struct Lawbook {
    pub trust: Trust,
    /// `None` where the search failed.
    known: IndexMap<Topic, Option<Arc<Findings>>>,
    /// Those whose search the clock or a short trial cut short. They serve the present question alone.
    provisional: Vec<Topic>,
    /// The positions of the present question that a law answered.
    pub(super) answered: HashMap<State, Ruling>,
    /// For a game, the least size at which evaluating it was given up.
    pub given_up: HashMap<GameId, Integer>,
    /// Why the last law that was asked for was of no use.
    pub excuse: Option<Message>,
}

/// What laws were looked for.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Topic {
    slice: Slice,
    /// `None` for all of the slice.
    part: Option<Natural>,
}

pub(in crate::solver) struct Inquiry<'a> {
    pub state: &'a State,
    pub need: Need,
    pub trust: Trust,
    pub reach: Reach,
}

/// What a law says of a position.
pub(in crate::solver) struct Ruling {
    truth: Truth,
    pub(super) findings: Arc<Findings>,
    pub(super) about: About,
}

impl Lawbook {
    pub fn begin_question(&mut self) {
        (self.trust, self.excuse) = (Trust::Proved, None);
        self.answered.clear();
        for topic in self.provisional.drain(..) {
            self.known.shift_remove(&topic);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    /// Whether a counterexample that any search has met speaks against a law.
    fn refutes(&self, knowledge: &Knowledge, interpreter: &mut Interpreter) -> bool {
        let mut facts = self.known.values().flatten().flat_map(|findings| &findings.facts);
        facts.any(|(state, truth)| {
            knowledge.at(state.game, &state.arguments, interpreter).is_some_and(|said| !said.agrees_with(truth))
        })
    }
}

impl Ruling {
    /// Makes it the answer, which then rests on the law.
    pub fn adopted(self, evaluator: &mut Evaluator, state: State) -> Truth {
        if let Some(law) = &self.findings.laws[self.about] {
            let subject = &self.findings.subject;
            let game = subject.slice.as_ref().map(|slice| evaluator.rules.game(slice.game).name.clone());
            let headline = Message::Abridged(Box::new(law.statement(subject.naming(self.about)).headline));
            let headline = match subject.domain() {
                Some(domain) => LawText::Within { range: headline, domain }.into(),
                None => headline,
            };
            let cited =
                LawText::Cited { game: game.unwrap_or_default(), law: headline, reason: self.findings.reason(law) };
            evaluator.citations.add(law.basis(), cited);
            let is_same = |own: &Routine| Arc::ptr_eq(&own.findings, &self.findings) && own.about() == self.about;
            if evaluator.bulk.is_on
                && evaluator.bulk.laws.len() < MOST_ROUTINE
                && !evaluator.bulk.laws.iter().any(is_same)
            {
                evaluator.bulk.laws.push(Routine::new(&self.findings, self.about, law));
            }
        }
        let truth = self.truth.clone();
        evaluator.laws.answered.insert(state, self);
        truth
    }
}

fn findings_of(
    evaluator: &mut Evaluator,
    topic: &Topic,
    reach: Reach,
    budget: &Budget,
) -> Result<Option<Arc<Findings>>> {
    match evaluator.laws.known.get(topic) {
        Some(known) => return Ok(known.clone()),
        None if reach == Reach::AtHand => return Ok(None),
        None => {}
    }
    let found = match topic.part {
        None => search(evaluator, &topic.slice, budget)?,
        Some(part) => search_part(evaluator, &topic.slice, part, budget)?,
    }
    .map(Arc::new);
    let book = &mut evaluator.laws;
    if book.known.len() >= MOST_KEPT {
        book.known.clear();
    }
    book.known.insert(topic.clone(), found.clone());
    if budget.cut_short().is_some() || budget.steps_left() == 0 {
        book.provisional.push(topic.clone());
    }
    Ok(found)
}

fn search(evaluator: &mut Evaluator, slice: &Slice, budget: &Budget) -> Result<Option<Findings>> {
    let mut subject = Subject::of_slice(&evaluator.rules, slice, budget);
    let parameters = evaluator.slice(slice.game, &arguments_at(slice, &vec![Integer::ONE; subject.axes.len()]));
    let is_parameter: Vec<bool> = slice.axes().map(|slot| parameters.fixed[slot].is_some()).collect();
    // A rule without `where` often fails at a 0 or a 1, which no position of the question has or reaches.
    for (least_parameter, least_heap) in LEAST_VALUES {
        let least = is_parameter.iter().map(|&is_parameter| if is_parameter { least_parameter } else { least_heap });
        let least: Vec<usize> = least.collect();
        if least == subject.from && least_parameter > 0 {
            continue;
        }
        subject.from.clone_from(&least);
        let part = if least_heap == 0 { subject.clone() } else { subject.clone().starting_from(&least, budget)? };
        let budget = budget.patient().share(60);
        match with_exact_values(evaluator, |values| find_laws(part, Effort::Usual, values, &budget)) {
            Ok(findings) => return Ok(Some(findings)),
            Err(error) if error.cause() == Cause::Cancelled => return Err(error),
            Err(error) if error.is_out_of_reach() && !error.is_in_rule() => break,
            Err(_) => {}
        }
    }
    Ok(None)
}

fn search_part(evaluator: &mut Evaluator, slice: &Slice, part: Natural, budget: &Budget) -> Result<Option<Findings>> {
    let Some(subject) = part.closed_part(&Subject::of_slice(&evaluator.rules, slice, budget), budget)? else {
        return Ok(None);
    };
    let trial =
        budget.patient().trial(if part == Natural::Positive { STEPS_TO_LOOK_AGAIN } else { STEPS_FOR_AN_ORDER });
    let found = with_exact_values(evaluator, |values| find_laws(subject, Effort::Usual, values, &trial));
    budget.check_cancelled()?;
    Ok(found.ok().filter(Findings::has_law))
}

/// The slices that hold a position, and then the natural parts of those that it lies in.
fn topics(holders: &[Holder]) -> impl Iterator<Item = (&Holder, Topic)> {
    let parts = [None].into_iter().chain(Natural::ALL.map(Some));
    parts.flat_map(move |part| {
        let lies_in = move |holder: &&Holder| {
            let point = holder.slice.axes().filter_map(|slot| holder.arguments[slot].integer().ok().cloned());
            part.is_none_or(|part| !holder.is_row && part.holds(&point.collect::<Vec<_>>()))
        };
        holders.iter().filter(lies_in).map(move |holder| (holder, Topic { slice: holder.slice.clone(), part }))
    })
}

/// The best law that meets the need, if it is trusted.
pub(in crate::solver) fn consult(
    evaluator: &mut Evaluator,
    inquiry: &Inquiry,
    budget: &Budget,
) -> Result<Option<Ruling>> {
    let trust = inquiry.trust.min(evaluator.laws.trust);
    let mut has_conjecture = false;
    for (holder, topic) in topics(&holders(evaluator, inquiry.state, budget)) {
        let Some(findings) = findings_of(evaluator, &topic, inquiry.reach, budget)? else { continue };
        let Some(ruling) = ruling(evaluator, &findings, holder, inquiry, budget)? else {
            if has_conjecture {
                continue;
            }
            let (position, searched) = (findings.subject.text.clone(), findings.searched());
            evaluator.laws.excuse = Some(match findings.laws.outcomes {
                Some(_) if findings.laws.values.is_none() => LawText::NoLawOfValuesFound { position, searched }.into(),
                _ => LawText::NoLawFound { position, searched }.into(),
            });
            continue;
        };
        match &findings.laws[ruling.about] {
            Some(law) if law.basis() == Basis::Conjectured && trust < Trust::Conjectured => {
                evaluator.laws.excuse = Some(LawText::OnlyConjectured { reason: findings.reason(law) }.into());
                has_conjecture = true;
                // Where the conjecture will do in the end, no other law is worth a search.
                if evaluator.laws.trust == Trust::Conjectured {
                    break;
                }
            }
            _ => return Ok(Some(ruling)),
        }
    }
    Ok(None)
}

/// A proved law before a conjecture, and otherwise values before outcomes.
fn ruling(
    evaluator: &Evaluator,
    findings: &Arc<Findings>,
    holder: &Holder,
    inquiry: &Inquiry,
    budget: &Budget,
) -> Result<Option<Ruling>> {
    let mut laws: Vec<_> =
        About::BOTH.into_iter().filter_map(|about| Some((about, findings.laws[about].as_ref()?))).collect();
    laws.sort_by_key(|(_, law)| law.basis());
    // Reading a law that is at hand is next to no work, and gives an answer even when the work has run out.
    let budget = budget.to_finish(u64::MAX);
    for (about, law) in laws {
        let knowledge = Knowledge::of(about, &findings.subject, &law.pattern);
        let said = knowledge.at(holder.slice.game, &holder.arguments, &mut Interpreter::new(&evaluator.rules, &budget));
        let Some(truth) = said.filter(|truth| inquiry.need.is_met_by(truth)) else { continue };
        if law.basis() == Basis::Proved
            || is_tested_at(holder, law, findings) && stands(evaluator, &knowledge, inquiry.state, &budget)?
        {
            return Ok(Some(Ruling { truth, findings: findings.clone(), about }));
        }
    }
    Ok(None)
}

/// Whether the tests of a conjecture bear on a position.
fn is_tested_at(holder: &Holder, law: &Finding, findings: &Findings) -> bool {
    let is_untested =
        |fixed: &Value| fixed.integer().is_ok_and(|number| number * SIDE_PER_PARAMETER > findings.side.into());
    let axes = holder.slice.axes().filter_map(|slot| holder.arguments[slot].integer().ok());
    let size = axes.fold(Integer::ZERO, |sum, at| sum + at);
    !holder.slice.fixed.iter().flatten().any(is_untested) && law.untested_from().is_none_or(|from| size < *from)
}

/// Whether a conjecture agrees with every counterexample, and at the position with what it says of the options.
pub(super) fn stands(evaluator: &Evaluator, knowledge: &Knowledge, state: &State, budget: &Budget) -> Result<bool> {
    if probe(knowledge, &evaluator.rules, state, &budget.trial(STEPS_TO_PROBE))? == Probe::Contradiction {
        return Ok(false);
    }
    Ok(!evaluator.laws.refutes(knowledge, &mut Interpreter::new(&evaluator.rules, budget)))
}

/// The Nim heap that a position is equal to in misère play, if a proved law shows that.
pub(in crate::solver) fn nim_heap_by_law(
    evaluator: &mut Evaluator,
    state: &State,
    budget: &Budget,
) -> Result<Option<Integer>> {
    if classics::theorem(&evaluator.rules, state.game).is_some() {
        return Ok(None);
    }
    for holder in holders(evaluator, state, budget).into_iter().filter(|holder| !holder.is_row) {
        let topic = Topic { slice: holder.slice, part: None };
        let Some(findings) = findings_of(evaluator, &topic, Reach::Search, budget)? else { continue };
        let shown = || match findings.decided(About::Values, budget)? {
            Some(Decided { theory, knowledge }) if theory.plays_as_nim_heap(&budget.patient())? => {
                let said = knowledge.at(state.game, &state.arguments, &mut Interpreter::new(&evaluator.rules, budget));
                Ok(said.map(|truth| (truth, knowledge)))
            }
            _ => Ok(None),
        };
        if let Some((truth, knowledge)) = unless_out_of_reach(shown())?.flatten() {
            evaluator.bulk.nim_heaps.extend(evaluator.bulk.is_on.then_some(knowledge));
            let heap = Ruling { truth, findings, about: About::Values }.adopted(evaluator, state.clone());
            let game = evaluator.rules.game(state.game).name.clone();
            evaluator.citations.add(Basis::Proved, LawText::PlaysAsNimHeap { game });
            return Ok(heap.value());
        }
    }
    Ok(None)
}
