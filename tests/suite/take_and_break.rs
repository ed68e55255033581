//! The take-and-break kernel, against the interpreter on small heaps and brute force on large ones.

use crate::common::*;
use fastrand::Rng;
use sprague::Region;

/// Far enough for the vector code to take over from the plain loop.
const LARGE: usize = 12_000;

#[track_caller]
fn check_everywhere(rule: &str, position: &str, expected: &[Option<u64>]) -> Vec<String> {
    let mut reasons = Vec::new();
    for instructions in INSTRUCTIONS {
        for threads in [1, 2] {
            let budget = budget().with_instructions(instructions).with_threads(threads);
            let region = Region::new(position).upto(expected.len() - 1);
            let table = solver(rule).with_budget(budget).table(&region).unwrap();
            assert_same(&values(&table), expected, &format!("{rule}{position}, {instructions:?}, {threads} threads"));
            reasons = table.reasons;
        }
    }
    reasons
}

#[test]
fn unsolved_octal_games_match_brute_force() {
    // Few rare heaps, a mask that needs the parity, many rare heaps, and values past a byte.
    let games = [("0.6", 40_000), ("0.106", 20_000), ("0.127", 20_000), ("0.007", LARGE), ("0.0007", LARGE)];
    for (code, last) in games {
        let reasons = check_everywhere("", &format!("octal(n, \"{code}\")"), &octal_values(code, last));
        assert!(cites(&reasons, BREAKING), "{code}: {reasons:?}");
    }
}

#[test]
fn grundys_game_matches_brute_force() {
    let expected = brute_force(30_000, |heap, values, seen| seen.add_splits(values, heap, 1, true));
    assert!(cites(&check_everywhere("", "grundy(n)", &expected), BREAKING));
}

#[test]
fn random_octal_games_match_brute_force() {
    for_seeds(24, |rng| {
        let (code, last) = (random_octal(rng), rng.usize(4000..LARGE));
        let budget = budget().with_instructions(pick(rng, &INSTRUCTIONS)).with_threads(rng.usize(1..=2));
        let region = Region::new(&*format!("octal(n, \"{code}\")")).upto(last);
        let table = solver("").with_budget(budget).table(&region).unwrap();
        assert_same(&values(&table), &octal_values(&code, last), &code);
    });
}

#[test]
fn least_parts_and_least_heaps_match_brute_force() {
    for_seeds(16, |rng| {
        let (least_heap, last) = (pick(rng, &[0, 0, 1, 2, 5]), rng.usize(4000..LARGE));
        let takes: Vec<usize> = (0..rng.usize(..3)).map(|_| rng.usize(1..40)).collect();
        let splits: Vec<_> = (0..rng.usize(1..3)).map(|_| (rng.usize(..6), rng.usize(1..9), rng.bool())).collect();
        let mut lines: Vec<String> = takes.iter().map(|take| format!("g(n - {take})")).collect();
        lines.extend(splits.iter().map(|(take, least, is_unequal)| {
            let sign = if *is_unequal { "<" } else { "<=" };
            format!("g(i) + g(n - {take} - i) for {least} <= i <= n if 2 * i {sign} n - {take}")
        }));
        let mut expected = brute_force(last, |heap, values, seen| {
            takes.iter().filter(|&take| heap >= take + least_heap).for_each(|take| seen.add(values[heap - take]));
            for &(take, least, is_unequal) in &splits {
                seen.add_splits(values, heap.saturating_sub(take), least.max(least_heap), is_unequal);
            }
        });
        expected[..least_heap].fill(None);
        let rule = game(&format!("g(n) where n >= {least_heap}"), &lines);
        let budget = budget().with_instructions(pick(rng, &INSTRUCTIONS)).with_threads(rng.usize(1..=2));
        let mut solver = solver(&rule).with_budget(budget);
        // A table that is extended must agree with one made at once.
        solver.summary(&Region::new("g(n)").upto(rng.usize(..last))).unwrap();
        assert_same(&values(&solver.table(&Region::new("g(n)").upto(last)).unwrap()), &expected, &rule);
    });
}

#[test]
fn every_spelling_gets_the_kernel() {
    let spellings: &[&[&str]] = &[
        &["g(i) + g(n - k - i) for k in [1, 2] for 0 <= i <= n - k"],
        &["g(i) + g(n - k - i) for 1 <= k <= 2 for 0 <= i <= (n - k) / 2"],
        &["g(i) + g(n - 1 - i) for 0 <= i < n", "g(i) + g(n - 2 - i) for 0 <= i < n - 1"],
        &["g(i - 1) + g(n - i) for 1 <= i <= n", "g(i - 1) + g(n - i - 1) for 1 <= i < n"],
        &["g(a) + g(b) for 0 <= a <= n for 0 <= b <= n if a + b == n - 1 or a + b == n - 2"],
        &["g(a) + g(b) for 0 <= a < n let b = n - 1 - a if a <= b"],
        &["g(max(i - 1, 0)) + g(max(n - i - 2, 0)) for 0 <= i < n"],
        &["g(i) + g(n - i) for 1 <= i < n if i != n - i"],
        &["g(i) + g(n - i) for 0 < i < n if 2 * i < n"],
        &["g(n - i) + g(i) for n / 2 < i < n"],
        &["g(i) + g(n - i) for 1 <= i <= (n - 1) >> 1"],
        &["end if n == 1", "g(n - 2) if n > 2", "g(i) + g(n - 3 - i) for 1 <= i < n - 3"],
        &["g(n - k) for k in [1, 2, 4, 9]", "g(k) + g(n - k) for 1 <= k < n"],
    ];
    for lines in spellings {
        let reasons = Case::heap(&game("g(n)", lines), 60).check();
        assert!(cites(&reasons, BREAKING), "{lines:?}: {reasons:?}");
    }
}

fn random_line(rng: &mut Rng) -> String {
    let (take, low, gap, c) = (rng.u8(..4), rng.u8(..4), rng.i8(-2..4), rng.u8(..30));
    let sign = pick(rng, &["<", "<=", ">", ">=", "!=", "=="]);
    let high = [format!("n - {}", rng.u8(..6)), format!("(n + {gap}) / 2"), "n / 3".into(), c.to_string()];
    let high = &high[pick(rng, &[0, 0, 0, 1, 1, 1, 2, 3])];
    let low = if take == 0 { low + 1 } else { low };
    let split = format!("g(i) + g(n - {take} - i) for {low} <= i <= {high} if i < n");
    match rng.u8(..16) {
        0..=3 => split,
        4 | 5 => format!("{split} if i + {gap} {sign} n - {take} - i"),
        6 => format!("{split} if n {sign} {c}"),
        7 => format!("{split} if i {sign} {c}"),
        8 => format!("{split} if {} % 2 == 0", pick(rng, &["i", "n"])),
        9 => format!("g(n - {})", take + 1),
        10 => format!("g(n - k) for {} <= k <= {c} if n {sign} {}", low + 1, rng.u8(..50)),
        11 => format!("end if n {sign} {c}"),
        12 => format!("g(n - {}) + g({low}) if n > {low}", take + 1),
        13 => format!("g(max(i - {low}, 0)) + g(max(n - i - {}, 0)) for 0 <= i < n", take + 1),
        14 => format!("g(i) + g(j) for 0 <= i < n for {low} <= j < n if i + j == n - {take} and i {sign} j"),
        _ => format!("g(n - {}) if n {sign} {c}", take + 1),
    }
}

#[test]
fn rules_at_and_off_the_shape_match_the_interpreter() {
    let mut recognised = 0;
    for_seeds(300, |rng| {
        let bound = pick(rng, &["", "", "", " where n >= 1", " where n > 2", " where n != 4", " where n < 50"]);
        let mut lines: Vec<_> = (0..rng.usize(1..=3)).map(|_| random_line(rng)).collect();
        if !lines.concat().contains("g(") {
            lines.push("g(n - 3)".to_owned());
        }
        let last = if lines.concat().contains("j <") { 45 } else { 130 };
        let reasons = Case::heap(&game(&format!("g(n){bound}"), &lines), last).check();
        recognised += usize::from(cites(&reasons, BREAKING) || cites(&reasons, FIXED_TAKES));
    });
    assert!(recognised > 60, "only {recognised} rules reached a kernel");
}

#[test]
fn games_with_many_rare_heaps_match_brute_force_on_every_instruction_set() {
    for (code, last) in [("0.007", 14_000), ("0.0406", 9000)] {
        let expected = octal_values(code, last);
        for (instructions, threads) in INSTRUCTIONS.into_iter().zip([2, 1, 2, 1]) {
            let mut solver = solver("").with_budget(budget().with_instructions(instructions).with_threads(threads));
            let table = solver.table(&Region::new(&*format!("octal(n, \"{code}\")")).upto(last)).unwrap();
            assert!(cites(&table.reasons, "all splits are searched"), "{:?}", table.reasons);
            assert_same(&values(&table), &expected, code);
        }
    }
}
