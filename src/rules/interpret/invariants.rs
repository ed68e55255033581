//! What a comprehension over a long list cannot change is evaluated once, so that `x == max(h) for x in h` takes linear
//! time. It is evaluated only when it is first reached, since it may fail or never end.

use foldhash::HashMap;

use super::tally::LONG_LIST;
use super::{Flow, Interpreter, Looping};
use crate::base::Result;
use crate::rules::program::{Clause, Expr, ExprKind, Slot};
use crate::rules::value::Value;

/// Arguments come first in a frame, and a generated rule may have thousands of variables after them.
const VARIABLES_LOOKED_AT: usize = 8;
/// What finding the invariants costs, for each expression that is looked at.
const STEPS_PER_EXPRESSION: usize = 4;

struct Loop {
    /// A recursive call meets the same expressions with other variables.
    calls: usize,
    /// By the address of the expression, which stays put while the loop runs.
    values: HashMap<usize, Option<Value>>,
}

/// The comprehensions that are under way beside a long list, outermost first.
#[derive(Default)]
pub(super) struct Invariants(Vec<Loop>);

impl Invariants {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Of the outermost loop that does not change the expression, where its value lasts longest.
    fn place(&mut self, expr: &Expr, calls: usize) -> Option<&mut Option<Value>> {
        let own = self.0.iter_mut().rev().take_while(|running| running.calls == calls);
        own.filter_map(|running| running.values.get_mut(&address(expr))).last()
    }
}

impl Interpreter<'_> {
    /// `each`, for the clauses of a comprehension.
    #[inline]
    pub(super) fn each_of<F>(
        &mut self,
        whole: &Expr,
        clauses: &[Clause],
        looping: Looping,
        body: &mut F,
    ) -> Result<Flow>
    where
        F: FnMut(&mut Self) -> Result<Flow>,
    {
        let mut variables = self.variables.iter().skip(self.frame).take(VARIABLES_LOOKED_AT);
        let is_long = variables.any(|variable| variable.items().len() >= LONG_LIST);
        if is_long {
            self.begin_loop(whole, clauses)?;
        }
        let flow = self.each(clauses, looping, body);
        if is_long {
            self.end_loop();
        }
        flow
    }

    #[inline(never)]
    fn begin_loop(&mut self, whole: &Expr, clauses: &[Clause]) -> Result<()> {
        let changing = clauses.iter().flat_map(Clause::slots).copied().collect();
        let mut search = Search { changing, found: HashMap::default(), visited: 0 };
        for part in whole.children() {
            search.visit(part);
        }
        self.meter.tick(search.visited * STEPS_PER_EXPRESSION)?;
        self.invariants.0.push(Loop { calls: self.calls, values: search.found });
        Ok(())
    }

    fn end_loop(&mut self) {
        self.invariants.0.pop();
        if self.invariants.is_empty() {
            self.tallies.clear();
        }
    }

    pub(super) fn recall(&mut self, expr: &Expr) -> Result<Value> {
        match self.invariants.place(expr, self.calls) {
            None => self.evaluate(expr),
            Some(Some(known)) => Ok(known.clone()),
            Some(None) => {
                let value = self.evaluate(expr)?;
                if let Some(place) = self.invariants.place(expr, self.calls) {
                    *place = Some(value.clone());
                }
                Ok(value)
            }
        }
    }
}

struct Search {
    /// The variables of the loop, and those that are bound inside it on the way to the present expression.
    changing: Vec<Slot>,
    found: HashMap<usize, Option<Value>>,
    visited: usize,
}

impl Search {
    /// Returns the place in `changing` of the outermost variable that the expression reads.
    fn visit(&mut self, expr: &Expr) -> Option<usize> {
        self.visited += 1;
        let outer = self.changing.len();
        match &expr.kind {
            ExprKind::Local(slot) => return self.changing.iter().position(|changing| changing == slot),
            ExprKind::Const(_) => return None,
            ExprKind::Let(slot, _) => self.changing.push(*slot),
            ExprKind::Comprehension(_, clauses) => self.changing.extend(clauses.iter().flat_map(Clause::slots)),
            _ => {}
        }
        let read = expr.children().into_iter().filter_map(|child| self.visit(child)).min();
        self.changing.truncate(outer);
        let read = read.filter(|&place| place < outer);
        if read.is_none() {
            self.found.insert(address(expr), None);
        }
        read
    }
}

fn address(expr: &Expr) -> usize {
    std::ptr::from_ref(expr).addr()
}
