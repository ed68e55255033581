//! Partial evaluation of a rule. Whatever could fail is left in place, to fail when it is reached.

mod lists;
mod spread;

pub(crate) use spread::with_lists_spread;

use super::family::{Member, Slice};
use crate::base::{Budget, Span};
use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Form, GameId, Line, Operator, Parameter, Play, Slot};
use crate::rules::{Function, Interpreter, Rules, Value, tighten};

/// For all the constants of a game. One that takes longer is left in place, to be evaluated if it is reached.
const FOLDING_STEPS: u64 = 4_000_000;
/// Each level of functions or aliases can multiply the size of a line.
const MOST_INLINED_LEVELS: usize = 6;
/// Functions stop being inlined once a line has this many expressions.
const INLINING_ROOM: usize = 1500;
/// Where lists are known, a longer loop is over amounts and not over places, and would use up the room for those.
const LONGEST_LOOP_OVER_PLACES: usize = 20;

/// What each slot of the declaration being rewritten stands for: a constant, or a slot of the result.
type Bindings = Vec<Option<Expr>>;

pub(super) struct Specialiser<'a> {
    rules: &'a Rules,
    interpreter: Interpreter<'a>,
    /// For each slot of the result, whether it is known to hold an integer.
    is_integer: Vec<bool>,
    /// The functions that are being inlined, outermost first.
    inlined: Vec<usize>,
    /// How many aliases are being inlined.
    aliases: usize,
    /// How many expressions the present clause or position has been rewritten into.
    written: usize,
    /// Whether lists that are written out are taken apart. Then the result is a whole rule, which keeps its labels.
    knows_lists: bool,
}

impl<'a> Specialiser<'a> {
    fn new(rules: &'a Rules, interpreter: Interpreter<'a>, is_integer: Vec<bool>) -> Self {
        Specialiser { rules, interpreter, is_integer, inlined: Vec::new(), aliases: 0, written: 0, knows_lists: false }
    }

    pub fn member(rules: &Rules, slice: Slice, most_lines: usize, budget: &Budget) -> Option<Member> {
        let game = rules.game(slice.game);
        let trial = budget.trial(FOLDING_STEPS);
        let is_integer = game.parameters.iter().map(|parameter| !parameter.is_list).collect();
        let mut this = Specialiser::new(rules, Interpreter::new(rules, &trial), is_integer);
        let mut bindings: Bindings = vec![None; game.slots];
        for (slot, fixed) in slice.fixed.iter().enumerate() {
            if fixed.as_ref().is_some_and(|value| value.list().is_ok() != game.parameters[slot].is_list) {
                return None;
            }
            bindings[slot] = Some(Expr::new(fixed.clone().map_or(ExprKind::Local(slot), ExprKind::Const), &game.span));
        }
        let condition = if slice.fixed.iter().flatten().any(Value::has_negative) {
            Some(Expr::new(ExprKind::Const(Value::Bool(false)), &game.span))
        } else {
            game.condition.as_ref().map(|condition| this.expression(condition, &mut bindings))
        };
        let condition = condition.filter(|condition| truth(condition) != Some(true));
        let axes: Vec<Slot> = slice.axes().collect();
        let mut lines = Vec::new();
        for line in game.lines() {
            let room = (most_lines / game.lines().len()).max(1);
            this.unroll(line, 0, Vec::new(), room, &mut bindings, &mut lines)?;
        }
        lines.iter_mut().for_each(|line| tighten(line, &axes));
        Some(Member { slice, axes, condition, lines, slots: this.is_integer.len() })
    }

    /// Rewrites `line` from its clause `next` on, after the clauses `done`, into at most `room` lines.
    fn unroll(
        &mut self,
        line: &Line,
        next: usize,
        mut done: Vec<Clause>,
        room: usize,
        bindings: &mut Bindings,
        out: &mut Vec<Line>,
    ) -> Option<()> {
        let mut finish = |clauses: Vec<Clause>, leaves, label| {
            if !clauses.is_empty() || !matches!(leaves, Form::Outside) {
                out.push(Line { clauses, leaves, label, span: line.span.clone() });
            }
        };
        for (at, clause) in line.clauses.iter().enumerate().skip(next) {
            self.written = 0;
            let clause = clause.map(&mut |expr| self.expression(expr, bindings));
            let most_cases = if self.knows_lists { room.min(LONGEST_LOOP_OVER_PLACES) } else { room };
            let Some(cases) = cases(&clause, most_cases) else {
                done.extend(self.bind(clause, bindings));
                continue;
            };
            if cases.is_empty() {
                finish(done, Form::Outside, None);
                return Some(());
            }
            let room = room / cases.len();
            for case in cases {
                let mut done = done.clone();
                done.extend(case.into_iter().filter_map(|(slot, value)| self.bind(Clause::Let(slot, value), bindings)));
                self.unroll(line, at + 1, done, room, bindings, out)?;
            }
            return Some(());
        }
        self.written = 0;
        let leaves = self.form(&line.leaves, bindings)?;
        let label = line.label.as_ref().filter(|_| self.knows_lists).map(|label| self.expression(label, bindings));
        finish(done, leaves, label);
        Some(())
    }

    /// Gives the variables of a rewritten clause their meaning. `None` if the clause is needed no more.
    fn bind(&mut self, clause: Clause, bindings: &mut Bindings) -> Option<Clause> {
        Some(match clause {
            Clause::If(condition) if truth(&condition) == Some(true) => return None,
            Clause::If(condition) => Clause::If(condition),
            Clause::Let(slot, value) if matches!(value.kind, ExprKind::Const(_) | ExprKind::Local(_)) => {
                bindings[slot] = Some(value);
                return None;
            }
            Clause::Let(slot, value) if self.knows_lists && self.safe_integers(&value).is_some() => {
                bindings[slot] = Some(value);
                return None;
            }
            Clause::Let(slot, value) => {
                let is_integer = self.is_integer(&value);
                Clause::Let(self.rename(slot, is_integer, &value.span, bindings), value)
            }
            Clause::Range(slot, low, high) => Clause::Range(self.rename(slot, true, &low.span, bindings), low, high),
            Clause::Each(slots, list) => {
                use Function::{Digits, Divisors, PrimeFactors, Primes, Zeckendorf};
                let has_integers = self.knows_lists
                    && (self.integers(&list).is_some()
                        || matches!(
                            list.kind,
                            ExprKind::Builtin(Primes | Divisors | PrimeFactors | Digits | Zeckendorf, _)
                        ));
                let slots = slots.iter().map(|&slot| self.rename(slot, has_integers, &list.span, bindings));
                Clause::Each(slots.collect(), list)
            }
        })
    }

    fn rename(&mut self, slot: Slot, is_integer: bool, span: &Span, bindings: &mut Bindings) -> Slot {
        let new = self.is_integer.len();
        self.is_integer.push(is_integer);
        bindings[slot] = Some(Expr::new(ExprKind::Local(new), span));
        new
    }

    fn is_integer(&self, expr: &Expr) -> bool {
        expr.is_plainly_integer(&|slot| self.is_integer[slot])
    }

    fn clauses(&mut self, clauses: &[Clause], bindings: &mut Bindings) -> Vec<Clause> {
        let mut rewritten = Vec::new();
        for clause in clauses {
            let clause = clause.map(&mut |expr| self.expression(expr, bindings));
            rewritten.extend(self.bind(clause, bindings));
        }
        rewritten
    }

    fn expression(&mut self, expr: &Expr, bindings: &mut Bindings) -> Expr {
        self.written += 1;
        if self.knows_lists
            && let Some(unrolled) = self.without_loop(expr, bindings)
        {
            return unrolled;
        }
        let span = &expr.span;
        let rewritten = match &expr.kind {
            ExprKind::Const(_) => return expr.clone(),
            ExprKind::Local(slot) => return bindings[*slot].clone().unwrap_or_else(|| expr.clone()),
            ExprKind::Let(slot, pair) => {
                let clauses = self.clauses(&[Clause::Let(*slot, pair[0].clone())], bindings);
                wrap(clauses, self.expression(&pair[1], bindings))
            }
            ExprKind::Comprehension(body, clauses) => {
                let clauses = self.clauses(clauses, bindings);
                Expr::new(ExprKind::Comprehension(Box::new(self.expression(body, bindings)), clauses), span)
            }
            ExprKind::If(three) => {
                let condition = self.expression(&three[0], bindings);
                if let Some(holds) = truth(&condition) {
                    return self.expression(&three[if holds { 1 } else { 2 }], bindings);
                }
                let (yes, no) = (self.expression(&three[1], bindings), self.expression(&three[2], bindings));
                Expr::new(ExprKind::If(Box::new([condition, yes, no])), span)
            }
            _ => expr.map_children(&mut |child| self.expression(child, bindings)),
        };
        let folded = self.fold(rewritten);
        self.simplify(folded)
    }

    fn fold(&mut self, expr: Expr) -> Expr {
        let binds = matches!(expr.kind, ExprKind::Let(..) | ExprKind::Comprehension(..));
        let is_closed =
            expr.children().iter().all(|child| child.constant().is_some()) || binds && expr.free_slots().is_empty();
        if !is_closed || matches!(expr.kind, ExprKind::Local(_)) {
            return expr;
        }
        self.interpreter.enter(&[], self.is_integer.len());
        self.interpreter.value(&expr).map_or(expr.clone(), |value| Expr::new(ExprKind::Const(value), &expr.span))
    }

    fn simplify(&mut self, expr: Expr) -> Expr {
        let is_test = |expr: &Expr| {
            matches!(expr.kind, ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_))
        };
        match &expr.kind {
            ExprKind::And(pair) | ExprKind::Or(pair) => match truth(&pair[0]) {
                Some(holds) if holds == matches!(expr.kind, ExprKind::Or(_)) => pair[0].clone(),
                Some(_) if is_test(&pair[1]) => pair[1].clone(),
                _ => expr,
            },
            ExprKind::Call(index, arguments) => self.inline(*index, arguments).unwrap_or(expr),
            _ if self.knows_lists => self.on_known_lists(&expr).unwrap_or(expr),
            _ => expr,
        }
    }

    fn inline(&mut self, index: usize, arguments: &[Expr]) -> Option<Expr> {
        if self.inlined.contains(&index) || self.inlined.len() >= MOST_INLINED_LEVELS || self.written > INLINING_ROOM {
            return None;
        }
        let definition = &self.rules.definitions()[index];
        let mut bindings = vec![None; definition.slots];
        let clauses = self.pass(arguments, &definition.parameters, &mut bindings)?;
        self.inlined.push(index);
        let body = self.expression(&definition.body, &mut bindings);
        self.inlined.pop();
        Some(wrap(clauses, body))
    }

    /// Binds rewritten arguments to the parameters of another declaration. Lists must be constants, or known.
    fn pass(&mut self, arguments: &[Expr], parameters: &[Parameter], bindings: &mut Bindings) -> Option<Vec<Clause>> {
        let mut clauses = Vec::new();
        for (slot, (argument, parameter)) in arguments.iter().zip(parameters).enumerate() {
            let value = if parameter.is_list && self.knows_lists && self.safe_integers(argument).is_some() {
                argument.clone()
            } else if parameter.is_list {
                argument.constant()?.list().ok().map(|_| argument.clone())?
            } else if self.is_integer(argument) {
                argument.clone()
            } else {
                // Adding 0 keeps the check that a call makes of an argument's type.
                Expr::arithmetic(Operator::Add, argument.clone(), Expr::number(0, &argument.span), &argument.span)
            };
            clauses.extend(self.bind(Clause::Let(slot, value), bindings));
        }
        Some(clauses)
    }

    fn form(&mut self, form: &Form, bindings: &mut Bindings) -> Option<Form> {
        Some(match form {
            Form::Outside => Form::Outside,
            Form::Game(game, arguments, span) => {
                let arguments: Vec<Expr> =
                    arguments.iter().map(|argument| self.expression(argument, bindings)).collect();
                self.call(*game, arguments, span)?
            }
            Form::Sum(parts) => {
                let mut flat = Vec::new();
                for part in parts {
                    match self.form(part, bindings)? {
                        Form::Sum(inner) => flat.extend(inner),
                        other => flat.push(other),
                    }
                }
                if flat.len() == 1 { flat.pop()? } else { Form::Sum(flat) }
            }
            Form::Copies(count, inner) => match self.expression(count, bindings) {
                count if count.small() == Some(0) => Form::Sum(Vec::new()),
                count if count.small() == Some(1) => self.form(inner, bindings)?,
                count => Form::Copies(count, Box::new(self.form(inner, bindings)?)),
            },
            Form::Each(inner, clauses) => {
                let clauses = self.clauses(clauses, bindings);
                Form::Each(Box::new(self.form(inner, bindings)?), clauses)
            }
            Form::If(condition, branches) => match self.expression(condition, bindings) {
                condition if let Some(holds) = truth(&condition) => {
                    self.form(&branches[usize::from(!holds)], bindings)?
                }
                condition => Form::If(
                    condition,
                    Box::new([self.form(&branches[0], bindings)?, self.form(&branches[1], bindings)?]),
                ),
            },
        })
    }

    /// An alias is replaced by what it stands for, behind the tests of whether it lies inside its game.
    fn call(&mut self, id: GameId, arguments: Vec<Expr>, span: &Span) -> Option<Form> {
        let game = self.rules.game(id);
        let Play::Alias(body) = &game.play else { return Some(Form::Game(id, arguments, span.clone())) };
        if self.aliases >= MOST_INLINED_LEVELS || self.written > INLINING_ROOM {
            return None;
        }
        let mut bindings = vec![None; game.slots];
        let clauses = self.pass(&arguments, &game.parameters, &mut bindings)?;
        let mut guards = Vec::new();
        let items = |argument: &Expr| match &argument.kind {
            ExprKind::List(items) => items.clone(),
            _ => vec![argument.clone()],
        };
        for argument in bindings.iter().flatten().flat_map(items) {
            match argument.constant() {
                Some(value) if value.has_negative() => return None,
                Some(_) => {}
                None => {
                    let sides = Box::new([argument.clone(), Expr::number(0, span)]);
                    guards.push(Expr::new(ExprKind::Compare(Comparison::AtLeast, sides), span));
                }
            }
        }
        guards.extend(game.condition.as_ref().map(|condition| self.expression(condition, &mut bindings)));
        self.aliases += 1;
        let body = self.form(body, &mut bindings);
        self.aliases -= 1;
        let guarded = guards.into_iter().rfold(body?, |inner, guard| Form::If(guard, Box::new([inner, Form::Outside])));
        Some(if clauses.is_empty() { guarded } else { Form::Each(Box::new(guarded), clauses) })
    }
}

fn truth(expr: &Expr) -> Option<bool> {
    expr.constant()?.truth().ok()
}

/// `body` under some `let` clauses.
fn wrap(clauses: Vec<Clause>, body: Expr) -> Expr {
    clauses.into_iter().rfold(body, |body, clause| match clause {
        Clause::Let(slot, value) => {
            let span = body.span.clone();
            Expr::new(ExprKind::Let(slot, Box::new([value, body])), &span)
        }
        _ => body,
    })
}

/// Each way through a clause with the values of its variables, if those are known and at most `room`.
fn cases(clause: &Clause, room: usize) -> Option<Vec<Vec<(Slot, Expr)>>> {
    match clause {
        Clause::If(condition) => (!truth(condition)?).then(Vec::new),
        Clause::Let(..) => None,
        Clause::Range(slot, low, high) => {
            let (first, last) = (low.small()?, high.small()?);
            let case = |number| vec![(*slot, Expr::number(number, &low.span))];
            (i128::from(last) - i128::from(first) < room as i128).then(|| (first..=last).map(case).collect())
        }
        Clause::Each(slots, list) => {
            let items = items(list, room)?;
            let fields = |item: Expr| if slots.len() == 1 { Some(vec![item]) } else { self::items(&item, slots.len()) };
            let case = |item| fields(item).filter(|fields| fields.len() == slots.len());
            items.into_iter().map(|item| Some(slots.iter().copied().zip(case(item)?).collect())).collect()
        }
    }
}

fn items(list: &Expr, most: usize) -> Option<Vec<Expr>> {
    match &list.kind {
        ExprKind::List(items) if items.len() <= most => Some(items.clone()),
        ExprKind::Const(Value::List(items)) if items.len() <= most => {
            Some(items.iter().map(|item| Expr::new(ExprKind::Const(item.clone()), &list.span)).collect())
        }
        _ => None,
    }
}
