//! Proofs for lists of any length.

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::{Value, json};
use sprague::{Basis, Domain, Hypothesis, Position};

use crate::common::certificate::{forged, holds};
use crate::common::{for_seeds, game, patient_solver, pick};

const TAKE_ANY: &str = "g(replace_at(h, i, h[i] - k)) for 0 <= i < len(h) for 1 <= k <= h[i]";
const STAIRS: &str =
    "g(replace_at(replace_at(h, i, h[i] - k), i - 1, h[i - 1] + k)) for 1 <= i < len(h) for 1 <= k <= h[i]";

fn on_list(lines: &[&str]) -> String {
    game("g(h: list)", lines)
}

fn by_folds(rule: &str, formula: &str) -> Value {
    forged(rule, "g(h)", json!({"method": "folds", "law": {"formula": formula}}))
}

fn basis(rule: &str, domain: impl Into<Domain>, claim: Hypothesis) -> Basis {
    let check = patient_solver(rule).check_on(&domain.into(), &claim.upto(3)).unwrap();
    assert!(check.holds, "{rule}{check:?}");
    check.basis
}

#[test]
fn a_list_that_is_the_sum_of_its_items_has_the_xor_of_their_laws() {
    let capped =
        game("g(h: list, m) where m >= 1", &["g(replace_at(h, i, h[i] - k), m) for 0 <= i < len(h) for 1 <= k <= m"]);
    assert_eq!(basis(&capped, "g(h, m)", Hypothesis::value("xor(x % (m + 1) for x in h)")), Basis::Proved);
    let with_constant =
        format!("{capped}let f(n) = n\ngame a(h: list) = g(h, sum(f(i) * j for 1 <= i <= 2 for 1 <= j <= 1))");
    assert_eq!(basis(&with_constant, "a(h)", Hypothesis::value("xor(x % 4 for x in h)")), Basis::Proved);
}

#[test]
fn laws_of_folds_are_proved() {
    assert!(holds(&by_folds(&on_list(&[TAKE_ANY]), "xor(h)")));
    assert!(holds(&by_folds(&on_list(&[STAIRS]), "xor(h[1::2])")));
    let misere = Hypothesis::loses("if all(x <= 1 for x in h) then xor(h) == 1 else xor(h) == 0");
    assert_eq!(basis(&on_list(&[TAKE_ANY]), Position::from("g(h)").misere(), misere), Basis::Proved);
}

/// A line of a rule, and the same moves in Rust.
type Line = (String, Box<dyn Fn(&[u32]) -> Vec<Vec<u32>>>);

fn random_line(rng: &mut Rng) -> Line {
    let (most, reach, is_sorted) = (pick(rng, &[1, 1, 2, 99]), rng.usize(..=2), rng.u8(..5) == 0);
    let amounts = if most == 99 { "h[i]".to_owned() } else { most.to_string() };
    let (leaves, places) = match reach {
        0 => ("replace_at(h, i, h[i] - k)".to_owned(), "0 <= i < len(h)".to_owned()),
        1 => {
            let pair = if is_sorted { "sorted([h[i - 1] + k, h[i] - k])" } else { "[h[i - 1] + k, h[i] - k]" };
            (format!("h[:i - 1] ++ {pair} ++ h[i + 1:]"), "1 <= i < len(h)".to_owned())
        }
        _ => ("replace_at(replace_at(h, i, h[i] - k), i - 2, h[i - 2] + k)".to_owned(), "2 <= i < len(h)".to_owned()),
    };
    let moves = move |heaps: &[u32]| {
        let choices = (reach..heaps.len()).flat_map(|at| (1..=heaps[at].min(most)).map(move |taken| (at, taken)));
        let leaving = |(at, taken): (usize, u32)| {
            let mut left = heaps.to_vec();
            left[at] -= taken;
            if reach > 0 {
                left[at - reach] += taken;
            }
            if reach == 1 && is_sorted {
                left[at - 1..=at].sort();
            }
            left
        };
        choices.map(leaving).collect()
    };
    (format!("g({leaves}) for {places} for 1 <= k <= {amounts}"), Box::new(moves))
}

/// `None` where play need not end.
fn searched(heaps: &[u32], line: &Line, known: &mut HashMap<Vec<u32>, Option<u32>>) -> Option<u32> {
    if let Some(value) = known.get(heaps) {
        return *value;
    }
    known.insert(heaps.to_vec(), None);
    let options: Vec<u32> = line.1(heaps).iter().map(|left| searched(left, line, known)).collect::<Option<_>>()?;
    let value = (0..).find(|value| !options.contains(value));
    known.insert(heaps.to_vec(), value);
    value
}

#[test]
fn what_folds_prove_of_random_rules_is_true() {
    let laws = [
        "xor(h)",
        "xor(h[1::2])",
        "sum(h) % 2",
        "sum(h[1::2]) % 2",
        "xor(x % 3 for x in h)",
        "xor(x % 3 for x in h[1::2])",
        "xor(h[i] for 0 <= i < len(h) if i / 2 % 2 == 1)",
    ];
    let (reader, mut proved) = (patient_solver(""), 0);
    for_seeds(14, |rng| {
        let line = random_line(rng);
        let (rule, mut known) = (on_list(&[&line.0]), HashMap::new());
        for law in laws.into_iter().filter(|law| holds(&by_folds(&rule, law))) {
            for _ in 0..40 {
                let heaps: Vec<u32> = (0..rng.usize(..=5)).map(|_| rng.u32(..4)).collect();
                let said = reader.number(&format!("sum({law} for h in [{heaps:?}])")).unwrap();
                assert_eq!(Some(said), searched(&heaps, &line, &mut known).map(Into::into), "{rule}{law} at {heaps:?}");
            }
            proved += 1;
        }
    });
    assert!(proved >= 6, "only {proved} were proved");
}

#[test]
fn a_rule_or_a_law_that_is_altered_far_away_is_not_proved_by_folds() {
    let rules = [
        format!("{TAKE_ANY} if h[i] != 1e20 or k != 7"),
        format!("{TAKE_ANY} if len(h) != 1000"),
        format!("{TAKE_ANY} if i != 500"),
        format!("{TAKE_ANY} if sum(h) != 1e20"),
        format!("{TAKE_ANY}\n    g(replace_at(h, i, h[i])) for 0 <= i < len(h) if h[i] == 1e20"),
    ];
    for rule in rules {
        assert!(!holds(&by_folds(&on_list(&[&rule]), "xor(h)")), "{rule}");
    }
    let laws = [
        "xor(h[:1000])",
        "xor(min(x, 1e20) for x in h)",
        "xor((if x == 9e9 then x else (if x == 9e9 then 1 / 0 else x)) for x in h) * 0
            + xor((if x == 9e9 then x else y) for x in h let y = (if x == 9e9 then 1 / 0 else x))",
    ];
    for law in laws {
        assert!(!holds(&by_folds(&on_list(&[TAKE_ANY]), &format!("({law})"))), "{law}");
    }
}

#[test]
fn items_that_are_reordered_between_slices_lose_their_places() {
    let between =
        |pair: &str| on_list(&[&format!("g(h[:i] ++ {pair} ++ h[i + 2:]) for 0 <= i < len(h) - 1 for 1 <= k <= h[i]")]);
    assert!(holds(&by_folds(&between("[h[i] - k, h[i + 1]]"), "xor(h[:-1])")));
    for pair in [
        "sorted([h[i] - k, h[i + 1]])",
        "(if k < 1e9 then [h[i] - k, h[i + 1]] else reversed([h[i] - k, h[i + 1]]) ++ [])",
    ] {
        assert!(!holds(&by_folds(&between(pair), "xor(h[:-1])")), "{pair}");
    }
}

#[test]
fn an_error_in_an_item_of_an_illegal_move_stops_the_proof() {
    let failing = "g(remove_at(h, i) ++ [0 - 1, if h[i] == 1e30 then 1 / 0 else 0]) for 0 <= i < len(h)";
    let item = json!({"method": "residues", "within": "game", "others": [], "measures": [[["1", "0"]]]});
    let by_items = |rule: &str| {
        holds(&forged(rule, "g(h)", json!({"method": "items", "law": {"formula": "xor(h)"}, "item": item})))
    };
    assert!(by_items(&on_list(&[TAKE_ANY])));
    assert!(!by_items(&on_list(&[TAKE_ANY, failing])));
}

#[test]
fn a_users_own_all_does_not_empty_the_domain() {
    let rule = on_list(&[TAKE_ANY]) + "let all(l: list) = false";
    let claim = Hypothesis::value("xor((if x == 1e30 then 0 else x) for x in h)").upto(3);
    let check = patient_solver(&rule).check_on(&Domain::new("g(h)").range_from("h", 1), &claim).unwrap();
    assert!(!check.reason.contains("proved for lists"), "{check:?}");
}

#[test]
fn a_law_without_a_general_proof_is_proved_for_short_lists() {
    let rule = on_list(&["g(h[1:]) if len(h) > 0", "g([x] ++ h[1:]) if len(h) > 0 for 1 <= x < h[0]"]);
    let law = patient_solver(&rule).law_on(&Domain::new("g(h)").range_from("h", 1)).unwrap().outcomes.unwrap();
    assert!(law.basis == Basis::Conjectured && law.reason.contains("proved for lists of up to"), "{law:?}");
}
