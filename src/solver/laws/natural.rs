//! A law of a natural part of a game, where the other positions spoil it or the rule fails at them.

use crate::base::{Budget, Cause, Integer, OUTSIDE, Result};
use crate::discover::{Effort, Findings, Natural, Subject, Values, find_laws};
use crate::law::{About, Truth};
use crate::rules::Interpreter;
use crate::solver::Domain;

/// Problems speak of positive numbers, or of rings of at least three.
const USUAL_LEAST: [usize; 2] = [1, 3];
/// What a search gets after one that found nothing. A law that only the edge hid shows on the first tables.
pub(super) const STEPS_TO_LOOK_AGAIN: u64 = 30_000_000;
/// Play keeps to an order in few games, and those have many axes.
pub(super) const STEPS_FOR_AN_ORDER: u64 = 90_000_000;
/// The edge is tried on a cube of about so many cells.
const CELLS_AT_THE_EDGE: f64 = 4096.0;
const LONGEST_EDGE: usize = 24;

/// The laws of a subject without a scope; or failing that, those of a part of it.
pub(super) fn laws_where_natural(subject: &Subject, values: &mut dyn Values, budget: &Budget) -> Result<Findings> {
    let whole = find_laws(subject.clone(), Effort::Full, values, &budget.patient());
    let steps = match &whole {
        Ok(findings) if findings.is_cut_short || findings.is_stunted => return whole,
        // On one axis a law has its exceptions anyway.
        Ok(findings) if findings.has_law() || subject.axes.len() < 2 => return whole,
        Ok(_) => STEPS_TO_LOOK_AGAIN,
        Err(error) if error.cause() == Cause::Cancelled || error.is_out_of_reach() && !error.is_in_rule() => {
            return whole;
        }
        Err(_) => u64::MAX,
    };
    for natural in Natural::ALL.into_iter().filter(|&natural| natural != Natural::Positive) {
        if let Some(part) = natural.closed_part(subject, budget)?
            && let Some(findings) = laws_of(Ok(part), values, &budget.patient().trial(steps.max(STEPS_FOR_AN_ORDER)))?
        {
            return Ok(findings);
        }
    }
    for usual in USUAL_LEAST {
        let least = vec![usual; subject.axes.len()];
        let Some(findings) = laws_from(subject, &least, values, &budget.patient().trial(steps))? else { continue };
        let lowest = lowered(subject, least.clone(), &findings, values, &budget.trial(STEPS_TO_LOOK_AGAIN));
        if lowest == least {
            return Ok(findings);
        }
        let wider = laws_from(subject, &lowest, values, &budget.patient().trial(steps))?;
        let says_as_much = |wider: &Findings| wider.laws.values.is_some() || findings.laws.values.is_none();
        return Ok(wider.filter(says_as_much).unwrap_or(findings));
    }
    whole
}

fn part_from(subject: &Subject, least: &[usize], budget: &Budget) -> Result<Subject> {
    let ranges = subject.axes.iter().zip(least);
    let domain = ranges.fold(Domain::new(subject.text.as_str()), |domain, (axis, &from)| domain.range_from(axis, from));
    domain.applied_to(subject.clone(), budget)
}

fn laws_from(subject: &Subject, least: &[usize], values: &mut dyn Values, budget: &Budget) -> Result<Option<Findings>> {
    laws_of(part_from(subject, least, budget), values, budget)
}

fn laws_of(part: Result<Subject>, values: &mut dyn Values, budget: &Budget) -> Result<Option<Findings>> {
    match part.and_then(|part| find_laws(part, Effort::Full, values, budget)) {
        Ok(findings) => Ok(Some(findings).filter(Findings::has_law)),
        Err(_) => budget.check_cancelled().map(|()| None),
    }
}

/// The least value of each axis from which a law seems to hold as well.
fn lowered(
    subject: &Subject,
    mut least: Vec<usize>,
    findings: &Findings,
    values: &mut dyn Values,
    budget: &Budget,
) -> Vec<usize> {
    for axis in 0..least.len() {
        while least[axis] > 0 {
            least[axis] -= 1;
            if !holds_from(subject, &least, findings, values, budget).unwrap_or(false) {
                least[axis] += 1;
                break;
            }
        }
    }
    least
}

fn holds_from(
    subject: &Subject,
    least: &[usize],
    findings: &Findings,
    values: &mut dyn Values,
    budget: &Budget,
) -> Result<bool> {
    let side = (CELLS_AT_THE_EDGE.powf(1.0 / least.len() as f64).round() as usize).clamp(4, LONGEST_EDGE);
    let cells = values.cube(&part_from(subject, least, budget)?, side, budget)?;
    let mut interpreter = Interpreter::new(&subject.rules, budget);
    let point = |mut index: usize| {
        let mut point = vec![Integer::ZERO; least.len()];
        for (at, from) in point.iter_mut().zip(least).rev() {
            (*at, index) = ((from + index % (side - from)).into(), index / (side - from));
        }
        point
    };
    Ok(cells.iter().enumerate().filter(|&(_, &value)| value != OUTSIDE).all(|(index, &value)| {
        About::BOTH.into_iter().filter_map(|about| Some((about, findings.laws[about].as_ref()?))).all(|(about, law)| {
            let said = law.pattern.at(&point(index), &mut interpreter);
            said.is_some_and(|said| Truth::given(about, said).agrees_with(&Truth::Value(value.into())))
        })
    }))
}
