//! A formula and the definitions that it uses, rewritten for export.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::children::with_results_of_children;
use super::glue::Foreign;
use super::hoisting::{Hoisted, Hoisting};
use crate::law::Language;
use crate::rules::program::{Expr, ExprKind, Operator, Slot};
use crate::rules::{Function, Rules};

/// The formula itself. The other routines have the numbers of their definitions.
pub(super) const MAIN: usize = usize::MAX;
/// `times_root` takes as many steps for a bit as the root of its factor.
const LARGEST_ROOT_FACTOR: i64 = 1 << 24;

pub(super) struct Routine {
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Expr,
    pub hoisted: HashMap<Slot, Hoisted>,
}

pub(super) struct Program {
    pub routines: BTreeMap<usize, Routine>,
    pub foreign: BTreeMap<usize, Foreign>,
    recursive: BTreeSet<usize>,
}

impl Routine {
    fn new(name: &str, parameters: Vec<String>, body: &Expr, language: Language) -> Routine {
        let next_slot = body.slots_needed().max(parameters.len());
        let mut hoisting = Hoisting { next_slot, hoisted: HashMap::default() };
        let body = hoisting.rewritten(&if language == Language::Python { body.clone() } else { without_squares(body) });
        Routine { name: name.to_owned(), parameters, body, hoisted: hoisting.hoisted }
    }
}

impl Program {
    pub fn new(rules: &Rules, formula: &Expr, axes: Vec<String>, foreign: &[Foreign], language: Language) -> Program {
        let (definitions, reached) = (rules.definitions(), reached_from(formula, rules));
        let is_recursive = |index: &usize| reached_from(&definitions[*index].body, rules).contains(index);
        let routines = BTreeMap::from([(MAIN, Routine::new("", axes, formula, language))]);
        let foreign = (definitions.len()..).zip(foreign.iter().cloned()).collect();
        let mut program =
            Program { routines, foreign, recursive: reached.iter().copied().filter(is_recursive).collect() };
        for index in reached {
            let (body, parameters) = (&definitions[index].body, &definitions[index].parameters);
            let is_repeated = program.is_recursive(index) && program.branches(body, 1) > 1;
            let shared = is_repeated.then(|| with_results_of_children(body, index, parameters.len())).flatten();
            let names = parameters.iter().map(|parameter| parameter.name.clone()).collect();
            let routine = Routine::new(rules.definition_name(index), names, shared.as_ref().unwrap_or(body), language);
            program.routines.insert(index, routine);
        }
        program
    }

    pub fn is_recursive(&self, routine: usize) -> bool {
        self.recursive.contains(&routine)
    }

    /// How many calls of recursive routines one evaluation may make, if a loop goes round `turns` times.
    pub fn branches(&self, expr: &Expr, turns: usize) -> usize {
        let inner: Vec<usize> = expr.children().into_iter().map(|child| self.branches(child, turns)).collect();
        let all = inner.iter().copied().fold(0, usize::saturating_add);
        match expr.kind {
            ExprKind::If(_) => all - inner[1].min(inner[2]),
            ExprKind::Comprehension(..) => all.saturating_mul(turns),
            ExprKind::Call(routine, _) | ExprKind::Global(routine) => {
                all.saturating_add(self.is_recursive(routine).into())
            }
            _ => all,
        }
    }
}

fn reached_from(root: &Expr, rules: &Rules) -> BTreeSet<usize> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![root]);
    while let Some(expr) = pending.pop() {
        if let ExprKind::Global(index) | ExprKind::Call(index, _) = expr.kind
            && index < rules.definitions().len()
            && found.insert(index)
        {
            pending.push(&rules.definitions()[index].body);
        }
        pending.extend(expr.children());
    }
    found
}

/// `isqrt(c * x * x)` passes 128 bits long before its value does. It becomes `isqrt` with the two arguments x and c.
fn without_squares(expr: &Expr) -> Expr {
    if let ExprKind::Builtin(Function::Isqrt, radicand) = &expr.kind {
        let (constants, others): (Vec<_>, Vec<_>) =
            factors(&radicand[0]).into_iter().partition(|x| x.small().is_some());
        if let ([constant], [x, y]) = (&constants[..], &others[..])
            && constant.small().is_some_and(|factor| (1..=LARGEST_ROOT_FACTOR).contains(&factor))
            && is_same(x, y)
        {
            return Expr::new(
                ExprKind::Builtin(Function::Isqrt, vec![without_squares(x), (*constant).clone()]),
                &expr.span,
            );
        }
    }
    expr.map_children(&mut without_squares)
}

fn factors(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Arithmetic(Operator::Multiply, pair) => pair.iter().flat_map(factors).collect(),
        ExprKind::Arithmetic(Operator::Power, pair) if pair[1].small() == Some(2) => vec![&pair[0]; 2],
        _ => vec![expr],
    }
}

/// It may miss that two expressions are the same.
fn is_same(x: &Expr, y: &Expr) -> bool {
    use crate::rules::program::Index::FromEnd;
    let is_alike = match (&x.kind, &y.kind) {
        _ if std::ptr::eq(x, y) => return true,
        (ExprKind::Const(x), ExprKind::Const(y)) => x == y,
        (ExprKind::Local(x), ExprKind::Local(y)) | (ExprKind::Call(x, _), ExprKind::Call(y, _)) => x == y,
        (ExprKind::Arithmetic(x, _), ExprKind::Arithmetic(y, _)) => x == y,
        (ExprKind::Builtin(x, _), ExprKind::Builtin(y, _)) => x == y,
        (ExprKind::Index(_, x), ExprKind::Index(_, y)) => !matches!((&**x, &**y), (FromEnd(x), FromEnd(y)) if x != y),
        _ => false,
    };
    let (own, theirs) = (x.children(), y.children());
    is_alike && own.len() == theirs.len() && own.into_iter().zip(theirs).all(|(x, y)| is_same(x, y))
}
