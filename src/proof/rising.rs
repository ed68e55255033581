//! Recognising a rule that takes from 1 to f(n) of n stones, where f never falls and rises by at most 1 at a time.
//! The values then follow from f alone (Levine, "Fractal sequences and restricted Nim").

use super::FIRST_FREE_TRACK;
use super::abstraction::{Confinement, Question};
use super::model::{check_faults, symbols_of};
use super::translate::{Path, Symbol, Translator};
use crate::automata::{Decider, Linear, Logic, Numeration, Track};
use crate::base::{Budget, Result};
use crate::law::{Link, Rising};
use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Form, Operator, Slot};
use crate::rules::{Affine, Function, Rules};
use crate::shape::Slice;

/// So many numbers in a row hold at most one square above 0.
const LARGEST_RISE_UNDER_ROOT: i64 = 3;
/// Keeps the rise within a word.
const LARGEST_FACTOR: i64 = 1 << 20;

/// The law of the values, if the rule is of that kind. It is proved once [`has_no_error`] is.
pub(crate) fn rising_limit(rules: &Rules, slice: &Slice) -> Option<Rising> {
    let game = rules.game(slice.game);
    let ([line], None) = (game.lines(), &game.instant) else { return None };
    let Form::Game(target, arguments, _) = &line.leaves else { return None };
    let mut changed = (0..arguments.len()).filter(|&slot| arguments[slot].as_local() != Some(slot));
    let heap = changed.next().filter(|_| changed.next().is_none() && *target == slice.game)?;
    if game.condition.as_ref().is_some_and(|condition| condition.reads(heap)) {
        return None;
    }
    let limit = limit_of(&line.clauses, &Affine::of(&arguments[heap])?, heap)?;
    let axes: Vec<Slot> = slice.axes().collect();
    let axis_of = |slot: Slot| axes.iter().position(|&own| own == slot);
    if limit.slots_needed() > arguments.len() {
        return None;
    }
    let limit =
        limit.substituted(&|slot| slice.fixed[slot].clone().map(Expr::literal).or(axis_of(slot).map(Expr::local)));
    let heap = axis_of(heap)?;
    let links = links_of(without_heap_bound(&limit, heap), heap)?;
    rises_slowly(&links).then_some(Rising { heap, links })
}

/// Whether the game's `where` and the divisors of the limit are free of errors throughout the domain.
pub(crate) fn has_no_error(question: Question, slice: &Slice, rising: &Rising, budget: &Budget) -> Result<bool> {
    let (axes, assumed) = (slice.axes().count(), question.assumed(Confinement::Parameters));
    Translator::run((question.rules, budget), FIRST_FREE_TRACK, |translator| {
        let arguments: Vec<Symbol> = symbols_of(slice);
        let mut start = Some(Path::new(arguments.clone(), question.rules.game(slice.game).slots));
        if let Some(condition) = &assumed {
            start = start.map(|path| translator.within(condition, axes, path)).transpose()?.flatten();
        }
        let inside = start.map(|path| translator.admitted(slice.game, &arguments, path)).transpose()?.flatten();
        check_faults(translator, budget)?;
        let Some(inside) = inside else { return Ok(false) };
        let is_zero = |divisor: &Affine| {
            let terms = divisor.terms.iter().map(|&(axis, factor)| &Linear::track(axis as Track) * factor);
            Logic::equal(&terms.fold(Linear::number(divisor.constant), |sum, term| &sum + &term), &Linear::default())
        };
        let faults =
            rising.links.iter().filter_map(|link| if let Link::Over(by) = link { Some(is_zero(by)) } else { None });
        Ok(!Decider::new(Numeration::BINARY, budget).is_possible([inside.taken(), Logic::any(faults)])?)
    })
}

/// The most that a line takes, if it takes every amount from 1 to that.
fn limit_of(clauses: &[Clause], left: &Affine, heap: Slot) -> Option<Expr> {
    let (Clause::Range(slot, low, high), rest) = clauses.split_first()? else { return None };
    let (stones, own) = (Affine::variable(heap), Affine::variable(*slot));
    if *left == own && rest.is_empty() && Affine::of(high) == stones.shifted(-1) {
        return taken_to_leave(low, heap);
    }
    if Some(left) != stones.minus(&own).as_ref() || Affine::of(low) != Some(Affine::number(1)) {
        return None;
    }
    let mut limit = high.clone();
    for clause in rest {
        let Clause::If(Expr { kind: ExprKind::Compare(comparison, sides), .. }) = clause else { return None };
        let (comparison, [product, bound]) = match &**sides {
            [left, right] if right.reads(*slot) => (comparison.mirrored(), [right, left]),
            [left, right] => (*comparison, [left, right]),
        };
        let bound = match comparison {
            _ if bound.reads(*slot) => return None,
            Comparison::AtMost => bound.clone(),
            Comparison::Less => bound.clone().by(Operator::Subtract, 1).by(Operator::Max, 0),
            _ => return None,
        };
        // No move takes more than the heap anyway, so one of the two bounds may be that.
        limit = match solved(product, *slot, bound)? {
            own if limit.as_local() == Some(heap) => own,
            own if own.as_local() == Some(heap) => limit,
            _ => return None,
        };
    }
    Some(limit)
}

/// The largest value of a positive variable for which `product <= bound`.
fn solved(product: &Expr, slot: Slot, bound: Expr) -> Option<Expr> {
    let is_own = |expr: &Expr| expr.as_local() == Some(slot);
    match &product.kind {
        _ if is_own(product) => Some(bound),
        ExprKind::Arithmetic(Operator::Power, pair) if is_own(&pair[0]) && pair[1].small() == Some(2) => {
            Some(bound.through(Function::Isqrt))
        }
        ExprKind::Arithmetic(Operator::Multiply, pair) => match (is_own(&pair[0]), is_own(&pair[1])) {
            (true, true) => Some(bound.through(Function::Isqrt)),
            (true, false) if pair[1].small()? > 0 => Some(bound.with(Operator::Divide, pair[1].clone())),
            (false, true) if pair[0].small()? > 0 => Some(bound.with(Operator::Divide, pair[0].clone())),
            _ => None,
        },
        _ => None,
    }
}

/// The heap less the least that may be left of it.
fn taken_to_leave(least: &Expr, heap: Slot) -> Option<Expr> {
    match &least.kind {
        ExprKind::Arithmetic(Operator::Subtract, pair) if pair[0].as_local() == Some(heap) => Some(pair[1].clone()),
        ExprKind::Arithmetic(Operator::Divide, pair) => {
            let (dividend, divisor) = (Affine::of(&pair[0])?, pair[1].small().filter(|&divisor| divisor > 1)?);
            let taken = Affine::variable(heap).times(divisor)?.minus(&dividend)?.shifted(divisor - 1)?;
            Some(taken.to_expr(&least.span).by(Operator::Divide, divisor))
        }
        _ => None,
    }
}

/// No move takes more than the heap anyway.
fn without_heap_bound(limit: &Expr, heap: Slot) -> &Expr {
    match &limit.kind {
        ExprKind::Arithmetic(Operator::Min, pair) if pair[0].as_local() == Some(heap) => &pair[1],
        ExprKind::Arithmetic(Operator::Min, pair) if pair[1].as_local() == Some(heap) => &pair[0],
        _ => limit,
    }
}

/// What is done to the heap, in order, by an expression that reads it once.
fn links_of(expr: &Expr, heap: Slot) -> Option<Vec<Link>> {
    let (inner, link) = match &expr.kind {
        ExprKind::Local(slot) if *slot == heap => return Some(Vec::new()),
        ExprKind::Builtin(Function::Isqrt, inner) => (&inner[0], Link::Root),
        ExprKind::Builtin(Function::BitLength, inner) => (&inner[0], Link::Bits),
        ExprKind::Arithmetic(operator, pair) => {
            let is_first = pair[0].reads(heap);
            let (inner, other) = if is_first { (&pair[0], &pair[1]) } else { (&pair[1], &pair[0]) };
            let other = Affine::of(other).filter(|_| !other.reads(heap))?;
            let link = match (operator, is_first) {
                (Operator::Add, _) => Link::Plus(other),
                (Operator::Subtract, true) => Link::Plus(other.times(-1)?),
                (Operator::Multiply, _) => Link::Times(other.as_number()?),
                (Operator::Divide, true) => Link::Over(other),
                (Operator::ShiftRight, true) => {
                    Link::Over(Affine::number(1 << other.as_number().filter(|by| (0..60).contains(by))?))
                }
                (Operator::Min, _) => Link::AtMost(other),
                (Operator::Max, _) => Link::AtLeast(other),
                _ => return None,
            };
            (inner, link)
        }
        _ => return None,
    };
    Some([links_of(inner, heap)?, vec![link]].concat())
}

/// Follows the most by which one more stone raises each result, and whether that result can be negative.
fn rises_slowly(links: &[Link]) -> bool {
    let is_natural = |form: &Affine| form.constant >= 0 && form.terms.iter().all(|&(_, factor)| factor > 0);
    let last = links.iter().try_fold((1, true), |(rise, natural): (i64, bool), link| match link {
        Link::Plus(form) | Link::AtMost(form) => Some((rise, natural && is_natural(form))),
        Link::AtLeast(form) => Some((rise, natural || is_natural(form))),
        Link::Times(factor) => (1..=LARGEST_FACTOR / rise).contains(factor).then(|| (rise * factor, natural)),
        Link::Over(form) if is_natural(form) && form.as_number() != Some(0) => {
            Some(((rise - 1) / form.constant.max(1) + 1, natural))
        }
        Link::Root if natural && rise <= LARGEST_RISE_UNDER_ROOT => Some((1, true)),
        Link::Bits if natural && rise == 1 => Some((1, true)),
        _ => None,
    });
    last.is_some_and(|(rise, _)| rise == 1)
}
