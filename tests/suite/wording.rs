//! How laws on integers are stated, which positions they speak of, and what is shown where there is none.

use sprague::{Basis, Budget, Domain, Hypothesis, Law, Laws, Source, Verification, Winner};

use crate::common::certificate::holds;
use crate::common::{for_seeds, game, patient_solver};
use crate::laws::HALF;

const COINS: &str = "game g(a, b, c, d):
    g(x, b, c, d) for 0 <= x < a
    g(a, x, c, d) for a <= x < b
    g(a, b, x, d) for b <= x < c
    g(a, b, c, x) for c <= x < d";

fn laws(rules: &str, domain: impl Into<Domain>) -> Laws {
    patient_solver(rules).law_on(&domain.into()).unwrap()
}

#[track_caller]
fn assert_proved(law: Option<Law>, formula: &str) -> Law {
    let law = law.expect(formula);
    assert_eq!((law.formula.as_deref(), law.basis), (Some(formula), Basis::Proved));
    assert!(law.statement.contains(formula) && law.also.is_none(), "{law:?}");
    law
}

#[test]
fn a_period_is_a_table_or_a_remainder_and_no_trick_of_bits() {
    let found = laws("", "subtraction(n, [2, 3])");
    assert_proved(found.values, "[0, 0, 1, 1, 2][n % 5]");
    assert_proved(found.outcomes, "n % 5 < 2");
    let found = laws(&game("g(n)", &["g(n - k) for 1 <= k <= n if k % 2 == 1"]), "g");
    assert_eq!(assert_proved(found.outcomes, "n % 2 == 0").words.unwrap(), "lost exactly when n is even");
    assert_proved(laws(&game("g(n)", &["g(k) for 0 <= k < n"]), "g").values, "n");
}

#[test]
fn an_automaton_is_stated_as_the_formula_that_it_equals() {
    let dragon = game("g(a, b)", &["g(x, b) for 0 <= x < a", "g(a, x) for 0 <= x < b", "g(a - 1, b - 1)"]);
    assert_proved(laws(&dragon, "g").values, "(a + b) % 3 + 3 * (a / 3 ^ b / 3)");
    let bean = game("g(n)", &["g(i) + g(j) for 0 <= i < n for 0 <= j <= i"]);
    let values = laws(&bean, Domain::new("g(n)").range_from("n", 1)).values;
    assert!(assert_proved(values, "2 * n - popcount(n - 1) % 2 - 1").words.unwrap().contains("an odd count of"));
    let outcomes = laws("", Domain::new("fibonacci(n, m)").range_from("n", 1)).outcomes;
    assert_proved(outcomes, "m < min(zeckendorf(n))");
}

#[test]
fn an_xor_is_neither_split_nor_taken_of_negative_numbers() {
    assert_proved(laws("", "nim(a, b, c)").outcomes, "(a ^ b ^ c) == 0");
    let strip = COINS.replace("d):", "d) where a < b < c < d:");
    assert_proved(laws(&strip, "g").values, "(b - a - 1) ^ (d - c - 1)");
}

/// Each is true at every small number, or differs from the truth only in one case of the translation.
#[test]
fn automata_read_fibonacci_numbers_and_roots_as_the_interpreter_does() {
    let mut solver = patient_solver("");
    let mut verdict = |position: &str, claim: &str| {
        let check = solver.check(position, &Hypothesis::loses(claim)).unwrap();
        (check.holds, check.basis)
    };
    let wythoff = "min(a, b) == (abs(a - b) + isqrt(5 * (b - a) ** 2)) / 2";
    assert_eq!(verdict("wythoff(a, b)", wythoff), (true, Basis::Proved));
    assert!(!verdict("wythoff(a, b)", &format!("{wythoff} and a != 832040")).0);
    assert_eq!(verdict("fibonacci(n, m)", "n == 0 or m < min(zeckendorf(n))"), (true, Basis::Proved));
    assert!(!verdict("fibonacci(n, m)", "n == 0 or m < min(zeckendorf(n)) or is_fibonacci(n) and m > 1e9").0);
}

#[test]
fn the_formula_of_a_random_periodic_game_gives_its_values() {
    for_seeds(12, |rng| {
        let amounts: Vec<u32> = (0..3).map(|_| rng.u32(1..14)).collect();
        let (position, mut solver) = (format!("subtraction(n, {amounts:?})"), patient_solver(""));
        let found = solver.law(&*position).unwrap();
        let (values, outcomes) = (found.values.unwrap().formula.unwrap(), found.outcomes.unwrap().formula.unwrap());
        for heap in (0..60).chain([1_000_000_007]) {
            let at = |formula: &str| solver.number(&format!("sum({formula} for n in [{heap}])")).unwrap();
            let said = (at(&format!("({values})")), at(&format!("(if {outcomes} then 1 else 0)")) == 1.into());
            let value = solver.verdict(&*position.replacen("(n", &format!("({heap}"), 1)).unwrap().value.unwrap();
            assert_eq!(said, (value.heap().clone(), value.heap().is_zero()), "{position} at {heap}");
        }
    });
}

#[test]
fn a_recursion_comes_with_its_definitions() {
    let rules = game("g(n)", &["g(n - k) for 1 <= k <= n / 3"]);
    let law = laws(&rules, "g").outcomes.unwrap();
    let mut solver = patient_solver(&format!("{rules}\n{}", law.definitions.unwrap()));
    assert!(solver.check("g(n)", &Hypothesis::loses(&law.formula.unwrap()).upto(300)).unwrap().holds);
}

#[test]
fn a_law_of_a_natural_part_says_which() {
    let law = laws(COINS, "g").values.unwrap();
    assert_eq!((law.formula.as_deref(), law.domain.as_deref()), (Some("(b - a) ^ (d - c)"), Some("a <= b <= c <= d")));
    let law = laws(&game("g(n, k)", &["g(n - j, k) for 1 <= j <= 2 * k / k"]), "g").values.unwrap();
    assert_eq!((law.formula.as_deref(), law.domain.as_deref()), (Some("n % 3"), Some("k >= 1")));
}

#[test]
fn solve_uses_the_law_of_the_part_that_the_position_lies_in() {
    let answer = patient_solver(COINS).solve("g(1e12, 1e12 + 7, 1e15, 1e15 + 7)").unwrap();
    assert_eq!((answer.winner, answer.basis), (Winner::Second, Basis::Conjectured));
    assert!(answer.reasons[0].contains("where a <= b <= c <= d"), "{answer:?}");
}

#[test]
fn a_parameter_that_starts_at_1_is_not_taken_for_that_constant() {
    let rules = game("g(n, m)", &["g(n - k, m) for 1 <= k <= m"]);
    let law = laws(&rules, Domain::new("g(n, m)").range_from("m", 1)).values.unwrap();
    assert_eq!(law.formula.as_deref(), Some("n % (m + 1)"));
    let law = laws(&rules, Domain::new("g(5, m)").range_from("m", 1)).outcomes.unwrap();
    assert_eq!(law.formula.as_deref(), Some("m == 4"));
}

#[test]
fn a_certificate_holds_whatever_the_axes_are_called() {
    let certificate = laws(HALF, "g(stones)").certificate().unwrap();
    let verification = Verification::of(&Source::new("certificate", certificate), &Budget::default()).unwrap();
    assert!(verification.holds && verification.proved[0].contains("stones"), "{verification:?}");
}

#[test]
fn a_certificate_holds_where_the_position_renames_or_swaps_the_arguments() {
    let rule = game("g(a, b)", &["g(a - 1, b)", "g(a, b - 2)"]);
    for position in ["g(b, a)", "g(x, y)"] {
        assert!(holds(&serde_json::from_str(&laws(&rule, position).certificate().unwrap()).unwrap()), "{position}");
    }
}

#[test]
fn an_opening_is_answered_by_the_laws_of_its_options() {
    let rules = "game t(n):\n    t(n - 1)\ngame open(n):\n    t(n + 1) if len(digits(n)) > 10";
    let answer = patient_solver(rules).verdict("open(1e12 + 1)").unwrap();
    assert_eq!((answer.value, answer.basis), (Some(1.into()), Basis::Proved));
}

#[test]
fn a_domain_that_lies_mostly_beyond_the_table_gets_no_law_from_its_start() {
    let squares = game("g(n)", &["g(n - k * k) for 1 <= k <= isqrt(n)"]);
    assert!(laws(&squares, Domain::new("g(n)").such_that("n < 3 or n > 1e7")).values.is_none());
}

#[test]
fn a_missing_law_leaves_a_glimpse_and_what_was_tried() {
    let found = laws("", "wythoff(a, b)");
    let [glimpse] = &found.glimpse[..] else { panic!("{found:?}") };
    let row: Vec<&str> = glimpse.lines[2].split_whitespace().collect();
    assert_eq!((&*glimpse.about, &row[..9]), ("values", &["b", "=", "1:", "1", "2", "0", "4", "5", "3"][..]));
    assert!(found.tried.iter().any(|method| method.contains("automata")));
    let found = laws("", "nim(a, b)");
    assert!(found.glimpse.is_empty() && found.tried.is_empty());
}
