//! The misère outcomes and values of a take-and-break game on one heap, with their period.

use super::book::Wanted;
use crate::answer::Axis;
use crate::base::message::QuotientText;
use crate::base::{Budget, Cause, Error, Result, shorten_repeating, unless_out_of_reach};
use crate::discover::ProvedPeriod;
use crate::engine::misere::{Closure, Row};
use crate::law::{About, Period};
use crate::proof::{Argument, Draft, ProvedQuotient, WrittenQuotient, gives_zeros_of};
use crate::rules::program::{Expr, Form, Play};
use crate::rules::{Query, Rules};
use crate::shape::{HeapCode, Slice};
use crate::solver::evaluator::Evaluator;
use crate::solver::regions::{Grid, slice_of};

/// Values often have no finite quotient though outcomes do. So they get this much, and a multiple of what those took.
const STEPS_FOR_VALUES: u64 = 20_000_000;

/// The game of a query whose one axis is the heap of a take-and-break game.
pub(in crate::solver) fn heap_game(rules: &Rules, query: &Query, budget: &Budget) -> Result<Option<(Slice, HeapCode)>> {
    let ([term], [axis]) = (&query.terms[..], &query.axis_names()[..]) else { return Ok(None) };
    let mut query = query.clone();
    (query.terms, query.is_misere) = (vec![without_aliases(rules, term)], false);
    let within = slice_of(rules, &Grid { query, axes: vec![Axis::of_integers(axis, 0, 1)] }, budget)?;
    let slice = within.filter(|within| within.first != within.last).map(|within| within.slice);
    Ok(slice.and_then(|slice| HeapCode::of_slice(rules, &slice, budget).map(|code| (slice, code))))
}

/// Goes through an alias that only passes on all its arguments, and adds constants.
fn without_aliases(rules: &Rules, term: &Form) -> Form {
    if let Form::Game(game, given, _) = term
        && let (Play::Alias(Form::Game(inner, passed, span)), None) =
            (&rules.game(*game).play, &rules.game(*game).condition)
        && (0..given.len()).all(|slot| passed.iter().any(|own| own.as_local() == Some(slot)))
    {
        let argument = |own: &Expr| own.as_local().map_or(own.constant().map(|_| own), |slot| given.get(slot)).cloned();
        if let Some(arguments) = passed.iter().map(argument).collect() {
            return without_aliases(rules, &Form::Game(*inner, arguments, span.clone()));
        }
    }
    term.clone()
}

/// With the least period, and the least heap that it starts from.
fn law_of(quotient: &ProvedQuotient, about: About) -> Option<Period> {
    let (mut values, period) = quotient.values_of_row(0)?;
    let start = shorten_repeating(&mut values, period.start);
    let length = values.len() - start;
    let values = Period::of_values(values, length, 0);
    match about {
        About::Values => (quotient.draft.bound == Draft::ALL_VALUES).then_some(values),
        About::Outcomes => values.outcomes().filter(|outcomes| gives_zeros_of(outcomes, &values)),
    }
}

/// `None` unless the query is such a game, and a theorem could prove a period of it. Where the values are wanted but
/// have no finite quotient in reach, the period is that of the outcomes.
pub(in crate::solver) fn misere_period(
    evaluator: &mut Evaluator,
    query: &Query,
    about: About,
    budget: &Budget,
) -> Result<Option<ProvedPeriod>> {
    let Some(slice) = evaluator.heap_game_without_theorem(query, budget)? else { return Ok(None) };
    if evaluator.heap_code(&slice, budget).is_none_or(|code| code.proof_end(0, 1).is_none()) {
        return Ok(None);
    }
    let (all_heaps, trial) = (Wanted::heaps(slice, usize::MAX), budget.trial(u64::MAX));
    let (mut quotient, mut found) = (evaluator.quotient(&all_heaps, &trial)?, About::Outcomes);
    if about == About::Values {
        let trial = budget.trial(STEPS_FOR_VALUES + 8 * trial.steps_spent());
        let with_values = evaluator.quotient(&Wanted { bound: Draft::ALL_VALUES, ..all_heaps }, &trial);
        if let Some(with_values) = unless_out_of_reach(with_values)? {
            (quotient, found) = (with_values, About::Values);
        }
    }
    let end = quotient.closure.rows[0].end(usize::MAX);
    let written = WrittenQuotient::new(&quotient, Some(end), query.writer(&evaluator.rules));
    Ok(law_of(&quotient, found).map(|period| ProvedPeriod {
        about: found,
        period,
        proof: evaluator.describe(&quotient),
        argument: Argument::QuotientPeriod { quotient: written },
    }))
}

/// The law that a certificate's quotient gives. One that does not hold is an error of method.
pub(in crate::solver) fn verified_period(
    written: &WrittenQuotient,
    about: About,
    (rules, query): (&Rules, &Query),
    budget: &Budget,
) -> Result<Period> {
    let no_period = || Error::new(Cause::Method, QuotientText::NoPeriod);
    let (slice, code) = heap_game(rules, query, budget)?.filter(|_| query.is_misere).ok_or_else(no_period)?;
    let heaps = written.end.unwrap_or(0).saturating_sub(code.least_heap).min(written.len());
    let mut closure = Closure::new(vec![Row::new(slice, code)], budget);
    (0..heaps).try_for_each(|_| closure.add_next_heap(0))?;
    law_of(&written.proved(about, closure, query.writer(rules), budget)?, about).ok_or_else(no_period)
}
