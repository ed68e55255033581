//! What the question about a quotient is of: the heaps of one game, or the parts of a position.

use super::heaps::heap_game;
use crate::base::message::{QuotientText, SolverText};
use crate::base::{Budget, Error, Result, unless_out_of_reach};
use crate::classics;
use crate::discover::quotient::Growth;
use crate::engine::misere::{Closure, Row};
use crate::proof::{Question, has_position, sides_of};
use crate::rules::program::{Comparison, Expr, Form};
use crate::rules::{Formula, Interpreter, Parts, Position, Query, Rules};
use crate::shape::{HeapCode, Slice};
use crate::solver::sums::{Extent, Terms};

/// To build the position at one value of the axis.
const STEPS_PER_POSITION: u64 = 64;
/// For automata to tell whether the game has a last position.
const STEPS_FOR_THE_END: u64 = 2_000_000;

pub(super) struct Subject<'r> {
    pub rules: &'r Rules,
    pub query: Query,
    pub text: String,
    /// A value of the axis from which on no position lies inside the game, or `usize::MAX`.
    pub end: usize,
    /// If it is a take-and-break game on one heap.
    row: Option<(Slice, HeapCode)>,
}

/// How far a quotient has come.
#[derive(Default)]
pub(super) struct Reached {
    /// The first value of the axis that is not covered.
    pub end: usize,
    /// How many atoms the values before it have.
    pub atoms: usize,
    /// Whether one of them lies inside the game.
    pub has_position: bool,
}

/// By the conditions of the games, and because no argument is negative.
fn end_of_axis(rules: &Rules, query: &Query, budget: &Budget) -> Result<Option<usize>> {
    let (mut query, budget) = (query.clone(), &budget.trial(STEPS_FOR_THE_END));
    query.is_misere = false;
    if unless_out_of_reach(has_position(rules, &query, budget))? == Some(false) {
        return Ok(Some(0));
    }
    let mut expr = Expr::truth(true);
    for term in &query.terms {
        let Form::Game(game, arguments, _) = term else { continue };
        for (argument, _) in arguments.iter().zip(&rules.game(*game).parameters).filter(|(_, own)| !own.is_list) {
            expr = expr.and(argument.clone().compared(Comparison::AtLeast, Expr::literal(0)));
        }
    }
    let scope = Formula { slots: query.slots, expr };
    let question = Question { rules, query: &query, scope: Some(&scope), theorems: classics::formulas(false) };
    Ok(unless_out_of_reach(sides_of(question, budget))?.flatten().map(|sides| sides[0]))
}

impl<'r> Subject<'r> {
    pub fn new(rules: &'r Rules, position: &Position, budget: &Budget) -> Result<Subject<'r>> {
        if position.moves_everywhere() {
            return Err(Error::invalid(SolverText::EveryPartHasNoQuotient));
        }
        let query = rules.open_query(position, budget)?;
        if query.axes.len() > 1 {
            return Err(Error::invalid(QuotientText::TooManyAxes).hint(QuotientText::GiveLargestPosition));
        }
        let row = heap_game(rules, &query, budget)?;
        let end = if row.is_none() && query.axes.len() == 1 { end_of_axis(rules, &query, budget)? } else { None };
        Ok(Subject { rules, query, text: position.text(), end: end.unwrap_or(usize::MAX), row })
    }

    pub fn axis(&self) -> Option<String> {
        self.query.axis_names().pop()
    }

    /// Without any atom.
    pub fn closure(&self, budget: &Budget) -> Closure {
        Closure::new(self.row.iter().cloned().map(|(slice, code)| Row::new(slice, code)).collect(), budget)
    }

    /// `None` where the value of the axis leads outside the game.
    pub fn parts_at(&self, at: usize, budget: &Budget) -> Result<Option<Parts>> {
        if self.axis().is_none() {
            return Ok(Some(Terms::new(self.rules, &self.query, Extent::Winner, budget)?.whole()));
        }
        budget.spend(STEPS_PER_POSITION)?;
        let mut interpreter = Interpreter::new(self.rules, budget);
        interpreter.enter(&[at.into()], self.query.slots);
        Ok(interpreter.parts(&self.query.whole())?.ok())
    }

    /// Returns whether the position lies inside the game.
    fn add_parts_at(&self, at: usize, closure: &mut Closure, budget: &Budget) -> Result<bool> {
        let Some(parts) = self.parts_at(at, budget)? else { return Ok(false) };
        parts.0.iter().try_for_each(|part| closure.add_position(self.rules, &part.state, budget)).map(|()| true)
    }

    fn values_below(&self, end: usize) -> std::ops::Range<usize> {
        0..if self.axis().is_some() { end.min(self.end) } else { 1 }
    }

    /// Until the axis is at `end`, or a period is proved.
    pub fn grow(&self, growth: &mut Growth, end: usize, reached: &mut Reached, budget: &Budget) -> Result<()> {
        if self.row.is_some() {
            let outcome = growth.grow_rows(&[end], budget);
            let atoms = growth.covered();
            *reached = Reached { end: growth.closure.rows[0].end(atoms), atoms, has_position: atoms > 0 };
            return outcome;
        }
        self.values_below(end).try_for_each(|at| {
            let has_position = self.add_parts_at(at, &mut growth.closure, budget)? || reached.has_position;
            growth.catch_up(budget)?;
            *reached = Reached { end: at + 1, atoms: growth.covered(), has_position };
            Ok(())
        })
    }

    /// With all that the values of the axis below `end` reach, for a certificate that names so many atoms.
    pub fn closure_below(&self, end: usize, most_atoms: usize, budget: &Budget) -> Result<Closure> {
        let mut closure = self.closure(budget);
        if self.row.is_none() {
            self.values_below(end).try_for_each(|at| self.add_parts_at(at, &mut closure, budget).map(drop))?;
        }
        // One heap that the certificate lacks is enough to refuse it.
        while closure.rows.first().is_some_and(|row| row.end(usize::MAX) < end) && closure.len() <= most_atoms {
            closure.add_next_heap(0)?;
        }
        Ok(closure)
    }
}
