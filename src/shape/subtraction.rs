//! Subtraction games whose set is generated: squares, primes, or anything else that does not depend on the heap.
//!
//! The heap may appear in a line's clauses only where a larger one allows more. Then an amount that can be
//! taken from a heap of its own size can be taken from every larger heap, and that is checked for each amount.

use super::family::Member;
use crate::base::{Budget, Integer, Result};
use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Form, Line, Operator, Slot};
use crate::rules::{Affine, Flow, Function, Interpreter, Looping, Rules, cannot_fail};

/// Writing out a `let` can multiply the size of a line. One with more that read the heap is not recognised.
const MOST_INLINED_NAMES: usize = 4;

pub(crate) struct SubtractionSet {
    heap: Slot,
    slots: usize,
    lines: Vec<Generator>,
}

/// A line, as a source of amounts.
struct Generator {
    clauses: Vec<Clause>,
    /// The heap that it leaves.
    left: Expr,
    /// What the clauses ask of the heap.
    tests: Vec<Expr>,
}

/// How an expression moves as the heap grows. One that reads the heap cannot fail because of it.
#[derive(Clone, Copy, PartialEq)]
enum Trend {
    Steady,
    Rising,
    Falling,
}

impl SubtractionSet {
    pub fn recognise(member: &Member) -> Option<SubtractionSet> {
        let [heap] = member.axes[..] else { return None };
        let lines = member.lines.iter().map(|line| Generator::new(line, heap)).collect::<Option<_>>()?;
        Some(SubtractionSet { heap, slots: member.slots, lines })
    }

    /// The amounts up to `last`, ascending. `None` if they turn out to depend on the heap after all.
    pub fn amounts(&self, last: usize, rules: &Rules, budget: &Budget) -> Result<Option<Vec<usize>>> {
        let mut interpreter = Interpreter::new(rules, budget);
        interpreter.enter(&[], self.slots);
        let (mut found, mut lease) = (Vec::new(), budget.lease());
        for line in &self.lines {
            interpreter.set(self.heap, last.into());
            let flow = interpreter.each(&line.clauses, Looping::ToTheEnd, &mut |interpreter| {
                let amount = Integer::from(last) - interpreter.integer(&line.left)?;
                let amount = match amount.clamped(last + 1) {
                    0 => return Ok(Flow::Stop),
                    amount if amount > last => return Ok(Flow::Next),
                    amount => amount,
                };
                interpreter.set(self.heap, amount.into());
                // Whether the amount can be taken only from heaps that are larger than itself.
                let is_late =
                    line.tests.iter().try_fold(false, |is_late, test| Ok(is_late || !interpreter.truth(test)?))?;
                interpreter.set(self.heap, last.into());
                lease.push(&mut found, (amount, is_late)).map(|()| Flow::Next)
            })?;
            if flow == Flow::Stop {
                return Ok(None);
            }
        }
        found.sort_unstable();
        found.dedup_by_key(|(amount, _)| *amount);
        Ok(found.into_iter().map(|(amount, is_late)| (!is_late).then_some(amount)).collect())
    }
}

impl Generator {
    fn new(line: &Line, heap: Slot) -> Option<Generator> {
        let Form::Game(_, arguments, _) = &line.leaves else { return None };
        let mut generator =
            Generator { clauses: line.clauses.clone(), left: arguments[heap].clone(), tests: Vec::new() };
        generator.inline_names(heap)?;
        generator.count_what_is_taken(heap);
        // What is left must be the heap, less something that does not depend on it.
        let mut leaf = |expr: &Expr| match expr.kind {
            ExprKind::Local(slot) if slot == heap => Some(Affine::variable(heap)),
            _ => (!expr.reads(heap)).then(Affine::default),
        };
        Affine::with_leaves(&generator.left, &mut leaf).filter(|form| form.coefficient(heap) == 1)?;
        for clause in generator.clauses.iter().filter(|clause| clause.expressions().iter().any(|expr| expr.reads(heap)))
        {
            let at_most = |slot: Slot, bound: &Expr| {
                let sides = Box::new([Expr::new(ExprKind::Local(slot), &bound.span), bound.clone()]);
                Expr::new(ExprKind::Compare(Comparison::AtMost, sides), &bound.span)
            };
            let test = match clause {
                Clause::If(condition) => condition.clone(),
                Clause::Range(slot, low, high) if !low.reads(heap) => at_most(*slot, high),
                Clause::Each(slots, Expr { kind: ExprKind::Builtin(Function::Primes, bound), .. }) => {
                    at_most(*slots.first()?, &bound[0])
                }
                _ => return None,
            };
            generator.tests.push(Some(test).filter(|test| only_relaxes(test, heap))?);
        }
        Some(generator)
    }

    fn rewrite(&mut self, slot: Slot, by: &Expr) {
        fn replaced(expr: &Expr, slot: Slot, by: &Expr) -> Expr {
            if !expr.reads(slot) {
                return expr.clone();
            }
            let new = if let ExprKind::Local(_) = expr.kind {
                by.clone()
            } else {
                expr.map_children(&mut |child| replaced(child, slot, by))
            };
            Affine::of(&new).map_or(new, |form| form.to_expr(&expr.span))
        }
        self.left = replaced(&self.left, slot, by);
        self.clauses = self.clauses.iter().map(|clause| clause.map(&mut |expr| replaced(expr, slot, by))).collect();
    }

    /// Writes out each `let` that reads the heap.
    fn inline_names(&mut self, heap: Slot) -> Option<()> {
        let ranges = self.clauses.iter().filter(|clause| matches!(clause, Clause::Range(..))).flat_map(Clause::slots);
        let integers: Vec<Slot> = ranges.copied().chain([heap]).collect();
        for _ in 0..MOST_INLINED_NAMES {
            let found =
                self.clauses.iter().position(|clause| matches!(clause, Clause::Let(_, value) if value.reads(heap)));
            if let Some(Clause::Let(slot, value)) = found.map(|at| self.clauses.remove(at)) {
                self.rewrite(slot, Some(&value).filter(|value| cannot_fail(value, &integers))?);
            }
        }
        Some(())
    }

    /// Turns `g(m) for a <= m <= b` into `g(n - k) for n - b <= k <= n - a`.
    fn count_what_is_taken(&mut self, heap: Slot) {
        let ExprKind::Local(slot) = self.left.kind else { return };
        let from_heap = |expr: &Expr| Some(Affine::variable(heap).minus(&Affine::of(expr)?)?.to_expr(&expr.span));
        let turned = self.clauses.iter().enumerate().find_map(|(at, clause)| match clause {
            Clause::Range(own, low, high) if *own == slot => {
                Some((at, Clause::Range(slot, from_heap(high)?, from_heap(low)?)))
            }
            _ => None,
        });
        if let Some(((at, range), left)) = turned.zip(from_heap(&self.left)) {
            self.rewrite(slot, &left);
            self.clauses[at] = range;
        }
    }
}

/// Whether a condition that holds for one heap holds for all larger ones.
fn only_relaxes(condition: &Expr, heap: Slot) -> bool {
    match &condition.kind {
        _ if !condition.reads(heap) => true,
        ExprKind::And(pair) => pair.iter().all(|side| only_relaxes(side, heap)),
        ExprKind::Compare(comparison, pair) => {
            let (small, large) = match comparison {
                Comparison::Less | Comparison::AtMost => (&pair[0], &pair[1]),
                Comparison::Greater | Comparison::AtLeast => (&pair[1], &pair[0]),
                Comparison::Equal | Comparison::Unequal => return false,
            };
            trend(small, heap).is_some_and(|trend| trend != Trend::Rising)
                && trend(large, heap).is_some_and(|trend| trend != Trend::Falling)
        }
        _ => false,
    }
}

fn trend(expr: &Expr, heap: Slot) -> Option<Trend> {
    let together =
        |a: Trend, b: Trend| if a == Trend::Steady { Some(b) } else { (b == Trend::Steady || a == b).then_some(a) };
    let reversed = |trend| match trend {
        Trend::Steady => Trend::Steady,
        Trend::Rising => Trend::Falling,
        Trend::Falling => Trend::Rising,
    };
    match &expr.kind {
        _ if !expr.reads(heap) => Some(Trend::Steady),
        ExprKind::Local(_) => Some(Trend::Rising),
        ExprKind::Builtin(Function::Isqrt | Function::BitLength, inner) if is_natural(&inner[0], heap) => {
            trend(&inner[0], heap)
        }
        ExprKind::Arithmetic(operator, pair) => {
            let (left, right) = (trend(&pair[0], heap)?, trend(&pair[1], heap)?);
            match (operator, pair[0].small(), pair[1].small()) {
                (Operator::Add | Operator::Min | Operator::Max, ..) => together(left, right),
                (Operator::Subtract, ..) => together(left, reversed(right)),
                (Operator::Multiply | Operator::Divide, _, Some(1..)) => Some(left),
                (Operator::Multiply, Some(1..), _) => Some(right),
                (Operator::Multiply, Some(_), _) => Some(reversed(right)),
                _ => None,
            }
        }
        _ => None,
    }
}

fn is_natural(expr: &Expr, heap: Slot) -> bool {
    match &expr.kind {
        ExprKind::Local(slot) => *slot == heap,
        ExprKind::Builtin(Function::Isqrt | Function::BitLength, _) => true,
        ExprKind::Arithmetic(Operator::Add | Operator::Multiply | Operator::Divide, pair) => {
            pair.iter().all(|side| is_natural(side, heap))
        }
        _ => expr.small().is_some_and(|number| number >= 0),
    }
}
