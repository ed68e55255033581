//! Halves a loop whose second half only repeats the first with its two parts swapped,
//! as in `g(i) + g(n - i) for 0 < i < n`.

use crate::rules::Affine;
use crate::rules::program::{Clause, Expr, Form, Line, Operator};

pub(crate) fn fold_mirror(line: &mut Line) {
    if let Some(middle) = middle(line)
        && let Some(Clause::Range(_, _, high)) = line.clauses.last_mut()
    {
        *high = middle;
    }
}

fn middle(line: &Line) -> Option<Expr> {
    let (Clause::Range(slot, low, high), Form::Sum(parts)) = (line.clauses.last()?, &line.leaves) else { return None };
    let [Form::Game(first, left, _), Form::Game(second, right, _)] = &parts[..] else { return None };
    let ends = Affine::of(low)?.plus(1, &Affine::of(high)?)?;
    let mirrored = ends.minus(&Affine::variable(*slot))?;
    let swaps = |(a, b): (&Expr, &Expr)| {
        a.constant().is_some_and(|value| Some(value) == b.constant())
            || Affine::of(a).and_then(|a| a.substitute(*slot, &mirrored)).is_some_and(|a| Some(a) == Affine::of(b))
    };
    let span = &high.span;
    (first == second && left.iter().zip(right).all(swaps))
        .then(|| Expr::arithmetic(Operator::Divide, ends.to_expr(span), Expr::number(2, span), span))
}
