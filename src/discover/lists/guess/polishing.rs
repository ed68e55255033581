//! The cheapest guess is not always the one that a person would write. These rewritings keep its meaning.

use std::sync::Arc;

use super::syntax::{
    Condition, Fold, Guess, ItemMap, ItemTest, Operand, Operation, Pick, Relation, Reshaping, Term, Test, View,
};

/// A test is written twice, as in `if a then b else not b`, only if it has at most so many parts.
const LONGEST_REPEATED: usize = 4;

impl Guess {
    pub fn polished(&self) -> Guess {
        match self {
            Guess::Value(term) => Guess::Value(polished_term(term)),
            Guess::IsLost(_) => self.clone(),
            Guess::LostIf(condition) => as_cases(condition.polished()),
            Guess::Cases(guard, then, rest) => {
                let (guard, then, rest) = (guard.polished(), then.polished(), rest.polished());
                as_parity(&guard, &then, &rest).unwrap_or_else(|| Guess::Cases(guard, Arc::new(then), Arc::new(rest)))
            }
        }
    }

    pub fn number(&self) -> Option<i64> {
        if let Guess::Value(term) = self
            && let Term::Number(number) = **term
        {
            Some(number)
        } else {
            None
        }
    }
}

/// `if t % 2 == 0 then 0 else 1` is `t % 2`.
fn as_parity(guard: &Condition, then: &Guess, rest: &Guess) -> Option<Guess> {
    let (term, residue) = guard.parity()?;
    let parity = combined(Operation::Modulo, term.clone(), number(2));
    match (then.number()?, rest.number()?) {
        (then @ (0 | 1), rest) if rest == 1 - then && then == residue => Some(Guess::Value(parity)),
        (then @ (0 | 1), rest) if rest == 1 - then => Some(Guess::Value(combined(Operation::Minus, number(1), parity))),
        _ => None,
    }
}

/// Two tests that must agree read better as an exception and a rule.
fn as_cases(condition: Condition) -> Guess {
    let Test::Agree(one, other) = &*condition.test else { return Guess::LostIf(condition) };
    let other = if condition.is_negated { other.negated() } else { other.clone() };
    let (guard, rule) = if other.is_like_a_guard() && !one.is_like_a_guard() { (&other, one) } else { (one, &other) };
    if rule.test.parts() > LONGEST_REPEATED {
        return Guess::LostIf(condition);
    }
    let (guard, rule) =
        if guard.is_negated { (guard.negated(), rule.negated()) } else { (guard.clone(), rule.clone()) };
    Guess::Cases(guard, Arc::new(Guess::LostIf(rule.clone())), Arc::new(Guess::LostIf(rule.negated())))
}

impl Condition {
    /// A parity or an xor is what a law turns on, and the other tests tell its exceptions.
    fn is_like_a_guard(&self) -> bool {
        matches!(&*self.test, Test::Compare(left, ..) if !matches!(**left, Term::Fold(_, Fold::Pick(Pick::Xor))))
    }

    fn polished(&self) -> Condition {
        let with = |test: Test| Condition { test: Arc::new(test), is_negated: self.is_negated };
        let none = |view: &Arc<View>, test| {
            with(Test::Compare(Arc::new(Term::Fold(view.clone(), Fold::Count(test))), Relation::Equal, number(0)))
        };
        match &*self.test {
            Test::Residue { term, modulus, residue } => match &**term {
                Term::Fold(view, Fold::Pick(Pick::Gcd)) if *residue == 0 => {
                    none(view, ItemTest::NoMultiple(Operand::Number(*modulus)))
                }
                _ => with(Test::Residue { term: polished_term(term), modulus: *modulus, residue: *residue }),
            },
            Test::Compare(left, relation, right) => match (&**left, relation, &**right) {
                (Term::Fold(view, Fold::Pick(Pick::Greatest)), Relation::AtMost, &Term::Number(bound)) => {
                    none(view, ItemTest::Above(Operand::Number(bound)))
                }
                (Term::Fold(view, Fold::Pick(Pick::Least)), Relation::AtMost, &Term::Number(bound)) => {
                    none(view, ItemTest::AtMost(Operand::Number(bound))).negated()
                }
                (
                    Term::Fold(view, Fold::FirstPlace(ItemTest::Is(Operand::Own(pick)))),
                    Relation::Equal,
                    Term::Number(0),
                ) => with(Test::Compare(picked(view, Pick::First), Relation::Equal, picked(view, *pick))),
                _ => with(Test::Compare(polished_term(left), *relation, polished_term(right))),
            },
            Test::Agree(one, other) => {
                let (one, other) = (one.polished(), other.polished());
                match (one.parity(), other.parity()) {
                    (Some((a, of_a)), Some((b, of_b))) => {
                        let term = combined(Operation::Plus, a.clone(), b.clone());
                        with(Test::Residue { term, modulus: 2, residue: of_a ^ of_b })
                    }
                    _ => with(Test::Agree(one, other)),
                }
            }
            Test::SameLists(..) => self.clone(),
        }
    }
}

fn polished_term(term: &Arc<Term>) -> Arc<Term> {
    use Operation::{Minus, Over, Plus};
    match &**term {
        // These keep the order of the items, so they need only be applied to the one that is picked.
        Term::Fold(view, Fold::Pick(pick @ (Pick::Least | Pick::Greatest | Pick::First | Pick::Last)))
            if let View::Of(source, Reshaping::Map(ItemMap::With(operation @ (Plus | Minus | Over), operand))) =
                &**view =>
        {
            let operand = match *operand {
                Operand::Number(own) => number(own),
                Operand::Letter(letter) => Arc::new(Term::Letter(letter)),
                Operand::Parameter { axis, plus: 0 } => Arc::new(Term::Parameter(axis)),
                Operand::Parameter { .. } => return term.clone(),
                Operand::Own(own) => picked(source, own),
            };
            combined(*operation, polished_term(&picked(source, *pick)), operand)
        }
        Term::Apply(function, inner) => Arc::new(Term::Apply(*function, polished_term(inner))),
        Term::Combine(operation, left, right) => combined(*operation, polished_term(left), polished_term(right)),
        _ => term.clone(),
    }
}

fn number(number: i64) -> Arc<Term> {
    Arc::new(Term::Number(number))
}

fn picked(view: &Arc<View>, pick: Pick) -> Arc<Term> {
    Arc::new(Term::Fold(view.clone(), Fold::Pick(pick)))
}

fn combined(operation: Operation, left: Arc<Term>, right: Arc<Term>) -> Arc<Term> {
    Arc::new(Term::Combine(operation, left, right))
}

impl Test {
    fn parts(&self) -> usize {
        match self {
            Test::Compare(left, _, right) => left.parts() + right.parts(),
            Test::Residue { term, .. } => 1 + term.parts(),
            Test::SameLists(left, right) => left.parts() + right.parts(),
            Test::Agree(one, other) => one.test.parts() + other.test.parts(),
        }
    }
}

impl Term {
    fn parts(&self) -> usize {
        match self {
            Term::Number(_) | Term::Letter(_) | Term::Parameter(_) => 1,
            Term::Fold(view, _) => 1 + view.parts(),
            Term::Apply(_, inner) => 1 + inner.parts(),
            Term::Combine(_, left, right) => left.parts() + right.parts(),
        }
    }
}

impl View {
    fn parts(&self) -> usize {
        match self {
            View::Axis(_) | View::Tree(..) => 1,
            View::Of(source, _) => 1 + source.parts(),
            View::Zipped(left, right, _) | View::Joined(left, right) => 1 + left.parts() + right.parts(),
        }
    }
}
