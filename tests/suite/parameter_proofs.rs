//! Proofs of periods in a parameter, of games with infinitely many amounts, of rising limits, and by tables.

use fastrand::Rng;
use serde_json::{Value, json};
use sprague::{Basis, Domain, Hypothesis, Position, Solver, Winner};

use crate::common::certificate::{forged, holds};
use crate::common::{Case, for_seeds, game, patient_solver, pick, values};

const TAKE: &str = "game g(n, m) where m >= 1:\n    g(n - k, m) for 1 <= k <= m";
const BETWEEN: &str = "game g(n, l, r) where 1 <= l <= r:\n    g(n - k, l, r) for l <= k <= r";
const ONE_OR_PRIME: &str = "game g(n):\n    g(n - 1)\n    g(n - p) for p in primes(n)";

fn is_proved(rule: &str, position: impl Into<Position>, claim: Hypothesis) -> bool {
    let check = patient_solver(rule).check(position, &claim.upto(4));
    check.is_ok_and(|check| check.holds && check.basis == Basis::Proved)
}

fn by_residues(rule: &str, position: &str, formula: &str, axes: usize) -> Value {
    let measure: Vec<&str> = (0..=axes).map(|axis| if axis == 0 { "1" } else { "0" }).collect();
    let law = json!({"formula": formula});
    forged(
        rule,
        position,
        json!({"method": "residues", "law": law, "within": "game", "others": [], "measures": [[measure]]}),
    )
}

/// Whether a formula gives the value of each cell of a table.
fn agrees(case: &Case, formula: &str) -> bool {
    let (solver, names) = (Solver::default(), case.ranges.iter().map(|range| range.0));
    case.points().iter().zip(values(&case.table().unwrap())).all(|(point, value)| {
        let binding: String = names.clone().zip(point).map(|(name, at)| format!(" for {name} in [{at}]")).collect();
        value.is_none_or(|value| solver.number(&format!("sum(({formula}){binding})")).ok() == Some(value.into()))
    })
}

#[test]
fn periods_in_a_parameter_are_proved() {
    let one_or_k = game("g(n, k) where k >= 2", &["g(n - d, k) for d in [1, k]"]);
    let with_cases = "if k % 2 == 1 then n % 2 else if n % (k + 1) == k then 2 else n % (k + 1) % 2";
    assert!(is_proved(TAKE, "g(n, m)", Hypothesis::value("n % (m + 1)")));
    assert!(is_proved(TAKE, Position::from("g(n, m)").misere(), Hypothesis::loses("n % (m + 1) == 1")));
    assert!(is_proved(BETWEEN, "g(n, l, r)", Hypothesis::value("n % (l + r) / l")));
    assert!(is_proved(&one_or_k, "g(n, k)", Hypothesis::value(with_cases)));
}

#[test]
fn a_period_in_a_parameter_is_proved_only_if_a_table_bears_it_out() {
    let mut proved = 0;
    for_seeds(40, |rng| {
        let most = pick(rng, &["m", "m", "m + 1", "2 * m"]);
        let flaw = pick(rng, &["", "", "", " if k != 5", " if n != 40", " if m != 6 or k < 3", " if k % 2 == 1"]);
        let rule = game("g(n, m) where m >= 1", &[format!("g(n - k, m) for 1 <= k <= {most}{flaw}")]);
        let formula =
            format!("n % ({})", pick(rng, &[format!("{most} + 1"), format!("{most} + 1"), "m + 2".into(), "2".into()]));
        if holds(&by_residues(&rule, "g(n, m)", &formula, 2)) {
            let case = Case { rule, position: "g(n, m)".into(), ranges: vec![("n", 0, 45), ("m", 1, 7)] };
            assert!(agrees(&case, &formula), "{case}\n{formula}");
            proved += 1;
        }
    });
    assert!(proved >= 8, "only {proved} were proved");
}

#[test]
fn a_law_or_a_rule_that_is_altered_far_away_is_not_proved_by_residues() {
    assert!(holds(&by_residues(TAKE, "g(n, m)", "n % (m + 1)", 2)));
    let alterations = [
        (TAKE.to_owned(), "if n == 1e30 and m == 1e9 then 0 else n % (m + 1)"),
        (format!("{TAKE} if m != 1e20 or k != 12345"), "n % (m + 1)"),
        (format!("{TAKE}\n    g(n - m - 1, m) if n > 1e25"), "n % (m + 1)"),
        (format!("{TAKE}\n    g(n - 1, m + 1) if n == 1e25"), "n % (m + 1)"),
        (format!("{TAKE} if [true][n / 1e25]"), "n % (m + 1)"),
    ];
    for (rule, formula) in alterations {
        assert!(!holds(&by_residues(&rule, "g(n, m)", formula, 2)), "{rule}\n{formula}");
    }
    let mut of_nothing = by_residues("game g(n):\n    g(n - 1)", "g(n)", "7", 1);
    (of_nothing["domain"], of_nothing["proofs"][0]["within"]) = ("n % 2 == 2".into(), "domain".into());
    assert!(!holds(&of_nothing));
}

#[test]
fn primes_prime_powers_and_powers_are_read_by_their_residues() {
    let prime_powers = game("g(n)", &["g(n - 1)", "g(n - p ** e) for p in primes(n) for 1 <= e <= bit_length(n)"]);
    let fours = game("g(n)", &["g(n - 4 ** e) for 0 <= e <= bit_length(n)"]);
    assert!(is_proved(ONE_OR_PRIME, "g(n)", Hypothesis::value("n % 4")));
    assert!(is_proved(&prime_powers, "g(n)", Hypothesis::value("n % 6")));
    assert!(is_proved(&fours, "g(n)", Hypothesis::loses("n % 5 == 0 or n % 5 == 2")));
}

#[test]
fn a_law_of_random_amounts_is_proved_only_if_a_table_bears_it_out() {
    let amounts = |rng: &mut Rng| match rng.u8(..5) {
        0 => "g(n - p) for p in primes(n)".to_owned(),
        1 => format!("g(n - {} ** e) for 0 <= e <= bit_length(n)", rng.u8(2..8)),
        2 => "g(n - p ** e) for p in primes(n) for 1 <= e <= bit_length(n)".to_owned(),
        3 => format!("g(n - k) for 1 <= k <= n if is_prime(k) and k > {}", rng.u8(..4)),
        _ => format!("g(n - {})", rng.u8(2..5)),
    };
    let mut proved = 0;
    for_seeds(14, |rng| {
        let rule = game("g(n)", &["g(n - 1)".to_owned(), amounts(rng)]);
        for modulus in 2..=6 {
            let formula = format!("n % {modulus}");
            let mut certificate = by_residues(&rule, "g(n)", &formula, 1);
            certificate["proofs"][0]["amounts"] = json!({"modulus": modulus, "exact": 2 * modulus + 4});
            if holds(&certificate) {
                assert!(agrees(&Case::heap(&rule, 300), &formula), "{rule}{formula}");
                proved += 1;
            }
        }
    });
    assert!(proved >= 5, "only {proved} were proved");
}

#[test]
fn an_error_among_infinitely_many_amounts_stops_the_proof() {
    let lines = [
        "g(n - 1) if n < 1000000 or any([true][x] for x in [if k > 1 then 0 else 1 for 1 <= k <= n])",
        "g(n - 1) if n > 0 if any(d == n or [false][if d == 1000003 then 1 else 0] for d in divisors(n))",
    ];
    for line in lines {
        assert!(!is_proved(&game("g(n)", &[line]), "g(n)", Hypothesis::value("n % 2")), "{line}");
    }
}

#[test]
fn a_rising_limit_has_the_values_of_its_table() {
    let limits = [
        "0 < k <= n / 2",
        "1 <= k <= (2 * n + 1) / 3",
        "1 <= k <= isqrt(n) if k <= n",
        "1 <= k <= n if n >= k * k",
        "1 <= k <= n if k * k < n",
        "1 <= k <= n if 3 * k < n",
        "1 <= k <= min(n / 4 + 2, 30)",
        "1 <= k <= bit_length(n)",
    ];
    for limit in limits {
        let rule = game("g(n)", &[format!("g(n - k) for {limit}")]);
        let certificate = forged(&rule, "g(n)", json!({"method": "rising-limit"}));
        assert!(holds(&certificate), "{rule}");
        let mut solver = patient_solver(&rule).with_proofs_only(true);
        let law = solver.law("g(n)").unwrap().values.unwrap();
        let reader = patient_solver(&law.definitions.unwrap_or_default());
        let (formula, table) = (law.formula.unwrap(), values(&Case::heap(&rule, 2000).table().unwrap()));
        for heap in (0..100).chain(1980..=2000) {
            let said = reader.number(&format!("sum(({formula}) for n in [{heap}])")).unwrap();
            assert_eq!(said.to_u64(), table[heap], "{rule}{formula} at {heap}");
        }
    }
}

#[test]
fn a_rising_limit_gives_the_one_winning_move_at_full_size() {
    let rule = game("g(n, k) where k >= 1", &["g(n - t, k) for 1 <= t <= n / k"]);
    let mut solver = patient_solver(&rule).with_proofs_only(true);
    assert_eq!(solver.verdict("g(987654321, 31623)").unwrap().value, Some(23540.into()));
    let answer = solver.solve("g(1e18, 7)").unwrap();
    assert_eq!((answer.basis, answer.winning_moves.listed.len()), (Basis::Proved, 1));
    assert_eq!(solver.winner(answer.winning_moves.listed[0].to.as_str()).unwrap(), Winner::Second);
}

#[test]
fn a_limit_that_leaps_or_fails_is_no_rising_limit() {
    let rules = [
        game("g(n, m)", &["g(n - k, m) for 1 <= k <= n / m"]),
        game("g(n, m) where [true][m / 1000]", &["g(n - k, m) for 1 <= k <= n / 2"]),
        game("g(n, m)", &["g(n - k, m) for 1 <= k <= 2 * (n / 3)"]),
        game("g(n, m)", &["g(n - k, m) for 2 <= k <= n / 2"]),
        game("g(n, m)", &["g(n - k, m) for 1 <= k <= n / 2 if k <= m"]),
        game("g(n, m)", &["g(n - k, m) for 1 <= k <= n if k <= n - k"]),
    ];
    for rule in rules {
        assert!(!holds(&forged(&rule, "g(n, m)", json!({"method": "rising-limit"}))), "{rule}");
    }
}

#[test]
fn a_table_settles_a_game_with_finitely_many_positions() {
    let rule = game("g(n) where n <= 200", &["g(n - k) for 1 <= k <= 3 if n * k * k % 2 == 0 or k == 1"]);
    let laws = patient_solver(&rule).law("g(n)").unwrap();
    assert_eq!(laws.values.as_ref().unwrap().basis, Basis::Proved);
    assert!(holds(&serde_json::from_str(&laws.certificate().unwrap()).unwrap()));
    let by_table =
        |rule: &str, formula| holds(&forged(rule, "g(n)", json!({"method": "table", "law": {"formula": formula}})));
    assert!(by_table("game g(n) where n < 9:\n    g(n - 1)", "n % 2"));
    assert!(!by_table("game g(n) where n < 9:\n    g(n - 1)", "n % 2 + n / 8"));
    assert!(!by_table("game g(n) where n < 9 or n > 1e20:\n    g(n - 1)", "n % 2"));
    assert!(!by_table("game g(n) where n < 5:\n    g((n + 1) % 5)", "0"));
}

#[test]
fn play_may_end_because_the_largest_heap_falls() {
    let rule = game("g(a, b)", &["g(a - 1, b + 1) if b + 1 < a", "g(a + 1, b - 1) if a + 1 < b"]);
    assert!(is_proved(&rule, "g(a, b)", Hypothesis::value("abs(a - b) / 2 % 2")));
}

#[test]
fn a_slice_is_proved_where_the_whole_game_has_no_law() {
    let chomp = "game g(a, b, c) where a >= b and b >= c and a >= 1:
    g(t, min(b, t), min(c, t)) for 1 <= t < a
    g(a, t, min(c, t)) for 0 <= t < b
    g(a, b, t) for 0 <= t < c";
    assert!(is_proved(chomp, "g(a, b, 2)", Hypothesis::loses("a == b + 2")));
}

#[test]
fn a_beatty_pair_of_any_small_quadratic_irrational_is_proved_as_its_formula() {
    let lines = [
        "g(a - k, b) for 1 <= k <= a",
        "g(a, b - k) for 1 <= k <= b",
        "g(a - k, b - k - d) for 1 <= k <= a for -2 <= d <= 2 if k + d >= 1",
    ];
    let laws = patient_solver(&game("g(a, b)", &lines)).law("g(a, b)").unwrap();
    let law = laws.outcomes.as_ref().unwrap();
    assert!(law.basis == Basis::Proved && law.formula.as_ref().unwrap().contains("isqrt(13"), "{law:?}");
    assert!(holds(&serde_json::from_str(&laws.certificate().unwrap()).unwrap()));
}

#[test]
fn a_certificate_has_the_first_version_that_has_its_methods() {
    let version = |rule: &str, domain: Domain| {
        let text = patient_solver(rule).law_on(&domain).unwrap().certificate().unwrap();
        let certificate: Value = serde_json::from_str(&text).unwrap();
        assert!(holds(&certificate), "{certificate}");
        certificate["version"].clone()
    };
    assert_eq!(version("", Domain::new("kayles(n)")), 1);
    assert_eq!(version(TAKE, Domain::new("g(n, m)")), 2);
    assert_eq!(version(ONE_OR_PRIME, Domain::new("g(n)")), 2);
}

#[test]
fn copies_of_a_game_that_never_ends_do_not_cancel() {
    let rules = "game loop(n):\n    loop(n)\ngame h(n):\n    h(n - 1)\ngame open(n):\n    h(n) + 2 * loop(1)";
    let answer =
        patient_solver(rules).with_budget(sprague::Budget::default().with_memory(32 << 20)).verdict("open(1e18 + 1)");
    assert!(answer.as_ref().map_or(true, |answer| answer.winner == Winner::Draw), "{answer:?}");
}
