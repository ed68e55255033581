//! The fact of each expression of a program, found by running the program on facts until none changes.

use foldhash::{HashMap, HashSet};

use super::LONGEST_LIST;
use super::fact::Fact;
use super::gathering::Gathering;
use super::interval::{Interval, power};
use super::program::{MAIN, Program};
use crate::rules::Function;
use crate::rules::program::{Clause, Expr, ExprKind, Operator, Slot};

/// A recursion whose numbers are bounded shows it within a few rounds.
const ROUNDS_BEFORE_WIDENING: usize = 6;

#[derive(Default)]
pub(super) struct Facts {
    /// By the address of the expression.
    expressions: HashMap<usize, Fact>,
    variables: HashMap<(usize, Slot), Fact>,
    results: HashMap<usize, Fact>,
    /// The largest number on the way to the result.
    pub peak: i128,
    /// Whether some expression has no one type, which only Python allows.
    pub is_untyped: bool,
}

impl Facts {
    pub fn new(program: &Program, axes: &[Fact]) -> Facts {
        let mut run = Run {
            program,
            facts: Facts::default(),
            routine: MAIN,
            visited: HashSet::default(),
            round: 0,
            has_changed: true,
        };
        while std::mem::take(&mut run.has_changed) {
            run.visited.clear();
            run.facts.is_untyped = false;
            run.call(MAIN, axes);
            run.round += 1;
        }
        run.facts
    }

    pub fn of(&self, expr: &Expr) -> Fact {
        self.expressions.get(&address(expr)).cloned().unwrap_or_default()
    }

    pub fn variable(&self, routine: usize, slot: Slot) -> Fact {
        self.variables.get(&(routine, slot)).cloned().unwrap_or_default()
    }

    pub fn has_list_variable(&self, routine: usize) -> bool {
        self.variables.iter().any(|((own, _), fact)| *own == routine && fact.is_list())
    }

    /// The form of a routine that lists numbers of the nodes of a tree.
    pub fn gathering<'p>(&self, program: &'p Program, routine: usize) -> Option<Gathering<'p>> {
        let own = &program.routines[&routine];
        let is_of_tree = own.parameters.len() == 1 && self.variable(routine, 0).is_tree();
        Gathering::of(&own.body, routine).filter(|form| is_of_tree && form.fact(&|list| self.of(list)).is_some())
    }

    pub fn result(&self, routine: usize) -> Fact {
        self.results.get(&routine).cloned().unwrap_or_default()
    }
}

fn address(expr: &Expr) -> usize {
    std::ptr::from_ref(expr).addr()
}

struct Run<'a> {
    program: &'a Program,
    facts: Facts,
    routine: usize,
    /// Each routine is run once in a round.
    visited: HashSet<usize>,
    round: usize,
    has_changed: bool,
}

impl Run<'_> {
    /// A parameter or a result, with one more of its values.
    fn grown(&mut self, before: Fact, more: &Fact) -> Fact {
        let joined = before.join(more);
        self.has_changed |= joined != before;
        if self.round >= ROUNDS_BEFORE_WIDENING { joined.widened(&before) } else { joined }
    }

    fn call(&mut self, routine: usize, arguments: &[Fact]) -> Fact {
        for (slot, argument) in arguments.iter().enumerate() {
            let parameter = self.grown(self.facts.variable(routine, slot), argument);
            self.facts.variables.insert((routine, slot), parameter);
        }
        if let Some(foreign) = self.program.foreign.get(&routine) {
            return foreign.largest.map_or(Fact::Truth, Fact::up_to);
        }
        if self.visited.insert(routine) {
            let (body, caller) = (&self.program.routines[&routine].body, std::mem::replace(&mut self.routine, routine));
            let mut result = self.fact(body);
            if let [Fact::Tree] = arguments
                && let Some(gain) = gain_by_node(body, routine)
            {
                // Each node counts for itself and as a child.
                result = Fact::up_to(gain.saturating_mul(2 * LONGEST_LIST));
            }
            if let Some(gathered) =
                self.facts.gathering(self.program, routine).and_then(|own| own.fact(&|list| self.facts.of(list)))
            {
                result = gathered;
            }
            result = self.grown(self.facts.result(routine), &result);
            self.expect(body, &result);
            self.facts.results.insert(routine, result);
            self.routine = caller;
        }
        self.facts.result(routine)
    }

    fn bind(&mut self, slot: Slot, fact: Fact) {
        self.facts.variables.insert((self.routine, slot), fact);
    }

    fn fact(&mut self, expr: &Expr) -> Fact {
        let fact = self.evaluate(expr).join(&self.facts.of(expr));
        self.facts.peak = self.facts.peak.max(fact.magnitude());
        self.facts.is_untyped |= fact == Fact::Mixed;
        self.facts.expressions.insert(address(expr), fact.clone());
        fact
    }

    /// Tells an empty list what type it has.
    fn expect(&mut self, expr: &Expr, wanted: &Fact) {
        let own = self.facts.of(expr);
        if !own.is_open() || own.join(wanted) == own {
            return;
        }
        match &expr.kind {
            ExprKind::Const(_)
            | ExprKind::List(_)
            | ExprKind::Concat(_)
            | ExprKind::If(_)
            | ExprKind::Comprehension(..) => {
                self.facts.expressions.insert(address(expr), own.join(wanted));
                self.has_changed = true;
            }
            _ => self.facts.is_untyped = true,
        }
    }

    /// The fact of a value that may be any of these, or that is as `known` says.
    fn common<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr> + Clone, known: Fact) -> Fact {
        let all = exprs.clone().into_iter().fold(known, |all, expr| all.join(&self.fact(expr)));
        exprs.into_iter().for_each(|expr| self.expect(expr, &all));
        self.facts.is_untyped |= all == Fact::Mixed;
        all
    }

    fn integer(&mut self, expr: &Expr) -> Interval {
        let fact = self.fact(expr);
        self.facts.is_untyped |= !matches!(fact, Fact::Integer(_) | Fact::Nothing);
        fact.interval()
    }

    fn truth(&mut self, expr: &Expr) {
        let fact = self.fact(expr);
        self.facts.is_untyped |= fact != Fact::Truth;
    }

    fn list(&mut self, expr: &Expr) -> Fact {
        let fact = self.fact(expr);
        self.facts.is_untyped |= !fact.is_list();
        fact
    }

    /// A list, once an item has been put in it or looked for.
    fn meeting(&mut self, list: &Expr, item: &Expr) -> Fact {
        let own = self.list(list);
        let all = Fact::list(own.longest(), self.common([item], own.item()));
        self.expect(list, &all);
        all
    }

    fn evaluate(&mut self, expr: &Expr) -> Fact {
        match &expr.kind {
            ExprKind::Const(value) => Fact::of(value),
            ExprKind::Local(slot) => self.facts.variable(self.routine, *slot),
            ExprKind::Global(routine) => self.call(*routine, &[]),
            ExprKind::Call(routine, arguments) => {
                let given: Vec<Fact> = arguments.iter().map(|argument| self.fact(argument)).collect();
                let result = self.call(*routine, &given);
                for (slot, argument) in arguments.iter().enumerate() {
                    self.expect(argument, &self.facts.variable(*routine, slot));
                }
                result
            }
            ExprKind::Builtin(function, arguments) => self.builtin(*function, arguments),
            ExprKind::Arithmetic(operator, pair) => {
                Fact::Integer(self.integer(&pair[0]).with(*operator, self.integer(&pair[1])))
            }
            ExprKind::Compare(_, pair) => {
                self.common(&pair[..], Fact::Nothing);
                Fact::Truth
            }
            ExprKind::Contains(pair) => {
                self.meeting(&pair[1], &pair[0]);
                Fact::Truth
            }
            ExprKind::Not(_) | ExprKind::And(_) | ExprKind::Or(_) => {
                expr.children().into_iter().for_each(|side| self.truth(side));
                Fact::Truth
            }
            ExprKind::If(three) => {
                self.truth(&three[0]);
                self.common(&three[1..], self.facts.of(expr))
            }
            ExprKind::Let(slot, pair) => {
                let value = self.fact(&pair[0]);
                self.bind(*slot, value);
                self.fact(&pair[1])
            }
            ExprKind::List(items) => Fact::list(items.len() as i128, self.common(items, self.facts.of(expr).item())),
            ExprKind::Comprehension(body, clauses) => {
                let longest =
                    clauses.iter().fold(1, |ways: i128, clause| ways.saturating_mul(self.ways_through(clause)));
                Fact::list(longest, self.common([&**body], self.facts.of(expr).item()))
            }
            ExprKind::Concat(pair) => {
                let [left, right] = pair.each_ref().map(|side| self.list(side));
                let item = left.item().join(&right.item()).join(&self.facts.of(expr).item());
                pair.iter().for_each(|side| self.expect(side, &Fact::list(0, item.clone())));
                Fact::list(left.longest().saturating_add(right.longest()), item)
            }
            ExprKind::Replace(list, index, Some(item)) => {
                index.expression().map(|index| self.integer(index));
                self.meeting(list, item)
            }
            ExprKind::Index(list, _)
            | ExprKind::Slice(list, _)
            | ExprKind::Stepped(list, _)
            | ExprKind::Replace(list, ..) => {
                for place in &expr.children()[1..] {
                    self.integer(place);
                }
                let list = self.list(list);
                if matches!(expr.kind, ExprKind::Index(..)) { list.item() } else { list }
            }
        }
    }

    fn ways_through(&mut self, clause: &Clause) -> i128 {
        match clause {
            Clause::If(condition) => self.truth(condition),
            Clause::Let(slot, value) => {
                let value = self.fact(value);
                self.bind(*slot, value);
            }
            Clause::Range(slot, low, high) => {
                let (low, high) = (self.integer(low).low, self.integer(high).high);
                self.bind(*slot, Fact::Integer(Interval::new(low, high.max(low))));
                return high.saturating_sub(low).saturating_add(1).max(0);
            }
            Clause::Each(slots, list) => {
                let list = self.list(list);
                self.facts.is_untyped |= slots.len() > 1 && !list.item().is_list();
                let item = if slots.len() > 1 { list.item().item() } else { list.item() };
                slots.iter().for_each(|slot| self.bind(*slot, item.clone()));
                return list.longest();
            }
        }
        1
    }

    fn builtin(&mut self, function: Function, arguments: &[Expr]) -> Fact {
        use Function::*;
        match (function, arguments) {
            (Count | IndexOf, [list, sought, ..]) => Fact::up_to(self.meeting(list, sought).longest()),
            (Isqrt, [x, factor]) => {
                let (x, factor) = (self.integer(x).magnitude(), self.integer(factor).magnitude());
                // The remainder that `times_root` keeps stays below this.
                self.facts.peak = self.facts.peak.max(x.saturating_add(1).saturating_mul(8 * factor));
                Fact::up_to(x.saturating_mul(factor.isqrt() + 1))
            }
            (AsList, _) => Fact::Mixed,
            _ => {
                arguments.get(1).map(|second| self.integer(second));
                if function.takes_list() {
                    let list = self.list(&arguments[0]);
                    of_list(function, &list)
                } else {
                    of_integer(function, self.integer(&arguments[0]))
                }
            }
        }
    }
}

fn of_integer(function: Function, x: Interval) -> Fact {
    use Function::*;
    match function {
        Abs => Fact::up_to(x.magnitude()),
        Isqrt => Fact::up_to(x.magnitude().isqrt()),
        // 34! is past 128 bits.
        Factorial => Fact::up_to((1..=x.high.min(34)).fold(1, i128::saturating_mul)),
        IsPrime | IsFibonacci | IsSquare => Fact::Truth,
        Primes | Divisors => Fact::list(x.magnitude(), Fact::up_to(x.high)),
        PrimeFactors | Digits | Zeckendorf => Fact::list(x.bits(), Fact::up_to(x.high)),
        _ => Fact::up_to(x.bits()),
    }
}

fn of_list(function: Function, list: &Fact) -> Fact {
    use Function::*;
    let (longest, item) = (list.longest(), list.item().interval());
    let length = Interval::up_to(longest);
    let needs_integers = matches!(function, Sum | Product | Xor | Gcd | NimProduct | Mex | Gaps | Inversions);
    if needs_integers && !matches!(list.item(), Fact::Integer(_) | Fact::Nothing) {
        return Fact::Mixed;
    }
    match function {
        Any | All => Fact::Truth,
        Min | Max => list.item(),
        Sum => Fact::Integer(item.with(Operator::Multiply, length)),
        Product => Fact::Integer(item.with(Operator::Power, length)),
        Xor => Fact::Integer(item.with(Operator::Xor, item)),
        Gcd => Fact::up_to(item.magnitude()),
        NimProduct => Fact::up_to(power(2, (item.bits() as u32).next_power_of_two().into()) - 1),
        Inversions => Fact::up_to(longest.saturating_mul(longest)),
        Gaps => Fact::list(longest, Fact::Integer(item.with(Operator::Subtract, item))),
        Sorted | Reversed | Distinct => list.clone(),
        Runs => Fact::list(longest, list.clone()),
        Choose => Fact::list(power(2, longest), list.clone()),
        _ => Fact::Integer(length),
    }
}

/// For a function of a tree that is at most the sum of its results for the children, and a constant for the node and
/// for each child: that constant.
fn gain_by_node(body: &Expr, routine: usize) -> Option<i128> {
    let constant = |expr: &Expr| expr.small().filter(|number| *number >= 0).map(i128::from);
    match &body.kind {
        ExprKind::Arithmetic(Operator::Add | Operator::Xor | Operator::Max, pair) => {
            let [x, y] = &**pair;
            let sum = |number, rest| Some(constant(number)? + gain_by_node(rest, routine)?);
            sum(x, y).or_else(|| sum(y, x))
        }
        ExprKind::If(three) => Some(gain_by_node(&three[1], routine)?.max(gain_by_node(&three[2], routine)?)),
        ExprKind::Builtin(Function::Sum | Function::Xor | Function::Max | Function::Min, list) => {
            let ExprKind::Comprehension(item, clauses) = &list[0].kind else { return None };
            let [Clause::Each(child, Expr { kind: ExprKind::Local(0), .. })] = &clauses[..] else { return None };
            let is_of_child = |expr: &Expr| {
                matches!(&expr.kind, ExprKind::Call(callee, given)
                    if *callee == routine && matches!(given[0].kind, ExprKind::Local(slot) if *child == [slot]))
            };
            match &item.kind {
                ExprKind::Arithmetic(Operator::Add, pair) if is_of_child(&pair[0]) => constant(&pair[1]),
                ExprKind::Arithmetic(Operator::Add, pair) if is_of_child(&pair[1]) => constant(&pair[0]),
                _ => is_of_child(item).then_some(0),
            }
        }
        _ => constant(body),
    }
}
