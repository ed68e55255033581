//! The winning moves of a position that a law has answered. The interpreter makes each one, so each is legal.

use std::time::Duration;

use super::findings::{Findings, Knowledge};
use super::probe::LongLine;
use crate::base::unless_out_of_reach;
use crate::base::{Budget, Integer, Result};
use crate::law::About;
use crate::proof::Options;
use crate::rules::program::Line;
use crate::rules::{Flow, Interpreter, State, Writer};
use crate::solver::evaluator::Evaluator;
use crate::solver::sums::PartMoves;
use crate::solver::sums::scan_lines;

/// So few moves are all made, which also counts those that differ in their labels alone.
const MOST_MADE: usize = 12;
const PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_WALKED: i64 = 1 << 20;
const STEPS_OF_A_WALK: u64 = 12_000_000;
const MOST_BISECTIONS: usize = 8;

struct Quest<'a> {
    writer: Writer<'a>,
    state: &'a State,
    target: &'a Integer,
    wanted: usize,
}

impl Evaluator {
    /// `None` if no law answered the position.
    pub(in crate::solver) fn moves_by_law(
        &mut self,
        (writer, state): (Writer, &State),
        target: &Integer,
        wanted: usize,
        budget: &Budget,
    ) -> Result<Option<PartMoves>> {
        let Some(findings) = self.laws.answered.get(state).cloned() else { return Ok(None) };
        let quest = Quest { writer, state, target, wanted };
        let patient = if wanted == usize::MAX { budget.clone() } else { budget.within(PATIENCE) };
        if let Some(moves) = unless_out_of_reach(quest.by_automata(&findings, &patient))?.flatten() {
            return Ok(Some(moves));
        }
        let is_trusted =
            |about: &About| findings.found(*about).is_some_and(|found| found.basis() <= self.citations.basis);
        let is_enough = |about: &About| *about == About::Values || target.is_zero();
        let about = [About::Values, About::Outcomes].into_iter().filter(is_trusted).find(is_enough);
        let Some((about, found)) = about.and_then(|about| Some((about, findings.found(about)?))) else {
            return Ok(Some(PartMoves::UNKNOWN));
        };
        quest.by_trying(&Knowledge::of(about, &findings.subject, &found.pattern), &patient).map(Some)
    }
}

impl Quest<'_> {
    /// The count is that of the given lines, and unknown if the laws do not cover all of their moves.
    fn along(&self, lines: &[Line], knowledge: &Knowledge, budget: &Budget) -> Result<PartMoves> {
        let (mut reader, mut are_all_known) = (Interpreter::new(self.writer.rules, budget), true);
        let moves = scan_lines(lines, self.writer, self.state, self.wanted, budget, |leaves| {
            let value = knowledge.after(leaves, &mut reader);
            are_all_known &= value.is_some();
            Ok(value.as_ref() == Some(self.target))
        })?;
        Ok(PartMoves { count: moves.count.filter(|_| are_all_known), ..moves })
    }

    fn by_automata(&self, findings: &Findings, budget: &Budget) -> Result<Option<PartMoves>> {
        let about = if self.target.is_zero() { About::Outcomes } else { About::Values };
        let Some((theory, knowledge)) = findings.theory(about, budget)? else { return Ok(None) };
        let mut options = Options::new(&theory, self.state, self.target, budget)?;
        // A move may be made in two ways, so more are listed than wanted.
        let (lines, are_all) = options.lines(self.wanted.saturating_mul(2).max(MOST_MADE))?;
        let moves = self.along(&lines, &knowledge, budget)?;
        let is_labelled = self.writer.rules.game(self.state.game).lines().iter().any(|line| line.label.is_some());
        let count = match () {
            () if are_all => moves.count,
            () if is_labelled => None,
            () => unless_out_of_reach(options.count())?.flatten(),
        };
        Ok(Some(PartMoves { count, ..moves }))
    }

    /// Short lines are walked. Long ones are probed at their ends and between, and bisected where values pass the target.
    fn by_trying(&self, knowledge: &Knowledge, budget: &Budget) -> Result<PartMoves> {
        let (rules, mut lines, mut is_whole) = (self.writer.rules, Vec::new(), true);
        let (mut walker, mut reader) = (Interpreter::new(rules, budget), Interpreter::new(rules, budget));
        for line in rules.game(self.state.game).lines() {
            let Some(long) = LongLine::new(line, self.state, LONGEST_WALKED, &mut walker) else {
                lines.push(line.clone());
                continue;
            };
            let mut side_at = |number: &Integer| {
                let mut value = None;
                let first = |_: &mut Interpreter, _: &Line, leaves: &_| {
                    value = knowledge.after(leaves, &mut reader);
                    Ok(Flow::Stop)
                };
                walker.moves_by(&[long.at(number)], (self.state.game, &self.state.arguments), true, first).ok()?;
                Some(value?.cmp(self.target))
            };
            let spread: Vec<_> = long.spread().filter_map(|number| Some((side_at(&number)?, number))).collect();
            let mut numbers: Vec<Integer> = long.probes().collect();
            for pair in spread.windows(2).filter(|pair| pair[0].0 != pair[1].0).take(MOST_BISECTIONS) {
                let (mut low, mut high) = (pair[0].1.clone(), pair[1].1.clone());
                while &high - &low > Integer::ONE && budget.check().is_ok() {
                    let middle = &(&low + &high) >> 1;
                    let end = if side_at(&middle) == Some(pair[0].0) { &mut low } else { &mut high };
                    *end = middle;
                }
                numbers.extend([low, high]);
            }
            numbers.sort_unstable();
            numbers.dedup();
            lines.extend(numbers.iter().map(|number| long.at(number)));
            is_whole = false;
        }
        let moves = self.along(&lines, knowledge, &budget.trial(STEPS_OF_A_WALK))?;
        Ok(PartMoves { count: moves.count.filter(|_| is_whole), ..moves })
    }
}
