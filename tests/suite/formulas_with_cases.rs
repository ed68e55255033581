//! Laws in parameters, prime factors and several heaps, held against exact values beyond the tables that they came from.

use sprague::{Basis, Integer, Region, Winner};

use crate::common::{game, patient_solver, solver, values};

/// The law of values, or failing that of outcomes, must have a formula that gives a region of `g`.
#[track_caller]
fn assert_formula_gives(rule: &str, axes: &[(&str, i64, i64)]) {
    let laws = patient_solver(rule).law("g").unwrap();
    let has_values = laws.values.is_some();
    let law = laws.values.or(laws.outcomes).unwrap_or_else(|| panic!("no law of\n{rule}"));
    assert_eq!(law.domain, None, "{rule}");
    let formula = law.formula.unwrap_or_else(|| panic!("no formula in {}", law.statement));
    let table = |rule: &str, position: &str| {
        let region = axes.iter().fold(Region::new(position), |region, &(axis, from, to)| region.range(axis, from, to));
        values(&solver(rule).table(&region).unwrap())
    };
    let names = axes.iter().map(|axis| axis.0).collect::<Vec<_>>().join(", ");
    let mut exact = table(rule, &format!("g({names})"));
    let heap = if has_values { formula.clone() } else { format!("if {formula} then 0 else 1") };
    if !has_values {
        exact.iter_mut().flatten().for_each(|value| *value = (*value).min(1));
    }
    let said = table(&format!("game said({names}) = nim({heap})"), &format!("said({names})"));
    assert!(said == exact, "{formula}\n{rule}");
}

#[test]
fn a_period_may_depend_on_a_parameter_and_have_cases() {
    let rule = game("g(n, k) where k >= 1", &["g(n - d, k) for d in [1, k, k + 1]"]);
    assert_formula_gives(&rule, &[("n", 0, 5000), ("k", 700, 702)]);
}

#[test]
fn blocks_of_a_parameters_length_play_as_nim_heaps() {
    let moves = ["g(x, b, p) for 0 <= x < a", "g(a, y, p) for 0 <= y < b"];
    let rule =
        game("g(a, b, p) where p >= 2", &[moves[0], moves[1], "g(a - s, b - t, p) for 1 <= s < p for 1 <= t < p - s"]);
    assert_formula_gives(&rule, &[("a", 120, 140), ("b", 0, 140), ("p", 13, 13)]);
}

#[test]
fn prime_factors_are_counted_and_compared() {
    let rule = game("g(n) where n >= 1", &["d * g(n / d) for d in divisors(n) if d > 1"]);
    assert_formula_gives(&rule, &[("n", 1_000_000, 1_000_300)]);
    let rule = game("g(m, k) where m >= 1 and k >= 1", &["(m / d) * g(d, k) for d in divisors(m) if k <= d < m"]);
    assert_formula_gives(&rule, &[("m", 9000, 9500), ("k", 1300, 1301)]);
}

#[test]
fn beatty_pairs_may_have_any_gap() {
    let moves = ["g(x, b) for 0 <= x < a", "g(a, y) for 0 <= y < b"];
    let rule =
        game("g(a, b)", &[moves[0], moves[1], "g(a - k, b - k - d) for 1 <= k <= a for -4 <= d <= 4 if k + d >= 1"]);
    assert_formula_gives(&rule, &[("a", 140, 150), ("b", 700, 780)]);
}

#[test]
fn lost_positions_of_a_ring_are_cells_and_their_turns() {
    let heaps = ["a", "b", "c", "d", "e"];
    let line = |first: usize| {
        let (one, other) = (heaps[first], heaps[(first + 1) % 5]);
        let left = heaps
            .map(|own| {
                if own == one {
                    "x"
                } else if own == other {
                    "y"
                } else {
                    own
                }
            })
            .join(", ");
        format!("g({left}) for 0 <= x <= {one} for 0 <= y <= {other} if x + y < {one} + {other}")
    };
    let rule = game("g(a, b, c, d, e)", &(0..5).map(line).collect::<Vec<_>>());
    assert_formula_gives(&rule, &[("a", 9, 10), ("b", 0, 4), ("c", 0, 9), ("d", 0, 9), ("e", 0, 4)]);
}

#[test]
fn a_heap_below_a_parameter_is_no_natural_domain() {
    let rule = game("g(n, k) where k >= 1", &["g(n - k, k)", "g(n / 2, k) if n > 0"]);
    let laws = patient_solver(&rule).law("g").unwrap();
    assert!(laws.values.iter().chain(&laws.outcomes).all(|law| law.domain.as_deref() != Some("n <= k")));
}

#[test]
fn an_opening_is_answered_by_a_law_in_all_its_arguments() {
    let rest = game("rest(n, k) where k >= 1", &["rest(n - d, k) for 1 <= d <= k"]);
    let rule = rest + &game("g(n, k) where k >= 1", &["rest(n - 1, k)"]);
    let mut solver = patient_solver(&rule);
    for (extra, winner, value) in [(1, Winner::First, 1), (2, Winner::Second, 0)] {
        let answer = solver.solve(format!("g(1001 * 10 ** 12 + {extra}, 1000)").as_str()).unwrap();
        let found = (answer.winner, answer.value.map(|value| value.heap().clone()), answer.basis);
        assert_eq!(found, (winner, Some(Integer::from(value)), Basis::Proved));
    }
}
