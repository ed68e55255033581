//! Random expressions, as automata and as the interpreter read them.

use fastrand::Rng;

use super::{brief, count_seeds, pick, points, subject};
use crate::base::message::TitleText;
use crate::base::{Budget, Integer};
use crate::law::{About, Claim, Scale};
use crate::proof::Theory;
use crate::rules::{Interpreter, Type, Value};
use crate::{Basis, Hypothesis, Solver};

fn random_number(rng: &mut Rng, depth: usize) -> String {
    if depth == 0 {
        return pick(rng, &["a", "a", "b", "b", "0", "1", "2", "3", "7", "(-2)", "30"]).to_owned();
    }
    let (x, y, c) = (random_number(rng, depth - 1), random_number(rng, (depth - 1) / 2), rng.u8(1..5));
    let count = pick(rng, &["popcount", "bit_length", "trailing_zeros", "trailing_ones"]);
    match rng.u8(..17) {
        0..=2 => format!("({x} {} {y})", pick(rng, &["+", "-", "-", "&", "|"])),
        3 => format!("xor({x}, {y})"),
        4..=6 => format!("({x} {} {})", pick(rng, &["*", "/", "%", "<<", ">>", "&"]), c - u8::from(rng.u8(..9) == 0)),
        7 => format!("{}({x}, {y})", pick(rng, &["min", "max"])),
        8 => format!("abs({x})"),
        9 => format!("(if {} then {x} else {y})", random_test(rng, depth - 1)),
        10 => format!("(({count}({x}) + {}) % {c})", rng.i8(-2..3)),
        11 => format!("(2 ** ({count}({x}) + {}))", rng.i8(-1..2)),
        12 => format!("[5, 0, {y}, 5][{x}{}]", pick(rng, &[" % 4", " % 4", " + 0"])),
        13 => format!("{}({x} + i for 0 <= i < {c})", pick(rng, &["sum", "min", "max"])),
        14 => format!("twice({x})"),
        15 => format!("({c} << {count}({x}))"),
        _ => format!("(~{x})"),
    }
}

fn random_test(rng: &mut Rng, depth: usize) -> String {
    let (x, y) = (random_number(rng, depth), random_number(rng, depth / 2));
    let (sign, count) = (pick(rng, &["<", "<=", "==", "!=", ">", ">="]), pick(rng, &["bit_length", "trailing_ones"]));
    match rng.u8(if depth == 0 { ..4 } else { ..10 }) {
        0..=2 => format!("{x} {sign} {y}"),
        3 => format!("{x} in [1, 4, {y}]"),
        4 => format!("({} {} not {})", random_test(rng, depth - 1), pick(rng, &["and", "or"]), random_test(rng, 0)),
        5 => format!("{}({x}) {sign} {}", pick(rng, &["popcount", count]), rng.i8(-1..4)),
        6 => format!("{count}({x}) - 1 {sign} bit_length({y})"),
        7 => format!("{}(3 * j {sign} {x} for {y} - 3 <= j <= a)", pick(rng, &["any", "all"])),
        8 => format!("any(2 ** j {sign} {x} for {} <= j < {count}({y}))", rng.i8(-1..2)),
        _ => format!("0 <= {x} {sign} {y}"),
    }
}

#[test]
fn expressions_mean_to_automata_what_they_mean_to_the_interpreter() {
    let subject = subject("let twice(x) = x + x", "wythoff(a, b)");
    let read = count_seeds(300, |rng| {
        let about = About::BOTH[rng.usize(..2)];
        let depth = rng.usize(1..=2);
        let (text, kind) = match about {
            About::Values => (random_number(rng, depth), Type::Int),
            About::Outcomes => (random_test(rng, depth), Type::Bool),
        };
        let budget = Budget::default();
        let formula = subject.rules.formula(TitleText::Law, &text, &subject.query.axes, &kind, &budget).unwrap();
        let claim = Claim::Formula(formula.clone());
        let Ok((dfa, Scale::Plain)) = Theory::automaton(&claim, about, 2, &subject.rules, &brief()) else {
            return false;
        };
        let mut interpreter = Interpreter::new(&subject.rules, &budget);
        for point in points(2, 13) {
            interpreter.enter(&point.iter().cloned().map(Value::Int).collect::<Vec<_>>(), formula.slots);
            match interpreter.value(&formula.expr) {
                Ok(Value::Bool(holds)) => assert_eq!(dfa.contains(&point), Some(holds), "{text} at {point:?}"),
                Ok(Value::Int(value)) => {
                    for other in (0..40).map(Integer::small).chain([value.abs()]) {
                        let is_in = dfa.contains(&[&point[..], std::slice::from_ref(&other)].concat());
                        assert_eq!(is_in, Some(other == value), "{text} at {point:?} with {other}");
                    }
                }
                _ => {}
            }
        }
        true
    });
    assert!(read > 200, "only {read} were read");
}

/// An error that the interpreter meets must stop a proof, and one that it never reaches must not refute the claim.
#[test]
fn an_error_in_any_or_all_counts_only_where_it_is_reached() {
    let rules = subject("game g(a):\n    g(a - 1)", "g(a)").rules;
    let proved = count_seeds(60, |rng| {
        let items: Vec<String> = (0..rng.usize(2..=4)).map(|_| rng.u8(..4).to_string()).collect();
        let turns =
            format!("for j in [{}] {}", items.join(", "), pick(rng, &["", "", "if a % j < 2", "if a % 5 != j"]));
        let test =
            format!("{}((a + {}) % j {} 0 {turns})", pick(rng, &["any", "all"]), rng.u8(..3), pick(rng, &["==", "!="]));
        let guard = pick(rng, &["false", "a % 2 == 1", "a % 6 != 0", "a < 40"]);
        let claim = format!("if {guard} or {test} then a % 2 == 0 else a % 2 == 0");
        let (budget, query) = (Budget::default(), subject("", "nim(a)").query);
        let formula = rules.formula(TitleText::Law, &claim, &query.axes, &Type::Bool, &budget).unwrap();
        let mut interpreter = Interpreter::new(&rules, &budget);
        let meets_error = (0..200).any(|at| {
            interpreter.enter(&[Value::from(at)], formula.slots);
            interpreter.truth(&formula.expr).is_err()
        });
        let check = Solver::new(rules.clone()).check("g(a)", &Hypothesis::loses(&claim).upto(10));
        assert_eq!(
            check.as_ref().ok().map(|check| (check.holds, check.basis)),
            (!meets_error).then_some((true, Basis::Proved)),
            "{claim}"
        );
        !meets_error && items.iter().any(|item| item == "0")
    });
    assert!(proved >= 3, "only {proved} had an error that is not reached");
}
