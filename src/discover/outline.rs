//! Which axes of a subject change in play, and what else its rule hints at. Only guesses depend on this.

use std::collections::BTreeSet;

use super::guess::Outline;
use super::{Constants, Subject};
use crate::rules::program::{Comparison, Expr, ExprKind, GameId, Operator, Slot};
use crate::rules::{Function, Rules};

/// The axes that change in play, and the others.
fn heaps_and_parameters(subject: &Subject) -> (Vec<usize>, Vec<usize>) {
    let (rules, whole) = (&subject.rules, subject.query.whole());
    let calls = whole.calls();
    let changing = changing_arguments(rules, &calls.iter().map(|call| call.0).collect::<Vec<_>>());
    let is_heap = |&axis: &usize| {
        let feeds = |&(game, arguments): &(GameId, &[Expr])| {
            arguments.iter().enumerate().any(|(slot, own)| own.reads(axis) && changing.contains(&(game, slot)))
        };
        calls.iter().any(feeds)
    };
    let (mut heaps, mut parameters): (Vec<usize>, Vec<usize>) = (0..subject.axes.len()).partition(is_heap);
    if heaps.is_empty() {
        std::mem::swap(&mut heaps, &mut parameters);
    }
    (heaps, parameters)
}

pub(super) fn has_parameters(subject: &Subject) -> bool {
    !heaps_and_parameters(subject).1.is_empty()
}

pub(super) fn outline(subject: &Subject, constants: &Constants) -> Outline {
    let (rules, whole) = (&subject.rules, subject.query.whole());
    let (heaps, parameters) = heaps_and_parameters(subject);
    let mut expressions: Vec<&Expr> = rules.games_from(&whole).flat_map(|game| game.expressions()).collect();
    expressions.extend(rules.reachable_definitions(expressions.clone()).into_iter().map(|own| &own.body));
    let mut is_multiplicative = false;
    expressions.iter().for_each(|expr| expr.walk(&mut |inner| is_multiplicative |= asks_what_divides(inner)));
    Outline { heaps, parameters, is_multiplicative, constants: constants.small() }
}

/// The arguments of the games that play reaches, but for those that each move hands on as they are, or forgets.
fn changing_arguments(rules: &Rules, roots: &[GameId]) -> BTreeSet<(GameId, Slot)> {
    let (games, mut changing) = (rules.reachable_games(roots), BTreeSet::new());
    loop {
        let before = changing.len();
        for &game in &games {
            let mut calls: Vec<_> = rules.game(game).forms().into_iter().flat_map(|form| form.calls()).collect();
            calls.retain(|(_, arguments)| !arguments.is_empty());
            for slot in 0..rules.game(game).parameters.len() {
                let hands_on = |&(callee, arguments): &(GameId, &[Expr])| {
                    let is_kept = |(place, own): (Slot, &Expr)| {
                        matches!(own.kind, ExprKind::Local(read) if read == slot)
                            && !changing.contains(&(callee, place))
                    };
                    let is_read = arguments.iter().any(|own| own.reads(slot));
                    arguments.iter().enumerate().any(is_kept)
                        || !is_read && callee != game && arguments.len() < rules.game(game).parameters.len() && slot > 0
                };
                if !calls.iter().all(hands_on) {
                    changing.insert((game, slot));
                }
            }
        }
        if changing.len() == before {
            return changing;
        }
    }
}

fn asks_what_divides(expr: &Expr) -> bool {
    use Function::*;
    match &expr.kind {
        ExprKind::Builtin(function, _) => matches!(function, Divisors | PrimeFactors | Primes | IsPrime | Gcd),
        ExprKind::Arithmetic(Operator::Remainder, pair) => pair[1].constant().is_none(),
        ExprKind::Compare(Comparison::Equal, pair) => pair.iter().any(|side| {
            matches!(&side.kind, ExprKind::Arithmetic(Operator::Multiply, own) if own.iter().all(|x| x.constant().is_none()))
        }),
        _ => false,
    }
}
