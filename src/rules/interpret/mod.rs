//! The interpreter. What it does is what a rule means; every faster method is held against it.

mod arithmetic;
mod invariants;
mod lists;
mod memo;
mod moves;
mod rough;
mod seek;
mod tally;

pub(crate) use moves::{Move, Stray};
pub(crate) use seek::{Course, Wanted};

use super::Rules;
use super::functions::Function;
use super::primes::PrimeCache;
use super::program::{Clause, Expr, ExprKind, Operator, Slot};
use super::value::{Value, compare_items};
use crate::base::message::{EvaluationText, TypeText};
use crate::base::{Budget, Error, Integer, Meter, Result};

/// The stack that a call reserves, about. A deep recursion uses up memory faster than the process is looked at.
const STACK_PER_CALL: usize = 1 << 10;
const CALLS_PER_LOOK_AT_MEMORY: usize = 1 << 12;

/// Whether a loop goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Next,
    Stop,
}

/// How much of a loop its caller needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Looping {
    /// All of it, so one that is far too long for the budget is refused before it starts.
    ToTheEnd,
    MayStop,
}

pub(crate) struct Interpreter<'a> {
    pub rules: &'a Rules,
    pub meter: Meter<'a>,
    /// Whether a position with an instant win counts as inside its game.
    pub admits_instant: bool,
    /// The frames of all calls under way; the innermost starts at `frame`.
    variables: Vec<Value>,
    frame: usize,
    calls: usize,
    constants_under_way: Vec<usize>,
    /// Buffers for lists that are walked once and never kept.
    spare_buffers: Vec<Vec<Value>>,
    primes: PrimeCache,
    leaving: Move,
    invariants: invariants::Invariants,
    tallies: tally::Tallies,
    memo: memo::Memo,
}

/// Shorter loops are not worth asking the budget about.
const LONG_LOOP: i64 = 1 << 16;

impl<'a> Interpreter<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Self {
        Interpreter {
            rules,
            meter: Meter::new(budget),
            admits_instant: false,
            variables: Vec::new(),
            frame: 0,
            calls: 0,
            constants_under_way: Vec::new(),
            spare_buffers: Vec::new(),
            primes: PrimeCache::default(),
            leaving: Move::default(),
            invariants: Default::default(),
            tallies: Default::default(),
            memo: Default::default(),
        }
    }

    /// Starts afresh with one frame, whose first variables are `arguments`.
    pub fn enter(&mut self, arguments: &[Value], slots: usize) {
        self.variables.clear();
        self.variables.extend_from_slice(arguments);
        self.variables.resize(slots.max(arguments.len()), Value::ZERO);
        (self.frame, self.calls) = (0, 0);
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, value: Value) {
        self.variables[self.frame + slot] = value;
    }

    /// The value of a variable or a literal, without a copy.
    #[inline(always)]
    fn stored<'e>(&'e self, expr: &'e Expr) -> Option<&'e Value> {
        match &expr.kind {
            ExprKind::Local(slot) => Some(&self.variables[self.frame + slot]),
            ExprKind::Const(value) => Some(value),
            _ => None,
        }
    }

    /// The value of simple arithmetic on machine words, which stays in registers. `None` says nothing:
    /// the expression must then be evaluated in full.
    #[inline(always)]
    fn word(&self, expr: &Expr) -> Option<i64> {
        match self.stored(expr) {
            Some(value) => value.small(),
            None => self.compound_word(expr),
        }
    }

    fn compound_word(&self, expr: &Expr) -> Option<i64> {
        match &expr.kind {
            ExprKind::Arithmetic(operator, pair) => operator.on_words(self.word(&pair[0])?, self.word(&pair[1])?),
            ExprKind::Index(list, index) => {
                let at = usize::try_from(self.word(index.expression()?)?).ok()?;
                self.stored(list)?.items().get(at)?.small()
            }
            ExprKind::Builtin(Function::Len, list) => match self.stored(&list[0])? {
                Value::List(items) => Some(items.len() as i64),
                _ => None,
            },
            _ => None,
        }
    }

    /// Stores the two halves of a value where they go. Building it first and copying it would stall the processor.
    #[inline(always)]
    pub fn set_word(&mut self, slot: Slot, word: i64) {
        let variable = &mut self.variables[self.frame + slot];
        if variable.small().is_some() {
            std::mem::forget(std::mem::replace(variable, word.into()));
        } else {
            *variable = word.into();
        }
    }

    #[inline(always)]
    pub fn value(&mut self, expr: &Expr) -> Result<Value> {
        match self.stored(expr) {
            Some(value) => Ok(value.small().map_or_else(|| value.clone(), Value::from)),
            None => self.compound(expr).map_err(|error| error.at(&expr.span)),
        }
    }

    #[inline(always)]
    pub fn integer(&mut self, expr: &Expr) -> Result<Integer> {
        if let Some(small) = self.word(expr) {
            return Ok(Integer::small(small));
        }
        match self.value(expr)? {
            Value::Int(number) => Ok(number),
            other => Err(other.is_not(TypeText::Integer).at(&expr.span)),
        }
    }

    #[inline(always)]
    pub fn truth(&mut self, expr: &Expr) -> Result<bool> {
        if let ExprKind::Compare(comparison, pair) = &expr.kind
            && let Some(left) = self.word(&pair[0])
            && let Some(right) = self.word(&pair[1])
        {
            return Ok(comparison.holds(left.cmp(&right)));
        }
        self.compound_truth(expr)
    }

    fn compound_truth(&mut self, expr: &Expr) -> Result<bool> {
        match &expr.kind {
            ExprKind::Compare(comparison, pair) => {
                let order = match (self.stored(&pair[0]), self.stored(&pair[1])) {
                    (Some(left), Some(right)) => left.compare(right),
                    (_, Some(Value::List(_))) if matches!(pair[0].kind, ExprKind::Slice(..)) => self
                        .with_items(&pair[0], |this, items| {
                            compare_items(items, this.stored(&pair[1]).map_or(&[], Value::items))
                        }),
                    _ => self.value(&pair[0])?.compare(&self.value(&pair[1])?),
                };
                Ok(comparison.holds(order.map_err(|error| error.at(&expr.span))?))
            }
            ExprKind::And(pair) => Ok(self.truth(&pair[0])? && self.truth(&pair[1])?),
            ExprKind::Or(pair) => Ok(self.truth(&pair[0])? || self.truth(&pair[1])?),
            ExprKind::Not(inner) => Ok(!self.truth(inner)?),
            _ => self.value(expr)?.truth().map_err(|error| error.at(&expr.span)),
        }
    }

    #[inline(always)]
    fn compound(&mut self, expr: &Expr) -> Result<Value> {
        if self.invariants.is_empty() { self.evaluate(expr) } else { self.recall(expr) }
    }

    fn evaluate(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.kind {
            ExprKind::Arithmetic(operator, pair) => self.arithmetic(*operator, pair).map(Value::Int),
            ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_) => {
                self.truth(expr).map(Value::Bool)
            }
            ExprKind::Const(_) | ExprKind::Local(_) => self.value(expr),
            ExprKind::If(three) => {
                let branch = if self.truth(&three[0])? { &three[1] } else { &three[2] };
                self.value(branch)
            }
            ExprKind::Let(slot, pair) => {
                let value = self.value(&pair[0])?;
                self.set(*slot, value);
                self.value(&pair[1])
            }
            ExprKind::Global(index) => self.constant(*index),
            ExprKind::Call(index, arguments) => self.call(*index, arguments),
            ExprKind::Builtin(function, arguments) => self.builtin(*function, arguments, expr),
            ExprKind::Contains(pair) => self.contains(&pair[0], &pair[1]).map(Value::Bool),
            ExprKind::Index(list, index) => self.item(list, index),
            ExprKind::List(_)
            | ExprKind::Comprehension(..)
            | ExprKind::Concat(_)
            | ExprKind::Slice(..)
            | ExprKind::Stepped(..)
            | ExprKind::Replace(..) => self.new_list(expr),
        }
    }

    #[inline(always)]
    fn arithmetic(&mut self, operator: Operator, pair: &[Expr; 2]) -> Result<Integer> {
        let (left, right) = (self.integer(&pair[0])?, self.integer(&pair[1])?);
        match left.to_i64().zip(right.to_i64()).and_then(|(a, b)| operator.on_words(a, b)) {
            Some(small) => Ok(Integer::small(small)),
            None => operator.exactly(&left, &right, &mut self.meter),
        }
    }

    #[inline(never)]
    fn builtin(&mut self, function: Function, arguments: &[Expr], whole: &Expr) -> Result<Value> {
        use Function::*;
        let first = &arguments[0];
        match function {
            Abs | Isqrt | Popcount | BitLength | TrailingZeros | TrailingOnes | IsPrime | Factorial | IsFibonacci
            | IsSquare => function.on_integer(&self.integer(first)?, &mut self.meter),
            Primes | Divisors | PrimeFactors | Digits | Zeckendorf => self.new_list(whole),
            Count if let Some(sought) = arguments.get(1) => self.count(first, sought).map(Value::from),
            IndexOf => self.index_of(first, &arguments[1]).map(Value::from),
            Any | All => self.finds(first, function == Any).map(|found| Value::Bool(found == (function == Any))),
            Len => match self.stored(first) {
                Some(list) => Ok(list.list()?.len().into()),
                None => self.with_items(first, |_, items| Ok(items.len().into())),
            },
            AsList => match self.value(first)? {
                list @ Value::List(_) => Ok(list),
                single => Ok(Value::List([single].into_iter().collect())),
            },
            Min | Max | Gcd | Sum | Xor | NimProduct | Sorted | Reversed | Choose | Count | Distinct | Product
            | Mex | Runs | Gaps | Inversions => self.with_items(first, |this, items| {
                let second = arguments.get(1).map(|second| this.value(second)).transpose()?;
                function.on_items(items, second.as_ref(), &mut this.meter)
            }),
        }
    }

    #[inline(never)]
    fn constant(&mut self, index: usize) -> Result<Value> {
        let definition = &self.rules.definitions()[index];
        if let Some(value) = definition.value.get() {
            return Ok(value.clone());
        }
        if self.constants_under_way.contains(&index) {
            return Err(Error::invalid(EvaluationText::CircularConstant).at(&definition.span));
        }
        self.constants_under_way.push(index);
        let value = self.call(index, &[]);
        self.constants_under_way.pop();
        value.map(|value| definition.value.get_or_init(|| value).clone())
    }

    #[inline(never)]
    fn call(&mut self, index: usize, arguments: &[Expr]) -> Result<Value> {
        let definition = &self.rules.definitions()[index];
        let frame = self.variables.len();
        for (argument, parameter) in arguments.iter().zip(&definition.parameters) {
            let value = self.argument(argument, parameter.is_list)?;
            self.variables.push(value);
        }
        self.in_frame(frame, definition.slots, |this| this.result_of(index, definition))
    }

    #[inline(always)]
    fn argument(&mut self, expr: &Expr, is_list: bool) -> Result<Value> {
        if !is_list {
            return self.integer(expr).map(Value::Int);
        }
        let value = self.value(expr)?;
        value.list().map_err(|error| error.at(&expr.span))?;
        Ok(value)
    }

    /// Runs `body` in a new frame whose arguments are already pushed from `frame` on.
    fn in_frame<T>(&mut self, frame: usize, slots: usize, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let budget = self.meter.budget;
        budget.check_recursion(self.calls + 1)?;
        self.meter.tick(1)?;
        if self.calls % CALLS_PER_LOOK_AT_MEMORY == CALLS_PER_LOOK_AT_MEMORY - 1 {
            budget.fits(self.calls * STACK_PER_CALL)?;
        }
        self.variables.resize(frame + slots, Value::ZERO);
        let outer = std::mem::replace(&mut self.frame, frame);
        self.calls += 1;
        let result = budget.with_stack(|| body(self));
        self.calls -= 1;
        self.frame = outer;
        self.variables.truncate(frame);
        result
    }

    /// Runs `body` once for each way through the clauses.
    #[inline]
    pub fn each<F>(&mut self, clauses: &[Clause], looping: Looping, body: &mut F) -> Result<Flow>
    where
        F: FnMut(&mut Self) -> Result<Flow>,
    {
        for (at, clause) in clauses.iter().enumerate() {
            match clause {
                Clause::If(condition) if self.truth(condition)? => {}
                Clause::If(_) => return Ok(Flow::Next),
                Clause::Let(slot, expr) => {
                    let value = self.value(expr)?;
                    self.set(*slot, value);
                }
                Clause::Range(slot, low, high) => {
                    return self.each_number(*slot, [low, high], &clauses[at + 1..], looping, body);
                }
                Clause::Each(slots, list) => return self.each_item(slots, list, &clauses[at + 1..], looping, body),
            }
        }
        body(self)
    }

    /// `each`, without a call for the usual ends of a list of clauses.
    #[inline(always)]
    fn inside<F>(&mut self, clauses: &[Clause], looping: Looping, body: &mut F) -> Result<Flow>
    where
        F: FnMut(&mut Self) -> Result<Flow>,
    {
        match clauses {
            [Clause::If(condition)] if !self.truth(condition)? => Ok(Flow::Next),
            [] | [Clause::If(_)] => body(self),
            _ => self.each(clauses, looping, body),
        }
    }

    fn each_number<F>(
        &mut self,
        slot: Slot,
        ends: [&Expr; 2],
        rest: &[Clause],
        looping: Looping,
        body: &mut F,
    ) -> Result<Flow>
    where
        F: FnMut(&mut Self) -> Result<Flow>,
    {
        let (mut number, last) = (self.integer(ends[0])?, self.integer(ends[1])?);
        let length = &last - &number;
        if looping == Looping::ToTheEnd && length > Integer::small(LONG_LOOP) {
            let steps = length.saturated() as f64;
            self.meter.budget.afford(steps).map_err(|error| error.at(&ends[0].span.to(&ends[1].span)))?;
        }
        while number <= last {
            self.meter.tick(1)?;
            let next = &number + 1;
            match number.to_i64() {
                Some(word) => self.set_word(slot, word),
                None => self.set(slot, Value::Int(number)),
            }
            if self.inside(rest, looping, body)? == Flow::Stop {
                return Ok(Flow::Stop);
            }
            number = next;
        }
        Ok(Flow::Next)
    }

    fn each_item<F>(
        &mut self,
        slots: &[Slot],
        list: &Expr,
        rest: &[Clause],
        looping: Looping,
        body: &mut F,
    ) -> Result<Flow>
    where
        F: FnMut(&mut Self) -> Result<Flow>,
    {
        self.with_items(list, |this, items| {
            this.meter.tick(items.len())?;
            for item in items.iter() {
                match (slots, item.small()) {
                    ([slot], Some(word)) => this.set_word(*slot, word),
                    ([slot], None) => this.set(*slot, item.clone()),
                    _ => this.unpack(slots, item).map_err(|error| error.at(&list.span))?,
                }
                if this.inside(rest, looping, body)? == Flow::Stop {
                    return Ok(Flow::Stop);
                }
            }
            Ok(Flow::Next)
        })
    }

    fn unpack(&mut self, slots: &[Slot], item: &Value) -> Result<()> {
        let Some(fields) = item.list().ok().filter(|fields| fields.len() == slots.len()) else {
            return Err(item.is_not(TypeText::ListToUnpack { items: slots.len() }));
        };
        slots.iter().zip(fields.iter()).for_each(|(&slot, field)| self.set(slot, field.clone()));
        Ok(())
    }
}
