//! Laws of lists, strings and trees, and the answers that come from them.

use fastrand::Rng;
use sprague::{Basis, Domain, ErrorKind, Hypothesis, Laws, Position, Winner};

use crate::common::{game, patient_solver};

fn on_heaps(clauses: &str) -> String {
    game("g(h: list)", &[format!("g(replace_at(h, i, h[i] - k)) for 0 <= i < len(h) {clauses}")])
}

fn nim() -> String {
    on_heaps("for 1 <= k <= h[i]")
}

fn laws(rule: &str, position: impl Into<Position>) -> Laws {
    patient_solver(rule).law(position).unwrap()
}

#[track_caller]
fn assert_formula(law: &Option<sprague::Law>, formula: &str) {
    let law = law.as_ref().unwrap_or_else(|| panic!("no law, where `{formula}` holds"));
    assert_eq!(law.formula.as_deref(), Some(formula));
}

#[test]
fn misere_nim_is_a_rule_and_its_exception() {
    let laws = laws(&nim(), Position::from("g(h)").misere());
    assert_formula(&laws.outcomes, "if all(x <= 1 for x in h) then xor(h) != 0 else xor(h) == 0");
}

#[test]
fn a_summand_may_read_a_parameter_and_its_place() {
    let moved = "g(replace_at(replace_at(h, i, h[i] - t), i - k, h[i - k] + t), k)";
    let rule = game("g(h: list, k) where k >= 1", &[format!("{moved} for k <= i < len(h) for 1 <= t <= h[i]")]);
    assert_formula(&laws(&rule, "g(h, k)").values, "xor(h[i] for 0 <= i < len(h) if i / k % 2 == 1)");
}

#[test]
fn a_string_gets_its_alphabet_and_a_law_in_letters() {
    let rule = game("g(s: list)", &["g(s[:i] ++ s[i + 2:]) for 0 <= i < len(s) if s[i:i + 2] in [\"ab\", \"ba\"]"]);
    let values = laws(&rule, "g(s)").values;
    assert_formula(&values, "min(count(s, 'a'), count(s, 'b')) % 2");
    assert_eq!(values.unwrap().domain.unwrap(), "all(c in \"ab\" for c in s)");
}

#[test]
fn a_law_of_trees_may_speak_of_the_subtrees() {
    let rule = "let cuts(t: list) = ([remove_at(t, i) for 0 <= i < len(t)]
        ++ [replace_at(t, i, c) for 0 <= i < len(t) for c in cuts(t[i])])
game g(t: list):
    g(c) for c in cuts(t)";
    let values = laws(rule, "g(t)").values.unwrap();
    assert_eq!(values.definitions.unwrap(), "let value(t: list) = xor(value(c) + 1 for c in t)");
}

#[test]
fn positions_that_are_won_at_once_are_part_of_the_outcomes() {
    let rule = game("g(h: list)", &["win if xor(h) == 0", "g(remove_at(h, i)) for 0 <= i < len(h)"]);
    let formula = laws(&rule, "g(h)").outcomes.unwrap().formula.unwrap();
    assert!(formula.contains("xor(h) != 0") && formula.contains("len(h) % 2 == 1"), "{formula}");
}

#[test]
fn a_rule_that_changes_past_all_examples_gets_no_law_of_nim() {
    for change in ["h[i] != 1000000 or k != 7", "len(h) < 70 or k == 1"] {
        let found = laws(&on_heaps(&format!("for 1 <= k <= h[i] if {change}")), "g(h)");
        assert_ne!(found.values.and_then(|law| law.formula).as_deref(), Some("xor(h)"), "{change}");
    }
}

#[test]
fn a_false_claim_gets_a_small_counterexample() {
    let check = patient_solver(&nim()).check("g(h)", &Hypothesis::loses("sum(h) % 2 == 0")).unwrap();
    assert_eq!((check.failure.unwrap().position.as_str(), check.basis), ("g([2])", Basis::Computed));
    let positive = Domain::new("g(h)").range("h", 0, 1);
    let check = patient_solver(&nim()).check_on(&positive, &Hypothesis::loses("sum(h) % 2 == 0")).unwrap();
    assert_eq!((check.failure.is_none(), check.basis), (true, Basis::Proved));
}

#[test]
fn a_long_list_gets_its_winner_and_a_winning_move_from_the_law() {
    let mut rng = Rng::with_seed(1);
    let heaps: Vec<u64> = (0..1000).map(|_| rng.u64(1..=1_000_000_000)).collect();
    let mut solver = patient_solver(&nim());
    let answer = solver.solve(format!("g({heaps:?})").as_str()).unwrap();
    let total = heaps.iter().fold(0, |total, heap| total ^ heap);
    assert_eq!(answer.value.unwrap().heap().to_u64(), Some(total));
    assert!(answer.basis == Basis::Proved && answer.reasons[0].contains("xor(h)"), "{:?}", answer.reasons);
    assert_eq!(solver.verdict(answer.winning_moves.listed[0].to.as_str()).unwrap().winner, Winner::Second);
}

#[test]
fn no_conjecture_answers_when_proofs_are_asked_for() {
    let rule = game("g(s: list)", &["g(s[:i] ++ s[i + 2:]) for 0 <= i < len(s) - 1 if s[i] != s[i + 1]"]);
    let (mut solver, bits) = (patient_solver(&rule).with_proofs_only(true), Domain::new("g(s)").range("s", 0, 1));
    let claim = Hypothesis::value("min(count(s, 0), count(s, 1)) % 2");
    assert_eq!(solver.check_on(&bits, &claim).unwrap_err().kind(), ErrorKind::Limit);
}
