//! The laws of lists that were looked for so far, and what they say of a position.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::base::message::LawText;
use crate::base::{Basis, Budget, Cause, Result};
use crate::discover::lists::{ListFindings, ListSubject, Listing, Probe, Verdict, Wanted, find_list_laws, length_of};
use crate::law::{About, Truth};
use crate::rules::program::GameId;
use crate::rules::{Position, State, Value};
use crate::solver::evaluator::Evaluator;
use crate::solver::laws::Trust;
use crate::solver::strategy::Need;

/// An argument up to this is taken for a part of the rule first, such as a turn or a flag. One up to the second is taken
/// so if no law has it as a variable.
const FIXED_UP_TO: [i64; 2] = [4, 1000];
/// Past these, exact search is given only a moment: the bits that it takes to write the lists down, and an item.
const MOST_SEARCHED_BITS: f64 = 64.0;
const LARGEST_SEARCHED_ITEM: i64 = 1 << 12;
/// What a conjecture's last test gets, at the position that it is to answer.
const STEPS_TO_PROBE: u64 = 2_000_000;
/// A file of questions with ever new parameters would otherwise keep laws for each.
const MOST_KEPT: usize = 64;

/// Later questions share it.
#[derive(Default)]
pub(in crate::solver) struct ListBook {
    found: Vec<Entry>,
    /// The searches that were made, so that none is made twice.
    made: HashSet<Made>,
    /// The positions of the present question that a law answered.
    pub(super) answered: HashMap<State, Ruling>,
}

#[derive(PartialEq, Eq, Hash)]
struct Made {
    position: String,
    conditions: Vec<Option<String>>,
    is_misere: bool,
    is_for_values: bool,
}

struct Entry {
    game: GameId,
    /// The arguments that are no axes.
    fixed: Vec<Option<Value>>,
    findings: Arc<ListFindings>,
}

pub(in crate::solver) struct Inquiry<'a> {
    pub state: &'a State,
    pub need: Need,
    pub is_misere: bool,
}

pub(super) struct Ruling {
    pub findings: Arc<ListFindings>,
    pub about: About,
    pub point: Vec<Value>,
    pub truth: Truth,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::solver) enum Scale {
    /// Play changes none of its lists.
    NoLists,
    Searchable,
    Large,
}

impl ListBook {
    pub fn begin_question(&mut self) {
        self.answered.clear();
    }

    pub fn has_answered(&self, state: &State) -> bool {
        self.answered.contains_key(state)
    }
}

/// The lists that play changes.
fn changing_lists<'a>(evaluator: &mut Evaluator, game: GameId, arguments: &'a [Value]) -> Vec<&'a Value> {
    if arguments.iter().all(|argument| argument.list().is_err()) {
        return Vec::new();
    }
    evaluator.slice(game, arguments).axes().map(|slot| &arguments[slot]).filter(|value| value.list().is_ok()).collect()
}

pub(in crate::solver) fn scale(evaluator: &mut Evaluator, game: GameId, arguments: &[Value]) -> Scale {
    let lists = changing_lists(evaluator, game, arguments);
    let bits = |list: &&Value| {
        let numbers =
            || list.items().iter().filter(|item| item.list().is_err()).map(|item| item.small().unwrap_or(i64::MAX));
        match (numbers().min(), numbers().max()) {
            (_, Some(largest)) if largest > LARGEST_SEARCHED_ITEM => f64::INFINITY,
            // Letters lie close together, far from 0.
            (Some(least), Some(largest)) => list.items().len() as f64 * ((largest - least + 2) as f64).log2(),
            _ => 1.5 * length_of(list) as f64,
        }
    };
    match lists.iter().map(bits).reduce(|a, b| a + b) {
        None => Scale::NoLists,
        Some(bits) if bits > MOST_SEARCHED_BITS => Scale::Large,
        Some(_) => Scale::Searchable,
    }
}

/// What a law says of a position, which the answer then rests on.
pub(in crate::solver) fn consult(
    evaluator: &mut Evaluator,
    inquiry: &Inquiry,
    budget: &Budget,
) -> Result<Option<Truth>> {
    let mut ruling = at_hand(evaluator, inquiry, budget)?;
    for limit in FIXED_UP_TO {
        if ruling.is_none() {
            search(evaluator, inquiry, limit, budget)?;
            ruling = at_hand(evaluator, inquiry, budget)?;
        }
    }
    if ruling.is_none() {
        evaluator.bulk.found_no_list_law(budget);
    }
    Ok(ruling.map(|ruling| ruling.adopted(evaluator, inquiry.state)))
}

/// The same from the laws at hand, once one of them has answered another of many positions.
pub(in crate::solver) fn by_routine(
    evaluator: &mut Evaluator,
    inquiry: &Inquiry,
    budget: &Budget,
) -> Result<Option<Truth>> {
    if evaluator.bulk.list_laws.is_empty() {
        return Ok(None);
    }
    Ok(at_hand(evaluator, inquiry, budget)?.map(|ruling| ruling.adopted(evaluator, inquiry.state)))
}

impl Ruling {
    fn adopted(self, evaluator: &mut Evaluator, state: &State) -> Truth {
        let is_same = |(findings, about): &(Arc<ListFindings>, About)| {
            Arc::ptr_eq(findings, &self.findings) && *about == self.about
        };
        if let Some(law) =
            self.findings.laws[self.about].as_ref().filter(|_| !evaluator.bulk.list_laws.iter().any(is_same))
        {
            evaluator.citations.add(law.basis(), self.findings.citation(law));
            evaluator.bulk.list_laws.extend(evaluator.bulk.is_on.then(|| (self.findings.clone(), self.about)));
        }
        let truth = self.truth.clone();
        if !evaluator.bulk.wants_no_moves {
            evaluator.lists.answered.insert(state.clone(), self);
        }
        truth
    }
}

fn point_of(state: &State, fixed: &[Option<Value>]) -> Vec<Value> {
    state
        .arguments
        .iter()
        .zip(fixed)
        .filter(|(_, fixed)| fixed.is_none())
        .map(|(argument, _)| argument.clone())
        .collect()
}

fn at_hand(evaluator: &mut Evaluator, inquiry: &Inquiry, budget: &Budget) -> Result<Option<Ruling>> {
    let &Inquiry { state, need, is_misere } = inquiry;
    // Reading a law that is at hand is little work, and gives an answer even when the work has run out.
    let budget = budget.to_finish(u64::MAX);
    for Entry { game, fixed, findings } in &evaluator.lists.found {
        let is_same =
            |(fixed, argument): (&Option<Value>, &Value)| fixed.as_ref().is_none_or(|fixed| fixed == argument);
        let subject = &findings.subject;
        if *game != state.game || subject.is_misere() != is_misere || !fixed.iter().zip(&state.arguments).all(is_same) {
            continue;
        }
        let abouts = if need == Need::Value { &[About::Values][..] } else { &About::BOTH };
        let best = abouts.iter().filter_map(|&about| findings.laws[about].as_ref()).min_by_key(|law| law.basis());
        let Some(law) = best.filter(|law| law.basis() == Basis::Proved || evaluator.laws.trust == Trust::Conjectured)
        else {
            continue;
        };
        let (point, mut reader) = (point_of(state, fixed), law.claim.reader(&budget));
        if !subject.contains(&point, &mut reader.interpreter)? {
            continue;
        }
        let truth = match reader.said(&point) {
            Err(error) if error.is_in_rule() => continue,
            truth => truth?,
        };
        let probe =
            Probe { subject, inverse: findings.inverse.as_ref(), claim: &law.claim, listing: Listing::SomeMoves };
        if law.basis() == Basis::Proved
            || !evaluator.bulk.takes_probe()
            || !matches!(probe.at(&point, 0, &budget.trial(STEPS_TO_PROBE))?, Verdict::Contradiction)
        {
            return Ok(Some(Ruling { findings: findings.clone(), about: law.claim.about, point, truth }));
        }
    }
    Ok(None)
}

/// Looks for laws on the natural domains around a position, whose integers up to `limit` are taken as fixed.
fn search(evaluator: &mut Evaluator, inquiry: &Inquiry, limit: i64, budget: &Budget) -> Result<()> {
    let &Inquiry { state, need, is_misere } = inquiry;
    let (rules, slice) = (evaluator.rules.clone(), evaluator.slice(state.game, &state.arguments));
    let fixed_value = |(argument, unchanging): (&Value, &Option<Value>)| {
        let is_fixed = if argument.list().is_ok() {
            unchanging.is_some()
        } else {
            argument.small().is_some_and(|small| small <= limit)
        };
        is_fixed.then(|| argument.clone())
    };
    let fixed: Vec<Option<Value>> = state.arguments.iter().zip(&slice.fixed).map(fixed_value).collect();
    let game = rules.game(state.game);
    let shown = fixed
        .iter()
        .zip(&game.parameters)
        .map(|(fixed, own)| fixed.as_ref().map_or(own.name.clone(), Value::to_string));
    let text = format!("{}({})", game.name, shown.collect::<Vec<_>>().join(", "));
    let attempt = |evaluator: &mut Evaluator| {
        let point = point_of(state, &fixed);
        let position = rules.list_query(&Position::played(&text, is_misere), budget)?;
        // A parameter that is named like a constant would not be read as an axis.
        let Some(position) = position.filter(|position| position.are_lists.len() == point.len()) else {
            return Ok(None);
        };
        let mut subject = ListSubject::new(&rules, position, text.clone(), budget);
        if !subject.take_kinds_from(&point) {
            return Ok(None);
        }
        let domains = subject.domains_around(&point, budget)?;
        let conditions = domains.iter().map(ListSubject::domain).collect();
        let key = Made { position: text.clone(), conditions, is_misere, is_for_values: need == Need::Value };
        if domains.is_empty() || evaluator.lists.made.contains(&key) {
            return Ok(None);
        }
        let wanted = if need == Need::Value { Wanted::Values } else { Wanted::Outcomes };
        let findings = find_list_laws(&domains, wanted, evaluator, budget);
        if budget.cut_short().is_none() {
            evaluator.lists.made.insert(key);
        }
        findings.map(Some)
    };
    let findings = match evaluator.quietly(attempt) {
        Err(error) if error.cause() == Cause::Cancelled => return Err(error),
        Ok(Some(findings)) => findings,
        // The position itself is searched next, and any error that bears on it shows there.
        _ => return Ok(()),
    };
    let (position, searched) = (text, findings.searched.clone());
    evaluator.laws.excuse = Some(match need {
        Need::Value => LawText::NoLawOfValuesFound { position, searched }.into(),
        Need::Outcome => LawText::NoLawFound { position, searched }.into(),
    });
    if evaluator.lists.found.len() >= MOST_KEPT {
        evaluator.lists = ListBook { answered: std::mem::take(&mut evaluator.lists.answered), ..ListBook::default() };
    }
    evaluator.lists.found.push(Entry { game: state.game, fixed, findings: Arc::new(findings) });
    Ok(())
}
