//! What must not be proved, and certificates.

use serde_json::{Value, json};
use sprague::{Basis, ErrorKind, Hypothesis};

use crate::common::certificate::{holds, verified};
use crate::common::command::Folder;
use crate::common::{game, patient_solver};
use crate::laws::HALF;

fn certificate(rule: &str, position: &str) -> Value {
    serde_json::from_str(&patient_solver(rule).law(position).unwrap().certificate().unwrap()).unwrap()
}

#[test]
fn every_kind_of_proof_has_a_certificate_that_holds() {
    let two_games = "game g(n):\n  h(n - 1)\n  g(n / 2) if n > 0\ngame h(n):\n  g(n)\n  h(n - 3)";
    let cases = [
        ("", "kayles(n)"),
        ("", "nim(a, b, 3)"),
        ("", "octal(n, \"0.b8\")"),
        ("", "fibonacci(n)"),
        (HALF, "g(2 * n + 1)"),
        (two_games, "g"),
    ];
    for (rule, position) in cases {
        let verification = verified(&certificate(rule, position)).unwrap();
        assert!(verification.holds && !verification.proved.is_empty(), "{position}: {verification:?}");
    }
}

#[test]
fn certificates_of_the_first_version_still_hold() {
    let stored = include_str!("fixtures/certificates-v1.jsonl");
    assert_eq!(stored.lines().filter(|line| holds(&serde_json::from_str(line).unwrap())).count(), 5);
}

#[test]
fn an_automaton_that_is_altered_in_one_place_is_refuted() {
    let stored = include_str!("fixtures/certificates-v1.jsonl").lines().map(|line| serde_json::from_str(line).unwrap());
    let right: Value = { stored }.find(|own: &Value| own["position"] == "fibonacci(n)").unwrap();
    let automaton = |certificate: &Value| certificate["proofs"][0]["induction"]["games"][0]["law"]["automaton"].clone();
    let altered = |change: &dyn Fn(&mut Value)| {
        let (mut certificate, mut law) = (right.clone(), automaton(&right));
        change(&mut law);

        certificate["proofs"][0]["induction"]["games"][0]["law"]["automaton"] = law;
        certificate
    };
    assert!(holds(&altered(&|_| ())));
    let steps: Vec<Vec<usize>> = serde_json::from_value(automaton(&right)["steps"].clone()).unwrap();
    for (state, row) in steps.iter().enumerate().skip(1) {
        let toggle = |law: &mut Value| {
            let accepting = law["accepting"].as_array_mut().unwrap();
            match accepting.iter().position(|own| *own == state) {
                Some(at) => drop(accepting.remove(at)),
                None => accepting.push(state.into()),
            }
        };
        assert!(!holds(&altered(&toggle)), "state {state}");
        for (letter, _) in row.iter().enumerate().filter(|(_, to)| **to != 0) {
            assert!(!holds(&altered(&|law| law["steps"][state][letter] = 0.into())), "{state}, {letter}");
        }
    }
}

#[test]
fn a_certificate_that_is_altered_elsewhere_is_refuted() {
    let rule = game("g(n)", &["g(n - 2 ** k) for 0 <= k < bit_length(n)"]);
    let alterations = [
        (certificate(&rule, "g"), "/proofs/0/law/formula", json!("n % 3 + (if n == 10 ** 30 then 1 else 0)")),
        (certificate(&rule, "g"), "/proofs/0/induction/games/0/law/formula", json!("n % 4")),
        (certificate(&rule, "g"), "/proofs/0/induction/games/0/measure", json!([["-1", "1000000"]])),
        (certificate(&rule, "g"), "/proofs/0/induction/games/0/measure", json!([])),
        (certificate(&rule, "g"), "/proofs/0/induction/games", json!([])),
        (certificate(&rule, "g"), "/rules/0/text", json!(rule.clone() + "    g(n - 3) if n == 10 ** 40\n")),
        (certificate("", "kayles(n)"), "/proofs/0/preperiod", json!(70)),
        (certificate("", "kayles(n)"), "/position", json!("dawson(n)")),
        (certificate("", "octal(n, \"0.b8\")"), "/proofs/0/values/12", json!(7)),
        (certificate("", "octal(n, \"0.b8\")"), "/proofs/0/saltus", json!(8)),
        (certificate("", "bash(n, m)"), "/proofs/0/law/formula", json!("n % m")),
    ];
    for (mut certificate, place, value) in alterations {
        assert!(holds(&certificate), "{certificate}");
        *certificate.pointer_mut(place).unwrap() = value;
        assert!(!verified(&certificate).unwrap().holds, "{certificate}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_file_that_is_no_certificate_is_refused() {
    let folder = Folder::new();
    folder.run("law 'dawson(n)' --certificate c.json").text();
    assert!(folder.run("verify c.json").text().contains("g(n + 34) = g(n)"));
    let text = std::fs::read_to_string(folder.path("c.json")).unwrap();
    folder.pipe("verify -", text.replace("\"period\":34", "\"period\":17")).fails(1, "");
    folder.pipe("verify -", text.replace("\"version\":1", "\"version\":3")).fails(2, "version 3");
    folder.pipe("verify -", &text[..40]).fails(2, "not a certificate");
    folder.pipe("verify -", "{}").fails(2, "not a certificate");
    folder.run("law 'grundy(n)' --timeout 1 --certificate c.json").fails(3, "no law was proved");
    assert_eq!(std::fs::read_to_string(folder.path("c.json")).unwrap(), text);
}

#[test]
fn a_rule_that_changes_beyond_any_table_is_followed_there() {
    let mut solver = patient_solver(&game("g(n)", &["g(n - 1)", "g(n - 2) if n >= 10 ** 30"])).with_proofs_only(true);
    let failure = solver.check("g(n)", &Hypothesis::value("n % 2")).unwrap().failure.unwrap();
    assert_eq!((failure.position, failure.value), (format!("g({})", 10u128.pow(30)), Some(2.into())));
    let values = [0, 1, 2, 3].map(|past| solver.solve(&*format!("g(10 ** 30 + {past})")).unwrap().value.unwrap());
    assert_eq!(values, [2, 0, 1, 2].map(Into::into));
}

#[test]
fn nothing_is_proved_of_a_rule_that_fails_or_never_ends_somewhere() {
    let flaws = [
        ("g(n + 1) if n >= 10 ** 20", "play ends"),
        ("g(n) if n == 10 ** 20 + 1 and false or n == 10 ** 25", "play ends"),
        ("g(n - 1) if trailing_zeros(abs(n - 10 ** 20)) >= 0", "is an error"),
        ("g(n - 1) if n * n >= 0", "`n * n` (rules, line 3)"),
    ];
    for (line, words) in flaws {
        let mut solver = patient_solver(&game("g(n)", &["g(n - 1)", line])).with_proofs_only(true);
        let error = solver.check("g(n)", &Hypothesis::loses("n % 2 == 0").upto(100)).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn play_may_end_by_counting_up_or_lexicographically() {
    let cases = [
        (game("g(n) where n <= 10 ** 9", &["g(n + k) for 1 <= k <= 3"]), "g(n)", "n % 4 == 0"),
        (game("g(n, goal) where n <= goal", &["g(n + k, goal) for 1 <= k <= 2"]), "g(n, goal)", "(goal - n) % 3 == 0"),
        (
            game("g(a, b)", &["g(a - 1, 10 * b + 1)", "g(a, b - 1) if a == 0"]),
            "g(a, b)",
            "if a == 0 then b % 2 == 0 else a % 2 == 1",
        ),
    ];
    for (rule, position, claim) in cases {
        let check = patient_solver(&rule).check(position, &Hypothesis::loses(claim).upto(5)).unwrap();
        assert!(check.holds && check.basis == Basis::Proved, "{rule}{check:?}");
    }
}
