//! The winning moves of a position that a law has answered. The interpreter makes each one, so each is legal.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use crate::base::{Basis, Budget, Integer, Meter, Result, unless_out_of_reach};
use crate::discover::{Decided, Findings, Knowledge, LongLine};
use crate::law::{About, Closed, Truth};
use crate::proof::Options;
use crate::rules::program::{Expr, Line};
use crate::rules::{Flow, Formula, Interpreter, Looping, Move, State, Writer};
use crate::solver::evaluator::Evaluator;
use crate::solver::sums::{PartMoves, scan_lines};

/// So few moves are all made, which also counts those that differ in their labels alone.
const MOST_MADE: usize = 12;
/// The winner is known, so a few moves are worth only a few seconds.
const STEPS_FOR_SOME_MOVES: u64 = 400_000_000;
/// A loop is walked if that fits the steps of a walk.
const LONGEST_WALKED: i64 = 1 << 20;
const STEPS_OF_A_WALK: u64 = 60_000_000;
/// Among many positions, a walk that costs less than the automata of one is tried before them.
const STEPS_OF_A_SHORT_WALK: u64 = 20_000;
/// Values that pass the target more often than this are too irregular for bisection to find it.
const MOST_BISECTIONS: usize = 8;
/// Each pair of them gives six amounts to try.
const MOST_HINTED_PARTS: usize = 16;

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
    let by_routine = || {
        let mut reader = Interpreter::new(&evaluator.rules, budget);
        let law =
            evaluator.bulk.laws.iter().find(|law| law.said(state.game, &state.arguments, &mut reader).is_some())?;
        Some((&law.findings, law.about()))
    };
    let ruling = evaluator.laws.answered.get(state).map(|ruling| (&ruling.findings, ruling.about));
    let Some((findings, answered_by)) = ruling.or_else(by_routine) else { return Ok(None) };
    let quest = Quest { writer, state, target, wanted };
    if let Some(moves) = quest.by_the_law_itself(findings, budget)? {
        return Ok(Some(moves));
    }

    let usable = About::BOTH.into_iter().filter(|&about| about == About::Values || target.is_zero());
    let mut laws = usable.filter_map(|about| Some((about, findings.laws[about].as_ref()?)));
    // A conjecture that did not answer the position has not been tested there.
    let trusted = laws.find(|(about, law)| law.basis() == Basis::Proved || *about == answered_by);
    if let Some((about, law)) = trusted.filter(|_| evaluator.bulk.is_on) {
        let (lines, knowledge) =
            (writer.rules.game(state.game).lines(), Knowledge::of(about, &findings.subject, &law.pattern));
        let moves = quest.along(lines, &knowledge, &budget.trial(STEPS_OF_A_SHORT_WALK))?;
        if moves.count.is_some() {
            return Ok(Some(moves));
        }
    }
    let steps = if wanted == usize::MAX { u64::MAX } else { STEPS_FOR_SOME_MOVES };
    if let Some(moves) = unless_out_of_reach(quest.by_automata(findings, &budget.trial(steps)))?.flatten() {
        return Ok(Some(moves));
    }
    let Some((about, law)) = trusted else { return Ok(Some(PartMoves::UNKNOWN)) };
    let hints = findings.subject.point_of(state.game, &state.arguments).zip(law.wording.expr.as_ref());
    let hints = hints
        .map_or(Vec::new(), |(point, law)| hints_of(law, &point, target, &mut Interpreter::new(writer.rules, budget)));
    quest.by_trying(&Knowledge::of(about, &findings.subject, &law.pattern), &hints, &budget.trial(steps)).map(Some)
}

/// The parts of a formula at a point, and their sums and differences, give or take 1. A winning amount is often one.
fn hints_of(law: &Expr, point: &[Integer], target: &Integer, interpreter: &mut Interpreter) -> Vec<Integer> {
    let mut parts = BTreeSet::from([Integer::ZERO, target.clone()]);
    parts.extend(point.iter().cloned());
    law.walk(&mut |part| {
        let formula = Formula { expr: part.clone(), slots: law.slots_needed() };
        parts.extend(
            (parts.len() < MOST_HINTED_PARTS).then(|| Closed::evaluate(&formula, point, interpreter)).flatten(),
        );
    });
    let pairs = parts.iter().flat_map(|one| parts.iter().flat_map(move |other| [one + other, one - other]));
    pairs.flat_map(|hint| [&hint - 1, &hint + 1, hint]).collect::<BTreeSet<_>>().into_iter().collect()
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

    /// Some laws know the few moves to each value.
    fn by_the_law_itself(&self, findings: &Findings, budget: &Budget) -> Result<Option<PartMoves>> {
        let (State { game, arguments }, subject) = (self.state, &findings.subject);
        let (Some(law), Some(point), [line]) =
            (&findings.laws.values, subject.point_of(*game, arguments), self.writer.rules.game(*game).lines())
        else {
            return Ok(None);
        };
        let Some(amounts) =
            law.pattern.amounts_to(&point, self.target, &mut Meter::new(&budget.trial(STEPS_FOR_SOME_MOVES)))
        else {
            return Ok(None);
        };
        let lines: Vec<Line> =
            amounts.into_iter().map(|amount| line.pinned(&[(line.clauses[0].slots()[0], amount)])).collect();
        self.along(&lines, &Knowledge::of(About::Values, subject, &law.pattern), budget).map(Some)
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
    fn by_trying(&self, knowledge: &Knowledge, hints: &[Integer], budget: &Budget) -> Result<PartMoves> {
        let (rules, mut lines, mut is_whole) = (self.writer.rules, Vec::new(), true);
        for line in rules.game(self.state.game).lines() {
            match LongLine::new(line, self.state, LONGEST_WALKED, &mut Interpreter::new(rules, budget)) {
                Some(long) => {
                    let numbers: BTreeSet<Integer> =
                        self.promising(&long, knowledge, budget).into_iter().chain(hints.iter().cloned()).collect();
                    lines.extend(numbers.iter().map(|number| long.at(number)));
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
