//! Laws found from rules alone, and the answers that come from them.

use sprague::{Basis, ErrorKind, Hypothesis, Integer, Law, Region, Winner};

#[cfg(feature = "cli")]
use crate::common::command::{Folder, run};
use crate::common::{for_seeds, game, patient_solver, pick};

pub const QUEEN: &str =
    "game q(a, b):\n  q(x, b) for 0 <= x < a\n  q(a, y) for 0 <= y < b\n  q(a - k, b - k) for 1 <= k <= a";
pub const HALF: &str = "game g(n):\n  g(n - k) for 1 <= k <= n / 2";

fn laws(rule: &str, position: &str) -> [Option<Law>; 2] {
    let laws = patient_solver(rule).law(position).unwrap();
    [laws.values, laws.outcomes]
}

#[track_caller]
fn assert_law(law: &Option<Law>, words: &str, basis: Basis) {
    assert!(law.as_ref().is_some_and(|law| law.statement.contains(words) && law.basis == basis), "{words}: {law:?}");
}

#[test]
fn formulas_are_found_in_the_parameters_too() {
    let [values, _] = laws(&game("g(n, m) where m >= 1", &["g(n - k, m) for 1 <= k <= m"]), "g");
    assert_law(&values, "= n % (m + 1)", Basis::Proved);
    let [values, _] = laws(&game("g(n, a, b) where 1 <= a <= b", &["g(n - k, a, b) for a <= k <= b"]), "g");
    assert_law(&values, "= n % (a + b) / a", Basis::Proved);
    let [values, _] = laws(&game("g(a, b)", &["g(x, h - 1 - x) for h in [a, b] for 0 <= x < h"]), "g");
    assert_law(&values, "= trailing_ones(a | b)", Basis::Proved);
}

#[test]
fn a_period_is_reported_however_the_law_is_stated() {
    let cycle = |law: Option<Law>| {
        law.map(|law| [law.period, law.preperiod, law.saltus].map(|part| part.unwrap().to_u64().unwrap()))
    };
    let [values, _] = laws(&game("g(n)", &["g(n - 2 ** k) for 0 <= k < bit_length(n)"]), "g");
    assert_law(&values, "= n % 3", Basis::Proved);
    assert_eq!(cycle(values), Some([3, 0, 0]));
    let [values, _] = laws(&game("g(n)", &["g(k) for 0 <= k < n", "g(k) + g(n - k) for 0 < k < n"]), "g");
    assert_eq!(cycle(values), Some([4, 1, 4]));
    let [values, _] = laws("", "octal(n, \"0.B8\")");
    assert_law(&values, "g(n + 7) = g(n) + 4 for n >= 9", Basis::Proved);
}

#[test]
fn wythoffs_game_gets_the_golden_ratio_but_no_values() {
    let [values, outcomes] = laws(QUEEN, "q");
    assert!(values.is_none());
    assert_law(&outcomes, "min(a, b) == (abs(a - b) + isqrt(5 * (a - b) ** 2)) / 2", Basis::Proved);
    assert!(outcomes.unwrap().automaton(sprague::AutomatonFormat::Walnut).unwrap().contains("msd_fib"));
}

#[test]
fn sparse_sets_and_long_runs_are_followed() {
    let [_, outcomes] = laws(&game("g(n)", &["g(n - k) for 1 <= k <= n / 3"]), "g");
    assert!(outcomes.unwrap().also.unwrap().contains("t(k) = (3 * t(k - 1) + 2) / 2"));
    let [_, outcomes] = laws(&game("g(n) where n >= 1", &["g((n + k - 1) / k) for 2 <= k <= 9 if n > 1"]), "g");
    assert_law(&outcomes, "t(k) = 18 * t(k - 2) - 17", Basis::Conjectured);
    let [values, _] = laws(&game("g(n)", &["g(y) for 0 <= y <= isqrt(n) if y < n and y ** 4 >= n"]), "g");
    assert_law(&values, "1 from 50626, 2 from 2562991876", Basis::Conjectured);
}

#[cfg(feature = "cli")]
#[test]
fn finding_nothing_is_an_answer() {
    let folder = Folder::with("g.game", game("g(n)", &["g(n - k * k) for 1 <= k <= isqrt(n)"]));
    let laws = folder.run("law g -r g.game --json --timeout 1").json();
    assert!(laws["values"].is_null() && laws["outcomes"].is_null() && laws["searched"].is_string());
    folder.run("law g -r g.game --export cpp --timeout 1").fails(3, "no law");
    run("law 'kayles(5)'").fails(2, "no free variable");
}

#[test]
fn a_constant_beyond_the_table_is_named_and_a_law_that_it_breaks_is_dropped() {
    let [values, _] = laws(&game("g(n)", &["g(n - 1) if gcd(n, 1) == 1", "g(n - 3) if n > 10 ** 15"]), "g");
    assert!(values.unwrap().reason.contains("constant 1000000000000000"));
    let broken = game("g(n)", &["g(n - 1) if gcd(n, 1) == 1", "g(n - 2) if n > 10 ** 15"]);
    let error = patient_solver(&broken).check("g(n)", &Hypothesis::value("n % 2")).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("false"), "{error}");
}

/// A rule written by hand gets no theorem, so the built-in game is an independent judge of it.
#[test]
fn huge_positions_agree_with_the_classical_theorems() {
    let copies = [
        (QUEEN, "q", "wythoff"),
        ("game f(n, m):\n  f(n - k, 2 * k) for 1 <= k <= min(n, m)", "f", "fibonacci"),
        ("game e(a, b) where a >= 1 and b >= 1:\n  e(i, h - i) for h in [a, b] for 1 <= i < h", "e", "ed"),
        ("game t(a, b):\n  t(x, b) for 0 <= x < a\n  t(a, y) for 0 <= y < b", "t", "nim"),
    ];
    for (rule, own, classic) in copies {
        let mut solver = patient_solver(rule).with_proofs_only(true);
        for_seeds(6, |rng| {
            let (a, b) = (rng.u64(1 << 40..1 << 60), rng.u64(1 << 30..1 << 60));
            let beside = if matches!(own, "e" | "t") { pick(rng, &["", " + nim(1)", " + nim(3)"]) } else { "" };
            let [found, expected] =
                [own, classic].map(|name| solver.solve(&*format!("{name}({a}, {b}){beside}")).unwrap());
            assert_eq!(
                (found.winner, found.basis, &found.value),
                (expected.winner, Basis::Proved, &expected.value),
                "{found:?}"
            );
            assert_eq!(found.winning_moves.count, expected.winning_moves.count, "{found:?}");
            for step in found.winning_moves.listed.iter().filter(|step| step.part == 0) {
                assert_eq!(
                    solver.winner(&*format!("{}{beside}", step.to.replacen(own, classic, 1))).unwrap(),
                    Winner::Second
                );
            }
        });
    }
}

#[cfg(feature = "cli")]
#[test]
fn what_is_only_conjectured_is_labelled_or_left_out() {
    // Written in two lines, it is no rising limit.
    let half = game("g(n)", &["g(n - 1) if n > 1", "g(n - k) for 2 <= k <= n / 2"]);
    let answer = patient_solver(&half).solve("g(1e18)").unwrap();
    assert_eq!((answer.basis, answer.value), (Basis::Conjectured, Some(500_000_000_000_000_000.into())));
    let answer = patient_solver(&half).with_proofs_only(true).solve("g(1e18)").unwrap();
    assert_eq!((answer.basis, answer.value, answer.winning_moves.count), (Basis::Proved, None, Some(1.into())));
    assert_eq!(answer.winning_moves.listed[0].to, format!("g({})", (1u64 << 59) - 1));
    let folder = Folder::with("g.game", game("g(n, m)", &["g(n - k, m) for m <= k <= 2 * m if k * k >= 0"]));
    let answer = folder.run("solve 'g(1e18 + 2e9, 1e9)' -r g.game --json").json();
    assert_eq!((&answer["basis"], &answer["winner"]), (&"conjectured".into(), &"second".into()));
    let answer = folder.run("solve 'g(1e18 + 1e9, 1e9)' -r g.game --json").json();
    assert!(answer["winning_moves"]["count"].is_null() && answer["winning_moves"]["listed"][0]["to"].is_string());
    folder.run("solve 'g(1e18, 1e9)' -r g.game --proved --memory 32M").fails(3, "only conjectured");
}

#[test]
fn counts_at_ten_to_the_eighteenth_follow_from_laws() {
    let last = 10u128.pow(18);
    let count =
        patient_solver("").count(&Region::new("nim(a, b)").upto(last), Some("a % 2 == 0"), Some("a * b")).unwrap();
    let half = Integer::from(last / 2);
    assert_eq!((count.basis, &count.losing), (Basis::Proved, &(&half + 1)));
    assert_eq!(count.sum.unwrap() * 3, &half * (&half + 1) * (&half * 2 + 1) * 2);
    let count = patient_solver(HALF).count(&Region::new("g(n)").upto(last), None, Some("n + 1")).unwrap();
    assert_eq!((count.losing, count.sum), (60.into(), Some(((1u64 << 60) - 1).into())));
}

#[test]
fn a_counterexample_has_none_below_it_in_play() {
    // The cell with the least sum is (1, 0), from which play reaches (0, 5).
    let rule = game("g(a, b)", &["g(a - 1, b + 5)", "g(a, b - 1)"]);
    let truth = "(a + b) % 2 == 0 and a == 0 or a > 0 and b % 2 == 0";
    let claim = format!("if a == 1 and b == 0 or a == 0 and b == 5 then not ({truth}) else ({truth})");
    let failure = patient_solver(&rule).check("g(a, b)", &Hypothesis::loses(&claim)).unwrap().failure.unwrap();
    assert_eq!((&*failure.position, failure.value), ("g(0, 5)", Some(1.into())));
    assert_eq!(failure.options, [("g(0, 4)".to_owned(), Some(0.into()))]);
}

#[cfg(feature = "cli")]
#[test]
fn check_reports_its_verdict_in_its_status() {
    let folder = Folder::with("g.game", HALF);
    let output = folder.run("check 'g(n)' -r g.game --value 'n / 2' --json");
    assert!(output.status == Some(1) && output.out.contains(r#""counterexample":{"n":"3"}"#), "{output:?}");
    assert_eq!(
        folder.run("check 'g(n)' -r g.game --value 'n >> (trailing_ones(n) + 1)' --upto 999 --json").json()["basis"],
        "conjectured"
    );
    folder
        .run("check 'g(n)' -r g.game --value 'n >> (trailing_ones(n) + 1)' --upto 999 --proved")
        .fails(3, "not be proved");
    folder.run("check 'g(n)' -r g.game --value 'n / n'").fails(2, "division by zero");
    folder.run("check 'g(n)' -r g.game --loses n").fails(2, "truth value");
    assert_eq!(run("check 'bash(n, m)' --value 'n % (m + 1)' --json").json()["basis"], "proved");
    assert_eq!(run("check 'nim(a, b, 7)' --loses 'a == b ^ 7' --json").json()["basis"], "proved");
}

#[test]
fn a_game_without_arguments_may_take_part_in_a_proof() {
    let mut solver = patient_solver("game g(n):\n    g(n - 1)\n    star() if n == 0\ngame star():\n    end");
    let law = solver.law("g(n)").unwrap().values.unwrap();
    assert_eq!((law.basis, law.period), (Basis::Proved, Some(2.into())));
}

#[test]
fn a_theorem_gives_its_period_and_a_huge_constant_gives_no_false_one() {
    let cases = [
        ("bash(n, 2)", Some([3, 0, 0])),
        ("bash(n, 2 ** 70)", Some([(1 << 70) + 1, 0, 0])),
        ("prime_power(n)", Some([6, 0, 0])),
        ("lasker(n)", Some([4, 1, 4])),
        ("nim(n)", Some([1, 0, 1])),
        ("nim(6, n, 3)", Some([8, 0, 8])),
        ("nim(n, 2 * n)", None),
    ];
    let period = |rule: &str, position: &str| {
        let law = crate::common::patient_solver(rule).law(position).unwrap().values?;
        Some([law.period?, law.preperiod?, law.saltus?])
    };
    for (position, expected) in cases {
        assert_eq!(period("", position), expected.map(|numbers: [u128; 3]| numbers.map(Into::into)), "{position}");
    }
    let found = period("game g(n):\n    g(n - k) for 1 <= k <= 2 ** 70", "g(n)");
    assert!(found.as_ref().is_none_or(|[period, ..]| *period == ((1u128 << 70) + 1).into()), "{found:?}");
}
