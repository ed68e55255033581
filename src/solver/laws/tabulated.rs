//! Laws and claims about a table that was made elsewhere, as from a game that is a function. With no rule to read,
//! nothing is proved.

use std::ops::Range;

use super::natural::laws_where_natural;
use super::with_cycles::TableClaim;
use crate::answer::Table;
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Cause, Error, Integer, OUTSIDE, Result};
use crate::discover::{Check, Effort, Hypothesis, Laws, Look, PeriodSearch, Subject, Values, find_laws};
use crate::rules::{Parts, Position, Rules};
use crate::solver::{Domain, Solver};

impl Solver {
    /// Looks for laws in the values of a table alone, at the cells that meet a condition. `parameters` names the axes
    /// that no move changes. A law is fitted to the start of the table and held to the rest, so sides that end just
    /// below a power of 2 serve best.
    pub fn law_in(&self, table: &Table, parameters: &[&str], condition: Option<&str>) -> Result<Laws> {
        if table.has_symbols() || table.axes.iter().any(|axis| axis.is_list() || axis.from.is_negative()) {
            return Err(Error::new(Cause::Method, LawText::TableOfOtherKind));
        }
        let weakest = if self.is_strict { Basis::Proved } else { Basis::Conjectured };
        self.budget.run(|budget| {
            let subject = stand_in(table, parameters, budget)?;
            let ranges = table.axes.iter().filter(|axis| !axis.from.is_zero());
            let domain =
                ranges.fold(Domain::new(&*subject.text), |own, axis| own.range_from(&axis.name, axis.from.clone()));
            let subject = condition.into_iter().fold(domain, Domain::such_that).applied_to(subject, budget)?;
            let findings = match subject.scope {
                Some(_) => find_laws(subject, Effort::Full, &mut Tabulated(table), &budget.patient())?,
                None => laws_where_natural(&subject, &mut Tabulated(table), budget)?,
            };
            Ok(Laws::new(findings, weakest, &self.budget))
        })
    }

    /// Holds a hypothesis to the cells of a table that meet a condition.
    pub fn check_in(&self, table: &Table, hypothesis: &Hypothesis, condition: Option<&str>) -> Result<Check> {
        self.budget.run(|budget| {
            let claim = TableClaim::new(self.rules(), &table.axes, hypothesis, condition.into_iter(), budget)?;
            if let Some(wrong) = claim.first_wrong(table, budget)? {
                let arguments: Vec<String> = wrong.point.iter().map(ToString::to_string).collect();
                let failure = wrong.counterexample(table, format!("g({})", arguments.join(", ")));
                return Ok(Check::new(Basis::Computed, LawText::ByTable, Some(failure), budget));
            }
            let (range, obstacle) = (table.extent(), LawText::RuleIsNotKnown.into());
            let reason = LawText::Tested { range: range.clone(), warning: None, obstacle };
            if self.is_strict {
                return Err(Error::new(Cause::Method, LawText::ClaimNotProved).note(|| reason));
            }
            let mut check = Check::new(Basis::Conjectured, reason, None, budget);
            check.searched = Some(range.said(budget.voice()));
            Ok(check)
        })
    }
}

/// A game with the table's axes, in which each position has a move to one that no law covers. So no law is ever found
/// to disagree with its moves. Its other move, which is never made, tells the guessers which axes are heaps.
fn stand_in(table: &Table, parameters: &[&str], budget: &Budget) -> Result<Subject> {
    let axes: Vec<&str> = table.axes.iter().map(|axis| &*axis.name).collect();
    let free =
        |stem: &str| (0..).map(|count| stem.to_owned() + &"_".repeat(count)).find(|name| !axes.contains(&&**name));
    let [game, unknown, amount] = ["g", "unknown", "d"].map(|stem| free(stem).unwrap_or_default());
    let lowered =
        |axis: &&str| if parameters.contains(axis) { (*axis).to_owned() } else { format!("{axis} - {amount}") };
    let (position, option) =
        (format!("{game}({})", axes.join(", ")), axes.iter().map(lowered).collect::<Vec<_>>().join(", "));
    let heap = axes.iter().find(|axis| !parameters.contains(axis)).unwrap_or(&axes[0]);
    let rules = Rules::parse(&format!(
        "game {unknown}(n):\n    {unknown}(n - 1)\ngame {position}:\n    {unknown}(0)\n    {game}({option}) if {heap} < 0 for {amount} in divisors({heap})"
    ))?;
    let mut subject = Subject::new(&rules, rules.open_query(&Position::from(&*position), budget)?, position, budget)?;
    subject.is_opaque = true;
    Ok(subject)
}

struct Tabulated<'t>(&'t Table);

impl Tabulated<'_> {
    fn at(&self, point: impl Iterator<Item = usize>) -> Result<u32> {
        let mut offsets = Vec::new();
        for (at, axis) in point.zip(&self.0.axes) {
            if Integer::from(at) > axis.to {
                return Err(Error::new(Cause::Work, LawText::TableEnds));
            }
            offsets.extend(at.checked_sub(axis.from.clamped(usize::MAX)));
        }
        let value = self.0.get(&offsets).map(|value| value.heap().clamped(OUTSIDE as usize - 1) as u32);
        Ok(value.unwrap_or(OUTSIDE))
    }
}

impl Values for Tabulated<'_> {
    fn block(&mut self, _: &Subject, ranges: &[Range<usize>], budget: &Budget) -> Result<Vec<u32>> {
        self.at(ranges.iter().map(|range| range.end - 1))?;
        let cells: usize = ranges.iter().map(Range::len).product();
        budget.spend(4 * cells as u64)?;
        let stride = |axis: usize| ranges[axis + 1..].iter().map(Range::len).product::<usize>();
        let cell = |index: usize| {
            self.at(ranges.iter().enumerate().map(|(axis, range)| range.start + index / stride(axis) % range.len()))
        };
        (0..cells).map(cell).collect()
    }

    fn value(&mut self, _: &Subject, parts: &Parts, _: &Budget) -> Result<Integer> {
        let arguments = parts.0.iter().flat_map(|part| &part.state.arguments);
        match self.at(arguments.map(|at| at.integer().map_or(usize::MAX, |at| at.clamped(usize::MAX))))? {
            OUTSIDE => Err(Error::new(Cause::Work, LawText::TableEnds)),
            value => Ok(value.into()),
        }
    }

    fn may_have_period(&mut self, _: &Subject, _: &Budget) -> Result<bool> {
        Ok(false)
    }

    fn period(&mut self, _: &Subject, _: Look, _: &Budget) -> Result<PeriodSearch> {
        Ok(PeriodSearch::default())
    }
}
