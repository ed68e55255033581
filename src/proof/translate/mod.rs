//! Running a rule on symbols. Each case of an expression comes with the statements that hold in it.
//!
//! The cases of an expression never overlap, and each new track is fixed by the others, except that of a loop.
//! Together with the recorded faults they cover everything, so no case is ever left out in silence. Only
//! `amounts` makes cases that overlap, and marks them.

mod amounts;
mod arithmetic;
mod bits;
mod forms;
mod lists;
mod ratios;
mod remainders;
mod reshaping;

pub(crate) use amounts::Amounts;
pub(super) use amounts::{Power, UNSURE};
pub(super) use forms::{Copies, Leaf, Pin};
pub(super) use remainders::{Residue, Residues};

use super::{FIRST_FREE_TRACK, beyond_method};
use crate::automata::{Linear, Logic, Track};
use crate::base::message::ProofText;
use crate::base::{Budget, Cause, Error, Integer, Message, Result, Span};
use crate::rules::program::{Clause, Expr, ExprKind, Operator, Slot};
use crate::rules::{Formula, Interpreter, Rules, Value, abridged};

const MOST_CASES: usize = 4096;
const MOST_CALLS: usize = 32;
/// Loops over constants are unrolled if they are short, and if the rule is not linear otherwise, also when they are long.
const UNROLLED: [usize; 2] = [4, 512];

#[derive(Clone, Debug)]
pub(super) enum Symbol {
    Known(Value),
    Linear(Linear),
    Ones(Ones),
    List(Vec<Symbol>),
}

/// The number of binary ones on a track, plus an offset. Of a mask 2^k - 1 that is k, which is how a number
/// that grows like a logarithm is held.
#[derive(Clone, Debug)]
pub(super) struct Ones {
    pub track: Track,
    pub is_mask: bool,
    pub offset: Integer,
}

/// One way through a rule so far.
#[derive(Clone)]
pub(super) struct Path {
    pub frame: Vec<Symbol>,
    pub given: Vec<Logic>,
    /// The variable of each range, from the outermost.
    pub loops: Vec<(Slot, Symbol)>,
}

pub(super) type Cases<T> = Vec<(Path, T)>;

pub(super) struct Translator<'a> {
    pub rules: &'a Rules,
    budget: &'a Budget,
    interpreter: Interpreter<'a>,
    next_track: Track,
    unrolled: usize,
    calls: usize,
    /// Whether it reads a law, which may ask for any digits, and not a rule.
    pub reads_law: bool,
    /// With these, what automata cannot read exactly is read approximately.
    pub amounts: Option<Amounts>,
    /// The powers of unknown numbers that were read so.
    pub powers: Vec<Power>,
    /// With these, a number may be divided by an unknown one.
    pub residues: Option<Residues>,
    /// Whether a loop over a list that is built in place becomes the loops that build it. Its variables are then lost.
    pub flattens: bool,
    pub pins: Vec<Pin>,
    /// When the interpreter would stop with an error, and where.
    pub faults: Vec<(Vec<Logic>, Span)>,
}

impl Symbol {
    pub fn axes(count: usize) -> Vec<Symbol> {
        (0..count as Track).map(|track| Symbol::Linear(Linear::track(track))).collect()
    }

    fn of(form: Linear) -> Symbol {
        form.as_number().cloned().map_or(Symbol::Linear(form), |number| Symbol::Known(number.into()))
    }

    pub fn number(&self) -> Option<&Integer> {
        if let Symbol::Known(value) = self { value.integer().ok() } else { None }
    }

    pub fn linear(&self) -> Option<Linear> {
        if let Symbol::Linear(form) = self { Some(form.clone()) } else { self.number().cloned().map(Linear::number) }
    }
}

impl Path {
    pub fn new(mut frame: Vec<Symbol>, slots: usize) -> Path {
        frame.resize(slots.max(frame.len()), Symbol::Known(Value::ZERO));
        Path { frame, given: Vec::new(), loops: Vec::new() }
    }

    /// `None` if the statement is plainly false.
    pub fn assuming(mut self, statement: Logic) -> Option<Path> {
        match statement.as_truth() {
            Some(holds) => holds.then_some(self),
            None => {
                self.given.push(statement);
                Some(self)
            }
        }
    }

    fn split(self, [yes, no]: [Logic; 2]) -> Cases<bool> {
        let sides = [(self.clone().assuming(yes), true), (self.assuming(no), false)];
        sides.into_iter().filter_map(|(path, holds)| Some((path?, holds))).collect()
    }

    /// That this path is taken, as a statement about the axes.
    pub fn taken(&self) -> Logic {
        on_axes(self.given.clone())
    }
}

/// Some numbers on all tracks but the axes and the value make the statements true.
pub(super) fn on_axes(statements: impl IntoIterator<Item = Logic>) -> Logic {
    Logic::exists(|track| track >= FIRST_FREE_TRACK, statements)
}

/// Applies `step` to each case, and gathers what comes of them.
pub(super) fn each<T, U>(
    cases: impl IntoIterator<Item = T>,
    mut step: impl FnMut(T) -> Result<Vec<U>>,
) -> Result<Vec<U>> {
    let mut all = Vec::new();
    for case in cases {
        all.extend(step(case)?);
        if all.len() > MOST_CASES {
            return Err(beyond_method(ProofText::TooManyCases { most: MOST_CASES }));
        }
    }
    Ok(all)
}

/// A place in words.
pub(super) fn quoted(span: &Span) -> Message {
    match span.text().split_whitespace().collect::<Vec<_>>().join(" ") {
        text if text.is_empty() => ProofText::TheLaw.into(),
        text => ProofText::Place { text: abridged(text), source: span.source.title(), line: span.line() }.into(),
    }
}

pub(super) fn not_linear(span: &Span) -> Error {
    beyond_method(ProofText::NotLinear { place: quoted(span) })
}

impl<'a> Translator<'a> {
    /// Runs `work` with new tracks from `first_track` on.
    pub fn run<T>(
        (rules, budget): (&'a Rules, &'a Budget),
        first_track: Track,
        mut work: impl FnMut(&mut Translator<'a>) -> Result<T>,
    ) -> Result<T> {
        let mut attempt = |unrolled| {
            let interpreter = Interpreter::new(rules, budget);
            work(&mut Translator {
                rules,
                budget,
                interpreter,
                next_track: first_track,
                unrolled,
                calls: 0,
                reads_law: false,
                amounts: None,
                powers: Vec::new(),
                residues: None,
                flattens: false,
                pins: Vec::new(),
                faults: Vec::new(),
            })
        };
        attempt(UNROLLED[0])
            .or_else(|error| if error.cause() == Cause::Method { attempt(UNROLLED[1]) } else { Err(error) })
    }

    pub fn new_track(&mut self) -> Track {
        self.next_track += 1;
        self.next_track - 1
    }

    /// Records that the path ends in an error, and so has no cases.
    fn fault<T>(&mut self, path: Path, span: &Span) -> Vec<T> {
        self.faults.push((path.given, span.clone()));
        Vec::new()
    }

    /// The path where a condition holds. Elsewhere it is a fault.
    fn requiring(&mut self, path: Path, condition: Logic, span: &Span) -> Option<Path> {
        if let Some(failing) = path.clone().assuming(condition.not()) {
            self.fault::<()>(failing, span);
        }
        path.assuming(condition)
    }

    /// What the interpreter has made of something without symbols.
    fn settled(&mut self, outcome: Result<Value>, path: Path, span: &Span) -> Result<Cases<Symbol>> {
        match outcome {
            Ok(value) => Ok(vec![(path, Symbol::Known(value))]),
            Err(error) if error.cause() == Cause::Input => Ok(self.fault(path, span)),
            Err(error) => Err(error),
        }
    }

    pub fn value(&mut self, expr: &Expr, path: Path) -> Result<Cases<Symbol>> {
        self.interpreter.meter.tick(16 + path.given.len())?;
        let known =
            |slot: Slot| if let Symbol::Known(value) = &path.frame[slot] { Some((slot, value.clone())) } else { None };
        if let Some(variables) = expr.free_slots().into_iter().map(known).collect::<Option<Vec<_>>>() {
            self.interpreter.enter(&[], path.frame.len());
            variables.into_iter().for_each(|(slot, value)| self.interpreter.set(slot, value));
            let outcome = self.interpreter.value(expr);
            return self.settled(outcome, path, &expr.span);
        }
        self.budget.with_stack(|| self.open_value(expr, path))
    }

    fn open_value(&mut self, expr: &Expr, path: Path) -> Result<Cases<Symbol>> {
        let span = &expr.span;
        match &expr.kind {
            ExprKind::Local(slot) => Ok(vec![(path.clone(), path.frame[*slot].clone())]),
            ExprKind::Arithmetic(operator @ (Operator::Divide | Operator::Remainder), pair)
                if self.residues.is_some() =>
            {
                self.divided(*operator, pair, path, span)
            }
            ExprKind::Arithmetic(operator, pair) => each(self.values(&pair[..], path)?, |(path, sides)| {
                self.arithmetic(*operator, [&sides[0], &sides[1]], path, span)
            }),
            ExprKind::Compare(comparison, pair) if let Some(plainer) = self.without_quotient(*comparison, pair) => {
                self.value(&plainer, path)
            }
            ExprKind::Compare(comparison, pair) => {
                let cases = self.values(&pair[..], path)?;
                each(cases, |(path, sides)| {
                    Ok(truths(self.compare(*comparison, [&sides[0], &sides[1]], path, span)?))
                })
            }
            ExprKind::Not(inner) => {
                Ok(truths(self.truth(inner, path)?.into_iter().map(|(path, holds)| (path, !holds))))
            }
            ExprKind::And(pair) | ExprKind::Or(pair) => each(self.truth(&pair[0], path)?, |(path, holds)| {
                let is_settled = holds == matches!(expr.kind, ExprKind::Or(_));
                Ok(truths(if is_settled { vec![(path, holds)] } else { self.truth(&pair[1], path)? }))
            }),
            ExprKind::If(three) => {
                each(self.truth(&three[0], path)?, |(path, holds)| self.value(&three[2 - usize::from(holds)], path))
            }
            ExprKind::Let(slot, pair) => each(self.named(*slot, &pair[0], path)?, |path| self.value(&pair[1], path)),
            ExprKind::Call(index, arguments) => {
                let definition = &self.rules.definitions()[*index];
                each(self.arguments(arguments, &definition.parameters, path)?, |(path, arguments)| {
                    self.in_frame(Path::new(arguments, definition.slots), path, span, |this, path| {
                        this.value(&definition.body, path)
                    })
                })
            }
            ExprKind::Builtin(function, arguments) if arguments.len() == 1 => {
                match self.of_ratios(*function, &arguments[0], &path, span)? {
                    Some(cases) => Ok(cases),
                    None => self.builtin(*function, &arguments[0], path, span),
                }
            }
            ExprKind::Builtin(function, arguments) => self.on_list_and_item(*function, arguments, path, span),
            _ => self.list_expression(expr, path),
        }
    }

    /// Left to right.
    fn values(&mut self, exprs: &[Expr], path: Path) -> Result<Cases<Vec<Symbol>>> {
        exprs.iter().try_fold(vec![(path, Vec::new())], |cases, expr| self.extended(cases, expr))
    }

    fn extended(&mut self, cases: Cases<Vec<Symbol>>, expr: &Expr) -> Result<Cases<Vec<Symbol>>> {
        each(cases, |(path, before)| {
            Ok(self
                .value(expr, path)?
                .into_iter()
                .map(|(path, next)| (path, [&before[..], &[next]].concat()))
                .collect())
        })
    }

    fn named(&mut self, slot: Slot, expr: &Expr, path: Path) -> Result<Vec<Path>> {
        Ok(self.value(expr, path)?.into_iter().map(|(path, value)| bound(path, slot, value)).collect())
    }

    /// Runs `body` with the variables of `inner`.
    fn in_frame<T>(
        &mut self,
        inner: Path,
        mut path: Path,
        span: &Span,
        body: impl FnOnce(&mut Self, Path) -> Result<Cases<T>>,
    ) -> Result<Cases<T>> {
        if self.calls >= MOST_CALLS {
            return Err(not_linear(span));
        }
        let outer = std::mem::replace(&mut path.frame, inner.frame);
        self.calls += 1;
        let mut cases = body(self, path)?;
        self.calls -= 1;
        cases.iter_mut().for_each(|(path, _)| path.frame.clone_from(&outer));
        Ok(cases)
    }

    /// At most two cases, however many the expression has inside.
    pub fn truth(&mut self, expr: &Expr, path: Path) -> Result<Cases<bool>> {
        let first_track = self.next_track;
        let mut ways = [Vec::new(), Vec::new()];
        for (inner, value) in self.value(expr, path.clone())? {
            let Symbol::Known(Value::Bool(holds)) = value else { return Err(not_linear(&expr.span)) };
            ways[usize::from(!holds)].push(inner);
        }
        let sides = ways.map(|ways| any_way(&path, first_track, ways));
        Ok(path.split(sides))
    }

    /// The path on which a condition on the first tracks holds.
    pub fn within(&mut self, condition: &Formula, axes: usize, path: Path) -> Result<Option<Path>> {
        let frame = Path::new(Symbol::axes(axes), condition.slots);
        let cases = self.in_frame(frame, path, &condition.expr.span, |this, path| this.truth(&condition.expr, path))?;
        Ok(cases.into_iter().find(|case| case.1).map(|case| case.0))
    }

    /// Each way through some clauses.
    pub fn clauses(&mut self, clauses: &[Clause], path: Path) -> Result<Vec<Path>> {
        clauses.iter().try_fold(vec![path], |paths, clause| {
            each(paths, |path| match clause {
                Clause::If(test) => {
                    Ok(self.truth(test, path)?.into_iter().filter(|case| case.1).map(|case| case.0).collect())
                }
                Clause::Let(slot, value) => self.named(*slot, value, path),
                Clause::Each(slots, list) => self.each_item(slots, list, path),
                Clause::Range(slot, low, high) => {
                    each(self.values(&[low.clone(), high.clone()], path)?, |(path, ends)| {
                        let numbers = self.range([&ends[0], &ends[1]], path, &low.span.to(&high.span))?;
                        let looping = |(mut path, number): (Path, Symbol)| {
                            path.loops.push((*slot, number.clone()));
                            bound(path, *slot, number)
                        };
                        Ok(numbers.into_iter().map(looping).collect())
                    })
                }
            })
        })
    }

    fn range(&mut self, [low, high]: [&Symbol; 2], path: Path, span: &Span) -> Result<Cases<Symbol>> {
        if let Some((low, high)) = low.number().zip(high.number())
            && let count = (high - low + 1).clamped(usize::MAX)
            && count <= self.unrolled
        {
            return Ok((0..count as i64).map(|step| (path.clone(), Symbol::Known((low + step).into()))).collect());
        }
        let track = self.new_track();
        let (number, path) = match (low.linear(), high) {
            (Some(low), Symbol::Known(_) | Symbol::Linear(_)) => {
                let from = if low.is_natural() { Linear::default() } else { low };
                (Symbol::Linear(&from + &Linear::track(track)), Some(path))
            }
            _ => {
                let least = if let Symbol::Ones(ones) = low { Some(&ones.offset) } else { low.number() };
                self.exponent(track, least.ok_or_else(|| not_linear(span))?, path)?
            }
        };
        let within = [self.at_most(low, &number, span)?, self.at_most(&number, high, span)?];
        Ok(within
            .into_iter()
            .fold(path, |path, bound| path?.assuming(bound))
            .map(|path| (path, number))
            .into_iter()
            .collect())
    }
}

fn bound(mut path: Path, slot: Slot, value: Symbol) -> Path {
    path.frame[slot] = value;
    path
}

fn truths(cases: impl IntoIterator<Item = (Path, bool)>) -> Cases<Symbol> {
    cases.into_iter().map(|(path, holds)| (path, Symbol::Known(Value::Bool(holds)))).collect()
}

/// That one of some paths which go on from `start` is taken, whatever stands on the tracks that they made.
fn any_way(start: &Path, first_track: Track, ways: impl IntoIterator<Item = Path>) -> Logic {
    let way = |mut way: Path| Logic::exists(|track| track >= first_track, way.given.drain(start.given.len()..));
    Logic::any(ways.into_iter().map(way))
}
