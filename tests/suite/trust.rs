//! Claims that once were false: laws past a late constant, refutations of true claims, and games with no position.

use sprague::{Basis, Budget, ErrorKind, Hypothesis, Language, Region, Solver, Winner};

#[cfg(feature = "cli")]
use crate::common::command::{Folder, run};
use crate::common::{game, patient_solver};
use crate::laws::{HALF, QUEEN};

const ONE_AT_A_TIME: &str = "game g(n):\n    g(n - 1)";

fn lost_when(statement: &str) -> Hypothesis {
    Hypothesis::loses(statement.lines().next().unwrap().strip_prefix("lost exactly when ").unwrap())
}

#[test]
fn a_hole_in_the_domain_that_closes_late_is_not_called_won() {
    let moves = ["g(n - 1) if n % 5 in [1, 2]", "g(n - 2) if n % 5 == 2"];
    let with_win = game("g(n)", &[moves[0], moves[1], "win if n % 5 == 3 and n <= 1e12"]);
    for rule in [game("g(n) where n % 5 != 3 or n > 1e12", &moves), with_win] {
        let law = patient_solver(&rule).law("g(n)").unwrap().outcomes.unwrap();
        assert_eq!(law.basis, Basis::Proved);
        let everywhere = patient_solver(&game("g(n)", &moves)).check("g(n)", &lost_when(&law.statement)).unwrap();
        assert!(everywhere.holds && everywhere.basis == Basis::Proved, "{law:?} {everywhere:?}");
    }
}

#[test]
fn a_true_claim_is_not_refuted_by_what_the_interpreter_never_meets() {
    let mut solver = patient_solver(ONE_AT_A_TIME);
    let check = solver.check("g(n)", &Hypothesis::loses("n % 2 == 0 and any(n % k == 0 for k in [2, 0])")).unwrap();
    assert_eq!((check.holds, check.basis), (true, Basis::Proved));
    let in_long_loop = Hypothesis::loses("n % 2 == 0 and any([0, 1][k] == 0 for 0 <= k <= n)").upto(100);
    assert!(solver.check("g(n)", &in_long_loop).unwrap().holds);
    let check = solver.check("g(if n < 5 then n else -1)", &Hypothesis::value("if n < 5 then n % 2 else 7")).unwrap();
    assert_eq!((check.holds, check.basis), (true, Basis::Proved));
}

#[test]
fn a_law_is_mended_where_the_rule_changes() {
    let cases = [
        ("n != 1e12", [("1e12 - 1", 999_999_999_999_u64), ("1e12", 0), ("1e15", 999_999_999_999_999)]),
        ("n != 1e6 or k != 7", [("1e6 - 1", 999_999), ("1e6", 999_993), ("1e12", 999_999_999_999)]),
    ];
    for (condition, values) in cases {
        let mut solver = patient_solver(&game("g(n)", &[&format!("g(n - k) for 1 <= k <= n if {condition}")]));
        let law = solver.law("g(n)").unwrap().values.unwrap();
        assert_eq!((&*law.kind, law.basis), ("cases", Basis::Proved), "{law:?}");
        for (heap, value) in values {
            assert_eq!(
                solver.solve(&*format!("g({heap})")).unwrap().value,
                Some(value.into()),
                "{condition} at {heap}"
            );
        }
    }
}

#[test]
fn a_counterexample_holds_for_a_law_that_the_prover_cannot_read() {
    // Up to the constant the values are those of "at most half", which only a recurrence gives.
    let laws = patient_solver(&game("g(n)", &["g(n - k) for 1 <= k <= n / 2 if n != 1e12"])).law("g(n)").unwrap();
    assert!(laws.values.is_none(), "{laws:?}");
}

#[test]
fn a_counterexample_holds_under_another_name() {
    let moves = ["p(n - 1, 0) if bit_length(n) < 40", "p(n - 2, 0) if bit_length(n) >= 40"];
    let mut solver = patient_solver(&(game("p(n, s)", &moves) + "game q(n) = p(n, 0)"))
        .with_budget(Budget::default().with_memory(8 << 20));
    for position in ["q(n)", "p(2 * n, 0)"] {
        let laws = solver.law(position).unwrap();
        assert!(laws.values.iter().chain(&laws.outcomes).all(|law| law.basis == Basis::Proved), "{laws:?}");
    }
    // From 2^39 on, the values repeat 1, 0, 0, 1.
    let answer = solver.solve("p(1e12 + 1, 0)");
    assert!(answer.as_ref().ok().is_none_or(|answer| answer.winner == Winner::Second), "{answer:?}");
    let once = game("a(n)", &["b(n - 1) if bit_length(n) != 40 or popcount(n) != 2"]) + &game("b(n)", &["a(n - 1)"]);
    let failure = patient_solver(&once).check("a(n)", &Hypothesis::value("n % 2").upto(100)).unwrap().failure.unwrap();
    assert_eq!(failure.position, format!("a({})", (1_u64 << 39) + 1));
}

#[test]
fn a_guess_that_cannot_be_tested_at_a_constant_answers_only_below_it() {
    let mut solver = patient_solver(&game("g(n)", &["g(n - k) for 1 <= k <= n if n != 1e15 or k * k != 49"]));
    let laws = solver.law("g(n)").unwrap();
    assert!(laws.values.is_none() && laws.searched.contains("1000000000000000"), "{laws:?}");
    let below = solver.solve("g(1e14)").unwrap();
    assert_eq!((below.basis, below.value), (Basis::Conjectured, Some(100_000_000_000_000_u64.into())));
    assert_eq!(solver.solve("g(1e18) + nim(1e18)").unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn nine_wythoff_gets_its_true_ratio() {
    let diagonals = "g(a - k, b - k - d) for 1 <= k <= a for -8 <= d <= 8 if k + d >= 1";
    let rule = game("g(a, b)", &["g(a - k, b) for 1 <= k <= a", "g(a, b - k) for 1 <= k <= b", diagonals]);
    let mut solver = patient_solver(&rule);
    // The 10^12th lost pair, by Fraenkel's ratio (sqrt(85) - 7) / 2.
    assert_eq!(solver.verdict("g(1109772228646, 10109772228646)").unwrap().winner, Winner::Second);
    let near_miss = "abs(a - b) % 9 == 0 and min(a, b) == isqrt(11 * (abs(a - b) / 9) ** 2) / 3";
    let check = solver.check("g(a, b)", &Hypothesis::loses(near_miss));
    assert!(check.as_ref().map_or_else(|error| error.message().contains("false"), |check| !check.holds), "{check:?}");
}

#[test]
fn a_rule_that_changes_at_the_sum_of_two_constants_gets_no_false_law() {
    let path = game("path(n, l, r)", &["path(i, l, r) + path(n - k - i, l, r) for l <= k <= r for 0 <= i <= n - k"]);
    let rule = path + &game("cycle(n, l, r)", &["path(n - k, l, r) for l <= k <= r"]);
    let mut solver = patient_solver(&rule);
    assert_eq!(solver.winner("cycle(256, 2, 254)").unwrap(), Winner::Second);
    if let Some(law) = solver.law("cycle(n, 2, 254)").unwrap().outcomes {
        let check = solver.check("cycle(n, 2, 254)", &lost_when(&law.statement).upto(600)).unwrap();
        assert!(check.holds, "{law:?} {:?}", law.export(Language::Python));
    }
}

#[test]
fn a_rounded_golden_ratio_is_refuted() {
    let rounded = Hypothesis::loses("min(a, b) == abs(a - b) * 1618034 / 1000000");
    for (rule, position) in [("", "wythoff(a, b)"), (QUEEN, "q(a, b)")] {
        let check = patient_solver(rule).check(position, &rounded).unwrap();
        let [a, b] = &check.failure.as_ref().unwrap().point[..] else { panic!("{check:?}") };
        let [a, b] = [a, b].map(|(_, at)| at.to_i64().unwrap());
        assert!(a.max(b) < 50_000, "{check:?}");
        let is_lost = Solver::default().winner(&*format!("wythoff({a}, {b})")).unwrap() == Winner::Second;
        assert_ne!(is_lost, a.min(b) == (a - b).abs() * 1_618_034 / 1_000_000, "{check:?}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_claim_that_was_only_tabulated_is_not_said_to_hold() {
    let folder = Folder::with("g.game", HALF);
    let text = folder.run("check 'g(n)' -r g.game --value 'n >> (trailing_ones(n) + 1)' --upto 999").text();
    assert!(text.starts_with("No counterexample with n up to 999") && !text.contains("holds"), "{text}");
}

#[cfg(feature = "cli")]
#[test]
fn a_game_without_a_position_is_bad_input_for_every_command() {
    for command in [
        "law",
        "check --loses true",
        "table",
        "table --summary",
        "table --losing",
        "table --genus",
        "count",
        "count --heaps 2",
    ] {
        run(&format!("{command} 'octal(n, \"77\")'")).fails(2, "code");
    }
    for bound in ["n < 0", "n % 2 == 1 and n % 4 == 2", "n * n % 4 == 2", "any(2 * k == 2 * n + 1 for 0 <= k <= n)"] {
        let mut solver = patient_solver(&game(&format!("g(n) where {bound}"), &["g(n - 1)"]));
        for error in [solver.law("g(n)").unwrap_err(), solver.table(&Region::new("g(n)")).unwrap_err()] {
            assert!(error.kind() == ErrorKind::Input && error.to_string().contains(bound), "{error}");
        }
    }
    let error = patient_solver(&game("g(n)", &["win if n >= 0"])).law("g(n)").unwrap_err();
    assert!(error.kind() == ErrorKind::Input && error.message().contains("won at once"), "{error}");
}

#[test]
fn a_game_whose_positions_all_lie_past_the_table_is_not_empty() {
    let mut solver = patient_solver(&game("g(n) where n >= 1e12", &["g(n - 1)"]));
    assert!(solver.summary(&Region::new("g(n)").upto(9)).unwrap().cells.is_zero());
    assert_eq!(solver.check("g(n)", &Hypothesis::value("n % 2")).unwrap().basis, Basis::Proved);
    assert!(!solver.check("g(n)", &Hypothesis::value("0")).unwrap().holds);
    let mut sparse = patient_solver(&game("g(n) where isqrt(n) == 2000", &["g(n - 1)"]));
    assert!(sparse.check("g(n)", &Hypothesis::value("n % 2").upto(4_000_100)).unwrap().holds);
    let mut unprovable = patient_solver(&game("g(n) where n >= 1e12", &["g(n - 1) if n * n > 0"]));
    let error = unprovable.check("g(n)", &Hypothesis::value("0").upto(100)).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("not tested"), "{error}");
}

#[cfg(feature = "cli")]
#[test]
fn verbose_tells_the_choices() {
    let folder = Folder::with("g.game", HALF);
    let law = folder.run("law 'g(n)' -r g.game --verbose").err;
    assert!(law.contains("a table with n up to") && law.contains("proved: lost exactly when"), "{law}");
    let solve = folder.run("solve 'g(1e18)' -r g.game --verbose").err;
    assert!(solve.contains("trying a brief search") && solve.contains("trying to find a law"), "{solve}");
}
