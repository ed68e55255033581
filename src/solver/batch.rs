//! The winners of one position at many values of its variables, as a judge's file asks for them.

use super::Solver;
use super::bulk::MOST_ALONE;
use super::evaluator::Evaluator;
use super::forcing::magnitude;
use super::laws::Trust;
use super::regions::worths;
use super::strategy::Role;
use super::sums::{self, Extent, Terms};
use crate::answer::Worth;
use crate::base::message::SolverText;
use crate::base::{Basis, Budget, Cause, Error, Integer, Result, Winner, unit, unless_out_of_reach};
use crate::rules::program::Form;
use crate::rules::{Interpreter, Move, Position, Query, Rules, Stray, Value, Variable};

/// A position in some variables.
#[derive(Clone, Copy)]
pub(crate) struct Asked<'a> {
    pub position: &'a Position,
    pub variables: &'a [Variable],
}

pub(crate) struct Winners {
    pub all: Vec<Winner>,
    pub basis: Basis,
    pub reasons: Vec<String>,
}

/// Says in an error which point it is about. The part that lies outside its game comes with it, if that is the fault.
pub(crate) type Blame<'a> = &'a dyn Fn(usize, Error, Option<&Stray>) -> Error;

struct Batch<'a> {
    position: &'a Position,
    rules: &'a Rules,
    query: &'a Query,
    whole: Form,
    points: &'a [Value],
    blame: Blame<'a>,
    interpreter: Interpreter<'a>,
    parts: Move,
}

impl Solver {
    /// `points` has a value for each variable, again and again.
    pub(crate) fn winners(&mut self, asked: Asked, points: &[Value], blame: Blame) -> Result<Winners> {
        let trust = self.trust();
        let query_in = |rules: &Rules, budget: &Budget| rules.query_in(asked.position, asked.variables, budget);
        self.ask_with(query_in, |evaluator, budget| {
            let (rules, query) = (evaluator.rules.clone(), query_in(&evaluator.rules, budget)?);
            let mut interpreter = Interpreter::new(&rules, budget);
            interpreter.admits_instant = true;
            let (position, whole, parts) = (asked.position, query.whole(), Move::default());
            evaluator.laws.trust = trust;
            let mut batch = Batch { position, rules: &rules, query: &query, whole, points, blame, interpreter, parts };
            let all = batch.answer(evaluator, budget)?;
            evaluator.citations.admit_haste(budget);
            Ok(Winners { all, basis: evaluator.citations.basis, reasons: evaluator.citations.reasons(budget) })
        })
    }

    /// The winner at one point, with no law but the theorems of the built-in games. `None` if so many steps are too few.
    pub(crate) fn searched_winner(
        &mut self,
        position: &Position,
        query: &Query,
        point: &[Value],
        steps: u64,
    ) -> Result<Option<Winner>> {
        self.ask(|evaluator, budget| {
            evaluator.laws.trust = Trust::None;
            evaluator.citations.keep_no_reasons();
            let (rules, trial) = (evaluator.rules.clone(), budget.trial(steps));
            let terms = Terms::at(&rules, query, point, Extent::Winner, &trial);
            let answer = unless_out_of_reach(terms.and_then(|terms| sums::answer(evaluator, &terms, position)))?;
            budget.check().map(|()| answer.map(|answer| answer.winner))
        })
    }
}

impl<'a> Batch<'a> {
    fn count(&self) -> usize {
        self.points.len() / self.query.axes.len()
    }

    fn point(&self, index: usize) -> &'a [Value] {
        &self.points[index * self.query.axes.len()..][..self.query.axes.len()]
    }

    /// Fills `parts`.
    fn place(&mut self, index: usize) -> Result<()> {
        self.interpreter.enter(self.point(index), self.query.slots);
        match self.interpreter.place_all(&self.whole, &mut self.parts) {
            Ok(None) => self.interpreter.meter.tick(4),
            Ok(Some(stray)) => Err((self.blame)(index, self.query.writer(self.rules).outside(&stray), Some(&stray))),
            Err(error) => Err((self.blame)(index, error, None)),
        }
    }

    fn largest_part(&self) -> Option<(u64, usize)> {
        let size = |arguments: &[Value]| arguments.iter().map(magnitude).fold(0, u64::saturating_add);
        self.parts.parts().map(|(_, arguments, _)| size(arguments)).zip(0..).max()
    }

    /// Every point is placed before any is evaluated, so that bad input is told at once. Then the largest comes first,
    /// as its table or its law serves the others.
    fn answer(&mut self, evaluator: &mut Evaluator, budget: &Budget) -> Result<Vec<Winner>> {
        let (mut largest, mut parts) = (None, 0);
        for index in 0..self.count() {
            self.place(index)?;
            parts += self.parts.parts().len();
            largest = largest.max(Some((self.largest_part().map(|part| part.0), index)));
        }
        (evaluator.bulk.is_on, evaluator.bulk.wants_no_moves) = (parts > MOST_ALONE, true);
        let first = largest.map(|(_, index)| index);
        let is_plain = !self.query.is_misere && !self.query.has_instant_wins(self.rules);
        let (mut winners, mut may_list_all) = (vec![Winner::Draw; self.count()], is_plain);
        for (done, index) in first.into_iter().chain((0..self.count()).filter(|&own| Some(own) != first)).enumerate() {
            if done % 1024 == 0 {
                budget.report(unit::QUESTIONS, done as u64, Some(winners.len() as u64));
            }
            self.place(index)?;
            let quick = match if is_plain { self.by_parts(evaluator, budget) } else { Ok(None) } {
                Err(cycle) if cycle.cause() == Cause::Cycle => {
                    if std::mem::take(&mut may_list_all)
                        && let Some(winners) = unless_out_of_reach(self.with_cycles(evaluator, &cycle, budget))?
                    {
                        return Ok(winners);
                    }
                    Ok(None)
                }
                quick => quick,
            };
            let winner = quick.and_then(|quick| quick.map_or_else(|| self.as_alone(index, evaluator, budget), Ok));
            winners[index] = winner.map_err(|error| (self.blame)(index, error, None))?;
        }
        Ok(winners)
    }

    /// `None` if a part is only known to be won.
    fn by_parts(&self, evaluator: &mut Evaluator, budget: &Budget) -> Result<Option<Winner>> {
        let count = self.parts.parts().len();
        if let Some((game, arguments, copies)) = self.parts.parts().next().filter(|_| count == 1)
            && *copies == Integer::ONE
        {
            let value = evaluator.verdict_alone(game, arguments, Role::Winner, budget)?;
            evaluator.forced = None;
            return Ok(Some(Winner::of(value.is_some_and(|value| value.is_zero()))));
        }
        if count > MOST_ALONE
            && let Some((game, arguments, _)) = self.largest_part().and_then(|(_, at)| self.parts.parts().nth(at))
        {
            evaluator.verdict(game, arguments, budget)?;
        }
        let mut total = Integer::ZERO;
        for (game, arguments, copies) in self.parts.parts() {
            match evaluator.verdict(game, arguments, budget)? {
                Some(value) if copies.is_odd() => total = total ^ value,
                None if copies.is_odd() => return Ok(None),
                _ => {}
            }
        }
        Ok(Some(Winner::of(total.is_zero())))
    }

    fn as_alone(&self, index: usize, evaluator: &mut Evaluator, budget: &Budget) -> Result<Winner> {
        let terms = Terms::at(self.rules, self.query, self.point(index), Extent::Winner, budget)?;
        let (earlier, trust) = (evaluator.citations.clone(), evaluator.laws.trust);
        let winner = sums::answer(evaluator, &terms, self.position)?.winner;
        // Some methods start the question afresh.
        evaluator.citations.add_earlier(earlier);
        evaluator.laws.trust = trust;
        Ok(winner)
    }

    /// One list of all that play reaches serves every point.
    fn with_cycles(&mut self, evaluator: &mut Evaluator, cycle: &Error, budget: &Budget) -> Result<Vec<Winner>> {
        let sums = (0..self.count()).map(|index| self.place(index).map(|()| self.parts.to_parts()));
        let sums: Vec<_> = sums.collect::<Result<_>>()?;
        let winners = worths(self.rules, sums.iter(), cycle, budget)?.iter().map(Worth::winner).collect();
        evaluator.begin_question();
        evaluator.citations.add(Basis::Computed, SolverText::GeneralisedSince { cycle: cycle.reason() });
        Ok(winners)
    }
}
