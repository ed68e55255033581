//! Rewriting a formula in natural numbers, as long as that makes it easier to read. Nothing trusts the result:
//! whoever states it has it compared with the law first.

use super::reading_effort;
use crate::rules::program::{Comparison, Expr, ExprKind, Index, Operator, Slot};
use crate::rules::{Affine, Function, Value};

pub(crate) fn simplified(expr: &Expr) -> Expr {
    settled(expr.map_children(&mut simplified))
}

/// With the earlier axis on the left of an equation whose sides are alike, as in `a == b`.
pub(crate) fn in_order(expr: &Expr) -> Expr {
    let mut expr = expr.map_children(&mut in_order);
    if let ExprKind::Compare(Comparison::Equal | Comparison::Unequal, pair) = &mut expr.kind
        && reading_effort(&pair[0]) == reading_effort(&pair[1])
        && pair[1].constant().is_none()
        && pair[1].free_slots() < pair[0].free_slots()
    {
        pair.swap(0, 1);
    }
    expr
}

/// `(b - a - 1) ^ (d - c - 1)` for `(a - b) ^ (c - d)`: the same number, without the bits of negative ones.
/// `is_negative` tells of a sum whether it is so throughout the game.
pub(crate) fn without_negative_bits(expr: &Expr, is_negative: &dyn Fn(&Affine) -> bool) -> Expr {
    fn operands<'e>(expr: &'e Expr, all: &mut Vec<&'e Expr>) {
        match &expr.kind {
            ExprKind::Arithmetic(Operator::Xor, pair) => pair.iter().for_each(|side| operands(side, all)),
            _ => all.push(expr),
        }
    }
    let mut terms = Vec::new();
    operands(expr, &mut terms);
    let flipped = |term: &Expr| {
        let sum = Affine::of(term).filter(is_negative)?;
        Some(sum_of(sum.terms.iter().map(|&(slot, factor)| (-factor, Expr::local(slot))), -sum.constant - 1))
    };
    let flips = terms.iter().filter_map(|term| flipped(term)).count();
    if flips == 0 || flips % 2 == 1 {
        return expr.map_children(&mut |child| without_negative_bits(child, is_negative));
    }
    let terms = terms.into_iter().map(|term| flipped(term).unwrap_or_else(|| term.clone()));
    terms.reduce(|all, next| all.with(Operator::Xor, next)).unwrap_or_else(|| expr.clone())
}

/// The same for an expression whose parts are simplified.
fn settled(mut expr: Expr) -> Expr {
    while let Some(plainer) = rewritten(&expr).filter(|other| reading_effort(other) < reading_effort(&expr)) {
        expr = plainer;
    }
    expr
}

/// Whether two expressions are written alike. Those with loops or slices never are.
pub(crate) fn is_same(one: &Expr, other: &Expr) -> bool {
    use ExprKind::*;
    let is_alike = match (&one.kind, &other.kind) {
        (Const(own), Const(theirs)) => own == theirs,
        (Local(own), Local(theirs)) | (Global(own), Global(theirs)) | (Call(own, _), Call(theirs, _)) => own == theirs,
        (Builtin(own, _), Builtin(theirs, _)) => own == theirs,
        (Arithmetic(own, _), Arithmetic(theirs, _)) => own == theirs,
        (Compare(own, _), Compare(theirs, _)) => own == theirs,
        (Index(_, own), Index(_, theirs)) => own.expression().is_some() && theirs.expression().is_some(),
        (Contains(_), Contains(_)) | (Not(_), Not(_)) | (And(_), And(_)) | (Or(_), Or(_)) | (If(_), If(_)) => true,
        _ => false,
    };
    let (own, theirs) = (one.children(), other.children());
    is_alike && own.len() == theirs.len() && own.iter().zip(&theirs).all(|(own, theirs)| is_same(own, theirs))
}

/// Multiples of some terms and a constant. What is added stands first.
pub(crate) fn sum_of(terms: impl IntoIterator<Item = (i64, Expr)>, constant: i64) -> Expr {
    let (added, taken): (Vec<_>, Vec<_>) = terms.into_iter().filter(|term| term.0 != 0).partition(|term| term.0 > 0);
    let times = |(factor, term): (i64, Expr)| Expr::literal(factor.abs()).with(Operator::Multiply, term);
    let (first, last) = match added.into_iter().map(times).reduce(|sum, term| sum.with(Operator::Add, term)) {
        Some(sum) => (sum, constant),
        None => (Expr::literal(constant), 0),
    };
    taken.into_iter().map(times).fold(first, |sum, term| sum.with(Operator::Subtract, term)).by(Operator::Add, last)
}

fn rewritten(expr: &Expr) -> Option<Expr> {
    match &expr.kind {
        ExprKind::Arithmetic(operator, pair) => of_arithmetic(*operator, pair).or_else(|| collected(expr)),
        ExprKind::Compare(comparison, pair) => of_comparison(*comparison, pair),
        ExprKind::Contains(pair) => Some(membership(&pair[0], &pair[1].constant_words()?)),
        ExprKind::Not(inner) if let ExprKind::Compare(comparison, pair) = &inner.kind => {
            Some(pair[0].clone().compared(comparison.negated(), pair[1].clone()))
        }
        ExprKind::If(three) => of_choice(three),
        ExprKind::And(pair) | ExprKind::Or(pair) => {
            let settles = matches!(expr.kind, ExprKind::Or(_));
            let place = pair.iter().position(|side| truth_of(side).is_some())?;
            Some(if truth_of(&pair[place]) == Some(settles) { Expr::truth(settles) } else { pair[1 - place].clone() })
        }
        ExprKind::Index(list, index) => {
            let (items, index) = (list.constant_words()?, index.expression()?);
            if let Some(at) = index.small() {
                return items.get(usize::try_from(at).ok()?).map(|&item| Expr::literal(item));
            }
            let step = items.get(1)? - items[0];
            let is_line = items.iter().zip(0..).all(|(&item, at)| item == items[0] + at * step);
            is_line.then(|| sum_of([(step, index.clone())], items[0]))
        }
        _ => None,
    }
}

fn truth_of(expr: &Expr) -> Option<bool> {
    expr.constant()?.truth().ok()
}

fn of_arithmetic(operator: Operator, [x, y]: &[Expr; 2]) -> Option<Expr> {
    use Operator::*;
    Some(match (x.small(), operator, y.small()) {
        (Some(x), _, Some(y)) => Expr::literal(operator.on_words(x, y)?),
        (_, Remainder, Some(1)) | (_, And, Some(0)) | (_, Min, Some(0)) if is_natural(x) || operator != Min => {
            Expr::literal(0)
        }
        (_, Divide, Some(1)) | (_, Xor | Or | ShiftLeft | ShiftRight, Some(0)) => x.clone(),
        (Some(0), Xor | Or, _) => y.clone(),
        (_, And, Some(mask @ 1..0x1_0000_0000)) if mask & (mask + 1) == 0 => x.clone().by(Remainder, mask + 1),
        (_, ShiftRight, Some(places @ 1..8)) => x.clone().by(Divide, 1i64 << places),
        (_, ShiftLeft, Some(places @ 1..8)) => Expr::literal(1i64 << places).with(Multiply, x.clone()),
        (_, Min | Max | And | Or, _) if is_same(x, y) => x.clone(),
        _ => return None,
    })
}

/// A sum with like terms collected, and with `m * (x / m) + x % m` put together.
fn collected(expr: &Expr) -> Option<Expr> {
    let mut leaves: Vec<Expr> = Vec::new();
    let mut sum = Affine::with_leaves(expr, &mut |leaf| Some(Affine::variable(place_of(leaf, &mut leaves))))?;
    for (quotient, factor) in sum.terms.clone() {
        let ExprKind::Arithmetic(Operator::Divide, pair) = leaves[quotient].kind.clone() else { continue };
        let Some(divisor) = pair[1].small().filter(|&divisor| divisor > 0 && factor % divisor == 0) else { continue };
        let remainder = place_of(&pair[0].clone().by(Operator::Remainder, divisor), &mut leaves);
        if sum.terms.contains(&(remainder, factor / divisor)) {
            let whole = Affine::with_leaves(&pair[0], &mut |leaf| Some(Affine::variable(place_of(leaf, &mut leaves))))?;
            sum.terms.retain(|term| term.0 != quotient && term.0 != remainder);
            sum = sum.plus(factor / divisor, &whole)?;
        }
    }
    Some(sum_of(sum.terms.iter().map(|&(leaf, factor)| (factor, leaves[leaf].clone())), sum.constant))
}

fn place_of(leaf: &Expr, leaves: &mut Vec<Expr>) -> Slot {
    leaves.iter().position(|known| is_same(known, leaf)).unwrap_or_else(|| {
        leaves.push(leaf.clone());
        leaves.len() - 1
    })
}

fn is_natural(expr: &Expr) -> bool {
    use Function::*;
    match &expr.kind {
        ExprKind::Const(value) => !value.has_negative(),
        ExprKind::Local(_) => true,
        ExprKind::Builtin(Abs | Isqrt | Popcount | BitLength | TrailingZeros | TrailingOnes | Len, _) => true,
        ExprKind::Arithmetic(Operator::Remainder, pair) => is_natural(&pair[1]),
        ExprKind::Arithmetic(operator, pair) => *operator != Operator::Subtract && pair.iter().all(is_natural),
        _ => false,
    }
}

fn of_comparison(comparison: Comparison, [x, y]: &[Expr; 2]) -> Option<Expr> {
    use {Comparison::*, Operator::*};
    let number = y.small()?;
    let holds_of = |own: i64| comparison.holds(own.cmp(&number));
    let compared = |side: &Expr| settled(side.clone().compared(comparison, y.clone()));
    match &x.kind {
        ExprKind::Const(value) => return Some(Expr::truth(holds_of(value.small()?))),
        ExprKind::If(three) => {
            return Some(settled(three[0].clone().choosing(compared(&three[1]), compared(&three[2]))));
        }
        ExprKind::Index(list, index) if let Index::FromStart(index) = &**index => {
            let places = (0..).zip(list.constant_words()?).filter(|&(_, item)| holds_of(item));
            return Some(membership(index, &places.map(|(at, _)| at).collect::<Vec<_>>()));
        }
        _ => {}
    }
    // Of a natural number, these all ask whether it is 0.
    let asks_for_zero = match (comparison, number) {
        (Equal, 0) => true,
        (Unequal, 0) => false,
        (Less, 1) | (AtMost, 0) if is_natural(x) => true,
        (AtLeast, 1) | (Greater, 0) if is_natural(x) => false,
        _ => return None,
    };
    let or_not = |own: Comparison| if asks_for_zero { own } else { own.negated() };
    let parity = |of: &Expr, at_zero: bool| of.clone().by(Remainder, 2).equals(u32::from(at_zero == asks_for_zero));
    Some(match &x.kind {
        ExprKind::Builtin(Function::TrailingOnes, inner) => parity(&inner[0], false),
        ExprKind::Builtin(Function::TrailingZeros, inner) => parity(&inner[0], true),
        ExprKind::Builtin(Function::Abs | Function::Isqrt | Function::Popcount | Function::BitLength, inner) => {
            inner[0].clone().compared(or_not(Equal), Expr::literal(0))
        }
        ExprKind::Arithmetic(Xor, pair) if matches!(pair[0].kind, ExprKind::Arithmetic(Xor, _)) => return None,
        ExprKind::Arithmetic(Xor | Subtract, pair) => pair[0].clone().compared(or_not(Equal), pair[1].clone()),
        ExprKind::Arithmetic(Add | Or, pair) if asks_for_zero && pair.iter().all(is_natural) => {
            settled(pair[0].clone().equals(0)).and(settled(pair[1].clone().equals(0)))
        }
        ExprKind::Arithmetic(Divide, pair) if pair.iter().all(is_natural) => {
            pair[0].clone().compared(or_not(Less), pair[1].clone())
        }
        ExprKind::Arithmetic(Multiply, pair) if pair[0].small().is_some_and(|factor| factor != 0) => {
            settled(pair[1].clone().compared(or_not(Equal), Expr::literal(0)))
        }
        _ => return None,
    })
}

/// That a number is one of some ascending ones.
fn membership(number: &Expr, items: &[i64]) -> Expr {
    let modulus = match &number.kind {
        ExprKind::Arithmetic(Operator::Remainder, pair) => pair[1].small().filter(|&modulus| modulus > 0),
        _ => None,
    };
    let compared = |comparison, bound: i64| number.clone().compared(comparison, Expr::literal(bound));
    let is_run = items.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
    let is_within = |modulus: i64| items.is_sorted_by(|a, b| a < b) && items.iter().all(|at| (0..modulus).contains(at));
    match (items, modulus.filter(|&modulus| is_within(modulus))) {
        ([], _) => Expr::truth(false),
        (&[only], _) => number.clone().equals(only),
        (_, Some(modulus)) if items.len() as i64 == modulus => Expr::truth(true),
        (&[0, .., last], _) if is_run && is_natural(number) => compared(Comparison::Less, last + 1),
        (&[first, .., last], Some(modulus)) if is_run && last + 1 == modulus && first > 1 => {
            compared(Comparison::AtLeast, first)
        }
        (_, Some(modulus)) if items.len() as i64 + 1 == modulus => {
            compared(Comparison::Unequal, (0..modulus).find(|at| !items.contains(at)).unwrap_or(0))
        }
        _ => number.clone().among(items.iter().copied()),
    }
}

fn of_choice([test, yes, no]: &[Expr; 3]) -> Option<Expr> {
    if let Some(holds) = truth_of(test) {
        return Some(if holds { yes } else { no }.clone());
    }
    if is_same(yes, no) {
        return Some(yes.clone());
    }
    let ExprKind::Compare(comparison, pair) = &test.kind else { return None };
    let opposite = || pair[0].clone().compared(comparison.negated(), pair[1].clone());
    match (yes.constant(), no.constant(), comparison) {
        (Some(Value::Bool(false)), ..) => Some(opposite().and(no.clone())),
        (_, Some(Value::Bool(true)), _) => Some(opposite().or(yes.clone())),
        (.., Comparison::Less | Comparison::AtMost) if is_same(&pair[0], yes) && is_same(&pair[1], no) => {
            Some(yes.clone().with(Operator::Min, no.clone()))
        }
        _ => None,
    }
}
