//! Following a rule for all the positions of a family at once, with unknowns for the bits in which they differ.
//!
//! What comes out holds for each of those positions, and the rule has no error at any of them.

mod expressions;
mod functions;
mod logic;
mod numbers;
mod symbol;

pub(super) use self::logic::{Logic, Test};
pub(super) use self::numbers::Number;
pub(super) use self::symbol::{Item, Symbol, not_followed};
use crate::base::{Budget, Cause, Result};
use crate::rules::program::{Clause, Expr, Form, GameId, Parameter, Play};
use crate::rules::{Flow, Interpreter, Looping, Rules, State, Value};

/// A longer loop is over amounts, and not over cells.
const LONGEST_LOOP: usize = 1 << 12;
/// Enough for a function that recurses over the cells.
const MOST_CALLS: usize = 300;
const MOST_OPTIONS: usize = 1 << 12;

/// One way through the clauses of a line.
pub(super) struct SymbolicMove {
    pub is_legal: Test,
    pub arguments: Vec<Symbol>,
}

pub(super) struct Follower<'a> {
    pub logic: Logic<'a>,
    interpreter: Interpreter<'a>,
    variables: Vec<Symbol>,
    /// Where the present expression is evaluated. It is never false.
    path: Test,
    calls: usize,
}

/// Runs an attempt to recognise a shape. Only the end of the question is an error.
pub(super) fn attempt<T>(budget: &Budget, steps: u64, work: impl FnOnce(&Budget) -> Result<T>) -> Result<Option<T>> {
    match work(&budget.trial(steps)) {
        Err(error) if error.cause() == Cause::Cancelled => Err(error),
        found => Ok(found.ok()),
    }
}

/// The arguments of each option, where each is one position of the same game.
pub(super) fn options_of(rules: &Rules, root: &State, budget: &Budget) -> Result<Vec<Vec<Value>>> {
    let mut options = Vec::new();
    Interpreter::new(rules, budget).moves(root.game, &root.arguments, Looping::MayStop, |_, _, leaves| match leaves
        .parts()
        .collect::<Vec<_>>()[..]
    {
        [(game, arguments, copies)]
            if game == root.game && copies.to_u64() == Some(1) && options.len() < MOST_OPTIONS =>
        {
            options.push(arguments.to_vec());
            Ok(Flow::Next)
        }
        _ => Err(not_followed()),
    })?;
    Ok(options)
}

impl<'a> Follower<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Self {
        let interpreter = Interpreter::new(rules, budget);
        Follower { logic: Logic::new(budget), interpreter, variables: Vec::new(), path: Test::TRUE, calls: 0 }
    }

    /// The moves of a game that leads only to single positions of itself.
    pub fn moves(&mut self, id: GameId, arguments: &[Symbol]) -> Result<Vec<SymbolicMove>> {
        let (game, mut moves) = (self.interpreter.rules.game(id), Vec::new());
        self.in_frame(arguments.to_vec(), game.slots, |this| {
            let mut lines = game.lines().iter();
            lines.try_for_each(|line| this.each(&line.clauses, &mut |this| this.leave(&line.leaves, id, &mut moves)))
        })?;
        Ok(moves)
    }

    /// Where a position lies inside its game.
    pub fn admits(&mut self, id: GameId, arguments: &[Symbol]) -> Result<Test> {
        let game = self.interpreter.rules.game(id);
        let is_natural = arguments.iter().try_fold(Test::TRUE, |all, argument| {
            self.logic.has_negative(argument).and_then(|has_negative| self.logic.unless(all, has_negative))
        })?;
        let Some(condition) = &game.condition else { return Ok(is_natural) };
        let holds =
            self.given(is_natural, |this| this.in_frame(arguments.to_vec(), game.slots, |this| this.test(condition)))?;
        self.logic.and(is_natural, holds.unwrap_or(Test::FALSE))
    }

    fn leave(&mut self, form: &Form, own: GameId, moves: &mut Vec<SymbolicMove>) -> Result<()> {
        match form {
            Form::Outside => Ok(()),
            Form::Sum(parts) if parts.len() == 1 => self.leave(&parts[0], own, moves),
            Form::If(condition, branches) => {
                let holds = self.test(condition)?;
                for (test, branch) in [(holds, &branches[0]), (self.logic.not(holds)?, &branches[1])] {
                    self.given(test, |this| this.leave(branch, own, moves))?;
                }
                Ok(())
            }
            Form::Game(id, arguments, _) => {
                let game = self.interpreter.rules.game(*id);
                let arguments = self.arguments(arguments, &game.parameters)?;
                let is_inside = self.admits(*id, &arguments)?;
                let left = self.given(is_inside, |this| match &game.play {
                    Play::Alias(named) => this.in_frame(arguments, game.slots, |this| this.leave(named, own, moves)),
                    Play::Moves(_) if *id == own && moves.len() < MOST_OPTIONS => {
                        moves.push(SymbolicMove { is_legal: this.path, arguments });
                        Ok(())
                    }
                    Play::Moves(_) => Err(not_followed()),
                });
                left.map(drop)
            }
            Form::Sum(_) | Form::Copies(..) | Form::Each(..) => Err(not_followed()),
        }
    }

    fn arguments(&mut self, expressions: &[Expr], parameters: &[Parameter]) -> Result<Vec<Symbol>> {
        let checked = |(expr, parameter): (&Expr, &Parameter)| match self.symbol(expr)? {
            list if list.is_list() && parameter.is_list => Ok(list),
            number @ (Symbol::Number(_) | Symbol::Known(Value::Int(_))) if !parameter.is_list => Ok(number),
            _ => Err(not_followed()),
        };
        expressions.iter().zip(parameters).map(checked).collect()
    }

    fn in_frame<T>(
        &mut self,
        mut variables: Vec<Symbol>,
        slots: usize,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.calls >= MOST_CALLS {
            return Err(not_followed());
        }
        variables.resize(slots.max(variables.len()), Symbol::Known(Value::ZERO));
        let outer = std::mem::replace(&mut self.variables, variables);
        self.calls += 1;
        let budget = self.logic.meter.budget;
        let result = budget.with_stack(|| work(self));
        self.calls -= 1;
        self.variables = outer;
        result
    }

    /// Runs `work` where a test holds as well. `None` if that is nowhere.
    fn given<T>(&mut self, test: Test, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let (outer, narrower) = (self.path, self.logic.and(test, self.path)?);
        if narrower == Test::FALSE {
            return Ok(None);
        }
        self.path = narrower;
        let result = work(self);
        self.path = outer;
        result.map(Some)
    }

    /// Runs `body` for each way through the clauses, on the path where that way is taken.
    fn each(&mut self, clauses: &[Clause], body: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.each_taken(clauses, Test::TRUE, &mut |this, _| body(this))
    }

    /// `body` also gets the condition of these clauses alone, which is far simpler than the path.
    fn each_taken(
        &mut self,
        clauses: &[Clause],
        so_far: Test,
        body: &mut dyn FnMut(&mut Self, Test) -> Result<()>,
    ) -> Result<()> {
        let Some((clause, rest)) = clauses.split_first() else { return body(self, so_far) };
        let mut go_on = |this: &mut Self, test: Test| {
            let is_taken = this.logic.and(test, so_far)?;
            this.logic.meter.tick(1)?;
            this.given(test, |this| this.each_taken(rest, is_taken, body)).map(drop)
        };
        match clause {
            Clause::If(condition) => self.test(condition).and_then(|holds| go_on(self, holds)),
            Clause::Let(slot, value) => {
                self.variables[*slot] = self.symbol(value)?;
                go_on(self, Test::TRUE)
            }
            Clause::Range(slot, low, high) => {
                let (low, high) = (self.symbol(low)?, self.symbol(high)?);
                let is_known = low.known().is_some() && high.known().is_some();
                let (low, high) = (low.number()?, high.number()?);
                let first = low.floor();
                let length = (high.ceiling() - &first + 1).clamped(usize::MAX);
                if length > LONGEST_LOOP {
                    return Err(not_followed());
                }
                (0..length as i64).try_for_each(|step| {
                    let number = &first + step;
                    let is_within =
                        if is_known { Test::TRUE } else { self.is_between(&low, &Number::of(&number), &high)? };
                    self.variables[*slot] = Symbol::Known(number.into());
                    go_on(self, is_within)
                })
            }
            Clause::Each(slots, list) => self.symbol(list)?.items()?.iter().try_for_each(|item| {
                let fields = if slots.len() == 1 { [item.clone()].into() } else { item.symbol.placed_items()? };
                if fields.len() != slots.len() {
                    return Err(not_followed());
                }
                slots.iter().zip(fields.iter()).for_each(|(&slot, field)| self.variables[slot] = field.symbol.clone());
                go_on(self, item.is_present)
            }),
        }
    }

    fn is_between(&mut self, low: &Number, number: &Number, high: &Number) -> Result<Test> {
        let (is_below, is_above) = (self.logic.is_less(number, low)?, self.logic.is_less(high, number)?);
        self.logic.or(is_below, is_above).and_then(|is_outside| self.logic.not(is_outside))
    }
}
