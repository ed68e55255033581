//! The winning moves of a position that a law has answered. The interpreter makes each one, so each is legal.

use std::cmp::Ordering;

use super::book::Ruling;
use crate::base::{Basis, Budget, Integer, Result, unless_out_of_reach};
use crate::discover::{Decided, Findings, Knowledge, LongLine};
use crate::law::{About, Truth};
use crate::proof::Options;
use crate::rules::program::Line;
use crate::rules::{Flow, Interpreter, Looping, Move, State, Writer};
use crate::solver::evaluator::Evaluator;
use crate::solver::sums::{PartMoves, scan_lines};

/// So few moves are all made, which also counts those that differ in their labels alone.
const MOST_MADE: usize = 12;
/// The winner is known, so a few moves are worth only a few seconds.
const STEPS_FOR_SOME_MOVES: u64 = 400_000_000;
/// A loop is walked if that fits the steps of a walk.
const LONGEST_WALKED: i64 = 1 << 20;
const STEPS_OF_A_WALK: u64 = 60_000_000;
/// Values that pass the target more often than this are too irregular for bisection to find it.
const MOST_BISECTIONS: usize = 8;

/// The moves that are wanted of one position.
struct Quest<'a> {
    writer: Writer<'a>,
    state: &'a State,
    target: &'a Integer,
    wanted: usize,
}

/// `None` if no law answered the position.
pub(in crate::solver) fn moves_by_law(
    evaluator: &Evaluator,
    writer: Writer,
    state: &State,
    target: &Integer,
    wanted: usize,
    budget: &Budget,
) -> Result<Option<PartMoves>> {
    let Some(Ruling { findings, about: answered_by, .. }) = evaluator.laws.answered.get(state) else { return Ok(None) };
    let quest = Quest { writer, state, target, wanted };
    let steps = if wanted == usize::MAX { u64::MAX } else { STEPS_FOR_SOME_MOVES };
    if let Some(moves) = unless_out_of_reach(quest.by_automata(findings, &budget.trial(steps)))?.flatten() {
        return Ok(Some(moves));
    }
    let usable = About::BOTH.into_iter().filter(|&about| about == About::Values || target.is_zero());
    let mut laws = usable.filter_map(|about| Some((about, findings.laws[about].as_ref()?)));
    // A conjecture that did not answer the position has not been tested there.
    let trusted = laws.find(|(about, law)| law.basis() == Basis::Proved || about == answered_by);
    let Some((about, law)) = trusted else { return Ok(Some(PartMoves::UNKNOWN)) };
    quest.by_trying(&Knowledge::of(about, &findings.subject, &law.pattern), &budget.trial(steps)).map(Some)
}

impl Quest<'_> {
    /// The count is that of the given lines, and unknown if the laws do not cover all of their moves.
    fn along(&self, lines: &[Line], knowledge: &Knowledge, budget: &Budget) -> Result<PartMoves> {
        let (mut reader, mut are_all_known) = (Interpreter::new(self.writer.rules, budget), true);
        let target = Truth::Value(self.target.clone());
        let moves = scan_lines(lines, self.writer, self.state, self.wanted, budget, |leaves| {
            let truth = knowledge.of_sum(leaves.parts(), &mut reader);
            are_all_known &= truth.is_some();
            Ok(truth.as_ref() == Some(&target))
        })?;
        Ok(PartMoves { count: moves.count.filter(|_| are_all_known), ..moves })
    }

    fn by_automata(&self, findings: &Findings, budget: &Budget) -> Result<Option<PartMoves>> {
        let about = if self.target.is_zero() { About::Outcomes } else { About::Values };
        let Some(Decided { theory, knowledge }) = findings.decided(about, budget)? else { return Ok(None) };
        let mut options = Options::new(&theory, self.state, self.target, budget)?;
        // A move may be made in two ways, so more are listed than wanted.
        let (lines, are_all) = options.lines(self.wanted.saturating_mul(2).max(MOST_MADE))?;
        let moves = self.along(&lines, &knowledge, budget)?;
        if are_all {
            return Ok(Some(moves));
        }
        let is_labelled = self.writer.rules.game(self.state.game).lines().iter().any(|line| line.label.is_some());
        let count = if is_labelled { None } else { unless_out_of_reach(options.count())?.flatten() };
        Ok(Some(PartMoves { count, ..moves }))
    }

    /// Short lines are walked. Long ones are probed at their ends and between, and bisected where values pass the target.
    fn by_trying(&self, knowledge: &Knowledge, budget: &Budget) -> Result<PartMoves> {
        let (rules, mut lines, mut is_whole) = (self.writer.rules, Vec::new(), true);
        for line in rules.game(self.state.game).lines() {
            match LongLine::new(line, self.state, LONGEST_WALKED, &mut Interpreter::new(rules, budget)) {
                Some(long) => {
                    lines.extend(self.promising(&long, knowledge, budget).iter().map(|number| long.at(number)));
                    is_whole = false;
                }
                None => lines.push(line.clone()),
            }
        }
        let moves = self.along(&lines, knowledge, &budget.trial(STEPS_OF_A_WALK))?;
        Ok(PartMoves { count: moves.count.filter(|_| is_whole), ..moves })
    }

    /// The numbers of a long loop that are worth a try, ascending.
    fn promising(&self, long: &LongLine, knowledge: &Knowledge, budget: &Budget) -> Vec<Integer> {
        let rules = self.writer.rules;
        let (mut walker, mut reader) = (Interpreter::new(rules, budget), Interpreter::new(rules, budget));
        // How the first move with that number compares with the target.
        let mut side_at = |number: &Integer| -> Option<Ordering> {
            let mut truth = None;
            let first = |_: &mut Interpreter, _: &Line, leaves: &Move| {
                truth = knowledge.of_sum(leaves.parts(), &mut reader);
                Ok(Flow::Stop)
            };
            walker
                .moves_by(&[long.at(number)], self.state.game, &self.state.arguments, Looping::MayStop, first)
                .ok()?;
            Some(truth?.value().map_or(Ordering::Greater, |value| value.cmp(self.target)))
        };
        let spread: Vec<_> = long.spread().filter_map(|number| Some((side_at(&number)?, number))).collect();
        let mut numbers: Vec<Integer> = long.probes().collect();
        for pair in spread.windows(2).filter(|pair| pair[0].0 != pair[1].0).take(MOST_BISECTIONS) {
            let (mut low, mut high) = (pair[0].1.clone(), pair[1].1.clone());
            while &high - &low > Integer::ONE && budget.spend(64).is_ok() {
                let middle = &(&low + &high) >> 1;
                if side_at(&middle) == Some(pair[0].0) {
                    low = middle;
                } else {
                    high = middle;
                }
            }
            numbers.extend([low, high]);
        }
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}
