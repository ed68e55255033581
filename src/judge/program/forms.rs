//! Positions as expressions: whether one lies inside its games, and the xor of its parts' values.

use std::cell::Cell;

use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Form, GameId, Operator, Play, Slot};
use crate::rules::{Function, Rules};

/// An alias that names itself would never end.
const DEEPEST_ALIAS: usize = 16;

/// Gives each variable that it copies a slot of its own.
pub(super) struct Expander<'r> {
    rules: &'r Rules,
    next_slot: Cell<Slot>,
}

pub(super) fn comprehension(item: Expr, clauses: Vec<Clause>) -> Expr {
    let span = item.span.clone();
    Expr::new(ExprKind::Comprehension(Box::new(item), clauses), &span)
}

fn all_of(conditions: impl Iterator<Item = Expr>) -> Expr {
    let is_open = |condition: &Expr| condition.constant().is_none_or(|holds| holds.truth().is_ok_and(|holds| !holds));
    conditions.filter(is_open).reduce(Expr::and).unwrap_or(Expr::truth(true))
}

impl<'r> Expander<'r> {
    /// `slots` is the size of the frame of the position that is asked about.
    pub fn new(rules: &'r Rules, slots: usize) -> Expander<'r> {
        let largest = (0..rules.game_count()).map(|game| rules.game(game).slots).fold(slots, usize::max);
        Expander { rules, next_slot: Cell::new(largest) }
    }

    fn new_slots(&self, count: usize) -> Slot {
        self.next_slot.replace(self.next_slot.get() + count)
    }

    /// A copy that binds no variable which any other expression binds.
    pub fn copy(&self, expr: &Expr) -> Expr {
        let mut bound = Vec::new();
        expr.walk(&mut |inner| match &inner.kind {
            ExprKind::Let(slot, _) => bound.push(*slot),
            ExprKind::Comprehension(_, clauses) => bound.extend(clauses.iter().flat_map(Clause::slots)),
            _ => {}
        });
        let first = self.new_slots(bound.len());
        expr.renumbered(&|slot| bound.iter().position(|own| *own == slot).map_or(slot, |at| first + at))
    }

    /// An expression of a game's own frame, at these arguments.
    pub fn at(&self, expr: &Expr, arguments: &[Expr]) -> Expr {
        self.copy(expr).substituted(&|slot| arguments.get(slot).map(|argument| self.copy(argument)))
    }

    /// With what each alias names in its place. `None` if those nest too deep.
    pub fn without_aliases(&self, form: &Form) -> Option<Form> {
        self.moved(form, &|slot| slot, &Expr::clone, 0)
    }

    fn moved(
        &self,
        form: &Form,
        slot: &dyn Fn(Slot) -> Slot,
        expr: &dyn Fn(&Expr) -> Expr,
        depth: usize,
    ) -> Option<Form> {
        let inner = |form: &Form| self.moved(form, slot, expr, depth);
        Some(match form {
            Form::Game(game, arguments, span) => {
                let (rule, arguments): (_, Vec<Expr>) = (self.rules.game(*game), arguments.iter().map(expr).collect());
                let Play::Alias(named) = &rule.play else { return Some(Form::Game(*game, arguments, span.clone())) };
                (depth < DEEPEST_ALIAS).then_some(())?;
                let first = self.new_slots(rule.slots);
                let argument = |own: Slot| arguments.get(own.checked_sub(first)?).map(|argument| self.copy(argument));
                let in_caller = |own: &Expr| own.renumbered(&|slot| first + slot).substituted(&argument);
                let named = self.moved(named, &|slot| first + slot, &in_caller, depth + 1)?;
                Form::If(self.admits(*game, &arguments), Box::new([named, Form::Outside]))
            }
            Form::Sum(parts) => Form::Sum(parts.iter().map(inner).collect::<Option<_>>()?),
            Form::Copies(count, part) => Form::Copies(expr(count), Box::new(inner(part)?)),
            Form::If(test, branches) => Form::If(expr(test), Box::new([inner(&branches[0])?, inner(&branches[1])?])),
            Form::Outside => Form::Outside,
            Form::Each(part, clauses) => {
                let moved = |clause: &Clause| match clause {
                    Clause::Range(own, low, high) => Clause::Range(slot(*own), expr(low), expr(high)),
                    Clause::Each(own, list) => Clause::Each(own.iter().copied().map(slot).collect(), expr(list)),
                    Clause::Let(own, value) => Clause::Let(slot(*own), expr(value)),
                    Clause::If(test) => Clause::If(expr(test)),
                };
                Form::Each(Box::new(inner(part)?), clauses.iter().map(moved).collect())
            }
        })
    }

    /// Lists are taken to hold no negative number, since those that are written here come from valid input.
    fn admits(&self, game: GameId, arguments: &[Expr]) -> Expr {
        let rule = self.rules.game(game);
        let numbers = arguments.iter().zip(&rule.parameters).filter(|(_, parameter)| !parameter.is_list);
        let unsure = numbers.filter(|(argument, _)| argument.small().is_none_or(|number| number < 0));
        let signs = unsure.map(|(argument, _)| self.copy(argument).compared(Comparison::AtLeast, Expr::literal(0)));
        all_of(signs.chain(rule.condition.iter().map(|condition| self.at(condition, arguments))))
    }

    /// A position with an instant win does not.
    pub fn is_inside(&self, form: &Form) -> Expr {
        self.copy(&match form {
            Form::Game(game, arguments, _) => self.admits(*game, arguments),
            Form::Sum(parts) => all_of(parts.iter().map(|part| self.is_inside(part))),
            Form::Copies(count, part) => count.clone().equals(0).or(self.is_inside(part)),
            Form::Each(part, clauses) => comprehension(self.is_inside(part), clauses.clone()).through(Function::All),
            Form::If(test, branches) => {
                test.clone().choosing(self.is_inside(&branches[0]), self.is_inside(&branches[1]))
            }
            Form::Outside => Expr::truth(false),
        })
    }

    /// Of a position that lies inside. `value` gives that of one part, in the order of [`Form::calls`].
    pub fn total(&self, form: &Form, value: &mut dyn FnMut(GameId, &[Expr]) -> Expr) -> Expr {
        let zero = || Expr::literal(0);
        self.copy(&match form {
            Form::Game(game, arguments, _) => value(*game, arguments),
            Form::Sum(parts) => parts
                .iter()
                .map(|part| self.total(part, value))
                .reduce(|a, b| a.with(Operator::Xor, b))
                .unwrap_or_else(zero),
            Form::Copies(count, part) => {
                count.clone().by(Operator::Remainder, 2).equals(1).choosing(self.total(part, value), zero())
            }
            Form::Each(part, clauses) => comprehension(self.total(part, value), clauses.clone()).through(Function::Xor),
            Form::If(_, branches) if matches!(branches[1], Form::Outside) => self.total(&branches[0], value),
            Form::If(test, branches) => {
                test.clone().choosing(self.total(&branches[0], value), self.total(&branches[1], value))
            }
            Form::Outside => zero(),
        })
    }
}
