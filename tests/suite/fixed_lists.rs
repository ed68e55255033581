//! Lists whose length play keeps, which are solved as so many integers.

use sprague::{Basis, Budget, Hypothesis, Region, Rules, Source, Verification};

use crate::common::{for_seeds, game, patient_solver, pick};

const STRIP: &str = "game g(h: list) where all(h[i] < h[i + 1] for 0 <= i < len(h) - 1):
    g(h[:i] ++ [x] ++ h[i + 1:]) for 0 <= i < len(h) for 0 <= x < h[i]";

#[test]
fn a_list_of_axes_gets_a_proof_and_a_certificate() {
    let mut solver = patient_solver(STRIP);
    let laws = solver.law("g([a, b, c])").unwrap();
    let values = laws.values.as_ref().unwrap();
    assert_eq!((values.formula.as_deref(), values.basis), (Some("a ^ (c - b - 1)"), Basis::Proved));
    let certificate = Source::new("certificate", laws.certificate().unwrap());
    assert!(Verification::against(&certificate, &Rules::parse(STRIP).unwrap(), &Budget::default()).unwrap().holds);
    let failure = solver.check("g([a, b, c])", &Hypothesis::value("a")).unwrap().failure.unwrap();
    assert_eq!(failure.position, "g([0, 1, 3])");
}

#[test]
fn a_huge_short_list_is_solved_with_its_moves() {
    let answer = patient_solver(STRIP).solve("g([10, 1e9, 1e12])").unwrap();
    assert_eq!((answer.basis, answer.winning_moves.count), (Basis::Proved, Some(1.into())));
    assert_eq!(answer.winning_moves.listed[0].to, "g([10, 1000000000, 1000000011])");
}

/// A table spreads the list, and the answer for one small position searches the rule as it is written.
#[test]
fn spreading_changes_no_value_of_a_random_rule() {
    let changes = [
        "replace_at(h, i, h[i] - k)",
        "h[:i] ++ [h[i] - k] ++ h[i + 1:]",
        "[h[i] - k] ++ remove_at(h, i)",
        "[if j == i then h[j] - k else h[j] for 0 <= j < len(h)]",
        "[x - k for x in h]",
        "h[1:] ++ [h[0] - k]",
        "h[:-1] ++ [h[-1] - k]",
        "less(h, i, k)",
        "remove_at(h, i)",
    ];
    let orders = ["{}", "sorted({})", "reversed({})"];
    let amounts =
        ["1 <= k <= h[i]", "k in [1, 3]", "1 <= k <= min(h)", "k in divisors(sum(h) + 1)", "1 <= k <= xor(h)"];
    let tests = ["true", "h[i] == max(h)", "any(x == k for x in h)", "all(x > 0 for x in h[i:])", "h == sorted(h)"];
    for_seeds(40, |rng| {
        let mut line = || {
            let list = pick(rng, &orders).replace("{}", pick(rng, &changes));
            format!("g({list}) for 0 <= i < len(h) for {} if {}", pick(rng, &amounts), pick(rng, &tests))
        };
        let (first, second) = (line(), line());
        let header = pick(rng, &["g(h: list) where len(h) > 0", "g(h: list) where len(h) > 0 and sum(h) != 5"]);
        let rules = game(header, &[&first, &second]) + "\nlet less(h: list, i, k) = replace_at(h, i, h[i] - k)";
        let table = patient_solver(&rules).table(&Region::new("g([a, b, c])").upto(3)).unwrap();
        let mut solver = patient_solver(&rules);
        for (cell, value) in table.values().enumerate() {
            let position = format!("g([{}, {}, {}])", cell / 16, cell / 4 % 4, cell % 4);
            assert_eq!(solver.verdict(&*position).ok().and_then(|answer| answer.value), value, "{position} in {rules}");
        }
    });
}
