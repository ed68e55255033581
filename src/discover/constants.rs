//! The numbers of a rule. A law that holds on a table may well change where one of them comes into play.

use std::collections::BTreeSet;

use super::Subject;
use crate::base::message::LawText;
use crate::base::{Budget, Integer, Message};
use crate::rules::program::{Expr, ExprKind};
use crate::rules::{Interpreter, abridged};
use crate::shape::Family;

/// Loops over constants are unrolled into this many lines to see the numbers that they make.
const UNROLLED_LINES: usize = 256;
const FOLDING_STEPS: u64 = 1 << 20;
/// So many of the largest constants are landmarks, and the sums of two of a few. A list of amounts has hundreds.
const MOST_ALONE: usize = 12;
const MOST_ADDED: usize = 3;
/// A table covers a landmark if it goes this far past it.
const MARGIN: i64 = 8;

/// The sizes of the numbers that a position and its rules are written with, or make from those alone.
#[derive(Clone)]
pub(crate) struct Constants {
    sizes: BTreeSet<Integer>,
    /// Where a law of a game that play reaches has failed, which shows a change that no constant need name.
    changes: BTreeSet<Integer>,
}

impl Constants {
    pub fn of(subject: &Subject, budget: &Budget) -> Constants {
        let (rules, whole, trial) = (&subject.rules, subject.query.whole(), budget.trial(FOLDING_STEPS));
        let games: Vec<_> = rules.games_from(&whole).collect();
        let family = subject.played().and_then(|slice| Family::new(rules, slice, UNROLLED_LINES, budget));
        let members = family.iter().flat_map(|family| &family.members);
        let mut pending: Vec<&Expr> =
            whole.expressions().into_iter().chain(games.iter().flat_map(|game| game.expressions())).collect();
        pending.extend(rules.reachable_definitions(pending.clone()).into_iter().map(|definition| &definition.body));
        pending.extend(members.flat_map(|member| &member.lines).flat_map(|line| line.expressions()));
        let (mut interpreter, mut values) = (Interpreter::new(rules, &trial), Vec::new());
        while let Some(expr) = pending.pop() {
            interpreter.enter(&[], 0);
            match is_closed(expr).then(|| interpreter.value(expr).ok()).flatten() {
                Some(value) => values.push(value),
                None => pending.extend(expr.children()),
            }
        }
        let mut sizes = BTreeSet::new();
        while let Some(value) = values.pop() {
            sizes.extend(value.integer().ok().map(Integer::abs));
            values.extend_from_slice(value.items());
        }
        Constants { sizes, changes: BTreeSet::new() }
    }

    pub fn note_change(&mut self, point: &[Integer]) {
        self.changes.extend(point.iter().max().cloned());
    }

    pub fn largest(&self) -> Integer {
        self.sizes.last().cloned().unwrap_or_default()
    }

    /// Ascending.
    pub fn small(&self) -> Vec<i64> {
        self.sizes.iter().filter_map(Integer::to_i64).collect()
    }

    /// The places where the rule may change that a table with this side does not cover, ascending.
    pub fn landmarks_past(&self, side: usize) -> Vec<Integer> {
        let largest = |count| self.sizes.iter().rev().take(count);
        let sums = largest(MOST_ADDED).flat_map(|one| largest(MOST_ADDED).map(move |other| one + other));
        let all: BTreeSet<Integer> = largest(MOST_ALONE)
            .chain(self.changes.range(Integer::from(side)..).take(MOST_ALONE))
            .cloned()
            .chain(sums)
            .collect();
        all.into_iter().filter(|landmark| Constants::side_covering(landmark) > side.into()).collect()
    }

    pub fn side_covering(landmark: &Integer) -> Integer {
        landmark + MARGIN
    }

    /// A landmark in words.
    pub fn name(&self, landmark: &Integer) -> Message {
        let number = abridged(landmark.to_string());
        if self.sizes.contains(landmark) {
            LawText::Constant { number }.into()
        } else if self.changes.contains(landmark) {
            LawText::ChangeNear { number }.into()
        } else {
            LawText::SumOfConstants { number }.into()
        }
    }

    /// A warning for a law that no table could test where the rule's numbers come into play.
    pub fn warning(&self, side: usize) -> Option<Message> {
        let mut largest = self.sizes.iter().rev().cloned();
        let first = largest.next()?;
        let sum = &first + largest.next().unwrap_or_default();
        let beyond = [first, sum].into_iter().find(|landmark| *landmark >= side.into())?;
        Some(LawText::LiesBeyond { landmark: self.name(&beyond) }.into())
    }
}

fn is_closed(expr: &Expr) -> bool {
    let mut has_variable = false;
    expr.walk(&mut |inner| {
        has_variable |= matches!(inner.kind, ExprKind::Local(_) | ExprKind::Let(..) | ExprKind::Comprehension(..));
    });
    !has_variable
}
