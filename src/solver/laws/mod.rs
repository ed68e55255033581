//! Laws in the solver: the questions about them, and answers from them for positions too large to evaluate.

mod book;
mod counting;
mod exact;
mod moves;
mod natural;
mod periodicity;
mod routine;
mod subjects;
mod tabulated;
#[cfg(test)]
mod tests;
mod verify;
mod verify_lists;
mod with_cycles;

pub(super) use book::{Inquiry, Lawbook, Reach, Trust, consult, nim_heap_by_law};
pub(super) use counting::count_by_law;
pub(super) use moves::moves_by_law;
pub(crate) use periodicity::Periodicity;
pub(super) use routine::{Routine, by_routine};
pub use verify::Verification;

pub(super) use self::exact::with_exact_values;
use super::evaluator::Evaluator;
use super::regions::{Admitting, require_position};
use super::sums::{self, Extent, Terms};
use super::{Domain, Region, Solver};
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Cause, Error, Integer, Nimber, Result};
use crate::discover::{Check, Counterexample, Effort, Hypothesis, Laws, Subject, find_laws};
use crate::law::About;
use crate::rules::{Position, Rules};

impl Solver {
    /// Looks for laws of a position with free variables, and tries to prove them. It does a few seconds' worth of work
    /// at most, or as much as a timeout that was set stands for. The result is the same on every machine.
    /// If there is a law only for positive, ascending or distinct numbers, it is given with that [`domain`](crate::Law::domain).
    pub fn law(&mut self, position: impl Into<Position>) -> Result<Laws> {
        self.law_on(&Domain::new(position))
    }

    /// The same for some of the positions. The laws say nothing of the others.
    pub fn law_on(&mut self, domain: &Domain) -> Result<Laws> {
        let (position, limits) = (&domain.position, self.budget.clone());
        let weakest = if self.is_strict { Basis::Proved } else { Basis::Conjectured };
        if let Some(laws) = self.law_of_lists(domain, weakest)? {
            return Ok(laws);
        }
        self.ask_about(position, |evaluator, budget| {
            let subject = subject_with_values(&evaluator.rules, &Region::new(position.clone()), budget)?;
            let subject = domain.applied_to(subject, budget)?;
            let findings = with_exact_values(evaluator, |values| match subject.scope {
                Some(_) => find_laws(subject, Effort::Full, values, &budget.patient()),
                None => natural::laws_where_natural(&subject, values, budget),
            })?;
            budget.check_cancelled()?;
            Ok(Laws::new(findings, weakest, &limits))
        })
    }

    /// Proves a hypothesis about a position with free variables, or finds its least counterexample; and failing both,
    /// tests it on a table and beyond.
    ///
    /// ```
    /// use sprague::{Basis, Hypothesis, Rules, Solver};
    ///
    /// let mut solver = Solver::new(Rules::parse("game half(n):\n    half(n - k) for 1 <= k <= n / 2")?);
    /// assert_eq!(solver.check("half(n)", &Hypothesis::loses("n & (n + 1) == 0"))?.basis, Basis::Proved);
    /// let failure = solver.check("half(n)", &Hypothesis::value("n / 2"))?.failure;
    /// assert_eq!(failure.expect("it is false").position, "half(3)");
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn check(&mut self, position: impl Into<Position>, hypothesis: &Hypothesis) -> Result<Check> {
        self.check_on(&Domain::new(position), hypothesis)
    }

    /// The same for some of the positions. The hypothesis need not hold, or have a value, at the others.
    pub fn check_on(&mut self, domain: &Domain, hypothesis: &Hypothesis) -> Result<Check> {
        let mut check = match self.check_if_play_ends(domain, hypothesis) {
            Err(cycle) if cycle.cause() == Cause::Cycle => self.ask_about(&domain.position, |evaluator, budget| {
                with_cycles::check(evaluator, domain, hypothesis, &cycle, budget)
            })?,
            check => check?,
        };
        if self.is_strict && check.basis == Basis::Conjectured {
            return Err(Error::new(Cause::Method, LawText::ClaimNotProved).note(|| check.why));
        }
        if let Some(failure) = &mut check.failure {
            self.show_refuting_option(failure, domain.position.is_misere())?;
        }
        Ok(check)
    }

    /// Among very many options, the one with the claimed value is found as a winning move is.
    fn show_refuting_option(&mut self, failure: &mut Counterexample, is_misere: bool) -> Result<()> {
        let is_reached = |target: &Integer| failure.value.as_ref().is_none_or(|value| value.heap() > target);
        let Some(target) = failure.unshown.clone().filter(is_reached) else { return Ok(()) };
        let position = Position::played(&failure.position, is_misere);
        let option = self.ask_about(&position, |evaluator, budget| {
            let (rules, trial) = (evaluator.rules.clone(), budget.patient());
            let query = rules.query(&position, budget)?;
            let terms = Terms::new(&rules, &query, Extent::Winner, &trial)?;
            let Some(state) = terms.only_part().filter(|_| !query.is_misere) else { return Ok(None) };
            evaluator.verdict(state.game, &state.arguments, &trial)?;
            let moves = sums::moves_to(evaluator, terms.writer(), state, &target, 1, &trial)?;
            Ok(moves.listed.first().filter(|step| step.run.is_none()).map(|step| terms.writer().parts(&step.leaves)))
        });
        // The counterexample stands without it.
        if let Ok(Some(option)) = option {
            failure.options.retain(|(listed, _)| *listed != option);
            failure.options.push((option, Some(Nimber(target))));
        }
        self.budget.check_cancelled()
    }

    fn check_if_play_ends(&mut self, domain: &Domain, hypothesis: &Hypothesis) -> Result<Check> {
        if let Some(check) = self.check_on_lists(domain, hypothesis)? {
            return Ok(check);
        }
        let position = &domain.position;
        self.ask_about(position, |evaluator, budget| {
            let region = Region { upto: hypothesis.last().cloned(), ..Region::new(position.clone()) };
            let subject = match hypothesis.about() {
                About::Values => subject_with_values(&evaluator.rules, &region, budget)?,
                About::Outcomes => subject_of(&evaluator.rules, &region, budget)?,
            };
            let subject = domain.applied_to(subject, budget)?;
            if subject.has_instant_wins() && hypothesis.about() == About::Outcomes {
                check_with_instant_wins(evaluator, hypothesis, &subject, budget)
            } else {
                with_exact_values(evaluator, |values| hypothesis.check(&subject, values, budget))
            }
        })
    }
}

/// A position with free variables, which must lie inside its game somewhere.
fn subject(rules: &Rules, position: &Position, budget: &Budget) -> Result<Subject> {
    subject_of(rules, &Region::new(position.clone()), budget)
}

/// The same, where the range is one more place to look for a position.
fn subject_of(rules: &Rules, region: &Region, budget: &Budget) -> Result<Subject> {
    Subject::new(rules, region.resolve(rules, budget)?.query, region.position.text(), budget)
}

/// The same, where positions that are won at once do not count.
fn subject_with_values(rules: &Rules, region: &Region, budget: &Budget) -> Result<Subject> {
    let grid = region.resolve(rules, budget)?;
    if grid.query.has_instant_wins(rules) {
        require_position(rules, &grid, &region.position, Admitting::OnlyWithValues, budget)?;
    }
    Subject::new(rules, grid.query, region.position.text(), budget)
}

/// The positions with an instant win are in no table or proof of the game itself, so they are tried apart.
fn check_with_instant_wins(
    evaluator: &mut Evaluator,
    hypothesis: &Hypothesis,
    subject: &Subject,
    budget: &Budget,
) -> Result<Check> {
    if !subject.rules.is_one_part(&subject.query.whole()) {
        return Err(Error::new(Cause::Method, LawText::InstantWinsInSum).hint(LawText::CheckTheParts));
    }
    let mut others = subject.clone();
    others.may_be_empty = true;
    let mut instant = others.clone();
    instant.rules = subject.rules.only_instant_wins();
    let of_instant = with_exact_values(&mut Evaluator::new(instant.rules.clone(), budget), |values| {
        hypothesis.check(&instant, values, &budget.share(50))
    })?;
    if let Some(mut failure) = of_instant.failure {
        (failure.value, failure.options, failure.unshown) = (None, Vec::new(), None);
        return Ok(Check { failure: Some(failure), ..of_instant });
    }
    let of_others = with_exact_values(evaluator, |values| hypothesis.check(&others, values, budget))?;
    Ok(if of_others.holds && of_instant.basis > of_others.basis { of_instant } else { of_others })
}
